//! Refuses a function that is too large to compile. Cranelift's memory grows with a function's
//! blocks times its variables, and nothing can interrupt it.

use crate::analysis::{Node, any_node};
use crate::ir::{Expr, ExprKind, Function, Stmt};
use crate::source::{Checked, Diagnostic};

/// About 250 loops or 2,500 conditions, which compile within a second and 200 MB.
const MOST_WEIGHT: usize = 30_000;

pub fn check_size(function: &Function) -> Checked<()> {
    let mut weight = 0;
    let is_too_large = any_node(&function.body, &mut |node| {
        weight += match node {
            Node::Stmt(Stmt::For(_) | Stmt::While(..)) => 100,
            Node::Stmt(Stmt::If(..)) | Node::Expr(Expr { kind: ExprKind::If(_), .. }) => 5,
            Node::Expr(Expr { kind: ExprKind::Int(_), .. }) => 0,
            _ => 1,
        };
        weight > MOST_WEIGHT
    });
    if is_too_large {
        let error =
            Diagnostic::at(function.span, format!("`{}` is too large to compile", function.name));
        return Err(
            error.hint("keep repeated cases in a list and loop over it, or move some into helpers")
        );
    }
    Ok(())
}
