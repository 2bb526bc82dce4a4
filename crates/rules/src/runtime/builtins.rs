//! The operations that are too long to compile inline. Arguments are borrowed; a result is owned.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};
use gunbai_game::amount::{Short, gcd};
use gunbai_game::{Limit, Ratio, saturating_size};

use super::dice::on_dice;
use super::fault::{Fault, MAX_RATIO_BITS};
use super::heap::Heap;
use crate::ir::Builtin;

/// A loop over constant shares is unrolled, and a longer one would be slow to compile.
const MOST_FOLDED_WEIGHTS: usize = 24;
const MOST_FOLDED_TOTAL: i64 = 200;

/// Whether an operation on these constants is worth working out while compiling.
pub fn is_cheap(heap: &Heap, builtin: Builtin, [a, b, _]: [i64; 3]) -> bool {
    use Builtin::{EvenShare, Gcd, Isqrt, Power, RatioDivide, Unpack, Widen};
    match builtin {
        Builtin::Shares => heap.items(a).len() <= MOST_FOLDED_WEIGHTS,
        Builtin::DiceHigh | Builtin::DiceLow => a.saturating_mul(b) <= MOST_FOLDED_TOTAL,
        _ => matches!(builtin, EvenShare | Gcd | Isqrt | Power | RatioDivide | Unpack | Widen),
    }
}

/// The result of an operation on short fractions, if that is short too.
#[inline(always)]
pub fn short_builtin(builtin: Builtin, a: i64, b: i64) -> Option<i64> {
    let operands = || Short::from_word(a).zip(Short::from_word(b));
    let result = match builtin {
        Builtin::RatioAdd => operands().and_then(|(a, b)| a.add(1, b)),
        Builtin::RatioSubtract => operands().and_then(|(a, b)| a.add(-1, b)),
        Builtin::RatioMultiply => operands().and_then(|(a, b)| a.multiply(b)),
        Builtin::RatioDivide => operands().and_then(|(a, b)| a.divide(b)),
        Builtin::EvenShare if a > 0 => Short::new(1, a),
        Builtin::Widen => Short::new(a, 1),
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
        Builtin::Factors => return Ok(heap.list_of_ints(&factors(a)?)),
        Builtin::Shares => return shares(heap, a),
        _ if builtin.is_on_dice() => return on_dice(heap, builtin, [a, b, c]),
        Builtin::ToInts => {
            let mut words = Vec::new();
            heap.pack(a, &mut words);
            return Ok(heap.list_of_ints(&words));
        }
        Builtin::FromInts => return Ok(heap.unpack(&mut &heap.items(a).to_vec()[..])),
        Builtin::Report => {
            heap.outcome = Some((b as usize, heap.items(a).to_vec()));
            return Ok(0);
        }
        Builtin::Late if a != 0 => {
            let fault =
                Fault::rules("this `goto` comes after an offer, but a `goto` is the only way on");
            return Err(fault.hinted("to offer it too, write `choose`, or `chance else:`"));
        }
        Builtin::Late => {
            let fault =
                Fault::rules("this roll comes after an offer, and a player must not see it");
            return Err(fault.hinted(
                "roll before the first offer, or inside one, as in `choose end score roll(1d6)`",
            ));
        }
        Builtin::Order => return Ok(heap.order(a, b)? as i64),
        Builtin::EvenShare if a > 0 => Ratio::ONE / Ratio::from(a),
        Builtin::EvenShare => return Err(Fault::rules("nothing can be drawn: the range is empty")),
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
            true => {
                let mut orders = items.iter().map(|&other| heap.order(item, other));
                orders.find(|order| !order.is_ok_and(Ordering::is_ne)).transpose()?.is_some()
            }
            false => items.contains(&item),
        }));
    }
    let (len, holds_objects) = (heap.items(list).len(), heap.holds_objects(list));
    match builtin {
        Builtin::Concat => {
            let joined = heap.copy(list)?;
            Ok(heap.append_all(joined, b).map(|()| joined)?)
        }
        Builtin::Repeat => {
            let times = if len == 0 { 0 } else { saturating_size(b.max(0) as u64) };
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
            match holds_objects {
                true => heap.edit(sorted, |items, heap| sort_objects(items, heap))?,
                false => heap.edit(sorted, |items, _| items.sort_unstable()),
            }
            Ok(sorted)
        }
        Builtin::Reverse => {
            let reversed = heap.copy(list)?;
            heap.edit(reversed, |items, _| items.reverse());
            Ok(reversed)
        }
        Builtin::XorAll => Ok(heap.items(list).iter().fold(0, |all, item| all ^ item)),
        Builtin::Least | Builtin::Greatest => {
            let wanted = if builtin == Builtin::Least { Ordering::Less } else { Ordering::Greater };
            let [first, rest @ ..] = heap.items(list) else {
                return Err(Fault::no_extreme());
            };
            let found = rest.iter().try_fold(*first, |best, &item| {
                let order = if holds_objects { heap.order(item, best)? } else { item.cmp(&best) };
                Ok::<_, Limit>(if order == wanted { item } else { best })
            })?;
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

/// A heapsort, which can stop at a limit. The standard sorts cannot, and may panic if the order
/// that they are given changes.
fn sort_objects(items: &mut [i64], heap: &Heap) -> Result<(), Limit> {
    let sift_down = |items: &mut [i64], mut parent: usize| {
        while 2 * parent + 1 < items.len() {
            let mut child = 2 * parent + 1;
            if child + 1 < items.len() && heap.order(items[child], items[child + 1])?.is_lt() {
                child += 1;
            }
            if heap.order(items[parent], items[child])?.is_ge() {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
        heap.budget.check()
    };
    (0..items.len() / 2).rev().try_for_each(|parent| sift_down(items, parent))?;
    (1..items.len()).rev().try_for_each(|last| {
        items.swap(0, last);
        sift_down(&mut items[..last], 0)
    })
}

fn shares(heap: &mut Heap, list: i64) -> Result<i64, Fault> {
    let (items, has_ratios) = (heap.items(list), heap.holds_objects(list));
    let short = |word| if has_ratios { Short::from_word(word) } else { Short::new(word, 1) };
    if let Some(shares) = short_shares(items, short) {
        return Ok(heap.list_of(&shares, true));
    }
    let (weights, mut total) = (heap.weights(list)?, Ratio::ZERO);
    for weight in &weights {
        heap.budget.check()?;
        total = bounded(total + weight)?;
    }
    if total.is_zero() {
        return Err(Fault::rules("nothing can be drawn: there is no weight above 0"));
    }
    let share = |weight: Ratio| heap.budget.check().map(|()| weight / &total);
    let shares: Vec<Ratio> = weights.into_iter().map(share).collect::<Result<_, _>>()?;
    Ok(heap.list_of_ratios(shares))
}

/// `None` unless the weights are in order, and they and their shares are short.
fn short_shares(weights: &[i64], short: impl Fn(i64) -> Option<Short>) -> Option<Vec<i64>> {
    let weight = |&word: &i64| short(word).filter(|weight| weight.parts().0 >= 0);
    let total = weights.iter().try_fold(Short::ZERO, |sum, word| sum.add(1, weight(word)?))?;
    (total.parts().0 > 0).then_some(())?;
    let mut shares = Vec::with_capacity(weights.len());
    for word in weights {
        shares.push(weight(word)?.divide(total)?.word());
    }
    Some(shares)
}

fn factors(number: i64) -> Result<Vec<i64>, Fault> {
    if number < 1 {
        return Err(Fault::rules(format!("`factors` of {number}, which is below 1")));
    }
    let mut primes = Vec::new();
    if number > 1 {
        let found = machine_factor::factorize(number.cast_unsigned());
        for (prime, power) in found.factors.into_iter().zip(found.powers).take(found.len) {
            primes.extend(std::iter::repeat_n(prime.cast_signed(), power.into()));
        }
    }
    primes.sort_unstable();
    Ok(primes)
}

pub fn power(base: i64, exponent: i64) -> Result<i64, Fault> {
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
    let (exponent, is_unit) = (exponent.unsigned_abs(), bits(&base) <= 1);
    // For 0, 1 and -1 only the parity matters.
    let exponent = saturating_size(if is_unit { exponent.min(2 + exponent % 2) } else { exponent });
    if !is_unit && exponent.saturating_mul(bits(&base) - 1) > MAX_RATIO_BITS {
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
