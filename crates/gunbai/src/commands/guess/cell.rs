//! The integers and the winners in a table's cells, as spreadsheets save them.

use gunbai_ask::parse_number;

use crate::typed::{fold, has_odd_digits, whole_number};

const WINNING: [&str; 7] = ["first", "w", "win", "true", "yes", "先手", "勝ち"];
const OTHERWISE: [&str; 10] =
    ["second", "l", "lose", "false", "no", "後手", "負け", "draw", "d", "引き分け"];
/// Excel's general format writes a long number with five decimals, and drops its other digits. One that
/// was typed so has fewer than this.
const ROUNDED_DECIMALS: usize = 4;

/// As in `-3`, `1,000`, `2.0` or `1E+00`.
pub fn number(cell: &str) -> Option<i64> {
    cell.parse().ok().or_else(|| {
        let text = Some(fold(cell).replace('−', "-")).filter(|_| !has_odd_digits(cell))?;
        // `--excel` keeps a long number as text in this way.
        let text =
            text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text);
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        if !size.starts_with(|c: char| c.is_ascii_digit()) || size.contains('/') || is_rounded(size)
        {
            return None;
        }
        let (whole, rest) = size.split_at(size.find(['.', 'e']).unwrap_or(size.len()));
        let is_grouped = whole.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        let whole = whole_number(whole).filter(|_| is_grouped)?;
        let size = parse_number(&format!("{whole}{rest}")).filter(|size| size.is_int())?;
        i64::try_from(size.numerator() * sign).ok()
    })
}

/// As `1.23457e+11` is.
fn is_rounded(text: &str) -> bool {
    let Some((digits, exponent)) = text.split_once('e') else { return false };
    let decimals =
        digits.split_once('.').map_or(0, |(_, decimals)| decimals.trim_end_matches('0').len());
    decimals >= ROUNDED_DECIMALS
        && exponent.parse().is_ok_and(|exponent: usize| exponent > decimals)
}

/// An integer, or 1 for a win and 0 for any other winner.
pub fn value(cell: &str) -> Option<i64> {
    number(cell).or_else(|| {
        let word = fold(cell);
        (WINNING.contains(&&*word) || OTHERWISE.contains(&&*word))
            .then(|| WINNING.contains(&&*word).into())
    })
}

/// Whether it is an integer, or could be a slip for one.
pub fn looks_numeric(cell: &str) -> bool {
    number(cell).is_some()
        || (cell.starts_with(char::is_numeric) && !cell.contains(char::is_whitespace))
}
