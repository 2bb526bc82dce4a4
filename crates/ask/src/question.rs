//! What a kind of question must provide. To add one, implement [`Ask`] and [`Question`] for it, as
//! `Solve` does for a game without chance and `Evaluate` for a game of chance.

use gunbai_game::{Budget, Game as _, Play};
use gunbai_impartial::Solver;
use gunbai_rules::{Instance, Query};

use crate::error::{Advice, Error};
use crate::far::Guesses;
use crate::parts::obstacle;
use crate::play::Appraisals;

/// What can be asked of a [`Game`](crate::Game). Only this crate's types implement it.
pub trait Question: Ask<Self::Answer> {
    /// What it gives.
    type Answer;
}

pub trait Ask<Answer> {
    /// The position, or the table of positions, that it is about.
    fn subject(&self) -> gunbai_rules::Question<'_>;

    fn play(&self) -> Play;

    /// Whether its answer rests on the scores, and not on who wins.
    fn counts_scores(&self) -> bool {
        false
    }

    /// Whether its answer is of the outcomes, in a game that has them.
    fn reads_outcomes(&self) -> bool {
        false
    }

    /// Whether it does some of its work [`within`] a count of steps.
    fn counts_steps(&self) -> bool {
        false
    }

    /// The answer must not depend on what the solver holds from earlier questions.
    fn answer(&self, case: Case) -> Result<Answer, Error>;

    /// After a time limit, what would be quicker. `start` is a position of the question, and
    /// `has_chance` says whether play from there soon meets a chance. `budget` allows a short trial.
    fn advise(
        &self,
        _game: &mut Instance,
        _start: &[i64],
        _has_chance: bool,
        _budget: &Budget,
    ) -> Option<Advice> {
        None
    }
}

/// A game whose input has been read.
pub struct Case<'a> {
    /// It owns the compiled game, which a solver for games of chance borrows from it.
    pub solver: &'a mut Solver<Instance>,
    /// The question's position, checked and compiled. Its value can depend on the input, so
    /// `Instance::parts` and `Instance::grid` compute it for each case.
    pub query: &'a Query,
    pub budget: &'a Budget,
    /// What the earlier test cases of this question have guessed.
    pub guesses: &'a mut Guesses,
    /// What earlier questions have solved in order to play a game of chance.
    pub appraisals: &'a mut Appraisals,
}

/// Calls `answer` with the parts of the sum that `query` is about.
pub fn with_parts<T>(
    solver: &mut Solver<Instance>,
    query: &Query,
    answer: impl FnOnce(&mut Solver<Instance>, &[&[i64]]) -> Result<T, Error>,
) -> Result<T, Error> {
    let words = solver.game_mut().parts(query)?;
    let parts: Vec<&[i64]> = words.chunks(solver.game().width()).collect();
    answer(solver, &parts).map_err(|error| {
        let note = error.limit().and_then(|_| obstacle(solver, &parts));
        error.with_note(note)
    })
}

/// `None` stands for the game's `start`.
pub fn position_or_start(position: Option<&str>) -> gunbai_rules::Question<'_> {
    position.map_or(gunbai_rules::Question::Start, gunbai_rules::Question::Position)
}
