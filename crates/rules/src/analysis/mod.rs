//! Facts about the checked form that hold at every position.

mod constants;
mod gains;
mod loops;
mod stakes;
mod walk;

pub use self::constants::fold;
pub use self::gains::only_gains;
pub use self::loops::{FEW_ITERATIONS, Induction, inductions, stepped_variables};
pub use self::stakes::{mentions_score, mentions_winner};
pub use self::walk::{Node, any_node};
