//! Lists as arguments. Where they are packed, a target's list is written straight into its word, and never built.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

use crate::analysis::Interval;
use crate::ir::{Builtin, Expr, ExprKind};
use crate::kernel::machine::Stop;
use crate::kernel::packing::Packing;
use crate::kernel::services;
use crate::native::builder::{Binding, Builder, Val};
use crate::native::lists::{Consumer, LENGTHS};
use crate::runtime::table;

impl Builder<'_> {
    pub fn bind_parameter(&mut self, local: usize) {
        let (word, declared) = (self.sink().args[local], &self.frame.function.locals[local]);
        if !declared.ty.is_object() {
            return self.bind(local, word.into());
        }
        let packing = self.assumed().packing;
        let list = match packing {
            Some(_) => self.routine(services::UNPACK, [self.context, word]),
            None => self.fallible_service(table::RECALL, [word], Default::default()),
        };
        self.bind(local, Val { is_owned: true, ..list.into() });
        let longest = |packing: Packing| {
            Interval::new(0, (self.interval(word).high.max(1).ilog2() / packing.bits).into())
        };
        let (items, length) =
            (packing.map_or(Interval::ALL, Packing::items), packing.map_or(LENGTHS, longest));
        if declared.is_assigned {
            return;
        }
        self.keep_view(list, items, length);
        self.frame.bindings[local] = Some(Binding::Fixed(list.into()));
    }

    /// The word of the position's own list, if `list` names one.
    fn own_word(&self, list: &Expr) -> Option<Value> {
        let ExprKind::Local(local) = list.kind else { return None };
        std::ptr::eq(self.sink().state, self.frame.function).then_some(())?;
        let (object, args) = (self.fixed(local)?, &self.sink().args);
        (0..args.len()).find(|&at| self.fixed(at) == Some(object)).map(|at| args[at])
    }

    /// The word that stands for a list in a target.
    pub fn list_word(&mut self, list: &Expr) -> Value {
        if let Some(word) = self.own_word(list) {
            return word;
        }
        // A dry pass wants only the list's errors: an offer that is withdrawn need not fit a key.
        if self.sink().is_dry {
            self.viewed_borrowed(list);
            return self.int(0);
        }
        if self.assumed().packing.is_none() {
            let object = self.borrowed(list).bits;
            return self.fallible_service(table::INTERN, [object], list.span);
        }
        let empty = self.int(1);
        let word = self.variable(empty);
        self.stream(list, Consumer::Pack(word));
        self.ir.use_var(word)
    }

    /// Appends a slice of the position's own list to a packed word, if `list` is one.
    pub fn pack_own(&mut self, list: &Expr, word: Variable) -> bool {
        let ExprKind::Builtin(Builtin::Slice, args) = &list.kind else { return false };
        let Some((own, packing)) = self.own_word(&args[0]).zip(self.assumed().packing) else {
            return false;
        };
        let whole = self.viewed(&args[0]).bits;
        let (part, all) = (self.slice(whole, args, list), self.view(whole));
        let [end, whole_end] = [part, all].map(|view| self.word_at(view.items, view.length));
        let bytes_after = self.ir.ins().isub(whole_end, end);
        let items_after = self.ir.ins().ushr_imm_u(bytes_after, 3);
        let [skipped, taken] = [items_after, part.length]
            .map(|count| self.ir.ins().imul_imm_u(count, packing.bits as i64));
        let bits = self.ir.ins().ushr(own, skipped);
        self.pack_bits(bits, taken, word);
        true
    }

    pub fn pack_item(&mut self, item: Value, word: Variable) {
        let packing = self.assumed().packing.expect("lists are packed");
        let (items, digit) = (packing.items(), self.ir.ins().iadd_imm_s(item, -packing.least));
        if !self.interval(item).is_within(items.low, items.high) {
            self.stop_above(digit, items.spread(), Stop::Outside);
        }
        let earlier = self.ir.use_var(word);
        self.stop_above(earlier, (1 << (Packing::WORD_BITS - packing.bits)) - 1, Stop::Outside);
        let shifted = self.ir.ins().ishl_imm_u(earlier, packing.bits as i64);
        let packed = self.ir.ins().bor(shifted, digit);
        self.ir.def_var(word, packed);
    }

    /// Appends the low `count` of `bits`.
    fn pack_bits(&mut self, bits: Value, count: Value, word: Variable) {
        let (earlier, one) = (self.ir.use_var(word), self.ir.ins().iconst(I64, 1));
        let (zeros, above) = (self.ir.ins().clz(earlier), self.ir.ins().ishl(one, count));
        let room = self.ir.ins().iadd_imm_s(zeros, i64::from(Packing::WORD_BITS) - 64);
        let is_full = self.ir.ins().icmp(IntCC::SignedGreaterThan, count, room);
        self.stop_if(is_full, Stop::Outside);
        let (mask, shifted) =
            (self.ir.ins().iadd_imm_s(above, -1), self.ir.ins().ishl(earlier, count));
        let part = self.ir.ins().band(bits, mask);
        let packed = self.ir.ins().bor(shifted, part);
        self.ir.def_var(word, packed);
    }
}
