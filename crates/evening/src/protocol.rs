//! The two live protocols. Whatever differs between them is asked of [`Terms`].

use gunbai_draw::AnyTranscript::{self, Format1, Format2};
use gunbai_draw::format2::{self, Chain, Source, Throw};
use gunbai_draw::{Digest, DrawId, Hands, Label, Mode, Opening, Prize, Roster, Transcript};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};
use crate::seat::Seat;

/// What decides a round, with the settings that only that way has.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// Format 1: the phones open their hands after the lock.
    Janken { mode: Mode, opening_seconds: u64 },
    /// Format 2: a value from outside seals the round after the lock.
    Sealed { source: Source, closes_at: Option<u64> },
}

/// Terms that have yet to be checked, as they are stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub id: DrawId,
    pub title: Label,
    pub hands: u64,
    pub prizes: Vec<Prize>,
    pub protocol: Protocol,
}

/// A draft that its protocol allows.
pub struct Terms {
    draft: Draft,
    checked: Checked,
}

#[derive(Clone)]
enum Checked {
    Janken(gunbai_draw::Terms),
    Sealed(format2::Terms),
}

impl Terms {
    pub fn new(draft: Draft) -> Result<Self> {
        let Draft { id, title, hands, prizes, protocol } = draft.clone();
        let hands = Hands::new(hands).map_err(Refusal::bad_request)?;
        let checked = match protocol {
            Protocol::Janken { mode, opening_seconds } => {
                gunbai_draw::Terms::new(id, title, hands, mode, opening_seconds, prizes)
                    .map(Checked::Janken)
            }
            Protocol::Sealed { source, closes_at } => {
                format2::Terms::new(id, title, hands, closes_at, source, prizes)
                    .map(Checked::Sealed)
            }
        };
        Ok(Self { draft, checked: checked.map_err(Refusal::bad_request)? })
    }

    pub fn hash(&self) -> Digest {
        match &self.checked {
            Checked::Janken(terms) => terms.hash(),
            Checked::Sealed(terms) => terms.hash(),
        }
    }

    pub fn commitment(&self, name: &Label, opening: &Opening) -> Digest {
        match &self.checked {
            Checked::Janken(terms) => terms.commitment(name, opening),
            Checked::Sealed(terms) => terms.commitment(name, opening),
        }
    }

    pub(crate) fn opens(&self, name: &Label, opening: &Opening, commitment: Digest) -> bool {
        opening.hand < self.hands && self.commitment(name, opening) == commitment
    }

    /// The round of drand that seals these terms, if they are locked at the Unix time `now`.
    pub(crate) fn beacon_round(&self, now: u64) -> Option<u64> {
        if let Checked::Sealed(terms) = &self.checked { terms.round_after(now) } else { None }
    }

    /// `None` if there are no seats.
    pub(crate) fn roster(&self, seats: &[Seat], beacon_round: Option<u64>) -> Option<Roster> {
        match &self.checked {
            Checked::Janken(terms) => Roster::new(terms, &janken_seats(seats)),
            Checked::Sealed(terms) => terms.roster(&sealed_seats(seats), beacon_round),
        }
    }

    /// Ranks the seats. `None` if they or the value do not fit the terms.
    pub(crate) fn transcript(
        &self,
        seats: &[Seat],
        beacon_round: Option<u64>,
        value: Option<&str>,
    ) -> Option<AnyTranscript> {
        Some(match self.checked.clone() {
            Checked::Janken(terms) => Format1(Transcript::new(terms, janken_seats(seats)).ok()?),
            Checked::Sealed(terms) => {
                let seats = sealed_seats(seats);
                Format2(format2::Transcript::new(terms, seats, beacon_round, value?).ok()?)
            }
        })
    }
}

impl std::ops::Deref for Terms {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl Protocol {
    /// Fails for janken alone, with the refusal of whatever only format 2 has.
    pub fn source(&self) -> Result<&Source> {
        if let Self::Sealed { source, .. } = self { Ok(source) } else { Err(Refusal::NotSealed) }
    }

    /// Whether a value decides. A seat then comes with its hand, or needs none.
    pub fn is_sealed(&self) -> bool {
        matches!(self, Self::Sealed { .. })
    }

    pub fn chain(&self) -> Option<&Chain> {
        self.source().ok()?.chain()
    }

    pub fn closes_at(&self) -> Option<u64> {
        if let Self::Sealed { closes_at, .. } = self { *closes_at } else { None }
    }

    /// How long phones have to open, if they must.
    pub fn opening_seconds(&self) -> Option<u64> {
        if let Self::Janken { opening_seconds, .. } = self { Some(*opening_seconds) } else { None }
    }

    /// Whether the hands are turned before they count.
    pub fn turns_hands(&self) -> bool {
        !matches!(self, Self::Janken { mode: Mode::Classic, .. })
    }

    /// Whether its round of drand follows from the time of the lock, which must then be checked.
    pub fn depends_on_the_clock(&self) -> bool {
        self.chain().is_some() && self.closes_at().is_none()
    }
}

fn janken_seats(seats: &[Seat]) -> Vec<gunbai_draw::Seat> {
    let convert = |&Seat { ref name, commitment, opening, .. }| gunbai_draw::Seat {
        name: name.clone(),
        commitment,
        opening,
    };
    seats.iter().map(convert).collect()
}

fn sealed_seats(seats: &[Seat]) -> Vec<format2::Seat> {
    let convert = |&Seat { ref name, commitment, opening, tickets, .. }| format2::Seat {
        name: name.clone(),
        tickets,
        throw: opening.map(|opening| Throw { commitment, opening }),
    };
    seats.iter().map(convert).collect()
}
