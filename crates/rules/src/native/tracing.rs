//! Noting, in traced code, which of a state's arguments it does more with than hand on. In other code
//! none of this adds an instruction.

use std::mem::offset_of;

use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::{Builder, Val};
use crate::analysis::{Node, alignment, any_node, any_under};
use crate::ir::{Builtin, Expr, ExprKind, Function, Module, Stmt};
use crate::runtime::{Context, table};

pub struct Trace {
    state: usize,
    /// For each state, the aligned place of each of its arguments.
    places: Vec<Vec<usize>>,
    guards: u32,
}

impl Trace {
    pub fn new(module: &Module, state: &Function) -> Self {
        let arguments = |(places, state): (Vec<usize>, &Function)| {
            places[module.first_argument()..][..state.params.len()].to_vec()
        };
        Self {
            state: module.states.element_offset(state).expect("it is one of the module's"),
            places: alignment(module).into_iter().zip(&module.states).map(arguments).collect(),
            guards: 0,
        }
    }
}

impl Builder<'_> {
    pub fn note_read(&mut self, local: usize) {
        if let Some(place) = self.place_of(local) {
            self.note(1 << place);
        }
    }

    /// Notes each place in which a target may differ from the position itself.
    pub fn note_target(&mut self, state: usize, args: &[Expr]) {
        let Some(Trace { state: own, places, .. }) = &self.trace else { return };
        let all = places[*own].iter().chain(&places[state]).fold(0, |all, place| all | 1 << place);
        let handed_on = (0..args.len()).filter(|&at| self.is_handed_on(&args[at], state, at));
        self.note(handed_on.fold(all, |changed, at| changed & !(1 << places[state][at])));
    }

    /// The value of a target's argument. One that is only handed on is not noted as read.
    pub fn argument(&mut self, arg: &Expr, state: usize, at: usize) -> Val {
        match self.is_handed_on(arg, state, at) {
            true => self.untraced(arg),
            false => self.borrowed(arg),
        }
    }

    /// The value of a condition. One that reads only arguments is noted as a guard, and they as not read.
    /// A guard is also tried on arguments that play never reaches, so it must be brief for any.
    pub fn condition(&mut self, condition: &Expr) -> Value {
        let mut reads = 0;
        let is_unsuited = self.trace.is_none()
            || any_under(condition, &mut |node| match node {
                Node::Expr(Expr { kind: ExprKind::Local(local), .. }) => {
                    self.fixed_place_of(*local).map(|place| reads |= 1 << place).is_none()
                }
                _ => !is_brief(self.module, node),
            });
        let Some(trace) = self.trace.as_mut().filter(|_| !is_unsuited && reads != 0) else {
            return self.expr(condition).bits;
        };
        trace.guards += 1;
        let number = (trace.state as i64) << 32 | i64::from(trace.guards);
        let (holds, number, reads) =
            (self.untraced(condition).bits, self.int(number), self.int(reads));
        self.fallible_service(table::NOTE_GUARD, [number, reads, holds], condition.span);
        holds
    }

    fn untraced(&mut self, expr: &Expr) -> Val {
        let trace = self.trace.take();
        let value = self.borrowed(expr);
        self.trace = trace;
        value
    }

    fn is_handed_on(&self, arg: &Expr, state: usize, at: usize) -> bool {
        let (Some(trace), ExprKind::Local(local)) = (&self.trace, &arg.kind) else { return false };
        self.fixed_place_of(*local) == Some(trace.places[state][at])
    }

    /// If it is an argument of the traced state. An inlined helper has a frame, and locals, of its own.
    fn place_of(&self, local: usize) -> Option<usize> {
        let Trace { state, places, .. } = self.trace.as_ref()?;
        let is_own = std::ptr::eq(&self.module.states[*state], self.frame.function);
        places[*state].get(local).copied().filter(|_| is_own)
    }

    fn fixed_place_of(&self, local: usize) -> Option<usize> {
        self.place_of(local).filter(|_| !self.frame.function.locals[local].is_assigned)
    }

    fn note(&mut self, places: i64) {
        let heeded = self.field(offset_of!(Context, heeded));
        let heeded = self.ir.ins().bor_imm_u(heeded, places);
        self.store(heeded, self.context, offset_of!(Context, heeded));
    }
}

/// Whether its own work is bounded, whatever ints it is given.
fn is_brief(module: &Module, node: Node) -> bool {
    let calls = |node: Node| matches!(node, Node::Expr(Expr { kind: ExprKind::Call(..), .. }));
    match node {
        Node::Stmt(Stmt::For(_) | Stmt::While(..)) => false,
        Node::Expr(Expr { kind: ExprKind::Builtin(builtin, _), .. }) => {
            matches!(builtin, Builtin::Contains | Builtin::Order | Builtin::Power | Builtin::Sum)
        }
        Node::Expr(Expr { kind: ExprKind::Call(helper, _), .. }) => {
            let body = &module.helpers[*helper].body;
            !any_node(body, &mut |node| calls(node) || !is_brief(module, node))
        }
        _ => true,
    }
}
