//! Seeing from the text alone that a state can only add to the starting player's total.

use gunbai_game::Ratio;
use gunbai_game::record::Kind;

use super::walk::{Node, any_node};
use crate::ir::{Builtin, Expr, ExprKind, Function, Stmt};

/// Whether the turn never passes, and every score is a choice of literals that are not negative.
pub fn only_gains(state: &Function) -> bool {
    !any_node(&state.body, &mut |node| match node {
        Node::Stmt(Stmt::Score(amount)) => !is_gain(amount),
        Node::Stmt(Stmt::Offer(offer) | Stmt::Draw(_, _, offer) | Stmt::Goto(offer)) => {
            !matches!(offer.kind, Kind::Choose | Kind::Chance)
                || !offer.score.as_ref().is_none_or(is_gain)
        }
        _ => false,
    })
}

fn is_gain(amount: &Expr) -> bool {
    match &amount.kind {
        ExprKind::Int(value) => *value >= 0,
        ExprKind::Ratio(value) => *value >= Ratio::ZERO,
        ExprKind::Builtin(Builtin::Widen | Builtin::RatioDivide, args) => args.iter().all(is_gain),
        ExprKind::If(parts) => parts[1..].iter().all(is_gain),
        _ => false,
    }
}
