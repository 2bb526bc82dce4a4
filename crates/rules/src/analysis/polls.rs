//! Which loops and calls are too small to count as steps. Both engines go by this, so that metered work ends
//! at the same point in either. Any other call counts one poll, as does each iteration of any other loop, or
//! each stretch if it has those.

use super::constants::fold;
use super::loops::{FEW_ITERATIONS, inductions};
use super::walk::{Node, any_node, has_loop, nodes};
use crate::ir::{Expr, ExprKind, For, Function, Module, Stmt};
use crate::runtime::Globals;

/// How many nodes of the tree unrolling may add to one function.
pub const UNROLLED_NODES: usize = 3000;
/// In nodes.
const LONGEST_FORMULA: usize = 24;

/// What a helper returns, if it is only one short formula, which is best worked out in place.
pub fn formula_of(helper: &Function) -> Option<&Expr> {
    let [Stmt::Return(formula)] = &helper.body[..] else { return None };
    let mut nodes = 0;
    let is_unsuited = any_node(&helper.body, &mut |node| {
        nodes += 1;
        nodes > LONGEST_FORMULA
            || matches!(
                node,
                Node::Expr(Expr { kind: ExprKind::Call(..) | ExprKind::Block(..), .. })
            )
    });
    (!is_unsuited && !formula.ty.is_object()).then_some(formula)
}

/// Whether a loop is best unrolled, by its text alone. Such a loop has no ranges.
pub fn is_short_loop(module: &Module, function: &Function, each: &For, globals: &Globals) -> bool {
    let Some((low, high)) = constant(&each.low, globals).zip(constant(&each.high, globals)) else {
        return false;
    };
    let iterations = each.iterations(low, high);
    !has_loop(&each.body)
        && iterations * nodes(&each.body).max(1) as i128 <= UNROLLED_NODES as i128
        && (iterations <= FEW_ITERATIONS
            || inductions(module, function, Some(each.local), None, &each.body).is_none())
}

fn constant(expr: &Expr, globals: &Globals) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Global(index) => globals.fixed(*index),
        ExprKind::Op(op, args) => {
            let a = constant(&args[0], globals)?;
            fold(*op, a, args.get(1).map_or(Some(a), |b| constant(b, globals))?)
        }
        _ => None,
    }
}
