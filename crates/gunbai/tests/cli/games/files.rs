//! The files that commands write.

use std::fs;

use super::NIM;
use crate::gunbai_in;

#[test]
fn a_file_to_write_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("endless.game"), "state s(n) { while true {} }").unwrap();
    fs::write(path.join("kept.svg"), NIM).unwrap();
    fs::create_dir(path.join("folder.png")).unwrap();
    for (args, words) in [
        (
            &["heaps", "0.6", "--checkpoint", "./a.png", "--plot", "a.png"][..],
            "overwrite the checkpoint",
        ),
        (
            &["table", "kept.svg", "heap(0..3)", "--plot", "folder.png/../kept.svg"],
            "overwrite the rules",
        ),
        (&["odds", "endless.game", "s(0)", "--strategy", "endless.game"], "overwrite the rules"),
        (
            &["expect", "sushi", "--input", "kept.svg", "--strategy", "kept.svg"],
            "overwrite the input",
        ),
        (&["table", "endless.game", "s(0..3)", "--plot", "folder.png"], "cannot write"),
        (&["odds", "endless.game", "s(0)", "--strategy", "folder.png"], "cannot write"),
        (&["odds", "endless.game", "s(0)", "--strategy", "none/s.csv"], "no such folder"),
        (&["odds", "pig", "nowhere()", "--strategy", "kept.svg"], "no state"),
    ] {
        gunbai_in(path, args, "").refuses(words);
    }
    assert_eq!(fs::read_dir(path).unwrap().count(), 3);
    assert_eq!(fs::read_to_string(path.join("kept.svg")).unwrap(), NIM);
}

#[test]
fn a_strategy_that_does_not_exist_is_spoken_of() {
    let folder = tempfile::tempdir().unwrap();
    let warning = |rules| {
        let run =
            gunbai_in(folder.path(), &["expect", "-", "s()", "-q", "--strategy", "s.csv"], rules);
        assert_eq!(run.code, 0);
        run.err
    };
    assert!(warning("state s() { choose s() score 1; choose end }").contains("infinite"));
    assert!(warning("state s() { chance 1: end score 1 }").contains("nobody has a decision"));
    assert_eq!(warning("state s() { choose end score 1 }"), "");
}

#[cfg(unix)]
#[test]
fn a_closed_terminal_saves_the_checkpoint_unless_under_nohup() {
    use std::process::{Command, Stdio};

    for (setup, status) in [("", 130), ("trap '' HUP;", 3)] {
        let folder = tempfile::tempdir().unwrap();
        let line = format!(
            "{setup} exec \"$0\" heaps .007 --up-to 1e9 --checkpoint run.heaps --timeout 3"
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_gunbai")]).current_dir(&folder);
        let mut child = shell.stderr(Stdio::null()).spawn().unwrap();
        while !folder.path().join("run.heaps").exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}
