//! Exact values of a graph without cycles, whose denominators are made of a few primes, as those of dice
//! and decimals are. A value is then an integer over powers of those primes, so nothing needs reducing,
//! and decisions are compared exactly however close they are.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit, Ratio};

use crate::graph::{Edge, Graph, Label, Owner, Status};

const MOST_PRIMES: usize = 8;
/// One node in so many has common factors taken out, and so has each after it for as long as that pays.
/// A short fraction then stays short, and a long one wastes little time.
const REDUCED_EVERY: usize = 61;

type Exponents = [u32; MOST_PRIMES];

#[derive(Clone, Default)]
struct Fraction {
    numerator: IBig,
    exponents: Exponents,
}

#[derive(Default)]
struct Primes(Vec<u64>);

/// The values of live `roots`; it sets the best choices too. In `order`, each live node comes after
/// all that it leads to. `None` if the graph does not suit.
pub fn acyclic_fractions(
    graph: &mut Graph,
    labels: &[Label],
    order: &[u32],
    roots: &[u32],
    budget: &Budget,
) -> Result<Option<Vec<Ratio>>, Limit> {
    // How many edges still need each value. It is dropped after the last.
    let mut readers = vec![0u32; graph.nodes.len()];
    roots.iter().for_each(|&root| readers[root as usize] += 1);
    for (id, edge) in
        order.iter().flat_map(|&id| graph.edges(id).iter().map(move |edge| (id, edge)))
    {
        if edge.target == id
            || matches!(graph.node(edge.target).status, Status::Endless | Status::Unbounded)
        {
            return Ok(None);
        }
        readers[edge.target as usize] += 1;
    }
    let mut primes = Primes::default();
    let weigh = |label: &Label| {
        let (probability, gain) = label.weight();
        Some([primes.fraction(probability)?, primes.fraction(gain)?])
    };
    let Some(weights) = labels.iter().map(weigh).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };

    // Nodes share a pool of values, of which the first two are 0 and 1.
    let mut slots: Vec<u32> = graph.ids().map(|id| graph.is_worth_one(id).into()).collect();
    let one = Fraction { numerator: IBig::ONE, ..Fraction::default() };
    let (mut pool, mut free) = (vec![Fraction::default(), one.clone()], Vec::new());
    let mut does_reducing_pay = false;
    for (at, &id) in order.iter().enumerate() {
        budget.check()?;
        let terms = |&Edge { target, label }: &Edge| {
            let [probability, gain] = &weights[label as usize];
            [(probability, &pool[slots[target as usize] as usize]), (gain, &one)]
        };
        let (owner, edges) = (graph.node(id).owner, graph.edges(id));
        let (mut value, chosen) = match owner {
            Owner::Chance => (primes.sum(edges.iter().flat_map(terms)), 0),
            _ => {
                let options = edges.iter().map(|edge| primes.sum(terms(edge).into_iter())).zip(0..);
                options
                    .reduce(
                        |best, next| {
                            if primes.prefers(owner, &next.0, &best.0) { next } else { best }
                        },
                    )
                    .expect("it has an edge")
            }
        };
        for &Edge { target, .. } in edges {
            readers[target as usize] -= 1;
            free.extend(
                Some(slots[target as usize])
                    .filter(|&slot| slot > 1 && readers[target as usize] == 0),
            );
        }
        if does_reducing_pay || at % REDUCED_EVERY == 0 {
            let before = value.numerator.bit_len();
            primes.reduce(&mut value);
            does_reducing_pay = value.numerator.bit_len() <= (before / 2).max(128);
        }
        let slot = free.pop().unwrap_or_else(|| {
            pool.push(Fraction::default());
            pool.len() as u32 - 1
        });
        (pool[slot as usize], slots[id as usize], graph.node_mut(id).chosen) =
            (value, slot, chosen);
    }
    let ratio = |&root: &u32| {
        let Fraction { numerator, exponents } = pool[slots[root as usize] as usize].clone();
        budget
            .check()
            .map(|()| Ratio::from_parts(numerator, primes.power(exponents).unsigned_abs()))
    };
    roots.iter().map(ratio).collect::<Result<_, _>>().map(Some)
}

impl Primes {
    /// `None` if its denominator brings too many new primes.
    fn fraction(&mut self, ratio: Ratio) -> Option<Fraction> {
        let (numerator, mut rest) = ratio.into_parts();
        let mut exponents = Exponents::default();
        for (at, exponent) in exponents.iter_mut().enumerate() {
            if rest.is_one() {
                break;
            }
            if at == self.0.len() {
                let small = (2..1000u64).find(|&divisor| &rest % divisor == 0);
                self.0.push(small.or_else(|| {
                    Some(machine_factor::factorize(u64::try_from(&rest).ok()?).factors[0])
                })?);
            }
            *exponent = rest.remove(&self.0[at].into())? as u32;
        }
        rest.is_one().then_some(Fraction { numerator, exponents })
    }

    #[inline]
    fn power(&self, exponents: Exponents) -> IBig {
        let powers = self.0.iter().zip(exponents).filter(|&(_, exponent)| exponent > 0);
        powers.fold(IBig::ONE, |product, (&prime, exponent)| match prime.checked_pow(exponent) {
            Some(word) => product * word,
            None => product * IBig::from(prime).pow(exponent as usize),
        })
    }

    /// Of products, each of a short fraction and any other.
    #[inline]
    fn sum<'a>(
        &self,
        terms: impl Iterator<Item = (&'a Fraction, &'a Fraction)> + Clone,
    ) -> Fraction {
        let terms = terms.filter(|(a, b)| !a.numerator.is_zero() && !b.numerator.is_zero());
        let own = |(a, b): (&Fraction, &Fraction), at: usize| a.exponents[at] + b.exponents[at];
        let widest = |all: Exponents, term| std::array::from_fn(|at| all[at].max(own(term, at)));
        let exponents = terms.clone().fold(Exponents::default(), widest);
        let scaled = |term @ (a, b): (&Fraction, &Fraction)| {
            self.power(std::array::from_fn(|at| exponents[at] - own(term, at)))
                * &a.numerator
                * &b.numerator
        };
        Fraction {
            numerator: terms.map(scaled).reduce(|a, b| a + b).unwrap_or_default(),
            exponents,
        }
    }

    fn prefers(&self, owner: Owner, a: &Fraction, b: &Fraction) -> bool {
        let scaled = |own: &Fraction, other: &Fraction| {
            self.power(std::array::from_fn(|at| {
                other.exponents[at].saturating_sub(own.exponents[at])
            })) * &own.numerator
        };
        let order = if a.exponents == b.exponents {
            a.numerator.cmp(&b.numerator)
        } else {
            scaled(a, b).cmp(&scaled(b, a))
        };
        if owner == Owner::Min { order.is_lt() } else { order.is_gt() }
    }

    fn reduce(&self, fraction: &mut Fraction) {
        let (sign, mut size) = std::mem::take(&mut fraction.numerator).into_parts();
        for (&prime, exponent) in self.0.iter().zip(&mut fraction.exponents) {
            if *exponent > 0 && !size.is_zero() && &size % prime == 0 {
                let removed = size.remove(&prime.into()).unwrap_or(0);
                size *= UBig::from(prime).pow(removed.saturating_sub(*exponent as usize));
                *exponent = exponent.saturating_sub(removed as u32);
            }
        }
        fraction.numerator = IBig::from_parts(sign, size);
    }
}
