//! Games in which a heap can be split: the sparse-space method, on every core.
//!
//! Values are either *rare* or *common*, and two common parts never make a common value. So marking
//! the splits that have a rare part shows every common option of a heap, and only a rare value has to
//! be searched for. A heap takes time for each rare heap, and at worst for every heap before it.
//!
//! Heaps go by blocks. While the serial stage finds the values of one block, the other cores mark the
//! next block's splits that have a *far* part, whose other part is then known already. They also mark
//! the splits of some *witnesses*: parts that have often shown rare options, and so spare a search.

use gunbai_game::{Budget, HeapRule, Limit, saturating_size};
use rayon::prelude::*;

use super::cells::{Cell, Cells};
use super::kernels::{GROUP, Instructions, Splits};
use super::marks::{Marks, Reach};
use super::serial::{Block, SerialStage};
use super::space::{Space, longest_list};

/// A block is worth about this many marks: enough to outweigh handing it to another core.
const BLOCK_MARKS: usize = 1_200_000;
const LONGEST_BLOCK: usize = 2048;
/// A mex takes about as long as this many marks.
const HEAP_MARKS: usize = 150;
/// More witnesses take more time to mark, and leave exponentially fewer values to search for. The total
/// time is least when marking them takes about this many times as long as searching.
const WITNESS_MARKS_A_SEARCH_MARK: usize = 4;

pub struct Splitting {
    space: Space,
    /// The oldest first.
    witnesses: Vec<usize>,
    reach: Reach,
}

/// What a run of blocks has to work with.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub rule: &'a HeapRule,
    pub instructions: Instructions,
    /// Above 1, it must be called within a pool of that many.
    pub threads: usize,
    pub budget: &'a Budget,
}

/// The parts to mark, shared out between the serial stage and the other cores.
struct Parts {
    near: Vec<usize>,
    first_far_rare: usize,
    far_witnesses: Vec<usize>,
}

impl Splitting {
    /// The heaps that must be solved some other way, before blocks and their parts fit.
    pub fn least_known(rule: &HeapRule) -> usize {
        saturating_size(8 * GROUP as u64 + 4 * rule.largest_amount())
    }

    pub fn new(largest_value: usize) -> Self {
        Self {
            space: Space::default(),
            witnesses: Vec::new(),
            reach: Reach::including(largest_value),
        }
    }

    /// The cells must be able to hold this.
    pub fn largest_possible(&self) -> usize {
        self.reach.ceiling - 1
    }

    /// About how many marks the next heap takes, of `known` so far.
    pub fn marks_a_heap(&self, rule: &HeapRule, known: usize) -> usize {
        let unproved = if self.space.mask.is_none() { known / 20 } else { self.space.rare.len() };
        self.marks_with(rule, unproved)
    }

    fn marks_with(&self, rule: &HeapRule, rare_heaps: usize) -> usize {
        HEAP_MARKS + (rare_heaps + self.witnesses.len()) * rule.leaving_two.len()
    }

    /// Solves heaps until there are at least `target`. It stops short if a value is out of reach.
    pub fn extend<C: Cell>(
        &mut self,
        cells: &mut Cells,
        target: usize,
        means: Means,
    ) -> Result<(), Limit> {
        let Means { rule, instructions, threads, budget } = means;
        self.space.refit(rule, cells.all::<C>(), self.reach.ceiling);
        let marks = self.marks_with(rule, self.space.rare.len());
        let size =
            (BLOCK_MARKS / marks).max(threads * 2 * GROUP).min(LONGEST_BLOCK).min(cells.len() / 8)
                / GROUP
                * GROUP;
        let (far, words) = (2 * size, self.reach.set_words());
        // Values drift, so witnesses must earn their place anew.
        self.witnesses.drain(..self.witnesses.len() / 16);

        let mut serial = SerialStage::<C>::new(self.reach, instructions);
        let shares = if threads > 1 { 4 * threads } else { 1 }.min(size / GROUP);
        let mut scratch: Vec<Marks> =
            (0..shares).map(|_| Marks::new::<C>(self.reach, instructions)).collect();
        let [mut seen, mut ahead] = [(); 2].map(|()| vec![0; size * words]);
        let mut parts = self.parts(far);
        let mut marked =
            self.mark_far(cells.all::<C>(), cells.len(), &parts, &mut seen, &mut scratch, means);
        while cells.len() < target {
            let (known, rare) = (cells.all::<C>(), &self.space.rare);
            let (start, mask) = (known.len(), self.space.mask);
            let block = Block {
                rule,
                instructions,
                budget,
                mask,
                known,
                far,
                near: &parts.near,
                fresh: &rare[marked..],
            };
            let mut settle = || serial.run(&block, &mut seen).to_vec();
            let mut look_ahead =
                || self.mark_far(known, start + size, &parts, &mut ahead, &mut scratch, means);
            let values;
            (values, marked) = if threads > 1 {
                rayon::join(settle, look_ahead)
            } else {
                (settle(), look_ahead())
            };
            std::mem::swap(&mut seen, &mut ahead);

            budget.check()?;
            cells.extend(&values, budget)?;
            self.space.rare.extend(&serial.rare);
            if values.len() < size {
                self.reach = Reach::including(64 * self.reach.words);
                break;
            }
            let usable = &cells.all::<C>()[..start - rule.largest_amount() as usize];
            if self.recruit(&serial, usable, far, rule) {
                parts = self.parts(far);
            }
        }
        Ok(())
    }

    fn parts(&self, far: usize) -> Parts {
        let first_far_rare = self.space.rare.partition_point(|&part| part < far);
        let mut near = self.witnesses.clone();
        near.sort_unstable();
        let far_witnesses = near.split_off(near.partition_point(|&part| part < far));
        near.extend(&self.space.rare[..first_far_rare]);
        near.sort_unstable();
        Parts { near, first_far_rare, far_witnesses }
    }

    /// Sets `seen` for the block at `start`, and gives the end of the rare heaps that it used.
    fn mark_far<C: Cell>(
        &self,
        known: &[C],
        start: usize,
        parts: &Parts,
        seen: &mut [u64],
        scratch: &mut [Marks],
        means: Means,
    ) -> usize {
        let (words, largest) = (self.reach.set_words(), means.rule.largest_amount() as usize);
        let end = self.space.rare.partition_point(|&part| part + largest < start);
        let share = (seen.len() / words / GROUP).div_ceil(scratch.len()) * GROUP;
        let mark_share = |(index, (seen, marks)): (usize, (&mut [u64], &mut Marks))| {
            seen.fill(0);
            for (heap, seen) in
                (start + index * share..).step_by(GROUP).zip(seen.chunks_mut(GROUP * words))
            {
                for total in means.rule.leaving_two.iter().map(|&amount| heap - amount as usize) {
                    for parts in [&self.space.rare[parts.first_far_rare..end], &parts.far_witnesses]
                    {
                        marks.add(Splits { values: known, parts, others: known, total });
                    }
                }
                marks.finish::<C>(seen);
            }
        };
        if means.threads > 1 {
            seen.par_chunks_mut(share * words).zip(scratch).enumerate().for_each(mark_share);
        } else {
            seen.chunks_mut(share * words).zip(scratch).enumerate().for_each(mark_share);
        }
        end
    }

    /// While searching costs too much, keeps the scarcer part of some splits that were searched
    /// for. The value of its partner is the more frequent, and so will often come again. Says
    /// whether it kept any.
    fn recruit<C: Cell>(
        &mut self,
        serial: &SerialStage<C>,
        usable: &[C],
        far: usize,
        rule: &HeapRule,
    ) -> bool {
        // How many witnesses would take as long, for a block, as searching did.
        let worth = serial.search_cost / (rule.leaving_two.len() * far / 2);
        let wanted = (worth * WITNESS_MARKS_A_SEARCH_MARK).min(longest_list(usable.len()));
        let Some(missing) = wanted.checked_sub(self.witnesses.len()).filter(|&missing| missing > 0)
        else {
            return false;
        };
        let scarcer = |split: &[usize; 2]| {
            let parts = split
                .iter()
                .copied()
                .filter(|part| *part < usable.len() && (split[0] >= far || *part < far));
            parts.min_by_key(|&part| self.space.frequency(usable[part].index()))
        };
        let every = 1 + serial.searched.len() / (4 + missing / 16).min(32 + self.witnesses.len());
        let mut recruits: Vec<usize> =
            serial.searched.iter().step_by(every).filter_map(scarcer).collect();
        recruits.sort_unstable();
        recruits.dedup();
        self.witnesses.extend(recruits);
        true
    }
}
