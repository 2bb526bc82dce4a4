//! Draws that drand seals, through relays that cannot be trusted.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::harness::{Draw, KEY, Server};
use super::relay::{Manner, Relay, chain, now, served_by, signature};

fn seated(relays: &[&Relay]) -> Draw {
    let request = json!({"title": "Beacon", "source": {"kind": "drand", "delay_seconds": 3}});
    let draw = Draw::create_with(served_by(relays), request);
    draw.seated("Aoi", 1);
    draw
}

fn round_of(draw: &Draw) -> u64 {
    draw.get("").ok()["beacon_round"].as_u64().unwrap()
}

#[test]
fn one_honest_relay_is_enough_and_none_is_asked_for_a_round_before_its_time() {
    let relays = [Manner::Lying, Manner::Down, Manner::Late, Manner::Honest].map(Relay::start);
    let draw = seated(&relays.each_ref());
    assert_eq!(draw.get("").ok()["source"]["chain"], json!(chain()));
    let before = now();
    draw.lock().ok();
    let round = round_of(&draw);
    assert!((before + 3..=now() + 4).contains(&chain().due(round)));
    assert_eq!(draw.get("/roster").ok()["round"], round);
    draw.reaches("done");
    assert_eq!(draw.verified()["value"], signature(round));
    let is_early =
        |(path, at): &(String, u64)| *path == format!("public/{round}") && *at < chain().due(round);
    assert!(!relays.iter().flat_map(Relay::asked).any(|asked| is_early(&asked)));
}

#[test]
fn no_relay_is_contacted_until_a_host_chooses_drand() {
    let relay = Relay::start(Manner::Honest);
    let request = json!({"title": "Dice", "source": {"kind": "dice"}});
    let mut draw = Draw::create_with(served_by(&[&relay]), request);
    draw.seated("Aoi", 1);
    draw.lock().ok();
    draw.crash_and_restart();
    draw.roll(super::dice::ROLL).ok();
    assert_eq!(relay.asked(), []);
}

#[test]
fn a_chain_is_taken_only_from_a_majority_of_the_relays_that_answer() {
    let relays = [Manner::Foreign, Manner::Down, Manner::Down].map(Relay::start);
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(&mut served_by(&relays.each_ref())(data.path()));
    let request = json!({"title": "Beacon", "source": {"kind": "drand"}});
    let create = || server.call("POST", "/api/draws", KEY, &request);
    relays[1].becomes(Manner::Honest);
    create().refused(503, "no_beacon");
    relays[2].becomes(Manner::Honest);
    let view = server.get(&format!("/api/draws/{}", create().ok()["id"].as_str().unwrap())).ok();
    assert_eq!(view["source"], json!({"kind": "drand", "chain": chain(), "delay_seconds": 10}));
}

#[test]
fn the_wait_outlasts_an_outage_and_a_restart_with_ever_fewer_requests() {
    let relay = Relay::start(Manner::Honest);
    let mut draw = seated(&[&relay]);
    relay.becomes(Manner::Down);
    draw.lock().ok();
    let locked = draw.get("").ok();
    draw.crash_and_restart();
    thread::sleep(Duration::from_secs(6));
    assert_eq!(draw.get("").ok(), locked);
    assert!(relay.asked().len() < 20);
    relay.becomes(Manner::Honest);
    assert_eq!(draw.reaches("done")["roster"], locked["roster"]);
    draw.crash_and_restart();
    assert_eq!(draw.verified()["round"], locked["beacon_round"]);
}

#[test]
fn a_slow_clock_names_no_round_that_is_out_and_does_not_delay_the_result() {
    let relay = Relay::start(Manner::Ahead(3600));
    let draw = seated(&[&relay]);
    let before = now();
    draw.lock().ok();
    assert!(chain().due(round_of(&draw)) >= before + 3600 + 3);
    draw.reaches("done");
}

#[test]
fn without_internet_a_page_brings_the_time_and_anyone_brings_the_value() {
    let relay = Relay::start(Manner::Honest);
    let mut draw = seated(&[&relay]);
    relay.becomes(Manner::Down);
    let seen = chain().first_round_from(now() + 3600);
    draw.as_host("POST", &format!("/lock?round={seen}&signature={}", signature(seen))).ok();
    let round = round_of(&draw);
    assert!(round >= seen + 3);

    for wrong in [signature(round - 1), signature(round).to_uppercase(), "00".into()] {
        draw.post("/value", json!({"value": wrong})).refused(400, "wrong_value");
    }
    assert_eq!(draw.post("/value", json!({"value": signature(round)})).ok()["phase"], "done");
    draw.crash_and_restart();
    draw.post("/value", json!({"value": signature(round)})).ok();
    draw.post("/value", json!({"value": signature(round + 1)})).refused(409, "already_sealed");
    assert_eq!(draw.verified()["value"], signature(round));
}

#[test]
fn a_crash_between_the_lock_and_its_round_takes_no_more_seats_and_names_a_later_round() {
    let relay = Relay::start(Manner::Honest);
    let mut draw = seated(&[&relay]);
    relay.becomes(Manner::Late);
    thread::scope(|scope| {
        scope.spawn(|| draw.host_acknowledges("/lock"));
        while !relay.asked().iter().any(|(path, _)| path == "public/latest") {
            thread::sleep(Duration::from_millis(10));
        }
        draw.server.kill();
    });
    relay.becomes(Manner::Honest);
    let restarted = now();
    draw.restart();
    draw.join(&draw.player("Late", 1)).refused(409, "already_locked");
    draw.reaches("done");
    assert!(chain().due(round_of(&draw)) >= restarted + 3);
}

#[test]
fn only_the_hosts_pages_may_reach_the_relays() {
    let relay = Relay::start(Manner::Honest);
    let draw = seated(&[&relay]);
    assert_eq!(draw.as_host("GET", "/screen").ok()["relays"], json!([relay.url]));
    let origin = relay.url.trim_end_matches("/chain");
    let may_reach = |page| {
        let reply = draw.server.call("GET", page, "", &Value::Null);
        reply.headers["content-security-policy"].to_str().unwrap().contains(origin)
    };
    assert_eq!(["/screen", "/desk", "/play"].map(may_reach), [true, true, false]);
}
