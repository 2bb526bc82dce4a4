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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The hand as thrown.
    pub hand: u64,
    /// Made at random by the player.
    pub salt: Salt,
}
