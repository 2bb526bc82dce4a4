//! Stack for the passes that recurse as deep as the source nests.

use std::ops::Deref;

use gunbai_game::platform::{on_new_stack, remaining_stack};
use gunbai_game::{Budget, Limit};

/// Each byte of source can add a level, and inlining a helper repeats its levels.
const BYTES_A_SOURCE_BYTE: usize = 16 << 10;
const LEAST_BYTES: usize = 256 << 10;
/// Enough for the deepest source that the limits on nesting and size allow.
const MOST_BYTES: usize = 256 << 20;
/// Dropping a tree takes this many times less than compiling it.
const DROP_SHARE: usize = 64;

/// The stack that suffices for a source of some length. A short one needs no new stack at all.
#[derive(Clone, Copy)]
pub struct Stack(usize);

impl Stack {
    pub fn for_source(bytes: usize) -> Self {
        Self(bytes.saturating_mul(BYTES_A_SOURCE_BYTE).saturating_add(LEAST_BYTES).min(MOST_BYTES))
    }

    pub fn of(bytes: usize) -> Self {
        Self(bytes)
    }

    pub fn at_most(self, bytes: usize) -> Self {
        Self(self.0.min(bytes))
    }

    /// Runs `work` here if this much is left, and otherwise on a new stack.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> Result<T, Limit> {
        if remaining_stack() >= self.0 {
            return Ok(work());
        }
        // Making one panics if there is no address space left. This trial is never written to, so it
        // is charged to no question.
        let trial = || {
            let mut space = Vec::<u8>::new();
            space
                .try_reserve_exact(self.0 + LEAST_BYTES)
                .map(|()| drop(std::hint::black_box(space)))
        };
        Budget::default().charge(trial).map_err(|_| Limit::Memory)?;
        Ok(on_new_stack(self.0, work))
    }
}

/// Trees that may be too deep to drop on the caller's stack.
pub struct Deep<T>(Option<T>, Stack);

impl<T> Deep<T> {
    pub fn new(trees: T, stack: Stack) -> Self {
        Self(Some(trees), Stack(stack.0 / DROP_SHARE))
    }
}

impl<T> Deref for Deep<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("it is not being dropped")
    }
}

impl<T> Drop for Deep<T> {
    fn drop(&mut self) {
        if self.1.run(|| self.0 = None).is_err() {
            std::mem::forget(self.0.take());
        }
    }
}
