//! Lists that cannot change or go while a function runs. Their length and the address of their items are
//! read once, and they need no references.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;

use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::Builder;
use super::lists::{LENGTHS, Storage, View};
use crate::analysis::Interval;
use crate::ir::Expr;
use crate::runtime::{Head, Heap, Trap};

/// Looking at more items than this takes longer than the checks that it could save.
const MOST_SCANNED: usize = 1 << 21;

impl Builder<'_> {
    pub fn is_lasting(&self, value: Value) -> bool {
        self.constant(value).is_some() || self.views.contains_key(&value)
    }

    /// Of any list. Unless that is lasting, it is valid only until the list changes.
    pub fn view(&mut self, list: Value) -> View {
        if let Some(&view) = self.views.get(&list) {
            return view;
        }
        if let Some(list) = self.constant(list) {
            // An object whose number is a constant is never changed, moved or freed.
            let heap = &self.runtime.heap;
            let (leaves, lengths) =
                *self.linker.extents.entry(list).or_insert_with(|| extents(heap, list));
            let items = heap.items(list);
            let (length, address) = (items.len() as i64, items.as_ptr().expose_provenance() as i64);
            return View {
                length: self.int(length),
                items: self.int(address),
                leaves,
                lengths,
                storage: Storage::Object,
            };
        }
        let head = self.head(list);
        let (length, items) =
            (self.load(head, offset_of!(Head, len)), self.load(head, offset_of!(Head, items)));
        View {
            length: self.bounded(length, LENGTHS),
            items,
            leaves: Interval::ALL,
            lengths: LENGTHS,
            storage: Storage::Object,
        }
    }

    /// Notes that `list` is lasting.
    pub fn keep_view(&mut self, list: Value, leaves: Interval, length: Interval) {
        if !self.is_lasting(list) {
            let view = self.view(list);
            self.bounded(view.length, length);
            self.views.insert(list, View { leaves, ..view });
        }
    }

    /// The part of `whole` that a slice with these arguments takes. It is for kernels, whose faults need no words.
    pub fn slice(&mut self, whole: Value, args: &[Expr], slice: &Expr) -> View {
        let (from, to) = (self.expr(&args[1]).bits, self.expr(&args[2]).bits);
        let view = self.view(whole);
        let [is_reversed, is_beyond] = [(from, to), (to, view.length)]
            .map(|(a, b)| self.ir.ins().icmp(IntCC::UnsignedGreaterThan, a, b));
        let is_outside = self.ir.ins().bor(is_reversed, is_beyond);
        self.trap_if(is_outside, Trap::Index, &[], slice.span);
        let (length, longest) = (self.ir.ins().isub(to, from), self.interval(view.length).high);
        View {
            length: self.bounded(length, Interval::new(0, longest)),
            items: self.word_at(view.items, from),
            ..view
        }
    }

    pub fn constant_list(&mut self, words: &[Value], holds_objects: bool) -> Option<Value> {
        let items: Vec<i64> =
            words.iter().map(|&word| self.constant(word)).collect::<Option<_>>()?;
        items.iter().filter(|_| holds_objects).for_each(|&item| _ = self.runtime.heap.retain(item));
        let list = self.runtime.heap.list_of(&items, holds_objects);
        Some(self.int(list))
    }
}

/// For a list of ints or of lists of ints: where the ints lie, and the lengths of the inner lists.
fn extents(heap: &Heap, list: i64) -> (Interval, Interval) {
    let (items, unknown) = (heap.items(list), (Interval::ALL, LENGTHS));
    if items.len() > MOST_SCANNED {
        return unknown;
    } else if !heap.holds_objects(list) {
        return (Interval::around(items.iter().copied()).unwrap_or(Interval::ALL), LENGTHS);
    } else if items.iter().any(|&item| item < 0) {
        return unknown;
    }
    let rows = || items.iter().map(|&row| heap.items(row));
    let lengths = Interval::around(rows().map(|row| row.len() as i64)).unwrap_or(LENGTHS);
    let is_scanned = rows().map(<[i64]>::len).sum::<usize>() <= MOST_SCANNED
        && !items.iter().any(|&row| heap.holds_objects(row));
    let leaves = is_scanned.then(|| Interval::around(rows().flatten().copied())).flatten();
    (leaves.unwrap_or(Interval::ALL), lengths)
}
