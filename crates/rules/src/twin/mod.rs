//! Holds both engines to a tree-walking twin, on written and on generated programs.

mod dice;
mod generate;
mod interpret;
#[cfg(not(target_family = "wasm"))]
mod kernels;
#[cfg(not(target_family = "wasm"))]
mod metering;
mod rolls;
// With 32 bits the generator makes other programs, which miss the counts that these tests ask for.
#[cfg(not(target_family = "wasm"))]
mod translation;

use std::time::Duration;

use gunbai_game::{Budget, Error, Game, Limits, Offer, Steady};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use self::interpret::{Expansion, Halt, expand};
use crate::ir::Module;
use crate::source::Sources;
use crate::{Engine, Instance, Question, Rules, RulesError, Source, check, native, syntax};

/// WebAssembly has no native code, and runs the interpreter twice.
const ENGINES: [Engine; 2] =
    [if native::EXISTS { Engine::Native } else { Engine::Interpreter }, Engine::Interpreter];

/// The compiled rules, and their position `s(0, 0)`.
fn compile(text: &str, engine: Engine) -> (Instance, Vec<i64>) {
    // Code that never ends must fail its test, and not hang it.
    let budget = Budget::new(Limits { time: Some(Duration::from_secs(60)), ..Limits::default() });
    let query = Rules::new(Source::new("test.game", text), &budget)
        .and_then(|rules| rules.with_engine(engine).query(Question::Position("s(0, 0)"), &budget))
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut instance = Instance::new(&query, budget);
    let position = instance.parts(&query).unwrap();
    (instance, position)
}

/// The checked form as it is before the cut.
fn uncut(text: &str) -> Module {
    let mut sources = Sources::default();
    let span = sources.add("", text, None);
    check::module(&syntax::file(&sources, span).unwrap(), &Budget::default()).unwrap().0
}

/// What the compiled code offers, in the twin's terms; or the line at fault.
fn compiled(
    program: &mut Instance,
    position: &[i64],
    ranges: &mut usize,
) -> Result<Expansion, usize> {
    let mut offer = Offer::new(program.width());
    match program.expand(position, &mut offer) {
        Err(Error::Rules(error) | Error::Overflow(error)) => {
            return Err(error.downcast::<RulesError>().unwrap().line());
        }
        result => result.unwrap(),
    }
    let mut expansion =
        Expansion { ending: offer.ending(), score: offer.score(), branches: vec![] };
    let mut target = Vec::new();
    for branch in offer.branches() {
        *ranges += usize::from(branch.count() > 1);
        for index in 0..branch.count() {
            branch.target(index, &mut target);
            let parts = target.chunks(program.width()).map(|part| program.describe(part)).collect();
            expansion.add(
                branch.turn(),
                branch.probability(),
                parts,
                branch.ending(),
                branch.score(),
            );
        }
    }
    expansion.normalise();
    Ok(expansion)
}

#[derive(Debug, Default)]
struct Tally {
    agreed: usize,
    faults: usize,
    ranges: usize,
}

/// Compares the state `s(a, b)`, which comes first in `text`, at each pair of arguments.
fn compare(text: &str, arguments: &[[i64; 2]], tally: &mut Tally) {
    let (mut programs, module) = (ENGINES.map(|engine| compile(text, engine)), uncut(text));
    for args in arguments {
        let expected = match expand(&module, 0, args) {
            Ok(expansion) => Ok(expansion),
            Err(Halt::Fault(span)) => Err(1 + text[..span.start as usize].matches('\n').count()),
            Err(_) => continue,
        };
        for ((program, position), engine) in programs.iter_mut().zip(ENGINES) {
            let first = program.module().first_argument();
            position[first..first + 2].copy_from_slice(args);
            // The first run leaves the lists that the heap keeps for its dice.
            _ = compiled(program, position, &mut 0);
            let live_before = program.live_objects();
            let actual = compiled(program, position, &mut tally.ranges);
            assert_eq!(actual, expected, "{engine:?} at s{args:?} of\n{text}");
            assert!(
                actual.is_err() || program.live_objects() == live_before,
                "{engine:?} leaks objects at s{args:?} of\n{text}"
            );
        }
        *(if expected.is_ok() { &mut tally.agreed } else { &mut tally.faults }) += 1;
    }
}

const EDGES: [i64; 14] =
    [i64::MIN, i64::MIN + 3, -64, -7, -2, -1, 0, 1, 2, 5, 63, 64, i64::MAX - 3, i64::MAX];

fn programs(usual: u64) -> u64 {
    std::env::var("TWIN_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

fn compare_generated(usual: u64, generate: fn(&mut SmallRng) -> String) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..programs(usual) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = generate(&mut rng);
        let mut argument =
            || *EDGES.get(rng.random_range(0..60)).unwrap_or(&rng.random_range(-6..20));
        let arguments: Vec<_> = (0..24).map(|_| [argument(), argument()]).collect();
        compare(&text, &arguments, &mut tally);
    }
    tally
}

#[test]
fn every_operator_agrees_on_edge_values_both_computed_and_folded() {
    let pairs: Vec<[i64; 2]> = EDGES.iter().flat_map(|&a| EDGES.map(|b| [a, b])).collect();
    let infix =
        ["+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^"].map(|op| format!("A {op} B"));
    let others = [
        "min(A, B)",
        "max(A, B)",
        "gcd(A, B)",
        "abs(A)",
        "isqrt(A)",
        "popcount(A)",
        "bit_length(A)",
        "-A",
        "~A",
        "(A << B) + 0",
        "A / B // 1",
    ];
    let mut tally = Tally::default();
    for form in infix.iter().map(String::as_str).chain(others) {
        let with =
            |a: &str, b: &str| form.replace('A', &format!("({a})")).replace('B', &format!("({b})"));
        compare(&format!("state s(a, b) {{ move s({}, 0) }}", with("a", "b")), &pairs, &mut tally);
        for left in ["a", "-7", "9223372036854775807"] {
            let cases = EDGES
                .map(|b| format!("if b == {b} {{ move s({}, 0) }}\n", with(left, &b.to_string())));
            compare(&format!("state s(a, b) {{\n{}}}", cases.concat()), &pairs, &mut tally);
        }
    }
    assert!(tally.agreed > 10_000 && tally.faults > 1_000, "{tally:?}");
}

#[test]
fn generated_programs_agree() {
    let tally = compare_generated(120, generate::any_program);
    assert!(tally.agreed > 500 && tally.faults > 100, "{tally:?}");
}

#[test]
fn generated_loops_agree_as_ranges() {
    let tally = compare_generated(250, generate::affine_program);
    assert!(tally.ranges > 1000 && tally.faults > 100, "{tally:?}");
}

#[test]
fn changing_a_list_changes_only_that_variable() {
    let text = "state s(a, b) {
      let grid = [[a, b]] * 2
      let before = grid
      grid[1][0] += 5
      grid[0] += grid[0]
      grid[1] = grid[1] + grid[0][1..]
      let row = grid[0]
      for x in row { row += [x]; row[0] = bump(row)[0] }
      for rows in [before, grid, [row]] { for each in rows { move t(each) } }
    }
    state t(xs: list) {}
    fn bump(xs: list) { xs[0] += 1; return xs }";
    let mut tally = Tally::default();
    compare(text, &[[1, 2], [7, 7]], &mut tally);
    assert_eq!(tally.agreed, 2);
}

#[test]
fn recursive_helpers_keep_their_own_variables() {
    let text = "state s(a, b) { move t(parts(a, b)); move t([even(a), paths(a, b), paths(b, a)]) }
    state t(xs: list) {}
    fn parts(n, k) {
      let own = [n, k]
      if n > 0 { own += parts(k % n, n - 1); own[0] += len(parts(n - 1, k)) }
      return own
    }
    fn paths(a, b) { if a == 0 or b == 0 { return 6 // (a + b) }; return paths(b, a - 1) + paths(a, b - 1) }
    fn even(n) { if n == 0 { return 1 }; return odd(n - 1) * n }
    fn odd(n) { if n == 0 { return 2 }; return even(n - 1) + n }";
    let mut tally = Tally::default();
    compare(text, &Vec::from_iter((0..16).map(|at| [at % 4, at / 4])), &mut tally);
    assert_eq!((tally.agreed, tally.faults), (15, 1));
}

#[test]
fn lists_of_objects_sort_and_compare_alike() {
    let text = "state s(a, b) {
      let rows = [[x * a % 7, x * b % 3] for x in 0..b]
      for row in sort(rows) + [min(rows), max(rows)] { move t(row + [len(rows)]) }
      move t([row[0] * 3 + row[1] for row in sort(rows)])
      if [a, 1] in rows { move t([]) }
    }
    state t(xs: list) {}";
    let mut tally = Tally::default();
    compare(text, &Vec::from_iter((0..100).map(|at| [at % 5, at / 5])), &mut tally);
    assert_eq!((tally.agreed, tally.faults), (95, 5));
}

#[test]
fn offers_that_are_promised_to_be_steady_are() {
    let mut checked = 0;
    for (seed, engine) in (0..programs(200)).flat_map(|seed| ENGINES.map(|engine| (seed, engine))) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = generate::steady_program(&mut rng);
        let (mut program, _) = compile(&text, engine);
        for step in [[0, 1], [0, -1], [1, 0], [1, 1], [2, -3]] {
            let first = [rng.random_range(-20..200), rng.random_range(-20..200)];
            let Some(Steady { period, count }) = program.steady(&first, &step, 400) else {
                continue;
            };
            let words = |at: i64| {
                let mut offer = Offer::new(2);
                program
                    .expand(&[0, 1].map(|axis| first[axis] + at * step[axis]), &mut offer)
                    .unwrap();
                offer.words().to_vec()
            };
            let offers: Vec<Vec<i64>> = (0..count as i64).map(words).collect();
            for (at, offer) in offers.iter().enumerate().skip(2 * period) {
                let (start, second) = (&offers[at % period], &offers[at % period + period]);
                let expected =
                    start.iter().zip(second).map(|(a, b)| a + (b - a) * (at / period) as i64);
                assert!(
                    start.len() == second.len() && expected.eq(offer.iter().copied()),
                    "{first:?} + {at} * {step:?} of\n{text}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 40_000, "{checked}");
}
