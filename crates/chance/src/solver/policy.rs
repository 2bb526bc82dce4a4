//! What every position of a game is worth, and what to do there, for playing it move by move.

use gunbai_game::{Budget, Game, Ratio};

use super::{Decisions, Solver};
use crate::answer::{Bounds, Value};
use crate::error::SolveError;
use crate::explore::{Explorer, Positions};
use crate::graph::{Edge, Graph, Label, Owner};
use crate::objective::Objective;
use crate::precision::Precision;
use crate::problem::Problem;

/// A policy takes about 200 bytes for each node while it is made. Pig to 100 has two million.
const MOST_NODES: usize = 2_500_000;
/// Without decisions its values are only for show, and not worth a wait.
const MOST_NODES_OF_PURE_CHANCE: usize = 50_000;

/// One position, as the player to move there sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// Within [`Appraisal::TOLERANCE`]. It is NaN if the position has no value.
    pub value: f64,
    /// That of each decision, in the order of the offer. Empty if chance decides.
    pub options: Vec<f64>,
    /// The index of the decision to take. Of tied ones, it is one that does not go round in circles.
    pub best: usize,
}

/// One solution of a whole game, from which each of its positions is appraised at once.
pub struct Policy {
    positions: Positions,
    /// As it was explored, with the best choices.
    graph: Graph,
    labels: Vec<Label>,
    objective: Objective,
    /// By node, as `Max` sees them.
    values: Vec<f64>,
}

impl Appraisal {
    /// Above 1, it is relative to the value.
    pub const TOLERANCE: f64 = 1e-7;

    /// Solves the game from `position` alone, which suits one that is too large for a [`Policy`].
    pub fn new(
        game: impl Game,
        objective: Objective,
        position: &[i64],
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let mut solver =
            Solver::new(game, objective, [position], Decisions::AtFirstStart, budget.clone())?;
        let name = |_: &dyn Game, decision: &crate::Decision| format!("{decision:?}");
        let names = solver.add_options(name)?;
        let estimate = solver.bounds(&precision())?;
        if let Some(error) = estimate.stopped {
            return Err(error);
        }
        let value = |(at, bounds)| if solver.is_defined(at) { middle(bounds) } else { f64::NAN };
        let mut options: Vec<f64> = estimate.bounds.iter().enumerate().map(value).collect();
        let chosen = solver.decision(0).map(|decision| name(solver.game(), &decision));
        let best = names.iter().position(|name| Some(name) == chosen.as_ref());
        let value = options.remove(0);
        Ok(Self { value, best: best.unwrap_or_else(|| attaining(value, &options)), options })
    }
}

impl Policy {
    /// `None` if the game is too large, or has no value at `start`.
    pub fn new(
        game: impl Game,
        objective: Objective,
        start: &[i64],
        budget: &Budget,
    ) -> Result<Option<Self>, SolveError> {
        let is_pure_chance = game.features().is_some_and(|features| !features.has_decisions);
        let most_nodes = if is_pure_chance { MOST_NODES_OF_PURE_CHANCE } else { MOST_NODES };
        let mut explorer = Explorer::new(Box::new(game), objective, budget.clone());
        explorer.add_root(start)?;
        if !explorer.exhaust(most_nodes, None)? {
            return Ok(None);
        }
        // The opponent wants to win too, which is not the same as stopping the first player from
        // winning. With the sides swapped, each of the opponent's positions is solved for its mover.
        if explorer.graph.nodes.iter().any(|node| node.is_second) {
            explorer.add_root_of_opponent(start)?;
            explorer.grow(usize::MAX, None)?;
        }
        let root = explorer.roots[0];
        let (positions, mut graph, labels) = explorer.into_parts();
        budget.make_room(graph.nodes.len() * (2 * size_of::<Bounds>()))?;
        let roots = ([root].into_iter().chain(graph.ids()).collect(), graph.nodes.len());
        let problem =
            Problem::with_optional(graph.clone(), labels.clone(), roots, objective, budget)?;
        let Ok(mut problem) = problem else { return Ok(None) };
        let mut values = Vec::new();
        problem.bound(&precision(), |found| values = found[1..].iter().map(middle).collect())?;
        problem.undefined.iter().filter(|&&at| at > 0).for_each(|&at| values[at - 1] = f64::NAN);
        for id in graph.ids() {
            if graph.node(id).owner != Owner::Chance {
                let played = problem.graph.played(id).first();
                let chosen = graph.edges(id).iter().position(|edge| Some(edge) == played);
                graph.node_mut(id).chosen = chosen.unwrap_or(0) as u32;
            }
        }
        Ok(Some(Self { positions, graph, labels, objective, values }))
    }

    /// `None` if play cannot reach `position`.
    pub fn appraise(&self, position: &[i64]) -> Option<Appraisal> {
        let id = self.positions.find(position, false)?;
        let sign = if self.objective.is_negated() { -1.0 } else { 1.0 };
        let option = |edge: &Edge| {
            let reward = self.labels[edge.label as usize].reward().to_f64().value();
            sign * (reward + self.values[edge.target as usize])
        };
        let (node, value) = (self.graph.node(id), sign * self.values[id as usize]);
        let edges = self.graph.edges(id).iter().filter(|_| node.owner != Owner::Chance);
        let options: Vec<f64> = edges.map(option).collect();
        let best =
            if value.is_finite() { node.chosen as usize } else { attaining(value, &options) };
        Some(Appraisal { value, options, best })
    }
}

/// The solvers choose nothing where a value is infinite, and any option of that value will do.
fn attaining(value: f64, options: &[f64]) -> usize {
    options.iter().position(|&option| option == value).unwrap_or(0)
}

fn precision() -> Precision {
    let tolerance = Ratio::try_from(Appraisal::TOLERANCE).ok().and_then(Precision::tolerance);
    tolerance.expect("it is positive")
}

fn middle(Bounds { low, high }: &Bounds) -> f64 {
    let [low, high] = [low, high].map(|end| match end {
        Value::MinusInfinity => f64::NEG_INFINITY,
        Value::Finite(ratio) => ratio.to_f64_fast(),
        Value::Infinity => f64::INFINITY,
    });
    low.midpoint(high)
}
