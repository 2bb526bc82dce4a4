//! A seat, in either format.

use gunbai_draw::format2::{self, Throw};
use gunbai_draw::{Digest, Label, Opening};

use crate::person::PersonNumber;
use crate::refusal::Refusal;

pub struct Seat {
    pub name: Label,
    /// A listed seat has none. Random bytes stand in, so that every seat is found in one way.
    pub commitment: Digest,
    /// In format 2 it comes with the commitment, and only a listed seat lacks it.
    pub opening: Option<Opening>,
    pub tickets: u32,
    pub person: PersonNumber,
    /// Unix time, or 0 if that is not known.
    pub joined_at: u32,
}

impl Seat {
    pub fn in_format1(&self) -> gunbai_draw::Seat {
        let Self { commitment, opening, .. } = *self;
        gunbai_draw::Seat { name: self.name.clone(), commitment, opening }
    }

    pub fn in_format2(&self) -> format2::Seat {
        let throw = self.opening.map(|opening| Throw { commitment: self.commitment, opening });
        format2::Seat { name: self.name.clone(), tickets: self.tickets, throw }
    }
}

/// Why a seat was taken out of its round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Removal {
    ByHost,
    /// By the host, with all that joined at about the same time.
    InBurst,
    /// Its holder came to win an earlier round, and this one is for all but winners.
    AsWinner,
}

impl Removal {
    pub fn refusal(self) -> Refusal {
        if self == Self::AsWinner { Refusal::NotInRound } else { Refusal::SeatRemoved }
    }
}
