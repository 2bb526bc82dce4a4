//! What only a host sends or sees.
//!
//! Unknown keys are refused, so that a misspelt option cannot silently become its default.

use gunbai_draw::awards::Absence;
use gunbai_draw::{Digest, DrawId, Label, Mode, Prize};
use serde::{Deserialize, Serialize};

use super::{
    CeremonyView, DroppedRound, Invitee, LookView, NewSource, Numeral, Only, Phase, Players,
    RemarkKind, Reveal, RoundBrief, Sealing, SeatResult, Wifi,
};
use crate::person::PersonNumber;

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
    #[cfg_attr(test, ts(optional))]
    pub invite: Option<Vec<Invitee>>,
    /// Cards whose holders type their own names. They too make it a draw by invitation.
    #[cfg_attr(test, ts(optional))]
    pub blank_cards: Option<u32>,
    #[cfg_attr(test, ts(type = "Absence", optional))]
    pub absence: Option<Absence>,
    #[cfg_attr(test, ts(optional))]
    pub only: Option<Only>,
    #[cfg_attr(test, ts(optional))]
    pub reveal: Option<Reveal>,
    /// The pages then say that it is only a rehearsal.
    #[cfg_attr(test, ts(optional))]
    pub rehearsal: Option<bool>,
    /// An earlier draw, whose look it gets a copy of.
    #[cfg_attr(test, ts(type = "string", optional))]
    pub look_of: Option<DrawId>,
    #[cfg_attr(test, ts(optional))]
    pub seat_everyone: Option<bool>,
    /// As `seat_everyone`, and the pages ask nobody to throw.
    #[cfg_attr(test, ts(optional))]
    pub list_only: Option<bool>,
    /// With this, the draw is in format 2.
    #[cfg_attr(test, ts(optional))]
    pub source: Option<NewSource>,
    #[cfg_attr(test, ts(optional))]
    pub closes_at: Option<u64>,
    #[cfg_attr(test, ts(optional))]
    pub page_rolls: Option<bool>,
}

/// Terms that are left out stay as in the round before, but for `closes_at`, `page_rolls`, `only`
/// and `carry_over`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewRound {
    #[cfg_attr(test, ts(optional))]
    pub players: Option<Players>,
    /// Which shared place plays again, if not the best.
    #[cfg_attr(test, ts(optional))]
    pub place: Option<usize>,
    /// Seats the last round's people without a new throw.
    #[cfg_attr(test, ts(optional))]
    pub carry_over: Option<bool>,
    #[cfg_attr(test, ts(optional))]
    pub reveal: Option<Reveal>,
    #[cfg_attr(test, ts(type = "Absence", optional))]
    pub absence: Option<Absence>,
    #[cfg_attr(test, ts(optional))]
    pub only: Option<Only>,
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
    #[cfg_attr(test, ts(optional))]
    pub source: Option<NewSource>,
    #[cfg_attr(test, ts(optional))]
    pub closes_at: Option<u64>,
    #[cfg_attr(test, ts(optional))]
    pub page_rolls: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Correction {
    #[cfg_attr(test, ts(type = "string", optional))]
    pub title: Option<Label>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub closes_at: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub called_off: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub rehearsal: bool,
}

/// What the big screen shows. Its size does not grow with the crowd.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScreenView {
    /// Differs after every change to the draw.
    pub revision: usize,
    pub phase: Phase,
    pub seat_count: usize,
    pub opened_count: usize,
    /// How many players the host expects, or 0.
    pub expected: u32,
    pub paused: bool,
    /// The latest to join, newest first; none after the lock.
    pub arrivals: Vec<ListedSeat>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub roster: Option<Digest>,
    /// Relative, because the two machines' clocks may differ.
    pub opening_ms_left: Option<u64>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub next: Option<DrawId>,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    /// All of its series, from the first.
    pub rounds: Vec<RoundBrief>,
    pub dropped_rounds: Vec<DroppedRound>,
    pub only: Option<Only>,
    /// The column that its teams spread.
    pub spread: Option<String>,
    /// Seconds since 1970.
    pub created_at: i64,
    pub sealing: Sealing,
    /// As typed so far.
    pub dice: String,
    /// Where a page can ask for a drand draw's rounds.
    pub relays: Vec<String>,
    /// Differs whenever the record does.
    pub record_revision: usize,
    /// Once it is done.
    pub ceremony: Option<CeremonyView>,
    pub look: LookView,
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
    /// Those of the first round, which outlast every other. Cards carry these.
    pub series_code: String,
    pub series_url: String,
    /// False if those links lead nowhere on another device.
    pub reachable: bool,
    pub wifi: Option<Wifi>,
    /// How many connections the server can hold, if more have come lately.
    pub crowded_at: Option<usize>,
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
    pub person: PersonNumber,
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
pub struct NewClaim {
    pub code: String,
}

/// Whose claim code it is, and what they have won.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    pub round: RoundBrief,
    #[serde(flatten)]
    pub holder: ListedSeat,
    #[serde(flatten)]
    pub result: SeatResult,
}
