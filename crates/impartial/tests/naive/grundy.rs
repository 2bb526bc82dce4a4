use std::collections::{BTreeSet, HashMap};

use gunbai_game::Budget;
use gunbai_impartial::{Play, Solver, Table};
use gunbai_rules::{Instance, Question};

use crate::{Choice, choices, compile, rounds, some_of};

fn naive_grundy(game: &mut Instance, memo: &mut HashMap<Vec<i64>, u32>, position: &[i64]) -> u32 {
    if let Some(&known) = memo.get(position) {
        return known;
    }
    let (_, all) = choices(game, position);
    let value =
        |(_, _, sum): &Choice| sum.iter().fold(0, |xor, part| xor ^ naive_grundy(game, memo, part));
    let seen: BTreeSet<u32> = all.iter().map(value).collect();
    let mex = (0..).find(|value| !seen.contains(value)).unwrap();
    memo.insert(position.to_vec(), mex);
    mex
}

/// Asks the solver for two corners first, so that it works in long sweeps; then for every cell.
fn check(body: &str, other_states: &str, table: &str) {
    let text = format!("state p(a, b) {{\n{body}}}\n{other_states}");
    let (mut game, query) = compile(&text, Question::Ranges(table, None));
    let grid = game.grid(&query).unwrap();
    let mut solver = Solver::new(game, Play::Normal, Budget::default());
    let mut position = grid.first().to_vec();
    for cell in [grid.count() - 1, 0] {
        grid.locate(cell, &mut position);
        solver.solve(&[position.clone()]).unwrap();
    }
    let Table::Grundy(values) = solver.table(&grid).unwrap() else {
        panic!("no values for\n{text}")
    };
    let mut memo = HashMap::new();
    for (cell, &value) in (0..).zip(&values) {
        grid.locate(cell, &mut position);
        assert_eq!(
            value,
            naive_grundy(solver.game_mut(), &mut memo, &position),
            "{position:?} of\n{text}"
        );
    }
}

#[test]
fn ranges_along_rows_columns_and_diagonals_give_the_naive_values() {
    let rules = [
        "for k in 1..=a { move p(a - k, b) }",
        "for k in 0..b { move p(a, k) }",
        "for k in 1..=min(a, b) { move p(a - k, b - k) }",
        "for k in ?..=min(b, 9 + 3 * ?) { move p(a, b - k) }",
        "for k in 1..=min(a // 2, b) { move p(a - 2 * k, b - k) }",
        "for k in 1..=b // (1 + (a + b) % ?) { move p(a, b - k) }",
        "for k in 1..=a // ? { move p(a - k, b) }",
        "for k in b // 3..b * 7 % (b + 1) { move p(a, k) }",
        "for k in 1..=b { if k != 14 and k != 20 { move p(a, b - k) } }",
        "for k in 1..=min(a, 40 - b) { move p(a - k, b + k) }",
        "for k in 1..a { move p(k, b) + p(a - k, b // 2) }",
        "if a >= ? + 4 { move p(a - 4, b) + p(1, b) }",
        "if b > 0 { for k in 0..20 { move p(a, b - 1) } }",
        "for i in max(0, a - 3)..a { for j in 0..=b { move p(i, j) } }",
    ];
    // A state that is never reached still makes every position wider.
    let widths =
        ["", "state q() {}", "state q(a, b, c, d, e) {}", "state q(a, b, c, d, e, f, g, h) {}"];
    for (mut rng, wider) in rounds(40).zip(widths.iter().cycle()) {
        check(&some_of(&rules, 1..5, &mut rng), wider, "p(0..34, 0..41)");
    }
}

#[test]
fn long_sweeps_give_the_naive_values() {
    let ranges = [
        "for k in 1..=min(b // ?, 70) { move p(a, b - k) }",
        "for j in max(0, b - 12 - b // (20 * ?))..b { move p(a, j) }",
        "for k in 1..=min(b, 13 + b % ?) { move p(a, b - k) }",
        "for k in 1..=min(b, 12 + b // 101) { move p(a, b - k) }",
        "let k = 1; while k <= b { if 30 * k <= b + 400 { move p(a, b - k) }; k += 1 }",
        "for k in 1..=min(b, 14 + abs(b - 900) // 16) { move p(a, b - k) }",
    ];
    let singles = [
        "if a > 0 { move p(a - 1, b + a) }",
        "if a > 0 and b > 300 * ? { move p(a - 1, b - ?) }",
        "if a > 0 { move p(a - 1, b // 2) }",
        "if a > 0 and b % 3 == 0 { move p(a - 1, b) }",
        "if b >= 400 { move p(a, b - 100 * ?) }",
    ];
    for mut rng in rounds(30) {
        // The far corner's long range makes each row one sweep.
        let sweep = "if b == 1799 { for j in 0..b { move p(a, j) } }\n".to_owned();
        check(
            &(sweep + &some_of(&singles, 0..3, &mut rng) + &some_of(&ranges, 1..2, &mut rng)),
            "",
            "p(0..3, 0..1800)",
        );
    }
}

#[test]
fn a_sweep_downward_gives_the_naive_values() {
    let body = "for k in 1..=if b == -900 { 2900 } else { min(2000 - b, 12 + (2000 - b) // 50) } { move p(a, b + k) }";
    let deep = std::thread::Builder::new().stack_size(64 << 20);
    deep.spawn(|| check(body, "", "p(0..2, -900..=2000)")).unwrap().join().unwrap();
}
