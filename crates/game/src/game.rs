use crate::budget::Limit;
use crate::ending::Turn;
use crate::heap_rule::HeapRule;
use crate::kernel::{Arithmetic, Features, Halt, Job, Number, Reason};
use crate::offer::Offer;
use crate::outcome::Outcome;
use crate::shifts::{Obstacle, Shifts, Track};

/// The most integers that a position can have. An [`Interner`](crate::Interner) makes anything
/// larger into one.
pub const MAX_WIDTH: usize = 16;

/// A game's rules.
///
/// Solvers are fastest when positions that are one move apart have nearby integers.
pub trait Game {
    /// How many integers every position has, from 1 to [`MAX_WIDTH`].
    fn width(&self) -> usize;

    /// Adds what can happen at `position` to `offer`, which starts empty. The same position must
    /// always give the same offer.
    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error>;

    /// An optional promise about the `count` positions `first + k * step`, which lets a solver
    /// extrapolate their offers instead of asking for each.
    fn steady(&self, first: &[i64], step: &[i64], count: u64) -> Option<Steady> {
        let _ = (first, step, count);
        None
    }

    /// An optional promise that, as one integer of `position` runs from 0 up, the positions are the
    /// heaps of a game on heaps, and have its moves. It gives that integer's index, and the game.
    /// A solver then answers far faster, and for any size once it has proved a period.
    fn heap_rule(&self, position: &[i64]) -> Option<(usize, HeapRule)> {
        let _ = position;
        None
    }

    /// An optional promise about a whole track of positions. It takes `fuel` for its work, and gives
    /// up when there is none.
    fn shifts(&mut self, track: &Track, fuel: &mut usize) -> Result<Shifts, Obstacle> {
        let _ = (track, fuel);
        Err(Obstacle::Rule(None))
    }

    /// `None` if the game has no kernels.
    fn features(&self) -> Option<Features> {
        None
    }

    /// The value of `position` by a kernel, which keeps what it solves until [`Game::forget`].
    /// `is_second` says who is to move, where the players [are apart](Job::are_apart).
    fn evaluate(&mut self, job: &Job, position: &[i64], is_second: bool) -> Result<Number, Halt> {
        let _ = (job, position, is_second);
        Err(Halt::Declined(Reason::Uncompiled, None))
    }

    /// Whether the kernel for Grundy values has met a `win`.
    fn has_met_win(&self) -> bool {
        false
    }

    /// Drops the values that kernels of this kind have found.
    fn forget(&mut self, arithmetic: Arithmetic) {
        let _ = arithmetic;
    }

    /// An optional promise that play never leads from any of `targets`, which stand end to end, back to `position`.
    fn is_left_for_good(&self, position: &[i64], targets: &[i64]) -> bool {
        let _ = (position, targets);
        false
    }

    /// An optional promise that the turn never passes and that no score is negative. It gives a
    /// lower bound on an expectation where positions never run out.
    fn only_gains(&self) -> bool {
        false
    }

    /// The largest number in `position`, without its sign.
    fn magnitude(&self, position: &[i64]) -> u64 {
        position.iter().map(|word| word.unsigned_abs()).max().unwrap_or(0)
    }

    /// The magnitude beyond which the rules are not expected to change, if that is known.
    fn scale(&self) -> Option<u64> {
        None
    }

    /// What the game ends with at `position`, if it ends there with an outcome.
    fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
        let _ = position;
        Ok(None)
    }

    /// Whether `position` lies in the middle of one that the rules name, as between two of its rolls.
    fn is_partway(&self, position: &[i64]) -> bool {
        let _ = position;
        false
    }

    /// The decision that leads to `position`, if that only stands for what is rolled once it is taken.
    fn written_offer(&self, position: &[i64]) -> Option<WrittenOffer> {
        let _ = position;
        None
    }

    /// The position as people write it.
    fn describe(&self, position: &[i64]) -> String {
        format!("{position:?}")
    }

    /// A sum of positions as people write it.
    fn describe_sum(&self, parts: &[Vec<i64>]) -> String {
        let parts: Vec<String> = parts.iter().map(|part| self.describe(part)).collect();
        if parts.is_empty() { "nothing".into() } else { parts.join(" + ") }
    }
}

/// So that a solver can borrow a game, or own one whose type is chosen at run time.
macro_rules! forward {
    ($pointer:ty) => {
        impl<G: Game + ?Sized> Game for $pointer {
            fn width(&self) -> usize {
                G::width(self)
            }

            fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
                G::expand(self, position, offer)
            }

            fn steady(&self, first: &[i64], step: &[i64], count: u64) -> Option<Steady> {
                G::steady(self, first, step, count)
            }

            fn heap_rule(&self, position: &[i64]) -> Option<(usize, HeapRule)> {
                G::heap_rule(self, position)
            }

            fn shifts(&mut self, track: &Track, fuel: &mut usize) -> Result<Shifts, Obstacle> {
                G::shifts(self, track, fuel)
            }

            fn features(&self) -> Option<Features> {
                G::features(self)
            }

            fn evaluate(
                &mut self,
                job: &Job,
                position: &[i64],
                is_second: bool,
            ) -> Result<Number, Halt> {
                G::evaluate(self, job, position, is_second)
            }

            fn has_met_win(&self) -> bool {
                G::has_met_win(self)
            }

            fn forget(&mut self, arithmetic: Arithmetic) {
                G::forget(self, arithmetic)
            }

            fn is_left_for_good(&self, position: &[i64], targets: &[i64]) -> bool {
                G::is_left_for_good(self, position, targets)
            }

            fn only_gains(&self) -> bool {
                G::only_gains(self)
            }

            fn magnitude(&self, position: &[i64]) -> u64 {
                G::magnitude(self, position)
            }

            fn scale(&self) -> Option<u64> {
                G::scale(self)
            }

            fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
                G::outcome(self, position)
            }

            fn is_partway(&self, position: &[i64]) -> bool {
                G::is_partway(self, position)
            }

            fn written_offer(&self, position: &[i64]) -> Option<WrittenOffer> {
                G::written_offer(self, position)
            }

            fn describe(&self, position: &[i64]) -> String {
                G::describe(self, position)
            }

            fn describe_sum(&self, parts: &[Vec<i64>]) -> String {
                G::describe_sum(self, parts)
            }
        }
    };
}

forward!(&mut G);
forward!(Box<G>);

/// A decision as the rules write it, with the values of their variables in place of the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenOffer {
    /// Who is to move afterwards.
    pub turn: Turn,
    /// As in `pot(5 + roll(1d6))` or `end`.
    pub target: String,
    /// What follows `score`.
    pub score: Option<String>,
}

/// Over the first `count` positions of a line, take every `period`-th one, from any start. If the
/// first two of those offer the same kinds of branch, then all do, and each integer of their offers
/// changes by a constant from one to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steady {
    /// A rule that halves its argument, say, has a period of 2.
    pub period: usize,
    /// For how many positions the promise holds.
    pub count: u64,
}

/// Why a game could not say what a position offers.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The rules are at fault.
    #[error(transparent)]
    Rules(Box<dyn std::error::Error + Send + Sync>),
    /// A number grew too large. A solver that gives bounds can go on without this position.
    #[error(transparent)]
    Overflow(Box<dyn std::error::Error + Send + Sync>),
}
