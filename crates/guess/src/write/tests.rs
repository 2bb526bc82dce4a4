//! Random formulas are written in each language and run there. All must give the same values.

use std::fmt::Write;
use std::process::Command;

use gunbai_ask::{Budget, Rows, Verdict};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::Language;
use crate::formula::{Binary, Expr, Formula, Interval, Loop, Scope, Unary};

/// The second hides a variable that loops would like to use.
const NAMES: [&str; 2] = ["n", "x"];
const SLOW: [Unary; 5] = [
    Unary::FactorCount,
    Unary::DistinctFactorCount,
    Unary::LeastFactor,
    Unary::GreatestFactor,
    Unary::PrimeCount,
];

fn number(rng: &mut SmallRng, depth: u32) -> Expr {
    use Binary::*;
    use Unary::*;
    let kind = if depth == 0 { rng.random_range(0..3) } else { rng.random_range(3..15) };
    let operand = |rng: &mut SmallRng| {
        let depth = rng.random_range(0..depth);
        number(rng, depth)
    };
    match kind {
        0 | 1 => Expr::Var(kind),
        2 => Expr::Int(rng.random_range(-2..9)),
        3..6 => {
            let ops = [Abs, Square, Isqrt, BitLength, Popcount, LowestBit, TrailingZeros, OddPart];
            let op = *[&ops[..], &[NextPower, Golden]].concat().choose(rng).unwrap();
            operand(rng).unary(op)
        }
        6 => (Expr::Var(0) + rng.random_range(0..3)).unary(*SLOW.choose(rng).unwrap()),
        7..12 => {
            let ops = [Add, Subtract, Multiply, Divide, Modulo, Xor, BitAnd, BitOr, Min, Max];
            let op = *[&ops[..], &[Distance, Gcd]].concat().choose(rng).unwrap();
            operand(rng).binary(op, operand(rng))
        }
        12 => condition(rng, depth - 1).choose(operand(rng), operand(rng)),
        13 => (operand(rng) % 3).item_of(vec![4, -1, 7]),
        _ => Expr::Loop(Box::new(Loop {
            first: vec![Expr::Var(rng.random_range(0..2)), Expr::Int(0)],
            condition: !Expr::Local(0).below(1),
            next: vec![Expr::Local(0) / 3, Expr::Local(1) + Expr::Local(0) % 3],
            result: Expr::Local(1),
        })),
    }
}

fn condition(rng: &mut SmallRng, depth: u32) -> Expr {
    use Binary::*;
    match rng.random_range(0..if depth == 0 { 3 } else { 6 }) {
        0 => number(rng, depth).among(vec![0, 2, 5]),
        1 | 2 => {
            let op = *[Equal, NotEqual, Less, GreaterOrEqual].choose(rng).unwrap();
            number(rng, depth).binary(op, number(rng, depth))
        }
        3 => !condition(rng, depth - 1),
        _ => {
            let op = *[And, Or].choose(rng).unwrap();
            condition(rng, depth - 1).binary(op, condition(rng, depth - 1))
        }
    }
}

type Samples = Vec<([i64; 2], i64)>;

/// Formulas with their values, at small points and, where they are quick, at ones near 10^18.
fn formulas() -> Vec<(Formula, Samples)> {
    let domain = vec![Interval::of_argument(0); 2];
    let one = |seed| {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let expr = if seed % 3 == 0 { condition(rng, 2) } else { number(rng, 3) };
        let is_slow = expr.any(&|part| matches!(part, Expr::Unary(op, _) if SLOW.contains(op)));
        let tops = [4, 40, 1000, if is_slow { 3000 } else { 10i64.pow(18) }];
        let points = tops.repeat(6).into_iter();
        let points = points.map(|top| [top - rng.random_range(0..=top), top - seed as i64 % 4]);
        let samples: Samples = points.filter_map(|at| Some((at, expr.at(&at)?))).collect();
        let is_usable = Scope::new(&domain).widest(&expr) <= 1.7e38 && !samples.is_empty();
        let names = NAMES.map(String::from).into();
        is_usable.then(|| (Formula { expr, names, domain: domain.clone() }, samples))
    };
    let formulas: Vec<_> = (0..400).filter_map(one).collect();
    assert!(formulas.len() > 250);
    formulas
}

#[track_caller]
fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn python_gives_the_same_values() {
    let mut program = String::new();
    for (formula, samples) in formulas() {
        let text = formula.written(Language::Python);
        writeln!(program, "own = {{}}\nexec({text:?}, own)\nfor at, value in {samples:?}:")
            .unwrap();
        writeln!(program, "    assert own['f'](*at) == value, ({text:?}, at)").unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, program).unwrap();
    succeeds(Command::new("python3").arg(file.path()));
}

#[test]
fn cpp_gives_the_same_values_and_never_overflows() {
    let (mut includes, mut functions, mut checks) = (String::new(), String::new(), String::new());
    for ((formula, samples), at) in formulas().into_iter().zip(0..) {
        writeln!(functions, "namespace n{at} {{").unwrap();
        for line in formula.written(Language::Cpp).lines() {
            let part = if line.starts_with("#include") { &mut includes } else { &mut functions };
            writeln!(part, "{line}").unwrap();
        }
        functions += "}\n";
        let row = |([n, x], value): &([i64; 2], i64)| format!("{{{n}, {x}, {value}}},");
        let rows: String = samples.iter().map(row).collect();
        writeln!(checks, "{{ static const long long rows[][3] = {{{rows}}};").unwrap();
        writeln!(checks, "for (auto r : rows) assert(n{at}::f(r[0], r[1]) == r[2]); }}").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let program = format!("#include <cassert>\n{includes}{functions}int main() {{\n{checks}}}");
    std::fs::write(folder.path().join("f.cpp"), program).unwrap();
    succeeds(Command::new("g++").args(["-std=c++17", "-ftrapv", "f.cpp"]).current_dir(&folder));
    succeeds(&mut Command::new(folder.path().join("a.out")));
}

#[test]
fn the_rule_language_gives_the_same_values() {
    for (formula, samples) in formulas() {
        let mut rows =
            if formula.is_condition() { Rows::of_truths(&NAMES) } else { Rows::of_numbers(&NAMES) };
        // Its ints have 64 bits, and say so when they overflow.
        let small = samples.iter().filter(|(at, _)| at[1] <= 40);
        small.for_each(|(at, value)| rows.push(at, *value));
        let verdict = Verdict::of_rows(&rows, &formula.to_string(), &Budget::default());
        let verdict = verdict.unwrap_or_else(|error| panic!("{formula}: {error}"));
        assert!(verdict.counterexample.is_none(), "{formula}: {verdict:?}");
    }
}
