//! Lowering statements, and binding locals to registers.

use super::super::instruction::{Assignment, Instruction};
use super::{Binding, Lowering, Merge, Value};
use crate::ir::{Expr, Stmt};

impl Lowering<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if self.is_live {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Let(local, value) => {
                let value = self.expr(value);
                self.bind(*local, value);
            }
            Stmt::Assign { local, path, value, appends } => {
                self.assign(*local, path, value, *appends)
            }
            Stmt::Push(local, item) => {
                let (list, item) = (self.binding(*local).value.register, self.owned(item).register);
                self.emit(Instruction::Push { list, item });
            }
            Stmt::If(condition, then, otherwise) => {
                let (second, after) = (self.label(), self.label());
                self.branch(condition, false, second);
                self.statements(then);
                if !otherwise.is_empty() {
                    self.jump(after);
                }
                self.place(second);
                self.statements(otherwise);
                self.place(after);
            }
            Stmt::For(each) => self.for_loop(each),
            Stmt::While(condition, body) => self.while_loop(condition, body),
            Stmt::Break => self.jump(self.loops[self.loops.len() - 1].done),
            Stmt::Continue => self.jump(self.loops[self.loops.len() - 1].next),
            Stmt::Return(value) => {
                let mut exit = self.frame.exit;
                self.leave_with(value, &mut exit);
                self.frame.exit.has_slope |= exit.has_slope;
            }
            Stmt::Offer(offer) => self.offer(offer),
            Stmt::Part(..) | Stmt::Finish(_) => self.add_to_record(statement),
            Stmt::Score(amount) => {
                let amount = self.borrowed(amount).register;
                self.emit(Instruction::ScorePosition(amount));
            }
            Stmt::End(ending, line) => self.end(*ending, *line),
            Stmt::Draw(..) | Stmt::ByFace(_) | Stmt::Goto(_) | Stmt::Outcome(..) | Stmt::Cut(_) => {
                unreachable!("the cut leaves none")
            }
        }
    }

    pub(super) fn leave_with(&mut self, expr: &Expr, merge: &mut Merge) {
        let value = self.expr_for(expr, Some(merge.value));
        let value = self.own(value, &expr.ty);
        self.carry(value, merge);
    }

    pub(super) fn binding(&self, local: usize) -> Binding {
        self.frame.bindings[local].expect("it is set before it is read")
    }

    /// The caller keeps an argument alive and unchanged, so one that is never assigned needs no copy.
    pub(super) fn bind_argument(&mut self, local: usize, value: Value) {
        match self.frame.function.locals[local].is_assigned {
            true => self.bind(local, value),
            false => self.frame.bindings[local] = Some(Binding { value, is_owner: false }),
        }
    }

    pub(super) fn bind(&mut self, local: usize, value: Value) {
        let declared = &self.frame.function.locals[local];
        let needs_register = declared.is_assigned || value.is_volatile || value.is_owned;
        let is_owner = needs_register && declared.ty.is_object();
        let register = if is_owner {
            let object = self.own(value, &declared.ty).register;
            self.park(object)
        } else if needs_register {
            self.copied(value.register)
        } else {
            value.register
        };
        let is_volatile = declared.is_assigned;
        let slope = value.slope.filter(|_| !is_volatile);
        let value = Value { register, slope, is_owned: false, is_volatile };
        self.frame.bindings[local] = Some(Binding { value, is_owner });
    }

    fn assign(&mut self, local: usize, path: &[Expr], value: &Expr, appends: bool) {
        let (variable, is_object) = (self.binding(local).value.register, value.ty.is_object());
        if path.is_empty() && !is_object {
            let value = self.expr_for(value, Some(variable)).register;
            return self.copy(variable, value);
        }
        let path: Box<[_]> =
            path.iter().map(|index| (self.expr(index).register, index.span)).collect();
        // Owned first, so that a list assigned into itself counts as shared.
        let (span, value) = (value.span, self.owned(value).register);
        let instruction = match path.is_empty() && !appends {
            true => Instruction::Replace { owner: variable, object: value },
            false => {
                Instruction::Assign(Assignment { variable, path, value, is_object, appends }.into())
            }
        };
        self.emit_at(instruction, span);
    }
}
