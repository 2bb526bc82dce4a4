//! From the openings to the order in which prizes are given.

use gunbai_janken::{Hands, Ranking};
use serde::Serialize;

use crate::hash::{Format, Hasher};
use crate::seat::Seat;
use crate::terms::{Mode, Terms};
use crate::values::Digest;

/// One row of a draw's ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// From 1; shared as in 1, 2, 2, 4.
    pub place: usize,
    /// The seat's number, from 0.
    pub seat: usize,
    /// The hand that counted, which is that of the seat's best ticket in format 2; `None` for a classic seat that did not open.
    pub hand: Option<u64>,
    /// That hand's score.
    pub score: Option<i128>,
}

/// A row as a transcript spells it.
#[derive(Serialize)]
pub(crate) struct PlacingJson {
    place: usize,
    seat: usize,
    hand: Option<String>,
    score: Option<String>,
}

impl From<&Placing> for PlacingJson {
    fn from(&Placing { place, seat, hand, score }: &Placing) -> Self {
        let (hand, score) =
            (hand.map(|hand| hand.to_string()), score.map(|score| score.to_string()));
        Self { place, seat, hand, score }
    }
}

/// Ranks `seats`, whose opened hands must all be below the terms' number of hands.
pub(crate) fn rank(terms: &Terms, roster: Digest, seats: &[Seat]) -> Vec<Placing> {
    let seed = seed(roster, seats);
    let (mut playing, mut throws, mut absent) = (Vec::new(), Vec::new(), Vec::new());
    for (number, seat) in seats.iter().enumerate() {
        let thrown = seat.opening.map(|opening| opening.hand);
        let counted = match terms.mode() {
            Mode::Classic => thrown,
            Mode::Spin => {
                let spin = Format::One.hasher("spin").digest(seed).number(number).finish();
                Some(turn(terms.hands(), thrown.unwrap_or(0), spin))
            }
        };
        match counted {
            Some(hand) => {
                playing.push(number);
                throws.push(hand);
            }
            None => absent.push(number),
        }
    }

    let ranking = Ranking::new(terms.hands(), &throws).expect("the caller checked each hand");
    let ranked = ranking.standings().iter().map(|standing| Placing {
        place: standing.place,
        seat: playing[standing.player],
        hand: Some(throws[standing.player]),
        score: Some(standing.score),
    });
    let last = |seat| Placing { place: playing.len() + 1, seat, hand: None, score: None };
    let mut placings: Vec<Placing> = ranked.chain(absent.into_iter().map(last)).collect();
    for sharing in placings.chunk_by_mut(|a, b| a.place == b.place) {
        sharing.sort_by_cached_key(|row| {
            Format::One.hasher("tie").digest(seed).number(row.seat).finish()
        });
    }
    placings
}

fn seed(roster: Digest, seats: &[Seat]) -> Digest {
    let add = |hasher: Hasher, seat: &Seat| match seat.opening {
        Some(opening) => hasher.number(opening.hand).text(opening.salt.to_hex()),
        None => hasher.text("").text(""),
    };
    seats.iter().fold(Format::One.hasher("seed").digest(roster), add).finish()
}

/// `hand` plus `spin`, read as a big-endian integer, round the circle.
pub(crate) fn turn(hands: Hands, hand: u64, spin: Digest) -> u64 {
    let p = u128::from(hands.count());
    // The remainder so far is below 2^63, so it has room for one more 64-bit word.
    let add_word = |high: u128, &word| (high << 64 | u128::from(u64::from_be_bytes(word))) % p;
    let offset = spin.to_bytes().as_chunks().0.iter().fold(0, add_word);
    ((u128::from(hand) + offset) % p) as u64
}
