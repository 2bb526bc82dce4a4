//! Lowering expressions, and working out those on constants.

use super::super::instruction::{Call, FIRST_GLOBAL, Instruction, Operation, Register};
use super::{Frame, Lowering, Value};
use crate::analysis::{fold, formula_of, is_worth_remembering};
use crate::ir::{Builtin, Comparison, Declared, Expr, ExprKind, Op};
use crate::runtime::{self, is_cheap, short_builtin};
use crate::source::Span;
use crate::types::Type;

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Value {
        self.expr_for(expr, None)
    }

    /// It is valid until the statement ends.
    pub(super) fn borrowed(&mut self, expr: &Expr) -> Value {
        let value = self.expr(expr);
        self.borrow(value)
    }

    /// With a reference, if it is an object.
    pub(super) fn owned(&mut self, expr: &Expr) -> Value {
        let value = self.expr(expr);
        self.own(value, &expr.ty)
    }

    /// The caller is going to copy the value to `target`, so it may as well be computed there.
    pub(super) fn expr_for(&mut self, expr: &Expr, target: Option<Register>) -> Value {
        if !self.is_live {
            return self.register().into();
        }
        match &expr.kind {
            ExprKind::Int(value) => self.int(*value).into(),
            ExprKind::Ratio(value) => {
                let object = self.context.heap.new_ratio(value.clone());
                self.int(object).into()
            }
            ExprKind::List(items) => self.list(items, expr.ty.item().expect("it is a list")),
            ExprKind::Local(local) => self.binding(*local).value,
            ExprKind::Global(index) => match self.context.globals.fixed(*index) {
                Some(known) => self.int(known).into(),
                None => self.global(*index).into(),
            },
            ExprKind::Call(helper, args) => self.call(*helper, args, expr),
            ExprKind::Op(op @ (Op::Len | Op::Index), args) => self.read_list(*op, args, expr),
            ExprKind::Op(op, args) => {
                let args = self.each_borrowed(args);
                self.arithmetic(*op, [args[0], args[args.len() - 1]], target, expr.span)
            }
            ExprKind::Builtin(builtin, args) => {
                let args = self.each_borrowed(args);
                if let Some(slope) = args[0].slope.filter(|_| *builtin == Builtin::Contains) {
                    let (int, list) = (args[0].register, args[1].register);
                    self.emit(Instruction::KeepOutside { list, int, slope });
                }
                self.builtin(*builtin, &args, expr)
            }
            ExprKind::If(parts) => self.conditional(parts),
            ExprKind::Block(statements, result) => {
                self.statements(statements);
                match result.kind {
                    // A comprehension's list is moved out, so that it can be changed without a copy.
                    ExprKind::Local(local) if self.is_live && self.binding(local).is_owner => {
                        let (owner, none) = (self.binding(local).value.register, self.int(0));
                        let list = self.copied(owner);
                        self.copy(owner, none);
                        Value { is_owned: true, ..list.into() }
                    }
                    _ => self.expr_for(result, target),
                }
            }
        }
    }

    fn global(&mut self, index: usize) -> Register {
        if !self.program.globals.contains(&index) {
            self.program.globals.push(index);
        }
        FIRST_GLOBAL + index as Register
    }

    pub(super) fn each_borrowed(&mut self, args: &[Expr]) -> Vec<Value> {
        args.iter().map(|arg| self.borrowed(arg)).collect()
    }

    /// An operation of one operand ignores the second.
    pub(super) fn arithmetic(
        &mut self,
        op: Op,
        operands: [Value; 2],
        target: Option<Register>,
        span: Span,
    ) -> Value {
        let [a, b] = operands.map(|operand| operand.register);
        if operands.iter().all(|operand| operand.slope.is_none()) {
            return match self.simplified(op, operands) {
                Some(known) => known,
                None => self.operate(op, [a, b], target, span).into(),
            };
        }
        // The slope is followed from the operands, so the result must not replace one of them.
        let result = self.operate(op, [a, b], None, span);
        let slope = self.follow(op, operands, result);
        Value { slope: (!matches!(op, Op::Compare(_))).then_some(slope), ..result.into() }
    }

    pub(super) fn follow(&mut self, op: Op, operands: [Value; 2], result: Register) -> Register {
        let operands = operands.map(|operand| [operand.register, self.slope_of(operand)]);
        let operation = Box::new(Operation { op, operands, result });
        self.compute(Span::default(), |slope| Instruction::Follow(slope, operation))
    }

    /// The result, if it takes no instruction.
    fn simplified(&mut self, op: Op, [a, b]: [Value; 2]) -> Option<Value> {
        match (op, self.constant(a.register), self.constant(b.register)) {
            (_, Some(a), Some(b)) => fold(op, a, b).map(|known| self.int(known).into()),
            (Op::Add | Op::Subtract | Op::ShiftRight, _, Some(0)) | (Op::Multiply, _, Some(1)) => {
                Some(a)
            }
            (Op::Add, Some(0), _) | (Op::Multiply, Some(1), _) => Some(b),
            _ => None,
        }
    }

    fn operate(
        &mut self,
        op: Op,
        [a, b]: [Register; 2],
        target: Option<Register>,
        span: Span,
    ) -> Register {
        let to = target.unwrap_or_else(|| self.register());
        let power_of_two = self.constant(b).filter(|&b| b > 0 && b.count_ones() == 1);
        let instruction = match (op, power_of_two) {
            (Op::FloorDivide, Some(power)) => {
                Instruction::ShiftRight(to, a, self.int(power.trailing_zeros().into()))
            }
            (Op::Modulo, Some(power)) => Instruction::And(to, a, self.int(power - 1)),
            _ => instruction_for(op, to, a, b),
        };
        self.emit_at(instruction, span);
        to
    }

    fn read_list(&mut self, op: Op, args: &[Expr], expr: &Expr) -> Value {
        let args = self.each_borrowed(args);
        let (list, index) = (args[0], args[args.len() - 1].register);
        let known = self.constant(list.register).and_then(|list| {
            let items = self.context.heap.items(list);
            match op {
                Op::Len => Some(items.len() as i64),
                _ => items.get(usize::try_from(self.constant(index)?).ok()?).copied(),
            }
        });
        if let Some(known) = known {
            return self.int(known).into();
        }
        let result = self.compute(expr.span, |to| instruction_for(op, to, list.register, index));
        Value { is_volatile: list.is_volatile && expr.ty.is_object(), ..result.into() }
    }

    /// The value of `expr`, which applies `builtin` to `args`.
    fn builtin(&mut self, builtin: Builtin, args: &[Value], expr: &Expr) -> Value {
        let none = self.int(0);
        let args = [0, 1, 2].map(|at| args.get(at).map_or(none, |arg| arg.register));
        if let [Some(a), Some(b), Some(c)] = args.map(|arg| self.constant(arg)) {
            let heap = &mut self.context.heap;
            let known = match is_cheap(heap, builtin, [a, b, c]) {
                true => runtime::builtin(heap, builtin, [a, b, c]).ok(),
                false => short_builtin(builtin, a, b),
            };
            if let Some(known) = known {
                return self.int(known).into();
            }
        }
        let on_ratios = match builtin {
            Builtin::Widen => |to, a, _| Instruction::Widen(to, a),
            Builtin::RatioAdd => Instruction::RatioAdd,
            Builtin::RatioSubtract => Instruction::RatioSubtract,
            Builtin::RatioMultiply => Instruction::RatioMultiply,
            Builtin::RatioDivide => Instruction::RatioDivide,
            _ => {
                let call = |to| Instruction::Builtin(to, (builtin, args).into());
                return Value {
                    is_owned: expr.ty.is_object(),
                    ..self.compute(expr.span, call).into()
                };
            }
        };
        let owner = self.compute(expr.span, |to| on_ratios(to, args[0], args[1]));
        self.owners.push(owner);
        owner.into()
    }

    fn list(&mut self, items: &[Expr], item_type: &Type) -> Value {
        let items: Box<[Register]> = items.iter().map(|item| self.list_item(item)).collect();
        let holds_objects = item_type.is_object();
        let known: Option<Vec<i64>> = items.iter().map(|&item| self.constant(item)).collect();
        // An empty list is made anew, because a comprehension pushes onto it.
        if let Some(words) = known.filter(|words| !words.is_empty()) {
            let heap = &mut self.context.heap;
            words.iter().filter(|_| holds_objects).for_each(|&item| _ = heap.retain(item));
            let list = heap.list_of(&words, holds_objects);
            return self.int(list).into();
        }
        // The references to the others have been taken already.
        for &item in items.iter().filter(|_| holds_objects) {
            if self.constant(item).is_some() {
                self.own(item.into(), item_type);
            }
        }
        let make = |list| Instruction::NewList { list, holds_objects, items };
        Value { is_owned: true, ..self.compute(Span::default(), make).into() }
    }

    /// It is owned unless it is a constant, since a list of constants is made only once.
    fn list_item(&mut self, item: &Expr) -> Register {
        let value = self.expr(item);
        match self.constant(value.register) {
            Some(_) => value.register,
            None => self.own(value, &item.ty).register,
        }
    }

    fn call(&mut self, helper: usize, args: &[Expr], expr: &Expr) -> Value {
        let (args, function) = (self.each_borrowed(args), &self.module.helpers[helper]);
        // In place, slopes pass through a helper, and constants fold.
        if formula_of(function).is_some() || args.iter().any(|arg| arg.slope.is_some()) {
            let bindings = vec![None; function.locals.len()];
            let inner = Frame { function, bindings, exit: self.merge() };
            let outer = std::mem::replace(&mut self.frame, inner);
            let result = self.inlined(&args, &expr.ty);
            self.frame = outer;
            return result;
        }
        self.wanted.push(helper);
        let result = self.register();
        let args = args.iter().map(|arg| arg.register).collect();
        let call = Box::new(Call { helper, args, result });
        if self.is_remembered(helper, &expr.ty) {
            let known = self.label();
            self.emit(Instruction::Recall(known, call.clone()));
            self.emit_at(Instruction::Call(call.clone()), expr.span);
            self.emit(Instruction::Remember(call));
            self.place(known);
        } else {
            self.emit_at(Instruction::Call(call), expr.span);
        }
        Value { is_owned: expr.ty.is_object(), ..result.into() }
    }

    fn inlined(&mut self, args: &[Value], ty: &Type) -> Value {
        if let Some(formula) = formula_of(self.frame.function) {
            args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg));
            return self.expr(formula);
        }
        self.helper_body(args);
        self.merged(self.frame.exit, ty)
    }

    /// Metered code has no caches, since its steps must not depend on what was asked before. Nor has a helper
    /// that reads the input, since a cache outlives a test case.
    fn is_remembered(&mut self, helper: usize, result: &Type) -> bool {
        let (module, is_metered) = (self.module, self.program.is_metered);
        *self.is_remembered.entry(helper).or_insert_with(|| {
            let used = || module.reachable([Declared::Helper(helper)]).into_iter();
            !is_metered
                && is_worth_remembering(&module.helpers[helper], result)
                && !used().any(|declared| module.is_given(declared))
        })
    }
}

fn instruction_for(op: Op, to: Register, a: Register, b: Register) -> Instruction {
    match op {
        Op::Add => Instruction::Add(to, a, b),
        Op::Subtract => Instruction::Subtract(to, a, b),
        Op::Multiply => Instruction::Multiply(to, a, b),
        Op::FloorDivide => Instruction::FloorDivide(to, a, b),
        Op::Modulo => Instruction::Modulo(to, a, b),
        Op::And => Instruction::And(to, a, b),
        Op::Or => Instruction::Or(to, a, b),
        Op::Xor => Instruction::Xor(to, a, b),
        Op::ShiftLeft => Instruction::ShiftLeft(to, a, b),
        Op::ShiftBitsLeft => Instruction::ShiftBitsLeft(to, a, b),
        Op::ShiftRight => Instruction::ShiftRight(to, a, b),
        Op::Min => Instruction::Min(to, a, b),
        Op::Max => Instruction::Max(to, a, b),
        Op::Abs => Instruction::Abs(to, a),
        Op::Popcount => Instruction::Popcount(to, a),
        Op::BitLength => Instruction::BitLength(to, a),
        Op::Compare(Comparison::Equal) => Instruction::Equal(to, a, b),
        Op::Compare(Comparison::NotEqual) => Instruction::NotEqual(to, a, b),
        Op::Compare(Comparison::Less) => Instruction::Less(to, a, b),
        Op::Compare(Comparison::LessOrEqual) => Instruction::LessOrEqual(to, a, b),
        Op::Compare(Comparison::Greater) => Instruction::Less(to, b, a),
        Op::Compare(Comparison::GreaterOrEqual) => Instruction::LessOrEqual(to, b, a),
        Op::Len => Instruction::Len(to, a),
        Op::Index => Instruction::Index(to, a, b),
    }
}
