//! The search for the shortest expression that fits every row of a problem.
//!
//! Some strategies write an expression down: from a bank of all small terms, or by fitting a line, a
//! period or a recurrence. The others reduce the problem to smaller ones, which are searched in turn.
//! A reduction that the rows give evidence for, such as a change of variables, costs no depth. A
//! gamble, such as a split into cases, does.

mod bank;
mod beatty;
mod cover;
mod curve;
mod digits;
mod exceptions;
mod linear;
mod matching;
mod periodic;
mod problem;
mod projection;
mod separation;
mod split;
mod steps;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use self::bank::Bank;
pub use self::periodic::period;
pub use self::problem::Problem;
pub use self::steps::Recurrence;
use crate::formula::{Class, Expr};
use crate::trial::Patience;

const FEW_TERMS: usize = 300;
const SOME_TERMS: usize = 6_000;
const MANY_TERMS: usize = 400_000;
/// Nothing much shorter than this is likely, so the strategies that are left are not tried.
const SHORT_BITS: u32 = 30;

#[derive(Clone, Copy)]
pub struct Effort {
    /// The most terms in a bank.
    terms: usize,
    /// How many gambles may follow one another.
    depth: u8,
    /// The most conditions to try for a split.
    splits: usize,
    /// How many more reductions of any kind may follow.
    reductions: u8,
}

pub struct Stage {
    pub effort: Effort,
    /// A step is about what it takes to evaluate a small expression once.
    pub steps: i64,
    /// The least that has time for it.
    pub patience: Patience,
}

const fn stage(terms: usize, depth: u8, splits: usize, millions: i64, patience: Patience) -> Stage {
    let effort = Effort { terms, depth, splits, reductions: 5 };
    Stage { effort, steps: millions * 1_000_000, patience }
}

pub const STAGES: [Stage; 5] = [
    stage(SOME_TERMS, 0, 0, 5, Patience::Brief),
    stage(FEW_TERMS, 1, 24, 12, Patience::Brief),
    stage(MANY_TERMS, 0, 0, 25, Patience::Full),
    stage(SOME_TERMS, 1, 32, 40, Patience::Fair),
    stage(FEW_TERMS, 3, 160, 40, Patience::Full),
];

impl Effort {
    /// For what is left after a reduction.
    fn reduced(self) -> Self {
        Self { terms: self.terms.min(SOME_TERMS), reductions: self.reductions - 1, ..self }
    }

    /// For what is left after a gamble that has paid so far.
    fn shallower(self) -> Self {
        Self { depth: self.depth.saturating_sub(1), ..self.reduced() }
    }

    /// For one of many reductions, most of which lead nowhere.
    fn glance(self) -> Self {
        Self { depth: 0, reductions: self.reductions.min(3) - 1, ..self.reduced() }
    }
}

pub struct Search<'a> {
    steps_left: Cell<i64>,
    /// Whether it takes only expressions that have a [`Class`].
    is_plain: bool,
    is_stopped: &'a dyn Fn() -> bool,
}

type Strategy = fn(&mut Attempt);

/// Each group runs only if the earlier ones have found nothing short.
const DIRECT: [Strategy; 5] =
    [linear::fit, matching::fit, periodic::fit, periodic::tabulate, beatty::fit];
const REDUCING: [Strategy; 6] = [
    projection::reduce,
    separation::reduce,
    curve::reduce,
    steps::fit,
    digits::fit,
    exceptions::reduce,
];
const GAMBLES: [Strategy; 3] = [cover::reduce, separation::reduce_by_digits, split::reduce];

impl<'a> Search<'a> {
    pub fn new(steps: i64, is_plain: bool, is_stopped: &'a dyn Fn() -> bool) -> Self {
        Self { steps_left: Cell::new(steps), is_plain, is_stopped }
    }

    pub fn steps_left(&self) -> i64 {
        self.steps_left.get()
    }

    /// The shortest expression found that has at most `limit` bits.
    pub fn solve(&self, problem: &Problem, effort: Effort, limit: u32) -> Option<Expr> {
        let mut attempt =
            Attempt { search: self, problem, effort, limit, best: None, bank: OnceCell::new() };
        if let Some(constant) = problem.constant() {
            attempt.offer(constant);
            return attempt.best;
        }
        let reducing = if effort.reductions > 0 { &REDUCING[..] } else { &[] };
        let gambles = if effort.reductions > 0 && effort.depth > 0 { &GAMBLES[..] } else { &[] };
        for group in [&DIRECT, reducing, gambles] {
            for strategy in group {
                let has_enough = attempt.has_within(SHORT_BITS / 2);
                if has_enough || !self.spend(problem.len() / 4) {
                    return attempt.best;
                }
                strategy(&mut attempt);
            }
            if attempt.has_within(SHORT_BITS) {
                break;
            }
        }
        attempt.best
    }

    /// Says whether the search may go on.
    fn spend(&self, steps: usize) -> bool {
        self.steps_left.update(|left| left - steps as i64);
        self.steps_left.get() > 0 && !(self.is_stopped)()
    }
}

/// The search of one problem.
struct Attempt<'a> {
    search: &'a Search<'a>,
    problem: &'a Problem,
    effort: Effort,
    /// Only an expression of at most so many bits is of use.
    limit: u32,
    best: Option<Expr>,
    bank: OnceCell<Rc<Bank>>,
}

impl Attempt<'_> {
    /// Keeps `expr` if it fits every row, and is the shortest so far.
    fn offer(&mut self, expr: Expr) -> bool {
        let strain = if self.search.is_plain { expr.strain() } else { 0 };
        let (bits, problem) = (self.problem.bits(&expr) + strain, self.problem);
        if !self.admits(&expr) {
            self.search.spend(8);
            return false;
        }
        let right = |row: &usize| expr.at(problem.point(*row)) == Some(problem.target(*row));
        let fitting = if bits <= self.limit { problem.rows().take_while(right).count() } else { 0 };
        self.search.spend(8 + fitting * expr.cost());
        let fits = bits <= self.limit && fitting == problem.len();
        if fits {
            (self.limit, self.best) = (bits.saturating_sub(1), Some(expr));
        }
        fits
    }

    fn has_within(&self, bits: u32) -> bool {
        self.best.as_ref().is_some_and(|best| best.bits() <= bits)
    }

    fn admits(&self, expr: &Expr) -> bool {
        !self.search.is_plain || Class::of(expr, &self.problem.classes).is_some()
    }

    /// Takes a number, which for a problem of truth values is 1 or 0.
    fn offer_number(&mut self, expr: Expr) -> bool {
        self.offer(if self.problem.is_condition { expr.equals(1) } else { expr })
    }

    /// Solves a problem whose answer will stand beside `spent` bits of other things.
    fn solve(&self, problem: &Problem, effort: Effort, spent: u32) -> Option<Expr> {
        self.search.solve(problem, effort, self.limit.checked_sub(spent)?)
    }

    fn bank(&self) -> Rc<Bank> {
        let make = || Bank::new(self.problem, self.effort.terms, self.search).into();
        self.bank.get_or_init(make).clone()
    }
}
