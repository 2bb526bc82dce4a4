//! Strict reading of JSON, in which every complaint names its field.
//!
//! A derived reader would take an array for an object and a missing key for null, and two
//! verifiers must never disagree on what a file says.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fault::Fault;

/// A value whose syntax is sound, and where it stands in the document.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    raw: &'a RawValue,
    path: Path<'a>,
}

#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("the file"),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

impl<'a> Field<'a> {
    pub fn root(json: &'a str) -> serde_json::Result<Self> {
        Ok(Self { raw: serde_json::from_str(json)?, path: Path::Root })
    }

    pub fn fault(&self, problem: impl Display) -> Fault {
        Fault::new(self.path, problem)
    }

    /// Calls `visit` with each key and value of an object, repeated keys too.
    fn for_each_entry(&self, visit: impl FnMut(String, &'a RawValue)) -> Result<(), Fault> {
        let mut reader = serde_json::Deserializer::from_str(self.raw.get());
        reader.deserialize_map(Entries(visit)).map_err(|_| self.fault("must be an object"))
    }

    /// The strings under `key`, without regard to the object's other keys.
    pub fn texts_at(&self, key: &str) -> Result<Vec<String>, Fault> {
        let mut texts = Vec::new();
        self.for_each_entry(|found, value| {
            if found == key {
                texts.extend(serde_json::from_str(value.get()).ok());
            }
        })?;
        Ok(texts)
    }

    /// The values of an object that has exactly these keys, each once.
    pub fn object<const N: usize>(&self, keys: [&'a str; N]) -> Result<[Field<'_>; N], Fault> {
        let fault = |key: &str, problem| Fault::new(Path::Key(&self.path, key), problem);
        let mut values = [None; N];
        let mut first_fault = None;
        self.for_each_entry(|key, raw| {
            let problem = match keys.iter().position(|&known| known == key) {
                Some(slot) if values[slot].replace(raw).is_none() => return,
                Some(_) => "is a repeated key",
                None => "is an unknown key",
            };
            first_fault.get_or_insert_with(|| fault(&excerpt(&key), problem));
        })?;
        let missing = values.iter().position(Option::is_none);
        match first_fault.or_else(|| missing.map(|slot| fault(keys[slot], "is missing"))) {
            Some(fault) => Err(fault),
            None => Ok(std::array::from_fn(|slot| Field {
                raw: values[slot].expect("no key is missing"),
                path: Path::Key(&self.path, keys[slot]),
            })),
        }
    }

    pub fn array(&self) -> Result<impl ExactSizeIterator<Item = Field<'_>>, Fault> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.raw.get()).map_err(|_| self.fault("must be an array"))?;
        let field = |(index, raw)| Field { raw, path: Path::Index(&self.path, index) };
        Ok(items.into_iter().enumerate().map(field))
    }

    /// `None` for null.
    pub fn optional(&self) -> Option<&Self> {
        (self.raw.get() != "null").then_some(self)
    }

    /// A JSON number in plain digits, which a double holds exactly.
    pub fn number(&self) -> Result<u64, Fault> {
        let number = self.raw.get().parse().ok().filter(|&number| number < 1 << 53);
        number.ok_or_else(|| self.fault("must be a whole number below 2^53, in digits alone"))
    }

    /// A string that spells a `T`.
    pub fn text<T: FromStr<Err: Display>>(&self) -> Result<T, Fault> {
        let text: String = serde_json::from_str(self.raw.get())
            .map_err(|_| self.fault("must be a string of Unicode text"))?;
        text.parse().map_err(|error| self.fault(error))
    }

    /// A string that spells an integer in the only way that is hashed.
    pub fn decimal<T: FromStr + ToString>(&self) -> Result<T, Fault> {
        let text: String = self.text()?;
        let canonical = text.parse().ok().filter(|number: &T| number.to_string() == text);
        canonical.ok_or_else(|| self.fault("must be a number in range, in plain decimal digits"))
    }
}

/// The start of untrusted text, safe to show in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

struct Entries<F>(F);

impl<'a, F: FnMut(String, &'a RawValue)> Visitor<'a> for Entries<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            (self.0)(key, value);
        }
        Ok(())
    }
}
