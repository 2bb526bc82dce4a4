//! Values of a game without cycles, by depth-first search on an explicit stack.
//!
//! The search is compiled for each width of position, so that a position is a few registers.

mod bits;
mod evaluate;
mod glide;
mod key;
mod map;
mod search;
mod store;
mod window;
mod windows;

use gunbai_game::{Budget, Game, MAX_WIDTH};

pub use self::evaluate::{Rule, add};
use self::search::Search;
use crate::error::Irregularity;
use crate::stop::Stop;

pub trait Acyclic: Send {
    /// The Grundy value or [`store::WON`]; or, under [`Rule::Winner`], the winner's code.
    fn value(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<u32, Stop>;

    /// The same, if it has been found already.
    fn known(&mut self, position: &[i64]) -> Option<u32>;

    /// The integer of a position along which the values found so far lie densely.
    fn axis(&self) -> Option<usize>;

    /// The first `win` that a Grundy search met.
    fn first_win(&self) -> Option<Irregularity>;
}

pub fn new(width: usize, rule: Rule, budget: Budget) -> Box<dyn Acyclic> {
    assert!((1..=MAX_WIDTH).contains(&width), "a game's width must be from 1 to {MAX_WIDTH}");
    match width {
        1 => Box::new(Search::<1>::new(width, rule, budget)),
        2 => Box::new(Search::<2>::new(width, rule, budget)),
        3 => Box::new(Search::<3>::new(width, rule, budget)),
        4 => Box::new(Search::<4>::new(width, rule, budget)),
        5..=8 => Box::new(Search::<8>::new(width, rule, budget)),
        _ => Box::new(Search::<MAX_WIDTH>::new(width, rule, budget)),
    }
}

impl<const N: usize> Acyclic for Search<N> {
    fn value(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<u32, Stop> {
        self.solve(game, position)
    }

    fn known(&mut self, position: &[i64]) -> Option<u32> {
        self.look_up(position)
    }

    fn axis(&self) -> Option<usize> {
        self.evaluator.store.axis()
    }

    fn first_win(&self) -> Option<Irregularity> {
        self.evaluator.first_win
    }
}
