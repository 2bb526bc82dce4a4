//! Numbering the pairs of a position and the player to move.

use gunbai_game::hints::{collect_huge, prefetch, reserve_huge};
use gunbai_game::{Budget, Limit};

/// For a `WIDTH` that is not known when compiling. A known one unrolls hashing and comparing.
pub const ANY_WIDTH: usize = 0;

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
}

impl Positions {
    /// The first `reserved` numbers, of which there must be some, go to no position.
    pub fn new(width: usize, reserved: u32) -> Self {
        let words = vec![0; width * reserved as usize];
        Self { width, words, reserved, count: reserved, slots: vec![EMPTY; 64] }
    }

    #[inline]
    pub fn width<const WIDTH: usize>(&self) -> usize {
        if WIDTH == ANY_WIDTH { self.width } else { WIDTH }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[i64] {
        &self.words[number as usize * self.width..][..self.width]
    }

    /// Starts loading the pair's slot, so that a later [`Positions::number`] need not wait.
    #[inline]
    pub fn announce(&self, position: &[i64]) {
        prefetch(&self.slots[home(hash(position), self.slots.len())]);
    }

    /// The pair's number, which is the next one if the pair is new.
    #[inline(always)]
    pub fn number<const WIDTH: usize>(
        &mut self,
        position: &[i64],
        is_second: bool,
        budget: &Budget,
    ) -> Result<u32, Limit> {
        let position = &position[..self.width::<WIDTH>()];
        self.probe(position, is_second).or_else(|(tag, at)| self.add(position, tag, at, budget))
    }

    /// The pair's number, if it has one.
    pub fn find(&self, position: &[i64], is_second: bool) -> Option<u32> {
        self.probe(position, is_second).ok()
    }

    /// The pair's number, or else its tag and a free slot for it.
    #[inline(always)]
    fn probe(&self, position: &[i64], is_second: bool) -> Result<u32, (u64, usize)> {
        let (width, tag) = (position.len(), hash(position) | u64::from(is_second));
        let mut at = home(tag, self.slots.len());
        while self.slots[at] != EMPTY {
            let (found, number) = (self.slots[at] >> 32, self.slots[at] as u32);
            if found == tag
                && self.words[number as usize * width..][..width]
                    .iter()
                    .zip(position)
                    .all(|(a, b)| a == b)
            {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        Err((tag, at))
    }

    fn add(
        &mut self,
        position: &[i64],
        tag: u64,
        mut at: usize,
        budget: &Budget,
    ) -> Result<u32, Limit> {
        budget.hold_states(u64::from(self.count - self.reserved) + 1)?;
        if self.count as usize > self.slots.len() / 8 * 5 {
            self.grow(budget)?;
            at = vacancy(&self.slots, tag);
        }
        self.slots[at] = tag << 32 | u64::from(self.count);
        reserve_huge(&mut self.words, position.len());
        self.words.extend_from_slice(position);
        self.count += 1;
        Ok(self.count - 1)
    }

    /// Forgets the pairs from this number on.
    pub fn truncate(&mut self, count: u32) {
        self.words.truncate(count as usize * self.width);
        self.count = count;
        self.slots = self.refilled(self.slots.len());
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
        self.slots = self.refilled(size);
        Ok(())
    }

    fn refilled(&self, size: usize) -> Vec<u64> {
        let mut slots = collect_huge(std::iter::repeat_n(EMPTY, size));
        for &slot in self.slots.iter().filter(|&&slot| slot != EMPTY && (slot as u32) < self.count)
        {
            let at = vacancy(&slots, slot >> 32);
            slots[at] = slot;
        }
        slots
    }
}

/// 32 bits, of which the last is 0. Folding each product mixes high bits and low alike.
#[inline]
fn hash(position: &[i64]) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, &word: &i64| {
        let product = u128::from(hash ^ word as u64) * u128::from(GOLDEN);
        product as u64 ^ (product >> 64) as u64
    };
    position.iter().fold(GOLDEN, mix).wrapping_mul(GOLDEN) >> 33 << 1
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
