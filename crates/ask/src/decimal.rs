//! Fractions as decimals, rounded exactly.

use dashu_int::ops::{BitTest, DivRemEuclid, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use gunbai_game::Ratio;

/// Powers of ten that are written out; the others get an exponent.
const PLAIN: std::ops::Range<isize> = -7..21;

/// Which way to round.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// Towards minus infinity.
    Down,
    /// A half goes up.
    Nearest,
    /// Towards infinity.
    Up,
}

/// With exactly this many places.
pub fn fixed(ratio: &Ratio, places: u32) -> String {
    with_point(&scaled(ratio, places as isize, Rounding::Nearest), places as usize)
}

/// With at most this many significant digits, as in `0.25`, `1200` or `3.5e-40`.
pub fn significant(ratio: &Ratio, digits: usize, rounding: Rounding) -> String {
    if ratio.is_zero() {
        return "0".into();
    }
    let exponent = exponent_of(ratio);
    let places = digits as isize - 1 - exponent;
    let trimmed = |text: String| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').into(),
        false => text,
    };
    if PLAIN.contains(&exponent) {
        let places = places.max(0);
        return trimmed(with_point(&scaled(ratio, places, rounding), places as usize));
    }
    match trimmed(with_point(&scaled(ratio, places, rounding), digits - 1)) {
        carried if carried.ends_with("10") && !carried.contains('.') => {
            format!("{}e{}", carried.trim_end_matches('0'), exponent + 1)
        }
        mantissa => format!("{mantissa}e{exponent}"),
    }
}

/// A small chance, rounded up to two digits.
pub fn rough(chance: &Ratio) -> String {
    significant(chance, 2, Rounding::Up)
}

/// The square root of a number that is not negative, to over 60 bits. It is exact for a square.
pub(crate) fn square_root(ratio: &Ratio) -> Ratio {
    const GUARD_BITS: usize = 64;
    let product = ratio.numerator().unsigned_abs() * ratio.denominator();
    let root = (product << (2 * GUARD_BITS)).sqrt();
    Ratio::from_parts(root.into(), ratio.denominator() << GUARD_BITS)
}

/// The power of ten of the first digit.
fn exponent_of(ratio: &Ratio) -> isize {
    let size = ratio.clone() * ratio.sign();
    let bits = size.numerator().bit_len() as f64 - size.denominator().bit_len() as f64;
    let above = (bits * std::f64::consts::LOG10_2) as isize + 1;
    (isize::MIN..=above)
        .rfind(|exponent| scaled(&size, -exponent, Rounding::Down) > IBig::ZERO)
        .expect("it is not zero")
}

/// `ratio` times ten to the power `places`, as a whole number.
fn scaled(ratio: &Ratio, places: isize, rounding: Rounding) -> IBig {
    let power = |exponent: isize| UBig::from(10u8).pow(exponent.max(0) as usize);
    let denominator = ratio.denominator() * power(-places);
    let (floor, rest) =
        (ratio.numerator() * power(places)).div_rem_euclid(IBig::from(denominator.clone()));
    let goes_up = match rounding {
        Rounding::Down => false,
        Rounding::Nearest => rest * 2u8 >= denominator,
        Rounding::Up => rest != UBig::ZERO,
    };
    floor + u8::from(goes_up)
}

fn with_point(units: &IBig, places: usize) -> String {
    let digits = units.unsigned_abs().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if *units < IBig::ZERO { "-" } else { "" };
    format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_round_the_way_that_they_are_told() {
        let all = |text: &str| {
            let ratio: Ratio = text.parse().unwrap();
            let ways = [Rounding::Down, Rounding::Nearest, Rounding::Up];
            format!(
                "{} {}",
                ways.map(|way| significant(&ratio, 3, way)).join(" "),
                fixed(&ratio, 2)
            )
        };
        assert_eq!(all("2/3"), "0.666 0.667 0.667 0.67");
        assert_eq!(all("-2/3"), "-0.667 -0.667 -0.666 -0.67");
        assert_eq!(all("9999/1000"), "9.99 10 10 10.00");
        assert_eq!(all("120000"), "120000 120000 120000 120000.00");
        assert_eq!(all("1/1000"), "0.001 0.001 0.001 0.00");
        assert_eq!(all("-1/3000000000"), "-3.34e-10 -3.33e-10 -3.33e-10 0.00");
        assert_eq!(all("9999/100000000000000"), "9.99e-11 1e-10 1e-10 0.00");
        assert_eq!(all("-9999/100000000000000"), "-1e-10 -1e-10 -9.99e-11 0.00");
        assert_eq!(all("0"), "0 0 0 0.00");
    }
}
