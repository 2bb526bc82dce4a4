use gunbai_game::{Ending, Play, Turn};

use crate::error::Irregularity;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Winner {
    /// The other player.
    Second,
    /// The player to move.
    First,
    /// Neither can force a win: the game ends undecided, or goes on for ever.
    Draw,
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// Who wins.
    pub winner: Winner,
    /// Its Grundy value, or why it has none. Only an acyclic game of plain moves, in normal play, has one.
    pub grundy: Result<u32, Irregularity>,
}

/// The values of a grid of positions, in the grid's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Table {
    /// Every position has a Grundy value.
    Grundy(Vec<u32>),
    /// Some position has none.
    Winners(Vec<Winner>),
}

impl Table {
    pub fn into_winners(self) -> Vec<Winner> {
        match self {
            Self::Grundy(values) => values.into_iter().map(Winner::from_grundy).collect(),
            Self::Winners(winners) => winners,
        }
    }
}

impl Winner {
    /// `first`, `second` or `draw`.
    pub fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        }
    }

    /// The same result, seen from before a branch.
    pub fn before(self, turn: Turn) -> Self {
        match (self, turn) {
            (Self::First, Turn::Passes) => Self::Second,
            (Self::Second, Turn::Passes) => Self::First,
            _ => self,
        }
    }

    /// That of a position that offers nothing.
    pub fn without_moves(play: Play) -> Self {
        match play {
            Play::Normal => Self::Second,
            Play::Misere => Self::First,
        }
    }

    /// In normal play.
    pub fn from_grundy(value: u32) -> Self {
        if value == 0 { Self::Second } else { Self::First }
    }

    /// The inverse of `as u32`.
    pub(crate) fn from_code(code: u32) -> Self {
        [Self::Second, Self::First, Self::Draw][code as usize]
    }
}

impl From<Ending> for Winner {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Win => Self::First,
            Ending::Lose => Self::Second,
            Ending::Draw => Self::Draw,
        }
    }
}

/// A decision that keeps the win, or the draw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BestMove {
    /// The index of the part to play in.
    pub part: usize,
    /// The parts that take its place.
    pub to: Vec<Vec<i64>>,
    /// Who is to move afterwards.
    pub turn: Turn,
    /// If it is the choice to end the game, how.
    pub ending: Option<Ending>,
}
