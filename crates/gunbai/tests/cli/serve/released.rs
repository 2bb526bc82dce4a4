//! A data folder that the release with schema 2 wrote, and the replies that it gave from it.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::dice::ROLL;
use super::harness::{Draw, Server};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/schema-2");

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
    let data = Arc::new(tempfile::tempdir().unwrap());
    let sample = |name| Path::new(SAMPLE).join(name);
    std::fs::copy(sample("gunbai.sqlite"), data.path().join("gunbai.sqlite")).unwrap();
    let released: Value =
        serde_json::from_slice(&std::fs::read(sample("replies.json")).unwrap()).unwrap();
    let server = Arc::new(Server::start(&mut Server::command(data.path())));
    for (path, reply) in released["replies"].as_object().unwrap() {
        let mut expected = reply.clone();
        // A revision only has to differ when something changes.
        expected.as_object_mut().unwrap().remove("revision");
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
    assert_eq!(open.as_host("GET", "/seats").ok()["seats"][0]["hidden"], true);
    assert_eq!(locked.as_host("GET", "/people").ok()["found"], 2);

    let sealed = open.again(json!({"source": {"kind": "dice"}}));
    sealed.join(&sealed.holder(&open.codes()[0], "Aoi", 1)).ok();
    sealed.lock().ok();
    sealed.roll(ROLL).ok();
    assert_eq!(sealed.verified()["ticket_count"], 1);
}
