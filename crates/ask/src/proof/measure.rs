//! Guessing why play ends: a lexicographic ranking function. Each of its terms is chosen so that no move that
//! is left raises it, and as many as can be lower it. Those moves are then done with.

use std::collections::BTreeSet;

use gunbai_logic::{Expr, Op, Var};

use super::domain::Point;
use super::place::Reach;
use super::{Proving, excuse};

/// How often a move that the measure misses is added to the sample.
const MOST_ROUNDS: usize = 8;
const LONGEST_MEASURE: usize = 8;
/// The factors of a term add up to at most this, but for the sum of all the numbers.
const HEAVIEST: i64 = 4;
const MOST_TERMS: usize = 2000;
/// So many terms are asked for a lower bound.
const MOST_TRIED: usize = 8;

/// For each place, the factor of each number.
type Factors = Vec<Vec<i64>>;

pub fn find(
    proving: &mut Proving,
    reach: &mut Reach,
    mut moves: Vec<[Point; 2]>,
) -> Result<(), String> {
    let (candidates, mut line) = (candidates(proving, reach), None);
    for _ in 0..MOST_ROUNDS {
        let Some(measure) = fit(proving, reach, &candidates, moves.iter().collect())? else {
            break;
        };
        reach.measure = measure;
        let known = moves.len();
        for step in reach.steps() {
            let Some(obligation) = reach.lowers_measure(&step) else { continue };
            if let Some(ends) = reach.witness(proving, &step, &obligation.statement)? {
                moves.push(
                    ends.map(|(shape, numbers)| (reach.place_of(&shape).unwrap_or(0), numbers)),
                );
                line = Some(step.line);
            }
        }
        if moves.len() == known {
            return Ok(());
        }
    }
    let culprit = line.map_or("every move".into(), |line| format!("the move of line {line} too"));
    Err(format!("play may never end: no measure was found that falls with {culprit}"))
}

fn fit(
    proving: &mut Proving,
    reach: &Reach,
    candidates: &[Factors],
    mut moves: Vec<&[Point; 2]>,
) -> Result<Option<Vec<Vec<Expr>>>, String> {
    let mut measure = vec![Vec::new(); reach.places.len()];
    while !moves.is_empty() {
        if measure[0].len() == LONGEST_MEASURE {
            return Ok(None);
        }
        let fall = |factors: &Factors, [from, to]: &[Point; 2]| {
            let value = |(at, numbers): &Point| {
                factors[*at]
                    .iter()
                    .zip(numbers)
                    .map(|(&a, &b)| i128::from(a) * i128::from(b))
                    .sum::<i128>()
            };
            value(from) - value(to)
        };
        let falls = |factors: &Factors| {
            moves.iter().try_fold(0, |count, own| {
                Some(fall(factors, own)).filter(|&by| by >= 0).map(|by| count + usize::from(by > 0))
            })
        };
        let mut useful: Vec<_> = candidates
            .iter()
            .filter_map(|own| Some((falls(own).filter(|&n| n > 0)?, own)))
            .collect();
        useful.sort_by_key(|&(count, _)| std::cmp::Reverse(count));

        let heights = heights(reach.places.len(), &moves);
        let descends = |[from, to]: &&[Point; 2]| heights[from.0] > heights[to.0];
        let is_enough = useful.first().is_some_and(|&(count, _)| count == moves.len());
        let mut chosen = None;
        // A term that only adds numbers is likely to have a lower bound, and any term that falls is progress.
        let adding =
            useful.iter().find(|(_, factors)| factors.iter().flatten().all(|&factor| factor >= 0));
        let tried = useful.iter().take(MOST_TRIED).chain(adding);
        for &(_, factors) in tried.filter(|_| is_enough || !moves.iter().any(descends)) {
            if let Some(terms) = natural_terms(proving, reach, factors)? {
                chosen = Some((factors, terms));
                break;
            }
        }
        let terms = match chosen {
            Some((factors, terms)) => {
                moves.retain(|own| fall(factors, own) == 0);
                terms
            }
            None if moves.iter().any(descends) => {
                moves.retain(|own| !descends(own));
                heights.iter().map(|&height| height.into()).collect()
            }
            None => return Ok(None),
        };
        measure.iter_mut().zip(terms).for_each(|(own, term)| own.push(term));
    }
    Ok(Some(measure))
}

/// For each place, how many others those moves lead to in the end.
fn heights(count: usize, moves: &[&[Point; 2]]) -> Vec<i64> {
    let links: BTreeSet<(usize, usize)> = moves.iter().map(|[from, to]| (from.0, to.0)).collect();
    let height = |start: usize| {
        let mut reached = BTreeSet::from([start]);
        for _ in 0..count {
            reached.extend(Vec::from_iter(
                links.iter().filter(|link| reached.contains(&link.0)).map(|link| link.1),
            ));
        }
        reached.len() as i64 - 1
    };
    (0..count).map(height).collect()
}

/// For each place, the term with as much added as keeps it above 0 wherever there is a move. `None` if nothing
/// would.
fn natural_terms(
    proving: &mut Proving,
    reach: &Reach,
    factors: &Factors,
) -> Result<Option<Vec<Expr>>, String> {
    let term = |(place, factors): (&super::place::Place, &Vec<i64>)| {
        place
            .part
            .numbers
            .iter()
            .zip(factors)
            .fold(0.into(), |sum: Expr, (number, &factor)| sum + number * factor)
    };
    let terms: Vec<Expr> = reach.places.iter().zip(factors).map(term).collect();
    if terms.iter().all(|term| term.range().is_natural()) {
        return Ok(Some(terms));
    }
    let added = Var::natural();
    let sinks = reach
        .steps()
        .into_iter()
        .filter_map(|step| Some(step.when & (&terms[step.from?] + added).at_most(0)));
    let is_enough = !Expr::any(sinks).for_some_but(&[added]);
    let least = proving
        .prover
        .least(&added.into(), &is_enough)
        .map_err(|own| excuse(own, reach.hard_line()))?;
    Ok(least.map(|least| {
        terms.iter().map(|term| Op::Max.of([term + least.clone(), 0.into()])).collect()
    }))
}

/// The simplest come first. The places share a factor among their numbers of one name, or else of one index.
fn candidates(proving: &Proving, reach: &Reach) -> Vec<Factors> {
    let names: Vec<Vec<String>> =
        reach.places.iter().map(|place| proving.game().names_in(&place.part.shape)).collect();
    let indices =
        names.iter().map(|own| (0..own.len()).map(|at| at.to_string()).collect()).collect();
    let mut all = Vec::new();
    for keys in [names, indices].into_iter().take(reach.places.len()) {
        let mut open: Vec<String> = Vec::new();
        for key in reach.places.iter().zip(&keys).flat_map(|(place, keys)| place.open(keys)) {
            open.extend((!open.contains(&key)).then_some(key));
        }
        let mut vectors: Vec<Vec<i64>> = (1..=HEAVIEST)
            .flat_map(|weight| vectors(open.len(), weight))
            .take(MOST_TERMS)
            .collect();
        vectors.insert(vectors.len().min(2 * open.len()), vec![1; open.len()]);
        all.extend(vectors.into_iter().map(|vector| {
            let factor =
                |key: &String| open.iter().position(|own| own == key).map_or(0, |at| vector[at]);
            keys.iter().map(|own| own.iter().map(factor).collect()).collect()
        }));
    }
    all
}

/// Those whose absolute values add up to `weight`.
fn vectors(length: usize, weight: i64) -> Box<dyn Iterator<Item = Vec<i64>>> {
    if length == 0 {
        return Box::new((weight == 0).then(Vec::new).into_iter());
    }
    Box::new((-weight..=weight).rev().flat_map(move |first| {
        vectors(length - 1, weight - first.abs()).map(move |rest| [vec![first], rest].concat())
    }))
}
