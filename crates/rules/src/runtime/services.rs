//! The functions that the engines call, and native code through their entries in `table.rs`. One
//! that fails sets the context's fault, and its caller then looks at the flag.

use gunbai_game::Limit;
use gunbai_game::amount::{Amount, Short};

use gunbai_game::record::{Entries, Records, ScoreLine};

use super::{Chances, Context, Fault, Trap};
use crate::ir::{Builtin, Comparison};
use crate::source::Span;
use crate::stretch;

/// A record's header has 32 bits for the number of its parts.
const MAX_OFFER_WORDS: usize = u32::MAX as usize;

impl Context {
    #[inline(never)]
    pub fn attempt<E: Into<Fault>>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<i64, E>,
    ) -> i64 {
        work(self).unwrap_or_else(|fault| {
            (self.failed, self.fault) = (1, Some(fault.into()));
            0
        })
    }

    #[inline(always)]
    pub fn score_branch(&mut self, record: usize, amount: Amount) {
        self.ratios().scores.push((record, amount));
    }

    /// The records, for adding a probability or a score.
    fn ratios(&mut self) -> &mut Records {
        self.records().has_ratios = true;
        self.records()
    }

    #[expect(unsafe_code)]
    fn records(&mut self) -> &mut Records {
        // SAFETY: services run only inside `Code::call`, which points this at records that it has
        // borrowed exclusively for the whole call.
        unsafe { &mut *self.records }
    }
}

pub extern "C" fn trap(context: &mut Context, trap: Trap, a: i64, b: i64) -> i64 {
    context.attempt(|context| {
        Err(match trap {
            Trap::Overflow => Fault::overflow(),
            Trap::DivisionByZero => Fault::division_by_zero(),
            Trap::NegativeShift => Fault::rules(format!("a shift by the negative count {a}")),
            Trap::Index => {
                Fault::rules(format!("the index {a} is out of range: the list's length is {b}"))
            }
            Trap::NoReturn => Fault::rules("this helper ended without a `return`"),
            Trap::Stack => Fault::Stack,
            Trap::Stopped => context.heap.budget.check().err().unwrap_or(Limit::Time).into(),
        })
    })
}

/// Names the expression that failed, unless one within it already has been.
pub extern "C" fn blame(context: &mut Context, site: i64) -> i64 {
    context.site.get_or_insert(Span::from_word(site));
    0
}

pub extern "C" fn builtin(context: &mut Context, builtin: Builtin, a: i64, b: i64, c: i64) -> i64 {
    super::short_builtin(builtin, a, b).unwrap_or_else(|| {
        context.attempt(|context| super::builtin(&mut context.heap, builtin, [a, b, c]))
    })
}

/// Takes over the references to the items, if they are objects.
#[expect(unsafe_code)]
pub extern "C" fn new_list(
    context: &mut Context,
    holds_objects: i64,
    items: *const i64,
    count: usize,
) -> i64 {
    // SAFETY: compiled code has just stored that many words there, on its own stack.
    let items = unsafe { std::slice::from_raw_parts(items, count) };
    context.heap.list_of(items, holds_objects != 0)
}

pub extern "C" fn push(context: &mut Context, list: i64, item: i64) -> i64 {
    context.heap.push(list, item);
    0
}

pub extern "C" fn release(context: &mut Context, object: i64) -> i64 {
    context.heap.release(object);
    0
}

pub extern "C" fn unshare(context: &mut Context, list: i64) -> i64 {
    context.attempt(|context| context.heap.unshare(list))
}

/// Takes over both references, and gives one to the joined list.
pub extern "C" fn append(context: &mut Context, list: i64, more: i64) -> i64 {
    context.attempt(|Context { heap, .. }| {
        let list = heap.unshare(list)?;
        heap.append_all(list, more)?;
        heap.release(more);
        Ok::<_, Limit>(list)
    })
}

/// The integer that stands for a list in a position.
pub extern "C" fn intern(context: &mut Context, list: i64) -> i64 {
    context.attempt(|Context { lists, heap, .. }| {
        lists.number(heap.items(list), &heap.budget).map(|number| number as i64)
    })
}

pub extern "C" fn recall(context: &mut Context, number: i64) -> i64 {
    context.attempt(|Context { lists, heap, .. }| {
        match (0..lists.count() as i64).contains(&number) {
            true => Ok(heap.list_of_ints(lists.list(number as usize))),
            false => Err(Fault::rules("the position is not one of this game's, for this input")),
        }
    })
}

pub extern "C" fn grow_offer(context: &mut Context, needed: usize) -> i64 {
    context.attempt(|context| {
        let capacity = (needed + needed / 2).max(256);
        context.heap.budget.make_room((capacity - context.capacity).saturating_mul(8))?;
        if capacity > MAX_OFFER_WORDS {
            return Err(Limit::Memory);
        }
        let words = &mut context.records().words;
        words.resize(capacity, 0);
        (context.words, context.capacity) = (words.as_mut_ptr(), capacity);
        Ok(0)
    })
}

/// Takes a ratio, or 0 for `chance else`. Gives its number among the probabilities, from 1; or 0 if
/// the chance is to be skipped.
pub extern "C" fn chance(context: &mut Context, probability: i64) -> i64 {
    if probability <= 0
        && let Some(short) = context.chances.add_short(Short::from_word(probability))
    {
        if short.parts().0 == 0 {
            return 0;
        }
        let probabilities = &mut context.ratios().probabilities;
        probabilities.push(Amount::Short(short));
        return probabilities.len() as i64;
    }
    context.attempt(|context| {
        let probability =
            context.chances.add((probability != 0).then(|| context.heap.amount(probability)))?;
        let is_possible = probability.sign().is_ne();
        context.ratios().probabilities.extend(is_possible.then_some(probability));
        Ok::<_, Fault>(if is_possible { context.records().probabilities.len() as i64 } else { 0 })
    })
}

/// Notes that a choice, or the chance of this number, stands for `more` others too.
pub extern "C" fn repeat(context: &mut Context, chance: usize, more: u64) -> i64 {
    context.ratios().has_other_ranges = true;
    if let Some(index) = chance.checked_sub(1) {
        let others = context.records().probabilities[index].times(more);
        context.chances.add(Some(others)).expect("it is not negative");
    }
    0
}

pub extern "C" fn score_branch(context: &mut Context, record: usize, amount: i64) -> i64 {
    context.score_branch(record, context.heap.amount(amount));
    0
}

/// Notes that the score of the range at `record` starts at `first`, and grows by `slope`.
pub extern "C" fn score_line(context: &mut Context, record: usize, first: i64, slope: i64) -> i64 {
    if slope != 0 {
        context.ratios().score_lines.push((record, ScoreLine { first, slope }));
        context.records().has_other_ranges = true;
    }
    0
}

pub extern "C" fn score_position(context: &mut Context, amount: i64) -> i64 {
    let amount = context.heap.amount(amount);
    context.records().add_score(amount);
    0
}

/// Drops the probabilities and scores of branches that an ending has withdrawn.
pub extern "C" fn withdraw(context: &mut Context) -> i64 {
    context.chances = Chances::default();
    context.records().probabilities.clear();
    context.records().scores.clear();
    context.records().score_lines.clear();
    0
}

/// Checks the chances of an offer of `len` words, from a state that `can_decide` or not.
pub extern "C" fn settle(context: &mut Context, len: usize, width: usize, can_decide: i64) -> i64 {
    context.attempt(|context| {
        let mut entries = Entries::new(&context.records().words[..len], width);
        let has_decisions = can_decide != 0 && !entries.all(|(_, header)| header.is_chance());
        context.chances.settle(has_decisions).map(|()| 0)
    })
}

/// For how many of `more` further iterations an int that grows by `slope` stays out of a list. It is 0 if the
/// int is in the list now.
pub extern "C" fn steady_outside(
    context: &mut Context,
    list: i64,
    int: i64,
    slope: i64,
    more: i64,
) -> i64 {
    let reach = int.saturating_add(slope.saturating_mul(more));
    let (least, span, items) = (int.min(reach), int.abs_diff(reach), context.heap.items(list));
    // Most stretches pass no item, which shows without a branch for each.
    if !items
        .iter()
        .fold(false, |is_near, item| is_near | (item.wrapping_sub(least) as u64 <= span))
    {
        return more;
    }
    items.iter().fold(more, |more, &item| {
        stretch::steady_for(Comparison::Equal, (int, slope), (item, 0), more)
    })
}

/// For how many of `more` further iterations a comparison keeps its present result, if each side
/// grows by its slope at every one.
pub extern "C" fn steady(
    comparison: Comparison,
    a: i64,
    a_slope: i64,
    b: i64,
    b_slope: i64,
    more: i64,
) -> i64 {
    stretch::steady_for(comparison, (a, a_slope), (b, b_slope), more)
}

/// For how many of `more` further iterations a value that grows by `slope` still fits.
pub extern "C" fn fitting(value: i64, slope: i64, more: i64) -> i64 {
    let room = value.abs_diff(if slope > 0 { i64::MAX } else { i64::MIN });
    room.checked_div(slope.unsigned_abs()).unwrap_or(u64::MAX).min(more as u64) as i64
}

#[expect(unsafe_code)]
pub extern "C" fn sort(items: *mut i64, count: usize) -> i64 {
    // SAFETY: compiled code has that many words there, on its own stack.
    unsafe { std::slice::from_raw_parts_mut(items, count) }.sort_unstable();
    0
}
