use std::fmt;

use gunbai_game::Limit;
use gunbai_impartial::Irregularity;
use gunbai_rules::RulesError;

/// Why a question has no answer: the rules, the question or the input are at fault, a limit was
/// reached, or the game has no such thing as was asked for.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    play: Vec<String>,
    advice: Option<Advice>,
    notes: Vec<String>,
    case: Option<u64>,
}

#[derive(Debug)]
enum Cause {
    Game(gunbai_game::Error),
    OutOfReach(String),
    Other(String),
}

/// What lies behind an [`Error`], or what to try instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The game has no Grundy values, for this reason, so the search was larger.
    LargerSearch(Irregularity),
    /// Ask for the odds or the expectation.
    HasChance,
    /// Only a game without chance can be a sum.
    IsSum,
    /// If the positions never run out, bounds can still be had.
    TryBounds,
    /// If the positions never run out, the rules must cap them.
    CapPositions,
    /// If the positions never run out, an estimate can still be had.
    TryCut,
    /// So can a lower bound.
    TryCutOrBounds,
    /// An estimate that leaves out more would take fewer positions.
    LargerCut,
    /// Ask for the long run, or for the plays that end.
    NeverEnds,
    /// A larger prime would be quicker.
    SmallPrime,
    /// The upper bound is infinite, since not all of the game was solved.
    NoUpperBound,
    /// The bounds are only wider than was asked.
    WideBounds,
    /// Bounds on the odds have stopped closing.
    Unclosing,
    /// A decimal or a residue would be quicker than the fraction.
    TryDigits,
}

impl Error {
    /// The limit that was reached, if one was.
    pub fn limit(&self) -> Option<Limit> {
        match self.0.cause {
            Cause::Game(gunbai_game::Error::Limit(limit)) => Some(limit),
            _ => None,
        }
    }

    /// Whether the question is sound, and more time, more memory or less accuracy might answer it.
    pub fn is_out_of_reach(&self) -> bool {
        self.limit().is_some()
            || matches!(self.0.cause, Cause::OutOfReach(_))
            || matches!(self.0.advice, Some(Advice::NoUpperBound | Advice::WideBounds))
    }

    /// The place in the rules, the question or the input that is at fault, if there is one.
    pub fn fault(&self) -> Option<&RulesError> {
        use gunbai_game::Error::{Overflow, Rules};
        let Cause::Game(Rules(fault) | Overflow(fault)) = &self.0.cause else { return None };
        fault.downcast_ref()
    }

    /// How play reaches the position at fault, which comes last. The middle of a long line is left
    /// out.
    pub fn play(&self) -> &[String] {
        &self.0.play
    }

    /// After a limit, a hint if the search had gone below zero, as it does where a move has no guard.
    pub fn missing_guard(&self) -> Option<&'static str> {
        let (first, last) = self.0.play.first().zip(self.0.play.last())?;
        (self.limit().is_some() && last.contains('-') && !first.contains('-'))
            .then_some("an argument has gone below zero; does a move lack its `if`?")
    }

    /// What to try instead, if that is known.
    pub fn advice(&self) -> Option<Advice> {
        self.0.advice
    }

    /// Sentences on why no shortcut was taken.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The test case, from 1, if the input has several.
    pub fn case(&self) -> Option<u64> {
        self.0.case
    }

    pub(crate) fn new(message: impl ToString) -> Self {
        Self::caused_by(Cause::Other(message.to_string()), Vec::new())
    }

    pub(crate) fn out_of_reach(message: &str) -> Self {
        Self::caused_by(Cause::OutOfReach(message.into()), Vec::new())
    }

    pub(crate) fn with_advice(mut self, advice: Option<Advice>) -> Self {
        self.0.advice = advice.or(self.0.advice);
        self
    }

    pub(crate) fn with_note(mut self, note: Option<String>) -> Self {
        self.0.notes.extend(note);
        self
    }

    pub(crate) fn in_case(mut self, case: u64) -> Self {
        self.0.case = Some(case);
        self
    }

    fn caused_by(cause: Cause, play: Vec<String>) -> Self {
        Self(Box::new(Details { cause, play, advice: None, notes: Vec::new(), case: None }))
    }
}

impl From<gunbai_game::Error> for Error {
    fn from(error: gunbai_game::Error) -> Self {
        Self::caused_by(Cause::Game(error), Vec::new())
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        gunbai_game::Error::from(limit).into()
    }
}

impl From<gunbai_impartial::SolveError> for Error {
    fn from(error: gunbai_impartial::SolveError) -> Self {
        use gunbai_impartial::Cause::{Chance, Game};
        let advice = match &error.cause {
            Game(gunbai_game::Error::Limit(_)) => error.forced_by.map(Advice::LargerSearch),
            Chance { .. } => Some(Advice::HasChance),
            _ => None,
        };
        let cause = match error.cause {
            Game(error) => Cause::Game(error),
            other => Cause::Other(other.to_string()),
        };
        Self::caused_by(cause, error.play).with_advice(advice)
    }
}

impl From<gunbai_chance::SolveError> for Error {
    fn from(error: gunbai_chance::SolveError) -> Self {
        let advice = match error.cause {
            gunbai_chance::Cause::Sum => Some(Advice::IsSum),
            gunbai_chance::Cause::InfiniteTotal | gunbai_chance::Cause::Endless(_) => {
                Some(Advice::NeverEnds)
            }
            gunbai_chance::Cause::CutOutOfReach(_) => Some(Advice::LargerCut),
            _ => None,
        };
        let cause = match error.cause {
            gunbai_chance::Cause::Game(error) => Cause::Game(error),
            cause @ (gunbai_chance::Cause::Unclosing | gunbai_chance::Cause::CutOutOfReach(_)) => {
                Cause::OutOfReach(cause.to_string())
            }
            other => Cause::Other(other.to_string()),
        };
        Self::caused_by(cause, error.play).with_advice(advice)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.cause {
            Cause::Game(error) => error.fmt(f),
            Cause::OutOfReach(message) | Cause::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::LargerSearch(reason) => {
                write!(f, "{reason} rules out Grundy values, ")?;
                "so the search is for win, loss or draw, which can be far larger"
            }
            Self::HasChance => "ask for its `odds`, or what to `expect`",
            Self::IsSum => "only a game without chance can be solved as a sum",
            Self::TryBounds => {
                "if the game's positions never run out, a tolerance still gives bounds"
            }
            Self::CapPositions => "if the game's positions never run out, cap them in the rules",
            Self::TryCut | Self::TryCutOrBounds => {
                "if the game's positions never run out, a cut such as 1e-12 gives an estimate"
            }
            Self::LargerCut => "a larger cut, such as 0.001, takes fewer positions",
            Self::NeverEnds => {
                "an expectation can be per state, for the long run, or given an ending, for the plays that have it"
            }
            Self::SmallPrime => {
                "a small prime often divides a pivot, and then the whole fraction has to be built"
            }
            Self::NoUpperBound => {
                "an expectation has an upper bound only once the whole game is solved; if its \
                 positions never run out, a cut such as 1e-12 gives an estimate"
            }
            Self::WideBounds => "the bounds hold, but are wider than was asked",
            Self::Unclosing => {
                "endless play is no win, so if play does drift away for ever, the lower bound is the \
                 answer; cap the positions in the rules, or set a limit on positions to search that far"
            }
            Self::TryDigits => {
                "an exact fraction is the slowest answer; some digits, or a residue, can be far quicker"
            }
        };
        f.write_str(text)
    }
}
