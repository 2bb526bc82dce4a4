//! Answers that are the same whatever was asked before, and still reuse what was solved.
//!
//! A solver's memory could change three things: whether a position is given a Grundy value, the
//! reason why not, and whether a period has been proved yet.

use gunbai_game::{Game, Grid, Play};

use super::{Solver, period_search, xor_largest_first};
use crate::acyclic::{self, Rule};
use crate::error::{Irregularity, SolveError};
use crate::heaps::ProvedPeriod;
use crate::stop::Stop;
use crate::value::{Table, Value, Winner};

#[doc(hidden)]
impl<G: Game> Solver<G> {
    /// What a new solver's [`Solver::solve`] and [`Solver::irregularity`] would give.
    pub fn solve_independently(
        &mut self,
        parts: &[&[i64]],
    ) -> Result<(Value, Option<Irregularity>), SolveError> {
        let had_met_win = self.has_met_win();
        self.given_up = None;
        let Some(value) = self.grundy_of_sum(parts)? else {
            let winner = self.winner(&parts.concat())?;
            return Ok((Value { winner, grundy: None }, self.irregularity));
        };
        let reason = if had_met_win { self.first_win_from(parts)? } else { self.irregularity };
        let grundy = reason.is_none().then_some(value);
        Ok((Value { winner: Winner::from_grundy(value), grundy }, reason))
    }

    /// What a new solver's [`Solver::table`] would give.
    pub fn table_independently(&mut self, grid: &Grid) -> Result<Table, SolveError> {
        if self.has_met_win() {
            self.grundy = None;
        }
        self.table(grid)
    }

    /// The same for `count` sums. `sum` writes the parts of one, end to end.
    pub fn values_independently(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Table, SolveError> {
        if self.has_met_win() {
            self.grundy = None;
        }
        self.given_up = None;
        self.values(count, sum)
    }

    /// The winners of `count` sums, which earlier questions never change.
    pub fn winners_of(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Vec<Winner>, SolveError> {
        Ok(self.values(count, sum)?.into_winners())
    }

    /// The period of the first part's game on heaps, if solving `parts` or a short search proves it.
    pub fn period_of_sum(&mut self, parts: &[&[i64]]) -> Option<ProvedPeriod> {
        let heap = |part: &&[i64]| self.as_heap(part).map(|family| part[family.index] as u64);
        let largest = parts.iter().filter_map(heap).max();
        self.period_within(parts.first()?, largest.unwrap_or(0))
    }

    /// The same for a table.
    pub fn period_of_table(&mut self, grid: &Grid) -> Option<ProvedPeriod> {
        let largest = self.as_heaps(grid).map_or(0, |(_, heaps)| heaps.end.saturating_sub(1));
        self.period_within(grid.first(), largest)
    }

    fn period_within(&mut self, position: &[i64], largest: u64) -> Option<ProvedPeriod> {
        (self.play == Play::Normal).then_some(())?;
        let heaps = &mut self.recognised.family(&self.game, position, &self.budget)?.heaps;
        let reach = largest.max(period_search(heaps.rule()));
        heaps.solve_to(reach).ok()?;
        heaps.period().filter(|period| period.evidence - 1 <= reach)
    }

    fn has_met_win(&self) -> bool {
        self.grundy.as_ref().is_some_and(|search| search.first_win().is_some())
    }

    /// The stored values do not tell which positions can reach a `win`, so a second search does.
    fn first_win_from(&mut self, parts: &[&[i64]]) -> Result<Option<Irregularity>, SolveError> {
        let (_, mut others) = self.split_off_heaps(parts.iter().copied());
        let near = self.near_parts(&others).ok().flatten();
        if let Some(near) = &near {
            others = near.chunks(self.game.width()).collect();
        }
        let search = self.search_for_wins.get_or_insert_with(|| {
            let mut search = acyclic::new(self.game.width(), Rule::Grundy, self.budget.clone());
            search.stop_at_wins();
            search
        });
        match xor_largest_first(&mut **search, &mut self.game, &mut others) {
            Ok(_) => Ok(None),
            Err(Stop::Irregular(reason)) => Ok(Some(reason)),
            Err(Stop::Failed(error)) => Err(*error),
        }
    }
}
