//! Dealing with play that never ends, from the graph's shape alone. Afterwards `Max`'s choices
//! bring play to a given node with probability 1, whatever `Min` does.

use gunbai_game::{Budget, Limit};

use crate::error::Endless;
use crate::graph::{Components, Edge, Graph, Label, Numbering, Owner, Part, Region, Status};

/// Endless play wins nothing, so a node is worth 0 if `Min` can keep it in its component.
pub fn settle_odds(
    graph: &mut Graph,
    components: &Components,
    budget: &Budget,
) -> Result<(), Limit> {
    let mut numbering = Numbering::default();
    for cycle in &components.cycles {
        budget.check()?;
        let members = &components.order[cycle.clone()];
        let region = Region::new(graph, members, &mut numbering);
        let ways_out =
            region.attract(|id| region.needs(id, &[Owner::Min]), |_, _, edge| region.way_out(edge));
        for (place, &id) in region.graph.ids().zip(members) {
            let node = graph.node_mut(id);
            let way_out = ways_out[place as usize];
            if way_out.is_none() {
                node.status = Status::Zero;
            }
            if node.owner != Owner::Chance {
                node.chosen =
                    way_out.unwrap_or_else(|| staying_edge(&region, &ways_out, place, |_| true));
            }
        }
    }
    Ok(())
}

// What play from a node can reach.
const OPPONENT: u8 = 1;
const NEGATIVE_SCORE: u8 = 2;
const LOOP: u8 = 4;
const IDLE_LOOP: u8 = 8;
/// Shifts the mark of a loop to the mark for a node that lies on it.
const HERE: u8 = 4;

/// A game without an expectation, and a line of play to a position on the loop.
pub struct Refusal(pub Endless, pub Vec<u32>);

/// Marks the nodes from which no way of playing is sure to end.
pub fn settle_expectation(
    graph: &mut Graph,
    components: &Components,
    labels: &[Label],
    budget: &Budget,
) -> Result<Loops, Limit> {
    if components.cycles.is_empty() {
        return Ok(Loops(Vec::new()));
    }
    let signs: Vec<_> = labels.iter().map(|label| label.score().sign()).collect();
    let (mut marks, mut numbering) = (vec![0u8; graph.nodes.len()], Numbering::default());
    let reached = |graph: &Graph, marks: &[u8], id: u32| {
        let by_edge = |edge: &Edge| {
            let own = if signs[edge.label as usize].is_lt() { NEGATIVE_SCORE } else { 0 };
            own | marks[edge.target as usize] & ((1 << HERE) - 1)
        };
        let own = if graph.node(id).is_second { OPPONENT } else { 0 };
        graph.edges(id).iter().map(by_edge).fold(own, |all, more| all | more)
    };
    for part in components.parts() {
        budget.check()?;
        match part {
            Part::Acyclic(range) => {
                for &id in &components.order[range] {
                    marks[id as usize] = reached(graph, &marks, id);
                    if marks[id as usize] & LOOP != 0 {
                        settle_acyclic(graph, id);
                    }
                }
            }
            Part::Cyclic(_, range) => {
                let members = &components.order[range];
                let region = Region::new(graph, members, &mut numbering);
                let mut all = members.iter().fold(0, |all, &id| all | reached(graph, &marks, id));
                for mark in [LOOP, IDLE_LOOP] {
                    let is_allowed =
                        |edge: Edge| mark == LOOP || signs[edge.label as usize].is_eq();
                    let Some(place) = node_on_loop(&region, is_allowed) else { break };
                    marks[members[place as usize] as usize] |= mark << HERE;
                    all |= mark;
                }
                members.iter().for_each(|&id| marks[id as usize] |= all);
                if all & LOOP != 0 {
                    let ways_out = region.sure_ways_out(|exit| is_endless(graph, exit), budget)?;
                    members.iter().zip(ways_out).for_each(|(&id, out)| settle(graph, id, out));
                }
            }
        }
    }
    Ok(Loops(marks))
}

/// What play can reach from each node. It is empty for a game without cycles.
pub struct Loops(Vec<u8>);

impl Loops {
    /// Why a node has no expectation by the rule for one player, if it has none.
    pub fn reason(&self, graph: &Graph, id: u32) -> Option<Endless> {
        match is_endless(graph, id) {
            _ if self.reaches(id, OPPONENT) && self.reaches(id, LOOP) => Some(Endless::TwoPlayers),
            true if self.reaches(id, IDLE_LOOP) => Some(Endless::NoScore),
            true if self.reaches(id, NEGATIVE_SCORE) => Some(Endless::NegativeScore),
            _ => None,
        }
    }

    /// Whether one player alone can go on for ever.
    pub fn is_solitary(&self, id: u32) -> bool {
        self.reaches(id, LOOP) && !self.reaches(id, OPPONENT)
    }

    pub fn refusal(&self, graph: &Graph, root: u32) -> Option<Refusal> {
        let reason = self.reason(graph, root)?;
        let mark = if reason == Endless::NoScore { IDLE_LOOP } else { LOOP };
        let play = graph.shortest_play(&[root], |id| self.reaches(id, mark << HERE));
        Some(Refusal(reason, play.expect("the root reaches such a loop")))
    }

    /// Removes the decisions after which play is not sure to end.
    pub fn avoid(&self, graph: &mut Graph) {
        (0..self.0.len() as u32).for_each(|id| drop_endless_edges(graph, id));
    }

    fn reaches(&self, id: u32, mark: u8) -> bool {
        self.0.get(id as usize).is_some_and(|marks| marks & mark != 0)
    }
}

/// A node to which play can keep coming back, along edges that `is_allowed`.
fn node_on_loop(region: &Region, is_allowed: impl Fn(Edge) -> bool + Copy) -> Option<u32> {
    let forced_out = region.forced_out(is_allowed);
    // The last is where play enters. The first component of staying play has no way on.
    let start = forced_out.iter().rposition(Option::is_none)? as u32;
    let mut staying = region.graph.clone();
    for id in staying.ids().filter(|&id| forced_out[id as usize].is_none()) {
        if staying.node(id).owner != Owner::Chance {
            staying.node_mut(id).chosen = staying_edge(region, &forced_out, id, is_allowed);
        }
    }
    let components = Components::new(&staying, Graph::played, [start], &Budget::default()).ok()?;
    Some(components.order[components.cycles[0].end - 1])
}

/// The index of an edge to a node that was not `attracted`.
fn staying_edge(
    region: &Region,
    attracted: &[Option<u32>],
    id: u32,
    is_allowed: impl Fn(Edge) -> bool,
) -> u32 {
    let stays =
        |&edge: &Edge| is_allowed(edge) && attracted.get(edge.target as usize) == Some(&None);
    region.graph.edges(id).iter().position(stays).expect("the node would have been attracted")
        as u32
}

fn is_endless(graph: &Graph, id: u32) -> bool {
    graph.node(id).status == Status::Endless
}

fn settle_acyclic(graph: &mut Graph, id: u32) {
    let ends = |edge: &Edge| !is_endless(graph, edge.target);
    let chosen = match graph.node(id).owner {
        Owner::Chance => graph.edges(id).iter().all(ends).then_some(0),
        _ => graph.edges(id).iter().position(ends).map(|index| index as u32),
    };
    settle(graph, id, chosen);
}

fn settle(graph: &mut Graph, id: u32, way_out: Option<u32>) {
    let node = graph.node_mut(id);
    match way_out {
        None => node.status = Status::Endless,
        Some(index) if node.owner != Owner::Chance => node.chosen = index,
        Some(_) => {}
    }
}

fn drop_endless_edges(graph: &mut Graph, id: u32) {
    let node = *graph.node(id);
    if node.status != Status::Live || node.owner == Owner::Chance {
        return;
    }
    let mut kept = 0;
    for index in 0..node.len {
        let edge = graph.edges(id)[index as usize];
        if index == node.chosen {
            graph.node_mut(id).chosen = kept;
        }
        if !is_endless(graph, edge.target) {
            graph.edges[(node.start + kept) as usize] = edge;
            kept += 1;
        }
    }
    graph.node_mut(id).len = kept;
}
