//! Bounds from larger and larger parts of a game, whose positions may never run out.

use gunbai_game::Ratio;

use super::Solver;
use crate::answer::{Bounds, Estimate, Value};
use crate::error::SolveError;
use crate::graph::{Graph, Owner, Status};
use crate::precision::Precision;
use crate::problem::Problem;

/// A game with more nodes than this is solved in part first, in case that is enough.
const FIRST_PART: usize = 1 << 12;
/// How parts grow while the bounds say little, and once they say more.
const LOOK_AHEAD: usize = 4;
const NEAR_GROWTH: usize = 3;
/// A part never bounds an expectation from above, so larger parts only delay a game that does end.
const LAST_PART_OF_EXPECTATION: usize = 1 << 16;

impl Solver<'_> {
    /// Bounds that hold despite rounding. It explores the likeliest positions first and stops once
    /// the bounds are close enough, so the game's positions need not run out.
    ///
    /// A limit or an overflow is no error here: see [`Estimate::stopped`].
    pub fn bounds(&mut self, precision: &Precision) -> Result<Estimate, SolveError> {
        let mut bounds = vec![self.widest_bounds(); self.explorer.roots.len()];
        let stopped = match self.narrow(&mut bounds, precision) {
            Ok(overflow) => overflow,
            Err(limit) if limit.is_limit() => Some(limit),
            Err(error) => return Err(error),
        };
        let stopped = stopped.filter(|_| !bounds.iter().all(|bounds| precision.is_met(bounds)));
        Ok(Estimate { bounds, stopped })
    }

    fn widest_bounds(&self) -> Bounds {
        let [zero, one] = [Ratio::ZERO, Ratio::ONE].map(Value::Finite);
        match self.objective.counts_scores {
            false => Bounds { low: zero, high: one },
            true if self.explorer.game.only_gains() => Bounds { low: zero, high: Value::Infinity },
            true => Bounds { low: Value::MinusInfinity, high: Value::Infinity },
        }
    }

    /// Gives the overflow that ended the exploration, if one did.
    fn narrow(
        &mut self,
        bounds: &mut [Bounds],
        precision: &Precision,
    ) -> Result<Option<SolveError>, SolveError> {
        if !self.is_explored {
            self.start_over(true);
        }
        let (mut size, mut is_far, mut overflow) = (FIRST_PART.max(4 * bounds.len()), false, None);
        while !self.is_explored {
            let mut grown = self.explorer.grow(size, Some(&mut overflow));
            let mut part = None;
            if is_far && matches!(grown, Ok(false)) {
                // Solving takes far longer than exploring, and is wasted if the end is just ahead.
                part = Some(self.part()?);
                grown = self.explorer.grow(LOOK_AHEAD * size, Some(&mut overflow));
            }
            match grown {
                Ok(true) if overflow.is_none() => break,
                Err(error) if !error.is_limit() => return Err(error),
                _ => {}
            }
            let part = part.filter(|_| matches!(grown, Ok(false))).map_or_else(|| self.part(), Ok);
            let solved = part.and_then(|part| self.narrow_by(part, bounds, precision));
            let is_exhausted = grown?;
            solved?;
            if is_exhausted || bounds.iter().all(|bounds| precision.is_met(bounds)) {
                return Ok(overflow);
            }
            let half = Precision::tolerance(Ratio::ONE / Ratio::from(2)).expect("it is positive");
            is_far = !bounds.iter().all(|bounds| half.is_met(bounds));
            size *= if is_far { LOOK_AHEAD * LOOK_AHEAD } else { NEAR_GROWTH };
            if self.objective.counts_scores && size > LAST_PART_OF_EXPECTATION {
                self.start_over(false);
                (size, is_far) = (usize::MAX, false);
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

    fn part(&self) -> Result<Graph, SolveError> {
        let graph = &self.explorer.graph;
        self.budget.make_room(size_of_val(&*graph.nodes) + size_of_val(&*graph.edges))?;
        Ok(graph.clone())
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
        let (labels, roots) = (self.explorer.labels().to_vec(), self.explorer.roots.clone());
        let Ok(mut problem) = Problem::new(graph, labels, roots, objective, self.budget.clone())?
        else {
            return Ok(());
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
