//! The true values that a formula is held to: all of those in some ranges, and then as many further
//! out as a few seconds allow.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gunbai_game::Budget;
use gunbai_guess::{Oracle, Table as Rows};
use gunbai_impartial::{Solver, Table, Winner};
use gunbai_rules::Instance;

use crate::error::Error;
use crate::question::within;
use crate::ranges::{Positions, Ranges};

/// For all the positions beyond the ranges.
const ALLOWANCE: Duration = Duration::from_millis(2500);
/// Of that, for those beyond [`FURTHEST`].
const LAST_ALLOWANCE: Duration = Duration::from_millis(200);
/// Of a stretch with more positions than this, only about so many are kept.
const SAMPLED: f64 = 120_000.0;
/// A stretch is solved in so many pieces, so that running out of time does not lose all of it.
const PIECES: usize = 8;
/// How many times as long the ranges become in the end.
const FURTHEST: i64 = 13;

pub struct Sampler<'a> {
    pub solver: &'a mut Solver<Instance>,
    ranges: &'a dyn Ranges,
    budget: &'a Budget,
    /// The ranges themselves, with Grundy values or with whether the player to move wins.
    pub table: Rows,
    pub has_draws: bool,
    /// The greatest value of each range that has been solved.
    pub reach: Vec<i64>,
    /// For each stretch, how many times as long each range is. The first is the table's.
    stretches: Vec<Vec<i64>>,
    done: usize,
    time_left: Duration,
}

impl<'a> Sampler<'a> {
    /// It takes Grundy values if it may, and every position has one.
    pub fn new(
        solver: &'a mut Solver<Instance>,
        ranges: &'a dyn Ranges,
        takes_winners: bool,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let names = ranges.names();
        if names.is_empty() {
            return Err(Error::new(
                "a formula needs ranges for its arguments, as in `heap(0..=100)`",
            ));
        }
        let positions = Positions::all(ranges, solver.game_mut(), budget)?;
        let sum = |at: u64, parts: &mut Vec<i64>| positions.parts(at as usize).clone_into(parts);
        let values = match solver.values_independently(positions.len() as u64, &sum)? {
            values if takes_winners => Table::Winners(values.into_winners()),
            values => values,
        };
        let (table, has_draws) = match &values {
            Table::Grundy(_) => (Rows::of_numbers(&names), false),
            Table::Winners(winners) => (Rows::of_truths(&names), winners.contains(&Winner::Draw)),
        };
        let (reach, stretches) = (vec![i64::MIN; names.len()], stretches(names.len()));
        let mut sampler = Self {
            solver,
            ranges,
            budget,
            table,
            has_draws,
            reach,
            stretches,
            done: 1,
            time_left: ALLOWANCE,
        };
        let mut table = sampler.table.emptied();
        sampler.record(&positions, 0, values, &mut table);
        Ok(Self { table, ..sampler })
    }

    /// A sentence on a value of the rules that no position so far is large enough to feel.
    pub fn caveat(&self) -> Option<String> {
        let (name, value) = self.solver.game().greatest_global()?;
        (value / 2 > *self.reach.iter().max()?).then(|| {
            format!("`{name}` is {value}, beyond all the positions tested; make it an argument of the state")
        })
    }

    fn record(&mut self, positions: &Positions, first: usize, values: Table, rows: &mut Rows) {
        for (value, at) in numbers(values).into_iter().zip(first..) {
            rows.push(positions.values(at), value);
            self.reach
                .iter_mut()
                .zip(positions.values(at))
                .for_each(|(most, &value)| *most = value.max(*most));
        }
    }

    /// It stops at a limit or a fault. The rules need not make sense beyond the ranges.
    fn solve_stretch(&mut self, rows: &mut Rows) -> Option<()> {
        let (ranges, earlier, budget) = (self.ranges, &self.stretches[..=self.done], self.budget);
        let (deadline, is_condition) = (Instant::now() + self.time_left, rows.is_condition());
        let growth: f64 = earlier[self.done].iter().map(|&times| times as f64).product();
        let gap = (self.table.rows().len() as f64 * growth / SAMPLED).max(1.0);
        let mut walk = Walk {
            ranges,
            stretches: earlier,
            gap,
            deadline,
            random: 1,
            owed: 0,
            positions: Positions::new(self.reach.len()),
        };
        let left = || deadline.saturating_duration_since(Instant::now());
        within(self.solver, budget, left(), |solver| {
            walk.visit(solver.game_mut(), &mut Vec::new(), u32::MAX)
        })?;

        let positions = walk.positions;
        let piece = positions.len().div_ceil(PIECES).max(1);
        for first in
            (0..positions.len()).step_by(piece).take_while(|_| !budget.is_short_of_memory())
        {
            let count = piece.min(positions.len() - first) as u64;
            let sum = |at: u64, parts: &mut Vec<i64>| {
                positions.parts(first + at as usize).clone_into(parts)
            };
            let values = within(self.solver, budget, left(), |solver| match is_condition {
                true => solver.winners_of(count, &sum).map(Table::Winners),
                false => solver.values_independently(count, &sum),
            });
            let values =
                values.ok().filter(|values| is_condition || matches!(values, Table::Grundy(_)))?;
            self.record(&positions, first, values, rows);
        }
        Some(())
    }
}

impl Oracle for Sampler<'_> {
    fn further(&mut self) -> Option<Rows> {
        let mut rows = self.table.emptied();
        while rows.rows().len() == 0 {
            if self.done == self.stretches.len() || self.time_left.is_zero() || self.is_stopped() {
                return None;
            }
            if self.stretches[self.done][0] > FURTHEST {
                self.time_left = self.time_left.min(LAST_ALLOWANCE);
            }
            let start = Instant::now();
            self.solve_stretch(&mut rows);
            (self.done, self.time_left) =
                (self.done + 1, self.time_left.saturating_sub(start.elapsed()));
        }
        Some(rows)
    }

    fn is_stopped(&self) -> bool {
        self.budget.check().is_err()
    }
}

/// As a formula gives them: a win for the player to move is 1, and all else is 0.
pub fn numbers(values: Table) -> Vec<i64> {
    match values {
        Table::Grundy(values) => values.into_iter().map(i64::from).collect(),
        Table::Winners(winners) => {
            winners.into_iter().map(|winner| (winner == Winner::First).into()).collect()
        }
    }
}

/// Stretching one range alone is cheap, and gets far even where stretching all does not.
fn stretches(width: usize) -> Vec<Vec<i64>> {
    let all = |times: i64| vec![times; width];
    if width == 1 {
        return [1, 2, 4, 8, FURTHEST, 4 * FURTHEST].map(all).into();
    }
    let alone = (0..width)
        .map(|range| (0..width).map(|at| if at == range { FURTHEST } else { 1 }).collect());
    [all(1), all(2), all(4)].into_iter().chain(alone).chain([all(8), all(FURTHEST)]).collect()
}

/// Picks the positions of the last stretch that lie in no earlier one.
struct Walk<'a> {
    ranges: &'a dyn Ranges,
    stretches: &'a [Vec<i64>],
    /// The mean distance between two positions that are kept.
    gap: f64,
    deadline: Instant,
    random: u64,
    /// How many positions are still to be skipped.
    owed: u64,
    positions: Positions,
}

impl Walk<'_> {
    /// `inside` has a bit for each stretch that holds the `earlier` values.
    fn visit(&mut self, game: &mut Instance, earlier: &mut Vec<i64>, inside: u32) -> Option<()> {
        (Instant::now() < self.deadline).then_some(())?;
        let (at, last_stretch) = (earlier.len(), self.stretches.len() - 1);
        let range = self.ranges.next_range(game, earlier).ok()?;
        let may_stretch = self.ranges.may_stretch(at) && range.start() < range.end();
        let end = |stretch: &Vec<i64>| {
            if may_stretch { stretched(&range, stretch[at]) } else { *range.end() }
        };
        let ends: Vec<i64> = self.stretches.iter().map(end).collect();
        let is_last = at + 1 == self.stretches[0].len();
        let mut values = *range.start()..=ends[last_stretch];
        loop {
            let skipped = if is_last { self.owed.min(values.size_hint().0 as u64) } else { 0 };
            self.owed -= skipped;
            let Some(value) = values.nth(skipped as usize) else { return Some(()) };
            let holding = (0..last_stretch).filter(|&stretch| value <= ends[stretch]);
            let inside = inside & holding.fold(0, |bits, stretch| bits | 1 << stretch);
            earlier.push(value);
            if !is_last {
                self.visit(game, earlier, inside)?;
            } else {
                self.owed = self.skip();
                if inside == 0 {
                    self.positions.add(self.ranges, game, earlier).ok()?;
                }
            }
            earlier.pop();
        }
    }

    /// Irregular, so that no period can hide between the positions, but the same in every run.
    fn skip(&mut self) -> u64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.random >> 40) as f64 / f64::from(1 << 24) * (2.0 * self.gap - 1.0)) as u64
    }
}

/// The end of a range that is `times` as long, and reaches `times` as high.
fn stretched(range: &RangeInclusive<i64>, times: i64) -> i64 {
    let length = range.end().saturating_sub(*range.start()).saturating_add(1);
    let longer = range.start().saturating_add(length.saturating_mul(times) - 1);
    // A short range of large numbers would be lost in one that reached so high.
    if *range.start() > length { longer } else { longer.max(range.end().saturating_mul(times)) }
}
