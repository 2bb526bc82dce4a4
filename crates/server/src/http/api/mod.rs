//! The JSON routes, as `docs/api.md` describes them.

pub mod host;
pub mod look;
pub mod network;
pub mod people;
pub mod player;
pub mod terms;

use axum::Json;
use serde::Deserialize;

use crate::refusal::Refusal;
use crate::wire::{Acknowledged, Phase};

type Reply<T> = Result<Json<T>, Refusal>;

#[derive(Deserialize)]
pub struct LongPoll {
    /// The revision that the client has.
    after: Option<usize>,
}

fn acknowledge(phase: Phase) -> Json<Acknowledged> {
    Json(Acknowledged { phase })
}
