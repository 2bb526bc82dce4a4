//! What `serve` prints, and when it refuses to start.

use std::process::Command;

use serde_json::json;

use super::harness::{KEY, Server};

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn links_carry_the_public_url() {
    let data = tempfile::tempdir().unwrap();
    let flags = ["--public-url", "https://draw.test/party"];
    let server = Server::start(Server::command(data.path()).args(flags));
    assert_eq!(
        server.host_link,
        format!("https://draw.test/party/host?openExternalBrowser=1#key={KEY}")
    );
    let created = server.call("POST", "/api/draws", KEY, &json!({"title": "Party"})).ok();
    let id = created["id"].as_str().unwrap();
    assert_eq!(
        created["join_url"],
        format!("https://draw.test/party/play?d={id}&openExternalBrowser=1")
    );
}

#[test]
fn each_data_folder_keeps_its_own_random_key() {
    let key_of = |data: &tempfile::TempDir| {
        let server = Server::start(Server::command(data.path()).env_remove("GUNBAI_KEY"));
        let key = server.host_link.split_once("#key=").unwrap().1.to_owned();
        server.call("POST", "/api/draws", &key, &json!({"title": "Party"})).ok();
        key
    };
    let (data, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(key_of(&data), key_of(&data));
    assert_ne!(key_of(&data), key_of(&other));
}

#[test]
fn a_bad_setting_is_named() {
    let data = tempfile::tempdir().unwrap();
    let command = || Server::command(data.path());
    assert!(refusal(command().env("GUNBAI_KEY", "")).contains("GUNBAI_KEY"));
    assert!(refusal(command().args(["--public-url", "draw.test"])).contains("--public-url"));

    let running = Server::start(&mut command());
    assert!(refusal(&mut command()).contains("another gunbai server is using it"));
    let taken = running.url.trim_start_matches("http://");
    crate::gunbai(&["serve", "--listen", taken], "").refuses("cannot listen on");
}

#[cfg(target_os = "linux")]
#[test]
fn a_data_folder_that_cannot_be_written_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let mut on_a_full_disk = Server::command_after("ulimit -f 0", data.path());
    assert!(refusal(&mut on_a_full_disk).contains("cannot use the data folder"));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_backup_that_was_put_into_an_open_folder() {
    use std::os::unix::fs::PermissionsExt;

    let data = tempfile::tempdir().unwrap();
    let database = data.path().join("gunbai.sqlite");
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/schema-2/gunbai.sqlite"),
        &database,
    )
    .unwrap();
    std::fs::set_permissions(database, PermissionsExt::from_mode(0o644)).unwrap();
    let _server = Server::start(&mut Server::command(data.path()));
    for name in ["gunbai.sqlite", "gunbai.sqlite-wal", "gunbai.sqlite-shm"] {
        assert_eq!(data.path().join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_choice_of_network_takes_the_key_and_outlasts_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let choice = json!({"adapter": "Wi-Fi"});
    let server = Server::start(&mut Server::command(data.path()));
    server.get("/api/network").refused(401, "wrong_key");
    server.call("POST", "/api/network", KEY, &choice).ok();
    let arrival = json!({"url": format!("{}/", server.url)});
    assert_eq!(server.call("POST", "/api/network/arrivals", "", &arrival).ok()["counts"], false);
    server.kill();
    let server = Server::start(&mut Server::command(data.path()));
    assert_eq!(server.call("GET", "/api/network", KEY, &json!(null)).ok()["choice"], choice);
}
