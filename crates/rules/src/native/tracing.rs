//! Noting, in traced code, which of a state's arguments it does more with than hand on. In other code
//! none of this adds an instruction.

use std::mem::offset_of;

use cranelift_codegen::ir::InstBuilder;

use super::builder::Builder;
use crate::ir::{Expr, ExprKind};
use crate::runtime::Context;

impl Builder<'_> {
    /// An inlined helper has a frame, and locals, of its own.
    pub fn note_read(&mut self, local: usize) {
        let function = self.frame.function;
        let is_traced = self.traced.is_some_and(|state| std::ptr::eq(state, function));
        if is_traced && local < function.params.len() {
            self.note(1 << local);
        }
    }

    /// Notes each place in which a target's argument may differ from the state's own.
    pub fn note_target(&mut self, args: &[Expr]) {
        if let Some(state) = self.traced {
            let is_changed =
                |&place: &usize| args.get(place).is_none_or(|arg| !self.is_handed_on(arg, place));
            let places = 0..args.len().max(state.params.len());
            self.note(places.filter(is_changed).map(|place| 1 << place).sum());
        }
    }

    /// Runs `translate` on a target's argument. One that is only handed on is not noted as read.
    pub fn handing_on<T>(
        &mut self,
        arg: &Expr,
        place: usize,
        translate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let traced = self.traced;
        self.traced = traced.filter(|_| !self.is_handed_on(arg, place));
        let result = translate(self);
        self.traced = traced;
        result
    }

    fn is_handed_on(&self, arg: &Expr, place: usize) -> bool {
        let function = self.frame.function;
        matches!(arg.kind, ExprKind::Local(local) if local == place)
            && place < function.params.len()
            && !function.locals[place].is_assigned
    }

    fn note(&mut self, arguments: i64) {
        let heeded = self.field(offset_of!(Context, heeded));
        let heeded = self.ir.ins().bor_imm_u(heeded, arguments << self.module.first_argument());
        self.store(heeded, self.context, offset_of!(Context, heeded));
    }
}
