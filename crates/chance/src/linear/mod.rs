//! The values of a graph whose choices are fixed, in any arithmetic: one sparse linear system for
//! each cyclic component.

mod arithmetic;
mod chain;
mod factors;
mod modular;
mod ordering;
mod pattern;
mod plan;

use gunbai_game::Limit;

pub use self::arithmetic::{Arithmetic, Weights};
pub use self::chain::Chain;
pub use self::modular::{Modulus, NotPrime, Prime};
pub use self::plan::Plan;

/// Why an attempt in one arithmetic failed.
#[derive(Clone, Copy, Debug)]
pub enum Trouble {
    Limit(Limit),
    /// Another prime, or more bits, may succeed.
    Unsuited,
}

impl From<Limit> for Trouble {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
