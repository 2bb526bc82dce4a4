//! A series' own look: its colours, and the pictures and music that its host uploaded.

use std::collections::BTreeMap;

use gunbai_draw::{Label, Prize};
use serde::{Deserialize, Serialize};

use crate::wire::{LookView, Theme};

#[derive(Clone, Default)]
pub struct Look {
    pub theme: Theme,
    pub is_muted: bool,
    pub files: BTreeMap<Purpose, MediaFile>,
}

/// What a file is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Logo,
    Background,
    Music,
    /// By its label, so that a prize that comes again in a later round has its picture.
    Prize(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MediaFile {
    /// Random, so that a browser can keep the file for good.
    pub id: String,
    pub content_type: String,
    pub size: u64,
}

impl Purpose {
    pub fn picture_of(prize: &Label) -> Self {
        Self::Prize(prize.to_string())
    }
}

impl Look {
    pub(crate) fn picture_of(&self, prize: &Label) -> Option<String> {
        self.id_of(Purpose::picture_of(prize))
    }

    pub(crate) fn view(&self, prizes: &[Prize]) -> LookView {
        let picture = |(at, prize): (usize, &Prize)| Some((at, self.picture_of(&prize.label)?));
        LookView {
            theme: self.theme,
            muted: self.is_muted,
            logo: self.id_of(Purpose::Logo),
            background: self.id_of(Purpose::Background),
            music: self.id_of(Purpose::Music),
            pictures: prizes.iter().enumerate().filter_map(picture).collect(),
        }
    }

    fn id_of(&self, purpose: Purpose) -> Option<String> {
        self.files.get(&purpose).map(|file| file.id.clone())
    }
}
