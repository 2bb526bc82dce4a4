//! A match as the user sees it.

use gunbai_chance::{Appraisal, Player};
use gunbai_game::{Game as _, Outcome, Ratio, Turn};
use gunbai_impartial::Winner;
use gunbai_rules::Instance;

use super::board::{Board, Step};

/// A game at the point where it waits for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The parts of the position, as the rules write them.
    pub parts: Vec<String>,
    /// Who is to move.
    pub turn: Player,
    /// What the first and the second player have scored.
    pub scores: [Ratio; 2],
    /// To the player to move. There is none once the game is over, nor at a roll of a very large game.
    pub worth: Option<Worth>,
    /// What has happened, oldest first. Of a long game, it has the last thousand or two.
    pub log: Vec<Event>,
    /// What it waits for.
    pub next: Next,
}

/// What a player gets with best play from there on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// Who wins, with that player as `First`; and the Grundy value of the position, or of where the move leads.
    Winner(Winner, Option<u64>),
    /// The odds, or the score that is still to be expected, to about seven digits. NaN if there is none.
    Figure(f64),
}

/// A decision or a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Whose turn it was.
    pub player: Player,
    /// The part that was played in, if the position was a sum.
    pub from: Option<String>,
    /// What took its place, or `win`, `lose` or `end`.
    pub to: String,
    /// Its probability, unless the player decided.
    pub probability: Option<Ratio>,
    /// What the player scored by it.
    pub score: Ratio,
    /// The line of the rules that offered it, from 1.
    pub line: Option<u32>,
}

/// What a [`Scene`] waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// The user's decision.
    Decide {
        /// Those that were asked for, in the rules' order.
        moves: Vec<Offered>,
        /// How many there are in all.
        count: u128,
        /// What the solver would play.
        best: Offered,
    },
    /// The user's word to go on.
    Roll,
    /// Nothing.
    Over {
        /// `First` is the player who began. `Draw` is an `end`.
        winner: Winner,
        /// The result, if the rules name one.
        outcome: Option<Outcome>,
    },
}

/// A decision that the user can take.
#[derive(Clone, Debug, PartialEq)]
pub struct Offered {
    /// From 0.
    pub number: u128,
    /// The index of the part to play in.
    pub part: usize,
    /// What takes that part's place, or `win`, `lose` or `end`.
    pub to: String,
    /// Whether the same player goes on.
    pub keeps_turn: bool,
    /// What the player scores by it.
    pub score: Ratio,
    /// The line of the rules that offers it, from 1.
    pub line: Option<u32>,
    /// To the player who takes it.
    pub worth: Worth,
    /// Whether no other is better.
    pub is_best: bool,
}

impl Worth {
    pub(super) fn ties_with(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Winner(own, _), Self::Winner(other, _)) => own == other,
            (Self::Figure(own), Self::Figure(other)) if own.is_finite() && other.is_finite() => {
                (own - other).abs() <= 2.0 * Appraisal::TOLERANCE * own.abs().max(1.0)
            }
            (own, other) => own == other,
        }
    }
}

impl Event {
    /// `None` for a `goto` at which nothing happens.
    pub(super) fn of_step(game: &Instance, board: &Board, step: &Step) -> Option<Self> {
        let is_certain = step.probability.as_ref().is_some_and(Ratio::is_one);
        if is_certain && step.score.is_zero() && step.ending.is_none() && step.turn == Turn::Stays {
            return None;
        }
        let from = board.parts().nth(step.part).filter(|_| board.parts().nth(1).is_some());
        Some(Self {
            player: board.turn,
            from: from.map(|part| game.describe(part)),
            to: target(game, step),
            probability: step.probability.clone(),
            score: step.score.clone(),
            line: step.line,
        })
    }

    /// For what is scored at the position where the game ends.
    pub(super) fn of_last_score(board: &Board) -> Option<Self> {
        let score = Some(board.last_score()).filter(|score| !score.is_zero())?;
        let (player, probability) = (board.turn, Some(Ratio::ONE));
        Some(Self { player, from: None, to: "end".into(), probability, score, line: None })
    }
}

impl Offered {
    pub(super) fn new(
        game: &Instance,
        number: u128,
        step: &Step,
        worth: Worth,
        is_best: bool,
    ) -> Self {
        let (to, keeps_turn) = (target(game, step), step.turn == Turn::Stays);
        Self {
            number,
            part: step.part,
            to,
            keeps_turn,
            score: step.score.clone(),
            line: step.line,
            worth,
            is_best,
        }
    }
}

fn target(game: &Instance, step: &Step) -> String {
    let parts: Vec<Vec<i64>> = step.to.chunks(game.width()).map(Into::into).collect();
    match (step.ending, &parts[..]) {
        (Some(ending), _) => ending.to_string(),
        (_, [only]) if let Some(written) = game.written_offer(only) => written.target,
        _ => game.describe_sum(&parts),
    }
}
