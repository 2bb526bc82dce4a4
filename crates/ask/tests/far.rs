//! Whatever is called proved, against a plain table of the same rules. Many of them change at a large n,
//! or end in a way that only some positions can reach.

use gunbai_ask::{Budget, Finding, Game, Guess, Limits, Period, Play, Solve, Source, Winner};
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
    /// In place of the move: `win` if it is true, and `lose` if not.
    ending: Option<bool>,
}

/// Whether the player to move wins, and the Grundy value if there is one.
type Cell = (bool, Option<u32>);

fn random_rules(rng: &mut SmallRng, has_ending: bool) -> Vec<Rule> {
    // With even steps, each half of the positions can have an ending to itself.
    let unit = if has_ending { rng.random_range(1..=2) } else { 1 };
    let rule = |at| {
        if at == 0 && has_ending {
            let (at, from) = (rng.random_range(0..3000), rng.random_range(0..KINDS));
            let guard =
                [Guard::At(at % 9), Guard::At(at), Guard::Multiple(2)][rng.random_range(0..3)];
            return Rule { from, to: from, step: 0, guard, ending: Some(rng.random()) };
        }
        let bound = rng.random_range(0..FAR) % if rng.random_bool(0.5) { 30 } else { FAR };
        let guard = match rng.random_range(0..16) {
            0 => Guard::From(bound),
            1 => Guard::Below(bound),
            2 => Guard::At(bound),
            3 => Guard::Multiple(rng.random_range(2..5)),
            _ => Guard::Always,
        };
        let (from, to) = (rng.random_range(0..KINDS), rng.random_range(0..KINDS));
        Rule { from, to, step: unit * rng.random_range(1..8), guard, ending: None }
    };
    (0..8).map(rule).collect()
}

fn written(rules: &[Rule]) -> String {
    let line = |Rule { from, to, step, guard, ending }: &Rule| {
        let guard = match guard {
            Guard::Always => "true".into(),
            Guard::From(bound) => format!("n >= {bound}"),
            Guard::Below(bound) => format!("n < {bound}"),
            Guard::At(bound) => format!("n == {bound}"),
            Guard::Multiple(modulus) => format!("n % {modulus} == 0"),
        };
        let action = match ending {
            Some(wins) => if *wins { "win" } else { "lose" }.into(),
            None => format!("move s(n - {step}, {to})"),
        };
        format!("if k == {from} and n >= {step} and {guard} {{ {action} }}\n")
    };
    format!("state s(n, k) {{\n{}}}", rules.iter().map(line).collect::<String>())
}

fn plain_table(rules: &[Rule], play: Play) -> Vec<[Cell; KINDS]> {
    let mut table: Vec<[Cell; KINDS]> = Vec::new();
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
            let (mut wins, mut is_stuck, mut seen) = (false, true, Some(0u32));
            for rule in rules.iter().filter(holds) {
                if let Some(wins) = rule.ending {
                    return (wins, None);
                }
                let (other_wins, value) = table[n - rule.step][rule.to];
                (wins, is_stuck) = (wins || !other_wins, false);
                seen = seen.zip(value).map(|(seen, value)| seen | 1 << value);
            }
            match play {
                Play::Normal => (wins, seen.map(u32::trailing_ones)),
                Play::Misere => (wins || is_stuck, None),
            }
        }));
    }
    table
}

fn games(usual: u64) -> u64 {
    std::env::var("NAIVE_GAMES").map_or(usual, |count| count.parse().unwrap())
}

/// Its text, its compiled form, and its plain table.
fn random_game(
    rng: &mut SmallRng,
    play: Play,
    has_ending: bool,
) -> (String, Game, Vec<[Cell; KINDS]>) {
    let rules = random_rules(rng, has_ending);
    let text = written(&rules);
    let game = Game::new(&Source::new("far.game", &text), &Budget::default()).unwrap();
    (text, game, plain_table(&rules, play))
}

#[test]
fn proved_periods_agree_with_a_plain_table() {
    let (games, mut proved, mut beside_endings) = (games(24), [0, 0], 0);
    for (seed, has_ending) in (0..games).flat_map(|seed| [(seed, false), (seed, true)]) {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let play = if has_ending || seed % 2 == 0 { Play::Normal } else { Play::Misere };
        let (text, game, table) = random_game(rng, play, has_ending);
        for kind in 0..KINDS {
            let n = FAR + rng.random_range(0..1000);
            let question = Solve { play, ..Solve::new(Some(&format!("s({n}, {kind})"))) };
            let answer = game.ask(&question, None, &Budget::default()).unwrap();
            let found = (answer.winner == Winner::First, answer.grundy.map(|value| value as u32));
            assert_eq!(found, table[n][kind], "s({n}, {kind}) of\n{text}");
            let (period, is_of_winners) = match answer.period {
                Some(Period::Grundy(period)) => (period, false),
                Some(Period::Winners(period)) => (period, true),
                None => continue,
            };
            assert_eq!(is_of_winners, answer.grundy.is_none(), "{text}");
            let column = || table[period.start as usize..].iter().map(|row| row[kind]);
            let agree = |(a, b): (Cell, Cell)| if is_of_winners { a.0 == b.0 } else { a.1 == b.1 };
            assert!(column().zip(column().skip(period.length as usize)).all(agree), "{text}");
            proved[usize::from(is_of_winners)] += 1;
            beside_endings += u64::from(has_ending && !is_of_winners);
        }
    }
    assert!(proved.iter().all(|&count| count > games / 2), "{proved:?}");
    assert!(beside_endings > games / 4, "{beside_endings}");
}

#[test]
fn a_formula_that_is_called_proved_agrees_with_a_plain_table() {
    let (games, mut proved) = (games(8), 0);
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let (text, game, table) = random_game(rng, Play::Normal, seed % 2 == 0);
        let question = Guess { winner: seed % 4 == 1, ..Guess::new("s(0..=120, 0)") };
        if let Finding::Proved(formula) =
            game.ask(&question, None, &Budget::default()).unwrap().finding
        {
            for (n, [(wins, grundy), ..]) in (0..).zip(&table) {
                let value = if formula.is_condition() { Some((*wins).into()) } else { *grundy };
                assert_eq!(
                    formula.value(&[n]),
                    value.map(i64::from),
                    "{formula} at {n} of\n{text}"
                );
            }
            proved += 1;
        }
    }
    assert!(proved >= games / 4, "{proved}");
}

#[test]
fn rules_that_change_out_of_reach_are_not_proved() {
    for change in ["n >= 10 ** 12", "n == 10 ** 12 + 2", "n // 10 ** 12 == 1", "n >> 40 == 1"] {
        let text = format!(
            "state s(n, k) {{
               for x in 1..=min(n, k) {{ move s(n - x, k) }}
               if {change} {{ move s(n - k - 1, k) }}
             }}"
        );
        let game = Game::new(&Source::new("late.game", &text), &Budget::default()).unwrap();
        let limits = Limits { states: Some(200_000), ..Default::default() };
        let answer = game.ask(&Solve::new(Some("s(10 ** 15, 2)")), None, &Budget::new(limits));
        assert!(answer.unwrap_err().limit().is_some(), "{change}");
    }
}
