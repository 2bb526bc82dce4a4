//! A series' own look: its colours, and the pictures and music that its host uploaded.

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::Bytes;
use gunbai_draw::{Label, Prize};
use tokio::sync::OnceCell;

use crate::refusal::Refusal;
use crate::wire::{LookView, Theme};

pub const MAX_FILE_BYTES: usize = 32 << 20;
pub const MAX_SERIES_BYTES: usize = 256 << 20;

/// None of these can hold a script, as SVG can.
const PICTURE_TYPES: [&str; 5] =
    ["image/jpeg", "image/png", "image/webp", "image/gif", "image/avif"];
const MUSIC_TYPES: [&str; 8] = [
    "audio/mpeg",
    "audio/m4a",
    "audio/aac",
    "audio/ogg",
    "audio/opus",
    "audio/x-flac",
    "audio/x-wav",
    // Many programs save an .m4a under the general brand.
    "video/mp4",
];

#[derive(Default)]
pub struct Look {
    pub theme: Theme,
    pub is_muted: bool,
    /// Counts every change.
    pub edits: u32,
    pub files: HashMap<Purpose, MediaFile>,
}

/// What a file is for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Purpose {
    Logo,
    Background,
    Music,
    /// By its label, so that a prize that comes again in a later round has its picture.
    Prize(String),
}

#[derive(Clone)]
pub struct MediaFile {
    /// Random, so that a browser can keep the file for good.
    pub id: String,
    pub content_type: String,
    pub size: usize,
    /// Read from the disk once, however many ask.
    pub bytes: Arc<OnceCell<Bytes>>,
}

impl Purpose {
    pub fn picture_of(prize: &Label) -> Self {
        Self::Prize(prize.to_string())
    }

    /// From the file's own first bytes. What its sender calls it counts for nothing.
    pub fn content_type(&self, bytes: &[u8]) -> Result<&'static str, Refusal> {
        let (allowed, refusal) = match self {
            Self::Music => (&MUSIC_TYPES[..], Refusal::NotMusic),
            _ => (&PICTURE_TYPES[..], Refusal::NotAPicture),
        };
        let found = infer::get(bytes).map(|kind| kind.mime_type());
        found.filter(|found| allowed.contains(found)).ok_or(refusal)
    }
}

impl Look {
    pub fn picture_of(&self, prize: &Label) -> Option<String> {
        self.id_of(Purpose::picture_of(prize))
    }

    pub fn view(&self, prizes: &[Prize]) -> LookView {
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
