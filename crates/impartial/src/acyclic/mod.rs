//! Sprague-Grundy values, or winners, of a game without cycles, by memoised depth-first search on an
//! explicit stack.
//!
//! A position gets its value only once all its options have theirs, so meeting one that is still on
//! the stack shows a cycle. It takes time for every move, except that a range of moves is read
//! through a sliding window and costs about as much as one. A value takes 4 bytes where positions are
//! dense.
//!
//! The search is compiled for each width of position, so that a position is a few registers.

mod bits;
mod evaluate;

mod search;
mod sliding;
mod tiered;
mod window;
mod windows;

use gunbai_game::{Budget, Game, MAX_WIDTH};

pub use self::evaluate::{Rule, add};
use self::search::Search;
pub use self::tiered::Tiered;
use crate::error::Irregularity;
use crate::stop::Stop;
use gunbai_game::store::Reader;
use gunbai_game::store::{Key, Run};

pub trait Acyclic: Send {
    /// The Grundy value or `WON`; or, under [`Rule::Winner`], the winner's code.
    fn value(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<u32, Stop>;

    /// The same, if it has been found already.
    fn known(&mut self, position: &[i64]) -> Option<u32>;

    /// Appends the values of `first + k * step` for `k` in `0..count`, as far as they are known.
    fn known_along(&mut self, first: &[i64], step: &[i64], count: u64, values: &mut Vec<u32>);

    /// The integer of a position along which the values found so far lie densely.
    fn axis(&self) -> Option<usize>;

    /// The first `win` that a Grundy search met.
    fn first_win(&self) -> Option<Irregularity>;

    /// Makes a Grundy search give up at a `win`, instead of going round it.
    fn stop_at_wins(&mut self);

    /// Makes a search for winners stop at a winning move, and give up at a long range of moves.
    fn prune(&mut self);

    /// Frees the values, but remembers where searches were given up.
    fn forget_values(&mut self);

    /// Makes it stop as [`Stop::Large`] after about the work of so many positions in all.
    fn allow(&mut self, positions: u64);

    /// Whether it has read a range of moves that only a sliding window reads quickly.
    fn has_long_range(&self) -> bool;

    fn set_budget(&mut self, budget: &Budget);
}

pub fn general(width: usize, rule: Rule, budget: Budget) -> Box<dyn Acyclic> {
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

    fn known_along(&mut self, first: &[i64], step: &[i64], count: u64, values: &mut Vec<u32>) {
        let (first, step) = (Key::read(first, first.len()), Key::read(step, step.len()));
        self.evaluator.store.gather(Reader(1), Run { first, step, count }, values);
    }

    fn axis(&self) -> Option<usize> {
        self.evaluator.store.axis()
    }

    fn first_win(&self) -> Option<Irregularity> {
        self.evaluator.first_win
    }

    fn stop_at_wins(&mut self) {
        self.evaluator.stops_at_win = true;
    }

    fn prune(&mut self) {
        self.evaluator.prunes = true;
    }

    fn allow(&mut self, positions: u64) {
        self.allowed = positions;
    }

    fn has_long_range(&self) -> bool {
        self.evaluator.has_long_range
    }

    fn forget_values(&mut self) {
        Search::forget_values(self);
    }

    fn set_budget(&mut self, budget: &Budget) {
        Search::set_budget(self, budget);
    }
}
