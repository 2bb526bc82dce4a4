use gunbai_ask::{Figure, Quantile, parse_number};
use gunbai_plot::Plot;
use pyo3::prelude::*;
use pyo3::types::PyType;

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

    /// The score and the chance of each.
    fn outcomes(&self) -> Vec<[[String; 2]; 2]> {
        self.0
            .outcomes
            .iter()
            .map(|outcome| [&outcome.score, &outcome.chance].map(fraction))
            .collect()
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

#[pyfunction]
pub fn plot_distributions(
    all: Vec<(String, PyRef<Distribution>)>,
    at_least: bool,
    is_png: bool,
) -> PyResult<Vec<u8>> {
    let all: Vec<_> = all.iter().map(|(name, found)| (name.clone(), &found.0)).collect();
    picture(&Plot::of_distributions(&all, at_least).map_err(value_error)?, is_png)
}
