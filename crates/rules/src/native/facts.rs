//! What is known of a value while translating: the interval that it lies in, and its offset from another.

use cranelift_codegen::ir::{InstBuilder, InstructionData, Opcode, Value};

use super::builder::Builder;
use crate::analysis::Interval;

impl Builder<'_> {
    pub fn constant(&self, value: Value) -> Option<i64> {
        let graph = &self.ir.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    pub fn interval(&self, value: Value) -> Interval {
        self.constant(value).map_or(self.intervals[value], Interval::point)
    }

    /// Notes that `value` lies within `interval` wherever it is defined.
    pub fn bounded(&mut self, value: Value, interval: Interval) -> Value {
        let known = self.intervals[value];
        let (low, high) = (known.low.max(interval.low), known.high.min(interval.high));
        // If no value is left, the code is never reached.
        if low <= high {
            self.intervals[value] = Interval::new(low, high);
        }
        value
    }

    /// A copy of `value`, which from here on is known to lie within `interval`.
    pub fn narrowed(&mut self, value: Value, interval: Interval) -> Value {
        if interval.low == interval.high {
            return self.int(interval.low);
        }
        let copy = self.ir.ins().iadd_imm_s(value, 0);
        self.bounded(copy, interval)
    }

    /// `a - b`, if `a` was made by adding constants to `b`.
    pub fn known_difference(&self, a: Value, b: Value) -> Option<i64> {
        let [(a, above), (b, below)] =
            [a, b].map(|value| self.offsets.get(&value).copied().unwrap_or((value, 0)));
        (a == b).then(|| above.wrapping_sub(below))
    }

    /// It wraps.
    pub fn difference(&mut self, a: Value, b: Value) -> Value {
        match self.known_difference(a, b) {
            Some(known) => self.int(known),
            None => self.ir.ins().isub(a, b),
        }
    }

    /// Notes that `sum` is `value` plus `offset`.
    pub fn note_offset(&mut self, sum: Value, value: Value, offset: i64) {
        let (base, earlier) = self.offsets.get(&value).copied().unwrap_or((value, 0));
        self.offsets.insert(sum, (base, earlier.wrapping_add(offset)));
    }
}
