//! Visiting every node under some statements.

use crate::ir::{Expr, ExprKind, Stmt};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

/// Whether `test` holds for any node. It stops at the first.
pub fn any_node<'a>(statements: &'a [Stmt], test: &mut dyn FnMut(Node<'a>) -> bool) -> bool {
    statements.iter().any(|statement| {
        let (exprs, blocks): (Vec<&Expr>, Vec<&[Stmt]>) = match statement {
            Stmt::Let(_, value)
            | Stmt::Push(_, value)
            | Stmt::Return(value)
            | Stmt::Score(value) => (vec![value], vec![]),
            Stmt::Assign { path, value, .. } => (path.iter().chain([value]).collect(), vec![]),
            Stmt::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Stmt::For(each) => (vec![&each.low, &each.high], vec![&each.body]),
            Stmt::While(condition, body) => (vec![condition], vec![body]),
            Stmt::Offer(offer) => {
                (offer.probability.iter().chain(&offer.score).collect(), vec![&offer.target])
            }
            Stmt::Part(_, args) => (args.iter().collect(), vec![]),
            Stmt::Break | Stmt::Continue | Stmt::Finish(_) | Stmt::End(..) => (vec![], vec![]),
        };
        test(Node::Stmt(statement))
            || exprs.into_iter().any(|expr| any_under(expr, test))
            || blocks.into_iter().any(|block| any_node(block, test))
    })
}

/// The same, for an expression and all within it.
pub fn any_under<'a>(expr: &'a Expr, test: &mut dyn FnMut(Node<'a>) -> bool) -> bool {
    test(Node::Expr(expr))
        || match &expr.kind {
            ExprKind::List(args)
            | ExprKind::Call(_, args)
            | ExprKind::Op(_, args)
            | ExprKind::Builtin(_, args) => args.iter().any(|arg| any_under(arg, test)),
            ExprKind::If(parts) => parts.iter().any(|part| any_under(part, test)),
            ExprKind::Block(statements, result) => {
                any_node(statements, test) || any_under(result, test)
            }
            ExprKind::Int(_) | ExprKind::Ratio(_) | ExprKind::Local(_) | ExprKind::Global(_) => {
                false
            }
        }
}
