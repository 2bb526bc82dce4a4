use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::chain::Chain;
use crate::fault::Fault;

/// Eight dice have 1.7 million outcomes.
const DICE: RangeInclusive<u64> = 8..=32;
const DELAY_SECONDS: RangeInclusive<u64> = 3..=7 * 24 * 60 * 60;

/// Where the value that seals a draw comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Source {
    /// Dice, rolled one at a time in front of the room. The value is their digits, in order.
    Dice {
        /// From 8 to 32.
        count: u64,
    },
    /// A round of drand. The value is its signature, in lower-case hex.
    Drand {
        /// The chain that signs it.
        chain: Chain,
        /// The least time from the lock to the round: from 3 seconds to 7 days.
        delay_seconds: u64,
    },
}

impl Source {
    pub(super) fn check(&self) -> Result<(), Fault> {
        match self {
            Self::Dice { count } => Fault::unless_within("source.count", *count, DICE),
            Self::Drand { chain, .. } if chain.genesis_time >= 1 << 53 => {
                Err(Fault::new("source.chain.genesis_time", "must be below 2^53"))
            }
            Self::Drand { delay_seconds, .. } => {
                Fault::unless_within("source.delay_seconds", *delay_seconds, DELAY_SECONDS)
            }
        }
    }

    /// The chain, if it is drand.
    pub fn chain(&self) -> Option<&Chain> {
        match self {
            Self::Dice { .. } => None,
            Self::Drand { chain, .. } => Some(chain),
        }
    }

    /// Fails unless `value` is a roll of these dice, or the signature of `round`.
    pub fn check_value(&self, round: Option<u64>, value: &str) -> Result<(), Fault> {
        let is_die = |digit: u8| (b'1'..=b'6').contains(&digit);
        let problem = match (self, round.unwrap_or_default()) {
            (Self::Dice { count }, _)
                if value.len() as u64 != *count || !value.bytes().all(is_die) =>
            {
                format!("must be {count} digits from 1 to 6, one for each die")
            }
            (Self::Drand { chain, .. }, round) if !chain.signed(round, value) => {
                format!("is not the signature of round {round}, in lower-case hex")
            }
            _ => return Ok(()),
        };
        Err(Fault::new("value", problem))
    }
}
