//! Games written out as tables, and random ones.

use gunbai_game::{Ending, Error, Game, Offer, Ratio, Turn};
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum To {
    Position(usize, Turn),
    End(Ending),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub probability: Option<Ratio>,
    pub to: To,
    pub score: Ratio,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub score: Ratio,
    pub ending: Option<Ending>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
pub struct Table(pub Vec<Row>);

impl Game for Table {
    fn width(&self) -> usize {
        1
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        let row = &self.0[position[0] as usize];
        offer.add_score(row.score.clone());
        for Branch { probability, to, score } in row.branches.iter().cloned() {
            match (probability, to) {
                (Some(chance), To::Position(at, turn)) => {
                    offer.add_chance(chance, turn, &[at as i64])
                }
                (Some(chance), To::End(ending)) => offer.add_final_chance(chance, ending),
                (None, To::Position(at, Turn::Stays)) => offer.add_choice(&[at as i64]),
                (None, To::Position(at, Turn::Passes)) => offer.add_move(&[at as i64]),
                (None, To::End(ending)) => offer.add_final_choice(ending),
            }
            offer.score_branch(score);
        }
        row.ending.inspect(|&ending| offer.end(ending));
        Ok(())
    }
}

pub fn ratio(text: &str) -> Ratio {
    text.parse().unwrap()
}

/// So small that the machine's floating point cannot see it beside 1.
pub const TINY: &str = "1/1267650600228229401496703205376";

/// Few distinct numbers make ties common, and the tiny ones make near ties.
pub fn random_table(random: &mut SmallRng, size: usize, passing: f64) -> Table {
    let scores: &[&str] = [
        &["0"][..],
        &["1"],
        &["0", "0", "1"],
        &["0", "0", "-1"],
        &["0", "1", "-1"],
        &["0", "1/3", "-1/3", "-2/3", "-2"],
        &["0", "0", "-1", TINY, "-1/1267650600228229401496703205376"],
    ]
    .choose(random)
    .unwrap();
    let weights: &[&str] =
        [&["1"][..], &["1", "2", "4"], &["1", "1", "1", TINY]].choose(random).unwrap();
    let (ends, decides) = (random.random_range(0.05..0.4), random.random_range(0.1..0.8));
    let endings = [Ending::Win, Ending::Lose, Ending::Draw];
    let row = |random: &mut SmallRng| {
        let is_decision = random.random_bool(decides);
        let count = *[0, 1, 2, 2, 2, 2, 2, 2, 3, 3].choose(random).unwrap();
        let branch = |_| {
            let turn = if random.random_bool(passing) { Turn::Passes } else { Turn::Stays };
            let onward = To::Position(random.random_range(0..size), turn);
            Branch {
                probability: (!is_decision).then(|| ratio(weights.choose(random).unwrap())),
                to: if random.random_bool(ends) {
                    To::End(*endings.choose(random).unwrap())
                } else {
                    onward
                },
                score: ratio(scores.choose(random).unwrap()),
            }
        };
        let mut branches: Vec<Branch> = (0..count).map(branch).collect();
        let total = branches
            .iter()
            .flat_map(|branch| &branch.probability)
            .fold(Ratio::ZERO, |sum, part| sum + part);
        branches
            .iter_mut()
            .flat_map(|branch| &mut branch.probability)
            .for_each(|part| *part /= &total);
        let score = if random.random_bool(0.2) { scores.choose(random).unwrap() } else { "0" };
        let ending = endings.choose(random).copied().filter(|_| count == 0 && random.random());
        Row { score: ratio(score), ending, branches }
    };
    Table((0..size).map(|_| row(random)).collect())
}
