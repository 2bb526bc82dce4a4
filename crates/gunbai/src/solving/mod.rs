//! What every command that asks about a game shares: finding the game, its input, limits and
//! progress.

mod advice;
mod failure;
mod limits;
mod output_file;
mod progress;
mod words;

use std::borrow::Borrow;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, bail};
use gunbai_ask::{Budget, Error, Game, Input, Limits, Play, Question, Sweep};
use gunbai_workbench::shell_word;

pub use self::failure::Failure;
#[cfg(feature = "serve")]
pub use self::limits::bytes;
pub use self::limits::{LimitArgs, duration};
pub use self::output_file::{OutputFile, PlotFile};
pub use self::progress::Progress;
pub use self::words::SayArg;
use crate::input::{END_OF_TYPING, Source};
use crate::output::{self, Level};

#[derive(clap::Args)]
pub struct GameArgs {
    /// A .game file, `-` for standard input, or a built-in game (`gunbai games` lists them)
    pub game: String,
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
    /// Say on standard error which methods were used, and why a quicker one was not
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

fn setting(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once(['=', '＝']).context("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

/// For a game that is not a built-in one.
pub fn rules_file(name: &str) -> Result<Source> {
    if name != "-" && !Path::new(name).exists() && !name.contains(std::path::is_separator) {
        bail!("there is no file or built-in game \"{name}\"; {}", advice::missing_game(name));
    }
    Ok(OsString::from(name).into())
}

/// An answer for each test case.
pub struct Answers<T> {
    pub each: Vec<T>,
    limits: Limits,
}

impl<T> Answers<T> {
    /// Fails if a limit or a missing residue left an answer incomplete. Call it after printing them.
    pub fn complete(&self, stopped: impl Fn(&T) -> Option<&Error>) -> Result<()> {
        let first = self.each.iter().find_map(stopped);
        first.map_or(Ok(()), |error| Err(Failure::new(error, self.limits).into()))
    }
}

impl GameArgs {
    pub fn play(&self) -> Play {
        if self.misere { Play::Misere } else { Play::Normal }
    }

    pub fn limits(&self) -> Limits {
        self.limits.get()
    }

    /// The game, `positions` and the flags that change the rules, as they would be typed again.
    pub fn retyped(&self, positions: &str) -> String {
        let mut words = vec![shell_word(&self.game), shell_word(positions)];
        words.extend(
            self.settings
                .iter()
                .map(|(name, value)| format!("--set {}", shell_word(&format!("{name}={value}")))),
        );
        words.extend(self.misere.then(|| "--misere".into()));
        if let Source::File(path) = &self.input {
            words.push(format!("--input {}", shell_word(&path.to_string_lossy())));
        }
        words.join(" ")
    }

    /// The files that it reads, with what each is.
    pub fn files(&self) -> Vec<(&'static str, &Path)> {
        let mut files = vec![("rules", Path::new(&self.game))];
        if let Source::File(path) = &self.input {
            files.push(("input", path));
        }
        files
    }

    /// Compiles the game and asks it `question`, whose position was typed as `position`. Nothing is
    /// printed before every case is answered, so a fault leaves no partial result.
    pub fn ask<Q: Question>(
        &self,
        question: &Q,
        position: Option<&str>,
    ) -> Result<Answers<Q::Answer>> {
        self.run::<Q, _, _>(
            &[],
            |_| Ok(vec![(question, position)]),
            |game, question, input, budget| self.each_case(game, *question, input, budget),
        )
    }

    pub fn each_case<Q: Question>(
        &self,
        game: &Game,
        question: &Q,
        input: Option<Input>,
        budget: &Budget,
    ) -> Result<Vec<Q::Answer>, Error> {
        match input {
            Some(input) if self.cases => game.ask_each(question, input, budget),
            input => game.ask(question, input, budget).map(|answer| vec![answer]),
        }
    }

    /// The same with `sweeps`, for several `questions` that may depend on the game, and with another
    /// way to `answer` each.
    pub fn run<'a, Q: Question, Asked: Borrow<Q>, T>(
        &self,
        sweeps: &[Sweep],
        questions: impl FnOnce(&Game) -> Result<Vec<(Asked, Option<&'a str>)>>,
        answer: impl Fn(&Game, &Asked, Option<Input>, &Budget) -> Result<Vec<T>, Error>,
    ) -> Result<Answers<T>> {
        self.run_on::<Q, _, _>(self.source()?, sweeps, questions, answer)
    }

    /// The same for any `source`, which has yet to get the settings.
    pub fn run_on<'a, Q: Question, Asked: Borrow<Q>, T>(
        &self,
        source: gunbai_ask::Source,
        sweeps: &[Sweep],
        questions: impl FnOnce(&Game) -> Result<Vec<(Asked, Option<&'a str>)>>,
        answer: impl Fn(&Game, &Asked, Option<Input>, &Budget) -> Result<Vec<T>, Error>,
    ) -> Result<Answers<T>> {
        let source = source.with_settings_called("--set");
        let source =
            self.settings.iter().fold(source, |source, (param, value)| source.set(param, value));
        let source = sweeps.iter().cloned().fold(source, gunbai_ask::Source::sweep);
        let source = if sweeps.is_empty() {
            source
        } else {
            source.with_settings_called("--set or --sweep")
        };
        let limits = self.limits.get();
        let budget = Budget::new(limits);
        let progress = Progress::start(budget.clone());
        let game = Game::new(&source, &budget).map_err(|error| Failure::new(&error, limits))?;
        let questions = questions(&game)?;
        let needs_input = |(question, position): &(Asked, Option<&str>)| {
            game.needs_input(question.borrow(), &budget).map_err(|error| {
                Failure::new(&error, limits).or_hint(position.and_then(advice::not_a_position))
            })
        };
        let needs: Vec<bool> = questions.iter().map(needs_input).collect::<Result<_, _>>()?;
        drop(progress);
        let (needs_input, (first, position)) = (needs.contains(&true), &questions[0]);
        self.warn(game.doubt(first.borrow()), *position, needs_input);

        // The clock stands still while the input is being typed.
        let mut remaining = limits;
        remaining.time = budget.time_left();
        drop(budget);
        let mut input = (needs_input || self.cases).then(|| self.read_input()).transpose()?;
        let budget = Budget::new(remaining);
        let budget = if self.explain { budget.explaining() } else { budget };
        let progress = Progress::start(budget.clone());
        let mut each = Vec::new();
        let answered =
            questions.iter().zip(needs).enumerate().try_for_each(|(at, ((question, _), needs))| {
                let input = if at + 1 == questions.len() { input.take() } else { input.clone() };
                answer(&game, question, input.filter(|_| needs || self.cases), &budget)
                    .map(|answers| each.extend(answers))
            });
        drop(progress);
        budget.methods().iter().for_each(|step| output::report(Level::Note, step));
        answered.map_err(|error| Failure::new(&error, limits))?;
        Ok(Answers { each, limits })
    }

    fn warn(&self, doubt: Option<gunbai_ask::Doubt>, position: Option<&str>, needs_input: bool) {
        let mut typed = self.settings.iter().map(|(_, value)| &**value).chain(position);
        let is_unread = matches!(self.input, Source::File(_)) && !needs_input && !self.cases;
        let doubt = doubt.map(|doubt| doubt.to_string());
        let warnings = [
            doubt.as_deref(),
            typed.find_map(gunbai_ask::power_as_xor),
            is_unread.then_some("--input is not read, because this question needs no `input`"),
        ];
        for warning in warnings.into_iter().flatten().filter(|_| !self.quiet) {
            output::report(Level::Warning, warning);
        }
    }

    /// A built-in game wins over a file of the same name, which in a contestant's folder is likely to
    /// be their own program.
    pub fn source(&self) -> Result<gunbai_ask::Source> {
        if let Some(built_in) = gunbai_ask::Source::built_in(&self.game) {
            return Ok(built_in);
        }
        let file = rules_file(&self.game)?;
        Ok(gunbai_ask::Source::new(file.to_string(), file.read(encoding_rs::UTF_8)?))
    }

    fn read_input(&self) -> Result<Input> {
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
