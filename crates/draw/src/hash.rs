//! The protocol's one hash: SHA-256 over netstrings, the first of which names its purpose.

use sha2::{Digest as _, Sha256};

use crate::values::Digest;

pub(crate) struct Hasher(Sha256);

impl Hasher {
    pub fn new(tag: &str) -> Self {
        Self(Sha256::new()).netstring(&[b"gunbai/1/", tag.as_bytes()])
    }

    pub fn text(self, field: impl AsRef<[u8]>) -> Self {
        self.netstring(&[field.as_ref()])
    }

    pub fn number(self, field: impl itoa::Integer) -> Self {
        self.text(itoa::Buffer::new().format(field))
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
