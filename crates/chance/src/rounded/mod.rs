//! Floating point with a known error: the machine's, and longer.

mod double;
mod long;
mod wide;

use gunbai_game::Ratio;

pub use self::double::Double;
pub use self::long::Long;
pub use self::wide::Wide;
use crate::linear::Arithmetic;

/// How far below an epsilon a negligible number is, in bits.
const NEGLIGIBLE_BITS: usize = 1024;

/// An *epsilon* is 2^(1 - bits). A sum is off by at most half of one times the sizes of its terms,
/// and any other result by half of one times its own size.
pub trait Rounded: Arithmetic<Number: PartialOrd> {
    fn bits(&self) -> usize;
    fn plus(&self, a: &Self::Number, b: &Self::Number) -> Self::Number;
    fn negated(&self, number: &Self::Number) -> Self::Number;
    fn size(&self, number: &Self::Number) -> Self::Number;
    /// `epsilons` times epsilon times `size`, or more. It is above zero, and above any underflow.
    fn error(&self, size: &Self::Number, epsilons: f64) -> Self::Number;
    /// Far below what the bits can tell from 0 beside 1, if the exponent goes so low.
    fn negligible(&self) -> Option<Self::Number>;
    fn is_finite(&self, number: &Self::Number) -> bool;
    fn exactly(&self, number: &Self::Number) -> Ratio;
}

/// The precisions that are tried, in order. The last kind is some thirty times as slow as the first.
pub fn precisions() -> impl Iterator<Item = usize> {
    let long = std::iter::successors(Some(256), |bits| Some(2 * bits));
    [Double::BITS, Wide::BITS].into_iter().chain(long)
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn keeps_its_promise(arithmetic: impl Rounded) {
        let mut random = SmallRng::seed_from_u64(1);
        let size = |ratio: &Ratio| ratio.clone() * ratio.sign();
        let half_epsilon = Ratio::from(2).pow(-(arithmetic.bits() as isize));
        for _ in 0..3000 {
            let mut ratio = || {
                let (top, bottom) = match random.random_range(0..3) {
                    0 => (random.random_range(1..4), 1),
                    1 => (i128::MAX, 1 << 100),
                    _ => (random.random::<i128>() | 1, random.random::<u128>() | 1),
                };
                let scale = Ratio::from(2).pow(random.random_range(-70i16..70) as isize);
                Ratio::from_parts(top.into(), bottom.into())
                    * scale
                    * Ratio::from([1, -1][random.random_range(0..2)])
            };
            let given = [ratio(), ratio()];
            let [a, b] = given.each_ref().map(|ratio| arithmetic.convert(ratio).unwrap());
            let [x, y] = [&a, &b].map(|number| arithmetic.exactly(number));
            let results = [
                (a.clone(), given[0].clone(), size(&given[0])),
                (arithmetic.plus(&a, &b), &x + &y, size(&x) + size(&y)),
                (arithmetic.plus(&a, &arithmetic.negated(&a)), Ratio::ZERO, Ratio::ZERO),
                (arithmetic.plus(&arithmetic.zero(), &a), x.clone(), Ratio::ZERO),
                (arithmetic.multiply(&a, &b), &x * &y, size(&(&x * &y))),
                (arithmetic.reciprocal(&a).unwrap(), Ratio::ONE / &x, Ratio::ONE / size(&x)),
                (arithmetic.size(&a), size(&x), Ratio::ZERO),
            ];
            for (index, (found, exact, scale)) in results.into_iter().enumerate() {
                assert!(
                    size(&(arithmetic.exactly(&found) - exact)) <= scale * &half_epsilon,
                    "{index}: {x}, {y}"
                );
            }
            assert_eq!(a.partial_cmp(&b), x.partial_cmp(&y));
            assert_eq!(a.partial_cmp(&arithmetic.zero()), x.partial_cmp(&Ratio::ZERO));
            let error = arithmetic.exactly(&arithmetic.error(&arithmetic.size(&a), 7.0));
            assert!(error >= size(&x) * &half_epsilon * Ratio::from(13));
        }
    }

    #[test]
    fn every_kind_is_as_accurate_as_it_says() {
        keeps_its_promise(Double);
        keeps_its_promise(Wide);
        keeps_its_promise(Long::new(256, Default::default()));
    }
}
