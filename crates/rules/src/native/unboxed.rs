//! Lists of ints without the heap, in a kernel. A slice is a view of its list, and a short list lies on the
//! stack. Such a list becomes an object only where code needs one.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::{Binding, Builder, Frame, Val};
use super::lists::{LENGTHS, Storage, View};
use crate::analysis::{Interval, Node, any_node};
use crate::ir::{Builtin, Comparison, Expr, ExprKind, Op, Stmt};
use crate::runtime::table;
use crate::types::Type;

const LONGEST_ON_STACK: i64 = 64;

pub fn holds_ints(list: &Type) -> bool {
    matches!(list.item(), Some(Type::Int | Type::Bool))
}

impl Builder<'_> {
    /// Runs the statements that a slice starts with, and gives the rest.
    pub fn peeled<'e>(&mut self, list: &'e Expr) -> &'e Expr {
        match &list.kind {
            ExprKind::Block(statements, slice)
                if matches!(slice.kind, ExprKind::Builtin(Builtin::Slice, _)) =>
            {
                self.before_result(statements);
                slice
            }
            _ => list,
        }
    }

    /// The value of any expression, for code that reads a list only through its view.
    pub fn viewed(&mut self, list: &Expr) -> Val {
        if !(self.linker.is_kernel && holds_ints(&list.ty)) {
            return self.expr(list);
        }
        let list = self.peeled(list);
        match &list.kind {
            ExprKind::Local(local) if let Some(value) = self.fixed(*local) => value.into(),
            ExprKind::Builtin(Builtin::Slice, args) if self.names_lasting(&args[0]) => {
                let whole = self.viewed(&args[0]).bits;
                let view = self.slice(whole, args, list);
                self.named(View { storage: view.storage.max(Storage::Borrowed), ..view }).into()
            }
            ExprKind::List(items) if (1..=LONGEST_ON_STACK as usize).contains(&items.len()) => {
                let words: Vec<Value> = items.iter().map(|item| self.expr(item).bits).collect();
                self.constant_list(&words, false).unwrap_or_else(|| self.stacked(&words)).into()
            }
            ExprKind::Builtin(Builtin::Sort, args) => {
                let unsorted = self.viewed_borrowed(&args[0]);
                let Some(copy) = self.stacked_copy(unsorted, Storage::Borrowed) else {
                    let object = self.as_object(unsorted);
                    let object = self.borrow(object).bits;
                    return self.builtin(Builtin::Sort, vec![object], list);
                };
                let view = self.view(copy);
                self.pure_service(table::SORT, [view.items, view.length]);
                copy.into()
            }
            ExprKind::Call(helper, args) if let Some(result) = self.inlined_list(*helper, args) => {
                result
            }
            _ => self.expr(list),
        }
    }

    pub fn viewed_borrowed(&mut self, list: &Expr) -> Value {
        let value = self.viewed(list);
        self.borrow(value).bits
    }

    /// What `list` stands for, as an object.
    pub fn as_object(&mut self, list: Value) -> Val {
        let Some(view) =
            self.views.get(&list).copied().filter(|view| view.storage != Storage::Object)
        else {
            return list.into();
        };
        let no = self.int(0);
        Val {
            is_owned: true,
            ..self.service(table::NEW_LIST, [no, view.items, view.length]).into()
        }
    }

    /// Binds a local to the result of [`Builder::viewed`]. One that is changed only item by item gets a copy
    /// on the stack, if it is short.
    pub fn bind_viewed(&mut self, local: usize, value: Val) {
        let (function, storage) =
            (self.frame.function, self.views.get(&value.bits).map(|view| view.storage));
        let declared = &function.locals[local];
        if !(self.linker.is_kernel && holds_ints(&declared.ty)) {
            return self.bind(local, value);
        }
        let resizes = |node: Node| match node {
            Node::Stmt(Stmt::Assign { local: own, path, .. }) => *own == local && path.is_empty(),
            Node::Stmt(Stmt::Push(own, _)) => *own == local,
            _ => false,
        };
        let copy = match declared.is_assigned {
            false if storage != Some(Storage::Changing) => return self.bind(local, value),
            false => self.stacked_copy(value.bits, Storage::Borrowed),
            true if value.is_owned || any_node(&function.body, &mut |node| resizes(node)) => None,
            true => self.stacked_copy(value.bits, Storage::Changing),
        };
        match copy {
            Some(copy) => self.frame.bindings[local] = Some(Binding::Fixed(copy.into())),
            None if value.is_owned => self.bind(local, value),
            None => {
                let object = self.as_object(value.bits);
                self.bind(local, object);
            }
        }
    }

    /// Whether a list is, or is not, a short literal such as a word. `order` is what is compared with zero.
    pub fn text_comparison(&mut self, comparison: Comparison, order: &Expr) -> Option<Value> {
        let ExprKind::Builtin(Builtin::Order, args) = &order.kind else { return None };
        let ExprKind::List(items) = &args[1].kind else { return None };
        let literal =
            |item: &Expr| if let ExprKind::Int(value) = item.kind { Some(value) } else { None };
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        (self.linker.is_kernel
            && is_equality
            && holds_ints(&args[1].ty)
            && items.len() <= LONGEST_ON_STACK as usize)
            .then_some(())?;
        let items: Vec<i64> = items.iter().map(literal).collect::<Option<_>>()?;
        let list = self.viewed_borrowed(&args[0]);
        let view = self.view(list);
        let longer = self.ir.ins().bxor_imm_s(view.length, items.len() as i64);
        let (differences, is_as_long) =
            (self.variable(longer), self.ir.ins().icmp_imm_s(IntCC::Equal, longer, 0));
        self.when(is_as_long, |this| {
            let all = items.iter().enumerate().fold(longer, |all, (at, &literal)| {
                let item = this.load(view.items, 8 * at);
                let difference = this.ir.ins().bxor_imm_s(item, literal);
                this.ir.ins().bor(all, difference)
            });
            this.ir.def_var(differences, all);
        });
        let (differences, zero) = (self.ir.use_var(differences), self.int(0));
        Some(
            self.arithmetic(Op::Compare(comparison), differences.into(), zero.into(), order.span)
                .bits,
        )
    }

    /// A value that stands for a view, and is no object.
    fn named(&mut self, view: View) -> Value {
        let name = self.ir.ins().bnot(view.items);
        self.views.insert(name, view);
        name
    }

    fn stacked(&mut self, words: &[Value]) -> Value {
        let slot = self.stack_slot(8 * words.len());
        let (items, length) =
            (self.ir.ins().stack_addr(I64, slot, 0), self.int(words.len() as i64));
        words.iter().enumerate().for_each(|(at, &word)| self.store(word, items, 8 * at));
        let leaves = words
            .iter()
            .map(|&word| self.interval(word))
            .reduce(Interval::hull)
            .unwrap_or_default();
        self.named(View { length, items, leaves, lengths: LENGTHS, storage: Storage::Borrowed })
    }

    /// `None` unless the list is known to be short.
    fn stacked_copy(&mut self, list: Value, storage: Storage) -> Option<Value> {
        let view = self.is_lasting(list).then(|| self.view(list))?;
        let longest =
            Some(self.interval(view.length).high).filter(|&longest| longest <= LONGEST_ON_STACK)?;
        let slot = self.stack_slot(8 * longest.max(1) as usize);
        let items = self.ir.ins().stack_addr(I64, slot, 0);
        self.repeat(view.length, |this, index| {
            let [from, to] = [view.items, items].map(|start| this.word_at(start, index));
            let item = this.load(from, 0);
            this.store(item, to, 0);
        });
        let leaves = if storage == Storage::Changing { Interval::ALL } else { view.leaves };
        Some(self.named(View { items, leaves, storage, ..view }))
    }

    fn names_lasting(&self, list: &Expr) -> bool {
        match list.kind {
            ExprKind::Global(_) => true,
            ExprKind::Local(local) => self.fixed(local).is_some_and(|value| self.is_lasting(value)),
            _ => false,
        }
    }

    /// A small helper in place, if its only `return` is its last statement, so that its list needs no object.
    fn inlined_list(&mut self, helper: usize, args: &[Expr]) -> Option<Val> {
        let function = &self.module.helpers[helper];
        let [before @ .., Stmt::Return(result)] = &function.body[..] else { return None };
        // The caller's code goes on after it, so it must come to its end.
        let leaves = |node: Node| matches!(node, Node::Stmt(Stmt::Return(_) | Stmt::While(..)));
        (!any_node(before, &mut |node| leaves(node)) && self.is_worth_inlining(helper))
            .then_some(())?;
        let args: Vec<Value> = args.iter().map(|arg| self.viewed_borrowed(arg)).collect();
        let inner = Frame::new(&mut self.ir, function);
        let outer = std::mem::replace(&mut self.frame, inner);
        args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg.into()));
        self.before_result(before);
        let result = self.viewed(result);
        let result = if self.is_lasting(result.bits) {
            result
        } else {
            self.own(result, &Type::list(Type::Int))
        };
        self.frame = outer;
        Some(result)
    }
}
