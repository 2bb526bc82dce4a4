//! What a phone sends and learns about its own seat.

use gunbai_draw::{Digest, Label, Salt};
use serde::{Deserialize, Serialize};

use super::Numeral;

/// The reply to a pass that can take a seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Admission {
    /// The name that the seat must have, if it is not free.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub name: Option<Label>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewSeat {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    #[cfg_attr(test, ts(type = "string"))]
    pub commitment: Digest,
    /// An invitation's code, or any secret by which later rounds know this player.
    #[cfg_attr(test, ts(optional))]
    pub pass: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewOpening {
    #[cfg_attr(test, ts(type = "string"))]
    pub hand: Numeral,
    #[cfg_attr(test, ts(type = "string"))]
    pub salt: Salt,
}

#[derive(Debug, Serialize)]
#[serde(tag = "phase", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SeatView {
    Open {
        /// For how many seconds to wait in the next poll.
        wait: u64,
        /// The number shown beside the name, if it could be taken for another's.
        namesake: Option<usize>,
    },
    Locked(SeatProof),
    Done {
        #[serde(flatten)]
        proof: SeatProof,
        #[serde(flatten)]
        result: SeatResult,
    },
    Void(SeatProof),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatProof {
    pub seat: usize,
    pub seat_count: usize,
    #[cfg_attr(test, ts(type = "string"))]
    pub roster: Digest,
    #[cfg_attr(test, ts(type = "string[]"))]
    pub proof: Vec<Digest>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatResult {
    pub place: usize,
    /// How many other seats have the same place.
    pub shared_with: usize,
    /// The hand that counted.
    pub hand: Option<String>,
    pub score: Option<String>,
    /// With the absent passed over.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub prize: Option<Label>,
    /// Whether this seat has that prize only because others are absent.
    pub passed_down: bool,
    pub absent: bool,
    /// Whether a tie-break settles this place, and its prizes.
    pub replayed: bool,
    pub won: bool,
    /// Whether this seat's opening was counted.
    pub opened: bool,
    pub unopened_count: usize,
}
