//! Distributions, conditional means, long-run rates, endless duels and the values of decisions.

use std::collections::BTreeMap;

use gunbai_chance::{Cause, Distribution, Listing, Objective, Player, Solver, Target, Value};
use gunbai_game::{Ending, Ratio, Turn};
use rand::Rng;
use rand::rngs::SmallRng;

use crate::oracle::{Chain, Step, Unrolled, is_sure_to_end, lap, reach, recurs, total};
use crate::table::{Branch, Table, To, random_table, ratio};
use crate::{seeds, solver};

/// The steps at each node, under the solver's strategy.
fn played(table: &Table, solver: &Solver, counts_scores: bool) -> Vec<Vec<Step>> {
    let options = Unrolled::new(table, counts_scores).0;
    let mut steps: Vec<_> = options.iter().map(|options| options[0].clone()).collect();
    for decision in solver.strategy() {
        let to = match decision.target {
            Target::Position(position, turn) => To::Position(position[0] as usize, turn),
            Target::End(ending) => To::End(ending),
        };
        let at = decision.position[0] as usize;
        let is_taken = |branch: &Branch| branch.to == to && branch.score == decision.score;
        let node = 2 * at + usize::from(decision.player == Player::Second);
        steps[node] =
            options[node][table.0[at].branches.iter().position(is_taken).unwrap()].clone();
    }
    steps
}

fn borrowed(steps: &[Vec<Step>]) -> Chain<'_> {
    steps.iter().map(Vec::as_slice).collect()
}

fn rewarded(chain: &Chain, reward: impl Fn(usize, &Step) -> Ratio) -> Vec<Vec<Step>> {
    let step = |node, step: &Step| Step { reward: reward(node, step), ..step.clone() };
    (0..chain.len()).map(|node| chain[node].iter().map(|each| step(node, each)).collect()).collect()
}

/// The expected reward from `start` while play stays on nodes that it `keeps`.
fn total_while(chain: &Chain, start: usize, keeps: impl Fn(usize) -> bool) -> Ratio {
    let nodes: Vec<usize> = reach(chain, start).into_iter().filter(|&node| keeps(node)).collect();
    if keeps(start) { total(chain, &nodes) } else { Ratio::ZERO }
}

/// Without the tiny numbers, after which play takes 2^100 steps.
pub fn plain_table(random: &mut SmallRng, size: usize, passing: f64) -> Table {
    let tables = std::iter::repeat_with(|| random_table(random, size, passing));
    tables.into_iter().find(|table| !format!("{table:?}").contains("12676506")).unwrap()
}

#[test]
fn distributions_are_those_of_playing_step_by_step() {
    let mut kinds = BTreeMap::new();
    for (seed, mut random) in seeds() {
        let table = plain_table(&mut random, 5, if seed % 3 == 0 { 0.3 } else { 0.0 });
        let (mut game, cut) = (table.clone(), ratio("1/200"));
        let mut solver = solver(&mut game, Objective::EXPECTATION.minimised(random.random()), &[0]);
        let Ok(found) = solver.distribution(&Listing::exact(cut.clone())) else { continue };
        let left = &found.below + &found.above + &found.unplaced;
        let listed = found.outcomes.iter().fold(Ratio::ZERO, |sum, outcome| sum + &outcome.chance);
        assert!(left < cut && (listed + &left).is_one(), "seed {seed}");

        // Scores are in thirds.
        let (steps, mut ended) = (played(&table, &solver, true), BTreeMap::<i64, f64>::new());
        let thirds = |score: &Ratio| (3.0 * score.to_f64_fast()).round() as i64;
        let (mut playing, mut dropped) = (BTreeMap::from([((0, 0), 1.0)]), 0.0);
        for _ in 0..150 {
            for ((node, score), chance) in std::mem::take(&mut playing) {
                dropped += if chance < 1e-9 { chance } else { 0.0 };
                for Step { probability, next, reward } in
                    steps[node].iter().filter(|_| chance >= 1e-9)
                {
                    *match next {
                        Some(next) => playing.entry((*next, score + thirds(reward))).or_default(),
                        None => ended.entry(score + thirds(reward)).or_default(),
                    } += chance * probability.to_f64_fast();
                }
            }
        }
        let doubt = playing.values().sum::<f64>() + dropped + found.unplaced.to_f64_fast() + 1e-6;
        for outcome in &found.outcomes {
            let chance = ended.get(&thirds(&outcome.score)).unwrap_or(&0.0);
            let at_most: f64 =
                ended.range(..=thirds(&outcome.score)).map(|(_, chance)| chance).sum();
            assert!((outcome.chance.to_f64_fast() - chance).abs() < doubt, "seed {seed}");
            assert!((outcome.at_most().to_f64_fast() - at_most).abs() < doubt, "seed {seed}");
        }
        *kinds
            .entry([found.below, found.above, found.unplaced].map(|left| left.is_zero()))
            .or_insert(0) += 1;
    }
    assert!(
        kinds.len() == 4 && kinds.values().all(|&count| count > seeds().count() / 200),
        "{kinds:?}"
    );
}

#[test]
fn rounded_distributions_are_within_their_error_of_the_exact_ones() {
    let mut rounded_count = 0;
    for (seed, mut random) in seeds() {
        let mut game = plain_table(&mut random, 5, if seed % 3 == 0 { 0.3 } else { 0.0 });
        let mut solver = solver(&mut game, Objective::EXPECTATION, &[0]);
        let listing = Listing::exact(ratio("1/1009"));
        let Ok(exact) = solver.distribution(&listing) else { continue };
        let error = [1e-9, 1e-25, 1e-60][seed as usize % 3];
        let rounded = solver.distribution(&Listing { error, ..listing.clone() }).unwrap();
        let numbers = |found: &Distribution| {
            let rows = found
                .outcomes
                .iter()
                .flat_map(|row| [row.score.clone(), row.chance.clone(), row.at_most()]);
            Vec::from_iter(
                [&found.below, &found.above, &found.unplaced].into_iter().cloned().chain(rows),
            )
        };
        assert!(
            rounded.error.to_f64_fast() <= error && rounded.outcomes.len() == exact.outcomes.len()
        );
        for (near, exact) in numbers(&rounded).into_iter().zip(numbers(&exact)) {
            assert!(
                &near - &exact <= rounded.error && exact - near <= rounded.error,
                "seed {seed}"
            );
        }
        rounded_count += usize::from(!rounded.error.is_zero());

        // A list that stops at a share is a part of the whole one, and has that quantile.
        let share = ratio(["1/10", "1/2", "4/5"][random.random_range(0..3)]);
        let part = solver
            .distribution(&Listing { shares: Some([share.clone(), share.clone()]), ..listing })
            .unwrap();
        let quantile = |found: &Distribution| {
            found.outcomes.iter().find(|row| row.at_most() >= share).cloned()
        };
        assert!(part.below < share && quantile(&part) == quantile(&exact), "seed {seed}");
    }
    assert!(rounded_count > seeds().count() / 10, "{rounded_count}");
}

/// The mean of the total from node 0 to the first, second and third power. Play must be sure to end.
fn moments(chain: &Chain) -> [Ratio; 3] {
    let nodes = reach(chain, 0);
    // By the binomial theorem, each power is the total of rewards that the lower ones give.
    let mut lower = vec![vec![Ratio::ONE; chain.len()]];
    for binomials in [&[1][..], &[1, 2], &[1, 3, 3]] {
        let reward = |_, step: &Step| {
            let term = |(power, &times): (usize, &i32)| {
                let onward = step
                    .next
                    .map_or(u8::from(power == 0).into(), |next| lower[power][next].clone());
                step.reward.pow((binomials.len() - power) as isize) * onward * Ratio::from(times)
            };
            binomials.iter().enumerate().map(term).fold(Ratio::ZERO, |sum, term| sum + term)
        };
        let steps = rewarded(chain, reward);
        let from = |node| total_while(&borrowed(&steps), node, |at| nodes.contains(&at));
        lower.push((0..chain.len()).map(from).collect());
    }
    [1, 2, 3].map(|power| lower[power][0].clone())
}

#[test]
fn the_variance_and_the_ties_are_those_of_trying_every_strategy() {
    let mut rivals = 0;
    for (seed, mut random) in seeds().take(seeds().count() / 2) {
        let mut table = plain_table(&mut random, 4, 0.0);
        // Few different scores make many ties.
        for row in &mut table.0 {
            row.score = Ratio::ZERO;
            row.branches
                .iter_mut()
                .for_each(|branch| branch.score = random.random_range(-1..2).into());
        }
        let (mut game, unrolled) = (table.clone(), Unrolled::new(&table, true));
        let mut solver = solver(&mut game, Objective::EXPECTATION, &[0]);
        let Ok(variance) = solver.variance() else { continue };
        let own = moments(&borrowed(&played(&table, &solver, true)));
        let truth = &own[1] - own[0].pow(2);
        let margin = &truth * ratio("1/1000000000000000");
        assert!(&truth - &margin <= variance && variance <= truth + margin, "seed {seed}");

        let chains = unrolled.chains(&unrolled.reachable(0));
        let ending = chains.iter().filter(|chain| is_sure_to_end(chain, 0));
        let differs = ending.map(moments).any(|other| other[0] == own[0] && other != own);
        let has_rival = solver.has_rival_distribution().unwrap();
        // A strategy that takes a tie only once can differ where none that always takes it ends.
        let all_end = chains.iter().all(|chain| is_sure_to_end(chain, 0));
        assert!(has_rival == differs || (has_rival && !all_end), "seed {seed}");
        rivals += usize::from(differs);
    }
    assert!(rivals > 0, "{rivals}");
}

#[test]
fn a_conditional_mean_weights_each_score_by_the_chance_of_a_win() {
    let mut answered = 0;
    for (seed, mut random) in seeds() {
        let (table, is_minimised) = (random_table(&mut random, 5, 0.2), random.random());
        let mut game = table.clone();
        let mut solver =
            solver(&mut game, Objective::ODDS_AND_SCORES.minimised(is_minimised), &[0]);
        solver.condition(Ending::Win).unwrap();
        let [wins, scores] =
            [false, true].map(|counts_scores| played(&table, &solver, counts_scores));
        let wins = borrowed(&wins);
        let hopeful = |node| {
            reach(&wins, node).into_iter().flat_map(|at| wins[at]).any(|step| step.reward.is_one())
        };
        let odds: Vec<Ratio> =
            (0..wins.len()).map(|node| total_while(&wins, node, hopeful)).collect();
        assert_eq!(odds[0], Unrolled::new(&table, false).odds(0, is_minimised), "seed {seed}");
        assert_eq!(solver.is_defined(0), hopeful(0), "seed {seed}");
        let mut weighted = scores;
        for (step, win) in weighted.iter_mut().flatten().zip(wins.iter().copied().flatten()) {
            step.reward *= step.next.map_or(&win.reward, |next| &odds[next]);
        }
        if hopeful(0) {
            let mean = total_while(&borrowed(&weighted), 0, hopeful) / &odds[0];
            assert_eq!(solver.exact().unwrap(), [Value::Finite(mean)], "seed {seed}");
            answered += usize::from(!odds[0].is_one());
        }
    }
    assert!(answered > seeds().count() / 10, "{answered}");
}

/// `None` unless play is sure to keep visiting.
fn rate(chain: &Chain, is_visit: impl Fn(usize) -> bool) -> Option<Ratio> {
    let visits = rewarded(chain, |node, _| u8::from(is_visit(node)).into());
    let mut rates = vec![Ratio::ZERO; chain.len()];
    for node in reach(chain, 0) {
        chain[node].iter().all(|step| step.next.is_some()).then_some(())?;
        if recurs(chain, node) {
            let visits = Some(lap(&borrowed(&visits), node)).filter(|visits| !visits.is_zero())?;
            rates[node] = lap(chain, node) / visits;
        }
    }
    let arrivals =
        rewarded(chain, |_, step| step.next.map_or(Ratio::ZERO, |next| rates[next].clone()));
    Some(&rates[0] + total_while(&borrowed(&arrivals), 0, |node| !recurs(chain, node)))
}

#[test]
fn the_long_run_is_the_best_of_all_strategies() {
    let mut kinds = BTreeMap::new();
    for (seed, mut random) in seeds() {
        let mut table = random_table(&mut random, 6, 0.0);
        for (at, row) in table.0.iter_mut().enumerate() {
            // Few endings, and loops apart from one another.
            for branch in row.branches.iter_mut().filter(|_| seed % 4 > 0) {
                let next = random.random_range(if seed % 2 == 0 {
                    0..6
                } else {
                    [0..6, 2..4, 4..6][at / 2].clone()
                });
                branch.to = To::Position(next, Turn::Stays);
            }
        }
        let (is_visit, is_minimised) = (|node: usize| node / 2 % 3 != 2, random.random());
        let (mut game, sign) = (table.clone(), Ratio::from(if is_minimised { -1 } else { 1 }));
        let mut solver = solver(&mut game, Objective::EXPECTATION.minimised(is_minimised), &[0]);
        let found = solver.take_long_run(|position| is_visit(2 * position[0] as usize));
        let unrolled = Unrolled::new(&table, true);
        let chains = unrolled.chains(&unrolled.reachable(0));
        let best = chains.iter().filter_map(|chain| Some(rate(chain, is_visit)? * &sign)).max();
        assert_eq!(found.is_ok(), best.is_some(), "seed {seed}");
        let kind = match found.map(|()| solver.exact().unwrap().remove(0)) {
            Err(error) => error.to_string(),
            Ok(Value::Finite(value)) => {
                assert_eq!(Some(&value * &sign), best, "seed {seed}");
                assert_eq!(
                    rate(&borrowed(&played(&table, &solver, true)), is_visit),
                    Some(value),
                    "seed {seed}"
                );
                "finite".into()
            }
            Ok(_) => {
                let is_free = |chain: &Chain, node| {
                    recurs(chain, node)
                        && !reach(chain, node).into_iter().any(is_visit)
                        && lap(chain, node) * &sign > Ratio::ZERO
                };
                assert!(
                    chains.iter().any(|chain| (0..chain.len()).any(|node| is_free(chain, node))),
                    "seed {seed}"
                );
                "infinite".into()
            }
        };
        *kinds.entry(kind).or_insert(0) += 1;
    }
    assert!(kinds.len() == 4 && kinds["finite"] > seeds().count() / 4, "{kinds:?}");
}

/// `None` if endless play has scores that cancel, or leads to both infinities.
fn endless_total(chain: &Chain) -> Option<Value> {
    let mut signs = Vec::new();
    for node in reach(chain, 0).into_iter().filter(|&node| recurs(chain, node)) {
        let is_idle = reach(chain, node)
            .into_iter()
            .flat_map(|at| chain[at])
            .all(|step| step.reward.is_zero());
        signs.extend((!is_idle).then(|| lap(chain, node).cmp(&Ratio::ZERO)));
    }
    signs.dedup();
    match signs[..] {
        [] => Some(Value::Finite(total_while(chain, 0, |node| !recurs(chain, node)))),
        [sign] if sign.is_ne() => {
            Some(if sign.is_gt() { Value::Infinity } else { Value::MinusInfinity })
        }
        _ => None,
    }
}

#[test]
fn two_players_who_can_go_on_for_ever_get_the_value_of_their_best_strategies() {
    let mut kinds = BTreeMap::new();
    for (seed, mut random) in seeds() {
        let (table, is_minimised) =
            (plain_table(&mut random, 3 + seed as usize % 2, 0.6), random.random());
        let (mut game, unrolled) = (table.clone(), Unrolled::new(&table, true));
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            unrolled.reachable(0).into_iter().partition(|node| node % 2 == 0);
        // An opponent who only sees the game end is no player.
        let plays = |node: &usize| !table.0[node / 2].branches.is_empty();
        if !seconds.iter().any(plays) {
            continue;
        }
        let own = |value: Value| if is_minimised { -value } else { value };
        let worth = |chain: &Chain| endless_total(chain).map(own);
        let replies = |chain| unrolled.vary(chain, &seconds);
        let pairs: Vec<Vec<Chain>> = unrolled.chains(&firsts).into_iter().map(replies).collect();
        if pairs.iter().flatten().all(|chain| is_sure_to_end(chain, 0)) {
            continue;
        }
        let is_clear = pairs.iter().flatten().all(|chain| worth(chain).is_some());
        let best = pairs.iter().map(|row| row.iter().filter_map(worth).min()).max().flatten();
        let mut solver = solver(&mut game, Objective::EXPECTATION.minimised(is_minimised), &[0]);
        let kind = match solver.exact().map(|mut values| own(values.remove(0))) {
            Ok(Value::Finite(value)) => {
                let steps = played(&table, &solver, true);
                assert!(is_sure_to_end(&borrowed(&steps), 0), "seed {seed}");
                assert_eq!(
                    worth(&borrowed(&steps)),
                    Some(Value::Finite(value.clone())),
                    "seed {seed}"
                );
                assert!(!is_clear || best == Some(Value::Finite(value)), "seed {seed}");
                "finite".into()
            }
            Ok(infinite) => {
                assert!(!is_clear || best == Some(infinite), "seed {seed}");
                "infinite".into()
            }
            Err(error) => {
                let stalls = |chain: &Chain| {
                    !is_sure_to_end(chain, 0) && matches!(worth(chain), Some(Value::Finite(_)))
                };
                assert!(
                    matches!(error.cause, Cause::Endless(_)) && !error.play.is_empty(),
                    "seed {seed}"
                );
                assert!(!is_clear || pairs.iter().flatten().any(stalls), "seed {seed}");
                error.to_string()
            }
        };
        *kinds.entry(kind).or_insert(0) += 1;
    }
    assert!(kinds.len() == 4 && kinds["finite"] > seeds().count() / 30, "{kinds:?}");
}

#[test]
fn each_decision_has_the_odds_of_where_it_leads() {
    for (seed, mut random) in seeds().take(seeds().count() / 4) {
        let table = random_table(&mut random, 5, 0.3);
        let (mut game, unrolled) = (table.clone(), Unrolled::new(&table, false));
        let mut solver = solver(&mut game, Objective::ODDS, &[0]);
        let count = solver.add_options(|_, _| ()).unwrap().len();
        let is_decision = table.0[0].branches.iter().any(|branch| branch.probability.is_none());
        let odds = |steps: &Vec<Step>| {
            Value::Finite(
                steps[0].next.map_or(steps[0].reward.clone(), |next| unrolled.odds(next, false)),
            )
        };
        let expected: Vec<Value> = unrolled.0[0].iter().filter(|_| is_decision).map(odds).collect();
        assert_eq!(
            (count, &solver.exact().unwrap()[1..]),
            (expected.len(), &expected[..]),
            "seed {seed}"
        );
    }
}
