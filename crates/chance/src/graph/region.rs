//! A cyclic component, copied out as a small graph of its own.

use std::cell::OnceCell;

use gunbai_game::{Budget, Limit};

use super::{Edge, Graph, Lists, Node, Owner};

/// Numbers a few nodes of a large graph from 0, in time for those few.
#[derive(Default)]
pub struct Numbering(Vec<u32>);

impl Numbering {
    pub const ABSENT: u32 = u32::MAX;

    /// Gives `work` each node's place in `members`, or `ABSENT`.
    pub fn with<T>(&mut self, members: &[u32], work: impl FnOnce(&Self) -> T) -> T {
        let needed = members.iter().max().map_or(0, |&last| last as usize + 1);
        self.0.resize(needed.max(self.0.len()), Self::ABSENT);
        members.iter().zip(0..).for_each(|(&id, place)| self.0[id as usize] = place);
        let result = work(self);
        members.iter().for_each(|&id| self.0[id as usize] = Self::ABSENT);
        result
    }

    #[inline]
    pub fn place(&self, id: u32) -> u32 {
        self.0.get(id as usize).copied().unwrap_or(Self::ABSENT)
    }
}

pub struct Region {
    /// An edge that leaves the region points past these nodes, into `exits`.
    pub graph: Graph,
    /// The whole graph's node for each edge that leaves.
    pub exits: Vec<u32>,
    /// For each node, the nodes that lead to it, and by which of their edges.
    sources: OnceCell<Lists<(u32, u32)>>,
}

/// What an edge is to [`Region::attract`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Good,
    Shut,
    /// Good once its target, which must be in the region, has been attracted.
    AsItsTarget,
}

impl Region {
    pub fn new(whole: &Graph, members: &[u32], numbering: &mut Numbering) -> Self {
        let (mut graph, mut exits) = (Graph::default(), Vec::new());
        graph.nodes.reserve(members.len());
        graph.edges.reserve(members.iter().map(|&id| whole.node(id).len as usize).sum());
        numbering.with(members, |numbering| {
            for &id in members {
                graph.nodes.push(Node { start: graph.edges.len() as u32, ..*whole.node(id) });
                graph.edges.extend(whole.edges(id).iter().map(|&Edge { target, label }| {
                    let mut place = numbering.place(target);
                    if place == Numbering::ABSENT {
                        place = (members.len() + exits.len()) as u32;
                        exits.push(target);
                    }
                    Edge { target: place, label }
                }));
            }
        });
        Self { graph, exits, sources: OnceCell::new() }
    }

    /// Other edges between the same nodes and exits.
    pub fn with_graph(&self, graph: Graph) -> Self {
        Self { graph, exits: self.exits.clone(), sources: OnceCell::new() }
    }

    /// The whole graph's node that `edge` leads to, if it leaves the region.
    #[inline]
    pub fn exit(&self, edge: Edge) -> Option<u32> {
        (edge.target as usize).checked_sub(self.graph.nodes.len()).map(|exit| self.exits[exit])
    }

    /// Good if it leaves the region.
    #[inline]
    pub fn way_out(&self, edge: Edge) -> Way {
        if (edge.target as usize) < self.graph.nodes.len() { Way::AsItsTarget } else { Way::Good }
    }

    /// How many good edges a node needs if the owners in `opposing` avoid them.
    pub fn needs(&self, id: u32, opposing: &[Owner]) -> u32 {
        let node = self.graph.node(id);
        if opposing.contains(&node.owner) { node.len } else { 1 }
    }

    /// A node is attracted once it has as many good edges as it `needs`. Gives for each such node
    /// the edge that completed it. `way` takes a node, and the index and value of an edge.
    pub fn attract(
        &self,
        needs: impl Fn(u32) -> u32,
        way: impl Fn(u32, u32, Edge) -> Way,
    ) -> Vec<Option<u32>> {
        let mut missing: Vec<u32> = self.graph.ids().map(needs).collect();
        let mut attracted: Vec<_> =
            missing.iter().map(|&count| (count == 0).then_some(0)).collect();
        let mut queue: Vec<u32> =
            self.graph.ids().filter(|&id| missing[id as usize] == 0).collect();
        let mut count = |id: u32, index: u32, queue: &mut Vec<u32>| {
            let missing = &mut missing[id as usize];
            if *missing == 1 {
                attracted[id as usize] = Some(index);
                queue.push(id);
            }
            *missing = missing.saturating_sub(1);
        };
        for (id, index, edge) in self.all_edges() {
            if way(id, index, edge) == Way::Good {
                count(id, index, &mut queue);
            }
        }
        // Breadth first, so that the edges found are short ways out.
        let mut next = 0;
        while let Some(&target) = queue.get(next) {
            next += 1;
            for &(id, index) in &self.sources()[target as usize] {
                if way(id, index, self.graph.edges(id)[index as usize]) == Way::AsItsTarget {
                    count(id, index, &mut queue);
                }
            }
        }
        attracted
    }

    /// `None` for the nodes from which the players together can stay in the region for ever, along
    /// edges that `is_allowed`.
    pub fn forced_out(&self, is_allowed: impl Fn(Edge) -> bool) -> Vec<Option<u32>> {
        self.attract(
            |id| self.needs(id, &[Owner::Max, Owner::Min]),
            |_, _, edge| if is_allowed(edge) { self.way_out(edge) } else { Way::Good },
        )
    }

    /// An edge to take at each node from which the players together can be sure to leave, and by no
    /// exit that `is_bad`. It gives up by turns the nodes that cannot avoid a bad one, and those with
    /// no other way out.
    pub fn sure_ways_out(
        &self,
        is_bad: impl Fn(u32) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Option<u32>>, Limit> {
        let mut ways_out = vec![Some(0); self.graph.nodes.len()];
        let way = |edge: Edge, wants_bad: bool| match self.exit(edge) {
            Some(exit) if is_bad(exit) == wants_bad => Way::Good,
            Some(_) => Way::Shut,
            None => Way::AsItsTarget,
        };
        loop {
            budget.check()?;
            let doomed = self.attract(
                |id| ways_out[id as usize].map_or(0, |_| self.needs(id, &[Owner::Max, Owner::Min])),
                |_, _, edge| way(edge, true),
            );
            ways_out = self.attract(
                |id| if doomed[id as usize].is_some() { u32::MAX } else { 1 },
                |_, _, edge| way(edge, false),
            );
            if doomed.iter().zip(&ways_out).all(|(doomed, out)| doomed.is_some() || out.is_some()) {
                return Ok(ways_out);
            }
        }
    }

    fn all_edges(&self) -> impl Iterator<Item = (u32, u32, Edge)> + Clone {
        let numbered = |id| self.graph.edges(id).iter().zip(0..).map(move |(&e, at)| (id, at, e));
        self.graph.ids().flat_map(numbered)
    }

    pub fn sources(&self) -> &Lists<(u32, u32)> {
        self.sources.get_or_init(|| {
            let inner = self.all_edges().filter(|&(.., edge)| self.exit(edge).is_none());
            Lists::grouped(self.graph.nodes.len(), inner.map(|(id, at, e)| (e.target, (id, at))))
        })
    }
}
