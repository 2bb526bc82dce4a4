//! `gunbai odds` and `gunbai expect`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gunbai_chance::{Cause, Decision, Player, SolveError, Solver, Target};
use gunbai_game::{Game, Turn};
use gunbai_rules::Question;
use serde_json::json;

use crate::chance::{ChanceArgs, Figure, Figures, Measure};
use crate::output::{self, Csv, Out};
use crate::solving::{Failure, GameArgs, Loaded};

pub const ODDS_EXAMPLES: &str = "Examples:
  gunbai odds craps
  gunbai odds risk 'battle(30, 25)' --mod 998244353
  gunbai odds pig --float --strategy pig.csv";

pub const EXPECT_EXAMPLES: &str = "Examples:
  gunbai expect janken --set players=10
  gunbai expect solitaire-pig --min --digits 6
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
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    chance: ChanceArgs,
}

struct Answer {
    position: String,
    figure: Figure,
    decision: Option<String>,
    is_complete: bool,
}

pub fn run(args: Args, measure: Measure) -> Result<()> {
    let question = args.position.as_deref().map_or(Question::Start, Question::Position);
    // These must not cost the answer, so they are reported after it.
    let (mut stopped, mut written) = (None, Ok(()));
    let answers = args.game.answer(question, measure.stake(), |loaded: &mut Loaded| {
        let [start] = &loaded.program.position()?[..] else {
            return Err(Failure::from(SolveError::from(Cause::Sum)));
        };
        let (Figures(mut figures, stop), solver) = args.chance.solve(measure, loaded, [start])?;
        let stop = match stop {
            Some(failure) if matches!(figures[0], Figure::Undefined) => return Err(failure),
            stop => stop,
        };
        if let Some(path) = &args.strategy {
            written = write_strategy(path, &solver)
                .with_context(|| format!("cannot write {}", path.display()));
        }
        let is_complete = stop.is_none();
        stopped = stopped.take().or(stop);
        let decision = solver.decision(0).map(|decision| as_statement(solver.game(), &decision));
        Ok(Answer {
            position: solver.game().describe(start),
            figure: figures.remove(0),
            decision,
            is_complete,
        })
    })?;
    output::print(|out| {
        answers.iter().try_for_each(|answer| match () {
            () if args.json => writeln!(out, "{}", as_json(answer, measure)),
            () if args.game.quiet || args.game.cases => {
                writeln!(out, "{}", answer.figure.words().join(" "))
            }
            () => describe(out, answer, measure),
        })
    })?;
    written?;
    stopped.map_or(Ok(()), |failure| Err(failure.into()))
}

fn as_json(answer: &Answer, measure: Measure) -> serde_json::Value {
    let mut fields = answer.figure.json();
    fields.insert("of".into(), json!(measure.keyword()));
    fields.insert("position".into(), json!(answer.position));
    fields.insert("decision".into(), json!(answer.decision));
    fields.insert("complete".into(), json!(answer.is_complete));
    fields.into()
}

fn describe(out: &mut Out, answer: &Answer, measure: Measure) -> io::Result<()> {
    let (figure, fraction) = answer.figure.describe();
    writeln!(out, "Position       {}", answer.position)?;
    writeln!(out, "{:15}{figure}", measure.name())?;
    fraction.iter().try_for_each(|fraction| writeln!(out, "Exactly        {fraction}"))?;
    let label = if answer.is_complete { "Best decision" } else { "Best so far" };
    answer.decision.iter().try_for_each(|decision| writeln!(out, "{label:15}{decision}"))
}

/// A decision as the rules would offer it.
fn as_statement(game: &dyn Game, decision: &Decision) -> String {
    let statement = match decision.target {
        Target::Position(position, Turn::Passes) => format!("move {}", game.describe(position)),
        Target::Position(position, Turn::Stays) => format!("choose {}", game.describe(position)),
        Target::End(ending) => format!("choose {ending}"),
    };
    if decision.score.is_zero() {
        statement
    } else {
        format!("{statement} score {}", decision.score)
    }
}

fn write_strategy(path: &Path, solver: &Solver) -> io::Result<()> {
    Csv::write(File::create(path)?, &["position", "player", "decision"], |csv| {
        solver.strategy().try_for_each(|decision| {
            csv.text(&solver.game().describe(decision.position))?;
            csv.text(if decision.player == Player::First { "first" } else { "second" })?;
            csv.text(&as_statement(solver.game(), &decision))?;
            csv.end_row()
        })
    })
}
