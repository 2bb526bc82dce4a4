//! The protocol's one hash: SHA-256 over netstrings, the first of which names its purpose.

use sha2::{Digest as _, Sha256};

use crate::values::Digest;

/// Every hash names its format, so that none can stand for another format's.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    One,
    Two,
}

impl Format {
    /// As a transcript gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::One => "gunbai-draw/1",
            Self::Two => "gunbai-draw/2",
        }
    }

    pub fn hasher(self, tag: &str) -> Hasher {
        let prefix = match self {
            Self::One => b"gunbai/1/",
            Self::Two => b"gunbai/2/",
        };
        Hasher(Sha256::new()).netstring(&[prefix, tag.as_bytes()])
    }
}

#[derive(Clone)]
pub(crate) struct Hasher(Sha256);

impl Hasher {
    pub fn text(self, field: impl AsRef<[u8]>) -> Self {
        self.netstring(&[field.as_ref()])
    }

    pub fn number(self, field: impl itoa::Integer) -> Self {
        self.text(itoa::Buffer::new().format(field))
    }

    /// An absent value is an empty field.
    pub fn optional(self, field: Option<impl itoa::Integer>) -> Self {
        match field {
            Some(number) => self.number(number),
            None => self.text(""),
        }
    }

    pub fn digest(self, field: Digest) -> Self {
        self.text(field.to_hex())
    }

    pub fn finish(self) -> Digest {
        <[u8; 32]>::from(self.0.finalize()).into()
    }

    fn netstring(mut self, parts: &[&[u8]]) -> Self {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.0.update(itoa::Buffer::new().format(length));
        self.0.update(b":");
        parts.iter().for_each(|part| self.0.update(part));
        self.0.update(b",");
        self
    }
}
