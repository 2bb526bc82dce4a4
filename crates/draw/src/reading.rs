//! Reading the fields that both formats have, and holding claims against what is recomputed.

use std::fmt::Display;

use gunbai_janken::Hands;

use crate::fault::{Fault, VerifyError};
use crate::hash::Format;
use crate::json::{Field, excerpt};
use crate::prize::Prize;
use crate::ranking::Placing;
use crate::seat::Opening;

/// The document, and the first of the `known` formats that it claims to be in.
pub(crate) fn claimed_transcript<'a>(
    json: &'a str,
    known: &[Format],
) -> Result<(Field<'a>, Format), VerifyError> {
    let refuse = VerifyError::NotATranscript;
    let root = Field::root(json).map_err(|error| refuse(format!("it is not JSON ({error})")))?;
    let claims = root.texts_at("format").map_err(|_| refuse("it is not a JSON object".into()))?;
    if let Some(&format) = known.iter().find(|known| claims.iter().any(|c| c == known.name())) {
        return Ok((root, format));
    }
    let names: Vec<_> = known.iter().map(|format| format.name()).collect();
    Err(refuse(match claims.first().map(|other| excerpt(other)) {
        Some(other) => {
            format!("its format is \"{other}\", and this version reads {}", names.join(" and "))
        }
        None => format!("it has no \"format\": \"{}\"", names.join("\" or \"")),
    }))
}

pub(crate) fn read_hands(hands: &Field) -> Result<Hands, Fault> {
    Hands::new(hands.decimal()?).map_err(|why| hands.fault(format!("is refused: {why}")))
}

pub(crate) fn read_prizes(list: &Field) -> Result<Vec<Prize>, Fault> {
    let read = |prize: Field| {
        let [count, label] = prize.object(["count", "label"])?;
        Ok(Prize { count: count.number()?, label: label.text()? })
    };
    list.array()?.map(read).collect()
}

pub(crate) fn read_seats<Seat>(
    list: &Field,
    read: impl Fn(&Field) -> Result<Seat, Fault>,
    check: impl Fn(&[Seat]) -> Result<(), Fault>,
) -> Result<Vec<Seat>, Fault> {
    let mut seats = Vec::new();
    for seat in list.array()? {
        match read(&seat) {
            Ok(seat) => seats.push(seat),
            // An earlier seat that reads well may still be the first one wrong.
            Err(fault) => return check(&seats).and(Err(fault)),
        }
    }
    Ok(seats)
}

pub(crate) fn read_opening(hand: &Field, salt: &Field) -> Result<Option<Opening>, Fault> {
    match (hand.optional(), salt.optional()) {
        (Some(hand), Some(salt)) => Ok(Some(Opening { hand: hand.decimal()?, salt: salt.text()? })),
        (None, None) => Ok(None),
        (Some(_), None) => Err(salt.fault("is null, though the seat has a hand")),
        (None, Some(_)) => Err(hand.fault("is null, though the seat has a salt")),
    }
}

pub(crate) fn compare_ranking(list: &Field, recomputed: &[Placing]) -> Result<(), Fault> {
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

pub(crate) fn compare<T: PartialEq + Display>(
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
