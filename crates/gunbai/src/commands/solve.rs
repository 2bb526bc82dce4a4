//! `gunbai solve`.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_ask::{Guessed, Solution, Solve, WhoWins, Winner};
use serde::Serialize;
use serde_json::json;

use crate::output::{self, Decimal, Level, Out, Streamed, counted, grouped};
use crate::solving::{Failure, GameArgs, SayArg};

/// Who wins a game without chance, its Grundy value, and the winning moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai solve nim
  gunbai solve wythoff 'heaps(30, 40)' --moves
  gunbai solve nim 'heap(10 ** 18) + heap(12345)' --guess
  gunbai solve vs-atcoder --say First,Second -q < input.txt")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position or a sum, such as 'heap(3) + heap(4)' [default: the game's `start`]
    position: Option<String>,
    #[command(flatten)]
    say: SayArg,
    /// List every winning move; with -q, print only them
    #[arg(long)]
    moves: bool,
    /// Answer a position that is out of reach from a formula that is guessed on small ones
    #[arg(long)]
    guess: bool,
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    answer(&args).map_err(|error| match error.downcast::<Failure>() {
        Ok(failure) if !args.guess => failure
            .offering("with --guess, a formula found on small positions may answer, unproved")
            .into(),
        Ok(failure) => failure.into(),
        Err(other) => other,
    })
}

fn answer(args: &Args) -> Result<()> {
    let (game, position) = (&args.game, args.position.as_deref());
    let is_brief = !args.json && (game.quiet || game.cases);
    if is_brief && !args.moves && !args.guess {
        let mut question = WhoWins::new(position);
        question.play = game.play();
        let winners = game.ask(&question, position)?.each;
        return output::print(|out| {
            winners.iter().try_for_each(|&winner| writeln!(out, "{}", args.say.word(winner)))
        });
    }

    let mut question = Solve::new(position);
    (question.play, question.may_guess) = (game.play(), args.guess);
    if args.moves || is_brief {
        question.most_moves = if args.moves { usize::MAX } else { 0 };
    }
    let answers = game.ask(&question, position)?.each;
    if is_brief {
        warn_of_guesses(&answers, args.moves);
    }
    output::print(|out| {
        answers.iter().try_for_each(|answer| {
            let mut moves = answer.moves.iter().map(ToString::to_string);
            match () {
                () if args.json => write_json(out, answer),
                () if !is_brief => describe(out, answer, &args.say),
                () if !args.moves => writeln!(out, "{}", args.say.word(answer.winner)),
                () if game.cases => writeln!(out, "{}", moves.collect::<Vec<_>>().join("; ")),
                () => moves.try_for_each(|found| writeln!(out, "{found}")),
            }
        })
    })
}

fn warn_of_guesses(answers: &[Solution], wants_moves: bool) {
    let mut said = Vec::new();
    for guessed in answers.iter().flat_map(|answer| &answer.guessed) {
        if !said.contains(&guessed) {
            let moves = if wants_moves { "; it lists no moves" } else { "" };
            output::report(
                Level::Warning,
                format_args!("guessed, not proved: {}{moves}", claim(guessed)),
            );
            said.push(guessed);
        }
    }
}

fn claim(Guessed { positions, formula, agreeing, domain, .. }: &Guessed) -> String {
    let verb = if formula.is_condition() { "is won if" } else { "has the value" };
    let domain =
        if domain.is_empty() { String::new() } else { format!(" for {}", domain.join(", ")) };
    format!(
        "{positions} {verb} `{formula}`{domain}, as {} agree",
        counted(*agreeing, "small position")
    )
}

fn position(answer: &Solution) -> String {
    match answer.is_abridged() {
        true => format!("{} ({} parts)", answer.position, grouped(answer.part_count)),
        false => answer.position.clone(),
    }
}

fn write_json(out: &mut Out, answer: &Solution) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a, M> {
        winner: &'a str,
        grundy: Option<u32>,
        position: String,
        part_count: usize,
        part_values: &'a [u32],
        no_grundy_because: Option<String>,
        period: Option<Period>,
        moves: M,
        moves_complete: bool,
        proved: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        guess: Option<serde_json::Value>,
    }

    #[derive(Serialize)]
    struct Period {
        length: Decimal<u64>,
        from: Decimal<u64>,
        proved: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        argument: Option<String>,
    }

    #[derive(Serialize)]
    struct Move<'a> {
        part: usize,
        from: &'a str,
        to: &'a str,
        keeps_turn: bool,
    }

    let json = Json {
        winner: answer.winner.word(),
        grundy: answer.grundy,
        position: position(answer),
        part_count: answer.part_count,
        part_values: &answer.part_values,
        no_grundy_because: answer.no_grundy_because.map(|reason| reason.to_string()),
        period: answer.period.map(|period| Period {
            length: Decimal(period.length),
            from: Decimal(period.start),
            proved: true,
            argument: answer.period_in.clone(),
        }),
        moves: Streamed(answer.moves.iter().map(|found| Move {
            part: found.part + 1,
            from: &found.from,
            to: &found.to,
            keeps_turn: found.keeps_turn,
        })),
        moves_complete: answer.moves_complete,
        proved: answer.guessed.is_empty(),
        guess: (!answer.guessed.is_empty()).then(|| {
            let formula = |Guessed { positions, formula, agreeing, domain, .. }: &Guessed| {
                json!({ "positions": positions, "formula": formula.to_string(), "domain": domain, "agreeing": agreeing })
            };
            let formulas: Vec<_> = answer.guessed.iter().map(formula).collect();
            json!({ "grundy": answer.guessed_grundy.map(Decimal), "formulas": formulas })
        }),
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

fn describe(out: &mut Out, answer: &Solution, say: &SayArg) -> io::Result<()> {
    let meaning = match answer.winner {
        Winner::First => "the player to move wins",
        Winner::Second => "the player to move loses",
        Winner::Draw => "neither player can force a win",
    };
    writeln!(out, "Position       {}", position(answer))?;
    if !answer.guessed.is_empty() {
        writeln!(out, "Guessed winner {} ({meaning}), not proved", say.word(answer.winner))?;
        answer
            .guessed_grundy
            .iter()
            .try_for_each(|value| writeln!(out, "Guessed value  {value}"))?;
        return answer
            .guessed
            .iter()
            .try_for_each(|guessed| writeln!(out, "Guess          {}", claim(guessed)));
    }
    writeln!(out, "Winner         {} ({meaning})", say.word(answer.winner))?;
    match (answer.grundy, &answer.part_values[..]) {
        (Some(grundy), parts @ [_, _, ..]) => {
            let parts: Vec<String> = parts.iter().map(u32::to_string).collect();
            writeln!(out, "Grundy value   {grundy} = {}", parts.join(" xor "))?;
        }
        (Some(grundy), _) => writeln!(out, "Grundy value   {grundy}")?,
        (None, _) => writeln!(
            out,
            "Grundy value   none, because of {}",
            answer.no_grundy_because.map(|reason| reason.to_string()).unwrap_or_default()
        )?,
    }
    if let Some(period) = answer.period {
        let from = answer.period_in.as_ref().map_or("heap".into(), |name| format!("{name} ="));
        writeln!(out, "Period         {} from {from} {}, proved", period.length, period.start)?;
    }
    for (index, found) in answer.moves.iter().enumerate() {
        writeln!(out, "{:15}{found}", if index == 0 { "Winning moves" } else { "" })?;
    }
    if !answer.moves_complete {
        writeln!(out, "{:15}and more: --moves lists all", "")?;
    }
    Ok(())
}
