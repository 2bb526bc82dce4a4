//! Putting the values of a position's options together, and storing its own.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64X2, I64, I128};
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use gunbai_game::amount::gcd;
use gunbai_game::kernel::{Arithmetic, Reason};
use gunbai_game::{Ending, Play};

use super::numbers::types;
use super::sink::{Fraction, Number, Sink, Tally};
use crate::ir::{Expr, Op};
use crate::kernel::machine::{Machine, Stop};
use crate::kernel::numbers::Words;
use crate::kernel::services::{self, known};
use crate::native::builder::Builder;

impl Builder<'_> {
    pub fn declare_tally(&mut self, machine: &Machine) -> Tally {
        let arithmetic = machine.job.arithmetic;
        let is_long =
            matches!(arithmetic, Arithmetic::Residue(_)) && machine.assumed.residue_bits == 64;
        let mut declare =
            |types: &[_]| Vec::from_iter(types.iter().map(|&ty| self.ir.declare_var(ty)));
        let (own, best) = (declare(types(arithmetic)), declare(types(arithmetic)));
        let sum = declare(if is_long { &[I128] } else { types(arithmetic) });
        let rounding =
            self.ir.declare_var(if arithmetic == Arithmetic::Ball { F64X2 } else { I64 });
        let [has_decision, has_chance, denominator, total, unsolved, deferred, xor] =
            [(); 7].map(|()| self.ir.declare_var(I64));
        Tally {
            own,
            best,
            has_decision,
            sum,
            rounding,
            has_chance,
            denominator,
            total,
            unsolved,
            deferred,
            xor,
        }
    }

    pub fn reset_tally(&mut self) {
        let (tally, zero, least) = (self.sink().tally.clone(), self.zero(), self.least());
        self.set(&tally.own, &zero);
        self.set(&tally.best, &least);
        self.reset_sum();
        let (none, one) = (self.int(0), self.int(1));
        for count in
            [tally.has_decision, tally.has_chance, tally.total, tally.unsolved, tally.deferred]
        {
            self.ir.def_var(count, none);
        }
        self.ir.def_var(tally.denominator, one);
        if self.kind_of_value() == Arithmetic::Grundy {
            self.reset_marks();
        }
    }

    /// The tally's variables that are floats, and in use.
    pub fn floats(&self) -> Vec<Variable> {
        let Sink { tally, uses, .. } = self.sink();
        let rounding =
            Vec::from_iter((self.kind_of_value() == Arithmetic::Ball).then_some(tally.rounding));
        let all = [
            (uses.own_score, &tally.own),
            (uses.decisions, &tally.best),
            (uses.chances, &tally.sum),
            (uses.chances, &rounding),
        ];
        let used =
            all.into_iter().filter(|&(is_used, _)| is_used && self.kind_of_value().is_real());
        used.flat_map(|(_, variables)| variables).copied().collect()
    }

    pub fn is_second(&self) -> bool {
        self.sink().node % 2 == 1
    }

    pub fn minimises(&self) -> bool {
        self.sink().machine.job.is_minimised != self.is_second()
    }

    /// What an ending is worth, where `is_second` says who would move.
    pub fn worth(&self, ending: Ending, is_second: bool) -> i64 {
        match (self.kind_of_value(), ending) {
            (Arithmetic::Winner, _) => {
                i64::from(ending == Ending::Win) - i64::from(ending == Ending::Lose)
            }
            _ if self.sink().machine.job.counts_scores => 0,
            _ => i64::from(ending == if is_second { Ending::Lose } else { Ending::Win }),
        }
    }

    /// What it means to have no move.
    pub fn stuck(&self) -> Ending {
        if self.sink().machine.job.play == Play::Misere { Ending::Win } else { Ending::Lose }
    }

    /// A score, if scores count. One that does not is computed all the same, since it may be at fault.
    pub fn score(&mut self, score: &Expr) -> Option<Fraction> {
        if self.sink().machine.job.counts_scores {
            return Some(self.fraction(score));
        }
        self.borrowed(score.widened().unwrap_or(score));
        None
    }

    pub fn score_position(&mut self, score: &Expr) {
        if let Some(score) = self.score(score) {
            let (variables, score) = (self.sink().tally.own.clone(), self.number_of(score));
            let own = self.get(&variables);
            let own = self.plus(&own, &score);
            let own = self.rounded(own);
            self.set(&variables, &own);
        }
    }

    pub fn end_position(&mut self, ending: Ending, line: u32) {
        if self.kind_of_value() == Arithmetic::Grundy {
            return self.end_grundy(ending, line);
        }
        let worth = self.int(self.worth(ending, self.is_second()));
        let value = self.number_of_int(worth);
        self.store_with_own(value);
    }

    pub fn count_up(&mut self, variable: Variable, amount: Value) {
        let count = self.ir.use_var(variable);
        let count = self.ir.ins().iadd(count, amount);
        self.ir.def_var(variable, count);
    }

    pub fn common_denominator(&mut self) -> Value {
        match self.sink().denominator {
            Some(fixed) => self.int(fixed),
            None => self.ir.use_var(self.sink().tally.denominator),
        }
    }

    /// A chance's numerator over the common denominator, which grows if it has to.
    pub fn commensurate(&mut self, Fraction { numerator, denominator }: Fraction) -> Value {
        let (known, long) =
            (self.constant(denominator).filter(|&known| known > 0), Reason::LongFraction);
        let multiple = |all: i64| all.checked_mul(known? / gcd(all as u64, known? as u64) as i64);
        self.sink_mut().multiple = self.sink().multiple.and_then(multiple);
        if let Some(fixed) = self.sink().denominator {
            // Two translations can differ in what they inline, and so in what they know.
            let factor = known.filter(|known| fixed % known == 0).map(|known| fixed / known);
            let (is_unknown, factor) =
                (self.int(factor.is_none().into()), self.int(factor.unwrap_or(1)));
            if self.constant(is_unknown) == Some(1) {
                self.stop_if(is_unknown, Stop::Declined(long));
            }
            return self.checked(Op::Multiply, numerator, factor, long);
        }
        let (tally, common, scaled) =
            (self.sink().tally.clone(), self.common_denominator(), self.variable(numerator));
        let differs = self.ir.ins().icmp(IntCC::NotEqual, common, denominator);
        self.when_rarely(differs, |this| {
            let total = this.ir.use_var(tally.total);
            this.ir.def_var(tally.denominator, denominator);
            this.when(total, |this| {
                this.ir.def_var(tally.denominator, common);
                let rest = this.ir.ins().urem(common, denominator);
                this.when(rest, |this| {
                    let factor = this.around_call(|this| {
                        this.routine(services::WIDENING, [common, denominator])
                    });
                    for count in [tally.denominator, tally.total, tally.unsolved] {
                        let old = this.ir.use_var(count);
                        let new = this.checked(Op::Multiply, old, factor, long);
                        this.ir.def_var(count, new);
                    }
                    this.scale_sum(factor);
                });
                let common = this.common_denominator();
                let factor = this.ir.ins().udiv(common, denominator);
                let product = this.checked(Op::Multiply, numerator, factor, long);
                this.ir.def_var(scaled, product);
            });
        });
        self.ir.use_var(scaled)
    }

    pub fn add_to_total(&mut self, weight: Value) {
        let variable = self.sink().tally.total;
        // No weight is above its denominator, so over a small one the total could not wrap in hours.
        if self.sink().denominator.is_some_and(|fixed| fixed < 1 << 20)
            && !self.assumed().has_ranges
        {
            return self.count_up(variable, weight);
        }
        let total = self.ir.use_var(variable);
        let total = self.checked(Op::Add, total, weight, Reason::LongFraction);
        self.ir.def_var(variable, total);
    }

    /// Notes that the position has a decision.
    pub fn note_decision(&mut self) {
        let (variable, one) = (self.sink().tally.has_decision, self.int(1));
        if let Arithmetic::Residue(_) = self.kind_of_value() {
            let has_another = self.ir.use_var(variable);
            self.stop_if(has_another, Stop::Declined(Reason::Decisions));
        }
        self.ir.def_var(variable, one);
    }

    pub fn decide(&mut self, term: &[Value]) {
        let variables = self.sink().tally.best.clone();
        let best = self.get(&variables);
        let best = self.greater(&best, term);
        self.set(&variables, &best);
        if !self.sink().machine.job.is_exhaustive && !self.sink().is_dry {
            let wins = self.ir.ins().icmp_imm_s(IntCC::Equal, term[0], 1);
            self.leave_if(wins, self.sink().settle);
        }
    }

    /// Tries the decisions that have been postponed, if there are at least `least`.
    pub fn try_postponed(&mut self, least: i64) {
        let tally = self.sink().tally.clone();
        let count = self.ir.use_var(tally.deferred);
        let is_due = self.ir.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, count, least);
        self.when(is_due, |this| {
            let best = this.ir.use_var(tally.best[0]);
            let (best, none) = (this.routine(services::TRY_POSTPONED, [count, best]), this.int(0));
            let (is_stopped, exit) =
                (this.register(offset_of!(Machine, is_stopped)), this.exit(Stop::Deep, None));
            this.leave_if(is_stopped, exit);
            this.ir.def_var(tally.best[0], best);
            this.ir.def_var(tally.deferred, none);
        });
    }

    /// After the last option.
    pub fn settle(&mut self) {
        let Sink { uses, ref tally, .. } = *self.sink();
        let tally = tally.clone();
        match self.kind_of_value() {
            Arithmetic::Grundy => return self.store_mex(),
            _ if !self.sink().machine.job.is_exhaustive => self.try_postponed(1),
            _ => {}
        }
        let has_decision = self.ir.use_var(tally.has_decision);
        if uses.chances {
            let total = self.ir.use_var(tally.total);
            self.when(total, |this| {
                let common = this.common_denominator();
                let is_off = this.ir.ins().icmp(IntCC::NotEqual, total, common);
                this.stop_if(is_off, Stop::Fault);
                if uses.decisions {
                    this.stop_if(has_decision, Stop::Fault);
                }
                this.store_mean(common);
            });
        }
        if uses.decisions {
            self.when(has_decision, |this| {
                let best = this.get(&tally.best);
                let flags =
                    this.int(known::IS_ANY | if this.minimises() { known::IS_NEGATED } else { 0 });
                this.close_if_deferred(&best, flags);
                let value = if this.minimises() { this.negated(&best) } else { best };
                this.store_with_own(value);
            });
        }
        if uses.chances {
            let has_chance = self.ir.use_var(tally.has_chance);
            self.stop_if(has_chance, Stop::Fault);
        }
        self.end_position(self.stuck(), 0);
    }

    fn store_mean(&mut self, common: Value) {
        let tally = self.sink().tally.clone();
        let unsolved = self.ir.use_var(tally.unsolved);
        if self.assumed().has_cycles {
            let mean = self.mean(common, common);
            let leaves = self.ir.ins().icmp(IntCC::NotEqual, unsolved, common);
            let [some, none] =
                [known::IS_SUM | known::IS_ANY, known::IS_SUM].map(|flags| self.int(flags));
            let flags = self.ir.ins().select(leaves, some, none);
            self.close_if_deferred(&mean, flags);
            return self.store_with_own(mean);
        }
        // A chance that only repeats the position is divided out.
        if self.sink().uses.own_score {
            let own = self.get(&tally.own);
            self.accumulate(common, &own);
        }
        let mut leaving = common;
        if self.sink().may_repeat {
            leaving = self.ir.ins().isub(common, unsolved);
            let is_endless = self.ir.ins().icmp_imm_s(IntCC::Equal, leaving, 0);
            self.stop_if(is_endless, Stop::Declined(Reason::Endless));
        }
        let mean = self.mean(common, leaving);
        self.write_cell(mean);
        self.jump(self.sink().done);
    }

    fn store_with_own(&mut self, value: Number) {
        let mut value = self.rounded(value);
        if self.sink().uses.own_score {
            let own = self.get(&self.sink().tally.own.clone());
            let sum = self.plus(&value, &own);
            value = self.rounded(sum);
        }
        self.write_cell(value);
        self.jump(self.sink().done);
    }

    /// Hands a number to the runtime.
    pub fn pass_number(&mut self, index: usize, number: &[Value]) {
        let is_residue = matches!(self.kind_of_value(), Arithmetic::Residue(_));
        let (machine, number) = (
            self.machine(),
            if is_residue { self.rounded(number.to_vec()) } else { number.to_vec() },
        );
        self.store_number(
            &number,
            machine,
            offset_of!(Machine, numbers) + index * size_of::<Words>(),
        );
    }

    /// Leaves the position to the runtime, if it has options on a cycle.
    fn close_if_deferred(&mut self, solved: &[Value], flags: Value) {
        let Sink { node, cell, visit, done, ref tally, .. } = *self.sink();
        let (deferred, own) = (tally.deferred, tally.own.clone());
        if self.assumed().has_cycles {
            let count = self.ir.use_var(deferred);
            self.when(count, |this| {
                let own = this.get(&own);
                this.pass_number(0, solved);
                this.pass_number(1, &own);
                let lasting = if this.node(node).kept.is_some() { known::IS_LASTING } else { 0 };
                let flags = this.ir.ins().bor_imm_u(flags, lasting);
                this.routine(services::CLOSE, [cell, visit, count, flags]);
                this.pass_on_stop();
                this.jump(done);
            });
        }
    }
}
