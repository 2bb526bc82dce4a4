//! What an offer does with the integers of its position. It is not a stable interface.
//!
//! A set of integers has a bit for each, in its place of [`Game::alignment`](crate::Game::alignment).

/// A promise about one position.
#[derive(Clone, Debug, Default)]
pub struct Carrying {
    /// The integers that the offer only carries along: every target has the same value in that place,
    /// and nothing else depends on it but through `guards`. It holds for all of them at once.
    pub carried: u32,
    pub guards: Vec<Guard>,
}

/// A test of the position that the offer made, such as whether the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    /// Guards with one number make the same test.
    pub number: u64,
    /// The only integers on which its result depends.
    pub reads: u32,
    pub holds: bool,
}
