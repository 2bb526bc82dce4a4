//! Following the slopes of values through a [stretch](crate::stretch) of a loop's iterations.

use super::arithmetic::multiply;
use crate::ir::{Comparison, Op};
use crate::runtime::services::fitting;
use crate::stretch::steady_for;

/// A value, and how much it grows with each iteration.
type Line = (i64, i64);

/// The slope of `result`, which `op` made from `a` and `b`. It lowers `more` to the iterations for which
/// that holds, and in which the result fits.
#[inline(never)]
pub fn follow(op: Op, a: Line, b: Line, result: i64, more: &mut i64) -> i64 {
    let slope = match op {
        Op::Compare(comparison) => {
            *more = steady_for(comparison, a, b, *more);
            return 0;
        }
        Op::Min | Op::Max => {
            let comparison =
                if op == Op::Min { Comparison::LessOrEqual } else { Comparison::GreaterOrEqual };
            *more = steady_for(comparison, a, b, *more);
            return if result == a.0 { a.1 } else { b.1 };
        }
        Op::Abs => {
            *more = steady_for(Comparison::GreaterOrEqual, a, (0, 0), *more);
            a.1.checked_neg().map(|opposite| if result == a.0 { a.1 } else { opposite })
        }
        Op::Add => a.1.checked_add(b.1),
        Op::Subtract => a.1.checked_sub(b.1),
        // Only one of two factors varies.
        Op::Multiply if b.1 == 0 => multiply(a.1, b.0),
        Op::Multiply => multiply(a.0, b.1),
        _ => unreachable!("{op:?} is not affine"),
    };
    // A slope that overflows leaves a stretch of one iteration, in which it plays no part.
    let Some(slope) = slope else {
        *more = 0;
        return 0;
    };
    if multiply(slope, *more).and_then(|growth| result.checked_add(growth)).is_none() {
        *more = fitting(result, slope, *more);
    }
    slope
}
