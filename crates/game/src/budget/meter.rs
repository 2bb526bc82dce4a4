//! Counting the memory that one question allocates, where it is a guest in another program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;

use super::{Budget, Limit};
use crate::platform::note_allocation;

/// A thread reports in amounts of at least this, so that most allocations touch nothing shared.
const REPORTED_BYTES: i64 = 64 << 10;

// An allocator cannot use a thread-local that has a destructor, since registering one allocates.
thread_local! {
    static PAYER: Cell<Option<ManuallyDrop<Budget>>> = const { Cell::new(None) };
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

/// The system's allocator, which also counts towards the budget that a thread is charging.
pub struct MeteredAllocator;

impl Budget {
    /// Runs `work`, and counts what this thread allocates meanwhile towards the limit on own memory.
    pub fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<ManuallyDrop<Budget>>);

        impl Drop for Restore {
            fn drop(&mut self) {
                drop(PAYER.replace(self.0.take()).map(ManuallyDrop::into_inner));
            }
        }

        let _earlier = Restore(PAYER.replace(Some(ManuallyDrop::new(self.clone()))));
        work()
    }
}

#[inline]
fn count(bytes: i64) {
    let unreported = UNREPORTED.get() + bytes;
    if unreported.abs() < REPORTED_BYTES {
        return UNREPORTED.set(unreported);
    }
    UNREPORTED.set(0);
    note_allocation(unreported);
    let payer = PAYER.take();
    if let Some(budget) = &payer {
        let held = budget.0.own_bytes.fetch_add(unreported, Relaxed) + unreported;
        if budget.0.limits.own_memory.is_some_and(|most| held.max(0) as u64 > most) {
            budget.0.stop(Limit::Memory);
        }
    }
    PAYER.set(payer);
}

#[expect(unsafe_code)]
// SAFETY: every call goes to the system's allocator unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for MeteredAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64));
        unsafe { System.dealloc(block, layout) }
    }
}
