//! Between the solvers' types and plain Python values.

use gunbai_ask::{
    Accuracy, Chance, Ending, Error, Figure, Given, Input, Limit, Mean, Measure, Play, Prime,
    ProvedPeriod, Ratio, Value,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Far deeper than the lists that rules can read.
const DEEPEST_INPUT: usize = 64;

/// The exception that `gunbai._errors` makes of it.
pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let limit = error.limit().map(|limit| match limit {
        Limit::States => "max_states",
        Limit::Memory => "max_memory",
        _ => "timeout",
    });
    let fault = error.fault().map(|fault| {
        let columns = fault.columns();
        (
            fault.message(),
            fault.hint(),
            fault.source_name(),
            fault.line(),
            columns.start,
            columns.end,
        )
    });
    let advice = error.advice().map(|advice| advice.to_string());
    let notes: Vec<&String> = advice.iter().chain(error.notes()).collect();
    let fields = (error.to_string(), limit, fault, error.play(), notes);
    let made =
        py.import("gunbai._errors").and_then(|errors| errors.call_method1("from_native", fields));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Points at the line that called a method of the package.
pub fn warn(py: Python<'_>, message: impl ToString) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message.to_string(), py.None(), 2)).map(drop)
}

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn play(is_misere: bool) -> Play {
    if is_misere { Play::Misere } else { Play::Normal }
}

/// Its length and its start.
pub fn period(period: ProvedPeriod) -> (u64, u64) {
    (period.length, period.start)
}

/// A judge's text, or each input's name and value. A value is a word or a list of values.
#[derive(FromPyObject)]
pub enum InputArg<'py> {
    Text(String),
    Named(Vec<(String, Bound<'py, PyAny>)>),
}

/// Makes the input anew for each try at a question.
pub fn input(arg: Option<InputArg<'_>>) -> PyResult<impl Fn() -> Option<Input> + use<>> {
    let (text, named) = match arg {
        None => (None, None),
        Some(InputArg::Text(text)) => (Some(text), None),
        Some(InputArg::Named(values)) => {
            let values = values.into_iter().map(|(name, value)| Ok((name, given(&value, 0)?)));
            (None, Some(values.collect::<PyResult<Vec<_>>>()?))
        }
    };
    Ok(move || {
        let text = text.clone().map(|text| Input::new("input", text));
        text.or_else(|| named.clone().map(|values| Input::by_name("input", values)))
    })
}

fn given(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Given> {
    match value.cast::<PyList>() {
        Ok(_) if depth == DEEPEST_INPUT => Err(value_error("the input's lists nest too deep")),
        Ok(items) => items
            .iter()
            .map(|item| given(&item, depth + 1))
            .collect::<PyResult<_>>()
            .map(Given::List),
        Err(_) => value.extract().map(Given::Word),
    }
}

/// Whether it is an expectation, and then `minimize`, `mod`, `digits`, `tolerance` and the mean.
#[derive(FromPyObject)]
pub struct ChanceArg(bool, bool, Option<u64>, Option<u64>, Option<f64>, MeanArg);

/// `given`, `per` and `cut`.
type MeanArg = (Option<String>, Option<String>, Option<f64>);

impl ChanceArg {
    pub fn get(self) -> PyResult<Chance> {
        let Self(is_expectation, minimise, modulus, digits, tolerance, (given, per, cut)) = self;
        let mut chance =
            Chance::new(if is_expectation { Measure::Expectation } else { Measure::Odds });
        chance.minimise = minimise;
        chance.accuracy = match (modulus, digits, tolerance) {
            (None, None, None) => Accuracy::Exact,
            (Some(prime), None, None) => Accuracy::Modulo(Prime::new(prime).map_err(value_error)?),
            (None, Some(places), None) => Accuracy::Digits(places.try_into().unwrap_or(u32::MAX)),
            (None, None, Some(tolerance)) => Accuracy::Tolerance(tolerance),
            _ => return Err(value_error("give at most one of mod, digits and tolerance")),
        };
        chance.mean = match (given.as_deref(), per, cut) {
            (None, None, None) => Mean::Total,
            (Some("win"), None, None) => Mean::Given(Ending::Win),
            (Some("lose"), None, None) => Mean::Given(Ending::Lose),
            (Some("end"), None, None) => Mean::Given(Ending::Draw),
            (Some(_), None, None) => return Err(value_error(r#"given is "win", "lose" or "end""#)),
            (None, Some(state), None) => Mean::Per(state),
            (None, None, Some(cut)) => Mean::Cut(cut),
            _ => return Err(value_error("give at most one of given, per and cut")),
        };
        Ok(chance)
    }
}

/// In hexadecimal, which Python reads at any length.
pub fn fraction(ratio: &Ratio) -> [String; 2] {
    [format!("{:x}", ratio.numerator()), format!("{:x}", ratio.denominator())]
}

/// A figure's kind, and its words.
pub type Words = (&'static str, Vec<String>);

pub fn figure(figure: &Figure) -> Words {
    let kind = match figure {
        Figure::Exact(Value::Finite(ratio)) => return ("fraction", fraction(ratio).into()),
        Figure::Estimate { .. } => {
            return ("estimate", figure.words().into_iter().chain(figure.left_out()).collect());
        }
        Figure::Exact(_) => "infinite",
        Figure::Residue(..) => "residue",
        Figure::Rounded(..) => "decimal",
        Figure::Between(..) => "bounds",
        Figure::Undefined => "undefined",
    };
    (kind, figure.words())
}
