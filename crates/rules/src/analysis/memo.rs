//! Which helpers are worth a cache of their last results.

use super::walk::{Node, any_node};
use crate::ir::{Expr, ExprKind, Function, Stmt};
use crate::types::Type;

const MOST_ARGUMENTS: usize = 4;

/// Whether a helper of ints takes so much longer than a look-up that the cache is never a large loss.
pub fn is_worth_remembering(helper: &Function, result: &Type) -> bool {
    let arguments = &helper.locals[..helper.params.len()];
    let is_long = |node: Node| {
        matches!(
            node,
            Node::Stmt(Stmt::For(_) | Stmt::While(..))
                | Node::Expr(Expr { kind: ExprKind::Call(..), .. })
        )
    };
    arguments.len() <= MOST_ARGUMENTS
        && !(result.is_object() || arguments.iter().any(|argument| argument.ty.is_object()))
        && any_node(&helper.body, &mut |node| is_long(node))
}
