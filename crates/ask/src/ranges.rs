//! Going through the positions of a question's ranges.

use std::ops::RangeInclusive;

use gunbai_game::Budget;
use gunbai_rules::{Instance, Query};

use crate::error::Error;

/// Positions that are picked out by a value for each of some ranges.
pub trait Ranges {
    /// Whether the user gave them, and so will wait for them however long they take.
    fn were_asked_for(&self) -> bool {
        true
    }

    fn names(&self) -> Vec<String>;

    /// The range that follows those whose values are `earlier`.
    fn next_range(
        &self,
        game: &mut Instance,
        earlier: &[i64],
    ) -> Result<RangeInclusive<i64>, Error>;

    /// Whether a range's end may be moved further out.
    fn may_stretch(&self, range: usize) -> bool;

    /// Whether these values of the ranges make one of its positions.
    fn admits(&self, _values: &[i64]) -> bool {
        true
    }

    /// Appends the parts of a position to `parts`.
    fn locate(
        &self,
        game: &mut Instance,
        values: &[i64],
        parts: &mut Vec<i64>,
    ) -> Result<(), Error>;
}

impl Ranges for Query {
    fn names(&self) -> Vec<String> {
        self.layout().ranges.iter().map(|range| range.name.clone()).collect()
    }

    fn next_range(
        &self,
        game: &mut Instance,
        earlier: &[i64],
    ) -> Result<RangeInclusive<i64>, Error> {
        Ok(game.range(self, earlier)?)
    }

    fn may_stretch(&self, range: usize) -> bool {
        !self.layout().ranges[range].has_dependent_end
    }

    fn locate(
        &self,
        game: &mut Instance,
        values: &[i64],
        parts: &mut Vec<i64>,
    ) -> Result<(), Error> {
        parts.extend_from_slice(game.parts_at(self, values)?);
        Ok(())
    }
}

/// Some positions of some ranges.
#[derive(Default)]
pub struct Positions {
    width: usize,
    /// The ranges' values and the positions' parts, each end to end.
    values: Vec<i64>,
    parts: Vec<i64>,
    ends: Vec<usize>,
}

impl Positions {
    /// All of them. The last range runs fastest.
    pub fn all(ranges: &dyn Ranges, game: &mut Instance, budget: &Budget) -> Result<Self, Error> {
        let mut positions = Self::new(ranges.names().len());
        positions.add_all(ranges, game, &mut Vec::new(), budget)?;
        Ok(positions)
    }

    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn values(&self, at: usize) -> &[i64] {
        &self.values[at * self.width..][..self.width]
    }

    pub fn parts(&self, at: usize) -> &[i64] {
        &self.parts[at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]]
    }

    pub fn add(
        &mut self,
        ranges: &dyn Ranges,
        game: &mut Instance,
        values: &[i64],
    ) -> Result<(), Error> {
        if !ranges.admits(values) {
            return Ok(());
        }
        ranges.locate(game, values, &mut self.parts)?;
        self.values.extend_from_slice(values);
        self.ends.push(self.parts.len());
        Ok(())
    }

    fn add_all(
        &mut self,
        ranges: &dyn Ranges,
        game: &mut Instance,
        earlier: &mut Vec<i64>,
        budget: &Budget,
    ) -> Result<(), Error> {
        if earlier.len() == self.width {
            budget.hold_states(self.len() as u64 + 1)?;
            return self.add(ranges, game, earlier);
        }
        let range = ranges.next_range(game, earlier)?;
        // A huge range is refused at once, and not when it has filled the memory.
        budget.make_room(range.size_hint().0.saturating_mul(8 * (self.width + 2)))?;
        for value in range {
            earlier.push(value);
            self.add_all(ranges, game, earlier, budget)?;
            earlier.pop();
        }
        Ok(())
    }
}
