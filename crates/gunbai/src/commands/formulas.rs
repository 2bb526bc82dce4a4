//! The formulas that an answer rests on, in words and as JSON.

use gunbai_ask::{Formula, Guessed, Proved};
use serde_json::{Value, json};

use crate::output::{counted, printable};

fn claim(positions: &str, formula: Option<&Formula>, domain: &[String]) -> String {
    let says = match formula {
        Some(formula) if formula.is_condition() => format!("is won if `{formula}`"),
        Some(formula) => format!("has the value `{formula}`"),
        None => "follows an automaton".into(),
    };
    let domain =
        if domain.is_empty() { String::new() } else { format!(" for {}", domain.join(", ")) };
    printable(&format!("{positions} {says}{domain}")).to_string()
}

pub fn guessed(Guessed { positions, formula, agreeing, domain }: &Guessed) -> String {
    format!(
        "{}, as {} agree",
        claim(positions, Some(formula), domain),
        counted(*agreeing, "small position")
    )
}

pub fn proved(Proved { positions, formula, proof }: &Proved) -> String {
    claim(positions, formula.as_ref(), &proof.domain)
}

pub fn guessed_json(all: &[Guessed]) -> Value {
    let one = |Guessed { positions, formula, agreeing, domain }: &Guessed| json!({ "positions": positions, "formula": formula.to_string(), "domain": domain, "agreeing": agreeing });
    all.iter().map(one).collect()
}

pub fn proved_json(all: &[Proved]) -> Value {
    let one = |Proved { positions, formula, proof }: &Proved| json!({ "positions": positions, "formula": formula.as_ref().map(Formula::to_string), "domain": proof.domain });
    all.iter().map(one).collect()
}
