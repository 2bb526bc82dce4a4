use gunbai_game::amount::Amount;
use gunbai_game::{Budget, Limit};
use hashbrown::HashMap;

use crate::graph::Label;

const RECENT_BITS: u32 = 10;

/// The words of the three amounts, and the sign.
type Key = (i64, i64, i64, bool);

/// Numbers labels as they are met.
pub struct Labels {
    pub all: Vec<Label>,
    numbers: HashMap<Key, u32>,
    /// Most games have few labels, and this finds one in a third of the map's time.
    recent: Box<[Option<(Key, u32)>; 1 << RECENT_BITS]>,
    /// The word of a short amount is negative, and these count from 0.
    long_words: HashMap<Amount, i64>,
}

impl Labels {
    pub fn new() -> Self {
        let (all, numbers, long_words) = Default::default();
        Self { all, numbers, recent: Box::new([None; 1 << RECENT_BITS]), long_words }
    }

    #[inline(always)]
    pub fn number(&mut self, probability: &Amount, scores: [&Amount; 2], is_negated: bool) -> u32 {
        let key = (self.word(probability), self.word(scores[0]), self.word(scores[1]), is_negated);
        let mixed =
            (key.0 ^ key.1.rotate_left(21) ^ key.2.rotate_left(42) ^ i64::from(is_negated)) as u64;
        let slot = (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
        match self.recent[slot] {
            Some((found, number)) if found == key => number,
            _ => self.look_up(key, slot, probability, scores),
        }
    }

    /// Call it before numbering up to `more` labels. A game can have one for every move.
    #[inline]
    pub fn make_room(&self, more: usize, budget: &Budget) -> Result<(), Limit> {
        let will_grow = self.numbers.len() + more > self.numbers.capacity();
        budget.make_room(if will_grow { 2 * self.numbers.allocation_size() } else { 0 })
    }

    fn look_up(
        &mut self,
        key: Key,
        slot: usize,
        probability: &Amount,
        scores: [&Amount; 2],
    ) -> u32 {
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.all.push(Label {
                probability: probability.clone(),
                scores: scores.map(Amount::clone),
                is_negated: key.3,
                likelihood: probability.ratio().to_f64_fast(),
            });
            self.all.len() as u32 - 1
        });
        self.recent[slot] = Some((key, number));
        number
    }

    #[inline]
    fn word(&mut self, amount: &Amount) -> i64 {
        match amount {
            Amount::Short(short) => short.word(),
            Amount::Long(_) => self.long_word(amount),
        }
    }

    fn long_word(&mut self, amount: &Amount) -> i64 {
        let next = self.long_words.len() as i64;
        *self.long_words.entry(amount.clone()).or_insert(next)
    }
}
