//! The solver's use of proved periods, for positions that are too far to search.

use gunbai_game::shifts::{Obstacle, Track};
use gunbai_game::{Game, Grid, Play};

use super::Solver;
use crate::error::Irregularity;
use crate::far::{FAR, Failure, Kind, OUT_OF_REACH, largest};
use crate::heaps::ProvedPeriod;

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
            match self.periods.fold(&mut self.game, Kind::Grundy, part, &self.budget) {
                Err(Failure::Irregular(reason)) if largest(part).0 >= OUT_OF_REACH => {
                    return Err(reason);
                }
                _ => {}
            }
        }
        Ok(Some(near))
    }

    /// A near position with the same winner. A sum stays as it is, since its winner does not follow
    /// from those of its parts.
    pub(super) fn near_position(&mut self, parts: &[i64]) -> Vec<i64> {
        let mut near = parts.to_vec();
        if parts.len() == self.game.width() {
            // If it fails, the plain search gets its turn.
            let _ = self.periods.fold(&mut self.game, Kind::Winner, &mut near, &self.budget);
        }
        near
    }

    /// Whether a table starts out of reach, on a track that has a period.
    pub(super) fn starts_far(&mut self, grid: &Grid) -> bool {
        let (size, axis) = largest(grid.first());
        size >= OUT_OF_REACH
            && grid.count() > 0
            && self.period_along(grid.first(), axis, size).is_some()
    }

    /// The period of the values in one integer of `position`, if it can be proved in about the time
    /// that `size` positions take.
    #[doc(hidden)]
    pub fn period_along(
        &mut self,
        position: &[i64],
        axis: usize,
        size: i64,
    ) -> Option<ProvedPeriod> {
        let mut prove = |kind| {
            self.periods.prove(
                &mut self.game,
                (kind, Track::through(position, axis)),
                size,
                &self.budget,
            )
        };
        let grundy = (self.play == Play::Normal).then(|| prove(Kind::Grundy));
        let proof = match grundy {
            None | Some(Err(Failure::Irregular(_))) => prove(Kind::Winner),
            Some(other) => other,
        };
        proof.ok().map(|proof| proof.period)
    }

    /// The period by which the far ones of `parts` are solved, if they lie on one track, and the index
    /// of its integer.
    #[doc(hidden)]
    pub fn far_period(&mut self, parts: &[&[i64]]) -> Option<(ProvedPeriod, usize)> {
        let (size, axis, part) =
            parts.iter().map(|part| (largest(part).0, largest(part).1, part)).max()?;
        let is_alike =
            |other: &&[i64]| (0..part.len()).all(|at| at == axis || other[at] == part[at]);
        (size >= FAR && parts.iter().all(is_alike)).then_some(())?;
        Some((self.period_along(part, axis, size)?, axis))
    }

    /// After a search has failed: a part that is far, the index of its large integer, and what stood
    /// in the way of a period.
    #[doc(hidden)]
    pub fn obstacle<'a>(&mut self, parts: &[&'a [i64]]) -> Option<(&'a [i64], usize, Obstacle)> {
        parts.iter().filter(|part| largest(part).0 >= FAR).find_map(|&part| {
            let failure = |kind| self.periods.failure(kind, part);
            let obstacle = match failure(Kind::Winner).or(failure(Kind::Grundy)) {
                Some(Failure::Obstacle(obstacle)) => obstacle,
                _ if parts.len() > 1 && self.irregularity.is_some() => Obstacle::Sum,
                _ => return None,
            };
            Some((part, largest(part).1, obstacle))
        })
    }
}
