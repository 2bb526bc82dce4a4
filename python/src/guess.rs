use gunbai_ask::{Conjecture, Finding, Language, Proof, Proved, Rows, Verdict};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::{value_error, warn};
use crate::interruptible::{Allowance, run};

#[pyclass(frozen, module = "gunbai._native")]
pub struct Formula(gunbai_ask::Formula);

#[pymethods]
impl Formula {
    fn names(&self) -> &[String] {
        self.0.names()
    }

    /// In the rule language, in Python and in C++.
    fn sources(&self) -> [String; 3] {
        [Language::Game, Language::Python, Language::Cpp].map(|language| self.0.written(language))
    }
}

/// Its domain, its steps and its SMT-LIB; and else why there is none.
type ProofWords = (Option<(Vec<String>, Vec<String>, Option<String>)>, Option<String>);

fn proof(proof: Result<Proof, String>) -> ProofWords {
    let words = |proof: &Proof| (proof.domain.clone(), proof.steps.clone(), proof.smt_lib());
    (proof.as_ref().ok().map(words), proof.err())
}

/// The positions that each is for, with its formula if it has one.
pub fn proved(all: &[Proved]) -> Vec<(String, Option<String>)> {
    all.iter()
        .map(|own| (own.positions.clone(), own.formula.as_ref().map(ToString::to_string)))
        .collect()
}

/// The formula, how many positions agree, its proof, whether there are draws, and what was
/// seen.
pub fn conjecture(py: Python<'_>, found: Conjecture) -> PyResult<Py<PyAny>> {
    let (formula, clues) = match found.finding {
        Finding::Proved(formula) => (Some(formula), Vec::new()),
        Finding::Guessed { formula, caveat } => {
            caveat.map_or(Ok(()), |caveat| warn(py, caveat))?;
            (Some(formula), Vec::new())
        }
        Finding::Nothing { clues } => (None, clues),
    };
    (formula.map(Formula), found.agreeing, proof(found.proof), found.has_draws, clues)
        .into_py_any(py)
}

/// How many positions were tested, whether it is a condition, where it fails, and its proof.
pub fn verdict(py: Python<'_>, verdict: Verdict) -> PyResult<Py<PyAny>> {
    verdict.caveat.map_or(Ok(()), |caveat| warn(py, caveat))?;
    let failure = verdict.counterexample;
    let failure = failure.map(|at| (at.position, at.arguments, at.value, at.claimed.ok()));
    (verdict.tested, verdict.is_condition, failure, proof(verdict.proof)).into_py_any(py)
}

#[pyfunction]
pub fn guess(
    py: Python<'_>,
    names: Vec<String>,
    rows: Vec<(Vec<i64>, i64)>,
    is_condition: bool,
    allowance: Allowance,
) -> PyResult<Py<PyAny>> {
    let mut table = if is_condition { Rows::of_truths(&names) } else { Rows::of_numbers(&names) };
    for (arguments, value) in rows {
        if arguments.len() != names.len() {
            return Err(value_error(format!("every key must have {} arguments", names.len())));
        }
        table.push(&arguments, if is_condition { (value != 0).into() } else { value });
    }
    conjecture(py, run(py, allowance, move |budget| Conjecture::of_rows(table.clone(), budget))?)
}
