//! Telling the user why a game could not be solved.

use gunbai_ask::{Advice, Error, Limit, Limits};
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
    notes: Vec<String>,
    hint: Option<String>,
    case: Option<u64>,
    status: u8,
}

impl Failure {
    /// If a limit was reached, the message names its flag and its value.
    pub fn new(error: &Error, limits: Limits) -> Self {
        let message = match error.limit() {
            Some(Limit::States) => format!(
                "the search needs over {} positions, the limit of --max-states",
                grouped(limits.states.unwrap_or(u32::MAX.into()))
            ),
            Some(Limit::Memory) => format!(
                "this needs over {} of memory, the limit of --max-memory",
                HumanBytes(limits.memory.unwrap_or_default())
            ),
            Some(Limit::Time) => format!(
                "no answer within {:?}, the limit of --timeout",
                limits.time.unwrap_or_default()
            ),
            _ => error.to_string(),
        };
        let hint = error.advice().map(|advice| match advice {
            Advice::HasChance => "ask `odds`, `expect` or `table --of`".into(),
            Advice::IsSum => "only `solve` and `table` without --of take one".into(),
            Advice::TryBounds => {
                "if the game's positions never run out, --float still gives bounds".into()
            }
            Advice::TryCut => "if the game's positions never run out, --cut 1e-12 gives an estimate".into(),
            Advice::TryCutOrBounds => {
                "if the game's positions never run out, --cut 1e-12 gives an estimate, and --float a lower bound".into()
            }
            Advice::NoUpperBound => advice.to_string().replace("a cut such as", "--cut"),
            Advice::LargerCut => "a larger --cut, such as 0.001, takes fewer positions".into(),
            Advice::TryDigits => {
                "an exact fraction is the slowest answer; --digits 6 or --mod 998244353 can be far quicker".into()
            }
            Advice::Unclosing => advice.to_string().replace("set a limit on positions", "give --max-states"),
            Advice::NeverEnds => {
                "`expect --per STATE` gives the long run, and `expect --given` the mean of the plays that end".into()
            }
            _ => advice.to_string(),
        });
        let guard = error.missing_guard().map(str::to_owned);
        let notes = guard.into_iter().chain(error.notes().iter().cloned()).collect();
        let status = if error.is_out_of_reach() { 3 } else { 2 };
        let (limit, play, case) = (error.limit(), error.play().to_vec(), error.case());
        Self { message, limit, play, notes, hint, case, status }
    }

    /// A limit of a command's own, which `message` names.
    pub fn at_limit(message: String) -> Self {
        let (play, notes) = Default::default();
        Self { message, limit: None, play, notes, hint: None, case: None, status: 3 }
    }

    /// Adds a note on `--guess` to a failure at a limit, unless that flag was given.
    pub fn offering_guess(mut error: anyhow::Error, is_given: bool) -> anyhow::Error {
        if let Some(Self { limit: Some(_), notes, .. }) = error.downcast_mut().filter(|_| !is_given)
        {
            notes.push(
                "with --guess, a formula found on small positions may answer, unproved".into(),
            );
        }
        error
    }

    pub fn or_hint(self, hint: Option<String>) -> Self {
        Self { hint: self.hint.or(hint), ..self }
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
        self.case.inspect(|case| output::report(Level::Note, format_args!("in test case {case}")));
        self.hint.iter().chain(&self.notes).for_each(|hint| output::report(Level::Note, hint));
        self.status
    }
}
