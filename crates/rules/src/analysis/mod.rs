//! Facts about the checked form that hold at every position.

mod alignment;
mod constants;
mod gains;
mod loops;
mod scale;
mod stakes;
mod texts;
mod walk;

pub use self::alignment::alignment;
pub use self::constants::fold;
pub use self::gains::only_gains;
pub use self::loops::{
    FEW_ITERATIONS, Induction, inductions, inductions_of_any, stepped_variables,
};
pub use self::scale::{Constant, largest_constant};
pub use self::stakes::{is_hopeless, mentions_score, mentions_winner};
pub use self::texts::{has_text, text_arguments};
pub use self::walk::{Node, any_node, any_under};
