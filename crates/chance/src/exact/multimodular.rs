//! Fractions that are easier to compute modulo each of many primes than to lift from one.

use dashu_int::UBig;
use gunbai_game::{Limit, Ratio};

use super::System;
use super::reconstruct::{Moduli, fraction};
use super::witness::{with_random_prime, witness_count};
use crate::linear::{Modulus, Prime, Trouble};
use crate::parallel::{cores, in_parallel};

/// `residues` gives those of the same fractions for any prime. Each must be a quotient of products
/// of two of the system's values. The chance that any is wrong is below 2^-100.
pub fn fractions_from_residues(
    system: System,
    residues: impl Fn(Prime) -> Result<Vec<u64>, Trouble> + Sync,
) -> Result<Vec<Ratio>, Limit> {
    let draw = |count: usize| {
        let one = |_| with_random_prime(|prime| Ok((prime.get(), residues(prime)?)));
        let share = |_| (0..count.div_ceil(cores())).map(one).collect::<Result<Vec<_>, _>>();
        let work = count * system.graph.edges.len();
        in_parallel(0..cores(), work, system.budget, share).map(|shares| shares.concat())
    };
    let mut known = draw(1)?;
    // One more makes up for a quotient's being longer than a value.
    let checks = draw(witness_count(system, known[0].1.len()) + 1)?;
    let mut found: Vec<Option<Ratio>> = vec![None; known[0].1.len()];
    loop {
        known.sort_unstable();
        known.dedup();
        let moduli = Moduli::new(known.iter().map(|&(prime, _)| prime), 1);
        for (at, found) in found.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            let residue = moduli.combine(known.iter().map(|(_, values)| &values[at..=at]));
            let (numerator, denominator) = fraction(residue, moduli.product(), system.budget)?;
            let is_confirmed = checks.iter().all(|(prime, values)| {
                let modulus = Modulus::new(*prime);
                modulus.reduce_long(&numerator) == modulus.times(values[at], &denominator % *prime)
            });
            *found = (is_confirmed && denominator != UBig::ZERO)
                .then(|| Ratio::from_parts(numerator, denominator));
        }
        if !found.contains(&None) {
            return Ok(found.into_iter().flatten().collect());
        }
        known.extend(draw(1 + known.len() / 3)?);
    }
}
