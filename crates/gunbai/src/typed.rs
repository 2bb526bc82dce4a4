//! Words and numbers as people type them.

use unicode_normalization::UnicodeNormalization;

/// `text` without the differences of letter case and character width.
pub fn fold(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_lowercase).collect()
}

/// A whole number as people type it: full-width, in groups, or as in `1e9+7` and `2^20`.
pub fn whole_number(text: &str) -> Option<u64> {
    // Folding would read 2³ as 23.
    if has_odd_digits(text) {
        return None;
    }
    fold(text).split('+').try_fold(0, |sum: u64, term| sum.checked_add(power(term.trim())?))
}

/// Whether it has numerals other than plain and full-width digits.
pub fn has_odd_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_numeric() && !matches!(c, '0'..='9' | '０'..='９'))
}

fn power(text: &str) -> Option<u64> {
    let raised = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    match (text.split_once('e'), text.split_once('^')) {
        (Some((factor, exponent)), _) => grouped(factor)?.checked_mul(raised(10, exponent)?),
        (_, Some((base, exponent))) => raised(grouped(base)?, exponent),
        _ => grouped(text),
    }
}

/// `3,4` is more likely two numbers than 34.
fn grouped(text: &str) -> Option<u64> {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let is_regular = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_regular).then(|| groups.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in
            ["1000000007", "1,000,000,007", "1e9+7", "10^9 + 7", " １＿０００＿０００＿００７ "]
        {
            assert_eq!(whole_number(text), Some(1_000_000_007), "{text}");
        }
        assert!(
            ["", "3,4", "-1", "1.5", "2^64", "1e20", "1+", "e3", "2³"]
                .iter()
                .all(|text| whole_number(text).is_none())
        );
    }
}
