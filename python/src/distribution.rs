use gunbai_ask::{Quantile, parse_number};
use gunbai_plot::Plot;
use pyo3::prelude::*;

use crate::convert::{fraction, value_error};
use crate::table::picture;

#[pyclass(frozen, module = "gunbai._native")]
pub struct Distribution(pub gunbai_ask::Distribution);

#[pymethods]
impl Distribution {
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

    fn exact_mean(&self) -> Option<[String; 2]> {
        self.0.exact_mean().as_ref().map(fraction)
    }

    fn moments(&self) -> (f64, f64) {
        self.0.moments()
    }

    /// `None` if the remainders leave it open.
    fn quantile(&self, share: &str) -> PyResult<Option<[String; 2]>> {
        let share = parse_number(share).ok_or_else(|| value_error("that is not a number"))?;
        Ok(if let Quantile::Exact(score) = self.0.quantile(&share) {
            Some(fraction(score))
        } else {
            None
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
