//! Holds the cut to plain enumeration. The twin runs a state that has not been cut, from its start, once for
//! every sequence of results that its rolls can have. The compiled pieces are followed to their ends.

use std::collections::{BTreeMap, BTreeSet};

use gunbai_game::record::Kind;
use gunbai_game::{Error, Game, Offer, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::interpret::{Halt, Twin, Value};
use super::{ENGINES, compile, dice, generate, programs, uncut};
use crate::Instance;
use crate::ir::{self, ByFace, Expr, Module};
use crate::source::Span;

/// The chance of each score, with what play then comes to: a position, an ending, an outcome or decisions.
pub type Behaviour = BTreeMap<(Ratio, String), Ratio>;

#[derive(Clone, Default)]
pub struct Rolls {
    /// For each roll of this run: which result it has, and how many there are.
    script: Vec<(usize, usize)>,
    made: usize,
    /// Of the results so far, once there is one.
    chance: Option<Ratio>,
    pub has_offered: bool,
    /// Each offer's probability, unless it is a decision, and what follows from it.
    offers: Vec<(Option<Ratio>, Behaviour)>,
}

fn certain(text: String) -> Behaviour {
    Behaviour::from([((Ratio::ZERO, text), Ratio::ONE)])
}

fn add(sum: &mut Behaviour, chance: &Ratio, score: &Ratio, part: Behaviour) {
    for ((own, text), share) in part {
        *sum.entry((own + score, text)).or_default() += share * chance;
    }
}

/// A decision that has no rival is none.
fn of_offers(offers: Vec<(Option<Ratio>, Behaviour)>) -> Behaviour {
    let (mut sum, mut decisions) = (Behaviour::new(), BTreeSet::new());
    for (chance, part) in offers {
        match chance {
            Some(chance) => add(&mut sum, &chance, &Ratio::ZERO, part),
            None => _ = decisions.insert(part),
        }
    }
    match decisions.len() {
        0 if sum.is_empty() => certain("stuck".into()),
        0 => sum,
        1 => decisions.pop_first().unwrap(),
        _ => certain(format!("{decisions:?}")),
    }
}

impl Twin<'_> {
    fn rolls(&mut self) -> &mut Rolls {
        self.rolls.as_mut().expect("the module has not been cut")
    }

    /// Of `run`, over all the results of its rolls.
    fn enumerate(
        &mut self,
        run: impl Fn(&mut Self) -> Result<Behaviour, Halt>,
    ) -> Result<Behaviour, Halt> {
        let (mut sum, mut script) = (Behaviour::new(), Vec::new());
        loop {
            let mut twin = self.clone();
            (twin.rolls, twin.expansion.score) = (Some(Rolls { script, ..Rolls::default() }), None);
            let part = match run(&mut twin) {
                Err(Halt::Left(part)) => part,
                Err(Halt::End(ending)) => certain(format!("Stays {ending}")),
                other => other?,
            };
            self.fuel = twin.fuel;
            let (score, rolls) = (twin.expansion.score.unwrap_or_default(), twin.rolls.unwrap());
            add(&mut sum, &rolls.chance.unwrap_or(Ratio::ONE), &score, part);
            script = rolls.script;
            while script.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
            let Some((taken, _)) = script.last_mut() else { return Ok(sum) };
            *taken += 1;
        }
    }

    pub fn roll(&mut self, source: &Value, span: Span) -> Result<Value, Halt> {
        let (results, rolls) = (dice::results(source), self.rolls());
        if rolls.has_offered {
            return Err(Halt::Fault(span));
        } else if rolls.made == rolls.script.len() {
            rolls.script.push((0, results.len()));
        }
        let (result, chance) = &results[rolls.script[rolls.made].0];
        (rolls.made, rolls.chance) =
            (rolls.made + 1, Some(rolls.chance.take().unwrap_or(Ratio::ONE) * chance));
        Ok(result.clone())
    }

    /// It rolls the whole pools, and then counts.
    pub fn by_face(&mut self, each: &ByFace) -> Result<(), Halt> {
        let (mut hands, mut faces) = (Vec::new(), BTreeSet::new());
        let pools = self.each(&each.pools)?;
        for pool in &pools {
            let Value::Random(_, possible) = pool else { unreachable!("it is a pool") };
            faces.extend(possible);
            hands.push(self.roll(pool, each.pools[0].span)?);
        }
        for (at, &face) in faces.iter().rev().enumerate() {
            // Each face is a roll of its own, which a player must not see.
            if at > 0 && self.rolls().has_offered {
                return Err(Halt::Fault(each.pools[0].span));
            }
            self.locals[each.face] = Value::Int(face);
            for (&local, hand) in each.counts.iter().zip(&hands) {
                self.locals[local] = Value::Int(
                    hand.items().iter().filter(|shown| shown.int() == face).count() as i64,
                );
            }
            if !self.iterate(&each.body)? {
                break;
            }
        }
        Ok(())
    }

    pub fn offer_that_may_roll(
        &mut self,
        offer: &ir::Offer,
        probability: Option<Ratio>,
    ) -> Result<(), Halt> {
        let part = self.enumerate(|twin| twin.take(offer))?;
        self.rolls().offers.push((probability, part));
        Ok(())
    }

    pub fn goto(&mut self, offer: &ir::Offer) -> Halt {
        let has_offered = self.rolls().has_offered;
        match self.take(offer) {
            Ok(_) if has_offered => Halt::Fault(offer.span),
            Ok(part) => Halt::Left(part),
            Err(halt) => halt,
        }
    }

    pub fn outcome(&mut self, value: &Expr) -> Halt {
        fn shown(value: &Value) -> String {
            match value {
                Value::List(items) => {
                    format!("[{}]", Vec::from_iter(items.iter().map(shown)).join(", "))
                }
                Value::Ratio(ratio) => ratio.to_string(),
                _ => value.int().to_string(),
            }
        }
        self.eval(value).map_or_else(
            |halt| halt,
            |value| Halt::Left(certain(format!("outcome {}", shown(&value)))),
        )
    }

    fn take(&mut self, offer: &ir::Offer) -> Result<Behaviour, Halt> {
        self.block(&Vec::from_iter(offer.score.clone().map(ir::Stmt::Score)))?;
        self.block(&offer.target)?;
        let turn = if matches!(offer.kind, Kind::Move | Kind::ChancePass) {
            Turn::Passes
        } else {
            Turn::Stays
        };
        let parts = std::mem::take(&mut self.parts).join(" + ");
        Ok(certain(format!(
            "{turn:?} {}",
            self.finish.take().map_or(parts, |ending| ending.to_string())
        )))
    }
}

fn expected(module: &Module, args: [i64; 2]) -> Result<Behaviour, Halt> {
    let (mut twin, state) = (Twin::new(module, Some(Rolls::default())), &module.states[0]);
    twin.fuel = 200_000;
    twin.enumerate(|twin| {
        twin.run(state, args.map(Value::Int).into())?;
        twin.check_chances(state)?;
        Ok(of_offers(std::mem::take(&mut twin.rolls().offers)))
    })
}

/// `None` at a fault.
fn compiled(game: &mut Instance, position: &[i64]) -> Option<Behaviour> {
    let mut offer = Offer::new(position.len());
    match game.expand(position, &mut offer) {
        Err(Error::Rules(_) | Error::Overflow(_)) => return None,
        result => result.unwrap(),
    }
    let (mut offers, mut target) = (Vec::new(), Vec::new());
    for branch in offer.branches() {
        for index in 0..branch.count() {
            branch.target(index, &mut target);
            let onward = match branch.ending() {
                None if !target.is_empty() && game.is_partway(&target) => compiled(game, &target)?,
                ending => {
                    let parts = Vec::from_iter(
                        target.chunks(position.len()).map(|part| game.describe(part)),
                    );
                    certain(format!(
                        "{:?} {}",
                        branch.turn(),
                        ending.map_or(parts.join(" + "), |ending| ending.to_string())
                    ))
                }
            };
            let mut part = Behaviour::new();
            add(&mut part, &Ratio::ONE, &branch.score().unwrap_or_default(), onward);
            offers.push((branch.probability(), part));
        }
    }
    let after = match (game.outcome(position).unwrap(), offer.ending()) {
        (Some(outcome), _) => certain(format!("outcome {outcome}")),
        (None, Some(ending)) => certain(format!("Stays {ending}")),
        (None, None) => of_offers(offers),
    };
    let mut all = Behaviour::new();
    add(&mut all, &Ratio::ONE, &offer.score().unwrap_or_default(), after);
    Some(all)
}

/// Says how many positions agreed on a behaviour that has chance, and how many on a fault.
fn compare(text: &str, arguments: &[[i64; 2]]) -> [usize; 2] {
    let (mut games, module) = (ENGINES.map(|engine| compile(text, engine)), uncut(text));
    let mut counts = [0, 0];
    for &args in arguments {
        let expected = match expected(&module, args) {
            Ok(behaviour) => Some(behaviour),
            Err(Halt::Fault(_)) => None,
            Err(_) => continue,
        };
        for ((game, position), engine) in games.iter_mut().zip(ENGINES) {
            position[1..3].copy_from_slice(&args);
            assert_eq!(compiled(game, position), expected, "{engine:?} at s{args:?} of\n{text}");
        }
        match expected {
            Some(behaviour) => counts[0] += usize::from(behaviour.len() > 1),
            None => counts[1] += 1,
        }
    }
    counts
}

#[test]
fn generated_programs_with_rolls_agree() {
    let (mut agreed, mut faults) = (0, 0);
    for seed in 0..programs(120) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = generate::rolling_program(&mut rng);
        let counts = compare(&text, &[(); 4].map(|()| [(); 2].map(|()| rng.random_range(-1..6))));
        (agreed, faults) = (agreed + counts[0], faults + counts[1]);
    }
    assert!(agreed > 120 && faults > 5, "{agreed} {faults}");
}

#[test]
fn any_number_of_variables_of_any_type_outlast_a_roll() {
    let names = Vec::from_iter((0..20).map(|at| format!("v{at}")));
    let lets = String::from_iter(
        names.iter().zip(0..).map(|(name, at)| format!("let {name} = a * {at} + b\n")),
    );
    let text = format!(
        "state s(a, b) {{
          let third = (a / 3) ** 50
          let first = roll(1d2)
          {lets}
          let [rows, truths] = [[[a, first], []], [[b]]]
          let shares = [third, 1/2]
          let flags = [a > b, true]
          let dice = [die(a), 1d2]
          let second = roll(1d2)
          score shares[second - 1]
          goto t([{}, roll(dice[0])] + rows[second - 1] + truths[0] + [len([f for f in flags if f])])
        }}
        state t(xs: list) {{}}",
        names.join(", ")
    );
    assert_eq!(compare(&text, &[[1, 2], [3, 1], [0, 0]]), [2, 1]);
}
