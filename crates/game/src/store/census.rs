//! Estimating how many pages a set of positions would fill.
//!
//! Samples are picked by a fixed hash of the page, and never by their order in a table, which is
//! seeded at random. So the same positions give the same estimate in every run.

use super::key::Key;

/// Pages and a plain table cost alike at about one page for 20 positions. Sampling at this rate
/// then counts 200 pages, which is right to within about 7%.
const SAMPLED_POSITIONS: usize = 4096;

/// Keeps a fixed share of all keys.
#[derive(Clone, Copy)]
pub struct Sieve {
    one_in: u64,
    largest_hash: u64,
}

impl Sieve {
    /// Keeps about `wanted` of `all` keys, or every one if they are no more than that.
    pub fn keeping(wanted: usize, all: usize) -> Self {
        let one_in = all.div_ceil(wanted).max(1) as u64;
        Self { one_in, largest_hash: u64::MAX / one_in }
    }

    pub fn keeps<const N: usize>(self, key: Key<N>) -> bool {
        scrambled(weighted_sum(key)) <= self.largest_hash
    }
}

/// For each axis, about how many pages of `page` cells would hold the `count` positions. `page` is
/// a power of two. It takes O(N) time for each position.
pub fn pages_along_each_axis<const N: usize>(
    positions: impl Iterator<Item = Key<N>>,
    count: usize,
    page: usize,
) -> [usize; N] {
    let sieve = Sieve::keeping(SAMPLED_POSITIONS, count);
    let mut sampled: [Vec<u64>; N] = std::array::from_fn(|_| Vec::new());
    positions.for_each(|key| {
        let sum = weighted_sum(key);
        for (axis, pages) in sampled.iter_mut().enumerate() {
            let cell = key.0[axis] as u64 & (page as u64 - 1);
            let hash = scrambled(sum.wrapping_sub(cell.wrapping_mul(weight(axis))));
            if hash <= sieve.largest_hash {
                pages.push(hash);
            }
        }
    });
    sampled.map(|mut pages| {
        pages.sort_unstable();
        pages.dedup();
        (pages.len() * sieve.one_in as usize).max(count.div_ceil(page))
    })
}

/// Linear, so that a page's sum follows from its position's with one subtraction.
fn weighted_sum<const N: usize>(key: Key<N>) -> u64 {
    let term = |axis: usize| (key.0[axis] as u64).wrapping_mul(weight(axis));
    (0..N).map(term).fold(0, u64::wrapping_add)
}

fn weight(axis: usize) -> u64 {
    scrambled(axis as u64) | 1
}

/// SplitMix64's output function.
fn scrambled(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_estimate_is_near_the_true_count_in_any_order() {
        for (rows, columns) in [(30, 100), (20, 9_000), (5_000, 12), (40_000, 1)] {
            let cell = |index: i64| Key([index / columns - 7, 3 * (index % columns)]);
            let keys: Vec<Key<2>> = (0..rows * columns).map(cell).collect();
            let estimate = pages_along_each_axis(keys.iter().copied(), keys.len(), 256);
            assert_eq!(
                estimate,
                pages_along_each_axis(keys.iter().rev().copied(), keys.len(), 256)
            );
            for axis in 0..2 {
                let page = |key: &Key<2>| (key.0[axis] >> 8, key.0[1 - axis]);
                let exact = keys.iter().map(page).collect::<HashSet<_>>().len();
                // Three standard deviations of the sample.
                let one_in = keys.len().div_ceil(SAMPLED_POSITIONS);
                let slack = 3.0 * ((exact * (one_in - 1)) as f64).sqrt();
                assert!(estimate[axis].abs_diff(exact) as f64 <= slack, "{estimate:?}, {exact}");
            }
        }
    }
}
