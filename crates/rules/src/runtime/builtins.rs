//! The operations that are too long to compile inline. Arguments are borrowed; a result is owned.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};
use gunbai_game::Ratio;
use gunbai_game::amount::{Short, gcd};

use super::fault::Fault;
use super::heap::Heap;
use crate::ir::Builtin;

/// Reducing a fraction takes quadratic time, and one step must not outlast a timeout by much.
const MAX_RATIO_BITS: usize = 1 << 20;

/// The result of an operation on short fractions, if that is short too.
#[inline(always)]
pub fn short_builtin(builtin: Builtin, a: i64, b: i64) -> Option<i64> {
    let operands = || Short::from_word(a).zip(Short::from_word(b));
    let result = match builtin {
        Builtin::RatioAdd => operands().and_then(|(a, b)| a.add(1, b)),
        Builtin::RatioSubtract => operands().and_then(|(a, b)| a.add(-1, b)),
        Builtin::RatioMultiply => operands().and_then(|(a, b)| a.multiply(b)),
        Builtin::RatioDivide => operands().and_then(|(a, b)| a.divide(b)),
        _ => None,
    };
    result.map(Short::word)
}

#[inline(never)]
pub fn builtin(heap: &mut Heap, builtin: Builtin, [a, b, c]: [i64; 3]) -> Result<i64, Fault> {
    let ratio = match builtin {
        Builtin::Power => return power(a, b),
        Builtin::Gcd => {
            return gcd(a.unsigned_abs(), b.unsigned_abs())
                .try_into()
                .map_err(|_| Fault::overflow());
        }
        Builtin::Isqrt => {
            return a
                .checked_isqrt()
                .ok_or_else(|| Fault::rules(format!("`isqrt` of the negative number {a}")));
        }
        Builtin::Order => return Ok(heap.order(a, b) as i64),
        Builtin::Widen => Ratio::from(a),
        Builtin::RatioAdd => &*heap.ratio(a) + &*heap.ratio(b),
        Builtin::RatioSubtract => &*heap.ratio(a) - &*heap.ratio(b),
        Builtin::RatioMultiply => &*heap.ratio(a) * &*heap.ratio(b),
        Builtin::RatioDivide => divide(&heap.ratio(a), &heap.ratio(b))?,
        Builtin::RatioFloorDivide => {
            return divide(&heap.ratio(a), &heap.ratio(b))?
                .floor()
                .try_into()
                .map_err(|_| Fault::overflow());
        }
        Builtin::RatioModulo => {
            let (a, b) = (&*heap.ratio(a), &*heap.ratio(b));
            a - b * Ratio::from(divide(a, b)?.floor())
        }
        Builtin::RatioPower => ratio_power(&heap.ratio(a), b)?,
        Builtin::RatioAbs => heap.ratio(a).into_owned().abs(),
        Builtin::RatioSum => heap.items(a).iter().try_fold(Ratio::ZERO, |sum, &item| {
            heap.budget.check()?;
            bounded(sum + &*heap.ratio(item))
        })?,
        _ => return on_lists(heap, builtin, [a, b, c]),
    };
    Ok(heap.new_ratio(bounded(ratio)?))
}

fn on_lists(heap: &mut Heap, builtin: Builtin, [list, b, c]: [i64; 3]) -> Result<i64, Fault> {
    if builtin == Builtin::Contains {
        let (item, items) = (list, heap.items(b));
        return Ok(i64::from(match heap.holds_objects(b) {
            true => items.iter().any(|&other| heap.order(item, other).is_eq()),
            false => items.contains(&item),
        }));
    }
    let (len, holds_objects) = (heap.items(list).len(), heap.holds_objects(list));
    let order =
        |heap: &Heap, a: &i64, b: &i64| if holds_objects { heap.order(*a, *b) } else { a.cmp(b) };
    match builtin {
        Builtin::Concat => {
            let joined = heap.copy(list)?;
            Ok(heap.append_all(joined, b).map(|()| joined)?)
        }
        Builtin::Repeat => {
            let times = if len == 0 { 0 } else { usize::try_from(b).unwrap_or(0) };
            heap.budget.make_room(times.saturating_mul(8 * len))?;
            let repeated = heap.new_list(holds_objects);
            Ok((0..times).try_for_each(|_| heap.append_all(repeated, list)).map(|()| repeated)?)
        }
        Builtin::Slice if 0 <= b && b <= c && c <= len as i64 => {
            let slice = heap.new_list(holds_objects);
            Ok(heap.append(slice, list, b as usize..c as usize).map(|()| slice)?)
        }
        Builtin::Slice => Err(Fault::rules(format!(
            "the slice {b}..{c} is out of range: the list's length is {len}"
        ))),
        Builtin::Sort => {
            let sorted = heap.copy(list)?;
            heap.edit(sorted, |items, heap| items.sort_unstable_by(|a, b| order(heap, a, b)));
            Ok(sorted)
        }
        Builtin::Least | Builtin::Greatest => {
            let (items, compare) =
                (heap.items(list).iter().copied(), |a: &i64, b: &i64| order(heap, a, b));
            let found = if builtin == Builtin::Least {
                items.min_by(compare)
            } else {
                items.max_by(compare)
            };
            let found =
                found.ok_or_else(|| Fault::rules("an empty list has no least or greatest item"))?;
            Ok(if holds_objects { heap.retain(found) } else { found })
        }
        Builtin::Sum => {
            let sum: i128 = heap.items(list).iter().map(|&item| i128::from(item)).sum();
            sum.try_into().map_err(|_| Fault::overflow())
        }
        Builtin::Unpack if len as i64 == b => Ok(heap.retain(list)),
        Builtin::Unpack => {
            Err(Fault::rules(format!("this takes {b} items, but the list's length is {len}")))
        }
        _ => unreachable!("{builtin:?} works on numbers"),
    }
}

fn power(base: i64, exponent: i64) -> Result<i64, Fault> {
    if exponent < 0 {
        return Err(Fault::rules(format!(
            "an int to the negative power {exponent}; write `1 / a ** n` for a fraction"
        )));
    }
    // Past 64 only 0, 1 and -1 fit, and for them only the parity matters.
    base.checked_pow(exponent.min(64 + exponent % 2) as u32).ok_or_else(Fault::overflow)
}

fn divide(a: &Ratio, b: &Ratio) -> Result<Ratio, Fault> {
    if b.is_zero() { Err(Fault::division_by_zero()) } else { Ok(a / b) }
}

fn ratio_power(base: &Ratio, exponent: i64) -> Result<Ratio, Fault> {
    let base = if exponent < 0 { divide(&Ratio::ONE, base)? } else { base.clone() };
    let mut exponent = usize::try_from(exponent.unsigned_abs()).unwrap_or(usize::MAX);
    if bits(&base) <= 1 {
        exponent = exponent.min(2 + exponent % 2);
    } else if exponent.saturating_mul(bits(&base) - 1) > MAX_RATIO_BITS {
        return Err(too_long());
    }
    Ok(Ratio::from_parts(base.numerator().pow(exponent), base.denominator().pow(exponent)))
}

fn bits(ratio: &Ratio) -> usize {
    IBig::bit_len(ratio.numerator()).max(ratio.denominator().bit_len())
}

fn bounded(ratio: Ratio) -> Result<Ratio, Fault> {
    if bits(&ratio) > MAX_RATIO_BITS { Err(too_long()) } else { Ok(ratio) }
}

fn too_long() -> Fault {
    Fault::Overflow("overflow: the fraction is longer than 2^20 bits")
}
