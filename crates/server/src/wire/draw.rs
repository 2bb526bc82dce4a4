//! What anyone with a draw's id can learn of it.

use gunbai_draw::awards::Absence;
use gunbai_draw::format2::Source;
use gunbai_draw::{Digest, DrawId, Label, Mode, Prize};
use serde::{Deserialize, Serialize};

use super::{Reveal, Sealing, Seating};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Phase {
    #[default]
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
    #[serde(flatten)]
    pub format: FormatView,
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
    #[cfg_attr(test, ts(type = "Absence"))]
    pub absence: Absence,
    /// Whether it is only for those with some value in a column. Which is the host's to say.
    pub limited: bool,
    pub reveal: Reveal,
    /// Whether it has a result that is still being announced.
    pub held: bool,
    pub rehearsal: bool,
    pub tie_of: Option<TieOf>,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FormatView {
    Format1 {
        #[cfg_attr(test, ts(type = "Mode"))]
        mode: Mode,
        opening_seconds: u64,
    },
    Format2 {
        #[cfg_attr(test, ts(type = "Source"))]
        source: Box<Source>,
        closes_at: Option<u64>,
        seating: Seating,
        #[cfg_attr(test, ts(type = "string | null"))]
        roster: Option<Digest>,
        #[serde(flatten)]
        sealing: Sealing,
    },
}

/// What a phone that has nothing to open waits for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    /// Differs whenever a round of the series, its terms, its teams or an absence does, and when
    /// a held result becomes public.
    pub revision: usize,
    pub phase: Phase,
    pub held: bool,
    /// The latest round of the series, if that is not this one.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub next: Option<DrawId>,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    /// In format 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub sealing: Option<Sealing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundBrief {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    pub number: u32,
    pub phase: Phase,
    pub held: bool,
    pub tie_of: Option<TieOf>,
}

/// The shared place that a tie-break replays, and the round that has it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TieOf {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    pub round: u32,
    pub place: usize,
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
