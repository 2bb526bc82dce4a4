//! The ways to lower a loop: unrolled, a [stretch](crate::stretch) of iterations at a time, or plainly.

use super::super::instruction::{Address, Instruction, MORE, Register};
use super::{Lowering, Value};
use crate::analysis::{
    Induction, Node, any_node, has_loop, inductions_of_any, is_short_loop, nodes,
};
use crate::ir::{Comparison, Expr, For, Op, Stmt};
use crate::stretch::MOST_MORE;

pub(super) struct Loop {
    pub next: Address,
    pub done: Address,
}

/// The iterations that one pass over a loop's body stands for.
pub(super) struct Stretch {
    /// For each offer in the body that has not been lowered, a register for where its record starts.
    pub records: Vec<Register>,
    /// For each that has been: that register and, unless it is a move, the number of its probability.
    pub ranges: Vec<(Register, Option<Register>)>,
}

impl Lowering<'_> {
    pub(super) fn for_loop(&mut self, each: &For) {
        let (low, high) = (self.expr(&each.low), self.expr(&each.high));
        let (module, function, done) = (self.module, self.frame.function, self.label());
        let is_short = is_short_loop(module, function, each, &self.context.globals);
        let affine = inductions_of_any(module, function, Some(each.local), None, &each.body)
            .filter(|_| !is_short);
        if (is_short || (affine.is_none() && !self.program.is_metered))
            && let Some((low, high)) = self.constant(low.register).zip(self.constant(high.register))
            && self.may_unroll(&each.body, each.iterations(low, high))
        {
            for iteration in 0..each.iterations(low, high) as i64 {
                let counter = self.int(low + iteration);
                self.bind(each.local, counter.into());
                self.iterate(&each.body, done);
            }
            self.place(done);
            return;
        }

        let comparison = if each.inclusive { Comparison::LessOrEqual } else { Comparison::Less };
        self.jump_if(comparison, [low.register, high.register], false, done);
        // Counting to the last value, and not past it, cannot overflow.
        let beyond = self.int((!each.inclusive).into());
        let last = self.arithmetic(Op::Subtract, [high, beyond.into()], None, each.high.span);
        let last = if last.is_volatile { self.copied(last.register) } else { last.register };
        let (counter, body) = (self.copied(low.register), self.label());
        self.place(body);
        match affine {
            Some(inductions) => {
                self.emit(Instruction::Stretch { counter, last });
                self.begin_stretch(&inductions, &each.body);
                let slope = self.int(1);
                self.bind(each.local, Value { slope: Some(slope), ..counter.into() });
                self.run_stretch(&inductions, &each.body, done);
                self.emit(Instruction::Advance { variable: counter, slope });
            }
            None => {
                self.bind(each.local, counter.into());
                self.iterate(&each.body, done);
            }
        }
        self.emit(Instruction::Next { counter, last, body, polls: !is_short });
        self.place(done);
    }

    pub(super) fn while_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        let affine =
            inductions_of_any(self.module, self.frame.function, None, Some(condition), body);
        let (start, done) = (self.label(), self.label());
        self.place(start);
        if let Some(inductions) = &affine {
            let most = self.int(MOST_MORE);
            self.copy(MORE, most);
            self.begin_stretch(inductions, body);
        }
        self.branch(condition, false, done);
        match &affine {
            Some(inductions) => self.run_stretch(inductions, body, done),
            None => self.iterate(body, done),
        }
        self.emit(Instruction::Poll);
        self.jump(start);
        self.place(done);
    }

    fn iterate(&mut self, body: &[Stmt], done: Address) {
        let next = self.label();
        self.loops.push(Loop { next, done });
        self.statements(body);
        self.loops.pop();
        self.place(next);
    }

    /// Unrolling makes the counter a constant, which removes most of the work from a loop over the cells of
    /// a small board.
    fn may_unroll(&mut self, body: &[Stmt], iterations: i128) -> bool {
        let left = self.unrolling_left as i128 - nodes(body).max(1) as i128 * iterations;
        let is_suited = left >= 0 && !has_loop(body);
        if is_suited {
            self.unrolling_left = left as usize;
        }
        is_suited
    }

    fn begin_stretch(&mut self, inductions: &[Induction], body: &[Stmt]) {
        let (unreached, mut records) = (self.int(-1), Vec::new());
        any_node(body, &mut |node| {
            if let Node::Stmt(Stmt::Offer(_)) = node {
                records.push(self.copied(unreached));
            }
            false
        });
        self.stretch = Some(Stretch { records, ranges: Vec::new() });
        for induction in inductions {
            let step = self.expr(induction.step).register;
            let slope = match induction.is_falling {
                true => self.compute(induction.step.span, |to| Instruction::Fall(to, step)),
                false => step,
            };
            self.variable_mut(induction.local).slope = Some(slope);
        }
    }

    /// Runs the body, and fills in its ranges' counts.
    fn run_stretch(&mut self, inductions: &[Induction], body: &[Stmt], done: Address) {
        let (broken, after) = (self.label(), self.label());
        self.iterate(body, broken);
        let stretch = self.stretch.take().expect("a stretch has begun");
        self.fill_counts(&stretch);
        for induction in inductions {
            let Value { register: variable, slope, .. } = self.variable_mut(induction.local);
            let (variable, slope) = (*variable, slope.take().expect("the stretch gave it one"));
            self.emit(Instruction::Advance { variable, slope });
        }
        self.jump(after);
        self.place(broken);
        let none = self.int(0);
        self.copy(MORE, none);
        self.fill_counts(&stretch);
        self.jump(done);
        self.place(after);
    }

    fn fill_counts(&mut self, stretch: &Stretch) {
        for &(record, chance) in &stretch.ranges {
            let (is_of_moves, chance) = (chance.is_none(), chance.unwrap_or(record));
            self.emit(Instruction::Count { record, chance, is_of_moves });
        }
    }

    fn variable_mut(&mut self, local: usize) -> &mut Value {
        &mut self.frame.bindings[local].as_mut().expect("it is set before the loop").value
    }
}
