//! Guessing the positions that play can reach. For each shape they are taken to be an octagon: bounds on each
//! number, and on the sum and the difference of each pair. Some play suggests the bounds, and each move that
//! the prover finds to leave them loosens them.

use std::collections::{HashSet, VecDeque};

use gunbai_game::{Game as _, Offer};
use gunbai_logic::Expr;
use gunbai_rules::{Instance, Part, Shape};

use super::obligations::Step;
use super::place::{Bound, Place, Reach, Start};
use super::{Proving, excuse, measure, points, values_at, words};
use crate::share::within;

const MOST_SHAPES: usize = 12;
pub const MOST_NUMBERS: usize = 8;
/// About so many starts are played from, and so many positions are looked at from each half of them.
const SAMPLED_STARTS: f64 = 400.0;
const SAMPLED_RANGES: usize = 6;
const SAMPLED_POSITIONS: usize = 1000;
/// Of a range of moves, so many at either end are followed.
const SAMPLED_ENDS: u64 = 4;
const SAMPLE_STEPS: u64 = 100_000_000;
/// A bound beyond this is kept only while nothing has broken it.
const SMALL: i64 = 16;
const MOST_ROUNDS: usize = 24;

type Position = (Shape, Vec<i64>);

/// A position: the index of its shape, and its numbers.
pub type Point = (usize, Vec<i64>);

/// What some play has shown.
#[derive(Default)]
pub struct Sample {
    shapes: Vec<(Shape, Vec<Guess>)>,
    /// Each is from a position to one part of an option.
    pub moves: Vec<[Point; 2]>,
}

struct Guess {
    bound: Bound,
    /// How often it was loosened. `None` once it is given up.
    breaks: Option<u8>,
}

impl Reach {
    /// Or else why there is none to be had.
    pub fn find(proving: &mut Proving, start: Start) -> Result<Self, String> {
        let mut sample = Sample::default();
        let Proving { solver, budget, .. } = proving;
        within(solver, budget, SAMPLE_STEPS, |solver, _| sample.play(solver.game_mut(), &start))?;
        let mut reach = Self { start, places: Vec::new(), measure: Vec::new() };
        for _ in 0..MOST_ROUNDS {
            let place = |(shape, guesses): &(Shape, Vec<Guess>)| {
                Place::new(proving.game(), shape, tightest(guesses))
            };
            reach.places = sample
                .shapes
                .iter()
                .map(place)
                .collect::<Result<_, _>>()
                .map_err(|own| own.to_string())?;
            let mut escape = None;
            for step in reach.steps() {
                escape = reach.witness(proving, &step, &reach.stays_within(&step).statement)?;
                if escape.is_some() {
                    break;
                }
            }
            if let Some([_, (shape, numbers)]) = escape {
                sample.add(&shape, &numbers, true)?;
                continue;
            }
            reach.places.iter_mut().for_each(|place| place.ease_hazards(&mut proving.prover));
            reach.refuse_hazards(proving)?;
            measure::find(proving, &mut reach, sample.moves)?;
            return Ok(reach);
        }
        Err("no simple bounds hold for all the positions that play reaches".into())
    }

    /// Where a step comes from and where it leads, for some values that make `statement` true.
    pub(super) fn witness(
        &self,
        proving: &mut Proving,
        step: &Step,
        statement: &Expr,
    ) -> Result<Option<[Position; 2]>, String> {
        let from = step.from.map_or(step.to, |at| &self.places[at].part);
        let undecided = |undecided| excuse(undecided, self.hard_line());
        if proving.prover.example(statement, &[]).map_err(undecided)?.is_none() {
            return Ok(None);
        }
        let terms = from.numbers.iter().chain(&step.to.numbers).chain([statement]);
        let mut vars: Vec<_> = terms.flat_map(Expr::free).copied().collect();
        vars.sort_unstable();
        vars.dedup();
        let values = proving.prover.example(statement, &vars).map_err(undecided)?.and_then(words);
        let point = |part: &Part| {
            Some((part.shape.clone(), values_at(&part.numbers, &vars, values.as_ref()?)?))
        };
        let points = point(from).zip(point(step.to)).ok_or("the rules change beyond 64 bits")?;
        Ok(Some(points.into()))
    }

    /// The theorem would fail at these too, but could not say where, nor that no formula would help.
    fn refuse_hazards(&self, proving: &mut Proving) -> Result<(), String> {
        for place in &self.places {
            for decision in &place.offers.decisions {
                let is_open = proving
                    .prover
                    .example(&(place.domain() & decision.when.for_some_but(&place.vars)), &[]);
                is_open.map_err(|undecided| excuse(undecided, self.hard_line()))?;
            }
            for (obligation, reason) in place.hazards() {
                let example = proving.prover.example(&obligation.statement, &place.vars);
                if let Some(values) =
                    example.map_err(|undecided| excuse(undecided, self.hard_line()))?
                {
                    return Err(format!("{reason} at {}", place.position(proving.game(), values)));
                }
            }
        }
        Ok(())
    }
}

impl Sample {
    /// A bound that the larger starts break, and that is far from 0, is taken to be none.
    fn play(&mut self, game: &mut Instance, start: &Start) -> Result<(), String> {
        let side =
            SAMPLED_STARTS.powf(1.0 / start.vars.len().max(1) as f64).clamp(3.0, 60.0) as i64;
        let (mut seen, mut offer) = (HashSet::new(), Offer::new(game.width()));
        for (side, is_late) in [(side / 2 + 1, false), (side + 1, true)] {
            let mut queue = VecDeque::new();
            for values in start.first_values(side) {
                for part in &start.parts {
                    let numbers = values_at(&part.numbers, &start.vars, &values)
                        .ok_or("the positions overflow")?;
                    queue.push_back((self.add(&part.shape, &numbers, false)?, numbers));
                }
            }
            let limit = seen.len() + SAMPLED_POSITIONS;
            while let Some(point) = queue.pop_front().filter(|_| seen.len() < limit) {
                if !seen.insert(point.clone()) {
                    continue;
                }
                let Some(targets) = targets(game, &self.shapes[point.0].0, &point.1, &mut offer)
                else {
                    break;
                };
                for (shape, numbers) in targets {
                    let target = (self.add(&shape, &numbers, false)?, numbers);
                    self.moves.push([point.clone(), target.clone()]);
                    queue.push_back(target);
                }
            }
            for guess in self.shapes.iter_mut().flat_map(|(_, guesses)| guesses) {
                let has_sunk = is_late && guess.breaks != Some(0) && guess.bound.least < -2;
                guess.breaks = (!has_sunk).then_some(0);
            }
        }
        Ok(())
    }

    /// Loosens the bounds to take in a position, and gives the index of its shape. If the prover has found it,
    /// there may well be more beyond it.
    fn add(&mut self, shape: &Shape, numbers: &[i64], is_escape: bool) -> Result<usize, String> {
        let sum = |terms: &[(usize, i64)]| {
            i64::try_from(
                terms
                    .iter()
                    .map(|&(at, sign)| i128::from(numbers[at]) * i128::from(sign))
                    .sum::<i128>(),
            )
            .ok()
        };
        let Some(at) = self.shapes.iter().position(|(own, _)| own == shape) else {
            if self.shapes.len() == MOST_SHAPES || numbers.len() > MOST_NUMBERS {
                return Err(format!(
                    "a proof takes positions of up to {MOST_NUMBERS} numbers, and {MOST_SHAPES} kinds of them by state and by the lengths of lists"
                ));
            }
            let guess = |terms: Vec<(usize, i64)>| {
                Some(Guess { bound: Bound { least: sum(&terms)?, terms }, breaks: Some(0) })
            };
            self.shapes.push((shape.clone(), octagon(numbers.len()).filter_map(guess).collect()));
            return Ok(self.shapes.len() - 1);
        };
        for Guess { bound, breaks } in &mut self.shapes[at].1 {
            match sum(&bound.terms) {
                Some(value) if value >= bound.least => {}
                Some(value) if !is_escape => (bound.least, *breaks) = (value, breaks.map(|_| 1)),
                Some(value) if value >= -SMALL && *breaks < Some(if value < 0 { 2 } else { 4 }) => {
                    (bound.least, *breaks) = (value.min(2), breaks.map(|count| count + 1));
                }
                _ => *breaks = None,
            }
        }
        Ok(at)
    }
}

impl Start {
    /// The values of its variables, for up to `side` of each range.
    fn first_values(&self, side: i64) -> Vec<Vec<i64>> {
        // With many ranges, only the first few get all their values.
        let side = |at: usize| if at < SAMPLED_RANGES { side as usize } else { 1 };
        points(self.ends.len(), |earlier| {
            let (first, last) = &self.ends[earlier.len()];
            let ends = values_at(
                &[first.clone(), last.clone().unwrap_or(i64::MAX.into())],
                &self.vars,
                earlier,
            );
            ends.into_iter().flat_map(|ends| ends[0]..=ends[1]).take(side(earlier.len()))
        })
    }
}

/// Some parts of a position's options. `None` at a limit or a fault, which the prover will find for itself.
fn targets(
    game: &mut Instance,
    shape: &Shape,
    numbers: &[i64],
    offer: &mut Offer,
) -> Option<Vec<Position>> {
    let (position, mut parts, mut found) =
        (game.position_of(shape, numbers).ok()?, Vec::new(), Vec::new());
    offer.clear();
    game.expand(&position, offer).ok()?;
    for branch in offer.branches().filter(|branch| branch.ending().is_none()).take(50) {
        let (count, first) = (branch.count(), branch.count().min(SAMPLED_ENDS));
        for index in (0..first).chain(count.saturating_sub(SAMPLED_ENDS).max(first)..count) {
            branch.target(index, &mut parts);
            found.extend(parts.chunks(game.width()).map(|part| game.shape_of(part)));
        }
    }
    Some(found)
}

fn octagon(width: usize) -> impl Iterator<Item = Vec<(usize, i64)>> {
    let singles = move || (0..width).flat_map(|at| [(at, 1), (at, -1)]);
    let pairs =
        singles().flat_map(move |a| singles().filter(move |b| a.0 < b.0).map(move |b| vec![a, b]));
    singles().map(|only| vec![only]).chain(pairs)
}

/// Without those that the bounds on single numbers imply.
fn tightest(guesses: &[Guess]) -> Vec<Bound> {
    let kept = || guesses.iter().filter(|guess| guess.breaks.is_some()).map(|guess| &guess.bound);
    let least = |term: &(usize, i64)| {
        kept().find(|bound| bound.terms == [*term]).map(|bound| i128::from(bound.least))
    };
    let is_implied = |bound: &&Bound| {
        bound.terms.len() > 1
            && bound.terms.iter().map(least).sum::<Option<i128>>() >= Some(bound.least.into())
    };
    kept().filter(|bound| !is_implied(bound)).cloned().collect()
}
