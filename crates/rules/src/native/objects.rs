//! Counting references, and reaching into lists.
//!
//! An expression cannot assign, so an object that a variable holds outlives any expression that
//! reads it. Only storing takes a reference, and a fresh object that is only read is parked in a
//! variable of its own until the function returns or comes that way again.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

use super::builder::{Builder, Val};

use crate::ir::Expr;
use crate::runtime::{Context, Head, Trap, table};
use crate::source::Span;
use crate::types::Type;

/// So many items of a list are handed over on the stack, and the rest one at a time.
const LISTED_AT_ONCE: usize = 16;

impl Builder<'_> {
    /// The value of `expr`, valid until the statement ends.
    pub fn borrowed(&mut self, expr: &Expr) -> Val {
        let value = self.expr(expr);
        self.borrow(value)
    }

    pub fn borrow(&mut self, value: Val) -> Val {
        if value.is_owned {
            let owner = self.new_owner();
            self.replace_owned(owner, value.bits);
        }
        Val { is_owned: false, ..value }
    }

    /// The value of `expr`, with a reference if it is an object.
    pub fn owned(&mut self, expr: &Expr) -> Val {
        let value = self.expr(expr);
        self.own(value, &expr.ty)
    }

    pub fn own(&mut self, value: Val, ty: &Type) -> Val {
        if ty.is_object() && !value.is_owned {
            match ty {
                Type::Ratio => self.when_counted(value.bits, Self::retain),
                _ => self.retain(value.bits),
            }
        }
        Val { is_owned: ty.is_object(), ..value }
    }

    pub fn new_owner(&mut self) -> Variable {
        self.owners.push(self.ir.declare_var(I64));
        self.owners[self.owners.len() - 1]
    }

    pub fn replace_owned(&mut self, owner: Variable, object: Value) {
        let old = self.ir.use_var(owner);
        self.release(old);
        self.ir.def_var(owner, object);
    }

    pub fn release_owners(&mut self) {
        for owner in self.owners.clone() {
            let object = self.ir.use_var(owner);
            self.release(object);
        }
    }

    pub fn release(&mut self, value: Value) {
        self.when_counted(value, |this, object| _ = this.service(table::RELEASE, [object]));
    }

    fn retain(&mut self, object: Value) {
        let head = self.head(object);
        let references = self.load(head, offset_of!(Head, references));
        let references = self.ir.ins().iadd_imm_s(references, 1);
        self.store(references, head, offset_of!(Head, references));
    }

    /// Neither 0 nor a short fraction has references.
    fn when_counted(&mut self, value: Value, then: impl FnOnce(&mut Self, Value)) {
        if self.constant(value).is_none_or(|known| known > 0) {
            let is_object = self.ir.ins().icmp_imm_s(IntCC::SignedGreaterThan, value, 0);
            self.when(is_object, |this| then(this, value));
        }
    }

    pub fn list(&mut self, items: &[Expr], item_type: &Type) -> Val {
        // An empty list is made anew, because a comprehension pushes onto it.
        let is_literal = |item: &Expr| matches!(item.kind, crate::ir::ExprKind::Int(_));
        let at_once = if items.iter().all(is_literal) {
            items.len()
        } else {
            items.len().min(LISTED_AT_ONCE)
        };
        let (first, rest) = items.split_at(at_once);
        let first: Vec<Value> = first.iter().map(|item| self.owned(item).bits).collect();
        if rest.is_empty()
            && !first.is_empty()
            && let Some(list) = self.constant_list(&first, item_type.is_object())
        {
            return list.into();
        }
        let holds_objects = self.int(item_type.is_object().into());
        let slot = self.listed.unwrap_or_else(|| self.stack_slot(8 * LISTED_AT_ONCE));
        self.listed = Some(slot);
        let (address, count) =
            (self.ir.ins().stack_addr(I64, slot, 0), self.int(first.len() as i64));
        first.iter().enumerate().for_each(|(at, &item)| self.store(item, address, 8 * at));
        let list = self.service(table::NEW_LIST, [holds_objects, address, count]);
        for item in rest {
            let item = self.owned(item).bits;
            self.service(table::PUSH, [list, item]);
        }
        Val { is_owned: true, ..list.into() }
    }

    /// An item of this type.
    pub fn item(&mut self, list: Value, index: Value, ty: &Type, span: Span) -> Value {
        let known = self.constant(list).zip(self.constant(index));
        if let Some(&item) =
            known.and_then(|(list, index)| self.runtime.heap.items(list).get(index as usize))
        {
            return self.int(item);
        }
        let (view, address) = (self.view(list), self.item_address(list, index, span));

        let item = self.load(address, 0);
        match ty {
            Type::List(_) if self.is_lasting(list) => {
                self.keep_view(item, view.leaves, view.lengths)
            }
            Type::Int | Type::Bool => _ = self.bounded(item, view.leaves),
            _ => {}
        }
        item
    }

    /// Changes `old` at `path`, and gives the changed value. It takes over both `old` and `value`.
    pub fn assign_within(
        &mut self,
        old: Value,
        path: &[(Value, Span)],
        value: Val,
        appends: bool,
        span: Span,
    ) -> Value {
        let [(index, index_span), deeper @ ..] = path else {
            if appends {
                return self.fallible_service(table::APPEND, [old, value.bits], span);
            }
            if value.is_owned {
                self.release(old);
            }
            return value.bits;
        };
        let (list, head) = (self.variable(old), self.head(old));
        let references = self.load(head, offset_of!(Head, references));
        let is_shared = self.ir.ins().icmp_imm_s(IntCC::NotEqual, references, 1);
        self.when(is_shared, |this| {
            let copy = this.fallible_service(table::UNSHARE, [old], span);
            this.ir.def_var(list, copy);
        });
        let list = self.ir.use_var(list);
        // The list is not resized below, so its items stay where they are.
        let address = self.item_address(list, *index, *index_span);
        let item = self.load(address, 0);
        let item = self.assign_within(item, deeper, value, appends, span);
        self.store(item, address, 0);
        list
    }

    pub fn item_address(&mut self, list: Value, index: Value, span: Span) -> Value {
        let view = self.view(list);
        if !self.interval(index).is_within(0, self.interval(view.length).low - 1) {
            let is_outside =
                self.ir.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, view.length);
            self.trap_if(is_outside, Trap::Index, &[index, view.length], span);
        }
        self.word_at(view.items, index)
    }

    /// Valid until the next object is made.
    pub fn head(&mut self, object: Value) -> Value {
        let base = self.field(offset_of!(Context, heap.base));
        let offset = self.ir.ins().imul_imm_u(object, size_of::<Head>() as i64);
        self.ir.ins().iadd(base, offset)
    }
}
