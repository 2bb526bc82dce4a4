//! Estimating whether a search can reach a position, without running one.

use gunbai_logic::Expr;
use gunbai_rules::{Instance, Part, Shape};

use crate::proof::{MOST_NUMBERS, values_at};

/// A search of so many positions, or of so many moves, takes seconds.
const SLOW_POSITIONS: f64 = 6e7;
const SLOW_MOVES: f64 = 2e10;
/// So many positions take minutes or all the memory, and so many more are beyond any machine.
const FAR_POSITIONS: f64 = 1e9;
const HOPELESS_POSITIONS: f64 = 2e10;
/// A game that halves its numbers, or fills in their bits, is over sooner than this.
const LONG_PLAY: usize = 130;
/// How many expressions a probe may evaluate: some milliseconds' worth.
const PROBE_WORK: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Near,
    Slow,
    Far,
    Hopeless,
}

impl Distance {
    /// If play reaches all the smaller positions, and can lower a number by any amount.
    pub fn at_most(numbers: &[i64]) -> Self {
        Self::of(numbers.iter().copied().filter(|_| numbers.len() <= MOST_NUMBERS), true)
    }

    fn of(numbers: impl Iterator<Item = i64> + Clone, is_wide: bool) -> Self {
        let sizes = numbers.map(|number| number.unsigned_abs() as f64 + 1.0);
        let moves = if is_wide { sizes.clone().fold(1.0, f64::max) } else { 1.0 };
        match sizes.product::<f64>() {
            HOPELESS_POSITIONS.. => Self::Hopeless,
            FAR_POSITIONS.. => Self::Far,
            positions if positions >= SLOW_POSITIONS || positions * moves >= SLOW_MOVES => {
                Self::Slow
            }
            _ => Self::Near,
        }
    }

    /// By a line of play that takes the smallest steps. Large numbers mean many positions only if that line is
    /// long or meets a long loop of moves, and only if moves change them. Rules that have no translation count
    /// as near, since a search is all there is for them.
    pub fn probed(game: &Instance, shape: &Shape, numbers: &[i64]) -> Self {
        let (mut is_changed, mut work) = (vec![false; numbers.len()], 0);
        let mut part =
            Part { shape: shape.clone(), numbers: numbers.iter().map(|&own| own.into()).collect() };
        let mut is_wide = false;
        for _ in 0..LONG_PLAY {
            let Ok(offers) = game.translate(&part) else { return Self::Near };
            work += offers.work;
            let targets = || offers.decisions.iter().flat_map(|decision| &decision.parts);
            for target in targets() {
                for (at, is_changed) in is_changed.iter_mut().enumerate() {
                    *is_changed |= !target.numbers.contains(&Expr::from(numbers[at]));
                }
            }
            is_wide = offers.decisions.iter().any(|decision| !decision.when.free().is_empty());
            if is_wide {
                break;
            }
            let size = |target: &&Part| {
                let numbers = values_at(&target.numbers, &[], &[]).unwrap_or_default();
                numbers.iter().map(|number| u128::from(number.unsigned_abs())).sum::<u128>()
            };
            match targets().max_by_key(size) {
                Some(next) if work < PROBE_WORK && offers.endings.is_empty() => part = next.clone(),
                _ => return Self::Near,
            }
        }
        let changed = numbers.iter().zip(&is_changed).filter(|(_, is_changed)| **is_changed);
        Self::of(changed.map(|(&number, _)| number), is_wide)
    }
}
