//! A list that is only summed, or packed into a key, is never built: its items go straight there.

use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::Builder;
use super::lists::{Consumer, Stream, View};
use super::unboxed::holds_ints;
use crate::ir::{Builtin, Expr, ExprKind, Function, Op, Stmt};
use crate::runtime::Trap;
use crate::source::Span;

/// The runtime goes through a longer list sooner.
const LONGEST_READ: i64 = 64;

/// The list of a comprehension, and its clauses. It starts with its empty list, and then only pushes.
fn comprehension<'e>(function: &Function, list: &'e Expr) -> Option<(usize, &'e [Stmt])> {
    let ExprKind::Block(statements, result) = &list.kind else { return None };
    let (ExprKind::Local(local), [Stmt::Let(first, _), clauses @ ..]) =
        (&result.kind, &statements[..])
    else {
        return None;
    };
    (local == first && function.locals[*local].is_assigned).then_some((*local, clauses))
}

impl Builder<'_> {
    /// A builtin of a list of ints, in a kernel. A sum that overflows on the way is taken for a fault, and the
    /// ordinary code then has the last word.
    pub fn streamed(&mut self, builtin: Builtin, args: &[Expr], span: Span) -> Option<Value> {
        let list = args.last().filter(|list| {
            self.linker.is_kernel && self.stretch.is_none() && holds_ints(&list.ty)
        })?;
        let is_short = match list.kind {
            ExprKind::Local(local) => self.fixed(local).and_then(|value| self.views.get(&value)),
            _ => None,
        };
        let is_short = is_short.is_some_and(|view| self.interval(view.length).high <= LONGEST_READ);
        let is_made = matches!(list.kind, ExprKind::Block(..))
            || (builtin != Builtin::Contains && matches!(list.kind, ExprKind::List(_)));
        (is_short || is_made).then_some(())?;
        let (op, start) = match builtin {
            Builtin::Sum => (Op::Add, 0),
            Builtin::XorAll => (Op::Xor, 0),
            Builtin::Least => (Op::Min, i64::MAX),
            Builtin::Greatest => (Op::Max, i64::MIN),
            Builtin::Contains => (Op::Or, 0),
            _ => return None,
        };
        let [all, has_item] = [start, 0].map(|int| {
            let value = self.int(int);
            self.variable(value)
        });
        let consumer = match builtin {
            Builtin::Contains => Consumer::Find(self.expr(&args[0]).bits, all),
            _ => Consumer::Fold(op, all, has_item, span),
        };
        self.stream(list, consumer);
        if matches!(op, Op::Min | Op::Max) {
            let has_item = self.ir.use_var(has_item);
            let is_empty = self.ir.ins().bxor_imm_u(has_item, 1);
            self.trap_if(is_empty, Trap::Index, &[], span);
        }
        Some(self.ir.use_var(all))
    }

    pub fn stream(&mut self, list: &Expr, consumer: Consumer) {
        let list = self.peeled(list);
        match &list.kind {
            ExprKind::Builtin(Builtin::Concat, args) => {
                args.iter().for_each(|part| self.stream(part, consumer))
            }
            ExprKind::List(items) => items.iter().for_each(|item| {
                let item = self.expr(item).bits;
                self.consume(item, consumer);
            }),
            _ if let Consumer::Pack(word) = consumer
                && self.pack_own(list, word) => {}
            _ if let Some((local, clauses)) = comprehension(self.frame.function, list)
                && !super::expression::has_while(clauses) =>
            {
                let outer = self.stream.replace(Stream(self.frame.function, local, consumer));
                self.statements(clauses);
                self.stream = outer;
            }
            _ => {
                let list = self.viewed_borrowed(list);
                let View { length, items, leaves, .. } = self.view(list);
                self.repeat(length, |this, index| {
                    let address = this.word_at(items, index);
                    let item = this.load(address, 0);
                    this.bounded(item, leaves);
                    this.consume(item, consumer);
                });
            }
        }
    }

    /// Where a push onto `local` goes, if not to a list.
    pub fn consumer_of(&self, local: usize) -> Option<Consumer> {
        let Stream(function, list, consumer) = self.stream?;
        (list == local && std::ptr::eq(function, self.frame.function)).then_some(consumer)
    }

    pub fn consume(&mut self, item: Value, consumer: Consumer) {
        match consumer {
            Consumer::Pack(word) => self.pack_item(item, word),
            Consumer::Fold(op, all, has_item, span) => {
                let (earlier, one) = (self.ir.use_var(all), self.int(1));
                let next = self.arithmetic(op, earlier.into(), item.into(), span).bits;
                self.ir.def_var(all, next);
                self.ir.def_var(has_item, one);
            }
            Consumer::Find(wanted, is_found) => {
                let equal = Op::Compare(crate::ir::Comparison::Equal);
                let is_it =
                    self.arithmetic(equal, item.into(), wanted.into(), Span::default()).bits;
                let earlier = self.ir.use_var(is_found);
                let next = self.ir.ins().bor(earlier, is_it);
                self.ir.def_var(is_found, next);
            }
        }
    }
}
