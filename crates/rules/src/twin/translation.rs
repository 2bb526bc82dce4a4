//! Holds the translation into logic to the compiled code. A false proof would come from a difference between them.

use std::collections::BTreeSet;

use gunbai_game::{Budget, Ending, Error, Game, Offer, Turn};
use gunbai_logic::{Expr, IBig, Prover, Undecided, Var};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::generate::{affine_program, any_program, provable_program};
use crate::{Decision, Instance, LARGEST_ARGUMENT, Part, Question, Rules, Source, Translation};

/// Of more options than this, only some are compared.
const MOST_LISTED: usize = 200;

/// Whether the turn stays, the ending, and the parts end to end.
type Move = (bool, Option<u8>, Vec<i64>);

#[derive(Debug, Default)]
struct Tally {
    agreed: usize,
    huge: usize,
    sampled: usize,
    faults: usize,
}

struct Case<'a> {
    game: &'a mut Instance,
    offers: &'a Translation,
    prover: &'a mut Prover,
    given: Vec<(Var, Expr)>,
    /// For messages.
    place: String,
}

fn option(turn: Turn, ending: Option<Ending>, parts: Vec<i64>) -> Move {
    (turn == Turn::Stays, ending.map(|ending| ending as u8), parts)
}

impl Case<'_> {
    fn holds(&mut self, statement: &Expr) -> Result<bool, Undecided> {
        Ok(self.prover.example(&statement.substituted(&self.given), &[])?.is_some())
    }

    /// A decision's statement, with a variable for each number of its target.
    fn named(&self, decision: &Decision) -> (Expr, Vec<Expr>, Vec<Var>) {
        let numbers = decision.parts.iter().flat_map(|part| &part.numbers);
        let (mut statement, mut terms, mut vars) =
            (decision.when.substituted(&self.given), Vec::new(), Vec::new());
        for number in numbers.map(|number| number.substituted(&self.given)) {
            if number.constant().is_some() {
                terms.push(number);
            } else {
                vars.push(Var::new(false));
                terms.push(vars[vars.len() - 1].into());
                statement = statement & number.equals(&terms[terms.len() - 1]);
            }
        }
        (statement, terms, vars)
    }

    /// Some options of each decision, and whether they are all.
    fn options(&mut self) -> Result<(BTreeSet<Move>, bool), Undecided> {
        let (mut options, mut are_all) = (BTreeSet::new(), true);
        for decision in &self.offers.decisions {
            let (statement, terms, vars) = self.named(decision);
            let members = self.prover.solutions(&statement, &vars)?.members(MOST_LISTED)?;
            are_all &= members.len() < MOST_LISTED;
            for member in members {
                let point: Vec<(Var, IBig)> = vars.iter().copied().zip(member).collect();
                let mut numbers = terms
                    .iter()
                    .map(|term| i64::try_from(term.value(&point).unwrap()).expect(&self.place));
                let position = |part: &Part| {
                    let numbers: Vec<i64> = numbers.by_ref().take(part.numbers.len()).collect();
                    self.game.position_of(&part.shape, &numbers).unwrap()
                };
                options.insert(option(
                    decision.turn,
                    decision.ending,
                    decision.parts.iter().flat_map(position).collect(),
                ));
            }
        }
        Ok((options, are_all))
    }

    fn allows(&mut self, (stays, ending, parts): &Move) -> Result<bool, Undecided> {
        let (shapes, numbers): (Vec<_>, Vec<_>) =
            parts.chunks(self.game.width()).map(|part| self.game.shape_of(part)).unzip();
        for decision in &self.offers.decisions {
            let terms = decision.parts.iter().flat_map(|part| &part.numbers);
            if option(decision.turn, decision.ending, Vec::new()) == (*stays, *ending, Vec::new())
                && decision.parts.iter().map(|part| &part.shape).eq(&shapes)
                && self.holds(
                    &(&decision.when
                        & Expr::all(
                            terms.zip(numbers.concat()).map(|(term, own)| term.equals(own)),
                        )),
                )?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn compare(&mut self, position: &[i64], tally: &mut Tally) -> Result<(), Undecided> {
        let (mut offer, place) = (Offer::new(self.game.width()), self.place.clone());
        self.game.set_budget(Budget::default().share(300_000));
        let expanded = self.game.expand(position, &mut offer);
        self.game.set_budget(Budget::default());
        let mut has_hazard = false;
        for hazard in &self.offers.hazards {
            let holds = self.holds(&hazard.when)?;
            assert!(
                !holds
                    || hazard.outgrows.as_ref().is_none_or(|wider| self.holds(wider) != Ok(false)),
                "{place}"
            );
            has_hazard |= holds;
        }
        match expanded {
            Err(Error::Rules(_) | Error::Overflow(_)) => {
                assert!(has_hazard, "a fault is missed {place}");
                tally.faults += 1;
                return Ok(());
            }
            Ok(()) if !has_hazard => {}
            _ => return Ok(()),
        }
        let mut endings = BTreeSet::new();
        for (ending, when) in &self.offers.endings {
            endings.extend(self.holds(when)?.then_some(*ending as u8));
        }
        assert_eq!(
            endings,
            offer.ending().map(|ending| ending as u8).into_iter().collect(),
            "{place}"
        );
        if endings.is_empty() {
            self.compare_options(&offer, tally)?;
        }
        tally.agreed += 1;
        tally.huge += usize::from(position.iter().any(|word| word.abs() > 1 << 40));
        Ok(())
    }

    fn compare_options(&mut self, offer: &Offer, tally: &mut Tally) -> Result<(), Undecided> {
        let at = |branch: &gunbai_game::Branch, index| {
            let mut parts = Vec::new();
            branch.target(index, &mut parts);
            option(branch.turn(), branch.ending(), parts)
        };
        let (options, are_all) = self.options()?;
        if are_all && offer.branches().all(|branch| branch.count() <= MOST_LISTED as u64) {
            let compiled = offer
                .branches()
                .flat_map(|branch| (0..branch.count()).map(move |index| at(&branch, index)));
            assert_eq!(options, compiled.collect(), "{}", self.place);
            return Ok(());
        }
        for branch in offer.branches().take(8) {
            for index in [0, branch.count() / 3, branch.count() - 1] {
                assert!(self.allows(&at(&branch, index))?, "a move is missed {}", self.place);
            }
        }
        for own in options {
            // Within a range, each number moves by a fixed step.
            let has_it = |branch: gunbai_game::Branch| {
                let [first, second] =
                    [0, 1.min(branch.count() - 1)].map(|index| at(&branch, index).2);
                let moving =
                    (0..first.len().min(own.2.len())).find(|&word| first[word] != second[word]);
                let index = moving.map_or(0, |word| {
                    (i128::from(own.2[word]) - i128::from(first[word]))
                        / i128::from(second[word] - first[word])
                });
                (0..branch.count().into()).contains(&index) && at(&branch, index as u64) == own
            };
            assert!(offer.branches().any(has_it), "{own:?} is made up {}", self.place);
        }
        tally.sampled += 1;
        Ok(())
    }
}

fn compare_generated(usual: u64, generate: fn(&mut SmallRng) -> String) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..std::env::var("PROOF_GAMES").map_or(usual, |count| count.parse().unwrap()) {
        let (mut rng, budget) = (SmallRng::seed_from_u64(seed), Budget::default());
        let text = generate(&mut rng);
        let query = Rules::new(Source::new("test.game", &text), &budget)
            .and_then(|rules| rules.metered_query(Question::Position("s(0, 0)"), &budget))
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mut game = Instance::new(&query, budget);
        let (start, vars) = (game.parts(&query).unwrap(), [(); 2].map(|()| Var::new(rng.random())));
        let shape = game.shape_of(&start).0;
        let Ok(offers) =
            game.translate(&Part { shape: shape.clone(), numbers: vars.map(Expr::from).into() })
        else {
            continue;
        };
        let mut prover = Prover::new(20_000_000, || false);
        if offers.doubts.iter().any(|doubt| prover.example(doubt, &[]) != Ok(None)) {
            continue;
        }
        for _ in 0..8 {
            let huge = rng.random_range(1 << 41..LARGEST_ARGUMENT - 9);
            let numbers = vars.map(|var| {
                let centre = *[0, 0, 0, 0, 8, 20, huge, huge, -huge, LARGEST_ARGUMENT - 9]
                    .choose(&mut rng)
                    .unwrap();
                let number = centre + rng.random_range(-6..=9);
                if var.is_natural() { number.abs() } else { number }
            });
            let position = game.position_of(&shape, &numbers).unwrap();
            let given = vars.into_iter().zip(numbers.map(Expr::from)).collect();
            let place = format!("at s{numbers:?}, with seed {seed}, of\n{text}");
            prover.allow(20_000_000);
            // What the prover cannot decide, it never uses.
            let _ = Case { game: &mut game, offers: &offers, prover: &mut prover, given, place }
                .compare(&position, &mut tally);
        }
    }
    tally
}

#[test]
fn the_translation_of_any_statements_agrees() {
    let tally = compare_generated(200, any_program);
    assert!(tally.agreed > 60 && tally.faults > 4 && tally.huge > 20, "{tally:?}");
}

#[test]
fn the_translation_of_long_loops_agrees() {
    let tally = compare_generated(50, affine_program);
    assert!(tally.agreed > 100 && tally.huge > 20, "{tally:?}");
}

#[test]
fn the_translation_of_loops_that_stop_early_or_multiply_agrees() {
    let tally = compare_generated(80, provable_program);
    assert!(
        tally.agreed > 300 && tally.faults > 2 && tally.huge > 50 && tally.sampled > 0,
        "{tally:?}"
    );
}
