//! The secret codes that people read and type: an invitation's, and a winner's claim.

use gunbai_draw::DrawId;

use crate::person::Person;
use crate::secret::{SecretHash, random_bytes};

/// Crockford's base 32, which has no letter that looks like a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 60 bits: with the most invitations, one guess in 5 * 10^12 finds any.
const INVITATION_LENGTH: usize = 12;
/// 40 bits. A claim is tried only by the host, one at a time.
const CLAIM_LENGTH: usize = 8;

pub fn random_invitation() -> String {
    spelt(&random_bytes::<INVITATION_LENGTH>())
}

pub fn could_be_invitation(code: &str) -> bool {
    code.len() == INVITATION_LENGTH
}

/// It follows from their own secret, so nothing public gives it, and a new code ends it.
pub fn claim(draw: DrawId, person: &Person) -> Option<String> {
    let secret = person.code.clone().or(person.pass_hash.map(|hash| hex::encode(hash.0)))?;
    Some(spelt(&SecretHash::of(&format!("gunbai/claim/{draw}/{secret}")).0[..CLAIM_LENGTH]))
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
