//! Ratios as two ints in registers. Nothing is reduced, so a denominator that is the same for a whole loop
//! costs one comparison, and one that is a constant nothing at all.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use gunbai_game::amount::gcd;
use gunbai_game::kernel::Reason;

use super::sink::Fraction;
use crate::analysis::Interval;
use crate::ir::{Builtin, Expr, ExprKind, Op};
use crate::kernel::machine::{Machine, Stop};
use crate::kernel::services;
use crate::native::builder::{Binding, Builder, Val};
use crate::runtime::Heap;
use crate::types::Type;

const POSITIVE: Interval = Interval::new(1, i64::MAX);
/// A list of ratios is put over one denominator if that is at most this, and it has at most so many.
const LARGEST_COMMON: i64 = 1 << 60;
const MOST_RATIOS: usize = 1 << 22;

impl Builder<'_> {
    pub fn fraction(&mut self, ratio: &Expr) -> Fraction {
        use Builtin::{EvenShare, RatioAdd, RatioDivide, RatioMultiply, RatioSubtract, Widen};
        let one = self.int(1);
        match &ratio.kind {
            ExprKind::Builtin(Widen, args) => {
                Fraction { numerator: self.expr(&args[0]).bits, denominator: one }
            }
            ExprKind::Builtin(EvenShare, args) => {
                let count = self.expr(&args[0]).bits;
                Fraction { numerator: one, denominator: self.positive(count) }
            }
            ExprKind::Builtin(
                op @ (RatioAdd | RatioSubtract | RatioMultiply | RatioDivide),
                args,
            ) => {
                let (a, b) = (self.fraction(&args[0]), self.fraction(&args[1]));
                self.fraction_of(*op, a, b)
            }
            ExprKind::Local(local)
                if let Some(Binding::Fraction(fraction)) = self.frame.bindings[*local] =>
            {
                fraction
            }
            ExprKind::If(parts) => self.conditional_fraction(parts),
            ExprKind::Op(Op::Index, _) if let Some(fraction) = self.indexed_fraction(ratio) => {
                fraction
            }
            _ => {
                let word = self.borrowed(ratio).bits;
                self.split(word)
            }
        }
    }

    /// The same as an ordinary ratio.
    pub fn boxed(&mut self, fraction: Fraction, ratio: &Expr) -> Val {
        let parts = [fraction.numerator, fraction.denominator].map(|int| {
            let part = self.builtin(Builtin::Widen, vec![int], ratio);
            self.borrow(part).bits
        });
        self.builtin(Builtin::RatioDivide, parts.into(), ratio)
    }

    fn times(&mut self, a: Value, b: Value) -> Value {
        self.checked(Op::Multiply, a, b, Reason::LongFraction)
    }

    /// It is a fault if `int` is not positive.
    fn positive(&mut self, int: Value) -> Value {
        let known = self.interval(int);
        if known.low > 0 {
            return int;
        }
        let is_off = self.ir.ins().icmp_imm_s(IntCC::SignedLessThanOrEqual, int, 0);
        self.stop_if(is_off, Stop::Fault);
        self.narrowed(int, Interval::new(1, known.high.max(1)))
    }

    fn fraction_of(&mut self, op: Builtin, a: Fraction, b: Fraction) -> Fraction {
        let (numerator, denominator) = match op {
            Builtin::RatioMultiply => {
                (self.times(a.numerator, b.numerator), self.times(a.denominator, b.denominator))
            }
            Builtin::RatioDivide => {
                let (mut above, mut below) = (
                    self.times(a.numerator, b.denominator),
                    self.times(a.denominator, b.numerator),
                );
                if self.interval(below).low < 0 {
                    let (parts, minus) =
                        ([self.variable(above), self.variable(below)], self.int(-1));
                    let is_negative = self.ir.ins().icmp_imm_s(IntCC::SignedLessThan, below, 0);
                    self.when_rarely(is_negative, |this| {
                        let opposites = [above, below].map(|part| this.times(part, minus));
                        this.set(&parts, &opposites);
                    });
                    [above, below] = parts.map(|part| self.ir.use_var(part));
                }
                (above, self.positive(below))
            }
            _ => {
                let (mut x, mut y) = (b.denominator, a.denominator);
                if let Some((c, d)) = self.constant(x).zip(self.constant(y)) {
                    let common = gcd(c as u64, d as u64) as i64;
                    (x, y) = (self.int(c / common), self.int(d / common));
                } else if x == y {
                    (x, y) = (self.int(1), self.int(1));
                }
                let (left, right) = (self.times(a.numerator, x), self.times(b.numerator, y));
                let op = if op == Builtin::RatioAdd { Op::Add } else { Op::Subtract };
                (self.checked(op, left, right, Reason::LongFraction), self.times(a.denominator, x))
            }
        };
        match self.constant(numerator).zip(self.constant(denominator)) {
            Some((above, below)) => {
                let common = gcd(above.unsigned_abs(), below as u64) as i64;
                Fraction {
                    numerator: self.int(above / common),
                    denominator: self.int(below / common),
                }
            }
            None => Fraction { numerator, denominator },
        }
    }

    fn conditional_fraction(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Fraction {
        let [first, second, after] = [(); 3].map(|()| self.ir.create_block());
        let (parts, mut intervals) = ([(); 2].map(|()| self.ir.declare_var(I64)), Vec::new());
        self.branch(condition, first, second);
        for (arm, value) in [(first, then), (second, otherwise)] {
            if self.enter(arm) {
                let Fraction { numerator, denominator } = self.fraction(value);
                intervals.push([numerator, denominator].map(|part| self.interval(part)));
                self.set(&parts, &[numerator, denominator]);
                self.jump(after);
            }
        }
        self.enter(after);
        let [numerator, denominator] = [0, 1].map(|at| {
            let (part, all) = (self.ir.use_var(parts[at]), intervals.iter().map(|arm| arm[at]));
            self.narrowed(part, all.reduce(Interval::hull).unwrap_or(Interval::ALL))
        });
        Fraction { numerator, denominator }
    }

    /// An item of a constant list, however deep, from a copy that has only numerators over one denominator.
    fn indexed_fraction(&mut self, ratio: &Expr) -> Option<Fraction> {
        let (mut whole, mut path) = (ratio, Vec::new());
        while let ExprKind::Op(Op::Index, args) = &whole.kind {
            path.push(&args[1]);
            whole = &args[0];
        }
        let list = match whole.kind {
            ExprKind::Global(index) => self.known_global(index)?,
            ExprKind::Local(local) => self.constant(self.fixed(local)?)?,
            _ => return None,
        };
        let (heap, cache) = (&mut self.runtime.heap, &mut self.kernel.as_mut()?.machine.numerators);
        let (copy, denominator) =
            (*cache.entry(list).or_insert_with(|| numerators(heap, list, path.len())))?;
        let mut value = self.int(copy);
        while let Some(index) = path.pop() {
            let index = self.expr(index).bits;
            let ty = if path.is_empty() { Type::Int } else { Type::list(Type::Int) };
            value = self.item(value, index, &ty, ratio.span);
        }
        Some(Fraction { numerator: value, denominator: self.int(denominator) })
    }

    /// The parts of an ordinary ratio.
    fn split(&mut self, word: Value) -> Fraction {
        if let Some((above, below)) =
            self.constant(word).and_then(|word| self.runtime.heap.parts(word))
        {
            return Fraction { numerator: self.int(above), denominator: self.int(below) };
        }
        let (low, high) = (self.ir.ins().ireduce(I32, word), self.ir.ins().ushr_imm_u(word, 32));
        let short =
            [self.ir.ins().sextend(I64, low), self.ir.ins().band_imm_u(high, i64::from(i32::MAX))];
        let parts = short.map(|part| self.variable(part));
        let is_long = self.ir.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, word, 0);
        self.when_rarely(is_long, |this| {
            let denominator =
                this.around_call(|this| this.routine(services::SPLIT, [this.context, word]));
            let is_too_long = this.ir.ins().icmp_imm_s(IntCC::Equal, denominator, 0);
            this.stop_if(is_too_long, Stop::Declined(Reason::LongFraction));
            let numerator = this.register(offset_of!(Machine, arguments));
            this.set(&parts, &[numerator, denominator]);
        });
        let [numerator, denominator] = parts.map(|part| self.ir.use_var(part));
        Fraction { numerator, denominator: self.bounded(denominator, POSITIVE) }
    }
}

/// A copy of a list of ratios, `depth` deep, with ints over the denominator that comes with it.
fn numerators(heap: &mut Heap, list: i64, depth: usize) -> Option<(i64, i64)> {
    fn common(
        heap: &Heap,
        value: i64,
        depth: usize,
        (all, left): (i64, usize),
    ) -> Option<(i64, usize)> {
        let left = left.checked_sub(1)?;
        if depth > 0 {
            return heap
                .items(value)
                .iter()
                .try_fold((all, left), |both, &item| common(heap, item, depth - 1, both));
        }
        let (above, below) = heap.parts(value)?;
        let multiple = all.checked_mul(below / gcd(all as u64, below as u64) as i64)?;
        // Large numerators must still fit, over the largest denominator there may be.
        (multiple <= LARGEST_COMMON && above != i64::MIN).then_some((multiple, left))
    }

    fn copy(heap: &mut Heap, value: i64, depth: usize, all: i64) -> Option<i64> {
        if depth == 0 {
            return heap.parts(value).and_then(|(above, below)| above.checked_mul(all / below));
        }
        let items =
            heap.items(value).to_vec().into_iter().map(|item| copy(heap, item, depth - 1, all));
        let items: Vec<i64> = items.collect::<Option<_>>()?;
        Some(heap.list_of(&items, depth > 1))
    }

    let (all, _) = common(heap, list, depth, (1, MOST_RATIOS))?;
    Some((copy(heap, list, depth, all)?, all))
}
