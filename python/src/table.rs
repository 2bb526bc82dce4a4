use gunbai_ask::{Cells, Figure, Winner};
use gunbai_plot::Plot;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyType};

use crate::convert::{figure, period, value_error};
use crate::pickle::{Reduced, reduce, restore};

#[pyclass(frozen, module = "gunbai._native")]
pub struct Table(pub gunbai_ask::Table);

/// Eight bytes for each value, in the machine's order, for NumPy to take over.
pub fn array<'py>(
    py: Python<'py>,
    count: usize,
    value: impl Fn(usize) -> [u8; 8],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, 8 * count, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().enumerate().for_each(|(at, cell)| *cell = value(at));
        Ok(())
    })
}

pub fn picture(plot: &Plot, is_png: bool) -> PyResult<Vec<u8>> {
    if is_png { plot.png().map_err(value_error) } else { Ok(plot.svg().into()) }
}

#[pymethods]
impl Table {
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        reduce(this, &this.get().0)
    }

    #[classmethod]
    fn unpickle(_: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Self> {
        restore(bytes).map(Self)
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn column_name(&self) -> &'static str {
        self.0.column_name()
    }

    /// The name, the first value and the size of each range, and the texts that its values stand for.
    fn ranges(&self) -> Vec<(&str, i64, usize, Option<Vec<String>>)> {
        let ranges = self.0.arguments.iter().filter(|argument| argument.is_range);
        ranges.map(|range| (&*range.name, range.first, range.size, range.texts.clone())).collect()
    }

    fn __len__(&self) -> usize {
        self.0.cell_count()
    }

    /// Where ranges depend on one another, the value of each in every cell.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyByteArray>>>> {
        let ranges = self.0.arguments.iter().filter(|argument| argument.is_range);
        let columns =
            ranges.map(|range| array(py, self.0.cell_count(), |at| range.at(at).to_ne_bytes()));
        (!self.0.is_box()).then(|| columns.collect()).transpose()
    }

    fn proved_period(&self) -> Option<(u64, u64)> {
        self.0.proved_period.map(period)
    }

    /// Its length, its start and its step.
    fn observed_period(&self) -> Option<(usize, i64, i64)> {
        let period = self.0.observed_period()?;
        Some((period.length, self.0.ranges()[0].at(period.start), period.step))
    }

    fn cell(&self, py: Python<'_>, at: usize) -> PyResult<Py<PyAny>> {
        match &self.0.cells {
            Cells::Grundy(values) => values.get(at).into_py_any(py),
            Cells::Winners(winners) => winners.get(at).map(|winner| winner.word()).into_py_any(py),
            Cells::Figures(_, figures) => figures.get(at).map(figure).into_py_any(py),
            Cells::Decisions(choices) => {
                choices[at].as_ref().map(|choice| &choice.name).into_py_any(py)
            }
        }
    }

    /// The cells where other decisions are as good, with their names.
    fn ties(&self) -> Vec<(usize, &[String])> {
        let Cells::Decisions(choices) = &self.0.cells else { return Vec::new() };
        let names = choices
            .iter()
            .map(|choice| choice.as_ref().map_or(&[][..], |choice| &choice.tied_with));
        names.enumerate().filter(|(_, names)| !names.is_empty()).collect()
    }

    /// NumPy's name for the cells' type, and their bytes. A winner is an index, and a residue that
    /// does not exist is -1.
    fn array<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyByteArray>)> {
        let count = self.0.cell_count();
        let ints = |int: &dyn Fn(usize) -> i64| {
            Ok(("int64", array(py, count, |at| int(at).to_ne_bytes())?))
        };
        match &self.0.cells {
            Cells::Grundy(values) => ints(&|at| values[at].into()),
            Cells::Winners(winners) => ints(&|at| match winners[at] {
                Winner::First => 0,
                Winner::Second => 1,
                Winner::Draw => 2,
            }),
            Cells::Figures(_, figures) if self.0.is_modular => ints(&|at| {
                if let Figure::Residue(residue, _) = figures[at] { residue as i64 } else { -1 }
            }),
            Cells::Figures(_, figures) => {
                let float = |at: usize| figures[at].to_f64().unwrap_or(f64::NAN).to_ne_bytes();
                Ok(("float64", array(py, count, float)?))
            }
            _ => Err(value_error("decisions are not numbers")),
        }
    }

    fn plot(&self, py: Python<'_>, is_png: bool) -> PyResult<Vec<u8>> {
        py.detach(|| picture(&Plot::of_table(&self.0).map_err(value_error)?, is_png))
    }
}
