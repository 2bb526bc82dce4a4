//! Telling the user why a game could not be solved.

use gunbai_game::{Error, Limit, Limits};
use gunbai_impartial::{Cause, SolveError};
use indicatif::HumanBytes;

use crate::output::{self, grouped};

/// A long list in a position is cut to this many characters.
const WIDEST_POSITION: usize = 120;

#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Failure {
    error: Box<SolveError>,
    limits: Limits,
}

impl<E: Into<SolveError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { error: Box::new(error.into()), limits: Limits::default() }
    }
}

impl Failure {
    pub(super) fn under(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Writes it to standard error, and gives the exit status.
    pub fn report(&self) -> u8 {
        let SolveError { cause, play, forced_by, .. } = &*self.error;
        let play: Vec<String> = play.iter().map(|position| shortened(position)).collect();
        let Cause::Game(Error::Limit(limit)) = cause else {
            output::report_lines("error", cause.to_string().lines());
            if let Some(position) = play.last() {
                output::report("note", format_args!("at the position {position}"));
            }
            if play.len() > 1 {
                output::report("note", format_args!("play reached it by {}", play.join(" -> ")));
            }
            return 2;
        };
        output::report("error", self.describe(*limit));
        if let Some(position) = play.last() {
            output::report("note", format_args!("the search had reached {position}"));
        }
        if let Some(reason) = forced_by {
            let larger = "the search is for win, loss or draw, which can be far larger";
            output::report("note", format_args!("{reason} rules out Grundy values, so {larger}"));
        }
        3
    }

    fn describe(&self, limit: Limit) -> String {
        let Limits { states, memory, time, .. } = self.limits;
        match limit {
            Limit::States => format!(
                "the search needs over {} positions, the limit of --max-states",
                grouped(states.unwrap_or(u32::MAX.into()))
            ),
            Limit::Memory => format!(
                "this needs over {} of memory, the limit of --max-memory",
                HumanBytes(memory.unwrap_or_default())
            ),
            Limit::Time => {
                format!("no answer within {:?}, the limit of --timeout", time.unwrap_or_default())
            }
        }
    }
}

fn shortened(position: &str) -> String {
    match position.char_indices().nth(WIDEST_POSITION) {
        Some((end, _)) => format!("{}…", &position[..end]),
        None => position.into(),
    }
}
