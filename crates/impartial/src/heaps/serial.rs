//! The part of the work that goes heap by heap: the splits with a small part, and each mex.

use gunbai_game::{Budget, HeapRule};

use super::cells::Cell;
use super::kernels::{GROUP, Instructions, Splits};
use super::marks::{Marks, Reach};
use super::space::Mask;

/// Several amounts are searched by turns, in stretches that double from this.
const FIRST_STRETCH: usize = 1024;
/// Starting and ending a search takes about as long as this many marks.
const SEARCH_MARKS: usize = 200;
/// A search goes through about this many bytes of parts in the time of a mark.
const BYTES_A_MARK: usize = 10;

/// What stays the same for a block of heaps.
pub struct Block<'a, C> {
    pub rule: &'a HeapRule,
    pub instructions: Instructions,
    pub budget: &'a Budget,
    pub mask: Mask,
    /// The value of every heap before the block.
    pub known: &'a [C],
    /// Parts from this size on have their other part before the previous block.
    pub far: usize,
    /// The rare heaps and the witnesses below `far`, ascending.
    pub near: &'a [usize],
    /// The rare heaps that were too new for the far marks.
    pub fresh: &'a [usize],
}

/// What the serial stage keeps from block to block, and what it found in the last.
pub struct SerialStage<C> {
    marks: Marks,
    /// For one heap's marks.
    flags: Vec<u8>,
    reach: Reach,
    /// The values from `first` on: enough before the block for a near part, and then the block's.
    recent: Vec<C>,
    first: usize,
    pub rare: Vec<usize>,
    /// Splits that had to be searched for, and about how many marks that was worth.
    pub searched: Vec<[usize; 2]>,
    pub search_cost: usize,
}

impl<C: Cell> SerialStage<C> {
    pub fn new(reach: Reach, instructions: Instructions) -> Self {
        let (recent, rare, searched) = Default::default();
        Self {
            marks: Marks::new::<C>(reach, instructions),
            flags: vec![0; reach.ceiling],
            reach,
            recent,
            first: 0,
            rare,
            searched,
            search_cost: 0,
        }
    }

    /// The block's values. `seen` has a set for each heap, with the far marks. It stops short at a
    /// value that is out of reach, or at a limit.
    pub fn run(&mut self, block: &Block<C>, seen: &mut [u64]) -> &[C] {
        let start = block.known.len();
        self.first = start - block.far - block.rule.largest_amount() as usize;
        block.known[self.first..].clone_into(&mut self.recent);
        self.rare.clear();
        self.searched.clear();
        self.search_cost = 0;
        let (tiny, small) = block.near.split_at(block.near.partition_point(|&part| part < GROUP));
        let words = self.reach.set_words();
        'block: for (first, group) in
            (start..).step_by(GROUP).zip(seen.chunks_exact_mut(GROUP * words))
        {
            if block.budget.check().is_err() {
                break;
            }
            for total in
                block.rule.leaving_two.iter().map(|&amount| first - amount as usize - self.first)
            {
                self.marks.add(Splits {
                    values: block.known,
                    parts: small,
                    others: &self.recent,
                    total,
                });
            }
            self.marks.finish::<C>(group);
            for (heap, seen) in (first..).zip(group.chunks_exact_mut(words)) {
                self.mark_singly(block, heap, tiny, seen);
                let Some(value) = self.mex(block, heap, &mut seen[..self.reach.words]) else {
                    break 'block;
                };
                self.recent.push(C::new(value));
                if !block.mask.is_none() && block.mask.is_rare(heap, value) {
                    self.rare.push(heap);
                }
            }
        }
        &self.recent[start - self.first..]
    }

    /// The options that a group cannot share.
    #[inline]
    fn mark_singly(&mut self, block: &Block<C>, heap: usize, tiny: &[usize], seen: &mut [u64]) {
        let recent = |heap: usize| self.recent[heap - self.first];
        // Setting bits would make each mark wait for the one before.
        let mut mark = |value: C| self.flags[value.index()] = u8::MAX;
        for amounts in &block.rule.leaving_one {
            (*amounts.start()..amounts.end() + 1)
                .for_each(|amount| mark(recent(heap - amount as usize)));
        }
        for total in block.rule.leaving_two.iter().map(|&amount| heap - amount as usize) {
            tiny.iter().for_each(|&part| mark(block.known[part] ^ recent(total - part)));
            for &part in block.fresh.iter().chain(&self.rare).filter(|&&part| part < total) {
                let value = block.known.get(part).copied().unwrap_or_else(|| recent(part));
                mark(value ^ block.known[total - part]);
            }
        }
        block.instructions.pack(&mut self.flags, seen);
    }

    /// A common value that is not marked is no option. A rare one may be, and is searched for.
    #[inline]
    fn mex(&mut self, block: &Block<C>, heap: usize, seen: &mut [u64]) -> Option<usize> {
        // Equal halves may have marked 0, where they are no move.
        if block.rule.is_unequal && heap.is_multiple_of(2) {
            if search(block, &self.recent, heap, C::new(0)).is_none() {
                return Some(0);
            }
            seen[0] |= 1;
        }
        for (word, &bits) in seen.iter().enumerate() {
            let mut missing = !bits;
            while missing != 0 {
                let value = 64 * word + missing.trailing_zeros() as usize;
                let found = block
                    .mask
                    .is_rare(heap, value)
                    .then(|| search(block, &self.recent, heap, C::new(value)));
                let Some((split, pairs)) = found.flatten() else { return Some(value) };
                self.searched.push(split);
                self.search_cost += SEARCH_MARKS + pairs * size_of::<C>() / BYTES_A_MARK;
                missing &= missing - 1;
            }
        }
        None
    }
}

/// A split of `heap` with this value, and about how many were tried. `recent` ends at that heap.
fn search<C: Cell>(
    block: &Block<C>,
    recent: &[C],
    heap: usize,
    wanted: C,
) -> Option<([usize; 2], usize)> {
    let Block { rule, known, instructions, far, .. } = *block;
    let totals = || rule.leaving_two.iter().map(|&amount| heap - amount as usize);
    let stretch_from = |from: usize, stretch: usize| {
        totals().find_map(|total| {
            let to = (from + stretch).min((total - usize::from(rule.is_unequal)) / 2 + 1).max(from);
            let part = from
                + instructions.find(
                    &known[from..to],
                    &known[total + 1 - to..total + 1 - from],
                    wanted,
                )?;
            Some(([part, total - part], (part - far) * rule.leaving_two.len()))
        })
    };
    let near = || {
        totals().find_map(|total| {
            let end = recent.len() - (heap - total);
            let part =
                1 + instructions.find(&known[1..far], &recent[end + 1 - far..end], wanted)?;
            Some(([part, total - part], (FIRST_STRETCH + part) * rule.leaving_two.len()))
        })
    };
    // A far split makes the better witness, but some values come only with the first few heaps.
    let stretches = std::iter::successors(Some(FIRST_STRETCH), |stretch| Some(2 * stretch));
    let mut later = stretches.take_while(|stretch| far + stretch <= heap / 2);
    stretch_from(far, FIRST_STRETCH)
        .or_else(near)
        .or_else(|| later.find_map(|stretch| stretch_from(far + stretch, stretch)))
}
