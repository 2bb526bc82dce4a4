//! What only a host sends or sees.
//!
//! Unknown keys are refused, so that a misspelt option cannot silently become its default.

use gunbai_draw::{Digest, DrawId, Label, Mode, Prize};
use serde::{Deserialize, Serialize};

use super::{Numeral, Phase, Players, RemarkKind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub title: Label,
    #[cfg_attr(test, ts(type = "string", optional))]
    pub hands: Option<Numeral>,
    #[cfg_attr(test, ts(type = "Mode", optional))]
    pub mode: Option<Mode>,
    #[cfg_attr(test, ts(optional))]
    pub opening_seconds: Option<u64>,
    #[cfg_attr(test, ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
    /// With this, only invitations can take seats.
    #[cfg_attr(test, ts(type = "string[]", optional))]
    pub invite: Option<Vec<Label>>,
}

/// Terms that are left out stay as in the round before.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewRound {
    #[cfg_attr(test, ts(optional))]
    pub players: Option<Players>,
    /// Which shared place plays again, if not the best.
    #[cfg_attr(test, ts(optional))]
    pub place: Option<usize>,
    #[cfg_attr(test, ts(type = "string", optional))]
    pub title: Option<Label>,
    #[cfg_attr(test, ts(type = "string", optional))]
    pub hands: Option<Numeral>,
    #[cfg_attr(test, ts(type = "Mode", optional))]
    pub mode: Option<Mode>,
    #[cfg_attr(test, ts(optional))]
    pub opening_seconds: Option<u64>,
    #[cfg_attr(test, ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CreatedDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    pub host_token: String,
    pub code: String,
    pub join_url: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostToken {
    pub host_token: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastDraws {
    /// Newest first.
    pub draws: Vec<PastDraw>,
    /// Whether there are older ones.
    pub more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    #[cfg_attr(test, ts(type = "string"))]
    pub series: DrawId,
    pub round: u32,
    #[cfg_attr(test, ts(type = "string"))]
    pub title: Label,
    pub phase: Phase,
    pub seat_count: u32,
    /// Seconds since 1970.
    pub created_at: i64,
}

/// What the big screen shows before the result. Its size does not grow with the crowd.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScreenView {
    /// Differs after every change to the draw.
    pub revision: usize,
    pub phase: Phase,
    pub seat_count: usize,
    pub opened_count: usize,
    /// The latest to join, newest first; none after the lock.
    pub arrivals: Vec<ListedSeat>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub roster: Option<Digest>,
    /// Relative, because the two machines' clocks may differ.
    pub opening_ms_left: Option<u64>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub next: Option<DrawId>,
    #[serde(flatten)]
    pub addresses: Addresses,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Addresses {
    pub code: String,
    /// Where the code is typed.
    pub code_url: String,
    pub join_url: String,
    /// False if those links lead nowhere on another device.
    pub reachable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatList {
    /// The latest of those found, newest first.
    pub seats: Vec<ListedSeat>,
    pub found: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedSeat {
    /// Until the lock, removing an earlier seat lowers it.
    pub seat: usize,
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    #[cfg_attr(test, ts(type = "string"))]
    pub commitment: Digest,
    /// Whether the name could be taken for another's.
    pub namesake: bool,
    pub hidden: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewRemark {
    pub kind: RemarkKind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewInvitations {
    #[cfg_attr(test, ts(type = "string[]"))]
    pub names: Vec<Label>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitations {
    pub invitations: Vec<Invitation>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    pub code: String,
    /// Whether it has a seat in this round.
    pub used: bool,
}
