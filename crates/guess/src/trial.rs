//! Deciding whether to believe a formula. It is found on some rows, and then tested on others.

use crate::formula::{Class, Expr, Formula, Interval, Scope};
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
/// A plain formula is preferred to one that is so much shorter, and one that is proved likewise.
const PLAINNESS_BITS: u32 = 40;
const PROOF_BITS: u32 = 400;
/// So many tests come before the oracle is asked for a proof, since they refute a formula more cheaply.
const NEAR_TESTS: usize = 2;
/// C++'s widest integer holds this.
const LARGEST_VALUE: f64 = 1.7e38;

/// What a search found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The best formula found that every row agrees with. It is only tested, unless the oracle proved it.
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

    /// What it can show of a formula that has passed the nearest tests.
    fn judge(&mut self, _formula: &Formula) -> Judgement {
        Judgement::Open
    }
}

/// What an [`Oracle`] says of a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It always holds, and needs no more tests.
    Proved,
    /// It fails at these arguments, where the true value is this.
    Refuted(Vec<i64>, i64),
    /// It is beyond the oracle, but a plainer one might not be.
    TooHard,
    /// No formula can be proved.
    Open,
}

/// An oracle that knows nothing more, and says when to stop.
pub struct Unaided<F>(pub F);

impl<F: Fn() -> bool> Oracle for Unaided<F> {
    fn further(&mut self) -> Option<Table> {
        None
    }

    fn is_stopped(&self) -> bool {
        self.0()
    }
}

/// How long to search. It is counted in steps, so that the outcome is the same on any machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Patience {
    /// A few tenths of a second.
    Brief,
    /// About a second.
    Fair,
    /// A few seconds.
    Full,
}

/// Searches the three quarters of `table` that have the least arguments, for a few seconds at most,
/// and tests what it finds on the rest. A formula must be much shorter than the table.
pub fn guess(table: &Table) -> Outcome {
    guess_with(table, &mut Unaided(|| false), Patience::Full)
}

/// As [`guess`], with further rows to test on. A formula that the oracle proves is preferred, and so is one
/// without tricks.
pub fn guess_with(table: &Table, oracle: &mut dyn Oracle, patience: Patience) -> Outcome {
    trial(table, oracle, |trial| {
        let best = trial.search(patience, false, u32::MAX)?;
        let judgement = trial.judgement(&best);
        if Class::of(&best, &[]).is_some() && !best.any(&Expr::is_trick) {
            return Some(best);
        }
        // A proof is worth a longer formula than plainness alone is.
        let slack = if judgement == Judgement::TooHard { PROOF_BITS } else { PLAINNESS_BITS };
        // A loop or a function of the primes is seldom there by chance.
        let is_deep = |part: &Expr| {
            matches!(part, Expr::Loop(_)) || matches!(part, Expr::Unary(op, _) if op.is_deep())
        };
        let is_worthwhile =
            (judgement != Judgement::Open || best.any(&Expr::is_trick)) && !best.any(&is_deep);
        let most = if is_worthwhile { Patience::Fair } else { Patience::Brief };
        let is_better = |trial: &mut Trial, plain: &Expr| match trial.judgement(plain) {
            Judgement::Proved => true,
            _ => judgement != Judgement::Proved && plain.bits() <= best.bits() + PLAINNESS_BITS,
        };
        let plain = trial.search(patience.min(most), true, best.bits() + best.strain() + slack);
        Some(plain.filter(|plain| is_better(trial, plain)).unwrap_or(best))
    })
}

/// The same among the plain formulas alone, with which a prover has a chance.
pub fn guess_plainly(table: &Table, oracle: &mut dyn Oracle, patience: Patience) -> Outcome {
    trial(table, oracle, |trial| trial.search(patience, true, u32::MAX))
}

fn trial(
    table: &Table,
    oracle: &mut dyn Oracle,
    find: impl FnOnce(&mut Trial) -> Option<Expr>,
) -> Outcome {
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
    let (judged, may_learn) = (Vec::new(), has_much_more);
    let mut trial =
        Trial { table, searched, tests, oracle, domain, may_learn, judged, refuted: None };
    let formula = find(&mut trial).map(|expr| trial.formula(expr));
    let rows = trial.searched.len() + trial.tests.iter().map(Table::len).sum::<usize>();
    Outcome { refuted: trial.refuted.filter(|_| formula.is_none()), formula, rows: rows as u64 }
}

struct Trial<'a> {
    table: &'a Table,
    searched: Table,
    tests: Vec<Table>,
    oracle: &'a mut dyn Oracle,
    domain: Vec<Interval>,
    may_learn: bool,
    judged: Vec<(Expr, Judgement)>,
    refuted: Option<Refuted>,
}

impl Trial<'_> {
    /// The shortest that it finds, of at most `most_bits`.
    fn search(&mut self, patience: Patience, is_plain: bool, most_bits: u32) -> Option<Expr> {
        let (mut known, mut best) = (self.searched.clone(), None);
        let mut limit = most_bits.min(2 * self.data_bits(false) as u32);
        let stages = STAGES.iter().filter(|stage| stage.patience <= patience);
        for stage in stages {
            let (had_one, mut steps) = (best.is_some(), stage.steps);
            // A second search, or a stage that can only improve on a formula, must not double the wait.
            let share = match (is_plain, stage.patience, had_one) {
                (true, Patience::Brief, _) | (false, _, false) | (true, Patience::Full, false) => 1,
                (true, _, false) => 2,
                (_, _, true) => 3,
            };
            for _ in 0..=RETRIES {
                let problem = Problem::new(&known, self.domain.clone());
                let is_stopped = || self.oracle.is_stopped();
                let search = Search::new(steps / share, is_plain, &is_stopped);
                let Some(expr) = search.solve(&problem, stage.effort, limit) else { break };
                steps = search.steps_left();
                let failures = self.failures(&expr);
                let Some((arguments, value)) = failures.rows().next() else {
                    let is_proved =
                        |expr| self.judged.contains(&(Expr::clone(expr), Judgement::Proved));
                    if self.is_credible(&expr)
                        && (is_proved(&expr) || !best.as_ref().is_some_and(is_proved))
                    {
                        (limit, best) = (
                            expr.bits() + if is_plain { expr.strain() } else { 0 } - 1,
                            Some(expr),
                        );
                    }
                    break;
                };
                if self.refuted.is_none() && expr.bits() <= SHORT_BITS {
                    let (formula, arguments) = (self.formula(expr.clone()), arguments.to_vec());
                    self.refuted = Some(Refuted { formula, arguments, value });
                }
                // The rules change out there, and the rows in hand cannot show how.
                if self.judged.contains(&(expr, Judgement::Refuted(arguments.to_vec(), value))) {
                    return best;
                }
                if !self.may_learn {
                    break;
                }
                known.extend(failures.rows());
            }
            let is_neat = |best: &Expr| {
                limit < SHORT_BITS && !best.any(&Expr::is_trick) && !(is_plain && best.strain() > 0)
            };
            if had_one || best.as_ref().is_some_and(is_neat) {
                break;
            }
        }
        best
    }

    fn judgement(&mut self, expr: &Expr) -> Judgement {
        if let Some((_, known)) = self.judged.iter().find(|(judged, _)| judged == expr) {
            return known.clone();
        }
        let judgement = self.oracle.judge(&self.formula(expr.clone()));
        self.judged.push((expr.clone(), judgement.clone()));
        judgement
    }

    /// A few of the smallest rows on which `expr` fails, from the nearest test that has any.
    fn failures(&mut self, expr: &Expr) -> Table {
        let mut failures = self.table.emptied();
        for at in 0.. {
            if at == self.tests.len() {
                if at >= NEAR_TESTS && self.judgement(expr) == Judgement::Proved {
                    break;
                }
                self.tests.extend(self.oracle.further());
            }
            let Some(test) = self.tests.get(at) else {
                if let Judgement::Refuted(arguments, value) = self.judgement(expr) {
                    failures.push(&arguments, value);
                }
                break;
            };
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
