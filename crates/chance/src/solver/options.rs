//! The decisions that were not taken.

use gunbai_game::Game;

use super::Solver;
use crate::answer::Decision;
use crate::error::SolveError;
use crate::graph::Owner;

#[doc(hidden)]
impl Solver<'_> {
    /// Gives what `read` makes of each decision at the only start. From now on every answer has
    /// their values too, after the start's.
    pub fn add_options<T>(
        &mut self,
        read: impl Fn(&dyn Game, &Decision) -> T,
    ) -> Result<Vec<T>, SolveError> {
        // The start is always expanded first, so its targets get the same numbers each time.
        self.start_over(false);
        self.explorer.grow(self.explorer.graph.nodes.len() + 1, None)?;
        let (explorer, root) = (&self.explorer, self.explorer.roots[0]);
        if explorer.graph.node(root).owner != Owner::Chance {
            self.options = explorer.graph.edges(root).to_vec();
        }
        let option = |&edge| explorer.option(&explorer.graph, explorer.labels(), root, edge);
        Ok(self.options.iter().map(option).map(|option| read(self.game(), &option)).collect())
    }

    /// Whether anyone had more than one decision in what was last solved.
    pub fn has_decisions(&self) -> bool {
        self.problem.as_ref().is_some_and(|problem| problem.graph.decisions().next().is_some())
    }

    /// Whether the answer at this index means anything.
    pub fn is_defined(&self, index: usize) -> bool {
        self.problem.as_ref().is_none_or(|problem| problem.undefined.binary_search(&index).is_err())
    }

    /// The best decisions that follow one another from a start, each with all at its position. It may
    /// never end.
    pub fn best_line(
        &self,
        start: usize,
    ) -> impl Iterator<Item = (Decision<'_>, Vec<Decision<'_>>)> {
        let mut id = self.explorer.roots[start];
        std::iter::from_fn(move || {
            let (best, problem) = (self.decision_at(id)?, self.problem.as_ref()?);
            let option = |&edge| self.explorer.option(&problem.graph, &problem.labels, id, edge);
            let all = problem.graph.edges(id).iter().map(option).collect();
            id = problem.graph.played(id)[0].target;
            Some((best, all))
        })
    }
}
