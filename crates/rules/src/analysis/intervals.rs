//! Interval arithmetic on ints. Where it shows that a check cannot fail, the check is left out.

use crate::ir::{Comparison, Op};

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Default for Interval {
    fn default() -> Self {
        Self::ALL
    }
}

impl Interval {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i64) -> Self {
        Self::new(value, value)
    }

    /// `None` if there are no values.
    pub fn around(values: impl IntoIterator<Item = i64>) -> Option<Self> {
        values.into_iter().map(Self::point).reduce(Self::hull)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn holds(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn is_within(self, low: i64, high: i64) -> bool {
        low <= self.low && self.high <= high
    }

    /// One less than its count of values.
    pub fn spread(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    /// Where the result of `op` lies, unless the operation fails. It is `None` if a sum, a product or a
    /// shift may overflow. An operation of one operand ignores `other`.
    pub fn apply(self, op: Op, other: Self) -> Option<Self> {
        let (a, b) = (self, other);
        let corners = |of: fn(i128, i128) -> i128| {
            let pairs = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let all = pairs.map(|(a, b)| of(a.into(), b.into()));
            let [low, high] = [all.iter().min()?, all.iter().max()?].map(|&end| end.try_into());
            Some(Self::new(low.ok()?, high.ok()?))
        };
        let ones = |high: i64| (u64::MAX >> 1 >> (high.leading_zeros() - 1)) as i64;
        Some(match op {
            Op::Add => corners(|a, b| a + b)?,
            Op::Subtract => corners(|a, b| a - b)?,
            Op::Multiply => corners(|a, b| a * b)?,
            Op::ShiftLeft | Op::ShiftBitsLeft => {
                b.is_within(0, 63).then(|| corners(|a, b| a << b))??
            }
            Op::ShiftRight if b.low >= 0 => corners(|a, b| a >> b.min(63))?,
            Op::ShiftRight => a.hull(Self::point(0)),
            Op::FloorDivide if b.low > 0 => corners(i128::div_euclid)?,
            Op::FloorDivide if a.low >= 0 && b.low >= 0 => Self::new(0, a.high),
            Op::Modulo if b.low >= 0 && b.high > 0 => Self::new(0, b.high - 1),
            Op::And if a.low >= 0 && b.low >= 0 => Self::new(0, a.high.min(b.high)),
            Op::And if a.low >= 0 => Self::new(0, a.high),
            Op::And if b.low >= 0 => Self::new(0, b.high),
            Op::Or | Op::Xor if a.low >= 0 && b.low >= 0 => Self::new(0, ones(a.high | b.high)),
            Op::Min => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Op::Abs => Self::new(0, a.low.saturating_abs().max(a.high.saturating_abs())),
            Op::Popcount | Op::BitLength if a.low >= 0 => {
                Self::new(0, ones(a.high).count_ones().into())
            }
            Op::Popcount | Op::BitLength => Self::new(0, 64),
            Op::Compare(comparison) => {
                a.compare(comparison, b).map_or(Self::new(0, 1), |holds| Self::point(holds.into()))
            }
            _ => Self::ALL,
        })
    }

    /// The result, if it is the same for all values.
    pub fn compare(self, comparison: Comparison, other: Self) -> Option<bool> {
        let ends = [comparison.holds(self.low, other.high), comparison.holds(self.high, other.low)];
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let are_apart = self.high < other.low || other.high < self.low;
        (ends[0] == ends[1] && (is_ordering || are_apart)).then_some(ends[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fold;

    #[test]
    fn every_result_lies_in_its_interval() {
        use Comparison::{Equal, Greater, LessOrEqual, NotEqual};
        use Op::*;
        let ints = [i64::MIN, -65, -3, -1, 0, 1, 2, 5, 62, 63, 64, 1 << 32, i64::MAX];
        let runs: Vec<&[i64]> = (1..=ints.len()).flat_map(|len| ints.windows(len)).collect();
        let around = |run: &[i64]| Interval::around(run.iter().copied()).unwrap();
        let checked = [Add, Subtract, Multiply, ShiftLeft, ShiftBitsLeft];
        let others =
            [FloorDivide, Modulo, And, Or, Xor, ShiftRight, Min, Max, Abs, Popcount, BitLength];
        let compared = [Equal, NotEqual, Greater, LessOrEqual].map(Compare);
        for op in checked.into_iter().chain(others).chain(compared) {
            for (xs, ys) in runs.iter().flat_map(|xs| runs.iter().map(move |ys| (xs, ys))) {
                let Some(all) = around(xs).apply(op, around(ys)) else { continue };
                for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                    let holds = fold(op, x, y).map_or(!checked.contains(&op), |z| all.holds(z));
                    assert!(holds, "{x} {op:?} {y}: {all:?}");
                }
            }
        }
    }
}
