//! Proving a formula that repeats by the game's period. It reaches periods that are too long for automata.

use gunbai_game::Game as _;
use gunbai_game::amount::gcd;
use gunbai_guess::{Formula, Table as Rows};
use gunbai_impartial::{Quantity, Solver, Table};
use gunbai_rules::{Instance, Query};

use crate::proof::{Proof, Ruling};
use crate::ranges::Ranges;
use crate::sampler::numbers;

/// The most positions that go into proving a formula.
const LONGEST_PROOF: i64 = 1 << 21;

/// If both the game and the formula repeat, and they agree until both have done so, they always do.
/// A formula whose form shows no period can still fail within the game's.
pub fn by_period(
    formula: &Formula,
    solver: &mut Solver<Instance>,
    table: &Rows,
    query: &Query,
) -> Option<Ruling> {
    (formula.names().len() == 1).then_some(())?;
    let (own_start, own_length) = formula.period().unwrap_or((0, 2));
    let first =
        table.rows().next().map(|(arguments, _)| arguments[0]).filter(|&first| first >= 0)?;
    let [mut position, mut next] = [Vec::new(), Vec::new()];
    query.locate(solver.game_mut(), &[first], &mut position).ok()?;
    query.locate(solver.game_mut(), &[first + 1], &mut next).ok()?;
    // In a box, the range is one integer of the position, and nothing else depends on it.
    let axis = (0..solver.game().width())
        .filter(|_| query.is_box())
        .find(|&at| position[at] != next[at])?;
    let quantity = if formula.is_condition() { Quantity::Winner } else { Quantity::Grundy };
    let period = solver
        .period_of_sum(&[&position])
        .or_else(|| solver.period_along(quantity, &position, axis, LONGEST_PROOF))?;
    let length = (own_length / gcd(own_length as u64, period.length) as i64)
        .checked_mul(period.length as i64)?;
    let end = first.max(own_start).max(period.start as i64).checked_add(length)?;
    let count = Some(end - first).filter(|&count| count <= LONGEST_PROOF)?;

    let sum = |at: u64, parts: &mut Vec<i64>| {
        parts.clone_from(&position);
        parts[axis] = first + at as i64;
    };
    let values = numbers(match solver.values(count as u64, &sum).ok()? {
        values if formula.is_condition() => Table::Winners(values.into_winners()),
        Table::Winners(_) => return None,
        values => values,
    });
    let name = &formula.names()[0];
    let step = format!(
        "the game repeats with the period {} from {name} = {}, and so does the formula; they agree below {name} = {end}",
        period.length, period.start
    );
    match values.into_iter().zip(first..).find(|&(value, n)| formula.value(&[n]) != Some(value)) {
        Some((value, n)) => Some(Ruling::Suspected(vec![(vec![n], value)], String::new())),
        None => formula
            .period()
            .map(|_| Ruling::Proved(Proof::by_period(vec![format!("{name} >= {first}")], step))),
    }
}
