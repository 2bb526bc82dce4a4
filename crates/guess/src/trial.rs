//! Deciding whether to believe a formula. It is found on some rows, and then tested on others.

use crate::formula::{Expr, Formula, Interval, Scope};
use crate::search::{Problem, STAGES, Search};
use crate::table::{Table, entropy};

/// The search reads no more rows than this. The rest test what it finds.
const MOST_SEARCHED: usize = 12_000;
/// A smaller table shows nothing.
const FEWEST_ROWS: usize = 8;
/// How often a stage of the search is run again, with some of the rows that refuted its formula.
const RETRIES: usize = 3;
const COUNTEREXAMPLES: usize = 6;
/// A longer formula is kept only if the next stage finds no shorter one.
const SHORT_BITS: u32 = 64;
/// C++'s widest integer holds this.
const LARGEST_VALUE: f64 = 1.7e38;

/// What a search found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The shortest formula found that every row agrees with. It is tested, and not proved.
    pub formula: Option<Formula>,
    /// How many rows it was tested on.
    pub rows: u64,
    /// If there is none, the first that fitted the rows that were searched.
    pub refuted: Option<Refuted>,
}

/// A formula that failed its test.
#[derive(Clone, Debug)]
pub struct Refuted {
    /// The formula.
    pub formula: Formula,
    /// The smallest row where it is wrong.
    pub arguments: Vec<i64>,
    /// The true value there.
    pub value: i64,
}

/// Whoever made a table, and can say more.
pub trait Oracle {
    /// Rows that lie further out than all so far; `None` when no more can be had.
    fn further(&mut self) -> Option<Table>;

    /// Once it says so, the search ends soon, and its outcome means nothing.
    fn is_stopped(&self) -> bool;
}

/// How long to search. It is counted in steps, so that the outcome is the same on any machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// A few tenths of a second.
    Brief,
    /// A few seconds.
    Full,
}

/// Searches the three quarters of `table` that have the least arguments, for a few seconds at most,
/// and tests what it finds on the rest. A formula must be much shorter than the table.
pub fn guess(table: &Table) -> Outcome {
    struct Nobody;

    impl Oracle for Nobody {
        fn further(&mut self) -> Option<Table> {
            None
        }

        fn is_stopped(&self) -> bool {
            false
        }
    }

    guess_with(table, &mut Nobody, Patience::Full)
}

/// As [`guess`], with further rows to test on.
pub fn guess_with(table: &Table, oracle: &mut dyn Oracle, patience: Patience) -> Outcome {
    if table.len() < FEWEST_ROWS || table.names().is_empty() {
        return Outcome { formula: None, rows: table.len() as u64, refuted: None };
    }
    let further = oracle.further().filter(|further| further.len() > 0);
    let has_much_more = further.as_ref().is_some_and(|further| 3 * further.len() >= table.len());
    let share = if has_much_more { table.len() } else { table.len() / 4 * 3 };
    let (searched, held_out) = table.split(share.min(MOST_SEARCHED));
    let domain = table.corners().into_iter().map(|(low, _)| Interval::of_argument(low)).collect();
    let tests = [held_out].into_iter().chain(further).collect();
    // Learning from a refutation uses up test rows, so there must be many.
    Trial { table, searched, tests, oracle, domain, may_learn: has_much_more }.run(patience)
}

struct Trial<'a> {
    table: &'a Table,
    searched: Table,
    tests: Vec<Table>,
    oracle: &'a mut dyn Oracle,
    domain: Vec<Interval>,
    may_learn: bool,
}

impl Trial<'_> {
    fn run(mut self, patience: Patience) -> Outcome {
        let (mut best, mut refuted): (Option<Expr>, _) = (None, None);
        let (mut known, mut limit) = (self.searched.clone(), 2 * self.data_bits(false) as u32);
        let stages = STAGES.iter().take_while(|stage| patience == Patience::Full || stage.is_brief);
        for stage in stages {
            let (had_one, mut steps) = (best.is_some(), stage.steps);
            for _ in 0..=RETRIES {
                let problem = Problem::new(&known, self.domain.clone());
                let is_stopped = || self.oracle.is_stopped();
                let search = Search::new(if had_one { steps / 3 } else { steps }, &is_stopped);
                let Some(expr) = search.solve(&problem, stage.effort, limit) else { break };
                steps = search.steps_left();
                let failures = self.failures(&expr);
                let Some((arguments, value)) = failures.rows().next() else {
                    if self.is_credible(&expr) {
                        (limit, best) = (expr.bits() - 1, Some(expr));
                    }
                    break;
                };
                if refuted.is_none() && expr.bits() <= SHORT_BITS {
                    let (formula, arguments) = (self.formula(expr), arguments.to_vec());
                    refuted = Some(Refuted { formula, arguments, value });
                }
                if !self.may_learn {
                    break;
                }
                known.extend(failures.rows());
            }
            if had_one || (best.is_some() && limit < SHORT_BITS) {
                break;
            }
        }
        let rows = self.searched.len() + self.tests.iter().map(Table::len).sum::<usize>();
        let refuted = refuted.filter(|_| best.is_none());
        Outcome { formula: best.map(|expr| self.formula(expr)), rows: rows as u64, refuted }
    }

    /// A few of the smallest rows on which `expr` fails, from the nearest test that has any.
    fn failures(&mut self, expr: &Expr) -> Table {
        let mut failures = self.table.emptied();
        for at in 0.. {
            if at == self.tests.len() {
                self.tests.extend(self.oracle.further());
            }
            let Some(test) = self.tests.get(at) else { break };
            let rows = test.rows().take_while(|_| !self.oracle.is_stopped());
            let mut wrong: Vec<_> =
                rows.filter(|&(at, value)| expr.at(at) != Some(value)).collect();
            wrong.sort_unstable_by_key(|(arguments, _)| Table::size_of(arguments));
            failures.extend(wrong.iter().copied().take(COUNTEREXAMPLES));
            if failures.len() > 0 {
                break;
            }
        }
        failures
    }

    fn is_credible(&self, expr: &Expr) -> bool {
        2.0 * f64::from(expr.bits()) <= self.data_bits(true)
            && Scope::new(&self.domain).widest(expr) <= LARGEST_VALUE
            && !expr.any(&|part| self.is_idle_case(part))
    }

    /// Whether it is a case that only rows beyond the table call for. A pattern that has changed
    /// once out there may well change again.
    fn is_idle_case(&self, part: &Expr) -> bool {
        let is_seen = |expr: &Expr, wanted: i64| {
            self.table.rows().any(|(arguments, _)| expr.at(arguments) == Some(wanted))
        };
        match part {
            _ if part.any(&|inner| matches!(inner, Expr::Local(_))) => false,
            Expr::Among(item, items, _) => !items.iter().all(|&wanted| is_seen(item, wanted)),
            Expr::Binary(op, _) if op.is_condition() => !(is_seen(part, 0) && is_seen(part, 1)),
            _ => false,
        }
    }

    /// Even a table of one value says that no row differs, which is worth a few bits for each digit
    /// of its length.
    fn data_bits(&self, with_tests: bool) -> f64 {
        let tables = self.tests.iter().filter(|_| with_tests).chain([&self.searched]);
        let values = tables.flat_map(Table::rows).map(|(_, value)| value);
        entropy(values.clone()) + 5.0 * (values.count() as f64).log2()
    }

    fn formula(&self, expr: Expr) -> Formula {
        Formula { expr, names: self.table.names().to_vec(), domain: self.domain.clone() }
    }
}
