//! Advice in a game that is played for the odds or the score.

use std::collections::HashMap;

use gunbai_chance::{Appraisal, Cause, Objective, Policy, SolveError};
use gunbai_game::{Budget, Game as _};
use gunbai_impartial::Solver;
use gunbai_rules::Instance;

use super::board::Board;
use super::{Adviser, Match, Worth};
use crate::chance::Measure;
use crate::error::Error;

/// What has been solved for the last match, so that its next move is answered at once.
#[derive(Default)]
pub struct Appraisals(Option<Solved>);

struct Solved {
    objective: Objective,
    start: Vec<i64>,
    policy: Option<Policy>,
    /// Without a policy, each decision's position is solved when play reaches it.
    visited: HashMap<Vec<i64>, Appraisal>,
}

pub struct ByValue<'a> {
    objective: Objective,
    start: &'a [i64],
    known: &'a mut Appraisals,
    budget: &'a Budget,
}

impl<'a> ByValue<'a> {
    pub fn new(
        asked: &Match,
        aim: Measure,
        game: &Instance,
        start: &'a [i64],
        known: &'a mut Appraisals,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        if start.len() != game.width() {
            return Err(SolveError::from(Cause::Sum).into());
        }
        let objective = if aim == Measure::Odds { Objective::ODDS } else { Objective::EXPECTATION };
        let objective = objective.minimised(asked.minimise).in_play(asked.play);
        known.0.take_if(|solved| solved.objective != objective || solved.start != start);
        Ok(Self { objective, start, known, budget })
    }

    /// `None` where chance decides, unless there is a policy.
    fn appraise(&mut self, game: &mut Instance, board: &Board) -> Result<Option<Appraisal>, Error> {
        let Self { objective, start, budget, .. } = *self;
        let Solved { policy, visited, .. } = match &mut self.known.0 {
            Some(solved) => solved,
            unknown => {
                let policy = Policy::new(&mut *game, objective, start, budget)?;
                let (start, visited) = (start.into(), HashMap::new());
                unknown.insert(Solved { objective, start, policy, visited })
            }
        };
        let [position] = Vec::from_iter(board.parts())[..] else {
            return Err(SolveError::from(Cause::Sum).into());
        };
        if let Some(appraisal) = policy.as_ref().and_then(|policy| policy.appraise(position)) {
            return Ok(Some(appraisal));
        } else if board.is_chance() {
            return Ok(None);
        } else if !visited.contains_key(position) {
            visited.insert(position.into(), Appraisal::new(game, objective, position, budget)?);
        }
        Ok(visited.get(position).cloned())
    }

    fn decision(&mut self, game: &mut Instance, board: &Board) -> Result<Appraisal, Error> {
        Ok(self.appraise(game, board)?.expect("a decision is always appraised"))
    }
}

impl Adviser for ByValue<'_> {
    fn worth(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
    ) -> Result<Option<Worth>, Error> {
        let appraisal = self.appraise(solver.game_mut(), board)?;
        Ok(appraisal.map(|appraisal| Worth::Figure(appraisal.value)))
    }

    fn worth_of_move(
        &mut self,
        solver: &mut Solver<Instance>,
        board: &Board,
        number: u128,
    ) -> Result<Worth, Error> {
        Ok(Worth::Figure(self.decision(solver.game_mut(), board)?.options[number as usize]))
    }

    fn best(&mut self, solver: &mut Solver<Instance>, board: &Board) -> Result<u128, Error> {
        Ok(self.decision(solver.game_mut(), board)?.best as u128)
    }
}
