//! `gunbai._native`. It passes plain values, from which the package's Python code makes its classes.

mod convert;
mod distribution;
mod draws;
mod explain;
mod game;
mod guess;
mod heaps;
mod interruptible;
mod pickle;
mod table;

use pyo3::prelude::*;

/// Only what a question allocates counts against its limit, and not the interpreter's memory.
#[global_allocator]
static ALLOCATOR: gunbai_ask::MeteredAllocator = gunbai_ask::MeteredAllocator;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use gunbai_ask::library;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::distribution::{Distribution, plot_distributions};
    #[pymodule_export]
    use crate::draws::{rank, verify};
    #[pymodule_export]
    use crate::guess::{Formula, guess};
    #[pymodule_export]
    use crate::{explain::record_steps, game::Game, heaps::Survey, table::Table};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
        py.detach(|| gunbai::main(args, Some(launcher)))
    }

    /// The name, the summary and the rules of each.
    #[pyfunction]
    fn built_in_games() -> Vec<(&'static str, &'static str, &'static str)> {
        library::all().iter().map(|game| (game.name, game.summary(), game.text)).collect()
    }

    #[pyfunction]
    fn decode(bytes: &[u8]) -> String {
        encoding_rs::UTF_8.decode(bytes).0.into_owned()
    }
}
