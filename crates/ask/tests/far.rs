//! A period that is proved for bounded moves, against a plain table of the same rules.

use gunbai_ask::{Budget, Game, Limits, Play, Solve, Source, Winner};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const KINDS: usize = 3;
/// Far enough for a proof to be tried, and near enough for the plain table.
const FAR: usize = 150_000;

#[derive(Clone, Copy, Debug)]
enum Guard {
    Always,
    From(usize),
    Below(usize),
    At(usize),
    Multiple(usize),
}

/// From one kind of position to another, lowering the heap by `step`.
#[derive(Debug)]
struct Rule {
    from: usize,
    to: usize,
    step: usize,
    guard: Guard,
}

fn random_rules(rng: &mut SmallRng) -> Vec<Rule> {
    let rule = |_| {
        let bound = rng.random_range(0..FAR) % if rng.random_bool(0.5) { 30 } else { FAR };
        let guard = match rng.random_range(0..16) {
            0 => Guard::From(bound),
            1 => Guard::Below(bound),
            2 => Guard::At(bound),
            3 => Guard::Multiple(rng.random_range(2..5)),
            _ => Guard::Always,
        };
        let (from, to) = (rng.random_range(0..KINDS), rng.random_range(0..KINDS));
        Rule { from, to, step: rng.random_range(1..8), guard }
    };
    (0..8).map(rule).collect()
}

fn written(rules: &[Rule]) -> String {
    let line = |Rule { from, to, step, guard }: &Rule| {
        let guard = match guard {
            Guard::Always => "true".into(),
            Guard::From(bound) => format!("n >= {bound}"),
            Guard::Below(bound) => format!("n < {bound}"),
            Guard::At(bound) => format!("n == {bound}"),
            Guard::Multiple(modulus) => format!("n % {modulus} == 0"),
        };
        format!("if k == {from} and n >= {step} and {guard} {{ move s(n - {step}, {to}) }}\n")
    };
    format!("state s(n, k) {{\n{}}}", rules.iter().map(line).collect::<String>())
}

/// Grundy values, or in misère play 1 for a win.
fn plain_table(rules: &[Rule], play: Play) -> Vec<[u32; KINDS]> {
    let mut table: Vec<[u32; KINDS]> = Vec::new();
    for n in 0..FAR + 1000 {
        table.push(std::array::from_fn(|kind| {
            let holds = |rule: &&Rule| match rule.guard {
                _ if rule.from != kind || n < rule.step => false,
                Guard::Always => true,
                Guard::From(bound) => n >= bound,
                Guard::Below(bound) => n < bound,
                Guard::At(bound) => n == bound,
                Guard::Multiple(modulus) => n % modulus == 0,
            };
            let options = rules.iter().filter(holds).map(|rule| table[n - rule.step][rule.to]);
            let seen = options.fold(0u32, |seen, value| seen | 1 << value);
            if play == Play::Normal { seen.trailing_ones() } else { (seen != 2).into() }
        }));
    }
    table
}

#[test]
fn proved_periods_agree_with_a_plain_table() {
    let games = std::env::var("NAIVE_GAMES").map_or(24, |count| count.parse().unwrap());
    let mut proved = 0;
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let (rules, play) = (random_rules(rng), [Play::Normal, Play::Misere][seed as usize % 2]);
        let (text, table) = (written(&rules), plain_table(&rules, play));
        let game = Game::new(&Source::new("far.game", &text), &Budget::default()).unwrap();
        for kind in 0..KINDS {
            let n = FAR + rng.random_range(0..1000);
            let mut question = Solve::new(Some(&format!("s({n}, {kind})")));
            question.play = play;
            let answer = game.ask(&question, None, &Budget::default()).unwrap();
            let value = table[n][kind];
            assert_eq!(answer.winner == Winner::First, value != 0, "s({n}, {kind}) of\n{text}");
            assert!(answer.grundy.is_none_or(|grundy| grundy == value), "{text}");
            if let Some(period) = answer.period {
                let column = || table[period.start as usize..].iter().map(|row| row[kind]);
                assert!(column().zip(column().skip(period.length as usize)).all(|(a, b)| a == b));
                proved += 1;
            }
        }
    }
    assert!(proved > games, "{proved}");
}

#[test]
fn rules_that_change_out_of_reach_are_not_proved() {
    for change in ["n >= 10 ** 12", "n == 10 ** 12", "n // 10 ** 12 == 1", "n >> 40 == 1"] {
        let text = format!(
            "state s(n, k) {{
               for x in 1..=min(n, k) {{ move s(n - x, k) }}
               if {change} {{ move s(n - k - 1, k) }}
             }}"
        );
        let game = Game::new(&Source::new("late.game", &text), &Budget::default()).unwrap();
        let mut limits = Limits::default();
        limits.states = Some(200_000);
        let answer = game.ask(&Solve::new(Some("s(10 ** 15, 2)")), None, &Budget::new(limits));
        assert!(answer.unwrap_err().limit().is_some(), "{change}");
    }
}
