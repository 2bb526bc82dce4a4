//! What a series is waiting for, beside its host and its guests: the time, and drand.

use gunbai_draw::DrawId;
use gunbai_draw::format2::Chain;

use crate::series::{RoundView, Series};
use crate::time::Now;
use crate::wire::Phase;

/// An 8-digit code can be guessed in time, and leads to every name. So it ends this long after the
/// last round does.
const CODE_LIFE_SECONDS: u64 = 24 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BeaconNeed {
    pub round: DrawId,
    pub chain: Chain,
    pub need: Need,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// For as long as a timed draw is open, the time that the chain proves.
    Clock,
    /// One look at the chain's time, and then `Command::FixRoster`.
    ClockCheck,
    /// This round's signature. The Unix time `locked_at` has passed already.
    Signature { round: u64, locked_at: u64 },
}

impl Series {
    /// In how many milliseconds the time alone changes something: a timed draw closes, opening ends,
    /// or names stop rolling.
    pub fn next_change(&self, now: Now) -> Option<u64> {
        let deadlines =
            self.rounds().flat_map(|round| [round.closes_in(now), round.opening_ends_in(now)]);
        deadlines.flatten().chain(self.rolls(now)).min()
    }

    /// The milliseconds left of each roll of names that is under way.
    pub fn rolls(&self, now: Now) -> impl Iterator<Item = u64> {
        self.rounds
            .iter()
            .map(move |round| round.ceremony.roll_millis_left(now.millis))
            .filter(|&left| left > 0)
    }

    pub fn beacon_needs(&self) -> impl Iterator<Item = BeaconNeed> {
        self.rounds().filter(|round| round.is_under_way()).filter_map(|round| {
            let need = match (&round.lock, round.terms.protocol.closes_at()) {
                (Some(lock), _) => {
                    Need::Signature { round: lock.beacon_round?, locked_at: lock.at? }
                }
                (None, Some(_)) => Need::Clock,
                (None, None) => round.is_closed.then_some(Need::ClockCheck)?,
            };
            let chain = round.terms.protocol.chain()?.clone();
            Some(BeaconNeed { round: round.id(), chain, need })
        })
    }

    /// Whether it must be loaded after a restart, because it moves on by itself.
    pub fn is_waiting(&self) -> bool {
        self.beacon_needs().next().is_some()
            || self.rounds().any(|round| round.opening_ends_in(Now::at(0)).is_some())
    }

    /// Whether its rounds' 8-digit codes lead to them.
    pub fn takes_codes(&self, now: Now) -> bool {
        let is_recent = |ended_at: u64| now.seconds() < ended_at / 1000 + CODE_LIFE_SECONDS;
        self.rounds
            .iter()
            .any(|round| round.end.as_ref().is_none_or(|end| is_recent(end.stored_at)))
    }
}

impl RoundView<'_> {
    pub(crate) fn closes_in(self, now: Now) -> Option<u64> {
        let closes_at = self.terms.protocol.closes_at().filter(|_| !self.is_closed)?;
        Some((closes_at * 1000).saturating_sub(now.latest_millis()))
    }

    /// A restart or a failed write loads the series again, and so gives the phones a full window:
    /// time in which their openings could not be stored must not count against them.
    pub(crate) fn opening_ends_in(self, now: Now) -> Option<u64> {
        let window =
            self.terms.protocol.opening_seconds().filter(|_| self.phase() == Phase::Locked)?;
        let start = self.lock.as_ref()?.stored_at.max(self.series.loaded_at);
        Some((start + window * 1000).saturating_sub(now.millis))
    }
}
