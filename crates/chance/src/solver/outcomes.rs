//! The chance of each outcome. It is the distribution of a score: in a copy of the graph nothing scores but
//! the last step, which scores its outcome's number.

use std::collections::BTreeMap;

use gunbai_game::{Ending, Outcome, Ratio};

use super::Solver;
use crate::distribution::{Distribution, Listing, Task, distribution, has_rival};
use crate::error::SolveError;
use crate::explore::ending_node;
use crate::graph::{Edge, Label, Owner, Status};
use crate::ties::ties_in_play;

/// How play from the first start ends, under the best strategy for the expectation.
pub struct Outcomes {
    /// Ascending. An ending that has no outcome is the text `win`, `lose` or `end`, for the starting player.
    pub all: Vec<Outcome>,
    /// Each score is an index into those.
    pub distribution: Distribution,
    /// Whether another strategy with the same expectation gives other chances.
    pub has_rival: bool,
}

impl Solver<'_> {
    /// The objective must be `OUTCOMES`. The chances are within `error` of the true ones.
    pub fn outcomes(&mut self, error: f64) -> Result<Outcomes, SolveError> {
        let (mut graph, mut labels, ties) =
            self.read_best_play(|graph, labels, root, budget| {
                budget.make_room(size_of_val(&*graph.nodes) + size_of_val(&*graph.edges))?;
                Ok((
                    graph.clone(),
                    Label::without_rewards(labels),
                    ties_in_play(graph, labels, &[root], budget)?,
                ))
            })?;
        let mut ends = BTreeMap::<Outcome, Vec<u32>>::new();
        for ending in [Ending::Win, Ending::Lose, Ending::Draw] {
            ends.insert(Outcome::Text(ending.to_string()), vec![ending_node(ending, false)]);
        }
        let draw = ending_node(Ending::Draw, false);
        for id in graph.ids().filter(|&id| matches!(graph.edges(id), [only] if only.target == draw))
        {
            if let Some(position) = self.explorer.position(id).map(<[i64]>::to_vec)
                && let Some(outcome) = self.explorer.game.outcome(&position)?
            {
                ends.entry(outcome).or_default().push(id);
            }
        }
        let sink = graph.push_sink();
        for (number, nodes) in ends.values().enumerate() {
            for &id in nodes {
                graph.replace(
                    id,
                    Owner::Chance,
                    [Edge { target: sink, label: labels.len() as u32 }],
                );
                graph.node_mut(id).status = Status::Live;
            }
            labels.push(Label::new(Ratio::ONE, number.into()));
        }
        let (graph, labels, budget) = (&graph, &labels[..], &self.budget);
        let (root, listing) =
            (self.explorer.roots[0], &Listing { error, ..Listing::exact(Ratio::ZERO) });
        let task =
            Task { graph, labels, root, is_negated: false, listing, only_gains: false, budget };
        Ok(Outcomes {
            all: ends.into_keys().collect(),
            distribution: distribution(task)?,
            has_rival: has_rival(graph, labels, &ties, budget)?,
        })
    }
}
