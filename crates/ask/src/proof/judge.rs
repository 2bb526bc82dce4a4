//! Proving or refuting a formula in the names of a question's ranges.

use std::collections::BTreeMap;
use std::sync::Arc;

use gunbai_game::{Budget, Play};
use gunbai_guess::Patience;
use gunbai_logic::{Expr, Undecided, Var};
use gunbai_rules::{Instance, Meaning, Query, RangesInLogic, Untranslatable};

use super::claims::{Claims, Given, Unproved};
use super::obligations::{Obligation, Quantity, WON, loops};
use super::place::{Reach, Start};
use super::theorem::Theorem;
use super::{Proof, Proving, excuse, points, values_at, words};
use crate::error::Error;
use crate::guess::assignments;
use crate::ranges::Ranges;

/// A formula that cannot be decided is still held to the true values at so many far positions.
const MOST_SPOT_CHECKS: usize = 4000;

#[derive(Clone)]
pub enum Ruling {
    Proved(Proof),
    /// The ranges' values where it seems to fail, and the true value there, with 1 for a win.
    Suspected(Vec<(Vec<i64>, i64)>, String),
    /// Why it is not proved, and whether a plainer formula might be.
    Open(String, bool),
}

/// It keeps what it has found out about the game from one formula to the next.
pub struct Judge {
    /// Or else why nothing can be proved.
    tools: Result<(Proving, RangesInLogic, Arc<Reach>), String>,
    claims: BTreeMap<Quantity, Claims>,
}

impl Judge {
    pub fn new(game: &Instance, query: &Query, play: Play, budget: &Budget) -> Result<Self, Error> {
        let tools = Proving::new(game, play, budget)?
            .ok_or("the input makes dice".into())
            .and_then(|mut proving| {
                let ranges = game
                    .translate_ranges(query)
                    .map_err(|own| format!("the positions have {}", own.what))?;
                let reach = Reach::find(&mut proving, start(&ranges, query))?;
                Ok((proving, ranges, Arc::new(reach)))
            });
        Ok(Self { tools, claims: BTreeMap::new() })
    }

    /// Whether the values can be proved to follow some other formula, or an automaton.
    pub fn has_theorem(&mut self, is_condition: bool) -> bool {
        let Ok((proving, ranges, reach)) = &mut self.tools else { return false };
        let quantity = quantity_for(is_condition, ranges, reach);
        let claims =
            self.claims.entry(quantity).or_insert_with(|| Claims::new(reach.clone(), quantity));
        claims.prove(proving, None, Patience::Brief).is_ok()
    }

    /// `translate` takes a variable for each range. If the formula is the user's own, more is done to refute it.
    pub fn rule(
        &mut self,
        translate: impl FnOnce(&Instance, &[Var]) -> Result<Meaning, Untranslatable>,
        is_condition: bool,
        is_own: bool,
    ) -> Ruling {
        let (proving, ranges, reach) = match &mut self.tools {
            Ok(tools) => tools,
            Err(reason) => return Ruling::Open(reason.clone(), false),
        };
        let meaning = translate(proving.game(), &ranges.vars)
            .map_err(|own| format!("the formula has {}", own.what));
        if let (Err(reason), false) = (&meaning, is_own) {
            return Ruling::Open(reason.clone(), true);
        }
        let quantity = quantity_for(is_condition, ranges, reach);
        let is_enough = quantity == Quantity::Outcome;
        // A condition says nothing of the Grundy values, nor of draws.
        let given =
            meaning.as_ref().ok().filter(|_| is_condition == is_enough && !reach.has_draws());
        let given = given.and_then(|meaning| given_of(reach, meaning, is_own));
        let claims =
            self.claims.entry(quantity).or_insert_with(|| Claims::new(reach.clone(), quantity));
        let as_asked = |value: i64| match (is_condition, quantity) {
            (false, _) => value,
            (true, Quantity::Grundy) => (value != 0).into(),
            (true, Quantity::Outcome) => (value == WON).into(),
        };
        let theorem = match claims.prove(proving, given.as_ref(), Patience::Brief) {
            Ok(theorem) => theorem,
            Err(Unproved { reason, is_too_hard, facts }) => {
                let located = facts.iter().filter_map(|(at, values, value)| {
                    Some((locate(proving, reach, *at, values)?, as_asked(*value)))
                });
                return match Vec::from_iter(located) {
                    suspects if suspects.is_empty() => {
                        Ruling::Open(meaning.err().unwrap_or(reason), is_too_hard)
                    }
                    suspects => Ruling::Suspected(suspects, reason),
                };
            }
        };
        let compared = meaning.as_ref().map_err(Clone::clone).and_then(|meaning| {
            compare(proving, &theorem, ranges, meaning, is_condition)
                .map_err(|own| excuse(own, None))
        });
        let (suspects, reason) = match compared {
            Ok(Ok(proof)) => return Ruling::Proved(proof),
            Ok(Err(None)) => (Vec::new(), "it fails beyond 64 bits".into()),
            Ok(Err(Some(values))) => {
                let place = assignments(&reach.start.names, &values);
                (vec![values], format!("the prover finds no value for the formula at {place}"))
            }
            Err(reason) if is_own => (far_points(&reach.start, meaning.ok()), reason),
            Err(reason) => return Ruling::Open(reason, true),
        };
        let truth = |values: Vec<i64>| {
            let value = |part: &gunbai_rules::Part| {
                let numbers = values_at(&part.numbers, &ranges.vars, &values)?;
                theorem
                    .value(&part.shape, &numbers)
                    .or_else(|| theorem.value_by_prover(&mut proving.prover, &part.shape, &numbers))
            };
            let total =
                ranges.parts.iter().map(value).try_fold(0, |total, own| Some(total ^ own?))?;
            Some((values, as_asked(total)))
        };
        Ruling::Suspected(suspects.into_iter().filter_map(truth).collect(), reason)
    }
}

/// The winner of a sum follows only from Grundy values.
fn quantity_for(is_condition: bool, ranges: &RangesInLogic, reach: &Reach) -> Quantity {
    if is_condition && ranges.parts.len() == 1 && !reach.has_sums() {
        Quantity::Outcome
    } else {
        Quantity::Grundy
    }
}

/// The ranges without their upper ends, but for those that rest on earlier ranges or leave one value.
fn start(ranges: &RangesInLogic, query: &Query) -> Start {
    let end = |(at, [first, last]): (usize, &[Expr; 2])| {
        (first.clone(), (!query.may_stretch(at) || first == last).then(|| last.clone()))
    };
    let ends = ranges.ends.iter().enumerate().map(end).collect();
    Start { vars: ranges.vars.clone(), names: query.names(), ends, parts: ranges.parts.clone() }
}

/// The formula as a claim for the start's place, if each range is one number of the position.
fn given_of(reach: &Reach, meaning: &Meaning, may_be_replaced: bool) -> Option<Given> {
    let (start, [part]) = (&reach.start, &reach.start.parts[..]) else { return None };
    let place = reach.place_of(&part.shape)?;
    let own = &reach.places[place].part.numbers;
    let number = |&var: &Var| {
        Some((var, own[part.numbers.iter().position(|term| *term == var.into())?].clone()))
    };
    let given: Vec<(Var, Expr)> = start.vars.iter().map(number).collect::<Option<_>>()?;
    part.numbers
        .iter()
        .zip(own)
        .all(|(term, own)| term.substituted(&given) == *own)
        .then_some(())?;
    let are_natural =
        given.iter().filter(|(var, _)| var.is_natural()).map(|(_, number)| number.at_least(0));
    let [value, when] = [&meaning.value, &meaning.when].map(|expr| expr.substituted(&given));
    Some(Given {
        place,
        covers: Expr::all(are_natural) & start.holds().substituted(&given),
        meaning: Meaning { value, when, doubts: meaning.doubts.clone() },
        may_be_replaced,
    })
}

/// The ranges' values that make a position of a place the whole start.
fn locate(proving: &mut Proving, reach: &Reach, at: usize, values: &[i64]) -> Option<Vec<i64>> {
    let (place, [part]) = (&reach.places[at], &reach.start.parts[..]) else { return None };
    (part.shape == place.part.shape).then_some(())?;
    let is_it = Expr::all(
        place.open(&part.numbers).iter().zip(values).map(|(term, &value)| term.equals(value)),
    );
    words(proving.prover.example(&(reach.start.holds() & is_it), &reach.start.vars).ok()??)
}

/// The proof that the formula gives the theorem's values, or else the ranges' values where it does not.
fn compare(
    proving: &mut Proving,
    theorem: &Theorem,
    ranges: &RangesInLogic,
    meaning: &Meaning,
    is_condition: bool,
) -> Result<Result<Proof, Option<Vec<i64>>>, Undecided> {
    let total = |value: Expr| theorem.claimed().add_up_to(&ranges.parts, value);
    let says =
        |value: i64| (&meaning.when & meaning.value.equals(value)).for_some_but(&ranges.vars);
    let agrees = match (is_condition, theorem.quantity) {
        (false, _) => (&meaning.when & total(meaning.value.clone())).for_some_but(&ranges.vars),
        (true, quantity) => {
            let wins =
                if quantity == Quantity::Grundy { !total(0.into()) } else { total(WON.into()) };
            (says(1) & &wins) | (says(0) & !wins)
        }
    };
    let mut shown: Vec<Obligation> = loops(&meaning.doubts).collect();
    for doubt in &shown {
        proving
            .prover
            .example(&doubt.statement, &[])?
            .is_none()
            .then_some(())
            .ok_or(Undecided::Arithmetic)?;
    }
    let statement = theorem.reach.start.holds() & (&ranges.fails | !agrees);
    if let Some(values) = proving.prover.example(&statement, &ranges.vars)? {
        return Ok(Err(words(values)));
    }
    shown.push(Obligation {
        title: "The formula gives those values in the ranges".into(),
        statement,
    });
    Ok(Ok(theorem.proof(shown)))
}

/// Values of the ranges that are next to the formula's own constants, or small, or simply large.
fn far_points(start: &Start, meaning: Option<Meaning>) -> Vec<Vec<i64>> {
    let constants =
        meaning.iter().flat_map(|own| [own.value.constants(), own.when.constants()]).flatten();
    let mut sizes: Vec<i64> =
        constants.filter_map(|own| i64::try_from(own).ok()?.checked_abs()).collect();
    sizes.sort_unstable_by_key(|&size| std::cmp::Reverse(size));
    sizes.extend([2, 1_000_003, 1_000_000_007]);
    let mut values: Vec<i64> = Vec::new();
    for value in [0, 1, -1]
        .into_iter()
        .flat_map(|step| sizes.iter().map(move |size| size.saturating_add(step)))
    {
        values.extend((!values.contains(&value)).then_some(value));
    }
    values.truncate((MOST_SPOT_CHECKS as f64).powf(1.0 / start.vars.len() as f64) as usize);
    values.sort_unstable();
    let mut points = points(start.vars.len(), |_| values.clone());
    let holds = [start.holds()];
    points.retain(|point| values_at(&holds, &start.vars, point) == Some(vec![1]));
    points
}
