//! The three ways to compile a loop: as ranges of moves, unrolled, or plainly.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::builder::{Builder, Loop, Val};
use super::ranges::MOST_MORE;
use crate::analysis::{FEW_ITERATIONS, Node, any_node, inductions, inductions_of_any};
use crate::ir::{Expr, For, Stmt};

impl Builder<'_> {
    pub fn for_loop(&mut self, each: &For) {
        let (low, high) = (self.expr(&each.low).bits, self.expr(&each.high).bits);
        let affine =
            inductions(self.module, self.frame.function, Some(each.local), None, &each.body);
        let done = self.ir.create_block();
        if let Some((low, high)) = self.constant(low).zip(self.constant(high)) {
            let iterations =
                (i128::from(high) - i128::from(low) + i128::from(each.inclusive)).max(0);
            if (affine.is_none() || iterations <= FEW_ITERATIONS)
                && self.may_unroll(&each.body, iterations)
            {
                return self.unroll(each, low, iterations as i64, done);
            }
        }

        let (module, function) = (self.module, self.frame.function);
        let affine = affine
            .or_else(|| inductions_of_any(module, function, Some(each.local), None, &each.body));
        let entered = self.ir.create_block();
        let code =
            if each.inclusive { IntCC::SignedLessThanOrEqual } else { IntCC::SignedLessThan };
        let has_iterations = self.ir.ins().icmp(code, low, high);
        self.fork(has_iterations, entered, done);
        self.enter(entered);
        // Counting to the last value, and not past it, cannot overflow.
        let (last, counter) =
            (self.ir.ins().iadd_imm_s(high, -i64::from(!each.inclusive)), self.variable(low));
        let header = self.loop_header();
        let current = self.ir.use_var(counter);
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
            let (again, is_last) =
                (self.ir.create_block(), self.ir.ins().icmp(IntCC::Equal, covered, last));
            self.fork(is_last, done, again);
            self.enter(again);
            let next: Value = self.ir.ins().iadd_imm_s(covered, 1);
            self.ir.def_var(counter, next);
        }
        self.close_loop(header, done);
    }

    pub fn while_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        let affine =
            inductions_of_any(self.module, self.frame.function, None, Some(condition), body);
        let (header, entered, done) =
            (self.loop_header(), self.ir.create_block(), self.ir.create_block());
        if let Some(inductions) = &affine {
            let more = self.int(MOST_MORE);
            self.begin_stretch(more, inductions, body);
        }
        self.branch(condition, entered, done);
        self.enter(entered);
        match &affine {
            Some(inductions) => _ = self.run_stretch(inductions, body, done),
            None => _ = self.iterate(body, done),
        }
        self.close_loop(header, done);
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

    fn close_loop(&mut self, header: Block, done: Block) {
        if self.is_live {
            self.poll();
            self.jump(header);
        }
        self.ir.seal_block(header);
        self.enter(done);
    }

    /// Unrolling makes the counter a constant, which removes most of the work from a loop over the
    /// cells of a small board.
    fn may_unroll(&mut self, body: &[Stmt], iterations: i128) -> bool {
        let mut nodes = 0;
        let is_unsuited = any_node(body, &mut |node| {
            nodes += 1;
            matches!(node, Node::Stmt(Stmt::For(_) | Stmt::While(..)))
        });
        let left = self.unrolling_left as i128 - nodes * iterations;
        if !is_unsuited && left >= 0 {
            self.unrolling_left = left as usize;
        }
        !is_unsuited && left >= 0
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
