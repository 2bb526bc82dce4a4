//! A figure for a person, and as JSON.

use gunbai_ask::Figure;
use serde_json::{Map, json};

use crate::output::grouped;

const SHOWN_DIGITS: usize = 16;
/// A longer numerator or denominator is shown by its ends.
const LONGEST_SHOWN: usize = 200;
const END_DIGITS: usize = 12;

/// For a person: the answer, and the fraction if that says more.
pub fn describe(figure: &Figure) -> (String, Option<String>) {
    let words = figure.words();
    match figure {
        Figure::Exact(_) => {
            let decimal = figure.decimal(SHOWN_DIGITS).unwrap_or_default();
            let fraction = (decimal != words[0]).then(|| shortened(&words[0]));
            (decimal, fraction)
        }
        Figure::Residue(residue, prime) => (format!("{residue} modulo {}", prime.get()), None),
        _ => (figure.to_string(), None),
    }
}

/// Every number is a string.
pub fn json(figure: &Figure) -> Map<String, serde_json::Value> {
    let word = || figure.words().concat();
    let fields = match figure {
        Figure::Exact(_) => vec![
            ("fraction", word()),
            ("decimal", figure.decimal(SHOWN_DIGITS).unwrap_or_default()),
        ],
        Figure::Residue(_, prime) => {
            vec![("residue", word()), ("modulus", prime.get().to_string())]
        }
        Figure::Rounded(..) => vec![("decimal", word())],
        Figure::Between(..) => ["low", "high"].into_iter().zip(figure.words()).collect(),
        Figure::Estimate { .. } => {
            vec![("estimate", word()), ("left_out", figure.left_out().unwrap_or_default())]
        }
        Figure::Undefined => Vec::new(),
    };
    fields.into_iter().map(|(name, text)| (name.into(), json!(text))).collect()
}

/// A fraction, with only the ends of a part that runs long.
fn shortened(fraction: &str) -> String {
    if fraction.split('/').all(|part| part.len() <= LONGEST_SHOWN) {
        return fraction.into();
    }
    let part = |part: &str| match part.len() {
        ..=LONGEST_SHOWN => part.into(),
        len => {
            let digits = grouped(part.trim_start_matches('-').len());
            format!("{}…{} ({digits} digits)", &part[..END_DIGITS], &part[len - END_DIGITS..])
        }
    };
    format!("{}; -q prints all", fraction.split('/').map(part).collect::<Vec<_>>().join(" / "))
}
