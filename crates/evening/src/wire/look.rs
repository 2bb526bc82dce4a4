//! An event's own pictures, colours and sound.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

/// Each file is given by its id.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LookView {
    pub theme: Theme,
    pub muted: bool,
    pub logo: Option<String>,
    pub background: Option<String>,
    pub music: Option<String>,
    /// By the prize's index.
    #[cfg_attr(feature = "ts", ts(type = "{ [prize: number]: string }"))]
    pub pictures: BTreeMap<usize, String>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LookChange {
    #[cfg_attr(feature = "ts", ts(optional))]
    pub theme: Option<Theme>,
    #[cfg_attr(feature = "ts", ts(optional))]
    pub muted: Option<bool>,
}

/// The network that guests are to join. Both are kept byte for byte, spaces included.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Wifi {
    pub name: String,
    pub password: Option<String>,
}
