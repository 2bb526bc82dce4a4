//! Making do with the likeliest part of a game, whose positions may never run out.

use gunbai_game::Ratio;

use super::Solver;
use super::outlook::Outlook;
use crate::answer::Value;
use crate::error::{Cause, SolveError};
use crate::graph::{Label, Status};
use crate::objective::Objective;
use crate::precision::Precision;
use crate::problem::Problem;

/// A game with no more nodes than this is never cut.
const SMALL_GAME: usize = 1 << 12;
const FIRST_PART: usize = 1 << 6;
/// Nor is a game cut if it is only so many times as large as the part that would do.
const LOOK_AHEAD: usize = 8;
/// A fair walk leaves out only half as much for twice the nodes. From this size on, a cut is out of
/// reach if two more parts at the same pace would not meet it.
const LARGE_PART: usize = 1 << 18;

impl Solver<'_> {
    /// From now on the game ends where it has not been explored, and play gets there with a chance
    /// below `cut`. Gives that chance; `None` if the game was explored whole.
    ///
    /// What is left out could change the best decisions, so a game with decisions is cut only if it
    /// `may_misjudge` them.
    pub fn cut_short(&mut self, cut: f64, may_misjudge: bool) -> Result<Option<f64>, SolveError> {
        let mut overflow = None;
        self.start_over(false);
        if self.explorer.grow(SMALL_GAME, Some(&mut overflow))? && overflow.is_none() {
            return self.explored().map(|_| None);
        }
        self.start_over(true);
        let mut size = FIRST_PART.max(4 * self.explorer.roots.len());
        let mut last_left_out = 1.0;
        loop {
            let mut overflow = None;
            let is_exhausted = self.explorer.grow(size, Some(&mut overflow))?;
            let has_decisions = self.explorer.graph.decisions().next().is_some();
            if has_decisions && !may_misjudge {
                return self.whole().map(|_| None);
            }
            if is_exhausted && !self.has_unexplored() {
                return self.explored().map(|_| None);
            }
            let mut problem = self.problem_of(self.part()?, self.explorer.labels().to_vec())?;
            let left_out = self.left_out(&mut problem, cut)?;
            // A small part is cheap to improve, and then even the last listed chances are close.
            let is_ample = size >= SMALL_GAME || (left_out < cut.powi(3) && !has_decisions);
            if left_out < cut && (is_ample || is_exhausted) {
                let ahead = LOOK_AHEAD * size;
                let is_whole = ahead > SMALL_GAME
                    && self.explorer.grow(ahead, Some(&mut overflow)).unwrap_or(false);
                if is_whole && !self.has_unexplored() {
                    return self.explored().map(|_| None);
                }
                (self.problem, self.is_explored) = (Some(problem), true);
                self.note_part();
                return Ok(Some(left_out));
            }
            if is_exhausted {
                // Only overflows are left, and the plain search says where.
                return self.whole().map(|_| None);
            }
            let pace = left_out / std::mem::replace(&mut last_left_out, left_out);
            if size >= LARGE_PART && left_out * pace * pace >= cut {
                match self.look_for_end(size, None)? {
                    Outlook::Ends => return self.explored().map(|_| None),
                    Outlook::NeverEnds => return Err(Cause::CutOutOfReach(left_out).into()),
                    Outlook::Unclear => {}
                }
            }
            size *= if size < SMALL_GAME { 2 } else { 4 };
        }
    }

    fn has_unexplored(&self) -> bool {
        self.explorer.graph.nodes.iter().any(|node| node.status == Status::Unexplored)
    }

    /// The greatest chance, from any root, that best play in a part leaves it.
    fn left_out(&self, problem: &mut Problem, cut: f64) -> Result<f64, SolveError> {
        problem.prove_choices()?;
        let mut chain = problem.graph.chain();
        chain.unexplored_wins = true;
        for node in &mut chain.nodes {
            let is_infinite = matches!(node.status, Status::Endless | Status::Unbounded);
            node.status = if is_infinite { Status::Zero } else { node.status };
        }
        let (labels, roots) = (Label::without_rewards(&problem.labels), problem.roots.clone());
        let odds = Problem::new(chain, labels, roots, Objective::ODDS, &self.budget)?;
        let mut odds = odds.unwrap_or_else(|_| unreachable!("every game has odds"));
        // Small odds keep their digits, so a tolerance far above them costs nothing.
        let unit = Ratio::try_from(cut.max(1e-9) / 4.0).ok().and_then(Precision::tolerance);
        let mut highest = None;
        odds.bound(&unit.expect("it is positive"), |found| {
            highest = found.into_iter().map(|bounds| bounds.high).max();
        })?;
        Ok(highest.and_then(Value::finite).map_or(0.0, |chance| chance.to_f64().value().min(1.0)))
    }
}
