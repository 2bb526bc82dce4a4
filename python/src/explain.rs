//! The methods of the questions that a thread asks, for `gunbai.explain`.

use std::cell::RefCell;

use gunbai_ask::Budget;
use pyo3::prelude::*;

type Steps = Vec<(String, bool, String)>;

thread_local! {
    static RECORDED: RefCell<Option<Steps>> = const { RefCell::new(None) };
}

/// Replaces this thread's record, and gives the old one. With `None`, nothing is recorded.
#[pyfunction]
pub fn record_steps(steps: Option<Steps>) -> Option<Steps> {
    RECORDED.replace(steps)
}

pub fn explaining(budget: Budget) -> Budget {
    if RECORDED.with_borrow(Option::is_some) { budget.explaining() } else { budget }
}

pub fn record(budget: &Budget) {
    let steps = budget.methods().into_iter();
    let steps = steps.map(|step| (step.method.word().to_owned(), step.is_used, step.detail));
    RECORDED.with_borrow_mut(|recorded| recorded.as_mut().map(|recorded| recorded.extend(steps)));
}
