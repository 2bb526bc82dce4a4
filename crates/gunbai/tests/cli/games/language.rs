//! Forms of the language that the compiler's twin cannot check, since it starts from the checked form.

use super::solve;
use crate::gunbai;

/// The list that `body` returns.
#[track_caller]
fn value(body: &str) -> String {
    let rules = format!("fn f(n) {{\n{body}\n}}\nstate s(xs: list) {{}}");
    solve(&rules, &["s(f(63))", "--json"]).json()["position"].as_str().unwrap().into()
}

#[test]
fn several_places_are_assigned_at_once() {
    assert_eq!(value("let t = [1, 2, 3]; t[0], t[2] = t[2], t[0]; return t"), "s([3, 2, 1])");
    assert_eq!(value("let a = 1; let b = 2\n[a, b] = [b, a + b]; return [a, b]"), "s([2, 3])");
    assert_eq!(
        value("let t = [4, 5]; let a = 0; a, t = t[0], []; return [a, len(t)]"),
        "s([4, 0])"
    );
    assert_eq!(value("let a = 0; let b = 0; a, b = sort([9, 8]); return [a, b]"), "s([8, 9])");
    assert_eq!(value("let t = [1, 0]; let i = 0; i, t[i] = 1, 7; return t"), "s([1, 7])");
    solve("state s(a, b) { a, b = 1, 2, 3 }", &["s(0, 0)"]).refuses("3 values to 2 places");
}

#[test]
fn empty_lists_take_any_depth() {
    for empty in ["[[]] * 3", "[[], [], []]", "[[] for i in 0..3]", "[[]] + [[]] * 2"] {
        let body = format!(
            "let adj: list[list[list]] = {empty}; adj[1] += [[4, 5]]; return [len(row) for row in adj]"
        );
        assert_eq!(value(&body), "s([0, 1, 0])", "{empty}");
    }
    assert_eq!(value("let t = [[]] * 2 + [[[7]]]; return t[2][0]"), "s([7])");
    solve("let t: list[list[list]] = [[1]] * 2", &["nothing"])
        .refuses("expected a list[list[list]]");
}

#[test]
fn a_bitboard_can_use_bit_63_and_a_number_cannot() {
    let body = "let top = 1 << n; return [popcount(top | 3 << 61), top >> n & 1, 0xffffffffffffffff ^ top ^ ~top]";
    assert_eq!(value(body), "s([3, 1, 0])");
    for number in
        ["(1 << n) + 1", "max(0, 1 << n)", "if 1 << n > 0 { 0 } else { 1 }", "3 << n", "2 ** n"]
    {
        solve(&format!("state s(n) {{ if n == 63 {{ move s({number}) }} }}"), &["s(63)"])
            .refuses("overflow");
    }
    for board in ["board(~0xff)", "board(~(0xff << 56))"] {
        let args = ["solve", "cram", "--set", "rows=8", "--set", "columns=8", board, "-q"];
        assert_eq!(gunbai(&args, "").success(), "first\n");
    }
}

#[test]
fn a_call_as_a_statement_gets_advice_that_fits_it() {
    for (call, words) in [
        ("print(n)", "there is no function `print`"),
        ("f(n)", "`let x = f(...)`"),
        ("sort([n])", "`let x = sort(...)`"),
        ("retrun(n)", "did you mean `return`?"),
    ] {
        solve(&format!("fn f(n) {{ return n }}\nstate s(n) {{ {call} }}"), &["s(1)"])
            .refuses(words);
    }
}

#[test]
fn lists_have_pythons_helpers() {
    let rules = "state show(xs: list) {}
        fn bit(b: bool) { return if b { 1 } else { 0 } }
        let xs = [3, 5, 8]
        start show(reverse(xs) + [xor(xs), bit_length(8), bit(any(x > 7 for x in xs)),
                                  bit(all(x > 3 for x in xs))] + factors(12))";
    assert_eq!(
        solve(rules, &["--json"]).json()["position"],
        "show([8, 5, 3, 14, 4, 1, 0, 2, 2, 3])"
    );
    let own = "fn xor(a, b) { return a + b }\nstate show(n) {}\nstart show(xor(1, 1))";
    assert_eq!(solve(own, &["--json"]).json()["position"], "show(2)");
}

#[test]
fn rows_of_input_mix_words_and_ints_and_text_prints_as_text() {
    let rules = "input n, (word: text, count)[n]
        state pile(s: list, k) { if k > 0 { move pile(s[1..], k - 1) } }
        start pile(word[1], count[1])";
    let json = super::ask("solve", rules, &["--json"], "2\nab 2\nxyz 1\n").json();
    assert_eq!(json["position"], "pile(\"xyz\", 1)");
    assert_eq!(json["moves"][0]["to"], "pile(\"yz\", 0)");
}

#[test]
fn ranges_stand_in_lists_and_sums_and_depend_on_one_another() {
    let rules = "state heap(n) { for left in 0..n { move heap(left) } }
        state pair(a, b) { if a > b { move pair(a - 1, b) } }
        state piles(xs: list) { if xs[0] > xs[1] { move piles([xs[0] - 1, xs[1]]) } }";
    let table =
        |positions| super::ask("table", rules, &[positions, "--format", "csv"], "").success();
    assert_eq!(table("heap(1..3) + heap(2..4)"), "n1,n2,grundy\n1,2,3\n1,3,2\n2,2,0\n2,3,1\n");
    assert_eq!(table("piles([0..2, 0..2])"), "xs0,xs1,grundy\n0,0,0\n0,1,0\n1,0,1\n1,1,0\n");
    assert_eq!(table("pair(0..=1, 0..=a)"), "a,b,grundy\n0,0,0\n1,0,1\n1,1,0\n");
}
