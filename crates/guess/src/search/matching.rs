//! Answers that are one term of the bank, or two. The second is looked up from the first, so a pair
//! takes no longer to find than one.

use hashbrown::HashMap;

use super::Attempt;
use super::bank::{Bank, Term, UNDEFINED, fingerprint};
use super::problem::{SAMPLES, hash};
use crate::formula::{Binary, Expr};

const MULTIPLES: [i64; 8] = [1, -1, 2, -2, 3, -3, 4, -4];
/// How many terms that agree on one side of a condition are paired with a later one.
const RIVALS: usize = 3;

pub(super) fn fit(attempt: &mut Attempt) {
    let bank = attempt.bank();
    if bank.targets.contains(&UNDEFINED) || !attempt.search.spend(4 * bank.terms.len()) {
        return;
    }
    if attempt.problem.is_condition {
        thresholds(attempt, &bank);
        equalities(attempt, &bank);
        inequalities(attempt, &bank);
    }
    sums(attempt, &bank);
    if !attempt.problem.is_condition {
        xors(attempt, &bank);
    }
}

fn usable(bank: &Bank, limit: u32) -> impl Iterator<Item = (usize, &Term)> {
    let terms = bank.terms.iter().enumerate();
    terms.filter(move |(_, term)| term.is_defined && !term.is_constant && term.bits <= limit)
}

/// `± a + multiple * b + constant`.
fn sums(attempt: &mut Attempt, bank: &Bank) {
    // With the first value taken from each, a constant makes no difference.
    let ones = fingerprint(&[1; SAMPLES]);
    let shape = |print: u64, first: i32| print.wrapping_sub(ones.wrapping_mul(first as u64));
    let mut shortest = HashMap::with_capacity(bank.terms.len());
    for (index, term) in usable(bank, attempt.limit) {
        let known = shortest.entry(shape(term.fingerprint, term.values[0])).or_insert(index);
        if term.bits < bank.terms[*known].bits {
            *known = index;
        }
    }
    if let Some(term) = bank.find(fingerprint(&bank.targets)) {
        attempt.offer_number(bank.expr(term));
    }
    let wanted = shape(fingerprint(&bank.targets), bank.targets[0]);
    let offer = |attempt: &mut Attempt, terms: &[(i64, usize)]| {
        if terms.iter().map(|&(_, term)| bank.terms[term].bits).sum::<u32>() <= attempt.limit {
            let first =
                terms.iter().map(|&(times, term)| times * i64::from(bank.terms[term].values[0]));
            let constant = i64::from(bank.targets[0]) - first.sum::<i64>();
            let terms = terms.iter().map(|&(times, term)| (times, bank.expr(term)));
            attempt.offer_number(Expr::combination(terms, constant));
        }
    };
    for (b, term) in usable(bank, attempt.limit) {
        let own = shape(term.fingerprint, term.values[0]);
        for times in MULTIPLES {
            let rest = wanted.wrapping_sub(own.wrapping_mul(times as u64));
            if rest == 0 {
                offer(attempt, &[(times, b)]);
            }
            for (sign, shape) in [(1, rest), (-1, rest.wrapping_neg())] {
                if let Some(&a) = shortest.get(&shape) {
                    offer(attempt, &[(sign, a), (times, b)]);
                }
            }
        }
    }
}

/// `(a ^ b) + constant`.
fn xors(attempt: &mut Attempt, bank: &Bank) {
    for constant in [0, -1, 1] {
        for (a, term) in usable(bank, attempt.limit) {
            let rest =
                std::array::from_fn(|at| bank.targets[at].wrapping_sub(constant) ^ term.values[at]);
            if let Some(b) =
                bank.find(fingerprint(&rest)).filter(|&b| b >= a || bank.terms[b].is_constant)
            {
                attempt.offer((bank.expr(a) ^ bank.expr(b)) + i64::from(constant));
            }
        }
    }
}

/// A term, compared with a constant.
fn thresholds(attempt: &mut Attempt, bank: &Bank) {
    for (index, term) in usable(bank, attempt.limit) {
        let mut sides = Sides::default();
        let is_parted = (0..SAMPLES).all(|at| {
            // The two kinds of row are taken by turns, so that most terms fail early.
            let at = at / 2 + at % 2 * (SAMPLES / 2);
            sides.add(term.values[at].into(), bank.targets[at] != 0)
        });
        if is_parted && term.bits <= attempt.limit {
            compare(
                attempt,
                |point| bank.value(index, point)?.try_into().ok(),
                |op, constant| bank.expr(index).binary(op, constant.into()),
            );
        }
    }
}

/// Offers what `comparison` makes of an operator and a constant, if `value` parts the true rows from
/// the false ones.
pub(super) fn compare(
    attempt: &mut Attempt,
    value: impl Fn(&[i64]) -> Option<i64>,
    comparison: impl Fn(Binary, i64) -> Expr,
) {
    let (problem, mut sides) = (attempt.problem, Sides::default());
    let adds = |&row: &usize| {
        value(problem.point(row)).is_some_and(|value| sides.add(value, problem.target(row) != 0))
    };
    let read = problem.rows().take_while(adds).count();
    attempt.search.spend(read);
    if read < problem.len() {
        return;
    }
    let [(false_low, false_high), (true_low, true_high)] = sides.0;
    let candidates = [
        (true_low == true_high, Binary::Equal, true_low),
        (false_low == false_high, Binary::NotEqual, false_low),
        (false_high < true_low, Binary::Greater, false_high),
        (false_high < true_low, Binary::GreaterOrEqual, true_low),
        (true_high < false_low, Binary::Less, false_low),
        (true_high < false_low, Binary::LessOrEqual, true_high),
    ];
    for (_, op, constant) in candidates.into_iter().filter(|&(may_hold, ..)| may_hold) {
        attempt.offer(comparison(op, constant));
    }
}

/// The least and the greatest value on the false rows, and on the true ones.
struct Sides([(i64, i64); 2]);

impl Default for Sides {
    fn default() -> Self {
        Self([(i64::MAX, i64::MIN); 2])
    }
}

impl Sides {
    /// Says whether a comparison with a constant might still tell the sides apart.
    #[inline]
    fn add(&mut self, value: i64, is_true: bool) -> bool {
        let ((low, high), (other_low, other_high)) =
            (self.0[usize::from(is_true)], self.0[usize::from(!is_true)]);
        let (low, high) = (low.min(value), high.max(value));
        self.0[usize::from(is_true)] = (low, high);
        let is_apart = high < other_low || other_high < low;
        is_apart
            || (low == high && other_low < other_high)
            || (other_low == other_high && value != other_low)
    }
}

/// `a == b + constant`, or its opposite.
fn equalities(attempt: &mut Attempt, bank: &Bank) {
    for (side, op) in [(1, Binary::Equal), (0, Binary::NotEqual)] {
        let (equal, unequal): (Vec<usize>, Vec<usize>) =
            (0..SAMPLES).partition(|&at| bank.targets[at] == side);
        let Some(&first) = equal.first() else { continue };
        let (mut alike, mut shape) = (HashMap::<u64, Vec<usize>>::new(), Vec::new());
        for (a, term) in usable(bank, attempt.limit) {
            let start = i64::from(term.values[first]);
            shape.clear();
            shape.extend(equal.iter().map(|&at| i64::from(term.values[at]) - start));
            let earlier = alike.entry(hash(&shape)).or_default();
            for (&b, other) in earlier.iter().map(|b| (b, &bank.terms[*b])) {
                let gap = |at: usize| i64::from(term.values[at]) - i64::from(other.values[at]);
                if term.bits + other.bits <= attempt.limit
                    && unequal.iter().all(|&at| gap(at) != gap(first))
                {
                    attempt.offer(bank.expr(b).binary(op, bank.expr(a) - gap(first)));
                }
            }
            if earlier.len() < RIVALS && a < bank.up_to(2).end {
                earlier.push(a);
            }
        }
    }
}

/// `a < b`, or with a constant, where one term is simple.
fn inequalities(attempt: &mut Attempt, bank: &Bank) {
    let is_large = bank.terms.len() > super::SOME_TERMS * 2;
    let (simple, others) = (bank.up_to(1).end, bank.up_to(1 + usize::from(is_large)).end);
    for (a, left) in usable(bank, attempt.limit).take_while(|&(a, _)| a < others) {
        attempt.search.spend(simple / 2);
        for (b, right) in usable(bank, attempt.limit).take_while(|&(b, _)| b < simple.min(a)) {
            let mut sides = Sides::default();
            let is_parted = (0..SAMPLES).all(|at| {
                let at = at / 2 + at % 2 * (SAMPLES / 2);
                let gap = i64::from(right.values[at]) - i64::from(left.values[at]);
                sides.add(gap, bank.targets[at] != 0)
            });
            if is_parted && left.bits + right.bits <= attempt.limit {
                let gap =
                    |point: &[i64]| (bank.value(b, point)? - bank.value(a, point)?).try_into().ok();
                compare(attempt, gap, |op, constant| {
                    bank.expr(b).binary(op, bank.expr(a) + constant)
                });
            }
        }
    }
}
