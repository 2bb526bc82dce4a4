//! `gunbai verify`.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use gunbai_draw::{Digest, Transcript, VerifyError};
use serde_json::json;

use crate::input::Source;
use crate::output::{self, Column, Decimal, Out, Table, counted, grouped};
use crate::typed::fold;

const SHOWN_ROWS: usize = 10;

/// Recompute a draw from its transcript
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 it holds, 1 it does not, 2 the file is no transcript.

Examples:
  gunbai verify draw.json
  gunbai verify draw.json --roster 'd7b3 c529 f153 ffbe 75e1 5656 092a e636'")]
pub struct Args {
    /// The transcript; `-` is standard input
    file: Source,
    /// The roster that your phone saved: its fingerprint, or all 64 digits
    #[arg(long, value_name = "HASH", value_parser = roster_digits)]
    roster: Option<String>,
    /// Print the result as JSON, with the whole ranking
    #[arg(long)]
    json: bool,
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

pub fn run(args: Args) -> Result<()> {
    let verified = Transcript::verify(&args.file.read(encoding_rs::UTF_8)?);
    let failure =
        if verified.is_ok() { "This is NOT your draw." } else { "The transcript does NOT hold." };
    let verdict = match verified {
        Ok(transcript) => {
            check_roster(transcript.roster_hash(), args.roster.as_deref()).map(|()| transcript)
        }
        Err(VerifyError::Fault(fault)) => {
            Err(Failed { field: fault.field().into(), message: fault.to_string() })
        }
        Err(error) => bail!("{}: {error}", args.file),
    };
    let compared = args.roster.is_some();
    match &verdict {
        _ if args.quiet && !args.json => {}
        Ok(transcript) if args.json => print_json(transcript, compared)?,
        Ok(transcript) => output::print(|out| describe(out, transcript, compared))?,
        Err(Failed { field, message }) if args.json => {
            output::print_json(&json!({ "holds": false, "field": field, "message": message }))?;
        }
        Err(_) => output::print(|out| writeln!(out, "{failure}"))?,
    }
    Ok(verdict.map(drop)?)
}

fn check_roster(roster: Digest, saved: Option<&str>) -> Result<(), Failed> {
    match saved {
        Some(saved) if !roster.to_string().starts_with(saved) => Err(Failed {
            field: "roster".into(),
            message: format!(
                "roster is {roster}, not your {saved}: the transcript agrees with itself, but it \
                 is not the draw that you saved"
            ),
        }),
        _ => Ok(()),
    }
}

fn describe(out: &mut Out, transcript: &Transcript, compared: bool) -> io::Result<()> {
    let (terms, roster) = (transcript.terms(), transcript.roster_hash());
    let seats = counted(transcript.seats().len() as u64, "seat");
    writeln!(
        out,
        "The transcript holds: every opened hand is the one that was committed, and the"
    )?;
    writeln!(out, "ranking follows from those hands.\n")?;
    writeln!(out, "Draw         {}", terms.title())?;
    writeln!(out, "Rule         {} hands, {} mode", grouped(terms.hands().count()), terms.mode())?;
    writeln!(out, "Fingerprint  {}", roster.fingerprint())?;
    writeln!(out, "Roster       {roster}\n")?;
    write_leaders(out, transcript)?;
    if !terms.prizes().is_empty() {
        writeln!(
            out,
            "\nAbsences and tie-breaks can move prizes, and are no part of a transcript."
        )?;
    }

    write!(out, "\n{} of {seats} did not open", grouped(transcript.unopened()))?;
    match transcript.unopened() {
        0 => writeln!(out, ", so no opening was dropped.")?,
        _ => writeln!(
            out,
            ". A sleeping phone does that, but whoever ran the server\n\
             could also have dropped an opening to choose the winner."
        )?,
    }
    if compared {
        writeln!(out, "The roster is the one that you gave, so this is your draw.")
    } else {
        writeln!(out, "This is your draw only if your phone shows that fingerprint (see --roster).")
    }
}

fn write_leaders(out: &mut Out, transcript: &Transcript) -> io::Result<()> {
    let ranking = transcript.ranking();
    let shown = &ranking[..ranking.len().min(SHOWN_ROWS)];
    let name = |seat: usize| transcript.seats()[seat].name.as_str();
    let columns = vec![
        Column::number("place", shown.iter().map(|row| row.place)),
        Column::number("seat", shown.iter().map(|row| row.seat)),
        Column::text("name", shown.iter().map(|row| name(row.seat))),
        Column::text(
            if transcript.terms().prizes().is_empty() { "" } else { "prize as drawn" },
            [],
        ),
    ];
    let mut table = Table::start(out, columns)?;
    for (index, row) in shown.iter().enumerate() {
        table.number(row.place)?;
        table.number(row.seat)?;
        table.text(name(row.seat))?;
        table.text(transcript.terms().prize_at(index).map_or("", |prize| prize.as_str()))?;
    }
    match ranking.len() - shown.len() {
        0 => Ok(()),
        more => writeln!(out, "and {} more (--json lists all)", grouped(more)),
    }
}

fn print_json(transcript: &Transcript, compared: bool) -> Result<()> {
    let terms = transcript.terms();
    let rows = transcript.ranking().iter().enumerate().map(|(index, row)| {
        let seat = &transcript.seats()[row.seat];
        json!({
            "place": row.place,
            "seat": row.seat,
            "name": seat.name,
            "opened": seat.opening.is_some(),
            "hand": row.hand.map(Decimal),
            "score": row.score.map(Decimal),
            "prize": terms.prize_at(index),
        })
    });
    output::print_json(&json!({
        "holds": true,
        "id": terms.id(),
        "title": terms.title(),
        "hands": Decimal(terms.hands().count()),
        "mode": terms.mode(),
        "roster": transcript.roster_hash(),
        "fingerprint": transcript.roster_hash().fingerprint(),
        "roster_compared": compared,
        "seat_count": transcript.seats().len(),
        "unopened_count": transcript.unopened(),
        "ranking": rows.collect::<Vec<_>>(),
    }))
}
