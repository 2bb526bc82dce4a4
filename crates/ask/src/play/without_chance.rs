//! Advice in a game that is played for the win, and has no chance.

use gunbai_game::{Budget, Game as _, Play};
use gunbai_impartial::{BestMove, Solver, Winner};
use gunbai_rules::Instance;

use super::board::Board;
use super::{Adviser, Worth};
use crate::error::Error;
use crate::far::{Proofs, Request};

/// In a lost position, so many moves from each end of the list are compared.
const COMPARED_MOVES: u128 = 16;

pub struct ByWinner<'a> {
    pub proofs: &'a mut Proofs,
    pub play: Play,
    pub budget: &'a Budget,
}

struct Verdict {
    winner: Winner,
    grundy: Option<u64>,
    moves: Vec<BestMove>,
}

impl ByWinner<'_> {
    /// `words` are the parts, end to end.
    fn solve(
        &mut self,
        solver: &mut Solver<Instance>,
        words: &[i64],
        most_moves: usize,
    ) -> Result<Verdict, Error> {
        let parts: &[&[i64]] = &Vec::from_iter(words.chunks(solver.game().width()));
        let Self { play, budget, .. } = *self;
        let request =
            Request { parts, play, wants_grundy: true, may_guess: false, most_moves, budget };
        let search = |solver: &mut Solver<Instance>| {
            let value = solver.solve(parts)?;
            let moves = if most_moves > 0 { solver.best_moves(parts, most_moves)? } else { vec![] };
            Ok(Verdict { winner: value.winner, grundy: value.grundy.ok().map(u64::from), moves })
        };
        self.proofs.solve_with_moves(solver, request, search, |(solution, moves)| Verdict {
            winner: solution.winner,
            grundy: solution.grundy,
            moves,
        })
    }

    /// The move that leaves the most ways on, and so the most room for a mistake.
    fn most_stubborn(&self, game: &mut Instance, board: &Board) -> Result<u128, Error> {
        let count = board.count();
        let (head, mut most) = (count.min(COMPARED_MOVES), (0, 0));
        for number in (0..head).chain(count.saturating_sub(COMPARED_MOVES).max(head)..count) {
            let step = board.step(number);
            let after = Board::new(game, &board.parts_after(&step), self.play)?;
            if step.ending.is_none() && after.winner().is_none() && after.count() > most.1 {
                most = (number, after.count());
            }
        }
        Ok(most.0)
    }
}

impl Adviser for ByWinner<'_> {
    fn worth(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
    ) -> Result<Option<Worth>, Error> {
        let Verdict { winner, grundy, .. } = self.solve(solver, &words(board), 0)?;
        Ok(Some(Worth::Winner(winner, grundy)))
    }

    fn worth_of_move(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
        number: u128,
    ) -> Result<Worth, Error> {
        let step = board.step(number);
        let (winner, grundy) = match step.ending {
            Some(ending) => (ending.into(), None),
            None => {
                let verdict = self.solve(solver, &board.parts_after(&step), 0)?;
                (verdict.winner, verdict.grundy)
            }
        };
        Ok(Worth::Winner(winner.before(step.turn), grundy))
    }

    fn best(&mut self, solver: &mut Solver<Instance>, board: &Board) -> Result<u128, Error> {
        let Verdict { winner, moves, .. } = self.solve(solver, &words(board), 1)?;
        if winner == Winner::Second {
            return self.most_stubborn(solver.game_mut(), board);
        }
        let width = solver.game().width();
        if let Some(number) = moves.first().and_then(|found| board.number_of(found, width)) {
            return Ok(number);
        }
        // A large heap's moves come from its code, which leaves out empty heaps, and a proof may list none.
        // Neither game has cycles, so any move that keeps the result will do.
        for number in 0..board.count() {
            self.budget.check()?;
            if self.worth_of_move(solver, board, number)?.ties_with(&Worth::Winner(winner, None)) {
                return Ok(number);
            }
        }
        unreachable!("a position that is not lost has a move that keeps its result")
    }
}

fn words(board: &Board) -> Vec<i64> {
    board.parts().flatten().copied().collect()
}
