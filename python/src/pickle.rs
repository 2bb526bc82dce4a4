//! Answers as bytes, so that other processes can have them. Only the same version reads them.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::{Deserialize, Serialize};

use crate::convert::value_error;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What `__reduce__` gives: the class's `unpickle`, and its argument.
pub type Reduced<'py> = (Bound<'py, PyAny>, (Bound<'py, PyBytes>,));

pub fn reduce<'py>(object: &Bound<'py, PyAny>, state: &impl Serialize) -> PyResult<Reduced<'py>> {
    let bytes = postcard::to_stdvec(&(VERSION, state)).map_err(value_error)?;
    Ok((object.get_type().getattr("unpickle")?, (PyBytes::new(object.py(), &bytes),)))
}

pub fn restore<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> PyResult<T> {
    let (version, state) = postcard::take_from_bytes::<&str>(bytes).map_err(value_error)?;
    if version != VERSION {
        return Err(value_error(format!(
            "this was pickled by gunbai {version}, and this is {VERSION}"
        )));
    }
    postcard::from_bytes(state).map_err(value_error)
}
