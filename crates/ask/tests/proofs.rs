//! Proofs, refutations, far solutions and counts, held to what the search finds.

use gunbai_ask::{
    Budget, Cells, Check, Count, Finding, Game, Guess, Limits, Play, Question, Solve, Source,
    Tabulate, Verdict, Winner,
};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

fn compile(rules: &str) -> Game {
    Game::new(&Source::new("test.game", rules), &Budget::default())
        .unwrap_or_else(|error| panic!("{error}\n{rules}"))
}

#[track_caller]
fn ask<Q: Question>(game: &Game, question: &Q) -> Q::Answer {
    // A search that a theorem should have spared must fail its test, and not fill the memory.
    let budget = Budget::new(Limits { states: Some(20_000_000), ..Limits::default() });
    game.ask(question, None, &budget).unwrap_or_else(|error| panic!("{error} {:?}", error.notes()))
}

fn check(game: &Game, positions: &str, formula: &str, play: Play) -> Verdict {
    ask(game, &Check { play, ..Check::new(positions, formula) })
}

fn games(usual: u64) -> u64 {
    std::env::var("PROOF_GAMES").map_or(usual, |count| count.parse().unwrap())
}

/// A game on `s(n)`, whose rules may change at `LATE`. It has endings of every kind unless it is `regular`.
fn random_rules(rng: &mut SmallRng, is_regular: bool) -> String {
    let mut rules = String::from("state s(n) {\n");
    for _ in 0..rng.random_range(2..5) {
        let (step, rest, size) =
            (rng.random_range(1..5), rng.random_range(0..3), rng.random_range(0..6));
        let ending = ["win", "lose", "end"].choose(rng).unwrap();
        rules += &match rng.random_range(0..if is_regular { 7 } else { 11 }) {
            0 | 1 => format!("if n >= {step} {{ move s(n - {step}) }}"),
            2 => format!("if n - {size} > -2 and (n - 7) % -3 == -{rest} {{ move s(n - {step}) }}"),
            3 => format!("for k in 1..=n {{ if k > {step} {{ break }}; move s(n - k) }}"),
            4 => format!("if n >= LATE {{ move s(n - {step}) }}"),
            5 => format!("if n == LATE + {size} {{ move nothing }}"),
            6 => format!("if n > {step} {{ move t(n - {step}) }}"),
            7 => format!("if n == {size} {{ {ending} }}"),
            8 => format!("if n == LATE + {size} {{ {ending} }}"),
            9 => format!("if n % 3 == {rest} and n > {step} {{ choose s(n - {step}) }}"),
            _ => format!("if n % 4 == {rest} {{ choose {ending} }}"),
        };
        rules.push('\n');
    }
    rules + "}\nstate t(n) { if n > 0 { move s(n - 1) }; if n > 1 { move t(n - 2) } }"
}

/// The Grundy values, or 1 for a win and otherwise 0.
fn searched(game: &Game, positions: &str, play: Play, winner: bool) -> Vec<i64> {
    match ask(game, &Tabulate { play, winner, ..Tabulate::new(positions) }).cells {
        Cells::Grundy(values) => values.into_iter().map(i64::from).collect(),
        Cells::Winners(winners) => {
            winners.into_iter().map(|own| (own == Winner::First).into()).collect()
        }
        other => panic!("{other:?}"),
    }
}

/// The formula is found without the late rules, and then judged with them. They lie beyond the guess's tests
/// but not beyond a table.
#[test]
fn a_formula_is_proved_only_if_it_holds_and_is_refuted_only_where_it_fails() {
    const LATE: usize = 700;
    let (mut proved, mut refuted) = (0, 0);
    for seed in 0..games(24) {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let is_regular = rng.random();
        let (rules, play) = (
            random_rules(rng, is_regular),
            if is_regular || rng.random() { Play::Normal } else { Play::Misere },
        );
        let early =
            rules.lines().filter(|line| !line.contains("LATE")).collect::<Vec<_>>().join("\n");
        let question = Guess { play, winner: !is_regular, ..Guess::new("s(0..=150)") };
        let Finding::Proved(formula) = ask(&compile(&early), &question).finding else { continue };
        let truth = searched(
            &compile(&rules.replace("LATE", &LATE.to_string())),
            "s(0..3000)",
            play,
            !is_regular,
        );
        let first_wrong = (0..truth.len()).find(|&n| formula.value(&[n as i64]) != Some(truth[n]));

        // Far out, the game is the same but for a shift by whole periods.
        let shift = (1..=16).product::<i64>() * 1000;
        let game = compile(&rules.replace("LATE", &(shift + LATE as i64).to_string()));
        let verdict = check(&game, "s(0..=20)", &formula.to_string(), play);
        let place = format!("`{formula}` in {play:?} play of\n{rules}\n{verdict:?}");
        assert!(verdict.proof.is_err() || first_wrong.is_none(), "{place}");
        if let Some(found) = &verdict.counterexample {
            assert_eq!(
                Some((found.arguments[0] - shift, found.value)),
                first_wrong.map(|n| (n as i64, truth[n])),
                "{place}"
            );
        }
        proved += u64::from(verdict.proof.is_ok());
        refuted += u64::from(verdict.counterexample.is_some());
    }
    assert!(
        proved > games(24) / 4 && refuted > games(24) / 10,
        "{proved} proved, {refuted} refuted"
    );
}

const TWO_HEAPS: &str = "for k in 1..=a { move s(a - k, b) }; for k in 1..=b { move s(a, b - k) }";

/// Each has a state `s(a, b)` with its formula.
fn known_games() -> Vec<(String, &'static str)> {
    let all = [
        (TWO_HEAPS.into(), "a ^ b"),
        (format!("{TWO_HEAPS}; for k in 1..=min(a, b) {{ move s(a - k, b - k) }}"), "min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2"),
        ("for k in 1..=min(a, b) { move s(a - k, b) }".into(), "a % (b + 1)"),
        ("for k in max(1, (a + 1) // 2)..=a { move s(a - k, b) }".into(), "bit_length(a)"),
        ("let k = 1; while k <= a { move s(a - k, b); k *= 2 }".into(), "a % 3"),
        ("for i in 1..=a // 2 { move s(a - 2 * i, b + i) }; for i in 1..=b // 2 { move s(a + i, b - 2 * i) }".into(), "abs(a - b) > 1"),
        (format!("if a + b == 0 {{ win }}; {TWO_HEAPS}"), "if max(a, b) <= 1 { a == b } else { a != b }"),
    ];
    all.into_iter()
        .map(|(body, formula): (String, _)| (format!("state s(a, b) {{ {body} }}"), formula))
        .collect()
}

#[test]
fn a_formula_that_is_changed_at_one_far_position_is_refuted_there() {
    let rng = &mut SmallRng::seed_from_u64(0);
    for (rules, formula) in known_games() {
        let game = compile(&rules);
        let verdict = check(&game, "s(0..8, 0..8)", formula, Play::Normal);
        assert!(verdict.proof.is_ok(), "{formula}: {verdict:?}");
        for _ in 0..games(24).div_ceil(24) {
            let (a, b) = (
                rng.random_range(1i64 << 28..1 << 59),
                rng.random_range(0..1 << 59) >> rng.random_range(0..59),
            );
            let wrong = if verdict.is_condition {
                format!("not ({formula})")
            } else {
                format!("({formula}) + 1")
            };
            let changed = format!("if a == {a} and b == {b} {{ {wrong} }} else {{ {formula} }}");
            let found = check(&game, "s(0..8, 0..8)", &changed, Play::Normal).counterexample;
            assert_eq!(found.map(|found| found.arguments), Some(vec![a, b]), "{changed}");
        }
    }
}

#[test]
fn rules_that_change_for_one_divisor_refute_the_formula_and_end_the_guess() {
    let take = "for x in 1..=min(n, k) { move s(n - x, k) }";
    let game = compile(&format!(
        "state s(n, k) {{ {take}; if k == 10 ** 6 and n > k {{ move s(n - k - 1, k) }} }}"
    ));
    let found =
        check(&game, "s(0..=40, 1..=8)", "n % (k + 1)", Play::Normal).counterexample.unwrap();
    assert_eq!((&found.arguments[..], found.value), (&[1_000_001, 1_000_000][..], 1_000_001));
    let game =
        compile(&format!("param k = 10 ** 12\nstate s(n) {{ {} }}", take.replace(", k) }", ") }")));
    let Finding::Nothing { clues } = ask(&game, &Guess::new("s(0..60)")).finding else {
        panic!("it is refuted")
    };
    assert!(clues[0].contains("n = 1000000000001"), "{clues:?}");
}

#[test]
fn a_formula_is_read_as_if_ints_had_no_limit() {
    let game = compile("state s(n) { for x in 1..=min(n, 3) { move s(n - x) } }");
    assert!(check(&game, "s(0..=60)", "(n * 4 * 10 ** 17 + n) % 4", Play::Normal).proof.is_ok());
    assert_eq!(
        check(&game, "s(0..=60)", "(n * n * n * n * 4 + n) % 4", Play::Normal).counterexample,
        None
    );
}

#[test]
fn nothing_is_proved_where_the_rules_go_wrong_far_out() {
    let step = "if n > 0 { move s(n - 1) }";
    for (more, reason) in [
        ("if n > 10 ** 12 { move s(n + 1) }", "never end"),
        ("if n == 10 ** 12 { move s(n) }", "never end"),
        ("let k = n; while k > 10 ** 12 { k += 1 }", "never ends"),
        ("let big = n * 10 ** 7", "overflows at s(922337203686)"),
        ("let part = 6 // (10 ** 12 - n)", "divides by a number below 1 at s(1000000000000)"),
        ("let item = [1, 2][n // 10 ** 12]", "out of range at s(2000000000000)"),
        ("if (n << 1 | 1) < 0 { move nothing }", "sign bit"),
        ("if popcount(10 ** 12 - n) == 64 { move nothing }", "negative"),
        ("if n == 10 ** 12 { lose }", "cannot have `win`, `lose` or `end`"),
        ("if n == 10 ** 12 { choose s(0) }", "cannot have the `choose` of line 1"),
        ("if gcd(n, 10 ** 12) == 10 ** 12 and n > 0 { move s(1) }", "line 1 has `gcd`"),
    ] {
        let verdict = check(
            &compile(&format!("state s(n) {{ {step}; {more} }}")),
            "s(0..50)",
            "n % 2",
            Play::Normal,
        );
        assert!(verdict.counterexample.is_none(), "{more}: {verdict:?}");
        assert!(
            verdict.proof.as_ref().is_err_and(|own| own.contains(reason)),
            "{more}: {verdict:?}"
        );
    }
}

#[test]
fn play_may_leave_the_ranges_for_positions_where_the_formula_is_false() {
    let game = compile("state s(n) { if n > -3 { move s(n - 1) }; if n > 0 { move s(n - 2) } }");
    let verdict = check(&game, "s(1..50)", "[0, 2, 1][n % 3]", Play::Normal);
    assert_eq!(verdict.counterexample.map(|found| found.arguments), Some(vec![2]));
    let verdict = check(&game, "s(1..50)", "[1, 2, 0][n % 3]", Play::Normal);
    assert_eq!(verdict.proof.unwrap().domain, ["n >= 1"]);
    let nim = compile(&known_games()[0].0);
    let verdict =
        check(&nim, "s(0..=20, 0..=a)", "a != b and not (b == 10 ** 12 and a == 5)", Play::Normal);
    assert_eq!(verdict.proof.unwrap().domain, ["a >= 0", "0 <= b <= a"]);
}

/// With `b` added to both ends of each move, nothing changes but that the position looks far.
#[test]
fn a_solution_by_a_theorem_has_the_moves_that_a_search_finds() {
    const FAR: i64 = 12 << 40;
    let mut compared = 0;
    for (rules, play) in [
        ("for k in 1..=n { move s(n - k) }", Play::Normal),
        (
            "for k in 0..n { if k % 3 != 1 { move s(k) } }; if n % 4 == 1 { choose end }",
            Play::Normal,
        ),
        (
            "for k in 1..=n // 2 { move s(n - 2 * k) }; if n % 2 == 1 { choose s(n - 1) }",
            Play::Misere,
        ),
        (
            "for k in 0..n { move s(k) }; for k in 1..=min(3, n // 2) { move s(k) + s(n - k) }",
            Play::Normal,
        ),
    ] {
        let game = compile(&format!("state s(n) {{ {rules} }}"));
        for n in 0..6 {
            let solve = |n: i64| {
                ask(&game, &Solve { play, most_moves: 4, ..Solve::new(Some(&format!("s({n})"))) })
            };
            let (near, far) = (solve(48 + n), solve(FAR + n));
            assert!(near.formulas.is_empty() && far.formulas.len() == 1, "{rules}: {far:?}");
            let shifted = |text: &str| {
                (0..12).fold(text.to_owned(), |text, less| {
                    text.replace(&(FAR + 6 - less).to_string(), &(54 - less).to_string())
                })
            };
            let [mut expected, mut actual] = [&near, &far].map(|own| {
                Vec::from_iter(own.moves.iter().map(|found| shifted(&found.to_string())))
            });
            [&mut expected, &mut actual].into_iter().for_each(|moves| moves.sort());
            assert_eq!(far.winner, near.winner, "{rules}, {n}");
            if near.moves_complete {
                assert_eq!((actual, far.moves_complete), (expected, true), "{rules}, {n}");
                compared += 1;
            }
        }
    }
    assert!(compared > 12, "{compared}");
}

#[test]
fn counts_of_large_ranges_agree_with_their_tables() {
    let tricky = "state s(a, b) { if a % 4 == 0 { if b % 2 == 0 { end }; lose }; if a > -2 { move s(a - 1, b) }; if b > 1 { choose s(a, b - 2) } }";
    let kayles = "state s(n) { for hit in 1..=min(n, 2) { for k in 0..=n - hit { move s(k) + s(n - hit - k) } } }";
    let king = "state s(a, b) { for [x, y] in [[1, 0], [0, 1], [1, 1]] { if a >= x and b >= y { move s(a - x, b - y) } } }";
    let known = known_games();
    for (rules, positions, play, by_theorem) in [
        (king, "s(FAR..FAR + 41, FAR..=FAR + 50)", Play::Misere, true),
        (&known[1].0, "s(0..1500, a // 2..=a + 9)", Play::Normal, true),
        (&known[2].0, "s(FAR..FAR + 99, 1..7)", Play::Normal, false),
        (&known[2].0, "s(7..1050000, 501)", Play::Misere, false),
        (&known[2].0, "s(3..1100, 9) + s(1000..2000, 40)", Play::Normal, false),
        (&known[3].0, "s(0..110, 1) + s(5..105, 1) + s(1..100, 1)", Play::Normal, false),
        (&known[4].0, "s(0..1100, 1) + s(a1..1100, 1)", Play::Normal, true),
        (tricky, "s(FAR..FAR + 30, FAR + 1..FAR + 24)", Play::Normal, true),
        (kayles, "s(0..110) + s(0..100) + s(1..100)", Play::Normal, false),
    ] {
        let game = compile(rules);
        // Each of those games repeats with a period that divides both.
        let counts =
            ask(&game, &Count { play, ..Count::new(&positions.replace("FAR", "420 * 10 ** 12")) });
        let positions = &positions.replace("FAR", "420");
        let Cells::Winners(winners) =
            ask(&game, &Tabulate { play, winner: true, ..Tabulate::new(positions) }).cells
        else {
            panic!()
        };
        let count = |wanted| winners.iter().filter(|&&own| own == wanted).count().into();
        assert_eq!(
            [&counts.wins, &counts.losses, &counts.draws],
            [Winner::First, Winner::Second, Winner::Draw].map(count).each_ref(),
            "{positions}"
        );
        assert_eq!(!counts.proved.is_empty(), by_theorem, "{positions}");
    }
}
