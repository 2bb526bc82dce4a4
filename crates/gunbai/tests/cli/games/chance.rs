//! `odds`, `expect` and `table --of`.

use gunbai_ask::Ratio;

use super::ask;
use crate::{Run, gunbai, gunbai_in};

const TRAP: &str = include_str!("../../cases/haddad-monmege.game");
/// Tosses a coin until it shows heads, and counts without end.
const COUNTING: &str = "state at(n) {
  score 1
  chance 1/2: if n % 2 == 0 { win } else { lose }
  chance else: at(n + 1)
}
start at(0)";

/// Checks that the output is two bounds around `value`, and gives their distance.
pub fn width_around(run: &Run, value: &str) -> f64 {
    let ends: Vec<Ratio> =
        run.out.split_whitespace().map(|end| Ratio::from_str_expanded(end, 10).unwrap()).collect();
    let value: Ratio = value.parse().unwrap();
    assert!(
        ends.len() == 2 && ends[0] <= value && value <= ends[1],
        "{value} is outside {}",
        run.out
    );
    (&ends[1] - &ends[0]).to_f64().value()
}

#[test]
fn bounds_hold_where_value_iteration_seems_to_have_settled() {
    for (n, tolerance) in [("n=100", 1e-9), ("n=20", 1e-40), ("n=1500", 1e-3)] {
        let run = ask(
            "odds",
            TRAP,
            &["--set", n, "--float", "--tolerance", &format!("{tolerance:e}"), "-q"],
            "",
        );
        assert!(width_around(&run, "7/10") <= tolerance && run.code == 0, "{n}");
    }
    let steps = ask("expect", TRAP, &["--float", "-q"], "");
    assert!(width_around(&steps, "1901475900342344102245054808062") <= 1.9e21);
    assert_eq!(
        ask("odds", TRAP, &["--digits", "30", "-q"], "").success(),
        format!("0.7{}\n", "0".repeat(29))
    );
}

#[test]
fn a_game_that_never_runs_out_gets_bounds_from_the_part_explored() {
    let odds = ask("odds", COUNTING, &["--float", "-q"], "");
    assert!(width_around(&odds, "2/3") <= 1e-9 && odds.code == 0);
    assert_eq!(ask("odds", COUNTING, &["--digits", "40", "-q"], "").success().len(), 43);

    let limited = ask("odds", COUNTING, &["--float", "--max-states", "10", "-q"], "");
    assert!(width_around(&limited, "2/3") < 0.01);
    assert!(limited.code == 3 && limited.err.contains("--max-states"), "{}", limited.err);

    let overflowing = COUNTING.replace("n + 1", "n * 100 + 1 + n % 2");
    let stopped = ask("odds", &overflowing, &["--float", "-q"], "");
    assert!(width_around(&stopped, "2/3") < 0.01);
    assert!(stopped.code == 3 && stopped.err.contains("overflow"), "{}", stopped.err);
    ask("odds", &overflowing, &[], "").refuses("--float still gives bounds");

    // Only the text of the rules can show that the rest scores nothing negative.
    let expect =
        |rules: &str| ask("expect", rules, &["--float", "--max-states", "100000", "-q"], "");
    let gaining = expect(COUNTING);
    assert!(
        gaining.out.starts_with("1.99999999")
            && gaining.out.ends_with(" inf\n")
            && gaining.code == 3
    );
    assert_eq!(expect(&COUNTING.replace("score 1", "score 1 - n")).out, "-inf inf\n");
}

#[test]
fn a_residue_comes_out_whenever_it_exists() {
    let modulo = |prime: &str| {
        ask("odds", TRAP, &["--set", "n=6", "--set", "p=1/3", "--mod", prime, "-q"], "")
    };
    // The answer is 1/3, though every other chance is 1/2.
    assert_eq!(modulo("2").success(), "1\n");
    modulo("3").refuses("denominator is a multiple of 3");
    modulo("91").refuses("91 is not a prime");
    modulo("9223372036854775837").refuses("below 2^63");
    ask("expect", "state s() { score 1; choose s() }\nstart s()", &["--mod", "7"], "")
        .refuses("infinite");
}

#[test]
fn endless_games_are_infinite_or_refused_with_a_position_on_the_loop() {
    let expect = |body: &str, more: &[&str]| {
        let rules =
            format!("state first() {{ choose s(0) }}\nstate s(n) {{ {body} }}\nstart first()");
        ask("expect", rules, &[&["-q"], more].concat(), "")
    };
    assert_eq!(expect("choose s(n) score 1; choose end", &[]).success(), "inf\n");
    assert_eq!(expect("choose s(n) score 1; choose end score 2", &["--min"]).success(), "2\n");
    assert_eq!(
        expect("choose s(n) score -1; choose end", &["--min", "--float"]).success(),
        "-inf -inf\n"
    );
    assert_eq!(expect("choose s(n); choose end score 5", &["--min"]).success(), "5\n");
    assert_eq!(expect("score 1; choose s(1 - n)", &["--min", "--digits", "2"]).success(), "inf\n");
    for (body, reason) in [
        ("choose s(min(n + 1, 3))", "without scoring"),
        ("choose s(min(n + 1, 3)) score 1 - n", "negative"),
        ("choose end score -1; move s(min(n + 1, 3))", "two players"),
    ] {
        let run = expect(body, &[]);
        assert!(run.err.contains("at the position s(3)"), "{}", run.err);
        run.refuses(reason);
    }
}

#[test]
fn faults_name_the_position() {
    let run = ask(
        "odds",
        "state s(n) { chance 1/2: win; chance 1 / (n + 2): s(n + 1) }\nstart s(0)",
        &[],
        "",
    );
    assert!(run.err.contains("at the position s(1)"), "{}", run.err);
    run.refuses("add up to 5/6");
    gunbai(&["odds", "kayles", "row(5)"], "").refuses("a sum of games");
    gunbai(&["odds", "nim"], "").refuses("a sum of games");
    gunbai(&["solve", "craps"], "").refuses("ask `odds`");
    gunbai(&["odds", "craps", "--mod", "7", "--float"], "").refuses("cannot be used with");
}

#[test]
fn the_strategy_has_every_decision_of_both_players() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["odds", "pig", "--set", "goal=25", "--float", "--json", "--strategy", "pig.csv"];
    let answer = gunbai_in(folder.path(), &args, "").json();
    assert_eq!(answer["decision"], "choose roll(0, 0, 0)");
    let strategy = std::fs::read_to_string(folder.path().join("pig.csv")).unwrap();
    assert!(strategy.starts_with(
        "position,player,decision\n\"turn(0, 0, 0)\",first,\"choose roll(0, 0, 0)\"\n"
    ));
    assert!(strategy.contains("\"turn(0, 24, 24)\",second,\"choose roll(0, 24, 24)\"\n"));

    // A file that fails only as it is written does not cost the answer.
    if cfg!(target_os = "linux") {
        let run = gunbai(&["odds", "craps", "-q", "--strategy", "/dev/full"], "");
        assert!(run.out == "244/495\n" && run.code == 2 && run.err.contains("cannot write"));
    }
}

#[test]
fn a_long_fraction_is_shortened_only_for_people() {
    let ask =
        |more: &[&str]| gunbai(&[&["odds", "risk", "battle(80, 80)"], more].concat(), "").success();
    assert!(ask(&[]).contains(" digits); -q prints all") && ask(&[]).len() < 300);
    assert!(ask(&["-q"]).len() > 600);
}

#[test]
fn cases_each_get_a_line() {
    let run = gunbai(&["expect", "sushi", "--cases"], "3\n3 1 1 1\n1 3\n2 1 2\n");
    assert_eq!(run.success(), "11/2\n3\n9/2\n");
    gunbai(&["expect", "sushi", "--cases", "--mod", "2"], "2\n1 3\n2 1 2\n")
        .refuses("in test case 2");
}

#[test]
fn tables_take_every_kind_of_answer() {
    let table = |more: &[&str]| {
        gunbai(&[&["table", "janken", "left(1..=3)", "--format", "csv"], more].concat(), "")
    };
    assert_eq!(table(&["--of", "expect"]).success(), "n,expect\n1,0\n2,3/2\n3,9/4\n");
    assert_eq!(table(&["--of", "expect", "--mod", "7"]).success(), "n,expect\n1,0\n2,5\n3,4\n");
    assert_eq!(
        table(&["--of", "expect", "--digits", "2"]).success(),
        "n,expect\n1,0.00\n2,1.50\n3,2.25\n"
    );
    assert!(
        table(&["--of", "odds", "--float"]).success().starts_with("n,odds_low,odds_high\n1,0,0\n")
    );
    let undefined = table(&["--of", "expect", "--mod", "2"]);
    assert!(undefined.out == "n,expect\n1,0\n2,undefined\n3,undefined\n" && undefined.code == 2);
    table(&["--mod", "7"]).refuses("--of");

    let negative = ask(
        "table",
        "state s(n) { score -n / 2; end }",
        &["s(1..2)", "--of", "expect", "--format", "csv"],
        "",
    );
    assert_eq!(negative.success(), "n,expect\n1,-1/2\n");
    let misere = ["table", "nim", "heap(0..3)", "--of", "odds", "--misere", "--format", "csv"];
    assert!(gunbai(&misere, "").success().ends_with("odds\n0,1\n1,0\n2,1\n"));

    let folder = tempfile::tempdir().unwrap();
    let plot = ["table", "risk", "battle(1..9, 1..9)", "--of", "odds", "--plot", "risk.svg"];
    gunbai_in(folder.path(), &plot, "").success();
    let svg = std::fs::read_to_string(folder.path().join("risk.svg")).unwrap();
    assert!(svg.contains(">Odds<") && !svg.contains("losing"));
}

/// Floating point gives up on the slow part after it has found the loop that gains.
#[test]
fn an_unbounded_loop_counts_beside_a_part_that_needs_more_bits() {
    let rules = "state root() { chance 1/2: farm(); chance 1/2: slow(0) }
state farm() { choose end; choose farm() score 1 }
state slow(n) { score 1; if n == 60 { end }; chance 1/2: slow(n + 1); chance 1/2: slow(0) }
start root()";
    assert_eq!(ask("expect", rules, &["-q"], "").success(), "inf\n");
}

#[test]
fn a_loop_that_scores_nothing_is_refused_however_late_it_is_met() {
    let rules = "state root() { chance 1/2: spin(); chance 1/2: far(0) }
state spin() { chance 1: spin() score 1 }
state far(n) { chance 1: far(min(n + 1, 10000)) }
start root()";
    ask("expect", rules, &["--float"], "").refuses("without scoring");
}

/// Each would take minutes without, in turn: collapsing a free loop, leaping, turning to the
/// fraction, and cutting off a negligible bound.
#[test]
fn awkward_games_get_close_bounds() {
    let near_tie = "state root() { choose line(2000); choose line(2001); choose wait(0) }
state wait(n) { chance 1/3: root(); chance else: wait(1 - n) }
state line(n) { if n == 0 { lose }; chance 1 / 10 ** 18: line(n - 1); chance else: if n > 1999 { coin() } else { win } }
state coin() { chance 1/2: win; chance 1/2: lose }
start root()";
    let stopping = "state at(n) { choose end score if n == 6000 { n } else { 0 }; if 0 < n < 6000 { choose step(n) score -1/6000 } }
state step(n) { chance 1/2: at(n - 1); chance 1/2: at(n + 1) }
start at(3000)";
    let typing =
        "state s(n) { if n == 3000 { win }; chance 1/26: s(n + 1); chance else: s(0) }\nstart s(0)";
    let remote = "state s(n) { if n == 3000 { win }; chance (1/2) ** 5000: s(n + 1); chance else: lose }\nstart s(0)";
    let half_and_a_little = "1000000000000000001/2000000000000000000";
    for (command, rules, value) in [
        ("odds", near_tie, half_and_a_little),
        ("expect", stopping, "1500"),
        ("odds", typing, "1"),
        ("odds", remote, "0"),
    ] {
        let run = ask(command, rules, &["--float", "-q"], "");
        assert!(width_around(&run, value) < 2e-6 && run.code == 0, "{rules}");
    }
}

#[test]
fn very_many_digits_come_from_the_fraction() {
    let args = ["odds", "pig", "--set", "goal=5", "--digits", "100000", "-q"];
    // 216/271 repeats every five places, and the next digit rounds the last one up.
    assert_eq!(gunbai(&args, "").success(), format!("0.{}79705\n", "79704".repeat(19_999)));
}
