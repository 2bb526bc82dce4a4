//! Who wins, and how.

use gunbai_ask::{Game, ProvedPeriod, Solve};

use super::{Answered, Asking, Found};
use crate::protocol::{Answer, BestMove, Period, Solution, Winner};

const MOST_MOVES: usize = 50;

pub fn solve(asking: &Asking, game: &Game) -> Answered {
    let (position, play) = (asking.position(), asking.sheet.play());
    let solved = asking.ask(game, &Solve { position, play, most_moves: MOST_MOVES })?;
    let best_move = |found: &gunbai_ask::Move| BestMove {
        part: Some(found.part).filter(|_| solved.part_count > 1),
        from: found.from.clone(),
        to: found.to.clone(),
        keeps_turn: found.keeps_turn,
    };
    let mut notes = Vec::from_iter(
        solved.no_grundy_because.map(|why| format!("there is no Grundy value, because of {why}")),
    );
    notes.extend(solved.formulas.iter().map(|proved| {
        format!("the position is too large to search, so this follows from a formula that is proved for {}", proved.positions)
    }));
    let period = solved.period.map(|period| {
        let (period, is_of_winners) = match period {
            gunbai_ask::Period::Grundy(period) => (period, false),
            gunbai_ask::Period::Winners(period) => (period, true),
        };
        Period { is_of_winners, argument: solved.period_in, ..period.into() }
    });
    let parts = solved.part_values.iter().filter(|_| solved.part_count > 1);
    let solution = Solution {
        winner: solved.winner.into(),
        grundy: solved.grundy.map(|value| value.to_string()),
        part_values: parts.map(u64::to_string).collect(),
        moves: solved.moves.iter().map(best_move).collect(),
        has_more_moves: !solved.moves_complete,
        period,
        position: solved.position,
    };
    Ok(Found::new(Answer::Winner(solution), notes))
}

impl From<gunbai_ask::Winner> for Winner {
    fn from(winner: gunbai_ask::Winner) -> Self {
        match winner {
            gunbai_ask::Winner::First => Self::First,
            gunbai_ask::Winner::Second => Self::Second,
            gunbai_ask::Winner::Draw => Self::Draw,
        }
    }
}

impl From<ProvedPeriod> for Period {
    fn from(ProvedPeriod { start, length, .. }: ProvedPeriod) -> Self {
        let (length, start) = (length.to_string(), start.to_string());
        Self { length, start, is_of_winners: false, argument: None }
    }
}
