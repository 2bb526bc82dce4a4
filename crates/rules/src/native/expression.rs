use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use gunbai_game::amount::Short;

use super::builder::{Binding, Builder, Frame, Merge, Val};
use super::lists::LENGTHS;
use crate::analysis::{Interval, Node, any_node, formula_of, nodes};
use crate::ir::{Builtin, Expr, ExprKind, Op, Stmt};
use crate::runtime::{self, Context, Globals, table};
use crate::source::Span;
use crate::types::Type;

const MOST_COMPARED: usize = 8;
/// In nodes.
const LONGEST_INLINED: usize = 100;

impl Builder<'_> {
    pub fn expr(&mut self, expr: &Expr) -> Val {
        let fresh = |bits| Val { bits, slope: None, is_owned: expr.ty.is_object() };
        match &expr.kind {
            ExprKind::Int(value) => self.int(*value).into(),
            ExprKind::Ratio(value) => {
                let object = self.runtime.heap.new_ratio(value.clone());
                self.int(object).into()
            }
            ExprKind::List(items) => self.list(items, expr.ty.item().expect("it is a list")),
            ExprKind::Local(local) => {
                match self.frame.bindings[*local].expect("it is set before it is read") {
                    Binding::Fixed(value) if expr.ty.item().is_some() => self.as_object(value.bits),
                    Binding::Fixed(value) => value,
                    Binding::Fraction(fraction) => self.boxed(fraction, expr),
                    Binding::Variable(variable, slope) => {
                        Val { slope, ..self.ir.use_var(variable).into() }
                    }
                }
            }
            ExprKind::Global(index) => {
                if let Some(known) = self.known_global(*index) {
                    return self.int(known).into();
                }
                let values = self.field(offset_of!(Context, global_values));
                let value = self.load(values, 8 * index);
                if expr.ty.item().is_some() {
                    self.keep_view(value, Interval::ALL, LENGTHS);
                }
                value.into()
            }
            ExprKind::Call(helper, args) if self.is_worth_inlining(*helper) => {
                let args: Vec<Val> =
                    args.iter().map(|arg| self.viewed_borrowed(arg).into()).collect();
                self.substitute(*helper, &args)
                    .unwrap_or_else(|| self.inline(*helper, &args, expr.ty.is_object()))
            }
            ExprKind::Call(helper, args) => {
                let args = self.each_borrowed(args);
                if args.iter().any(|arg| arg.slope.is_some()) {
                    return self.inline(*helper, &args, expr.ty.is_object());
                }
                if let Some(result) = self.substitute(*helper, &args) {
                    return result;
                }

                let call = |this: &mut Self| {
                    let result = match this.kernel {
                        Some(_) => this.around_call(|this| this.call(*helper, &args)),
                        None => this.call(*helper, &args),
                    };
                    this.propagate(expr.span);
                    result
                };
                let words = Vec::from_iter(args.iter().map(|arg| arg.bits));
                fresh(if self.is_worth_remembering(*helper, &expr.ty) {
                    self.remembered(*helper, &words, call)
                } else {
                    call(self)
                })
            }
            ExprKind::Op(Op::Len, args) => {
                let list = self.viewed_borrowed(&args[0]);
                self.view(list).length.into()
            }
            ExprKind::Op(Op::Index, args) => {
                let list = self.viewed_borrowed(&args[0]);
                let index = self.expr(&args[1]).bits;
                self.item(list, index, &expr.ty, expr.span).into()
            }
            ExprKind::Op(Op::Compare(comparison), args)
                if let Some(holds) = self.text_comparison(*comparison, &args[0]) =>
            {
                holds.into()
            }
            ExprKind::Op(op, args) => {
                let args = self.each_borrowed(args);
                self.arithmetic(*op, args[0], args[args.len() - 1], expr.span)
            }
            ExprKind::Builtin(builtin, args)
                if let Some(all) = self.streamed(*builtin, args, expr.span) =>
            {
                all.into()
            }
            ExprKind::Builtin(builtin, args) => {
                let values = self.each_borrowed(args);
                let words: Vec<Value> = values.iter().map(|arg| arg.bits).collect();
                if let Some(slope) = values[0].slope.filter(|_| *builtin == Builtin::Contains) {
                    self.keep_outside(words[1], words[0], slope);
                }
                let is_among_ints = *builtin == Builtin::Contains && args[0].ty == Type::Int;
                let found =
                    is_among_ints.then(|| self.among_constants(words[0], words[1])).flatten();
                found.map_or_else(|| self.builtin(*builtin, words, expr), Val::from)
            }
            ExprKind::If(parts) => self.conditional(parts),
            ExprKind::Block(statements, result) if has_while(statements) => {
                // The caller goes on even if the loop never ends.
                let (mut merge, never) = (Merge::new(&mut self.ir), self.int(0));
                self.when_rarely(never, |this| this.jump(merge.block));
                self.before_result(statements);
                if self.is_live {
                    let value = self.owned(result);
                    self.carry(value, &mut merge);
                }
                self.merged(&merge, expr.ty.is_object())
            }
            ExprKind::Block(statements, result) => {
                self.before_result(statements);
                // A comprehension's list is moved out, so that it can be changed without a copy.
                if let ExprKind::Local(local) = result.kind
                    && let Some(Binding::Variable(owner, _)) = self.frame.bindings[local]
                {
                    let (list, none) = (self.ir.use_var(owner), self.int(0));
                    self.ir.def_var(owner, none);
                    return fresh(list);
                }
                self.expr(result)
            }
        }
    }

    /// The value of a global, if it is a constant in this code.
    pub fn known_global(&self, index: usize) -> Option<i64> {
        let Globals { values, is_fixed } = &self.runtime.globals;
        (is_fixed[index] || self.linker.knows_input).then_some(values[index])
    }

    /// A power of a constant, from a table; or a square.
    fn power(&mut self, base: Value, exponent: Value, span: Span) -> Option<Value> {
        if self.constant(exponent) == Some(2) {
            return Some(self.arithmetic(Op::Multiply, base.into(), base.into(), span).bits);
        }
        // Only a kernel's faults need no words.
        let base =
            self.constant(base).filter(|base| self.kernel.is_some() && base.unsigned_abs() > 1)?;
        let powers =
            Vec::from_iter(std::iter::successors(Some(1i64), |power| power.checked_mul(base)));
        let most = self.interval(exponent).high.clamp(0, powers.len() as i64 - 1);
        let list = self.runtime.heap.list_of_ints(&powers[..=most as usize]);
        let list = self.int(list);
        Some(self.item(list, exponent, &Type::Int, span))
    }

    /// In a kernel, a small helper gains from what is known of its arguments.
    pub fn is_worth_inlining(&mut self, helper: usize) -> bool {
        if !self.linker.is_kernel || self.stretch.is_some() || self.module.is_recursive(helper) {
            return false;
        }
        let nodes = nodes(&self.module.helpers[helper].body);
        let is_small = nodes <= LONGEST_INLINED.min(self.unrolling_left);
        self.unrolling_left -= if is_small { nodes } else { 0 };
        is_small
    }

    /// The value of `expr`, which applies `builtin` to `words`.
    pub fn builtin(&mut self, builtin: Builtin, mut words: Vec<Value>, expr: &Expr) -> Val {
        words.resize(3, self.int(0));
        if let Some(known) = self.fold_builtin(builtin, &words) {
            return self.int(known).into();
        }
        if builtin == Builtin::Unpack {
            let length = self.view(words[0]).length;
            if self.interval(length) != self.interval(words[1]) {
                // The runtime words the error.
                let (differs, unpack) = (
                    self.ir.ins().icmp(IntCC::NotEqual, length, words[1]),
                    self.int(builtin as i64),
                );
                self.when_rarely(differs, |this| {
                    _ = this.fallible_service(
                        table::BUILTIN,
                        [unpack, words[0], words[1], words[2]],
                        expr.span,
                    )
                });
            }
            return words[0].into();
        }
        let words = [self.int(builtin as i64), words[0], words[1], words[2]];
        let bits = match builtin {
            Builtin::Power if let Some(power) = self.power(words[1], words[2], expr.span) => power,
            Builtin::Widen => self.widen(words, expr.span),
            _ => self.fallible_service(table::BUILTIN, words, expr.span),
        };
        Val { bits, slope: None, is_owned: expr.ty.is_object() }
    }

    /// Jumps on a bool, without making a value of an `and` or an `or`.
    pub fn branch(&mut self, condition: &Expr, then: Block, otherwise: Block) {
        let ExprKind::If(parts) = &condition.kind else {
            let value = self.expr(condition).bits;
            return self.fork(value, then, otherwise);
        };
        let arms = [self.ir.create_block(), self.ir.create_block()];
        self.branch(&parts[0], arms[0], arms[1]);
        for (arm, value) in arms.into_iter().zip(&parts[1..]) {
            if self.enter(arm) {
                self.branch(value, then, otherwise);
            }
        }
    }

    /// Leaves for a merge with `value`, which must be owned if it is an object.
    pub fn carry(&mut self, value: Val, merge: &mut Merge) {
        let slope = value.slope.unwrap_or_else(|| self.int(0));
        self.ir.def_var(merge.bits, value.bits);
        self.ir.def_var(merge.slope, slope);
        let interval = self.interval(value.bits);
        merge.interval = Some(merge.interval.map_or(interval, |all| all.hull(interval)));
        merge.has_slope |= value.slope.is_some();
        self.jump(merge.block);
    }

    fn merged(&mut self, merge: &Merge, is_owned: bool) -> Val {
        self.enter(merge.block);
        let slope = merge.has_slope.then(|| self.ir.use_var(merge.slope));
        let bits = self.ir.use_var(merge.bits);
        // The value may be one from before the branch, of which this holds only here.
        let interval = merge.interval.filter(|&all| {
            !is_owned
                && all != Interval::ALL
                && self.linker.is_kernel
                && self.constant(bits).is_none()
        });
        Val { bits: interval.map_or(bits, |all| self.narrowed(bits, all)), slope, is_owned }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Val {
        // A branch on a game's data is often mispredicted.
        if self.stretch.is_none()
            && self.linker.is_kernel
            && [then, otherwise].into_iter().all(|arm| is_cheap(arm, 3))
        {
            let [holds, a, b] = [condition, then, otherwise].map(|part| self.expr(part).bits);
            if let Some(known) = self.constant(holds) {
                return [b, a][usize::from(known != 0)].into();
            }
            let picked = self.ir.ins().select(holds, a, b);
            return self.bounded(picked, self.interval(a).hull(self.interval(b))).into();
        }
        let arms = [self.ir.create_block(), self.ir.create_block()];
        let mut merge = Merge::new(&mut self.ir);
        self.branch(condition, arms[0], arms[1]);
        for (arm, value) in arms.into_iter().zip([then, otherwise]) {
            if self.enter(arm) {
                let value = self.owned(value);
                self.carry(value, &mut merge);
            }
        }
        self.merged(&merge, then.ty.is_object())
    }

    fn each_borrowed(&mut self, args: &[Expr]) -> Vec<Val> {
        args.iter().map(|arg| self.borrowed(arg)).collect()
    }

    fn call(&mut self, helper: usize, args: &[Val]) -> Value {
        let id = self.linker.helpers[helper].unwrap_or_else(|| {
            let id = self.linker.declare(1 + args.len());
            self.linker.helpers[helper] = Some(id);
            self.linker.wanted.push((helper, id));
            id
        });
        let callee = self.linker.import(id, self.ir.func);
        let words: Vec<Value> =
            [self.context].into_iter().chain(args.iter().map(|arg| arg.bits)).collect();
        let call = self.ir.ins().call(callee, &words);
        self.ir.inst_results(call)[0]
    }

    /// Translates a helper that is one short formula in place, which spares a call and lets constants fold.
    fn substitute(&mut self, helper: usize, args: &[Val]) -> Option<Val> {
        let function = &self.module.helpers[helper];
        let formula = formula_of(function)?;
        self.unrolling_left = self.unrolling_left.checked_sub(nodes(&function.body))?;
        let inner = Frame::new(&mut self.ir, function);
        let outer = std::mem::replace(&mut self.frame, inner);
        args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg));
        let result = self.expr(formula);
        self.frame = outer;
        Some(result)
    }

    /// Translates a helper in place, so that slopes pass through it.
    fn inline(&mut self, helper: usize, args: &[Val], returns_object: bool) -> Val {
        let inner = Frame::new(&mut self.ir, &self.module.helpers[helper]);
        let outer = std::mem::replace(&mut self.frame, inner);
        args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg));
        // The caller goes on even if no `return` can be reached.
        let (never, exit) = (self.int(0), self.frame.exit.block);
        self.when_rarely(never, |this| this.jump(exit));
        // Whether a helper is inlined depends on which constants fold, and the count of steps must not.
        if self.linker.is_metered && formula_of(self.frame.function).is_none() {
            self.poll();
        }
        self.returning_body();
        let inner = std::mem::replace(&mut self.frame, outer);
        self.merged(&inner.exit, returns_object)
    }

    /// An int of 32 bits becomes a short fraction without a call. `words` are the service's.
    fn widen(&mut self, words: [Value; 4], span: Span) -> Value {
        let low = self.ir.ins().ireduce(I32, words[1]);
        let (numerator, same) = (self.ir.ins().uextend(I64, low), self.ir.ins().sextend(I64, low));
        let over_one = self.int(Short::ZERO.word());
        let short = self.ir.ins().bor(numerator, over_one);
        let (ratio, is_long) =
            (self.variable(short), self.ir.ins().icmp(IntCC::NotEqual, same, words[1]));
        self.when_rarely(is_long, |this| {
            let long = this.fallible_service(table::BUILTIN, words, span);
            this.ir.def_var(ratio, long);
        });
        self.ir.use_var(ratio)
    }

    /// Whether an int is in a short list that is known now, without a call.
    fn among_constants(&mut self, item: Value, list: Value) -> Option<Value> {
        let items = self.runtime.heap.items(self.constant(list)?);
        let items = (items.len()
            <= if self.linker.is_kernel { 2 * MOST_COMPARED } else { MOST_COMPARED })
        .then(|| items.to_vec())?;
        if let Some(item) = self.constant(item) {
            return Some(self.int(items.contains(&item).into()));
        }
        let is_equal = |&other: &i64| self.ir.ins().icmp_imm_s(IntCC::Equal, item, other);
        let each: Vec<Value> = items.iter().map(is_equal).collect();
        let any = each.into_iter().reduce(|a, b| self.ir.ins().bor(a, b))?;
        Some(self.ir.ins().uextend(I64, any))
    }

    /// Works out a cheap operation on constants now, unless it fails.
    fn fold_builtin(&mut self, builtin: Builtin, args: &[Value]) -> Option<i64> {
        let known = [self.constant(args[0])?, self.constant(args[1])?, self.constant(args[2])?];
        let is_cheap = match builtin {
            // A hand is there only once its pool has been rolled.
            Builtin::Hand => false,
            Builtin::Shares | Builtin::Sum if self.linker.is_kernel => true,
            _ if builtin.is_on_dice() && self.linker.is_kernel => true,
            _ => runtime::is_cheap(&self.runtime.heap, builtin, known),
        };
        is_cheap.then(|| runtime::builtin(&mut self.runtime.heap, builtin, known).ok())?
    }
}

pub fn has_while(statements: &[Stmt]) -> bool {
    any_node(statements, &mut |node| matches!(node, Node::Stmt(Stmt::While(..))))
}

/// Whether it takes a few instructions, and cannot fail.
fn is_cheap(expr: &Expr, depth: u32) -> bool {
    !expr.ty.is_object()
        && match &expr.kind {
            ExprKind::Int(_) | ExprKind::Local(_) | ExprKind::Global(_) => true,
            ExprKind::Op(Op::And | Op::Or | Op::Xor | Op::Min | Op::Max | Op::Compare(_), args) => {
                depth > 0 && args.iter().all(|arg| is_cheap(arg, depth - 1))
            }
            _ => false,
        }
}
