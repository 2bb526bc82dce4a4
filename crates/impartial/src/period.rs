use crate::heaps::ProvedPeriod;

/// A proved period, with what it is a period of. The winners often repeat sooner than the Grundy
/// values do, so one must not be taken for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    /// The Grundy values repeat.
    Grundy(ProvedPeriod),
    /// The winners repeat.
    Winners(ProvedPeriod),
}

/// A match shorter than this, or than an eighth of the values, is too easily luck.
const LEAST_EVIDENCE: usize = 8;

/// A pattern that a list of values shows: `values[n + length] == values[n] + step` for every `n`
/// from `start` to the end of the list. It is observed, and not proved to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObservedPeriod {
    /// The index from which it holds.
    pub start: usize,
    /// The period.
    pub length: usize,
    /// What each period adds: 0 for a plain period.
    pub step: i64,
}

impl ObservedPeriod {
    /// The pattern that predicts the most values, in O(n). It must be seen twice in full.
    pub fn observe(values: &[u32]) -> Option<Self> {
        // The differences repeat exactly where the values repeat with a constant step.
        let differences: Vec<u32> =
            values.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let least = LEAST_EVIDENCE.max(values.len() / 8);
        let candidates = prefix_matches(&differences).into_iter().enumerate().skip(1);
        let (length, predicted) = candidates
            .map(|(length, matches)| (length, matches + 1))
            .filter(|&(length, predicted)| predicted >= length.max(least))
            .min_by_key(|&(length, predicted)| (std::cmp::Reverse(predicted), length))?;
        let start = values.len() - length - predicted;
        Some(Self {
            start,
            length,
            step: i64::from(values[start + length]) - i64::from(values[start]),
        })
    }
}

/// For each shift, how long the list agrees with itself shifted so far (the Z-algorithm).
pub(crate) fn prefix_matches(list: &[u32]) -> Vec<usize> {
    let mut matches = vec![0; list.len()];
    let (mut from, mut to) = (0, 0);
    for shift in 1..list.len() {
        let known = if shift < to { matches[shift - from].min(to - shift) } else { 0 };
        let more =
            list[known..].iter().zip(&list[shift + known..]).take_while(|(a, b)| a == b).count();
        matches[shift] = known + more;
        if shift + matches[shift] > to {
            (from, to) = (shift, shift + matches[shift]);
        }
    }
    matches
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn naive(values: &[u32]) -> Option<ObservedPeriod> {
        let mut best: Option<ObservedPeriod> = None;
        for length in 1..values.len() {
            let step = |n: usize| i64::from(values[n + length]) - i64::from(values[n]);
            let last = values.len() - length - 1;
            let predicted = (0..=last).rev().take_while(|&n| step(n) == step(last)).count();
            let is_better =
                best.is_none_or(|best| predicted > values.len() - best.length - best.start);
            if is_better && predicted >= length.max(8).max(values.len() / 8) {
                best =
                    Some(ObservedPeriod { start: last + 1 - predicted, length, step: step(last) });
            }
        }
        best
    }

    #[test]
    fn agrees_with_trying_every_length() {
        let mut rng = SmallRng::seed_from_u64(1);
        for _ in 0..2000 {
            let (start, length, step) =
                (rng.random_range(0..30), rng.random_range(1..12), rng.random_range(0..3));
            let mut values: Vec<u32> =
                (0..start + length).map(|_| rng.random_range(0..3)).collect();
            (0..rng.random_range(0..40))
                .for_each(|_| values.push(values[values.len() - length] + step));
            assert_eq!(ObservedPeriod::observe(&values), naive(&values), "{values:?}");
        }
    }

    #[test]
    fn finds_plain_and_stepped_periods_and_invents_none() {
        let observe = |value: fn(u32) -> u32| {
            ObservedPeriod::observe(&(0..100).map(value).collect::<Vec<_>>())
        };
        assert_eq!(observe(|n| n), Some(ObservedPeriod { start: 0, length: 1, step: 1 }));
        assert_eq!(
            observe(|n| if n < 5 { 9 } else { n % 4 }),
            Some(ObservedPeriod { start: 5, length: 4, step: 0 })
        );
        assert_eq!(observe(|n| n * n), None);
        assert_eq!(ObservedPeriod::observe(&[]), None);
    }
}
