use std::fmt;

use gunbai_game::{Ending, Error, Limit};

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct SolveError {
    /// What went wrong.
    pub cause: Cause,
    /// How play reaches the position at fault, which comes last. The middle of a long line is left
    /// out, and a sum appears as the part in which play goes on.
    pub play: Vec<String>,
    /// Why the search under way was for the winner alone, and not for Grundy values.
    pub forced_by: Option<Irregularity>,
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// A limit was reached, or the rules are at fault.
    #[error(transparent)]
    Game(#[from] Error),
    /// A position offers chances.
    #[error("the game has chance{}, so no player is sure to win", OnLine(*line))]
    Chance {
        /// The line of the rules that offers them.
        line: Option<u32>,
    },
    /// Two parts of a sum have different endings.
    #[error(
        "parts of a sum end the game in different ways at once: {} in `{}`, and {} in `{}`",
        parts[0], endings[0], parts[1], endings[1]
    )]
    EndsTwice {
        /// The two, as the game describes them.
        parts: [String; 2],
        /// The ending of each.
        endings: [Ending; 2],
    },
}

/// What keeps a game from having Grundy values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Irregularity {
    pub(crate) kind: Kind,
    pub(crate) line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Misere,
    Ending(Ending),
    Choice,
    Cycle,
    /// Irregular only to a search that treats a position as a whole.
    Split,
}

impl fmt::Display for Irregularity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Misere => write!(f, "misère play"),
            Kind::Ending(ending) => write!(f, "`{ending}`"),
            Kind::Choice => write!(f, "`choose`"),
            Kind::Cycle => write!(f, "a cycle through the move"),
            Kind::Split => write!(f, "a sum"),
        }?;
        OnLine(self.line).fmt(f)
    }
}

struct OnLine(Option<u32>);

impl fmt::Display for OnLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |line| write!(f, " on line {line}"))
    }
}

impl From<Cause> for SolveError {
    fn from(cause: Cause) -> Self {
        Self { cause, play: Vec::new(), forced_by: None }
    }
}

/// A cause of the solver's own travels through the `Game` trait as a fault of the rules.
impl From<Error> for SolveError {
    fn from(error: Error) -> Self {
        match error {
            Error::Rules(fault) => match fault.downcast::<Cause>() {
                Ok(cause) => Self::from(*cause),
                Err(fault) => Cause::Game(Error::Rules(fault)).into(),
            },
            other => Cause::Game(other).into(),
        }
    }
}

impl From<Limit> for SolveError {
    fn from(limit: Limit) -> Self {
        Error::Limit(limit).into()
    }
}
