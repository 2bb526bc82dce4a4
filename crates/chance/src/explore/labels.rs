use std::hash::BuildHasher;

use gunbai_game::amount::Amount;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::graph::Label;

type Key<'a> = (&'a Amount, [&'a Amount; 2], bool);

/// Numbers labels as they are met.
#[derive(Default)]
pub struct Labels {
    pub all: Vec<Label>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Labels {
    #[inline]
    pub fn number(&mut self, probability: &Amount, scores: [&Amount; 2], is_negated: bool) -> u32 {
        let wanted = (probability, scores, is_negated);
        let hash = hash_of(&self.hasher, wanted);
        let is_wanted = |&number: &u32| key(&self.all[number as usize]) == wanted;
        self.numbers.find(hash, is_wanted).copied().unwrap_or_else(|| self.add(wanted, hash))
    }

    fn add(&mut self, (probability, scores, is_negated): Key, hash: u64) -> u32 {
        let number = self.all.len() as u32;
        self.all.push(Label {
            probability: probability.clone(),
            scores: scores.map(Amount::clone),
            is_negated,
            likelihood: probability.ratio().to_f64_fast(),
        });
        let rehash = |&number: &u32| hash_of(&self.hasher, key(&self.all[number as usize]));
        self.numbers.insert_unique(hash, number, rehash);
        number
    }
}

#[inline]
fn key(label: &Label) -> Key<'_> {
    (&label.probability, label.scores.each_ref(), label.is_negated)
}

#[inline]
fn hash_of(hasher: &DefaultHashBuilder, (probability, scores, is_negated): Key) -> u64 {
    let word = |amount: &Amount| match amount {
        Amount::Short(short) => short.word() as u64,
        Amount::Long(long) => hasher.hash_one(long),
    };
    hasher.hash_one((word(probability), word(scores[0]), word(scores[1]), is_negated))
}
