//! The decisions that were not taken.

use std::collections::BTreeSet;

use gunbai_game::Game;

use super::Solver;
use crate::answer::Decision;
use crate::error::SolveError;
use crate::graph::{Label, Owner};
use crate::problem::Problem;
use crate::ties::{tied_at, ties};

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
        let is_decision = explorer.graph.node(root).owner != Owner::Chance;
        let edges = explorer.graph.edges(root).iter().filter(|_| is_decision);
        let option = |edge| explorer.option(&explorer.graph, explorer.labels(), root, edge);
        self.options = edges.clone().map(|&edge| (edge, option(edge).into())).collect();
        Ok(edges.map(|&edge| read(self.game(), &option(edge))).collect())
    }

    /// Whether anyone had more than one decision in what was last solved.
    pub fn has_decisions(&self) -> bool {
        self.problem.as_ref().is_some_and(|problem| problem.graph.decisions().next().is_some())
    }

    /// Whether the answer at this index means anything.
    pub fn is_defined(&self, index: usize) -> bool {
        self.problem.as_ref().is_none_or(|problem| problem.undefined.binary_search(&index).is_err())
    }

    /// Proves the choices, and finds the decisions that tie with them in the first `depth` menus from
    /// each start. It finds none if only a part of the game was solved.
    pub fn find_ties(&mut self, depth: usize) -> Result<(), SolveError> {
        let Some(problem) = self.problem.as_mut().filter(|_| self.is_explored) else {
            return Ok(());
        };
        problem.prove_choices()?;
        let Problem { graph, labels, .. } = &*problem;
        let onward =
            |&id: &u32| (graph.node(id).owner != Owner::Chance).then(|| graph.played(id)[0].target);
        let line = |&root: &u32| std::iter::successors(Some(root), onward).take(depth);
        let nodes: BTreeSet<u32> = self.explorer.roots.iter().flat_map(line).collect();
        self.ties = match self.objective.counts_scores {
            true => ties(graph, labels, nodes, &self.budget)?,
            false => ties(graph, &Label::without_rewards(labels), nodes, &self.budget)?,
        };
        Ok(())
    }

    /// The menus that follow one another from a start, with best play. It may never end.
    pub fn best_line(&self, start: usize) -> impl Iterator<Item = Menu<'_>> {
        let mut next = self.explorer.roots[start];
        std::iter::from_fn(move || {
            let (id, problem) = (next, self.problem.as_ref()?);
            let best = self.decision_at(id)?;
            let option = |&edge| self.explorer.option(&problem.graph, &problem.labels, id, edge);
            let tied = tied_at(&self.ties, id).map(option).collect();
            next = problem.graph.played(id)[0].target;
            Some(Menu { best, tied, all: problem.graph.edges(id).iter().map(option).collect() })
        })
    }
}

/// The decisions at one position.
pub struct Menu<'a> {
    pub best: Decision<'a>,
    /// The others that [`Solver::find_ties`] found to be as good.
    pub tied: Vec<Decision<'a>>,
    pub all: Vec<Decision<'a>>,
}
