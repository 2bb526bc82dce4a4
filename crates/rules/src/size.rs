//! Refuses a function that is too large to compile. Cranelift's memory grows with a function's
//! blocks times its variables, and nothing can interrupt it. The interpreter refuses the same, so that rules
//! which work in a browser work everywhere.

use crate::analysis::{Node, any_node};
use crate::ir::{Builtin, Expr, ExprKind, Function, Module, Stmt};
use crate::source::{Checked, Diagnostic};
use crate::types::Type;

/// About 250 loops, or 2,500 conditional values, which compile within a second and 200 MB.
const MOST_WEIGHT: usize = 30_000;
/// Rules that a program wrote are long, but need few variables. These take a few seconds.
const MOST_PLAIN_WEIGHT: usize = 250_000;
/// An offer with a probability or a score takes some 50 kB to compile.
const MOST_AMOUNTS: usize = 15_000;
/// Optimising a function of this weight takes longer than it is likely to save.
const LONG_WEIGHT: usize = 1500;

const MOST_KERNEL_WEIGHT: usize = 8_000;

#[derive(Default)]
struct Size {
    weight: usize,
    /// The share of the weight that needs variables.
    varied: usize,
    /// Offers that have a probability or a score.
    amounts: usize,
    has_loop: bool,
}

impl Size {
    fn of(function: &Function) -> Self {
        let mut size = Self::default();
        any_node(&function.body, &mut |node| {
            let (weight, varied) = match node {
                Node::Stmt(Stmt::For(_) | Stmt::While(..)) => (100, 100),
                Node::Stmt(Stmt::If(..)) => (5, 0),
                Node::Stmt(Stmt::Let(..) | Stmt::Assign { .. }) => (1, 5),
                Node::Expr(Expr { kind: ExprKind::If(_), ty: Type::Bool, .. }) => (5, 1),
                Node::Expr(Expr { kind: ExprKind::If(_), .. }) => (5, 12),
                Node::Expr(Expr { kind: ExprKind::Int(_), .. }) => (0, 0),
                Node::Expr(expr) => (1, usize::from(expr.ty.is_object() && !is_constant(expr))),
                Node::Stmt(_) => (1, 0),
            };
            (size.weight, size.varied) = (size.weight + weight, size.varied + varied);
            if let Node::Stmt(Stmt::Offer(offer)) = node {
                size.amounts += usize::from(offer.probability.is_some() || offer.score.is_some());
            }
            size.has_loop |= matches!(node, Node::Stmt(Stmt::For(_) | Stmt::While(..)));
            size.weight > MOST_PLAIN_WEIGHT
        });
        size
    }
}

/// A fraction such as `1/3` is worked out while compiling, and needs no variable.
fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Ratio(_) => true,
        ExprKind::Builtin(Builtin::Widen, args) => matches!(args[0].kind, ExprKind::Int(_)),
        ExprKind::Builtin(Builtin::RatioDivide, args) => args.iter().all(is_constant),
        _ => false,
    }
}

pub fn is_long_and_plain(function: &Function) -> bool {
    let size = Size::of(function);
    size.weight > LONG_WEIGHT && !size.has_loop
}

pub fn check_size(function: &Function) -> Checked<()> {
    let Size { weight, varied, amounts, .. } = Size::of(function);
    let is_too_long = weight > MOST_PLAIN_WEIGHT || amounts > MOST_AMOUNTS;
    if is_too_long || weight * varied.min(weight) > MOST_WEIGHT * MOST_WEIGHT {
        let error =
            Diagnostic::at(function.span, format!("`{}` is too large to compile", function.name));
        return Err(
            error.hint("keep repeated cases in a list and loop over it, or move some into helpers")
        );
    }
    Ok(())
}

/// A kernel is compiled a few times, and has more code for each offer.
pub fn is_too_long_for_kernel(module: &Module, states: &[usize]) -> bool {
    states.iter().map(|&state| Size::of(&module.states[state]).weight).sum::<usize>()
        > MOST_KERNEL_WEIGHT
}
