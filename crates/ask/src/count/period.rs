//! Counting along one range by the game's proved period.

use gunbai_impartial::{Quantity, Solver, Table};
use gunbai_rules::Instance;

use super::sums::Histogram;
use crate::error::Error;
use crate::proof::outcome_for;

/// The most values that go into a count.
const LONGEST_PERIOD: i64 = 1 << 22;

/// How often each Grundy value, or each outcome, comes up as the integer at `axis` of a position goes from
/// `first` to `last`. `None` if no period is proved.
pub fn histogram(
    solver: &mut Solver<Instance>,
    (position, axis): (&[i64], usize),
    [first, last]: [i64; 2],
    quantity: Quantity,
) -> Result<Option<Histogram>, Error> {
    let of_heaps = solver.period_of_sum(&[position]);
    let Some(period) =
        of_heaps.or_else(|| solver.period_along(quantity, position, axis, LONGEST_PERIOD))
    else {
        return Ok(None);
    };
    let (start, length) = (period.start as i64, period.length as i64);
    if first < 0 || start + length > LONGEST_PERIOD {
        return Ok(None);
    }
    // From `start` on, the first turn of the period that lies in the range stands for all the later ones.
    let repeats = first.max(start);
    let count = (last.min(repeats.saturating_add(length - 1)) - first + 1).max(0);
    let near = |at: u64, parts: &mut Vec<i64>| {
        let n = first + at as i64;
        position.clone_into(parts);
        parts[axis] = if n < start { n } else { start + (n - start) % length };
    };
    let values: Vec<u64> = match (solver.values(count as u64, &near)?, quantity) {
        (Table::Grundy(values), Quantity::Grundy) => values.into_iter().map(u64::from).collect(),
        (Table::Winners(_), Quantity::Grundy) => return Ok(None),
        (values, Quantity::Winner) => {
            values.into_winners().into_iter().map(|own| outcome_for(own) as u64).collect()
        }
    };
    let mut histogram = Histogram::new();
    for (at, value) in values.into_iter().enumerate() {
        let n = first + at as i64;
        *histogram.entry(value).or_default() +=
            if n < repeats { 1 } else { (last - n) as u64 / length as u64 + 1 };
    }
    Ok(Some(histogram))
}
