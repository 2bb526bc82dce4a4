//! The platform of an operating system.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const HAS_THREADS: bool = true;

/// The time since some fixed moment.
pub fn now() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

pub fn fill_random(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system gives random numbers");
}

/// In bytes, or 0 if the system will not say.
#[inline]
pub fn remaining_stack() -> usize {
    stacker::remaining_stack().unwrap_or(0)
}

pub fn on_new_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::grow(bytes, work)
}

/// The system keeps its own count.
#[inline(always)]
pub fn note_allocation(_bytes: i64) {}

/// The memory that the process holds, or 0 if the system will not say.
#[cfg(not(target_os = "macos"))]
pub fn process_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The footprint, since the resident size leaves out the pages that macOS has compressed.
#[cfg(target_os = "macos")]
#[expect(unsafe_code)]
pub fn process_bytes() -> u64 {
    // SAFETY: the struct is plain integers, and is the one that this flavour of the call fills in.
    unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}
