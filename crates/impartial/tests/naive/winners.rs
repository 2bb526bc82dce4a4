use std::collections::{HashMap, HashSet};

use gunbai_game::{Budget, Ending, Turn};
use gunbai_impartial::{Cause, Play, Solver, Winner};
use gunbai_rules::{Instance, Question};
use rand::Rng;
use rand::rngs::SmallRng;

use crate::{Choice, Sum, choices, compile, rounds, some_of};

fn replaced(sum: &Sum, part: usize, to: &Sum) -> Sum {
    let mut next = [&sum[..part], to, &sum[part + 1..]].concat();
    next.sort();
    next
}

fn successors(game: &mut Instance, sum: &Sum) -> (Vec<Ending>, Vec<Choice>) {
    let (mut endings, mut next) = (Vec::new(), Vec::new());
    for (part, position) in sum.iter().enumerate() {
        let (ending, all) = choices(game, position);
        endings.extend(ending);
        next.extend(
            all.into_iter().map(|(turn, ending, to)| (turn, ending, replaced(sum, part, &to))),
        );
    }
    (endings, next)
}

/// Every sum that can be reached, with its winner, by sweeping until nothing changes. `None` if
/// parts of some sum end the game in different ways.
fn naive_winners(game: &mut Instance, root: &Sum, play: Play) -> Option<HashMap<Sum, Winner>> {
    let (mut winners, mut offers) = (HashMap::new(), HashMap::new());
    let mut queue = vec![root.clone()];
    while let Some(sum) = queue.pop() {
        if winners.insert(sum.clone(), Winner::Draw).is_some() {
            continue;
        }
        let (endings, next) = successors(game, &sum);
        match endings[..] {
            [] => {
                queue.extend(next.iter().filter(|next| next.1.is_none()).map(|next| next.2.clone()))
            }
            [first, ..] if endings.iter().any(|&other| other != first) => return None,
            _ => {}
        }
        offers.insert(sum, (endings.first().copied(), next));
    }
    loop {
        let before = winners.clone();
        let result = |(turn, ending, sum): &Choice| match (
            ending.map_or_else(|| before[sum], Winner::from),
            turn,
        ) {
            (Winner::First, Turn::Passes) => Winner::Second,
            (Winner::Second, Turn::Passes) => Winner::First,
            (same, _) => same,
        };
        for (sum, (ending, next)) in &offers {
            let winner = match ending {
                Some(ending) => Winner::from(*ending),
                None if next.is_empty() && play == Play::Misere => Winner::First,
                None if next.iter().any(|next| result(next) == Winner::First) => Winner::First,
                None if next.iter().all(|next| result(next) == Winner::Second) => Winner::Second,
                None => Winner::Draw,
            };
            winners.insert(sum.clone(), winner);
        }
        if winners == before {
            return Some(winners);
        }
    }
}

/// Whether always taking the last listed move keeps the win and ends the game.
fn wins_out(
    solver: &mut Solver<Instance>,
    winners: &HashMap<Sum, Winner>,
    root: &Sum,
    rng: &mut SmallRng,
) -> bool {
    let (mut sum, mut is_ours) = (root.clone(), true);
    for _ in 0..=winners.len() {
        if winners[&sum] != if is_ours { Winner::First } else { Winner::Second } {
            return false;
        }
        let (endings, next) = successors(solver.game_mut(), &sum);
        if !endings.is_empty() || next.is_empty() {
            return true;
        }
        let mut choice = next[rng.random_range(0..next.len())].clone();
        if is_ours {
            let Some(found) = solver.best_moves(&sum, usize::MAX).unwrap().pop() else {
                return false;
            };
            choice = (found.turn, found.ending, replaced(&sum, found.part, &found.to));
        }
        if choice.1.is_some() {
            return true;
        }
        (sum, is_ours) = (choice.2, is_ours == (choice.0 == Turn::Stays));
    }
    false
}

#[test]
fn endings_choices_cycles_and_misere_give_the_naive_winners_and_moves() {
    let rules = [
        "for k in 1..=min(n, ?) { move h(n - k) }",
        "for k in 0..n { move h(k) }",
        "if n >= 4 { move h(n - ?) }",
        "if n == ? { move nothing }",
        "if n == ? { win }",
        "if n == ? { lose }",
        "if n == ? { end }",
        "if n > ? { choose h(n - 2) }",
        "if n == ? { choose if n > 2 { win } else { end } }",
        "if n < 4 { move h(?) }",
        "if n == ? { choose h(n) }",
        "if n > 5 { for k in 1..n - 3 { move h(k) + h(n - 3 - k) } }",
    ];
    let mut draws = 0;
    for mut rng in rounds(300) {
        let text = format!("state h(n) {{\n{}}}", some_of(&rules, 1..5, &mut rng));
        let play = if rng.random_ratio(1, 3) { Play::Misere } else { Play::Normal };
        let mut root: Sum = match rng.random_range(0..3) {
            0 => vec![vec![rng.random_range(0..15)]],
            more => (0..=more).map(|_| vec![rng.random_range(0..7)]).collect(),
        };
        root.sort();
        let mut solver =
            Solver::new(compile(&text, Question::Position("h(0)")).0, play, Budget::default());
        let (solved, context) =
            (solver.solve(&root), format!("{root:?} in {play:?} play of\n{text}"));
        let Some(winners) = naive_winners(solver.game_mut(), &root, play) else {
            assert!(
                matches!(solved.expect_err(&context).cause, Cause::EndsTwice { .. }),
                "{context}"
            );
            continue;
        };
        assert_eq!(solved.unwrap().winner, winners[&root], "{context}");
        draws += usize::from(winners[&root] == Winner::Draw);
        match winners[&root] {
            Winner::First => assert!(wins_out(&mut solver, &winners, &root, &mut rng), "{context}"),
            Winner::Second => assert_eq!(solver.best_moves(&root, 9).unwrap(), [], "{context}"),
            Winner::Draw => {
                let (endings, mut drawing) = successors(solver.game_mut(), &root);
                drawing.retain(|(_, ending, sum)| {
                    endings.is_empty()
                        && ending.map_or_else(|| winners[sum], Winner::from) == Winner::Draw
                });
                let listed = solver.best_moves(&root, usize::MAX).unwrap().into_iter();
                let listed = listed.map(|found| {
                    (found.turn, found.ending, replaced(&root, found.part, &found.to))
                });
                assert_eq!(
                    HashSet::<_>::from_iter(listed),
                    HashSet::from_iter(drawing),
                    "{context}"
                );
            }
        }
    }
    assert!(draws > 10);
}
