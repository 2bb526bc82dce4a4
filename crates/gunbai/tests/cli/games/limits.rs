//! Whatever is endless ends at a limit, with status 3 and the flag's name.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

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

#[test]
fn comparing_shared_lists_ends_at_the_timeout() {
    let huge = "[[[[0] * 1000] * 1000] * 1000] * 1000";
    for work in ["a == b", "a in [b]", "sort([a, b]) == []", "min(a, b) == []"] {
        let rules =
            format!("state s(n) {{ let a = {huge}; let b = {huge}; if {work} {{ lose }} }}");
        stops(&rules, "--timeout", "0.3");
    }
}

#[test]
fn a_long_chain_of_helpers_gets_its_types() {
    let padding = "let x = n; ".repeat(40);
    let helper = |at| format!("fn f{at}(n) {{ {padding}return f{}(n) }}\n", at + 1);
    let chain: String = (0..480).map(helper).collect();
    let rules = chain + "fn f480(n) { return n }\nstate s(n) { if f0(n) > 0 { move s(0) } }";
    assert_eq!(solve(&rules, &["s(1)", "-q"]).success(), "first\n");
}

#[test]
fn bounds_are_advised_only_where_they_help() {
    let exploding = "state d(total) { chance 1/6: d(total + 6); chance else: end score total }";
    let advice = |command| ask(command, exploding, &["d(0)", "--max-memory", "60M"], "").err;
    assert!(advice("odds").contains("--float"));
    assert!(advice("expect").contains("--cut") && !advice("expect").contains("--float"));
}

#[test]
fn the_clock_stands_still_while_input_is_typed() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    let command = command.args(["solve", "vs-atcoder", "-q", "--timeout", "2"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(2500));
    child.stdin.take().unwrap().write_all(b"1 1 1").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"second\n");
}

#[cfg(target_os = "linux")]
#[test]
fn little_address_space_or_stack_is_enough() {
    let under = |limit: &str, args: &str, rules: &str| {
        let line = format!("ulimit {limit} && exec \"$0\" solve {args} -q");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_gunbai")]).write_stdin(rules).output().unwrap()
    };
    assert_eq!(under("-v 262144", "nim 'heap(3)'", "").stdout, b"first\n");
    let long = under("-v 262144", "- 's(3)'", &format!("state s(n) {{}}{}", " ".repeat(100_000)));
    assert!(matches!(long.status.code(), Some(0 | 3)), "{long:?}");
    let deep = "fn f(n) { return if n == 0 { 0 } else { 1 + f(n - 1) } }
        state s(n) { if n > 0 and f(50000) > 0 { move s(n - 1) } }";
    assert_eq!(under("-s 1024", "- 's(301)'", deep).stdout, b"first\n");
}

#[test]
fn a_timeout_leaves_time_to_solve_what_was_explored() {
    // Only the first part, of 4,096 positions, is quick to explore. The win lies just past it.
    let rules = "state w(n) {
      choose w(n + 1)
      if n == 4200 { choose win }
      let spent = 0
      if n > 4200 { for k in 0..100000 { spent = (spent * k + n) % 1000003 } }
    }";
    let run = ask("odds", rules, &["w(0)", "--float", "-q", "--timeout", "6"], "");
    assert_eq!(run.success(), "1 1\n");
}

#[test]
fn compiling_keeps_the_limits() {
    let lines: String =
        (0..14_000).map(|at| format!("chance 1/14000: end score {}\n", at % 9)).collect();
    for (flag, value) in [("--max-memory", "100M"), ("--timeout", "0.3")] {
        let run = ask("expect", format!("state s() {{\n{lines}}}"), &["s()", flag, value], "");
        assert!(run.code == 3 && run.err.contains(flag), "{run:?}");
    }
}
