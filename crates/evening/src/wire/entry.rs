//! The host's hold on who comes in, where anyone may join.

use gunbai_draw::Label;
use serde::{Deserialize, Serialize};

/// What is left out stays as it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EntryChange {
    /// How many players the host expects, or 0 for no number.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub expected: Option<u32>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub paused: Option<bool>,
}

/// The seats that joined from one second to another, both included.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Span {
    pub from: u64,
    pub to: u64,
}

/// Seats that came close together, at much the same rate.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Burst {
    pub span: Span,
    pub count: usize,
    /// A few, from its start to its end.
    #[cfg_attr(feature = "ts", ts(type = "string[]"))]
    pub names: Vec<Label>,
}
