//! What every command that asks about a game shares: finding the game, its input, limits and
//! progress.

mod engine;
mod failure;
pub mod library;
mod limits;
mod number;
mod progress;

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result};
use gunbai_game::Budget;
use gunbai_impartial::Winner;
use gunbai_rules::{Input, Program, Question};

use self::engine::Engine;
pub use self::engine::Loaded;
pub use self::failure::Failure;
pub use self::limits::{LimitArgs, duration};
pub use self::number::whole_number;
use self::progress::Progress;
use crate::input::Source;
use crate::output;

#[derive(clap::Args)]
pub struct GameArgs {
    /// A .game file, or the name of a built-in game (`gunbai games` lists them)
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
        let program = program.map_err(|error| explain(error.into()))?;
        let needs_input = program.needs_input();
        let mut input = self.read_input(needs_input)?;

        let _progress = Progress::start(budget.clone());
        let mut engine =
            E::new(Loaded { program, is_misere: self.misere, limits, budget: budget.clone() });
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

    /// The name and text of the rules. A built-in game wins over a file of the same name, which in
    /// a contestant's folder is likely to be their own program.
    fn rules(&self) -> Result<(String, String)> {
        let path = Path::new(&self.game);
        match library::find(&self.game) {
            Ok(game) => Ok((format!("{}.game", game.name), game.text.into())),
            Err(error) if !path.exists() && !self.game.contains(std::path::is_separator) => {
                Err(error)
            }
            Err(_) => Ok((self.game.clone(), Source::File(path.into()).read(encoding_rs::UTF_8)?)),
        }
    }

    fn read_input(&self, is_needed: bool) -> Result<Input> {
        if !is_needed && !self.cases {
            return Ok(Input::new("", String::new()));
        }
        if matches!(self.input, Source::Stdin) && std::io::stdin().is_terminal() {
            output::report(
                "note",
                "this game reads input: type it and end with Ctrl-D, or give --input FILE",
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
