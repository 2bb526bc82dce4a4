//! Data folders that earlier releases wrote, and the replies that they gave from them.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::dice::ROLL;
use super::harness::{Draw, KEY, Server};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

/// A copy of a sample's folder, and its replies.
fn sample(name: &str) -> (Arc<TempDir>, Value) {
    let (data, sample) = (tempfile::tempdir().unwrap(), Path::new(CASES).join(name));
    std::fs::copy(sample.join("gunbai.sqlite"), data.path().join("gunbai.sqlite")).unwrap();
    (
        Arc::new(data),
        serde_json::from_slice(&std::fs::read(sample.join("replies.json")).unwrap()).unwrap(),
    )
}

/// Whether `now` says all that `then` did. It may have more fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(then)) => then.iter().all(|(key, then)| holds(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn a_folder_of_schema_2_gives_the_same_replies_and_its_draws_go_on() {
    let (data, released) = sample("schema-2");
    let server = Arc::new(Server::start(&mut Server::command(data.path())));
    for (path, reply) in released["replies"].as_object().unwrap() {
        let mut expected = reply.clone();
        // A revision only has to differ when something changes.
        expected.as_object_mut().unwrap().remove("revision");
        expected.as_object_mut().unwrap().remove("replayed_place");
        // A tie-break used to keep its prizes to itself, and its round gave those seats none.
        if reply["replayed"] == true {
            (expected["prize"], expected["won"]) = ("Mug".into(), true.into());
        }
        let now = server.get(path).ok();
        assert!(holds(&now, &expected), "{path} gives {now}, and gave {reply}");
    }

    let [open, locked] = ["open", "locked"].map(|phase| {
        let draw = Draw::of(server.clone(), released[phase]["created"].clone(), data.clone());
        draw.lock().ok();
        for opening in released[phase]["openings"].as_array().unwrap() {
            let path = format!("/seats/{}/opening", opening["commitment"].as_str().unwrap());
            draw.post(&path, opening.clone()).ok();
        }
        draw
    });
    assert_eq!(locked.verified()["seat_count"], 2);
    assert!(holds(&open.as_host("GET", "/invitations").ok(), &released["invitations"]));
    assert_eq!(open.as_host("GET", "/people/4").ok()["hidden"], true);
    assert_eq!(locked.as_host("GET", "/people").ok()["found"], 2);

    let sealed = open.again(json!({"source": {"kind": "dice"}}));
    sealed.join(&sealed.holder(&open.codes()[0], "Aoi", 1)).ok();
    sealed.lock().ok();
    sealed.roll(ROLL).ok();
    assert_eq!(sealed.verified()["ticket_count"], 1);
}

/// It has pictures, a ceremony that is held half-way, tie-breaks after absences, someone who won two
/// rounds that should have been kept apart, and rounds that are open, locked, called off and deleted.
#[test]
fn a_folder_of_schema_6_gives_the_same_replies_and_its_draws_go_on() {
    let (data, released) = sample("schema-6");
    let start = || Arc::new(Server::start(&mut Server::command(data.path())));
    // The first start upgrades it, and the second reads what that wrote.
    for _ in 0..2 {
        let server = start();
        for asked in released.as_array().unwrap() {
            let (path, then) = (asked["path"].as_str().unwrap(), &asked["reply"]);
            let reply = server.call(
                "GET",
                path,
                asked["secret"].as_str().unwrap_or_default(),
                &Value::Null,
            );
            let now =
                if reply.json.is_null() { hex::encode(reply.bytes).into() } else { reply.json };
            assert!(holds(&now, then), "{path} gives {now}, and gave {then}");
        }
    }

    let (server, mut finished) = (start(), 0);
    for past in
        server.call("GET", "/api/draws", KEY, &Value::Null).ok()["draws"].as_array().unwrap()
    {
        let path = format!("/api/draws/{}/host-token", past["id"].as_str().unwrap());
        let mut created = server.call("GET", &path, KEY, &Value::Null).ok();
        created["id"] = past["id"].clone();
        let draw = Draw::of(server.clone(), created, data.clone());
        if draw.get("").ok()["source"].is_object() && draw.lock().json["phase"] == "locked" {
            draw.roll(ROLL).ok();
            draw.host_posts("/reveal", json!({"to": "end"})).ok();
            finished += usize::from(draw.verified()["holds"] == true);
        }
    }
    assert!(finished >= 2);
}

#[test]
fn a_folder_of_schema_1_gives_its_transcript() {
    let data = tempfile::tempdir().unwrap();
    let stored = rusqlite::Connection::open(data.path().join("gunbai.sqlite")).unwrap();
    stored.execute_batch(include_str!("../../../../server/src/storage/schema/1.sql")).unwrap();
    stored.execute_batch(include_str!("../../cases/schema-1.sql")).unwrap();
    drop(stored);
    let server = Arc::new(Server::start(&mut Server::command(data.path())));
    let found = server.get("/api/codes/12345678").ok();
    let verified = Draw::of(server, found, Arc::new(data)).verified();
    assert_eq!(verified["fingerprint"], "1059 5774 3c3d 397c 303c 3eb0 2bc7 5101");
    assert_eq!(verified["unopened_count"], 2);
}

#[test]
fn a_day_after_a_series_last_round_its_codes_end_and_its_links_do_not() {
    let (data, _) = sample("schema-6");
    let stored = rusqlite::Connection::open(data.path().join("gunbai.sqlite")).unwrap();
    stored
        .execute("UPDATE draws SET ended_at = unixepoch() - 25 * 3600 WHERE ended_at", [])
        .unwrap();
    let select =
        "SELECT lower(hex(id)), code, max(ended_at IS NULL) OVER (PARTITION BY series) FROM draws";
    let mut select = stored.prepare(select).unwrap();
    let rounds = select.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap);
    let rounds: Vec<(String, String, bool)> = rounds.collect();
    assert!([true, false].iter().all(|kind| rounds.iter().any(|round| round.2 == *kind)));
    let server = Server::start(&mut Server::command(data.path()));
    for (id, code, is_under_way) in rounds {
        assert_eq!(server.get(&format!("/api/codes/{code}")).status == 200, is_under_way);
        server.get(&format!("/api/draws/{id}")).ok();
    }
}
