//! Counting the lost positions of a sum whose parts vary independently, from how often each part has each
//! Grundy value.

use std::collections::BTreeMap;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit};

/// The transform then takes some tens of megabytes.
pub const LARGEST_VALUE: u64 = (1 << 21) - 1;

pub type Histogram = BTreeMap<u64, UBig>;

/// In how many ways one value of each has the xor 0. The Walsh-Hadamard transform turns that convolution into
/// a product. No value may be above [`LARGEST_VALUE`].
pub fn zero_sums(histograms: &[Histogram], budget: &Budget) -> Result<UBig, Limit> {
    let largest = histograms.iter().filter_map(|own| own.keys().next_back()).max();
    let size = (largest.map_or(0, |&value| value as usize) + 1).next_power_of_two();
    let mut product = vec![IBig::ONE; size];
    for histogram in histograms {
        let mut terms = vec![IBig::ZERO; size];
        histogram.iter().for_each(|(&value, count)| terms[value as usize] = count.clone().into());
        for half in (0..size.ilog2()).map(|bit| 1 << bit) {
            budget.check()?;
            for block in terms.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (&*a + &*b, &*a - &*b));
            }
        }
        product.iter_mut().zip(terms).for_each(|(all, own)| *all *= own);
    }
    Ok(product.into_iter().sum::<IBig>().unsigned_abs() / size)
}
