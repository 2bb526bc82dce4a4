//! Only the winner, for which one winning move is enough.

use gunbai_game::Game;

use super::Solver;
use crate::acyclic::{self, Acyclic, Rule};
use crate::error::SolveError;
use crate::stop::Stop;
use crate::value::Winner;

#[derive(Default)]
pub struct FirstWin {
    pub search: Option<Box<dyn Acyclic>>,
    /// It has met a cycle, a sum or a range, so the full searches take over for good.
    has_given_up: bool,
}

impl<G: Game> Solver<G> {
    /// The winner that [`Solver::solve`] gives. It can be far quicker, and may not notice a fault of
    /// the rules in a position that makes no difference.
    pub fn who_wins(&mut self, parts: &[&[i64]]) -> Result<Winner, SolveError> {
        if let [position] = parts
            && !self.first_win.has_given_up
            && self.grundy.is_none()
            && self.as_heap(position).is_none()
        {
            let near = self.near_position(position);
            let start = || acyclic::new(near.len(), Rule::FirstWin(self.play), self.budget.clone());
            match self.first_win.search.get_or_insert_with(start).value(&mut self.game, &near) {
                Ok(code) => return Ok(Winner::from_code(code)),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Irregular(_)) => {
                    self.first_win = FirstWin { search: None, has_given_up: true }
                }
            }
        }
        match self.grundy_of_sum(parts)? {
            Some(value) => Ok(Winner::from_grundy(value)),
            None => self.winner(&parts.concat()),
        }
    }
}
