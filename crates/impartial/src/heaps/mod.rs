//! Grundy values of octal games, subtraction games and Grundy's game, with proved periods.

mod cells;
mod checkpoint;
mod kernels;
mod marks;
mod moves;
mod proof;
mod serial;
mod space;
mod splitting;
mod taking;
#[cfg(test)]
mod tests;

use std::num::NonZero;

use gunbai_game::platform::HAS_THREADS;
use gunbai_game::{Budget, HeapRule, Limit, saturating_size};
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::cells::{Cells, with_cell};
pub use self::checkpoint::CheckpointError;
use self::kernels::Instructions;
pub use self::moves::HeapMove;
pub use self::proof::ProvedPeriod;
use self::splitting::{Means, Splitting};
use self::taking::Taking;

/// One step is worth about this many marks, which take a fraction of a second.
const STEP_MARKS: usize = 1 << 28;
/// In the time of one step of a [budget](Budget::share).
const MARKS_A_STEP: usize = 2;
/// A smaller table is done before threads would have started.
const THREADED_HEAPS: usize = 4096;

/// The Grundy values of a game on heaps, from heap 0 on.
///
/// A heap takes one byte while values are below 256, two below 65,536, and then four. Without
/// splits it takes constant time for each run of amounts. With them, it takes time for each *rare*
/// heap, of which many games have only some hundreds, and at worst for every heap before it.
pub struct Heaps {
    rule: HeapRule,
    pub(crate) budget: Budget,
    cells: Cells,
    taking: Taking,
    splitting: Option<Splitting>,
    period: Option<ProvedPeriod>,
    /// How many values there were at the last look for a period, and are to be at the next.
    looks: (usize, usize),
    instructions: Instructions,
    /// `None` for every core.
    threads: Option<NonZero<usize>>,
    threaded_from: usize,
    pool: Option<ThreadPool>,
}

impl Heaps {
    /// A table that knows no value yet, and will use every core.
    pub fn new(rule: HeapRule, budget: Budget) -> Self {
        Self::with_cells(rule, Cells::new(), budget)
    }

    /// Sets how many threads it uses. The values do not depend on that.
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), pool: None, ..self }
    }

    /// Its game.
    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// How many values have been computed. That can be a few more than were asked for.
    pub fn known(&self) -> u64 {
        self.cells.len() as u64
    }

    /// The period, once it is proved. Grundy's game has no criterion, and never gets one.
    pub fn period(&self) -> Option<ProvedPeriod> {
        self.period
    }

    /// A heap's value, if it has been computed or follows from the period.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u32> {
        let heap = if heap < self.known() { heap } else { self.period?.reduce(heap) };
        Some(self.cells.get(heap as usize))
    }

    /// Goes on until the value of `heap` is known, or a period is proved.
    pub fn solve_to(&mut self, heap: u64) -> Result<(), Limit> {
        while !self.step_to(heap)? {}
        Ok(())
    }

    /// A fraction of a second of [`Heaps::solve_to`]. It says whether that is done. After a limit,
    /// the table is still good to read and to save.
    pub fn step_to(&mut self, heap: u64) -> Result<bool, Limit> {
        let wanted = saturating_size(heap).saturating_add(1);
        let len = self.cells.len();
        if len >= self.looks.1 || (len >= wanted && len > self.looks.0) {
            self.look_for_period();
        }
        if self.period.is_some() || len >= wanted {
            return Ok(true);
        }
        if self.rule.is_unequal {
            // With no period to hope for, a table that cannot fit is refused at once.
            self.budget.make_room(wanted - len)?;
        }
        let marks = match &self.splitting {
            Some(splitting) => splitting.marks_a_heap(&self.rule, len),
            None => 32 + 8 * self.rule.leaving_one.len() + self.rule.leaving_two.len() * len,
        };
        let target = wanted.min(self.looks.1).min(len + 1 + STEP_MARKS / marks);
        self.budget.spend(((target - len) * marks / MARKS_A_STEP) as u64);
        self.budget.hold_states(target as u64)?;
        self.extend(target).map(|()| false)
    }

    fn with_cells(rule: HeapRule, cells: Cells, budget: Budget) -> Self {
        let (taking, splitting, period, looks, threads, pool) = Default::default();
        let (instructions, threaded_from) = (Instructions::best(), THREADED_HEAPS);
        Self {
            rule,
            budget,
            cells,
            taking,
            splitting,
            period,
            looks,
            instructions,
            threads,
            threaded_from,
            pool,
        }
    }

    /// A look takes time for every heap, so the next is when the table has grown by a share.
    fn look_for_period(&mut self) {
        let len = self.cells.len();
        self.looks = (len, len + 32 + len / 8);
        if self.period.is_none() && !self.rule.is_unequal {
            match with_cell!(self.cells, C => proof::prove(&self.rule, self.cells.all::<C>())) {
                Ok(period) => self.period = Some(period),
                // Without splits a repeat is cheap to wait for, and many come to nothing.
                Err(_) if !self.rule.can_split() => {}
                Err(soonest) => {
                    self.looks.1 = soonest.clamp(len as u64 + 1, self.looks.1 as u64) as usize
                }
            }
        }
    }

    fn extend(&mut self, target: usize) -> Result<(), Limit> {
        let Self { rule, budget, cells, instructions, .. } = self;
        if !rule.can_split() {
            return self.taking.extend(rule, cells, target, budget);
        }
        if cells.len() < Splitting::least_known(rule) {
            return (cells.len()..target).try_for_each(|_| {
                budget.check().and_then(|()| cells.push(plain_mex(rule, cells), budget))
            });
        }
        let splitting = self.splitting.get_or_insert_with(|| Splitting::new(cells.largest()));
        cells.admit(splitting.largest_possible(), budget)?;
        if HAS_THREADS
            && self.pool.is_none()
            && cells.len() >= self.threaded_from
            && self.threads != NonZero::new(1)
        {
            // If the system gives no threads, this one does it all.
            self.pool = ThreadPoolBuilder::new()
                .num_threads(self.threads.map_or(0, NonZero::get))
                .build()
                .ok();
        }
        let threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let means = Means { rule, instructions: *instructions, threads, budget };
        let mut extend = || with_cell!(cells, C => splitting.extend::<C>(cells, target, means));
        match &self.pool {
            Some(pool) => pool.install(|| budget.charge(extend)),
            None => extend(),
        }
    }
}

/// The next heap's value, from every option.
fn plain_mex(rule: &HeapRule, cells: &Cells) -> usize {
    let (heap, value) = (cells.len(), |heap| cells.get(heap) as usize);
    let mut seen = vec![false; (cells.largest() + 1).next_power_of_two() + 1];
    seen[0] = rule.takes_whole(heap as u64);
    let left = |amount: u64| heap.checked_sub(saturating_size(amount)).filter(|&left| left > 0);
    rule.leaving_one
        .iter()
        .flat_map(Clone::clone)
        .filter_map(left)
        .for_each(|left| seen[value(left)] = true);
    for total in rule.leaving_two.iter().copied().filter_map(left) {
        let parts = 1..=(total - usize::from(rule.is_unequal)) / 2;
        parts.for_each(|part| seen[value(part) ^ value(total - part)] = true);
    }
    seen.iter().take_while(|&&is_seen| is_seen).count()
}
