//! What the commands about chance share: the kinds of answer, and how each is written.

pub mod figure;

use anyhow::{Context, Result};
use clap::builder::RangedI64ValueParser;
use gunbai_ask::{Accuracy, Chance, Ending, Mean, Measure, Prime};
use unicode_normalization::UnicodeNormalization;

use crate::typed::whole_number;

const HEADING: &str = "Kind of answer (exact by default)";
const DEFAULT_TOLERANCE: f64 = 1e-9;

#[derive(clap::Args)]
#[group(id = "chance")]
pub struct ChanceArgs {
    /// The player to move wants the answer small, and the opponent wants it large
    #[arg(long)]
    min: bool,
    /// The answer modulo a prime below 2^63
    #[arg(long = "mod", value_name = "P", value_parser = prime, help_heading = HEADING)]
    #[arg(conflicts_with_all = ["digits", "float", "tolerance"])]
    modulus: Option<Prime>,
    /// A decimal with N places, up to 100,000
    #[arg(long, value_name = "N", value_parser = digits())]
    #[arg(conflicts_with_all = ["float", "tolerance"], help_heading = HEADING)]
    digits: Option<u32>,
    /// A lower and an upper bound, which hold despite rounding
    #[arg(long, help_heading = HEADING)]
    float: bool,
    /// How far apart those may be; relative above 1 [default: 1e-9]
    #[arg(long, value_name = "T", value_parser = tolerance, help_heading = HEADING)]
    tolerance: Option<f64>,
}

/// The means other than that of the total.
#[derive(clap::Args)]
#[group(id = "mean", multiple = false)]
#[command(next_help_heading = "Which mean (of the total by default)")]
pub struct MeanArgs {
    /// Of only the plays that end so, under the best strategy for the odds
    #[arg(long, value_name = "ENDING", ignore_case = true)]
    given: Option<Given>,
    /// For play that never ends: the long-run score for each visit to this state
    #[arg(long, value_name = "STATE")]
    per: Option<String>,
    /// For positions that never run out: an estimate, without play less likely than this
    #[arg(long, value_name = "CHANCE", value_parser = cut)]
    #[arg(conflicts_with_all = ["modulus", "float", "tolerance"])]
    cut: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Given {
    Win,
    Lose,
    #[value(alias = "draw")]
    End,
}

impl MeanArgs {
    pub fn get(&self) -> Mean {
        let given = self.given.map(|given| match given {
            Given::Win => Ending::Win,
            Given::Lose => Ending::Lose,
            Given::End => Ending::Draw,
        });
        (given.map(Mean::Given))
            .or(self.per.clone().map(Mean::Per))
            .or(self.cut.map(Mean::Cut))
            .unwrap_or(Mean::Total)
    }
}

pub fn cut(text: &str) -> Result<f64> {
    let number = gunbai_ask::parse_number(&text.nfkc().collect::<String>());
    let number = number
        .map(|number| number.to_f64().value())
        .and_then(|number| gunbai_ask::checked_cut(number).ok());
    number.context("give a chance from 1e-100 up and below 1, such as 1e-12")
}

pub fn sweep(text: &str) -> Result<gunbai_ask::Sweep> {
    Ok(gunbai_ask::Sweep::parse(text)?)
}

/// What must be said of an estimate, even under -q.
pub fn estimate_note(left_out: &str) -> String {
    format!(
        "an estimate, not exact and not a bound: it leaves out play with a chance of {left_out}"
    )
}

pub fn prime(text: &str) -> Result<Prime> {
    Ok(Prime::new(whole_number(text).context("give a prime below 2^63, such as 998244353")?)?)
}

pub fn digits() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=i64::from(Accuracy::MOST_DIGITS))
}

fn tolerance(text: &str) -> Result<f64> {
    let number = text.nfkc().collect::<String>().parse::<f64>().ok();
    number
        .filter(|number| number.is_normal() && *number > 0.0)
        .context("give a number above 0, such as 1e-12; --digits goes below 1e-300")
}

impl ChanceArgs {
    pub fn of(&self, measure: Measure) -> Chance {
        let tolerance = self.tolerance.or(self.float.then_some(DEFAULT_TOLERANCE));
        let mut chance = Chance::new(measure);
        chance.minimise = self.min;
        chance.accuracy = (self.modulus.map(Accuracy::Modulo))
            .or(self.digits.map(Accuracy::Digits))
            .or(tolerance.map(Accuracy::Tolerance))
            .unwrap_or(Accuracy::Exact);
        chance
    }
}
