//! Where `Max` can wander for ever at no cost, a payment for each step would have no bound. All the
//! nodes of such an *end component* have one value, so for an upper bound they can be made one.

use gunbai_game::{Budget, Limit};

use crate::graph::{Edge, Owner, Region};

/// The same nodes, with `Min` held to its choices. In each end component whose edges are all free,
/// one node has every way out, and the others go straight to it.
pub fn collapse(
    region: &Region,
    is_free: impl Fn(Edge) -> bool,
    budget: &Budget,
) -> Result<Region, Limit> {
    let held = rebuilt(region, |id| match region.graph.node(id).owner {
        Owner::Min => (Owner::Max, region.graph.played(id).to_vec()),
        owner => (owner, region.graph.edges(id).to_vec()),
    });
    let leaders = held.end_components(&is_free, budget)?;
    let leader_of = |id: u32| leaders.get(id as usize).copied().flatten();
    let (mut ways_out, mut free_label) = (vec![Vec::new(); leaders.len()], 0);
    for (id, leader) in held.graph.ids().filter_map(|id| Some((id, leader_of(id)?))) {
        for &edge in held.graph.edges(id).iter().filter(|_| held.graph.node(id).owner == Owner::Max)
        {
            match is_free(edge) && leader_of(edge.target) == Some(leader) {
                true => free_label = edge.label,
                false => ways_out[leader as usize].push(edge),
            }
        }
    }
    let mut collapsed = rebuilt(&held, |id| match leader_of(id) {
        Some(leader) if leader == id => (Owner::Max, ways_out[id as usize].clone()),
        Some(leader) => (Owner::Max, vec![Edge { target: leader, label: free_label }]),
        None => (held.graph.node(id).owner, held.graph.edges(id).to_vec()),
    });
    let first_ways = collapsed.attract(|_| 1, |_, _, edge| collapsed.way_out(edge));
    for (node, way) in collapsed
        .graph
        .nodes
        .iter_mut()
        .zip(first_ways)
        .filter(|(node, _)| node.owner == Owner::Max)
    {
        node.chosen = way.expect("Max's choices led out of the region");
    }
    Ok(collapsed)
}

fn rebuilt(region: &Region, node: impl Fn(u32) -> (Owner, Vec<Edge>)) -> Region {
    region.with_graph(region.graph.rebuilt(node))
}
