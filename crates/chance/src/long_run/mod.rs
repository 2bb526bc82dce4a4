//! The score for each visit to some nodes, in play that never ends.
//!
//! Such play settles in an end component, and each of those has one best rate. What is left is a game
//! that ends: to head for a component, and be paid its rate for staying there.

mod rate;

use std::collections::BTreeMap;

use gunbai_game::amount::Amount;
use gunbai_game::{Budget, Limit, Ratio};

use self::rate::Component;
use crate::answer::Value;
use crate::error::NoLongRun;
use crate::graph::{Edge, Graph, Label, Numbering, Owner, Region, Status};
use crate::objective::Objective;
use crate::problem::Problem;

/// Why there is no rate, and a line of play that shows it.
pub struct Obstacle(pub NoLongRun, pub Vec<u32>);

/// The mean of the rate from each root. It sets the best choices.
pub fn rates(
    graph: &mut Graph,
    labels: &[Label],
    roots: &[u32],
    is_visit: &dyn Fn(u32) -> bool,
    budget: &Budget,
) -> Result<Result<Vec<Value>, Obstacle>, Limit> {
    let decider = |owner| graph.decisions().find(|&id| graph.node(id).owner == owner);
    let is_minimised = match (decider(Owner::Max), decider(Owner::Min)) {
        (Some(_), Some(id)) => return Ok(Err(Obstacle(NoLongRun::TwoPlayers, vec![id]))),
        (_, min) => min.is_some(),
    };
    let flipped =
        |label: &Label| Label { is_negated: label.is_negated != is_minimised, ..label.clone() };
    let labels: Vec<Label> = labels.iter().map(flipped).collect();
    let mut alone = graph.clone();
    for node in &mut alone.nodes {
        node.is_second = false;
        node.owner = if node.owner == Owner::Chance { Owner::Chance } else { Owner::Max };
    }

    let mut settling = Settling::new(&alone, &labels);
    let mut components = Vec::new();
    let mut numbering = Numbering::default();
    for members in end_components(&alone, budget)? {
        let region = Region::new(&alone, &members, &mut numbering);
        let visits: Vec<bool> = members.iter().map(|&id| is_visit(id)).collect();
        if visits.contains(&true) {
            let (rate, choices) = Component::new(&region, &labels, visits, budget).best_rate()?;
            settling.pay(&members, rate, region.exits.is_empty());
            components.push((members, choices));
        }
    }

    let Settling { graph: ending, labels, sink, gates, .. } = settling;
    let problem = Problem::new(ending, labels, roots.to_vec(), Objective::EXPECTATION, budget)?;
    let Ok(mut problem) = problem else {
        return Ok(Err(match graph.shortest_play(roots, |id| graph.node(id).len == 0) {
            Some(play) => Obstacle(NoLongRun::Ends, play),
            None => Obstacle(NoLongRun::Unvisited, roots[..1].to_vec()),
        }));
    };
    let values = problem.exact()?;
    let solved = &problem.graph;
    for id in graph.decisions().collect::<Vec<_>>() {
        let taken = solved.played(gates.get(&id).copied().unwrap_or(id))[0];
        let index = graph.edges(id).iter().position(|&edge| edge == taken);
        let node = graph.node_mut(id);
        (node.chosen, node.status) = (index.unwrap_or(0) as u32, solved.node(id).status);
    }
    for (members, choices) in components {
        if solved.played(members[0])[0].target == sink {
            members.iter().zip(choices).for_each(|(&id, index)| graph.node_mut(id).chosen = index);
        }
    }
    Ok(Ok(values.into_iter().map(|value| if is_minimised { -value } else { value }).collect()))
}

fn end_components(graph: &Graph, budget: &Budget) -> Result<Vec<Vec<u32>>, Limit> {
    let live: Vec<u32> = graph.live().collect();
    let leaders =
        Region::new(graph, &live, &mut Numbering::default()).end_components(|_| true, budget)?;
    let mut by_leader = BTreeMap::<u32, Vec<u32>>::new();
    for (id, leader) in live.into_iter().zip(leaders) {
        leader.into_iter().for_each(|leader| by_leader.entry(leader).or_default().push(id));
    }
    Ok(by_leader.into_values().collect())
}

/// The game of choosing where to settle. Only settling ends it, and nothing else scores.
struct Settling {
    graph: Graph,
    labels: Vec<Label>,
    free: u32,
    sink: u32,
    /// The nodes at which one may settle, each with a new node that has its old edges.
    gates: BTreeMap<u32, u32>,
}

impl Settling {
    fn new(graph: &Graph, labels: &[Label]) -> Self {
        let (mut graph, mut labels) = (graph.clone(), Label::without_rewards(labels));
        let free = labels.len() as u32;
        labels.push(Label::new(Ratio::ONE, Ratio::ZERO));
        // An ending becomes a trap, which the solver then avoids if it can.
        for id in graph.ids() {
            if std::mem::replace(&mut graph.node_mut(id).status, Status::Live) != Status::Live {
                graph.replace(id, Owner::Chance, [Edge { target: id, label: free }]);
            }
        }
        Self { sink: graph.push_sink(), graph, labels, free, gates: BTreeMap::new() }
    }

    /// A `rate` of `None` has no bound.
    fn pay(&mut self, members: &[u32], rate: Option<Ratio>, is_closed: bool) {
        let (label, gate, is_bounded) = (self.labels.len() as u32, members[0], rate.is_some());
        let reward = rate.map_or(Amount::ONE, Amount::from);
        self.labels.push(self.labels[self.free as usize].with_reward(reward));
        let settle = Edge { target: self.sink, label };
        if is_closed && is_bounded {
            return members.iter().for_each(|&id| self.graph.replace(id, Owner::Chance, [settle]));
        }
        let old = self.graph.push(self.graph.node(gate).owner, self.graph.edges(gate).to_vec());
        let other = match is_bounded {
            true => Edge { target: old, label: self.free },
            false => Edge { target: gate, label },
        };
        self.graph.replace(gate, Owner::Max, [settle, other]);
        self.gates.insert(gate, old);
    }
}
