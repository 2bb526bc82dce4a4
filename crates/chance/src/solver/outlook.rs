//! Whether to give up on a game whose larger and larger parts bring an answer no nearer.
//!
//! That happens to a large game that does end, too. The sign of one that does not is that its positions
//! have outgrown every number in the rules and the question, and keep growing.

use std::time::Duration;

use super::Solver;
use crate::error::SolveError;

/// The game's end is looked for within so many nodes at least, which takes about a second.
const LAST_LOOK: usize = 1 << 22;
/// And within so many times the last part. The reach of a walk in three dimensions then doubles.
const LOOK_AHEAD: usize = 8;

pub enum Outlook {
    /// The game has now been explored to its end.
    Ends,
    NeverEnds,
    /// The likeliest part can be grown further.
    Unclear,
}

impl Solver<'_> {
    /// After a part of `size` nodes. Whoever has set a limit on positions has said how far to search.
    pub(super) fn look_for_end(
        &mut self,
        size: usize,
        reserve: Option<Duration>,
    ) -> Result<Outlook, SolveError> {
        let game = self.game();
        let Some(scale) = game.scale().filter(|_| self.budget.limits().states.is_none()) else {
            return Ok(Outlook::Unclear);
        };
        let given = self.starts().iter().map(|start| game.magnitude(start)).fold(scale, u64::max);
        let reached = self.explorer.magnitude();
        if reached / 2 <= given {
            return Ok(Outlook::Unclear);
        }
        self.problem = None;
        if self.explorer.exhaust(LAST_LOOK.max(LOOK_AHEAD * size), reserve)? {
            return Ok(Outlook::Ends);
        }
        let keeps_growing = self.explorer.magnitude() / 2 >= reached;
        self.start_over(true);
        Ok(if keeps_growing { Outlook::NeverEnds } else { Outlook::Unclear })
    }
}
