//! `gunbai backup`, and restoring what it wrote.

use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::json;

use super::harness::{Draw, KEY, Server};
use super::look::{JPEG, fetch, look, upload};
use crate::gunbai;

#[test]
fn one_made_while_guests_join_has_all_who_had_joined_and_the_pictures_but_no_key() {
    let draw = Draw::create(json!({"title": "Party", "source": null}));
    upload(&draw, "logo", JPEG).ok();
    let (data, out) = (draw.data.path(), tempfile::tempdir().unwrap());
    let live = rusqlite::Connection::open(data.join("gunbai.sqlite")).unwrap();
    live.execute("INSERT INTO settings VALUES ('key', 'the stored key')", []).unwrap();
    let (file, is_done) = (out.path().join("party.zip"), AtomicBool::new(false));
    let back_up =
        || gunbai(&["backup", file.to_str().unwrap(), "--data", data.to_str().unwrap()], "");
    back_up().success();
    let aoi = draw.seated("Aoi", 1);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..5000)
                .take_while(|_| !is_done.load(Relaxed))
                .for_each(|hand| drop(draw.seated("Guest", hand)))
        });
        let run = back_up();
        is_done.store(true, Relaxed);
        run.success();
    });
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    assert_eq!(fs::read_dir(&out).unwrap().count(), 1);

    let restored = Arc::new(tempfile::tempdir().unwrap());
    zip::ZipArchive::new(File::open(&file).unwrap()).unwrap().extract(restored.path()).unwrap();
    let server = Arc::new(Server::start(&mut Server::command(restored.path())));
    let again = Draw::of(server, draw.created.clone(), restored);
    assert_eq!(again.poll(&aoi, "locked").ok()["phase"], "open");
    assert_eq!(fetch(&again, &look(&again)["logo"]).bytes, JPEG);
    assert_eq!(
        again.server.call("GET", "/api/draws", KEY, &json!(null)).ok()["draws"][0]["title"],
        "Party"
    );
    assert!(!again.disk_has(b"the stored key"));
}

#[test]
fn it_needs_draws_and_replaces_nothing_but_a_backup() {
    let draw = Draw::create(json!({"title": "Party"}));
    let (data, empty) = (draw.data.path().to_str().unwrap(), tempfile::tempdir().unwrap());
    let database = format!("{data}/gunbai.sqlite");
    gunbai(&["backup", &database, "--data", data], "").refuses("is no backup");
    gunbai(&["backup", &database, "--data", empty.path().to_str().unwrap()], "")
        .refuses("no draws");
}
