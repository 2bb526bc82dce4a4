//! The formulas that a question has proved, which serve all of its test cases.

use std::collections::BTreeMap;
use std::sync::Arc;

use gunbai_game::{Budget, Method, Play};
use gunbai_guess::{Formula, Patience};
use gunbai_rules::Instance;

use super::family::Family;
use crate::error::Error;
use crate::proof::{Claims, Form, PROOF_STEPS, Proof, Proving, Quantity, Reach, Theorem};

/// What is proved of the positions that are like one of a question's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    /// Those positions, as in `heap(n, 3)`.
    pub positions: String,
    /// For the Grundy value, or true where the player to move wins. `None` if an automaton gives the values,
    /// or if they are wins, losses and draws.
    pub formula: Option<Formula>,
    /// Where it holds, and why.
    pub proof: Proof,
}

/// Which theorem would do.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// In the order of preference.
    pub quantities: &'static [Quantity],
    pub patience: Patience,
}

pub type Found = Result<Arc<(Theorem, Proved)>, String>;

#[derive(Default)]
pub struct Theorems {
    proving: Option<Proving>,
    reaches: BTreeMap<Family, Result<Arc<Reach>, String>>,
    /// With the patience of the last try, and what that found.
    tries: BTreeMap<(Family, Quantity), (Claims, Patience, Found)>,
}

impl Theorems {
    /// The tools that proved them. It panics if there is no theorem yet.
    pub fn proving(&mut self) -> &mut Proving {
        self.proving.as_mut().expect("a theorem has been proved")
    }

    /// `None` if the family has not been tried.
    pub fn has(&self, family: &Family) -> Option<bool> {
        let is_proved =
            || self.tries.iter().any(|((own, _), (.., found))| found.is_ok() && own == family);
        self.reaches.contains_key(family).then(is_proved)
    }

    /// A theorem for a family, or else why there is none.
    pub fn find(
        &mut self,
        game: &Instance,
        family: &Family,
        wanted: Wanted,
        play: Play,
        budget: &Budget,
    ) -> Result<Found, Error> {
        if self.proving.is_none() {
            self.proving = Proving::new(game, play, budget)?;
        }
        let found = self.search(family, wanted);
        budget.check()?;
        match &found {
            Ok(theorem) => theorem.1.proof.note(budget),
            Err(reason) => budget.note(Method::Proof, false, || reason.clone()),
        }
        Ok(found)
    }

    fn search(&mut self, family: &Family, Wanted { quantities, patience }: Wanted) -> Found {
        let proving = self.proving.as_mut().ok_or("the input makes dice")?;
        let reach = self.reaches.entry(family.clone()).or_insert_with(|| {
            let reach = |proving: &mut Proving, family: &Family| {
                proving.prover.allow(PROOF_STEPS);
                Reach::find(proving, family.start()).map(Arc::new)
            };
            // Where play changes the numbers that are kept, the bounds are simpler with those open too.
            reach(proving, family).or_else(|reason| {
                family
                    .widened(proving.game())
                    .and_then(|wide| reach(proving, &wide).ok())
                    .ok_or(reason)
            })
        });
        let reach = reach.clone()?;
        let suits = |quantity: &Quantity| *quantity == Quantity::Grundy || !reach.has_sums();
        let quantities: Vec<Quantity> = quantities.iter().copied().filter(suits).collect();
        // The winners tend to have the simpler formula, so they get the long search if they will do.
        let longest = quantities.iter().max().filter(|_| patience > Patience::Brief);
        let brief = quantities.iter().map(|quantity| (quantity, Patience::Brief));
        let mut found = Err(String::new());
        for (&quantity, patience) in brief.chain(longest.map(|quantity| (quantity, patience))) {
            let key = (family.clone(), quantity);
            found = match self.tries.get(&key) {
                Some((_, tried, found)) if *tried >= patience || found.is_ok() => found.clone(),
                _ => {
                    let mut claims = self
                        .tries
                        .remove(&key)
                        .map_or_else(|| Claims::new(reach.clone(), quantity), |own| own.0);
                    proving.prover.allow(PROOF_STEPS);
                    let theorem =
                        claims.prove(proving, None, patience).map_err(|unproved| unproved.reason);
                    let found = theorem.map(|theorem| Arc::new(described(theorem, family)));
                    // A longer search for a formula would only wear the prover out again.
                    let patience =
                        if proving.prover.steps_left() == 0 { Patience::Full } else { patience };
                    self.tries.insert(key, (claims, patience, found.clone()));
                    found
                }
            };
            if found.is_ok() {
                break;
            }
        }
        found
    }
}

fn described(theorem: Theorem, family: &Family) -> (Theorem, Proved) {
    let at = theorem.reach.place_of(&family.shape).expect("the start has a place");
    let (place, mut proof) = (&theorem.reach.places[at], theorem.proof(Vec::new()));
    proof.domain = place.in_words();
    let formula = match &theorem.claims[at].form {
        Form::Formula(formula) => Some(formula),
        Form::WherePositive(formula) => {
            let is_least = |bound: &String| {
                place
                    .names
                    .iter()
                    .any(|name| [0, 1].map(|least| format!("{name} >= {least}")).contains(bound))
            };
            proof.domain.retain(|bound| !is_least(bound));
            proof.domain.splice(..0, place.names.iter().map(|name| format!("{name} >= 1")));
            Some(formula)
        }
        _ => None,
    };
    let formula =
        formula.filter(|own| own.is_condition() || theorem.quantity == Quantity::Grundy).cloned();
    let proved = Proved { positions: place.pattern.clone(), formula, proof };
    (theorem, proved)
}
