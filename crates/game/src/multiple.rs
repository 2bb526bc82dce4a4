use dashu_int::UBig;
use dashu_int::ops::Gcd;

/// The least common multiple, which is 1 for no numbers.
pub fn common_multiple<'a>(numbers: impl Iterator<Item = &'a UBig>) -> UBig {
    numbers.fold(UBig::ONE, |multiple, next| next / (&multiple).gcd(next) * multiple)
}
