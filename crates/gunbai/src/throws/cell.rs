//! Reading one cell as a hand, in the ways that spreadsheets and keyboards write whole numbers.

use gunbai_janken::Hands;

use crate::output::shortened;
use crate::typed::{fold, has_odd_digits};

/// Hands 0, 1 and 2 of three: each beats the one before it.
const SIGNS: [&[&str]; 3] = [
    &["rock", "グー", "ぐー", "✊"],
    &["paper", "パー", "ぱー", "✋"],
    &["scissors", "チョキ", "ちょき", "✌", "✌\u{fe0f}"],
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("is not a number")]
    NotANumber,
    #[error("is not a whole number from 0 up")]
    NotWhole,
    #[error("is too large")]
    TooLarge,
    #[error(
        "was rounded by a spreadsheet, and its digits are lost; format the column as text, enter \
         the hands again and save"
    )]
    Rounded,
    #[error("could be thousands or a decimal; write it in plain digits")]
    Ambiguous,
    #[error("belongs to three-handed janken; add --hands 3")]
    NeedsThreeHands,
}

/// The start of a cell, in quotation marks, for a message.
pub fn excerpt(cell: &str) -> String {
    format!("\"{}\"", shortened(cell, 40))
}

/// Whether `cell` was meant as a hand, be it a good one or not.
pub fn is_hand(cell: &str) -> bool {
    read_hand(cell, Hands::INFINITE, b',') != Err(Problem::NotANumber)
}

/// The number in `cell`, which may be past the last hand.
pub fn read_hand(cell: &str, hands: Hands, separator: u8) -> Result<u128, Problem> {
    if let Ok(plain) = cell.parse::<u64>() {
        return Ok(plain.into());
    }
    // Folding would read 2³ as 23.
    if has_odd_digits(cell) {
        return Err(Problem::NotANumber);
    }
    let folded = fold(cell);
    // '123 and ="123" are how spreadsheets are told to keep every digit.
    let text = folded.trim_start_matches(['\'', '=']).trim_matches('"');
    if let Some(sign) = SIGNS.iter().position(|words| words.contains(&text)) {
        return if hands.count() == 3 { Ok(sign as u128) } else { Err(Problem::NeedsThreeHands) };
    }
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let (number, exponent) =
        unsigned.split_once('e').map_or((unsigned, None), |(n, e)| (n, Some(e)));
    let is_number = number.starts_with(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_digit() || ",. '_".contains(c));
    if !is_number {
        return Err(Problem::NotANumber);
    }
    let digits = match exponent {
        Some(exponent) => unscale(number, exponent.parse().map_err(|_| Problem::NotANumber)?)?,
        // Files are saved with semicolons where the comma is the decimal mark.
        None => ungroup(number, separator == b';')?,
    };
    if text.starts_with(['-', '−']) {
        return Err(Problem::NotWhole);
    }
    digits.parse().map_err(|_| Problem::TooLarge)
}

/// The digits of a number in exponent notation, if none of them was dropped.
fn unscale(mantissa: &str, exponent: i32) -> Result<String, Problem> {
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exponent = usize::try_from(exponent).map_err(|_| Problem::NotWhole)?;
    match fraction.split_at_checked(exponent) {
        None => Err(Problem::Rounded),
        Some((kept, rest)) if is_zeros(rest) => Ok([whole, kept].concat()),
        Some(_) => Err(Problem::NotWhole),
    }
}

/// The digits of a whole number that has thousands marks, or zeros after a decimal mark.
fn ungroup(number: &str, comma_may_be_decimal: bool) -> Result<String, Problem> {
    let mut whole = number;
    if let Some(at) = number.rfind(['.', ',']) {
        let (before, mark, after) = (&number[..at], &number[at..=at], &number[at + 1..]);
        let could_group = after.len() == 3 && before.len() <= 3 && !before.starts_with('0');
        if could_group && (mark == "." || comma_may_be_decimal) {
            return Err(Problem::Ambiguous);
        }
        if !could_group && !before.contains(mark) {
            whole = is_zeros(after).then_some(before).ok_or(Problem::NotWhole)?;
        }
    }
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return Ok(whole.into()) };
    let groups: Vec<&str> = whole.split(mark).collect();
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(is_group);
    is_grouped.then(|| groups.concat()).ok_or(Problem::NotANumber)
}

fn is_zeros(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str) -> Result<u128, Problem> {
        read_hand(cell, Hands::INFINITE, b',')
    }

    #[test]
    fn every_spelling_of_a_whole_number_is_read() {
        let spellings = "1234567|１２３４５６７|001234567|+1234567|1,234,567|1.234.567|1 234 567|\
            1\u{a0}234\u{202f}567|1'234'567|1234567.0|1,234,567.00|1.234.567,00|'1234567|\
            =\"1234567\"|1.234567E+06|1,2345670e6";
        for spelling in spellings.split('|') {
            assert_eq!(read(spelling), Ok(1_234_567), "{spelling}");
        }
        assert_eq!(read("1,234"), Ok(1234));
        assert_eq!(read("0.000"), Ok(0));
    }

    #[test]
    fn nothing_doubtful_is_guessed() {
        for (cells, problem) in [
            ("2E+12|1.23457E+12|1,2e+11|１Ｅ＋１２", Problem::Rounded),
            ("1.234|12.000", Problem::Ambiguous),
            ("1.5|1,5|-1|−1|1e-3|1.25e1|1,234.5|0,123", Problem::NotWhole),
            ("abc|12abc|1 2|1,23,456|1e|e5|0x1f|.|=1+1|2³", Problem::NotANumber),
            ("rock|グー", Problem::NeedsThreeHands),
            (&"9".repeat(40), Problem::TooLarge),
        ] {
            for cell in cells.split('|') {
                assert_eq!(read(cell).as_ref(), Err(&problem), "{cell}");
            }
        }
        assert_eq!(read_hand("1,234", Hands::INFINITE, b';'), Err(Problem::Ambiguous));
    }
}
