//! Proofs of formulas, for all positions from some lower ends upward.
//!
//! A proof rests on the translation in `gunbai-rules`, on `gunbai-logic`, and here on `place.rs`,
//! `obligations.rs` and `theorem.rs`, and a counterexample on `refutation.rs` too. The other files only guess what those need: the positions that play can
//! reach, a measure that falls, and a formula for each state.

mod claims;
mod domain;
mod judge;
mod measure;
mod obligations;
mod place;
mod refutation;
mod tables;
mod theorem;

use std::fmt;

use gunbai_game::{Budget, Method, Play};
use gunbai_impartial::Solver;
use gunbai_logic::{Expr, IBig, Prover, Undecided, Var, smt_lib};
use gunbai_rules::Instance;

pub use self::claims::Claims;
pub use self::domain::MOST_NUMBERS;
pub use self::judge::{Judge, Ruling};
pub use self::obligations::{DRAWN, LOST, Quantity, Valuation, WON, outcome_for};
pub use self::place::{Reach, Start};
pub use self::theorem::{Form, Theorem};
use crate::error::Error;

/// What the prover may spend on one question's formulas: one or two seconds' worth.
pub const PROOF_STEPS: u64 = 800_000_000;

/// Why a formula holds for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// It holds wherever all of these do, such as `n >= 0`.
    pub domain: Vec<String>,
    /// What was shown, in sentences.
    pub steps: Vec<String>,
    /// `None` for a proof by the game's period.
    script: Option<Script>,
}

/// Statements that can never hold, each with a title, and the names of their variables.
#[derive(Clone)]
struct Script {
    statements: Vec<(String, Expr)>,
    names: Vec<(Var, String)>,
}

/// Its variables are new each time, so two proofs are compared by their words alone.
impl PartialEq for Script {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Script {}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} statements", self.statements.len())
    }
}

impl Proof {
    pub(crate) fn by_period(domain: Vec<String>, step: String) -> Self {
        Self { domain, steps: vec![step], script: None }
    }

    /// Whether it rests on a period of the game, and not on automata.
    pub fn is_by_period(&self) -> bool {
        self.script.is_none()
    }

    /// What had to be shown, in SMT-LIB. Another prover confirms the proof by answering `unsat` to every
    /// question in it. A proof by a period has none.
    pub fn smt_lib(&self) -> Option<String> {
        let Script { statements, names } = self.script.as_ref()?;
        Some(format!(
            "; The proof is right if every answer is unsat.\n{}",
            smt_lib(statements, names)
        ))
    }

    pub(crate) fn note(&self, budget: &Budget) {
        self.steps.iter().for_each(|step| budget.note(Method::Proof, true, || step.clone()));
    }
}

/// The tools of a proof. Its solver is its own, so that what a question remembers makes no difference.
pub struct Proving {
    pub solver: Solver<Instance>,
    pub prover: Prover,
    pub play: Play,
    pub budget: Budget,
}

impl Proving {
    /// `None` for rules that are given dice.
    pub fn new(game: &Instance, play: Play, budget: &Budget) -> Result<Option<Self>, Error> {
        let watched = budget.clone();
        Ok(game.metered_copy(budget)?.map(|game| Self {
            solver: Solver::new(game, play, budget.clone()),
            prover: Prover::new(PROOF_STEPS, move || watched.check().is_err()),
            play,
            budget: budget.clone(),
        }))
    }

    pub fn game(&self) -> &Instance {
        self.solver.game()
    }
}

/// Why the prover gave no answer. `line` is the first with arithmetic that may be to blame.
pub fn excuse(undecided: Undecided, line: Option<u32>) -> String {
    match (undecided, line) {
        (Undecided::TooLarge, _) => "the proof would take too many steps".into(),
        (Undecided::Arithmetic, Some(line)) => {
            format!("line {line} has arithmetic that the prover cannot decide")
        }
        (Undecided::Arithmetic, None) => {
            "the formula has arithmetic that the prover cannot decide".into()
        }
    }
}

/// `None` if one takes more than 64 bits.
pub fn words(numbers: impl IntoIterator<Item = IBig>) -> Option<Vec<i64>> {
    numbers.into_iter().map(|number| number.try_into().ok()).collect()
}

/// The values of some terms, where `vars` have these values.
pub fn values_at(terms: &[Expr], vars: &[Var], values: &[i64]) -> Option<Vec<i64>> {
    let point: Vec<_> =
        vars.iter().copied().zip(values.iter().map(|&value| value.into())).collect();
    words(terms.iter().map(|term| term.value(&point)).collect::<Option<Vec<_>>>()?)
}

/// Every choice of one value for each of `width` variables. `values` is given those that come earlier.
pub fn points<I: IntoIterator<Item = i64>>(
    width: usize,
    values: impl Fn(&[i64]) -> I,
) -> Vec<Vec<i64>> {
    (0..width).fold(vec![Vec::new()], |all: Vec<Vec<i64>>, _| {
        all.iter()
            .flat_map(|earlier| {
                values(earlier).into_iter().map(|value| [&earlier[..], &[value]].concat())
            })
            .collect()
    })
}
