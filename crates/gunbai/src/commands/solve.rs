//! `gunbai solve`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use gunbai_game::{Game, Turn};
use gunbai_impartial::{Solver, Winner, WinningMove};
use gunbai_rules::{Program, Question};
use serde::Serialize;

use crate::output::{self, Decimal, Out, grouped};
use crate::solving::{Failure, GameArgs, Stake, winner_word};

/// Without `--moves`, the moves and the parts that a person is shown.
const SHOWN: usize = 10;

/// Who wins a game without chance, its Grundy value, and the winning moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai solve nim
  gunbai solve wythoff 'heaps(30, 40)' --moves
  gunbai solve vs-atcoder --say First,Second -q < input.txt")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position or a sum, such as 'heap(3) + heap(4)' [default: the game's `start`]
    position: Option<String>,
    /// Words for the result, in place of first, second and draw
    #[arg(long, value_name = "FIRST,SECOND[,DRAW]", value_parser = words, allow_hyphen_values = true)]
    say: Option<Words>,
    /// List every winning move; with -q, print only them
    #[arg(long)]
    moves: bool,
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Words(Vec<String>);

fn words(text: &str) -> Result<Words> {
    let words: Vec<String> = text.split([',', '、', '，']).map(|word| word.trim().into()).collect();
    ensure!(
        (2..=3).contains(&words.len()) && !words.contains(&String::new()),
        "give two or three words, with commas between"
    );
    Ok(Words(words))
}

#[derive(Serialize)]
struct Answer {
    #[serde(serialize_with = "serialize_winner")]
    winner: Winner,
    grundy: Option<u32>,
    #[serde(flatten)]
    detail: Option<Detail>,
    moves: Vec<Move>,
    /// False if there are further winning moves.
    moves_complete: bool,
}

/// What a person is told besides the winner.
#[derive(Serialize)]
struct Detail {
    position: String,
    part_count: usize,
    /// Of each part, if there are few.
    part_values: Vec<u32>,
    no_grundy_because: Option<String>,
    /// Where the parts are heaps of one game, whose period is proved.
    period: Option<Period>,
}

#[derive(Serialize)]
struct Period {
    length: Decimal<u64>,
    from: Decimal<u64>,
    proved: bool,
}

#[derive(Serialize)]
struct Move {
    /// From 1.
    part: usize,
    from: String,
    to: String,
    keeps_turn: bool,
    #[serde(skip)]
    is_in_sum: bool,
}

fn serialize_winner<S: serde::Serializer>(winner: &Winner, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(winner_word(*winner))
}

pub fn run(args: Args) -> Result<()> {
    let question = args.position.as_deref().map_or(Question::Start, Question::Position);
    let is_brief = !args.json && (args.game.quiet || args.game.cases);
    let most_moves = match (args.moves, is_brief) {
        (true, _) => usize::MAX,
        (false, true) => 0,
        (false, false) => SHOWN,
    };
    let answers = args
        .game
        .answer(question, Stake::Winning, |solver| answer(solver, most_moves, !is_brief))?;
    output::print(|out| {
        answers.iter().try_for_each(|answer| {
            let moves = answer.moves.iter().map(Move::to_string);
            match &answer.detail {
                _ if args.json => serde_json::to_writer(&mut *out, answer)
                    .map_err(io::Error::from)
                    .and_then(|()| writeln!(out)),
                Some(detail) => describe(out, answer, detail, args.say.as_ref()),
                None if !args.moves => writeln!(out, "{}", word(answer.winner, args.say.as_ref())),
                None if args.game.cases => {
                    writeln!(out, "{}", moves.collect::<Vec<_>>().join("; "))
                }
                None => moves.into_iter().try_for_each(|found| writeln!(out, "{found}")),
            }
        })
    })
}

fn answer(
    solver: &mut Solver<Program>,
    most_moves: usize,
    is_detailed: bool,
) -> Result<Answer, Failure> {
    if is_detailed {
        // Whether a case has a Grundy value must not depend on the cases before it.
        solver.forget();
    }
    let words = solver.game_mut().parts_end_to_end()?;
    let parts: Vec<&[i64]> = words.chunks(solver.game().width()).collect();
    let value = solver.solve(&parts)?;
    let no_grundy_because =
        solver.irregularity().filter(|_| is_detailed).map(|reason| reason.to_string());
    let found = if most_moves > 0 {
        solver.winning_moves(&parts, most_moves.saturating_add(1))?
    } else {
        Vec::new()
    };
    let moves = found
        .iter()
        .take(most_moves)
        .map(|found| Move::new(solver.game(), &parts, found))
        .collect();

    let mut detail = None;
    if is_detailed {
        let mut part_values = Vec::new();
        for part in parts.chunks(1).filter(|_| value.grundy.is_some() && parts.len() <= SHOWN) {
            part_values.extend(solver.solve(part)?.grundy);
        }
        let shown: Vec<_> = parts.iter().take(SHOWN).map(|part| part.to_vec()).collect();
        let mut position = solver.game().describe_sum(&shown);
        if parts.len() > SHOWN {
            position += &format!(" + … ({} parts)", grouped(parts.len()));
        }
        let is_one_state = |first: &&&[i64]| {
            parts
                .iter()
                .all(|part| solver.game().arguments(part).0 == solver.game().arguments(first).0)
        };
        let period = parts.first().filter(is_one_state).and_then(|first| solver.heap_period(first));
        let period = period.map(|period| Period {
            length: Decimal(period.length),
            from: Decimal(period.start),
            proved: true,
        });
        detail = Some(Detail {
            position,
            part_count: parts.len(),
            part_values,
            no_grundy_because,
            period,
        });
    }
    Ok(Answer {
        winner: value.winner,
        grundy: value.grundy,
        detail,
        moves,
        moves_complete: found.len() <= most_moves,
    })
}

impl Move {
    fn new(game: &Program, parts: &[&[i64]], found: &WinningMove) -> Self {
        Self {
            part: found.part + 1,
            from: game.describe(parts[found.part]),
            to: if found.ends_game { "win".into() } else { game.describe_sum(&found.to) },
            keeps_turn: found.turn == Turn::Stays,
            is_in_sum: parts.len() > 1,
        }
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_in_sum {
            write!(f, "part {}: {} -> ", self.part, self.from)?;
        }
        write!(f, "{}{}", if self.keeps_turn { "choose " } else { "" }, self.to)
    }
}

fn word(winner: Winner, say: Option<&Words>) -> &str {
    let index =
        [Winner::First, Winner::Second].iter().position(|&other| other == winner).unwrap_or(2);
    say.and_then(|Words(words)| words.get(index)).map_or(winner_word(winner), |word| word)
}

fn describe(
    out: &mut Out,
    answer: &Answer,
    detail: &Detail,
    say: Option<&Words>,
) -> io::Result<()> {
    let meaning = match answer.winner {
        Winner::First => "the player to move wins",
        Winner::Second => "the player to move loses",
        Winner::Draw => "neither player can force a win",
    };
    writeln!(out, "Position       {}", detail.position)?;
    writeln!(out, "Winner         {} ({meaning})", word(answer.winner, say))?;
    match (answer.grundy, &detail.part_values[..]) {
        (Some(grundy), parts @ [_, _, ..]) => {
            let parts: Vec<String> = parts.iter().map(u32::to_string).collect();
            writeln!(out, "Grundy value   {grundy} = {}", parts.join(" xor "))?;
        }
        (Some(grundy), _) => writeln!(out, "Grundy value   {grundy}")?,
        (None, _) => writeln!(
            out,
            "Grundy value   none, because of {}",
            detail.no_grundy_because.as_deref().unwrap_or_default()
        )?,
    }
    if let Some(Period { length, from, .. }) = &detail.period {
        writeln!(out, "Period         {} from heap {}, proved", length.0, from.0)?;
    }
    for (index, found) in answer.moves.iter().enumerate() {
        writeln!(out, "{:15}{found}", if index == 0 { "Winning moves" } else { "" })?;
    }
    if !answer.moves_complete {
        writeln!(out, "{:15}and more: --moves lists all", "")?;
    }
    Ok(())
}
