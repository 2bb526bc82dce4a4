//! Reading a position, and writing the records of its offer.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use gunbai_game::Ending;
use gunbai_game::record::{Header, Kind};

use super::builder::{Builder, Val};
use crate::analysis::has_offer;
use crate::ir::{Builtin, Expr, Offer, Stmt};
use crate::runtime::{Context, table};
use crate::source::Span;
use crate::types::Type;

impl Builder<'_> {
    /// The body of a state. It returns how many words it wrote.
    pub fn state(&mut self, position: Value) {
        let function = self.frame.function;
        for local in 0..function.params.len() {
            let word = self.load(position, 8 * (self.module.first_argument() + local));
            if function.locals[local].ty == Type::Int {
                self.bind(local, word.into());
            } else {
                let list = self.fallible_service(table::RECALL, [word], Span::default());
                self.bind(local, Val { is_owned: true, ..list.into() });
            }
        }
        self.statements(&function.body);
        if !self.is_live {
            return;
        }
        if has_offer(function, |offer| offer.kind.is_chance()) {
            let can_decide = has_offer(function, |offer| !offer.kind.is_chance());
            let args = [
                self.ir.use_var(self.written),
                self.int(self.module.width() as i64),
                self.int(can_decide.into()),
            ];
            self.fallible_service(table::SETTLE, args, function.span);
        }
        self.leave_state();
    }

    /// The header is written last, when its parts have been counted.
    pub fn offer(&mut self, offer: &Offer) {
        let after = self.ir.create_block();
        let mut chance = self.int(0);
        if offer.kind.is_chance() {
            let probability = match &offer.probability {
                Some(probability) => self.borrowed(probability).bits,
                None => self.int(0),
            };
            chance = self.fallible_service(table::CHANCE, [probability], offer.span);
            let possible = self.ir.create_block();
            self.fork(chance, possible, after);
            self.enter(possible);
        }
        let is_range = self.stretch.is_some();
        let header = match is_range {
            true => self.int(Header::range_of(offer.kind, offer.line).word()),
            false => self.int(Header::new(offer.kind, None, offer.line, 0).word()),
        };
        self.ir.def_var(self.header, header);
        let start = self.ir.use_var(self.written);
        let parts_start = self.ir.ins().iadd_imm_s(start, 1 + i64::from(is_range));
        self.ir.def_var(self.written, parts_start);

        self.statements(&offer.target);
        if !offer.target.iter().any(|statement| matches!(statement, Stmt::Part(..))) {
            self.reserve(0);
        }
        let header = self.ir.use_var(self.header);
        self.write(start, &[header]);
        if is_range {
            self.await_count(start, (offer.kind != Kind::Move).then_some(chance));
        }
        if let Some(amount) = &offer.score {
            self.score_branch(start, amount);
        }
        self.jump(after);
        self.enter(after);
    }

    fn score_branch(&mut self, record: Value, score: &Expr) {
        let amount = match score.widened() {
            Some(int) => {
                let Val { bits, slope, .. } = self.expr(int);
                if let Some(slope) = slope {
                    self.service(table::SCORE_LINE, [record, bits, slope]);
                }
                let ratio = self.builtin(Builtin::Widen, vec![bits], score);
                self.borrow(ratio)
            }
            None => self.borrowed(score),
        };
        self.service(table::SCORE_BRANCH, [record, amount.bits]);
    }

    pub fn part(&mut self, state: usize, args: &[Expr]) {
        let zero = self.int(0);
        let (mut words, mut steps) =
            (vec![zero; self.module.width()], vec![zero; self.module.width()]);
        words[0] = self.int(state as i64);

        for (place, arg) in args.iter().enumerate() {
            let value = self.borrowed(arg);
            let at = self.module.first_argument() + place;
            steps[at] = value.slope.unwrap_or(zero);
            words[at] = match arg.ty {
                Type::Int => value.bits,
                _ => self.fallible_service(table::INTERN, [value.bits], arg.span),
            };
        }
        words.extend(self.stretch.as_ref().map_or(&[][..], |_| &steps));
        let start = self.reserve(words.len());
        self.write(start, &words);
        self.add_to_header(Header::ONE_PART);
    }

    pub fn finish(&mut self, ending: Ending) {
        self.add_to_header(Header::only_ending(ending));
    }

    pub fn end(&mut self, ending: Ending, line: u32) {
        if has_offer(self.frame.function, |offer| offer.score.is_some() || offer.kind.is_chance()) {
            self.service(table::WITHDRAW, []);
        }
        let (start, header) =
            (self.int(0), self.int(Header::new(Kind::End, Some(ending), line, 0).word()));
        self.ir.def_var(self.written, start);
        self.reserve(1);
        self.write(start, &[header]);
        self.leave_state();
    }

    /// Stores words from index `start` of the offer, which must have been reserved.
    pub fn write(&mut self, start: Value, words: &[Value]) {
        let base = self.field(offset_of!(Context, words));
        let address = self.word_at(base, start);
        words.iter().enumerate().for_each(|(at, &word)| self.store(word, address, 8 * at));
    }

    /// Makes room up to `count` more words, counts them as written, and gives their index.
    fn reserve(&mut self, count: usize) -> Value {
        let start = self.ir.use_var(self.written);
        let (end, capacity) = (
            self.ir.ins().iadd_imm_s(start, count as i64),
            self.field(offset_of!(Context, capacity)),
        );
        let is_full = self.ir.ins().icmp(IntCC::UnsignedGreaterThan, end, capacity);
        self.when_rarely(is_full, |this| {
            _ = this.fallible_service(table::GROW_OFFER, [end], this.frame.function.span)
        });
        self.ir.def_var(self.written, end);
        start
    }

    fn add_to_header(&mut self, field: Header) {
        let header = self.ir.use_var(self.header);
        let header = self.ir.ins().iadd_imm_s(header, field.word());
        self.ir.def_var(self.header, header);
    }

    fn leave_state(&mut self) {
        let (written, mut exit) = (self.ir.use_var(self.written), self.frame.exit);
        self.carry(written.into(), &mut exit);
    }
}
