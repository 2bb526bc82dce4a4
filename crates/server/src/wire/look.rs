//! An event's own pictures, colours and sound.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

/// Each file is given by its id.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LookView {
    pub theme: Theme,
    pub muted: bool,
    pub logo: Option<String>,
    pub background: Option<String>,
    pub music: Option<String>,
    /// By the prize's index.
    #[cfg_attr(test, ts(type = "{ [prize: number]: string }"))]
    pub pictures: BTreeMap<usize, String>,
}

/// What is left out stays as it is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LookChange {
    #[cfg_attr(test, ts(optional))]
    pub theme: Option<Theme>,
    #[cfg_attr(test, ts(optional))]
    pub muted: Option<bool>,
}
