//! A game as every solver here sees it. A node is a position with the player to move. Its value is
//! the expected total of the rewards along the edges, plus the given value of the node where play
//! stops. `Max` wants it large, and `Min` small.

mod components;
mod end_components;
mod lists;
mod quotient;
mod region;

use gunbai_game::Ratio;
use gunbai_game::amount::Amount;

pub use self::components::{Components, Part};
pub use self::lists::Lists;
pub use self::quotient::Quotient;
pub use self::region::{Numbering, Region, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Chance,
    Max,
    Min,
}

/// A node that is not `Live` has a given value, and its edges are not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Live,
    Zero,
    One,
    /// Worth 0 or 1, as [`Graph::unexplored_wins`] says.
    Unexplored,
    /// No way of playing from here is sure to end. No live node leads to it.
    Endless,
    /// `Max` can expect as much as they like.
    Unbounded,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub start: u32,
    pub len: u32,
    /// Which of its edges its owner takes. Whatever `Min` does, `Max`'s choices must bring play to
    /// a given node with probability 1; that is what makes the equations solvable.
    pub chosen: u32,
    pub owner: Owner,
    pub status: Status,
    /// Whether the starting player's opponent is to move.
    pub is_second: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: u32,
    pub label: u32,
}

/// What edges share, so that each fraction is stored and converted once.
#[derive(Clone, Debug)]
pub struct Label {
    /// 1 for a decision.
    pub probability: Amount,
    /// The mover's scores, by the position and by the branch.
    pub scores: [Amount; 2],
    /// Whether those count against `Max`.
    pub is_negated: bool,
    /// The probability, roughly.
    pub likelihood: f64,
}

impl Label {
    /// `reward` is `Max`'s.
    pub fn new(probability: Ratio, reward: Ratio) -> Self {
        let likelihood = probability.to_f64_fast();
        let scores = [reward.into(), Amount::ZERO];
        Self { probability: probability.into(), scores, is_negated: false, likelihood }
    }

    /// The same chance, with another reward for `Max`.
    pub fn with_reward(&self, reward: Amount) -> Self {
        Self { scores: [reward, Amount::ZERO], is_negated: false, ..self.clone() }
    }

    pub fn without_rewards(labels: &[Self]) -> Vec<Self> {
        labels.iter().map(|label| label.with_reward(Amount::ZERO)).collect()
    }

    /// `Max`'s.
    pub fn reward(&self) -> Ratio {
        if self.is_negated { -self.score().ratio() } else { self.score().ratio() }
    }

    /// What the mover scores.
    pub fn score(&self) -> Amount {
        self.scores[0].add(1, &self.scores[1])
    }

    /// The probability, and its product with `Max`'s reward.
    pub fn weight(&self) -> (Ratio, Ratio) {
        let probability = self.probability.ratio();
        let gain = &probability * self.reward();
        (probability, gain)
    }
}

/// An edge may point past the last node, to a value that the caller supplies.
#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub unexplored_wins: bool,
}

impl Graph {
    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }

    #[inline]
    pub fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, id: u32) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub fn edges(&self, id: u32) -> &[Edge] {
        let Node { start, len, .. } = *self.node(id);
        &self.edges[start as usize..][..len as usize]
    }

    /// The edges that play can take, given the choices.
    #[inline]
    pub fn played(&self, id: u32) -> &[Edge] {
        let Node { start, len, chosen, owner, .. } = *self.node(id);
        let len = if owner == Owner::Chance { len } else { 1 };
        &self.edges[(start + chosen) as usize..][..len as usize]
    }

    pub fn live(&self) -> impl Iterator<Item = u32> {
        self.ids().filter(|&id| self.node(id).status == Status::Live)
    }

    /// Adds a live node, which takes its first edge.
    pub fn push(&mut self, owner: Owner, edges: impl IntoIterator<Item = Edge>) -> u32 {
        let id = self.nodes.len() as u32;
        let status = Status::Live;
        self.nodes.push(Node { start: 0, len: 0, chosen: 0, owner, status, is_second: false });
        self.replace(id, owner, edges);
        id
    }

    /// Adds a node where play stops, which is worth 0.
    pub fn push_sink(&mut self) -> u32 {
        let id = self.push(Owner::Chance, []);
        self.node_mut(id).status = Status::Zero;
        id
    }

    /// Gives a node other edges, and has it take the first.
    pub fn replace(&mut self, id: u32, owner: Owner, edges: impl IntoIterator<Item = Edge>) {
        let start = self.edges.len() as u32;
        self.edges.extend(edges);
        let len = self.edges.len() as u32 - start;
        *self.node_mut(id) = Node { start, len, chosen: 0, owner, ..*self.node(id) };
    }

    /// The same nodes, with the owners and the edges that `node` gives.
    pub fn rebuilt(&self, mut node: impl FnMut(u32) -> (Owner, Vec<Edge>)) -> Self {
        let mut graph = Self { nodes: self.nodes.clone(), ..Self::default() };
        for id in self.ids() {
            let (owner, edges) = node(id);
            graph.replace(id, owner, edges);
        }
        graph
    }

    /// The Markov chain in which the choices are the only way on.
    pub fn chain(&self) -> Self {
        let mut chain = self.clone();
        for node in chain.nodes.iter_mut().filter(|node| node.owner != Owner::Chance) {
            let (start, owner) = (node.start + node.chosen, Owner::Chance);
            *node = Node { start, len: 1, chosen: 0, owner, ..*node };
        }
        chain
    }

    /// The live nodes at which there is something to decide.
    pub fn decisions(&self) -> impl Iterator<Item = u32> {
        self.ids().filter(|&id| {
            let node = self.node(id);
            node.owner != Owner::Chance && node.len > 1 && node.status == Status::Live
        })
    }

    /// The nodes from one of `starts` to the nearest that `is_goal`.
    pub fn shortest_play(&self, starts: &[u32], is_goal: impl Fn(u32) -> bool) -> Option<Vec<u32>> {
        let mut parents = vec![None; self.nodes.len()];
        starts.iter().for_each(|&start| parents[start as usize] = Some(start));
        let mut queue = std::collections::VecDeque::from(starts.to_vec());
        while let Some(id) = queue.pop_front() {
            if is_goal(id) {
                let parent = |&id: &u32| parents[id as usize].filter(|&parent| parent != id);
                let mut play: Vec<u32> = std::iter::successors(Some(id), parent).collect();
                play.reverse();
                return Some(play);
            }
            for edge in self.edges(id) {
                parents[edge.target as usize].get_or_insert_with(|| {
                    queue.push_back(edge.target);
                    id
                });
            }
        }
        None
    }

    #[inline]
    pub fn is_worth_one(&self, id: u32) -> bool {
        match self.node(id).status {
            Status::Unexplored => self.unexplored_wins,
            status => status == Status::One,
        }
    }
}
