//! What a transcript in format 1 shows: above all, how many seats did not open.

use std::io::{self, Write};

use gunbai_draw::Transcript;
use serde_json::{Value, json};

use super::rows::{Row, write_leaders};
use crate::output::{Decimal, Out, counted, grouped};

pub fn describe(out: &mut Out, transcript: &Transcript, compared: bool) -> io::Result<()> {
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
    write_leaders(out, rows(transcript), terms.prizes())?;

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

pub fn to_json(transcript: &Transcript, compared: bool) -> Value {
    let terms = transcript.terms();
    let row = |row: Row| {
        let opened = transcript.seats()[row.placing.seat].opening.is_some();
        row.to_json([("opened", opened.into())])
    };
    json!({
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
        "ranking": rows(transcript).map(row).collect::<Vec<_>>(),
    })
}

pub fn rows(transcript: &Transcript) -> impl ExactSizeIterator<Item = Row<'_>> {
    transcript.ranking().iter().enumerate().map(|(index, placing)| Row {
        placing,
        name: &transcript.seats()[placing.seat].name,
        prize: transcript.terms().prize_at(index),
    })
}
