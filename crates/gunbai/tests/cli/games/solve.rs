use super::{NIM, ask, solve};
use crate::{gunbai, utf16le};

#[test]
fn a_sum_says_which_part_to_play_in() {
    let moves = solve(NIM, &["heap(5) + heap(3) + heap(5)", "--moves", "-q"]).success();
    assert_eq!(moves, "part 2: heap(3) -> heap(0)\n");
    let moves = solve(NIM, &["sum(heap(2) for i in 0..3)", "--moves", "-q"]).success();
    assert_eq!(moves.lines().last(), Some("part 3: heap(2) -> heap(0)"));
    assert_eq!(
        gunbai(&["solve", "kayles", "row(5)", "--moves", "-q"], "").success(),
        "row(2) + row(2)\n"
    );
}

#[test]
fn a_move_that_only_goes_round_is_not_listed() {
    // From 0, both 1 and 3 are lost for the opponent, but 1 only leads back.
    let rules = "state s(n) {
      if n == 0 { move s(1); move s(3); choose s(0) }
      if n == 1 { move s(0) }
    }";
    assert_eq!(solve(rules, &["s(0)", "--moves", "-q"]).success(), "s(3)\n");
}

#[test]
fn a_game_three_million_moves_deep_is_solved() {
    let rules = "state heap(n) { if n > 0 { move heap(n - 1) } }";
    assert_eq!(solve(rules, &["heap(3000001)", "-q"]).success(), "first\n");
}

#[test]
fn a_helper_may_recurse_deeply_and_return_any_type() {
    let rules = "fn down(n) { return if n == 0 { 0 } else { 1 + down(n - 1) } }
      fn harmonic(n) { if n == 0 { return 0 }; return harmonic(n - 1) + 1 / n }
      fn subsets(n) { if n == 0 { return [[]] }; return [s + x for s in subsets(n - 1) for x in [[], [n]]] }
      fn wins(n) { return len([k for k in 1..=min(n, 2) if not wins(n - k)]) > 0 }
      fn even(n) { return n == 0 or odd(n - 1) }
      fn odd(n) { return n != 0 and even(n - 1) }
      start heap(down(1000000) % 7) + heap(harmonic(3) * 6 // 1) + heap(len(subsets(4))) + heap(if wins(6) or odd(4) { 9 } else { 2 })
      ";
    let position = &solve(&format!("{rules}{NIM}"), &["--json"]).json()["position"];
    assert_eq!(position, "heap(1) + heap(11) + heap(16) + heap(2)");
}

#[test]
fn files_as_people_save_them_are_read() {
    let rules = "\u{feff}# 石取り\r\nparam 上限 = ３\r\nstate 山(残り) {\r\n\u{3000}for 個数 in 1..=min(上限, 残り) { move 山(残り - 個数) }\r\n}\r\n";
    for file in [rules.as_bytes(), &utf16le(rules)] {
        assert_eq!(ask("solve", file, &["山(9)", "--moves", "-q"], "").success(), "山(8)\n");
        assert_eq!(
            ask("solve", file, &["山(9)", "--set", "上限=2", "-q"], "").success(),
            "second\n"
        );
    }
}

#[test]
fn every_kind_of_input_is_read() {
    let rules = "input n, p[n]: ratio, adj[n][*]
      let m = n - 1
      input grid[m][2], s: text
      state show(all: list) {}
      start show([sum(p) * 20 // 1] + [len(row) for row in adj] + grid[0] + s)";
    let position =
        &ask("solve", rules, &["--json"], "\u{feff}２\r\n0.35 -1/4\n\n2 7 8  0\n-5\t+6 aあ").json()
            ["position"];
    assert_eq!(position, "show([2, 2, 0, -5, 6, 97, 12354])");
}

#[test]
fn only_what_the_question_needs_is_read_or_computed() {
    let rules = format!("input n\nlet broken = 1 // 0\nstart heap(n + broken)\n{NIM}");
    assert_eq!(ask("solve", &rules, &["heap(1)", "-q"], "not a number").success(), "first\n");
    ask("solve", &rules, &[], "1").refuses("division by zero");
}

#[test]
fn each_case_is_answered_under_its_own_rules() {
    let rules = "input n, most\nlet limit = [most]\nstate h(x) { for k in 1..=min(x, limit[0]) { move h(x - k) } }\nstart h(n)";
    let answers = ask("solve", rules, &["--cases", "--say", "A,B"], "3\n6 2\n6 3\n6 5\n").success();
    assert_eq!(answers, "B\nA\nB\n");
    ask("solve", rules, &["--cases"], "2\n6 2\n6").refuses("the input ends before `most`");
}

#[test]
fn a_sum_with_winning_endings_needs_no_search_of_sums() {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/cutting-game.game");
    let answer = gunbai(&["solve", rules, "--max-states", "5000", "--json"], "60 60").json();
    assert_eq!(
        (&answer["grundy"], &answer["no_grundy_because"]),
        (&().into(), &"`win` on line 5".into())
    );
}

#[test]
fn a_case_in_json_is_what_it_would_be_alone() {
    let rules =
        "input n\nstate s(n) { if n == 50 { win }; if n > 0 { move s(n - 1) } }\nstart s(n)";
    let alone = ["70", "20", "60"].map(|case| ask("solve", rules, &["--json"], case).success());
    assert_eq!(ask("solve", rules, &["--json", "--cases"], "3 70 20 60").success(), alone.concat());
}

#[test]
fn a_drawn_position_lists_the_moves_that_keep_the_draw() {
    assert_eq!(gunbai(&["solve", "tic-tac-toe", "--moves", "-q"], "").success().lines().count(), 9);
    let rules =
        "state s(n) { if n == 0 { win }; if n == 1 { end }; move s(0); move s(1); choose end }";
    let page = solve(rules, &["s(2)"]).success();
    assert!(page.ends_with("Drawing moves  s(1)\n               choose end\n"), "{page}");
}
