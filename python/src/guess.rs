use gunbai_ask::{Conjecture, Finding, Language, Rows, Verdict};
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

/// The formula, how many positions agree, whether it is proved, whether there are draws, and what was
/// seen.
pub fn conjecture(py: Python<'_>, found: Conjecture) -> PyResult<Py<PyAny>> {
    let (formula, is_proved, clues) = match found.finding {
        Finding::Proved(formula) => (Some(formula), true, Vec::new()),
        Finding::Guessed { formula, caveat } => {
            caveat.map_or(Ok(()), |caveat| warn(py, caveat))?;
            (Some(formula), false, Vec::new())
        }
        Finding::Nothing { clues } => (None, false, clues),
    };
    (formula.map(Formula), found.agreeing, is_proved, found.has_draws, clues).into_py_any(py)
}

/// How many positions were tested, whether it is a condition, and where it fails.
pub fn verdict(py: Python<'_>, verdict: Verdict) -> PyResult<Py<PyAny>> {
    verdict.caveat.map_or(Ok(()), |caveat| warn(py, caveat))?;
    let failure = verdict.counterexample;
    let failure = failure.map(|at| (at.position, at.arguments, at.value, at.claimed.ok()));
    (verdict.tested, verdict.is_condition, failure).into_py_any(py)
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
