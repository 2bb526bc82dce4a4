//! What only format 2 has: its source, its roster and its value.

use gunbai_draw::{Digest, Label};
use serde::{Deserialize, Serialize};

/// The server fills in drand's chain.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum NewSource {
    Dice {
        #[cfg_attr(test, ts(optional))]
        count: Option<u64>,
    },
    Drand {
        #[cfg_attr(test, ts(optional))]
        delay_seconds: Option<u64>,
    },
}

/// Who has a seat after the lock.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Seating {
    /// Those who threw.
    Thrown,
    /// Everyone on the list, whether they threw or not.
    Everyone,
    /// The same, and the pages ask nobody to throw.
    ListOnly,
    /// Everyone who had a seat in the round before, and any others who threw.
    Carried,
}

/// How far a draw has come since its lock. Times are seconds since 1970.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sealing {
    pub locked_at: Option<u64>,
    pub beacon_round: Option<u64>,
    pub value: Option<String>,
    pub ended_at: Option<u64>,
    /// Whether the host's page stands in for real dice.
    pub page_rolls: bool,
    /// Whether the host made the draw void after its lock.
    pub called_off: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewDice {
    /// All that are typed so far.
    pub dice: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewValue {
    pub value: String,
    /// True if no real dice gave it.
    #[cfg_attr(test, ts(optional))]
    pub page_rolls: Option<bool>,
}

/// All that the roster's hash needs, beside the terms.
#[derive(Serialize)]
pub struct RosterFile {
    pub seats: Vec<RosterSeat>,
    pub round: Option<u64>,
    pub roster: Digest,
}

#[derive(Serialize)]
pub struct RosterSeat {
    pub name: Label,
    pub tickets: u32,
    pub commitment: Option<Digest>,
}
