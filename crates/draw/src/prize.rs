use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::hash::Hasher;
use crate::values::Label;

/// `count` prizes of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prize {
    /// How many seats get one.
    pub count: u64,
    /// What it is.
    pub label: Label,
}

/// Adds the prizes, which end the terms of both formats.
pub(crate) fn hash_prizes(terms: Hasher, prizes: &[Prize]) -> Result<Hasher, Fault> {
    if let Some(at) = prizes.iter().position(|prize| prize.count >= 1 << 53) {
        return Err(Fault::new(format!("prizes[{at}].count"), "must be below 2^53"));
    }
    Ok(prizes.iter().fold(terms, |hash, prize| hash.number(prize.count).text(prize.label.as_str())))
}

pub(crate) fn prize_at(prizes: &[Prize], index: usize) -> Option<&Label> {
    let mut ahead = index as u64;
    for prize in prizes {
        match ahead.checked_sub(prize.count) {
            Some(rest) => ahead = rest,
            None => return Some(&prize.label),
        }
    }
    None
}
