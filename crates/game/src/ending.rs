use std::fmt;

/// How a game ends, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// That player has won.
    Win = 1,
    /// That player has lost.
    Lose,
    /// Nobody has won.
    Draw,
}

/// What it means to have no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The player to move has lost.
    Normal,
    /// The player to move has won.
    Misere,
}

/// The word for it in the rule language.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "win",
            Self::Lose => "lose",
            Self::Draw => "end",
        })
    }
}

/// Who is to move after a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The opponent.
    Passes,
    /// The same player.
    Stays,
}
