//! The host's hold on who comes in, where anyone may join.

use gunbai_draw::Label;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What is left out stays as it is.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EntryChange {
    /// How many players the host expects, or 0 for no number.
    pub expected: Option<u32>,
    pub paused: Option<bool>,
}

/// The seats that joined from one second to another, both included.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Span {
    pub from: u64,
    pub to: u64,
}

/// Seats that came close together, at much the same rate.
#[derive(Debug, Serialize, TS)]
pub struct Burst {
    pub span: Span,
    pub count: usize,
    /// A few, from its start to its end.
    pub names: Vec<Label>,
}
