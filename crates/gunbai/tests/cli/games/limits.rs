//! Whatever is endless ends at a limit, with status 3 and the flag's name.

use super::{ask, solve};

#[track_caller]
fn stops(rules: &str, flag: &str, limit: &str) -> String {
    let run = solve(rules, &["s(0)", flag, limit]);
    assert!(run.code == 3 && run.out.is_empty() && run.err.contains(flag), "{run:?}");
    run.err
}

#[test]
fn endless_work_ends_at_the_timeout() {
    for rules in [
        "state s(n) { while true {} }",
        "state s(n) { for k in 0..=9223372036854775807 { if k * k % 2 == 2 { break }; n = 0 } }",
        "fn f(n) { return if n == 0 { 0 } else { f(n - 1) + f(n - 1) } }\nstate s(n) { move s(f(99)) }",
        "fn f() { while true {}; return 1 }\nlet x = f()\nstate s(n) { move s(x) }",
    ] {
        stops(rules, "--timeout", "0.3");
    }
}

#[test]
fn endless_growth_ends_at_the_memory_limit() {
    for rules in [
        "fn f(n) { return 1 + f(n + 1) }\nstate s(n) { move s(f(0)) }",
        "state s(n) { let xs = [1]; while true { xs += xs } }",
        "state s(n) { let xs = [0] * 10 ** 15 }",
        "state s(n) { while true { move s(n * n) } }",
        "state s(n) { move s(n + 1) }",
    ] {
        stops(rules, "--max-memory", "150M");
    }
}

#[test]
fn endless_positions_end_at_the_limit_on_states() {
    stops("state s(n) { move s(n + 1) }", "--max-states", "1000");
    stops(
        "state s(n) { if n == 0 { for k in 1..10 ** 18 { move s(k) } } }",
        "--max-states",
        "1000",
    );
    let run = ask("table", "state s(n) {}", &["s(0..10 ** 18)"], "");
    assert!(run.code == 3 && run.err.contains("--max-memory"), "{run:?}");
}

#[test]
fn the_larger_search_names_the_line_that_forced_it() {
    for (line, reason) in [
        ("choose s(5)", "`choose` on line 2"),
        ("if n == 1 { win }; move s(1)", "`win` on line 2"),
        ("move s(0)", "a cycle through the move on line 2"),
    ] {
        let rules = format!("state s(n) {{\n{line}\nmove s(n + 2) + s(n + 2)\n}}");
        assert!(stops(&rules, "--max-states", "1000").contains(reason));
    }
}
