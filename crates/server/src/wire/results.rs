//! Who holds what, once a round is done.

use gunbai_draw::{Digest, Label};
use serde::{Deserialize, Serialize};

use crate::person::PersonNumber;

/// What stands beside the transcript. Anyone may read it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Record {
    /// Oldest first. Of two opposite remarks on a seat, the later holds.
    pub remarks: Vec<Remark>,
    /// The seats whose names could be taken for another's.
    pub namesakes: Vec<usize>,
    /// The first shared place that went to a tie-break.
    pub replayed_place: Option<usize>,
    /// Each seat's holder.
    pub people: Vec<PersonNumber>,
    pub hidden: Vec<usize>,
    pub absent: Vec<usize>,
    /// Each seat and its place, with the tie-breaks applied.
    pub order: Vec<(usize, usize)>,
    /// Best first. In a tie-break, what its players hold in the round behind it.
    pub prizes: Vec<HeldPrize>,
    /// Each seat and its number among the reserves.
    pub reserves: Vec<(usize, usize)>,
    pub ties: Vec<Tie>,
    /// The shared places that a tie-break has put in order.
    pub replayed_places: Vec<usize>,
    /// Each team's seats.
    pub teams: Vec<Vec<usize>>,
    /// Rounds from before schema 4 did not keep it.
    pub turnout: Option<Turnout>,
    pub dropped_rounds: Vec<DroppedRound>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    pub seat: usize,
    pub kind: RemarkKind,
    /// Seconds since 1970.
    pub made_at: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum RemarkKind {
    Hidden,
    Shown,
    Absent,
    Present,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeldPrize {
    pub seat: usize,
    /// Its index among the prizes of the terms.
    pub kind: usize,
    #[cfg_attr(test, ts(type = "string"))]
    pub label: Label,
    /// Whether the seat has it only because others are absent.
    pub passed_down: bool,
}

/// A shared place that could be replayed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tie {
    pub place: usize,
    /// How many of them are present.
    pub size: usize,
    /// Whether a prize or the win hangs on it.
    pub decides: bool,
    /// Whether it has a tie-break, under way or done.
    pub replayed: bool,
}

/// Who has no seat in a round, though it is for them.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turnout {
    pub not_joined: u32,
    /// By the host.
    pub removed: u32,
}

/// A round that was locked, and was then called off or deleted. Times are seconds since 1970.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DroppedRound {
    pub round: u32,
    pub locked_at: i64,
    #[cfg_attr(test, ts(type = "string"))]
    pub roster: Digest,
    pub dropped_at: i64,
    /// False if it was only called off.
    pub deleted: bool,
}

#[derive(Serialize)]
pub struct AwardList {
    /// Each prize that has a holder, best first.
    pub awards: Vec<Award>,
}

#[derive(Serialize)]
pub struct Award {
    pub label: Label,
    pub seat: usize,
}

/// Either `count` or `size`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewTeams {
    #[cfg_attr(test, ts(optional))]
    pub count: Option<usize>,
    /// The most in a team.
    #[cfg_attr(test, ts(optional))]
    pub size: Option<usize>,
    /// The heading of a column to spread evenly.
    #[cfg_attr(test, ts(optional))]
    pub spread: Option<String>,
}
