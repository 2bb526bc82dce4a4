use gunbai_ask::{Figure, Named, Quantile, parse_number};
use gunbai_plot::{Curve, Look, Plot};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::convert::{Words, figure, fraction, value_error};
use crate::pickle::{Reduced, reduce, restore};
use crate::table::picture;

#[pyclass(frozen, module = "gunbai._native")]
pub struct Distribution(pub gunbai_ask::Distribution);

#[pymethods]
impl Distribution {
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        reduce(this, &this.get().0)
    }

    #[classmethod]
    fn unpickle(_: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Self> {
        restore(bytes).map(Self)
    }

    fn position(&self) -> &str {
        &self.0.position
    }

    /// `score` or `outcome`, and whether the values are all numbers.
    fn subject(&self) -> (&'static str, bool) {
        (self.0.subject.word(), self.0.names().is_none())
    }

    /// The value and the chance of each.
    fn outcomes(&self, py: Python<'_>) -> PyResult<Vec<(Py<PyAny>, [String; 2])>> {
        let rows = self.0.outcomes.iter().enumerate();
        rows.map(|(at, row)| Ok((plain(py, &self.0.value(at))?, fraction(&row.chance)))).collect()
    }

    fn error(&self) -> [String; 2] {
        fraction(&self.0.error)
    }

    /// Below, above and unplaced.
    fn remainders(&self) -> [[String; 2]; 3] {
        [&self.0.below, &self.0.above, &self.0.unplaced].map(fraction)
    }

    /// The mean and the standard deviation, if they are known.
    fn moments(&self) -> Option<(Words, f64)> {
        let moments = self.0.moments.as_ref()?;
        Some((figure(&moments.mean), moments.deviation.to_f64().value()))
    }

    fn depends_on_ties(&self) -> bool {
        self.0.depends_on_ties
    }

    /// `None` if the remainders leave it open.
    fn quantile(&self, share: &str) -> PyResult<Option<Words>> {
        let share = parse_number(share).ok_or_else(|| value_error("that is not a number"))?;
        Ok(match self.0.quantile(&share) {
            Quantile::Exact(score) => Some(figure(&Figure::Exact(score))),
            _ => None,
        })
    }
}

/// A number is a list of its two parts, and a list is a tuple.
fn plain(py: Python<'_>, value: &Named) -> PyResult<Py<PyAny>> {
    match value {
        Named::Number(number) => fraction(number).into_py_any(py),
        Named::Truth(truth) => truth.into_py_any(py),
        Named::Text(text) => text.into_py_any(py),
        Named::List(items) => {
            let items = items.iter().map(|item| plain(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyTuple::new(py, items)?.into_py_any(py)
        }
    }
}

#[pyfunction]
pub fn plot_distributions(
    all: Vec<(String, PyRef<Distribution>)>,
    curve: &str,
    texts: [Option<String>; 3],
    is_png: bool,
) -> PyResult<Vec<u8>> {
    let all: Vec<_> = all.iter().map(|(name, found)| (name.clone(), &found.0)).collect();
    let curve = match curve {
        "at least" => Curve::AtLeast,
        "at most" => Curve::AtMost,
        _ => Curve::Each,
    };
    let [title, x_label, y_label] = texts;
    let look = Look { curve, title, x_label, y_label };
    picture(&Plot::of_distributions(&all, &look).map_err(value_error)?, is_png)
}
