//! Values with exactly one spelling, so that equal values always hash alike.

use std::fmt;
use std::str::FromStr;

/// Why text is not a valid value. It reads as a predicate: "must not be empty".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    /// Not this many lower-case hex digits.
    #[error("must be {0} lower-case hex digits")]
    Hex(usize),
    /// An empty label.
    #[error("must not be empty")]
    Empty,
    /// A label over 200 bytes.
    #[error("must be at most {} bytes of UTF-8", Label::MAX_BYTES)]
    TooLong,
    /// A label with a character that could disguise the text around it.
    #[error("must not hold U+{:04X}, a control character or bidi override", u32::from(*.0))]
    Forbidden(char),
    /// No mode's name.
    #[error("must be \"spin\" or \"classic\"")]
    Mode,
}

macro_rules! hex_value {
    ($(#[$doc:meta])* $name:ident, $bytes:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; $bytes]);

        impl $name {
            /// The bytes that the hex digits spell.
            pub fn to_bytes(self) -> [u8; $bytes] {
                self.0
            }

            pub(crate) fn to_hex(self) -> [u8; 2 * $bytes] {
                let mut digits = [0; 2 * $bytes];
                hex::encode_to_slice(self.0, &mut digits).expect("two digits for each byte");
                digits
            }
        }

        impl From<[u8; $bytes]> for $name {
            fn from(bytes: [u8; $bytes]) -> Self {
                Self(bytes)
            }
        }

        impl FromStr for $name {
            type Err = ValueError;

            fn from_str(text: &str) -> Result<Self, ValueError> {
                let mut bytes = [0; $bytes];
                let lower_case = !text.bytes().any(|digit| digit.is_ascii_uppercase());
                match hex::decode_to_slice(text, &mut bytes) {
                    Ok(()) if lower_case => Ok(Self(bytes)),
                    _ => Err(ValueError::Hex(2 * $bytes)),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(str::from_utf8(&self.to_hex()).expect("hex digits are ASCII"))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        serde_as_text!($name);
    };
}

/// Serializes a type through its `Display`, and deserializes it through its `FromStr`.
macro_rules! serde_as_text {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

hex_value!(
    /// A SHA-256 hash, written as 64 hex digits.
    Digest,
    32
);
hex_value!(
    /// A draw's random identity, written as 32 hex digits.
    #[derive(Default)]
    DrawId,
    16
);
hex_value!(
    /// The random secret that keeps a committed hand from being guessed, written as 64 hex digits.
    Salt,
    32
);
hex_value!(
    /// A drand chain's key: a compressed point of BLS12-381's G2, written as 192 hex digits.
    PublicKey,
    96
);
hex_value!(
    /// A round's signature: a compressed point of G1.
    Signature,
    48
);

impl Digest {
    /// The first half of the hash in groups of four digits, for people to compare.
    ///
    /// Any shorter, and a server could search for two rosters that look alike.
    pub fn fingerprint(self) -> String {
        self.0[..16].chunks(2).map(hex::encode).collect::<Vec<_>>().join(" ")
    }
}

/// A title, a player's name or a prize: 1 to 200 bytes, without control characters or bidi
/// overrides (U+202A to U+202E, U+2066 to U+2069). It is never trimmed or normalised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label(Box<str>);

impl Label {
    const MAX_BYTES: usize = 200;

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Label {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.is_empty() {
            return Err(ValueError::Empty);
        }
        if text.len() > Self::MAX_BYTES {
            return Err(ValueError::TooLong);
        }
        let is_bidi_override = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match text.chars().find(|&c| c.is_control() || is_bidi_override(c)) {
            Some(c) => Err(ValueError::Forbidden(c)),
            None => Ok(Self(text.into())),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(Label);
