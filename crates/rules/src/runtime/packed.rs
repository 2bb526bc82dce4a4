//! Any value as a list of ints, which is all that a position can hold.
//!
//! Each list or ratio is a header and then its contents. Equal values give equal ints.

use gunbai_game::{Outcome, Ratio};

use super::heap::Heap;
use crate::types::Type;

/// A header is one of these, plus `KINDS` times a length.
const INTS: i64 = 0;
const OBJECTS: i64 = 1;
/// The numerator and the denominator follow.
const FRACTION: i64 = 2;
/// Its decimal digits follow.
const LONG_FRACTION: i64 = 3;
const KINDS: i64 = 4;

impl Heap {
    pub fn pack(&self, value: i64, words: &mut Vec<i64>) {
        if self.is_ratio(value) {
            let ratio = self.ratio(value);
            match i64::try_from(ratio.numerator()).ok().zip(ratio.denominator().try_into().ok()) {
                Some((numerator, denominator)) => {
                    words.extend([FRACTION + 2 * KINDS, numerator, denominator])
                }
                None => {
                    let digits = ratio.to_string();
                    words.push(LONG_FRACTION + KINDS * digits.len() as i64);
                    words.extend(digits.bytes().map(i64::from));
                }
            }
            return;
        }
        let (items, holds_objects) = (self.items(value), self.holds_objects(value));
        words.push(if holds_objects { OBJECTS } else { INTS } + KINDS * items.len() as i64);
        match holds_objects {
            true => items.iter().for_each(|&item| self.pack(item, words)),
            false => words.extend(items),
        }
    }

    /// Takes one value from the front of `words`.
    pub fn unpack(&mut self, words: &mut &[i64]) -> i64 {
        match take(words) {
            Packed::Ints(items) => self.list_of_ints(items),
            Packed::Objects(count) => {
                let items = Vec::from_iter((0..count).map(|_| self.unpack(words)));
                self.list_of(&items, true)
            }
            Packed::Ratio(ratio) => self.new_ratio(ratio),
        }
    }
}

enum Packed<'a> {
    Ints(&'a [i64]),
    /// So many values follow.
    Objects(usize),
    Ratio(Ratio),
}

fn take<'a>(words: &mut &'a [i64]) -> Packed<'a> {
    let header = *words.split_off_first().expect("it was packed whole");
    let (kind, length) = (header % KINDS, (header / KINDS) as usize);
    if kind == OBJECTS {
        return Packed::Objects(length);
    }
    let contents = words.split_off(..length).expect("it was packed whole");
    match kind {
        INTS => Packed::Ints(contents),
        FRACTION => Packed::Ratio(Ratio::from(contents[0]) / Ratio::from(contents[1])),
        _ => {
            let digits: String = contents.iter().map(|&digit| char::from(digit as u8)).collect();
            Packed::Ratio(digits.parse().expect("it was written from a ratio"))
        }
    }
}

/// A packed list of one value of type `ty`, as people read that value.
pub fn read_packed(mut words: &[i64], ty: &Type, is_text: bool) -> Outcome {
    match read(&mut words, &Type::list(ty.clone()), false, is_text) {
        Outcome::List(mut one) => one.remove(0),
        _ => unreachable!("it is a list"),
    }
}

fn read(words: &mut &[i64], ty: &Type, may_be_text: bool, is_text: bool) -> Outcome {
    match (take(words), ty.item()) {
        (Packed::Ratio(ratio), _) => Outcome::Number(ratio),
        (Packed::Ints(items), item) => read_ints(items, item.unwrap_or(ty), may_be_text && is_text),
        (Packed::Objects(count), item) => Outcome::List(
            (0..count).map(|_| read(words, item.unwrap_or(ty), true, is_text)).collect(),
        ),
    }
}

/// A list of ints or of bools.
fn read_ints(items: &[i64], item: &Type, is_text: bool) -> Outcome {
    let character = |&code: &i64| char::from_u32(code.try_into().ok()?);
    let one = |&word: &i64| match item {
        Type::Bool => Outcome::Truth(word != 0),
        _ => Outcome::Number(word.into()),
    };
    match items.iter().map(character).collect::<Option<String>>().filter(|_| is_text) {
        Some(text) if *item == Type::Int => Outcome::Text(text),
        _ => Outcome::List(items.iter().map(one).collect()),
    }
}
