//! In how many ways a pool of dice makes each total.

use std::collections::HashMap;
use std::sync::Arc;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit};

use super::fault::{Fault, MAX_RATIO_BITS};

const MOST_TOTALS: usize = 10_000_000;
/// When the pools that are remembered have more totals than this, they are forgotten.
const REMEMBERED_TOTALS: usize = 1 << 20;

/// Many positions roll the same few pools.
#[derive(Default)]
pub struct Pools {
    known: HashMap<[usize; 3], Arc<[UBig]>>,
    totals: usize,
}

impl Pools {
    /// By the total of the highest `keep` dice, from the least that they can show.
    pub fn weights(
        &mut self,
        [count, sides, keep]: [i64; 3],
        budget: &Budget,
    ) -> Result<(usize, Arc<[UBig]>), Fault> {
        if count < 0 || sides < 1 || keep < 0 {
            let wrong = match () {
                () if count < 0 => format!("roll {count} dice"),
                () if sides < 1 => format!("roll a die of {sides} sides"),
                () => format!("keep {keep} dice"),
            };
            return Err(Fault::rules(format!("one cannot {wrong}")));
        }
        let pool @ [count, sides, keep] =
            [count, sides, keep.min(count)].map(|number| number as usize);
        if let Some(known) = self.known.get(&pool) {
            return Ok((keep, known.clone()));
        }
        let (totals, bits) = (keep.saturating_mul(sides), count as f64 * (sides as f64).log2());
        if totals > MOST_TOTALS || bits > MAX_RATIO_BITS as f64 {
            return Err(Fault::Overflow(
                "overflow: these dice have over 10 million totals, or weights of over 2^20 bits",
            ));
        }
        budget.make_room(totals * (64 + bits as usize / 2))?;
        let weights: Arc<[UBig]> = match keep {
            0 => vec![UBig::from(sides).pow(count)],
            _ if keep == count => sums(count, sides, budget)?,
            _ => highest(count, sides, keep, budget)?,
        }
        .into();
        if self.totals > REMEMBERED_TOTALS {
            *self = Self::default();
        }
        self.totals += weights.len();
        self.known.insert(pool, weights.clone());
        Ok((keep, weights))
    }
}

/// The coefficients of ((1 - x^sides) / (1 - x))^count. Its derivative gives each from three earlier ones.
fn sums(count: usize, sides: usize, budget: &Budget) -> Result<Vec<UBig>, Limit> {
    let (n, s, mut weights) = (count as i64, sides as i64, vec![UBig::ONE]);
    for k in 1..=n * (s - 1) {
        budget.check()?;
        let terms = [(1, n + k - 1), (s, k - s - n * s), (s + 1, n * (s - 1) - k + s + 1)];
        let terms = terms.into_iter().filter(|&(back, _)| back <= k);
        let sum: IBig =
            terms.map(|(back, times)| weights[(k - back) as usize].as_ibig() * times).sum();
        weights.push((sum / k).unsigned_abs());
    }
    Ok(weights)
}

/// By the face of the lowest die that is kept, and by how many dice are above it. Those are a smaller
/// pool of smaller dice, all kept, so Horner's rule adds them up. It takes (keep * sides)^2 steps.
fn highest(count: usize, sides: usize, keep: usize, budget: &Budget) -> Result<Vec<UBig>, Limit> {
    let mut weights = vec![UBig::ZERO; keep * (sides - 1) + 1];
    for face in 1..=sides {
        // The powers of the number of lower faces, from count - keep + 1 up.
        let first = UBig::from(face - 1).pow(count - keep + 1);
        let lower: Vec<UBig> = std::iter::successors(Some(first), |power| Some(power * (face - 1)))
            .take(keep)
            .collect();
        let (mut surplus, mut up_to_face) = (Vec::new(), UBig::from(face).pow(count - keep));
        for (above, places) in binomials(count, keep).into_iter().enumerate().rev() {
            budget.check()?;
            up_to_face *= face;
            let too_few = binomials(count - above, keep - above).into_iter().enumerate();
            let too_few: UBig =
                too_few.map(|(equal, ways)| ways * &lower[keep - 1 - above - equal]).sum();
            surplus = with_one_more(&surplus, sides - face);
            surplus[0] += places * (&up_to_face - too_few);
        }
        weights[keep * (face - 1)..]
            .iter_mut()
            .zip(surplus)
            .for_each(|(weight, ways)| *weight += ways);
    }
    Ok(weights)
}

/// The first few of a row of Pascal's triangle.
fn binomials(row: usize, count: usize) -> Vec<UBig> {
    let mut next = UBig::ONE;
    (0..count)
        .map(|at| {
            let following = &next * (row - at) / (at + 1);
            std::mem::replace(&mut next, following)
        })
        .collect()
}

/// The weights after adding a die of so many sides.
fn with_one_more(weights: &[UBig], sides: usize) -> Vec<UBig> {
    let mut window = UBig::ZERO;
    let weight = |total: usize| {
        let at = |back: usize| weights.get(total.checked_sub(back)?);
        at(1).into_iter().for_each(|entering| window += entering);
        at(sides + 1).into_iter().for_each(|leaving| window -= leaving);
        window.clone()
    };
    (0..if weights.is_empty() { 1 } else { weights.len() + sides }).map(weight).collect()
}
