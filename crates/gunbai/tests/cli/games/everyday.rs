//! The games of the everyday benchmark, at sizes where a plain method can check them.

use std::fmt::Write;

use super::{ask, solve};

const DOMINEERING: &str = include_str!("../../../../../bench/everyday/domineering.game");
const THREE_RANGES: &str = include_str!("../../../../../bench/everyday/three-ranges.game");

#[test]
fn the_first_winning_move_gives_the_winner_of_the_whole_search() {
    for (rows, columns) in [(1, 3), (2, 4), (3, 3), (4, 3), (2, 9), (3, 5), (4, 4), (5, 4)] {
        let sizes = [format!("--set=rows={rows}"), format!("--set=columns={columns}")];
        let ask = |flag| solve(DOMINEERING, &[&sizes[0], &sizes[1], flag]);
        assert_eq!(ask("-q").success().trim(), ask("--json").json()["winner"], "{sizes:?}");
    }
}

#[test]
fn interleaved_ranges_give_the_values_of_a_plain_table() {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..=1500 {
        let mut is_option = vec![false; heap + 1];
        (1..=heap / (2 + heap % 3)).for_each(|taken| is_option[values[heap - taken]] = true);
        values.extend(is_option.iter().position(|&is_option| !is_option));
    }
    for heap in [1498, 1499, 1500] {
        let answer = solve(THREE_RANGES, &[&format!("heap({heap})"), "--json"]).json();
        assert_eq!(answer["grundy"], values[heap]);
    }
}

#[test]
fn turns_that_are_read_once_still_heed_a_test_of_the_sheet() {
    let rules = "
        state turn(turns) { if turns > 0 { choose walk(turns, 150) } }
        state walk(turns, left) {
          if left == 140 and turns % 50 == 7 { score 1000 }
          if left > 0 { chance 1: roll(left, turns) } else { chance 1: turn(turns - 1) }
        }
        state roll(left, turns) { chance more in weights([1, 3]): walk(turns, left - 1 - more * (1 - left % 2)) }";
    // No roll passes over an even number.
    let printed = ask("expect", rules, &["turn(600)", "--mod=1000003", "-q"], "");
    assert_eq!(printed.success(), "12000\n");
}

#[test]
fn a_draw_within_a_turn_and_a_late_pass_keep_the_players_apart() {
    let rules = "
        state first(many) { chance 1/2: late(); chance 1/2: turn(many) }
        state late() { move turn(1) }
        state turn(left) { if left == 0 { lose }; choose roll(left, 0, 0) }
        state roll(left, k, sum) {
          if k == 12 { choose turn(left - 1) }
          else { chance 1/1000: end; chance 1/2: roll(left, k + 1, sum + 1); chance else: roll(left, k + 1, sum) }
        }";
    let odds = |start| ask("odds", rules, &[start, "--mod=1000003", "-q"], "").success().to_owned();
    assert_eq!(odds("first(1700)"), odds("first(1)"));
}

#[test]
fn a_test_that_could_run_for_ever_is_not_tried_on_another_states_sheet() {
    let rules = "
        fn twos(x) { let n = 0; while x % 2 == 0 { x = x // 2; n += 1 }; return n }
        state turn(left) { if left > 0 { choose if left % 2 == 0 { a(left, 0, 0, 0) } else { b(left, left, 0, 0) } } }
        state a(left, sheet, k, sum) {
          if k == 12 { choose turn(left - 1) score sum } else { chance x in 0..2: a(left, sheet, k + 1, sum + x) }
        }
        state b(left, sheet, k, sum) {
          if twos(sheet) > 40 { end }
          if k == 12 { choose turn(left - 1) score sum } else { chance x in 0..2: b(left, sheet, k + 1, sum + x) }
        }";
    assert_eq!(
        ask("expect", rules, &["turn(1701)", "--mod=1000003", "-q"], "").success(),
        "10206\n"
    );
}

#[test]
fn long_rules_that_a_program_wrote_are_answered() {
    const STEPS: usize = 4000;
    let mut rules = String::from("state at(step) {\n");
    for step in 0..STEPS {
        let next = step + 1;
        let offers = format!("chance 1/3: at({step}) score 1; chance 2/3: at({next}) score 1");
        writeln!(rules, "  if step == {step} {{ {offers} }}").unwrap();
    }
    rules += "}\n";
    assert!(rules.len() > 250_000);
    assert_eq!(
        ask("expect", rules, &["at(0)", "-q"], "").success(),
        format!("{}\n", STEPS * 3 / 2)
    );
}
