//! Playing a game against the solver.
//!
//! A match is replayed from its start for each question, with the solver's moves and the rolls worked out
//! again. So nothing is kept but what the session has solved, and to undo is to leave out the last move.

mod board;
mod dice;
mod scene;
mod with_chance;
mod without_chance;

use gunbai_chance::Player;
use gunbai_game::{Game as _, Play};
use gunbai_impartial::Solver;
use gunbai_rules::Instance;

use self::board::{Board, Step};
use self::dice::Dice;
pub use self::scene::{Event, Next, Offered, Scene, Worth};
pub use self::with_chance::Appraisals;
use self::with_chance::ByValue;
use self::without_chance::ByWinner;
use crate::chance::Measure;
use crate::error::Error;
use crate::question::{Ask, Case, Question, position_or_start};

/// Play that goes on for so long without the user waits, since it may never end.
const MOST_STEPS_ALONE: usize = 200;
const MOST_EVENTS: usize = 1000;

/// Asks for the [`Scene`] at which a game waits for the user.
#[derive(Clone, Debug)]
pub struct Match {
    /// Where it starts: a position or a sum, or `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// What each player wants large. `None` plays a game without chance for the win.
    pub aim: Option<Measure>,
    /// Whether they want that small instead.
    pub minimise: bool,
    /// The user's side, or `None` for both.
    pub user: Option<Player>,
    /// It decides every roll.
    pub seed: u64,
    /// The [number](Offered::number) of each move that the user has made, and 0 for each [`Next::Roll`].
    pub moves: Vec<u128>,
    /// The numbers of the moves to list.
    pub listed: std::ops::Range<u128>,
}

/// A way of judging positions and moves.
trait Adviser {
    /// To the player to move. `None` if that is not worth finding, or has no meaning.
    fn worth(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
    ) -> Result<Option<Worth>, Error>;

    /// To the player who takes the decision of this number.
    fn worth_of_move(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
        number: u128,
    ) -> Result<Worth, Error>;

    /// The number of the decision to take. Following it always wins a won game in the end.
    fn best(&mut self, solver: &mut Solver<Instance>, board: &Board) -> Result<u128, Error>;
}

impl Match {
    /// For the win in normal play, with the user to move first, and the first hundred moves listed.
    pub fn new(position: Option<&str>) -> Self {
        Self {
            position: position.map(Into::into),
            play: Play::Normal,
            aim: None,
            minimise: false,
            user: Some(Player::First),
            seed: 0,
            moves: Vec::new(),
            listed: 0..100,
        }
    }
}

impl Question for Match {
    type Answer = Scene;
}

impl Ask<Scene> for Match {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.position.as_deref())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_scores(&self) -> bool {
        self.aim == Some(Measure::Expectation)
    }

    fn answer(
        &self,
        Case { solver, query, budget, guesses, appraisals }: Case,
    ) -> Result<Scene, Error> {
        let start = solver.game_mut().parts(query)?;
        let adviser: &mut dyn Adviser = match self.aim {
            None => &mut ByWinner { proofs: &mut guesses.proofs, play: self.play, budget },
            Some(aim) => &mut ByValue::new(self, aim, solver.game(), &start, appraisals, budget)?,
        };
        let mut board = Board::new(solver.game_mut(), &start, self.play)?;
        // What is wrong with the game is said at once, and not at the solver's first turn.
        adviser.worth(solver, &board)?;

        let (mut dice, mut moves) = (Dice::new(self.seed), self.moves.iter());
        let (mut log, mut steps_alone, mut has_decided) = (Vec::new(), 0, false);
        let next = loop {
            budget.check()?;
            if let Some(winner) = board.winner() {
                log.extend(Event::of_last_score(&board));
                break Next::Over { winner, outcome: board.outcome(solver.game_mut())? };
            }
            let is_users = self.user.is_none_or(|user| user == board.turn);
            let must_wait = steps_alone >= MOST_STEPS_ALONE;
            let is_decision = is_users && !board.is_chance();
            // In a game of pure chance, the rolls are all that the user has to do.
            let is_users_roll = is_users && !has_decided && board.is_roll(solver.game());
            let mut chosen = None;
            if is_decision || is_users_roll || must_wait {
                let Some(&number) = moves.next() else {
                    break if is_decision {
                        self.menu(solver, adviser, &board)?
                    } else {
                        Next::Roll
                    };
                };
                if number >= if is_decision { board.count() } else { 1 } {
                    return Err(Error::new(format!("there is no move number {number} here")));
                }
                (chosen, steps_alone) = (Some(number).filter(|_| is_decision), 0);
                has_decided |= is_decision;
            }
            let step = board.step(match chosen {
                Some(number) => number,
                None if board.is_chance() => dice.pick(board.probabilities()),
                None => adviser.best(solver, &board)?,
            });
            log.extend(Event::of_step(solver.game(), &board, &step));
            if log.len() >= 2 * MOST_EVENTS {
                log.drain(..MOST_EVENTS);
            }
            board.take(solver.game_mut(), step)?;
            steps_alone += 1;
        };
        if moves.next().is_some() {
            return Err(Error::new("the game was over before the last move"));
        }
        let worth = if board.winner().is_some() { None } else { adviser.worth(solver, &board)? };
        let parts = board.parts().map(|part| solver.game().describe(part)).collect();
        Ok(Scene { parts, turn: board.turn, scores: board.scores(), worth, log, next })
    }
}

impl Match {
    fn menu(
        &self,
        solver: &mut Solver<Instance>,
        adviser: &mut dyn Adviser,
        board: &Board,
    ) -> Result<Next, Error> {
        let best = adviser.best(solver, board)?;
        let most = adviser.worth_of_move(solver, board, best)?;
        let mut offered = |number| {
            let (step, worth): (Step, _) =
                (board.step(number), adviser.worth_of_move(solver, board, number)?);
            let is_best = worth.ties_with(&most);
            Ok(Offered::new(solver.game(), number, &step, worth, is_best))
        };
        let listed = self.listed.start..self.listed.end.min(board.count());
        let moves = listed.map(&mut offered).collect::<Result<_, Error>>()?;
        Ok(Next::Decide { moves, count: board.count(), best: offered(best)? })
    }
}
