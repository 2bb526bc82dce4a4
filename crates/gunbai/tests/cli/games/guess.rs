//! `gunbai guess`.

use super::cases::{arguments, cases_in, folder};
use super::{NIM, ask};
use crate::{Run, gunbai, gunbai_in, utf16le};

const TAKE: &str = "state heap(n, k) { for x in 1..=min(n, k) { move heap(n - x, k) } }";

fn guess(rules: &str, args: &[&str]) -> Run {
    ask("guess", rules, args, "")
}

/// The cases are slow, so they are dealt out among so many tests.
const SHARES: usize = 4;

/// The other cases' formulas are proved.
const UNPROVED: [&str; 8] = [
    "powers-of-k",
    "palindromes",
    "ring-removal",
    "odd-divisor",
    "coprime",
    "ruler",
    "doubling",
    "circle-steps",
];

/// Each case knows its true formula, in Python. They must agree on random points up to twelve times
/// the ranges.
fn check_formulas(share: usize) {
    let folder = folder().join("formulas");
    let mut program = String::from("import random\nrandom.seed(1)\n");
    for case in cases_in(&folder).into_iter().skip(share).step_by(SHARES) {
        let args = [&["guess", "--json"], &arguments(&case)[..]].concat();
        let found = gunbai_in(&folder, &args, "").json();
        assert_eq!(
            found["proved"] == true,
            !UNPROVED.contains(&case["name"].as_str().unwrap()),
            "{found}"
        );
        let (name, truth, ranges) = (&case["name"], &case["formula"], &case["ranges"]);
        program += &format!(
            "own = {{}}\nexec({}, own)\nfor _ in range(200):\n    \
             at = {{x: random.randint(low, 12 * high) for x, (low, high) in {ranges}.items()}}\n    \
             assert own['f'](**at) == eval({truth}, dict(at)), ({name}, at)\n",
            found["python"]
        );
    }
    assert_cmd::Command::new("python3").arg("-").write_stdin(program).assert().success();
}

mod the_cases_get_formulas_that_hold_far_beyond_their_ranges {
    #[test]
    fn in_the_first_quarter() {
        super::check_formulas(0);
    }

    #[test]
    fn in_the_second_quarter() {
        super::check_formulas(1);
    }

    #[test]
    fn in_the_third_quarter() {
        super::check_formulas(2);
    }

    #[test]
    fn in_the_last_quarter() {
        super::check_formulas(3);
    }
}

#[test]
fn a_pattern_that_breaks_past_the_range_gives_no_formula() {
    for change in [70, 400] {
        let rules = format!(
            "state heap(n) {{
               for k in 1..=min(n, 2) {{ move heap(n - k) }}
               if n >= {change} {{ move heap(n - 3 - isqrt(n) % 7) }}
             }}"
        );
        let run = guess(&rules, &["heap(0..=60)"]);
        assert!(run.code == 1 && run.out.contains("No formula was found"), "{run:?}");
        assert!(run.out.contains("n % 3") && run.out.contains("n = 0, 3, 6"), "{run:?}");
    }
}

#[test]
fn it_says_whether_a_formula_is_proved() {
    let page = guess(TAKE, &["heap(0..=60, 1..=12)"]).success();
    assert!(page.contains("n % (k + 1)") && page.contains("yes, for all n >= 0, k >= 1"), "{page}");
    let page = guess(super::DIVISORS, &["heap(0..=200)"]).success();
    assert!(page.contains("not proved, since line 1"), "{page}");
    assert_eq!(gunbai(&["guess", "kayles", "row(0..=300)", "--json"], "").json()["proved"], true);
    let misere = guess(TAKE, &["heap(0..=60, 3)", "--misere", "-q"]).success();
    assert_eq!(misere, "n % 4 != 1\n");
}

#[test]
fn a_formula_is_written_without_tricks() {
    let found = |file: &str, positions: &str| {
        gunbai_in(folder(), &["guess", file, positions, "-q"], "").out
    };
    let powers = found("formulas/powers-of-k.game", "heap(0..=80, 2..=12)");
    assert!(powers.contains("n % (k + 1)") && !powers.contains('^'), "{powers}");
    assert_eq!(
        found("more-formulas/bounded-rook.game", "rook(0..=40, 0..=40)"),
        "(x % 4) ^ (y % 5)\n"
    );
    let table =
        |value: fn(i64) -> i64| (0..200).map(|n| format!("{n},{}\n", value(n))).collect::<String>();
    let from =
        |value| gunbai(&["guess", "--from", "-", "-q"], format!("n,value\n{}", table(value))).out;
    assert!(!from(|n| (n % 4).min(2)).contains("factors"));
    assert_eq!(from(|n| (n % 6 + 1) % 3).matches('%').count(), 1);
}

#[test]
fn a_failing_formula_is_shown_its_smallest_failure() {
    let check = |formula| guess(TAKE, &["heap(0..=60, 1..=12)", "--check", formula]);
    assert!(check("n % (k + 1)").success().contains("is proved for all"));
    check("n % (k + 1) != 0").success();
    let run = check("if n < 100 { n % (k + 1) } else { 0 }");
    assert!(run.code == 1 && run.out.contains("heap(100, 2): the Grundy value is 1"), "{run:?}");
    let run = check("n % (n + k - 1)");
    assert!(run.code == 1 && run.out.contains("heap(0, 1)") && run.out.contains("no value"));
    check("m % 2").refuses("`m`");
    guess(NIM, &["heap(0..9) + heap(0..9)", "--check", "n1 ^ n2"]).success();
}

#[test]
fn a_table_from_a_file_is_read_as_people_save_it() {
    let clean = ask("table", TAKE, &["heap(0..=40, 1..=8)", "--format", "csv"], "").success();
    let wide = |c: char| c.to_digit(10).and_then(|d| char::from_u32('０' as u32 + d)).unwrap_or(c);
    for file in [
        clean.clone().into_bytes(),
        clean.replace(',', ";").replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}My table\n\n{}\n,,\n", clean.replace(',', ", ")).into_bytes(),
        clean.chars().map(wide).collect::<String>().into_bytes(),
        clean.replace(',', " ").into_bytes(),
        utf16le(&format!("\u{feff}{}", clean.replace(',', "\t"))),
    ] {
        assert_eq!(gunbai(&["guess", "--from", "-", "-q"], file).success(), "n % (k + 1)\n");
    }
    gunbai(&["guess", "--from", "-"], format!("{clean}3,x,1\n")).refuses("line 330");
    gunbai(&["guess", "--from", "-"], format!("{clean}0,1,7\n")).refuses("two different values");
    gunbai(&["guess", "--from", "-"], "").refuses("no rows");
}

/// Rows of n and 1000 times its remainder by 3, as `row` writes them.
fn thousands(row: impl Fn(usize, usize) -> String) -> String {
    (0..60).map(|n| row(n, n % 3 * 1000) + "\n").collect()
}

#[test]
fn numbers_and_remarks_are_read_as_spreadsheets_save_them() {
    let read = |file: &str| gunbai(&["guess", "--from", "-", "--check", "n % 3 * 1000"], file);
    let grouped =
        |value: usize| if value == 0 { "0".into() } else { format!("{},000", value / 1000) };
    let remark = |n: usize| ["", "see 3; or not", "", "win", ""][n % 5];
    for file in [
        thousands(|n, value| format!("{n}.00,{}E+03", value / 1000)),
        thousands(|n, value| format!("{n},\"{}\"", grouped(value))),
        thousands(|n, value| format!("{n}\t{}", grouped(value))),
        thousands(|n, value| format!(",{n},{value},{}", remark(n))),
        thousands(|n, value| format!("{n} {value} {}", remark(n))),
        format!(
            "Round 2, small heaps\nn,value,備考\n{}",
            thousands(|n, value| format!("{n},{value},{n}"))
        ),
    ] {
        assert!(read(&file).success().contains("60 rows"), "{file}");
    }
}

#[test]
fn a_bad_first_row_is_blamed_and_not_taken_for_the_header() {
    let rows = thousands(|n, value| format!("{},{value}", n + 1));
    for bad in ["O,0", "0,#N/A", "0,", "n/a,0", "O,O", "0,1,000", "0,1.23457E+11", "0.5,0"] {
        gunbai(&["guess", "--from", "-"], format!("n,value\n{bad}\n{rows}")).refuses("line 2");
    }
    gunbai(&["guess", "--from", "-"], format!("O,0\n{rows}")).refuses("line 1");
}

#[test]
fn a_faulty_column_of_values_is_not_dropped_as_remarks() {
    let cells: [fn(usize) -> String; 3] = [
        |n| ["Alice", "Bob"][n % 2].into(),
        |n| format!("{:.2}", n as f64 / 3.0),
        |n| if n < 25 { n.to_string() } else { String::new() },
    ];
    for header in ["n,k,g\n", "n,k,winner\n", ""] {
        for cell in cells {
            let rows = thousands(|n, value| format!("{n},{value},{}", cell(n)));
            gunbai(&["guess", "--from", "-"], format!("{header}{rows}")).refuses("line ");
        }
    }
}

#[test]
fn a_table_offers_the_guess_that_continues_it() {
    let page = ask("table", TAKE, &["heap(0..=20, 1..=3)", "--of", "winner"], "").success();
    let offer = "gunbai guess my.game 'heap(0..=20, 1..=3)' --winner";
    assert!(page.trim_end().ends_with(offer), "{page}");
}
