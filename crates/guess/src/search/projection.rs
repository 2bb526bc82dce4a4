//! Changes of variables. If rows on which some terms agree always have one target, the formula is a
//! function of those terms, and there are fewer rows to explain.

use hashbrown::HashSet;

use super::bank::{Bank, Term};
use super::problem::{Problem, SAMPLES};
use super::{Attempt, Effort};
use crate::formula::{Binary, Expr, Loop, Unary};

/// How many of the changes that work are followed up.
const FOLLOWED: usize = 3;
const LONGEST_PERIOD: i64 = 40;

struct Change {
    definitions: Vec<Expr>,
    problem: Problem,
}

impl Change {
    fn bits(&self) -> u32 {
        self.definitions.iter().map(Expr::bits).sum()
    }
}

pub(super) fn reduce(attempt: &mut Attempt) {
    let (problem, bank) = (attempt.problem, attempt.bank());
    let mut changes = Changes { attempt, found: Vec::new(), shapes: HashSet::new() };
    if problem.width() > 1 {
        for variable in 0..problem.width() {
            let mut others = problem.variables();
            others.remove(variable);
            changes.consider(others, 3);
        }
    }
    // A variable that makes no difference is simply dropped.
    if changes.found.is_empty() {
        changes.single_terms(&bank);
        (0..problem.width()).for_each(|variable| changes.replacements(&bank, variable));
        changes.symmetries();
    }

    let mut found = changes.found;
    let mut followed = Vec::new();
    // The fewest rows are the most progress, and the shortest terms the likeliest to be meant.
    for turn in 0..FOLLOWED.min(found.len()) {
        let cost = |change: &Change| match turn {
            1 => (change.bits(), change.problem.len()),
            _ => (change.bits() + 6 * change.problem.len().ilog2(), change.problem.len()),
        };
        let best = (0..found.len()).min_by_key(|&at| cost(&found[at])).expect("one is left");
        followed.push(found.remove(best));
    }
    for (turn, mut change) in followed.into_iter().enumerate() {
        let effort = attempt.effort.reduced();
        let effort = if turn == 0 { effort } else { Effort { depth: 0, ..effort } };
        let surcharges = change.definitions.iter().map(|term| problem.bits(term) - 3);
        let mut spent = surcharges.clone().min().unwrap_or(0);
        // The exact length makes the search slower, and keeps it from nesting one change in another.
        if attempt.search.is_plain {
            (change.problem.surcharges, spent) = (surcharges.collect(), 0);
        }
        if let Some(expr) = attempt.solve(&change.problem, effort, spent) {
            attempt.offer(expr.substituted(&change.definitions));
        }
    }
}

struct Changes<'a, 'b> {
    attempt: &'a Attempt<'b>,
    found: Vec<Change>,
    /// The targets of each problem found. Terms that group the rows alike give the same ones.
    shapes: HashSet<Vec<i64>>,
}

impl Changes<'_, '_> {
    /// A change must leave at most two rows of every `shrinking`.
    fn consider(&mut self, definitions: Vec<Expr>, shrinking: usize) {
        let (problem, search) = (self.attempt.problem, self.attempt.search);
        if !search.spend(10) || !definitions.iter().all(|term| self.attempt.admits(term)) {
            return;
        }
        let cost = 1 + definitions.iter().map(Expr::cost).max().unwrap_or(0);
        match problem.projected(&definitions, 2 * problem.len() / shrinking) {
            Ok(smaller) => {
                search.spend(cost * problem.len());
                if self.shapes.insert(smaller.targets().to_vec()) {
                    self.found.push(Change { definitions, problem: smaller });
                }
            }
            Err(read) => _ = search.spend(cost * read),
        }
    }

    fn single_terms(&mut self, bank: &Bank) {
        let problem = self.attempt.problem;
        self.attempt.search.spend(2 * bank.terms.len());
        let mut seen = Seen::default();
        for (index, term) in bank.terms.iter().enumerate().skip(bank.levels[0].end) {
            if self.found.len() < 4 * FOLLOWED
                && term.is_defined
                && term.bits < self.attempt.limit
                && may_decide(term, bank, &mut seen)
                && self.decides_first_rows(bank, index, &mut seen)
            {
                self.consider(vec![bank.expr(index)], 6);
            }
        }
        if problem.width() == 2 {
            for (a, b) in [(0, 1), (1, 0)] {
                let square = |variable| Expr::Var(variable).unary(Unary::Square);
                self.consider(vec![square(a) / square(b)], 3);
            }
        }
    }

    /// Whether a term survives some more rows, and repeats itself on them.
    fn decides_first_rows(&self, bank: &Bank, term: usize, seen: &mut Seen) -> bool {
        let problem = self.attempt.problem;
        let rows = problem.len().min(160);
        seen.clear();
        let agrees = |&row: &usize| {
            let value = bank.value(term, problem.point(row));
            value.is_some_and(|value| seen.add(value as i64, problem.target(row)))
        };
        let read = (0..rows).take_while(agrees).count();
        self.attempt.search.spend(read) && read == rows && 8 * seen.repeats >= rows
    }

    /// Terms in place of one variable, with the others kept.
    fn replacements(&mut self, bank: &Bank, variable: usize) {
        let (problem, x) = (self.attempt.problem, || Expr::Var(variable));
        let others = || problem.variables().into_iter().filter(|other| *other != x());
        let mut terms = Vec::new();
        if problem.width() > 1 {
            terms.extend((2..=LONGEST_PERIOD).map(|length| x() % length));
            for term in bank.up_to(1).filter(|&term| !bank.terms[term].is_constant) {
                match bank.expr(term) {
                    term if term.uses(variable) => terms.push(term),
                    term => terms.extend([x() % term.clone(), x() / term]),
                }
            }
            for (other, times) in
                others().flat_map(|other| [2, 3, 4].map(|times| (other.clone(), times)))
            {
                terms.extend([-2, -1, 1, 2].map(|more| x() % (other.clone() * times + more)));
            }
        }
        for divisor in (2..=5).map(Expr::Int).chain(others()) {
            terms.extend(descents(x(), &divisor));
        }
        for term in terms.into_iter().filter(|term| *term != x()) {
            let mut definitions = problem.variables();
            definitions[variable] = term;
            self.consider(definitions, 3);
        }
    }

    fn symmetries(&mut self) {
        if self.attempt.problem.width() == 2 {
            let both = |op| Expr::Var(0).binary(op, Expr::Var(1));
            self.consider(vec![both(Binary::Min), both(Binary::Max)], 3);
        }
    }
}

/// Where a recursion on `x` ends, if it takes off a share by `divisor` until some remainder shows.
fn descents(x: Expr, divisor: &Expr) -> [Expr; 3] {
    let (own, divisor) = (|| Expr::Local(0), || divisor.clone());
    let descent = |goes_on: Expr, next: Expr| {
        let is_large = (!divisor().below(2)).and(!own().below(divisor()));
        let (first, next) = (vec![x.clone()], vec![next]);
        Expr::Loop(Box::new(Loop { first, condition: is_large.and(goes_on), next, result: own() }))
    };
    let step = || own() / divisor() + 1;
    // With a large divisor the step stays the same for long, and all those are taken at once.
    let steps = match divisor() {
        Expr::Int(_) => Expr::Int(1),
        _ => (own() % divisor() - 1) / step() + 1,
    };
    [
        descent((own() % divisor()).equals(0), own() / divisor()),
        descent((own() % divisor()).equals(divisor() - 1), own() / divisor()),
        descent(!(own() % divisor()).equals(0), own() - steps * step()),
    ]
}

fn may_decide(term: &Term, bank: &Bank, seen: &mut Seen) -> bool {
    seen.clear();
    (0..SAMPLES).all(|at| seen.add(term.values[at].into(), bank.targets[at].into()))
}

/// A small, forgetful map from values to targets, which is emptied in one step.
struct Seen {
    slots: Vec<(u32, i64, i64)>,
    round: u32,
    repeats: usize,
}

impl Default for Seen {
    fn default() -> Self {
        Self { slots: vec![(0, 0, 0); 1024], round: 0, repeats: 0 }
    }
}

impl Seen {
    fn clear(&mut self) {
        (self.round, self.repeats) = (self.round + 1, 0);
    }

    /// False if the value has had another target.
    #[inline]
    fn add(&mut self, value: i64, target: i64) -> bool {
        let slot = &mut self.slots[(value ^ value >> 10) as usize % 1024];
        let (round, known, known_target) = std::mem::replace(slot, (self.round, value, target));
        let is_repeat = (round, known) == (self.round, value);
        self.repeats += usize::from(is_repeat);
        !is_repeat || known_target == target
    }
}
