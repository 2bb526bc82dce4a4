//! What `dist` says of all the totals, against `expect` and against plain recursion. The rules change at a
//! large n, where play is far less likely than the cut.

use gunbai_ask::{
    Budget, Chance, Distribute, Evaluate, Figure, Game, Measure, Moments, Quantile, Ratio, Source,
    Value,
};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

/// Each step scores, and goes on with a chance of one half. The last pays a prize.
#[derive(Debug)]
struct Ladder {
    rungs: isize,
    /// Before the rung where it changes, and from there on.
    scores: [i64; 2],
    change: isize,
    /// The prize is this times the odds against getting it.
    prize: i64,
}

impl Ladder {
    fn rules(&self) -> String {
        let Self { rungs, scores: [early, late], change, prize } = self;
        format!(
            "state s(n) {{
               if n == {rungs} {{ score {prize} * (2/1) ** {rungs}; end }}
               score if n < {change} {{ {early} }} else {{ {late} }}
               chance 1/2: s(n + 1)
               chance 1/2: end
             }}"
        )
    }

    /// Each total, with the count of halvings that gives its chance.
    fn plays(&self) -> Vec<(Ratio, isize)> {
        let (mut total, mut plays) = (0, Vec::new());
        for n in 0..self.rungs {
            total += self.scores[usize::from(n >= self.change)];
            plays.push((Ratio::from(total), n + 1));
        }
        let prize = Ratio::from(self.prize) * Ratio::from(2).pow(self.rungs);
        plays.push((prize + Ratio::from(total), self.rungs));
        plays
    }

    /// The mean of the total to this power.
    fn moment(&self, power: isize) -> Ratio {
        let term = |(total, halvings): (Ratio, isize)| {
            total.pow(power) * Ratio::from(2).pow(self.rungs - halvings)
        };
        let sum = self.plays().into_iter().map(term).fold(Ratio::ZERO, |sum, term| sum + term);
        sum / Ratio::from(2).pow(self.rungs)
    }
}

#[test]
fn the_mean_is_the_expectation_and_the_rest_is_that_of_plain_recursion() {
    let games = std::env::var("NAIVE_GAMES").map_or(12, |count| count.parse().unwrap());
    let mut cut_short = 0;
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let rungs = rng.random_range(if seed % 3 == 0 { 4200..5000 } else { 2..200 });
        let ladder = Ladder {
            rungs: rungs as isize,
            scores: [rng.random_range(-2..4), rng.random_range(-2..4)],
            change: rng.random_range(0..rungs) as isize,
            prize: rng.random_range(-2..3),
        };
        let budget = &Budget::default();
        let game = Game::new(&Source::new("ladder.game", ladder.rules()), budget).unwrap();
        let found = game.ask(&Distribute::new(Some("s(0)")), None, budget).unwrap();
        let expect = Evaluate::new(Some("s(0)"), Chance::new(Measure::Expectation));
        let truth = Value::Finite(ladder.moment(1));
        assert_eq!(game.ask(&expect, None, budget).unwrap().figure, Figure::Exact(truth.clone()));

        let Moments { mean, deviation } = found.moments.clone().unwrap();
        match mean {
            Figure::Exact(mean) => assert_eq!(mean, truth, "{ladder:?}"),
            Figure::Between(bounds, _) => {
                assert!(bounds.low <= truth && truth <= bounds.high, "{ladder:?}");
                assert!(matches!(bounds.high, Value::Finite(_)), "{ladder:?}");
                cut_short += 1;
            }
            other => panic!("{other:?}"),
        }
        let variance = ladder.moment(2) - ladder.moment(1).pow(2);
        let (square, margin) = (deviation.pow(2), &variance * Ratio::from(10).pow(-14));
        assert!(&variance - &margin <= square && square <= variance + margin, "{ladder:?}");

        let totals = || ladder.plays().into_iter().map(|(total, _)| Value::Finite(total));
        let ends = [totals().min(), totals().max()].map(|end| Quantile::Exact(end.unwrap()));
        assert_eq!(
            [Ratio::ZERO, Ratio::ONE].map(|share| found.quantile(&share)),
            ends,
            "{ladder:?}"
        );
    }
    assert!(cut_short >= games / 4, "{cut_short}");
}
