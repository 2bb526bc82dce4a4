//! Trying for an answer without a graph, from the game's own kernel, or from memoised expectimax if the rules are
//! interpreted. Where that declines, the graph takes over, and gives the answer or the error.

use std::time::Duration;

use gunbai_game::kernel::{Arithmetic, Halt, Job, Number, Reason};
use gunbai_game::record::Entry;
use gunbai_game::{Ending, Error, Method, Offer, Ratio, Turn};

use super::Solver;
use crate::answer::{Bounds, Decision, OwnedDecision, Player, Target, Value};
use crate::error::SolveError;
use crate::expectimax::expectimax;
use crate::linear::{Modulus, Prime};
use crate::precision::Precision;

/// How many bits of a value each kind of number can be expected to get right.
const BALL_BITS: usize = 50;
const PAIR_BITS: usize = 90;
/// A slope is measured over this distance, so that subtracting loses none of its digits.
const FAR: i64 = 1 << 40;

/// A value within `radius` of `middle`. A residue is only its middle.
#[derive(Clone)]
struct Ball {
    middle: Ratio,
    radius: Ratio,
}

type Attempt<T> = Result<T, Halt>;

impl Solver<'_> {
    pub(super) fn exact_by_kernel(&mut self) -> Result<Option<Vec<Value>>, SolveError> {
        let values = self.integers(None)?;
        Ok(values
            .map(|values| values.into_iter().map(|value| Value::Finite(value.middle)).collect()))
    }

    pub(super) fn residues_by_kernel(
        &mut self,
        prime: Prime,
    ) -> Result<Option<Vec<u64>>, SolveError> {
        let mut values = self.integers(None)?;
        if values.is_none() && prime.get() > 2 && self.options.is_empty() {
            values = self.by_kernel(self.job(Arithmetic::Residue(prime.get()), None))?;
        }
        let modulus = Modulus::new(prime.get());
        let residue = |value: Ball| crate::linear::Arithmetic::convert(&modulus, &value.middle);
        Ok(values.and_then(|values| values.into_iter().map(residue).collect()))
    }

    /// `None` also if two doubles are too short for `precision`.
    pub(super) fn bounds_by_kernel(
        &mut self,
        precision: &Precision,
        reserve: Option<Duration>,
    ) -> Result<Option<Vec<Bounds>>, SolveError> {
        let bounds = |values: &[Ball]| Vec::from_iter(values.iter().map(Ball::bounds));
        if let Some(values) = self.integers(reserve)? {
            return Ok(Some(bounds(&values)));
        }
        let kinds = [(Arithmetic::Ball, BALL_BITS), (Arithmetic::DoubleDouble, PAIR_BITS)];
        for (arithmetic, _) in kinds.into_iter().filter(|&(_, bits)| precision.bits() < bits) {
            let mut job =
                Job { widest: precision.widest_useful(), ..self.job(arithmetic, reserve) };
            let mut values = self.by_kernel(job.clone())?;
            // Odds that were taken from one have few digits left, if they are small.
            let has_digits =
                |value: &Ball| &value.radius * Ratio::from(1_000_000_000) < value.middle;
            let has_complements =
                self.game().features().is_some_and(|features| features.has_passes);
            if !(precision.is_decimal_place || job.counts_scores || job.are_apart)
                && has_complements
                && values.as_ref().is_some_and(|values| !values.iter().all(has_digits))
            {
                job.are_apart = true;
                values = self.by_kernel(job)?;
            }
            match values.as_deref().map(bounds) {
                Some(found) if found.iter().all(|bounds| precision.is_settled(bounds)) => {
                    return Ok(Some(found));
                }
                None if self.refusal != Some(Reason::Rounding) => break,
                None => {}
                Some(_) => {
                    self.best = None;
                    self.budget.retract(Method::Kernel);
                    self.budget.retract(Method::Search);
                    self.budget.note(Method::Kernel, false, || {
                        format!("for {arithmetic}, {}", Reason::Rounding)
                    });
                }
            }
        }
        Ok(None)
    }

    pub(super) fn decision_by_kernel(&self) -> Option<Decision<'_>> {
        let OwnedDecision { target, turn, score } = self.best.as_ref()?;
        let target = match target {
            Ok(position) => Target::Position(position, *turn),
            Err(ending) => Target::End(*ending),
        };
        let position = self.explorer.position(self.explorer.roots[0])?;
        Some(Decision { position, player: Player::First, target, score: score.clone() })
    }

    fn integers(&mut self, reserve: Option<Duration>) -> Result<Option<Vec<Ball>>, SolveError> {
        self.best = None;
        match self.game().features() {
            Some(features) if !features.has_chance => {
                self.by_kernel(self.job(Arithmetic::Integer, reserve))
            }
            _ => Ok(None),
        }
    }

    fn job(&self, arithmetic: Arithmetic, reserve: Option<Duration>) -> Job {
        let (objective, features) = (self.objective, self.game().features().unwrap_or_default());
        Job {
            counts_scores: objective.counts_scores,
            is_minimised: objective.is_minimised,
            // A draw is a win for neither, so one player's odds do not follow from the other's.
            are_apart: !objective.counts_scores && features.has_passes && features.has_draws,
            may_forget: self.explorer.roots.len() == 1,
            reserve,
            ..Job::new(arithmetic, objective.play)
        }
    }

    /// The values of the starts and then of the options. It also finds the best decision at the first start.
    fn by_kernel(&mut self, job: Job) -> Result<Option<Vec<Ball>>, SolveError> {
        (self.best, self.refusal) = (None, None);
        let Some(features) = self.game().features() else { return Ok(None) };
        if !self.may_skip_graph || self.is_explored {
            return Ok(None);
        }
        if features.is_long && !std::mem::replace(&mut self.has_had_trial, true) {
            self.problem = None;
            if self.explorer.exhaust(features.trial_positions as usize, job.reserve)? {
                return self.explored().map(|_| None);
            }
            self.start_over(true);
        }
        let mut values =
            self.start_values(&job).and_then(|values| self.with_decisions(&job, values));
        self.expectimax = None;
        self.explorer.game.forget(job.arithmetic);
        if let Err(Halt::Declined(Reason::Cycle | Reason::LargeCycle, _)) = values
            && features.has_chance
            && !(features.has_passes || features.has_decisions)
        {
            values = self.with_start_unknown(&job);
            self.explorer.game.forget(job.arithmetic);
        }
        match values {
            Ok(values) => return Ok(Some(values)),
            Err(Halt::Declined(reason, _)) => self.refusal = Some(reason),
            Err(Halt::Fault(_)) => {}
            Err(Halt::Limit(limit, position)) => {
                return Err(SolveError {
                    cause: limit.into(),
                    play: vec![self.game().describe(&position)],
                });
            }
        }
        Ok(None)
    }

    fn start_values(&mut self, job: &Job) -> Attempt<Vec<Ball>> {
        // The last start of a table mostly leads to the others, and so shows best how large the game is.
        let starts = self.starts().into_iter().rev();
        let mut values =
            starts.map(|start| self.value(job, &start, false)).collect::<Attempt<Vec<_>>>()?;
        values.reverse();
        Ok(values)
    }

    fn value(&mut self, job: &Job, position: &[i64], is_second: bool) -> Attempt<Ball> {
        let exactly = |double: f64| {
            Ratio::try_from(double).map_err(|_| Halt::Declined(Reason::Overflow, None))
        };
        Ok(match self.evaluate(job, position, is_second)? {
            Number::Int(value) => Ball::point(value.into()),
            Number::Real { parts: [high, low], error } => {
                Ball { middle: exactly(high)? + exactly(low)?, radius: exactly(error)? }
            }
        })
    }

    fn evaluate(&mut self, job: &Job, position: &[i64], is_second: bool) -> Attempt<Number> {
        let (game, budget) = (&mut *self.explorer.game, &self.budget);
        let search = match &mut self.expectimax {
            Some(search) => search,
            None => match game.evaluate(job, position, is_second) {
                Err(Halt::Declined(Reason::Interpreted, _))
                    if let Some(search) = expectimax(job, position.len(), budget) =>
                {
                    self.expectimax.insert(search)
                }
                value => return value,
            },
        };
        let (value, what) = (search.value(game, position, is_second), job.arithmetic);
        match &value {
            Err(Halt::Declined(reason, _)) => {
                budget.note(Method::Search, false, || format!("for {what}, {reason}"))
            }
            _ => budget.note(Method::Search, true, || format!("{what}; memoised expectimax")),
        }
        value
    }

    /// Where every cycle passes the first start, each value is affine in that start's. Two values for it
    /// give the slopes, and its own equation then gives it.
    fn with_start_unknown(&mut self, job: &Job) -> Attempt<Vec<Ball>> {
        let (start, distance) =
            (self.starts().remove(0), if job.arithmetic.is_real() { FAR } else { 1 });
        let [at_zero, further] = [0, distance].map(|value| Job {
            pinned: Some((start.clone(), value)),
            may_forget: false,
            widest: f64::INFINITY,
            ..job.clone()
        });
        let mut values_with =
            |job: &Job| self.value(job, &start, false).and_then(|_| self.start_values(job));
        let (at_zero, further) = (values_with(&at_zero)?, values_with(&further)?);
        let run = Ball::point(Ratio::ONE / Ratio::from(distance));
        let slope = |at: usize| further[at].plus(-1, &at_zero[at]).times(&run);
        let leaving = Ball::point(Ratio::ONE).plus(-1, &slope(0));
        let can_leave = match job.arithmetic {
            Arithmetic::Residue(prime) => leaving.middle.numerator() % i128::from(prime) != 0,
            _ => leaving.middle > leaving.radius,
        };
        if !can_leave {
            return Err(Halt::Declined(Reason::Endless, None));
        }
        let own = at_zero[0].times(&leaving.reciprocal());
        Ok((0..at_zero.len()).map(|at| at_zero[at].plus(1, &slope(at).times(&own))).collect())
    }

    fn with_decisions(&mut self, job: &Job, mut values: Vec<Ball>) -> Attempt<Vec<Ball>> {
        let Some(start) =
            self.explorer.roots.first().and_then(|&root| self.explorer.position(root))
        else {
            return Ok(values);
        };
        let (start, mut offer) = (start.to_vec(), Offer::new(start.len()));
        // Only decisions are wanted one by one, and a range of chances may be too long for that.
        for keeps_ranges in [true, false] {
            offer.clear();
            offer.records().keeps_ranges = keeps_ranges;
            self.explorer.game.expand(&start, &mut offer).map_err(|error| match error {
                Error::Limit(limit) => Halt::Limit(limit, start.clone()),
                _ => Halt::Declined(Reason::Fault, None),
            })?;
            let is_over = matches!(offer.entries().next(), Some((Entry::End(_), _)));
            if is_over || !offer.read().probabilities.is_empty() {
                return Ok(values);
            }
        }
        let own = Ball::point(offer.score().filter(|_| job.counts_scores).unwrap_or(Ratio::ZERO));
        for (_, option) in &self.options.clone() {
            values.push(own.plus(1, &self.worth(job, option)?));
        }
        let (mut best, mut position) = (None::<(Ratio, OwnedDecision)>, Vec::new());
        for branch in offer.branches() {
            let score = branch.score().filter(|_| job.counts_scores).unwrap_or(Ratio::ZERO);
            for index in 0..branch.count() {
                self.budget.check().map_err(|limit| Halt::Limit(limit, start.clone()))?;
                branch.target(index, &mut position);
                let target = branch.ending().map_or_else(|| Ok(position.clone()), Err);
                let decision = OwnedDecision { target, turn: branch.turn(), score: score.clone() };
                let worth = self.worth(job, &decision)?.middle;
                let worth = if job.is_minimised { -worth } else { worth };
                if best.as_ref().is_none_or(|(known, _)| worth > *known) {
                    best = Some((worth, decision));
                }
            }
        }
        self.best = best.map(|(_, decision)| decision);
        Ok(values)
    }

    /// The value of a decision at the first start.
    fn worth(
        &mut self,
        job: &Job,
        OwnedDecision { target, turn, score }: &OwnedDecision,
    ) -> Attempt<Ball> {
        let passes = *turn == Turn::Passes;
        let value = match target {
            Ok(position) => self.value(job, position, passes && job.are_apart)?,
            Err(ending) => {
                Ball::point(i64::from(!job.counts_scores && *ending == Ending::Win).into())
            }
        };
        Ok(match job.counts_scores {
            true => Ball::point(score.clone()).plus(if passes { -1 } else { 1 }, &value),
            false if passes && !job.are_apart => Ball::point(Ratio::ONE).plus(-1, &value),
            false => value,
        })
    }
}

impl Ball {
    fn point(middle: Ratio) -> Self {
        Self { middle, radius: Ratio::ZERO }
    }

    fn bounds(&self) -> Bounds {
        let [low, high] =
            [&self.middle - &self.radius, &self.middle + &self.radius].map(Value::Finite);
        Bounds { low, high }
    }

    fn plus(&self, sign: i64, other: &Self) -> Self {
        Self {
            middle: &self.middle + Ratio::from(sign) * &other.middle,
            radius: &self.radius + &other.radius,
        }
    }

    fn times(&self, other: &Self) -> Self {
        let size = |ball: &Self| ball.middle.clone() * ball.middle.sign();
        let radius = &self.radius * (size(other) + &other.radius) + &other.radius * size(self);
        Self { middle: &self.middle * &other.middle, radius }
    }

    /// It must not hold zero, and must be positive unless it is a point.
    fn reciprocal(&self) -> Self {
        let middle = Ratio::ONE / &self.middle;
        Self { radius: Ratio::ONE / (&self.middle - &self.radius) - &middle, middle }
    }
}
