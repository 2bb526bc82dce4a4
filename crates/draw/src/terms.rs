use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gunbai_janken::Hands;

use crate::fault::Fault;
use crate::hash::Format;
use crate::prize::{Prize, hash_prizes, prize_at};
use crate::seat::Opening;
use crate::values::{Digest, DrawId, Label, ValueError, serde_as_text};

const OPENING_SECONDS: RangeInclusive<u64> = 5..=600;

/// Which hands count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Each hand is first turned by its own offset, derived from all the openings, so that neither
    /// habit nor collusion helps. A seat that did not open counts as hand 0 before its turn.
    #[default]
    Spin,
    /// The hands count as thrown. Seats that did not open share the last place.
    Classic,
}

impl Mode {
    fn name(self) -> &'static str {
        match self {
            Self::Spin => "spin",
            Self::Classic => "classic",
        }
    }
}

impl FromStr for Mode {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        [Self::Spin, Self::Classic].into_iter().find(|m| m.name() == text).ok_or(ValueError::Mode)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

serde_as_text!(Mode);

/// Everything that is agreed before anyone throws. Each commitment binds all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    id: DrawId,
    title: Label,
    hands: Hands,
    mode: Mode,
    opening_seconds: u64,
    prizes: Vec<Prize>,
    hash: Digest,
}

impl Terms {
    /// Fails unless `opening_seconds` is from 5 to 600, and each prize's count is below 2^53. The
    /// best prize comes first.
    pub fn new(
        id: DrawId,
        title: Label,
        hands: Hands,
        mode: Mode,
        opening_seconds: u64,
        prizes: Vec<Prize>,
    ) -> Result<Self, Fault> {
        Fault::unless_within("opening_seconds", opening_seconds, OPENING_SECONDS)?;
        let hasher = Format::One
            .hasher("terms")
            .text(id.to_hex())
            .text(title.as_str())
            .number(hands.count())
            .text(mode.name())
            .number(opening_seconds);
        let hash = hash_prizes(hasher, &prizes)?.finish();
        Ok(Self { id, title, hands, mode, opening_seconds, prizes, hash })
    }

    /// The draw's identity.
    pub fn id(&self) -> DrawId {
        self.id
    }

    /// The draw's title.
    pub fn title(&self) -> &Label {
        &self.title
    }

    /// How many hands there are.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    /// Which hands count.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// How long the players have to open after the lock.
    pub fn opening_seconds(&self) -> u64 {
        self.opening_seconds
    }

    /// The prizes, best first.
    pub fn prizes(&self) -> &[Prize] {
        &self.prizes
    }

    /// The hash of all the terms.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// What a player publishes to fix their name and hand without showing the hand.
    pub fn commitment(&self, name: &Label, opening: &Opening) -> Digest {
        opening.commitment(Format::One, self.hash, name)
    }

    /// The prize for the seat at `index` of the ranking, counting from 0.
    pub fn prize_at(&self, index: usize) -> Option<&Label> {
        prize_at(&self.prizes, index)
    }
}
