use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use gunbai_game::amount::Short;

use super::builder::{Binding, Builder, Frame, Merge, Val};
use crate::analysis::{Node, any_node};
use crate::ir::{Builtin, Expr, ExprKind, Op, Stmt};
use crate::runtime::{self, Context, Globals, table};
use crate::source::Span;
use crate::types::Type;

const MOST_COMPARED: usize = 8;
/// In nodes.
const LONGEST_SUBSTITUTED: usize = 24;
/// A loop over constant shares is unrolled, and a longer one would be slow to compile.
const MOST_FOLDED_WEIGHTS: usize = 24;
const MOST_FOLDED_TOTAL: i64 = 200;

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
                self.note_read(*local);
                match self.frame.bindings[*local].expect("it is set before it is read") {
                    Binding::Fixed(value) => value,
                    Binding::Variable(variable, slope) => {
                        Val { slope, ..self.ir.use_var(variable).into() }
                    }
                }
            }
            ExprKind::Global(index) => {
                let Globals { values, is_fixed } = &self.runtime.globals;
                if is_fixed[*index] {
                    return self.int(values[*index]).into();
                }
                let values = self.field(offset_of!(Context, global_values));
                self.load(values, 8 * index).into()
            }
            ExprKind::Call(helper, args) => {
                let args = self.each_borrowed(args);
                if args.iter().any(|arg| arg.slope.is_some()) {
                    return self.inline(*helper, &args, expr.ty.is_object());
                }
                if let Some(result) = self.substitute(*helper, &args) {
                    return result;
                }
                let result = self.call(*helper, &args);
                self.propagate(expr.span);
                fresh(result)
            }
            ExprKind::Op(op, args) => match (op, &self.each_borrowed(args)[..]) {
                (Op::Len, [list]) => self.length(list.bits).into(),
                (Op::Index, [list, index]) => self.item(list.bits, index.bits, expr.span).into(),
                (_, args) => self.arithmetic(*op, args[0], args[args.len() - 1], expr.span),
            },
            ExprKind::Builtin(builtin, args) => {
                let words: Vec<Value> =
                    self.each_borrowed(args).iter().map(|arg| arg.bits).collect();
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
                self.statements(statements);
                if self.is_live {
                    let value = self.owned(result);
                    self.carry(value, &mut merge);
                }
                self.merged(&merge, expr.ty.is_object())
            }
            ExprKind::Block(statements, result) => {
                self.statements(statements);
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

    /// The value of `expr`, which applies `builtin` to `words`.
    pub fn builtin(&mut self, builtin: Builtin, mut words: Vec<Value>, expr: &Expr) -> Val {
        words.resize(3, self.int(0));
        if let Some(known) = self.fold_builtin(builtin, &words) {
            return self.int(known).into();
        }
        let words = [self.int(builtin as i64), words[0], words[1], words[2]];
        let bits = match builtin {
            Builtin::Widen => self.widen(words, expr.span),
            _ => self.fallible_service(table::BUILTIN, words, expr.span),
        };
        Val { bits, slope: None, is_owned: expr.ty.is_object() }
    }

    /// Jumps on a bool, without making a value of an `and` or an `or`.
    pub fn branch(&mut self, condition: &Expr, then: Block, otherwise: Block) {
        let ExprKind::If(parts) = &condition.kind else {
            let value = self.condition(condition);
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
        merge.has_slope |= value.slope.is_some();
        self.jump(merge.block);
    }

    fn merged(&mut self, merge: &Merge, is_owned: bool) -> Val {
        self.enter(merge.block);
        let slope = merge.has_slope.then(|| self.ir.use_var(merge.slope));
        Val { bits: self.ir.use_var(merge.bits), slope, is_owned }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Val {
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
        let [Stmt::Return(formula)] = &function.body[..] else { return None };
        let mut nodes = 0;
        let is_unsuited = any_node(&function.body, &mut |node| {
            nodes += 1;
            nodes > LONGEST_SUBSTITUTED.min(self.unrolling_left)
                || matches!(
                    node,
                    Node::Expr(Expr { kind: ExprKind::Call(..) | ExprKind::Block(..), .. })
                )
        });
        if is_unsuited || formula.ty.is_object() {
            return None;
        }
        self.unrolling_left -= nodes;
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
        let items = (items.len() <= MOST_COMPARED).then(|| items.to_vec())?;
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
        use Builtin::{EvenShare, Gcd, Isqrt, Power, RatioDivide, Widen};
        let known = [self.constant(args[0])?, self.constant(args[1])?, self.constant(args[2])?];
        let is_cheap = match builtin {
            Builtin::Shares => self.runtime.heap.items(known[0]).len() <= MOST_FOLDED_WEIGHTS,
            Builtin::DiceHigh | Builtin::DiceLow => {
                known[0].saturating_mul(known[1]) <= MOST_FOLDED_TOTAL
            }
            _ => matches!(builtin, EvenShare | Gcd | Isqrt | Power | RatioDivide | Widen),
        };
        is_cheap.then(|| runtime::builtin(&mut self.runtime.heap, builtin, known).ok())?
    }
}

fn has_while(statements: &[Stmt]) -> bool {
    any_node(statements, &mut |node| matches!(node, Node::Stmt(Stmt::While(..))))
}
