//! A game against the solver, at the point where it waits for the user.

use serde::Serialize;
use ts_rs::TS;

use super::{Figure, Quantity};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    /// The parts of the position. There are none once a sum is used up, or a move has ended the game.
    pub parts: Vec<String>,
    pub turn: Player,
    /// False if the turn never passes, so that there are no sides to choose.
    pub has_opponent: bool,
    /// What is played for: `winner`, `odds` or `expect`.
    pub of: Quantity,
    /// What the first and the second player have scored, if the rules have scores.
    pub scores: Option<[String; 2]>,
    /// What the position is worth to the player to move. Null once the game is over.
    pub worth: Option<Worth>,
    /// What has happened, oldest first.
    pub log: Vec<Event>,
    pub next: Next,
}

/// `first` is to move at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    First,
    Second,
}

/// With best play from there on.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Worth {
    /// The Grundy value is that of the position, or for a move that of where it leads.
    Win {
        grundy: Option<String>,
    },
    Draw,
    Loss {
        grundy: Option<String>,
    },
    /// The odds, or the score that is still to be expected.
    Figure(Figure),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Event {
    /// Whose turn it was.
    pub player: Player,
    /// The part of a sum that was played in.
    pub from: Option<String>,
    /// Where play went, or `win`, `lose` or `end`.
    pub to: String,
    /// As for a `Move`.
    pub name: Option<String>,
    /// The probability, if chance decided.
    pub chance: Option<String>,
    /// What that player scored by it, unless that is 0.
    pub score: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Next {
    /// The user adds the `number` of a move to `Playing.moves`.
    Decide {
        /// A page of them, in the rules' order.
        moves: Vec<Move>,
        /// How many there are in all. Their numbers start at 0.
        count: String,
        /// What the solver would play. It need not be on the page.
        best: Move,
    },
    /// The user adds `"0"` to `Playing.moves`, and play goes on.
    Roll,
    Over {
        /// Null if nobody has won. In a game of one player, `second` means that the player has lost.
        winner: Option<Player>,
        /// The result, if the rules name one.
        outcome: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Move {
    pub number: String,
    /// The part of a sum that is played in, from 0.
    pub part: Option<usize>,
    /// What takes that part's place, or `win`, `lose` or `end`.
    pub to: String,
    /// The short comment that ends the line of the rules that offers it.
    pub name: Option<String>,
    pub keeps_turn: bool,
    /// What the player scores by it, unless that is 0.
    pub score: Option<String>,
    /// To the player who makes it.
    pub worth: Worth,
    /// Whether no other is better.
    pub is_best: bool,
}
