//! One position's value from those of its options, with a bound on all that rounding has lost.

use super::real::Real;

/// Below this no product can overflow.
const LARGEST: f64 = 1e100;
/// More than a position can lose to underflow, whose errors are absolute.
const UNDERFLOW: f64 = 1e-200;

/// The true value is within `error` of `middle`.
#[derive(Clone, Copy)]
pub struct Ball<R> {
    pub middle: R,
    pub error: f64,
}

/// A way on from a position. It is worth `base` plus its target's value, or less that if it `is_negated`.
#[derive(Clone, Copy)]
pub struct Edge<R> {
    /// `None` for a decision.
    pub probability: Option<R>,
    pub base: R,
    pub is_negated: bool,
}

#[derive(Clone, Copy)]
pub struct Accumulator<R> {
    own_score: R,
    wants_least: bool,
    /// The sum of the chances' terms, or the best decision's worth.
    total: R,
    /// What the targets' errors come to.
    inherited: f64,
    /// The sizes of the terms, to which the new errors are proportional.
    size: f64,
    /// The probability of not staying at this position.
    leaving: R,
    /// How many chances have been added.
    terms: u32,
    is_empty: bool,
    stays: bool,
    /// Whether all so far is exactly zero, so that nothing can underflow.
    is_zero: bool,
}

impl<R: Real> Accumulator<R> {
    #[inline(always)]
    pub fn new(own_score: R, wants_least: bool) -> Self {
        Self {
            own_score,
            wants_least,
            total: 0.0.into(),
            inherited: 0.0,
            size: 0.0,
            leaving: 0.0.into(),
            terms: 0,
            is_empty: true,
            stays: false,
            is_zero: own_score.size() == 0.0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, edge: Edge<R>, target: Ball<R>) {
        let worth = edge.base + if edge.is_negated { -target.middle } else { target.middle };
        let size = edge.base.size() + target.middle.size();
        self.is_zero &= size + target.error == 0.0;
        if let Some(probability) = edge.probability {
            self.total = self.total + probability * worth;
            self.leaving = self.leaving + probability;
            self.inherited += probability.size() * target.error;
            self.size += probability.size() * size;
            self.terms += 1;
        } else {
            if self.is_empty || (worth < self.total) == self.wants_least {
                self.total = worth;
            }
            // The option that is truly best may be any of them.
            if target.error > self.inherited {
                self.inherited = target.error;
            }
            if size > self.size {
                self.size = size;
            }
        }
        self.is_empty = false;
    }

    /// Adds a chance that scores `base` and leads back to the same position.
    #[inline(always)]
    pub fn stay(&mut self, probability: R, base: R) {
        let leaving = self.leaving;
        let edge = Edge { probability: Some(probability), base, is_negated: false };
        self.add(edge, Ball { middle: 0.0.into(), error: 0.0 });
        (self.leaving, self.stays) = (leaving, true);
    }

    /// `None` if the value is too large, as it is where play only stays.
    #[inline(always)]
    pub fn finish(&self) -> Option<Ball<R>> {
        // A term is rounded at most 7 times, and once more for each that follows it. The probability of leaving
        // is rounded no more than that, and `EPSILON` covers two roundings.
        let roundings = f64::from(self.terms) + 8.0;
        let mut size = self.size + self.own_score.size();
        let (mut middle, mut inherited) = (self.own_score + self.total, self.inherited);
        let mut underflow = if self.is_zero { 0.0 } else { UNDERFLOW };
        if self.stays {
            let visits = 1.0 / self.leaving.size();
            middle = middle / self.leaving;
            (size, inherited, underflow) = (size * visits, inherited * visits, underflow * visits);
        }
        // The bound itself is worked out in doubles, and so is raised by what those can lose.
        let error = (inherited + roundings * R::EPSILON * size + underflow)
            * (1.0 + 2.0 * roundings * f64::EPSILON);
        (size < LARGEST).then_some(Ball { middle, error })
    }
}
