//! What can be said of a table that has no formula.

use std::collections::BTreeMap;

use crate::formula::{Expr, Formula, Interval};
use crate::search::{Problem, Recurrence, period};
use crate::table::Table;

const SHOWN_ROWS: usize = 6;

/// Sentences on the periods along the first argument or the second, and on a recurrence of the
/// arguments whose value is 0.
pub fn clues(table: &Table) -> Vec<String> {
    let mut clues: Vec<String> =
        (0..table.names().len()).filter_map(|along| periods(table, along)).collect();
    clues.extend(recurrence(table));
    clues
}

/// The periods in one argument, for each value of the others.
fn periods(table: &Table, along: usize) -> Option<String> {
    let names = table.names();
    let mut lines = BTreeMap::<Vec<i64>, Table>::new();
    for (arguments, value) in table.rows() {
        let others = [&arguments[..along], &arguments[along + 1..]].concat();
        let line = lines.entry(others).or_insert_with(|| Table::of_numbers(&names[along..=along]));
        line.push(&arguments[along..=along], value);
    }
    let other_names: Vec<&String> = names.iter().filter(|&name| *name != names[along]).collect();
    let describe = |(others, line): (&Vec<i64>, &Table)| {
        let problem = Problem::new(line, vec![Interval::of_argument(0)]);
        let (length, step, start) = period(&problem.sequence().filter(|_| line.len() >= 12)?)?;
        let step = if step == 0 { String::new() } else { format!(" adding {step}") };
        let place = other_names.iter().zip(others).map(|(name, value)| format!("{name} = {value}"));
        let place = place.collect::<Vec<_>>().join(", ");
        let place = if place.is_empty() { place } else { format!(" where {place}") };
        Some(format!("{length}{step} from {start}{place}"))
    };
    let found: Vec<String> = lines.iter().filter_map(describe).collect();
    let more = match found.len().saturating_sub(SHOWN_ROWS) {
        0 => String::new(),
        more => format!("; and {more} more"),
    };
    let shown = found[..found.len().min(SHOWN_ROWS)].join("; ");
    (!found.is_empty()).then(|| {
        format!("In this range, the period in {} seems to be {shown}{more}.", names[along])
    })
}

fn recurrence(table: &Table) -> Option<String> {
    let [name] = table.names() else { return None };
    let zeros = table.rows().filter(|&(_, value)| value == 0).map(|(arguments, _)| arguments[0]);
    let mut zeros: Vec<i64> = zeros.filter(|zero| zero.unsigned_abs() < 1 << 40).collect();
    zeros.sort_unstable();
    let Recurrence { first, factors, constant } = Recurrence::of(&zeros)?;
    let names: Vec<String> =
        (1..=factors.len()).rev().map(|lag| format!("{name}[i - {lag}]")).collect();
    let terms = factors.into_iter().zip((0..).map(Expr::Var)).filter(|term| term.0 != 0);
    let domain = vec![Interval::of_argument(0); names.len()];
    let sum = Formula { expr: Expr::combination(terms, constant), names, domain };
    Some(format!("From {} on, the losing positions follow {name}[i] = {sum}.", first[0]))
}
