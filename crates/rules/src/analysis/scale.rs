//! How large a position must be to feel every number in the rules. What is seen of smaller positions
//! says little of larger ones. This is a warning sign and no proof: rules can hide a number in a loop.

use std::collections::HashMap;

use super::constants::fold;
use super::walk::{Node, any_node, any_under};
use crate::ir::{Builtin, Declared, Expr, ExprKind, Function, Module, Op, Stmt};
use crate::runtime::{Context, Heap};
use crate::source::{Sources, Span};
use crate::types::Type;

/// A number at which rules may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    /// Without its sign.
    pub size: u64,
    /// The param, `let` or input that holds it. Otherwise it stands on `line`.
    pub name: Option<String>,
    pub line: u32,
}

/// Among the declarations that are `used`. The globals must have their values.
pub fn largest_constant(
    module: &Module,
    sources: &Sources,
    context: &Context,
    used: impl IntoIterator<Item = Declared>,
) -> Option<Constant> {
    let written = |function| {
        let mut folder = Folder { module, context, ints: HashMap::new(), numbers: HashMap::new() };
        let (size, span) = folder.largest_in(function)?;
        Some(Constant { size, name: None, line: sources.line(span) })
    };
    let constant = |declared| match declared {
        Declared::State(index) => written(&module.states[index]),
        Declared::Helper(index) => written(&module.helpers[index]),
        Declared::Global(index) => {
            let global = &module.globals[index];
            let size = size_of(&context.heap, &global.ty, context.globals.values[index]);
            Some(Constant { size, name: Some(global.name.clone()), line: 0 })
        }
    };
    used.into_iter().filter_map(constant).max_by_key(|found| (found.size, found.name.is_some()))
}

/// A list counts with its length and with its items.
fn size_of(heap: &Heap, ty: &Type, value: i64) -> u64 {
    match ty {
        Type::List(item) => {
            let items = heap.items(value);
            items.iter().map(|&word| size_of(heap, item, word)).fold(items.len() as u64, u64::max)
        }
        Type::Ratio => heap.ratio(value).to_f64().value().abs() as u64,
        Type::Die => {
            let ends = heap.bag.table(value).map(|table| [table.low(), table.high()]);
            ends.into_iter().flatten().map(i64::unsigned_abs).max().unwrap_or(0)
        }
        Type::Pool => 0,
        _ => value.unsigned_abs(),
    }
}

struct Folder<'a> {
    module: &'a Module,
    context: &'a Context,
    /// The locals that are constant ints.
    ints: HashMap<usize, i64>,
    /// Those, and the ones that are constant ratios.
    numbers: HashMap<usize, f64>,
}

impl Folder<'_> {
    /// Scores and probabilities are left out, since they do not change where play can go.
    fn largest_in(&mut self, function: &Function) -> Option<(u64, Span)> {
        let mut largest: Option<(u64, Span)> = None;
        any_node(&function.body, &mut |node| {
            let exprs: Vec<&Expr> = match node {
                Node::Stmt(Stmt::Let(local, value)) => {
                    if !function.locals[*local].is_assigned {
                        self.ints.extend(self.value(value).map(|int| (*local, int)));
                        self.numbers.extend(self.number(value).map(|number| (*local, number)));
                    }
                    vec![value]
                }
                Node::Stmt(
                    Stmt::Assign { value, .. }
                    | Stmt::Push(_, value)
                    | Stmt::Return(value)
                    | Stmt::If(value, ..)
                    | Stmt::While(value, _),
                ) => vec![value],
                Node::Stmt(Stmt::For(each)) => vec![&each.low, &each.high],
                Node::Stmt(Stmt::Part(_, arguments)) => arguments.iter().collect(),
                _ => Vec::new(),
            };
            for expr in exprs {
                any_under(expr, &mut |node| {
                    if let Node::Expr(inner) = node
                        && let size = self.size(inner)
                        && largest.is_none_or(|(known, _)| size > known)
                    {
                        largest = Some((size, inner.span));
                    }
                    false
                });
            }
            false
        });
        largest
    }

    /// The number at which `expr` itself starts to matter.
    fn size(&self, expr: &Expr) -> u64 {
        if let Some(value) = self.value(expr) {
            return value.unsigned_abs();
        }
        let size = match (&expr.kind, self.number(expr)) {
            (_, Some(number)) => number.abs(),
            (
                ExprKind::Op(Op::Compare(_), sides) | ExprKind::Builtin(Builtin::Order, sides),
                None,
            ) => {
                let against = |side: usize| {
                    Some(self.to_reach(&sides[side], self.number(&sides[1 - side])?.abs()))
                };
                against(0).or_else(|| against(1)).unwrap_or(0.0)
            }
            _ => self.to_reach(expr, 1.0),
        };
        size.round() as u64
    }

    /// How large the innermost operand must be for `expr` to reach `target`, as 2^40 is for `n >> 40`
    /// to reach 1.
    fn to_reach(&self, expr: &Expr, target: f64) -> f64 {
        let constant = |expr| self.number(expr).map(f64::abs).filter(|&size| size > 0.0);
        let (inner, target) = match &expr.kind {
            ExprKind::Builtin(Builtin::Widen, args) => (&args[0], target),
            ExprKind::Op(Op::FloorDivide, args)
            | ExprKind::Builtin(Builtin::RatioDivide | Builtin::RatioFloorDivide, args) => {
                (&args[0], target * constant(&args[1]).unwrap_or(1.0))
            }
            ExprKind::Builtin(Builtin::RatioMultiply, args) => match constant(&args[1]) {
                Some(factor) => (&args[0], target / factor),
                None => (&args[1], target / constant(&args[0]).unwrap_or(1.0)),
            },
            ExprKind::Op(Op::ShiftRight, args) => {
                (&args[0], target * constant(&args[1]).unwrap_or(1.0).exp2())
            }
            ExprKind::Op(Op::BitLength | Op::Popcount, args) => (&args[0], target.exp2()),
            ExprKind::Builtin(Builtin::Isqrt, args) => (&args[0], target * target),
            _ => return target,
        };
        self.to_reach(inner, target)
    }

    /// `None` unless it is an int or a ratio that is the same at every position.
    fn number(&self, expr: &Expr) -> Option<f64> {
        let of_both = |args: &[Expr], operation: fn(f64, f64) -> f64| {
            let second = self.number(&args[1])?;
            Some(operation(self.number(&args[0])?, second))
        };
        match &expr.kind {
            ExprKind::Ratio(ratio) => Some(ratio.to_f64().value()),
            ExprKind::Local(local) => self.numbers.get(local).copied(),
            ExprKind::Global(index) if self.module.globals[*index].ty == Type::Ratio => {
                Some(self.context.heap.ratio(self.context.globals.values[*index]).to_f64().value())
            }
            ExprKind::Builtin(Builtin::Widen, args) => self.number(&args[0]),
            ExprKind::Builtin(Builtin::RatioMultiply, args) => of_both(args, |a, b| a * b),
            ExprKind::Builtin(Builtin::RatioDivide, args) => of_both(args, |a, b| a / b),
            ExprKind::Builtin(Builtin::RatioPower, args) => of_both(args, f64::powf),
            _ => self.value(expr).map(|int| int as f64),
        }
    }

    /// `None` unless it is an int that is the same at every position.
    fn value(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Int(value) => Some(*value),
            ExprKind::Local(local) => self.ints.get(local).copied(),
            ExprKind::Global(index) if self.module.globals[*index].ty == Type::Int => {
                Some(self.context.globals.values[*index])
            }
            ExprKind::Op(op, args) => {
                let second = args.get(1).map_or(Some(0), |arg| self.value(arg))?;
                fold(*op, self.value(&args[0])?, second)
            }
            ExprKind::Builtin(Builtin::Power, args) => {
                self.value(&args[0])?.checked_pow(self.value(&args[1])?.try_into().ok()?)
            }
            _ => None,
        }
    }
}
