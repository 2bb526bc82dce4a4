//! The platform of WebAssembly, which has one thread, and imports its clock and its random numbers.
#![expect(unsafe_code)]

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub const HAS_THREADS: bool = false;

static LIVE_BYTES: AtomicI64 = AtomicI64::new(0);

mod host {
    #[link(wasm_import_module = "gunbai")]
    unsafe extern "C" {
        /// In milliseconds.
        pub safe fn now() -> f64;
        pub fn random(bytes: *mut u8, len: usize);
    }
}

/// The time since some fixed moment.
pub fn now() -> Duration {
    Duration::from_micros((host::now() * 1000.0) as u64)
}

pub fn fill_random(bytes: &mut [u8]) {
    // SAFETY: the host writes only the bytes that it is given.
    unsafe { host::random(bytes.as_mut_ptr(), bytes.len()) }
}

/// The host's call stack can be neither measured nor replaced. Where it runs out, the module traps.
pub fn remaining_stack() -> usize {
    usize::MAX
}

pub fn on_new_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// Takes a negative number for bytes that are freed.
pub fn note_allocation(bytes: i64) {
    LIVE_BYTES.fetch_add(bytes, Relaxed);
}

/// What a [`MeteredAllocator`](crate::MeteredAllocator) has handed out. The module's memory never
/// shrinks, so its size would count one large question against all the later ones.
pub fn process_bytes() -> u64 {
    LIVE_BYTES.load(Relaxed).max(0) as u64
}
