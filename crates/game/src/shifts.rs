//! A game's promise that its moves look the same however large one integer of a position grows. A
//! solver can then prove a period in that integer.

/// The positions that differ from `position` only in the integer at `axis`, which is 0 there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    pub position: Vec<i64>,
    pub axis: usize,
}

impl Track {
    pub fn through(position: &[i64], axis: usize) -> Self {
        let mut position = position.to_vec();
        position[axis] = 0;
        Self { position, axis }
    }
}

/// From `from` on, the position at `n + period` of a track offers what the one at `n` does, except
/// that each target on a track is `period` further along it.
#[derive(Clone, Debug)]
pub struct Shifts {
    pub from: i64,
    pub period: i64,
    pub targets: Vec<Shift>,
    /// Whether some move leads to a sum.
    pub has_sums: bool,
    /// The line of the rules that makes `from` as large as it is.
    pub line: Option<u32>,
}

/// Moves from `n` to between `n - most` and `n - least` on a track. Neither step is negative.
#[derive(Clone, Debug)]
pub struct Shift {
    pub track: Track,
    pub least: i64,
    pub most: i64,
}

/// Why no period is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The rule on this line is not of the kind.
    Rule(Option<u32>),
    /// The rule on this line changes at so large a value.
    LateChange(Option<u32>, i64),
    /// The other integers take too many values.
    ManyTracks,
    /// Play can come back to a position.
    Cycle,
    /// A sum has no Grundy value.
    Sum,
    /// The values have not repeated up to here.
    NoRepeat(i64),
}
