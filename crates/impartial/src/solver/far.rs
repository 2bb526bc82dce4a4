//! The solver's use of proved periods, for positions that are too far to search.

use std::sync::Arc;

use gunbai_game::shifts::{Obstacle, Track};
use gunbai_game::{Game, Grid, Method, Play};

use super::Solver;
use crate::error::Irregularity;
use crate::far::{FAR, Failure, OUT_OF_REACH, Proof, Quantity, largest};
use crate::heaps::ProvedPeriod;
use crate::period::Period;

impl<G: Game> Solver<G> {
    /// Near parts of the same Grundy values, end to end; `None` if none is far. It fails if a part is
    /// out of reach and has no such value, which the plain search would never get to see.
    pub(super) fn near_parts(
        &mut self,
        parts: &[&[i64]],
    ) -> Result<Option<Vec<i64>>, Irregularity> {
        if self.play == Play::Misere || parts.iter().all(|part| largest(part).0 < FAR) {
            return Ok(None);
        }
        let mut near = parts.concat();
        for part in near.chunks_mut(self.game.width()) {
            match self.periods.fold(&mut self.game, Quantity::Grundy, part, &self.budget) {
                Err(Failure::Irregular(reason)) if largest(part).0 >= OUT_OF_REACH => {
                    return Err(reason);
                }
                _ => {}
            }
        }
        self.note_period(&parts.concat(), &near);
        Ok(Some(near))
    }

    /// A near position with the same winner. A sum stays as it is, since its winner does not follow
    /// from those of its parts.
    pub(super) fn near_position(&mut self, parts: &[i64]) -> Vec<i64> {
        let mut near = parts.to_vec();
        if parts.len() == self.game.width() {
            // If it fails, the plain search gets its turn.
            let _ = self.periods.fold(&mut self.game, Quantity::Winner, &mut near, &self.budget);
            self.note_period(parts, &near);
        }
        near
    }

    fn note_period(&self, far: &[i64], near: &[i64]) {
        if far != near {
            self.budget
                .note(Method::Period, true, || "a proved period brings the position near".into());
        }
    }

    /// Whether a table starts out of reach, on a track that has a period.
    pub(super) fn starts_far(&mut self, grid: &Grid) -> bool {
        let (size, axis) = largest(grid.first());
        let quantity = if self.play == Play::Normal { Quantity::Grundy } else { Quantity::Winner };
        size >= OUT_OF_REACH
            && grid.count() > 0
            && [quantity, Quantity::Winner]
                .into_iter()
                .any(|quantity| self.prove(quantity, grid.first(), axis, size).is_some())
    }

    /// The period of `quantity` in one integer of `position`, if it can be proved in about the time
    /// that `size` positions take.
    pub fn period_along(
        &mut self,
        quantity: Quantity,
        position: &[i64],
        axis: usize,
        size: i64,
    ) -> Option<ProvedPeriod> {
        let own = self.prove(quantity, position, axis, size);
        // Where moves lead to sums, the winners can be had only by way of the Grundy values.
        let implied = || {
            let proof = self.prove(Quantity::Grundy, position, axis, size);
            proof.filter(|proof| proof.decides_winners)
        };
        own.or_else(implied).map(|proof| proof.period)
    }

    /// The period of `quantity` for the far ones of `parts`, if they lie on one track, and the index of
    /// its integer.
    pub fn far_period(&mut self, quantity: Quantity, parts: &[&[i64]]) -> Option<(Period, usize)> {
        let (size, axis, part) =
            parts.iter().map(|part| (largest(part).0, largest(part).1, part)).max()?;
        let is_alike =
            |other: &&[i64]| (0..part.len()).all(|at| at == axis || other[at] == part[at]);
        if size < FAR || !parts.iter().all(is_alike) {
            return None;
        }
        let period = self.period_along(quantity, part, axis, size)?;
        Some(match quantity {
            Quantity::Grundy => (Period::Grundy(period), axis),
            Quantity::Winner => (Period::Winners(period), axis),
        })
    }

    /// Whether a period brings a far position near. For a game on heaps, only a short one is looked for.
    pub fn has_period(&mut self, position: &[i64]) -> bool {
        let (size, axis) = largest(position);
        match self.as_heap(position) {
            Some(_) => self.period_within(position, 0).is_some(),
            None => [Quantity::Grundy, Quantity::Winner].into_iter().any(|quantity| {
                size >= FAR && self.prove(quantity, position, axis, size).is_some()
            }),
        }
    }

    fn prove(
        &mut self,
        quantity: Quantity,
        position: &[i64],
        axis: usize,
        size: i64,
    ) -> Option<Arc<Proof>> {
        if quantity == Quantity::Grundy && self.play == Play::Misere {
            return None;
        }
        let key = (quantity, Track::through(position, axis));
        self.periods.prove(&mut self.game, key, size, &self.budget).ok()
    }

    /// After a search has failed: a part that is far, the index of its large integer, and what stood
    /// in the way of a period.
    pub fn obstacle<'a>(&mut self, parts: &[&'a [i64]]) -> Option<(&'a [i64], usize, Obstacle)> {
        parts.iter().filter(|part| largest(part).0 >= FAR).find_map(|&part| {
            let failure = |quantity| self.periods.failure(quantity, part);
            let obstacle = match failure(Quantity::Winner).or(failure(Quantity::Grundy)) {
                Some(Failure::Obstacle(obstacle)) => obstacle,
                _ if parts.len() > 1 && self.irregularity.is_some() => Obstacle::Sum,
                _ => return None,
            };
            Some((part, largest(part).1, obstacle))
        })
    }
}
