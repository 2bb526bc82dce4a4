//! One node's equation, rounded outward. A bound rests on this, on the checks that call it, and on
//! `Max`'s choices ending the game. Whatever else the search computes is only a guess.

use crate::graph::{Edge, Owner};
use crate::linear::{Trouble, Weights};
use crate::rounded::Rounded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
}

impl Side {
    /// The player who would like to break a bound on this side.
    pub fn challenger(self) -> Owner {
        if self == Self::Low { Owner::Min } else { Owner::Max }
    }
}

/// Whether `owner` would rather have `a` than `b`.
#[inline]
pub fn prefers<N: PartialOrd>(owner: Owner, a: &N, b: &N) -> bool {
    if owner == Owner::Min { a < b } else { a > b }
}

impl<A: Rounded> Weights<A> {
    /// `number`, moved by `distance` towards `side`.
    #[inline]
    pub fn moved(&self, number: &A::Number, distance: &A::Number, side: Side) -> A::Number {
        match side {
            Side::Low => self.arithmetic.plus(number, &self.arithmetic.negated(distance)),
            Side::High => self.arithmetic.plus(number, distance),
        }
    }

    /// Bounds the rounding error of [`Weights::gather`], times `slack`.
    ///
    /// With k edges, a term is rounded at most 2k + 2 times, the number of repeats k + 2 times, and
    /// the result twice more. That is 3k + 6 half epsilons, and this allows 4k + 12.
    #[inline]
    pub fn error(&self, id: u32, edges: &[Edge], values: &[A::Number], slack: f64) -> A::Number {
        let arithmetic = &self.arithmetic;
        let mut size = arithmetic.empty_sum();
        for edge in edges {
            let weight = self.of(edge);
            weight.gain.as_ref().inspect(|gain| arithmetic.add(&mut size, &arithmetic.size(gain)));
            if edge.target != id {
                let value = arithmetic.size(&values[edge.target as usize]);
                arithmetic.add_product(&mut size, &weight.probability, &value);
            }
        }
        arithmetic.error(&arithmetic.total(size), slack * (2 * edges.len() + 6) as f64)
    }

    /// Bounds a chance node's value, given bounds on that side for the other nodes.
    #[inline]
    pub fn bound_chance(
        &self,
        id: u32,
        edges: &[Edge],
        values: &[A::Number],
        side: Side,
    ) -> Result<A::Number, Trouble> {
        let once = self.gather(id, edges, values, None);
        let bound = self.moved(&once, &self.error(id, edges, values, 1.0), side);
        self.finite(match self.repeats(id, edges)? {
            Some(repeats) => self.arithmetic.multiply(&bound, &repeats),
            None => bound,
        })
    }

    /// Bounds a decision's value. One that scores nothing takes no rounding.
    #[inline]
    pub fn bound_decision(
        &self,
        edge: &Edge,
        values: &[A::Number],
        side: Side,
    ) -> Result<A::Number, Trouble> {
        let (arithmetic, value) = (&self.arithmetic, &values[edge.target as usize]);
        let Some(gain) = &self.of(edge).gain else { return self.finite(value.clone()) };
        let size = arithmetic.plus(&arithmetic.size(gain), &arithmetic.size(value));
        self.finite(self.moved(&arithmetic.plus(gain, value), &arithmetic.error(&size, 2.0), side))
    }

    #[inline]
    fn finite(&self, number: A::Number) -> Result<A::Number, Trouble> {
        if self.arithmetic.is_finite(&number) { Ok(number) } else { Err(Trouble::Unsuited) }
    }
}
