//! A formula for the values of some ranges of positions.

use gunbai_game::{Budget, Method, Play};
use gunbai_guess::{
    Formula, Judgement, Language, Oracle, Patience, Refuted, Table as Rows, Unaided, clues,
    guess_with,
};
use gunbai_rules::{Query, translate_formula};

use crate::error::Error;
use crate::period::by_period;
use crate::proof::{Judge, Proof, Ruling};
use crate::question::{Ask, Case, Question};
use crate::sampler::Sampler;

/// Asks for a [`Conjecture`].
#[derive(Clone, Debug)]
pub struct Guess {
    /// A position with ranges in it, such as `heap(0..=60, 1..=12)`.
    pub positions: String,
    /// What it means to have no move.
    pub play: Play,
    /// Whether to look for a condition on the winner, even where there are Grundy values.
    pub winner: bool,
}

/// A formula, or what was seen in place of one.
#[derive(Clone, Debug)]
pub struct Conjecture {
    /// The formula, if there is one, and how sure it is.
    pub finding: Finding,
    /// The proof of a formula that is proved; or else why there is none.
    pub proof: Result<Proof, String>,
    /// How many positions were solved. A formula agrees with all of them.
    pub agreeing: u64,
    /// The greatest value of each range among those.
    pub reach: Vec<i64>,
    /// The positions, as in `heap(n, k)`.
    pub pattern: String,
    /// The ranges themselves.
    pub rows: Rows,
    /// Whether some positions are drawn. Where a condition is false, it is then a loss or a draw.
    pub has_draws: bool,
}

/// A formula is the best that was found, in the ranges' names. A condition is true where the player
/// to move wins.
#[derive(Clone, Debug)]
pub enum Finding {
    /// It holds from the ranges' lower ends upward, for ever.
    Proved(Formula),
    /// It agrees with every position that was tested.
    Guessed {
        /// The formula.
        formula: Formula,
        /// A reason to doubt it at larger positions, if one is known.
        caveat: Option<String>,
    },
    /// No formula was found.
    Nothing {
        /// Sentences on what was seen.
        clues: Vec<String>,
    },
}

/// The tests of a formula, and its proof.
struct Examiner<'a> {
    sampler: Sampler<'a>,
    query: &'a Query,
    judge: Judge,
    proofs: Vec<(Formula, Result<Proof, String>)>,
}

impl Oracle for Examiner<'_> {
    fn further(&mut self) -> Option<Rows> {
        self.sampler.further()
    }

    fn is_stopped(&self) -> bool {
        self.sampler.is_stopped()
    }

    /// What is proved is the text that is printed.
    fn judge(&mut self, formula: &Formula) -> Judgement {
        let translate = |_: &_, vars: &_| {
            translate_formula(&formula.written(Language::Game), formula.names(), vars)
        };
        let mut ruling = self.judge.rule(translate, formula.is_condition(), false);
        if let Ruling::Open(..) = ruling {
            ruling = by_period(formula, self.sampler.solver, &self.sampler.table, self.query)
                .unwrap_or(ruling);
        }
        let (judgement, proof) = match ruling {
            Ruling::Proved(proof) => (Judgement::Proved, Ok(proof)),
            Ruling::Open(reason, true) => (Judgement::TooHard, Err(reason)),
            Ruling::Open(reason, false) => (Judgement::Open, Err(reason)),
            Ruling::Suspected(suspects, reason) => {
                let wrong =
                    suspects.into_iter().find(|(at, value)| formula.value(at) != Some(*value));
                (
                    wrong.map_or(Judgement::Open, |(at, value)| Judgement::Refuted(at, value)),
                    Err(reason),
                )
            }
        };
        self.proofs.push((formula.clone(), proof));
        judgement
    }
}

impl Guess {
    /// For Grundy values, or else for the winner, in normal play.
    pub fn new(positions: &str) -> Self {
        Self { positions: positions.into(), play: Play::Normal, winner: false }
    }
}

impl Question for Guess {
    type Answer = Conjecture;
}

impl Ask<Conjecture> for Guess {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        gunbai_rules::Question::Ranges(&self.positions, None)
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_steps(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Conjecture, Error> {
        let sampler = Sampler::new(solver, query, self.winner, budget)?;
        let judge = Judge::new(sampler.solver.game(), query, self.play, budget)?;
        let mut examiner = Examiner { sampler, query, judge, proofs: Vec::new() };
        let outcome = guess_with(&examiner.sampler.table.clone(), &mut examiner, Patience::Full);
        let Examiner { sampler, proofs, mut judge, .. } = examiner;
        let has_theorem =
            outcome.formula.is_none() && judge.has_theorem(sampler.table.is_condition());
        budget.check()?;
        let proof =
            proofs.into_iter().find(|(formula, _)| outcome.formula.as_ref() == Some(formula));
        let proof = proof.map_or(Err("no formula was found".into()), |(_, proof)| proof);
        note(&proof, budget);
        let finding = match outcome.formula {
            None => Finding::nothing(outcome.refuted, &sampler.table, has_theorem),
            Some(formula) if proof.is_ok() => Finding::Proved(formula),
            Some(formula) => Finding::Guessed { formula, caveat: sampler.caveat() },
        };
        let Sampler { table: rows, reach, has_draws, .. } = sampler;
        let (agreeing, pattern) = (outcome.rows, query.pattern().into());
        Ok(Conjecture { finding, proof, agreeing, reach, pattern, rows, has_draws })
    }
}

/// For `--explain`.
pub fn note(proof: &Result<Proof, String>, budget: &Budget) {
    match proof {
        Ok(proof) => proof.note(budget),
        Err(reason) => budget.note(Method::Proof, false, || reason.clone()),
    }
}

/// Why nothing is proved of a table from elsewhere.
pub const NO_RULES: &str = "a table has no rules to prove it from";

impl Conjecture {
    /// For a table of any origin. A quarter of it is kept back for the test.
    pub fn of_rows(rows: Rows, budget: &Budget) -> Result<Self, Error> {
        let outcome = guess_with(&rows, &mut Unaided(|| budget.check().is_err()), Patience::Full);
        budget.check()?;
        let finding = match outcome.formula {
            Some(formula) => Finding::Guessed { formula, caveat: None },
            None => Finding::nothing(outcome.refuted, &rows, false),
        };
        let (agreeing, reach, proof) = (outcome.rows, reach_of(&rows), Err(NO_RULES.into()));
        Ok(Self { finding, proof, agreeing, reach, pattern: String::new(), rows, has_draws: false })
    }
}

impl Finding {
    /// `refuted` is a formula that was tried, and where it fails.
    fn nothing(refuted: Option<Refuted>, rows: &Rows, has_theorem: bool) -> Self {
        let theorem = has_theorem.then(|| "The values follow a pattern that can be proved, so `solve` and `count` work at any size.".into());
        let refuted = refuted.map(|Refuted { formula, arguments, .. }| {
            let place = assignments(formula.names(), &arguments);
            format!("`{formula}` fits the smaller positions, but fails at {place}.")
        });
        Self::Nothing { clues: refuted.into_iter().chain(clues(rows)).chain(theorem).collect() }
    }
}

pub fn reach_of(rows: &Rows) -> Vec<i64> {
    let greatest = |at: usize| rows.rows().map(|(arguments, _)| arguments[at]).max().unwrap_or(0);
    (0..rows.names().len()).map(greatest).collect()
}

/// As in `n = 3, k = 5`.
pub fn assignments(names: &[String], values: &[i64]) -> String {
    let each = names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    each.collect::<Vec<_>>().join(", ")
}
