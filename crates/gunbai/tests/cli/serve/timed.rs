//! Draws that lock themselves, and finish with nobody watching.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::harness::{Draw, KEY};
use super::relay::{Manner, Relay, chain, now, served_by, signature};

/// Long enough for a loaded machine to start a server and take a seat first.
const OPEN_SECONDS: u64 = 8;

fn timed(relay: &Relay, closes_at: u64, invite: Value) -> Draw {
    let source = json!({"kind": "drand", "delay_seconds": 3});
    let request = json!({
        "title": "Giveaway", "source": source, "closes_at": closes_at,
        "seat_everyone": !invite.is_null(), "invite": invite,
    });
    Draw::create_with(served_by(&[relay]), request)
}

#[test]
fn it_cannot_be_locked_early_and_finishes_by_itself_after_a_restart() {
    let (relay, closes_at) = (Relay::start(Manner::Honest), now() + OPEN_SECONDS);
    let mut draw = timed(&relay, closes_at, Value::Null);
    draw.seated("Aoi", 1);
    draw.lock().refused(409, "timed");
    draw.crash_and_restart();
    let round = chain().first_round_from(closes_at + 3);
    // The draw is not asked about, so only its own timer can bring it this far.
    let deadline = now() + 60;
    while !relay.asked().iter().any(|(path, _)| *path == format!("public/{round}")) {
        assert!(now() < deadline);
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(draw.reaches("done")["beacon_round"], round);
    draw.lock().ok();
    assert_eq!(draw.verified()["closes_at"], closes_at);
}

#[test]
fn a_server_that_was_down_at_the_closing_time_takes_no_seat_afterwards() {
    let (relay, closes_at) = (Relay::start(Manner::Honest), now() + OPEN_SECONDS);
    let mut draw = timed(&relay, closes_at, json!(["Aoi", "Ben"]));
    let late = draw.holder(&draw.codes()[1], "Ben", 1);
    draw.server.kill();
    thread::sleep(Duration::from_secs((closes_at + 4).saturating_sub(now())));
    draw.restart();
    draw.join(&late).refused(409, "already_locked");
    // Refused, or else too late for this round.
    draw.host_posts("/invitations", json!({"names": ["Friend"]}));
    let view = draw.reaches("done");
    assert_eq!(view["beacon_round"], chain().first_round_from(closes_at + 3));
    assert_eq!(draw.verified()["seat_count"], 2);
}

#[test]
fn with_nobody_in_it_it_is_void_but_not_called_off() {
    let relay = Relay::start(Manner::Honest);
    let mut draw = timed(&relay, now() + OPEN_SECONDS, Value::Null);
    let view = draw.reaches("void");
    assert_eq!((&view["called_off"], &view["roster"]), (&json!(false), &Value::Null));
    draw.crash_and_restart();
    assert_eq!(draw.get("").ok(), view);
    assert_eq!(draw.again(json!({})).get("").ok()["closes_at"], Value::Null);
}

#[test]
fn a_slow_clock_does_not_keep_it_open() {
    let relay = Relay::start(Manner::Ahead(3600));
    timed(&relay, now() + 3602, json!(["Aoi"])).reaches("done");
}

/// Its deciding round is out, by the relay's clock. The relay gives no rounds, so the server cannot know.
fn open_too_long(relay: &Relay) -> Draw {
    relay.becomes(Manner::Clockless);
    let draw = timed(relay, now() + 3000, Value::Null);
    draw.seated("Aoi", 1);
    draw
}

#[test]
fn a_failed_check_of_the_clock_is_repeated_and_the_draw_is_marked_as_late() {
    let relay = Relay::start(Manner::Honest);
    let draw = open_too_long(&relay);
    while !relay.asked().iter().any(|(path, _)| path == "public/latest") {
        thread::sleep(Duration::from_millis(10));
    }
    relay.becomes(Manner::Ahead(3600));
    assert_eq!(draw.reaches("done")["late"], true);
}

#[test]
fn anyone_who_brings_the_deciding_round_closes_it() {
    let relay = Relay::start(Manner::Honest);
    let draw = open_too_long(&relay);
    let round = chain().first_round_from(draw.get("").ok()["closes_at"].as_u64().unwrap() + 3);
    draw.post("/value", json!({"value": signature(round - 1)})).refused(400, "wrong_value");
    draw.seated("Ben", 1);
    assert_eq!(draw.post("/value", json!({"value": signature(round)})).ok()["phase"], "done");
    draw.join(&draw.player("Late", 1)).refused(409, "already_locked");
    assert_eq!(
        (&draw.get("").ok()["late"], &draw.verified()["seat_count"]),
        (&json!(true), &json!(2))
    );
}

#[test]
fn any_number_of_open_draws_share_one_check_of_the_clock() {
    let relay = Relay::start(Manner::Honest);
    let (draw, start) = (timed(&relay, now() + 3000, Value::Null), now());
    let request = json!({"title": "More", "source": {"kind": "drand"}, "closes_at": now() + 3000});
    (0..30).for_each(|_| drop(draw.server.call("POST", "/api/draws", KEY, &request).ok()));
    let checks = relay.asked().iter().filter(|(path, _)| path == "public/latest").count();
    assert!(checks as u64 <= 2 + (now() - start) / 2);
}
