//! Randomness, the key and host tokens.

use gunbai_draw::DrawId;
use sha2::{Digest, Sha256};

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies randomness");
    bytes
}

/// The key or a host token. It has no `Debug` or `Display`, to keep it out of logs.
pub struct Secret(String);

impl Secret {
    /// `None` unless `text` survives an `Authorization` header unchanged.
    pub fn new(text: String) -> Option<Self> {
        let printable = text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        (printable && !text.is_empty() && text.trim() == text).then_some(Self(text))
    }

    pub fn random() -> Self {
        Self(hex::encode(random_bytes::<16>()))
    }

    /// The host token that this key gives for every round of a series, with nothing to store.
    pub fn host_token(&self, series: DrawId) -> Self {
        let hash = SecretHash::of(&format!("gunbai/host-token/{series}/{}", self.0));
        Self(hex::encode(&hash.0[..16]))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash::of(&self.0)
    }
}

/// Secrets are compared by their hashes, so the time taken says nothing about them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SecretHash(pub [u8; 32]);

impl SecretHash {
    pub fn of(secret: &str) -> Self {
        Self(Sha256::digest(secret).into())
    }
}
