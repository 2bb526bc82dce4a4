//! Trying for an answer without a graph.

use std::time::Duration;

use gunbai_game::Ratio;

use super::Solver;
use crate::answer::{Bounds, Decision, Player, Target, Value};
use crate::direct::{Balls, Integers, Numbers, Residues, Task, evaluate};
use crate::error::SolveError;
use crate::linear::Prime;
use crate::precision::Precision;

impl Solver<'_> {
    pub(super) fn direct_exact(&mut self) -> Result<Option<Vec<Value>>, SolveError> {
        let value = |value: i64| Value::Finite(value.into());
        Ok(self
            .direct(&Integers, None, false)?
            .map(|values| values.into_iter().map(value).collect()))
    }

    pub(super) fn direct_residues(&mut self, prime: Prime) -> Result<Option<Vec<u64>>, SolveError> {
        let residue = |value: i64| value.rem_euclid(prime.get() as i64) as u64;
        match self.direct(&Integers, None, false)? {
            Some(values) => Ok(Some(values.into_iter().map(residue).collect())),
            None => self.direct(&Residues::new(prime), None, false),
        }
    }

    /// `None` also if doubles are too short for `precision`.
    pub(super) fn direct_bounds(
        &mut self,
        precision: &Precision,
        reserve: Option<Duration>,
    ) -> Result<Option<Vec<Bounds>>, SolveError> {
        let exactly = |value: i64| Value::Finite(Ratio::from(value));
        if let Some(values) = self.direct(&Integers, reserve, false)? {
            let point = |value| Bounds { low: exactly(value), high: exactly(value) };
            return Ok(Some(values.into_iter().map(point).collect()));
        }
        if precision.bits() >= f64::MANTISSA_DIGITS as usize {
            return Ok(None);
        }
        let settled = |ball: <Balls as Numbers>::Value| {
            ball.bounds().filter(|bounds| precision.is_settled(bounds))
        };
        let bounds: Option<Vec<_>> = self
            .direct(&Balls, reserve, !precision.is_decimal_place)?
            .and_then(|balls| balls.into_iter().map(settled).collect());
        self.best = self.best.take().filter(|_| bounds.is_some());
        Ok(bounds)
    }

    pub(super) fn direct_decision(&self) -> Option<Decision<'_>> {
        let best = self.best.as_ref()?;
        let target = match &best.target {
            Ok(position) => Target::Position(position, best.turn),
            Err(ending) => Target::End(*ending),
        };
        let position = self.explorer.position(self.explorer.roots[0])?;
        Some(Decision { position, player: Player::First, target, score: best.score.clone() })
    }

    fn direct<A: Numbers>(
        &mut self,
        numbers: &A,
        reserve: Option<Duration>,
        wants_digits: bool,
    ) -> Result<Option<Vec<A::Value>>, SolveError> {
        self.best = None;
        if !self.may_go_direct || self.is_explored || !self.options.is_empty() {
            return Ok(None);
        }
        let starts = self.starts();
        let (width, objective, budget) = (self.game().width(), self.objective, &self.budget);
        let task = Task {
            game: &mut *self.explorer.game,
            width,
            objective,
            budget,
            reserve,
            wants_digits,
        };
        let Some(found) = evaluate(task, numbers, &starts)? else { return Ok(None) };
        self.best = found.best;
        Ok(Some(found.values))
    }
}
