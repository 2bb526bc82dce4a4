//! Ways to write a natural number in digits.

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::DivRem;

/// The weights of the digits start with 1 and `a`. Each further one is `a` times the last, plus the one
/// before that in an Ostrowski numeration. A number's digits are those that the greedy method gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeration {
    /// The usual digits in base `a`.
    Base(u8),
    /// That of the root of `x * x = a * x + 1`. A digit `a` must be followed by a 0.
    Ostrowski(u8),
}

impl Numeration {
    pub const BINARY: Self = Self::Base(2);
    pub const FIBONACCI: Self = Self::Ostrowski(1);

    /// How many different digits there are.
    pub(crate) fn digit_count(self) -> usize {
        match self {
            Self::Base(a) => a.into(),
            Self::Ostrowski(a) => usize::from(a) + 1,
        }
    }

    /// The factors of the last weight, and of the one before it, in the next.
    pub(crate) fn recurrence(self) -> (u8, u8) {
        match self {
            Self::Base(a) => (a, 0),
            Self::Ostrowski(a) => (a, 1),
        }
    }

    /// From the last digit's on. The weight at index `n` is the least number with more than `n` digits.
    pub fn weights(self) -> impl Iterator<Item = UBig> {
        let (a, b) = self.recurrence();
        let next = move |(low, high): &(UBig, UBig)| Some((high.clone(), high * a + low * b));
        std::iter::successors(Some((UBig::ONE, UBig::from(a))), next).map(|(weight, _)| weight)
    }

    /// The most significant comes first, and 0 has none.
    pub(crate) fn digits(self, number: &UBig) -> Vec<usize> {
        let weights: Vec<UBig> = self.weights().take_while(|weight| weight <= number).collect();
        let mut rest = number.clone();
        let digit = |weight: &UBig| {
            let digit;
            (digit, rest) = (&rest).div_rem(weight);
            usize::try_from(digit).expect("a digit is small")
        };
        weights.iter().rev().map(digit).collect()
    }

    /// So many digits are enough for any number up to 2 ** 64.
    pub(crate) fn word_length(self) -> usize {
        self.digits(&(UBig::ONE << 64)).len()
    }

    pub(crate) fn value(self, digits: impl DoubleEndedIterator<Item = usize>) -> UBig {
        digits.rev().zip(self.weights()).map(|(digit, weight)| weight * digit).sum()
    }

    /// The letters that spell several numbers at once, from the first that is not 0. A letter has a digit
    /// of each number, with the first number's as its least significant.
    pub(crate) fn word(self, numbers: &[UBig]) -> Vec<usize> {
        let digits: Vec<Vec<usize>> = numbers.iter().map(|number| self.digits(number)).collect();
        let digit = |digits: &Vec<usize>, place: usize| {
            digits.len().checked_sub(place + 1).map_or(0, |at| digits[at])
        };
        let letter = |place| {
            digits
                .iter()
                .rev()
                .fold(0, |letter, own| letter * self.digit_count() + digit(own, place))
        };
        (0..digits.iter().map(Vec::len).max().unwrap_or(0)).rev().map(letter).collect()
    }

    /// The digit that the number at `index` has in a letter.
    pub(crate) fn digit_in(self, letter: usize, index: usize) -> usize {
        letter / self.digit_count().pow(index as u32) % self.digit_count()
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BINARY => f.write_str("binary digits"),
            Self::FIBONACCI => f.write_str("Fibonacci digits"),
            Self::Base(base) => write!(f, "digits in base {base}"),
            Self::Ostrowski(a) => write!(f, "the Ostrowski digits of [{a}; {a}, {a}, ...]"),
        }
    }
}
