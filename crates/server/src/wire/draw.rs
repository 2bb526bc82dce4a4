//! What anyone with a draw's id can learn of it.

use gunbai_draw::{Digest, DrawId, Label, Mode, Prize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Phase {
    Open,
    Locked,
    Done,
    Void,
}

/// Whom a round admits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Players {
    #[default]
    Everyone,
    ExceptWinners,
    Tied,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawView {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    #[cfg_attr(test, ts(type = "string"))]
    pub title: Label,
    pub hands: String,
    #[cfg_attr(test, ts(type = "Mode"))]
    pub mode: Mode,
    pub opening_seconds: u64,
    #[cfg_attr(test, ts(type = "Prize[]"))]
    pub prizes: Vec<Prize>,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    pub phase: Phase,
    pub seat_count: usize,
    /// The id of the first round.
    #[cfg_attr(test, ts(type = "string"))]
    pub series: DrawId,
    pub round: u32,
    pub players: Players,
    pub by_invitation: bool,
}

/// What a phone that has nothing to open waits for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    /// Differs whenever the phase, the next round or a remark on attendance does.
    pub revision: usize,
    pub phase: Phase,
    /// The latest round of the series, if that is not this one.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub next: Option<DrawId>,
}

/// What stands beside the transcript.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Record {
    /// Oldest first. Of two opposite remarks on a seat, the later holds.
    pub remarks: Vec<Remark>,
    /// The seats whose names could be taken for another's.
    pub namesakes: Vec<usize>,
    /// The shared place whose prizes go by a tie-break, and not by lot.
    pub replayed_place: Option<usize>,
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
pub struct FoundDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
}

/// The reply to a write: it is on disk, and the draw is now in this phase.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Acknowledged {
    pub phase: Phase,
}
