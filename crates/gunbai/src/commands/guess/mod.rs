//! `gunbai guess`.

mod cell;
mod file;
mod layout;
mod report;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gunbai_ask::{Budget, Check, Conjecture, Finding, Guess, Language, Proof, Verdict};

use crate::input::Source;
use crate::output::{self, Level};
use crate::solving::{Failure, GameArgs, OutputFile, Progress};

/// Find and prove the formula for a game's Grundy values, or for who wins
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai guess kayles 'row(0..=300)'
  gunbai guess wythoff 'heaps(0..=60, 0..=60)' --winner --lang cpp -q
  gunbai guess nim 'heap(0..50) + heap(0..50)' --check 'n1 != n2'
  gunbai guess --from table.csv

It exits with 1 if it finds no formula, or if the formula after --check fails.")]
#[command(
    override_usage = "gunbai guess [OPTIONS] <GAME> <POSITIONS>\n       gunbai guess [OPTIONS] --from <FILE>"
)]
#[command(mut_arg("game", |game| game.index(1).required(false).default_value("").hide_default_value(true)))]
#[command(mut_arg("cases", |cases| cases.hide(true)))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position with ranges in it, such as 'heap(0..=60, 1..=12)'
    #[arg(index = 2, required_unless_present = "from")]
    positions: Option<String>,
    /// In place of a game, a CSV file with the arguments and then the value in each row
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "positions", "misere", "settings", "input", "cases"])]
    from: Option<Source>,
    /// Look for a condition that is true where the player to move wins
    #[arg(long)]
    winner: bool,
    /// Prove or refute this formula of your own, in the rule language
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "lang")]
    check: Option<String>,
    /// The language of the formula
    #[arg(long, default_value = "game", ignore_case = true)]
    lang: Lang,
    /// Write what the proof had to show to this file, in SMT-LIB, for another prover to check
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    smt: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    /// An expression of the rule language
    Game,
    /// A function `f`
    #[value(alias = "py")]
    Python,
    /// A function `f`, which is safe up to 10^18
    #[value(alias = "c++")]
    Cpp,
}

/// No formula was found, or the given one fails. That has been said already.
#[derive(Debug, thiserror::Error)]
#[error("no formula holds")]
pub struct Unsuccessful;

enum Answer {
    Conjecture(Conjecture),
    Verdict(Verdict),
}

pub fn run(args: Args) -> Result<()> {
    let script = args
        .smt
        .as_deref()
        .map(|path| OutputFile::new("proof", path, &args.game.files()))
        .transpose()?;
    let answers = match &args.from {
        Some(file) => vec![from_file(file, &args)?],
        None => from_game(args.positions.as_deref().unwrap_or_default(), &args)?,
    };
    let language = match args.lang {
        Lang::Game => Language::Game,
        Lang::Python => Language::Python,
        Lang::Cpp => Language::Cpp,
    };
    let style = report::Style {
        is_json: args.json,
        is_quiet: args.game.quiet,
        is_game: args.from.is_none(),
        language,
    };
    let mut holds = true;
    for answer in &answers {
        holds &= match answer {
            Answer::Conjecture(conjecture) => report::conjecture(conjecture, style)
                .map(|()| !matches!(conjecture.finding, Finding::Nothing { .. }))?,
            Answer::Verdict(verdict) => {
                report::verdict(verdict, style).map(|()| verdict.counterexample.is_none())?
            }
        };
    }
    if let Some(script) = script {
        let proof = answers.last().and_then(|answer| match answer {
            Answer::Conjecture(Conjecture { proof, .. })
            | Answer::Verdict(Verdict { proof, .. }) => proof.as_ref().ok(),
        });
        match proof.map(Proof::smt_lib) {
            Some(Some(text)) => script.write(|mut file| file.write_all(text.as_bytes()))?,
            Some(None) => {
                output::report(Level::Warning, "--smt writes nothing for a proof by a period")
            }
            None => output::report(Level::Warning, "--smt writes nothing, since nothing is proved"),
        }
    }
    if holds { Ok(()) } else { Err(Unsuccessful.into()) }
}

fn from_game(positions: &str, args: &Args) -> Result<Vec<Answer>> {
    let game = &args.game;
    let Some(formula) = &args.check else {
        let mut question = Guess::new(positions);
        (question.play, question.winner) = (game.play(), args.winner);
        return Ok(game
            .ask(&question, Some(positions))?
            .each
            .into_iter()
            .map(Answer::Conjecture)
            .collect());
    };
    let mut question = Check::new(positions, formula);
    question.play = game.play();
    let verdicts = game.ask(&question, Some(positions))?.each;
    verdicts.into_iter().map(|verdict| as_asked(verdict, args)).collect()
}

fn from_file(source: &Source, args: &Args) -> Result<Answer> {
    let text = source.read(encoding_rs::UTF_8)?;
    let rows = file::read(&text, args.winner).with_context(|| format!("cannot read {source}"))?;
    let limits = args.game.limits();
    let budget = Budget::new(limits);
    let _progress = Progress::start(budget.clone());
    let failure = |error| Failure::new(&error, limits);
    match &args.check {
        Some(formula) => {
            as_asked(Verdict::of_rows(&rows, formula, &budget).map_err(failure)?, args)
        }
        None => Ok(Answer::Conjecture(Conjecture::of_rows(rows, &budget).map_err(failure)?)),
    }
}

fn as_asked(verdict: Verdict, args: &Args) -> Result<Answer> {
    anyhow::ensure!(
        verdict.is_condition || !args.winner,
        "with --winner, the formula must be a condition, such as `n % 3 != 0`"
    );
    Ok(Answer::Verdict(verdict))
}
