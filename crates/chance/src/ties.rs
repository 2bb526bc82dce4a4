//! The decisions that are exactly as good as the chosen ones.

use gunbai_game::{Budget, Limit};

use crate::exact::{System, witnesses};
use crate::graph::{Components, Edge, Graph, Label, Numbering, Owner, Status};
use crate::linear::{Modulus, Plan, Weights};

/// A node, and one of its edges that is not the chosen one.
pub type Tie = (u32, Edge);

/// Those at `nodes`, by the values that the graph's choices give. They are compared modulo random
/// primes, so the chance that any is wrong is below 2^-100.
pub fn ties(
    graph: &Graph,
    labels: &[Label],
    nodes: impl IntoIterator<Item = u32>,
    budget: &Budget,
) -> Result<Vec<Tie>, Limit> {
    let is_finite = |id| !matches!(graph.node(id).status, Status::Endless | Status::Unbounded);
    let mut rivals = Vec::new();
    for id in nodes.into_iter().filter(|&id| graph.node(id).owner != Owner::Chance && is_finite(id))
    {
        let others = graph.edges(id).iter().filter(|&edge| *edge != graph.played(id)[0]);
        rivals.extend(others.filter(|edge| is_finite(edge.target)).map(|&edge| (id, edge)));
    }
    if rivals.is_empty() {
        return Ok(rivals);
    }
    let chain = ending_chain(graph, ends_of(&rivals), budget)?;
    let plan = Plan::new(&chain, ends_of(&rivals), None, budget)?;
    let are_equal = |weights: &Weights<Modulus>, values: &[u64]| {
        let is_equal = |(id, edge): &Tie| {
            let worth = values[edge.target as usize] + weights.of(edge).gain.unwrap_or(0);
            worth % weights.arithmetic.value == values[*id as usize]
        };
        rivals.iter().map(is_equal).collect::<Vec<bool>>()
    };
    let system = System { graph: &chain, labels, plan: &plan, budget };
    let verdicts = witnesses(system, rivals.len(), are_equal)?;
    let is_tied = |at: &usize| verdicts.iter().all(|verdict| verdict[*at]);
    Ok((0..rivals.len()).filter(is_tied).map(|at| rivals[at]).collect())
}

/// The ties that best play from `roots` can come to.
pub fn ties_in_play(
    graph: &Graph,
    labels: &[Label],
    roots: &[u32],
    budget: &Budget,
) -> Result<Vec<Tie>, Limit> {
    let mut ties = ties(graph, labels, graph.ids().filter(|&id| graph.node(id).len > 1), budget)?;
    if ties.is_empty() {
        return Ok(ties);
    }
    let (mut is_reached, mut stack) = (vec![false; graph.nodes.len()], roots.to_vec());
    while let Some(id) = stack.pop() {
        if !std::mem::replace(&mut is_reached[id as usize], true) {
            let own = tied_at(&ties, id);
            stack.extend(graph.played(id).iter().chain(own).map(|edge| edge.target));
        }
    }
    ties.retain(|&(id, _)| is_reached[id as usize]);
    Ok(ties)
}

/// The edges that tie at one node. `ties` must be in the order of their nodes.
pub fn tied_at(ties: &[Tie], id: u32) -> impl Iterator<Item = &Edge> {
    let onward = ties[ties.partition_point(|tie| tie.0 < id)..].iter();
    onward.take_while(move |tie| tie.0 == id).map(|(_, edge)| edge)
}

/// The nodes at both ends of each.
pub fn ends_of(ties: &[Tie]) -> impl Iterator<Item = u32> {
    ties.iter().flat_map(|&(id, edge)| [id, edge.target])
}

/// The graph's chain, in which each loop that play from `starts` never leaves is an ending. Two
/// players' best choices can make such a loop, off the line of best play, and it scores nothing.
pub fn ending_chain(
    graph: &Graph,
    starts: impl IntoIterator<Item = u32>,
    budget: &Budget,
) -> Result<Graph, Limit> {
    let (mut chain, mut numbering) = (graph.chain(), Numbering::default());
    let components = Components::new(&chain, Graph::edges, starts, budget)?;
    for members in components.each() {
        let is_closed = numbering.with(members, |places| {
            let mut edges = members.iter().flat_map(|&id| chain.edges(id));
            edges.all(|edge| places.place(edge.target) != Numbering::ABSENT)
        });
        if is_closed {
            members.iter().for_each(|&id| chain.node_mut(id).status = Status::Zero);
        }
    }
    Ok(chain)
}
