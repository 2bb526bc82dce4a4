//! What compiled code runs against: its heap, its offer, and the functions that it calls.

mod builtins;
mod chances;
mod fault;
mod globals;
mod heap;
pub mod services;

use gunbai_game::record::Records;
use gunbai_game::{Budget, Interner};

pub use self::builtins::{builtin, short_builtin};
use self::chances::Chances;
pub use self::fault::{Fault, Trap};
pub use self::globals::Globals;
pub use self::heap::{Head, Heap};
use crate::source::Span;

/// Compiled code holds a pointer to this, and reads its first fields directly.
pub struct Context {
    /// Nonzero once `fault` is set: every function then returns at once.
    pub failed: i64,
    /// The storage of `records`, and how many words it holds.
    pub words: *mut i64,
    pub capacity: usize,
    /// A recursive helper gives up when the stack reaches this address.
    pub stack_limit: usize,
    pub heap: Heap,
    /// The offer being written; valid only during a call.
    pub records: *mut Records,
    /// The lists that are arguments of positions.
    pub lists: Interner,
    pub chances: Chances,
    pub fault: Option<Fault>,
    /// The innermost expression that failed.
    pub site: Option<Span>,
}

impl Context {
    pub fn new(budget: Budget) -> Self {
        Self {
            failed: 0,
            words: std::ptr::null_mut(),
            capacity: 0,
            stack_limit: 0,
            heap: Heap::new(budget),
            records: std::ptr::null_mut(),
            lists: Interner::default(),
            chances: Chances::default(),
            fault: None,
            site: None,
        }
    }

    /// Forgets a failed call, and says why and where it failed.
    pub fn recover(&mut self) -> (Fault, Span) {
        (self.failed, self.chances) = (0, Chances::default());
        (
            self.fault.take().expect("a failed call has a fault"),
            self.site.take().unwrap_or_default(),
        )
    }
}
