//! Facts about the checked form that hold at every position.

mod bits;
mod constants;
mod gains;
mod intervals;
mod loops;
mod memo;
mod monotone;
mod polls;
mod reuse;
mod scale;
mod stakes;
mod texts;
mod walk;

pub use self::bits::{BitTest, bit_test};
pub use self::constants::fold;
pub use self::gains::only_gains;
pub use self::intervals::Interval;
pub use self::loops::{
    FEW_ITERATIONS, Induction, inductions, inductions_of_any, inductions_of_kernel,
    score_of_target, stepped_variables,
};
pub use self::memo::is_worth_remembering;
pub use self::monotone::monotone_pairs;
pub use self::polls::{UNROLLED_NODES, formula_of, is_short_loop};
pub use self::reuse::{Rows, may_withdraw, single_use_states};
pub use self::scale::{Constant, largest_constant};
pub use self::stakes::{features, is_hopeless, mentions_score, mentions_winner};
pub use self::texts::{has_text, text_arguments, text_outcomes};
pub use self::walk::{Node, any_node, any_under, has_loop, has_offer, has_statement, nodes};
