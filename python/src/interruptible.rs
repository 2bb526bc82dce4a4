//! Running a question without the interpreter's lock, so that Ctrl-C still stops it.
//!
//! Only Python's own thread can handle a signal, so a long question runs on another while that one
//! waits. Starting a thread takes longer than a small question does, so each is first tried in place.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gunbai_ask::{Budget, Error, Limit, Limits, default_memory_limit};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::explain::{explaining, record};

const FIRST_TRY: Duration = Duration::from_millis(4);
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;
/// Finding how much memory is free takes longer than a small question.
const MEMORY_LIMIT_AGE: Duration = Duration::from_secs(1);

/// The keyword arguments `timeout`, `max_states` and `max_memory`.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Allowance(Option<f64>, Option<u64>, Option<u64>);

impl Allowance {
    fn limits(self) -> PyResult<Limits> {
        let Self(timeout, states, memory) = self;
        if timeout.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(PyValueError::new_err("timeout must be a number of seconds, from 0 up"));
        }
        let time = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Limits { states, memory: None, time, own_memory: memory.or_else(default_memory) })
    }
}

fn default_memory() -> Option<u64> {
    static LAST: Mutex<Option<(Instant, Option<u64>)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(found, _)| found.elapsed() > MEMORY_LIMIT_AGE);
    last.get_or_insert_with(|| (Instant::now(), default_memory_limit())).1
}

/// `work` may be started twice.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    allowance: Allowance,
    work: impl Fn(&Budget) -> Result<T, Error> + Send + Sync + 'static,
) -> PyResult<T> {
    let (limits, start) = (allowance.limits()?, Instant::now());
    let within = |time| explaining(Budget::new(Limits { time, ..limits }));
    let budget = within(Some(limits.time.map_or(FIRST_TRY, |time| time.min(FIRST_TRY))));
    let first_try = py.detach(|| budget.charge(|| work(&budget)));
    if budget.check() != Err(Limit::Time) || limits.time.is_some_and(|time| time <= FIRST_TRY) {
        record(&budget);
        return first_try.map_err(|error| exception(py, &error));
    }

    let budget = within(limits.time.map(|time| time.saturating_sub(start.elapsed())));
    let ((sender, receiver), shared) = (mpsc::channel(), budget.clone());
    // After Ctrl-C nobody waits for the result.
    let answer = move || drop(sender.send(shared.charge(|| work(&shared))));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(answer)?;
    let receiver = Mutex::new(receiver);
    let wait =
        || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL);
    loop {
        match py.detach(wait) {
            Ok(result) => {
                record(&budget);
                return result.map_err(|error| exception(py, &error));
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| budget.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "the solver failed; this is a fault in gunbai",
                ));
            }
        }
    }
}
