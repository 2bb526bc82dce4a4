use std::collections::HashMap;

use gunbai_janken::Hands;
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::hash::Format;
use crate::values::{Digest, Label, Salt};

/// One player's part in a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// Names may repeat.
    pub name: Label,
    /// What the player published before the lock: see [`Terms::commitment`](crate::Terms::commitment).
    pub commitment: Digest,
    /// What the player revealed after it, if they did.
    pub opening: Option<Opening>,
}

/// The secret behind a commitment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// The hand as thrown.
    pub hand: u64,
    /// Made at random by the player.
    pub salt: Salt,
}

impl Opening {
    pub(crate) fn commitment(&self, format: Format, terms: Digest, name: &Label) -> Digest {
        let hasher = format.hasher("commit").digest(terms).text(name.as_str());
        hasher.number(self.hand).text(self.salt.to_hex()).finish()
    }
}

/// What both formats check of a seat. A listed seat has no commitment.
pub(crate) struct Committed<'a> {
    pub name: &'a Label,
    pub commitment: Option<Digest>,
    pub opening: Option<Opening>,
}

/// Finds the first seat whose throw cannot be part of a draw under the terms with this hash.
pub(crate) fn check_throws<'a>(
    format: Format,
    terms: Digest,
    hands: Hands,
    seats: impl Iterator<Item = Committed<'a>> + Clone,
) -> Result<(), Fault> {
    let matches = |seat: &Committed| {
        Some(seat.opening?.commitment(format, terms, seat.name) == seat.commitment?)
    };
    let mut first_with = HashMap::with_capacity(seats.size_hint().0);
    for (number, seat) in seats.clone().enumerate() {
        let fault = |key: &str, problem: &str| {
            let problem = format!("{problem} (seat {number}, \"{}\")", seat.name);
            Err(Fault::new(format!("seats[{number}].{key}"), problem))
        };
        if let Some(first) = seat.commitment.and_then(|made| first_with.insert(made, number)) {
            return fault("commitment", &format!("repeats that of seat {first}"));
        }
        if seat.opening.is_some_and(|opening| opening.hand >= hands.count()) {
            return fault("hand", &format!("must be below the {hands} hands"));
        }
        if matches(&seat) == Some(false) {
            if seats.clone().any(|seat| matches(&seat) == Some(true)) {
                return fault("commitment", "does not match the seat's name, hand and salt");
            }
            let own_terms = match format {
                Format::One => "mode, opening_seconds",
                Format::Two => "closes_at, source",
            };
            let problem = format!(
                "does not match, and nor does any other, so the terms (id, title, hands, \
                 {own_terms} or prizes) may have been changed"
            );
            return fault("commitment", &problem);
        }
    }
    Ok(())
}
