//! Claims that have met every obligation.

use std::sync::Arc;

use gunbai_game::Play;
use gunbai_guess::Formula;
use gunbai_logic::{Expr, Prover, Undecided, Var};
use gunbai_rules::{Meaning, Shape};

use super::obligations::{Claimed, Obligation, Quantity, Valuation, loops};
use super::place::Reach;
use super::refutation::least_failure;
use super::{Proof, Proving, Script, excuse};

/// What is claimed of the positions of one place, in its variables.
#[derive(Clone)]
pub struct Claim {
    pub meaning: Meaning,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    /// The formula that the question is about.
    Given,
    /// The same in another place.
    Mirrored,
    Formula(Formula),
    /// One formula where all the variables are positive, and another elsewhere.
    WherePositive(Formula),
    /// The values of a few positions.
    List,
    /// Automata that were learned from a table.
    Automata(gunbai_logic::Numeration),
}

pub struct Theorem {
    pub reach: Arc<Reach>,
    pub quantity: Quantity,
    play: Play,
    pub claims: Vec<Claim>,
    pub valuations: Vec<Valuation>,
    shown: Vec<Obligation>,
}

pub enum Failure {
    /// No other claims would fare better.
    Hopeless(String),
    Undecided(usize, Undecided),
    /// The claim for a place is wrong. If it is known: the variables' values at such a position, and its true
    /// value.
    Wrong(usize, Option<(Vec<i64>, i64)>),
}

impl Theorem {
    /// There is a claim for each place.
    pub fn prove(
        proving: &mut Proving,
        reach: &Arc<Reach>,
        quantity: Quantity,
        claims: Vec<Claim>,
    ) -> Result<Self, Failure> {
        let (prover, play, mut shown) = (&mut proving.prover, proving.play, Vec::new());
        let mut fails = |obligation: Obligation| {
            let fails = prover.example(&obligation.statement, &[])?.is_some();
            shown.push(obligation);
            Ok(fails)
        };
        let is_bit_length = claims.iter().any(|claim| claim.meaning.value.has_tally());
        let valuation =
            |at: usize| Valuation::new(&reach.places[at].vars, &claims[at].meaning, is_bit_length);
        let valuations: Vec<Valuation> = (0..reach.places.len()).map(valuation).collect();
        let claimed = Claimed { reach, quantity, play, valuations: &valuations };

        let mut of_rules: Vec<(Obligation, String)> = Vec::new();
        for step in reach.steps() {
            of_rules.push((
                reach.stays_within(&step),
                "play leaves the positions that the proof covers".into(),
            ));
            of_rules
                .extend(reach.lowers_measure(&step).map(|own| (own, "play may never end".into())));
        }
        for (at, place) in reach.places.iter().enumerate() {
            of_rules.extend(place.hazards().chain(claimed.irregularities(at)));
        }
        for (obligation, reason) in of_rules {
            if fails(obligation)
                .map_err(|undecided| Failure::Hopeless(excuse(undecided, reach.hard_line())))?
            {
                return Err(Failure::Hopeless(reason));
            }
        }

        // Later places tend to be those that the others lead to, and so are the first to be blamed.
        let mut wrong = None;
        for at in (0..claims.len()).rev() {
            let undecided = |undecided| Failure::Undecided(at, undecided);
            for obligation in loops(&claims[at].meaning.doubts) {
                if fails(obligation).map_err(undecided)? {
                    return Err(undecided(Undecided::Arithmetic));
                }
            }
            for obligation in claimed.values(at) {
                if wrong.is_none() && fails(obligation).map_err(undecided)? {
                    wrong = Some(at);
                }
            }
        }
        if let Some(at) = wrong {
            let least = least_failure(prover, &claimed).ok().flatten();
            return Err(least
                .map_or(Failure::Wrong(at, None), |(at, found)| Failure::Wrong(at, Some(found))));
        }
        shown.retain(|obligation| obligation.statement.truth().is_none());
        Ok(Self { reach: reach.clone(), quantity, play, claims, valuations, shown })
    }

    pub fn claimed(&self) -> Claimed<'_> {
        Claimed {
            reach: &self.reach,
            quantity: self.quantity,
            play: self.play,
            valuations: &self.valuations,
        }
    }

    /// The value of a position, if the theorem covers it.
    pub fn value(&self, shape: &Shape, numbers: &[i64]) -> Option<i64> {
        let at = self.reach.place_of(shape)?;
        let (place, Claim { meaning, form }) = (&self.reach.places[at], &self.claims[at]);
        let constants: Vec<Expr> = numbers.iter().map(|&number| number.into()).collect();
        place.contains(&constants).truth()?.then_some(())?;
        let open = place.open(numbers);
        let point: Vec<_> =
            place.vars.iter().copied().zip(open.iter().map(|&number| number.into())).collect();
        match (meaning.when.holds(&point), form) {
            (Some(true), _) if let Some(value) = meaning.value.value(&point) => {
                value.try_into().ok()
            }
            // A loop has no value as a term.
            (_, Form::Formula(formula)) => formula.value(&open),
            _ => None,
        }
    }

    /// The same for any claim, but far more slowly.
    pub fn value_by_prover(
        &self,
        prover: &mut Prover,
        shape: &Shape,
        numbers: &[i64],
    ) -> Option<i64> {
        let (at, code) = (self.reach.place_of(shape)?, Var::natural());
        let (place, valuation) = (&self.reach.places[at], &self.valuations[at]);
        let constants: Vec<Expr> = numbers.iter().map(|&number| number.into()).collect();
        let is_it = place.contains(&constants) & valuation.is(place.open(&constants), code);
        valuation.value(prover.example(&is_it, &[code]).ok()??.pop()?).constant()?.try_into().ok()
    }

    /// The whole proof, where `more` has been shown on top of this.
    pub fn proof(&self, more: Vec<Obligation>) -> Proof {
        let (reach, mut steps) = (&*self.reach, Vec::new());
        let what = if self.quantity == Quantity::Grundy { "Grundy value" } else { "winner" };
        for ((place, claim), measure) in reach.places.iter().zip(&self.claims).zip(&reach.measure) {
            let source = match &claim.form {
                Form::Given => "the formula".into(),
                Form::Mirrored => "the same formula, with its arguments in some order,".into(),
                Form::WherePositive(formula) => {
                    format!("`{formula}`, with other values where a number is below 1,")
                }
                Form::List => "a list".into(),
                Form::Formula(formula) => format!("`{formula}`"),
                Form::Automata(numeration) => format!("an automaton that reads {numeration}"),
            };
            let bounds = place.in_words().join(", ");
            let domain =
                if bounds.is_empty() { String::new() } else { format!(" wherever {bounds}") };
            steps.push(format!("{source} gives the {what} of {}{domain}", place.pattern));
            let terms: Vec<String> =
                measure.iter().map(|term| term.written(&place.named())).collect();
            match &terms[..] {
                [] => {}
                [only] => steps.push(format!("the measure of {} is {only}", place.pattern)),
                _ => steps.push(format!(
                    "the measure of {} is ({}), compared in that order",
                    place.pattern,
                    terms.join(", ")
                )),
            }
        }
        steps.push(
            "every move stays among those positions and lowers the measure, so play ends".into(),
        );
        steps.push(match self.quantity {
            Quantity::Grundy => {
                "no move keeps the Grundy value, and every smaller value is reached".into()
            }
            Quantity::Outcome => "each position has the best result that its moves offer".into(),
        });
        let statements: Vec<_> = self
            .shown
            .iter()
            .chain(&more)
            .map(|own| (own.title.clone(), own.statement.clone()))
            .collect();
        let mut names = reach.start.named();
        names.extend(reach.places.iter().flat_map(|place| place.named()));
        Proof { domain: reach.start.in_words(), steps, script: Some(Script { statements, names }) }
    }
}
