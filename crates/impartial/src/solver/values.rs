//! Values and periods. They are the same whatever was asked before, and still reuse what was solved.
//!
//! A solver's memory could change three things: whether a position is given a Grundy value, the
//! reason why not, and whether a period has been proved yet.

use gunbai_game::{Game, Grid, Play};

use super::{Solver, period_search, xor_largest_first};
use crate::acyclic::Tiered;
use crate::error::{Irregularity, SolveError};
use crate::heaps::ProvedPeriod;
use crate::stop::Stop;
use crate::value::{Table, Value, Winner};

impl<G: Game> Solver<G> {
    /// Who wins the sum of `parts`, and its Grundy value.
    pub fn solve(&mut self, parts: &[impl AsRef<[i64]>]) -> Result<Value, SolveError> {
        let parts: &[&[i64]] = &parts.iter().map(AsRef::as_ref).collect::<Vec<_>>();
        let had_met_win = self.has_met_win();
        self.given_up = None;
        let Some(value) = self.grundy_of_sum(parts)? else {
            let reason = self.irregularity.expect("the Grundy search gave up for a reason");
            return Ok(Value { winner: self.winner(&parts.concat())?, grundy: Err(reason) });
        };
        let reason = if had_met_win { self.first_win_from(parts)? } else { self.irregularity };
        Ok(Value { winner: Winner::from_grundy(value), grundy: reason.map_or(Ok(value), Err) })
    }

    /// The value of each position of `grid`.
    pub fn table(&mut self, grid: &Grid) -> Result<Table, SolveError> {
        if self.has_met_win() {
            self.grundy = None;
        }
        self.given_up = None;
        self.search_grid(grid)
    }

    /// The same for `count` sums. `sum` writes the parts of one, end to end.
    pub fn values(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Table, SolveError> {
        if self.has_met_win() {
            self.grundy = None;
        }
        self.given_up = None;
        self.search_sums(count, sum)
    }

    /// The winners of `count` sums, which earlier questions never change.
    pub fn winners_of(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Vec<Winner>, SolveError> {
        Ok(self.search_sums(count, sum)?.into_winners())
    }

    /// The period of the Grundy values of the first part's game on heaps, if solving `parts` or a short search proves it.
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

    pub(super) fn period_within(&mut self, position: &[i64], largest: u64) -> Option<ProvedPeriod> {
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
        let start = || Tiered::stopping_at_wins(self.game.width(), self.budget.clone());
        let search = self.search_for_wins.get_or_insert_with(start);
        match xor_largest_first(search, &mut self.game, &mut others) {
            Ok(_) | Err(Stop::Large) => Ok(None),
            Err(Stop::Irregular(reason)) => Ok(Some(reason)),
            Err(Stop::Failed(error)) => Err(*error),
        }
    }
}
