//! One guest who scripts joins, and what the host can do about it.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::dice::ROLL;
use super::harness::Draw;

#[test]
fn joining_can_be_paused_and_a_burst_removed_at_once() {
    let mut draw = Draw::create(json!({"title": "Flood", "source": {"kind": "dice"}}));
    let aoi = draw.seated("Aoi", 1);
    // Long enough to end a burst.
    sleep(Duration::from_secs(3));
    (0..40).for_each(|at| drop(draw.seated(&format!("Bot {at}"), at)));
    let caught = draw.holder("ben", "Aoi", 2);
    draw.join(&caught).ok();
    draw.host_patches("/entry", json!({"expected": 30, "paused": true})).ok();
    draw.crash_and_restart();
    draw.join(&draw.player("Bot", 0)).refused(409, "paused");
    draw.join(&aoi).ok();

    let bursts = draw.as_host("GET", "/bursts").ok();
    assert_eq!((&bursts[0]["count"], &bursts[0]["names"][0]), (&json!(41), &json!("Bot 0")));
    let span = &bursts[0]["span"];
    draw.as_host("DELETE", &format!("/bursts?from={}&to={}", span["from"], span["to"])).ok();
    draw.poll(&caught, "open").refused(409, "seat_removed");
    let before = draw.as_host("GET", "/screen").ok();
    assert_eq!((&before["seat_count"], &before["expected"]), (&json!(1), &json!(30)));
    assert_eq!(before["arrivals"][0]["namesake"], false);
    draw.crash_and_restart();
    assert_eq!(draw.as_host("GET", "/screen").ok()["revision"], before["revision"]);

    draw.host_patches("/entry", json!({"paused": false})).ok();
    draw.join(&draw.holder("ben", "Aoi", 3)).ok();
    assert_eq!(draw.as_host("GET", "/screen").ok()["arrivals"][0]["hidden"], false);
    draw.lock().ok();
    draw.roll(ROLL).ok();
    assert_eq!(draw.verified()["seat_count"], 2);
    assert_eq!(draw.get("/record").ok()["turnout"]["removed"], 40);
}
