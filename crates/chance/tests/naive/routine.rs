//! Turns that are alike but for what they carry are read once. The same game without that promise is
//! the twin.

use gunbai_chance::{Decisions, Objective, Precision, Prime, Solver};
use gunbai_game::carrying::{Carrying, Guard};
use gunbai_game::{Budget, Ending, Error, Game, Offer, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::assert_within;

const STEPS: i64 = 150;
/// Enough for the search to look for turns.
const TURNS: i64 = 900;

/// A step whose offer is another in a few turns.
const GUARDED_STEP: i64 = 100;

/// A position is its kind, the turns left, and a step within the turn; for an odd step, those two are the
/// other way round. Most steps ignore the turns.
struct Sheet {
    seed: u64,
    has_chance: bool,
    has_decisions: bool,
    /// From this turn on, one step leads back to the turn's first.
    loops_from: i64,
    promises: bool,
    expanded: u64,
}

fn looks_at_turn(step: i64) -> bool {
    step < 3 || step % 17 == 0
}

fn is_rare(turns: i64) -> bool {
    turns > 100 && turns % 50 == 7
}

fn at(turns: i64, step: i64) -> [i64; 3] {
    if step % 2 == 0 { [1, turns, step] } else { [2, step, turns] }
}

fn turns_and_step(position: &[i64]) -> (i64, i64) {
    if position[0] == 2 { (position[2], position[1]) } else { (position[1], position[2]) }
}

impl Game for Sheet {
    fn width(&self) -> usize {
        3
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        self.expanded += 1;
        let (turns, step) = turns_and_step(position);
        if position[0] == 0 {
            match turns {
                0 => offer.end(Ending::Win),
                _ => offer.add_chance(Ratio::ONE, Turn::Stays, &[1, turns, STEPS]),
            }
            return Ok(());
        }
        let varying = if looks_at_turn(step) { turns * STEPS } else { 0 };
        let mut random = SmallRng::seed_from_u64(self.seed << 32 | (varying + step) as u64);
        let is_chance = self.has_chance && (!self.has_decisions || random.random());
        offer.add_score(random.random_range(-1..2).into());
        if step == GUARDED_STEP && is_rare(turns) {
            offer.add_score(1000.into());
        }
        for branch in 1..=3 {
            // Odds tell the players apart, and two who shared a turn would share its positions.
            let passes = if self.has_chance { random.random_ratio(1, 9) } else { step < branch };
            let turn = if passes { Turn::Passes } else { Turn::Stays };
            let target = match step - branch {
                _ if (step, branch) == (17, 3) && turns >= self.loops_from => [1, turns, STEPS],
                ..0 => [0, (turns - 1 - branch % 2).max(0), 0],
                onward => at(turns, onward),
            };
            let third = Ratio::ONE / Ratio::from(3);
            match (is_chance, turn) {
                (true, _) if branch == 3 && step % 5 == 1 => {
                    offer.add_chance(third, Turn::Stays, position)
                }
                (true, _) if (step, branch) == (40, 2) => {
                    offer.add_final_chance(third, Ending::Lose)
                }
                (true, _) => offer.add_chance(third, turn, &target),
                (false, Turn::Stays) => offer.add_choice(&target),
                (false, Turn::Passes) => offer.add_move(&target),
            }
            offer.score_branch(random.random_range(-3..4).into());
        }
        Ok(())
    }

    fn carrying(&mut self, position: &[i64]) -> Carrying {
        let (turns, step) = turns_and_step(position);
        let is_carried = self.promises && position[0] != 0 && !looks_at_turn(step);
        let guard = Guard { number: 0, reads: 1 << 1, holds: is_rare(turns) };
        let guards = Vec::from_iter((step == GUARDED_STEP).then_some(guard));
        Carrying { carried: u32::from(is_carried) << 1, guards }
    }

    fn meets(&mut self, position: &[i64], guards: &[Guard]) -> bool {
        self.carrying(position).guards == guards
    }

    fn alignment(&self) -> Vec<Vec<usize>> {
        vec![vec![0, 1, 2], vec![0, 1, 2], vec![0, 2, 1]]
    }
}

/// Says how many times as many positions were expanded without the promise.
fn compare<T>(
    sheet: impl Fn(bool) -> Sheet,
    objective: Objective,
    ask: impl Fn(&mut Solver) -> T,
    check: impl FnOnce(T, T),
) -> f64 {
    let [(plain, all), (quick, fewer)] = [false, true].map(|promises| {
        let mut game = sheet(promises);
        let mut solver = Solver::new(
            &mut game,
            objective,
            [[0, TURNS, 0]],
            Decisions::AtFirstStart,
            Budget::default(),
        )
        .unwrap();
        let answer = ask(&mut solver);
        drop(solver);
        (answer, game.expanded)
    });
    check(plain, quick);
    all as f64 / fewer as f64
}

fn sheet(seed: u64, has_chance: bool, has_decisions: bool) -> impl Fn(bool) -> Sheet {
    move |promises| Sheet {
        seed,
        has_chance,
        has_decisions,
        loops_from: i64::MAX,
        promises,
        expanded: 0,
    }
}

fn residue(solver: &mut Solver) -> u64 {
    solver.modulo(Prime::new(998_244_353).unwrap()).unwrap().remove(0).unwrap()
}

#[test]
fn a_routine_gives_the_same_integers_residues_and_bounds() {
    let exact = |solver: &mut Solver| solver.exact().unwrap();
    let bounds = |solver: &mut Solver| {
        let mut estimate = solver.bounds(&Precision::digits(5)).unwrap();
        assert!(estimate.stopped.is_none(), "{estimate:?}");
        assert_within(&estimate.bounds[0], "1/100000");
        estimate.bounds.remove(0)
    };
    let gains = [
        compare(sheet(0, false, true), Objective::ODDS, exact, |a, b| assert_eq!(a, b)),
        compare(sheet(1, true, false), Objective::EXPECTATION, residue, |a, b| assert_eq!(a, b)),
        compare(sheet(2, true, true), Objective::EXPECTATION.minimised(true), bounds, |a, b| {
            assert!(a.low <= b.high && b.low <= a.high, "{a:?} {b:?}")
        }),
    ];
    assert!(gains.iter().all(|&gain| gain > 1.3), "{gains:?}");
}

#[test]
fn a_cycle_through_a_routine_is_left_to_the_graph() {
    let looping = |promises| Sheet { loops_from: TURNS - 5, ..sheet(3, true, false)(promises) };
    compare(looping, Objective::EXPECTATION, residue, |a, b| assert_eq!(a, b));
}
