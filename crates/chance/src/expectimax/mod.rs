//! Memoised expectimax, which does a kernel's [`Job`] for rules that are interpreted and so have none.
//!
//! It keeps one value for each position, where the graph keeps every option too. The search is depth-first, on
//! a stack of its own. It declines at any cycle but a chance that repeats its own position.

mod accumulator;
mod numbers;
mod real;
mod search;

use gunbai_game::kernel::{Arithmetic, Halt, Job, Number};
use gunbai_game::{Budget, Game};

use self::real::DoubleDouble;
use self::search::Search;

pub trait Expectimax {
    /// As [`Game::evaluate`]. After an error it must not be asked again.
    fn value(
        &mut self,
        game: &mut dyn Game,
        position: &[i64],
        is_second: bool,
    ) -> Result<Number, Halt>;
}

/// `None` for a job that only a kernel does.
pub fn expectimax(job: &Job, width: usize, budget: &Budget) -> Option<Box<dyn Expectimax>> {
    match job.arithmetic {
        _ if job.pinned.is_some() => None,
        Arithmetic::Integer | Arithmetic::Ball => {
            Some(Box::new(Search::<f64>::new(job, width, budget)))
        }
        Arithmetic::DoubleDouble => Some(Box::new(Search::<DoubleDouble>::new(job, width, budget))),
        _ => None,
    }
}
