//! Where a loop is cut into ranges of moves: at the iteration where a comparison changes its result.
//!
//! Compiled code asks this of plain integers, and a symbolic run asks it of values that stand for a
//! line of positions. Both go through [`last_steady`], so they see the same ranges.

use std::convert::Infallible;

use crate::ir::Comparison;

/// A count is one more than this, and must fit an `i64`.
pub const MOST_MORE: i64 = i64::MAX - 1;

/// The integers in which a cut is worked out.
pub trait Integers {
    type Value: Copy;
    type Failure;

    fn constant(value: i128) -> Result<Self::Value, Self::Failure>;
    /// `a + times * b`.
    fn plus(a: Self::Value, times: i128, b: Self::Value) -> Result<Self::Value, Self::Failure>;
    /// Rounded down. The divisor is positive, and `a` is at least -1.
    fn divide(&mut self, a: Self::Value, divisor: i128) -> Result<Self::Value, Self::Failure>;
    fn compare_with_zero(
        &mut self,
        comparison: Comparison,
        a: Self::Value,
    ) -> Result<bool, Self::Failure>;
}

/// The last `k` from 0 up to which `gap + k * slope` compares with zero as `gap` does, or `None` if
/// it always will. The slope is not zero.
#[inline(always)]
pub fn last_steady<I: Integers>(
    integers: &mut I,
    comparison: Comparison,
    gap: I::Value,
    slope: i128,
) -> Result<Option<I::Value>, I::Failure> {
    let one = I::constant(1)?;
    let distance = I::plus(I::constant(0)?, -slope.signum(), gap)?;
    if integers.compare_with_zero(Comparison::Less, distance)? {
        return Ok(None);
    }
    // The result can change only as the gap reaches zero, or just after.
    let now = integers.compare_with_zero(comparison, gap)?;
    let before_zero = integers.divide(I::plus(distance, -1, one)?, slope.abs())?;
    for last in [before_zero, I::plus(before_zero, 1, one)?] {
        let next_gap = I::plus(gap, slope, I::plus(last, 1, one)?)?;
        if integers.compare_with_zero(comparison, next_gap)? != now {
            return Ok(Some(last));
        }
    }
    Ok(None)
}

/// For how many of `more` further steps a comparison keeps its result. Each side is a value and what
/// a step adds to it.
#[inline(always)]
pub fn steady_for(comparison: Comparison, a: (i64, i64), b: (i64, i64), more: i64) -> i64 {
    let (gap, slope) = (i128::from(a.0) - i128::from(b.0), i128::from(a.1) - i128::from(b.1));
    if slope == 0 {
        return more;
    }
    let Ok(last) = last_steady(&mut Plain, comparison, gap, slope);
    last.map_or(more, |last| last.min(more.into()) as i64)
}

/// Differences of two `i64`s.
struct Plain;

impl Integers for Plain {
    type Value = i128;
    type Failure = Infallible;

    #[inline(always)]
    fn constant(value: i128) -> Result<i128, Infallible> {
        Ok(value)
    }

    #[inline(always)]
    fn plus(a: i128, times: i128, b: i128) -> Result<i128, Infallible> {
        Ok(a + times * b)
    }

    #[inline(always)]
    fn divide(&mut self, a: i128, divisor: i128) -> Result<i128, Infallible> {
        // Both fit 64 bits, which the processor divides far faster than 128.
        Ok(if a < 0 { -1 } else { (a as u64 / divisor as u64).into() })
    }

    #[inline(always)]
    fn compare_with_zero(&mut self, comparison: Comparison, a: i128) -> Result<bool, Infallible> {
        Ok(comparison.holds(a, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_falls_where_stepping_finds_it() {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        for comparison in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual] {
            for (gap, slope) in (-12..=12).flat_map(|gap| (-4..=4).map(move |slope| (gap, slope))) {
                let holds = |step: i64| comparison.holds(gap + step * slope, 0);
                let stepped = (1..=9).take_while(|&step| holds(step) == holds(0)).count();
                assert_eq!(steady_for(comparison, (gap, slope), (0, 0), 9), stepped as i64);
            }
        }
    }
}
