//! `heaps`, and the rules that `solve` and `table` hand to its engine.

use crate::{gunbai, gunbai_in};

fn heaps(args: &[&str]) -> String {
    gunbai(&[&["heaps"], args].concat(), "").success()
}

/// The longer ones are in the benchmarks.
#[test]
fn published_periods_are_proved() {
    let rows = include_str!("../../cases/periods.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect::<Vec<_>>());
    let quick: Vec<_> = rows.filter(|row| row[1].len() <= 6).collect();
    assert_eq!(quick.len(), 12);
    for row in quick {
        assert_eq!(heaps(&[row[0], "-q"]), format!("period {} from {}\n", row[2], row[1]));
    }
}

#[test]
fn a_period_takes_all_of_its_proof() {
    assert_eq!(heaps(&["0.77", "--up-to", "167", "-q"]), "period 12 from 71\n");
    assert_eq!(heaps(&["0.77", "--up-to", "166", "-q"]), "no period up to 166; max 8 at heap 27\n");
    assert_eq!(heaps(&["grundy", "--up-to", "0", "-q"]), "no period up to 0; max 0 at heap 0\n");
    assert_eq!(heaps(&["sub:1,3,4", "--up-to", "1e18", "-q"]), "period 7 from 0\n");
    assert_eq!(heaps(&["0.0", "-q"]), "period 1 from 0\n");
    let json = gunbai(&["heaps", ".77", "--json"], "").json();
    assert_eq!(
        (&json["period"]["proof_values"], &json["losing"]),
        (&"168".into(), &serde_json::json!(["0"]))
    );
}

#[test]
fn csv_goes_on_through_the_period() {
    let csv = heaps(&["sub:1,2", "--up-to", "100", "--format", "csv"]);
    let expected: String = (0..=100).map(|heap| format!("{heap},{}\n", heap % 3)).collect();
    assert_eq!(csv, format!("heap,grundy\n{expected}"));
    let endless = ["heaps", "sub:1", "--up-to", "1e18", "--format", "csv", "--timeout", "0.2"];
    assert_eq!(gunbai(&endless, "").code, 3);
}

#[test]
fn codes_are_read_as_people_write_them() {
    for code in ["0.77", ".770", "０．７７", "·77", " 0.77 "] {
        assert_eq!(heaps(&[code, "-q"]), "period 12 from 71\n", "{code}");
    }
    for set in ["SUB:4,1,3,3", "sub:{1, 3, 4}", "sub:1,3-4", "sub：1、3、4", "0.3033"] {
        assert!(heaps(&[set]).starts_with("Game           sub:1,3,4\n"), "{set}");
    }
    for (code, cause) in [
        ("0.8", "0 to 7"),
        ("77", "such as"),
        ("1.3", "such as"),
        (".", "such as"),
        ("sub:", "amounts"),
        ("sub:0,1", "amounts"),
        ("sub:3-1", "amounts"),
    ] {
        gunbai(&["heaps", code], "").refuses(cause);
    }
}

#[test]
fn a_position_gets_a_winning_move_beyond_the_table() {
    for position in ["5,12,1000000000000000000", "1000000000000000003", "18446744073709551615,1"] {
        let answer = gunbai(&["heaps", "0.77", "--position", position, "--json"], "").json();
        let mut sizes: Vec<&str> = position.split(',').collect();
        sizes.remove(answer["move"]["part"].as_u64().unwrap() as usize - 1);
        sizes.extend(
            answer["move"]["to"].as_array().unwrap().iter().map(|size| size.as_str().unwrap()),
        );
        assert_eq!(
            heaps(&["0.77", "--position", &sizes.join(","), "-q"]),
            "second\n",
            "{position}"
        );
    }
    assert_eq!(heaps(&["0.77", "--position", "5 + 5", "-q"]), "second\n");
    let beyond = gunbai(&["heaps", ".6", "--position", "1e18", "--up-to", "3000"], "");
    assert!(beyond.code == 3 && beyond.err.contains("--up-to"), "{beyond:?}");
    gunbai(&["heaps", "0.77", "--position", "1,000,000"], "").refuses("commas separate");
}

#[test]
fn a_users_rule_gets_the_same() {
    let answer = gunbai(&["solve", "kayles", "row(1000000000000000000)"], "").success();
    assert!(
        answer.contains(
            "Grundy value   1\nPeriod         12 from heap 71, proved\nWinning moves  row("
        ),
        "{answer}"
    );
    let table = [
        "table",
        "subtraction",
        "heap(10 ** 18..10 ** 18 + 2)",
        "--set",
        "take=[1,2]",
        "--format",
        "csv",
    ];
    assert!(gunbai(&table, "").success().ends_with("000,1\n1000000000000000001,2\n"));
    for endless in [
        &["kayles", "row(1000000000000000000)", "--moves"][..],
        &["grundys-game", "heap(1000000000000000000)"],
    ] {
        let run = gunbai(&[&["solve"], endless].concat(), "");
        assert!(run.code == 3 && run.err.contains("--max-memory"), "{run:?}");
    }
}

#[test]
fn a_table_of_heaps_is_not_filled_where_play_does_not_need_it() {
    let sparse = [
        "solve",
        "subtraction",
        "heap(10 ** 11)",
        "--set",
        "take=[10**9, 3 * 10**9]",
        "--max-states",
        "1000",
        "-q",
    ];
    assert_eq!(gunbai(&sparse, "").success(), "second\n");
    let rules = "state heap(n) { for a in 1..(n + 1) // 2 { move heap(a) + heap(n - a) } }\nstate done() { lose }";
    assert_eq!(super::solve(rules, &["heap(10 ** 15) + done()", "-q"]).success(), "second\n");
}

#[test]
fn a_checkpoint_resumes_and_a_bad_one_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.heaps");
    let run = |code, up_to| {
        gunbai_in(
            folder.path(),
            &["heaps", code, "--up-to", up_to, "--checkpoint", "run.heaps"],
            "",
        )
    };
    for up_to in ["5000", "20000", "300"] {
        assert_eq!(run(".6", up_to).success(), heaps(&[".6", "--up-to", up_to]));
    }
    let saved = std::fs::read(&file).unwrap();
    assert!(saved.len() > 20_000);
    let newer = [b"gunbai-heaps/2", &saved[14..]].concat();
    for (bytes, code, cause) in [
        (&saved[..], ".16", "another game, 0.6"),
        (&saved[..9000], ".6", "damaged"),
        (&newer, ".6", "version 2"),
        (b"notes\n", ".6", "not a checkpoint"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        run(code, "30000").refuses(cause);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
    gunbai_in(folder.path(), &["heaps", ".6", "--checkpoint", "no/such"], "")
        .refuses("cannot save");
}

/// A file of format version 1, which every later release must read.
#[test]
fn the_first_format_is_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old"), include_bytes!("../../cases/version-1.heaps"))
        .unwrap();
    // The limit shows that the values are read, and not computed again.
    let args =
        ["heaps", "sub:1-300", "--up-to", "400", "--checkpoint", "old", "--max-states", "1", "-q"];
    assert_eq!(
        gunbai_in(folder.path(), &args, "").success(),
        "no period up to 400; max 300 at heap 300\n"
    );
}

#[cfg(unix)]
#[test]
fn a_run_that_is_interrupted_or_killed_goes_on_to_the_same_result() {
    use std::process::{Command, Stdio};

    for (signal, save_every, status) in [("-INT", "1h", Some(130)), ("-KILL", "0.01", None)] {
        let folder = tempfile::tempdir().unwrap();
        let (file, ask) = (folder.path().join("run"), ["heaps", "grundy", "--checkpoint", "run"]);
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.current_dir(folder.path()).args(ask).args([
            "--up-to",
            "1e8",
            "--timeout",
            "60",
            "--save-every",
            save_every,
        ]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let size = || file.metadata().map_or(0, |file| file.len());
        while size() < if status.is_some() { 1 } else { 1000 }
            && child.try_wait().unwrap().is_none()
        {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), status);

        let up_to = (size() + 5000).to_string();
        let resumed = gunbai_in(
            folder.path(),
            &[&ask[..], &["--up-to", &up_to, "--format", "csv"]].concat(),
            "",
        );
        assert!(resumed.success() == heaps(&["grundy", "--up-to", &up_to, "--format", "csv"]));
    }
}

#[test]
fn a_limit_saves_the_checkpoint_and_a_plot_has_its_labels() {
    let folder = tempfile::tempdir().unwrap();
    let run = gunbai_in(
        folder.path(),
        &["heaps", ".6", "--max-states", "3000", "--checkpoint", "run"],
        "",
    );
    assert!(run.code == 3 && folder.path().join("run").metadata().unwrap().len() > 2000);
    gunbai_in(folder.path(), &["heaps", ".77", "--up-to", "1e5", "--plot", "k.svg"], "").success();
    let svg = std::fs::read_to_string(folder.path().join("k.svg")).unwrap();
    assert!(svg.contains("Grundy values of 0.77: period 12 from 71") && svg.contains(">Heap<"));
}

#[test]
fn a_position_takes_other_words() {
    let args = ["heaps", "0.77", "--position", "5,12", "--say", "Alice,Bob", "-q"];
    assert_eq!(gunbai(&args, "").success(), "Bob\n");
}
