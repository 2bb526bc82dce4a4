//! Telling the user why a game could not be solved.

use gunbai_chance::SolveError as ChanceError;
use gunbai_game::{Error, Limit, Limits};
use gunbai_impartial::SolveError;
use indicatif::HumanBytes;

use crate::output::{self, Level, grouped, shortened};

/// A long list in a position is cut to this many characters.
const WIDEST_POSITION: usize = 120;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    message: String,
    limit: Option<Limit>,
    /// The line of play that reaches the position at fault.
    play: Vec<String>,
    hint: Option<String>,
    case: Option<u64>,
    status: u8,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(&error, Some(&error), Vec::new())
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Error::from(limit).into()
    }
}

impl From<SolveError> for Failure {
    fn from(SolveError { cause, play, forced_by, .. }: SolveError) -> Self {
        use gunbai_impartial::Cause;
        let larger = "the search is for win, loss or draw, which can be far larger";
        let hint = match &cause {
            Cause::Game(Error::Limit(_)) => {
                forced_by.map(|reason| format!("{reason} rules out Grundy values, so {larger}"))
            }
            Cause::Chance { .. } => Some("ask `odds`, `expect` or `table --of`".into()),
            _ => None,
        };
        let source = if let Cause::Game(error) = &cause { Some(error) } else { None };
        Self { hint, ..Self::new(&cause, source, play) }
    }
}

impl From<ChanceError> for Failure {
    fn from(ChanceError { cause, play, .. }: ChanceError) -> Self {
        let source =
            if let gunbai_chance::Cause::Game(error) = &cause { Some(error) } else { None };
        let may_be_endless = matches!(source, Some(Error::Limit(_) | Error::Overflow(_)));
        let hint = match cause {
            gunbai_chance::Cause::Sum => {
                Some("only `solve` and `table` without --of take one".into())
            }
            _ => (may_be_endless && !play.is_empty()).then(|| {
                "if the game's positions never run out, --float still gives bounds".into()
            }),
        };
        Self { hint, ..Self::new(&cause, source, play) }
    }
}

impl Failure {
    fn new(message: &impl ToString, source: Option<&Error>, play: Vec<String>) -> Self {
        let limit = if let Some(Error::Limit(limit)) = source { Some(*limit) } else { None };
        let status = if limit.is_some() { 3 } else { 2 };
        Self { message: message.to_string(), limit, play, hint: None, case: None, status }
    }

    /// A limit of a command's own, which `message` names.
    pub fn at_limit(message: String) -> Self {
        Self { status: 3, ..Self::new(&message, None, Vec::new()) }
    }

    /// The limit or the overflow that left bounds wider than was asked.
    pub fn short_of_precision(stopped: ChanceError, is_unbounded: bool) -> Self {
        let hint = match is_unbounded {
            true => {
                "an expectation has an upper bound only once the whole game is solved; if its positions never run out, cap them in the rules"
            }
            false => "the bounds hold, but are wider than was asked",
        };
        Self { hint: Some(hint.into()), status: 3, ..stopped.into() }
    }

    /// Adds a hint, if a limit was reached, and not at some position.
    pub fn if_limit(self, hint: &str) -> Self {
        let applies = self.limit.is_some() && self.play.is_empty();
        Self { hint: if applies { Some(hint.into()) } else { self.hint }, ..self }
    }

    pub fn or_hint(self, hint: Option<String>) -> Self {
        Self { hint: self.hint.or(hint), ..self }
    }

    /// `case` counts from 1.
    pub fn in_case(self, case: Option<u64>) -> Self {
        Self { case, ..self }
    }

    /// Names the flag and the value of the limit, if one was reached.
    pub fn under(self, limits: Limits) -> Self {
        let Limits { states, memory, time, .. } = limits;
        let message = match self.limit {
            Some(Limit::States) => format!(
                "the search needs over {} positions, the limit of --max-states",
                grouped(states.unwrap_or(u32::MAX.into()))
            ),
            Some(Limit::Memory) => format!(
                "this needs over {} of memory, the limit of --max-memory",
                HumanBytes(memory.unwrap_or_default())
            ),
            Some(Limit::Time) => {
                format!("no answer within {:?}, the limit of --timeout", time.unwrap_or_default())
            }
            _ => self.message,
        };
        Self { message, ..self }
    }

    /// Writes it to standard error, and gives the exit status.
    pub fn report(&self) -> u8 {
        output::report_lines(Level::Error, self.message.lines());
        let play: Vec<String> =
            self.play.iter().map(|position| shortened(position, WIDEST_POSITION)).collect();
        let place = if self.limit.is_some() { "the search had reached" } else { "at the position" };
        if let Some(position) = play.last() {
            output::report(Level::Note, format_args!("{place} {position}"));
        }
        if play.len() > 1 && self.limit.is_none() {
            output::report(Level::Note, format_args!("play reached it by {}", play.join(" -> ")));
        }
        let is_negative = |position: &String| position.contains('-');
        if self.limit.is_some() && play.last().is_some_and(is_negative) && !is_negative(&play[0]) {
            output::report(
                Level::Note,
                "an argument has gone below zero; does a move lack its `if`?",
            );
        }
        self.case.inspect(|case| output::report(Level::Note, format_args!("in test case {case}")));
        self.hint.iter().for_each(|hint| output::report(Level::Note, hint));
        self.status
    }
}
