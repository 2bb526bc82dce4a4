//! What a transcript in format 2 shows: where its value came from, what that proves, and what only
//! witnesses can.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

use gunbai_draw::format2::{Chain, Transcript};
use serde_json::{Value, json};

use super::rows::{Row, write_leaders};
use crate::output::{Decimal, Out, counted, grouped};

pub fn caveat_on_dice(count: usize) -> String {
    format!(
        "The value is a roll of {count} dice, as the host entered it. It counts only if you\n\
         saw real dice rolled, one at a time, and they fell like this. If the host's page\n\
         rolled them, which a transcript cannot show, the draw rests on trust in the host."
    )
}

pub fn describe(out: &mut Out, transcript: &Transcript, compared: bool) -> io::Result<()> {
    let (terms, roster, seats) = (transcript.terms(), transcript.roster_hash(), transcript.seats());
    let threw = seats.iter().filter(|seat| seat.throw.is_some()).count();
    writeln!(out, "The transcript holds: the ranking follows from the roster and the value.\n")?;
    writeln!(out, "Draw         {}", terms.title())?;
    writeln!(out, "Rule         {} hands", grouped(terms.hands().count()))?;
    writeln!(
        out,
        "Seats        {}: {} thrown and {} listed by the host, with {}",
        grouped(seats.len()),
        grouped(threw),
        grouped(seats.len() - threw),
        counted(tickets(transcript), "ticket"),
    )?;
    if let Some(time) = terms.closes_at() {
        writeln!(out, "Closed       {}", utc(time))?;
    }
    writeln!(out, "Fingerprint  {}", roster.fingerprint())?;
    writeln!(out, "Roster       {roster}")?;
    writeln!(out, "Value        {}\n", transcript.value())?;
    write_leaders(out, rows(transcript), terms.prizes())?;

    let moment = match terms.source().chain().zip(transcript.round()) {
        Some((chain, round)) => describe_round(out, chain, round)?,
        None => {
            writeln!(out, "\n{}", caveat_on_dice(transcript.value().len()))?;
            "the first die was rolled".into()
        }
    };
    writeln!(
        out,
        "\nIf the roster was fixed before the value could be known, nobody could steer\n\
         this draw. No transcript can show that: only witnesses can."
    )?;
    if compared {
        // Anyone can make a transcript with the same roster and other dice.
        let verdict = match terms.source().chain() {
            Some(_) => "so this is your draw",
            None => "so this is your draw if the dice are\nthose that you saw",
        };
        writeln!(out, "The roster is the one that you gave, {verdict}. You are such a")?;
        writeln!(out, "witness if you saw it before {moment}.")
    } else {
        writeln!(out, "Compare the fingerprint with one that was seen or posted before")?;
        writeln!(out, "{moment} (see --roster).")
    }
}

/// Gives the moment from which the value could be known.
fn describe_round(out: &mut Out, chain: &Chain, round: u64) -> io::Result<String> {
    let due = utc(chain.due(round));
    if *chain == Chain::quicknet() {
        writeln!(
            out,
            "\nThe value is round {round} of the public beacon drand (quicknet), and its\n\
             signature is genuine. That proves that nobody chose it, and that nobody knew\n\
             it before {due}, unless enough of drand's members colluded."
        )?;
    } else {
        writeln!(
            out,
            "\nThe value is round {round} of the drand chain that you named, which is NOT\n\
             quicknet. Its signature is genuine, and was due at {due}.\n\
             Whoever holds that chain's key could have known it all along."
        )?;
    }
    Ok(due)
}

fn utc(unix_time: u64) -> String {
    let mut text = String::new();
    // A made-up chain can name a time that no calendar has.
    let time = UNIX_EPOCH.checked_add(Duration::from_secs(unix_time));
    match time.map(|time| write!(text, "{}", humantime::format_rfc3339_seconds(time))) {
        Some(Ok(())) => text.replace('T', " ").replace('Z', " UTC"),
        _ => format!("Unix time {unix_time}"),
    }
}

pub fn to_json(transcript: &Transcript, compared: bool) -> Value {
    let (terms, chain) = (transcript.terms(), transcript.terms().source().chain());
    let row = |row: Row| {
        let seat = &transcript.seats()[row.placing.seat];
        let (tickets, listed) = (seat.tickets.into(), seat.throw.is_none().into());
        row.to_json([("opened", true.into()), ("tickets", tickets), ("listed", listed)])
    };
    json!({
        "holds": true,
        "id": terms.id(),
        "title": terms.title(),
        "hands": Decimal(terms.hands().count()),
        "closes_at": terms.closes_at(),
        "source": terms.source(),
        "chain_hash": chain.map(Chain::hash),
        "round": transcript.round(),
        "round_due_at": chain.zip(transcript.round()).map(|(chain, round)| chain.due(round)),
        "value": transcript.value(),
        "roster": transcript.roster_hash(),
        "fingerprint": transcript.roster_hash().fingerprint(),
        "roster_compared": compared,
        "seat_count": transcript.seats().len(),
        "ticket_count": tickets(transcript),
        "unopened_count": 0,
        "ranking": rows(transcript).map(row).collect::<Vec<_>>(),
    })
}

fn tickets(transcript: &Transcript) -> u64 {
    transcript.seats().iter().map(|seat| u64::from(seat.tickets)).sum()
}

pub fn rows(transcript: &Transcript) -> impl ExactSizeIterator<Item = Row<'_>> {
    transcript.ranking().iter().enumerate().map(|(index, placing)| Row {
        placing,
        name: &transcript.seats()[placing.seat].name,
        prize: transcript.terms().prize_at(index),
    })
}
