//! Trying one claim after another for each place, until they can be proved together.

use std::sync::Arc;

use gunbai_guess::Patience;
use gunbai_logic::{Expr, Undecided};
use gunbai_rules::Meaning;

use super::obligations::Quantity;
use super::place::Reach;
use super::tables::{
    FORMULA_SIDES, apart_from_zeros, completed, fits, formula, learned, rows_where, table,
};
use super::theorem::{Claim, Failure, Form, Theorem};
use super::{PROOF_STEPS, Proving, excuse, values_at};

/// A guess that first fails beyond this shows a change in the rules, which no table will foresee.
const FAR_FAILURE: u64 = 1 << 16;

/// The ways to guess, in order.
#[derive(Clone, Copy)]
enum Way {
    Formula(Patience),
    Automata,
    ApartFromZeros,
}

const WAYS: [Way; 4] = [
    Way::Formula(Patience::Brief),
    Way::Automata,
    Way::ApartFromZeros,
    Way::Formula(Patience::Full),
];

/// The guesses so far for each place.
pub struct Claims {
    pub reach: Arc<Reach>,
    quantity: Quantity,
    /// With how many of the ways have been tried.
    guesses: Vec<(Vec<Claim>, usize)>,
}

/// A formula for the positions of a place where `covers` holds.
pub struct Given {
    pub place: usize,
    pub meaning: Meaning,
    pub covers: Expr,
    /// Whether to go on with other claims for that place, if the prover cannot read this one.
    pub may_be_replaced: bool,
}

/// Why there is no theorem.
#[derive(Clone)]
pub struct Unproved {
    pub reason: String,
    /// Whether the given formula is to blame.
    pub is_too_hard: bool,
    /// Positions whose true values have come to light: a place, its variables and the value.
    pub facts: Vec<(usize, Vec<i64>, i64)>,
}

impl Claims {
    pub fn new(reach: Arc<Reach>, quantity: Quantity) -> Self {
        Self { guesses: vec![(Vec::new(), 0); reach.places.len()], reach, quantity }
    }

    pub fn prove(
        &mut self,
        proving: &mut Proving,
        given: Option<&Given>,
        patience: Patience,
    ) -> Result<Theorem, Unproved> {
        let reach = self.reach.clone();
        let mut unproved =
            Unproved { reason: String::new(), is_too_hard: false, facts: Vec::new() };
        let mut own = given.and_then(|given| Some((given, self.extended(proving, given)?)));
        let mut tried = vec![0; reach.places.len()];
        let mirrored = |at: usize| {
            given
                .filter(|given| given.place != at)
                .and_then(|given| self.mirrored(proving, given, at))
        };
        let mut mirrors: Vec<Option<Claim>> = (0..reach.places.len()).map(mirrored).collect();
        loop {
            let mut claims = Vec::new();
            for (at, &tried) in tried.iter().enumerate() {
                let own = own
                    .as_ref()
                    .filter(|(given, _)| given.place == at)
                    .map(|(_, claim)| claim.clone());
                let Some(claim) = own
                    .or_else(|| mirrors[at].clone())
                    .or_else(|| self.guess(proving, at, tried, patience))
                else {
                    if unproved.reason.is_empty() {
                        unproved.reason = format!(
                            "nothing that the prover can confirm was found for the values of {}",
                            reach.places[at].pattern
                        );
                    }
                    return Err(unproved);
                };
                claims.push(claim);
            }
            let (at, undecided) = match Theorem::prove(proving, &reach, self.quantity, claims) {
                Ok(theorem) => return Ok(theorem),
                Err(Failure::Hopeless(reason)) => return Err(Unproved { reason, ..unproved }),
                Err(Failure::Undecided(at, undecided)) => (at, Some(undecided)),
                Err(Failure::Wrong(at, None)) => (at, None),
                Err(Failure::Wrong(at, Some((values, value)))) => {
                    let place = &reach.places[at];
                    let is_covered = |(given, _): &(&Given, _)| {
                        given.place == at
                            && values_at(std::slice::from_ref(&given.covers), &place.vars, &values)
                                == Some(vec![1])
                    };
                    let is_far = values.iter().any(|value| value.unsigned_abs() > FAR_FAILURE);
                    let is_given = own.as_ref().is_some_and(|(given, _)| given.place == at);
                    let is_final =
                        if is_given { own.as_ref().is_some_and(is_covered) } else { is_far };
                    let position =
                        place.position(proving.game(), values.iter().map(|&own| own.into()));
                    unproved.reason =
                        format!("the pattern of the small positions breaks at {position}");
                    unproved.facts.push((at, values, value));
                    if is_final {
                        return Err(unproved);
                    }
                    (at, None)
                }
            };
            match (own.take_if(|(given, _)| given.place == at), undecided) {
                // If it is only wrong, that may be where it was never meant to hold.
                (Some((given, _)), undecided) => {
                    if let Some(undecided) = undecided {
                        (unproved.reason, unproved.is_too_hard) = (excuse(undecided, None), true);
                    }
                    if given.may_be_replaced {
                        proving.prover.allow(PROOF_STEPS);
                    } else if undecided.is_some() {
                        return Err(unproved);
                    }
                }
                (None, _) if proving.prover.steps_left() == 0 => {
                    return Err(Unproved { reason: excuse(Undecided::TooLarge, None), ..unproved });
                }
                (None, _) => tried[at] += usize::from(mirrors[at].take().is_none()),
            }
        }
    }

    /// The guess of this index for a place.
    fn guess(
        &mut self,
        proving: &mut Proving,
        at: usize,
        index: usize,
        patience: Patience,
    ) -> Option<Claim> {
        let (place, (found, tried)) = (&self.reach.places[at], &mut self.guesses[at]);
        while found.len() <= index {
            match *WAYS.get(*tried)? {
                Way::Formula(needed) if needed > patience => return None,
                Way::Formula(patience) => {
                    let rows = table(proving, place, self.quantity, &FORMULA_SIDES);
                    found.extend(rows.and_then(|rows| formula(proving, place, &rows, patience)));
                }
                Way::ApartFromZeros => {
                    found.extend(apart_from_zeros(proving, place, self.quantity))
                }
                Way::Automata => found.extend(learned(proving, place, self.quantity)),
            }
            *tried += 1;
        }
        Some(found[index].clone())
    }

    /// The given formula for another place, perhaps with two variables swapped. It is common to write a state for
    /// each player's turn.
    fn mirrored(&self, proving: &mut Proving, given: &Given, at: usize) -> Option<Claim> {
        let (own, place) = (&self.reach.places[given.place].vars, &self.reach.places[at]);
        (own.len() == place.vars.len() && !own.is_empty()).then_some(())?;
        let rows = table(proving, place, self.quantity, &FORMULA_SIDES)?;
        let swaps = (0..own.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let fitting = |(a, b): (usize, usize)| {
            let mut vars = place.vars.clone();
            vars.swap(a, b);
            let terms: Vec<_> = own.iter().copied().zip(vars.into_iter().map(Expr::from)).collect();
            let [value, when, covers] = [&given.meaning.value, &given.meaning.when, &given.covers]
                .map(|expr| expr.substituted(&terms));
            let meaning = Meaning { value, when, doubts: given.meaning.doubts.clone() };
            fits(place, &meaning, &rows_where(place, &rows, &covers)).then_some((meaning, covers))
        };
        let (meaning, covers) = [(0, 0)].into_iter().chain(swaps).find_map(fitting)?;
        Some(Claim {
            meaning: completed(proving, place, &rows, meaning, &covers)?,
            form: Form::Mirrored,
        })
    }

    /// A claim for the whole place. Play can reach positions that the formula was never meant for.
    fn extended(
        &self,
        proving: &mut Proving,
        Given { place, meaning, covers, .. }: &Given,
    ) -> Option<Claim> {
        let (place, mut meaning) = (&self.reach.places[*place], meaning.clone());
        if proving.prover.example(&(place.domain() & !covers), &[]).ok()?.is_some() {
            let rows = table(proving, place, self.quantity, &FORMULA_SIDES)?;
            meaning = completed(proving, place, &rows, meaning, covers)?;
        }
        Some(Claim { meaning, form: Form::Given })
    }
}
