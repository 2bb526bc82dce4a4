//! `--explain`, by which a quick method cannot silently stop being taken.

use super::ask;

/// Gives the answer. `rules` may name a file of `bench/everyday/`.
#[track_caller]
fn assert_method(command: &str, rules: &str, flags: &str, input: &str, methods: &[&str]) -> String {
    let file = format!("{}/../../bench/everyday/{rules}.game", env!("CARGO_MANIFEST_DIR"));
    let rules = std::fs::read_to_string(file).unwrap_or_else(|_| rules.into());
    let flags: Vec<&str> =
        flags.split(' ').chain(["-q", "--explain"]).filter(|flag| !flag.is_empty()).collect();
    let run = ask(command, rules, &flags, input);
    assert!(run.code == 0 && methods.iter().all(|method| run.err.contains(method)), "{run:?}");
    run.out
}

#[test]
fn games_without_chance_say_their_method() {
    let small = assert_method(
        "solve",
        "chomp-bar",
        "--set height=2 --set width=3 --moves",
        "",
        &["search: Grundy values"],
    );
    assert_eq!(small, "bar([3, 2])\n");
    let packed = ["kernel: Grundy values; `bar` in", "lists packed into keys"];
    assert_method("solve", "chomp-bar", "--set height=6 --set width=8 --moves", "", &packed);
    assert_method(
        "solve",
        "connect-four",
        "--set cols=4 --moves",
        "",
        &["kernel: winners; `play` in a hash table"],
    );
    assert_method(
        "table",
        "cutting-game",
        "sheet(90,90)",
        "",
        &["kernel: Grundy values; `sheet` in a box"],
    );
    assert_method(
        "solve",
        "three-ranges",
        "heap(9000)",
        "",
        &["long ranges of moves in sliding windows"],
    );
    let cyclic =
        ["no search: for winners, it met a cycle through the move on line 13", "retrograde"];
    assert_method("solve", "graph-token", "at(0)", "2 2 0 1 1 0", &cyclic);
    let taking = "state heap(n) { for k in [1, 3, 4] { if k <= n { move heap(n - k) } } }";
    assert_method("solve", taking, "heap(10**18)", "", &["heaps: "]);
    let pair = "state heap(n, k) { for x in 1..=min(n, k) { move heap(n - x, k) } }";
    assert_method("solve", pair, "heap(10**18,3)", "", &["period: "]);
}

#[test]
fn games_of_chance_say_their_method() {
    let coins = format!("2999{}", " 0.5".repeat(2999));
    let half = assert_method(
        "odds",
        "coins",
        "--mod 998244353",
        &coins,
        &["a sweep along `i` that keeps 2 rows"],
    );
    assert_eq!(half, "499122177\n");
    let pairs =
        ["no kernel: for doubles, rounding loses too many digits", "kernel: pairs of doubles"];
    assert_method("expect", "collecting-bugs", "--set n=200 --set s=200 --digits 12", "", &pairs);
    assert_method(
        "odds",
        "hog",
        "--set goal=60 --digits 6",
        "",
        &["`roll` needs no table", "cycles solved on the spot"],
    );
    let restarts = ["long loops read as ranges", "the start as the one unknown"];
    assert_method("expect", "sugoroku-2", "--mod 998244353", "3000 100 1 2500", &restarts);
    let decisions = ["no kernel: for residues, decisions cannot be compared", "graph: "];
    assert_method(
        "expect",
        "shut-the-box",
        "--set tiles=5 --set sides=3 --mod 1000003",
        "",
        &decisions,
    );
    let stones = format!("900{}", " 7 2 5".repeat(300));
    assert_method(
        "expect",
        "stones-total",
        "--moves",
        &stones,
        &["kernel: integers; `row` in a box"],
    );
}

#[test]
fn a_heap_that_a_window_solves_at_once_waits_for_no_proof() {
    let rules = include_str!("../../../../../bench/halve.game");
    let run = ask("solve", rules, &["heap(10 ** 6)", "--explain"], "");
    assert!(run.err.contains("sliding windows") && !run.err.contains("proof"), "{run:?}");
}

#[test]
fn a_long_range_is_quick_in_every_spelling() {
    let salary = "input n, a[n]
      state at(x) { chance x / n: end; for y in x + 1..=n { chance 1 / n: at(y) score a[y - 1] } }
      start at(0)";
    assert_method(
        "expect",
        salary,
        "--mod 998244353",
        &format!("50000{}", " 3".repeat(50_000)),
        &["as ranges"],
    );
    let back = "state at(i) {
        if i == 19999 { chance 1/2: at(i - 1) score 1; chance 1/2: at(i + 1) score 1 }
        else if i < 20000 { chance k in 1..=20000 - i: at(i + k) score 1 }
      }
      start at(0)";
    assert_eq!(
        assert_method("expect", back, "--digits 4", "", &["as ranges", "on the spot"]),
        "10.9807\n"
    );
    let huge = "state a() { chance k in 1..=10 ** 9: end score k }\nstart a()";
    assert_eq!(assert_method("expect", huge, "--digits 1", "", &["as ranges"]), "500000000.5\n");
    let late = "state first() { chance 2/3: win; chance else: race(200, 200) }
      state race(mine, yours) { chance roll in dice(2, 6): pass if mine <= roll { lose } else { race(yours, mine - roll) } }
      start first()";
    assert_method("odds", late, "--digits 6", "", &["kernel: doubles"]);
}
