//! Where `Max` can wander for ever at no cost, a payment for each step would have no bound. All the
//! nodes of such an *end component* have one value, so for an upper bound they can be made one.

use gunbai_game::{Budget, Limit};

use crate::graph::{Components, Edge, Graph, Node, Owner, Region, Way};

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
    let leaders = leaders(&held, &is_free, budget)?;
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

/// For each node of a largest free end component, one node that stands for it. Components are split
/// and trimmed by turns, until play can stay within each.
fn leaders(
    region: &Region,
    is_free: impl Fn(Edge) -> bool,
    budget: &Budget,
) -> Result<Vec<Option<u32>>, Limit> {
    let mut leaders = vec![Some(0); region.graph.nodes.len()];
    loop {
        let stays = |leaders: &[Option<u32>], id: u32, edge: Edge| {
            is_free(edge)
                && leaders[id as usize].is_some()
                && leaders.get(edge.target as usize) == Some(&leaders[id as usize])
        };
        let forced_out = region.attract(
            |id| region.needs(id, &[Owner::Max]),
            |id, _, edge| if stays(&leaders, id, edge) { Way::AsItsTarget } else { Way::Good },
        );
        let mut next: Vec<_> = leaders
            .iter()
            .zip(forced_out)
            .map(|(leader, out)| leader.filter(|_| out.is_none()))
            .collect();
        let inner = rebuilt(region, |id| {
            (
                Owner::Max,
                region
                    .graph
                    .edges(id)
                    .iter()
                    .copied()
                    .filter(|&edge| stays(&next, id, edge))
                    .collect(),
            )
        });
        let components = Components::new(&inner.graph, Graph::edges, inner.graph.ids(), budget)?;
        next.fill(None);
        for members in components.cycles.iter().map(|cycle| &components.order[cycle.clone()]) {
            let leader = members.iter().copied().min();
            members.iter().for_each(|&id| next[id as usize] = leader);
        }
        // Only a round that changes nothing shows that no chance leads from one to another.
        if next == leaders {
            return Ok(leaders);
        }
        leaders = next;
    }
}

fn rebuilt(region: &Region, node: impl Fn(u32) -> (Owner, Vec<Edge>)) -> Region {
    let mut graph = Graph::default();
    for id in region.graph.ids() {
        let ((owner, edges), start) = (node(id), graph.edges.len() as u32);
        graph.nodes.push(Node {
            start,
            len: edges.len() as u32,
            chosen: 0,
            owner,
            ..*region.graph.node(id)
        });
        graph.edges.extend(edges);
    }
    region.with_graph(graph)
}
