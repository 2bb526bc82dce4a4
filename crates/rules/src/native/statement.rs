use cranelift_codegen::ir::types::I64;

use super::builder::{Binding, Builder, Val};
use crate::ir::{Expr, Stmt};
use crate::runtime::{Trap, table};
use crate::types::Type;

impl Builder<'_> {
    pub fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            // At a limit the rest is skipped, and the whole function is then thrown away.
            if self.is_live && self.runtime.heap.budget.check().is_ok() {
                self.statement(statement);
            }
        }
    }

    /// Those before a result, which reads what they declare. So a limit skips no `let`.
    pub fn before_result(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement {
                Stmt::Let(local, value) if self.is_live => self.declare(*local, value),
                _ => self.statements(std::slice::from_ref(statement)),
            }
        }
    }

    /// The body of a function that must reach a `return`.
    pub fn returning_body(&mut self) {
        let function = self.frame.function;
        self.statements(&function.body);
        if self.is_live {
            self.trap(Trap::NoReturn, &[], function.span);
        }
    }

    /// The caller keeps an argument alive, so one that is never assigned needs no reference.
    pub fn bind_argument(&mut self, local: usize, value: Val) {
        match self.frame.function.locals[local].is_assigned {
            true => self.bind_viewed(local, value),
            false => self.frame.bindings[local] = Some(Binding::Fixed(value)),
        }
    }

    pub fn bind(&mut self, local: usize, value: Val) {
        let declared = &self.frame.function.locals[local];
        let is_permanent =
            !declared.ty.is_object() || (!value.is_owned && self.is_lasting(value.bits));
        let binding = if is_permanent && !declared.is_assigned {
            Binding::Fixed(value)
        } else if declared.ty.is_object() {
            let (owner, object) = (self.new_owner(), self.own(value, &declared.ty).bits);
            self.replace_owned(owner, object);
            Binding::Variable(owner, None)
        } else {
            let variable = self.ir.declare_var(I64);
            self.ir.def_var(variable, value.bits);
            Binding::Variable(variable, None)
        };
        self.frame.bindings[local] = Some(binding);
    }

    fn declare(&mut self, local: usize, value: &Expr) {
        let is_fixed = !self.frame.function.locals[local].is_assigned;
        if is_fixed
            && value.ty == Type::Ratio
            && self.kernel.is_some()
            && !self.kind_of_value().is_impartial()
        {
            self.frame.bindings[local] = Some(Binding::Fraction(self.fraction(value)));
            return;
        }
        let value = self.viewed(value);
        self.bind_viewed(local, value);
    }

    fn statement(&mut self, statement: &Stmt) {
        let is_kernel = self.kernel.is_some();
        match statement {
            Stmt::Let(local, value) => self.declare(*local, value),
            Stmt::Assign { local, path, value, appends } => {
                self.assign(*local, path, value, *appends)
            }
            Stmt::Push(local, item) if let Some(consumer) = self.consumer_of(*local) => {
                let item = self.expr(item).bits;
                self.consume(item, consumer);
            }
            Stmt::Push(local, item) => {
                let item = self.owned(item).bits;
                let list = self.ir.use_var(self.variable_of(*local));
                self.service(table::PUSH, [list, item]);
            }
            Stmt::If(condition, then, otherwise) => {
                let [first, second, after] = [(); 3].map(|()| self.ir.create_block());
                self.branch(condition, first, second);
                for (arm, statements) in [(first, then), (second, otherwise)] {
                    if self.enter(arm) {
                        self.statements(statements);
                        self.jump(after);
                    }
                }
                self.enter(after);
            }
            Stmt::For(each) => self.for_loop(each),
            Stmt::While(condition, body) => self.while_loop(condition, body),
            Stmt::Break => self.jump(self.loops[self.loops.len() - 1].done),
            Stmt::Continue => self.jump(self.loops[self.loops.len() - 1].next),
            Stmt::Return(value) => {
                let (value, mut exit) = (self.owned(value), self.frame.exit);
                self.carry(value, &mut exit);
                self.frame.exit = exit;
            }
            Stmt::Offer(offer) if is_kernel => self.kernel_offer(offer),
            Stmt::Part(state, args) if is_kernel => self.grundy_part(*state, args),
            Stmt::Score(amount) if is_kernel => self.score_position(amount),
            Stmt::End(ending, line) if is_kernel => self.end_position(*ending, *line),
            Stmt::Offer(offer) => self.offer(offer),
            Stmt::Part(state, args) => self.part(*state, args),
            Stmt::Finish(ending) => self.finish(*ending),
            Stmt::Score(amount) => {
                let amount = self.borrowed(amount).bits;
                self.service(table::SCORE_POSITION, [amount]);
            }
            Stmt::End(ending, line) => self.end(*ending, *line),
            Stmt::Draw(..) | Stmt::ByFace(_) | Stmt::Goto(_) | Stmt::Outcome(..) | Stmt::Cut(_) => {
                unreachable!("the cut leaves none")
            }
        }
    }

    fn assign(&mut self, local: usize, path: &[Expr], value: &Expr, appends: bool) {
        let path: Vec<_> = path.iter().map(|index| (self.expr(index).bits, index.span)).collect();
        if let (Some(list), &[(index, span)]) = (self.fixed(local), &path[..]) {
            let item = self.expr(value).bits;
            let address = self.item_address(list, index, span);
            return self.store(item, address, 0);
        }
        // Owned first, so that a list assigned into itself counts as shared.
        let (new, variable) = (self.owned(value), self.variable_of(local));
        let old = self.ir.use_var(variable);
        let changed = self.assign_within(old, &path, new, appends, value.span);
        self.ir.def_var(variable, changed);
    }

    pub fn variable_of(&self, local: usize) -> cranelift_frontend::Variable {
        match self.frame.bindings[local] {
            Some(Binding::Variable(variable, _)) => variable,
            _ => unreachable!("a local that is assigned has a variable"),
        }
    }
}
