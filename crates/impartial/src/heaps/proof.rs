//! Proving that a heap game's values repeat for ever.

use bytemuck::cast_slice;
use gunbai_game::{HeapRule, saturating_size};
use memchr::memmem::FinderRev;

use super::cells::Cell;

const SHORT_TAIL: usize = 4096;

/// The least period of a game's values, and the least heap from which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ProvedPeriod {
    /// Every heap from this one on has the value of the heap that is `length` larger.
    pub start: u64,
    /// The period.
    pub length: u64,
    /// How many values, from heap 0 on, the proof takes.
    pub evidence: u64,
}

impl ProvedPeriod {
    /// The least heap that has the same value by the period.
    pub(super) fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.start).map_or(heap, |past| self.start + past % self.length)
    }
}

/// The period, or else the fewest values that could prove a repeat that has been seen.
///
/// With t the largest amount, and the repeat starting at e, which counts as at least 1 except in
/// a subtraction set:
/// - Without splits, a value follows from the t before it. So t repeated values prove the period.
/// - With splits, the larger part of a heap from 2e + 2p + t on is at least e + p, and may be
///   shrunk by p. So that many values prove it (the theorem of Guy and Smith).
pub fn prove<C: Cell>(rule: &HeapRule, values: &[C]) -> Result<ProvedPeriod, u64> {
    let (len, largest, splits) = (values.len(), rule.largest_amount(), rule.can_split());
    // In a subtraction set, heap 0 is an option like any other.
    let least_start = u64::from(splits || rule.leaving_none != rule.leaving_one);
    let repeat_of = |tail: usize| {
        let length = last_repeat(values, tail.max(1))?;
        let start = (len - length - common_suffix(values, &values[..len - length])) as u64;
        let evidence = (1 + u64::from(splits)) * (start.max(least_start) + length as u64) + largest;
        Some(ProvedPeriod { start, length: length as u64, evidence })
    };
    // A proof with splits repeats half of the values. If the nearest such repeat does not reach far
    // enough back, then by the theorem of Fine and Wilf no other does.
    let repeat = match splits {
        // Most tables have no repeat at all, and a short tail shows that far sooner.
        true if last_repeat(values, (len / 4).clamp(1, SHORT_TAIL)).is_none() => None,
        true => repeat_of(len / 2).or_else(|| repeat_of(len / 4)),
        false => repeat_of(saturating_size(largest)),
    };
    let period = repeat.ok_or(u64::MAX)?;
    if period.evidence <= len as u64 { Ok(period) } else { Err(period.evidence) }
}

/// How far back the last `tail` values last stood, in linear time and no memory.
fn last_repeat<C: Cell>(values: &[C], tail: usize) -> Option<usize> {
    let start = values.len().checked_sub(tail).filter(|&start| start > 0)?;
    let (finder, width) = (FinderRev::new(cast_slice::<C, u8>(&values[start..])), size_of::<C>());
    let mut earlier: &[u8] = cast_slice(&values[..values.len() - 1]);
    loop {
        match finder.rfind(earlier)? {
            at if at % width == 0 => return Some(start - at / width),
            // The bytes agree, but across the cells.
            at => earlier = &earlier[..(at / width + tail) * width],
        }
    }
}

#[inline]
fn common_suffix<C: Cell>(a: &[C], b: &[C]) -> usize {
    const CHUNK: usize = 16;
    let chunks = a.as_rchunks::<CHUNK>().1.iter().rev().zip(b.as_rchunks::<CHUNK>().1.iter().rev());
    let whole = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    let rest = a[..a.len() - whole].iter().rev().zip(b[..b.len() - whole].iter().rev());
    whole + rest.take_while(|(a, b)| a == b).count()
}
