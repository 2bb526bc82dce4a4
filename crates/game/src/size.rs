/// A count as a size, or the largest size if it is more. In WebAssembly a size has only 32 bits, and a plain
/// cast could make a count that is far too large look small.
#[inline]
pub fn saturating_size(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}
