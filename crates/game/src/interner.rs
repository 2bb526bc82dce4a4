use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::{Budget, Limit};

/// A look-up in a large table misses the cache, and a list is usually built for it.
const LOOKUP_STEPS: u64 = 60;

/// Numbers lists of integers from 0, so that a whole board can be one integer of a position.
#[derive(Debug, Default)]
pub struct Interner {
    /// The lists, end to end.
    words: Vec<i64>,
    ends: Vec<usize>,
    /// Part of each hash is kept, so that growing reads no list.
    numbers: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Interner {
    /// The number of `list`, which is the next one if the list is new.
    pub fn number(&mut self, list: &[i64], budget: &Budget) -> Result<usize, Limit> {
        budget.spend(LOOKUP_STEPS + 2 * list.len() as u64);
        let hash = self.hasher.hash_one(list) as u32;
        if let Some(number) = self.find_hashed(list, hash) {
            return Ok(number);
        }
        let number = u32::try_from(self.ends.len()).map_err(|_| Limit::States)?;
        if self.numbers.len() == self.numbers.capacity() {
            budget.make_room(2 * self.numbers.allocation_size())?;
        }
        self.words.extend_from_slice(list);
        self.ends.push(self.words.len());
        self.numbers.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        Ok(number as usize)
    }

    /// The number of `list`, if it has one.
    pub fn find(&self, list: &[i64]) -> Option<usize> {
        self.find_hashed(list, self.hasher.hash_one(list) as u32)
    }

    fn find_hashed(&self, list: &[i64], hash: u32) -> Option<usize> {
        let is_list =
            |&(number, other): &(u32, u32)| other == hash && self.list(number as usize) == list;
        self.numbers.find(spread(hash), is_list).map(|&(number, _)| number as usize)
    }

    /// How many lists have a number.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The list that has `number`.
    ///
    /// # Panics
    ///
    /// If no list has it.
    pub fn list(&self, number: usize) -> &[i64] {
        let start = number.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.words[start..self.ends[number]]
    }
}

/// The table reads both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
