//! The workbench's engine as a WebAssembly module, which `scripts/wasm` builds.
//!
//! The host calls [`reserve`], writes a request's JSON to that address in `memory`, and calls [`reply`]. The
//! module imports three functions from `gunbai`:
//!
//! - `now() -> f64` gives the time in milliseconds, which must never go back.
//! - `random(address, len)` fills some bytes.
//! - `send(address, len)` takes one message's JSON, whose bytes last only until it returns.
//!
//! The module traps if it runs out of memory or of stack. It must then be started afresh.
#![expect(unsafe_code)]

use std::cell::RefCell;
use std::time::Duration;

use gunbai_ask::{Limits, MeteredAllocator};
use gunbai_workbench::Engine;

/// Half of what 32 bits can address, since the gaps between growing tables take up to as much again.
const MOST_BYTES: u64 = 2 << 30;
const MOST_TIME: Duration = Duration::from_secs(10 * 60);

/// Its count is what the limit on memory goes by.
#[global_allocator]
static ALLOCATOR: MeteredAllocator = MeteredAllocator;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(Limits {
        memory: Some(MOST_BYTES),
        time: Some(MOST_TIME),
        ..Limits::default()
    }));
}

/// Gives room for a request of `len` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(len: usize) -> *mut u8 {
    REQUEST.set(vec![0; len]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request, and sends each message as it comes.
#[unsafe(no_mangle)]
pub extern "C" fn reply() {
    let request = REQUEST.take();
    ENGINE.with_borrow_mut(|engine| engine.reply(&String::from_utf8_lossy(&request), send));
}

#[cfg(target_family = "wasm")]
fn send(message: &str) {
    #[link(wasm_import_module = "gunbai")]
    unsafe extern "C" {
        fn send(bytes: *const u8, len: usize);
    }
    // SAFETY: the host only reads these bytes, and only until it returns.
    unsafe { send(message.as_ptr(), message.len()) }
}

/// Other targets only check the crate, and have no host to link to.
#[cfg(not(target_family = "wasm"))]
fn send(_message: &str) {}
