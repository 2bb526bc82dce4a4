//! A hash table from keys to words. A look-up touches one cache line, which can be fetched ahead;
//! the standard table touches two, one after the other.

use std::hash::BuildHasher;

use crate::hints::{CAN_PREFETCH, prefer_huge_pages, prefetch};
use crate::{Budget, Limit};
use hashbrown::DefaultHashBuilder;

use super::key::Key;

#[derive(Clone, Copy)]
struct Slot<const N: usize> {
    key: Key<N>,
    value: u32,
    is_used: bool,
}

pub struct Map<const N: usize> {
    /// A power of two of them, at most five eighths used.
    slots: Vec<Slot<N>>,
    len: usize,
    hasher: DefaultHashBuilder,
}

impl<const N: usize> Map<N> {
    const EMPTY: Slot<N> = Slot { key: Key::ZERO, value: 0, is_used: false };
    /// For each entry, on average.
    pub const ENTRY_BYTES: f64 = 2.2 * size_of::<Slot<N>>() as f64;

    pub fn new() -> Self {
        Self { slots: vec![Self::EMPTY; 16], len: 0, hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key<N>) {
        if CAN_PREFETCH {
            prefetch(&self.slots[self.home(key)]);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key<N>) -> Option<u32> {
        let slot = &self.slots[self.find(key)];
        slot.is_used.then_some(slot.value)
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key<N>, value: u32, budget: &Budget) -> Result<(), Limit> {
        let at = self.find(key);
        self.len += usize::from(!self.slots[at].is_used);
        self.slots[at] = Slot { key, value, is_used: true };
        if 8 * self.len > 5 * self.slots.len() { self.grow(budget) } else { Ok(()) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key<N>, &u32)> {
        self.slots.iter().filter(|slot| slot.is_used).map(|slot| (slot.key, &slot.value))
    }

    #[inline(always)]
    fn home(&self, key: Key<N>) -> usize {
        self.hasher.hash_one(key) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `key`, or the free one where it belongs.
    #[inline(always)]
    fn find(&self, key: Key<N>) -> usize {
        let mut at = self.home(key);
        while self.slots[at].is_used && self.slots[at].key != key {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        budget.make_room(2 * self.bytes())?;
        let mut larger = Vec::with_capacity(2 * self.slots.len());
        prefer_huge_pages(&mut larger);
        larger.resize(2 * self.slots.len(), Self::EMPTY);
        for slot in
            std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.is_used)
        {
            let at = self.find(slot.key);
            self.slots[at] = slot;
        }
        Ok(())
    }
}
