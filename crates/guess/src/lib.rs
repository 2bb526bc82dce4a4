//! Finds a short, exact formula for a table of integers, or a condition for a table of truth values.
//!
//! ```
//! use gunbai_guess::{Language, Table, guess};
//!
//! let mut table = Table::of_numbers(&["n", "k"]);
//! for (n, k) in (0..60).flat_map(|n| (1..12).map(move |k| (n, k))) {
//!     table.push(&[n, k], n % (k + 1));
//! }
//! let formula = guess(&table).formula.unwrap();
//! assert_eq!(formula.written(Language::Game), "n % (k + 1)");
//! assert_eq!(formula.value(&[1_000_000_007, 9]), Some(7));
//! ```

#![warn(missing_docs)]

mod clues;
mod formula;
mod search;
mod table;
mod trial;
mod write;

pub use clues::clues;
pub use formula::Formula;
pub use table::Table;
pub use trial::{
    Judgement, Oracle, Outcome, Patience, Refuted, Unaided, guess, guess_plainly, guess_with,
};
pub use write::Language;
