//! The ways to compile a loop: as ranges of moves, unrolled, by the bits of a set, or plainly.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::builder::{Builder, Loop, Val};
use super::kernel::has_single_targets;
use crate::analysis::{
    BitTest, FEW_ITERATIONS, Induction, Interval, Node, any_node, bit_test, has_loop, inductions,
    inductions_of_any, inductions_of_kernel, is_short_loop,
};
use crate::ir::{Expr, For, Op, Stmt};
use crate::kernel::machine::{LONG_LOOP, Stop};
use crate::stretch::MOST_MORE;

/// What an option takes in a kernel, in nodes of the tree.
const OPTION_NODES: i128 = 40;
const MOST_UNROLLED: i128 = 64;

impl Builder<'_> {
    pub fn for_loop(&mut self, each: &For) {
        let (low, high) = (self.expr(&each.low).bits, self.expr(&each.high).bits);
        let (module, function, done) = (self.module, self.frame.function, self.ir.create_block());
        let plain = inductions(module, function, Some(each.local), None, &each.body);
        let mut affine =
            self.ranged(Some(each.local), None, &each.body).filter(|_| !self.is_unmetered(each));
        let test = bit_test(function, each).filter(|test| {
            let places = self
                .interval(low)
                .hull(self.interval(high))
                .apply(Op::Add, Interval::point(test.offset));
            let is_unrolled =
                has_loop(&each.body) && self.ir.func.dfg.num_insts() < self.unrolls_until;
            self.linker.is_kernel
                && !is_unrolled
                && places.is_some_and(|places| places.is_within(0, 62))
        });
        if let Some(test) = test {
            return self.bit_loop(each, test, (low, high), done);
        }
        if let Some((low, high)) = self.constant(low).zip(self.constant(high)) {
            let iterations = each.iterations(low, high);
            let is_single = match &self.kernel {
                None if self.linker.is_metered => self.is_unmetered(each),
                None => plain.is_none() || iterations <= FEW_ITERATIONS,
                Some(sink) => affine.is_none() || iterations < sink.long_range.into(),
            };
            if is_single && self.may_unroll(&each.body, iterations) {
                return self.unroll(each, low, iterations as i64, done);
            }
        }

        let entered = self.ir.create_block();
        let code =
            if each.inclusive { IntCC::SignedLessThanOrEqual } else { IntCC::SignedLessThan };
        let has_iterations = self.ir.ins().icmp(code, low, high);
        self.fork(has_iterations, entered, done);
        self.enter(entered);
        // Counting to the last value, and not past it, cannot overflow.
        let last = self.ir.ins().iadd_imm_s(high, -i64::from(!each.inclusive));
        let (least, most) = (self.interval(low).low, self.interval(high).high);
        let values = Interval::new(least, most.saturating_sub((!each.inclusive).into()).max(least));
        if self.kernel.is_none() {
            return self.counted_loop(each, (low, last, values), affine, done);
        }
        let more = self.ir.ins().isub(last, low);
        if let Ok(spread) = values.spread().try_into() {
            self.bounded(more, Interval::new(0, spread));
        }
        let long = self.sink().long_range - 1;
        if affine.is_some() && !self.assumed().has_ranges {
            self.refuse_long_range(more, &each.body);
        } else if affine.is_some() && values.spread() >= long as u64 {
            let is_long = self.ir.ins().icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, more, long);
            let (ranged, after) = (affine.take(), self.ir.create_block());
            self.when(is_long, |this| {
                this.counted_loop(each, (low, last, values), ranged, after);
                this.jump(done);
            });
        } else if !self.assumed().has_long_loops {
            self.stop_above(more, LONG_LOOP as u64, Stop::LongLoop);
        }
        self.counted_loop(each, (low, last, values), None, done);
    }

    /// Whether a loop in metered code counts no steps. It has no ranges either, even if it is not unrolled.
    fn is_unmetered(&self, each: &For) -> bool {
        self.linker.is_metered
            && is_short_loop(self.module, self.frame.function, each, &self.runtime.globals)
    }

    /// Only the iterations that pass `test`. The places of their bits lie from 0 to 62.
    fn bit_loop(&mut self, each: &For, test: BitTest, (low, high): (Value, Value), done: Block) {
        let (set, ones) = (self.expr(test.set).bits, self.int(-1));
        let passing = if test.is_set { set } else { self.ir.ins().bnot(set) };
        let [from, beyond] = [(low, 0), (high, each.inclusive.into())].map(|(end, more)| {
            let place = self.ir.ins().iadd_imm_s(end, test.offset + more);
            self.ir.ins().ishl(ones, place)
        });
        let within = self.ir.ins().band_not(from, beyond);
        let all = self.ir.ins().band(passing, within);
        let (left, entered) = (self.variable(all), self.ir.create_block());
        let header = self.loop_header();
        let bits = self.ir.use_var(left);
        self.fork(bits, entered, done);
        self.enter(entered);
        let (place, less) = (self.ir.ins().ctz(bits), self.ir.ins().iadd_imm_s(bits, -1));
        let (current, rest) =
            (self.ir.ins().iadd_imm_s(place, -test.offset), self.ir.ins().band(bits, less));
        self.ir.def_var(left, rest);
        let most = self.interval(high).high - i64::from(!each.inclusive);
        self.bounded(current, Interval::new(self.interval(low).low, most));
        self.bind(each.local, current.into());
        if self.iterate(&each.body, done) {
            if has_loop(&each.body) {
                self.poll();
            }
            self.jump(header);
        }
        self.ir.seal_block(header);
        self.enter(done);
    }

    /// The variables that a loop steps, if it is to be ranges wherever it is long.
    fn ranged<'s>(
        &self,
        counter: Option<usize>,
        condition: Option<&Expr>,
        body: &'s [Stmt],
    ) -> Option<Vec<Induction<'s>>> {
        let (module, function) = (self.module, self.frame.function);
        match &self.kernel {
            Some(_) if !has_single_targets(body) => None,
            Some(_) if self.kind_of_value().is_impartial() => {
                inductions(module, function, counter, condition, body)
            }
            Some(_) if self.sink().machine.job.counts_scores => {
                inductions_of_kernel(module, function, counter, condition, body)
            }
            _ => inductions_of_any(module, function, counter, condition, body),
        }
    }

    /// It has at least one iteration, and its counter has these `values`.
    fn counted_loop(
        &mut self,
        each: &For,
        (low, last, values): (Value, Value, Interval),
        affine: Option<Vec<Induction>>,
        done: Block,
    ) {
        let counter = self.variable(low);
        let header = self.loop_header();
        let current = self.ir.use_var(counter);
        self.bounded(current, values);
        let covered = match &affine {
            Some(inductions) => {
                let (left, most) = (self.ir.ins().isub(last, current), self.int(MOST_MORE));
                let more = self.ir.ins().umin(left, most);
                self.begin_stretch(more, inductions, &each.body);
                let slope = Some(self.int(1));
                self.bind(each.local, Val { slope, ..current.into() });
                self.run_stretch(inductions, &each.body, done)
                    .map(|more| self.ir.ins().iadd(current, more))
            }
            None => {
                self.bind(each.local, current.into());
                self.iterate(&each.body, done).then_some(current)
            }
        };
        if let Some(covered) = covered {
            // A kernel's innermost loops are known to be short, and so need not look at the clock.
            let is_short =
                self.kernel.is_some() && affine.is_none() && !self.assumed().has_long_loops;
            if (!is_short || has_loop(&each.body)) && !self.is_unmetered(each) {
                self.poll();
            }
            let next: Value = self.ir.ins().iadd_imm_s(covered, 1);
            self.ir.def_var(counter, next);
            let has_more = self.ir.ins().icmp(IntCC::NotEqual, covered, last);
            self.fork(has_more, header, done);
        }
        self.ir.seal_block(header);
        self.enter(done);
    }

    pub fn while_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        let mut affine = self.ranged(None, Some(condition), body);
        let is_refused = self.kernel.is_some() && !self.assumed().has_ranges;
        let count = affine.take_if(|_| is_refused).map(|_| {
            let zero = self.int(0);
            self.variable(zero)
        });
        let (header, entered, done) =
            (self.loop_header(), self.ir.create_block(), self.ir.create_block());
        if let Some(inductions) = &affine {
            let more = self.int(MOST_MORE);
            self.begin_stretch(more, inductions, body);
        }
        self.branch(condition, entered, done);
        self.enter(entered);
        if let Some(count) = count.filter(|_| self.is_live) {
            let (earlier, one) = (self.ir.use_var(count), self.int(1));
            self.refuse_long_range(earlier, body);
            self.count_up(count, one);
        }
        match &affine {
            Some(inductions) => _ = self.run_stretch(inductions, body, done),
            None => _ = self.iterate(body, done),
        }
        if self.is_live {
            self.poll();
            self.jump(header);
        }
        self.ir.seal_block(header);
        self.enter(done);
    }

    /// One pass over a body. True if another can follow.
    fn iterate(&mut self, body: &[Stmt], done: Block) -> bool {
        let next = self.ir.create_block();
        self.loops.push(Loop { next, done });
        self.statements(body);
        self.loops.pop();
        self.jump(next);
        self.enter(next)
    }

    /// Unrolling makes the counter a constant, which removes most of the work from a loop over the
    /// cells of a small board.
    fn may_unroll(&mut self, body: &[Stmt], iterations: i128) -> bool {
        if iterations <= MOST_UNROLLED && self.ir.func.dfg.num_insts() < self.unrolls_until {
            return true;
        }
        let (mut nodes, option) = (0, if self.kernel.is_some() { OPTION_NODES } else { 1 });
        any_node(body, &mut |node| {
            nodes += if let Node::Stmt(Stmt::Part(..)) = node { option } else { 1 };
            false
        });
        let left = self.unrolling_left as i128 - nodes * iterations;
        let is_suited = !has_loop(body) && left >= 0;
        if is_suited {
            self.unrolling_left = left as usize;
        }
        is_suited
    }

    fn unroll(&mut self, each: &For, low: i64, iterations: i64, done: Block) {
        for iteration in 0..iterations {
            let counter = self.int(low + iteration);
            self.bind(each.local, counter.into());
            if !self.iterate(&each.body, done) {
                break;
            }
        }
        self.jump(done);
        self.enter(done);
    }
}
