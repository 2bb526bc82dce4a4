//! Merging nodes that have the same future, as positions do that differ only in what no longer matters.
//!
//! Components are taken from the last of play to the first. One that is a copy of an earlier one, with
//! the same ways out, is that one. A node that only hands play on is the node that it hands it to.

use std::hash::BuildHasher;
use std::ops::Range;

use gunbai_game::{Budget, Limit};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Components, Edge, Graph, Label, Node, Owner, Part, Status};

/// The given nodes, with which a quotient starts.
const GIVEN: [Status; 3] = [Status::Zero, Status::One, Status::Unexplored];
const NO_CLASS: u32 = u32::MAX;
/// It gives up once it has kept this many more than three nodes in four.
const SLACK: usize = 1 << 13;

pub struct Quotient {
    pub graph: Graph,
    pub components: Components,
    /// For each node of the whole graph, the node here that has its value.
    pub classes: Vec<u32>,
    /// The decisions whose options match those of their class, one for one.
    pub decisions: Vec<u32>,
}

impl Quotient {
    /// `None` if it would be little smaller, or if some value is infinite. O(nodes + edges).
    pub fn new(
        whole: &Graph,
        components: &Components,
        labels: &[Label],
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        budget.make_room(size_of_val(&*whole.nodes) + size_of_val(&*whole.edges))?;
        let mut classes = Vec::with_capacity(whole.nodes.len());
        for node in &whole.nodes {
            classes.push(match GIVEN.iter().position(|&given| given == node.status) {
                Some(class) => class as u32,
                None if node.status == Status::Live => NO_CLASS,
                None => return Ok(None),
            });
        }
        let mut graph = Graph { unexplored_wins: whole.unexplored_wins, ..Graph::default() };
        for status in GIVEN {
            let id = graph.push_sink();
            graph.node_mut(id).status = status;
        }
        let components_so_far = Components { order: Vec::new(), cycles: Vec::new() };
        let mut merger = Merger {
            whole,
            is_free: labels.iter().map(|label| label.score().sign().is_eq()).collect(),
            quotient: Self { graph, components: components_so_far, classes, decisions: Vec::new() },
            known: HashTable::new(),
            signatures: Default::default(),
            hasher: DefaultHashBuilder::default(),
        };
        for part in components.parts() {
            let (range, size, is_cyclic) = match part {
                Part::Acyclic(range) => (range, 1, false),
                Part::Cyclic(_, range) => (range, usize::MAX, true),
            };
            let mut seen = range.start;
            for members in components.order[range].chunks(size) {
                budget.check()?;
                seen += members.len();
                merger.add(members, is_cyclic);
                if merger.quotient.components.order.len() > SLACK + seen / 4 * 3 {
                    return Ok(None);
                }
            }
        }
        let kept = merger.quotient.components.order.len();
        Ok((4 * kept < 3 * components.order.len()).then_some(merger.quotient))
    }
}

struct Merger<'a> {
    whole: &'a Graph,
    /// For each label, whether it has no reward.
    is_free: Vec<bool>,
    quotient: Quotient,
    /// The nodes of each component so far, after its hash.
    known: HashTable<(u64, Range<u32>)>,
    hasher: DefaultHashBuilder,
    signatures: [Vec<u64>; 2],
}

impl Merger<'_> {
    #[inline]
    fn add(&mut self, members: &[u32], is_cyclic: bool) {
        if !is_cyclic && let Some(class) = self.only_way_on(members[0]) {
            self.quotient.classes[members[0] as usize] = class;
            return;
        }
        let Quotient { graph, components, classes, decisions } = &mut self.quotient;
        let (first, first_edge) = (graph.nodes.len() as u32, graph.edges.len());
        members.iter().zip(first..).for_each(|(&id, class)| classes[id as usize] = class);
        for &id in members {
            let (node, start) = (*self.whole.node(id), graph.edges.len());
            let merged = |edge: &Edge| Edge { target: classes[edge.target as usize], ..*edge };
            graph.edges.extend(self.whole.edges(id).iter().map(merged));
            match node.owner {
                Owner::Chance => {
                    graph.edges[start..].sort_unstable_by_key(|edge| (edge.target, edge.label))
                }
                _ => decisions.push(id),
            }
            graph.nodes.push(Node { start: start as u32, ..node });
        }

        let own = first..graph.nodes.len() as u32;
        let [signature, other_signature] = &mut self.signatures;
        sign(graph, own.clone(), signature);
        let hash = self.hasher.hash_one(&signature[..]);
        let is_same = |(other_hash, other): &(u64, Range<u32>)| {
            *other_hash == hash && {
                sign(graph, other.clone(), other_signature);
                signature == other_signature
            }
        };
        if let Some((_, original)) = self.known.find(hash, is_same) {
            members
                .iter()
                .zip(original.clone())
                .for_each(|(&id, class)| classes[id as usize] = class);
            graph.nodes.truncate(first as usize);
            graph.edges.truncate(first_edge);
            return;
        }
        let start = components.order.len();
        components.order.extend(own.clone());
        components.cycles.extend(is_cyclic.then_some(start..components.order.len()));
        self.known.insert_unique(hash, (hash, own), |(hash, _)| *hash);
    }

    /// The class to which every edge leads, if none has a reward.
    #[inline]
    fn only_way_on(&self, id: u32) -> Option<u32> {
        let class_of = |edge: &Edge| self.quotient.classes[edge.target as usize];
        let edges = self.whole.edges(id);
        let class = class_of(edges.first()?);
        let is_alike = |edge: &Edge| class_of(edge) == class && self.is_free[edge.label as usize];
        edges.iter().all(is_alike).then_some(class)
    }
}

/// Sets `words` to what is equal for two components only if one is a copy of the other.
#[inline]
fn sign(graph: &Graph, members: Range<u32>, words: &mut Vec<u64>) {
    let first = members.start;
    words.clear();
    for id in members {
        let Node { owner, len, .. } = *graph.node(id);
        words.push((owner as u64) << 32 | u64::from(len));
        for &Edge { target, label } in graph.edges(id) {
            let target = target.checked_sub(first).map_or(target, |member| !member);
            words.push(u64::from(target) << 32 | u64::from(label));
        }
    }
}
