//! `serve --open`, as a launcher runs it.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;

use super::harness::Server;

/// With a browser that notes what it is asked to open.
fn home() -> TempDir {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let script = "printf '#!/bin/sh\\necho \"$1\" >>\"$HOME/opened\"\\n' >browser";
    // Written by another process, since a file that any thread here holds open cannot be run.
    Command::new("sh").args(["-c", script]).current_dir(&home).status().unwrap();
    std::fs::set_permissions(home.path().join("browser"), PermissionsExt::from_mode(0o755))
        .unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_gunbai"), home.path().join("gunbai")).unwrap();
    home
}

fn launch(home: &Path, listen: &str) -> Command {
    let mut command = Command::new(home.join("gunbai"));
    command.args(["serve", "--open", "--listen", listen]).env_remove("XDG_DATA_HOME");
    command.env("HOME", home).env("BROWSER", home.join("browser")).env_remove("GUNBAI_KEY");
    command
}

fn opened(home: &Path, count: usize) -> Vec<String> {
    let start = Instant::now();
    loop {
        let links = std::fs::read_to_string(home.join("opened")).unwrap_or_default();
        if links.lines().count() >= count || start.elapsed() > Duration::from_secs(30) {
            return links.lines().map(Into::into).collect();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn it_takes_another_port_and_a_second_click_opens_the_same_page() {
    let (home, rival) = (home(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = rival.local_addr().unwrap().to_string();
    let server = Server::start(&mut launch(home.path(), &taken));
    assert!(!server.url.ends_with(&taken));
    assert!(server.banner.contains("closing it stops") && server.banner.contains("閉じると"));
    assert!(home.path().join(".local/share/gunbai/gunbai.sqlite").exists());

    assert!(launch(home.path(), &taken).output().unwrap().status.success());
    assert_eq!(opened(home.path(), 2), [&*server.host_link; 2]);
    let key = server.host_link.split_once("#key=").unwrap().1;
    server.call("POST", "/api/draws", key, &json!({"title": "Party"})).ok();
}

#[test]
fn a_data_folder_beside_the_program_comes_first() {
    let home = home();
    std::fs::create_dir(home.path().join("gunbai-data")).unwrap();
    let _server = Server::start(&mut launch(home.path(), "127.0.0.1:0"));
    assert!(home.path().join("gunbai-data/gunbai.sqlite").exists());
    assert!(!home.path().join(".local").exists());
}

#[test]
fn each_way_of_starting_says_where_the_others_draws_are() {
    let (home, here) = (home(), tempfile::tempdir().unwrap());
    let command = |args: &[&str]| {
        let mut command = Command::new(home.path().join("gunbai"));
        command.args(args).current_dir(&here).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
        command
    };
    let clicked = Server::start(launch(home.path(), "127.0.0.1:0").current_dir(&here));
    assert!(!clicked.banner.contains("Other draws"));
    assert!(command(&["backup", "all.zip"]).output().unwrap().status.success());
    let typed = Server::start(&mut command(&["serve", "--listen", "127.0.0.1:0"]));
    assert!(typed.banner.contains("Other draws") && typed.banner.contains(".local/share/gunbai"));
    let refusal = command(&["backup", "all.zip"]).output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("choose one with --data"));
}
