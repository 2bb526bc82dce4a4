use std::hash::Hash;

use hashbrown::HashMap;

/// Numbers values from 0 as they are met. Equal ones get one number.
#[derive(Clone)]
pub struct Numbering<T> {
    values: Vec<T>,
    numbers: HashMap<T, i64>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn number(&mut self, value: T) -> i64 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as i64 - 1
        })
    }

    pub fn get(&self, number: i64) -> &T {
        &self.values[number as usize]
    }
}
