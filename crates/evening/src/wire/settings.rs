//! The settings of a round, as a host sends them.
//!
//! Unknown keys are refused, so that a misspelt option cannot silently become its default.

use gunbai_draw::{DrawId, Label, Mode, Prize};
use serde::Deserialize;

use super::ceremony::Reveal;
use super::draw::Players;
use super::list::Invitee;
use super::look::Wifi;
use super::numeral::Numeral;
use super::people::Only;
use super::results::Absence;
use super::sealing::NewSource;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct NewDraw {
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub title: Label,
    #[cfg_attr(feature = "ts", ts(type = "string", optional))]
    pub hands: Option<Numeral>,
    #[cfg_attr(feature = "ts", ts(type = "Mode", optional))]
    pub mode: Option<Mode>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub opening_seconds: Option<u64>,
    #[cfg_attr(feature = "ts", ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
    /// With this, only invitations can take seats.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub invite: Option<Vec<Invitee>>,
    /// Cards whose holders type their own names. They too make it a draw by invitation.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub blank_cards: Option<u32>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub absence: Option<Absence>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub only: Option<Only>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub reveal: Option<Reveal>,
    /// The pages then say that it is only a rehearsal.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub rehearsal: Option<bool>,
    /// An earlier draw, whose look it gets a copy of.
    #[cfg_attr(feature = "ts", ts(type = "string", optional))]
    pub look_of: Option<DrawId>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub wifi: Option<Wifi>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub seat_everyone: Option<bool>,
    /// As `seat_everyone`, and the pages ask nobody to throw.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub list_only: Option<bool>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub source: Option<NewSource>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub closes_at: Option<u64>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub page_rolls: Option<bool>,
}

/// Terms that are left out stay as in the round before, but for `closes_at`, `page_rolls`, `only`,
/// `with_absent` and `carry_over`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct NewRound {
    #[cfg_attr(feature = "ts", ts(optional))]
    pub players: Option<Players>,
    /// Which shared place plays again, if not the best.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub place: Option<usize>,
    /// Lets those play who were marked absent in an earlier round.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub with_absent: Option<bool>,
    /// Seats all who have had a seat in an earlier round, without a new throw.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub carry_over: Option<bool>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub reveal: Option<Reveal>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub absence: Option<Absence>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub only: Option<Only>,
    #[cfg_attr(feature = "ts", ts(type = "string", optional))]
    pub title: Option<Label>,
    #[cfg_attr(feature = "ts", ts(type = "string", optional))]
    pub hands: Option<Numeral>,
    #[cfg_attr(feature = "ts", ts(type = "Mode", optional))]
    pub mode: Option<Mode>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub opening_seconds: Option<u64>,
    #[cfg_attr(feature = "ts", ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub source: Option<NewSource>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub closes_at: Option<u64>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub page_rolls: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Correction {
    #[cfg_attr(feature = "ts", ts(type = "string", optional))]
    pub title: Option<Label>,
    #[cfg_attr(feature = "ts", ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
}
