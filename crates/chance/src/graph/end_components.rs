//! An *end component* is a set of nodes in which the players together can keep play for ever, and
//! from each of which they can reach every other.

use gunbai_game::{Budget, Limit};

use super::{Components, Edge, Graph, Owner, Region, Way};

impl Region {
    /// For each node of a largest end component along edges that `is_allowed`, one node that stands
    /// for it. Components are split and trimmed by turns, until play can stay within each.
    pub fn end_components(
        &self,
        is_allowed: impl Fn(Edge) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Option<u32>>, Limit> {
        let mut leaders = vec![Some(0); self.graph.nodes.len()];
        loop {
            let stays = |leaders: &[Option<u32>], id: u32, edge: Edge| {
                is_allowed(edge)
                    && leaders[id as usize].is_some()
                    && leaders.get(edge.target as usize) == Some(&leaders[id as usize])
            };
            let forced_out = self.attract(
                |id| self.needs(id, &[Owner::Max, Owner::Min]),
                |id, _, edge| if stays(&leaders, id, edge) { Way::AsItsTarget } else { Way::Good },
            );
            let kept =
                |(leader, out): (&Option<u32>, Option<u32>)| leader.filter(|_| out.is_none());
            let mut next: Vec<_> = leaders.iter().zip(forced_out).map(kept).collect();
            let inner = self.graph.rebuilt(|id| {
                let edges = self.graph.edges(id).iter().copied();
                (Owner::Max, edges.filter(|&edge| stays(&next, id, edge)).collect())
            });
            let components = Components::new(&inner, Graph::edges, inner.ids(), budget)?;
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
}
