use std::f64::consts::{LN_10, TAU};

use crate::Hands;

/// More than everyone alive, and few enough that `ln n!` keeps four decimals in an `f64`.
const MAX_PLAYERS: u64 = 10_000_000_000;

/// A probability, held as its logarithm because a stand-off can be as rare as 10^-100000.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probability {
    ln: f64,
}

impl Probability {
    /// The probability; 0 if it is too small for an `f64`.
    pub fn value(self) -> f64 {
        self.ln.exp()
    }

    /// Its decimal logarithm; negative infinity only for what cannot happen.
    pub fn log10(self) -> f64 {
        self.ln / LN_10
    }
}

/// How likely ties are when every player throws uniformly and alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TieOdds {
    /// Only one hand is thrown, or every hand is.
    pub stand_off: Probability,
    /// At least two players share a place.
    pub shared_place: Probability,
}

/// A number of players that [`TieOdds`] does not cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of players must be from 1 to 10,000,000,000")]
pub struct PlayersError;

impl TieOdds {
    /// The odds for 1 to 10^10 players, in O(√players) time.
    ///
    /// The relative error grows with the players: about 10^-10 for 10,000, and 10^-4 at the limit.
    pub fn new(hands: Hands, players: u64) -> Result<Self, PlayersError> {
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(PlayersError);
        }
        let (n, p) = (players as f64, hands.count() as f64);
        let one_hand = (1.0 - n) * p.ln();
        let (stand_off, shared_place) = if players < hands.count() {
            (one_hand, (-ln_all_differ(n, p).exp_m1()).ln())
        } else {
            // Even `p` players who all differ share a place: that is a stand-off.
            let every_hand = ln_every_hand_thrown(n, p);
            ((every_hand + (one_hand - every_hand).exp().ln_1p()).min(0.0), 0.0)
        };
        Ok(Self {
            stand_off: Probability { ln: stand_off },
            shared_place: Probability { ln: shared_place },
        })
    }
}

/// The log of the chance that `n < p` throws all differ: the sum of `ln(1 - i/p)` over `i < n`.
fn ln_all_differ(n: f64, p: f64) -> f64 {
    if n <= 1e5 {
        return (0..n as u32).map(|i| (-f64::from(i) / p).ln_1p()).sum();
    }
    // Three terms of the series. The next is n^5 / 20p^4, below 10^-13 wherever n^2 < 80p;
    // beyond that the chance is under e^-40 and vanishes beside 1.
    let pairs = n * (n - 1.0) / 2.0;
    let squares = pairs * (2.0 * n - 1.0) / 3.0;
    -(pairs / p + squares / (2.0 * p * p) + pairs * pairs / (3.0 * p.powi(3)))
}

/// The log of the chance that `n >= p` throws include every hand.
///
/// That chance is `n! / p^n` times the coefficient of `z^(n-p)` in `g(z)^p`, where
/// `g(z) = (e^z - 1) / z`. Inclusion and exclusion would cancel away every digit of it. Cauchy's
/// integral on the circle through the saddle point does not, and the trapezoid rule gives that
/// integral to rounding error.
fn ln_every_hand_thrown(n: f64, p: f64) -> f64 {
    let expected_missing = p * (n * (-1.0 / p).ln_1p()).exp();
    if expected_missing < 1e-9 {
        // Two hands missing at once are rarer than rounding error.
        return -expected_missing;
    }
    let ln_factor = libm::lgamma(n + 1.0) - n * p.ln();
    let spare = n - p;
    if spare == 0.0 {
        return ln_factor;
    }
    let radius = saddle_point(n / p);
    let (peak, _) = ln_g(radius, 0.0);
    // The rule adds in the coefficients a multiple of `points` away. They fall like a bell curve
    // whose deviation is at most √n.
    let points = (12.0 * n.sqrt()) as u32 + 64;
    let sum: f64 = (0..points)
        .map(|point| {
            let angle = TAU * (f64::from(point) - f64::from(points / 2)) / f64::from(points);
            let (size, phase) = ln_g(radius, angle);
            (p * (size - peak)).exp() * (p * phase - spare * angle).cos()
        })
        .sum();
    ln_factor + p * peak - spare * radius.ln() + (sum / f64::from(points)).ln()
}

/// The `r` with `r / (1 - e^-r) = throws_per_hand`, by bisection.
fn saddle_point(throws_per_hand: f64) -> f64 {
    let (mut low, mut high) = (0.0, throws_per_hand);
    for _ in 0..100 {
        let r: f64 = (low + high) / 2.0;
        if r / -(-r).exp_m1() < throws_per_hand { low = r } else { high = r }
    }
    high
}

/// The real and imaginary parts of `ln g(z)`, for `z` in polar form.
fn ln_g(radius: f64, angle: f64) -> (f64, f64) {
    let (x, y) = (radius * angle.cos(), radius * angle.sin());
    // e^z - 1, arranged to keep its digits when z is tiny.
    let real = x.exp_m1() * y.cos() - 2.0 * (y / 2.0).sin().powi(2);
    let imaginary = x.exp() * y.sin();
    ((real.hypot(imaginary) / radius).ln(), imaginary.atan2(real) - angle)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(p: u64, players: u64) -> TieOdds {
        TieOdds::new(Hands::new(p).unwrap(), players).unwrap()
    }

    #[track_caller]
    fn assert_close(actual: f64, expected: f64, tolerance: f64) {
        assert!((actual - expected).abs() <= tolerance * expected.abs(), "{actual} {expected}");
    }

    #[test]
    fn matches_following_the_number_of_distinct_hands() {
        for p in [3, 5, 7, 31, 101, 499] {
            let mut distinct = vec![0.0; p + 1];
            distinct[0] = 1.0;
            for players in 1..=5000 {
                for k in (1..=p).rev() {
                    let ways = distinct[k] * k as f64 + distinct[k - 1] * (p - k + 1) as f64;
                    distinct[k] = ways / p as f64;
                }
                distinct[0] = 0.0;
                let stand_off = distinct[1] + distinct[p];
                let unshared = if players < p { distinct[players] } else { 0.0 };
                let odds = odds(p as u64, players as u64);
                assert_close(odds.shared_place.value(), 1.0 - unshared, 1e-9);
                if stand_off > 1e-300 {
                    assert_close(odds.stand_off.value(), stand_off, 1e-9);
                }
            }
        }
    }

    #[test]
    fn a_hall_on_infinite_hands_almost_never_ties() {
        let odds = TieOdds::new(Hands::INFINITE, 10_000).unwrap();
        assert_close(odds.shared_place.value(), 2.4997e-5, 1e-4);
        assert_close(odds.stand_off.log10(), -9999.0 * 2e12f64.log10(), 1e-12);
    }

    #[test]
    fn the_series_matches_the_sum() {
        for p in [1e9, 2e12, 9e18] {
            let sum: f64 = (0..200_000).map(|i| (-f64::from(i) / p).ln_1p()).sum();
            assert_close(ln_all_differ(200_000.0, p), sum, 1e-11);
        }
    }

    #[test]
    fn huge_rounds_approach_the_coupon_collectors_limit() {
        let p = 400_000_009f64;
        assert_close(odds(p as u64, (p * p.ln()) as u64).stand_off.value(), (-1f64).exp(), 1e-3);
        assert_eq!(odds(3, MAX_PLAYERS).stand_off.value(), 1.0);
    }

    #[test]
    fn players_out_of_range_are_refused() {
        for players in [0, MAX_PLAYERS + 1] {
            assert_eq!(TieOdds::new(Hands::INFINITE, players), Err(PlayersError));
        }
    }
}
