//! The migration to schema 7, which tells the rows of each series as events.
//!
//! Its rounds come first, tie-breaks included, and then the remarks in their own order. That gives
//! the awards that schema 6 showed.

use std::collections::HashSet;
use std::error::Error;

use gunbai_draw::{Digest, DrawId, Opening};
use gunbai_evening::event::{DeletedRound, Event, RoundEvent, Rules, TieOf};
use gunbai_evening::look::{MediaFile, Purpose};
use gunbai_evening::person::Person;
use gunbai_evening::protocol::{Draft, Protocol};
use gunbai_evening::seat::{Removal, Seat};
use gunbai_evening::wire::{DeletedDraws, DroppedRound, Phase, RemarkKind, Turnout};
use gunbai_evening::{Command, Series, Transaction};
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::commit::Commit;
use super::index::Summary;
use super::json::from_json;
use super::logs;
use super::media::Media;
use crate::clock;
use crate::secret::{Key, fill_random};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn import(sql: &Connection, key: &Key, media: &Media) -> Result<()> {
    each(sql, "SELECT id, host_token_hash FROM draws WHERE id = series", [], |row| {
        let (id, token_check) = (bytes(row, "id")?, key.check_of(bytes(row, "host_token_hash")?));
        let (mut series, mut random) = (Series::new(id), fill_random);
        let mut evening = Transaction::new(&mut series, clock::now(), &mut random);
        import_series(sql, &mut evening, token_check, media)
            .map_err(|error| format!("the draw {id} cannot be upgraded: {error}"))?;
        let commit = Commit::new(id, evening.lines, Summary::default(), Summary::of(&series), None);
        commit.early_pieces().try_for_each(|(log, piece)| logs::append(sql, log, piece, None))?;
        Ok(commit.finish(sql)?)
    })?;
    let tables =
        "ceremonies deleted_rounds looks media people remarks seats spent_codes teams draws";
    tables.split(' ').try_for_each(|table| sql.execute_batch(&format!("DROP TABLE {table}")))?;
    Ok(sql.execute_batch(
        "UPDATE settings SET value = json_remove(value, '$.wifi') WHERE name = 'network'",
    )?)
}

fn import_series(
    sql: &Connection,
    evening: &mut Transaction,
    token_check: Digest,
    media: &Media,
) -> Result<()> {
    let (series, now) = ([evening.series.id.to_bytes()], clock::now().millis);
    // What has no time of its own, and can follow the rounds.
    let (mut people, mut last) = (Vec::new(), Vec::new());
    each(sql, "SELECT * FROM people WHERE series = ? ORDER BY number", series, |row| {
        let (person, listed_as, name): (_, _, Option<_>) =
            (row.get("number")?, word(row, "listed_as")?, word(row, "name")?);
        last.extend(
            name.filter(|name| Some(name) != Option::as_ref(&listed_as))
                .map(|name| Event::Renamed { person, name }),
        );
        last.extend(
            row.get::<_, bool>("removed")?.then_some(Event::Removed { person, is_removed: true }),
        );
        let pass_hash = row.get::<_, Option<[u8; 32]>>("pass_hash")?.map(Digest::from);
        let (code, tickets, columns) =
            (row.get("code")?, row.get("tickets")?, from_json(row, "columns")?);
        people.push(Person {
            number: person,
            listed_as,
            code,
            pass_hash,
            tickets,
            columns,
            ..Person::default()
        });
        Ok(())
    })?;
    evening.enter(now, Event::PeopleAdded(people))?;

    let select = "SELECT * FROM draws LEFT JOIN teams ON teams.draw = number
        LEFT JOIN ceremonies ON ceremonies.draw = number WHERE series = ? ORDER BY round";
    let half_locked = each(sql, select, series, |row| import_round(sql, row, evening, now))?;

    let mut hidden = HashSet::new();
    each(sql, "SELECT * FROM remarks WHERE series = ? ORDER BY number", series, |row| {
        let (person, kind) = (row.get("person")?, word(row, "kind")?);
        let event = match kind {
            RemarkKind::Hidden if hidden.insert(person) => {
                Event::Hidden { person, is_hidden: true }
            }
            RemarkKind::Shown if hidden.remove(&person) => {
                Event::Hidden { person, is_hidden: false }
            }
            // Schema 2 hid a name again in each round.
            RemarkKind::Hidden | RemarkKind::Shown => return Ok(()),
            _ => Event::InRound(
                bytes(row, "draw")?,
                RoundEvent::Attendance { person, is_absent: kind == RemarkKind::Absent },
            ),
        };
        Ok(evening.enter(1000 * number(row, "made_at")?, event)?)
    })?;

    let deleted =
        each(sql, "SELECT * FROM deleted_rounds WHERE series = ? ORDER BY rowid", series, |row| {
            let (round, locked_at, dropped_at) =
                (row.get("round")?, number(row, "locked_at")?, number(row, "deleted_at")?);
            let trace =
                |roster| DroppedRound { round, locked_at, roster, dropped_at, deleted: true };
            Ok(DeletedRound { id: bytes(row, "id")?, trace: bytes(row, "roster").ok().map(trace) })
        })?;
    last.push(Event::RoundsDeleted(deleted));
    last.extend(each(sql, "SELECT * FROM looks WHERE series = ?", series, |row| {
        Ok(Event::Themed { theme: word(row, "theme")?, is_muted: row.get("muted")? })
    })?);
    last.extend(each(sql, "SELECT * FROM media WHERE series = ?", series, |row| {
        let (id, contents): (String, _) = (row.get("id")?, row.get_ref("bytes")?.as_blob()?);
        media.write(&id, contents)?;
        let file =
            MediaFile { id, content_type: row.get("content_type")?, size: contents.len() as u64 };
        let prize = row.get_ref("purpose")?.as_str()?.strip_prefix("prize:");
        let purpose =
            prize.map_or_else(|| word(row, "purpose"), |label| Ok(Purpose::Prize(label.into())))?;
        Ok(Event::FileSet { purpose, file: Some(file) })
    })?);
    // Every draw's screen showed the server's Wi-Fi.
    let select = "SELECT value -> 'wifi' FROM settings WHERE name = 'network'";
    last.extend(each(sql, select, [], |row| Ok(Event::WifiSet(from_json(row, 0)?)))?);
    let spent_codes =
        each(sql, "SELECT code FROM spent_codes WHERE series = ?", series, |row| Ok(row.get(0)?))?;
    last.push(Event::Imported { spent_codes, token_check });
    last.into_iter().try_for_each(|event| evening.enter(now, event))?;

    // A timed draw refuses this, and closes by itself.
    half_locked.into_iter().flatten().for_each(|round| drop(evening.execute(round, Command::Lock)));
    Ok(())
}

/// Gives its id if it was stopped between its lock and its roster.
fn import_round(
    sql: &Connection,
    row: &Row,
    evening: &mut Transaction,
    now: u64,
) -> Result<Option<DrawId>> {
    let (id, phase): (DrawId, Phase) = (bytes(row, "id")?, word(row, "phase")?);
    let time = |column| {
        Ok::<_, rusqlite::Error>(row.get::<_, Option<i64>>(column)?.map(i64::cast_unsigned))
    };
    let protocol = match from_json(row, "source")? {
        Some(source) => Protocol::Sealed { source, closes_at: time("closes_at")? },
        None => Protocol::Janken {
            mode: word(row, "mode")?,
            opening_seconds: number(row, "opening_seconds")?,
        },
    };
    let (locked_at, at) = (time("locked_at")?, time("ended_at")?);
    let has_roster = phase != Phase::Open && (locked_at.is_some() || !protocol.is_sealed());
    let terms = Draft {
        id,
        title: word(row, "title")?,
        hands: number(row, "hands")?,
        prizes: from_json(row, "prizes")?,
        protocol,
    };
    let tie = bytes(row, "parent").ok().zip(time("tied_place")?);
    let rules = Rules {
        number: row.get("round")?,
        code: row.get("code")?,
        players: word(row, "players")?,
        tie: tie.map(|(parent, place)| TieOf { parent, place: place as usize }),
        only: from_json(row, "only")?,
        with_absent: true,
        by_invitation: row.get("by_invitation")?,
        seating: word(row, "seating")?,
        absence: word(row, "absence")?,
        reveal: word(row, "reveal")?,
        page_rolls: row.get("page_rolls")?,
        is_rehearsal: row.get("rehearsal")?,
        deleted_draws: DeletedDraws::default(),
    };
    evening.enter(
        1000 * number(row, "created_at")?,
        Event::Opened { terms: Box::new(terms), rules: Box::new(rules) },
    )?;

    let mut events = import_seats(sql, row.get("number")?, phase)?;
    events.push(RoundEvent::EntryChanged {
        expected: row.get("expected")?,
        is_paused: row.get("paused")?,
    });
    events.push(RoundEvent::DiceTyped(row.get("dice")?));
    if has_roster {
        let counts = Option::zip(row.get("not_joined")?, row.get("removed_people")?);
        events.push(RoundEvent::Closed(counts.map(|(not_joined, removed)| Turnout {
            not_joined,
            removed,
            gone_home: 0,
        })));
        events.push(RoundEvent::Locked { at: locked_at, beacon_round: time("beacon_round")? });
    }
    events.extend(match phase {
        Phase::Done => {
            Some(RoundEvent::Decided { at, value: row.get("value")?, page_rolls: false })
        }
        Phase::Void => Some(RoundEvent::Voided { at }),
        Phase::Open | Phase::Locked => None,
    });
    events.push(RoundEvent::Dealt(from_json(row, "deal")?));
    events.extend(from_json::<Option<_>>(row, "state")?.map(RoundEvent::Moved));
    events.into_iter().try_for_each(|event| {
        evening.enter(at.map_or(now, |at| 1000 * at), Event::InRound(id, event))
    })?;
    Ok((phase == Phase::Locked && !has_roster).then_some(id))
}

fn import_seats(sql: &Connection, draw: i64, phase: Phase) -> Result<Vec<RoundEvent>> {
    let (mut events, mut seats) = (Vec::new(), Vec::new());
    let select = "SELECT *, arrival = max(arrival) OVER (PARTITION BY person) AS is_last
        FROM seats WHERE draw = ? ORDER BY arrival";
    each(sql, select, [draw], |row| {
        let opening = number(row, "hand")
            .ok()
            .zip(bytes(row, "salt").ok())
            .map(|(hand, salt)| Opening { hand, salt });
        let (name, commitment, joined_at) =
            (word(row, "name")?, bytes(row, "commitment")?, number(row, "joined_at")?);
        let seat = Seat {
            name,
            commitment,
            opening,
            tickets: row.get("tickets")?,
            person: row.get("person")?,
            joined_at,
        };
        let removal = match (row.get("removed")?, row.get("barred")?, row.get("in_burst")?) {
            (false, ..) => None,
            // While a round is open, nothing records that someone is shut out of it.
            (_, true, _) if phase == Phase::Open && row.get("is_last")? => None,
            (_, true, _) => Some(Removal::Ineligible),
            (_, _, true) => Some(Removal::InBurst),
            _ => Some(Removal::ByHost),
        };
        match removal {
            Some(removal) => events.extend([
                RoundEvent::Seated(vec![seat]),
                RoundEvent::SeatsRemoved(vec![commitment], removal),
            ]),
            None => seats.push(seat),
        }
        Ok(())
    })?;
    events.push(RoundEvent::Seated(seats));
    Ok(events)
}

fn each<T>(
    sql: &Connection,
    select: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    sql.prepare(select)?.query_and_then(values, read)?.collect()
}

/// Schema 6 spelt its words as JSON does.
fn word<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T> {
    Ok(serde_json::from_value(Value::from(row.get::<_, Option<String>>(column)?))?)
}

fn number(row: &Row, column: &str) -> Result<u64> {
    Ok(row.get::<_, i64>(column)?.cast_unsigned())
}

fn bytes<T: From<[u8; N]>, const N: usize>(row: &Row, column: &str) -> Result<T> {
    Ok(row.get::<_, [u8; N]>(column)?.into())
}
