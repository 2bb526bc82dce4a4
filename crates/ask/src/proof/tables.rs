//! The table of a place's smallest positions, and the formula or the automata that it suggests.

use gunbai_guess::{Language, Patience, Table as Rows, Unaided, guess_plainly};
use gunbai_impartial::Table;
use gunbai_logic::{Expr, Numeration, UBig, learn};
use gunbai_rules::{Meaning, translate_formula};

use super::obligations::{DRAWN, Quantity, outcome_for};
use super::place::Place;
use super::theorem::{Claim, Form};
use super::{Proving, points, values_at};
use crate::share::within;

/// How many values of each variable a formula is guessed from, and an automaton, by how many there are.
pub const FORMULA_SIDES: [i64; 7] = [1, 600, 64, 20, 10, 6, 4];
const AUTOMATON_SIDES: [i64; 7] = [1, 4096, 256, 64, 16, 8, 8];
/// For solving each table.
const TABLE_STEPS: u64 = 300_000_000;
const NUMERATIONS: [Numeration; 4] =
    [Numeration::BINARY, Numeration::FIBONACCI, Numeration::Base(3), Numeration::Ostrowski(2)];
/// An automaton is learned for each value.
const MOST_LEARNED_VALUES: i64 = 16;
/// So few positions that a given formula leaves out are simply listed.
const MOST_LISTED: usize = 30;

pub fn fits(place: &Place, Meaning { value, when, .. }: &Meaning, rows: &Rows) -> bool {
    let terms = [when.clone(), value.clone()];
    rows.rows()
        .all(|(values, value)| values_at(&terms, &place.vars, values) == Some(vec![1, value]))
}

/// The least value of each variable in a table.
fn corner(place: &Place, side: i64) -> Vec<i64> {
    let first = |[least, most]: [Option<i64>; 2]| {
        least.or(most.map(|most| most.saturating_sub(side - 1))).unwrap_or(-side / 2)
    };
    place.ends().into_iter().map(first).collect()
}

/// `None` if it cannot be solved soon, or has no Grundy values where those are wanted.
pub fn table(
    proving: &mut Proving,
    place: &Place,
    quantity: Quantity,
    sides: &[i64],
) -> Option<Rows> {
    let (side, domain) = (*sides.get(place.vars.len())?, place.domain());
    let corner = corner(place, side);
    let points =
        points(corner.len(), |earlier| (corner[earlier.len()]..=i64::MAX).take(side as usize));
    let (mut kept, mut positions) = (Vec::new(), Vec::new());
    let terms = [&place.part.numbers[..], &[domain]].concat();
    for point in points {
        let mut numbers = values_at(&terms, &place.vars, &point)?;
        if numbers.pop() == Some(1) {
            positions
                .push(proving.solver.game_mut().position_of(&place.part.shape, &numbers).ok()?);
            kept.push(point);
        }
    }
    // What is remembered would cost no steps.
    proving.solver.forget();
    let values = within(&mut proving.solver, &proving.budget, TABLE_STEPS, |solver, _| {
        // The last position tends to need the others, and then solves them in long sweeps.
        solver
            .winners_of(1, &|_, parts| parts.clone_from(positions.last().unwrap_or(&Vec::new())))?;
        solver
            .values(positions.len() as u64, &|at, parts| parts.clone_from(&positions[at as usize]))
    });
    let values: Vec<i64> = match (values.ok()?, quantity) {
        (Table::Grundy(values), Quantity::Grundy) => values.into_iter().map(i64::from).collect(),
        (Table::Winners(_), Quantity::Grundy) => return None,
        (values, Quantity::Outcome) => values.into_winners().into_iter().map(outcome_for).collect(),
    };
    let is_condition = quantity == Quantity::Outcome && !values.contains(&DRAWN);
    let mut rows =
        if is_condition { Rows::of_truths(&place.names) } else { Rows::of_numbers(&place.names) };
    kept.iter().zip(values).for_each(|(point, value)| rows.push(point, value));
    Some(rows)
}

pub fn formula(proving: &Proving, place: &Place, rows: &Rows, patience: Patience) -> Option<Claim> {
    if rows.rows().len() <= MOST_LISTED {
        let listed = rows.rows().fold(0.into(), |others: Expr, (values, value)| {
            Expr::all(place.vars.iter().zip(values).map(|(&var, &own)| Expr::from(var).equals(own)))
                .choose(value, others)
        });
        return Some(Claim {
            meaning: Meaning { value: listed, when: true.into(), doubts: Vec::new() },
            form: Form::List,
        });
    }
    let formula =
        guess_plainly(rows, &mut Unaided(|| proving.budget.check().is_err()), patience).formula?;
    let meaning =
        translate_formula(&formula.written(Language::Game), &place.names, &place.vars).ok()?;
    Some(Claim { meaning, form: Form::Formula(formula) })
}

pub fn rows_where(place: &Place, rows: &Rows, statement: &Expr) -> Rows {
    let (mut kept, statement) = (rows.emptied(), std::slice::from_ref(statement));
    let holds =
        |(values, _): &(&[i64], i64)| values_at(statement, &place.vars, values) == Some(vec![1]);
    rows.rows().filter(holds).for_each(|(values, value)| kept.push(values, value));
    kept
}

/// `meaning` where `covers` holds, and elsewhere whatever fits the rest of the table.
pub fn completed(
    proving: &Proving,
    place: &Place,
    rows: &Rows,
    meaning: Meaning,
    covers: &Expr,
) -> Option<Meaning> {
    let rest = rows_where(place, rows, &!covers);
    if fits(place, &meaning, &rest) {
        return Some(meaning);
    }
    let other = formula(proving, place, &rest, Patience::Brief)?.meaning;
    Some(Meaning {
        value: covers.choose(meaning.value, other.value),
        when: (covers & meaning.when) | (!covers & other.when),
        doubts: [meaning.doubts, other.doubts].concat(),
    })
}

/// A pattern often ends where a number is 0, and then shows only without those positions.
pub fn apart_from_zeros(proving: &mut Proving, place: &Place, quantity: Quantity) -> Option<Claim> {
    let covers = Expr::all(place.vars.iter().map(|&var| Expr::from(var).at_least(1)));
    let rows = table(proving, place, quantity, &FORMULA_SIDES)?;
    let inner = Some(rows_where(place, &rows, &covers))
        .filter(|inner| inner.rows().len() + 1 < rows.rows().len())?;
    let Claim { meaning, form: Form::Formula(found) } =
        formula(proving, place, &inner, Patience::Brief)?
    else {
        return None;
    };
    Some(Claim {
        meaning: completed(proving, place, &rows, meaning, &covers)?,
        form: Form::WherePositive(found),
    })
}

/// With how many states they have.
fn automata(place: &Place, rows: &Rows, numeration: Numeration) -> Option<(usize, Claim)> {
    let side = AUTOMATON_SIDES[place.vars.len()];
    let (corner, largest) = (corner(place, side), rows.rows().map(|(_, value)| value).max()?);
    let weights: Vec<UBig> =
        numeration.weights().take_while(|weight| *weight <= UBig::from(side as u64)).collect();
    let (length, limit) = (weights.len() - 1, weights.last()?);
    let terms: Vec<Expr> =
        place.vars.iter().zip(&corner).map(|(&var, &first)| Expr::from(var) - first).collect();
    let (mut value, mut states) = (Expr::from(0), 0);
    for wanted in 1..=Some(largest).filter(|&largest| largest <= MOST_LEARNED_VALUES)? {
        let offsets = |(values, _): (&[i64], i64)| {
            Vec::from_iter(
                values.iter().zip(&corner).map(|(value, first)| UBig::from(value.abs_diff(*first))),
            )
        };
        let members = rows.rows().filter(|&(_, value)| value == wanted).map(offsets);
        let members = members.filter(|member| member.iter().all(|offset| offset < limit));
        let relation = learn("learned", numeration, (terms.len(), length), members)?;
        (value, states) =
            (relation.of(&terms).choose(wanted, value), states + relation.state_count()?);
    }
    let meaning = Meaning { value, when: true.into(), doubts: Vec::new() };
    Some((states, Claim { meaning, form: Form::Automata(numeration) }))
}

/// What each numeration makes of a table, with the smallest automata first.
pub fn learned(proving: &mut Proving, place: &Place, quantity: Quantity) -> Vec<Claim> {
    let Some(rows) = table(proving, place, quantity, &AUTOMATON_SIDES) else { return Vec::new() };
    let mut learned: Vec<_> =
        NUMERATIONS.into_iter().filter_map(|own| automata(place, &rows, own)).collect();
    learned.sort_by_key(|&(states, _)| states);
    learned.into_iter().map(|(_, claim)| claim).collect()
}
