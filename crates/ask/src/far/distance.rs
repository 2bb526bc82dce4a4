//! Estimating whether a search can reach a position, without running one.

use std::collections::{BTreeMap, BTreeSet};

use gunbai_game::record::Entry;
use gunbai_game::{Budget, Game as _, Offer};
use gunbai_impartial::Solver;
use gunbai_logic::Expr;
use gunbai_rules::{Argument, Instance, Part, Shape, Untranslatable};

use super::family::{Family, families};
use crate::proof::{MOST_NUMBERS, values_at};
use crate::share::within;

/// A search of so many positions, or of so many moves, takes seconds.
const SLOW_POSITIONS: f64 = 6e7;
const SLOW_MOVES: f64 = 2e10;
/// So many positions take minutes or all the memory, and so many more are beyond any machine.
const FAR_POSITIONS: f64 = 1e9;
const HOPELESS_POSITIONS: f64 = 2e10;
/// A sliding window solves a heap of this size sooner than a search for a formula gives up.
const SLIDING_HEAP: u64 = 1 << 22;
/// A window is trusted to slide if the offers of so many heaps in a row are regular.
const STEADY_HEAPS: u64 = 64;
/// A game that halves its numbers, or fills in their bits, is over sooner than this.
const LONG_PLAY: usize = 130;
/// How many expressions a probe may evaluate: some milliseconds' worth.
const PROBE_WORK: usize = 40_000;
const PROBED_POSITIONS: usize = 5 * LONG_PLAY;

/// For reading the rules to prove a period. The search goes on with that if there is no formula either.
const PERIOD_STEPS: u64 = 100_000_000;
/// Three numbers up to this make few positions, and games with more are rarely in reach of a formula.
const SMALL_NUMBER: u64 = 300;
/// A period takes at least as long to prove as the largest move is large. From this size of a second number
/// on, a formula is tried before it.
const LARGE_MOVE: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Near,
    Slow,
    Far,
    Hopeless,
}

/// The parts of a sum that a theorem had better answer.
#[derive(Default)]
pub struct FarParts {
    /// For each part, if there is any such: its family.
    pub families: Vec<Option<Family>>,
    /// That of the farthest.
    pub distance: Option<Distance>,
    /// Why a large part can have no theorem.
    pub obstacle: Option<Untranslatable>,
}

/// For each family, the last magnitude that was probed, and what that showed. Thousands of test cases cannot
/// each have a probe.
#[derive(Default)]
pub struct Probes(BTreeMap<Family, (u64, Result<Distance, Untranslatable>)>);

type IsProved<'a> = &'a dyn Fn(&Family) -> Option<bool>;

impl Probes {
    /// All the parts of a family go by its largest one. `is_proved` says whether a family that has been tried has a theorem, which
    /// is then quicker than any search. It is `None` if none has been tried.
    pub fn far_parts(
        &mut self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
        is_proved: Option<IsProved>,
        budget: &Budget,
    ) -> FarParts {
        let may_be_far = |part: &&[i64]| {
            solver.game().magnitude(part) > SMALL_NUMBER
                && Distance::at_most(&solver.game().shape_of(part).1) > Distance::Near
        };
        if is_proved.is_none() && !parts.iter().any(may_be_far) {
            return FarParts::default();
        }
        let families: Vec<_> =
            families(solver.game(), parts).into_iter().map(|own| own.map(|own| own.0)).collect();
        let mut largest = BTreeMap::<&Family, (u64, &[i64])>::new();
        for (family, &part) in
            families.iter().zip(parts).filter_map(|(family, part)| Some((family.as_ref()?, part)))
        {
            let known = largest.entry(family).or_default();
            *known = (solver.game().magnitude(part), part).max(*known);
        }
        let (mut far, mut obstacle) = (BTreeMap::new(), None);
        for (family, (_, part)) in largest.into_iter().take_while(|_| budget.check().is_ok()) {
            let is_proved = is_proved.and_then(|is_proved| is_proved(family));
            match self.distance(solver, (family, is_proved), part, budget) {
                Ok(Distance::Near) => {}
                Ok(distance) => _ = far.insert(family.clone(), distance),
                Err(untranslatable) => obstacle = Some(untranslatable),
            }
        }
        let families =
            families.into_iter().map(|family| family.filter(|own| far.contains_key(own))).collect();
        FarParts { families, distance: far.into_values().max(), obstacle }
    }

    fn distance(
        &mut self,
        solver: &mut Solver<Instance>,
        (family, is_proved): (&Family, Option<bool>),
        part: &[i64],
        budget: &Budget,
    ) -> Result<Distance, Untranslatable> {
        let ((shape, numbers), size) =
            (solver.game().shape_of(part), solver.game().magnitude(part));
        let (most, large) = (
            Distance::at_most(&numbers),
            numbers.iter().filter(|own| own.unsigned_abs() >= LARGE_MOVE).count(),
        );
        if is_proved == Some(true) {
            return Ok(most.max(Distance::Slow));
        }
        if most == Distance::Slow && size <= SLIDING_HEAP && slides(solver.game_mut(), part) {
            return Ok(Distance::Near);
        }
        let mut has_period =
            || within(solver, budget, PERIOD_STEPS, |solver, _| solver.has_period(part));
        if most == Distance::Near || (is_proved.is_none() && large < 2 && has_period()) {
            return Ok(Distance::Near);
        }
        match self.0.get(family) {
            Some(&(probed, found @ (Ok(Distance::Near) | Err(_)))) if size / 2 <= probed => found,
            Some(&(probed, found)) if (size / 2..size.saturating_mul(2)).contains(&probed) => found,
            _ => {
                let found = Distance::probed(solver.game(), &shape, &numbers);
                self.0.insert(family.clone(), (size, found));
                found
            }
        }
    }
}

/// Whether `part` is one heap whose moves are a few runs of smaller ones. However long those are, the search
/// reads each through a sliding window, at the cost of one move.
fn slides(game: &mut Instance, part: &[i64]) -> bool {
    let [Argument { index, items: None, .. }] = game.arguments(part).1[..] else { return false };
    let down = Vec::from_iter((0..part.len()).map(|at| -i64::from(at == index)));
    let is_smaller = |target: &[i64], further: i64| {
        target[..index] == part[..index] && (0..part[index]).contains(&(target[index] + further))
    };
    let mut offer = Offer::new(part.len());
    game.steady(part, &down, STEADY_HEAPS).is_some_and(|steady| steady.count > STEADY_HEAPS / 2)
        && game.expand(part, &mut offer).is_ok()
        && offer.entries().all(|(entry, _)| match entry {
            Entry::Move(target) => is_smaller(target, 0),
            Entry::Range(range) if range.parts == 1 => {
                let (first, step) = range.part(0);
                step[index].abs() == 1
                    && is_smaller(first, 0)
                    && is_smaller(first, step[index] * (range.count as i64 - 1))
            }
            _ => false,
        })
}

impl Distance {
    /// If play reaches all the smaller positions, and can lower a number by any amount.
    fn at_most(numbers: &[i64]) -> Self {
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

    /// By a short depth-first search that takes the smallest steps first. Large numbers mean many positions only if
    /// it meets a long line of play or a long loop of moves, and only if moves change them.
    fn probed(game: &Instance, shape: &Shape, numbers: &[i64]) -> Result<Self, Untranslatable> {
        let (mut is_changed, mut work, mut seen) = (vec![false; numbers.len()], 0, BTreeSet::new());
        let mut stack = vec![(shape.clone(), numbers.to_vec(), 0)];
        while let Some((own, values, depth)) =
            stack.pop().filter(|_| work < PROBE_WORK && seen.len() < PROBED_POSITIONS)
        {
            if !seen.insert((own.clone(), values.clone())) {
                continue;
            }
            let offers = game.translate(&Part {
                shape: own,
                numbers: values.into_iter().map(Expr::from).collect(),
            })?;
            work += offers.work;
            if offers.endings.iter().any(|(_, when)| when.truth() == Some(true)) {
                continue;
            }
            let targets = || offers.decisions.iter().flat_map(|decision| &decision.parts);
            for target in targets() {
                for (at, is_changed) in is_changed.iter_mut().enumerate() {
                    let own = Expr::from(numbers[at]);
                    *is_changed |= if target.shape == *shape {
                        target.numbers[at] != own
                    } else {
                        !target.numbers.contains(&own)
                    };
                }
            }
            let is_wide = offers.decisions.iter().any(|decision| !decision.when.free().is_empty());
            if is_wide || depth == LONG_PLAY {
                let changed =
                    numbers.iter().zip(&is_changed).filter(|(_, is_changed)| **is_changed);
                return Ok(Self::of(changed.map(|(&number, _)| number), is_wide));
            }
            let next = |target: &Part| {
                Some((target.shape.clone(), values_at(&target.numbers, &[], &[])?, depth + 1))
            };
            let known = stack.len();
            stack.extend(targets().filter_map(next));
            stack[known..].sort_by_key(|(_, values, _)| {
                values.iter().map(|value| u128::from(value.unsigned_abs())).sum::<u128>()
            });
        }
        Ok(Self::Near)
    }
}
