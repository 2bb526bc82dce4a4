//! `gunbai tie-odds`.

use std::io::Write;

use anyhow::{Context, Result};
use gunbai_janken::{Probability, TieOdds};
use serde_json::json;

use crate::hands::HandsArg;
use crate::output::{self, Decimal, counted, grouped};
use crate::typed::whole_number;

/// A smaller chance is written with an exponent.
const LEAST_DECIMAL: f64 = 0.001;

/// The chance of a stand-off, and of any shared place
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai tie-odds --players 10000
  gunbai tie-odds --players 6 --hands 31")]
pub struct Args {
    /// How many players throw, each at random
    #[arg(long, value_name = "N", value_parser = players)]
    players: u64,
    #[command(flatten)]
    hands: HandsArg,
    /// Print only the two chances: of a stand-off, and of any shared place
    #[arg(short, long)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn players(text: &str) -> Result<u64> {
    whole_number(text).context("give a whole number, such as 30 or 10,000")
}

pub fn run(Args { players, hands: HandsArg { hands }, quiet, json }: Args) -> Result<()> {
    let TieOdds { stand_off, shared_place, .. } = TieOdds::new(hands, players)?;
    if json {
        return output::print_json(&json!({
            "players": players,
            "hands": Decimal(hands.count()),
            "stand_off": stand_off.value(),
            "stand_off_log10": stand_off.log10(),
            "shared_place": shared_place.value(),
        }));
    }
    output::print(|out| {
        if quiet {
            return writeln!(out, "{} {}", figure(stand_off), figure(shared_place));
        }
        writeln!(out, "{} on {} hands", counted(players, "player"), grouped(hands.count()))?;
        writeln!(out, "Stand-off (aiko):  {}", describe(stand_off))?;
        writeln!(out, "Any shared place:  {}", describe(shared_place))
    })
}

fn describe(chance: Probability) -> String {
    let (value, figure) = (chance.value(), figure(chance));
    match value.recip() {
        _ if value >= LEAST_DECIMAL => {
            format!("{figure} ({:.*}%)", decimals(chance) - 2, 100.0 * value)
        }
        odds if odds < 1e12 => format!("{figure} (1 in {})", grouped(odds.round() as u64)),
        _ => figure,
    }
}

/// Four significant digits, even where an `f64` would be 0.
fn figure(chance: Probability) -> String {
    let (value, log10) = (chance.value(), chance.log10());
    if log10 == f64::NEG_INFINITY {
        return "0".into();
    }
    if value >= LEAST_DECIMAL {
        return format!("{value:.*}", decimals(chance));
    }
    // The shift makes 9.9996 round to 1.000 of the next power.
    let exponent = (log10 - 0.99995f64.log10()).floor();
    format!("{:.3}e{exponent}", 10f64.powf(log10 - exponent))
}

fn decimals(chance: Probability) -> usize {
    (3.0 - chance.log10().floor()).max(4.0) as usize
}
