//! What must be shown. Each obligation is a statement that must never hold.
//!
//! Together they prove the claimed values by induction on the measure. Play never leaves the places, and the
//! rules never fail there. Every move lowers the measure. And the value that is claimed for a position follows
//! from those that are claimed for its options, by the definition of the Grundy value or of the winner.

use gunbai_game::{Ending, Play, Turn};
use gunbai_impartial::Winner;
use gunbai_logic::{Expr, IBig, Op, Relation, Var};
use gunbai_rules::{Decision, Meaning, Part};

use super::place::{Place, Reach};

/// The values of [`Quantity::Outcome`], for the player to move.
pub const LOST: i64 = 0;
pub const WON: i64 = 1;
pub const DRAWN: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Grundy,
    Outcome,
}

pub struct Obligation {
    /// What it shows.
    pub title: String,
    pub statement: Expr,
}

/// One part of where a decision leads. That of a start has no place.
pub struct Step<'a> {
    pub from: Option<usize>,
    pub when: Expr,
    pub to: &'a Part,
    pub line: u32,
}

impl Place {
    fn has_ended(&self, ending: Option<Ending>) -> Expr {
        let endings = self
            .offers
            .endings
            .iter()
            .filter(|(own, _)| ending.is_none_or(|wanted| *own == wanted));
        Expr::any(endings.map(|(_, when)| when.for_some_but(&self.vars)))
    }

    /// That a decision is open to the player.
    pub fn allows(&self, decision: &Decision) -> Expr {
        !self.has_ended(None) & &decision.when
    }

    /// Each comes with what the rules do where it holds.
    pub fn hazards(&self) -> impl Iterator<Item = (Obligation, String)> {
        let hazards = self.offers.hazards.iter().map(|hazard| {
            let is_small =
                |size: i64| {
                    Expr::all(self.vars.iter().map(|&var| {
                        Expr::from(var).at_most(size) & Expr::from(var).at_least(-size)
                    }))
                };
            let statement =
                self.domain() & &hazard.when & hazard.up_to.map_or(true.into(), is_small);
            let title = format!("In {}, line {} never {}", self.pattern, hazard.line, hazard.what);
            (Obligation { title, statement }, format!("line {} {}", hazard.line, hazard.what))
        });
        hazards.chain(
            loops(&self.offers.doubts)
                .map(|own| (own, "a loop has values that no automaton has".into())),
        )
    }
}

pub fn loops(doubts: &[Expr]) -> impl Iterator<Item = Obligation> {
    let title =
        "A loop's variables take the values of the automaton, in rising order, and no others";
    doubts.iter().map(move |doubt| Obligation { title: title.into(), statement: doubt.clone() })
}

impl Reach {
    pub fn steps(&self) -> Vec<Step<'_>> {
        let first = |to| Step { from: None, when: self.start.holds(), to, line: 0 };
        let mut steps: Vec<Step> = self.start.parts.iter().map(first).collect();
        for (at, place) in self.places.iter().enumerate() {
            for decision in &place.offers.decisions {
                let when = place.domain() & place.allows(decision);
                let step =
                    |to| Step { from: Some(at), when: when.clone(), to, line: decision.line };
                steps.extend(decision.parts.iter().map(step));
            }
        }
        steps
    }

    pub fn stays_within(&self, step: &Step) -> Obligation {
        let title = match step.from {
            None => "The proof covers the positions that were asked about".into(),
            Some(at) => format!(
                "From {}, line {} leads to a position that it covers",
                self.places[at].pattern, step.line
            ),
        };
        Obligation { title, statement: &step.when & !self.contains(step.to) }
    }

    pub fn lowers_measure(&self, step: &Step) -> Option<Obligation> {
        let (from, to) = (step.from?, self.place_of(&step.to.shape)?);
        let given = self.places[to].given(&step.to.numbers);
        let pairs = self.measure[from].iter().zip(&self.measure[to]).rev();
        let falls = pairs.fold(false.into(), |later: Expr, (before, after)| {
            assert!(before.range().is_natural(), "a measure is never negative");
            let after = after.substituted(&given);
            after.below(before) | (after.equals(before) & later)
        });
        let title =
            format!("From {}, line {} lowers the measure", self.places[from].pattern, step.line);
        Some(Obligation { title, statement: &step.when & !falls })
    }
}

/// A value for each position of some shape. A natural number stands for it: the value itself, or else any
/// number whose bit length it is, since an automaton cannot read a bit length in step with its number.
#[derive(Clone)]
pub struct Valuation {
    relation: Relation,
    is_bit_length: bool,
    /// No value is greater.
    greatest: Option<IBig>,
}

impl Valuation {
    pub fn new(vars: &[Var], meaning: &Meaning, is_bit_length: bool) -> Self {
        let code = Var::natural();
        let body = &meaning.when & meaning.value.equals(decoded(code.into(), is_bit_length));
        Self {
            relation: Relation::new("value", &[vars, &[code]].concat(), &body),
            is_bit_length,
            greatest: meaning.value.range().high.clone(),
        }
    }

    /// That `code` stands for the value where the variables are `terms`.
    pub fn is(&self, terms: Vec<Expr>, code: impl Into<Expr>) -> Expr {
        self.relation.of(terms.into_iter().chain([code.into()]))
    }

    pub fn value(&self, code: impl Into<Expr>) -> Expr {
        decoded(code.into(), self.is_bit_length)
    }

    /// That the value there is this term.
    pub fn gives(&self, terms: Vec<Expr>, value: impl Into<Expr>) -> Expr {
        Self::add_up_to(vec![(self, terms)], value)
    }

    /// That the values of some parts have `total` as their xor.
    pub fn add_up_to(parts: Vec<(&Self, Vec<Expr>)>, total: impl Into<Expr>) -> Expr {
        // Two equal parts cancel.
        let (all, mut parts, total) = (parts, Vec::<(&Self, Vec<Expr>)>::new(), total.into());
        for part in all {
            match parts
                .iter()
                .position(|(own, terms)| own.relation == part.0.relation && *terms == part.1)
            {
                Some(at) => _ = parts.remove(at),
                None => parts.push(part),
            }
        }
        // It spares the prover the draws of a game that has none.
        if let [(Self { greatest: Some(greatest), .. }, _)] = &parts[..]
            && total.constant().is_some_and(|total| total > greatest)
        {
            return false.into();
        }
        let codes: Vec<Var> = parts.iter().map(|_| Var::natural()).collect();
        let values = parts.iter().zip(&codes).map(|((own, _), &code)| own.value(code));
        let sum = values.fold(0.into(), |sum: Expr, value| Op::Xor.of([sum, value]));
        let each = parts.into_iter().zip(&codes).map(|((own, terms), &code)| own.is(terms, code));
        (Expr::all(each) & sum.equals(total)).for_some(&codes)
    }
}

fn decoded(code: Expr, is_bit_length: bool) -> Expr {
    if is_bit_length { Op::BitLength.of([code]) } else { code }
}

/// The values that are claimed for all the places.
pub struct Claimed<'a> {
    pub reach: &'a Reach,
    pub quantity: Quantity,
    pub play: Play,
    /// One for each place. All are of bit lengths, or none.
    pub valuations: &'a [Valuation],
}

impl<'a> Claimed<'a> {
    /// `None` for a shape that has no place, which play has been shown never to reach.
    pub fn of(&self, part: &Part) -> Option<(&'a Valuation, Vec<Expr>)> {
        let at = self.reach.place_of(&part.shape)?;
        Some((&self.valuations[at], self.reach.places[at].open(&part.numbers)))
    }

    /// That the values of `parts` have `total` as their xor.
    pub fn add_up_to(&self, parts: &[Part], total: impl Into<Expr>) -> Expr {
        let parts = parts.iter().map(|part| self.of(part)).collect::<Option<_>>();
        parts.map_or(false.into(), |parts| Valuation::add_up_to(parts, total))
    }

    /// That a decision gives the player who makes it this outcome.
    pub fn yields(&self, decision: &Decision, outcome: i64) -> Expr {
        let wanted =
            if decision.turn == Turn::Passes && outcome != DRAWN { WON - outcome } else { outcome };
        match (decision.ending, &decision.parts[..]) {
            (Some(ending), _) => (outcome_for(ending.into()) == outcome).into(),
            (None, []) => (wanted == if self.play == Play::Misere { WON } else { LOST }).into(),
            (None, parts) => self.add_up_to(parts, wanted),
        }
    }

    /// What the definition of this quantity leaves out. Each comes with why that matters.
    pub fn irregularities(&self, at: usize) -> Vec<(Obligation, String)> {
        let (place, is_grundy) = (&self.reach.places[at], self.quantity == Quantity::Grundy);
        let mut found = Vec::new();
        let mut rule_out = |statement: Expr, what: String| {
            let title = format!("In {}, there is never {what}", place.pattern);
            let reason = match is_grundy {
                true => format!("a proof for Grundy values or sums cannot have {what}"),
                false => format!("a proof for the winner alone cannot have {what}"),
            };
            found.push((Obligation { title, statement: place.domain() & statement }, reason));
        };
        if is_grundy {
            rule_out((self.play == Play::Misere).into(), "misère play".into());
            rule_out(place.has_ended(None), "`win`, `lose` or `end`".into());
        }
        for decision in &place.offers.decisions {
            if is_grundy && (decision.turn == Turn::Stays || decision.ending.is_some()) {
                rule_out(place.allows(decision), format!("the `choose` of line {}", decision.line));
            } else if !is_grundy && decision.parts.len() > 1 {
                rule_out(place.allows(decision), format!("the sum of line {}", decision.line));
            }
        }
        found
    }

    /// That some option of a position is claimed to have the Grundy value for which a number stands.
    pub fn options(&self, at: usize) -> Relation {
        let (place, code) = (&self.reach.places[at], Var::natural());
        let option = |decision: &Decision| {
            let has_it = match &decision.parts[..] {
                [only] if let Some((valuation, terms)) = self.of(only) => valuation.is(terms, code),
                parts => self.add_up_to(parts, self.valuations[at].value(code)),
            };
            place.allows(decision) & has_it
        };
        let some = Expr::any(place.offers.decisions.iter().map(option));
        Relation::new("option", &[&place.vars[..], &[code]].concat(), &some)
    }

    /// For each outcome in turn, that it follows from those that are claimed for a position's options.
    pub fn outcomes(&self, at: usize) -> [Expr; 3] {
        let place = &self.reach.places[at];
        let some = |test: &dyn Fn(&Decision) -> Expr| {
            let decisions = place.offers.decisions.iter();
            Expr::any(decisions.map(|own| place.allows(own) & test(own))).for_some_but(&place.vars)
        };
        let is_stuck = !place.has_ended(None) & !some(&|_| true.into());
        let wins = place.has_ended(Some(Ending::Win))
            | some(&|own| self.yields(own, WON))
            | (is_stuck & (self.play == Play::Misere));
        let wins = Relation::new("can-win", &place.vars, &wins).of(place.vars.clone());
        let can_draw = place.has_ended(Some(Ending::Draw)) | some(&|own| self.yields(own, DRAWN));
        [!&wins & !&can_draw, wins.clone(), !wins & can_draw]
    }

    /// Each has the place's variables alone.
    pub fn values(&self, at: usize) -> Vec<Obligation> {
        let (place, valuation) = (&self.reach.places[at], &self.valuations[at]);
        let here = || Vec::from_iter(place.vars.iter().map(|&var| Expr::from(var)));
        let (own, less) = (Var::natural(), Var::natural());
        let value = valuation.value(own);
        let is_possible = value.at_most(DRAWN) | (self.quantity == Quantity::Grundy);
        let mut all = vec![(
            "the formula has a value",
            !(valuation.is(here(), own) & is_possible).for_some(&[own]),
        )];
        if self.quantity == Quantity::Grundy {
            let options = self.options(at);
            let reaches = |code: Var| options.of(place.vars.iter().copied().chain([code]));
            let missed = (valuation.value(less).below(value) & !reaches(less)).for_some(&[less]);
            all.push(("no move keeps the value", valuation.is(here(), own) & reaches(own)));
            all.push(("every smaller value is reached", valuation.is(here(), own) & missed));
        } else {
            let titles = [
                "a loss has no move that wins or draws",
                "a win has a move that wins",
                "a draw has a move that draws, and none that wins",
            ];
            for ((title, follows), outcome) in
                titles.into_iter().zip(self.outcomes(at)).zip([LOST, WON, DRAWN])
            {
                all.push((title, valuation.gives(here(), outcome) & !follows));
            }
        }
        let obligation = |(title, fails): (&str, Expr)| Obligation {
            title: format!("In {}, {title}", place.pattern),
            statement: place.domain() & fails.for_some(&[own]),
        };
        all.into_iter().map(obligation).collect()
    }
}

pub fn outcome_for(winner: Winner) -> i64 {
    match winner {
        Winner::First => WON,
        Winner::Second => LOST,
        Winner::Draw => DRAWN,
    }
}
