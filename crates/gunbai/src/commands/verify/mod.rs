//! `gunbai verify`.

mod format1;
mod format2;
mod rows;

use std::io::Write;

use anyhow::{Result, bail, ensure};
use gunbai_draw::{AnyTranscript, Digest, VerifyError};
use serde_json::json;

use crate::input::Source;
use crate::output::{self, Format, FormatArgs, Level};
use crate::typed::fold;

/// Recompute a draw from its transcript
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 it holds, 1 it does not, 2 the file is no transcript.

Examples:
  gunbai verify draw.json
  gunbai verify draw.json --excel > ranking.csv
  gunbai verify draw.json --roster 'd7b3 c529 f153 ffbe 75e1 5656 092a e636'")]
pub struct Args {
    /// The transcript; `-` is standard input
    file: Source,
    /// The roster that was shown at the lock: its fingerprint, or all 64 digits
    #[arg(long, value_name = "HASH", value_parser = roster_digits)]
    roster: Option<String>,
    /// Trust the drand chain with this hash, as well as quicknet
    #[arg(long, value_name = "HASH", value_parser = chain_hash)]
    chain: Option<Digest>,
    #[command(flatten)]
    format: FormatArgs,
    /// Print no result: the exit status says it
    #[arg(short, long)]
    quiet: bool,
}

/// The file is a transcript, and is wrong or is another draw's.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failed {
    field: String,
    message: String,
}

fn roster_digits(text: &str) -> Result<String> {
    let digits = fold(text).replace(|c: char| c.is_whitespace() || c == '-', "");
    let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    ensure!(is_hex && [32, 64].contains(&digits.len()), "it must have 32 or 64 hex digits");
    Ok(digits)
}

fn chain_hash(text: &str) -> Result<Digest> {
    Ok(fold(text).trim().parse()?)
}

pub fn run(args: Args) -> Result<()> {
    let verified = AnyTranscript::verify(&args.file.read(encoding_rs::UTF_8)?, args.chain);
    let failure =
        if verified.is_ok() { "This is NOT your draw." } else { "The transcript does NOT hold." };
    let verdict = match verified {
        Ok(transcript) => {
            check_roster(transcript.roster_hash(), args.roster.as_deref()).map(|()| transcript)
        }
        Err(VerifyError::Fault(fault)) => {
            let hint = if fault.field() == "source.chain" {
                ". Only --chain HASH makes this command trust another chain than quicknet"
            } else {
                ""
            };
            Err(Failed { field: fault.field().into(), message: format!("{fault}{hint}") })
        }
        Err(error) => bail!("{}: {error}", args.file),
    };
    let (compared, format) = (args.roster.is_some(), args.format.get());
    let (is_json, is_csv) =
        (matches!(format, Format::Json), matches!(format, Format::Csv | Format::Excel));
    match &verdict {
        Ok(AnyTranscript::Format1(transcript)) if is_csv => {
            rows::print_csv(format1::rows(transcript), format)?
        }
        Ok(AnyTranscript::Format2(transcript)) if is_csv => {
            rows::print_csv(format2::rows(transcript), format)?
        }
        _ if is_csv || (args.quiet && !is_json) => {}
        Ok(transcript) if is_json => {
            let mut json = match transcript {
                AnyTranscript::Format1(transcript) => format1::to_json(transcript, compared),
                AnyTranscript::Format2(transcript) => format2::to_json(transcript, compared),
            };
            json["caveats"] = caveats(transcript).into();
            output::print_json(&json)?
        }
        Ok(AnyTranscript::Format1(transcript)) => {
            output::print(|out| format1::describe(out, transcript, compared))?
        }
        Ok(AnyTranscript::Format2(transcript)) => {
            output::print(|out| format2::describe(out, transcript, compared))?
        }
        Err(Failed { field, message }) if is_json => {
            output::print_json(&json!({ "holds": false, "field": field, "message": message }))?;
        }
        Err(_) => output::print(|out| writeln!(out, "{failure}"))?,
    }
    let transcript = verdict?;
    if is_csv && !args.quiet {
        caveats(&transcript).iter().for_each(|caveat| output::report(Level::Note, caveat));
    }
    Ok(())
}

/// What no transcript can show, for the outputs that are not prose.
fn caveats(transcript: &AnyTranscript) -> Vec<String> {
    let (prizes, dice) = match transcript {
        AnyTranscript::Format1(draw) => (draw.terms().prizes(), None),
        AnyTranscript::Format2(draw) => {
            (draw.terms().prizes(), draw.round().is_none().then(|| draw.value().len()))
        }
    };
    let caveats =
        [(!prizes.is_empty()).then(|| rows::AS_DRAWN.into()), dice.map(format2::caveat_on_dice)];
    caveats.into_iter().flatten().map(|text| text.replace('\n', " ")).collect()
}

fn check_roster(roster: Digest, saved: Option<&str>) -> Result<(), Failed> {
    match saved {
        Some(saved) if !roster.to_string().starts_with(saved) => Err(Failed {
            field: "roster".into(),
            message: format!(
                "roster is {roster}, not your {saved}: the transcript agrees with itself, but it \
                 is not the draw that you saved, unless you mistyped that"
            ),
        }),
        _ => Ok(()),
    }
}
