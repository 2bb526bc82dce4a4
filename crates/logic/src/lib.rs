//! Decides first-order statements about integers, by finite automata that read all the variables'
//! digits in step (Büchi and Bruyère). It knows sums, comparisons, division by constants, bit
//! operations, multiples of the golden ratio and its kin, and division by one variable.
//!
//! ```
//! use gunbai_logic::{Expr, Op, Prover, Var};
//!
//! let [a, b] = [Var::natural(), Var::natural()];
//! let [xor, sum] = [Op::Xor.of([a.into(), b.into()]), Expr::from(a) + b];
//! let mut prover = Prover::new(1_000_000, || false);
//! assert_eq!(prover.example(&sum.below(&xor), &[a, b]), Ok(None));
//! assert_eq!(prover.example(&xor.below(&sum), &[a, b]), Ok(Some(vec![1.into(), 1.into()])));
//! ```
//!
//! All that a proof rests on is in `expr/`, `automaton/`, `numeration.rs` and `prover/`. `learn.rs` only
//! guesses. The crate is internal to gunbai, and changes freely.

mod automaton;
mod expr;
mod learn;
mod numeration;
mod prover;
mod smt;
mod steps;

pub use dashu_int::{IBig, UBig};
pub use expr::{Expr, Op, Range, Relation, Var};
pub use learn::learn;
pub use numeration::Numeration;
pub use prover::{Prover, Solutions};
pub use smt::smt_lib;
pub use steps::Undecided;
