//! A die with finitely many faces, as the weight of each.

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig, Word};
use gunbai_game::{Budget, Ratio, common_multiple};
use hashbrown::HashMap;

use crate::ir::Comparison;
use crate::runtime::fault::{Fault, MAX_RATIO_BITS};

pub const MOST_FACES: usize = 10_000_000;
/// All the weights of a table together: 1 GiB.
const MOST_BITS: f64 = (8u64 << 30) as f64;
/// Operations on weights. So many take about a minute.
const MOST_WORK: f64 = 2e9;
/// Beyond this many runs in both dice, one long multiplication is quicker than a pass for each.
const MOST_RUNS: usize = 48;
/// A pass takes as long for one face as multiplying so many pairs of words.
const WORDS_A_PASS: usize = 60;
/// Beyond this many terms in its recurrence, a power is found sooner by squaring.
const MOST_TERMS: usize = 200;

/// A face and its weight.
pub type Face = (i64, UBig);

/// The faces are ascending. The weights are positive, and have no common factor.
#[derive(PartialEq, Eq, Hash)]
pub struct Table {
    pub faces: Vec<Face>,
    pub total: UBig,
}

impl Table {
    /// From faces in any order, which may repeat.
    pub fn new(mut faces: Vec<Face>) -> Result<Self, Fault> {
        faces.retain(|(_, weight)| !weight.is_zero());
        faces.sort_by_key(|&(face, _)| face);
        faces.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += &later.1;
            }
            is_same
        });
        let Some((_, first)) = faces.first() else {
            return Err(Fault::rules("nothing can be drawn: there is no weight above 0"));
        };
        let mut common = first.clone();
        // The two ends of a sum of dice mostly have no common factor, and neighbours have a long one.
        for (_, weight) in faces.iter().rev() {
            if common.is_one() {
                break;
            }
            common = common.gcd(weight);
        }
        if !common.is_one() {
            faces.iter_mut().for_each(|(_, weight)| *weight /= &common);
        }
        Ok(Self { total: faces.iter().map(|(_, weight)| weight).sum(), faces })
    }

    pub fn constant(value: i64) -> Self {
        Self { faces: vec![(value, UBig::ONE)], total: UBig::ONE }
    }

    /// The faces from 1 to `sides`.
    pub fn uniform(sides: i64, budget: &Budget) -> Result<Self, Fault> {
        if sides < 1 {
            return Err(Fault::rules(format!("one cannot roll a die of {sides} sides")));
        }
        make_room(sides as f64, 1.0, budget)?;
        Self::new((1..=sides).map(|face| (face, UBig::ONE)).collect())
    }

    /// One of `parts` is rolled, in proportion to its weight.
    pub fn mixture(parts: &[(&Self, &UBig)], budget: &Budget) -> Result<Self, Fault> {
        let common = common_multiple(parts.iter().map(|(part, _)| &part.total));
        let count = parts.iter().map(|(part, _)| part.faces.len() as f64).sum();
        make_room(count, common.bit_len() as f64, budget)?;
        let scaled = parts.iter().flat_map(|&(part, weight)| {
            let factor = &common / &part.total * weight;
            part.faces.iter().map(move |(face, own)| (*face, own * &factor))
        });
        Self::new(scaled.collect())
    }

    pub fn low(&self) -> i64 {
        self.faces[0].0
    }

    pub fn high(&self) -> i64 {
        self.faces[self.faces.len() - 1].0
    }

    pub fn chance(&self, weight: &UBig) -> Ratio {
        Ratio::from_parts(weight.clone().into(), self.total.clone())
    }

    /// Of any function of two rolls. It takes a step for each pair of faces.
    pub fn combined(
        &self,
        other: &Self,
        function: impl Fn(i64, i64) -> Result<i64, Fault>,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        Self::new(pairwise(&self.faces, &other.faces, function, budget)?)
    }

    pub fn scaled(&self, factor: i64) -> Result<Self, Fault> {
        let scaled = |(face, weight): &Face| Some((face.checked_mul(factor)?, weight.clone()));
        Self::new(self.faces.iter().map(scaled).collect::<Option<_>>().ok_or_else(Fault::overflow)?)
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self, Fault> {
        let count = (self.faces.len() as f64 * other.faces.len() as f64)
            .min(span(&self.faces) + span(&other.faces) + 1.0);
        make_room(count, self.bits() + other.bits(), budget)?;
        Self::new(convolve(&self.faces, &other.faces, budget)?)
    }

    /// The greater of two rolls.
    pub fn greater(&self, other: &Self) -> Result<Self, Fault> {
        let own = ranked(self, other)
            .map(|(face, weight, [less, equal])| (face, weight * (less + equal)));
        let others = ranked(other, self).map(|(face, weight, [less, _])| (face, weight * less));
        Self::new(own.chain(others).collect())
    }

    /// 1 where a roll compares so with one of `other`, and otherwise 0.
    pub fn compared(&self, comparison: Comparison, other: &Self) -> Result<Self, Fault> {
        let mut weights = [UBig::ZERO, UBig::ZERO];
        for (_, weight, [less, equal]) in ranked(self, other) {
            let greater = &other.total - &less - &equal;
            for (others, sign) in [(less, 1), (equal, 0), (greater, -1)] {
                weights[usize::from(comparison.holds(sign, 0))] += weight * others;
            }
        }
        Self::new((0..).zip(weights).collect())
    }

    /// The total of `count` rolls.
    pub fn repeated(&self, count: u64, budget: &Budget) -> Result<Self, Fault> {
        let times = i64::try_from(count).map_err(|_| Fault::overflow())?;
        let (least, _) = (self.low().checked_mul(times))
            .zip(self.high().checked_mul(times))
            .ok_or_else(Fault::overflow)?;
        let (dense, bits) = (count as f64 * span(&self.faces) + 1.0, count as f64 * self.bits());
        let faces = dense.min(multisets(count, self.faces.len()));
        if count == 0 || self.faces.len() == 1 {
            return Ok(Self::constant(least));
        }
        make_room(faces, bits, budget)?;
        if dense <= MOST_FACES as f64
            && let Some(weights) = self.power_by_recurrence(times, budget)?
        {
            return Self::new(
                (0..).zip(weights).map(|(at, weight)| (least + at, weight)).collect(),
            );
        }
        let half = self.repeated(count / 2, budget)?;
        let even = half.plus(&half, budget)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, budget) }
    }

    /// The coefficients of F = P^n, where P has the weights for its own. With Q = (1 - x) P, which has
    /// two terms for each run of equal weights, Q (1 - x) F' = n (Q' (1 - x) + Q) F. That gives each
    /// coefficient from a few earlier ones: from three, for an ordinary die.
    fn power_by_recurrence(&self, n: i64, budget: &Budget) -> Result<Option<Vec<UBig>>, Fault> {
        // By how far back a term looks: its coefficients in Q (1 - x), and in x (Q' (1 - x) + Q).
        let mut terms = HashMap::<i64, [IBig; 2]>::new();
        for run in runs(&self.faces) {
            let (start, weight) = (run[0].0 - self.low(), run[0].1.as_ibig());
            for (at, q) in [(start, weight.clone()), (start + run.len() as i64, -weight)] {
                for (back, a, b) in [(at, 1, at), (at + 1, -1, 1 - at)] {
                    let term = terms.entry(back).or_default();
                    term[0] += &q * a;
                    term[1] += &q * b;
                }
            }
            if terms.len() > MOST_TERMS {
                return Ok(None);
            }
        }
        terms.retain(|&back, [a, b]| back > 0 && !(a.is_zero() && b.is_zero()));
        let terms = Vec::from_iter(terms.into_iter().map(|(back, [a, b])| (back, a, b * n)));
        let first = &self.faces[0].1;
        let mut weights = vec![first.pow(n as usize)];
        for k in 1..=n * (self.high() - self.low()) {
            budget.check()?;
            let mut sum = IBig::ZERO;
            for (back, a, b) in terms.iter().filter(|(back, ..)| *back <= k) {
                sum += weights[(k - back) as usize].as_ibig() * (b - a * (k - back));
            }
            weights.push(sum.unsigned_abs() / (first * k.unsigned_abs()));
        }
        Ok(Some(weights))
    }

    /// The total of the highest `keep` of `count` rolls, where 0 < `keep` < `count`.
    ///
    /// It goes by the lowest face that is kept, and by how many dice are above that. Those are all kept,
    /// so Horner's rule adds them up. An ordinary die takes (keep * sides)^2 steps.
    pub fn highest(&self, keep: u64, count: u64, budget: &Budget) -> Result<Self, Fault> {
        let (kept, sides) = (keep as f64, self.faces.len() as f64);
        let faces = (kept * span(&self.faces) + 1.0).min(multisets(keep, self.faces.len()));
        make_room(faces, count as f64 * self.bits(), budget)?;
        check_work(sides * (kept - 1.0) * faces * runs(&self.faces).count() as f64 / 4.0)?;
        let (dropped, places) = ((count - keep) as usize, binomials(count, keep - 1));
        let (mut totals, mut below) = (HashMap::<i64, UBig>::new(), UBig::ZERO);
        for (at, (face, weight)) in self.faces.iter().enumerate() {
            let excess =
                |(higher, weight): &Face| Some((higher.checked_sub(*face)?, weight.clone()));
            let higher = self.faces[at + 1..].iter().take_while(|_| keep > 1).map(excess);
            let higher: Vec<Face> = higher.collect::<Option<_>>().ok_or_else(Fault::overflow)?;
            // Of `rest` dice that are no higher than the face: in how many ways at most `dropped` are lower,
            // and in how many one more die makes that too many.
            let up_to = &below + weight;
            let (mut ways, mut too_low) = (up_to.pow(dropped), below.pow(dropped + 1));
            let mut surplus = Vec::new();
            for (rest, places) in (dropped + 1..).zip(places.iter().rev()) {
                budget.check()?;
                ways = ways * &up_to - &too_low;
                too_low = too_low * weight * rest / (rest - dropped);
                surplus = convolve(&surplus, &higher, budget)?;
                surplus.insert(0, (0, places * &ways));
            }
            for (more, ways) in surplus {
                let total = i128::from(*face) * i128::from(keep) + i128::from(more);
                *totals.entry(total.try_into().map_err(|_| Fault::overflow())?).or_default() +=
                    ways;
            }
            below = up_to;
        }
        Self::new(totals.into_iter().collect())
    }

    fn bits(&self) -> f64 {
        self.total.to_f64().value().log2().min(self.total.bit_len() as f64)
    }
}

/// A row of Pascal's triangle, from 0 to `last`.
pub fn binomials(row: u64, last: u64) -> Vec<UBig> {
    let mut all = vec![UBig::ONE];
    (0..last).for_each(|at| all.push(&all[at as usize] * row.saturating_sub(at) / (at + 1)));
    all
}

/// About how many ways `count` dice can fall, whatever their order. It stops counting at a trillion.
pub fn multisets(count: u64, faces: usize) -> f64 {
    let (count, bars) = (count as f64, faces as f64 - 1.0);
    let mut ways = 1.0;
    for at in 1..=count.min(bars) as u64 {
        ways *= (count.max(bars) + at as f64) / at as f64;
        if ways > 1e12 {
            break;
        }
    }
    ways.round()
}

fn make_room(faces: f64, bits: f64, budget: &Budget) -> Result<(), Fault> {
    if faces > MOST_FACES as f64 || bits > MAX_RATIO_BITS as f64 || faces * bits > MOST_BITS {
        return Err(Fault::Overflow(
            "overflow: these dice have over 10 million totals, or weights of over 2^20 bits or 1 GiB in all",
        ));
    }
    Ok(budget.make_room((faces * (64.0 + bits / 4.0)) as usize)?)
}

fn check_work(steps: f64) -> Result<(), Fault> {
    match steps > MOST_WORK {
        true => {
            Err(Fault::Overflow("overflow: these dice would take over 2 billion steps to add up"))
        }
        false => Ok(()),
    }
}

fn span(faces: &[Face]) -> f64 {
    faces.last().map_or(0.0, |last| last.0.abs_diff(faces[0].0) as f64)
}

/// Consecutive faces of one weight.
fn runs(faces: &[Face]) -> impl Iterator<Item = &[Face]> {
    faces.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1)
}

/// Each face of `table` with its weight, and the weights of the faces of `other` below it and equal to it.
fn ranked<'a>(
    table: &'a Table,
    other: &'a Table,
) -> impl Iterator<Item = (i64, &'a UBig, [UBig; 2])> {
    let (mut others, mut less) = (other.faces.iter().peekable(), UBig::ZERO);
    table.faces.iter().map(move |(face, weight)| {
        while let Some((_, lower)) = others.next_if(|(other, _)| other < face) {
            less += lower;
        }
        let equal = others.peek().filter(|(other, _)| other == face);
        (*face, weight, [less.clone(), equal.map(|(_, equal)| equal.clone()).unwrap_or_default()])
    })
}

fn pairwise(
    a: &[Face],
    b: &[Face],
    function: impl Fn(i64, i64) -> Result<i64, Fault>,
    budget: &Budget,
) -> Result<Vec<Face>, Fault> {
    // A look-up in a map takes as long as ten operations on weights.
    check_work(10.0 * a.len() as f64 * b.len() as f64)?;
    let mut weights = HashMap::<i64, UBig>::new();
    for (x, own) in a {
        budget.check()?;
        for (y, other) in b {
            *weights.entry(function(*x, *y)?).or_default() += own * other;
        }
        if weights.len() > MOST_FACES {
            make_room(weights.len() as f64, 1.0, budget)?;
        }
    }
    let mut faces = Vec::from_iter(weights);
    faces.sort_unstable_by_key(|&(face, _)| face);
    Ok(faces)
}

/// The weights of the sum of two rolls.
fn convolve(a: &[Face], b: &[Face], budget: &Budget) -> Result<Vec<Face>, Fault> {
    let sum = |x: i64, y: i64| x.checked_add(y).ok_or_else(Fault::overflow);
    let size = span(a) + span(b) + 1.0;
    if size > (4.0 * a.len() as f64 * b.len() as f64).min(MOST_FACES as f64) {
        return pairwise(a, b, sum, budget);
    }
    let least = sum(a[0].0, b[0].0)?;
    sum(a[a.len() - 1].0, b[b.len() - 1].0)?;
    let passes = |one: &[Face], other: &[Face]| runs(one).count() * other.len();
    let (long, short) = if passes(b, a) <= passes(a, b) { (a, b) } else { (b, a) };
    // For each face of `long`, a pass takes an allocation, and the multiplication a step for each pair of words.
    let (count, stride) = (runs(short).count(), stride(long, short));
    let is_multiplied = count > MOST_RUNS
        || (stride * stride) as f64 * span(short) < (WORDS_A_PASS * (count - 1)) as f64;
    let weights = match is_multiplied {
        true => by_kronecker(long, short, size as usize, stride),
        false => by_runs(long, short, size as usize, budget)?,
    };
    let faces = (0..).zip(weights).map(|(at, weight)| (least + at, weight));
    Ok(faces.filter(|(_, weight)| !weight.is_zero()).collect())
}

/// For each run of `short`, a window slides along `long`.
fn by_runs(
    long: &[Face],
    short: &[Face],
    size: usize,
    budget: &Budget,
) -> Result<Vec<UBig>, Fault> {
    let (mut sums, place) = (vec![UBig::ZERO; size], |face: i64| (face - long[0].0) as usize);
    for run in runs(short) {
        budget.check()?;
        let (sums, weight) = (&mut sums[(run[0].0 - short[0].0) as usize..], &run[0].1);
        let mut add = |at: usize, term: &UBig| match weight.is_one() {
            true => sums[at] += term,
            false => sums[at] += term * weight,
        };
        if run.len() == 1 {
            long.iter().for_each(|(face, own)| add(place(*face), own));
            continue;
        }
        let (mut entering, mut leaving) = (long.iter().peekable(), long.iter().peekable());
        let mut window = UBig::ZERO;
        for at in 0..span(long) as usize + run.len() {
            if let Some((_, own)) = entering.next_if(|(face, _)| place(*face) == at) {
                window += own;
            }
            if let Some((_, own)) = leaving.next_if(|(face, _)| place(*face) + run.len() == at) {
                window -= own;
            }
            add(at, &window);
        }
    }
    Ok(sums)
}

/// Kronecker substitution: each die's weights are the digits of one number, and the two are multiplied.
fn by_kronecker(a: &[Face], b: &[Face], size: usize, stride: usize) -> Vec<UBig> {
    let packed = |faces: &[Face]| {
        let mut words = vec![0; (span(faces) as usize + 1) * stride];
        for (face, weight) in faces {
            let own = weight.as_words();
            words[(face - faces[0].0) as usize * stride..][..own.len()].copy_from_slice(own);
        }
        UBig::from_words(&words)
    };
    (packed(a) * packed(b)).as_words().chunks(stride).take(size).map(UBig::from_words).collect()
}

/// How many words hold any weight of the sum.
fn stride(a: &[Face], b: &[Face]) -> usize {
    let bits = |faces: &[Face]| faces.iter().map(|(_, weight)| weight.bit_len()).max().unwrap_or(0);
    (bits(a) + bits(b) + a.len().min(b.len()).bit_len()).div_ceil(Word::BITS as usize)
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    /// The twin's dice are too small for most ways of adding them up.
    #[test]
    fn large_sums_are_those_of_adding_pair_by_pair() {
        let (mut random, budget) = (SmallRng::seed_from_u64(1), &Budget::default());
        let add = |a: &Table, b: &Table| a.combined(b, |x, y| Ok(x + y), budget).unwrap();
        for _ in 0..150 {
            let [a, b] = [(); 2].map(|()| {
                let (gap, run, shift) = (
                    random.random_range(1..30),
                    random.random_range(1..9),
                    random.random_range(0..300),
                );
                let face = |at: i64| {
                    (
                        at + at / run * (gap / 10) * gap - 7,
                        UBig::from((at / run * 37 % 11 + 1) as u64) << shift,
                    )
                };
                let faces = (0..random.random_range(1..140)).map(face).chain([(-8, UBig::ONE)]);
                Table::new(faces.collect()).unwrap()
            });
            assert!(a.plus(&b, budget).unwrap() == add(&a, &b));
            assert!(a.repeated(3, budget).unwrap() == add(&add(&a, &a), &a));
        }
    }
}
