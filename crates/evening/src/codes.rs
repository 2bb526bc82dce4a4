//! The secret codes that people read and type: an invitation's, and a winner's claim.

use gunbai_draw::{Digest, DrawId};
use sha2::{Digest as _, Sha256};

use crate::person::Person;

/// Crockford's base 32, which has no letter that looks like a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 60 bits: with the most invitations, one guess in 5 * 10^12 finds any.
const INVITATION_LENGTH: usize = 12;
/// 40 bits. A claim is tried only by the host, one at a time.
const CLAIM_LENGTH: usize = 8;

/// Secrets are kept and compared by their hashes, so the time taken says nothing about them.
pub fn hash(secret: impl AsRef<[u8]>) -> Digest {
    <[u8; 32]>::from(Sha256::digest(secret)).into()
}

pub fn invitation(random: [u8; INVITATION_LENGTH]) -> String {
    spelt(&random)
}

/// It follows from their own secret, so nothing public gives it, and a new code ends it.
pub fn claim(draw: DrawId, person: &Person) -> Option<String> {
    let secret = person.code.clone().or(person.pass_hash.map(|hash| hash.to_string()))?;
    Some(spelt(&hash(format!("gunbai/claim/{draw}/{secret}")).to_bytes()[..CLAIM_LENGTH]))
}

/// A code as it is made, from one typed in any case, with hyphens, or with O for 0.
pub fn read(typed: &str) -> String {
    let digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    typed.chars().filter(char::is_ascii_alphanumeric).map(digit).collect()
}

fn spelt(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}
