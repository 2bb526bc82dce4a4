//! Strongly connected components, by Pearce's variant of Tarjan's search, without recursion.

use std::ops::Range;

use gunbai_game::hints::{collect_huge, reserve_huge};
use gunbai_game::{Budget, Limit};

use super::{Edge, Graph, Owner, Status};

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Components {
    /// Live nodes. Each component comes after all that it leads to, and within one the nodes stand
    /// in the order in which the search left them.
    pub order: Vec<u32>,
    /// The ranges of `order` that are cyclic components.
    pub cycles: Vec<Range<usize>>,
}

/// A range of [`Components::order`].
pub enum Part {
    /// Each of these nodes follows from earlier ones alone. A chance that only repeats its own
    /// position is no cycle, since the other chances can share it out.
    Acyclic(Range<usize>),
    /// With its number among the cyclic components.
    Cyclic(usize, Range<usize>),
}

impl Components {
    /// Of the whole graph. Going from the last node met to the first reads memory almost in order.
    /// Where there are cycles it starts over from the first, so that each component ends with the
    /// node by which play enters it: loops tend to come back to that.
    pub fn of_all<'a>(
        graph: &'a Graph,
        edges: impl Fn(&'a Graph, u32) -> &'a [Edge] + Copy,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let backward = Self::search(graph, edges, graph.ids().rev(), true, budget)?;
        if backward.cycles.is_empty() {
            Ok(backward)
        } else {
            Self::new(graph, edges, graph.ids(), budget)
        }
    }

    /// Of the nodes that `starts` lead to. O(nodes + edges).
    pub fn new<'a>(
        graph: &'a Graph,
        edges: impl Fn(&'a Graph, u32) -> &'a [Edge],
        starts: impl IntoIterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        Self::search(graph, edges, starts, false, budget)
    }

    fn search<'a>(
        graph: &'a Graph,
        edges: impl Fn(&'a Graph, u32) -> &'a [Edge],
        starts: impl IntoIterator<Item = u32>,
        stops_at_cycle: bool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        budget.make_room(8 * graph.nodes.len())?;
        let mark = |status| if status == Status::Live { UNSEEN } else { DONE };
        // For a node under way, the least visit number that it is known to reach.
        let mut lows = collect_huge(graph.nodes.iter().map(|node| mark(node.status)));
        let mut found = Self { order: Vec::new(), cycles: Vec::new() };
        reserve_huge(&mut found.order, lows.len());
        let (mut path, mut waiting, mut visits) = (Vec::new(), Vec::new(), 0);
        for start in starts {
            let mut next = (lows[start as usize] == UNSEEN).then_some(start);
            loop {
                if let Some(node) = next.take() {
                    budget.check()?;
                    visits += 1;
                    lows[node as usize] = visits;
                    path.push((node, visits, edges(graph, node).iter()));
                }
                let Some((node, visit, rest)) = path.last_mut() else { break };
                let (node, visit, mut low) = (*node, *visit, lows[*node as usize]);
                while let Some(edge) = rest.as_slice().first() {
                    let reached = lows.get(edge.target as usize).copied().unwrap_or(DONE);
                    if reached == UNSEEN {
                        // The edge stays, so that it is read again when its target is left.
                        next = Some(edge.target);
                        break;
                    }
                    low = low.min(reached);
                    rest.next();
                }
                lows[node as usize] = low;
                if next.is_some() {
                    continue;
                }
                path.pop();
                if low < visit {
                    waiting.push(node);
                    continue;
                }
                let members = waiting.iter().rev().take_while(|&&id| lows[id as usize] >= visit);
                let (first, others) = (found.order.len(), members.count());
                if others > 0 {
                    found.order.extend(waiting.drain(waiting.len() - others..));
                }
                found.order.push(node);
                found.order[first..].iter().for_each(|&id| lows[id as usize] = DONE);
                if others > 0 || can_stay(node, graph.node(node).owner, edges(graph, node)) {
                    found.cycles.push(first..found.order.len());
                    if stops_at_cycle {
                        return Ok(found);
                    }
                }
            }
        }
        Ok(found)
    }

    /// Without the nodes that have been given a value since. `None` if that breaks up a component.
    pub fn still_live(&self, graph: &Graph) -> Option<Self> {
        let mut found = Self { order: Vec::new(), cycles: Vec::new() };
        for part in self.parts() {
            let (Part::Acyclic(range) | Part::Cyclic(_, range)) = &part;
            let is_live = |&&id: &&u32| graph.node(id).status == Status::Live;
            let start = found.order.len();
            found.order.extend(self.order[range.clone()].iter().filter(is_live));
            if matches!(part, Part::Cyclic(..)) && found.order.len() > start {
                (found.order.len() - start == range.len()).then_some(())?;
                found.cycles.push(start..found.order.len());
            }
        }
        Some(found)
    }

    /// The members of each component, from first to last.
    pub fn each(&self) -> impl Iterator<Item = &[u32]> {
        self.parts().flat_map(|part| match part {
            Part::Acyclic(range) => self.order[range].chunks(1),
            Part::Cyclic(_, range) => self.order[range].chunks(usize::MAX),
        })
    }

    /// All of `order`, from first to last.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let end = |cycles: usize| cycles.checked_sub(1).map_or(0, |last| self.cycles[last].end);
        let cycles = self.cycles.iter().enumerate().flat_map(move |(number, cycle)| {
            [Part::Acyclic(end(number)..cycle.start), Part::Cyclic(number, cycle.clone())]
        });
        cycles.chain([Part::Acyclic(end(self.cycles.len())..self.order.len())])
    }
}

fn can_stay(node: u32, owner: Owner, edges: &[Edge]) -> bool {
    let repeats = |edge: &Edge| edge.target == node;
    if owner == Owner::Chance { edges.iter().all(repeats) } else { edges.iter().any(repeats) }
}
