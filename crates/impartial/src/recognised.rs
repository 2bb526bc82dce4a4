//! Handing the positions that are heaps of a game on heaps to the engine for those.

use gunbai_game::{Budget, Game, Limit};

use crate::heaps::{HeapMove, Heaps};

/// The general search is done with a smaller heap sooner than its rules could be analysed.
const SMALL_HEAP: i64 = 256;
/// About what listing one move takes.
const MOVE_BYTES: usize = 128;

/// The positions that differ from `zero` only in the heap at `index`.
pub struct Family {
    zero: Vec<i64>,
    pub index: usize,
    pub heaps: Heaps,
}

#[derive(Default)]
pub struct Recognised(Vec<Family>);

impl Recognised {
    /// The family of a position, if it is a heap.
    pub fn family(
        &mut self,
        game: &dyn Game,
        position: &[i64],
        budget: &Budget,
    ) -> Option<&mut Family> {
        let at = self.0.iter().position(|family| family.holds(position)).or_else(|| {
            let (index, rule) = game.heap_rule(position)?;
            let mut zero = position.to_vec();
            zero[index] = 0;
            self.0.push(Family { zero, index, heaps: Heaps::new(rule, budget.clone()) });
            Some(self.0.len() - 1)
        })?;
        Some(&mut self.0[at]).filter(|family| position[family.index] >= 0)
    }

    /// `None` for a position that is left to the general search.
    pub fn value(
        &mut self,
        game: &dyn Game,
        position: &[i64],
        budget: &Budget,
    ) -> Result<Option<u32>, Limit> {
        if position.iter().all(|&word| word < SMALL_HEAP) {
            return Ok(None);
        }
        let Some(family) = self.family(game, position, budget) else { return Ok(None) };
        family.value(position[family.index].cast_unsigned()).map(Some)
    }
}

impl Family {
    pub fn value(&mut self, heap: u64) -> Result<u32, Limit> {
        if self.heaps.value(heap).is_none() {
            // Each stop takes a look for a period, so heaps that creep upward must not each get one.
            self.heaps.solve_to(heap.max(self.heaps.known() / 8 * 9))?;
        }
        Ok(self.heaps.value(heap).expect("it has been solved"))
    }

    /// The parts that each of up to `most` moves leaves, where that has this value.
    pub fn moves_to(
        &self,
        position: &[i64],
        value: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Vec<i64>>>, Limit> {
        let part = |heap: u64| {
            [&self.zero[..self.index], &[heap.cast_signed()], &self.zero[self.index + 1..]].concat()
        };
        let parts = |(count, HeapMove { left: [small, large], .. })| {
            // A split within the period comes back in every one, perhaps more often than would fit.
            let period =
                self.heaps.period().filter(|period| small > period.start && count % 1024 == 0);
            let repeats = period.map_or(0, |period| (large - small) / 2 / period.length) as usize;
            budget.make_room(repeats.min(most).saturating_mul(MOVE_BYTES))?;
            Ok([small, large].into_iter().filter(|&heap| heap > 0).map(part).collect())
        };
        (0usize..)
            .zip(self.heaps.moves_to(position[self.index].cast_unsigned(), value))
            .take(most)
            .map(parts)
            .collect()
    }

    fn holds(&self, position: &[i64]) -> bool {
        self.zero.iter().zip(position).enumerate().all(|(at, (a, b))| at == self.index || a == b)
    }
}
