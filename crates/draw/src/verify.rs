//! Reading a transcript, and holding what it claims against what its seats give.

use std::fmt::Display;

use gunbai_janken::Hands;

use crate::fault::{Fault, VerifyError};
use crate::json::{Field, excerpt};
use crate::ranking::Placing;
use crate::seat::{Opening, Seat};
use crate::terms::{Prize, Terms};
use crate::transcript::{FORMAT, Transcript, check_seats};

impl Transcript {
    /// Reads a transcript and recomputes all of it, in O(n log n).
    ///
    /// Success shows that the transcript agrees with itself. Compare its
    /// [`roster_hash`](Self::roster_hash) with the roster shown at the lock to know that it is the
    /// same draw.
    pub fn verify(json: &str) -> Result<Self, VerifyError> {
        let root = Field::root(json)
            .map_err(|error| VerifyError::NotATranscript(format!("it is not JSON ({error})")))?;
        check_format(&root).map_err(VerifyError::NotATranscript)?;
        let [_, id, title, hands, mode, opening_seconds, prizes, seats, roster, ranking] = root
            .object([
                "format",
                "id",
                "title",
                "hands",
                "mode",
                "opening_seconds",
                "prizes",
                "seats",
                "roster",
                "ranking",
            ])?;
        let terms = Terms::new(
            id.text()?,
            title.text()?,
            Hands::new(hands.decimal()?)
                .map_err(|why| hands.fault(format!("is refused: {why}")))?,
            mode.text()?,
            opening_seconds.number()?,
            prizes.array()?.map(read_prize).collect::<Result<_, _>>()?,
        )?;
        let seats = read_seats(&seats, &terms)?;
        let transcript = Self::new(terms, seats)?;
        compare(&roster, Some(roster.text()?), Some(transcript.roster_hash()))?;
        compare_ranking(&ranking, transcript.ranking())?;
        Ok(transcript)
    }
}

fn check_format(root: &Field) -> Result<(), String> {
    let mut formats: Vec<String> = Vec::new();
    root.for_each_entry(|key, value| {
        if key == "format" {
            formats.extend(serde_json::from_str(value.get()).ok());
        }
    })
    .map_err(|_| "it is not a JSON object")?;
    match formats.first() {
        _ if formats.iter().any(|format| format == FORMAT) => Ok(()),
        Some(other) => {
            Err(format!("its format is \"{}\", and this version reads {FORMAT}", excerpt(other)))
        }
        None => Err(format!("it has no \"format\": \"{FORMAT}\"")),
    }
}

fn read_prize(prize: Field) -> Result<Prize, Fault> {
    let [count, label] = prize.object(["count", "label"])?;
    Ok(Prize { count: count.number()?, label: label.text()? })
}

fn read_seats(list: &Field, terms: &Terms) -> Result<Vec<Seat>, Fault> {
    let mut seats = Vec::new();
    for seat in list.array()? {
        match read_seat(&seat) {
            Ok(seat) => seats.push(seat),
            // An earlier seat that reads well may still be the first one wrong.
            Err(fault) => return check_seats(terms, &seats).and(Err(fault)),
        }
    }
    Ok(seats)
}

fn read_seat(seat: &Field) -> Result<Seat, Fault> {
    let [name, commitment, hand, salt] = seat.object(["name", "commitment", "hand", "salt"])?;
    let (name, commitment) = (name.text()?, commitment.text()?);
    let opening = match (hand.optional(), salt.optional()) {
        (Some(hand), Some(salt)) => Some(Opening { hand: hand.decimal()?, salt: salt.text()? }),
        (None, None) => None,
        (Some(_), None) => return Err(salt.fault("is null, though the seat has a hand")),
        (None, Some(_)) => return Err(hand.fault("is null, though the seat has a salt")),
    };
    Ok(Seat { name, commitment, opening })
}

fn compare_ranking(list: &Field, recomputed: &[Placing]) -> Result<(), Fault> {
    let rows = list.array()?;
    if rows.len() != recomputed.len() {
        return Err(list.fault(format!("has {} rows for {} seats", rows.len(), recomputed.len())));
    }
    for (row, expected) in rows.zip(recomputed) {
        let [place, seat, hand, score] = row.object(["place", "seat", "hand", "score"])?;
        compare(&seat, Some(seat.number()?), Some(expected.seat as u64))?;
        compare(&place, Some(place.number()?), Some(expected.place as u64))?;
        compare(&hand, hand.optional().map(Field::decimal).transpose()?, expected.hand)?;
        compare(&score, score.optional().map(Field::decimal).transpose()?, expected.score)?;
    }
    Ok(())
}

fn compare<T: PartialEq + Display>(
    field: &Field,
    claimed: Option<T>,
    recomputed: Option<T>,
) -> Result<(), Fault> {
    if claimed == recomputed {
        return Ok(());
    }
    let show = |value: Option<T>| value.map_or("null".into(), |value| value.to_string());
    Err(field.fault(format!("is {}, but the seats give {}", show(claimed), show(recomputed))))
}
