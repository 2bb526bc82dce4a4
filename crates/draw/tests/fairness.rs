//! The ways to beat a classic draw that `docs/fairness.md` gives, and that none beats a spin draw.

use std::f64::consts::TAU;

use gunbai_draw::{Hands, Mode, Opening, Seat, Terms, Transcript};
use gunbai_janken::Ranking;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const PLAYERS: usize = 30;

/// How often one of the first `plotters` is ranked first, in per cent: in classic, and in spin.
fn wins(hands: Hands, plotters: usize, throws: impl Fn(&mut SmallRng) -> Vec<u64>) -> [f64; 2] {
    let rng = &mut SmallRng::seed_from_u64(1);
    let mut rate = |draws, winner: &dyn Fn(Vec<u64>, &mut SmallRng) -> usize| {
        let wins = (0..draws).filter(|_| winner(throws(rng), rng) < plotters).count();
        100.0 * wins as f64 / f64::from(draws)
    };
    // A classic draw is the bare rule, which is quick enough for many more trials.
    let classic =
        rate(20_000, &|throws, _| Ranking::new(hands, &throws).unwrap().standings()[0].player);
    [classic, rate(1_000, &|throws, rng| spin_winner(hands, throws, rng))]
}

fn spin_winner(hands: Hands, throws: Vec<u64>, rng: &mut SmallRng) -> usize {
    let terms = Terms::new([0; 16].into(), "Draw".parse().unwrap(), hands, Mode::Spin, 15, vec![]);
    let terms = terms.unwrap();
    let seat = |hand| {
        let opening = Opening { hand, salt: rng.random::<[u8; 32]>().into() };
        let name = "Aoi".parse().unwrap();
        Seat { commitment: terms.commitment(&name, &opening), name, opening: Some(opening) }
    };
    let seats = throws.into_iter().map(seat).collect();
    Transcript::new(terms, seats).unwrap().ranking()[0].seat
}

/// Hands at these fractions of the circle, and then at random ones, for thirty players.
fn crowd(turns: impl IntoIterator<Item = f64>, rng: &mut SmallRng) -> Vec<u64> {
    let turns = turns.into_iter().chain(rng.random_iter()).take(PLAYERS);
    turns.map(|turn| (turn.rem_euclid(1.0) * Hands::INFINITE.count() as f64) as u64).collect()
}

#[track_caller]
fn assert_near([classic, spin]: [f64; 2], expected: [f64; 2]) {
    let is_near = (classic - expected[0]).abs() < 1.0 && (spin - expected[1]).abs() < 3.0;
    assert!(is_near, "{classic}% in classic, {spin}% in spin");
}

#[test]
fn three_friends_shut_out_a_fourth_player_unless_the_hands_are_spun() {
    let seven = Hands::new(7).unwrap();
    for hand in 0..7 {
        let ranking = Ranking::new(seven, &[hand, 0, 1, 3]).unwrap();
        let [first, second, ..] = ranking.standings() else { unreachable!() };
        assert!(first.player != 0 || second.place == 1, "hand {hand} wins outright");
    }
    assert_near(wins(seven, 1, |_| vec![2, 0, 1, 3]), [0.0, 25.0]);
}

#[test]
fn five_friends_among_thirty_double_their_share_unless_the_hands_are_spun() {
    let throws = |rng: &mut _| crowd([0.0, 0.03, 0.06, 0.15, 0.499], rng);
    assert_near(wins(Hands::INFINITE, 5, throws), [32.0, 16.7]);
}

#[test]
fn knowing_a_favourite_colour_pays_unless_the_hands_are_spun() {
    let normal = |rng: &mut SmallRng| {
        (-2.0 * (1.0 - rng.random::<f64>()).ln()).sqrt() * (TAU * rng.random::<f64>()).cos()
    };
    let throws = |rng: &mut SmallRng| {
        let fans: Vec<f64> = (0..PLAYERS / 2).map(|_| 0.08 * normal(rng)).collect();
        crowd([0.35].into_iter().chain(fans), rng)
    };
    assert_near(wins(Hands::INFINITE, 1, throws), [37.0, 3.3]);
}
