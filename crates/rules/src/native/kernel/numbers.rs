//! The arithmetic of each kind of value, inline.
//!
//! **Residues** lie from 0 to the prime. Weights are numerators that add up to one denominator, so a
//! position's sum needs no reduction until the end. It then takes two of Montgomery's.
//!
//! **A ball** is a vector of a radius and a middle, so one instruction weighs or compares both. Let u be
//! half an epsilon, and E the sum of the sizes of a position's partial sums. A term is rounded by its score,
//! its weight and their product, and is at most two partial sums in size: 6uE in all. The additions give
//! uE, and the division 3uE. The radius gains 12uE. The greatest of some balls has the greatest of their
//! radii, and since rounding is monotone, only its own rounding counts.
//!
//! **A pair of doubles** has no radius. Let M bound every value and score, and let a position have n terms
//! over a denominator D, of which d leaves the position. The high parts' errors go exactly into the low
//! part, which stays below (3n + 8)uDM. Each term rounds that three times, and the division four, so the
//! position is off by less than 64(n + 2)^2 u^2 M D/d. Averages and maxima enlarge no error, and play
//! leaves a position at most once. So the sum of these over all positions bounds the error of any.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, F64X2, I64, I64X2};
use cranelift_codegen::ir::{ConstantData, Endianness, InstBuilder, MemFlagsData, Type, Value};
use cranelift_frontend::Variable;
use gunbai_game::kernel::{Arithmetic, Reason};

use super::sink::{Fraction, Number};
use crate::ir::Op;
use crate::kernel::machine::{Machine, Stop};
use crate::kernel::numbers::FLOOR;
use crate::native::builder::Builder;

/// Up to this size, every int is a double.
const EXACT: i64 = 1 << 53;

pub fn types(arithmetic: Arithmetic) -> &'static [Type] {
    match arithmetic {
        Arithmetic::Ball => &[F64X2],
        Arithmetic::DoubleDouble => &[F64, F64],
        _ => &[I64],
    }
}

impl Builder<'_> {
    pub fn declare_number(&mut self) -> Vec<Variable> {
        types(self.kind_of_value()).iter().map(|&ty| self.ir.declare_var(ty)).collect()
    }

    pub fn get(&mut self, variables: &[Variable]) -> Number {
        variables.iter().map(|&variable| self.ir.use_var(variable)).collect()
    }

    pub fn set(&mut self, variables: &[Variable], number: &[Value]) {
        variables.iter().zip(number).for_each(|(&variable, &part)| self.ir.def_var(variable, part));
    }

    pub fn ball(&mut self, radius: f64, middle: f64) -> Value {
        let bytes = [radius.to_le_bytes(), middle.to_le_bytes()].concat();
        let constant = self.ir.func.dfg.constants.insert(ConstantData::from(bytes));
        self.ir.ins().vconst(F64X2, constant)
    }

    fn double(&mut self, int: Value) -> Value {
        match self.constant(int) {
            Some(known) => self.ir.ins().f64const(known as f64),
            None => self.ir.ins().fcvt_from_sint(F64, int),
        }
    }

    /// An int in both halves of a vector.
    fn doubles(&mut self, int: Value) -> Value {
        if let Some(known) = self.constant(int) {
            return self.ball(known as f64, known as f64);
        }
        let double = self.double(int);
        self.ir.ins().splat(F64X2, double)
    }

    pub fn zero(&mut self) -> Number {
        let zero = self.int(0);
        self.number_of_int(zero)
    }

    /// Below every value.
    pub fn least(&mut self) -> Number {
        match self.kind_of_value() {
            Arithmetic::Ball => vec![self.ball(0.0, f64::NEG_INFINITY)],
            Arithmetic::DoubleDouble => {
                vec![self.ir.ins().f64const(0.0), self.ir.ins().f64const(-1e300)]
            }
            Arithmetic::Grundy | Arithmetic::Residue(_) => self.zero(),
            Arithmetic::Winner => vec![self.int(-1)],
            Arithmetic::Integer => vec![self.int(i64::MIN)],
        }
    }

    pub fn number_of_int(&mut self, int: Value) -> Number {
        let (known, is_exact) = (self.constant(int), self.interval(int).is_within(-EXACT, EXACT));
        match self.kind_of_value() {
            Arithmetic::Residue(prime) if let Some(known) = known => {
                vec![self.int(known.rem_euclid(prime as i64))]
            }
            Arithmetic::Residue(prime) if !self.interval(int).is_within(0, prime as i64) => {
                let (residue, prime) = (self.variable(int), self.int(prime as i64));
                let is_outside = self.ir.ins().icmp(IntCC::UnsignedGreaterThan, int, prime);
                self.when(is_outside, |this| {
                    let reduced =
                        this.arithmetic(Op::Modulo, int.into(), prime.into(), Default::default());
                    this.ir.def_var(residue, reduced.bits);
                });
                vec![self.ir.use_var(residue)]
            }
            Arithmetic::Ball if let Some(known) = known.filter(|_| is_exact) => {
                vec![self.ball(0.0, known as f64)]
            }
            Arithmetic::Ball => {
                let (both, middle) = (self.doubles(int), self.ball(0.0, 1.0));
                let ball = self.ir.ins().fmul(both, middle);
                vec![if is_exact { ball } else { self.widened(ball, ball, f64::EPSILON) }]
            }
            Arithmetic::DoubleDouble => {
                self.require_exact(int);
                let number = vec![self.ir.ins().f64const(0.0), self.double(int)];
                if !self.interval(int).is_within(-1, 1) {
                    self.note_size(number[1]);
                }
                number
            }
            _ => vec![int],
        }
    }

    pub fn number_of(&mut self, Fraction { numerator, denominator }: Fraction) -> Number {
        let whole = self.number_of_int(numerator);
        match self.kind_of_value() {
            _ if self.constant(denominator) == Some(1) => whole,
            Arithmetic::Residue(prime) => {
                let sum = self.doubled_width(whole[0]);
                vec![self.residue_over(sum, denominator, prime)]
            }
            Arithmetic::Ball => {
                let divisor = self.doubles(denominator);
                let ball = self.ir.ins().fdiv(whole[0], divisor);
                vec![self.widened(ball, ball, 2.0 * f64::EPSILON)]
            }
            Arithmetic::DoubleDouble => self.pair_over(&whole, denominator).0,
            _ => {
                let rest = self.ir.ins().srem(numerator, denominator);
                self.stop_if(rest, Stop::Declined(Reason::Fraction));
                vec![self.ir.ins().sdiv(numerator, denominator)]
            }
        }
    }

    fn require_exact(&mut self, int: Value) {
        if !self.interval(int).is_within(-EXACT, EXACT) {
            let raised = self.ir.ins().iadd_imm_s(int, EXACT);
            self.stop_above(raised, 2 * EXACT as u64, Stop::Declined(Reason::LongFraction));
        }
    }

    /// `ball`, whose radius gains `factor` times the size of the middle of `by`.
    fn widened(&mut self, ball: Value, by: Value, factor: f64) -> Value {
        let middle = self.ir.ins().extractlane(by, 1);
        let both = self.ir.ins().splat(F64X2, middle);
        let (size, factor, floor) =
            (self.ir.ins().fabs(both), self.ball(factor, 0.0), self.ball(FLOOR, 0.0));
        let gain = self.ir.ins().fmul(size, factor);
        let gain = self.ir.ins().fadd(gain, floor);
        self.ir.ins().fadd(ball, gain)
    }

    /// Allows for the rounding of the last operation on a value that is no sum of chances.
    pub fn rounded(&mut self, number: Number) -> Number {
        match self.kind_of_value() {
            Arithmetic::Ball => vec![self.widened(number[0], number[0], f64::EPSILON)],
            Arithmetic::DoubleDouble => {
                let count = self.ir.ins().f64const(9.0);
                self.note_roundings(count);
                self.note_size(number[1]);
                self.two_sum(number[1], number[0]).into()
            }
            Arithmetic::Residue(prime) => vec![self.below(number[0], prime)],
            _ => number,
        }
    }

    fn note_size(&mut self, double: Value) {
        let (machine, size) = (self.machine(), self.ir.ins().fabs(double));
        let largest = self.load_unaligned(F64, machine, offset_of!(Machine, largest));
        let is_larger = self.ir.ins().fcmp(FloatCC::LessThan, largest, size);
        self.when_rarely(is_larger, |this| {
            let ample = this.ir.ins().fadd(size, size);
            this.store_unaligned(F64, ample, machine, offset_of!(Machine, largest));
        });
    }

    fn note_roundings(&mut self, count: Value) {
        let machine = self.machine();
        let all = self.load_unaligned(F64, machine, offset_of!(Machine, roundings));
        let all = self.ir.ins().fadd(all, count);
        self.store_unaligned(F64, all, machine, offset_of!(Machine, roundings));
    }

    fn two_sum(&mut self, a: Value, b: Value) -> [Value; 2] {
        let sum = self.ir.ins().fadd(a, b);
        let part = self.ir.ins().fsub(sum, a);
        let other = self.ir.ins().fsub(sum, part);
        let lost = [self.ir.ins().fsub(a, other), self.ir.ins().fsub(b, part)];
        [self.ir.ins().fadd(lost[0], lost[1]), sum]
    }

    pub fn checked(&mut self, op: Op, a: Value, b: Value, reason: Reason) -> Value {
        let (result, overflow) = self.overflowing(op, a, b);
        overflow.inspect(|&overflow| self.stop_if(overflow, Stop::Declined(reason)));
        result
    }

    pub fn negated(&mut self, number: &[Value]) -> Number {
        match self.kind_of_value() {
            Arithmetic::Residue(prime) => {
                let prime = self.int(prime as i64);
                vec![self.ir.ins().isub(prime, number[0])]
            }
            Arithmetic::Ball => {
                let sign = self.ball(0.0, -0.0);
                vec![self.ir.ins().bxor(number[0], sign)]
            }
            Arithmetic::DoubleDouble => {
                number.iter().map(|&part| self.ir.ins().fneg(part)).collect()
            }
            _ => {
                let zero = self.int(0);
                vec![self.checked(Op::Subtract, zero, number[0], Reason::Overflow)]
            }
        }
    }

    pub fn plus(&mut self, a: &[Value], b: &[Value]) -> Number {
        match self.kind_of_value() {
            Arithmetic::Residue(prime) => {
                let sum = self.ir.ins().iadd(a[0], b[0]);
                vec![self.below(sum, prime)]
            }
            Arithmetic::Ball => vec![self.ir.ins().fadd(a[0], b[0])],
            Arithmetic::DoubleDouble => {
                let ([lost, high], low) =
                    (self.two_sum(a[1], b[1]), self.ir.ins().fadd(a[0], b[0]));
                vec![self.ir.ins().fadd(low, lost), high]
            }
            _ => vec![self.checked(Op::Add, a[0], b[0], Reason::Overflow)],
        }
    }

    /// Of residues it gives the second, since a position may have only one decision.
    pub fn greater(&mut self, a: &[Value], b: &[Value]) -> Number {
        match self.kind_of_value() {
            Arithmetic::Residue(_) => b.to_vec(),
            Arithmetic::Ball => {
                let is_less = self.ir.ins().fcmp(FloatCC::LessThan, a[0], b[0]);
                debug_assert_eq!(self.ir.func.dfg.value_type(is_less), I64X2);
                let flags = MemFlagsData::new().with_endianness(Endianness::Little);
                let mask = self.ir.ins().bitcast(F64X2, flags, is_less);
                vec![self.ir.ins().bitselect(mask, b[0], a[0])]
            }
            Arithmetic::DoubleDouble => {
                let (gain, loss) = (self.ir.ins().fsub(b[1], a[1]), self.ir.ins().fsub(a[0], b[0]));
                let is_less = self.ir.ins().fcmp(FloatCC::LessThan, loss, gain);
                (0..2).map(|part| self.ir.ins().select(is_less, b[part], a[part])).collect()
            }
            _ => vec![self.ir.ins().smax(a[0], b[0])],
        }
    }

    /// Empties the sum of the chances.
    pub fn reset_sum(&mut self) {
        let (tally, mut zero) = (self.sink().tally.clone(), self.zero());
        let rounding = if self.kind_of_value() == Arithmetic::Ball { zero[0] } else { self.int(2) };
        if let Arithmetic::Residue(_) = self.kind_of_value() {
            zero[0] = self.doubled_width(zero[0]);
        }
        self.set(&tally.sum, &zero);
        self.ir.def_var(tally.rounding, rounding);
    }

    /// Adds `weight` times `term` to the sum of the chances.
    pub fn accumulate(&mut self, weight: Value, term: &[Value]) {
        let tally = self.sink().tally.clone();
        let (sum, rounding) = (self.get(&tally.sum), self.ir.use_var(tally.rounding));
        let (sum, rounding) = match self.kind_of_value() {
            Arithmetic::Ball => {
                let weight = self.doubles(weight);
                let product = self.ir.ins().fmul(weight, term[0]);
                let sum = self.ir.ins().fadd(sum[0], product);
                let size = self.ir.ins().fabs(sum);
                (vec![sum], self.ir.ins().fadd(rounding, size))
            }
            Arithmetic::DoubleDouble => {
                let weight = self.double(weight);
                let product = self.ir.ins().fmul(weight, term[1]);
                let opposite = self.ir.ins().fneg(product);
                let lost = self.ir.ins().fma(weight, term[1], opposite);
                let lost = self.ir.ins().fma(weight, term[0], lost);
                (self.plus(&sum, &[lost, product]), self.ir.ins().iadd_imm_s(rounding, 1))
            }
            _ => {
                let (weight, term) = (self.doubled_width(weight), self.doubled_width(term[0]));
                let product = self.ir.ins().imul(weight, term);
                (vec![self.ir.ins().iadd(sum[0], product)], rounding)
            }
        };
        self.set(&tally.sum, &sum);
        self.ir.def_var(tally.rounding, rounding);
    }

    /// Multiplies the sum of the chances, as their denominator grows.
    pub fn scale_sum(&mut self, factor: Value) {
        let tally = self.sink().tally.clone();
        let (sum, mut rounding) = (self.get(&tally.sum), self.ir.use_var(tally.rounding));
        match self.kind_of_value() {
            Arithmetic::Residue(_) => {
                let factor = self.doubled_width(factor);
                let product = self.ir.ins().imul(sum[0], factor);
                return self.ir.def_var(tally.sum[0], product);
            }
            Arithmetic::Ball => {
                let factor = self.doubles(factor);
                rounding = self.ir.ins().fmul(rounding, factor);
            }
            _ => {}
        }
        self.reset_sum();
        self.ir.def_var(tally.rounding, rounding);
        self.accumulate(factor, &sum);
    }

    /// The sum of the chances, whose numerators add up to `total`, over `divisor`.
    pub fn mean(&mut self, total: Value, divisor: Value) -> Number {
        let tally = self.sink().tally.clone();
        let (sum, rounding) = (self.get(&tally.sum), self.ir.use_var(tally.rounding));
        match self.kind_of_value() {
            Arithmetic::Residue(prime) => {
                if self.assumed().residue_bits == 32 {
                    self.stop_above(total, i32::MAX as u64, Stop::LargeDenominator);
                }
                vec![self.residue_over(sum[0], divisor, prime)]
            }
            Arithmetic::Ball => {
                let (ball, one) = (
                    self.widened(sum[0], rounding, 6.0 * f64::EPSILON),
                    self.ir.ins().f64const(1.0),
                );
                let divisor = self.double(divisor);
                let share = self.ir.ins().fdiv(one, divisor);
                let share = self.ir.ins().splat(F64X2, share);
                let (mean, floor) = (self.ir.ins().fmul(ball, share), self.ball(FLOOR, 0.0));
                vec![self.ir.ins().fadd(mean, floor)]
            }
            _ => {
                self.require_exact(total);
                let (mean, share) = self.pair_over(&sum, divisor);
                let squared = self.ir.ins().imul(rounding, rounding);
                let (squared, total) = (self.double(squared), self.double(total));
                let repeats = self.ir.ins().fmul(total, share);
                let count = self.ir.ins().fmul(squared, repeats);
                self.note_roundings(count);
                self.note_size(mean[1]);
                mean
            }
        }
    }

    /// Also gives the divisor's reciprocal.
    fn pair_over(&mut self, pair: &[Value], divisor: Value) -> (Number, Value) {
        self.require_exact(divisor);
        let (divisor, one) = (self.double(divisor), self.ir.ins().f64const(1.0));
        let (share, whole) =
            (self.ir.ins().fdiv(one, divisor), self.ir.ins().fadd(pair[1], pair[0]));
        let (high, opposite) = (self.ir.ins().fmul(whole, share), self.ir.ins().fneg(divisor));
        let rest = self.ir.ins().fma(high, opposite, pair[1]);
        let rest = self.ir.ins().fadd(rest, pair[0]);
        (vec![self.ir.ins().fmul(rest, share), high], share)
    }
}
