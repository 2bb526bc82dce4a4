//! What there is to say of a game on heaps that is given by its code, once its table is computed.

pub use gunbai_game::{HeapRule, HeapRuleError};
pub use gunbai_impartial::{CheckpointError, HeapMove, Heaps};
use gunbai_impartial::{ProvedPeriod, Winner};
use unicode_normalization::UnicodeNormalization;

/// The last heap that is computed, if nobody says.
pub const DEFAULT_UP_TO: u64 = 1_000_000;
/// Unless told how far, a sum gets this far if that reaches its heaps or takes only seconds.
const REACHABLE_HEAP: u64 = 100_000_000;

/// A code as people type it. Books print its point as a middle dot.
pub fn rule(text: &str) -> Result<HeapRule, HeapRuleError> {
    text.nfkc().collect::<String>().replace(['·', '・', '。'], ".").parse()
}

/// How far to compute for a sum whose largest heap is `largest`.
pub fn reach(rule: &HeapRule, largest: u64, up_to: Option<u64>) -> u64 {
    let is_quick = largest <= REACHABLE_HEAP || !rule.can_split();
    largest.min(up_to.unwrap_or(if is_quick { REACHABLE_HEAP } else { DEFAULT_UP_TO }))
}

/// The values up to some heap. The table may know more, but that never changes what is said.
pub struct Survey {
    heaps: Heaps,
    /// That of the Grundy values, if those heaps prove one.
    pub period: Option<ProvedPeriod>,
    /// The last heap that a list or a plot shows.
    pub last_shown: u64,
    /// The last heap that is not a repeat.
    pub last_new: u64,
}

/// Who wins a sum of heaps.
pub struct Sum {
    /// Who wins.
    pub winner: Winner,
    /// Its Grundy value.
    pub grundy: u32,
    /// That of each heap.
    pub part_values: Vec<u32>,
    /// With the index of its heap.
    pub winning_move: Option<(usize, HeapMove)>,
}

impl Survey {
    /// `heaps` must be solved to `up_to`, whose default is [`DEFAULT_UP_TO`].
    pub fn new(heaps: Heaps, up_to: Option<u64>) -> Self {
        let last = up_to.unwrap_or(DEFAULT_UP_TO);
        let period = heaps.period().filter(|period| period.evidence - 1 <= last);
        let last_new = period.map_or(last, |period| period.start + period.length - 1);
        let last_shown = up_to.or(period.map(|period| period.evidence - 1)).unwrap_or(last);
        Self { heaps, period, last_shown, last_new }
    }

    /// The table that it was made from.
    pub fn heaps(&self) -> &Heaps {
        &self.heaps
    }

    /// Its game.
    pub fn rule(&self) -> &HeapRule {
        self.heaps.rule()
    }

    /// `None` beyond the last heap, unless there is a period.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u32> {
        self.heaps.value(heap).filter(|_| heap <= self.last_new || self.period.is_some())
    }

    /// The largest value, and the first heap that has it. It reads the whole table.
    pub fn largest(&self) -> (u32, u64) {
        let values = (0..=self.last_new).filter_map(|heap| Some((self.heaps.value(heap)?, heap)));
        values.fold((0, 0), |largest, next| if next.0 > largest.0 { next } else { largest })
    }

    /// The heaps of value 0 that are not repeats.
    pub fn losing(&self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        (0..=self.last_new).filter(|&heap| self.heaps.value(heap) == Some(0))
    }

    /// `None` if some heap has no [value](Survey::value).
    pub fn sum(&self, sizes: &[u64]) -> Option<Sum> {
        let values: Vec<u32> = sizes.iter().map(|&size| self.value(size)).collect::<Option<_>>()?;
        let grundy = values.iter().fold(0, |total, value| total ^ value);
        // A heap has an option of every value below its own.
        let can_balance = |&at: &usize| values[at] ^ grundy < values[at];
        let smallest = (0..sizes.len()).filter(can_balance).min_by_key(|&at| sizes[at]);
        let winning_move = smallest
            .and_then(|at| Some((at, self.heaps.moves_to(sizes[at], values[at] ^ grundy).next()?)));
        Some(Sum { winner: Winner::from_grundy(grundy), grundy, part_values: values, winning_move })
    }
}
