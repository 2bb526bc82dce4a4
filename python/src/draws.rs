use gunbai_draw::{AnyTranscript, Label, VerifyError};
use gunbai_janken::{Hands, Ranking};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::value_error;

/// The place, the index and the score of each throw, from first place to last.
#[pyfunction]
pub fn rank(
    py: Python<'_>,
    names: Vec<String>,
    throws: Vec<u64>,
    hands: Option<u64>,
) -> PyResult<Vec<(usize, usize, i128)>> {
    let hands = hands.map_or(Ok(Hands::INFINITE), Hands::new).map_err(value_error)?;
    if let Some((name, hand)) = names.iter().zip(&throws).find(|&(_, &hand)| hand >= hands.count())
    {
        return Err(value_error(format!(
            "{name} threw {hand}, and the last hand is {}",
            hands.count() - 1
        )));
    }
    let ranking = py.detach(|| Ranking::new(hands, &throws)).map_err(value_error)?;
    Ok(ranking.standings().iter().map(|row| (row.place, row.player, row.score)).collect())
}

/// The title, the roster's hash and fingerprint, the count of unopened seats, and the ranking.
#[pyfunction]
pub fn verify(py: Python<'_>, json: &str, chain: Option<&str>) -> PyResult<Py<PyAny>> {
    let chain = chain.map(str::parse).transpose().map_err(value_error)?;
    let transcript = match py.detach(|| AnyTranscript::verify(json, chain)) {
        Ok(transcript) => transcript,
        Err(VerifyError::Fault(fault)) => {
            let fields = (fault.to_string(), fault.field());
            return Err(PyErr::from_value(
                py.import("gunbai._errors")?.call_method1("VerifyError", fields)?,
            ));
        }
        Err(error) => return Err(value_error(error)),
    };
    let rows = transcript.ranking().iter().enumerate().map(|(index, row)| {
        let (name, prize) = match &transcript {
            AnyTranscript::Format1(draw) => {
                (&draw.seats()[row.seat].name, draw.terms().prize_at(index))
            }
            AnyTranscript::Format2(draw) => {
                (&draw.seats()[row.seat].name, draw.terms().prize_at(index))
            }
        };
        (row.place, row.seat, name.as_str(), row.hand, row.score, prize.map(Label::as_str))
    });
    let (title, unopened) = match &transcript {
        AnyTranscript::Format1(draw) => (draw.terms().title(), draw.unopened()),
        AnyTranscript::Format2(draw) => (draw.terms().title(), 0),
    };
    let roster = transcript.roster_hash();
    (title.as_str(), roster.to_string(), roster.fingerprint(), unopened, rows.collect::<Vec<_>>())
        .into_py_any(py)
}
