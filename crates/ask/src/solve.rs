//! Who wins a game without chance, and how.

use std::fmt;

use gunbai_game::{Budget, Game as _, Play, Turn};
use gunbai_impartial::{BestMove, Irregularity, Period, Quantity, Solver, Value, Winner};
use gunbai_rules::Instance;

use crate::error::Error;
use crate::far::{Proved, Request};
use crate::parts::{DESCRIBED_PARTS, describe, name_of};
use crate::question::{Ask, Case, Question, position_or_start, with_parts};

/// Asks only for the [`Winner`], which is the quickest way through many test cases.
#[derive(Clone, Debug)]
pub struct WhoWins {
    /// A position or a sum, such as `heap(3) + heap(4)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
}

/// Asks only for every best [`Move`], which can be far quicker than a [`Solution`].
#[derive(Clone, Debug)]
pub struct BestMoves(pub WhoWins);

/// Asks for a [`Solution`].
#[derive(Clone, Debug)]
pub struct Solve {
    /// A position or a sum, such as `heap(3) + heap(4)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// The most moves to list.
    pub most_moves: usize,
}

/// What is proved of a position without chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// As the rules write it. Of a sum with over ten parts, the first ten and then `+ …`.
    pub position: String,
    /// Who wins.
    pub winner: Winner,
    /// Its Grundy value, if it has one and that is known. A formula may give only the winner.
    pub grundy: Option<u64>,
    /// Why it has none.
    pub no_grundy_because: Option<Irregularity>,
    /// How many parts the sum has.
    pub part_count: usize,
    /// Each part's Grundy value, if there are at most ten.
    pub part_values: Vec<u64>,
    /// Where the parts differ in one argument alone, in which a period is proved. It is that of the
    /// Grundy values if the position has one, and otherwise that of the winners.
    pub period: Option<Period>,
    /// The name of that argument, unless the game is one on heaps.
    pub period_in: Option<String>,
    /// The proved formulas that it rests on, if it is beyond a search.
    pub formulas: Vec<Proved>,
    /// The winning moves or, in a drawn position, those that keep the draw.
    pub moves: Vec<Move>,
    /// False if there are more of them than were asked for, or than could be listed.
    pub moves_complete: bool,
}

/// A best move. It displays as in `heap(2)`, or in a sum as in `part 1: heap(5) -> heap(2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The index of the part to play in, from 0.
    pub part: usize,
    /// That part.
    pub from: String,
    /// What takes its place, or `win` or `end`.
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

    fn request<'a>(
        &self,
        parts: &'a [&'a [i64]],
        most_moves: usize,
        budget: &'a Budget,
    ) -> Request<'a> {
        Request {
            parts,
            play: self.play,
            wants_grundy: false,
            may_guess: false,
            most_moves,
            budget,
        }
    }
}

impl Solve {
    /// In normal play, with up to ten moves.
    pub fn new(position: Option<&str>) -> Self {
        Self { position: position.map(Into::into), play: Play::Normal, most_moves: 10 }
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

    fn answer(&self, Case { solver, query, budget, guesses, .. }: Case) -> Result<Winner, Error> {
        with_parts(solver, query, |solver, parts| {
            let search = |solver: &mut Solver<Instance>| Ok(solver.who_wins(parts)?);
            guesses
                .proofs
                .solve(solver, self.request(parts, 0, budget), search, |solution| solution.winner)
        })
    }
}

impl Question for BestMoves {
    type Answer = Vec<Move>;
}

impl Ask<Vec<Move>> for BestMoves {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        self.0.subject()
    }

    fn play(&self) -> Play {
        self.0.play
    }

    fn answer(
        &self,
        Case { solver, query, budget, guesses, .. }: Case,
    ) -> Result<Vec<Move>, Error> {
        with_parts(solver, query, |solver, parts| {
            let search = |solver: &mut Solver<Instance>| {
                let quick =
                    if let [position] = parts { solver.first_win_moves(position)? } else { None };
                let found = match quick {
                    Some(found) => found,
                    None => {
                        solver.solve(parts).and_then(|_| solver.best_moves(parts, usize::MAX))?
                    }
                };
                Ok(found.iter().map(|found| Move::new(solver.game(), parts, found)).collect())
            };
            guesses.proofs.solve(
                solver,
                self.0.request(parts, usize::MAX, budget),
                search,
                |solution| solution.moves,
            )
        })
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

    fn answer(&self, Case { solver, query, budget, guesses, .. }: Case) -> Result<Solution, Error> {
        with_parts(solver, query, |solver, parts| {
            let search = |solver: &mut Solver<Instance>| self.search(solver, parts);
            guesses.proofs.solve(solver, self.request(parts, budget), search, |solution| solution)
        })
    }
}

impl Solve {
    pub(crate) fn request<'a>(&self, parts: &'a [&'a [i64]], budget: &'a Budget) -> Request<'a> {
        Request {
            parts,
            play: self.play,
            wants_grundy: true,
            may_guess: false,
            most_moves: self.most_moves,
            budget,
        }
    }

    pub(crate) fn search(
        &self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
    ) -> Result<Solution, Error> {
        let Value { winner, grundy } = solver.solve(parts)?;
        let found = solver.best_moves(parts, self.most_moves.saturating_add(1))?;

        let mut part_values = Vec::new();
        if grundy.is_ok() && parts.len() <= DESCRIBED_PARTS {
            for part in parts.chunks(1) {
                part_values.extend(solver.solve(part)?.grundy.map(u64::from));
            }
        }
        let state = |part: &[i64]| solver.game().arguments(part).0;
        let is_one_state = parts.windows(2).all(|pair| state(pair[0]) == state(pair[1]));
        let of_heaps = is_one_state.then(|| solver.period_of_sum(parts)).flatten();
        let (mut period, mut period_in) = (of_heaps.map(Period::Grundy), None);
        let quantity = if grundy.is_ok() { Quantity::Grundy } else { Quantity::Winner };
        if period.is_none()
            && (grundy.is_ok() || parts.len() == 1)
            && let Some((far, axis)) = solver.far_period(quantity, parts)
        {
            (period, period_in) = (Some(far), name_of(solver.game(), parts[0], axis));
        }

        let game = solver.game();
        let moves = found.iter().take(self.most_moves).map(|found| Move::new(game, parts, found));
        Ok(Solution {
            position: describe(game, parts),
            winner,
            grundy: grundy.ok().map(u64::from),
            no_grundy_because: grundy.err(),
            part_count: parts.len(),
            part_values,
            period,
            period_in,
            formulas: Vec::new(),
            moves: moves.collect(),
            moves_complete: found.len() <= self.most_moves,
        })
    }
}

impl Move {
    pub(crate) fn new(game: &Instance, parts: &[&[i64]], found: &BestMove) -> Self {
        Self {
            part: found.part,
            from: game.describe(parts[found.part]),
            to: found
                .ending
                .map_or_else(|| game.describe_sum(&found.to), |ending| ending.to_string()),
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
