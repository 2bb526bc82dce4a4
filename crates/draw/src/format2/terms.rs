use gunbai_janken::Hands;

use super::seat::Seat;
use super::source::Source;
use crate::fault::Fault;
use crate::hash::Format;
use crate::prize::{Prize, hash_prizes, prize_at};
use crate::roster::Roster;
use crate::seat::Opening;
use crate::values::{Digest, DrawId, Label};

/// Everything that is agreed before anyone joins. The roster and each commitment bind all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    id: DrawId,
    title: Label,
    hands: Hands,
    closes_at: Option<u64>,
    // Boxed, since a chain is larger than all the rest.
    source: Box<Source>,
    prizes: Vec<Prize>,
    hash: Digest,
}

impl Terms {
    /// `closes_at` is in Unix time, and goes only with drand. Fails if `source` is out of its
    /// range, or a number is 2^53 or more. The best prize comes first.
    pub fn new(
        id: DrawId,
        title: Label,
        hands: Hands,
        closes_at: Option<u64>,
        source: Source,
        prizes: Vec<Prize>,
    ) -> Result<Self, Fault> {
        source.check()?;
        if closes_at.is_some() && source.chain().is_none() {
            return Err(Fault::new("closes_at", "goes only with drand, since dice need a room"));
        }
        if closes_at >= Some(1 << 53) {
            return Err(Fault::new("closes_at", "must be below 2^53"));
        }
        let hasher = Format::Two.hasher("terms").text(id.to_hex()).text(title.as_str());
        let hasher = hasher.number(hands.count()).optional(closes_at);
        let hasher = match &source {
            Source::Dice { count } => hasher.text("dice").number(*count).text(""),
            Source::Drand { chain, delay_seconds } => {
                hasher.text("drand").digest(chain.hash()).number(*delay_seconds)
            }
        };
        let hash = hash_prizes(hasher, &prizes)?.finish();
        Ok(Self { id, title, hands, closes_at, source: source.into(), prizes, hash })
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

    /// When a timed draw locks itself, in Unix time.
    pub fn closes_at(&self) -> Option<u64> {
        self.closes_at
    }

    /// Where the value comes from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The prizes, best first.
    pub fn prizes(&self) -> &[Prize] {
        &self.prizes
    }

    /// The hash of all the terms.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// What binds a player's name and hand to these terms.
    pub fn commitment(&self, name: &Label, opening: &Opening) -> Digest {
        opening.commitment(Format::Two, self.hash, name)
    }

    /// The prize for the seat at `index` of the ranking, counting from 0.
    pub fn prize_at(&self, index: usize) -> Option<&Label> {
        prize_at(&self.prizes, index)
    }

    /// The drand round that seals the draw if it is locked at the Unix time `now`; `None` for dice.
    /// A timed draw's round follows from its closing time alone.
    pub fn round_after(&self, now: u64) -> Option<u64> {
        let Source::Drand { chain, delay_seconds } = self.source() else { return None };
        Some(chain.first_round_from(self.closes_at.unwrap_or(now).saturating_add(*delay_seconds)))
    }

    /// Fixes the seats and the drand round, in O(n); `None` if there are no seats.
    pub fn roster(&self, seats: &[Seat], round: Option<u64>) -> Option<Roster> {
        let leaf = |(number, seat): (usize, &Seat)| {
            let hasher = Format::Two.hasher("leaf").number(number).text(seat.name.as_str());
            let hasher = hasher.number(seat.tickets);
            match seat.throw {
                Some(throw) => hasher.digest(throw.commitment).finish(),
                None => hasher.text("").finish(),
            }
        };
        let leaves = seats.iter().enumerate().map(leaf);
        Roster::of_leaves(Format::Two, self.hash, leaves, |roster| roster.optional(round))
    }

    /// Fails unless a draw under these terms can name `round`.
    pub(super) fn check_round(&self, round: Option<u64>) -> Result<(), Fault> {
        let timed_round = self.closes_at.and_then(|time| self.round_after(time));
        let problem = match (self.source(), round, timed_round) {
            (Source::Dice { .. }, None, _) => return Ok(()),
            (Source::Dice { .. }, Some(_), _) => "must be null, since dice have no round".into(),
            (_, Some(round), Some(due)) if round != due => {
                format!("is {round}, but the closing time and the delay give {due}")
            }
            (_, Some(round), _) if (1..1 << 53).contains(&round) => return Ok(()),
            _ => "must be a round of the chain, from 1".into(),
        };
        Err(Fault::new("round", problem))
    }
}
