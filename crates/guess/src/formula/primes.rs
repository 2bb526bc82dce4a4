//! Prime factors, from a sieve for the small numbers that a search meets over and over.

use std::sync::LazyLock;

const SIEVED: usize = 1 << 16;
/// Counting the primes up to this takes about a second.
const LARGEST_COUNTED: u64 = 1_000_000_000_000;

struct Sieve {
    least_factors: Vec<u16>,
    prime_counts: Vec<u16>,
}

static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    let (mut least_factors, mut prime_counts) = (vec![0; SIEVED], vec![0; SIEVED]);
    for number in 2..SIEVED {
        let is_prime = least_factors[number] == 0;
        prime_counts[number] = prime_counts[number - 1] + u16::from(is_prime);
        for multiple in (number..SIEVED).step_by(number).take_while(|_| is_prime) {
            if least_factors[multiple] == 0 {
                least_factors[multiple] = number as u16;
            }
        }
    }
    Sieve { least_factors, prime_counts }
});

#[derive(Default)]
pub struct Factors {
    pub count: u32,
    pub distinct: u32,
    pub least: u64,
    pub greatest: u64,
}

impl Factors {
    fn add(&mut self, prime: u64, power: u32, is_new: bool) {
        self.least = if self.count == 0 { prime } else { self.least.min(prime) };
        self.greatest = self.greatest.max(prime);
        self.count += power;
        self.distinct += u32::from(is_new);
    }
}

pub fn factors(mut number: u64) -> Option<Factors> {
    let mut found = Factors::default();
    if number >= SIEVED as u64 {
        let all = machine_factor::factorize(number);
        (0..all.len).for_each(|at| found.add(all.factors[at], all.powers[at].into(), true));
        return Some(found);
    }
    while number > 1 {
        let prime = SIEVE.least_factors[number as usize].into();
        found.add(prime, 1, prime != found.greatest);
        number /= prime;
    }
    Some(found)
}

/// Beyond the sieve it is Lucy's form of Legendre's method, in O(n^(3/4)).
pub fn count_up_to(n: u64) -> Option<u64> {
    if n < SIEVED as u64 {
        return Some(SIEVE.prime_counts[n as usize].into());
    }
    let root = (n <= LARGEST_COUNTED).then(|| n.isqrt())? as usize;
    // How many numbers are left of those from 2 to `i`, and of those from 2 to `n / i`.
    let mut small: Vec<u64> = (0..=root as u64).map(|i| i.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=root as u64).map(|i| n / i.max(1) - 1).collect();
    for prime in 2..=root {
        let before = small[prime - 1];
        if small[prime] == before {
            continue;
        }
        for i in 1..=(n / (prime as u64).pow(2)).min(root as u64) as usize {
            let product = i as u64 * prime as u64;
            let is_large = product <= root as u64;
            let left =
                if is_large { large[product as usize] } else { small[(n / product) as usize] };
            large[i] -= left - before;
        }
        for i in (prime.saturating_mul(prime)..=root).rev() {
            small[i] -= small[i / prime] - before;
        }
    }
    Some(large[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_of_the_sieves_end_agree_with_trial_division() {
        let mut primes = 0;
        for number in 1..SIEVED as u64 + 600 {
            let (mut rest, mut divisor, mut all) = (number, 2, Vec::new());
            while rest > 1 {
                match rest % divisor {
                    0 => {
                        all.push(divisor);
                        rest /= divisor;
                    }
                    _ if divisor * divisor > rest => divisor = rest,
                    _ => divisor += 1,
                }
            }
            primes += u64::from(all.len() == 1);
            let found = factors(number).unwrap();
            assert_eq!(found.count as usize, all.len());
            all.dedup();
            assert_eq!(found.distinct as usize, all.len());
            assert_eq!(found.least, all.first().copied().unwrap_or(0));
            assert_eq!(found.greatest, all.last().copied().unwrap_or(0));
            assert_eq!(count_up_to(number), Some(primes));
        }
        assert_eq!(count_up_to(1_000_000_000), Some(50_847_534));
    }
}
