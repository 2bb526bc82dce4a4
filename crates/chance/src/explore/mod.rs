//! From a game to its graph.

mod labels;
mod likeliest;
mod positions;

use gunbai_game::amount::Amount;
use gunbai_game::{Branch, Budget, Ending, Error, Game, Limit, Offer, Turn, abridged_play};

use self::labels::Labels;
use self::likeliest::Likeliest;
use self::positions::Positions;
use crate::answer::{Decision, Player, Target};
use crate::error::{Cause, ChanceError};
use crate::graph::{Edge, Graph, Label, Node, Owner, Status};
use crate::question::Question;

/// The first nodes are the endings, as the starting player sees them.
const ENDINGS: [Ending; 3] = [Ending::Win, Ending::Lose, Ending::Draw];
/// Leaves room to number a region's exits after its nodes.
const MOST_EDGES: usize = 1 << 31;

pub struct Explorer<'a> {
    pub game: &'a mut dyn Game,
    pub graph: Graph,
    pub roots: Vec<u32>,
    /// Without it, nodes are expanded in the order in which they were met, which is far quicker.
    likeliest: Option<Likeliest>,
    /// Every node before this has been tried.
    cursor: u32,
    question: Question,
    positions: Positions,
    labels: Labels,
    budget: Budget,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a mut dyn Game, question: Question, budget: Budget) -> Self {
        let mut explorer = Self {
            positions: Positions::new(game.width(), ENDINGS.len() as u32),
            game,
            graph: Graph::default(),
            roots: Vec::new(),
            likeliest: None,
            cursor: 0,
            question,
            labels: Labels::default(),
            budget,
        };
        for ending in ENDINGS {
            let wins = ending == Ending::Win && !question.counts_scores;
            explorer.add_node(if wins { Status::One } else { Status::Zero }, false);
        }
        explorer
    }

    pub fn add_root(&mut self, position: &[i64]) -> Result<(), Limit> {
        assert_eq!(position.len(), self.game.width(), "a position must have the game's width");
        self.node_of(position, false).map(|root| self.roots.push(root))
    }

    /// Chooses the order. The likeliest can come first only from the very start.
    pub fn take_likeliest_first(&mut self, is_wanted: bool) {
        self.cursor = 0;
        self.likeliest = (is_wanted && self.graph.edges.is_empty()).then(|| {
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
        mut overflow: Option<&mut Option<ChanceError>>,
    ) -> Result<bool, ChanceError> {
        let (mut offer, mut target) = (Offer::new(self.game.width()), Vec::new());
        while self.graph.nodes.len() < size {
            let Some(id) = self.next_unexplored() else { return Ok(true) };
            let start = self.graph.edges.len();
            let Err(cause) = self.expand(id, &mut offer, &mut target) else { continue };
            self.graph.edges.truncate(start);
            match (&cause, &mut overflow) {
                (Cause::Game(Error::Overflow(_)), Some(first)) => {
                    first.get_or_insert_with(|| self.blame(cause, &self.graph, id));
                }
                (Cause::Game(Error::Limit(_)), _) => {
                    return Err(ChanceError { cause, play: vec![self.describe(id)] });
                }
                _ => return Err(self.blame(cause, &self.graph, id)),
            }
        }
        Ok(false)
    }

    /// The finished graph and its labels.
    pub fn finish(&mut self) -> (Graph, Vec<Label>) {
        self.positions.close();
        self.likeliest = None;
        (std::mem::take(&mut self.graph), std::mem::take(&mut self.labels).all)
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels.all
    }

    pub fn describe(&self, id: u32) -> String {
        self.game.describe(self.positions.get(id))
    }

    /// An error at a node, with a shortest line of play that reaches it.
    pub fn blame(&self, cause: Cause, graph: &Graph, id: u32) -> ChanceError {
        let play = graph.shortest_play(&self.roots, |reached| reached == id).unwrap_or(vec![id]);
        ChanceError { cause, play: self.describe_play(&play) }
    }

    pub fn describe_play(&self, play: &[u32]) -> Vec<String> {
        abridged_play(play, |&id| self.describe(id))
    }

    /// The decision that `graph` has chosen at a node, if a player decides there.
    pub fn decision(&self, graph: &Graph, labels: &[Label], id: u32) -> Option<Decision<'_>> {
        let node = graph.node(id);
        if node.owner == Owner::Chance || matches!(node.status, Status::Endless | Status::Unbounded)
        {
            return None;
        }
        let Edge { target, label } = graph.played(id)[0];
        let turn =
            if graph.node(target).is_second == node.is_second { Turn::Stays } else { Turn::Passes };
        Some(Decision {
            position: self.positions.get(id),
            player: if node.is_second { Player::Second } else { Player::First },
            target: match ENDINGS.get(target as usize) {
                Some(&ending) => Target::End(seen_by_other(ending, node.is_second)),
                None => Target::Position(self.positions.get(target), turn),
            },
            score: labels[label as usize].scores[1].ratio(),
        })
    }

    fn next_unexplored(&mut self) -> Option<u32> {
        loop {
            let id = match &mut self.likeliest {
                Some(likeliest) => likeliest.pop()?,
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

    fn expand(&mut self, id: u32, offer: &mut Offer, target: &mut Vec<i64>) -> Result<(), Cause> {
        self.budget.check()?;
        offer.clear();
        self.game.expand(self.positions.get(id), offer)?;
        let (start, is_second) = (self.graph.edges.len(), self.graph.node(id).is_second);
        let own_score = self.counted(offer.score_amount());
        let is_negated = self.question.counts_scores && is_second != self.question.is_minimised;

        let (mut total, mut has_chances, mut has_decisions) = (Amount::ZERO, false, false);
        for branch in offer.branches() {
            let (probability, score) = branch.amounts();
            if let Some(probability) = probability {
                (total, has_chances) = (total.add(1, probability), true);
                match probability.sign() {
                    std::cmp::Ordering::Less => return Err(Cause::NegativeProbability),
                    std::cmp::Ordering::Equal => continue,
                    std::cmp::Ordering::Greater => {}
                }
            }
            has_decisions |= probability.is_none();
            let scores = [own_score, self.counted(score)];
            let label = self.labels.number(probability.unwrap_or(&Amount::ONE), scores, is_negated);
            self.add_edges(branch, label, is_second, target)?;
        }
        if has_decisions && total.sign().is_ne() {
            return Err(Cause::Mixed);
        }
        if has_chances && !has_decisions && total.order(&Amount::ONE).is_ne() {
            return Err(Cause::Total(total.ratio().into()));
        }

        let mut status = Status::Live;
        if self.graph.edges.len() == start {
            let stuck = if self.question.is_misere { Ending::Win } else { Ending::Lose };
            let target = ending_node(offer.ending().unwrap_or(stuck), is_second);
            if own_score.sign().is_eq() {
                status = self.graph.node(target).status;
            } else {
                let label =
                    self.labels.number(&Amount::ONE, [own_score, &Amount::ZERO], is_negated);
                self.graph.edges.push(Edge { target, label });
            }
        }
        let is_min = is_second != (self.question.is_minimised && !self.question.is_negated());
        let decider = if is_min { Owner::Min } else { Owner::Max };
        let owner = if has_decisions { decider } else { Owner::Chance };
        let (start, len) = (start as u32, (self.graph.edges.len() - start) as u32);
        *self.graph.node_mut(id) = Node { start, len, chosen: 0, owner, status, is_second };
        if let Some(likeliest) = &mut self.likeliest {
            likeliest.follow(id, &self.graph, &self.labels.all);
        }
        Ok(())
    }

    #[inline]
    fn add_edges(
        &mut self,
        branch: Branch,
        label: u32,
        was_second: bool,
        position: &mut Vec<i64>,
    ) -> Result<(), Cause> {
        let is_second = was_second != (branch.turn() == Turn::Passes);
        for index in 0..branch.count() {
            branch.target(index, position);
            let target = match branch.ending() {
                Some(ending) => ending_node(ending, is_second),
                None if position.len() != self.positions.get(0).len() => return Err(Cause::Sum),
                None => self.node_of(position, is_second)?,
            };
            if self.graph.edges.len() >= MOST_EDGES {
                return Err(Limit::States.into());
            }
            self.budget.check()?;
            self.graph.edges.push(Edge { target, label });
        }
        Ok(())
    }

    #[inline]
    fn node_of(&mut self, position: &[i64], is_second: bool) -> Result<u32, Limit> {
        let id = self.positions.number(position, is_second, &self.budget)?;
        if id as usize == self.graph.nodes.len() {
            self.add_node(Status::Unexplored, is_second);
        }
        Ok(id)
    }

    fn add_node(&mut self, status: Status, is_second: bool) {
        let owner = Owner::Chance;
        self.graph.nodes.push(Node { start: 0, len: 0, chosen: 0, owner, status, is_second });
    }

    #[inline]
    fn counted<'s>(&self, score: Option<&'s Amount>) -> &'s Amount {
        score.filter(|_| self.question.counts_scores).unwrap_or(&Amount::ZERO)
    }
}

/// The node for an ending of the player to move.
fn ending_node(ending: Ending, is_second: bool) -> u32 {
    let ending = seen_by_other(ending, is_second);
    ENDINGS.iter().position(|&other| other == ending).expect("every ending is listed") as u32
}

fn seen_by_other(ending: Ending, is_other: bool) -> Ending {
    match ending {
        Ending::Win if is_other => Ending::Lose,
        Ending::Lose if is_other => Ending::Win,
        same => same,
    }
}
