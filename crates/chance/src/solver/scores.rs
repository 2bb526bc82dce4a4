//! What else can be asked of the scores than their mean.

use gunbai_game::{Budget, Ending, Limit, Ratio};

use super::Solver;
use crate::answer::{Bounds, Value};
use crate::conditional::means_given;
use crate::distribution::{
    Distribution, Listing, Task, distribution, extremes, has_rival, variance,
};
use crate::error::{Cause, SolveError};
use crate::explore::ending_node;
use crate::graph::{Graph, Label, Status};
use crate::long_run::{Obstacle, rates};
use crate::problem::Problem;
use crate::ties::ties_in_play;

impl Solver<'_> {
    /// Of the total from the first start, under the best strategy for the expectation.
    pub fn distribution(&mut self, listing: &Listing) -> Result<Distribution, SolveError> {
        let (is_negated, only_gains) = (self.objective.is_negated(), self.game().only_gains());
        self.read_best_play(|graph, labels, root, budget| {
            distribution(Task { graph, labels, root, is_negated, listing, only_gains, budget })
        })
    }

    /// The least and the greatest of those totals.
    pub fn extremes(&mut self) -> Result<Bounds, SolveError> {
        let Bounds { low, high } = self.read_best_play(extremes)?;
        Ok(match self.objective.is_negated() {
            true => Bounds { low: -high, high: -low },
            false => Bounds { low, high },
        })
    }

    /// Their variance, rounded to more digits than a double has.
    pub fn variance(&mut self) -> Result<Ratio, SolveError> {
        self.read_best_play(variance)
    }

    /// Whether another strategy with the same expectation gives another distribution.
    pub fn has_rival_distribution(&mut self) -> Result<bool, SolveError> {
        self.read_best_play(|graph, labels, root, budget| {
            has_rival(graph, labels, &ties_in_play(graph, labels, &[root], budget)?, budget)
        })
    }

    /// `read` gets the graph with the best choices, and the first start.
    pub(super) fn read_best_play<T>(
        &mut self,
        read: impl FnOnce(&Graph, &[Label], u32, &Budget) -> Result<T, Limit>,
    ) -> Result<T, SolveError> {
        let budget = &self.budget.clone();
        let problem = self.whole()?;
        problem.choose_as_exact()?;
        let (graph, labels, root) = (&problem.graph, &problem.labels, problem.roots[0]);
        if matches!(graph.node(root).status, Status::Endless | Status::Unbounded) {
            return Err(Cause::InfiniteTotal.into());
        }
        Ok(read(graph, labels, root, budget)?)
    }

    /// From now on a start's value is the mean score of the plays that end so, under the best
    /// strategy for the odds. The objective must be `ODDS_AND_SCORES`.
    ///
    /// It says whether another strategy with the same odds can give another mean.
    pub fn condition(&mut self, ending: Ending) -> Result<bool, SolveError> {
        let (graph, labels) = self.take_whole()?;
        let mut odds = self.problem_of(graph, Label::without_rewards(&labels))?;
        odds.choose_as_exact()?;
        let ties = ties_in_play(&odds.graph, &odds.labels, &odds.roots, &self.budget)?;
        let Problem { graph, roots, .. } = odds;
        let (means, has_rival) =
            means_given(ending_node(ending, false), &graph, &labels, &roots, &ties, &self.budget)?;
        let values = means.into_iter().map(|mean| mean.map(Value::Finite)).collect();
        self.problem = Some(Problem::known(graph, labels, roots, values, &self.budget));
        Ok(has_rival)
    }

    /// From now on a start's value is the best long-run score for each visit to a position that
    /// `counts`.
    pub fn take_long_run(&mut self, counts: impl Fn(&[i64]) -> bool) -> Result<(), SolveError> {
        let (mut graph, labels) = self.take_whole()?;
        let (explorer, roots) = (&self.explorer, self.explorer.roots.clone());
        let is_visit = |id| explorer.position(id).is_some_and(&counts);
        let values = rates(&mut graph, &labels, &roots, &is_visit, &self.budget)?.map_err(
            |Obstacle(reason, play)| SolveError {
                cause: Cause::NoLongRun(reason),
                play: explorer.describe_play(&play),
            },
        )?;
        let values = values.into_iter().map(Some).collect();
        self.problem = Some(Problem::known(graph, labels, roots, values, &self.budget));
        Ok(())
    }
}
