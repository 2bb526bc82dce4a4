//! The settings of a round, as a host sends them.
//!
//! Unknown keys are refused, so that a misspelt option cannot silently become its default.

use gunbai_draw::{DrawId, Label, Mode, Prize};
use serde::Deserialize;
use ts_rs::TS;

use super::ceremony::Reveal;
use super::draw::Players;
use super::list::Invitee;
use super::look::Wifi;
use super::numeral::Numeral;
use super::people::Only;
use super::results::Absence;
use super::sealing::NewSource;

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewDraw {
    pub title: Label,
    pub hands: Option<Numeral>,
    pub mode: Option<Mode>,
    pub opening_seconds: Option<u64>,
    pub prizes: Option<Vec<Prize>>,
    /// With this, only invitations can take seats.
    pub invite: Option<Vec<Invitee>>,
    /// Cards whose holders type their own names. They too make it a draw by invitation.
    pub blank_cards: Option<u32>,
    pub absence: Option<Absence>,
    pub only: Option<Only>,
    pub reveal: Option<Reveal>,
    /// The pages then say that it is only a rehearsal.
    pub rehearsal: Option<bool>,
    /// An earlier draw, whose look it gets a copy of.
    pub look_of: Option<DrawId>,
    pub wifi: Option<Wifi>,
    pub seat_everyone: Option<bool>,
    /// As `seat_everyone`, and the pages ask nobody to throw.
    pub list_only: Option<bool>,
    pub source: Option<NewSource>,
    pub closes_at: Option<u64>,
    pub page_rolls: Option<bool>,
}

impl NewDraw {
    /// With every default.
    pub(crate) fn titled(title: Label) -> Self {
        serde_json::from_value(serde_json::json!({ "title": title })).expect("all else is optional")
    }
}

/// Terms that are left out stay as in the round before, but for `closes_at`, `page_rolls`, `only`,
/// `with_absent` and `carry_over`.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewRound {
    pub players: Option<Players>,
    /// Which shared place plays again, if not the best.
    pub place: Option<usize>,
    /// Lets those play who were marked absent in an earlier round.
    pub with_absent: Option<bool>,
    /// Seats all who have had a seat in an earlier round, without a new throw.
    pub carry_over: Option<bool>,
    pub reveal: Option<Reveal>,
    pub absence: Option<Absence>,
    pub only: Option<Only>,
    pub title: Option<Label>,
    pub hands: Option<Numeral>,
    pub mode: Option<Mode>,
    pub opening_seconds: Option<u64>,
    pub prizes: Option<Vec<Prize>>,
    pub source: Option<NewSource>,
    pub closes_at: Option<u64>,
    pub page_rolls: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Correction {
    pub title: Option<Label>,
    pub prizes: Option<Vec<Prize>>,
}
