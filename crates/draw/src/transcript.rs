use serde::Serialize;

use crate::fault::Fault;
use crate::hash::Format;
use crate::prize::Prize;
use crate::ranking::{Placing, PlacingJson, rank};
use crate::roster::Roster;
use crate::seat::{Committed, Seat, check_throws};
use crate::terms::{Mode, Terms};
use crate::values::{Digest, DrawId, Label, Salt};

/// A finished draw in format 1. A value of this type always holds: its ranking follows from its seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    terms: Terms,
    seats: Vec<Seat>,
    roster: Digest,
    ranking: Vec<Placing>,
}

impl Transcript {
    /// Checks every seat against the terms and ranks them, in O(n log n).
    ///
    /// Fails if a commitment repeats, an opening does not match, or no seat opened.
    pub fn new(terms: Terms, seats: Vec<Seat>) -> Result<Self, Fault> {
        check_seats(&terms, &seats)?;
        let roster = Roster::new(&terms, &seats)
            .filter(|_| seats.iter().any(|seat| seat.opening.is_some()))
            .ok_or_else(|| Fault::new("seats", "has no seat that opened, so the draw is void"))?
            .hash();
        let ranking = rank(&terms, roster, &seats);
        Ok(Self { terms, seats, roster, ranking })
    }

    /// What was agreed beforehand.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The seats in joining order.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The roster's hash. The transcript is a player's own draw only if their phone saved this.
    pub fn roster_hash(&self) -> Digest {
        self.roster
    }

    /// Every seat, in the order in which prizes are given: see [`Terms::prize_at`].
    pub fn ranking(&self) -> &[Placing] {
        &self.ranking
    }

    /// How many seats did not open. If any, the server could have dropped one to choose the winner.
    pub fn unopened(&self) -> usize {
        self.seats.iter().filter(|seat| seat.opening.is_none()).count()
    }

    /// The transcript in the format `gunbai-draw/1`.
    pub fn to_json(&self) -> String {
        let seats = self.seats.iter().map(|seat| SeatJson {
            name: &seat.name,
            commitment: seat.commitment,
            hand: seat.opening.map(|opening| opening.hand.to_string()),
            salt: seat.opening.map(|opening| opening.salt),
        });
        let json = TranscriptJson {
            format: Format::One.name(),
            id: self.terms.id(),
            title: self.terms.title(),
            hands: self.terms.hands().to_string(),
            mode: self.terms.mode(),
            opening_seconds: self.terms.opening_seconds(),
            prizes: self.terms.prizes(),
            seats: seats.collect(),
            roster: self.roster,
            ranking: self.ranking.iter().map(PlacingJson::from).collect(),
        };
        serde_json::to_string_pretty(&json).expect("strings and integers always serialize") + "\n"
    }
}

/// Finds the first seat that cannot be part of a draw under `terms`.
pub(crate) fn check_seats(terms: &Terms, seats: &[Seat]) -> Result<(), Fault> {
    let seats = seats.iter().map(|seat| Committed {
        name: &seat.name,
        commitment: Some(seat.commitment),
        opening: seat.opening,
    });
    check_throws(Format::One, terms.hash(), terms.hands(), seats)
}

#[derive(Serialize)]
struct TranscriptJson<'a> {
    format: &'static str,
    id: DrawId,
    title: &'a Label,
    hands: String,
    mode: Mode,
    opening_seconds: u64,
    prizes: &'a [Prize],
    seats: Vec<SeatJson<'a>>,
    roster: Digest,
    ranking: Vec<PlacingJson>,
}

#[derive(Serialize)]
struct SeatJson<'a> {
    name: &'a Label,
    commitment: Digest,
    hand: Option<String>,
    salt: Option<Salt>,
}
