//! Each error has its place, its message and its hint.

use super::{NIM, ask, solve};

#[test]
fn an_error_shows_its_line_with_a_caret_under_japanese_text() {
    let expected = "\
error: expected an int, found a ratio
 --> my.game:2:21
  |
2 |   if 数 > 0 { move 山(数 / 2) }
  |                       ^^^^^^
  |
  = help: `/` gives an exact fraction; `//` divides ints, rounding down
";
    assert_eq!(
        solve("state 山(数) {\n  if 数 > 0 { move 山(数 / 2) }\n}", &["山(3)"]).err,
        expected
    );
}

#[test]
fn mistakes_get_a_message_and_a_hint() {
    // The third line of a state, the text under the caret, and words of the message or hint.
    for (line, marked, words) in [
        ("move heep(n)", "heep", "did you mean `heap`?"),
        ("move heap(totl)", "totl", "did you mean `total`?"),
        ("mvoe heap(n)", "mvoe", "did you mean `move`?"),
        ("heap(n - 1)", "heap", "write `move heap(...)`"),
        ("move heap(n, 1)", "heap(n, 1)", "takes 1 argument, not 2"),
        ("move heap(n ＋ 1)", "＋", "type `+` in half-width"),
        ("move heap(ー1)", "ー", "type `-` in half-width"),
        ("move heap(1e9)", "1e9", "`10 ** 9`"),
        ("move heap(2d6)", "2d6", "`roll(...)` rolls it"),
        ("move heap(D20)", "D20", "`roll(...)` rolls it"),
        ("move heap(99999999999999999999)", "99999999999999999999", "64 bits"),
        ("move heap(n", "(", "never closed"),
        ("move win", "win", "write `choose win`"),
        ("choose heap(1) + heap(2)", "heap(1) + heap(2)", "only after `move` or `start`"),
        ("if n > 0 && n < 5 {}", "&&", "write `and`"),
        ("if n = 0 {}", "=", "`==` compares"),
        ("if n {}", "n", "compare it"),
        ("if n > 0 {} elif n < 0 {}", "elif", "write `else if`"),
        ("for k in range(n) {}", "range", "`a..b`"),
        ("// a comment", "//", "`#` starts a comment"),
        ("for k in 0...n {}", "...", "`a..=b`"),
        ("chance 50%: win", "50", "`1/2`"),
        ("chance 1: move heap(0)", "move", "write `pass`"),
        ("draw", "draw", "`end` ends the game"),
        ("if n == \"A\" {}", "\"A\"", "'A'"),
        ("total = 2", "total", "is a constant"),
        ("let x = 1; x /= 2", "x /= 2", "`let x: ratio = ...`"),
        ("let x = n[0]", "n", "`xs: list`"),
        ("break", "break", "not inside a loop"),
        ("return 1", "return 1", "a state returns nothing"),
    ] {
        let run = solve(&format!("let total = 3\nstate heap(n) {{\n{line}\n}}"), &["heap(1)"]);
        let carets = run.err.lines().nth(4).unwrap_or_default();
        let width = unicode_width::UnicodeWidthStr::width(marked);
        assert!(
            run.err.contains("my.game:3:") && carets.matches('^').count() == width,
            "{}",
            run.err
        );
        run.refuses(words);
    }
}

#[test]
fn faults_outside_a_state_are_named() {
    for (rules, args, words) in [
        ("", &[][..], "no `start`"),
        ("let a = b\nlet b = 1", &["heap(1)"], "must be declared above"),
        ("fn f() { return b }\nlet a = f()\nlet b = 1", &["heap(1)"], "does not stand above it"),
        ("fn f(n) { move heap(n) }", &["heap(1)"], "belongs in a state"),
        (
            "fn f(n) { if n > 0 { return [1] }; return 2 }",
            &["heap(1)"],
            "expected a list, found an int",
        ),
        ("fn f(n) { return [f(n)] }", &["heap(1)"], "found a list[list"),
        ("state heap(m) {}", &["heap(1)"], "declared twice"),
        ("state s(p: ratio) {}", &["heap(1)"], "an int or a list of ints"),
        ("param goal = 1", &["heap(1)", "--set", "gaol=2"], "did you mean `goal`?"),
        ("param goal = 1", &["heap(goal)", "--set", "goal=2/5"], "found a ratio"),
        ("", &["heap(1"], "POSITION:1:5"),
        (
            &format!("let a = {}1{}", "(".repeat(5000), ")".repeat(5000)),
            &["heap(1)"],
            "nested over 1000",
        ),
        (&format!("let a = 1{}", " + 1".repeat(5000)), &["heap(1)"], "nested over 1000"),
        (
            &format!("state s(n) {{\n{}}}", "for k in 0..n { move s(k) }\n".repeat(3000)),
            &["heap(1)"],
            "too large to compile",
        ),
        (&"#".repeat(2 << 20), &["heap(1)"], "1 MiB"),
    ] {
        solve(&format!("{rules}\n{NIM}"), args).refuses(words);
    }
}

#[test]
fn a_fault_in_play_names_the_position_and_the_way_there() {
    let rules = "state s(n) {\n  if n > 0 { move s(n - 1) }\n  let x = [1, 2][INDEX]\n}";
    let run = solve(&rules.replace("INDEX", "min(n - 2, 0)"), &["s(3)"]);
    for words in [
        "the index -1 is out of range",
        "my.game:3:",
        "at the position s(1)",
        "s(3) -> s(2) -> s(1)",
    ] {
        assert!(run.code == 2 && run.err.contains(words), "{words} in {run:?}");
    }
    solve(&rules.replace("INDEX", "0 // n"), &["s(99)"]).refuses("s(96) -> … 92 more … -> s(3)");
}

#[test]
fn games_that_cannot_be_solved_say_why() {
    solve("state s() {\n chance 1/2: win\n chance else: lose\n}", &["s()"])
        .refuses("chance on line 2");
    solve("state s() { chance 1/2: win; chance 1/3: lose }", &["s()"]).refuses("add up to 5/6");
    solve("state s() { chance 1: win; move s() }", &["s()"]).refuses("both decisions and chances");
    solve("state s(n) { if n == 1 { win }; lose }", &["s(1) + s(2)"])
        .refuses("s(1) in `win`, and s(2) in `lose`");
}

#[test]
fn bad_input_names_its_word() {
    let rules = format!("input n, a[n]\nstart sum(heap(x) for x in a)\n{NIM}");
    for (input, words) in [
        ("3\n1 2", "the input ends before `a[2]`"),
        ("1000000000000000000 1", "the input ends before `a[1]`"),
        ("1\n1 2", "standard input:2:3"),
        ("2\n1,2", "`a[0]` must be an int"),
        ("1 99999999999999999999", "64 bits"),
        ("-1", "the size of `a` is -1"),
    ] {
        ask("solve", &rules, &[], input).refuses(words);
    }
}
