//! Picking positions from ranges that have been lengthened.

use std::ops::RangeInclusive;

use gunbai_game::Budget;
use gunbai_rules::Instance;

use crate::ranges::{Positions, Ranges};

/// What it costs to find a range, and to make a position and test a formula on it.
const RANGE_STEPS: u64 = 100;
const POSITION_STEPS: u64 = 300;

/// Picks the positions of the last stretch that lie in no earlier one.
pub struct Walk<'a> {
    ranges: &'a dyn Ranges,
    stretches: &'a [Vec<i64>],
    /// The mean distance between two positions that are kept.
    gap: f64,
    budget: &'a Budget,
    random: u64,
    /// How many positions are still to be skipped.
    owed: u64,
    positions: Positions,
}

impl<'a> Walk<'a> {
    pub const MOST_STRETCHES: usize = u128::BITS as usize;

    /// Each stretch says how many times as long each range is.
    pub fn new(
        ranges: &'a dyn Ranges,
        stretches: &'a [Vec<i64>],
        gap: f64,
        budget: &'a Budget,
    ) -> Self {
        let positions = Positions::new(stretches[0].len());
        Self { ranges, stretches, gap, budget, random: 1, owed: 0, positions }
    }

    /// `None` at a limit or a fault.
    pub fn positions(mut self, game: &mut Instance) -> Option<Positions> {
        self.visit(game, &mut Vec::new(), u128::MAX).map(|()| self.positions)
    }

    /// `inside` has a bit for each stretch that holds the `earlier` values.
    fn visit(&mut self, game: &mut Instance, earlier: &mut Vec<i64>, inside: u128) -> Option<()> {
        self.budget.spend(RANGE_STEPS);
        self.budget.check().ok()?;
        let (at, last_stretch) = (earlier.len(), self.stretches.len() - 1);
        let range = self.ranges.next_range(game, earlier).ok()?;
        let may_stretch = self.ranges.may_stretch(at) && range.start() < range.end();
        let end = |stretch: &Vec<i64>| {
            if may_stretch { stretched(&range, stretch[at]) } else { *range.end() }
        };
        let ends: Vec<i64> = self.stretches.iter().map(end).collect();
        let is_last = at + 1 == self.stretches[0].len();
        let mut values = *range.start()..=ends[last_stretch];
        loop {
            let skipped = if is_last { self.owed.min(values.size_hint().0 as u64) } else { 0 };
            self.owed -= skipped;
            let Some(value) = values.nth(skipped as usize) else { return Some(()) };
            let holding = (0..last_stretch).filter(|&stretch| value <= ends[stretch]);
            let inside = inside & holding.fold(0, |bits, stretch| bits | 1 << stretch);
            earlier.push(value);
            if !is_last {
                self.visit(game, earlier, inside)?;
            } else {
                self.owed = self.skip();
                if inside == 0 {
                    self.budget.spend(POSITION_STEPS);
                    self.positions.add(self.ranges, game, earlier).ok()?;
                }
            }
            earlier.pop();
        }
    }

    /// Irregular, so that no period can hide between the positions, but the same in every run.
    fn skip(&mut self) -> u64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.random >> 40) as f64 / f64::from(1 << 24) * (2.0 * self.gap - 1.0)) as u64
    }
}

/// The end of a range that is `times` as long, and reaches `times` as high.
fn stretched(range: &RangeInclusive<i64>, times: i64) -> i64 {
    let length = range.end().saturating_sub(*range.start()).saturating_add(1);
    let longer = range.start().saturating_add(length.saturating_mul(times) - 1);
    // A short range of large numbers would be lost in one that reached so high.
    if *range.start() > length { longer } else { longer.max(range.end().saturating_mul(times)) }
}
