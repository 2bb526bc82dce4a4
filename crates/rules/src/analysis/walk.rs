//! Visiting every node under some statements.

use crate::ir::{Expr, ExprKind, Function, Offer, Stmt};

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
            | Stmt::Score(value)
            | Stmt::Outcome(value, _) => (vec![value], vec![]),
            Stmt::Assign { path, value, .. } => (path.iter().chain([value]).collect(), vec![]),
            Stmt::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Stmt::For(each) => (vec![&each.low, &each.high], vec![&each.body]),
            Stmt::While(condition, body) => (vec![condition], vec![body]),
            Stmt::Offer(offer) | Stmt::Goto(offer) => {
                (offer.probability.iter().chain(&offer.score).collect(), vec![&offer.target])
            }
            Stmt::Draw(_, die, offer) => {
                ([die].into_iter().chain(&offer.score).collect(), vec![&offer.target])
            }
            Stmt::ByFace(each) => (each.pools.iter().collect(), vec![&each.body]),
            Stmt::Part(_, args) => (args.iter().collect(), vec![]),
            Stmt::Break | Stmt::Continue | Stmt::Finish(_) | Stmt::End(..) | Stmt::Cut(_) => {
                (vec![], vec![])
            }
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

/// Whether any statement passes `test`, however deep it stands.
pub fn has_statement(statements: &[Stmt], test: impl Fn(&Stmt) -> bool) -> bool {
    any_node(statements, &mut |node| matches!(node, Node::Stmt(statement) if test(statement)))
}

pub fn has_loop(statements: &[Stmt]) -> bool {
    has_statement(statements, |statement| matches!(statement, Stmt::For(_) | Stmt::While(..)))
}

pub fn has_offer(function: &Function, test: impl Fn(&Offer) -> bool) -> bool {
    has_statement(
        &function.body,
        |statement| matches!(statement, Stmt::Offer(offer) if test(offer)),
    )
}

/// How many nodes there are.
pub fn nodes(statements: &[Stmt]) -> usize {
    let mut count = 0;
    any_node(statements, &mut |_| {
        count += 1;
        false
    });
    count
}

impl Stmt {
    /// The expressions that stand directly in it, and then its blocks.
    pub fn parts_mut(&mut self) -> (Vec<&mut Expr>, Vec<&mut Vec<Self>>) {
        match self {
            Self::Let(_, value)
            | Self::Push(_, value)
            | Self::Return(value)
            | Self::Score(value)
            | Self::Outcome(value, _) => (vec![value], vec![]),
            Self::Assign { path, value, .. } => (path.iter_mut().chain([value]).collect(), vec![]),
            Self::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Self::For(each) => (vec![&mut each.low, &mut each.high], vec![&mut each.body]),
            Self::While(condition, body) => (vec![condition], vec![body]),
            Self::Offer(offer) | Self::Goto(offer) => (
                offer.probability.iter_mut().chain(&mut offer.score).collect(),
                vec![&mut offer.target],
            ),
            Self::Draw(_, die, offer) => {
                ([die].into_iter().chain(&mut offer.score).collect(), vec![&mut offer.target])
            }
            Self::ByFace(each) => (each.pools.iter_mut().collect(), vec![&mut each.body]),
            Self::Part(_, args) => (args.iter_mut().collect(), vec![]),
            Self::Break | Self::Continue | Self::Finish(_) | Self::End(..) | Self::Cut(_) => {
                (vec![], vec![])
            }
        }
    }

    /// Has `change` visit every expression within it, each before those that it holds.
    pub fn change_exprs(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        let (exprs, blocks) = self.parts_mut();
        exprs.into_iter().for_each(|expr| expr.change_all(change));
        blocks.into_iter().flatten().for_each(|statement| statement.change_exprs(change));
    }
}

impl Expr {
    /// The statements that run first, and the expressions that stand directly in it.
    pub fn parts_mut(&mut self) -> (&mut [Stmt], &mut [Self]) {
        match &mut self.kind {
            ExprKind::List(args)
            | ExprKind::Call(_, args)
            | ExprKind::Op(_, args)
            | ExprKind::Builtin(_, args) => (&mut [], args),
            ExprKind::If(parts) => (&mut [], &mut parts[..]),
            ExprKind::Block(statements, result) => (statements, std::slice::from_mut(result)),
            ExprKind::Int(_) | ExprKind::Ratio(_) | ExprKind::Local(_) | ExprKind::Global(_) => {
                (&mut [], &mut [])
            }
        }
    }

    /// As [`Stmt::change_exprs`], starting with itself.
    pub fn change_all(&mut self, change: &mut dyn FnMut(&mut Self)) {
        change(self);
        let (statements, exprs) = self.parts_mut();
        statements.iter_mut().for_each(|statement| statement.change_exprs(change));
        exprs.iter_mut().for_each(|expr| expr.change_all(change));
    }
}
