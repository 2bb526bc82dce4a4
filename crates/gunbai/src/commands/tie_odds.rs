//! `gunbai tie-odds`.

use std::io::Write;

use anyhow::Result;
use gunbai_janken::{Chance, Hands, TieOdds};
use serde_json::json;

use crate::output::{self, Decimal, counted, grouped};

/// The chance of a stand-off, and of any shared place
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai tie-odds --players 10000
  gunbai tie-odds --players 6 --hands 31")]
pub struct Args {
    /// How many players throw, each at random
    #[arg(long, value_name = "N")]
    players: u64,
    /// How many hands there are: an odd prime, or `inf` for 2,000,000,000,003
    #[arg(long, value_name = "P", default_value = "inf")]
    hands: Hands,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { players, hands, json }: Args) -> Result<()> {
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
        writeln!(out, "{} on {} hands", counted(players, "player"), grouped(hands.count()))?;
        writeln!(out, "Stand-off (aiko):  {}", describe(stand_off))?;
        writeln!(out, "Any shared place:  {}", describe(shared_place))
    })
}

/// Four significant digits, even where an `f64` would be 0.
fn describe(chance: Chance) -> String {
    let (value, log10) = (chance.value(), chance.log10());
    if log10 == f64::NEG_INFINITY {
        return "0".into();
    }
    if value >= 0.001 {
        let decimals = (3.0 - log10.floor()).max(4.0) as usize;
        return format!("{value:.decimals$} ({:.*}%)", decimals - 2, 100.0 * value);
    }
    // The shift makes 9.9996 round to 1.000 of the next power.
    let exponent = (log10 - 0.99995f64.log10()).floor();
    let scientific = format!("{:.3}e{exponent}", 10f64.powf(log10 - exponent));
    match value.recip() {
        odds if odds < 1e12 => format!("{scientific} (1 in {})", grouped(odds.round() as u64)),
        _ => scientific,
    }
}
