//! Finding a target's cell inline, and solving the target if that is empty.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Type, Value};

use super::sink::{Number, Sink};
use crate::analysis::Interval;
use crate::kernel::machine::{LEVEL_BITS, Machine, Node, Stop};
use crate::kernel::numbers::OPEN;
use crate::kernel::table::{Field, GOLDEN_RATIO, Table};
use crate::native::builder::Builder;

/// Where the cell of a state of single use lies among the spills.
const SINGLE_USE_OFFSET: i32 = 80;

/// A position that an option leads to.
pub struct Target {
    pub node: usize,
    pub args: Vec<Value>,
    /// Whether it lies within the row of the position itself.
    pub is_scratch: bool,
}

impl Builder<'_> {
    pub fn node(&self, node: usize) -> &Node {
        self.sink().machine.nodes[node].as_ref().expect("play has been seen to get there")
    }

    fn table(&self, node: usize, is_scratch: bool) -> &Table {
        let Node { kept, scratch, .. } = self.node(node);
        if is_scratch { scratch } else { kept }.as_ref().expect("it has that table")
    }

    /// Whether a search for a win is worth ordering: where positions are sparse, or where their count is limited.
    pub fn orders_moves(&self, target: &Target) -> bool {
        self.sink().machine.budget.limits().states.is_some()
            || !self.table(target.node, false).layout.is_plain_box()
    }

    pub fn load_unaligned(&mut self, ty: Type, address: Value, offset: usize) -> Value {
        self.ir.ins().load(ty, MemFlagsData::new().with_notrap(), address, offset as i32)
    }

    /// An int is cut to `ty`.
    pub fn store_unaligned(&mut self, ty: Type, value: Value, address: Value, offset: usize) {
        let value = if ty.is_int() && ty != I64 { self.ir.ins().ireduce(ty, value) } else { value };
        self.ir.ins().store(MemFlagsData::new().with_notrap(), value, address, offset as i32);
    }

    fn mark_type(&self) -> Type {
        Type::int_with_byte_size(self.assumed().format.mark_bytes() as u16)
            .expect("it is an int's size")
    }

    /// The first word of a cell.
    pub fn load_mark(&mut self, cell: Value) -> Value {
        let (ty, mark) = (self.mark_type(), self.load_unaligned(self.mark_type(), cell, 0));
        if ty == I64 { mark } else { self.ir.ins().uextend(I64, mark) }
    }

    pub fn store_mark(&mut self, mark: Value, cell: Value) {
        self.store_unaligned(self.mark_type(), mark, cell, 0);
    }

    /// Stops unless a target lies within its bounds. False if the code that follows is not live.
    pub fn admit(&mut self, target: &Target) -> bool {
        let Some(node) = &self.sink().machine.nodes[target.node] else {
            let exit = self.exit(Stop::Outside, None);
            self.jump(exit);
            return false;
        };
        for (&arg, Interval { low, high }) in target.args.iter().zip(node.bounds.clone()) {
            if !self.interval(arg).is_within(low, high) {
                let index = self.ir.ins().iadd_imm_s(arg, low.wrapping_neg());
                self.stop_above(index, high.abs_diff(low), Stop::Outside);
            }
        }
        if let Some(order) = self.assumed().sweep.clone().filter(|order| order.node == target.node)
        {
            let (rank, sign) = order.axes[0];
            let row = match self.sink().node == order.node {
                true => self.sink().args[rank],
                false => self.register(offset_of!(Machine, row)),
            };
            let gain = self.difference(target.args[rank], row);
            let ahead = match self.constant(gain) {
                Some(gain) => self.int(gain.wrapping_mul(sign)),
                None => self.ir.ins().imul_imm_s(gain, sign),
            };
            self.stop_above(ahead, order.reach as u64, Stop::Outside);
        }
        true
    }

    /// The cell of the position itself, in a box.
    pub fn own_slot(&mut self) -> Value {
        let (node, args) = (self.sink().node, self.sink().args.clone());
        self.slot(node, false, &args, None)
    }

    /// The payload of a position within its bounds. For a key that is new it goes to `absent`, if given.
    pub fn slot(
        &mut self,
        node: usize,
        is_scratch: bool,
        args: &[Value],
        absent: Option<Block>,
    ) -> Value {
        let table = self.table(node, is_scratch);
        let (layout, base) = (table.layout.clone(), table.base.expose_provenance());
        let address = std::ptr::from_ref(table).expose_provenance();
        let term = |this: &mut Self, &Field { argument, bounds, scale, mask, .. }: &Field| {
            let index = this.ir.ins().iadd_imm_s(args[argument], bounds.low.wrapping_neg());
            let index =
                if mask == u64::MAX { index } else { this.ir.ins().band_imm_s(index, mask as i64) };
            this.ir.ins().imul_imm_s(index, scale as i64)
        };
        if layout.is_dense() {
            let base = self.int(base as i64);
            let slot = layout.fields.iter().fold(base, |slot, field| {
                let offset = term(self, field);
                self.ir.ins().iadd(slot, offset)
            });
            let Some(ty) = Type::int_with_byte_size(layout.check_bytes as u16) else { return slot };
            let key = layout.checked.iter().fold(self.int(1), |key, field| {
                let bits = term(self, field);
                self.ir.ins().bor(key, bits)
            });
            let stored = self.load_unaligned(ty, slot, 0);
            let stored = if ty == I64 { stored } else { self.ir.ins().uextend(I64, stored) };
            let differs = self.ir.ins().icmp(IntCC::NotEqual, stored, key);
            self.when_rarely(differs, |this| {
                this.when_rarely(stored, |this| {
                    let (table, none, exit) =
                        (this.int(address as i64), this.int(0), this.exit(Stop::Full, None));
                    this.store(none, table, offset_of!(Table, room));
                    this.jump(exit);
                });
                match absent {
                    Some(absent) => this.jump(absent),
                    None => this.store_unaligned(ty, key, slot, 0),
                }
            });
            return self.ir.ins().iadd_imm_s(slot, layout.check_bytes as i64);
        }
        let mut key: Vec<Value> =
            (0..layout.key_words).map(|word| self.int((word == 0).into())).collect();
        for field in &layout.fields {
            let bits = term(self, field);
            key[field.word] = self.ir.ins().bor(key[field.word], bits);
        }
        let mut hash = self.ir.ins().imul_imm_s(key[0], GOLDEN_RATIO as i64);
        for &word in &key[1..] {
            let turned = self.ir.ins().rotl_imm_u(hash, 32);
            let mixed = self.ir.ins().bxor(turned, word);
            hash = self.ir.ins().imul_imm_s(mixed, GOLDEN_RATIO as i64);
        }
        let (table, size) = (self.int(address as i64), layout.slot_bytes() as i64);
        let (shift, base) =
            (self.load(table, offset_of!(Table, shift)), self.load(table, offset_of!(Table, base)));
        let home = self.ir.ins().ushr(hash, shift);
        let offset = self.ir.ins().imul_imm_s(home, size);
        let first = self.ir.ins().iadd(base, offset);
        let probed = self.variable(first);
        let [found, other, empty, taken] = [(); 4].map(|()| self.ir.create_block());
        let header = self.loop_header();
        let slot = self.ir.use_var(probed);
        let stored = self.load_unaligned(I64, slot, 0);
        let mut differences = self.ir.ins().bxor(stored, key[0]);
        for (at, &word) in key.iter().enumerate().skip(1) {
            let stored = self.load_unaligned(I64, slot, 8 * at);
            let difference = self.ir.ins().bxor(stored, word);
            differences = self.ir.ins().bor(differences, difference);
        }
        self.fork(differences, other, found);
        self.enter(other);
        self.fork(stored, taken, absent.unwrap_or(empty));
        self.enter(taken);
        let next = self.ir.ins().iadd_imm_s(slot, size);
        let (end, base) =
            (self.load(table, offset_of!(Table, end)), self.load(table, offset_of!(Table, base)));
        let wraps = self.ir.ins().icmp(IntCC::Equal, next, end);
        let next = self.ir.ins().select(wraps, base, next);
        self.ir.def_var(probed, next);
        self.jump(header);
        self.ir.seal_block(header);
        if self.enter(empty) {
            let room = self.load(table, offset_of!(Table, room));
            let is_full = self.ir.ins().icmp_imm_s(IntCC::Equal, room, 0);
            self.stop_if(is_full, Stop::Full);
            let room = self.ir.ins().iadd_imm_s(room, -1);
            self.store(room, table, offset_of!(Table, room));
            key.iter()
                .enumerate()
                .for_each(|(at, &word)| self.store_unaligned(I64, word, slot, 8 * at));
            self.jump(found);
        }
        self.enter(found);
        self.ir.ins().iadd_imm_s(slot, 8 * key.len() as i64)
    }

    /// A cell of scratch space is emptied when another turn comes to use it.
    fn scratch_cell(&mut self, target: &Target) -> Value {
        let (turn, bytes) = (self.sink().turn, self.assumed().format.bytes);
        let level = self.ir.ins().band_imm_u(turn, (1 << LEVEL_BITS) - 1);
        let cell = self.slot(target.node, true, &[&target.args[..], &[level]].concat(), None);
        let owner = self.load_unaligned(I64, cell, bytes);
        let is_stale = self.ir.ins().icmp(IntCC::NotEqual, owner, turn);
        self.when_rarely(is_stale, |this| {
            let unknown = this.int(0);
            this.store_unaligned(I64, turn, cell, bytes);
            this.store_mark(unknown, cell);
        });
        cell
    }

    /// The value of a target that has been admitted. If it is open, `on_open` gets its cell. That must
    /// leave, or else the value is zero.
    pub fn value_of(
        &mut self,
        target: &Target,
        on_open: &mut dyn FnMut(&mut Self, Value),
    ) -> Number {
        let Sink { spills, done, cell: own, .. } = *self.sink();
        let has_table = self.node(target.node).kept.is_some();
        let is_swept = has_table && self.assumed().sweep.is_some();
        let cell = if !has_table {
            let (cell, unknown) =
                (self.ir.ins().stack_addr(I64, spills, SINGLE_USE_OFFSET), self.int(0));
            self.store_mark(unknown, cell);
            cell
        } else if target.is_scratch {
            self.scratch_cell(target)
        } else {
            self.slot(target.node, false, &target.args, None)
        };
        let [known, unsolved, empty, failed, open, after] =
            [(); 6].map(|()| self.ir.create_block());
        [unsolved, failed, open].into_iter().for_each(|block| self.ir.set_cold_block(block));
        let (value, mark) = (self.declare_number(), self.ir.declare_var(I64));
        let test = |this: &mut Self, otherwise| {
            let first = this.load_mark(cell);
            this.ir.def_var(mark, first);
            let is_known = this.ir.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, first, OPEN as i64);
            this.fork(is_known, known, otherwise);
            first
        };
        if has_table {
            self.ir.set_cold_block(empty);
            let first = test(self, unsolved);
            self.enter(unsolved);
            match is_swept {
                true => {
                    let is_own = self.ir.ins().icmp(IntCC::Equal, cell, own);
                    self.fork(is_own, open, done)
                }
                false => self.fork(first, open, empty),
            }
        } else {
            self.jump(empty);
        }
        if self.enter(empty) {
            self.call_node(target, cell);
            test(self, failed);
            self.enter(failed);
            if self.assumed().has_cycles || self.assumed().sweep.is_some() {
                self.pass_on_stop();
                self.jump(if self.assumed().has_cycles { open } else { done });
            } else {
                // Any exit will do, since the first stop is the one that counts.
                let exit = self.exit(Stop::Deep, None);
                self.jump(exit);
            }
        }
        if self.enter(open) {
            on_open(self, cell);
            if self.is_live {
                let zero = self.zero();
                self.set(&value, &zero);
                self.jump(after);
            }
        }
        self.enter(known);
        let first = self.ir.use_var(mark);
        let found = self.read_cell(cell, first);
        if !self.is_targeted(after) {
            return found;
        }
        self.set(&value, &found);
        self.jump(after);
        self.enter(after);
        let merged = self.get(&value);
        self.bounded(merged[0], self.interval(found[0]).hull(Interval::point(0)));
        merged
    }

    fn call_node(&mut self, target: &Target, cell: Value) {
        let mut turn = self.sink().turn;
        if self.assumed().rows.is_none() {
            turn = self.int(0);
        } else if !target.is_scratch && self.node(target.node).kept.is_some() {
            let level = self.ir.ins().band_imm_u(turn, (1 << LEVEL_BITS) - 1);
            let level = self.ir.ins().iadd_imm_s(level, 1);
            self.stop_above(level, self.assumed().levels as u64 - 1, Stop::Levels);
            let last = self.register(offset_of!(Machine, last_turn));
            let fresh = self.ir.ins().iadd_imm_s(last, 1 << LEVEL_BITS);
            self.set_register(offset_of!(Machine, last_turn), fresh);
            turn = self.ir.ins().bor(fresh, level);
        }
        let id = self.sink().ids[target.node].expect("it has been admitted");
        let callee = self.linker.import(id, self.ir.func);
        // A function can always reach itself by a relative call.
        self.ir.func.dfg.ext_funcs[callee].colocated = target.node == self.sink().node;
        let args = [&[cell], &target.args[..], &[turn]].concat();
        self.around_call(|this| _ = this.ir.ins().call(callee, &args));
    }

    /// No float register outlives a call. A sum that did would be kept in memory for the whole of its loop.
    pub fn around_call<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let (floats, spills) = (self.floats(), self.sink().spills);
        let (mut places, mut offset) = (Vec::new(), 0);
        for variable in floats {
            let value = self.ir.use_var(variable);
            let (ty, address) =
                (self.ir.func.dfg.value_type(value), self.ir.ins().stack_addr(I64, spills, offset));
            self.store_unaligned(ty, value, address, 0);
            places.push((variable, ty, offset));
            offset += ty.bytes() as i32;
        }
        let result = call(self);
        for (variable, ty, offset) in places {
            let address = self.ir.ins().stack_addr(I64, spills, offset);
            let value = self.load_unaligned(ty, address, 0);
            self.ir.def_var(variable, value);
        }
        result
    }
}
