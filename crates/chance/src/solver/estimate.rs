//! Bounds from larger and larger parts of a game, whose positions may never run out.

use std::time::Duration;

use gunbai_game::{Method, Ratio};

use super::Solver;
use super::outlook::Outlook;
use super::symmetric::Symmetry;
use super::width::is_wide;
use crate::answer::{Bounds, Estimate, Value};
use crate::error::{Cause, SolveError};
use crate::graph::{Graph, Owner, Status};
use crate::precision::Precision;
use crate::problem::Problem;

/// A game with more nodes than this is solved in part first, in case that is enough.
const FIRST_PART: usize = 1 << 12;
/// How many nodes are explored between two looks at the clock.
const BETWEEN_CLOCKS: usize = 256;
/// How parts grow while the bounds say little, and once they say more.
const FAR_GROWTH: usize = 16;
const NEAR_GROWTH: usize = 3;
/// After a part that says little, the game's end is looked for within so many times its size.
const LOOK_AHEAD: usize = 64;
const SYMMETRIC_LOOK_AHEAD: usize = 1024;
/// A part never bounds an expectation from above, so larger parts only delay a game that does end.
const LAST_PART_OF_EXPECTATION: usize = 1 << 16;
/// Bounds have stopped closing if a part of this size or more leaves this share of the last part's gap.
/// A fair walk on a line leaves a third of it or less.
const STALLED_PART: usize = 1 << 15;
const STALLED_SHARE: f64 = 0.9;

impl Solver<'_> {
    /// Bounds that hold despite rounding. It explores the likeliest positions first and stops once
    /// the bounds are close enough, so the game's positions need not run out.
    ///
    /// A limit, an overflow or bounds that stop closing are no error here: see [`Estimate::stopped`].
    pub fn bounds(&mut self, precision: &Precision) -> Result<Estimate, SolveError> {
        let mut bounds = vec![self.widest_bounds(); self.explorer.roots.len() + self.options.len()];
        let stopped = match self.narrow(&mut bounds, precision) {
            Ok(reason) => reason,
            Err(limit) if limit.is_limit() => Some(limit),
            Err(error) => return Err(error),
        };
        if self.problem.is_some() && !self.is_explored {
            self.note_part();
        }
        let stopped = stopped.filter(|_| !bounds.iter().all(|bounds| precision.is_met(bounds)));
        Ok(Estimate { bounds, stopped })
    }

    pub(super) fn note_part(&self) {
        self.budget.note(Method::Graph, true, || "the likeliest part of the game is stored".into());
    }

    fn widest_bounds(&self) -> Bounds {
        let [zero, one] = [Ratio::ZERO, Ratio::ONE].map(Value::Finite);
        match self.objective.counts_scores {
            false if !self.objective.keeps_scores => Bounds { low: zero, high: one },
            _ if self.explorer.game.only_gains() => Bounds { low: zero, high: Value::Infinity },
            _ => Bounds { low: Value::MinusInfinity, high: Value::Infinity },
        }
    }

    /// Gives what ended the exploration early, unless that is a limit.
    fn narrow(
        &mut self,
        bounds: &mut [Bounds],
        precision: &Precision,
    ) -> Result<Option<SolveError>, SolveError> {
        if !self.is_explored {
            self.start_over(true);
        }
        let (mut size, mut overflow) = (FIRST_PART.max(4 * bounds.len()), None);
        let mut last_gap = f64::INFINITY;
        let mut has_kernel = true;
        if !self.is_explored
            && is_wide(self.starts().pop(), &mut *self.explorer.game)
            && std::mem::take(&mut has_kernel)
            && self.narrow_by_kernel(bounds, precision)?
        {
            return Ok(None);
        }
        while !self.is_explored {
            // Bounds come only from solving, so exploring must leave most of the time for that.
            let reserve = self.budget.time_left().map(|left| left / 3 * 2);
            let reserve = reserve.filter(|_| !self.objective.counts_scores);
            let grown = self.grow(size, reserve, &mut overflow);
            match grown {
                Ok(true) if overflow.is_none() => break,
                Err(error) if !error.is_limit() => return Err(error),
                _ => {}
            }
            let solved = self.part().and_then(|part| self.narrow_by(part, bounds, precision));
            let is_exhausted = grown?;
            solved?;
            if is_exhausted || bounds.iter().all(|bounds| precision.is_met(bounds)) {
                return Ok(overflow);
            }
            let gap = bounds.iter().map(Bounds::gap).fold(0.0, f64::max);
            let half = Precision::tolerance(Ratio::ONE / Ratio::from(2)).expect("it is positive");
            let is_far = !bounds.iter().all(|bounds| half.is_met(bounds));
            // While parts close in quickly, they may do with far less than the whole game.
            let is_slow = is_far || gap > last_gap / 2.0 || size >= STALLED_PART;
            if is_slow
                && std::mem::take(&mut has_kernel)
                && self.narrow_by_kernel(bounds, precision)?
            {
                return Ok(None);
            } else if self.is_explored {
                break;
            }
            let is_stalled = size >= STALLED_PART && gap >= STALLED_SHARE * last_gap;
            last_gap = gap;
            match is_stalled.then(|| self.look_for_end(size, reserve)).transpose()? {
                Some(Outlook::Ends) => break,
                Some(Outlook::NeverEnds) => return Ok(Some(Cause::Unclosing.into())),
                Some(Outlook::Unclear) | None => {}
            }
            if is_far && self.takes_shortcut(size, bounds, precision)? {
                match self.is_explored {
                    true => break,
                    false => return Ok(None),
                }
            }
            size = size.saturating_mul(if is_far { FAR_GROWTH } else { NEAR_GROWTH });
            if self.objective.counts_scores && size > LAST_PART_OF_EXPECTATION {
                self.start_over(false);
                size = usize::MAX;
            }
        }
        let is_negated = self.objective.is_negated();
        self.explored()?.bound(precision, |found| {
            for (bounds, Bounds { low, high }) in bounds.iter_mut().zip(found) {
                let (low, high) = if is_negated { (-high, -low) } else { (low, high) };
                bounds.raise(low);
                bounds.lower(high);
            }
        })?;
        Ok(None)
    }

    /// Odds can do with parts, and so other ways leave those most of their time and memory.
    fn reserve(&self) -> Option<Duration> {
        self.budget.time_left().map(|left| left / 4 * 3).filter(|_| !self.objective.counts_scores)
    }

    fn take_final(&mut self, bounds: &mut [Bounds], found: Vec<Bounds>) {
        for (bounds, Bounds { low, high }) in bounds.iter_mut().zip(found) {
            bounds.raise(low);
            bounds.lower(high);
        }
        self.problem = None;
    }

    /// Says whether the kernel has made `bounds` final.
    fn narrow_by_kernel(
        &mut self,
        bounds: &mut [Bounds],
        precision: &Precision,
    ) -> Result<bool, SolveError> {
        let reserve =
            self.reserve().or(Some(Duration::ZERO)).filter(|_| !self.objective.counts_scores);
        let found = self.bounds_by_kernel(precision, reserve)?;
        Ok(found.map(|found| self.take_final(bounds, found)).is_some())
    }

    /// Solving a part that says little is wasted if the game can be solved whole, so this tries the
    /// quick ways to that. Says whether one has made `bounds` final, or explored the game to its end.
    fn takes_shortcut(
        &mut self,
        size: usize,
        bounds: &mut [Bounds],
        precision: &Precision,
    ) -> Result<bool, SolveError> {
        let reserve = self.reserve();
        let mut found = None;
        let mut is_too_large = false;
        if self.seems_symmetric() {
            match self.symmetric_bounds(
                size.saturating_mul(SYMMETRIC_LOOK_AHEAD),
                precision,
                reserve,
            )? {
                Symmetry::Solved(solved) => found = Some(solved),
                Symmetry::TooLarge => is_too_large = true,
                Symmetry::Unsuited => self.may_skip_graph = false,
            }
        }
        if let Some(found) = found {
            self.take_final(bounds, found);
            return Ok(true);
        }
        if is_too_large || self.objective.counts_scores {
            return Ok(false);
        }
        self.problem = None;
        if self.explorer.exhaust(size.saturating_mul(LOOK_AHEAD), reserve)? {
            return self.explored().map(|_| true);
        }
        self.start_over(true);
        Ok(false)
    }

    /// Explores up to `size` nodes, but stops early once no more than `reserve` of the time is left.
    /// Says whether the game has been explored to its end.
    fn grow(
        &mut self,
        size: usize,
        reserve: Option<Duration>,
        overflow: &mut Option<SolveError>,
    ) -> Result<bool, SolveError> {
        loop {
            let step = reserve
                .map_or(size, |_| size.min(self.explorer.graph.nodes.len() + BETWEEN_CLOCKS));
            let is_exhausted = self.explorer.grow(step, Some(overflow))?;
            if is_exhausted || step == size || self.budget.time_left() <= reserve {
                return Ok(is_exhausted);
            }
        }
    }

    /// Solves a part of the game, with the best and then the worst that the rest could be.
    fn narrow_by(
        &mut self,
        graph: Graph,
        bounds: &mut [Bounds],
        precision: &Precision,
    ) -> Result<(), SolveError> {
        let objective = self.objective;
        // A player who maximises could head for positions that turn out to have no end.
        let has_lower_bound = objective.is_minimised || graph.decisions().next().is_none();
        if objective.counts_scores && !(has_lower_bound && self.explorer.game.only_gains()) {
            return Ok(());
        }
        let mut problem = match self.problem_of(graph, self.explorer.labels().to_vec()) {
            Err(refusal) if !refusal.is_limit() => return Ok(()),
            problem => problem?,
        };
        let mut solve = |problem: &mut Problem, narrow: fn(&mut Bounds, Bounds)| {
            problem.bound(&precision.finer(), |found| {
                bounds.iter_mut().zip(found).for_each(|(known, found)| narrow(known, found))
            })
        };
        if objective.counts_scores
            && problem.graph.nodes.iter().any(|node| node.status == Status::Endless)
        {
            // Whether that is infinite or refused depends on the rest.
            return Ok(());
        } else if objective.is_negated() {
            solve(&mut problem, |known, found| known.raise(-found.high))?;
        } else if objective.counts_scores {
            solve(&mut problem, |known, found| known.raise(found.low))?;
        } else {
            problem.graph.unexplored_wins = true;
            solve(&mut problem, |known, found| known.lower(found.high))?;
            let cautious = problem.graph.nodes.clone();
            problem.graph.unexplored_wins = false;
            solve(&mut problem, |known, found| known.raise(found.low))?;
            let nodes = problem.graph.nodes.iter_mut().zip(cautious);
            nodes
                .filter(|(node, _)| node.owner == Owner::Min)
                .for_each(|(node, cautious)| *node = cautious);
        }
        self.problem = Some(problem);
        Ok(())
    }
}
