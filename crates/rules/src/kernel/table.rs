//! Where the values of one state's positions are stored: in a dense box, or in a hash table of packed keys.

use gunbai_game::hints::prefer_huge_pages;
use gunbai_game::{Budget, Limit, MAX_WIDTH};

use crate::analysis::Interval;

/// Fibonacci hashing: the top bits of the product depend on all of the key.
pub const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Part of a larger box may never be touched, and huge pages would make that part take memory.
const LARGEST_HUGE_BOX: usize = 48 << 20;

const LARGEST_SPARSE: usize = 4 << 20;

/// Where an argument goes. Less its least value, it is multiplied by `scale`, and added to a word of the key
/// or, in a box, to the offset of the slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub argument: usize,
    pub bounds: Interval,
    pub word: usize,
    pub scale: u64,
    /// All ones, unless only this many rows less one are kept, in a ring.
    pub mask: u64,
}

#[derive(Clone, PartialEq)]
pub struct Layout {
    /// In a box, the one that varies fastest comes last.
    pub fields: Vec<Field>,
    /// How many words a key has; 0 in a box. The first has its lowest bit set, so that no key is 0.
    pub key_words: usize,
    /// In a box, the arguments that have so far followed from the others. A slot starts with a key of them,
    /// in this many bytes, which shows if that ever fails.
    pub checked: Vec<Field>,
    pub check_bytes: usize,
    /// A slot is its key and then this many bytes.
    pub payload: usize,
}

impl Layout {
    /// `None` if no address could span it. `ring` is how many values of the first argument are kept, as a
    /// power of two.
    pub fn dense(
        arguments: &[(usize, Interval)],
        payload: usize,
        ring: Option<u64>,
    ) -> Option<Self> {
        let (mut fields, mut scale) = (Vec::new(), payload as u64);
        for (at, &(argument, bounds)) in arguments.iter().enumerate().rev() {
            let ring = ring.filter(|_| at == 0);
            let mask = ring.map_or(u64::MAX, |rows| rows - 1);
            fields.insert(0, Field { argument, bounds, word: 0, scale, mask });
            scale = scale.checked_mul(ring.or(bounds.spread().checked_add(1))?)?;
            (scale < 1 << 46).then_some(())?;
            // Rows that lie a multiple of a page apart would compete for one set of the cache.
            scale += if at > 0 && scale.is_multiple_of(1024) { 8 * payload as u64 } else { 0 };
        }
        Some(Self { fields, key_words: 0, checked: Vec::new(), check_bytes: 0, payload })
    }

    /// A box of the `arguments` that are not `dependent`.
    pub fn checked(
        arguments: &[(usize, Interval)],
        dependent: &[usize],
        payload: usize,
    ) -> Option<Self> {
        let (checked, others): (Vec<_>, Vec<_>) =
            arguments.iter().partition(|(at, _)| dependent.contains(at));
        let bits = 1 + checked.iter().map(|&&(_, bounds)| bits(bounds)).sum::<u32>();
        let check_bytes =
            if checked.is_empty() { 0 } else { bits.div_ceil(8).next_power_of_two() as usize };
        let [checked, others] =
            [checked, others].map(|part| Vec::from_iter(part.into_iter().copied()));
        let dense =
            Self::dense(&others, check_bytes + payload, None).filter(|_| bits <= u64::BITS)?;
        Some(Self { checked: Self::hashed(&checked, 0).fields, check_bytes, payload, ..dense })
    }

    pub fn hashed(arguments: &[(usize, Interval)], payload: usize) -> Self {
        let (mut used, mut fields) = (vec![1], Vec::new());
        for &(argument, bounds) in arguments {
            let bits = bits(bounds);
            let word = used.iter().position(|used| used + bits <= u64::BITS).unwrap_or(used.len());
            used.resize(used.len().max(word + 1), 0);
            fields.push(Field { argument, bounds, word, scale: 1 << used[word], mask: u64::MAX });
            used[word] += bits;
        }
        Self { fields, key_words: used.len(), checked: Vec::new(), check_bytes: 0, payload }
    }

    pub fn is_dense(&self) -> bool {
        self.key_words == 0
    }

    pub fn is_plain_box(&self) -> bool {
        self.is_dense() && self.checked.is_empty()
    }

    pub fn slot_bytes(&self) -> usize {
        8 * self.key_words + self.check_bytes + self.payload
    }

    pub fn box_bytes(&self) -> usize {
        let rows = |field: &Field| field.bounds.spread().min(field.mask) + 1;
        self.fields.first().map_or(self.slot_bytes(), |field| (rows(field) * field.scale) as usize)
    }

    /// Where the slot of a position within the bounds starts, in a box.
    #[inline(always)]
    pub fn offset(&self, args: &[i64]) -> usize {
        self.fields.iter().map(|field| field.term(args) as usize).sum()
    }

    #[inline(always)]
    fn key(&self, args: &[i64]) -> [u64; MAX_WIDTH + 1] {
        let mut key = [0; MAX_WIDTH + 1];
        key[0] = 1;
        self.fields.iter().for_each(|field| key[field.word] |= field.term(args));
        key
    }
}

fn bits(bounds: Interval) -> u32 {
    (u64::BITS - bounds.spread().leading_zeros()).max(1)
}

impl Field {
    /// The argument that a word of a key holds.
    fn read(&self, word: u64) -> i64 {
        let mask = u64::MAX.unbounded_shr(self.bounds.spread().leading_zeros());
        self.bounds.low.wrapping_add_unsigned(word >> self.scale.ilog2() & mask)
    }

    #[inline(always)]
    fn term(&self, args: &[i64]) -> u64 {
        (args[self.argument].wrapping_sub(self.bounds.low) as u64 & self.mask) * self.scale
    }
}

/// Compiled code reads the first four fields, and counts `room` down as it adds keys. In a box, it sets
/// that to 0 if a slot turns out to be another position's.
pub struct Table {
    pub base: *mut u8,
    /// The number of a key's first slot is its hash, shifted right by this.
    pub shift: u64,
    /// Where the slots end. Probing is linear, and wraps there.
    pub end: *mut u8,
    pub room: i64,
    pub layout: Layout,
    bytes: Vec<u8>,
}

impl Table {
    /// A hash table has room for more than `count` keys.
    pub fn new(layout: Layout, count: usize, budget: &Budget) -> Result<Self, Limit> {
        let holds = |slots: &usize| capacity(*slots, &layout) > count;
        let slots = std::iter::successors(Some(2), |slots| Some(2 * slots))
            .find(holds)
            .expect("one is large enough");
        let size = if layout.is_dense() { layout.box_bytes() } else { slots * layout.slot_bytes() };
        budget.make_room(size)?;
        let mut bytes = vec![0; size];
        if !layout.is_dense() || size <= LARGEST_HUGE_BOX {
            prefer_huge_pages(&mut bytes);
        }
        let std::ops::Range { start: base, end } = bytes.as_mut_ptr_range();
        let shift = (u64::BITS - slots.ilog2()).into();
        let mut table = Self { base, shift, end, room: 0, layout, bytes };
        table.room = table.capacity() as i64;
        Ok(table)
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn capacity(&self) -> usize {
        capacity(1 << (64 - self.shift), &self.layout)
    }

    /// Of a hash table.
    pub fn key_count(&self) -> usize {
        self.capacity() - self.room.max(0) as usize
    }

    pub fn holds(&self, cell: *mut u8) -> bool {
        (self.base..self.end).contains(&cell)
    }

    #[expect(unsafe_code)]
    #[inline(always)]
    pub fn slots(&mut self) -> &mut [u8] {
        // SAFETY: it is the memory of `bytes`, by the pointer that compiled code uses too.
        unsafe { std::slice::from_raw_parts_mut(self.base, self.bytes.len()) }
    }

    pub fn clear(&mut self) {
        self.slots().fill(0);
        self.room = self.capacity() as i64;
    }

    /// The payload of a position within the bounds. A key that is new is added if `may_add`, and there is room.
    #[inline(always)]
    pub fn payload(&mut self, args: &[i64], may_add: bool) -> Option<&mut [u8]> {
        let start = match self.layout.key_words {
            0 if self.layout.check_bytes == 0 => self.layout.offset(args),
            0 => self.check(args, may_add)?,
            words => self.probe(&self.layout.key(args)[..words], may_add)?,
        };
        let length = self.layout.payload;
        Some(&mut self.slots()[start..start + length])
    }

    fn check(&mut self, args: &[i64], may_add: bool) -> Option<usize> {
        let (start, length) = (self.layout.offset(args), self.layout.check_bytes);
        let key =
            self.layout.checked.iter().fold(1, |key, field| key | field.term(args)).to_le_bytes();
        let stored = &mut self.slots()[start..start + length];
        if stored[0] == 0 && may_add {
            stored.copy_from_slice(&key[..length]);
        }
        let is_own = *stored == key[..length];
        self.room = if may_add && !is_own { 0 } else { self.room };
        is_own.then_some(start + length)
    }

    #[inline]
    fn probe(&mut self, key: &[u64], may_add: bool) -> Option<usize> {
        let hash = key
            .iter()
            .fold(0u64, |hash, word| (hash.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO));
        let (size, has_room) = (self.layout.slot_bytes(), may_add && self.room > 0);
        let mut start = (hash >> self.shift) as usize * size;
        let slots = self.slots();
        loop {
            let stored = slots[start..start + 8 * key.len()].as_chunks_mut::<8>().0;
            if stored.iter().zip(key).all(|(&stored, &word)| u64::from_le_bytes(stored) == word) {
                break;
            } else if stored[0] == [0; 8] {
                has_room.then_some(())?;
                stored.iter_mut().zip(key).for_each(|(stored, word)| *stored = word.to_le_bytes());
                self.room -= 1;
                break;
            }
            start = if start + size == slots.len() { 0 } else { start + size };
        }
        Some(start + 8 * key.len())
    }

    /// The same hash table, with twice the room.
    pub fn doubled(&mut self, budget: &Budget) -> Result<Self, Limit> {
        let mut larger = Self::new(self.layout.clone(), self.capacity(), budget)?;
        let (words, size) = (self.layout.key_words, self.layout.slot_bytes());
        let mut key = [0; MAX_WIDTH + 1];
        for slot in self.slots().chunks_exact(size).filter(|slot| slot[0] != 0) {
            let stored = slot[..8 * words].as_chunks::<8>().0;
            key.iter_mut().zip(stored).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
            let start = larger.probe(&key[..words], true).expect("it has room");
            larger.slots()[start..][..size - 8 * words].copy_from_slice(&slot[8 * words..]);
        }
        Ok(larger)
    }

    /// Visits every position whose payload is not all zeros. The table must not be a ring.
    pub fn each(&mut self, mut visit: impl FnMut(&[i64], &[u8])) {
        let layout = self.layout.clone();
        let (slots, mut args) = (self.slots(), [0; MAX_WIDTH]);
        let is_set = |bytes: &[u8]| bytes.iter().fold(0, |all, byte| all | byte) != 0;
        if !layout.is_dense() {
            for slot in slots.chunks_exact(layout.slot_bytes()).filter(|slot| slot[0] != 0) {
                let (key, payload) = slot.split_at(8 * layout.key_words);
                for field in &layout.fields {
                    args[field.argument] =
                        field.read(u64::from_le_bytes(key.as_chunks().0[field.word]));
                }
                if is_set(payload) {
                    visit(&args, payload);
                }
            }
            return;
        }
        let mut visit = |args: &mut [i64], slot: &[u8]| {
            let (check, payload) = slot.split_at(layout.check_bytes);
            if is_set(payload) {
                let word = check.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                layout.checked.iter().for_each(|field| args[field.argument] = field.read(word));
                visit(args, payload);
            }
        };
        let Some((last, outer)) = layout.fields.split_last() else {
            return visit(&mut args, slots);
        };
        outer.iter().for_each(|field| args[field.argument] = field.bounds.low);
        loop {
            args[last.argument] = last.bounds.low;
            let length = (last.bounds.spread() as usize + 1) * layout.slot_bytes();
            let row = &slots[layout.offset(&args)..][..length];
            if is_set(row) {
                for (slot, at) in row.chunks_exact(layout.slot_bytes()).zip(0..) {
                    args[last.argument] = last.bounds.low + at;
                    visit(&mut args, slot);
                }
            }
            let has_more = |field: &Field| args[field.argument] < field.bounds.high;
            let Some(at) = outer.iter().rposition(has_more) else { return };
            args[outer[at].argument] += 1;
            outer[at + 1..].iter().for_each(|field| args[field.argument] = field.bounds.low);
        }
    }
}

/// While a table fits the cache, a probe that goes past its first slot costs more than empty slots do.
fn capacity(slots: usize, layout: &Layout) -> usize {
    (slots / 8 * if slots * layout.slot_bytes() <= LARGEST_SPARSE { 1 } else { 6 })
        .max(slots.min(8) / 4)
}
