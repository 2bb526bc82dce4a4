//! `gunbai odds` and `gunbai expect`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use gunbai_ask::{Evaluate, Evaluation, Mean, Measure};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::chance::{ChanceArgs, MeanArgs, estimate_note, figure};
use crate::output::{self, Csv, Format, Level, Out};
use crate::solving::{GameArgs, OutputFile};

pub const ODDS_EXAMPLES: &str = "Examples:
  gunbai odds craps
  gunbai odds risk 'battle(30, 25)' --mod 998244353
  gunbai odds pig --float --strategy pig.csv";

pub const EXPECT_EXAMPLES: &str = "Examples:
  gunbai expect janken --set players=10
  gunbai expect solitaire-pig --min --digits 6
  gunbai expect gamblers-ruin --given win
  gunbai expect monopoly --per turn --digits 4
  gunbai expect sushi --mod 998244353 -q < input.txt";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position, such as 'turn(0, 0, 0)' [default: the game's `start`]
    position: Option<String>,
    /// Write the best decision for every position as CSV
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    strategy: Option<PathBuf>,
    /// List every decision at the position, with its value; with -q, print only them
    #[arg(long, conflicts_with = "cases")]
    moves: bool,
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    chance: ChanceArgs,
}

#[derive(clap::Args)]
pub struct ExpectArgs {
    #[command(flatten)]
    shared: Args,
    #[command(flatten)]
    mean: MeanArgs,
}

pub fn odds(args: Args) -> Result<()> {
    run(args, Measure::Odds, Mean::Total)
}

pub fn expect(ExpectArgs { shared, mean }: ExpectArgs) -> Result<()> {
    run(shared, Measure::Expectation, mean.get())
}

fn run(args: Args, measure: Measure, mean: Mean) -> Result<()> {
    let (game, position) = (&args.game, args.position.as_deref());
    let strategy =
        args.strategy.as_ref().map(|path| OutputFile::new("strategy", path, &game.files()));
    let strategy = strategy.transpose()?;
    let mut question = Evaluate::new(position, args.chance.of(measure));
    (question.play, question.with_strategy) = (game.play(), strategy.is_some());
    (question.chance.mean, question.with_moves) = (mean.clone(), args.moves);
    let answers = game.ask(&question, position)?;
    // The answer is printed first, so that a file that fails does not cost it.
    output::print(|out| {
        answers.each.iter().try_for_each(|answer| match () {
            () if args.json => writeln!(out, "{}", as_json(answer, &question)),
            () if game.quiet && args.moves => {
                answer.moves.iter().try_for_each(|(decision, figure)| {
                    writeln!(out, "{decision}\t{}", figure.words().join(" "))
                })
            }
            () if game.quiet || game.cases => writeln!(out, "{}", answer.figure.words().join(" ")),
            () => describe(out, answer, measure, &mean),
        })
    })?;
    if let Some(left_out) = answers.each.iter().find_map(|answer| answer.figure.left_out())
        && (game.quiet || game.cases)
        && !args.json
    {
        output::report(Level::Warning, estimate_note(&left_out));
    }
    if answers.each.iter().any(|answer| answer.depends_on_ties)
        && (game.quiet || game.cases)
        && !args.json
    {
        output::report(Level::Warning, Mean::TIE_NOTE);
    }
    if args.moves && answers.each[0].moves.is_empty() {
        output::report(Level::Note, "nobody has a decision to make at this position");
    }
    if let Some(file) = strategy {
        write_strategy(&file, &answers.each[0])?;
    }
    answers.complete(|answer| answer.stopped.as_ref())
}

fn as_json(answer: &Evaluation, question: &Evaluate) -> serde_json::Value {
    let mut fields = figure::json(&answer.figure);
    fields.insert("of".into(), json!(question.chance.measure.keyword()));
    fields.extend(match &question.chance.mean {
        Mean::Given(ending) => vec![
            ("given".into(), json!(ending.to_string())),
            ("strategy_for".into(), json!("odds")),
            ("depends_on_ties".into(), json!(answer.depends_on_ties)),
        ],
        Mean::Per(state) => vec![("per".into(), json!(state))],
        _ => Vec::new(),
    });
    if question.with_moves {
        let entry = |(decision, figure): &(String, _)| {
            let mut fields = figure::json(figure);
            fields.insert("decision".into(), json!(decision));
            fields
        };
        fields.insert("moves".into(), answer.moves.iter().map(entry).collect());
    }
    fields.insert("position".into(), json!(answer.position));
    fields.insert("decision".into(), json!(answer.decision));
    fields.insert("complete".into(), json!(answer.stopped.is_none()));
    fields.into()
}

fn describe(out: &mut Out, answer: &Evaluation, measure: Measure, mean: &Mean) -> io::Result<()> {
    let (figure, fraction) = figure::describe(&answer.figure);
    writeln!(out, "Position       {}", answer.position)?;
    match (mean, answer.figure.left_out()) {
        (Mean::Given(ending), _) => writeln!(out, "Expectation    {figure}, given `{ending}`")?,
        (Mean::Per(state), _) => {
            writeln!(out, "Long run       {figure} for each visit to {state}")?
        }
        (_, Some(left_out)) => writeln!(
            out,
            "Estimate       {figure}; it is not exact, and not a bound\nLeft out       play with a chance of {left_out}"
        )?,
        _ => writeln!(out, "{:15}{figure}", measure.name())?,
    }
    fraction.iter().try_for_each(|fraction| writeln!(out, "Exactly        {fraction}"))?;
    let label = if answer.stopped.is_none() { "Best decision" } else { "Best so far" };
    answer.decision.iter().try_for_each(|decision| writeln!(out, "{label:15}{decision}"))?;
    if matches!(mean, Mean::Given(_)) && answer.has_decisions {
        writeln!(out, "Strategy       the best for the odds, and not for the score")?;
    }
    if answer.depends_on_ties {
        writeln!(out, "Note           {}", Mean::TIE_NOTE)?;
    }
    let width = answer.moves.iter().map(|(decision, _)| decision.width()).max().unwrap_or(0);
    for (index, (decision, figure)) in answer.moves.iter().enumerate() {
        let (label, gap) =
            (if index == 0 { "Decisions" } else { "" }, " ".repeat(width - decision.width()));
        writeln!(out, "{label:15}{decision}{gap}  {}", figure::describe(figure).0)?;
    }
    Ok(())
}

fn write_strategy(file: &OutputFile, answer: &Evaluation) -> Result<()> {
    file.write(|file| {
        Csv::write(file, Format::Csv, &["position", "player", "decision"], |csv| {
            answer.strategy().try_for_each(|decision| {
                csv.text(decision.position)?;
                csv.text(decision.player.word())?;
                csv.text(decision.statement)?;
                csv.end_row()
            })
        })
    })?;
    let gap = match answer.figure.to_f64() {
        _ if answer.stopped.is_some() => return Ok(()),
        Some(value) if value.is_infinite() => {
            "there is no best strategy where the expectation is infinite, so the file leaves those \
             positions out"
        }
        _ if answer.strategy().next().is_none() => {
            "there is no strategy, since nobody has a decision to make"
        }
        _ => return Ok(()),
    };
    output::report(Level::Warning, gap);
    Ok(())
}
