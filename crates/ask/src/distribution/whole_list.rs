//! What needs no solver, since every value and its chance is in hand.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;
use gunbai_chance::{Bounds, Outcome, Value};
use gunbai_game::{Budget, Limit, Ratio};
use gunbai_rules::Table;

use super::{Distribute, Distribution, MEAN_DIGITS, Moments, Quantile};
use crate::decimal::square_root;
use crate::figure::Figure;

/// A small chance keeps some digits, for a plot.
const SPARE_BITS: usize = 64;

/// Of one roll of a die.
pub fn of_die(
    question: &Distribute,
    position: String,
    table: &Table,
    budget: &Budget,
) -> Result<Distribution, Limit> {
    let Table { faces, total } = table;
    // Reducing a long fraction takes far longer than rounding it.
    let bits = Some(question.error())
        .filter(|&error| error > 0.0)
        .map(|error| SPARE_BITS + -error.log2() as usize);
    let bits = bits.filter(|&bits| bits < total.bit_len());
    let chance = |weight: &UBig| match bits {
        Some(bits) => {
            Relaxed::from_parts(((weight << bits) / total).max(UBig::ONE).into(), UBig::ONE << bits)
        }
        None => Relaxed::from_parts(weight.clone().into(), total.clone()),
    };
    let (mut outcomes, mut sum, mut settled) =
        (Vec::with_capacity(faces.len()), UBig::ZERO, Vec::new());
    let least_weight = |share: &Ratio| (share * Ratio::from(total.clone())).ceil();
    let mut open = Vec::from_iter(
        question.shares().filter(|_| bits.is_some()).map(|share| (least_weight(&share), share)),
    );
    for (face, weight) in faces {
        budget.check()?;
        sum += weight;
        outcomes.push(Outcome::new((*face).into(), chance(weight).canonicalize(), chance(&sum)));
        let reached = open.extract_if(.., |(least, _)| &*least <= sum.as_ibig());
        settled.extend(
            reached.map(|(_, share)| (share, Quantile::Exact(Value::Finite((*face).into())))),
        );
    }
    let error = bits.map_or(Ratio::ZERO, |bits| Ratio::from_parts(2.into(), UBig::ONE << bits));
    let [below, above, unplaced] = [Ratio::ZERO; 3];
    let found = Distribution::new(
        position,
        gunbai_chance::Distribution { outcomes, below, above, unplaced, error },
    );
    let moments = question.with_moments.then(|| {
        let [mean, square] = [1, 2].map(|power| {
            let terms = faces.iter().map(|(face, weight)| IBig::from(*face).pow(power) * weight);
            Ratio::from_parts(terms.sum(), total.clone())
        });
        let deviation = square_root(&(square - &mean * &mean));
        Moments { mean: Figure::Exact(Value::Finite(mean)), deviation }
    });
    Ok(Distribution { moments, settled, ..found })
}

/// Of a distribution that has no remainder.
pub fn moments(Distribution { outcomes, error, .. }: &Distribution) -> Moments {
    let mean_of = |value: &dyn Fn(&Ratio) -> Ratio| {
        outcomes
            .iter()
            .fold(Ratio::ZERO, |sum, Outcome { score, chance, .. }| sum + value(score) * chance)
    };
    let mean = mean_of(&Ratio::clone);
    let deviation = square_root(&mean_of(&|score| (score - &mean).pow(2)));
    // Each chance is off by at most `error` times itself, but for a floor that is far below the error.
    let ends = [&outcomes[0].score, &outcomes[outcomes.len() - 1].score];
    let margin = error
        * ends.map(|score| score.clone() * score.sign()).into_iter().max().unwrap_or_default();
    let [low, high] = [&mean - &margin, &mean + &margin].map(Value::Finite);
    let mean = if error.is_zero() {
        Figure::Exact(low)
    } else {
        Figure::Between(Bounds { low, high }, MEAN_DIGITS)
    };
    Moments { mean, deviation }
}
