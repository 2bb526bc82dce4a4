//! The equations with their denominators cleared:
//! `diagonal * x[row] = constant + sum(weight * x[column])`.

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use gunbai_game::{Limit, Ratio};

use super::System;
use crate::graph::{Label, Lists, Numbering};
use crate::linear::Modulus;

/// An integer of the equations, and the arithmetic that lifting does on it.
pub trait Whole: Clone + Send + Sync {
    type Sum;

    fn fit(value: IBig) -> Option<Self>;
    fn widen(&self) -> Self::Sum;
    fn add_product(sum: &mut Self::Sum, weight: &Self, digit: u64);
    fn residue(sum: &Self::Sum, modulus: &Modulus) -> u64;
    /// `(sum - diagonal * digit) / prime`, which is whole. `inverse` is the prime's modulo 2^64.
    fn carry(sum: Self::Sum, diagonal: &Self, digit: u64, prime: u64, inverse: u64) -> Self;
}

/// Sizes are below 2^60 and a row's weights add up to at most its scale. With digits below 2^62, a
/// sum is then between -2^61 and 2^123, and a carry is again within 2^61.
impl Whole for i64 {
    type Sum = i128;

    fn fit(value: IBig) -> Option<Self> {
        (value.bit_len() < 60).then(|| value.try_into().ok())?
    }

    #[inline]
    fn widen(&self) -> i128 {
        (*self).into()
    }

    #[inline]
    fn add_product(sum: &mut i128, &weight: &Self, digit: u64) {
        *sum += (u128::from(weight.cast_unsigned()) * u128::from(digit)).cast_signed();
    }

    #[inline]
    fn residue(sum: &i128, modulus: &Modulus) -> u64 {
        modulus.reduce((sum + i128::from(modulus.value)).cast_unsigned())
    }

    #[inline]
    fn carry(sum: i128, &diagonal: &Self, digit: u64, _: u64, inverse: u64) -> Self {
        (sum as i64).wrapping_sub(diagonal.wrapping_mul(digit as i64)).wrapping_mul(inverse as i64)
    }
}

impl Whole for IBig {
    type Sum = Self;

    fn fit(value: IBig) -> Option<Self> {
        Some(value)
    }

    fn widen(&self) -> Self {
        self.clone()
    }

    fn add_product(sum: &mut Self, weight: &Self, digit: u64) {
        *sum += weight * digit;
    }

    fn residue(sum: &Self, modulus: &Modulus) -> u64 {
        modulus.reduce_long(sum)
    }

    fn carry(sum: Self, diagonal: &Self, digit: u64, prime: u64, _: u64) -> Self {
        (sum - diagonal * digit) / prime
    }
}

/// One row for each node of the plan, in its order.
pub struct Rows<W> {
    pub columns: Lists<u32>,
    /// Beside the items of `columns`.
    pub weights: Vec<W>,
    pub diagonals: Vec<W>,
    pub constants: Vec<W>,
    /// What each row was multiplied by.
    pub scales: Vec<W>,
}

impl<W: Whole> Rows<W> {
    /// `None` if some integer does not fit.
    pub fn new(system: System) -> Result<Option<Self>, Limit> {
        let order = &system.plan.components.order;
        let fractions: Vec<_> = system.labels.iter().map(Label::weight).collect();
        let (weights, diagonals, constants, scales) = Default::default();
        let columns = Lists::with_capacity(order.len(), 0);
        let mut rows = Self { columns, weights, diagonals, constants, scales };
        Numbering::default().with(order, |numbering| {
            for &id in order {
                system.budget.check()?;
                if rows.push(system, id, &fractions, numbering).is_none() {
                    return Ok(None);
                }
            }
            Ok(Some(rows))
        })
    }

    fn push(
        &mut self,
        system: System,
        id: u32,
        fractions: &[(Ratio, Ratio)],
        numbering: &Numbering,
    ) -> Option<()> {
        let edges = system.graph.played(id);
        let mut scale = UBig::ONE;
        for (probability, gain) in edges.iter().map(|edge| &fractions[edge.label as usize]) {
            for denominator in [probability.denominator(), gain.denominator()] {
                if &scale % denominator != UBig::ZERO {
                    scale *= denominator / (&scale).gcd(denominator);
                }
            }
        }
        let scaled = |ratio: &Ratio| ratio.numerator() * (&scale / ratio.denominator());
        let (mut diagonal, mut constant) = (IBig::from(scale.clone()), IBig::ZERO);
        let is_term = |target: u32| target != id && numbering.place(target) != Numbering::ABSENT;
        for edge in edges {
            let (probability, gain) = &fractions[edge.label as usize];
            constant += scaled(gain);
            if is_term(edge.target) {
                self.weights.push(W::fit(scaled(probability))?);
            } else if edge.target == id {
                diagonal -= scaled(probability);
            } else if system.graph.is_worth_one(edge.target) {
                constant += scaled(probability);
            }
        }
        let targets = edges.iter().map(|edge| edge.target).filter(|&target| is_term(target));
        self.columns.push(targets.map(|target| numbering.place(target)));
        self.diagonals.push(W::fit(diagonal)?);
        self.constants.push(W::fit(constant)?);
        self.scales.push(W::fit(scale.into())?);
        Some(())
    }

    /// `residual` plus a row's weighted `digits`.
    #[inline]
    pub fn gather(&self, row: usize, residual: &W, digits: &[u64]) -> W::Sum {
        let mut sum = residual.widen();
        for (&column, weight) in self.columns[row].iter().zip(&self.weights[self.columns.span(row)])
        {
            W::add_product(&mut sum, weight, digits[column as usize]);
        }
        sum
    }
}
