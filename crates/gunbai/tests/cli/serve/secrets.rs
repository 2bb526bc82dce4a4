//! What each token can do and for how long, and what one series may learn of another.

use std::sync::Arc;

use serde_json::{Value, json};

use super::dice::ROLL;
use super::harness::{Draw, KEY, Server};
use super::repeats::post_once;

fn staff() -> Draw {
    let invite = json!([{"name": "Aoi", "columns": {"Secret column": "Secret value"}}, "Ben"]);
    Draw::create(
        json!({"title": "Staff", "source": null, "invite": invite, "seat_everyone": true, "reveal": "held"}),
    )
}

fn remote_of(draw: &Draw) -> String {
    draw.as_host("GET", "/remote-token").ok()["remote_token"].as_str().unwrap().into()
}

fn beside(draw: &Draw, request: Value) -> Draw {
    let created = draw.server.call("POST", "/api/draws", KEY, &request).ok();
    Draw::of(draw.server.clone(), created, draw.data.clone())
}

#[test]
fn a_remote_runs_the_round_but_reads_no_code_or_column_and_deletes_nothing() {
    let draw = staff();
    let (remote, code) = (remote_of(&draw), draw.codes().remove(0));
    let call =
        |method, rest: &str, body| draw.server.call(method, &draw.path(rest), &remote, &body);
    call("POST", "/lock", Value::Null).ok();
    call("POST", "/value", json!({"value": ROLL})).ok();
    call("POST", "/reveal", json!({"to": "next"})).ok();
    call("POST", "/seats/0/remarks", json!({"kind": "absent"})).ok();
    for rest in ["/screen", "/list", "/people", "/people/1", "/record", "/transcript"] {
        let seen = call("GET", rest, Value::Null).ok().to_string();
        assert!(!seen.contains("Secret") && !seen.contains(&code) && !seen.contains(draw.token()));
    }
    for search in ["secret", &code] {
        assert_eq!(call("GET", &format!("/people?search={search}"), Value::Null).ok()["found"], 0);
    }
    let only = json!({"only": {"column": "Secret column", "value": "Secret value"}});
    for (method, rest, body) in [
        ("GET", "/invitations", Value::Null),
        ("GET", "/columns", Value::Null),
        ("GET", "/remote-token", Value::Null),
        ("DELETE", "", Value::Null),
        ("DELETE", "/media/logo", Value::Null),
        ("POST", "/sign-out", Value::Null),
        ("POST", "/invitations", json!({"names": []})),
        ("POST", "/people/1/code", json!({"replaces": code})),
        ("PATCH", "/people/1", json!({})),
        ("POST", "/teams", json!({"count": 2, "spread": "Secret column"})),
        ("POST", "/next", only),
    ] {
        call(method, rest, body).refused(403, "desk_only");
    }
    assert_eq!(call("POST", "/next", json!({})).ok()["host_token"], remote);
    beside(&draw, json!({"title": "Other"}))
        .as_holder(&remote, "/screen")
        .refused(401, "wrong_token");
}

#[test]
fn signing_out_ends_every_other_token_and_so_does_a_new_key() {
    let mut draw = staff();
    let (old, remote) = (draw.token().to_owned(), remote_of(&draw));
    let sign_out =
        |token, key| post_once(&draw.server, &draw.path("/sign-out"), token, key, &Value::Null);
    let new = sign_out(&old, "a").ok();
    assert_eq!(sign_out(&old, "a").ok(), new);
    sign_out(&old, "b").refused(401, "wrong_token");
    let newer = sign_out(new["host_token"].as_str().unwrap(), "c").ok();
    sign_out(&old, "a").refused(401, "wrong_token");
    draw.created["host_token"] = newer["host_token"].clone();
    draw.crash_and_restart();
    for token in [&old, &remote] {
        draw.as_holder(token, "/screen").refused(401, "wrong_token");
    }
    assert_eq!(draw.as_holder(KEY, "/host-token").ok(), newer);

    let remote = remote_of(&draw);
    draw.server.kill();
    draw.server =
        Arc::new(Server::start(Server::command(draw.data.path()).env("GUNBAI_KEY", "new")));
    for token in [draw.token(), &remote] {
        draw.as_holder(token, "/screen").refused(401, "wrong_token");
    }
}

#[test]
fn the_wifi_is_one_series_own_and_is_kept_byte_for_byte() {
    let wifi = json!({"name": " Hall  2 ", "password": "open\u{3000} sesame "});
    let mut draw = Draw::create(json!({"title": "Party", "wifi": wifi}));
    let shown = |draw: &Draw| draw.as_host("GET", "/screen").ok()["wifi"].take();
    draw.crash_and_restart();
    let later = beside(&draw, json!({"title": "Later", "look_of": draw.created["id"]}));
    assert_eq!([shown(&draw), shown(&later)], [wifi, Value::Null]);
    draw.host_posts("/wifi", json!({"name": ""})).refused(400, "bad_request");
    draw.as_host("DELETE", "/wifi").ok();
    assert_eq!(shown(&draw), Value::Null);
}

#[test]
fn a_draw_that_is_deleted_after_its_lock_shows_on_those_that_follow() {
    let mut peeked = staff();
    let rehearsal = beside(&peeked, json!({"title": "Trial", "rehearsal": true}));
    rehearsal.seated("Aoi", 1);
    let rosters = [&peeked, &rehearsal].map(|draw| {
        draw.lock().ok();
        draw.roll(ROLL).ok();
        let roster = draw.get("").ok()["roster"].take();
        draw.as_host("DELETE", "").ok();
        roster
    });
    beside(&peeked, json!({"title": "Never locked"})).as_host("DELETE", "").ok();
    peeked.crash_and_restart();
    let again = beside(&peeked, json!({"title": "Again"}));
    let shown = again.as_host("GET", "/screen").ok()["deleted_draws"].take();
    assert_eq!((&shown["count"], &shown["latest"][0]["roster"]), (&json!(1), &rosters[0]));
    again.play([("Aoi", 1)]);
    again.roll(ROLL).ok();
    assert_eq!(again.get("/record").ok()["deleted_draws"], shown);
}
