//! The true values that a formula is held to: all of those in some ranges, and then as many further
//! out as an allowance of steps pays for.

mod walk;

use gunbai_game::{Budget, Game as _};
use gunbai_guess::{Oracle, Table as Rows};
use gunbai_impartial::{Solver, Table, Winner};
use gunbai_rules::{Constant, Instance};

use self::walk::Walk;
use crate::error::Error;
use crate::ranges::{Positions, Ranges};
use crate::share::within;

/// For all the positions beyond the ranges: a few seconds' worth.
const ALLOWANCE: u64 = 2_500_000_000;
/// Of that, for going on and on once the ranges are [`USUAL_TIMES`] as long and past the constants.
const LAST_ALLOWANCE: u64 = 300_000_000;
/// Of a stretch with more positions than this, only about so many are kept.
const SAMPLED: f64 = 120_000.0;
/// A stretch is solved in so many pieces, so that running out of time does not lose all of it.
const PIECES: usize = 8;
/// How many times as long the ranges become, unless the game is slow.
const USUAL_TIMES: i64 = 13;
/// A rule at a constant shows in full only when it has had time to repeat, so each range must span so
/// many times the largest.
const CONSTANTS_SPANNED: u64 = 3;
/// No allowance pays for a longer range, so none is spent on trying.
pub const LONGEST_SPAN: u64 = 1 << 24;
/// How often the ranges are lengthened after that. It is more than any allowance pays for.
const LAST_ROUNDS: u32 = 16;

pub struct Sampler<'a> {
    pub solver: &'a mut Solver<Instance>,
    ranges: &'a dyn Ranges,
    budget: &'a Budget,
    /// The ranges themselves, with Grundy values or with whether the player to move wins.
    pub table: Rows,
    pub has_draws: bool,
    /// The greatest value of each range that has been solved.
    pub reach: Vec<i64>,
    /// For each range that can be lengthened, its index and its least value.
    open: Vec<(usize, i64)>,
    /// The largest number of the rules, or of the positions outside their ranges.
    constant: Option<Constant>,
    stretches: Stretches,
    done: usize,
    steps_left: u64,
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
        // What is remembered would cost no steps, and so change how far the tests go.
        solver.forget();
        let positions = Positions::all(ranges, solver.game_mut(), budget)?;
        let sum = |at: u64, parts: &mut Vec<i64>| positions.parts(at as usize).clone_into(parts);
        let solve = |solver: &mut Solver<Instance>| solver.values(positions.len() as u64, &sum);
        let values = match ranges.were_asked_for() {
            true => solve(solver),
            false => within(solver, budget, ALLOWANCE, |solver, _| solve(solver)),
        };
        let values = match values? {
            values if takes_winners => Table::Winners(values.into_winners()),
            values => values,
        };
        let (table, has_draws) = match &values {
            Table::Grundy(_) => (Rows::of_numbers(&names), false),
            Table::Winners(winners) => (Rows::of_truths(&names), winners.contains(&Winner::Draw)),
        };
        let (mut open, mut lengths) = (Vec::new(), vec![None; names.len()]);
        for (range, length) in lengths.iter_mut().enumerate() {
            let column = (0..positions.len()).map(|at| positions.values(at)[range]);
            if let Some((least, most)) = column.clone().min().zip(column.max())
                && least < most
                && ranges.may_stretch(range)
            {
                open.push((range, least));
                *length = Some(most.abs_diff(least));
            }
        }
        let constant = largest_constant(solver.game(), &positions);
        let span =
            constant.as_ref().map_or(0, |found| found.size.saturating_mul(CONSTANTS_SPANNED));
        let mut sampler = Self {
            solver,
            ranges,
            budget,
            table,
            has_draws,
            reach: vec![i64::MIN; names.len()],
            open,
            constant,
            stretches: Stretches::new(&lengths, span),
            done: 1,
            steps_left: ALLOWANCE,
        };
        let mut table = sampler.table.emptied();
        sampler.record(&positions, 0, values, &mut table);
        Ok(Self { table, ..sampler })
    }

    /// A sentence on a constant that the positions so far have not gone well past.
    pub fn caveat(&self) -> Option<String> {
        let Constant { size, name, line } = self.constant.as_ref()?;
        let is_short = |&&(range, least): &&(usize, i64)| {
            self.reach[range].abs_diff(least) / CONSTANTS_SPANNED < *size
        };
        let &(range, _) = self.open.iter().find(is_short)?;
        let (subject, remedy) = match (name, line) {
            (Some(name), _) => (format!("`{name}` is {size}"), "make it an argument of the state"),
            (None, 0) => (format!("the position holds {size}"), "give that argument a range"),
            (None, line) => (format!("line {line} has {size}"), "make it an argument of the state"),
        };
        Some(format!(
            "{subject}, beyond what the tests could show: they reached {} = {}; {remedy}",
            self.table.names()[range],
            self.reach[range]
        ))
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
        let (ranges, earlier) = (self.ranges, &self.stretches.each[..=self.done]);
        let growth: f64 = earlier[self.done].iter().map(|&times| times as f64).product();
        let gap = (self.table.rows().len() as f64 * growth / SAMPLED).max(1.0);
        let (mut solved, is_condition) = (Vec::new(), rows.is_condition());
        let positions = within(self.solver, self.budget, self.steps_left, |solver, share| {
            let positions = Walk::new(ranges, earlier, gap, share).positions(solver.game_mut());
            if let Some(positions) = &positions {
                solved = solve_in_pieces(solver, positions, is_condition);
            }
            self.steps_left = share.steps_left().filter(|_| share.check().is_ok()).unwrap_or(0);
            positions
        })?;
        solved.into_iter().for_each(|(first, values)| self.record(&positions, first, values, rows));
        Some(())
    }
}

impl Oracle for Sampler<'_> {
    fn further(&mut self) -> Option<Rows> {
        let mut rows = self.table.emptied();
        while rows.rows().len() == 0 {
            if self.done == self.stretches.each.len() || self.steps_left == 0 || self.is_stopped() {
                return None;
            }
            if self.done == self.stretches.usual {
                self.steps_left = self.steps_left.min(LAST_ALLOWANCE);
            }
            self.solve_stretch(&mut rows);
            self.done += 1;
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

/// The values of each piece with its first index, up to the first piece that fails.
fn solve_in_pieces(
    solver: &mut Solver<Instance>,
    positions: &Positions,
    takes_winners: bool,
) -> Vec<(usize, Table)> {
    let piece = positions.len().div_ceil(PIECES).max(1);
    let solve = |first: usize| {
        let count = piece.min(positions.len() - first) as u64;
        let sum =
            |at: u64, parts: &mut Vec<i64>| positions.parts(first + at as usize).clone_into(parts);
        // The last position tends to need the others, and then solves them in long sweeps.
        solver.winners_of(1, &|_, parts| sum(count - 1, parts)).ok()?;
        match takes_winners {
            true => Some((first, Table::Winners(solver.winners_of(count, &sum).ok()?))),
            false => match solver.values(count, &sum).ok()? {
                Table::Winners(_) => None,
                values => Some((first, values)),
            },
        }
    };
    (0..positions.len()).step_by(piece).map_while(solve).collect()
}

/// That of the rules or, with no name and no line, one that every position holds.
fn largest_constant(game: &Instance, positions: &Positions) -> Option<Constant> {
    let given = (positions.len() > 0).then(|| {
        let parts = positions.parts(0).chunks(game.width());
        let size =
            parts.flat_map(|part| game.shape_of(part).1).map(i64::unsigned_abs).max().unwrap_or(0);
        let is_ranged = positions.values(0).iter().any(|value| value.unsigned_abs() >= size);
        (!is_ranged).then_some(Constant { size, name: None, line: 0 })
    });
    given.flatten().into_iter().chain(game.largest_constant()).max_by_key(|constant| constant.size)
}

/// The order in which the ranges are lengthened. Lengthening one alone is cheap, and gets far even
/// where lengthening all does not.
struct Stretches {
    /// For each, how many times as long each range is. The first is the table's.
    each: Vec<Vec<i64>>,
    /// So many come before [`LAST_ALLOWANCE`] applies.
    usual: usize,
}

impl Stretches {
    /// `lengths` are those of the ranges that can be lengthened. Each is to cover `span`.
    fn new(lengths: &[Option<u64>], span: u64) -> Self {
        let all = |times: i64| vec![times; lengths.len()];
        let alone = |range: usize, times: i64| {
            Vec::from_iter((0..lengths.len()).map(|at| if at == range { times } else { 1 }))
        };
        let ranges = || (0..lengths.len()).filter_map(|range| Some((range, lengths[range]?)));
        let times = |round: u32| USUAL_TIMES << (2 * round);
        let mut each = vec![all(1), all(2), all(4)];
        each.extend(ranges().map(|(range, _)| alone(range, USUAL_TIMES)));
        for round in (1..LAST_ROUNDS).filter(|_| span <= LONGEST_SPAN) {
            let short = ranges()
                .filter(|(_, length)| length.saturating_mul(times(round - 1) as u64) < span);
            each.extend(short.map(|(range, _)| alone(range, times(round))));
        }
        each.extend([all(8), all(USUAL_TIMES)]);
        let usual = each.len();
        for round in 1..LAST_ROUNDS {
            each.extend(ranges().map(|(range, _)| alone(range, times(round))));
            each.push(all(USUAL_TIMES << round));
        }
        // One that an earlier one covers would only be walked through.
        let covers =
            |large: &Vec<i64>, small: &Vec<i64>| large.iter().zip(small).all(|(a, b)| a >= b);
        let is_new = |at: &usize| !each[..*at].iter().any(|earlier| covers(earlier, &each[*at]));
        let kept: Vec<usize> = (0..each.len()).filter(is_new).take(Walk::MOST_STRETCHES).collect();
        Self {
            usual: kept.partition_point(|&at| at < usual),
            each: kept.into_iter().map(|at| each[at].clone()).collect(),
        }
    }
}
