//! A draw from open to done.

use std::thread;
use std::time::{Duration, Instant};

use gunbai_draw::{Roster, Seat};
use serde_json::json;

use super::harness::Draw;

#[test]
fn a_classic_draw_runs_from_open_to_a_verified_transcript() {
    let prizes = json!([{"count": 1, "label": "自転車"}]);
    let draw =
        Draw::create(json!({"title": "会", "hands": "5", "mode": "classic", "prizes": prizes}));
    assert_eq!(draw.created["terms"], draw.terms.hash().to_string());
    let players =
        [("Aoi", 0), (" Ben ", 2), ("Aoi", 3)].map(|(name, hand)| draw.seated(name, hand));
    assert_eq!(draw.get("").ok()["seat_count"], 3);
    draw.open(&players[0]).refused(409, "not_locked");

    let view = thread::scope(|scope| {
        let waiting = scope.spawn(|| draw.poll(&players[1], "open").ok());
        thread::sleep(Duration::from_millis(200));
        assert!(!waiting.is_finished());
        draw.lock().ok();
        waiting.join().unwrap()
    });
    let seats = players.each_ref().map(|player| Seat {
        name: player.name.parse().unwrap(),
        commitment: player.commitment,
        opening: None,
    });
    let roster = Roster::new(draw.terms.format1(), &seats).unwrap();
    let (hash, proof) = (roster.hash(), roster.proof(1));
    let locked = json!({"phase": "locked", "seat": 1, "person": 2, "seat_count": 3, "roster": hash, "proof": proof});
    assert_eq!(view, locked);

    draw.open(&players[1]).ok();
    draw.open(&players[0]).ok();
    // Nothing shows an opening yet, to the host either.
    draw.get("/transcript").refused(409, "not_done");
    assert_eq!(draw.poll(&players[1], "open").ok(), locked);
    let screen = draw.as_host("GET", "/screen").ok();
    assert_eq!(screen["opened_count"], 2);
    assert!(!screen.to_string().contains(&players[1].opening.salt.to_string()));

    assert_eq!(draw.open(&players[2]).ok()["phase"], "done");
    let results = players.each_ref().map(|player| draw.poll(player, "locked").ok());
    assert_eq!(results.each_ref().map(|result| result["place"].clone()), [2, 1, 3]);
    assert_eq!((&results[1]["prize"], &results[1]["score"]), (&json!("自転車"), &json!("1")));
    assert_eq!(draw.verified()["ranking"][0]["name"], " Ben ");
}

#[test]
fn repeats_succeed_in_every_phase_and_conflicts_never_do() {
    let draw = Draw::create(json!({"title": "Repeats"}));
    draw.lock().refused(409, "no_seats");
    let (aoi, ben) = (draw.seated("Aoi", 1), draw.seated("Ben", 2));
    let impostor = json!({"name": "Eve", "commitment": aoi.commitment});
    draw.join(&aoi).ok();
    draw.post("/seats", impostor.clone()).refused(409, "commitment_taken");
    draw.lock().ok();
    for opener in [&aoi, &ben] {
        draw.open(opener).ok();
        draw.open(&aoi).ok();
        draw.join(&aoi).ok();
        draw.lock().ok();
        draw.join(&draw.player("Late", 3)).refused(409, "already_locked");
        draw.post("/seats", impostor.clone()).refused(409, "commitment_taken");
        draw.remove(&aoi).refused(409, "already_locked");
    }
    assert_eq!(draw.verified()["seat_count"], 2);
}

#[test]
fn only_a_matching_opening_of_a_real_hand_counts() {
    let draw = Draw::create(json!({"title": "Openings", "hands": 5}));
    let (mut aoi, cheat) = (draw.seated("Aoi", 1), draw.seated("Cheat", 5));
    draw.lock().ok();
    draw.open(&cheat).refused(400, "wrong_opening");
    draw.open(&draw.player("Stranger", 1)).refused(404, "no_such_seat");
    let padded = json!({"hand": "01", "salt": aoi.opening.salt});
    draw.post(&format!("/seats/{}/opening", aoi.commitment), padded).refused(400, "bad_request");
    draw.open(&aoi).ok();
    aoi.opening.hand = 2;
    draw.open(&aoi).refused(400, "wrong_opening");
}

#[test]
fn a_removed_seat_is_told_at_once_and_never_returns() {
    let mut draw = Draw::create(json!({"title": "Removal"}));
    let (rude, aoi) = (draw.seated("Rude", 1), draw.seated("Aoi", 2));
    let start = Instant::now();
    thread::scope(|scope| {
        scope.spawn(|| draw.poll(&rude, "open").refused(409, "seat_removed"));
        thread::sleep(Duration::from_millis(200));
        draw.remove(&rude).ok();
    });
    assert!(start.elapsed() < Duration::from_secs(20), "the poll ran out instead of waking");
    draw.remove(&rude).ok();
    assert_eq!(draw.get("").ok()["seat_count"], 1);
    draw.crash_and_restart();
    draw.join(&rude).refused(409, "seat_removed");
    draw.lock().ok();
    assert_eq!(draw.poll(&aoi, "open").ok()["seat"], 0);
    draw.open(&rude).refused(409, "seat_removed");
    assert_eq!(draw.open(&aoi).ok()["phase"], "done");
}

#[test]
fn a_draw_in_which_nobody_opens_is_void() {
    let mut draw = Draw::create(json!({"title": "Void", "opening_seconds": 5}));
    let aoi = draw.seated("Aoi", 1);
    draw.lock().ok();
    assert_eq!(draw.poll(&aoi, "locked").ok()["phase"], "void");
    draw.crash_and_restart();
    draw.open(&aoi).refused(409, "opening_ended");
    draw.get("/transcript").refused(409, "void");
}

#[test]
fn seats_that_race_the_lock_are_in_the_roster_exactly_if_acknowledged() {
    let draw = Draw::create(json!({"title": "Race", "opening_seconds": 600}));
    let mut seated = vec![draw.seated("First", 0)];
    thread::scope(|scope| {
        let draw = &draw;
        let join_until_locked = |lane: u64| {
            let players = (0..500).map(move |hand| draw.player(&format!("Lane {lane}"), hand));
            scope.spawn(move || {
                players.take_while(|p| draw.join(p).status == 200).collect::<Vec<_>>()
            })
        };
        let lanes: Vec<_> = (0..8).map(join_until_locked).collect();
        while draw.get("").ok()["seat_count"].as_u64() < Some(50) {
            thread::yield_now();
        }
        draw.lock().ok();
        seated.extend(lanes.into_iter().flat_map(|lane| lane.join().unwrap()));
    });
    seated.iter().for_each(|player| drop(draw.open(player).ok()));
    let verified = draw.verified();
    assert_eq!(
        (&verified["seat_count"], &verified["unopened_count"]),
        (&json!(seated.len()), &json!(0))
    );
}
