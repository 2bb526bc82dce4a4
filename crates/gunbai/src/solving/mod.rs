//! What every command that asks about a game shares: finding the game, its input, limits and
//! progress.

mod advice;
mod engine;
mod failure;
pub mod library;
mod limits;
mod progress;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, bail};
use gunbai_game::{Budget, Play};
use gunbai_impartial::Winner;
use gunbai_rules::{Input, Program, Question};

pub use self::advice::Stake;
use self::engine::Engine;
pub use self::engine::Loaded;
pub use self::failure::Failure;
pub use self::limits::{LimitArgs, duration};
use self::progress::Progress;
use crate::input::{END_OF_TYPING, Source};
use crate::output::{self, Level};

#[derive(clap::Args)]
pub struct GameArgs {
    /// A .game file, `-` for standard input, or a built-in game (`gunbai games` lists them)
    game: String,
    /// Whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// Give a param another value, as in `--set goal=50` or `--set 'take=[1,3,4]'`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    /// Where the game's `input` lines read from
    #[arg(long, value_name = "FILE", default_value = "-")]
    input: Source,
    /// The input starts with a count of test cases; answer each
    #[arg(long)]
    pub cases: bool,
    /// Print only the answer
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

fn setting(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once(['=', '＝']).context("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl GameArgs {
    /// Compiles the game, and gives `answer`'s result for each test case. Nothing is printed before
    /// all are answered, so a fault leaves no partial result.
    pub fn answer<E: Engine, T>(
        &self,
        question: Question,
        stake: Stake,
        mut answer: impl FnMut(&mut E) -> Result<T, Failure>,
    ) -> Result<Vec<T>> {
        let (name, text) = self.rules()?;
        let limits = self.limits.get();
        let (budget, explain) = (Budget::new(limits), |failure: Failure| failure.under(limits));
        let settings: Vec<(&str, &str)> =
            self.settings.iter().map(|(name, value)| (&**name, &**value)).collect();

        let progress = Progress::start(budget.clone());
        let program = Program::new(&name, &text, &settings, question, budget.clone());
        drop(progress);
        let program = program
            .map_err(|error| explain(error.into()).or_hint(advice::not_a_position(question)))?;
        self.warn_of_slips(&program, question, stake);
        let needs_input = program.needs_input();
        let mut input = self.read_input(needs_input)?;

        let _progress = Progress::start(budget.clone());
        let play = if self.misere { Play::Misere } else { Play::Normal };
        let mut engine = E::new(Loaded { program, play, limits, budget: budget.clone() });
        let mut answer_all = || -> Result<_, Failure> {
            let mut answers = Vec::new();
            let cases = if self.cases { input.case_count()? } else { 1 };
            for case in 1..=cases {
                budget.check()?;
                engine.next_case().read(&mut input)?;
                // Left-over input must be refused before a long search, not after it.
                if !self.cases {
                    input.finish()?;
                }
                answers.push(
                    answer(&mut engine)
                        .map_err(|failure| failure.in_case(self.cases.then_some(case)))?,
                );
            }
            if needs_input {
                input.finish()?;
            }
            Ok(answers)
        };
        Ok(answer_all().map_err(explain)?)
    }

    fn warn_of_slips(&self, program: &Program, question: Question, stake: Stake) {
        let position = match question {
            Question::Position(text) | Question::Table(text) => text,
            _ => "",
        };
        let mut typed = self.settings.iter().map(|(_, value)| &**value).chain([position]);
        let is_unread =
            matches!(self.input, Source::File(_)) && !program.needs_input() && !self.cases;
        let slips = [
            advice::wrong_command(program, stake),
            typed.find_map(advice::power_as_xor),
            is_unread.then_some("--input is not read, because this question needs no `input`"),
        ];
        for slip in slips.into_iter().flatten().filter(|_| !self.quiet) {
            output::report(Level::Warning, slip);
        }
    }

    /// The name and text of the rules. A built-in game wins over a file of the same name, which in
    /// a contestant's folder is likely to be their own program.
    fn rules(&self) -> Result<(String, String)> {
        let name = &self.game;
        if let Some(game) = library::find(name) {
            return Ok((format!("{}.game", game.name), game.text.into()));
        }
        if name != "-" && !Path::new(name).exists() && !name.contains(std::path::is_separator) {
            bail!("there is no file or built-in game \"{name}\"; {}", advice::missing_game(name));
        }
        let source = Source::from(OsString::from(name));
        Ok((source.to_string(), source.read(encoding_rs::UTF_8)?))
    }

    fn read_input(&self, is_needed: bool) -> Result<Input> {
        if !is_needed && !self.cases {
            return Ok(Input::new("", String::new()));
        }
        if matches!(self.input, Source::Stdin) && std::io::stdin().is_terminal() {
            output::report(
                Level::Note,
                format_args!(
                    "this game reads input: type it and end with {END_OF_TYPING}, or give --input FILE"
                ),
            );
        }
        Ok(Input::new(&self.input.to_string(), self.input.read(encoding_rs::UTF_8)?))
    }
}

pub fn winner_word(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "first",
        Winner::Second => "second",
        Winner::Draw => "draw",
    }
}
