//! A quick look at the positions near one, from which to suggest questions.

use std::collections::{HashSet, VecDeque};

use gunbai_game::{Game as _, Offer, Play};
use gunbai_rules::{Argument, Instance};

use crate::error::Error;
use crate::question::{Ask, Case, Question, position_or_start};

/// It takes a millisecond or two.
const MOST_POSITIONS: usize = 4000;
/// So that one wide position does not use them all up.
const MOST_TARGETS: u64 = 200;

/// Asks for the [`Terrain`] around a position, or around the game's `start`.
#[derive(Clone, Debug)]
pub struct Survey(pub Option<String>);

/// What a breadth-first look at a few thousand positions has met.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    /// In the order in which they were met.
    pub states: Vec<Sighting>,
    /// The same for only the positions that offer more than one decision.
    pub choices: Vec<Sighting>,
    /// Whether it has seen every position.
    pub is_whole: bool,
    /// Whether the game ends at one of those that it has seen.
    pub has_end: bool,
    /// Whether it has stopped at a fault of the rules. The question that is suggested will say what is wrong.
    pub has_fault: bool,
}

/// The positions of one state that were met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The state's name.
    pub name: String,
    /// The name of each argument, and its text in the first position.
    pub arguments: Vec<(String, String)>,
    /// The indices of the arguments that are ints.
    pub ints: Vec<usize>,
    /// The arguments of each position, with a number in place of a list.
    pub seen: Vec<Vec<i64>>,
}

impl Question for Survey {
    type Answer = Terrain;
}

impl Ask<Terrain> for Survey {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.0.as_deref())
    }

    fn play(&self) -> Play {
        Play::Normal
    }

    fn counts_steps(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, .. }: Case) -> Result<Terrain, Error> {
        let game = solver.game_mut();
        let width = game.width();
        let mut queue: VecDeque<Vec<i64>> =
            game.parts(query)?.chunks(width).take(MOST_POSITIONS).map(Into::into).collect();
        let mut seen: HashSet<Vec<i64>> = queue.iter().cloned().collect();
        let mut terrain = Terrain { is_whole: true, ..Terrain::default() };
        let (mut offer, mut target) = (Offer::new(width), Vec::new());
        while let Some(position) = queue.pop_front() {
            offer.clear();
            let error = game.expand(&position, &mut offer).err();
            if !game.is_partway(&position) {
                record(&mut terrain.states, game, &position);
                if error.is_none() && has_choice(&offer) {
                    record(&mut terrain.choices, game, &position);
                }
            }
            if let Some(error) = error {
                let has_fault = !matches!(error, gunbai_game::Error::Limit(_));
                return Ok(Terrain { is_whole: false, has_fault, ..terrain });
            }
            terrain.has_end |= offer.branches().next().is_none();
            for branch in offer.branches() {
                terrain.has_end |= branch.ending().is_some();
                terrain.is_whole &= branch.count() <= MOST_TARGETS;
                for index in 0..branch.count().min(MOST_TARGETS) {
                    branch.target(index, &mut target);
                    for part in target.chunks(width) {
                        if seen.len() >= MOST_POSITIONS {
                            terrain.is_whole = false;
                        } else if seen.insert(part.into()) {
                            queue.push_back(part.into());
                        }
                    }
                }
            }
        }
        Ok(terrain)
    }
}

fn has_choice(offer: &Offer) -> bool {
    let decisions = offer.branches().filter(|branch| branch.amounts().0.is_none());
    decisions.take(2).map(|branch| branch.count().min(2)).sum::<u64>() > 1
}

fn record(states: &mut Vec<Sighting>, game: &Instance, position: &[i64]) {
    let (name, arguments) = game.arguments(position);
    let at = states.iter().position(|state| state.name == name).unwrap_or_else(|| {
        let text = |own: &Argument| (own.name.into(), game.describe_argument(position, own));
        states.push(Sighting {
            name: name.into(),
            arguments: arguments.iter().map(text).collect(),
            ints: (0..arguments.len()).filter(|&at| arguments[at].items.is_none()).collect(),
            seen: Vec::new(),
        });
        states.len() - 1
    });
    states[at].seen.push(arguments.iter().map(|argument| position[argument.index]).collect());
}
