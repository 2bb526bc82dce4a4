//! Self-similar sequences, in which `f(base * q + r)` is a line in `f(q)` and `q` for each digit `r`.
//! Digit sums, the Thue-Morse and Josephus sequences and their kin are of this kind.

use super::Attempt;
use super::problem::Sequence;
use crate::formula::{Expr, Loop};

const LARGEST_BASE: i64 = 10;
/// Each digit's line must be borne out by so many rows.
const FEWEST_ROWS: usize = 6;

/// `times * f(q) + slope * q + constant`.
#[derive(Clone, Copy)]
struct Line {
    times: i64,
    slope: i64,
    constant: i64,
}

pub(super) fn fit(attempt: &mut Attempt) {
    let Some(sequence) = attempt.problem.sequence() else { return };
    let first = sequence.0[0].0;
    for base in (2..=LARGEST_BASE).filter(|_| (0..=3).contains(&first)) {
        attempt.search.spend(attempt.problem.len() / 2);
        // The recurrence may hold only from some quotient on.
        for least in [1, 2, 4].into_iter().filter(|&least| least >= first) {
            let lines = (0..base).map(|digit| line(&sequence, base, digit, least));
            if let Some(lines) = lines.collect::<Option<Vec<Line>>>()
                && lines.iter().any(|line| line.times != 0)
            {
                attempt.offer_number(unrolled(&sequence, &lines, base * least));
                break;
            }
        }
    }
}

fn line(sequence: &Sequence, base: i64, digit: i64, least: i64) -> Option<Line> {
    let last = sequence.dense().last()?.0;
    let row = |q: i64| Some((q, sequence.at(q)?, sequence.at(base * q + digit)?));
    let rows = (least..=last / base).filter_map(row);
    rows.clone().nth(FEWEST_ROWS - 1)?;
    [0, 1, -1, base, -base, 2, -2].into_iter().find_map(|times| {
        let mut rests = rows.clone().map(|(q, before, value)| (q, value - times * before));
        let ((q0, rest0), (q1, rest1)) = rests.next().zip(rests.next())?;
        let slope = Some((rest1 - rest0) / (q1 - q0)).filter(|slope| slope.abs() <= 4 * base)?;
        let constant = rest0 - slope * q0;
        let mut all = rests.chain([(q1, rest1)]);
        all.all(|(q, rest)| rest == slope * q + constant).then_some(Line { times, slope, constant })
    })
}

/// A loop over the digits, from the last, until what is left is below `least`.
fn unrolled(sequence: &Sequence, lines: &[Line], least: i64) -> Expr {
    let (base, n, sum) = (lines.len() as i64, || Expr::Local(0), || Expr::Local(1));
    let by_digit = |part: fn(&Line) -> i64| match lines.iter().map(part).eq(0..base) {
        true => n() % base,
        false => (n() % base).item_of(lines.iter().map(part).collect()),
    };
    let is_scaled = lines.iter().any(|line| line.times != 1);
    let scale = || if is_scaled { Expr::Local(2) } else { Expr::Int(1) };
    let added = by_digit(|line| line.slope) * (n() / base) + by_digit(|line| line.constant);
    let filler = sequence.0[0].1;
    let smallest: Vec<i64> = (0..least).map(|n| sequence.at(n).unwrap_or(filler)).collect();
    let smallest = if smallest.iter().copied().eq(0..least) { n() } else { n().item_of(smallest) };
    let mut each = Loop {
        first: vec![Expr::Var(0), Expr::Int(0)],
        condition: !n().below(least),
        next: vec![n() / base, sum() + scale() * added],
        result: sum() + scale() * smallest,
    };
    if is_scaled {
        each.first.push(Expr::Int(1));
        each.next.push(scale() * by_digit(|line| line.times));
    }
    Expr::Loop(each.into())
}
