//! Dixon's p-adic lifting: the matrix is factored once modulo p, and then each pass over it gives
//! every value's next digit in base p. No long number is stored but the roots' digits.

use gunbai_game::Limit;

use super::System;
use super::rows::{Rows, Whole};
use crate::graph::{Numbering, Part};
use crate::linear::{Arithmetic, Chain, Modulus, Prime, Trouble, Weights};

pub struct Lifting<'a, W> {
    system: System<'a>,
    rows: &'a Rows<W>,
    modulus: Modulus,
    chain: Chain<u64>,
    /// Of an acyclic row's diagonal. The factors of a cyclic one expect probabilities, so there it
    /// is of the row's scale.
    reciprocals: Vec<u64>,
    /// What is left of each row's constant.
    residuals: Vec<W>,
    /// The latest digit of each row.
    digits: Vec<u64>,
    /// Each root's row and its digits so far, the lowest first, while they are wanted.
    roots: Vec<Option<(usize, Vec<u64>)>>,
}

impl<'a, W: Whole> Lifting<'a, W> {
    pub fn new(
        system: System<'a>,
        rows: &'a Rows<W>,
        roots: &[u32],
        prime: Prime,
    ) -> Result<Self, Trouble> {
        let System { graph, labels, plan, budget } = system;
        let weights = Weights::new(Modulus::new(prime.get()), labels, budget)?;
        let chain = Chain::new(graph, plan, &weights, budget)?;
        let modulus = weights.arithmetic;
        let divisors = plan.components.parts().flat_map(|part| match part {
            Part::Acyclic(range) => &rows.diagonals[range],
            Part::Cyclic(_, range) => &rows.scales[range],
        });
        let reciprocals =
            divisors.map(|divisor| modulus.reciprocal(&W::residue(&divisor.widen(), &modulus)));
        let reciprocals = reciprocals.collect::<Option<Vec<_>>>().ok_or(Trouble::Unsuited)?;
        let roots = Numbering::default().with(&plan.components.order, |numbering| {
            roots.iter().map(|&root| Some((numbering.place(root) as usize, Vec::new()))).collect()
        });
        let (residuals, digits) = (rows.constants.clone(), vec![0; reciprocals.len()]);
        Ok(Self { system, rows, modulus, chain, reciprocals, residuals, digits, roots })
    }

    pub fn prime(&self) -> u64 {
        self.modulus.value
    }

    pub fn digits_of(&self, root: usize) -> &[u64] {
        self.roots[root].as_ref().map_or(&[], |(_, digits)| digits)
    }

    pub fn forget(&mut self, root: usize) {
        self.roots[root] = None;
    }

    pub fn advance(&mut self, digits: usize) -> Result<(), Limit> {
        for _ in 0..digits {
            self.system.budget.check()?;
            self.next_digits();
            self.roots
                .iter_mut()
                .flatten()
                .for_each(|(row, digits)| digits.push(self.digits[*row]));
        }
        Ok(())
    }

    fn next_digits(&mut self) {
        let Self { system, rows, modulus, chain, reciprocals, residuals, digits, .. } = self;
        let prime = modulus.value;
        // Newton's step doubles the bits that are right, and an odd number starts with three.
        let inverse = (0..5)
            .fold(prime, |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x))));
        let mut local = Vec::new();
        for part in system.plan.components.parts() {
            match part {
                Part::Acyclic(range) => {
                    for row in range {
                        let sum = rows.gather(row, &residuals[row], digits);
                        digits[row] = modulus.times(W::residue(&sum, modulus), reciprocals[row]);
                        residuals[row] =
                            W::carry(sum, &rows.diagonals[row], digits[row], prime, inverse);
                    }
                }
                Part::Cyclic(number, range) => {
                    digits[range.clone()].fill(0);
                    local.clear();
                    local.extend(range.clone().map(|row| {
                        let sum = rows.gather(row, &residuals[row], digits);
                        modulus.times(W::residue(&sum, modulus), reciprocals[row])
                    }));
                    chain.solve_component(system.plan, number, modulus, &mut local);
                    digits[range.clone()].copy_from_slice(&local);
                    for row in range {
                        let sum = rows.gather(row, &residuals[row], digits);
                        residuals[row] =
                            W::carry(sum, &rows.diagonals[row], digits[row], prime, inverse);
                    }
                }
            }
        }
    }
}
