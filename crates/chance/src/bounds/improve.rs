//! One round of strategy iteration: switching to the decisions that look better.

use super::outward::{Side, prefers};
use crate::graph::{Edge, Graph, Owner, Region, Way};
use crate::linear::Weights;
use crate::rounded::Rounded;

/// Both players switch at once for this many rounds. That is quick but can go in circles, so from
/// then on `Max` waits until `Min` is content (the order of Hoffman and Karp).
const EAGER_ROUNDS: usize = 8;

/// A sweep costs about a tenth of solving the equations.
const MOST_SWEEPS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Stable,
    Switched,
    /// `Max` would switch only into a loop that never ends; true if that provably gains.
    Trapped(bool),
}

pub struct Improver<'a, A: Rounded> {
    weights: &'a Weights<A>,
    decisions: Vec<u32>,
    /// Whether some choices would keep play in the region for ever.
    can_trap: bool,
}

impl<'a, A: Rounded> Improver<'a, A> {
    pub fn new(region: &Region, weights: &'a Weights<A>) -> Self {
        let decisions: Vec<u32> = region.graph.decisions().collect();
        let can_trap = !decisions.is_empty() && region.forced_out(|_| true).contains(&None);
        Self { weights, decisions, can_trap }
    }

    /// Who decides, if only one player does.
    pub fn sole_player(&self, graph: &Graph) -> Option<Owner> {
        let mut owners = self.decisions.iter().map(|&id| graph.node(id).owner);
        owners.next().filter(|&first| owners.all(|owner| owner == first))
    }

    /// Picks a good start from a mere guess at the values.
    pub fn guess(&self, region: &mut Region, values: &[A::Number]) {
        if self.decisions.is_empty() {
            return;
        }
        let before = region.graph.nodes.clone();
        self.sweep(&mut region.graph, values.to_vec(), &[], 1.0, false);
        if !self.trap(region).is_empty() {
            region.graph.nodes = before;
        }
    }

    /// `values` are those of the present choices, with `charges`.
    pub fn improve(
        &self,
        region: &mut Region,
        values: &[A::Number],
        charges: &[A::Number],
        slack: f64,
        round: usize,
    ) -> Step {
        let graph = &region.graph;
        let switch = |&id: &u32| Some((id, self.better_edge(graph, id, values, slack)?));
        let mut switches: Vec<(u32, u32)> = self.decisions.iter().filter_map(switch).collect();
        if switches.is_empty() {
            return Step::Stable;
        }
        let is_min = |&(id, _): &(u32, u32)| graph.node(id).owner == Owner::Min;
        let max_waits = round >= EAGER_ROUNDS && switches.iter().any(is_min);
        switches.retain(|switch| !max_waits || is_min(switch));

        let before = graph.nodes.clone();
        self.sweep(&mut region.graph, values.to_vec(), charges, slack, max_waits);
        let has_changed = |graph: &Graph| {
            self.decisions.iter().any(|&id| graph.node(id).chosen != before[id as usize].chosen)
        };
        if has_changed(&region.graph) && self.trap(region).is_empty() {
            return Step::Switched;
        }

        region.graph.nodes.clone_from(&before);
        switches.into_iter().for_each(|(id, index)| region.graph.node_mut(id).chosen = index);
        let trap = self.trap(region);
        let gains =
            !trap.is_empty() && trap.iter().all(|&id| self.gains(&region.graph, id, values));
        for &id in trap.iter().filter(|&&id| before[id as usize].owner == Owner::Max) {
            *region.graph.node_mut(id) = before[id as usize];
        }
        if !gains && has_changed(&region.graph) { Step::Switched } else { Step::Trapped(gains) }
    }

    /// Switches as it updates the values, so that one improvement leads at once to the next.
    fn sweep(
        &self,
        graph: &mut Graph,
        mut values: Vec<A::Number>,
        charges: &[A::Number],
        slack: f64,
        max_waits: bool,
    ) {
        for _ in 0..MOST_SWEEPS {
            let mut has_switched = false;
            for id in graph.ids() {
                let owner = graph.node(id).owner;
                if (owner == Owner::Min || owner == Owner::Max && !max_waits)
                    && let Some(index) = self.better_edge(graph, id, &values, slack)
                {
                    (graph.node_mut(id).chosen, has_switched) = (index, true);
                }
                if let Ok(value) =
                    self.weights.step(id, graph.played(id), &values, charges.get(id as usize))
                {
                    values[id as usize] = value;
                }
            }
            if !has_switched {
                break;
            }
        }
    }

    /// The best decision, if it beats the chosen one by more than rounding could explain.
    #[inline]
    fn better_edge(&self, graph: &Graph, id: u32, values: &[A::Number], slack: f64) -> Option<u32> {
        let (weights, owner, played) = (self.weights, graph.node(id).owner, graph.played(id));
        let worth = |edge: &Edge| match (&weights.of(edge).gain, &values[edge.target as usize]) {
            (Some(gain), value) => weights.arithmetic.plus(gain, value),
            (None, value) => value.clone(),
        };
        let side = if owner == Owner::Min { Side::Low } else { Side::High };
        let mut best = (
            None,
            weights.moved(&worth(&played[0]), &weights.error(id, played, values, slack), side),
        );
        for (edge, index) in graph.edges(id).iter().zip(0..) {
            let worth = worth(edge);
            if prefers(owner, &worth, &best.1) {
                best = (Some(index), worth);
            }
        }
        best.0
    }

    /// The nodes from which `Min` can keep play in the region for ever, against `Max`'s choices.
    pub fn trap(&self, region: &Region) -> Vec<u32> {
        if !self.can_trap {
            return Vec::new();
        }
        let way = |id, index, edge| match region.graph.node(id) {
            node if node.owner == Owner::Max && node.chosen != index => Way::Shut,
            _ => region.way_out(edge),
        };
        let ways_out = region.attract(|id| region.needs(id, &[Owner::Min]), way);
        region.graph.ids().filter(|&id| ways_out[id as usize].is_none()).collect()
    }

    /// Whether a step from here surely raises the score plus the value. If every step of a trap
    /// does, the score grows without bound.
    fn gains(&self, graph: &Graph, id: u32, values: &[A::Number]) -> bool {
        let bound = match graph.node(id).owner {
            Owner::Chance => self.weights.bound_chance(id, graph.edges(id), values, Side::Low),
            Owner::Max => self.weights.bound_decision(&graph.played(id)[0], values, Side::Low),
            Owner::Min => return false,
        };
        bound.is_ok_and(|bound| bound > values[id as usize])
    }
}
