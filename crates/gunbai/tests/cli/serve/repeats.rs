//! Requests that create something, sent again because their reply was lost.

use serde_json::{Value, json};

use super::dice::ROLL;
use super::harness::{Draw, KEY, Reply, Server};

pub fn post_once(server: &Server, path: &str, secret: &str, key: &str, body: &Value) -> Reply {
    let headers = [("Authorization", &*format!("Bearer {secret}")), ("Idempotency-Key", key)];
    server.send("POST", path, &headers, &body.to_string())
}

#[test]
fn one_key_makes_one_draw_even_at_once_or_after_a_crash() {
    let mut other = Draw::create(json!({"title": "Other"}));
    let create = |draw: &Draw, key, title| {
        post_once(&draw.server, "/api/draws", KEY, key, &json!({"title": title}))
    };
    create(&other, "a", "").refused(400, "bad_request");
    let mut replies = std::thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(|| create(&other, "a", "Party").ok()))
            .map(|sent| sent.join().unwrap())
            .to_vec()
    });
    other.crash_and_restart();
    replies.push(create(&other, "a", "Party").ok());
    replies.dedup_by_key(|reply| json!([reply["id"], reply["host_token"], reply["code"]]));
    assert_eq!(replies.len(), 1);
    create(&other, "a", "Another party").refused(422, "key_reused");
    create(&other, "b", "Party").ok();
    assert_eq!(
        other.server.call("GET", "/api/draws", KEY, &Value::Null).ok()["draws"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn one_key_makes_one_round_and_one_invitation() {
    let mut draw = Draw::create(
        json!({"title": "Party", "source": null, "invite": ["Aoi"], "seat_everyone": true}),
    );
    draw.lock().ok();
    draw.roll(ROLL).ok();
    let mut ids = Vec::new();
    for _ in 0..2 {
        let post =
            |rest, body| post_once(&draw.server, &draw.path(rest), draw.token(), rest, &body).ok();
        post("/invitations", json!({"names": ["Ben"]}));
        ids.push(post("/next", json!({}))["id"].take());
        draw.crash_and_restart();
    }
    assert_eq!((&ids[0], draw.codes().len()), (&ids[1], 2));
}
