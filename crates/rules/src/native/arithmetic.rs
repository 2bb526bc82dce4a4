//! Operations on ints, with Python's rounding and a check for every overflow.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::{Builder, Val};
use crate::analysis::{Interval, fold};
use crate::ir::{Comparison, Op};
use crate::runtime::Trap;
use crate::source::Span;

impl Builder<'_> {
    /// An operation of one operand ignores `right`.
    pub fn arithmetic(&mut self, op: Op, left: Val, right: Val, span: Span) -> Val {
        let interval = self.interval(left.bits).apply(op, self.interval(right.bits));
        let bits = match interval {
            Some(Interval { low, high }) if low == high && matches!(op, Op::Compare(_)) => {
                self.int(low)
            }
            _ => self.operate(op, left.bits, right.bits, span),
        };
        self.bounded(bits, interval.unwrap_or_default());
        let slope =
            left.slope.or(right.slope).and_then(|_| self.follow_slope(op, left, right, bits));
        Val { bits, slope, is_owned: false }
    }

    /// Addition, subtraction or multiplication, and whether it overflowed.
    pub fn overflowing(&mut self, op: Op, a: Value, b: Value) -> (Value, Option<Value>) {
        let identity = i64::from(op == Op::Multiply);
        match (self.constant(a), self.constant(b)) {
            (Some(a), Some(b)) if let Some(known) = fold(op, a, b) => (self.int(known), None),
            (_, Some(b)) if b == identity => (a, None),
            (Some(a), _) if a == identity && op != Op::Subtract => (b, None),
            (_, step) if let Some(interval) = self.interval(a).apply(op, self.interval(b)) => {
                let result = match op {
                    Op::Add => self.ir.ins().iadd(a, b),
                    Op::Subtract => self.ir.ins().isub(a, b),
                    _ => self.ir.ins().imul(a, b),
                };
                if let Some(step) = step.filter(|_| op != Op::Multiply) {
                    self.note_offset(
                        result,
                        a,
                        if op == Op::Add { step } else { step.wrapping_neg() },
                    );
                }
                (self.bounded(result, interval), None)
            }
            _ => {
                let (result, overflow) = match op {
                    Op::Add => self.ir.ins().sadd_overflow(a, b),
                    Op::Subtract => self.ir.ins().ssub_overflow(a, b),
                    _ => self.ir.ins().smul_overflow(a, b),
                };
                (result, Some(overflow))
            }
        }
    }

    fn operate(&mut self, op: Op, a: Value, b: Value, span: Span) -> Value {
        if let Some(known) =
            self.constant(a).zip(self.constant(b)).and_then(|(a, b)| fold(op, a, b))
        {
            return self.int(known);
        }
        match op {
            Op::Add | Op::Subtract | Op::Multiply => {
                let (result, overflow) = self.overflowing(op, a, b);
                overflow.inspect(|&overflow| self.trap_if(overflow, Trap::Overflow, &[], span));
                result
            }
            Op::FloorDivide | Op::Modulo => self.divide(op, a, b, span),
            Op::ShiftLeft | Op::ShiftBitsLeft | Op::ShiftRight => self.shift(op, a, b, span),
            Op::And => self.ir.ins().band(a, b),
            Op::Or => self.ir.ins().bor(a, b),
            Op::Xor => self.ir.ins().bxor(a, b),
            Op::Min => self.ir.ins().smin(a, b),
            Op::Max => self.ir.ins().smax(a, b),
            Op::Popcount => self.ir.ins().popcnt(a),
            Op::BitLength => {
                // The size of the least int wraps round to itself, which has the right top bit.
                let (size, all) = (self.ir.ins().iabs(a), self.int(64));
                let zeros = self.ir.ins().clz(size);
                self.ir.ins().isub(all, zeros)
            }
            Op::Abs => {
                let is_least = self.ir.ins().icmp_imm_s(IntCC::Equal, a, i64::MIN);
                self.trap_if(is_least, Trap::Overflow, &[], span);
                self.ir.ins().iabs(a)
            }
            Op::Compare(comparison) => {
                let holds = self.ir.ins().icmp(condition_code(comparison), a, b);
                self.ir.ins().uextend(I64, holds)
            }
            Op::Len | Op::Index => unreachable!("{op:?} works on a list"),
        }
    }

    fn divide(&mut self, op: Op, a: Value, b: Value, span: Span) -> Value {
        let positive = self.constant(b).filter(|&divisor| divisor > 0);
        if let Some(power) = positive.filter(|divisor| divisor.count_ones() == 1) {
            return match op {
                Op::FloorDivide => self.ir.ins().sshr_imm_u(a, i64::from(power.trailing_zeros())),
                _ => self.ir.ins().band_imm_u(a, power - 1),
            };
        }
        if self.interval(a).low >= 0 && self.interval(b).low > 0 {
            return if op == Op::Modulo {
                self.ir.ins().urem(a, b)
            } else {
                self.ir.ins().udiv(a, b)
            };
        }
        let mut divisor = b;
        if positive.is_none() {
            let is_zero = self.ir.ins().icmp_imm_s(IntCC::Equal, b, 0);
            self.trap_if(is_zero, Trap::DivisionByZero, &[], span);
            let is_least = self.ir.ins().icmp_imm_s(IntCC::Equal, a, i64::MIN);
            let is_minus_one = self.ir.ins().icmp_imm_s(IntCC::Equal, b, -1);
            let overflows = self.ir.ins().band(is_least, is_minus_one);
            if op == Op::FloorDivide {
                self.trap_if(overflows, Trap::Overflow, &[], span);
            } else {
                // The remainder is 0, but the instruction would fault; dividing by itself gives 0 too.
                divisor = self.ir.ins().select(overflows, a, b);
            }
        }
        let quotient = self.ir.ins().sdiv(a, divisor);
        let product = self.ir.ins().imul(quotient, divisor);
        let remainder = self.ir.ins().isub(a, product);
        // All ones where truncating rounded up: the remainder's sign opposes the divisor's.
        let signs = if positive.is_some() { remainder } else { self.ir.ins().bxor(remainder, b) };
        let signs = self.ir.ins().select(remainder, signs, remainder);
        let rounded_up = self.ir.ins().sshr_imm_u(signs, 63);
        if op == Op::FloorDivide {
            return self.ir.ins().iadd(quotient, rounded_up);
        }
        let correction = self.ir.ins().band(b, rounded_up);
        self.ir.ins().iadd(remainder, correction)
    }

    fn shift(&mut self, op: Op, a: Value, count: Value, span: Span) -> Value {
        let mut within = count;
        let is_ordinary = self.interval(count).is_within(0, 63);
        if !is_ordinary {
            let is_negative = self.ir.ins().icmp_imm_s(IntCC::SignedLessThan, count, 0);
            self.trap_if(is_negative, Trap::NegativeShift, &[count], span);
            let most = self.int(63);
            within = self.ir.ins().smin(count, most);
        }
        if op == Op::ShiftRight {
            return self.ir.ins().sshr(a, within);
        }
        let shifted = self.ir.ins().ishl(a, within);
        if self.interval(a).apply(op, self.interval(count)).is_some() {
            return shifted;
        }
        let mut back = self.ir.ins().sshr(shifted, within);
        if op == Op::ShiftBitsLeft {
            let is_negative = self.ir.ins().icmp_imm_s(IntCC::SignedLessThan, a, 0);
            let unsigned_back = self.ir.ins().ushr(shifted, within);
            back = self.ir.ins().select(is_negative, back, unsigned_back);
        }
        if !is_ordinary {
            // Past 63, only 0 survives.
            let (is_cut, zero) = (self.ir.ins().icmp(IntCC::NotEqual, count, within), self.int(0));
            back = self.ir.ins().select(is_cut, zero, back);
        }
        let is_lost = self.ir.ins().icmp(IntCC::NotEqual, back, a);
        self.trap_if(is_lost, Trap::Overflow, &[], span);
        shifted
    }
}

fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
    }
}
