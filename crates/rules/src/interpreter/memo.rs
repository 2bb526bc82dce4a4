//! A cache of a helper's last results. Helpers are pure, and a game tends to ask one about the same few hands
//! or boards in every position.

use crate::kernel::table::GOLDEN_RATIO;

const ENTRY_BITS: u32 = 14;

/// Where the result for `args` belongs. An entry is a flag, the result and then the arguments.
#[inline(always)]
fn entry(cache: &mut Vec<i64>, args: impl ExactSizeIterator<Item = i64>) -> &mut [i64] {
    let words = 2 + args.len();
    if cache.is_empty() {
        *cache = vec![0; words << ENTRY_BITS];
    }
    let hash =
        args.fold(0u64, |hash, arg| (hash.rotate_left(32) ^ arg as u64).wrapping_mul(GOLDEN_RATIO));
    &mut cache[(hash >> (64 - ENTRY_BITS)) as usize * words..][..words]
}

#[inline(never)]
pub fn recall(
    cache: &mut Vec<i64>,
    args: impl ExactSizeIterator<Item = i64> + Clone,
) -> Option<i64> {
    let entry = entry(cache, args.clone());
    (entry[0] != 0 && args.eq(entry[2..].iter().copied())).then_some(entry[1])
}

#[inline(never)]
pub fn remember(
    cache: &mut Vec<i64>,
    args: impl ExactSizeIterator<Item = i64> + Clone,
    result: i64,
) {
    let entry = entry(cache, args.clone());
    (entry[0], entry[1]) = (1, result);
    entry[2..].iter_mut().zip(args).for_each(|(word, arg)| *word = arg);
}
