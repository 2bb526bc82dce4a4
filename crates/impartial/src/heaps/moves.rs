//! The moves from one heap, by the value that they leave.

use super::Heaps;

/// A move in a game on heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapMove {
    /// How many it takes.
    pub taken: u64,
    /// The heaps that it leaves, the smaller first. 0 is no heap.
    pub left: [u64; 2],
}

impl Heaps {
    /// Every move from `heap` that leaves this Grundy value. However large the heap, the first
    /// comes within a period's worth of steps for each amount.
    ///
    /// # Panics
    ///
    /// If the value of `heap` is not known.
    pub fn moves_to(&self, heap: u64, value: u32) -> impl Iterator<Item = HeapMove> {
        let of = move |heap| self.value(heap).expect("the heap is known");
        let leaving = move |left: [u64; 2]| HeapMove { taken: heap - left[0] - left[1], left };
        let is_wanted = move |&[a, b]: &[u64; 2]| of(a) ^ of(b) == value;
        let rule = &self.rule;
        let none = rule.takes_whole(heap).then_some([0, 0]);
        let amounts =
            rule.leaving_one.iter().flat_map(Clone::clone).take_while(move |&amount| amount < heap);
        let one = amounts.map(move |amount| [0, heap - amount]);
        let totals = rule
            .leaving_two
            .iter()
            .filter(move |&&amount| amount < heap)
            .map(move |amount| heap - amount);
        let two = totals.flat_map(move |total| {
            let split = move |part: u64| [part, total - part];
            let mut last = (total - u64::from(rule.is_unequal)) / 2;
            // If one whole period has no such split, no later one has.
            if let Some(period) = self.period.filter(|period| period.start + period.length < last)
                && !(period.start + 1..=period.start + period.length)
                    .any(|part| is_wanted(&split(part)))
            {
                last = period.start;
            }
            (1..=last).map(split)
        });
        none.into_iter().chain(one).chain(two).filter(is_wanted).map(leaving)
    }
}
