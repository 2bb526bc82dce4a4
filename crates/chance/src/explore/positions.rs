//! Numbering the pairs of a position and the player to move.

use std::hash::{BuildHasher, Hasher};

use gunbai_game::{Budget, Limit};
use hashbrown::DefaultHashBuilder;

const EMPTY: u64 = 0;
/// A tag has 31 bits of hash to tell slots apart.
const MOST_SLOTS: usize = 1 << 31;

pub struct Positions {
    width: usize,
    /// The positions, end to end.
    words: Vec<i64>,
    reserved: u32,
    count: u32,
    /// A tag above a number, found by linear probing from the tag's top bits. A tag is a hash with
    /// the player in its last bit. A lookup thus misses the cache once, and growing reads in order.
    slots: Vec<u64>,
    hasher: DefaultHashBuilder,
}

impl Positions {
    /// The first `reserved` numbers, of which there must be some, go to no position.
    pub fn new(width: usize, reserved: u32) -> Self {
        let words = vec![0; width * reserved as usize];
        Self {
            width,
            words,
            reserved,
            count: reserved,
            slots: vec![EMPTY; 64],
            hasher: Default::default(),
        }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[i64] {
        &self.words[number as usize * self.width..][..self.width]
    }

    /// The pair's number, which is the next one if the pair is new.
    #[inline]
    pub fn number(
        &mut self,
        position: &[i64],
        is_second: bool,
        budget: &Budget,
    ) -> Result<u32, Limit> {
        let mut hasher = self.hasher.build_hasher();
        position.iter().for_each(|&word| hasher.write_i64(word));
        // The top bits choose the slot, and the hasher leaves them weak on small integers.
        let hash = hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let tag = (hash >> 32) & !1 | u64::from(is_second);
        let mut at = home(tag, self.slots.len());
        while self.slots[at] != EMPTY {
            let (found, number) = (self.slots[at] >> 32, self.slots[at] as u32);
            if found == tag && self.get(number).iter().eq(position) {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        budget.hold_states(u64::from(self.count - self.reserved) + 1)?;
        if self.count as usize > self.slots.len() / 8 * 5 {
            self.grow(budget)?;
            at = vacancy(&self.slots, tag);
        }
        self.slots[at] = tag << 32 | u64::from(self.count);
        self.words.extend_from_slice(position);
        self.count += 1;
        Ok(self.count - 1)
    }

    /// Frees what only [`Positions::number`] needs.
    pub fn close(&mut self) {
        self.slots = Vec::new();
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let size =
            Some(2 * self.slots.len()).filter(|&size| size <= MOST_SLOTS).ok_or(Limit::States)?;
        budget.make_room(8 * size)?;
        let mut slots = vec![EMPTY; size];
        for &slot in self.slots.iter().filter(|&&slot| slot != EMPTY) {
            let at = vacancy(&slots, slot >> 32);
            slots[at] = slot;
        }
        self.slots = slots;
        Ok(())
    }
}

#[inline]
fn home(tag: u64, slots: usize) -> usize {
    ((tag * slots as u64) >> 32) as usize
}

fn vacancy(slots: &[u64], tag: u64) -> usize {
    let mut at = home(tag, slots.len());
    while slots[at] != EMPTY {
        at = (at + 1) & (slots.len() - 1);
    }
    at
}
