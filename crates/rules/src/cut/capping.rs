//! Capping a roll that explodes, where the rules cannot tell its high totals apart.
//!
//! That holds if its variable is only ever compared with constants, after `min`, `max` or the adding of
//! constants. All totals above the sum of their sizes are then alike.

use std::collections::{BTreeSet, HashMap};

use super::Cutter;
use super::exploding::reads;
use crate::analysis::{Node, any_node};
use crate::ir::{Expr, ExprKind, Op, Stmt};
use crate::types::Type;

#[derive(Default)]
struct Analysis {
    /// The locals that are known when the state starts, each in terms of its arguments.
    known: HashMap<usize, Expr>,
    /// The locals that rise with an exploding roll, and may yet be capped.
    capped: BTreeSet<usize>,
    /// The reads of those that a cap leaves as they are, and the constants on their way.
    reads: Vec<usize>,
    constants: Vec<Expr>,
}

impl Cutter<'_> {
    pub(super) fn cap_compared_rolls(&self, body: &mut [Stmt]) {
        let (mut analysis, mut values) = (Analysis::default(), HashMap::new());
        let arguments =
            (0..self.state.params.len()).filter(|&local| !self.locals[local].is_assigned);
        analysis.known.extend(arguments.map(|local| (local, self.read(local, self.state.span))));
        any_node(body, &mut |node| {
            if let Node::Stmt(Stmt::Let(local, value)) = node
                && !self.locals[*local].is_assigned
            {
                if let Some(constant) = analysis.constant(value, DEEPEST) {
                    analysis.known.insert(*local, constant);
                } else if self.is_explosive(value) || analysis.follow(value) {
                    values.insert(*local, value.clone());
                    analysis.capped.insert(*local);
                }
            }
            false
        });
        loop {
            (analysis.reads, analysis.constants) = (Vec::new(), Vec::new());
            let candidates = analysis.capped.clone();
            candidates.iter().for_each(|local| _ = analysis.follow(&values[local]));
            any_node(body, &mut |node| {
                if let Node::Expr(Expr { kind: ExprKind::Op(Op::Compare(_), sides), .. }) = node {
                    analysis.follow_beside_constant(sides, true);
                }
                false
            });
            let Analysis { capped, reads: followed, .. } = &mut analysis;
            capped.retain(|&local| {
                followed.iter().filter(|&&read| read == local).count() == reads(body, local)
            });
            if *capped == candidates {
                break;
            }
        }
        change_lets(body, &mut |local, value| {
            if analysis.capped.contains(&local) && value.ty == Type::Int && self.is_explosive(value)
            {
                let span = value.span;
                let int = |op, a, b| Expr::op(op, [a, b], Type::Int, span);
                let size = |constant: &Expr| Expr::op(Op::Abs, [constant.clone()], Type::Int, span);
                let cap = analysis
                    .constants
                    .iter()
                    .map(size)
                    .fold(Expr::int(1, span), |a, b| int(Op::Add, a, b));
                *value = int(Op::Min, value.clone(), cap);
            }
        });
    }
}

/// A constant is copied for each use, so one that names others could double at each step.
const DEEPEST: usize = 4;

impl Analysis {
    /// The same value in terms that hold anywhere in the state, if it has such.
    fn constant(&self, expr: &Expr, depth: usize) -> Option<Expr> {
        let depth = depth.checked_sub(1)?;
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Global(_) => Some(expr.clone()),
            ExprKind::Local(local) => match self.known.get(local)? {
                argument @ Expr { kind: ExprKind::Local(_), .. } => Some(argument.clone()),
                value => self.constant(value, depth),
            },
            ExprKind::Op(op @ (Op::Add | Op::Subtract | Op::Multiply), args) => {
                let [a, b] = [&args[0], &args[1]].map(|arg| self.constant(arg, depth));
                Some(Expr::op(*op, [a?, b?], Type::Int, expr.span))
            }
            _ => None,
        }
    }

    /// Notes the reads of capped locals that `expr` rises and falls with. Says whether there is one.
    fn follow(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Local(local) if self.capped.contains(local) => {
                self.reads.push(*local);
                true
            }
            ExprKind::Op(Op::Min | Op::Max, sides) => {
                self.follow(&sides[0]) | self.follow(&sides[1])
            }
            ExprKind::Op(op @ (Op::Add | Op::Subtract), sides) => {
                self.follow_beside_constant(sides, *op == Op::Add)
            }
            _ => false,
        }
    }

    /// The same for one of two `sides`, if the other is a constant. Unless they `commute`, that is the second.
    fn follow_beside_constant(&mut self, sides: &[Expr], commute: bool) -> bool {
        let found = (usize::from(!commute)..2)
            .find_map(|at| Some((at, self.constant(&sides[at], DEEPEST)?)));
        let Some((at, constant)) = found else { return false };
        let is_followed = self.follow(&sides[1 - at]);
        self.constants.extend(is_followed.then_some(constant));
        is_followed
    }
}

/// Has `change` visit every `let`, in expressions too.
fn change_lets(statements: &mut [Stmt], change: &mut dyn FnMut(usize, &mut Expr)) {
    fn within(expr: &mut Expr, change: &mut dyn FnMut(usize, &mut Expr)) {
        let (statements, exprs) = expr.parts_mut();
        change_lets(statements, change);
        exprs.iter_mut().for_each(|expr| within(expr, change));
    }
    for statement in statements {
        if let Stmt::Let(local, value) = statement {
            change(*local, value);
        }
        let (exprs, blocks) = statement.parts_mut();
        exprs.into_iter().for_each(|expr| within(expr, change));
        blocks.into_iter().for_each(|block| change_lets(block, change));
    }
}
