use std::num::NonZeroU32;

use blst::{BLST_ERROR, min_sig};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::values::{Digest, Label, PublicKey, Signature};

/// RFC 9380's tag for hashing to G1, as the scheme `bls-unchained-g1-rfc9380` uses it.
const DOMAIN: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const QUICKNET_KEY: &str = "\
    83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
    8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
    5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
const QUICKNET_GROUP: &str = "f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e";

/// A drand chain of the scheme `bls-unchained-g1-rfc9380`. It signs one numbered round in each
/// period, and each round has exactly one signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chain {
    /// What it calls itself, which proves nothing: see [`Chain::hash`].
    pub id: Label,
    /// The key that its signatures are checked against.
    pub public_key: PublicKey,
    /// The seconds between rounds.
    pub period: NonZeroU32,
    /// When round 1 was due, in Unix time.
    pub genesis_time: u64,
    /// The hash of the group that founded it.
    pub group_hash: Digest,
}

impl Chain {
    /// The League of Entropy's chain with a round every 3 seconds.
    pub fn quicknet() -> Self {
        Self {
            id: "quicknet".parse().expect("it is a label"),
            public_key: QUICKNET_KEY.parse().expect("it is 96 bytes of hex"),
            period: NonZeroU32::new(3).expect("it is not zero"),
            genesis_time: 1_692_803_367,
            group_hash: QUICKNET_GROUP.parse().expect("it is 32 bytes of hex"),
        }
    }

    /// The hash by which drand names a chain.
    pub fn hash(&self) -> Digest {
        let id = Some(self.id.as_str()).filter(|&id| id != "default");
        let hash = Sha256::new()
            .chain_update(self.period.get().to_be_bytes())
            .chain_update(self.genesis_time.to_be_bytes())
            .chain_update(self.public_key.to_bytes())
            .chain_update(self.group_hash.to_bytes())
            .chain_update(id.unwrap_or_default());
        <[u8; 32]>::from(hash.finalize()).into()
    }

    /// When `round` is due, in Unix time. Rounds count from 1.
    pub fn due(&self, round: u64) -> u64 {
        let since_genesis = round.saturating_sub(1).saturating_mul(self.period.get().into());
        self.genesis_time.saturating_add(since_genesis)
    }

    /// The first round that is due at `time` or after it.
    pub fn first_round_from(&self, time: u64) -> u64 {
        let since_genesis = time.saturating_sub(self.genesis_time);
        since_genesis.div_ceil(self.period.get().into()).saturating_add(1)
    }

    /// Whether `signature`, in lower-case hex, is that of `round`. It takes about a millisecond.
    pub fn signed(&self, round: u64, signature: &str) -> bool {
        let check = || {
            let signature = signature.parse::<Signature>().ok()?.to_bytes();
            let signature = min_sig::Signature::uncompress(&signature).ok()?;
            let key = min_sig::PublicKey::uncompress(&self.public_key.to_bytes()).ok()?;
            // Without the checks of both points' groups, a round could have several signatures.
            Some(signature.verify(
                true,
                &Sha256::digest(round.to_be_bytes()),
                DOMAIN,
                &[],
                &key,
                true,
            ))
        };
        check() == Some(BLST_ERROR::BLST_SUCCESS)
    }
}
