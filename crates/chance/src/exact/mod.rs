//! Exact values of a Markov chain, which is the graph once its choices are fixed, by Dixon's p-adic
//! lifting and rational reconstruction.
//!
//! Digits in base p are lifted on every core, each with its own prime, until they spell a fraction that
//! other, random primes confirm. Each digit takes one pass over the factored equations.

mod acyclic;
mod lifting;
mod multimodular;
mod reconstruct;
mod rows;
mod system;
mod witness;

use dashu_int::{IBig, UBig};
use gunbai_game::{Limit, Ratio};

pub use self::acyclic::acyclic_fractions;
use self::lifting::Lifting;
pub use self::multimodular::fractions_from_residues;
use self::reconstruct::{Moduli, fraction};
use self::rows::{Rows, Whole};
pub use self::system::System;
pub use self::witness::{residues, with_random_prime, witnesses};
use crate::linear::Modulus;
use crate::parallel::{cores, in_parallel};

/// The values of live `roots`, which the plan covers. The chance that any is wrong is below 2^-100.
/// `None` if `most_digits` on each core are too few.
pub fn fractions(
    system: System,
    roots: &[u32],
    most_digits: usize,
) -> Result<Option<Vec<Ratio>>, Limit> {
    match Rows::<i64>::new(system)? {
        Some(rows) => lift(system, &rows, roots, most_digits),
        None => {
            lift(system, &Rows::<IBig>::new(system)?.expect("anything fits"), roots, most_digits)
        }
    }
}

fn lift<W: Whole>(
    system: System,
    rows: &Rows<W>,
    roots: &[u32],
    most_digits: usize,
) -> Result<Option<Vec<Ratio>>, Limit> {
    let at_roots = |values: &[u64]| Vec::from_iter(roots.iter().map(|&root| values[root as usize]));
    let checks = witnesses(system, roots.len(), |weights, values| {
        (weights.arithmetic.value, at_roots(values))
    })?;
    let checks: Vec<_> =
        checks.into_iter().map(|(prime, values)| (Modulus::new(prime), values)).collect();

    let work = system.graph.edges.len();
    let start = |_| with_random_prime(|prime| Lifting::new(system, rows, roots, prime));
    let mut liftings = in_parallel(0..cores(), work, system.budget, start)?;
    liftings.sort_by_key(Lifting::prime);
    liftings.dedup_by_key(|lifting| lifting.prime());

    let mut found: Vec<Option<Ratio>> = vec![None; roots.len()];
    let mut digits = 0;
    while found.contains(&None) && digits < most_digits {
        // Growing by a share keeps both the digits to spare and the failed tries within a constant.
        let more = 1 + digits / 6;
        digits += more;
        in_parallel(&mut liftings, work * more, system.budget, |lifting| lifting.advance(more))?;
        let moduli = Moduli::new(liftings.iter().map(Lifting::prime), digits);
        for (root, found) in found.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            let residue = moduli.combine(liftings.iter().map(|lifting| lifting.digits_of(root)));
            let (numerator, denominator) = fraction(residue, moduli.product(), system.budget)?;
            let is_confirmed = checks.iter().all(|(modulus, values)| {
                modulus.reduce_long(&numerator)
                    == modulus.times(values[root], &denominator % modulus.value)
            });
            if is_confirmed && denominator != UBig::ZERO {
                *found = Some(Ratio::from_parts(numerator, denominator));
                liftings.iter_mut().for_each(|lifting| lifting.forget(root));
            }
        }
    }
    Ok(found.into_iter().collect())
}
