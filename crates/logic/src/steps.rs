//! The count of work, which ends it at the same point on any machine.

use std::cell::Cell;

/// Why the prover has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecided {
    /// The statement has arithmetic that no automaton reads, such as a product of two variables.
    Arithmetic,
    /// Its steps ran out, an automaton grew too large, or it was stopped.
    TooLarge,
}

/// A step is one or two nanoseconds of work.
pub struct Steps {
    pub left: Cell<u64>,
    pub is_stopped: Box<dyn Fn() -> bool + Send>,
}

impl Steps {
    pub fn spend(&self, steps: usize) -> Result<(), Undecided> {
        self.left.update(|left| left.saturating_sub(steps as u64));
        if self.left.get() == 0 || (self.is_stopped)() { Err(Undecided::TooLarge) } else { Ok(()) }
    }
}
