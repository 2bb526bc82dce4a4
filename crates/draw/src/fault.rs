use std::fmt::Display;
use std::ops::RangeInclusive;

/// The first thing wrong with a draw: a field of its transcript, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {problem}")]
pub struct Fault {
    field: String,
    problem: String,
}

impl Fault {
    pub(crate) fn new(field: impl Display, problem: impl Display) -> Self {
        Self { field: field.to_string(), problem: problem.to_string() }
    }

    pub(crate) fn unless_within(
        field: &str,
        number: u64,
        range: RangeInclusive<u64>,
    ) -> Result<(), Self> {
        let problem = || format!("must be from {} to {}", range.start(), range.end());
        if range.contains(&number) { Ok(()) } else { Err(Self::new(field, problem())) }
    }

    /// Where the fault is, such as `hands` or `seats[3].commitment`. Seats count from 0.
    pub fn field(&self) -> &str {
        &self.field
    }
}

/// Why text did not verify.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    /// It is not JSON, or does not claim to be a transcript of a format that this version knows.
    #[error("not a draw transcript: {0}")]
    NotATranscript(String),
    /// It claims to be a transcript, and does not hold.
    #[error(transparent)]
    Fault(#[from] Fault),
}
