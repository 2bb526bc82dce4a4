//! Grundy values: the set of a position's options' values, and the least that is not in it.
//!
//! A position that says `win` has the value -1. A move there loses at once, and so is left out.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, Value};
use gunbai_game::Ending;
use gunbai_game::kernel::Reason;
use gunbai_game::record::Kind;

use crate::analysis::{Node, any_node};
use crate::ir::{Expr, Offer, Stmt};
use crate::kernel::machine::{Machine, Stop};
use crate::native::builder::Builder;

/// Up to this bound the set is the low half of a word, and -1 falls in the high half.
const BITS: usize = 32;
/// Beyond it the set is a byte for each value, after this many for -1.
const BEFORE: usize = 16;
const CLEARED_AT_ONCE: usize = 128;
const ALL_MARKED: i64 = 0x0101_0101_0101_0101;

impl Builder<'_> {
    pub fn reset_marks(&mut self) {
        let bound = self.assumed().mex_bound;
        if bound <= BITS {
            return;
        }
        let slot = self.sink().marks.unwrap_or_else(|| self.stack_slot(BEFORE + bound + 8));
        self.sink_mut().marks = Some(slot);
        let (marks, zero) = (self.ir.ins().stack_addr(I64, slot, BEFORE as i32), self.int(0));
        self.store(zero, marks, bound);
        let (zeros, count) =
            (self.ir.ins().splat(I64X2, zero), self.int((bound / CLEARED_AT_ONCE) as i64));
        self.repeat(count, |this, index| {
            let offset = this.ir.ins().imul_imm_u(index, CLEARED_AT_ONCE as i64);
            let start = this.ir.ins().iadd(marks, offset);
            (0..CLEARED_AT_ONCE)
                .step_by(16)
                .for_each(|at| this.store_unaligned(I64X2, zeros, start, at));
        });
    }

    pub fn grundy_offer(&mut self, offer: &Offer) {
        if offer.kind != Kind::Move {
            return self.decline(Reason::NoGrundyValue, offer.line);
        }
        let (tally, zero) = (self.sink().tally.clone(), self.int(0));
        self.ir.def_var(tally.xor, zero);
        self.statements(&offer.target);
        if !self.is_live {
            return;
        }
        offer.score.iter().for_each(|score| _ = self.score(score));
        let (value, one) = (self.ir.use_var(tally.xor), self.int(1));
        match self.sink().marks {
            Some(slot) => {
                let marks = self.ir.ins().stack_addr(I64, slot, BEFORE as i32);
                let mark = self.ir.ins().iadd(marks, value);
                self.store_unaligned(I8, one, mark, 0);
            }
            None => {
                let (set, bit) = (self.ir.use_var(tally.best[0]), self.ir.ins().ishl(one, value));
                let set = self.ir.ins().bor(set, bit);
                self.ir.def_var(tally.best[0], set);
            }
        }
    }

    /// One part of a move's sum.
    pub fn grundy_part(&mut self, state: usize, args: &[Expr]) {
        let (target, _) = self.target(2 * state, args);
        if self.sink().is_dry || !self.admit(&target) {
            return;
        }
        let value = self.value_of(&target, &mut |this, _| {
            let exit = this.exit(Stop::Cycle, None);
            this.jump(exit);
        })[0];
        let (variable, earlier) = (self.sink().tally.xor, self.ir.use_var(self.sink().tally.xor));
        let mut sum: Value = self.ir.ins().bxor(earlier, value);
        let is_win = |node: Node| matches!(node, Node::Stmt(Stmt::End(Ending::Win, _)));
        let may_win =
            self.module.states.iter().any(|state| any_node(&state.body, &mut |node| is_win(node)));
        if may_win && self.constant(earlier) != Some(0) {
            let signs = self.ir.ins().bor(earlier, value);
            let is_won = self.ir.ins().sshr_imm_u(signs, 63);
            sum = self.ir.ins().bor(sum, is_won);
        }
        self.ir.def_var(variable, sum);
    }

    pub fn end_grundy(&mut self, ending: Ending, line: u32) {
        if ending != Ending::Win {
            return self.decline(Reason::NoGrundyValue, line);
        }
        let won = self.int(-1);
        self.set_register(offset_of!(Machine, has_met_win), won);
        self.write_cell(vec![won]);
        self.jump(self.sink().done);
    }

    pub fn store_mex(&mut self) {
        let mex = match self.sink().marks {
            None => {
                let set = self.ir.use_var(self.sink().tally.best[0]);
                let gaps = self.ir.ins().bnot(set);
                self.ir.ins().ctz(gaps)
            }
            Some(slot) => {
                let (marks, zero) =
                    (self.ir.ins().stack_addr(I64, slot, BEFORE as i32), self.int(0));
                let (counter, found) = (self.variable(zero), self.ir.create_block());
                let header = self.loop_header();
                let start = self.ir.use_var(counter);
                let (address, next) =
                    (self.ir.ins().iadd(marks, start), self.ir.ins().iadd_imm_s(start, 8));
                let word = self.load(address, 0);
                self.ir.def_var(counter, next);
                let is_full = self.ir.ins().icmp_imm_s(IntCC::Equal, word, ALL_MARKED);
                self.fork(is_full, header, found);
                self.ir.seal_block(header);
                self.enter(found);
                let gaps = self.ir.ins().bxor_imm_s(word, ALL_MARKED);
                let bits = self.ir.ins().ctz(gaps);
                let bytes = self.ir.ins().ushr_imm_u(bits, 3);
                self.ir.ins().iadd(start, bytes)
            }
        };
        self.stop_above(mex, self.assumed().mex_bound as u64 - 1, Stop::Narrow);
        self.write_cell(vec![mex]);
        self.jump(self.sink().done);
    }
}
