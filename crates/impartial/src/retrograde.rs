//! Retrograde analysis: the winners of a game with cycles, worked backwards from its endings.
//!
//! A position is won once one option is known to win, and lost once all are known to lose. Whatever
//! is never decided is a draw. It takes time and memory for every move.

use std::cell::OnceCell;
use std::collections::VecDeque;

use gunbai_game::{Budget, Game, Limit, Offer, Play, Turn};

use crate::cycles::Cycles;
use crate::error::{Cause, Kind};
use crate::numbering::Numbering;
use crate::stop::Stop;
use crate::value::Winner;

/// The first nodes are the three endings, numbered by their winner's code.
const ENDINGS: [Winner; 3] = [Winner::Second, Winner::First, Winner::Draw];

/// A node's number, and in the lowest bit whether the turn stays.
#[derive(Clone, Copy, Default)]
struct Edge(u32);

impl Edge {
    fn new(node: usize, turn: Turn) -> Result<Self, Limit> {
        let edge = 2 * node + usize::from(turn == Turn::Stays);
        u32::try_from(edge).map(Self).map_err(|_| Limit::States)
    }

    fn node(self) -> usize {
        self.0 as usize / 2
    }

    fn turn(self) -> Turn {
        if self.0 % 2 == 1 { Turn::Stays } else { Turn::Passes }
    }
}

/// Each node's edges, end to end.
#[derive(Default)]
struct Edges {
    ends: Vec<usize>,
    edges: Vec<Edge>,
}

impl Edges {
    fn of(&self, node: usize) -> &[Edge] {
        &self.edges[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    fn reversed(&self, budget: &Budget) -> Result<Self, Limit> {
        budget.make_room(size_of_val(&self.edges[..]) + size_of_val(&self.ends[..]))?;
        // Each entry starts at its node's first slot, and has moved to its end when all are filled.
        let mut ends = vec![0; self.ends.len()];
        self.edges.iter().for_each(|edge| ends[edge.node()] += 1);
        ends.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
        let mut edges = vec![Edge::default(); self.edges.len()];
        for node in 0..self.ends.len() {
            budget.check()?;
            for edge in self.of(node) {
                edges[ends[edge.node()]] = Edge::new(node, edge.turn())?;
                ends[edge.node()] += 1;
            }
        }
        Ok(Self { ends, edges })
    }
}

/// Every position that some roots lead to, solved.
pub struct Graph {
    numbers: Numbering,
    predecessors: Edges,
    winners: Vec<Winner>,
    /// The decisions until the end, if the winner hurries and the loser delays.
    lengths: Vec<u32>,
    cycles: OnceCell<Cycles>,
}

impl Graph {
    /// Takes time and memory in proportion to the moves. `roots` stand end to end.
    pub fn solve(
        game: &mut dyn Game,
        roots: &[i64],
        play: Play,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut builder = Builder::new(game, budget);
        for root in roots.chunks(builder.game.width()) {
            builder.node(root, None)?;
        }
        let mut offer = Offer::new(builder.game.width());
        while builder.successors.ends.len() < builder.found_from.len() {
            let node = builder.successors.ends.len();
            builder.expand(node, &mut offer, play).map_err(|stop| builder.reached(node, stop))?;
        }

        let Builder { numbers, successors, mut winners, .. } = builder;
        let predecessors = successors.reversed(budget)?;
        let nodes = 0..winners.len();
        let mut options_left: Vec<u32> =
            nodes.clone().map(|node| successors.of(node).len() as u32).collect();
        drop(successors);

        let mut lengths = vec![0; winners.len()];
        let mut decided: VecDeque<usize> =
            nodes.filter(|&node| winners[node] != Winner::Draw).collect();
        while let Some(node) = decided.pop_front() {
            budget.check()?;
            for edge in predecessors.of(node) {
                let (parent, result) = (edge.node(), winners[node].before(edge.turn()));
                options_left[parent] -= 1;
                if winners[parent] == Winner::Draw
                    && (result == Winner::First || options_left[parent] == 0)
                {
                    (winners[parent], lengths[parent]) = (result, lengths[node] + 1);
                    decided.push_back(parent);
                }
            }
        }
        Ok(Self { numbers, predecessors, winners, lengths, cycles: OnceCell::new() })
    }

    /// `None` if the roots do not lead there.
    pub fn node(&self, position: &[i64]) -> Option<usize> {
        Some(ENDINGS.len() + self.numbers.find(position)?)
    }

    pub fn winner(&self, node: usize) -> Winner {
        self.winners[node]
    }

    pub fn length(&self, node: usize) -> u32 {
        self.lengths[node]
    }

    /// Found when first asked for, since only listing the winning moves needs them.
    pub fn cycles(&self) -> &Cycles {
        let parents = |node| self.predecessors.of(node).iter().map(|edge| edge.node());
        self.cycles.get_or_init(|| Cycles::find(self.winners.len(), parents))
    }
}

/// Explores breadth first, so that nodes are expanded in the order of their numbers.
struct Builder<'a> {
    game: &'a mut dyn Game,
    budget: &'a Budget,
    numbers: Numbering,
    /// 0 for a root.
    found_from: Vec<u32>,
    successors: Edges,
    /// `Draw` until decided.
    winners: Vec<Winner>,
}

impl<'a> Builder<'a> {
    fn new(game: &'a mut dyn Game, budget: &'a Budget) -> Self {
        let numbers = Numbering::new(game.width());
        let successors = Edges { ends: vec![0; ENDINGS.len()], edges: Vec::new() };
        let found_from = vec![0; ENDINGS.len()];
        Self { game, budget, numbers, found_from, successors, winners: ENDINGS.to_vec() }
    }

    #[inline]
    fn node(&mut self, position: &[i64], from: Option<usize>) -> Result<usize, Limit> {
        let node = ENDINGS.len() + self.numbers.number(position, self.budget)?;
        if node == self.found_from.len() {
            self.found_from.push(from.map_or(0, |from| from as u32));
            self.budget.hold_states((self.found_from.len() - ENDINGS.len()) as u64)?;
        }
        Ok(node)
    }

    fn expand(&mut self, node: usize, offer: &mut Offer, play: Play) -> Result<(), Stop> {
        self.budget.check()?;
        offer.clear();
        self.game.expand(self.numbers.position(node - ENDINGS.len()), offer)?;
        let mut target = Vec::new();
        for branch in offer.branches() {
            if branch.amounts().0.is_some() {
                return Err(Cause::Chance { line: branch.line() }.into());
            }
            if let Some(only) = branch.only_target().filter(|only| only.len() == self.numbers.width)
            {
                let next = self.node(only, Some(node))?;
                self.successors.edges.push(Edge::new(next, branch.turn())?);
                continue;
            }
            for index in 0..branch.count() {
                self.budget.check()?;
                branch.target(index, &mut target);
                let next = match target.len() / self.game.width() {
                    0 => branch.ending().map_or(Winner::without_moves(play), Winner::from) as usize,
                    1 => self.node(&target, Some(node))?,
                    _ => return Err(Stop::irregular(Kind::Split, branch.line())),
                };
                self.successors.edges.push(Edge::new(next, branch.turn())?);
            }
        }
        self.successors.ends.push(self.successors.edges.len());
        u32::try_from(self.successors.of(node).len()).map_err(|_| Limit::States)?;
        self.winners.push(match self.successors.of(node) {
            [] => offer.ending().map_or(Winner::without_moves(play), Winner::from),
            _ => Winner::Draw,
        });
        Ok(())
    }

    fn reached(&self, node: usize, stop: Stop) -> Stop {
        let back = std::iter::successors(Some(node), |&node| {
            Some(self.found_from[node] as usize).filter(|&from| from > 0)
        });
        let mut play: Vec<usize> = back.collect();
        play.reverse();
        stop.reached_by(&play, |&node| {
            self.game.describe(self.numbers.position(node - ENDINGS.len()))
        })
    }
}
