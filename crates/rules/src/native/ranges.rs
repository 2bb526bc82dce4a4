//! Running an affine loop a stretch of iterations at a time.
//!
//! The body runs once, for the stretch's first iteration, and every varying value carries its
//! slope. The stretch starts as the rest of the loop. Each comparison cuts it short where its
//! result would change, and each sum or product where it would overflow. So the whole stretch takes
//! the same path, and each move on that path becomes one range. A fault always falls on the first
//! iteration of some stretch, just as it would one iteration at a time.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;

use super::builder::{Binding, Builder, Loop, Stretch, Val};
use crate::analysis::{Induction, Node, any_node};
use crate::ir::{Comparison, Op, Stmt};
use crate::runtime::table;

impl Builder<'_> {
    /// Starts a stretch of at most `more` iterations after this one.
    pub fn begin_stretch(&mut self, more: Value, inductions: &[Induction], body: &[Stmt]) {
        let (more, unreached) = (self.variable(more), self.int(0));
        let mut counts = Vec::new();
        any_node(body, &mut |node| {
            counts.extend(
                matches!(node, Node::Stmt(Stmt::Offer(_))).then(|| self.variable(unreached)),
            );
            false
        });
        self.stretch = Some(Stretch { more, counts, reached: Vec::new() });
        for induction in inductions {
            let (step, zero) = (self.expr(induction.step).bits, self.int(0));
            let slope =
                if induction.is_falling { self.slope_of(Op::Subtract, zero, step) } else { step };
            self.frame.bindings[induction.local] =
                Some(Binding::Variable(self.variable_of(induction.local), Some(slope)));
        }
    }

    /// Runs the body, and fills in its ranges' counts. If the loop goes on, the code that follows is
    /// live, and this gives how many iterations after the first were covered.
    pub fn run_stretch(
        &mut self,
        inductions: &[Induction],
        body: &[Stmt],
        done: Block,
    ) -> Option<Value> {
        let (next, broken) = (self.ir.create_block(), self.ir.create_block());
        self.loops.push(Loop { next, done: broken });
        self.statements(body);
        self.loops.pop();
        self.jump(next);
        let stretch = self.stretch.take().expect("a stretch has begun");
        let mut slopes = Vec::new();
        for Induction { local, .. } in inductions {
            if let Some(Binding::Variable(variable, slope)) = &mut self.frame.bindings[*local] {
                slopes.extend(slope.take().map(|slope| (*variable, slope)));
            }
        }

        if self.enter(broken) {
            let none = self.int(0);
            self.fill_counts(&stretch, none);
            self.jump(done);
        }
        let more = self.enter(next).then(|| {
            let more = self.ir.use_var(stretch.more);
            self.fill_counts(&stretch, more);
            for (variable, slope) in slopes {
                // The body's own step was checked over the whole stretch, so this cannot overflow.
                let (value, steps) = (self.ir.use_var(variable), self.ir.ins().imul(slope, more));
                let value = self.ir.ins().iadd(value, steps);
                self.ir.def_var(variable, value);
            }
            more
        });
        self.kernel.iter_mut().for_each(|sink| sink.pending.clear());
        more
    }

    /// Notes that the range whose record is at `start` has been written, but for its count.
    pub fn await_count(&mut self, start: Value, chance: Option<Value>) {
        let chance = chance.map(|number| self.variable(number));
        let place = self.ir.ins().iadd_imm_s(start, 1);
        let stretch = self.stretch.as_mut().expect("a range is written in a stretch");
        self.ir.def_var(stretch.counts[stretch.reached.len()], place);
        stretch.reached.push(chance);
    }

    /// The slope of `result`, which `op` made from operands of which one or both vary.
    pub fn follow_slope(&mut self, op: Op, left: Val, right: Val, result: Value) -> Option<Value> {
        let zero = self.int(0);
        let (a, b) =
            ((left.bits, left.slope.unwrap_or(zero)), (right.bits, right.slope.unwrap_or(zero)));
        let slope = match op {
            Op::Compare(comparison) => {
                self.keep_steady(comparison, a, b);
                return None;
            }
            Op::Min | Op::Max => {
                let comparison = if op == Op::Min {
                    Comparison::LessOrEqual
                } else {
                    Comparison::GreaterOrEqual
                };
                self.keep_steady(comparison, a, b);
                let is_left = self.ir.ins().icmp(IntCC::Equal, result, a.0);
                return Some(self.ir.ins().select(is_left, a.1, b.1));
            }
            Op::Abs => {
                self.keep_steady(Comparison::GreaterOrEqual, a, (zero, zero));
                let (is_same, opposite) = (
                    self.ir.ins().icmp(IntCC::Equal, result, a.0),
                    self.slope_of(Op::Subtract, zero, a.1),
                );
                self.ir.ins().select(is_same, a.1, opposite)
            }
            Op::Add | Op::Subtract => self.slope_of(op, a.1, b.1),
            Op::Multiply if left.slope.is_some() => self.slope_of(op, a.1, b.0),
            Op::Multiply => self.slope_of(op, a.0, b.1),
            _ => unreachable!("{op:?} is not affine"),
        };
        self.keep_fitting(result, slope);
        Some(slope)
    }

    /// A slope that overflows leaves a stretch of one iteration, in which it plays no part.
    fn slope_of(&mut self, op: Op, a: Value, b: Value) -> Value {
        let (slope, overflow) = self.overflowing(op, a, b);
        if let Some(overflow) = overflow {
            let (more, none) = (self.ir.use_var(self.more()), self.int(0));
            let more = self.ir.ins().select(overflow, none, more);
            self.ir.def_var(self.more(), more);
        }
        slope
    }

    fn keep_fitting(&mut self, value: Value, slope: Value) {
        let more = self.ir.use_var(self.more());
        let overflows = if self.constant(slope) == Some(-1) {
            vec![self.overflowing(Op::Subtract, value, more).1]
        } else {
            let (growth, overflow) = self.overflowing(Op::Multiply, slope, more);
            vec![overflow, self.overflowing(Op::Add, value, growth).1]
        };
        if let Some(overflow) =
            overflows.into_iter().flatten().reduce(|a, b| self.ir.ins().bor(a, b))
        {
            self.when_rarely(overflow, |this| {
                let more = this.pure_service(table::FITTING, [value, slope, more]);
                this.ir.def_var(this.more(), more);
            });
        }
    }

    /// Each side is a value and its slope.
    fn keep_steady(&mut self, comparison: Comparison, a: (Value, Value), b: (Value, Value)) {
        let args = [self.int(comparison as i64), a.0, a.1, b.0, b.1, self.ir.use_var(self.more())];
        let more = self.pure_service(table::STEADY, args);
        self.ir.def_var(self.more(), more);
    }

    /// Ends the stretch where an int comes to be in a list, or out of it.
    pub fn keep_outside(&mut self, list: Value, int: Value, slope: Value) {
        let more = self.ir.use_var(self.more());
        let more = self.service(table::STEADY_OUTSIDE, [list, int, slope, more]);
        self.ir.def_var(self.more(), more);
    }

    fn fill_counts(&mut self, stretch: &Stretch, more: Value) {
        let count = self.ir.ins().iadd_imm_s(more, 1);
        if self.kernel.is_some() {
            return self.fold_ranges(count);
        }
        for (&place, &chance) in stretch.counts.iter().zip(&stretch.reached) {
            let place = self.ir.use_var(place);
            self.when(place, |this| {
                this.write(place, &[count]);
                if let Some(chance) = chance.map(|chance| this.ir.use_var(chance)) {
                    this.service(table::REPEAT, [chance, more]);
                }
            });
        }
    }

    fn more(&self) -> Variable {
        self.stretch.as_ref().expect("a value varies only in a stretch").more
    }
}
