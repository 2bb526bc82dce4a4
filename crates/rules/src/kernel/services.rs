//! The functions that a kernel's code calls. One that fails stops the machine.

use gunbai_game::amount::gcd;
use gunbai_game::kernel::{Arithmetic, Reason};
use gunbai_game::{Limit, MAX_WIDTH};

use super::component::{Equation, Known, Term};
use super::history::{Slot, Untried};
use super::machine::{CACHED_INVERSES, FUEL, Frame, Machine, Stop};
use super::numbers::{Numbers, inverse, times};
use super::packing::Packing;
use super::ranges;
use crate::runtime::Context;

/// How [`close`] is to read the machine's first number.
pub mod known {
    pub const IS_SUM: i64 = 1;
    /// Some option is solved.
    pub const IS_ANY: i64 = 2;
    pub const IS_NEGATED: i64 = 4;
    /// The cell outlives the call.
    pub const IS_LASTING: i64 = 8;
}

/// A function that takes the machine and then `N` words.
#[derive(Clone, Copy)]
pub struct Routine<const N: usize>(pub *const ());

macro_rules! routines {
    ($($entry:ident = $function:ident($($arg:ty),*);)*) => {$(
        pub const $entry: Routine<{ <[&str]>::len(&[$(stringify!($arg)),*]) }> = {
            let function: extern "C" fn(&mut Machine, $($arg),*) -> i64 = $function;
            Routine(function as *const ())
        };
    )*};
}

routines! {
    REVIEW = review();
    ABANDON = abandon(usize, *mut u8, usize);
    INVERT = invert(u64);
    WIDENING = widening(u64, u64);
    FOLD_RANGE = fold_range();
    DEFER = defer(u64, i64, i64);
    CLOSE = close(*mut u8, u64, usize, i64);
    POSTPONE = postpone(usize, u64, i64);
    TRY_POSTPONED = try_postponed(usize, i64);
    UNPACK = unpack(&mut Context, i64);
    SPLIT = split(&mut Context, i64);
}

/// Looks at the limits, and fills the fuel.
pub extern "C" fn review(machine: &mut Machine) -> i64 {
    (machine.entered, machine.fuel) = (machine.positions(), FUEL);
    let budget = &machine.budget;
    // Asking the system takes microseconds.
    let is_due = (machine.entered / FUEL as u64).is_multiple_of(64);
    let is_short = |reserve| {
        budget.time_left().is_some_and(|left| left <= reserve)
            || (is_due && budget.is_short_of_memory())
    };
    // Values that are dropped do not count as held.
    let is_holding = machine.assumed.rows.is_none() && machine.assumed.sweep.is_none();
    let held = if is_holding { machine.entered } else { machine.entered / FUEL as u64 };
    match budget.hold_states(held) {
        Err(Limit::States) => machine.halt(Stop::Declined(Reason::Limit), None),
        Err(limit) => machine.halt(Stop::Limit(limit), None),
        Ok(()) if machine.job.reserve.is_some_and(is_short) => {
            machine.halt(Stop::Declined(Reason::Limit), None)
        }
        Ok(()) => {}
    }
    machine.is_stopped
}

/// Gives up the position in `arguments`, by this exit or, for 0, because a call has failed.
#[expect(unsafe_code)]
extern "C" fn abandon(machine: &mut Machine, node: usize, cell: *mut u8, exit: usize) -> i64 {
    let (stop, line) = exit.checked_sub(1).map_or((Stop::Fault, None), |at| machine.exits[at]);
    machine.halt(stop, line);
    // SAFETY: it is the cell that the position's code was given.
    unsafe { cell.write_bytes(0, machine.assumed.format.bytes) };
    let own = machine.node(node);
    let (count, is_kept) =
        (own.bounds.len(), own.kept.as_ref().is_some_and(|kept| kept.holds(cell)));
    machine.frames.push(Frame { node, is_kept, count, words: machine.arguments });
    machine.fuel += 1;
    0
}

/// The inverse of a denominator, times the square of Montgomery's radix; 0 if it has none.
pub extern "C" fn invert(machine: &mut Machine, denominator: u64) -> i64 {
    let Arithmetic::Residue(prime) = machine.job.arithmetic else { return 0 };
    let radix = ((1u128 << machine.assumed.residue_bits) % u128::from(prime)) as u64;
    let scale = |inverse| times(times(inverse, radix, prime), radix, prime);
    let scaled = inverse(denominator, prime).map_or(0, scale);
    if scaled != 0 {
        machine.inverses[denominator as usize % CACHED_INVERSES] = [denominator, scaled];
    }
    scaled as i64
}

/// The least number by which `common` must be multiplied, to become a multiple of `denominator`.
extern "C" fn widening(_: &mut Machine, common: u64, denominator: u64) -> i64 {
    (denominator / gcd(common, denominator)) as i64
}

/// Sets the first number to the sum or the best of the machine's range. Gives how many of its options are
/// the position itself.
extern "C" fn fold_range(machine: &mut Machine) -> i64 {
    let Some((value, repeats)) = ranges::fold(machine) else {
        machine.halt(Stop::Declined(Reason::Overflow), None);
        return 0;
    };
    machine.numbers[0] = value;
    repeats
}

/// Notes an option whose cell is open, with this signed weight. A decision's score is the first number.
extern "C" fn defer(machine: &mut Machine, target: u64, numerator: i64, denominator: i64) -> i64 {
    let factor = machine.components.factor(Numbers(machine.job.arithmetic), numerator, denominator);
    let term = factor.map(|factor| Term { target, factor, addend: machine.numbers[0] });
    let deferred = term.ok_or(Reason::NoResidue).and_then(|term| machine.components.defer(term));
    deferred.unwrap_or_else(|reason| machine.halt(Stop::Declined(reason), None));
    machine.is_stopped
}

/// Finishes a position that has deferred `count` options. The numbers are its solved options and its own score.
#[expect(unsafe_code)]
extern "C" fn close(
    machine: &mut Machine,
    cell: *mut u8,
    visit: u64,
    count: usize,
    flags: i64,
) -> i64 {
    let (has, [solved, own]) = (|flag| flags & flag != 0, machine.numbers);
    let known = match has(known::IS_SUM) {
        true => Known::Sum(solved, has(known::IS_ANY)),
        false => Known::Greatest(has(known::IS_ANY).then_some(solved), has(known::IS_NEGATED)),
    };
    let lasting = if has(known::IS_LASTING) { cell } else { std::ptr::null_mut() };
    let equation = Equation { visit, cell: lasting, known, own, earliest: visit, terms: 0..0 };
    let format = machine.assumed.format;
    match machine.components.close(equation, count, format) {
        // SAFETY: it is the cell that the position's code was given.
        Ok(raw) => {
            format.set_raw(unsafe { std::slice::from_raw_parts_mut(cell, format.bytes) }, raw)
        }
        Err(reason) => machine.halt(Stop::Declined(reason), None),
    }
    machine.is_stopped
}

/// Notes a decision that leads to the unsolved position in `arguments`. `change` hashes what it does.
extern "C" fn postpone(machine: &mut Machine, node: usize, change: u64, sign: i64) -> i64 {
    let count = machine.node(node).bounds.len();
    machine.history.postpone(node, &machine.arguments[..count], Slot::new(change), sign);
    0
}

/// Tries the last `count` postponed decisions, the most promising first, while none is better than `best`
/// and wins. Gives the best result.
extern "C" fn try_postponed(machine: &mut Machine, count: usize, mut best: i64) -> i64 {
    let start = machine.history.count() - count;
    let mut args = [0; MAX_WIDTH];
    for tried in 0..if best == 1 { 0 } else { count } {
        let (Untried { node, slot, sign, .. }, length) =
            machine.history.pick(start, tried, &mut args);
        let Some([value, _]) = machine.value(node, &args[..length]) else {
            machine.halt(Stop::Cycle, None);
            return 0;
        };
        best = best.max(sign * value as i64);
        machine.history.record(slot, best == 1);
        if best == 1 {
            break;
        }
    }
    machine.history.truncate(start);
    best
}

/// The list that a word packs, with one reference.
extern "C" fn unpack(machine: &mut Machine, context: &mut Context, word: i64) -> i64 {
    let packing: Packing = machine.assumed.packing.expect("lists are packed");
    let list = context.heap.new_list(false);
    context.heap.edit(list, |items, _| items.extend(packing.unpack(word)));
    list
}

/// The denominator of a long ratio, whose numerator goes to the first argument; 0 unless both fit.
extern "C" fn split(machine: &mut Machine, context: &mut Context, ratio: i64) -> i64 {
    let (numerator, denominator) = context.heap.parts(ratio).unwrap_or((0, 0));
    machine.arguments[0] = numerator;
    denominator
}
