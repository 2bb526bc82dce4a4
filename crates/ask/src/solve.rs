//! Who wins a game without chance, and how.

use std::fmt;
use std::time::Duration;

use gunbai_game::{Game as _, Play, Turn};
use gunbai_impartial::{Irregularity, ProvedPeriod, Solver, Winner, WinningMove};
use gunbai_rules::Instance;

use crate::error::Error;
use crate::far::{Guessed, GuessedValue, Guesses, name_of};
use crate::question::{Ask, Case, Question, position_or_start, within};

/// Of a sum with more parts than this, only so many are described.
const DESCRIBED_PARTS: usize = 10;
/// A position that takes longer than this is out of reach, if a guess may answer it.
const FIRST_TRY: Duration = Duration::from_millis(500);

/// Asks only for the [`Winner`], which is the quickest way through many test cases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WhoWins {
    /// A position or a sum, such as `heap(3) + heap(4)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
}

/// Asks for a [`Solution`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// A position or a sum, such as `heap(3) + heap(4)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// The most winning moves to list.
    pub most_moves: usize,
    /// Whether a position that is out of reach may be answered from a guessed formula.
    pub may_guess: bool,
}

/// All that is known of a position without chance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// As the rules write it. Of a sum with over ten parts, the first ten and then `+ …`.
    pub position: String,
    /// Who wins.
    pub winner: Winner,
    /// Its Grundy value, if it has one.
    pub grundy: Option<u32>,
    /// Why it has none.
    pub no_grundy_because: Option<Irregularity>,
    /// How many parts the sum has.
    pub part_count: usize,
    /// Each part's Grundy value, if there are at most ten.
    pub part_values: Vec<u32>,
    /// Where the parts differ in one argument alone, in which a period is proved.
    pub period: Option<ProvedPeriod>,
    /// The name of that argument, unless the game is one on heaps.
    pub period_in: Option<String>,
    /// The formulas that the answer rests on, if it is only a guess. It then lists no moves.
    pub guessed: Vec<Guessed>,
    /// The Grundy value that they give. It never stands in `grundy`, which is always proved.
    pub guessed_grundy: Option<u64>,
    /// The winning moves.
    pub moves: Vec<Move>,
    /// False if there are more of them than were asked for.
    pub moves_complete: bool,
}

/// A winning move. It displays as in `heap(2)`, or in a sum as in `part 1: heap(5) -> heap(2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The index of the part to play in, from 0.
    pub part: usize,
    /// That part.
    pub from: String,
    /// What takes its place, or `win`.
    pub to: String,
    /// Whether the same player goes on.
    pub keeps_turn: bool,
    is_in_sum: bool,
}

impl WhoWins {
    /// In normal play.
    pub fn new(position: Option<&str>) -> Self {
        Self { position: position.map(Into::into), play: Play::Normal }
    }
}

impl Solve {
    /// In normal play, with up to ten moves.
    pub fn new(position: Option<&str>) -> Self {
        Self {
            position: position.map(Into::into),
            play: Play::Normal,
            most_moves: 10,
            may_guess: false,
        }
    }
}

impl Question for WhoWins {
    type Answer = Winner;
}

impl Ask<Winner> for WhoWins {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.position.as_deref())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn answer(&self, case: Case) -> Result<Winner, Error> {
        case.with_parts(|solver, parts| Ok(solver.who_wins(parts)?))
    }
}

impl Question for Solve {
    type Answer = Solution;
}

impl Ask<Solution> for Solve {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.position.as_deref())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn answer(&self, case: Case) -> Result<Solution, Error> {
        let Case { solver, query, budget, guesses } = case;
        let case = Case { solver, query, budget, guesses: &mut Guesses::default() };
        case.with_parts(|solver, parts| {
            if !self.may_guess {
                return self.solve(solver, parts);
            }
            if !guesses.cover(solver.game(), parts) {
                match within(solver, budget, FIRST_TRY, |solver| self.solve(solver, parts)) {
                    Err(error) if error.limit().is_some() => solver.forget(),
                    answer => return answer,
                }
            }
            match guesses.answer(solver, parts, budget)? {
                Ok(guess) => Ok(Solution::guessed(solver.game(), parts, guess)),
                Err(reason) => {
                    self.solve(solver, parts).map_err(|error| error.with_note(Some(reason)))
                }
            }
        })
    }
}

impl Solve {
    fn solve(&self, solver: &mut Solver<Instance>, parts: &[&[i64]]) -> Result<Solution, Error> {
        let (value, no_grundy_because) = solver.solve_independently(parts)?;
        let found = solver.winning_moves(parts, self.most_moves.saturating_add(1))?;

        let mut part_values = Vec::new();
        if value.grundy.is_some() && parts.len() <= DESCRIBED_PARTS {
            for part in parts.chunks(1) {
                part_values.extend(solver.solve_independently(part)?.0.grundy);
            }
        }
        let state = |part: &[i64]| solver.game().arguments(part).0;
        let is_one_state = parts.windows(2).all(|pair| state(pair[0]) == state(pair[1]));
        let (mut period, mut period_in) =
            (is_one_state.then(|| solver.period_of_sum(parts)).flatten(), None);
        if period.is_none()
            && (value.grundy.is_some() || parts.len() == 1)
            && let Some((far, axis)) = solver.far_period(parts)
        {
            (period, period_in) = (Some(far), name_of(solver.game(), parts[0], axis));
        }

        let game = solver.game();
        let moves = found.iter().take(self.most_moves).map(|found| Move::new(game, parts, found));
        Ok(Solution {
            position: describe(game, parts),
            winner: value.winner,
            grundy: value.grundy,
            no_grundy_because,
            part_count: parts.len(),
            part_values,
            period,
            period_in,
            guessed: Vec::new(),
            guessed_grundy: None,
            moves: moves.collect(),
            moves_complete: found.len() <= self.most_moves,
        })
    }
}

impl Solution {
    fn guessed(game: &Instance, parts: &[&[i64]], guess: GuessedValue) -> Self {
        let GuessedValue { winner, grundy, formulas } = guess;
        Self {
            position: describe(game, parts),
            winner,
            grundy: None,
            no_grundy_because: None,
            part_count: parts.len(),
            part_values: Vec::new(),
            period: None,
            period_in: None,
            guessed: formulas,
            guessed_grundy: grundy,
            moves: Vec::new(),
            moves_complete: winner != Winner::First,
        }
    }

    /// Whether [`Solution::position`] leaves out some parts.
    #[doc(hidden)]
    pub fn is_abridged(&self) -> bool {
        self.part_count > DESCRIBED_PARTS
    }
}

fn describe(game: &Instance, parts: &[&[i64]]) -> String {
    let described: Vec<_> = parts.iter().take(DESCRIBED_PARTS).map(|part| part.to_vec()).collect();
    game.describe_sum(&described) + if parts.len() > DESCRIBED_PARTS { " + …" } else { "" }
}

impl Move {
    fn new(game: &Instance, parts: &[&[i64]], found: &WinningMove) -> Self {
        Self {
            part: found.part,
            from: game.describe(parts[found.part]),
            to: if found.ends_game { "win".into() } else { game.describe_sum(&found.to) },
            keeps_turn: found.turn == Turn::Stays,
            is_in_sum: parts.len() > 1,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_in_sum {
            write!(f, "part {}: {} -> ", self.part + 1, self.from)?;
        }
        write!(f, "{}{}", if self.keeps_turn { "choose " } else { "" }, self.to)
    }
}
