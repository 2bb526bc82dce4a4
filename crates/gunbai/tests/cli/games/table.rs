use serde_json::json;

use super::{NIM, ask};
use crate::{gunbai, gunbai_in};

#[test]
fn csv_lists_every_argument_with_the_last_fastest() {
    let rules = "state s(a, xs: list, b) { if a < b { win } }";
    let csv = ask("table", rules, &["s(-1..1, [1, 2], 0..=1)", "--format", "csv"], "").success();
    let rows = ["a,xs,b,winner", "-1,L,0,first", "-1,L,1,first", "0,L,0,second", "0,L,1,first\n"];
    assert_eq!(csv, rows.join("\n").replace('L', "\"[1, 2]\""));
    assert_eq!(ask("table", NIM, &["heap(3..3)", "--format", "csv"], "").success(), "n,grundy\n");
}

#[test]
fn periods_are_proved_or_else_only_observed() {
    let text = gunbai(&["table", "kayles", "row(0..30)"], "").success();
    assert!(text.contains("Period 12 from n = 71: proved by 168 values.\n"), "{text}");
    let rules = "state s(n) { if n % 3 != 0 { move s(n - 1) } }";
    let text = ask("table", rules, &["s(0..40)"], "").success();
    assert!(text.contains("Period 3 from n = 0: observed in this range, not proved.\n"), "{text}");
    let stepped = ask("table", NIM, &["heap(5..40)", "--json"], "").json();
    assert_eq!(stepped["period"], json!({"length": 1, "from": "5", "step": 1, "proved": false}));
    assert!(gunbai(&["table", "grundys-game", "heap(0..300)"], "").success().contains("No period"));
}

#[test]
fn json_lists_the_losing_positions() {
    let table = gunbai(&["table", "wythoff", "heaps(0..=3, 0..=5)", "--json"], "").json();
    assert_eq!(table["losing"], json!([["0", "0"], ["1", "2"], ["2", "1"], ["3", "5"]]));
    assert_eq!(table["rows"][1], json!({"arguments": ["0", "1"], "value": 1}));
}

#[test]
fn plots_are_written_as_png_and_svg() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |positions, file| {
        gunbai_in(folder.path(), &["table", "wythoff", positions, "--plot", file], "").success();
        std::fs::read(folder.path().join(file)).unwrap()
    };
    assert!(plot("heaps(3, 0..50)", "scatter.PNG").starts_with(b"\x89PNG"));
    let svg = String::from_utf8(plot("heaps(0..=3, 0..=5)", "map.svg")).unwrap();
    assert!(svg.contains("Grundy values of heaps(a, b)"));
    let marks = svg.lines().find(|line| line.contains("#e0301a")).unwrap();
    assert_eq!(marks.matches('M').count(), 4, "one mark for each losing position");
    gunbai(&["table", "nim", "heap(0..9)", "--plot", "a.jpg"], "").refuses(".png or .svg");
}

#[test]
fn a_table_says_the_winners_in_the_words_that_it_is_given() {
    let table = |flags: &[&str]| {
        gunbai(&[&["table", "nim", "heap(0..2)", "--say", "Yes,No"], flags].concat(), "")
    };
    assert_eq!(table(&["--format", "csv"]).success(), "n,winner\n0,No\n1,Yes\n");
    assert!(table(&["-q"]).success().ends_with("No Yes\n"));
    table(&["--of", "odds"]).refuses("--say");
}
