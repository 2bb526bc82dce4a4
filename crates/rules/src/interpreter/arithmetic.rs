//! The operations on ints that can fail, with Python's rounding.

use crate::analysis::fold;
use crate::ir::Op;
use crate::runtime::Trap;

/// WebAssembly has no product that tells of its overflow, and working one out takes a call.
#[inline(always)]
pub fn multiply(a: i64, b: i64) -> Option<i64> {
    let is_short = |int| i32::try_from(int).is_ok();
    if is_short(a) && is_short(b) { Some(a * b) } else { long_product(a, b) }
}

#[inline(never)]
fn long_product(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b)
}

/// The quotient, unless that overflows, and the remainder.
#[inline(always)]
fn divide(a: i64, b: i64) -> Result<(Option<i64>, i64), Trap> {
    // Many processors divide 32 bits several times as fast as 64.
    if let (Ok(a), Ok(b @ 1..)) = (u32::try_from(a), u32::try_from(b)) {
        return Ok((Some((a / b).into()), (a % b).into()));
    } else if b == 0 {
        return Err(Trap::DivisionByZero);
    }
    let remainder = a.wrapping_rem(b);
    let is_rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    let quotient = a.checked_div(b).map(|quotient| quotient - i64::from(is_rounded_up));
    Ok((quotient, if is_rounded_up { remainder + b } else { remainder }))
}

#[inline(always)]
pub fn floor_divide(a: i64, b: i64) -> Result<i64, Trap> {
    divide(a, b)?.0.ok_or(Trap::Overflow)
}

#[inline(always)]
pub fn modulo(a: i64, b: i64) -> Result<i64, Trap> {
    Ok(divide(a, b)?.1)
}

/// `op` is one of the two shifts to the left.
#[inline(always)]
pub fn shift_left(op: Op, a: i64, count: i64) -> Result<i64, Trap> {
    match count {
        ..0 => Err(Trap::NegativeShift),
        0..64 if (a << count) >> count == a => Ok(a << count),
        _ if a == 0 => Ok(0),
        _ => fold(op, a, count).ok_or(Trap::Overflow),
    }
}

#[inline(always)]
pub fn shift_right(a: i64, count: i64) -> Result<i64, Trap> {
    if count < 0 { Err(Trap::NegativeShift) } else { Ok(a >> count.min(63)) }
}
