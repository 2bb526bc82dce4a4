//! What compiled code runs against: its heap, its offer, and the functions that it calls.

mod builtins;
mod chances;
mod dice;
mod fault;
mod globals;
mod heap;
mod memories;
mod packed;
pub mod services;
#[cfg(not(target_family = "wasm"))]
pub mod table;

use std::sync::atomic::AtomicU8;

use gunbai_game::record::Records;
use gunbai_game::{Budget, Interner};

pub use self::builtins::{builtin, is_cheap, short_builtin};
use self::chances::Chances;
pub use self::dice::Table;
pub use self::fault::{Fault, Trap};
pub use self::globals::Globals;
pub use self::heap::{Constants, Head, Heap};
pub use self::memories::{Memories, Memory};
pub use self::packed::read_packed;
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
    /// That of the heap's budget.
    pub stop_flag: *const AtomicU8,
    /// Metered code counts this down in each loop and each helper, and stops below 0.
    pub polls_left: i64,
    /// The storage of `globals`.
    pub global_values: *const i64,
    pub heap: Heap,
    pub globals: Globals,
    /// The offer being written; valid only during a call.
    pub records: *mut Records,
    /// The lists that are arguments of positions.
    pub lists: Interner,
    pub chances: Chances,
    pub fault: Option<Fault>,
    /// The innermost expression that failed.
    pub site: Option<Span>,
    pub memories: Memories,
}

#[expect(unsafe_code)]
// SAFETY: between calls, every pointer that is read leads to memory that the context itself keeps
// alive, and the only such memory that is shared is the budget's atomic flag and the constants.
unsafe impl Send for Context {}

impl Context {
    pub fn new(constants: &Constants, globals: Globals, budget: Budget) -> Self {
        Self {
            failed: 0,
            words: std::ptr::null_mut(),
            capacity: 0,
            stack_limit: 0,
            stop_flag: budget.stop_flag(),
            polls_left: i64::MAX,
            global_values: globals.values.as_ptr(),

            heap: Heap::new(constants, budget),
            globals,
            records: std::ptr::null_mut(),
            lists: Interner::default(),
            chances: Chances::default(),
            fault: None,
            site: None,
            memories: Memories::default(),
        }
    }

    /// Makes the next call write its offer to `records`.
    #[inline(always)]
    pub fn write_to(&mut self, records: &mut Records) {
        (self.words, self.capacity) = (records.words.as_mut_ptr(), records.words.len());
        self.records = records;
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.stop_flag = budget.stop_flag();
        self.heap.budget = budget;
    }

    /// Forgets a failed call, if there was one, and says why it failed.
    pub fn forgive(&mut self) -> Option<Fault> {
        (self.failed != 0).then(|| self.recover().0)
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
