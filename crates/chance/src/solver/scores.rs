//! What else can be asked of the scores than their mean.

use gunbai_game::{Ending, Ratio};

use super::Solver;
use crate::answer::Value;
use crate::conditional::means_given;
use crate::distribution::{Distribution, Task, distribution};
use crate::error::{Cause, SolveError};
use crate::explore::ending_node;
use crate::graph::{Label, Status};
use crate::long_run::{Obstacle, rates};
use crate::problem::Problem;

#[doc(hidden)]
impl Solver<'_> {
    /// Of the total from the first start, under the best strategy for the expectation. Where totals
    /// have no bound, they are listed until less than `cut` is left.
    pub fn distribution(&mut self, cut: &Ratio) -> Result<Distribution, SolveError> {
        let (is_negated, only_gains) = (self.objective.is_negated(), self.game().only_gains());
        let budget = &self.budget.clone();
        let problem = self.whole()?;
        problem.choose_as_exact()?;
        let (graph, labels, root) = (&problem.graph, &problem.labels, problem.roots[0]);
        if matches!(graph.node(root).status, Status::Endless | Status::Unbounded) {
            return Err(Cause::InfiniteTotal.into());
        }
        Ok(distribution(Task { graph, labels, root, is_negated, cut, only_gains, budget })?)
    }

    /// From now on a start's value is the mean score of the plays that end so, under the best
    /// strategy for the odds. The objective must be `ODDS_AND_SCORES`.
    pub fn condition(&mut self, ending: Ending) -> Result<(), SolveError> {
        let (graph, labels) = self.take_whole()?;
        let mut odds = self.problem_of(graph, Label::without_rewards(&labels))?;
        odds.choose_as_exact()?;
        let Problem { graph, roots, .. } = odds;
        let means = means_given(ending_node(ending, false), &graph, &labels, &roots, &self.budget)?;
        let values = means.into_iter().map(|mean| mean.map(Value::Finite)).collect();
        self.problem = Some(Problem::known(graph, labels, roots, values, &self.budget));
        Ok(())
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
