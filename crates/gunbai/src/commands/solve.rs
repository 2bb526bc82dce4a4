//! `gunbai solve`.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_ask::{
    Attempt, BestMoves, GuessedSolution, Move, Period, Solution, Solve, SolveOrGuess, WhoWins,
    Winner,
};
use serde::Serialize;
use serde_json::json;

use super::formulas;
use crate::output::{self, Decimal, Level, Out, Streamed, grouped};
use crate::solving::{Failure, GameArgs, SayArg};

/// Who wins a game without chance, its Grundy value, and the winning moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai solve nim
  gunbai solve wythoff 'heaps(30, 40)' --moves
  gunbai solve nim 'heap(10 ** 18) + heap(12345)'
  gunbai solve vs-atcoder --say First,Second -q < input.txt")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position or a sum, such as 'heap(3) + heap(4)' [default: the game's `start`]
    position: Option<String>,
    #[command(flatten)]
    say: SayArg,
    /// List every winning move, or every move that keeps a draw; with -q, print only them
    #[arg(long)]
    moves: bool,
    /// If a position is out of reach and no formula is proved, answer from one that is guessed on small ones
    #[arg(long)]
    guess: bool,
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    answer(&args).map_err(|error| Failure::offering_guess(error, args.guess))
}

fn answer(args: &Args) -> Result<()> {
    let (game, position) = (&args.game, args.position.as_deref());
    let is_brief = !args.json && (game.quiet || game.cases);
    if is_brief && !args.guess {
        let mut question = WhoWins::new(position);
        question.play = game.play();
        if args.moves {
            let each = game.ask(&BestMoves(question), position)?.each;
            return output::print(|out| {
                each.iter().try_for_each(|moves| write_moves(out, moves, game.cases))
            });
        }
        let winners = game.ask(&question, position)?.each;
        return output::print(|out| {
            winners.iter().try_for_each(|&winner| writeln!(out, "{}", args.say.word(winner)))
        });
    }

    let mut question = Solve::new(position);
    question.play = game.play();
    if args.moves || is_brief {
        question.most_moves = if args.moves { usize::MAX } else { 0 };
    }
    let attempts = match args.guess {
        true => game.ask(&SolveOrGuess(question), position)?.each,
        false => game.ask(&question, position)?.each.into_iter().map(Attempt::Solved).collect(),
    };
    if is_brief {
        warn_of_guesses(&attempts, args);
    }
    output::print(|out| {
        attempts.iter().try_for_each(|attempt| {
            let (winner, moves) = match attempt {
                Attempt::Solved(solution) => (solution.winner, &solution.moves[..]),
                Attempt::Guessed(guess) => (guess.winner, &[][..]),
            };

            match attempt {
                Attempt::Solved(solution) if args.json => write_json(out, solution),
                Attempt::Guessed(guess) if args.json => writeln!(out, "{}", guess_json(guess)),
                Attempt::Solved(solution) if !is_brief => describe(out, solution, &args.say),
                Attempt::Guessed(guess) if !is_brief => describe_guess(out, guess, &args.say),
                _ if !args.moves => writeln!(out, "{}", args.say.word(winner)),
                _ => write_moves(out, moves, game.cases),
            }
        })
    })
}

fn write_moves(out: &mut Out, moves: &[Move], on_one_line: bool) -> io::Result<()> {
    let mut moves = moves.iter().map(ToString::to_string);
    match on_one_line {
        true => writeln!(out, "{}", moves.collect::<Vec<_>>().join("; ")),
        false => moves.try_for_each(|found| writeln!(out, "{found}")),
    }
}

fn warn_of_guesses(attempts: &[Attempt], args: &Args) {
    let (mut said, mut cases) = (Vec::new(), Vec::new());
    for (attempt, case) in attempts.iter().zip(1..) {
        let Attempt::Guessed(guess) = attempt else { continue };
        cases.push(case);
        for guessed in &guess.formulas {
            if !said.contains(&guessed) {
                let moves = if args.moves { "; it lists no moves" } else { "" };
                let claim = formulas::guessed(guessed);
                output::report(Level::Warning, format_args!("guessed, not proved: {claim}{moves}"));
                said.push(guessed);
            }
        }
    }
    if args.game.cases && !cases.is_empty() {
        let run = |run: &[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let runs: Vec<String> = cases.chunk_by(|a, b| a + 1 == *b).map(run).collect();
        let (noun, verb) = if cases.len() == 1 { ("case", "was") } else { ("cases", "were") };
        let rest = if cases.len() < attempts.len() { "; the other answers are exact" } else { "" };
        output::report(
            Level::Warning,
            format_args!("{noun} {} {verb} guessed{rest}", runs.join(", ")),
        );
    }
}

/// A long sum is cut short, and then says how long it is.
fn position(text: &str, part_count: usize) -> String {
    match text.ends_with('…') {
        true => format!("{text} ({} parts)", grouped(part_count)),
        false => text.into(),
    }
}

/// It has every key of a solution's, but a guess never stands in `grundy`.
fn guess_json(guess: &GuessedSolution) -> serde_json::Value {
    let formulas = formulas::guessed_json(&guess.formulas);
    json!({
        "winner": guess.winner.word(),
        "grundy": null,
        "position": position(&guess.position, guess.part_count),
        "part_count": guess.part_count,
        "part_values": [],
        "no_grundy_because": null,
        "period": null,
        "formulas": [],
        "moves": [],
        "moves_complete": guess.winner != Winner::First,
        "proved": false,
        "guess": { "grundy": guess.grundy.map(Decimal), "formulas": formulas },
    })
}

fn write_json(out: &mut Out, answer: &Solution) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a, M> {
        winner: &'a str,
        grundy: Option<serde_json::Value>,
        position: String,
        part_count: usize,
        part_values: Vec<serde_json::Value>,
        no_grundy_because: Option<String>,
        period: Option<PeriodJson>,
        formulas: serde_json::Value,
        moves: M,
        moves_complete: bool,
        proved: bool,
    }

    #[derive(Serialize)]
    struct PeriodJson {
        of: &'static str,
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

    // Not every reader of JSON keeps a larger number whole.
    let value = |value: u64| if value < 1 << 53 { json!(value) } else { json!(Decimal(value)) };
    let json = Json {
        winner: answer.winner.word(),
        grundy: answer.grundy.map(value),
        position: position(&answer.position, answer.part_count),
        part_count: answer.part_count,
        part_values: answer.part_values.iter().copied().map(value).collect(),
        no_grundy_because: answer.no_grundy_because.map(|reason| reason.to_string()),
        period: answer.period.map(|period| {
            let (of, period) = match period {
                Period::Grundy(period) => ("grundy", period),
                Period::Winners(period) => ("winner", period),
            };
            let (length, from) = (Decimal(period.length), Decimal(period.start));
            PeriodJson { of, length, from, proved: true, argument: answer.period_in.clone() }
        }),
        formulas: formulas::proved_json(&answer.formulas),
        moves: Streamed(answer.moves.iter().map(|found| Move {
            part: found.part + 1,
            from: &found.from,
            to: &found.to,
            keeps_turn: found.keeps_turn,
        })),
        moves_complete: answer.moves_complete,
        proved: true,
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

fn verdict(winner: Winner, say: &SayArg) -> String {
    let meaning = match winner {
        Winner::First => "the player to move wins",
        Winner::Second => "the player to move loses",
        Winner::Draw => "neither player can force a win",
    };
    format!("{} ({meaning})", say.word(winner))
}

fn describe_guess(out: &mut Out, guess: &GuessedSolution, say: &SayArg) -> io::Result<()> {
    writeln!(out, "Position       {}", position(&guess.position, guess.part_count))?;
    writeln!(out, "Guessed winner {}, not proved", verdict(guess.winner, say))?;
    guess.grundy.iter().try_for_each(|value| writeln!(out, "Guessed value  {value}"))?;
    guess
        .formulas
        .iter()
        .try_for_each(|guessed| writeln!(out, "Guess          {}", formulas::guessed(guessed)))
}

fn describe(out: &mut Out, answer: &Solution, say: &SayArg) -> io::Result<()> {
    writeln!(out, "Position       {}", position(&answer.position, answer.part_count))?;
    writeln!(out, "Winner         {}", verdict(answer.winner, say))?;
    match (answer.grundy, &answer.part_values[..]) {
        (Some(grundy), parts @ [_, _, ..]) => {
            let parts: Vec<String> = parts.iter().map(u64::to_string).collect();
            writeln!(out, "Grundy value   {grundy} = {}", parts.join(" xor "))?;
        }
        (Some(grundy), _) => writeln!(out, "Grundy value   {grundy}")?,
        (None, _) => answer
            .no_grundy_because
            .iter()
            .try_for_each(|reason| writeln!(out, "Grundy value   none, because of {reason}"))?,
    }
    for proved in &answer.formulas {
        writeln!(out, "Proved         {}", formulas::proved(proved))?;
    }
    if let Some(period) = answer.period {
        let from = answer.period_in.as_ref().map_or("heap".into(), |name| format!("{name} ="));
        let (period, of) = match period {
            Period::Grundy(period) => (period, ""),
            Period::Winners(period) => (period, " for the winners"),
        };
        writeln!(out, "Period         {} from {from} {}, proved{of}", period.length, period.start)?;
    }
    let label = if answer.winner == Winner::Draw { "Drawing moves" } else { "Winning moves" };
    for (index, found) in answer.moves.iter().enumerate() {
        writeln!(out, "{:15}{found}", if index == 0 { label } else { "" })?;
    }
    if !answer.moves_complete {
        writeln!(out, "{:15}and more: --moves lists all", "")?;
    }
    Ok(())
}
