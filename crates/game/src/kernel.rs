//! Asking a game for a *kernel*: its rules and a memoised search, compiled together for one kind of value.

use std::fmt;
use std::time::Duration;

use crate::budget::Limit;
use crate::ending::Play;

/// The kind of value that a kernel gives each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// The Grundy value, or -1 where the position itself says `win`.
    Grundy,
    /// 1, 0 or -1, as the player to move wins, draws or loses.
    Winner,
    /// For games without chance.
    Integer,
    /// Modulo this odd prime, for games without decisions.
    Residue(u64),
    /// A double, and a bound on its error.
    Ball,
    /// The sum of two doubles, with one bound on the error for the whole game.
    DoubleDouble,
}

/// What a kernel computes.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub arithmetic: Arithmetic,
    pub play: Play,
    /// If not, a search for winners stops at a winning move.
    pub is_exhaustive: bool,
    /// Whether a value is the expected score, and not the odds.
    pub counts_scores: bool,
    pub is_minimised: bool,
    /// Whether odds are always the starting player's, so that a position has a value for each player.
    /// Otherwise they are those of the player to move, and one less the opponent's.
    pub are_apart: bool,
    /// Whether only one position and its options will be asked for, so that other values may be dropped.
    pub may_forget: bool,
    /// A position that has this value wherever play returns to it.
    pub pinned: Option<(Vec<i64>, i64)>,
    /// A [`Arithmetic::Ball`] is given up at a larger error than this.
    pub widest: f64,
    /// If given, it declines once only this much time or half of the memory is left.
    pub reserve: Option<Duration>,
}

/// The value of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    /// The true value is within `error` of the sum of `parts`.
    Real {
        parts: [f64; 2],
        error: f64,
    },
}

/// What the text of the rules allows, wherever a question can reach.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub has_chance: bool,
    pub has_passes: bool,
    pub has_draws: bool,
    pub has_decisions: bool,
    /// A general search solves about so many positions in the time that compiling a kernel takes.
    pub trial_positions: u64,
    /// Whether an earlier test case has left a kernel for Grundy values or winners.
    pub is_warm: bool,
    /// Whether the rules are so long that even a game of chance is worth that trial.
    pub is_long: bool,
}

/// Why a kernel gave no value.
#[derive(Debug)]
pub enum Halt {
    /// Another method must answer. It has the line of the rules that is the cause, if one is.
    Declined(Reason, Option<u32>),
    /// Time or memory ran out, at this position.
    Limit(Limit, Vec<i64>),
    /// The rules are at fault in the last position of this line of play. Expanding it says how.
    Fault(Vec<Vec<i64>>),
}

/// Why a kernel does not suit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Uncompiled,
    Interpreted,
    LongRules,
    Chance,
    Decisions,
    Sum,
    /// `choose`, `lose` or `end`, in a search for Grundy values.
    NoGrundyValue,
    LongRange,
    Cycle,
    LargeCycle,
    /// A component has too many positions that play comes back to.
    ManyCycles,
    Endless,
    Fraction,
    LongFraction,
    Overflow,
    NoResidue,
    Rounding,
    Fault,
    Limit,
    Irregular,
}

impl Job {
    /// With values that are kept for later questions.
    pub fn new(arithmetic: Arithmetic, play: Play) -> Self {
        Self {
            arithmetic,
            play,
            is_exhaustive: true,
            counts_scores: false,
            is_minimised: false,
            are_apart: false,
            may_forget: false,
            pinned: None,
            widest: f64::INFINITY,
            reserve: None,
        }
    }
}

impl Arithmetic {
    #[inline]
    pub fn is_real(self) -> bool {
        matches!(self, Self::Ball | Self::DoubleDouble)
    }

    /// Whether scores and chances play no part.
    pub fn is_impartial(self) -> bool {
        matches!(self, Self::Grundy | Self::Winner)
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Grundy => "Grundy values",
            Self::Winner => "winners",
            Self::Integer => "integers",
            Self::Residue(_) => "residues",
            Self::Ball => "doubles",
            Self::DoubleDouble => "pairs of doubles",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Uncompiled => "these rules have no kernel",
            Self::Interpreted => "the rules are interpreted, and a kernel is native code",
            Self::LongRules => "the rules are too long to compile twice",
            Self::Chance => "the game has chance",
            Self::Decisions => "decisions cannot be compared",
            Self::Sum => "a move leads to a sum of games",
            Self::NoGrundyValue => "a position has no Grundy value",
            Self::LongRange => "a sliding window reads a long range of moves sooner",
            Self::Cycle => "play can return to a position",
            Self::LargeCycle => "too many positions lie on cycles together",
            Self::ManyCycles => "too many cycles cross one another",
            Self::Endless => "play may go on for ever, or its positions may never run out",
            Self::Fraction => "a score is not an integer",
            Self::LongFraction => "a probability or a score is too long a fraction",
            Self::Overflow => "a value does not fit",
            Self::NoResidue => "the prime divides a denominator",
            Self::Rounding => "rounding loses too many digits",
            Self::Fault => "the rules are at fault in some position",
            Self::Limit => "a limit is near",
            Self::Irregular => "the positions keep outgrowing their tables",
        })
    }
}
