//! All that the solvers need of what they run on, which is an operating system or a host of WebAssembly.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod system;

pub use self::system::{HAS_THREADS, fill_random, on_new_stack, remaining_stack};
pub(crate) use self::system::{note_allocation, now, process_bytes};
