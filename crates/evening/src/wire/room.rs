//! A janken room, as its page sees it and acts on it.

use gunbai_draw::{DrawId, Label};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::draw::{DrawView, Phase};
use super::numeral::Numeral;
use crate::person::PersonNumber;

/// Which places matter, and so which ties are thrown again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Decides {
    Winner,
    Loser,
    Order,
}

/// What is left out is the default in a new room, and otherwise stays as it is.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct RoomSettings {
    pub hands: Option<Numeral>,
    pub decides: Option<Decides>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "act", rename_all = "snake_case")]
pub enum RoomAct {
    /// Comes in by name, or comes back.
    Enter { name: Label },
    /// Only the starter can name someone else.
    Leave { person: PersonNumber },
    /// Locks the round, unless someone has yet to throw who is not among `without`. Those leave.
    Start { without: Vec<PersonNumber> },
    /// Opens what follows the round that is over: a replay if one is due, and else a new game.
    Continue,
    /// For the starter. Other hands end the throws that were made with the old ones.
    Change { settings: RoomSettings },
}

#[derive(Debug, Serialize, TS)]
pub struct RoomView {
    /// The series' sequence number.
    pub revision: u64,
    pub code: String,
    pub join_url: String,
    /// False if that link leads nowhere on another device.
    pub reachable: bool,
    /// Whose pass the request carried.
    pub you: Option<PersonNumber>,
    /// Those who are in, and any others who threw in `games`.
    pub people: Vec<RoomPerson>,
    /// The latest.
    pub round: DrawView,
    /// The latest game, after the one before it.
    pub games: Vec<GameView>,
    /// The round is over, and its game is not.
    pub is_replay_due: bool,
    /// These three are relative, because the machines' clocks may differ.
    pub opening_ms_left: Option<u64>,
    pub countdown_ms_left: u64,
    /// Until any player, and not only the starter, may go on without someone.
    pub patience_ms_left: u64,
}

#[derive(Debug, Serialize, TS)]
pub struct RoomPerson {
    pub number: PersonNumber,
    pub name: Label,
    /// They have entered or thrown, and have not left.
    pub is_in: bool,
    pub state: PlayerState,
    /// Of the games that named a winner, and of those that named a loser.
    pub wins: u32,
    pub losses: u32,
}

/// In the latest round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PlayerState {
    Watching,
    Choosing,
    Ready,
    Opened,
}

#[derive(Debug, Serialize, TS)]
pub struct GameView {
    /// From 1.
    pub number: usize,
    pub decides: Decides,
    /// Its rounds, oldest first.
    pub throws: Vec<ThrowView>,
}

#[derive(Debug, Serialize, TS)]
pub struct ThrowView {
    pub id: DrawId,
    pub phase: Phase,
    /// Each seat's holder, from the lock on.
    pub people: Vec<PersonNumber>,
    /// In a void round, those whose hands did not open.
    pub unopened: Vec<PersonNumber>,
}
