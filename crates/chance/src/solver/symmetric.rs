//! Two players with the same rules need only one node for each position, if neither settles for a draw.

use std::time::Duration;

use super::Solver;
use crate::answer::Bounds;
use crate::bounds::{Claim, Task, iterate};
use crate::error::SolveError;
use crate::explore::Explorer;
use crate::graph::{Components, Graph, Owner};
use crate::objective::Objective;
use crate::precision::Precision;

/// What became of a try.
pub enum Symmetry {
    Solved(Vec<Bounds>),
    /// The game has more nodes than were allowed.
    TooLarge,
    Unsuited,
}

impl Solver<'_> {
    /// Judging by the part that has been explored.
    pub(super) fn seems_symmetric(&self) -> bool {
        let graph = &self.explorer.graph;
        let decides = |owner| graph.decisions().any(|id| graph.node(id).owner == owner);
        let is_plain_odds = self.objective == Objective::ODDS.in_play(self.objective.play);
        is_plain_odds
            && self.may_skip_graph
            && self.options.is_empty()
            && decides(Owner::Max)
            && decides(Owner::Min)
    }

    pub(super) fn symmetric_bounds(
        &mut self,
        size: usize,
        precision: &Precision,
        reserve: Option<Duration>,
    ) -> Result<Symmetry, SolveError> {
        let (starts, budget) = (self.starts(), &self.budget);
        let objective = Objective { is_symmetric: true, ..self.objective };
        let mut explorer =
            Explorer::new(Box::new(&mut *self.explorer.game), objective, budget.clone());
        starts.iter().try_for_each(|start| explorer.add_root(start))?;
        if !explorer.exhaust(size, reserve)? {
            return Ok(Symmetry::TooLarge);
        }
        let (mut graph, labels) = explorer.finish();
        let (components, roots) =
            (&Components::of_all(&graph, Graph::edges, budget)?, &explorer.roots);
        let task = Task {
            graph: &mut graph,
            components,
            labels: &labels,
            roots,
            budget,
            claim: Claim::Game,
        };
        let mut found = Vec::new();
        if !iterate(task, true, precision, &mut |bounds| found = bounds)? {
            return Ok(Symmetry::Unsuited);
        }
        budget.note(gunbai_game::Method::Graph, true, || {
            "one node for both players, and interval iteration".into()
        });
        self.best = roots
            .first()
            .and_then(|&root| explorer.decision(&graph, &labels, root))
            .map(Into::into);
        Ok(Symmetry::Solved(found))
    }
}
