//! `gunbai dice`, rolls within a state, and outcomes. The twin of the rules checks what they compute.

use std::collections::BTreeMap;

use super::ask;
use super::cases::{arguments, cases_in, folder};
use crate::{Run, gunbai, gunbai_in};

fn dice(args: &[&str]) -> Run {
    gunbai(&[&["dice"], args].concat(), "")
}

fn in_state(command: &str, body: &str, args: &[&str]) -> Run {
    ask(command, format!("state s(n) {{\n{body}\n}}\nstart s(3)"), args, "")
}

#[test]
fn the_questions_of_tabletop_players_get_their_answers() {
    let folder = folder().join("dice");
    for case in cases_in(&folder) {
        let printed = gunbai_in(&folder, &arguments(&case), "").success();
        let Some(chances) = case["chances"].as_object() else {
            assert_eq!(printed.trim_end(), case["expect"]);
            continue;
        };
        let rows = printed.lines().skip(1).map(|line| line.rsplit_once(',').unwrap());
        let rows =
            BTreeMap::from_iter(rows.map(|(value, chance)| (value.trim_matches('"'), chance)));
        assert_eq!(
            rows,
            chances.iter().map(|(value, chance)| (&**value, chance.as_str().unwrap())).collect()
        );
    }
}

#[test]
fn slips_are_read_as_they_were_meant() {
    for (slip, meant) in [
        ("4d6k3", "highest(3, 4, die(6))"),
        ("4D6DL1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("4d6dh1", "4d6kl3"),
        ("2d20kh", "max(d20, D20)"),
        ("３Ｄ６＋２", "1d6 + 1d6 + 1d6 + 2"),
        ("2d6 ≧ 7", "2d6 >= 7"),
        ("1d%", "1d100"),
        ("4dF", "4d3 - 8"),
        ("1d6!=3", "1d6 != 3"),
        ("1d6!==7", "1d36 == 1"),
        ("min(die(2 + 4)!, 7)", "min(1d6!, 7)"),
        ("faces(r for r in 2d2 if r != 4)", "faces([2, 3, 3])"),
        ("faces(if r == 1 { 1d3 } else { r } for r in 1d3)", "faces([1, 2, 3], [1, 4, 4])"),
        ("faces(a - b for a in 2d6 for b in 1..=4)", "2d6 - 1d4"),
        ("min(d6!, 7)", "faces([1, 2, 3, 4, 5, 7])"),
        ("min(2d6!, 9)", "min(1d6! + 1d6!, 9)"),
        ("min(4d6!kh3, 20)", "min(highest(3, 4, 1d6!), 20)"),
    ] {
        assert_eq!(dice(&[slip, "-q"]).success(), dice(&[meant, "-q"]).success(), "{slip}");
    }
}

#[test]
fn other_slips_are_shown_the_right_form() {
    for (slip, words) in [
        ("4d6r1", "`4d6kh3`"),
        ("4d6kh3!", "`4d6!kh3`"),
        ("1d6!!", "`1d6!`"),
        ("3 d6", "`3d6`"),
        ("3d 6", "`3d6`"),
        ("nd6", "`repeat(n, die(sides))`"),
        ("2d6kh3", "picks 3 dice out of 2"),
        ("(2d6)!", "`repeat(n, die(sides)!)`"),
        ("reroll(d6, 1)", "rolled again"),
        ("4d6 drop lowest", "`4d6dl1`"),
        ("2d6 + STR", "`--set STR=3`"),
        ("fight.game", "`gunbai dist fight.game`"),
        ("repeat(3, 1 + if roll(d20) > 10 { 2d6 } else { 0 })", "for r in 1d20"),
        ("repeat(3, roll(d10) >= 8)", "`repeat(5, 1d10 >= 8)`"),
        ("faces(r for r in 1d6!)", "cap it"),
        ("1d0", "needs a side"),
        ("1d1!", "cannot explode"),
        ("1 < 1d6 < 5", "cannot be chained"),
        ("1d6 / 2", "`//`"),
        ("1d6 * 1.5", "whole numbers"),
        ("1d6 > 2 and 1d6 > 2", "`min(a, b)`"),
        ("1d6 in [5, 6]", "`roll(...)`"),
        ("repeat(3, 6)", "`die(6)`"),
        ("pool([6, 8])", "`pool([1d8, 1d6])`"),
        ("highest(3, 1d6)", "`highest(k, n, DIE)`"),
        ("pool(3, 1d6!)", "`min(1d6!, 18)`"),
        ("cards(9, [4, 4])", "9 cards from a deck of 8"),
        ("faces([1, 2], [1])", "2 faces, and 1 weights"),
    ] {
        dice(&[slip]).refuses(words);
    }
    dice(&["3d6", "+", "2"]).refuses("in quotes");
    gunbai(&["dist", "3d6"], "").refuses("`gunbai dice '3d6'`");
}

#[test]
fn what_is_too_large_is_refused_with_the_form_that_would_do() {
    for (text, words) in [
        ("pool(30, 1d20)", "by_face"),
        ("cards(13, [1] * 52)", "by_face"),
        ("pool(10 ** 9, 1d6)", "`repeat(n, D)`"),
        ("1000000d1000000", "10 million totals"),
        ("[roll(1d6) for i in 0..20]", "`roll(pool(20, 1d6))`"),
    ] {
        dice(&[text]).refuses(words);
    }
    assert_eq!(dice(&["sum(roll(1d2) for i in 0..40)", "-q"]).out, dice(&["40d2", "-q"]).out);
    in_state("odds", "let x = roll(1d6!)\nif x * x > x + 9 { win }", &[])
        .refuses("`min(1d6!, 30)`");
}

#[test]
fn an_exploding_die_has_its_remainder_and_its_true_mean() {
    for (text, mean) in [("1d6!", "21/5"), ("2d6! - 1", "37/5"), ("max(1d2!, 1d2!)", "13/3")] {
        let json = dice(&[text, "--json"]).json();
        assert!(
            json["mean"]["fraction"] == mean && json["above"] != "0" && json["unplaced"] == "0",
            "{json}"
        );
    }
}

#[test]
fn dice_are_compared_swept_and_shown_in_every_way() {
    let args = ["1d2", "die(n)", "--sweep", "n=1,3", "--at-most", "--one-in", "--format", "csv"];
    let printed = dice(&args).success();
    assert!(printed.starts_with("n,dice,score,at_most,one_in\n1,1d2,1,1/2,2\n"), "{printed}");
    assert!(printed.ends_with("3,die(n),2,2/3,1.5\n3,die(n),3,1,1\n"), "{printed}");
    assert!(dice(&["3d6", "--one-in"]).success().contains("   18   0.46%   216     0.46%   216"));
    let plot = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    let path = plot.path().to_str().unwrap();
    dice(&["3d6", "--at-most", "--plot", path, "--title", "A & B", "--x-label", "Pips"]).success();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(["A &amp; B", "Pips", "at most"].iter().all(|text| svg.contains(text)));
}

#[test]
fn questions_of_yes_or_no_are_compared_in_one_table_and_one_curve() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["dice", "1d20 >= n", "--sweep", "n=1..=21", "--one-in", "--plot", "n.svg"];
    let page = gunbai_in(folder.path(), &args, "").success();
    let rows =
        Vec::from_iter(page.lines().map(|line| Vec::from_iter(line.split_whitespace().take(5))));
    assert_eq!((rows.len(), &rows[18]), (24, &vec!["n", "=", "16", "25.00%", "4"]), "{page}");
    assert_eq!(rows[23], ["n", "=", "21", "0.00%", "never"]);
    let svg = std::fs::read_to_string(folder.path().join("n.svg")).unwrap();
    assert!(svg.contains("The chance of 1d20 &gt;= n") && svg.contains(">n</text>"), "{svg}");
}

#[test]
fn digits_round_as_the_fractions_do_and_percentiles_stay_exact() {
    // Its chances lie on ties between decimals, and its median on a tie between scores.
    let ruin = ["dist", "gamblers-ruin", "--digits", "3"];
    assert!(gunbai(&ruin, "").success().contains("50%: 1, 75%: 9"));
    assert!(
        gunbai(&[&ruin[..], &["-q"]].concat(), "").out.starts_with("1 0.500\n3 0.125\n5 0.063\n")
    );
    let coins = "if n < 204 { chance 1/2: s(n + 1) score 1; chance else: s(n + 1) }";
    assert_eq!(
        in_state("dist", coins, &["--percentile", "50,50.0000000001", "-q"]).success(),
        "100 101\n"
    );
    for digits in ["5", "20", "40"] {
        let [flowed, tabled] = [
            in_state("dist", coins, &["--digits", digits, "-q"]),
            dice(&["201d2 - 201", "--digits", digits, "-q"]),
        ];
        assert_eq!(flowed.success(), tabled.success());
    }
}

#[test]
fn outcomes_keep_their_kind_and_stand_beside_other_endings() {
    let body = r#"let x = roll(1d8); score x
        if x == 1 { win } else if x == 2 { end } else if x == 3 { outcome [104, 105] }
        if x == 4 { outcome -1/2 } else if x == 5 { outcome "=1+1" } else if x == 6 { outcome "1-2" }
        if x == 7 { outcome ["a", "b"] }"#;
    let rows = "outcome,chance\n-1/2,1/8\n\"[104, 105]\",1/8\n\"[\"\"a\"\", \"\"b\"\"]\",1/8\n1-2,1/8\n'=1+1,1/8\n";
    assert_eq!(
        in_state("dist", body, &["--format", "csv"]).success(),
        format!("{rows}end,1/8\nlose,1/8\nwin,1/8\n")
    );
    assert!(in_state("dist", body, &["--excel"]).success().contains("\"=\"\"1-2\"\"\""));
    let json = in_state("dist", body, &["--json"]).json();
    assert!(
        json["of"] == "outcome"
            && json["outcomes"][3]["outcome"] == "1-2"
            && json["mean"].is_null()
    );
    assert!(in_state("dist", body, &["--of", "score"]).success().contains("Mean           4.5\n"));
    in_state("dist", body, &["--percentile", "50"]).refuses("not numbers");
    assert!(in_state("dist", "outcome roll(2d6)", &[]).success().contains("Mean           7\n"));
    assert!(
        in_state("expect", "outcome 1", &[])
            .err
            .contains("`dist` gives the chance of each outcome")
    );
    assert!(!in_state("dist", "outcome [27, 91] + \"x\"", &[]).success().contains('\x1b'));
}

#[test]
fn scores_steer_the_outcomes_and_a_tie_is_told() {
    let body = "choose outcome \"safe\" score n\nchoose if roll(1d2) == 1 { outcome \"rich\" } else { s(0) } score 3";
    assert_eq!(in_state("dist", body, &["s(9)", "-q"]).success(), "safe 1\n");
    assert_eq!(in_state("dist", body, &["s(1)", "-q"]).success(), "rich 1\n");
    assert!(in_state("dist", "choose outcome 1; choose outcome 2", &["-q"]).err.contains("tie"));
}

#[test]
fn a_player_never_sees_a_later_roll() {
    assert_eq!(
        in_state("expect", "choose end score roll(1d6)\nchoose end score n", &["-q"]).success(),
        "7/2\n"
    );
    in_state("expect", "choose end\nlet x = roll(1d6)\nchoose end score x", &[])
        .refuses("after an offer");
    in_state("expect", "choose end\ngoto s(1)", &[]).refuses("write `choose`");
    ask("expect", "fn f() { return roll(1d6) }\nstate s() {}", &["s()"], "")
        .refuses("only in a state");
    ask("expect", "state s(n) {}\nstart s(roll(1d6))", &[], "").refuses("`goto`");
}

#[test]
fn decisions_and_faults_speak_of_the_rules_own_states() {
    let body = "let x = roll(1d2)\nchoose end score x + n\nchoose end score roll(die(4 * x))";
    let strategy = tempfile::NamedTempFile::new().unwrap();
    in_state("expect", body, &["s(2)", "--strategy", strategy.path().to_str().unwrap()]).success();
    let rows = "s(2) at line 3 with x = 1,first,choose end score 3\n\
                s(2) at line 3 with x = 2,first,choose end score roll(die(4 * 2))\n";
    assert!(std::fs::read_to_string(strategy).unwrap().ends_with(rows));
    let bets = "if n <= 0 { end }\nchoose end score n\nfor k in 1..=2 { choose s(n - roll(1d6)) score k * k }";
    let chart =
        in_state("table", bets, &["s(1..=2)", "--of", "decision", "--format", "csv"]).success();
    assert!(chart.ends_with("2,s for 2 * 2,choose s(2 - roll(1d6)) score 2 * 2\n"), "{chart}");
    let fault =
        in_state("expect", "let x = roll(1d2) + roll(1d2)\nscore 1 // n\ngoto s(n - 1)", &[]);
    assert!(fault.err.contains("s(3) -> s(2) -> s(1) -> s(0) -> s(0) at line 2"), "{fault:?}");
    in_state("expect", "score roll(1d2) + roll(1d2)\ngoto s(n)", &["--per", "t"])
        .refuses("the states are: s\n");
    assert_eq!(
        in_state("expect", "score roll(1d2) + roll(1d2)\ngoto s(n)", &["--per", "s", "-q"])
            .success(),
        "3\n"
    );
}

#[test]
fn a_files_own_names_hide_the_new_words() {
    let rules = "param d6 = 2\nfn roll(pool) { return pool + d6 }\nstate goto(outcome: list) {
        outcome[0] += roll(1)\nchoose end score outcome[0] }\nstart goto([4])";
    assert_eq!(ask("expect", rules, &["-q"], "").success(), "7\n");
    in_state("dist", "let outcome = 1\noutcome 2", &[]).refuses("defines no such name");
}

#[test]
fn goto_works_without_chance() {
    let rules = "state s(n) { if n % 2 == 1 { goto s(n - 1) }; if n > 0 { move s(n - 2) } }";
    assert_eq!(ask("solve", rules, &["s(7)", "-q"], "").success(), "first\n");
}
