//! The rolls of a match.

use gunbai_game::Ratio;

/// SplitMix64. A shared link must roll the same in every release, which a library's generator does not promise.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The index of one of some chances, which add up to 1.
    pub fn pick(&mut self, probabilities: impl Iterator<Item = Ratio>) -> u128 {
        let mut left = Ratio::from(self.next()) / Ratio::from(1u128 << 64);
        let mut picked = 0;
        for (probability, index) in probabilities.zip(0..) {
            (left, picked) = (left - probability, index);
            if left < Ratio::ZERO {
                break;
            }
        }
        picked
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
