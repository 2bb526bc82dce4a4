use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Run, gunbai, utf16le};

const CLEAN: &str = "name,hand\nAoi,0\n髙橋 蓮,2\nCat,3\n";
const RANKED: &str = "place,name,hand,score\n1,髙橋 蓮,2,1\n2,Aoi,0,0\n3,Cat,3,-1\n";

fn rank(file: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    gunbai(&[&["rank", "-", "--hands", "5"], flags].concat(), file)
}

fn rank_csv(file: impl AsRef<[u8]>) -> Run {
    rank(file, &["--format", "csv"])
}

#[test]
fn the_table_aligns_japanese_names() {
    let expected = "\
place  name     hand  score
    1  髙橋 蓮     2      1
    2  Aoi         0      0
    3  Cat         3     -1

3 players threw 3 of 5 hands.
";
    assert_eq!(rank(CLEAN, &[]).success(), expected);
}

#[test]
fn files_as_people_save_them_rank_alike() {
    let rows = "Aoi,0\n髙橋 蓮,2\nCat,3\n";
    let files = [
        CLEAN.to_owned(),
        rows.to_owned(),
        RANKED.replace("1,髙橋 蓮,2,1\n2,Aoi,0,0", "2,Aoi,0,0\n1,髙橋 蓮,2,1"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,\n  \n"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " ,\u{3000}"),
        rows.replace(',', ";"),
        rows.replace(',', "\t"),
        format!("\u{feff}{CLEAN}"),
        format!("名前,手\n{rows}"),
        format!("ＮＡＭＥ, Hand (0-4)\n{rows}"),
        format!("Employee,Hand\n{rows}"),
        format!("忘年会 2026\n{CLEAN}"),
        format!("Party, winter; final,\n,\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("sep=,\n{rows}"),
        format!("```csv\n{CLEAN}```\n"),
        "Aoi、０\n髙橋 蓮，２\nCat,３\n".into(),
        "0,Aoi\n2,髙橋 蓮\n3,Cat\n".into(),
        ",,\n,Aoi,0\n,髙橋 蓮,2,late\n,Cat,3\n".into(),
        "No,手,お名前,備考\n1,0,Aoi,\n2,2,髙橋 蓮,\"a\nb,5\"\n3,3,Cat,4\n".into(),
        "name,hand\nAoi,0\nname,hand\n\"髙橋 蓮\",\"2\"\nCat,3.0\n".into(),
    ];
    for file in files {
        let run = rank_csv(&file);
        assert_eq!((&*run.out, &*run.err), (RANKED, ""), "{file:?}");
    }
}

#[test]
fn a_guess_that_could_be_wrong_is_reported() {
    for (file, note) in [
        (CLEAN.replace("name,hand", "Party"), "skipped line 1 as a title"),
        (CLEAN.replace("name,hand", "Party,\n,"), "skipped line 1 as a title"),
        (format!("Round,1\n{CLEAN}"), "skipped line 1 above the header"),
        (format!("{CLEAN}合計,5\n"), "skipped line 5, the sum"),
        (CLEAN.replace("name,hand", "氏名,番号"), "\"番号\" was taken for the hands"),
    ] {
        let run = rank_csv(&file);
        assert!(run.out == RANKED && run.err.contains(note), "{run:?}");
    }
}

#[test]
fn only_the_last_row_can_be_a_total() {
    assert!(rank_csv("Aoi,0\nBen,0\nSum,0\nCat,1\n").success().contains("Sum"));
}

#[test]
fn a_comma_may_stand_inside_a_cell() {
    for file in ["Lee, Pat\t1,234\n", "\"Lee, Pat\",\"1,234\"\n", "Lee, Pat;1234\n"] {
        let ranked = gunbai(&["rank", "-", "--format", "csv"], file).success();
        assert_eq!(ranked, "place,name,hand,score\n1,\"Lee, Pat\",1234,0\n");
    }
}

#[test]
fn encodings_take_a_byte_order_mark_or_the_flag() {
    let marked = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(rank_csv(utf16le(&marked)).success(), RANKED);
    assert_eq!(rank_csv(big_endian).success(), RANKED);

    let (shift_jis, ..) = encoding_rs::SHIFT_JIS.encode(CLEAN);
    assert_eq!(rank(&shift_jis, &["--format", "csv", "--encoding", "Shift_JIS"]).success(), RANKED);
    rank_csv(&shift_jis)
        .refuses("(line 3); save it as UTF-8, or name its encoding, as in `--encoding shift_jis`");
    rank_csv(utf16le("Aoi,1\n")).refuses("--encoding");
    rank(CLEAN, &["--encoding", "klingon"]).refuses("such as shift_jis");
}

#[test]
fn a_bad_row_names_its_line() {
    for (file, message) in [
        ("name,hand\nAoi,0\nBen,5\n", "line 3: 5 is not a hand: they are 0 to 4"),
        ("name,hand\r\n\r\nAoi,0\r\n\r\nBen,x\r\n", "line 5: the hand \"x\" is not a number"),
        ("Aoi,0\rBen,-1\r", "line 2: the hand \"-1\" is not a whole number"),
        ("\"A\nB\",0\nBen,2E+12\n", "line 3: the hand \"2E+12\" was rounded by a spreadsheet"),
        ("Aoi,2E+12\nBen,1\n", "line 1: the hand \"2E+12\" was rounded"),
        ("Aoi,x\nBen,1\n", "line 1: the hand \"x\" is not a number"),
        ("Aoi,\nBen,1\n", "line 1: \"Aoi\" has no hand"),
        ("Aoi,1\nBen\n", "line 2: \"Ben\" has no hand"),
        (",2\nBen,1\n", "line 1: the hand \"2\" has no name"),
        ("name,hand\nAoi,1,234\n", "line 2: \"234\" could be the hand too"),
        ("Cat,0\n\"Aoi,1\n\"Ben\",2\n", "is a quotation mark missing?"),
        (&",".repeat(20_000), "over 16384 columns"),
        (&"a".repeat(3 << 20), "over 1 MiB"),
        ("name,hand,hand\nAoi,1,2\n", "line 1: the header must call exactly one"),
        ("name,hand\n", "no players"),
        ("", "no players"),
        ("PK\x03\x04", "is a workbook"),
    ] {
        rank_csv(file).refuses(message);
    }
    gunbai(&["rank", "missing.csv"], "").refuses("cannot read missing.csv");
}

#[test]
fn a_composite_is_refused_with_the_reason() {
    gunbai(&["rank", "-", "--hands", "15"], CLEAN).refuses("15 = 3 × 5 is not prime");
}

#[test]
fn ordinary_janken_reads_its_signs_and_shares_places_in_the_files_order() {
    let file = "Dan,グー\nAoi,Paper\nCat,パー\nBen,rock\n";
    let ranked = gunbai(&["rank", "-", "--hands", "3", "--format", "csv"], file).success();
    assert_eq!(ranked, "place,name,hand,score\n1,Aoi,1,1\n1,Cat,1,1\n3,Dan,0,-1\n3,Ben,0,-1\n");
    let stand_off = gunbai(&["rank", "-", "--hands", "3"], format!("{file}Eri,チョキ\n")).success();
    assert!(stand_off.contains("stand-off"));
}

#[test]
fn json_keeps_large_integers_as_strings() {
    let file = "Aoi,0\nBen,4611686018427387891\n";
    let ranked = gunbai(&["rank", "-", "--hands", "9223372036854775783", "--json"], file).json();
    let score = "4611686018427387891";
    assert_eq!(
        ranked["ranking"][0],
        json!({"place": 1, "name": "Ben", "hand": score, "score": score})
    );
}

#[test]
fn names_stay_text() {
    let file = "=1+1,0\n\u{1b}[2J,1\n";
    assert!(rank_csv(file).success().contains("2,'=1+1,0,-1"));
    assert!(rank(file, &[]).success().contains("\\u{1b}[2J"));
    assert_eq!(rank(file, &["--json"]).json()["ranking"][1]["name"], "=1+1");
    rank("Aoi,1\nBen,\u{1b}[2J\n", &[]).refuses("\\u{1b}[2J");
}

#[test]
fn explain_lists_the_points_against_each_hand() {
    let file = format!("{CLEAN}Dan,0\n");
    let expected = "\
Cat threw 3: score -1, place 4 of 4.

against  points  thrown by
      0      -2  Aoi and 1 more
      2       1  髙橋 蓮
      3       0  Cat
  total      -1
";
    assert_eq!(rank(&file, &["--explain", "cat"]).success(), expected);
    assert_eq!(
        rank(&file, &["--explain", "Cat", "--json"]).json()[0]["against"][0]["points"],
        "-2"
    );
    let csv = rank(&file, &["--explain", "Cat", "--format", "csv"]).success();
    assert_eq!(csv, "name,hand,against,points\nCat,3,0,-2\nCat,3,2,1\nCat,3,3,0\n");
    rank(&file, &["--explain", "Eri"]).refuses("no player is called \"Eri\"");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let file: String = (0..20_000).map(|hand| format!("Aoi,{hand}\n")).collect();
    for format in ["table", "csv", "json"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.args(["rank", "-", "--format", format]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn csv_for_excel_keeps_every_cell_as_it_is() {
    let throws = "name,hand\n007,1000000000001\n\"a;b\",2\n3月1日,3\n=1+1,4\nMay,5\n";
    let csv = gunbai(&["rank", "-", "--excel"], throws).success();
    assert!(csv.starts_with("\u{feff}place,name,hand,score\r\n"), "{csv}");
    for cells in [
        r#","=""007""","=""1000000000001""","#,
        ",\"a;b\",2,",
        r#""=""3月1日""""#,
        ",'=1+1,",
        ",May,",
    ] {
        assert!(csv.contains(cells), "{cells} in {csv}");
    }
    assert!(
        gunbai(&["rank", "-", "--format", "csv"], throws).success().contains(",007,1000000000001,")
    );
}
