//! Capping a roll that explodes, where the rules cannot tell its far totals apart.
//!
//! That holds if its variable is only ever compared with constants, after `min`, `max` or the adding of
//! constants, and is otherwise read only where such a comparison has bounded it. All totals beyond the sum of
//! the constants' sizes are then alike.

use std::collections::{BTreeSet, HashMap};

use super::Cutter;
use super::exploding::reads;
use super::rest::is_last;
use crate::analysis::{Node, any_node};
use crate::ir::{Comparison, Expr, ExprKind, Op, Stmt};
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
        [Op::Min, Op::Max].into_iter().for_each(|cap| self.cap_one_side(body, cap));
    }

    /// `Min` caps the high totals, and `Max` the low ones.
    fn cap_one_side(&self, body: &mut [Stmt], cap: Op) {
        let (mut analysis, mut values) = (Analysis::default(), HashMap::new());
        let arguments =
            (0..self.state.params.len()).filter(|&local| !self.locals[local].is_assigned);
        analysis.known.extend(arguments.map(|local| (local, self.read(local, self.state.span))));
        let fixed = |local: usize| !self.locals[local].is_assigned;
        change_lets(body, &mut |local, value| {
            let constant = analysis.constant(value, DEEPEST).filter(|_| fixed(local));
            analysis.known.extend(constant.map(|constant| (local, constant)));
        });
        let mut exposed = body.to_vec();
        Guards { analysis: &analysis, cap }.hide_in_block(&mut exposed, Vec::new());
        change_lets(&mut exposed, &mut |local, value| {
            if fixed(local) && (self.is_explosive(value) || analysis.follow(value)) {
                values.insert(local, value.clone());
                analysis.capped.insert(local);
            }
        });
        loop {
            (analysis.reads, analysis.constants) = (Vec::new(), Vec::new());
            let candidates = analysis.capped.clone();
            candidates.iter().for_each(|local| _ = analysis.follow(&values[local]));
            any_node(&exposed, &mut |node| {
                if let Node::Expr(Expr { kind: ExprKind::Op(Op::Compare(_), sides), .. }) = node {
                    analysis.follow_beside_constant(sides, true);
                }
                false
            });
            let Analysis { capped, reads: followed, .. } = &mut analysis;
            capped.retain(|&local| {
                followed.iter().filter(|&&read| read == local).count() == reads(&exposed, local)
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
                let (outwards, one) =
                    if cap == Op::Min { (Op::Add, 1) } else { (Op::Subtract, -1) };
                let sizes = analysis.constants.iter().map(size);
                let bound = sizes.fold(Expr::int(one, span), |a, b| int(outwards, a, b));
                *value = int(cap, value.clone(), bound);
            }
        });
    }
}

/// Hides the reads of a local that a condition has shown to be short of the cap, since those are exact.
struct Guards<'a> {
    analysis: &'a Analysis,
    cap: Op,
}

impl Guards<'_> {
    /// The locals that are short of the cap in each branch of `condition`.
    fn branches(&self, condition: &Expr, short: &[usize]) -> [Vec<usize>; 2] {
        let mut branches = [short.to_vec(), short.to_vec()];
        let ExprKind::Op(Op::Compare(comparison), sides) = &condition.kind else { return branches };
        let is_constant = |side: &Expr| self.analysis.constant(side, DEEPEST).is_some();
        for (at, side) in sides.iter().enumerate() {
            if let ExprKind::Local(local) = side.kind
                && !is_constant(side)
                && is_constant(&sides[1 - at])
            {
                let is_mirrored = (at == 1) != (self.cap == Op::Max);
                let holds = match comparison {
                    Comparison::Less | Comparison::LessOrEqual => !is_mirrored,
                    Comparison::Greater | Comparison::GreaterOrEqual => is_mirrored,
                    Comparison::Equal | Comparison::NotEqual => *comparison == Comparison::Equal,
                };
                branches[usize::from(!holds)].push(local);
            }
        }
        branches
    }

    fn hide_in_block(&self, statements: &mut [Stmt], mut short: Vec<usize>) {
        for statement in statements {
            let Stmt::If(condition, then, otherwise) = statement else {
                let (exprs, blocks) = statement.parts_mut();
                exprs.into_iter().for_each(|expr| self.hide(expr, &short));
                blocks.into_iter().for_each(|block| self.hide_in_block(block, short.clone()));
                continue;
            };
            self.hide(condition, &short);
            let [if_so, if_not] = self.branches(condition, &short);
            for (block, own, other) in [(then, &if_so, &if_not), (otherwise, &if_not, &if_so)] {
                self.hide_in_block(block, own.clone());
                if block.last().is_some_and(is_last) {
                    short = other.clone();
                }
            }
        }
    }

    fn hide(&self, expr: &mut Expr, short: &[usize]) {
        match &mut expr.kind {
            // What stands in for it must not pass for a constant.
            ExprKind::Local(local) if short.contains(local) => {
                *expr = Expr::op(Op::Abs, [Expr::int(0, expr.span)], Type::Int, expr.span);
            }
            ExprKind::If(parts) => {
                let [condition, arms @ ..] = &mut **parts;
                self.hide(condition, short);
                let branches = self.branches(condition, short);
                arms.iter_mut().zip(branches).for_each(|(arm, short)| self.hide(arm, &short));
            }
            _ => {
                let (statements, exprs) = expr.parts_mut();
                self.hide_in_block(statements, short.to_vec());
                exprs.iter_mut().for_each(|expr| self.hide(expr, short));
            }
        }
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
