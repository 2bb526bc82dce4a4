//! `gunbai mana-deal`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, bail, ensure};
use gunbai_ask::{Bounds, Figure, ManaDeal, Prime, Ratio, Value};
use serde_json::json;

use crate::chance::{digits, figure, prime};
use crate::input::{END_OF_TYPING, Source};
use crate::output::{self, Decimal, Level, Out, counted};
use crate::typed::whole_number;

/// Alice's odds in Mana Deal, in closed form
///
/// Alice has R MP and Bob has 1. The loser of each fair janken gives half of their MP to the other.
/// Whoever first holds R + 1/2 or more casts a spell, and so loses.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai mana-deal 4
  gunbai mana-deal 1 2 3 1000000000000000000
  gunbai mana-deal --mod 998244353 -q < values.txt")]
pub struct Args {
    /// Alice's MP, from 1 to 10^18 [default: one on each line of standard input]
    #[arg(value_name = "R", value_parser = mana, allow_negative_numbers = true)]
    values: Vec<u64>,
    /// The odds modulo a prime below 2^63
    #[arg(long = "mod", value_name = "P", value_parser = prime)]
    modulus: Option<Prime>,
    /// A decimal with N places, up to 100,000
    #[arg(long, value_name = "N", value_parser = digits(), conflicts_with = "modulus")]
    digits: Option<u32>,
    /// Print only the answers, one a line
    #[arg(short, long)]
    quiet: bool,
    /// Print the result as JSON, a line for each R
    #[arg(long)]
    json: bool,
}

fn mana(text: &str) -> Result<u64> {
    let number = whole_number(text).filter(|number| (1..=ManaDeal::MAX_MP).contains(number));
    number.context("R must be a whole number from 1 to 10^18")
}

struct Answer {
    r: u64,
    case: ManaDeal,
    /// `None` for a fraction that is too long.
    figure: Option<Figure>,
}

pub fn run(mut args: Args) -> Result<()> {
    if args.values.is_empty() {
        args.values = read_values()?;
        // In a pipeline, no lines in means no lines out.
        let advice = "give R as an argument, or one on each line of standard input";
        ensure!(!args.values.is_empty() || args.quiet || args.json, advice);
    }
    let mut undefined = Vec::new();
    output::print(|out| {
        args.values.iter().enumerate().try_for_each(|(index, &r)| {
            let case = ManaDeal::new(r).expect("R is in range");
            let figure = match args.modulus {
                Some(prime) => Some(
                    case.modulo(prime)
                        .map_or(Figure::Undefined, |residue| Figure::Residue(residue, prime)),
                ),
                None if let Some(places) = args.digits => Some(rounded(case, places)),
                None => case.fraction().map(|fraction| Figure::Exact(Value::Finite(fraction))),
            };
            let is_undefined = matches!(figure, Some(Figure::Undefined));
            undefined.extend(is_undefined.then_some(r));
            let answer = Answer { r, case, figure };
            match &answer.figure {
                _ if is_undefined && args.values.len() == 1 => Ok(()),
                _ if args.json => writeln!(out, "{}", as_json(&answer)),
                None if args.quiet => writeln!(out, "{}", formula(case)),
                Some(figure) if args.quiet => writeln!(out, "{}", figure.words()[0]),
                _ => describe(out, &answer, index > 0),
            }
        })
    })?;
    if let (Some(r), Some(prime)) = (undefined.first(), args.modulus.map(Prime::get)) {
        let others = match undefined.len() as u64 - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "other")),
        };
        bail!(
            "for R = {r}{others}, the denominator is a multiple of {prime}: it is zero modulo that prime, so the odds have no residue"
        );
    }
    Ok(())
}

fn rounded(case: ManaDeal, places: u32) -> Figure {
    // A fraction that is too long to build lies less than 10^-300,000 above a quarter.
    let odds = Value::Finite(case.fraction().unwrap_or(Ratio::ONE / Ratio::from(4)));
    Figure::Rounded(Bounds { low: odds.clone(), high: odds }, places)
}

fn read_values() -> Result<Vec<u64>> {
    if io::stdin().is_terminal() {
        output::report(
            Level::Note,
            format_args!("type one R on each line, and end with {END_OF_TYPING}"),
        );
    }
    let text = Source::Stdin.read(encoding_rs::UTF_8)?.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let value =
        |(line, number)| mana(line).with_context(|| format!("line {number} of standard input"));
    lines.map(value).collect()
}

fn formula(case: ManaDeal) -> String {
    match case {
        ManaDeal::Symmetric => "1/2".into(),
        ManaDeal::PowerOfTwo { .. } => "S/(4S - 2)".into(),
        ManaDeal::ReachesMinusOne { h, .. } => format!("1/4 + 2^h/(8(4^h - 1)) with h = {h}"),
        ManaDeal::Quarter => "1/4".into(),
    }
}

fn describe(out: &mut Out, answer: &Answer, is_later: bool) -> io::Result<()> {
    let total = answer.r + 1;
    let reason = match answer.case {
        ManaDeal::Symmetric => "the players start level".into(),
        ManaDeal::PowerOfTwo { .. } => format!("S = {total} is a power of two"),
        ManaDeal::ReachesMinusOne { h, .. } => {
            format!("S = {total} is odd, and 2^{h} is the first power of 2 that is -1 modulo S")
        }
        _ if total.is_multiple_of(2) => format!("S = {total} is even, and no power of two"),
        _ => format!("S = {total} is odd, and no power of 2 is -1 modulo S"),
    };
    let (odds, fraction) =
        answer.figure.as_ref().map_or((formula(answer.case), None), figure::describe);
    writeln!(out, "{}R        {}", if is_later { "\n" } else { "" }, answer.r)?;
    writeln!(out, "Case     {reason}")?;
    writeln!(out, "Odds     {odds}")?;
    fraction.iter().try_for_each(|fraction| writeln!(out, "Exactly  {fraction}"))
}

fn as_json(answer: &Answer) -> serde_json::Value {
    let (case, h) = match answer.case {
        ManaDeal::Symmetric => ("symmetric", None),
        ManaDeal::PowerOfTwo { .. } => ("power-of-two", None),
        ManaDeal::ReachesMinusOne { h, .. } => ("reaches-minus-one", Some(Decimal(h))),
        ManaDeal::Quarter => ("quarter", None),
    };
    let mut fields = answer.figure.as_ref().map(figure::json).unwrap_or_default();
    let own = [
        ("r", json!(Decimal(answer.r))),
        ("case", json!(case)),
        ("h", json!(h)),
        ("formula", json!(formula(answer.case))),
    ];
    fields.extend(own.map(|(name, value)| (name.into(), value)));
    fields.into()
}
