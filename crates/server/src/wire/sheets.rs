//! A host's file, as the server read it.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct SheetQuery {
    /// In place of the one that the text seems to have.
    pub encoding: Option<String>,
    /// Whether the host reads Japanese.
    #[serde(default)]
    pub japanese: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SheetFile {
    Text { text: String, encoding: String },
    Workbook { sheets: Vec<Sheet> },
}

/// Without its empty rows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub name: String,
    pub rows: Vec<Vec<String>>,
}
