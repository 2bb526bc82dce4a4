//! Guessing the values of each place, from a table of its smallest positions, until the guesses can be proved.

use std::sync::Arc;

use gunbai_guess::{Language, Patience, Table as Rows, Unaided, guess_plainly};
use gunbai_impartial::{Table, Winner};
use gunbai_logic::{Expr, Numeration, UBig, Undecided, learn};
use gunbai_rules::{Meaning, translate_formula};

use super::obligations::{DRAWN, LOST, Quantity, WON};
use super::place::{Place, Reach};
use super::theorem::{Claim, Failure, Form, Theorem};
use super::{Proving, excuse, values_at};
use crate::share::within;

/// How many values of each variable a formula is guessed from, and an automaton, by how many there are.
const FORMULA_SIDES: [i64; 7] = [1, 600, 64, 20, 10, 6, 4];
const AUTOMATON_SIDES: [i64; 7] = [1, 4096, 256, 64, 16, 8, 8];
/// For solving each table.
const TABLE_STEPS: u64 = 300_000_000;
const NUMERATIONS: [Numeration; 4] =
    [Numeration::BINARY, Numeration::FIBONACCI, Numeration::Base(3), Numeration::Ostrowski(2)];
/// An automaton is learned for each value.
const MOST_LEARNED_VALUES: i64 = 16;
/// So few positions that a given formula leaves out are simply listed.
const MOST_LISTED: usize = 30;

/// The ways to guess, in order.
#[derive(Clone, Copy)]
enum Way {
    Formula(Patience),
    Automata,
}

const WAYS: [Way; 3] = [Way::Formula(Patience::Brief), Way::Automata, Way::Formula(Patience::Full)];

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
        let mut own = given.and_then(|given| Some((given, self.completed(proving, given)?)));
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
                    let is_refuted = own.as_ref().is_some_and(is_covered);
                    let position =
                        place.position(proving.game(), values.iter().map(|&own| own.into()));
                    unproved.reason =
                        format!("the pattern of the small positions breaks at {position}");
                    unproved.facts.push((at, values, value));
                    if is_refuted {
                        return Err(unproved);
                    }
                    (at, None)
                }
            };
            match (own.take_if(|(given, _)| given.place == at), undecided) {
                (Some((given, _)), Some(undecided)) => {
                    (unproved.reason, unproved.is_too_hard) = (excuse(undecided, None), true);
                    if !given.may_be_replaced {
                        return Err(unproved);
                    }
                }
                // It may be wrong only where it was never meant to hold.
                (Some(_), None) => {}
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
                Way::Automata => {
                    let rows = table(proving, place, self.quantity, &AUTOMATON_SIDES);
                    let mut learned: Vec<_> = rows
                        .iter()
                        .flat_map(|rows| NUMERATIONS.map(|own| automata(place, rows, own)))
                        .flatten()
                        .collect();
                    learned.sort_by_key(|&(states, _)| states);
                    found.extend(learned.into_iter().map(|(_, claim)| claim));
                }
            }
            *tried += 1;
        }
        Some(found[index].clone())
    }

    /// The given formula for another place, perhaps with two variables swapped. It is common to write a state for
    /// each player's turn.
    fn mirrored(&self, proving: &mut Proving, given: &Given, at: usize) -> Option<Claim> {
        let (own, place) = (&self.reach.places[given.place].vars, &self.reach.places[at]);
        let rows = (own.len() == place.vars.len() && !own.is_empty())
            .then(|| table(proving, place, self.quantity, &FORMULA_SIDES))??;
        let mut swaps = (0..own.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let fitting = |(a, b): (usize, usize)| {
            let mut vars = place.vars.clone();
            vars.swap(a, b);
            let terms: Vec<_> = own.iter().copied().zip(vars.into_iter().map(Expr::from)).collect();
            let [value, when] =
                [&given.meaning.value, &given.meaning.when].map(|expr| expr.substituted(&terms));
            let meaning = Meaning { value, when, doubts: given.meaning.doubts.clone() };
            fits(place, &meaning, &rows).then_some(Claim { meaning, form: Form::Mirrored })
        };
        fitting((0, 0)).or_else(|| swaps.find_map(fitting))
    }

    /// A claim for the whole place. Play can reach positions that the formula was never meant for.
    fn completed(
        &self,
        proving: &mut Proving,
        Given { place, meaning, covers, .. }: &Given,
    ) -> Option<Claim> {
        let place = &self.reach.places[*place];
        let claim = |meaning| Some(Claim { meaning, form: Form::Given });
        if proving.prover.example(&(place.domain() & !covers), &[]).ok()?.is_none() {
            return claim(meaning.clone());
        }
        let all = table(proving, place, self.quantity, &FORMULA_SIDES)?;
        let at = |term: &Expr, values: &[i64]| {
            Some(values_at(std::slice::from_ref(term), &place.vars, values)?[0])
        };
        let mut rest = all.emptied();
        all.rows()
            .filter(|(values, _)| at(covers, values) == Some(0))
            .for_each(|(values, value)| rest.push(values, value));
        if fits(place, meaning, &rest) {
            return claim(meaning.clone());
        }
        let other = formula(proving, place, &rest, Patience::Brief)?.meaning;
        claim(Meaning {
            value: covers.choose(&meaning.value, other.value),
            when: (covers & &meaning.when) | (!covers & other.when),
            doubts: [meaning.doubts.clone(), other.doubts].concat(),
        })
    }
}

fn fits(place: &Place, Meaning { value, when, .. }: &Meaning, rows: &Rows) -> bool {
    let terms = [when.clone(), value.clone()];
    rows.rows()
        .all(|(values, value)| values_at(&terms, &place.vars, values) == Some(vec![1, value]))
}

/// The least value of each variable in a table.
fn corner(place: &Place, side: i64) -> Vec<i64> {
    let first = |[least, most]: [Option<i64>; 2]| {
        least.or(most.map(|most| most.saturating_sub(side - 1))).unwrap_or(-side / 2)
    };
    place.ends().into_iter().map(first).collect()
}

/// `None` if it cannot be solved soon, or has no Grundy values where those are wanted.
fn table(proving: &mut Proving, place: &Place, quantity: Quantity, sides: &[i64]) -> Option<Rows> {
    let (side, domain) = (*sides.get(place.vars.len())?, place.domain());
    let points =
        corner(place, side).into_iter().fold(vec![Vec::new()], |all: Vec<Vec<i64>>, first| {
            let longer = |earlier: Vec<i64>| {
                (first..first.saturating_add(side))
                    .map(move |value| [&earlier[..], &[value]].concat())
            };
            all.into_iter().flat_map(longer).collect()
        });
    let (mut kept, mut positions) = (Vec::new(), Vec::new());
    let terms = [&place.part.numbers[..], &[domain]].concat();
    for point in points {
        let mut numbers = values_at(&terms, &place.vars, &point)?;
        if numbers.pop() == Some(1) {
            positions
                .push(proving.solver.game_mut().position_of(&place.part.shape, &numbers).ok()?);
            kept.push(point);
        }
    }
    // What is remembered would cost no steps.
    proving.solver.forget();
    let values = within(&mut proving.solver, &proving.budget, TABLE_STEPS, |solver, _| {
        // The last position tends to need the others, and then solves them in long sweeps.
        solver
            .winners_of(1, &|_, parts| parts.clone_from(positions.last().unwrap_or(&Vec::new())))?;
        solver
            .values(positions.len() as u64, &|at, parts| parts.clone_from(&positions[at as usize]))
    });
    let outcome = |winner| match winner {
        Winner::First => WON,
        Winner::Second => LOST,
        Winner::Draw => DRAWN,
    };
    let values: Vec<i64> = match (values.ok()?, quantity) {
        (Table::Grundy(values), Quantity::Grundy) => values.into_iter().map(i64::from).collect(),
        (Table::Winners(_), Quantity::Grundy) => return None,
        (values, Quantity::Outcome) => values.into_winners().into_iter().map(outcome).collect(),
    };
    let is_condition = quantity == Quantity::Outcome && !values.contains(&DRAWN);
    let mut rows =
        if is_condition { Rows::of_truths(&place.names) } else { Rows::of_numbers(&place.names) };
    kept.iter().zip(values).for_each(|(point, value)| rows.push(point, value));
    Some(rows)
}

fn formula(proving: &Proving, place: &Place, rows: &Rows, patience: Patience) -> Option<Claim> {
    if rows.rows().len() <= MOST_LISTED {
        let listed = rows.rows().fold(0.into(), |others: Expr, (values, value)| {
            Expr::all(place.vars.iter().zip(values).map(|(&var, &own)| Expr::from(var).equals(own)))
                .choose(value, others)
        });
        return Some(Claim {
            meaning: Meaning { value: listed, when: true.into(), doubts: Vec::new() },
            form: Form::List,
        });
    }
    let formula =
        guess_plainly(rows, &mut Unaided(|| proving.budget.check().is_err()), patience).formula?;
    let meaning =
        translate_formula(&formula.written(Language::Game), &place.names, &place.vars).ok()?;
    Some(Claim { meaning, form: Form::Formula(formula) })
}

/// With how many states they have.
fn automata(place: &Place, rows: &Rows, numeration: Numeration) -> Option<(usize, Claim)> {
    let side = AUTOMATON_SIDES[place.vars.len()];
    let (corner, largest) = (corner(place, side), rows.rows().map(|(_, value)| value).max()?);
    let weights: Vec<UBig> =
        numeration.weights().take_while(|weight| *weight <= UBig::from(side as u64)).collect();
    let (length, limit) = (weights.len() - 1, weights.last()?);
    let terms: Vec<Expr> =
        place.vars.iter().zip(&corner).map(|(&var, &first)| Expr::from(var) - first).collect();
    let (mut value, mut states) = (Expr::from(0), 0);
    for wanted in 1..=Some(largest).filter(|&largest| largest <= MOST_LEARNED_VALUES)? {
        let offsets = |(values, _): (&[i64], i64)| {
            Vec::from_iter(
                values.iter().zip(&corner).map(|(value, first)| UBig::from(value.abs_diff(*first))),
            )
        };
        let members = rows.rows().filter(|&(_, value)| value == wanted).map(offsets);
        let members = members.filter(|member| member.iter().all(|offset| offset < limit));
        let relation = learn("learned", numeration, (terms.len(), length), members)?;
        (value, states) =
            (relation.of(&terms).choose(wanted, value), states + relation.state_count()?);
    }
    let meaning = Meaning { value, when: true.into(), doubts: Vec::new() };
    Some((states, Claim { meaning, form: Form::Automata(numeration) }))
}
