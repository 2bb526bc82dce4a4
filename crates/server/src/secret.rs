//! Randomness, the key, and the hosts' tokens that follow from it.
//!
//! No token is stored. Each is a hash of the key, the series and how often its devices were signed
//! out, so a new key or a sign-out ends them all.

use gunbai_draw::{Digest, DrawId};
use gunbai_evening::codes::hash;
use gunbai_evening::wire::{RemoteToken, Role};
use gunbai_evening::{Now, Series};

/// A remote is a phone on the guests' network, where its token can be overheard.
const REMOTE_SECONDS: u64 = 24 * 60 * 60;

pub fn fill_random(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the operating system supplies randomness");
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    fill_random(&mut bytes);
    bytes
}

pub fn random_hex() -> String {
    hex::encode(random_bytes::<16>())
}

/// It has no `Debug` or `Display`, to keep it out of logs.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    /// `None` unless `text` survives an `Authorization` header unchanged.
    pub fn new(text: String) -> Option<Self> {
        let printable = text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        (printable && !text.is_empty() && text.trim() == text).then_some(Self(text))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn is(&self, secret: &str) -> bool {
        hash(secret) == hash(&self.0)
    }

    pub fn desk_token(&self, series: DrawId, sign_outs: u32) -> String {
        let purpose = if sign_outs == 0 { String::new() } else { format!("-{sign_outs}") };
        self.sign(&format!("host-token{purpose}/{series}"))
    }

    pub fn remote_token(&self, series: &Series, now: Now) -> RemoteToken {
        let expires_at = now.seconds() + REMOTE_SECONDS;
        RemoteToken { remote_token: self.remote_until(series, expires_at), expires_at }
    }

    /// Ties the hash of a token that an earlier schema stored to this key.
    pub fn check_of(&self, token_hash: Digest) -> Digest {
        hash(self.sign(&format!("imported/{token_hash}")))
    }

    pub fn role_of(&self, token: &str, series: &Series, now: Now) -> Option<Role> {
        let given = hash(token);
        if given == hash(self.desk_token(series.id, series.sign_outs))
            || series.imported_token == Some(self.check_of(given))
        {
            return Some(Role::Desk);
        }
        let expires_at =
            token.split_once('.')?.0.parse().ok().filter(|&time| now.seconds() < time)?;
        (given == hash(self.remote_until(series, expires_at))).then_some(Role::Remote)
    }

    fn remote_until(&self, series: &Series, expires_at: u64) -> String {
        let signature =
            self.sign(&format!("remote/{}/{}/{expires_at}", series.id, series.sign_outs));
        format!("{expires_at}.{signature}")
    }

    fn sign(&self, text: &str) -> String {
        hex::encode(&hash(format!("gunbai/{text}/{}", self.0)).to_bytes()[..16])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remotes_token_lasts_a_day_and_cannot_be_stretched() {
        let (key, series) = (Key("key".into()), Series::new([1; 16].into()));
        let RemoteToken { remote_token, expires_at } = key.remote_token(&series, Now::at(0));
        let role = |token: &str, seconds: u64| key.role_of(token, &series, Now::at(seconds * 1000));
        assert_eq!(
            [expires_at - 1, expires_at].map(|time| role(&remote_token, time)),
            [Some(Role::Remote), None]
        );
        assert_eq!(role(&format!("9{remote_token}"), 0), None);
    }
}
