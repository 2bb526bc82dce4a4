//! A game against the solver.

use gunbai_ask::{Game, Match, Offered, Ratio, Winner};

use super::{Answered, Asking, Found, measure};
use crate::protocol::{
    Answer, Event, Failure, Figure, Move, Next, Player, Quantity, Scene, Seat, Worth,
};

use crate::dice::code_and_comment;

const PAGE: u128 = 100;
/// A longer comment is a remark.
const LONGEST_NAME: usize = 30;

pub fn play(asking: &Asking, game: &Game) -> Answered {
    let (playing, outline, aim) = (&asking.question.play, game.outline(), measure(asking.question));
    let from = if playing.from.trim().is_empty() { 0 } else { number(&playing.from)? };
    let question = Match {
        position: asking.position(),
        play: asking.sheet.play(),
        aim,
        minimise: asking.question.minimise,
        user: match playing.user {
            Seat::First => Some(gunbai_ask::Player::First),
            Seat::Second if outline.has_opponent => Some(gunbai_ask::Player::Second),
            Seat::Second | Seat::Both => None,
        },
        seed: playing.seed.into(),
        moves: playing.moves.iter().map(|text| number(text)).collect::<Result<_, _>>()?,
        listed: from..from.saturating_add(PAGE),
    };
    let scene = asking.ask(game, &question)?;
    let lines = Vec::from_iter(asking.sheet.program.rules.lines());
    let name = |line: Option<u32>| {
        let comment = code_and_comment(lines.get((line? as usize).checked_sub(1)?)?).1;
        (1..=LONGEST_NAME).contains(&comment.chars().count()).then(|| comment.to_owned())
    };
    let is_sum = scene.parts.len() > 1;
    let offered = |offered: Offered| Move {
        number: offered.number.to_string(),
        part: Some(offered.part).filter(|_| is_sum),
        to: offered.to,
        name: name(offered.line),
        keeps_turn: offered.keeps_turn,
        score: unless_zero(&offered.score),
        worth: offered.worth.into(),
        is_best: offered.is_best,
    };
    let next = match scene.next {
        gunbai_ask::Next::Decide { moves, count, best } => Next::Decide {
            moves: moves.into_iter().map(offered).collect(),
            count: count.to_string(),
            best: offered(best),
        },
        gunbai_ask::Next::Roll => Next::Roll,
        gunbai_ask::Next::Over { winner, outcome } => Next::Over {
            winner: match winner {
                // Where only the score counts, running out of moves is no loss.
                _ if aim == Some(gunbai_ask::Measure::Expectation) => {
                    leader(&scene.scores, question.minimise).filter(|_| outline.has_opponent)
                }
                Winner::First => Some(Player::First),
                Winner::Second => Some(Player::Second),
                Winner::Draw => None,
            },
            outcome: outcome.map(|outcome| outcome.to_string()),
        },
    };
    let event = |event: gunbai_ask::Event| Event {
        player: event.player.into(),
        from: event.from,
        to: event.to,
        name: name(event.line),
        chance: event.probability.map(|probability| probability.to_string()),
        score: unless_zero(&event.score),
    };
    let scene = Scene {
        parts: scene.parts,
        turn: scene.turn.into(),
        has_opponent: outline.has_opponent,
        of: aim.map_or(Quantity::Winner, Into::into),
        scores: outline.has_scores.then(|| scene.scores.map(|score| score.to_string())),
        // Rules that only name outcomes have nothing to play for.
        worth: scene.worth.filter(|_| outline.is_for_wins || outline.has_scores).map(Into::into),
        log: scene.log.into_iter().map(event).collect(),
        next,
    };
    Ok(Found::new(Answer::Play(scene), Vec::new()))
}

fn number(text: &str) -> Result<u128, Box<Failure>> {
    text.trim().parse().map_err(|_| Failure::plain("the number of a move is a whole number from 0"))
}

fn unless_zero(score: &Ratio) -> Option<String> {
    (!score.is_zero()).then(|| score.to_string())
}

fn leader([first, second]: &[Ratio; 2], minimise: bool) -> Option<Player> {
    let leader = if (first > second) != minimise { Player::First } else { Player::Second };
    (first != second).then_some(leader)
}

impl From<gunbai_ask::Player> for Player {
    fn from(player: gunbai_ask::Player) -> Self {
        if player == gunbai_ask::Player::First { Self::First } else { Self::Second }
    }
}

impl From<gunbai_ask::Worth> for Worth {
    fn from(worth: gunbai_ask::Worth) -> Self {
        let text = |grundy: Option<u64>| grundy.map(|value| value.to_string());
        match worth {
            gunbai_ask::Worth::Winner(Winner::First, grundy) => Self::Win { grundy: text(grundy) },
            gunbai_ask::Worth::Winner(Winner::Second, grundy) => {
                Self::Loss { grundy: text(grundy) }
            }
            gunbai_ask::Worth::Winner(Winner::Draw, _) => Self::Draw,
            gunbai_ask::Worth::Figure(value) => Self::Figure(Figure {
                text: if value.is_nan() { "undefined".into() } else { format!("{value:.6}") },
                is_exact: false,
                value: Some(value).filter(|value| value.is_finite()),
            }),
        }
    }
}
