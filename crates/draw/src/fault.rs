use std::fmt::Display;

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

    /// Where the fault is, such as `hands` or `seats[3].commitment`. Seats count from 0.
    pub fn field(&self) -> &str {
        &self.field
    }
}

/// Why text did not verify.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// It is not JSON, or does not claim to be a transcript of a format that this version knows.
    #[error("not a draw transcript: {0}")]
    NotATranscript(String),
    /// It claims to be a transcript, and does not hold.
    #[error(transparent)]
    Fault(#[from] Fault),
}
