//! The bytecode of some functions, with all that running it needs.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::instruction::{Address, FIRST_GLOBAL, Instruction, Register};
use crate::ir::Module;
use crate::source::Span;

/// It is only read while it runs, so threads can share it.
pub struct Program {
    /// Tells a context which of its [`Memories`](crate::runtime::Memories) belongs to this program.
    pub(super) id: u64,
    pub(super) code: Vec<Instruction>,
    /// For each instruction, the expression that is at fault if it fails.
    pub(super) spans: Vec<Span>,
    /// What each register holds at first, which is 0 for all but the constants.
    pub(super) image: Vec<i64>,
    pub(super) constants: HashMap<i64, Register>,
    /// The globals that are read and not fixed. Each run starts by loading them.
    pub(super) globals: Vec<usize>,
    /// `None` for one that nothing calls.
    pub(super) helpers: Vec<Option<Routine>>,
    pub(super) first_argument: usize,
    pub(super) is_metered: bool,
}

/// A function in a program.
#[derive(Clone, Copy)]
pub struct Routine {
    pub(super) start: Address,
    /// It has `registers` of them from this one on, and the first hold its arguments.
    pub(super) first_register: Register,
    pub(super) registers: u32,
    pub(super) arguments: u32,
    pub(super) is_recursive: bool,
}

impl Program {
    pub fn new(module: &Module, is_metered: bool) -> Self {
        Self {
            id: new_id(),
            code: Vec::new(),
            spans: Vec::new(),
            image: vec![0; FIRST_GLOBAL as usize + module.globals.len()],
            constants: HashMap::new(),
            globals: Vec::new(),
            helpers: vec![None; module.helpers.len()],
            first_argument: module.first_argument(),
            is_metered,
        }
    }

    /// Makes it a stranger to the memories that it has run in, since it is about to gain registers.
    pub(super) fn renew(&mut self) {
        self.id = new_id();
    }
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}
