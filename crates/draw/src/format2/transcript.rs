use serde::Serialize;

use super::ranking::rank;
use super::seat::{Seat, check_seats};
use super::source::Source;
use super::terms::Terms;
use crate::fault::Fault;
use crate::hash::Format;
use crate::prize::Prize;
use crate::ranking::{Placing, PlacingJson};
use crate::values::{Digest, DrawId, Label, Salt};

/// A finished draw. A value of this type always holds: its ranking follows from its seats and its
/// value, and that is one which its source can give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    terms: Terms,
    seats: Vec<Seat>,
    round: Option<u64>,
    roster: Digest,
    value: Box<str>,
    ranking: Vec<Placing>,
}

impl Transcript {
    /// Checks everything against the terms and ranks the seats, in O(t log t) for t tickets.
    /// `round` is `None` for dice.
    pub fn new(
        terms: Terms,
        seats: Vec<Seat>,
        round: Option<u64>,
        value: &str,
    ) -> Result<Self, Fault> {
        check_seats(&terms, &seats)?;
        terms.check_round(round)?;
        let roster = terms.roster(&seats, round);
        let roster = roster.ok_or_else(|| Fault::new("seats", "must not be empty"))?.hash();
        terms.source().check_value(round, value)?;
        let ranking = rank(terms.hands(), roster, value, &seats);
        Ok(Self { terms, seats, round, roster, value: value.into(), ranking })
    }

    /// What was agreed beforehand.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The seats, as the roster fixed them.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The drand round that the roster names; `None` for dice.
    pub fn round(&self) -> Option<u64> {
        self.round
    }

    /// The roster's hash. Only witnesses can tell that it was fixed before the value was known.
    pub fn roster_hash(&self) -> Digest {
        self.roster
    }

    /// The dice's digits, or the round's signature.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Every seat, in the order in which prizes are given: see [`Terms::prize_at`].
    pub fn ranking(&self) -> &[Placing] {
        &self.ranking
    }

    /// The transcript in the format `gunbai-draw/2`.
    pub fn to_json(&self) -> String {
        let seats = self.seats.iter().map(|seat| SeatJson {
            name: &seat.name,
            tickets: seat.tickets,
            commitment: seat.throw.map(|throw| throw.commitment),
            hand: seat.throw.map(|throw| throw.opening.hand.to_string()),
            salt: seat.throw.map(|throw| throw.opening.salt),
        });
        let json = TranscriptJson {
            format: Format::Two.name(),
            id: self.terms.id(),
            title: self.terms.title(),
            hands: self.terms.hands().to_string(),
            closes_at: self.terms.closes_at(),
            source: self.terms.source(),
            prizes: self.terms.prizes(),
            seats: seats.collect(),
            round: self.round,
            roster: self.roster,
            value: &self.value,
            ranking: self.ranking.iter().map(PlacingJson::from).collect(),
        };
        serde_json::to_string_pretty(&json).expect("strings and integers always serialize") + "\n"
    }
}

#[derive(Serialize)]
struct TranscriptJson<'a> {
    format: &'static str,
    id: DrawId,
    title: &'a Label,
    hands: String,
    closes_at: Option<u64>,
    source: &'a Source,
    prizes: &'a [Prize],
    seats: Vec<SeatJson<'a>>,
    round: Option<u64>,
    roster: Digest,
    value: &'a str,
    ranking: Vec<PlacingJson>,
}

#[derive(Serialize)]
struct SeatJson<'a> {
    name: &'a Label,
    tickets: u32,
    commitment: Option<Digest>,
    hand: Option<String>,
    salt: Option<Salt>,
}
