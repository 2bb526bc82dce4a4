//! Only the winner, for which one winning move is enough.

use gunbai_game::{Error, Game, Limit, Offer, saturating_size};
use hashbrown::HashSet;

use super::{FirstWin, Solver};
use crate::acyclic::{Rule, Tiered};
use crate::error::{Cause, SolveError};
use crate::stop::Stop;
use crate::value::{BestMove, Winner};

/// A longer range of moves is sifted sooner by its Grundy values.
const MOST_MOVES: u64 = 48;

impl<G: Game> Solver<G> {
    /// The winner that [`Solver::solve`] gives. It can be far quicker, and may not notice a fault of
    /// the rules in a position that makes no difference.
    pub fn who_wins(&mut self, parts: &[&[i64]]) -> Result<Winner, SolveError> {
        if let [position] = parts
            && self.as_heap(position).is_none()
            && let Some(winner) = self.first_win(position, true)?
        {
            return Ok(winner);
        }
        match self.grundy_of_sum(parts)? {
            Some(value) => Ok(Winner::from_grundy(value)),
            None => self.winner(&parts.concat()),
        }
    }

    /// The winners of `count` sums in the same way; `None` if the full searches suit them better.
    pub fn first_wins(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Option<Vec<Winner>>, SolveError> {
        self.budget.hold_states(count)?;
        self.budget.make_room(saturating_size(count))?;
        let (mut winners, mut position) = (Vec::new(), Vec::new());
        for index in 0..count {
            self.budget.check()?;
            sum(index, &mut position);
            let is_suited = position.len() == self.game.width()
                && (index > 0 || self.game.heap_rule(&position).is_none());
            match is_suited.then(|| self.first_win(&position, false)).transpose()?.flatten() {
                Some(winner) => winners.push(winner),
                None => return Ok(None),
            }
        }
        Ok(Some(winners))
    }

    /// All the [best moves](Solver::best_moves) in the same way; `None` if the full searches must find them.
    /// They must where a move could be taken back, since only they can tell whether it goes round in circles.
    pub fn first_win_moves(
        &mut self,
        position: &[i64],
    ) -> Result<Option<Vec<BestMove>>, SolveError> {
        let (mut offer, mut moves, mut target) =
            (Offer::new(position.len()), Vec::new(), Vec::new());
        if self.game.heap_rule(position).is_some() || self.near_position(position) != position {
            return Ok(None);
        }
        if self.game.expand(position, &mut offer).is_err() {
            return Ok(None);
        }
        for branch in offer.branches() {
            if branch.count() > MOST_MOVES || branch.probability().is_some() {
                return Ok(None);
            }
            for index in 0..branch.count() {
                branch.target(index, &mut target);
                let to = target.chunks(position.len()).map(<[i64]>::to_vec).collect();
                moves.push(BestMove { part: 0, to, turn: branch.turn(), ending: branch.ending() });
            }
        }
        let targets: Vec<i64> = moves.iter().flat_map(|found| found.to.concat()).collect();
        if moves.iter().any(|found| found.to.len() > 1)
            || !self.game.is_left_for_good(position, &targets)
        {
            return Ok(None);
        }
        let Some(winner) = self.first_win(position, false)? else { return Ok(None) };
        let (mut best, mut seen) = (Vec::new(), HashSet::new());
        for found in moves.into_iter().filter(|_| winner != Winner::Second) {
            let after = match (found.to.first(), found.ending) {
                (Some(target), _) => self.first_win(target, false)?,
                (None, ending) => {
                    Some(ending.map_or(Winner::without_moves(self.play), Winner::from))
                }
            };
            let Some(after) = after else { return Ok(None) };
            best.extend(
                (after.before(found.turn) == winner && seen.insert(found.clone())).then_some(found),
            );
        }
        Ok(Some(best))
    }

    /// A small game is searched whole. If it `overlooks` a fault there, the search for a win may get round that.
    fn first_win(
        &mut self,
        position: &[i64],
        overlooks: bool,
    ) -> Result<Option<Winner>, SolveError> {
        if self.first_win.has_given_up || self.grundy.is_some() || self.game.features().is_none() {
            return Ok(None);
        }
        let near = self.near_position(position);
        let start = || Tiered::new(near.len(), Rule::Winner(self.play), false, self.budget.clone());
        let search = self.first_win.search.get_or_insert_with(start);
        loop {
            match search.value(&mut self.game, &near) {
                Ok(code) => return Ok(Some(Winner::from_code(code))),
                Err(Stop::Failed(error)) => {
                    let is_limit = matches!(error.cause, Cause::Game(Error::Limit(limit)) if limit != Limit::States);
                    if is_limit || !overlooks || !search.skip_trial(&mut self.game) {
                        return Err(*error);
                    }
                }
                Err(_) => {
                    self.first_win = FirstWin { search: None, has_given_up: true };
                    return Ok(None);
                }
            }
        }
    }
}
