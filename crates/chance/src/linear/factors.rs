//! Sparse Gaussian elimination of x = b + Px, in the form of Grassmann, Taksar and Heyman: a pivot
//! is the sum of the chances of going elsewhere. Nothing is subtracted, so floating point stays
//! accurate however slowly play ends.

use gunbai_game::Budget;

use super::pattern::Pattern;
use super::{Arithmetic, Trouble};

/// The entries of a [`Pattern`], and the reciprocals of the pivots.
pub struct Factors<N> {
    lower: Vec<N>,
    upper: Vec<N>,
    reciprocals: Vec<N>,
}

impl<N: Clone> Factors<N> {
    /// `probabilities` gives those of a row's edges.
    pub fn new<'a, A: Arithmetic<Number = N>, Row: Iterator<Item = &'a N>>(
        arithmetic: &A,
        pattern: &Pattern,
        probabilities: impl Fn(usize) -> Row,
        budget: &Budget,
    ) -> Result<Self, Trouble>
    where
        N: 'a,
    {
        let size = pattern.columns.len();
        let [lower, upper] = [&pattern.lower, &pattern.upper].map(|half| half.items().len());
        budget.make_room(size_of::<N>().saturating_mul(lower + upper + 4 * size))?;
        let [mut lower, mut upper, mut reciprocals, mut exits] =
            [lower, upper, size, size].map(Vec::<N>::with_capacity);
        let mut work = vec![arithmetic.empty_sum(); size];
        let take =
            |sum: &mut A::Sum| arithmetic.total(std::mem::replace(sum, arithmetic.empty_sum()));
        for row in 0..size {
            budget.check()?;
            let mut exit = arithmetic.empty_sum();
            for (&column, probability) in pattern.columns[row].iter().zip(probabilities(row)) {
                arithmetic.add(work.get_mut(column as usize).unwrap_or(&mut exit), probability);
            }
            for earlier in pattern.lower[row].iter().map(|&column| column as usize) {
                let factor = arithmetic.multiply(&take(&mut work[earlier]), &reciprocals[earlier]);
                let entries = &upper[pattern.upper.span(earlier)];
                for (&column, entry) in pattern.upper[earlier].iter().zip(entries) {
                    arithmetic.add_product(&mut work[column as usize], &factor, entry);
                }
                arithmetic.add_product(&mut exit, &factor, &exits[earlier]);
                lower.push(factor);
            }
            work[row] = arithmetic.empty_sum();
            let mut pivot = exit.clone();
            for &column in &pattern.upper[row] {
                let entry = take(&mut work[column as usize]);
                arithmetic.add(&mut pivot, &entry);
                upper.push(entry);
            }
            exits.push(arithmetic.total(exit));
            reciprocals
                .push(arithmetic.reciprocal(&arithmetic.total(pivot)).ok_or(Trouble::Unsuited)?);
        }
        Ok(Self { lower, upper, reciprocals })
    }

    /// Replaces b by x.
    pub fn solve<A: Arithmetic<Number = N>>(
        &self,
        arithmetic: &A,
        pattern: &Pattern,
        values: &mut [N],
    ) {
        let combine = |values: &[N], row: usize, columns: &[u32], entries: &[N]| {
            let mut sum = arithmetic.empty_sum();
            arithmetic.add(&mut sum, &values[row]);
            for (&column, entry) in columns.iter().zip(entries) {
                arithmetic.add_product(&mut sum, entry, &values[column as usize]);
            }
            arithmetic.total(sum)
        };
        for row in 0..values.len() {
            values[row] =
                combine(values, row, &pattern.lower[row], &self.lower[pattern.lower.span(row)]);
        }
        for row in (0..values.len()).rev() {
            let sum =
                combine(values, row, &pattern.upper[row], &self.upper[pattern.upper.span(row)]);
            values[row] = arithmetic.multiply(&sum, &self.reciprocals[row]);
        }
    }
}
