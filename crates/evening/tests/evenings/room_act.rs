//! What people do in a janken room, in a form that both the model and the crate can be given.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::Decides;

use crate::act::{Act, RoundId, Throw};

/// A throw whose pass begins with this is sent without one.
pub const NO_PASS: &str = "none";

/// Each round is the one that the actor's page shows.
#[derive(Clone, Debug)]
pub enum RoomAct {
    Enter {
        round: RoundId,
        pass: String,
        name: String,
    },
    Leave(RoundId, By, PersonNumber),
    Start(RoundId, By, Vec<PersonNumber>),
    Continue(RoundId, By),
    Change {
        round: RoundId,
        by: By,
        hands: Option<u64>,
        decides: Option<Decides>,
    },
    Open(RoundId, Throw),
    /// The server is down for this long, and then loads the room from its lines.
    Restart {
        millis: u64,
    },
    /// What any series takes.
    Ordinary(Act),
    Foreign(RoundId, Foreign),
}

#[derive(Clone, Debug, PartialEq)]
pub enum By {
    Starter,
    Pass(String),
}

/// What would make a room something other than the game.
#[derive(Clone, Copy, Debug)]
pub enum Foreign {
    Prizes,
    CorrectedPrizes,
    Dice,
    Spin,
    Held,
    List,
    Code,
}

#[derive(Clone, Debug)]
pub struct RoomPlan {
    pub hands: u64,
    pub decides: Decides,
    pub is_public: bool,
    /// How many enter before anything else happens.
    pub guests: u32,
}
