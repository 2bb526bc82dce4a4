//! Testing equalities between exact values by their residues.

use dashu_int::ops::BitTest;
use gunbai_game::Limit;

use super::System;
use crate::graph::Label;
use crate::linear::{Chain, Modulus, Prime, Trouble, Weights};
use crate::parallel::{cores, in_parallel};

/// The promised 100 bits, and 10 for the tries at one answer, of which there are under 1,024.
const SURE_BITS: f64 = 110.0;
/// Of the 2^55 primes that can be drawn, at least half leave every pivot standing.
const POOL_BITS: f64 = 54.0;

/// Every node's value modulo `prime`; 0 for a live node that the plan leaves out.
pub fn residues(system: System, prime: Prime) -> Result<(Weights<Modulus>, Vec<u64>), Trouble> {
    let System { graph, labels, plan, budget } = system;
    let weights = Weights::new(Modulus::new(prime.get()), labels, budget)?;
    let mut values = weights.given(graph, budget)?;
    Chain::new(graph, plan, &weights, budget)?.solve(
        graph,
        plan,
        &weights,
        &mut values,
        &[],
        budget,
    )?;
    Ok((weights, values))
}

/// What `read` takes from the residues modulo each of some fresh random primes. They are so many
/// that any of `claims` false equalities holds for all of them with a chance below 2^-100.
pub fn witnesses<T: Send>(
    system: System,
    claims: usize,
    read: impl Fn(&Weights<Modulus>, &[u64]) -> T + Sync,
) -> Result<Vec<T>, Limit> {
    let count = witness_count(system, claims);
    let mut found = Vec::new();
    while found.len() < count {
        let witness = |_| {
            with_random_prime(|prime| residues(system, prime))
                .map(|(weights, values)| read(&weights, &values))
        };
        found.extend(in_parallel(
            0..cores().min(count - found.len()),
            system.graph.edges.len(),
            system.budget,
            witness,
        )?);
    }
    Ok(found)
}

pub fn witness_count(system: System, claims: usize) -> usize {
    // A false equality is a nonzero integer, and only the primes that divide it are deceived.
    let deceived = difference_bits(system) / 61.0;
    let bits_each = (POOL_BITS - deceived.log2()).max(1.0);
    ((SURE_BITS + (claims.max(1) as f64).log2()) / bits_each).ceil() as usize
}

/// Tries primes until one divides no denominator and no pivot, as nearly every one does.
pub fn with_random_prime<T>(attempt: impl Fn(Prime) -> Result<T, Trouble>) -> Result<T, Limit> {
    loop {
        match attempt(Prime::random()) {
            Ok(result) => return Ok(result),
            Err(Trouble::Limit(limit)) => return Err(limit),
            Err(Trouble::Unsuited) => {}
        }
    }
}

/// Bounds the length of the difference between a value and a fraction that it is compared with.
///
/// Clearing a row's denominators makes it no longer than all its labels together, so by Hadamard's
/// inequality a value's numerator and denominator are no longer than all edges' labels together.
/// A candidate is under twice as long, or lifting would have ended before it.
fn difference_bits(system: System) -> f64 {
    let bits = |label: &Label| {
        let (probability, gain) = label.weight();
        probability.denominator().bit_len()
            + gain.numerator().bit_len()
            + gain.denominator().bit_len()
            + 2
    };
    let longest = system.labels.iter().map(bits).max().unwrap_or(0);
    4.0 * longest as f64 * system.graph.edges.len() as f64 + 4096.0
}
