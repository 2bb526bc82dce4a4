use crate::ir::Op;

/// The result on constants; `None` leaves the operation, and its fault, to run time.
pub fn fold(op: Op, a: i64, b: i64) -> Option<i64> {
    let count = u32::try_from(b).ok().filter(|&count| count < 64);
    match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
        Op::Modulo => (b > 0).then(|| a.rem_euclid(b)),
        Op::And => Some(a & b),
        Op::Or => Some(a | b),
        Op::Xor => Some(a ^ b),
        Op::ShiftLeft => count.and_then(|count| (i128::from(a) << count).try_into().ok()),
        Op::ShiftBitsLeft if a >= 0 => {
            count.and_then(|count| u64::try_from(i128::from(a) << count).ok()).map(u64::cast_signed)
        }
        Op::ShiftBitsLeft => fold(Op::ShiftLeft, a, b),
        Op::ShiftRight => count.map(|count| a >> count),
        Op::Min => Some(a.min(b)),
        Op::Max => Some(a.max(b)),
        Op::Abs => a.checked_abs(),
        Op::Popcount => Some(a.count_ones().into()),
        Op::BitLength => Some((64 - a.unsigned_abs().leading_zeros()).into()),
        Op::Compare(comparison) => Some(comparison.holds(a, b).into()),
        Op::Len | Op::Index => None,
    }
}
