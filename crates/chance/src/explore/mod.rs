//! From a game to its graph.

mod expand;
mod labels;
mod likeliest;
mod positions;

use std::time::Duration;

use gunbai_game::{Budget, Ending, Error, Game, Limit, Offer, Turn, abridged_play};

pub use self::expand::ending_node;
use self::labels::Labels;
use self::likeliest::Likeliest;
use self::positions::ANY_WIDTH;
pub use self::positions::Positions;
use crate::answer::{Decision, Player, Target};
use crate::error::{Cause, SolveError};
use crate::graph::{Edge, Graph, Label, Owner, Status};
use crate::objective::Objective;

/// The first nodes are the endings, as the starting player sees them.
const ENDINGS: [Ending; 3] = [Ending::Win, Ending::Lose, Ending::Draw];
/// The game is asked about several nodes before any is recorded, so that cache misses overlap.
const BATCH: usize = 8;
/// An offer of this many words has misses enough.
const LARGE_OFFER: usize = 256;
/// How many nodes are explored between two looks at the time and the memory.
const BETWEEN_LOOKS: usize = 1 << 12;

pub struct Explorer<'a> {
    pub game: Box<dyn Game + 'a>,
    pub graph: Graph,
    pub roots: Vec<u32>,
    likeliest: Option<Likeliest>,
    /// Without `likeliest`, every node before this has been tried.
    cursor: u32,
    objective: Objective,
    positions: Positions,
    labels: Labels,
    budget: Budget,
}

impl<'a> Explorer<'a> {
    pub fn new(game: Box<dyn Game + 'a>, objective: Objective, budget: Budget) -> Self {
        let mut explorer = Self {
            positions: Positions::new(game.width(), ENDINGS.len() as u32),
            game,
            graph: Graph::default(),
            roots: Vec::new(),
            likeliest: None,
            cursor: 0,
            objective,
            labels: Labels::new(),
            budget,
        };
        for ending in ENDINGS {
            let wins = ending == Ending::Win && !objective.counts_scores;
            // In a symmetric graph a draw is unlike a loss, and is left open.
            let is_open = ending == Ending::Draw && objective.is_symmetric;
            let status = if wins { Status::One } else { Status::Zero };
            explorer.add_node(if is_open { Status::Unexplored } else { status }, false);
        }
        explorer
    }

    pub fn add_root(&mut self, position: &[i64]) -> Result<(), Limit> {
        assert_eq!(position.len(), self.game.width(), "a position must have the game's width");
        self.node_of::<ANY_WIDTH>(position, false).map(|root| self.roots.push(root))
    }

    /// The same, with the starting player's opponent to move.
    pub fn add_root_of_opponent(&mut self, position: &[i64]) -> Result<(), Limit> {
        self.node_of::<ANY_WIDTH>(position, true).map(|root| self.roots.push(root))
    }

    /// Forgets all but the roots. Unless the likeliest come first, nodes are expanded in the order
    /// in which they are met. That is far quicker, and leaves neighbours near in memory.
    pub fn start_over(&mut self, is_likeliest_first: bool) {
        let kept = self.roots.iter().max().map_or(ENDINGS.len(), |&last| last as usize + 1);
        self.positions.truncate(kept as u32);
        self.graph.edges.clear();
        self.graph.nodes.truncate(ENDINGS.len());
        (ENDINGS.len()..kept).for_each(|_| self.add_node(Status::Unexplored, false));
        self.cursor = ENDINGS.len() as u32;
        self.likeliest = is_likeliest_first.then(|| {
            let mut likeliest = Likeliest::default();
            self.roots.iter().for_each(|&root| likeliest.reach(root, 0.0));
            likeliest
        });
    }

    /// Expands nodes until the graph has `size`, and says whether none is left to try. A node that
    /// overflows is an error, unless there is a place to keep the first such error.
    pub fn grow(
        &mut self,
        size: usize,
        overflow: Option<&mut Option<SolveError>>,
    ) -> Result<bool, SolveError> {
        match self.positions.width::<ANY_WIDTH>() {
            1 => self.grow_with::<1>(size, overflow),
            2 => self.grow_with::<2>(size, overflow),
            3 => self.grow_with::<3>(size, overflow),
            4 => self.grow_with::<4>(size, overflow),
            _ => self.grow_with::<ANY_WIDTH>(size, overflow),
        }
    }

    /// Explores in the quick order, and says whether the game ends within `size` nodes, before half of
    /// the memory is taken, and with more time left than `reserve`. An overflow is no end.
    pub fn exhaust(&mut self, size: usize, reserve: Option<Duration>) -> Result<bool, SolveError> {
        self.start_over(false);
        let mut overflow = None;
        for part in (1..=size.div_ceil(BETWEEN_LOOKS)).map(|count| count * BETWEEN_LOOKS) {
            let is_short = |budget: &Budget| {
                budget.is_short_of_memory() || (reserve.is_some() && budget.time_left() <= reserve)
            };
            match self.grow(part, Some(&mut overflow)) {
                Ok(true) => return Ok(overflow.is_none()),
                Ok(false) if overflow.is_none() && !is_short(&self.budget) => {}
                Err(error) if !error.is_limit() || self.budget.check().is_err() => {
                    return Err(error);
                }
                _ => break,
            }
        }
        Ok(false)
    }

    fn grow_with<const WIDTH: usize>(
        &mut self,
        size: usize,
        mut overflow: Option<&mut Option<SolveError>>,
    ) -> Result<bool, SolveError> {
        let mut offers: [Offer; BATCH] = std::array::from_fn(|_| Offer::new(self.game.width()));
        let mut batch = Vec::new();
        while self.graph.nodes.len() < size {
            while batch.len() < BATCH
                && let Some(id) = self.next_unexplored(&batch)
            {
                let offer = &mut offers[batch.len()];
                match (self.ask::<WIDTH>(id, offer), &mut overflow) {
                    (Ok(()), _) => batch.push(id),
                    (Err(cause @ Cause::Game(Error::Overflow(_))), Some(first)) => {
                        first.get_or_insert_with(|| self.blame(cause, id));
                        self.budget.check()?;
                    }
                    (Err(cause), _) => return Err(self.blame(cause, id)),
                }
                if offer.words().len() > LARGE_OFFER && !batch.is_empty() {
                    break;
                }
            }
            if batch.is_empty() {
                return Ok(true);
            }
            for (id, offer) in batch.drain(..).zip(&offers) {
                self.record::<WIDTH>(id, offer).map_err(|cause| self.blame(cause, id))?;
                if let Some(likeliest) = &mut self.likeliest {
                    likeliest.follow(id, &self.graph, &self.labels.all);
                }
            }
        }
        Ok(false)
    }

    /// The finished graph and its labels.
    pub fn finish(&mut self) -> (Graph, Vec<Label>) {
        self.positions.close();
        self.likeliest = None;
        (std::mem::take(&mut self.graph), std::mem::replace(&mut self.labels, Labels::new()).all)
    }

    /// The same, with the numbering of its nodes.
    pub fn into_parts(self) -> (Positions, Graph, Vec<Label>) {
        (self.positions, self.graph, self.labels.all)
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels.all
    }

    /// `None` for an ending, and for a node that a solver has added.
    pub fn position(&self, id: u32) -> Option<&[i64]> {
        (ENDINGS.len() as u32..self.positions.count()).contains(&id).then(|| self.positions.get(id))
    }

    /// The largest number in the positions that were met last.
    pub fn magnitude(&self) -> u64 {
        let latest = (0..self.positions.count()).rev().take(BETWEEN_LOOKS);
        let positions = latest.filter_map(|id| self.position(id));
        positions.map(|position| self.game.magnitude(position)).max().unwrap_or(0)
    }

    pub fn describe(&self, id: u32) -> String {
        self.game.describe(self.positions.get(id))
    }

    /// An error at a node, with a shortest line of play that reaches it. At a limit there is no
    /// time or memory to look for that.
    fn blame(&self, cause: Cause, id: u32) -> SolveError {
        let play = match cause {
            Cause::Game(Error::Limit(_)) => None,
            _ => self.graph.shortest_play(&self.roots, |reached| reached == id),
        };
        SolveError { cause, play: self.describe_play(&play.unwrap_or(vec![id])) }
    }

    pub fn describe_play(&self, play: &[u32]) -> Vec<String> {
        let mut play: Vec<&[i64]> = play.iter().filter_map(|&id| self.position(id)).collect();
        // The last is where the fault lies, and shows what had been rolled.
        let last = play.pop();
        play.retain(|position| !self.game.is_partway(position));
        play.extend(last);
        abridged_play(&play, |position| self.game.describe(position))
    }

    /// The decision that `graph` has chosen at a node, if a player decides there.
    pub fn decision(&self, graph: &Graph, labels: &[Label], id: u32) -> Option<Decision<'_>> {
        let node = graph.node(id);
        if node.owner == Owner::Chance || matches!(node.status, Status::Endless | Status::Unbounded)
        {
            return None;
        }
        Some(self.option(graph, labels, id, graph.played(id)[0]))
    }

    /// The decision to take one edge of a node.
    pub fn option(&self, graph: &Graph, labels: &[Label], id: u32, edge: Edge) -> Decision<'_> {
        let (node, Edge { target, label }) = (graph.node(id), edge);
        let is_mirrored = self.objective.is_symmetric && labels[label as usize].is_negated;
        let passes = is_mirrored || graph.node(target).is_second != node.is_second;
        let turn = if passes { Turn::Passes } else { Turn::Stays };
        Decision {
            position: self.positions.get(id),
            player: if node.is_second { Player::Second } else { Player::First },
            target: match ENDINGS.get(target as usize) {
                Some(&ending) => Target::End(seen_by_other(ending, node.is_second)),
                None => Target::Position(self.positions.get(target), turn),
            },
            score: labels[label as usize].scores[1].ratio(),
        }
    }

    fn next_unexplored(&mut self, batch: &[u32]) -> Option<u32> {
        loop {
            let id = match &mut self.likeliest {
                Some(likeliest) => {
                    std::iter::from_fn(|| likeliest.pop()).find(|id| !batch.contains(id))?
                }
                None => {
                    self.graph.nodes.get(self.cursor as usize)?;
                    self.cursor += 1;
                    self.cursor - 1
                }
            };
            if self.graph.node(id).status == Status::Unexplored {
                return Some(id);
            }
        }
    }
}

fn seen_by_other(ending: Ending, is_other: bool) -> Ending {
    match ending {
        Ending::Win if is_other => Ending::Lose,
        Ending::Lose if is_other => Ending::Win,
        same => same,
    }
}
