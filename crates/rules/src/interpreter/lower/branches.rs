//! Jumping on a condition, without making a value of it.

use super::super::instruction::{Address, Instruction, Register};
use super::{Lowering, Value};
use crate::ir::{Comparison, Expr, ExprKind, Op};
use crate::types::Type;

impl Lowering<'_> {
    /// Jumps to `target` if `condition` is `wanted`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &Expr, wanted: bool, target: Address) {
        match &condition.kind {
            ExprKind::If(parts) => self.branch_on_choice(parts, wanted, target),
            // This is `not`.
            ExprKind::Op(Op::Compare(Comparison::Equal), args)
                if args[1].ty == Type::Bool && truth(&args[1]) == Some(false) =>
            {
                self.branch(&args[0], !wanted, target)
            }
            ExprKind::Op(op @ Op::Compare(comparison), args) => {
                let (a, b) = (self.borrowed(&args[0]), self.borrowed(&args[1]));
                if a.slope.or(b.slope).is_some() {
                    self.follow(*op, [a, b], a.register);
                }
                self.jump_if(*comparison, [a.register, b.register], wanted, target);
            }
            _ => {
                let operands = [self.expr(condition).register, self.int(0)];
                self.jump_if(Comparison::NotEqual, operands, wanted, target);
            }
        }
    }

    /// An `and` or an `or` is a choice of which one arm is a constant.
    fn branch_on_choice(
        &mut self,
        [first, then, otherwise]: &[Expr; 3],
        wanted: bool,
        target: Address,
    ) {
        let after = self.label();
        let exit_for = |truth| if truth == wanted { target } else { after };
        if let Some(truth) = truth(otherwise) {
            self.branch(first, false, exit_for(truth));
            self.branch(then, wanted, target);
        } else if let Some(truth) = truth(then) {
            self.branch(first, true, exit_for(truth));
            self.branch(otherwise, wanted, target);
        } else {
            let second = self.label();
            self.branch(first, false, second);
            self.branch(then, wanted, target);
            self.jump(after);
            self.place(second);
            self.branch(otherwise, wanted, target);
        }
        self.place(after);
    }

    pub(super) fn jump_if(
        &mut self,
        comparison: Comparison,
        [a, b]: [Register; 2],
        wanted: bool,
        target: Address,
    ) {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        if let Some((a, b)) = self.constant(a).zip(self.constant(b)) {
            if comparison.holds(a, b) == wanted {
                self.jump(target);
            }
            return;
        }
        self.emit(match (comparison, wanted) {
            (Equal, true) | (NotEqual, false) => Instruction::JumpIfEqual(a, b, target),
            (NotEqual, true) | (Equal, false) => Instruction::JumpIfNotEqual(a, b, target),
            (Less, true) | (GreaterOrEqual, false) => Instruction::JumpIfLess(a, b, target),
            (Greater, true) | (LessOrEqual, false) => Instruction::JumpIfLess(b, a, target),
            (LessOrEqual, true) | (Greater, false) => Instruction::JumpIfLessOrEqual(a, b, target),
            (GreaterOrEqual, true) | (Less, false) => Instruction::JumpIfLessOrEqual(b, a, target),
        });
    }

    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Value {
        let second = self.label();
        self.branch(condition, false, second);
        if !self.is_targeted(second) {
            return self.expr(then);
        } else if !self.is_live {
            self.place(second);
            return self.expr(otherwise);
        }
        let mut merge = self.merge();
        self.leave_with(then, &mut merge);
        self.place(second);
        self.leave_with(otherwise, &mut merge);
        self.merged(merge, &then.ty)
    }
}

fn truth(expr: &Expr) -> Option<bool> {
    if let ExprKind::Int(value) = expr.kind { Some(value != 0) } else { None }
}
