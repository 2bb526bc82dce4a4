use gunbai_ask::Budget;
use gunbai_ask::heaps::{self, DEFAULT_UP_TO, Heaps};
use gunbai_plot::Plot;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyType};

use crate::convert::{period, value_error};
use crate::interruptible::{Allowance, run};
use crate::pickle::{Reduced, reduce, restore};
use crate::table::{array, picture};

/// A period can make the list longer than any memory.
const MOST_LISTED: u64 = 1 << 30;

/// With the `up_to` that it was asked for.
#[pyclass(frozen, module = "gunbai._native")]
pub struct Survey(heaps::Survey, Option<u64>);

#[pymethods]
impl Survey {
    #[new]
    fn new(py: Python<'_>, code: &str, up_to: Option<u64>, allowance: Allowance) -> PyResult<Self> {
        let rule = heaps::rule(code).map_err(value_error)?;
        run(py, allowance, move |budget| {
            let mut heaps = Heaps::new(rule.clone(), budget.clone());
            heaps.solve_to(up_to.unwrap_or(DEFAULT_UP_TO))?;
            Ok(Self(heaps::Survey::new(heaps, up_to), up_to))
        })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (Self(survey, up_to), mut checkpoint) = (this.get(), Vec::new());
        survey.heaps().save(&mut checkpoint)?;
        reduce(this, &(survey.rule().to_string(), up_to, checkpoint))
    }

    #[classmethod]
    fn unpickle(_: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Self> {
        let (code, up_to, checkpoint): (&str, Option<u64>, &[u8]) = restore(bytes)?;
        let rule = heaps::rule(code).map_err(value_error)?;
        let mut heaps = Heaps::resume(rule, checkpoint, Budget::default()).map_err(value_error)?;
        // The values are all there, and this only finds their period again.
        heaps.solve_to(up_to.unwrap_or(DEFAULT_UP_TO)).map_err(value_error)?;
        Ok(Self(heaps::Survey::new(heaps, up_to), up_to))
    }

    fn code(&self) -> String {
        self.0.rule().to_string()
    }

    fn last(&self) -> u64 {
        self.0.last_shown
    }

    fn period(&self) -> Option<(u64, u64)> {
        self.0.period.map(period)
    }

    fn value(&self, heap: u64) -> Option<u32> {
        self.0.value(heap)
    }

    /// The winner, the Grundy value, and a winning move: its heap's index and the heaps that it leaves.
    fn sum(&self, py: Python<'_>, sizes: Vec<u64>) -> PyResult<Py<PyAny>> {
        let sum = py.detach(|| self.0.sum(&sizes));
        let winning = |(at, found): (usize, heaps::HeapMove)| (at, found.left);
        sum.map(|sum| (sum.winner.word(), sum.grundy, sum.winning_move.map(winning)))
            .into_py_any(py)
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        if self.0.last_shown >= MOST_LISTED {
            return Err(PyMemoryError::new_err("an array can hold at most 2^30 heaps"));
        }
        let value =
            |heap: usize| i64::from(self.0.value(heap as u64).unwrap_or_default()).to_ne_bytes();
        array(py, self.0.last_shown as usize + 1, value)
    }

    fn plot(&self, py: Python<'_>, is_png: bool) -> PyResult<Vec<u8>> {
        py.detach(|| picture(&Plot::of_heaps(&self.0), is_png))
    }
}
