//! The limits that keep strangers' rooms from slowing or filling the server.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

use super::disk::size_of_folder;
use super::harness::{Draw, KEY};
use super::look::{JPEG, upload};
use super::relay::{Manner, Relay, served_by};
use super::rooms::{
    STRANGER, act, beside, draw_among_rooms, enter, public_room, rewrite_events, room_beside,
    with_rooms,
};

#[test]
fn the_101st_player_is_refused_until_someone_leaves() {
    let room = public_room();
    (1..=100).for_each(|number| drop(enter(&room, &format!("P{number}")).ok()));
    enter(&room, "Late").refused(409, "draw_full");
    room.join(&room.player("Late", 1)).refused(409, "draw_full");
    room.join(&room.holder("P1", "P1", 1)).ok();
    let person = room.as_holder("P2", "/room").ok()["you"].take();
    act(&room, "P2", json!({"act": "leave", "person": person})).ok();
    enter(&room, "Late").ok();
}

#[test]
fn the_201st_throw_is_refused() {
    let mut room = public_room();
    for _ in 1..200 {
        room.play([("Aoi", 1)]);
        room = room.again(json!({}));
    }
    room.play([("Aoi", 1)]);
    room.host_posts("/next", json!({})).refused(409, "room_used_up");
    act(&room, "Aoi", json!({"act": "continue"})).refused(409, "room_used_up");
    assert_eq!(room.verified()["seat_count"], 1);
}

#[test]
fn at_2_mib_a_room_only_ends_its_throw_and_can_be_deleted() {
    let draw = draw_among_rooms();
    let [mut room, keyed] = [STRANGER, KEY].map(|secret| room_beside(&draw, secret, json!({})));
    let players = [room.seated("Aoi", 1), room.seated("Ben", 2)];
    room.lock().ok();
    draw.server.kill();
    // Spaces before an event stand in for a long evening.
    for (room, spaces) in [(&room, (2 << 20) - 5000), (&keyed, 2 << 20)] {
        rewrite_events(room, |row, text| " ".repeat(if row == 1 { spaces } else { 0 }) + text);
    }
    room.restart();
    let mut replies = (0..20).map(|number| enter(&room, &format!("{number:0200}")));
    replies.next().unwrap().ok();
    replies.find(|reply| reply.status != 200).unwrap().refused(409, "room_used_up");
    players.iter().for_each(|player| drop(room.open(player).ok()));
    assert_eq!(room.verified()["unopened_count"], 0);
    room.host_posts("/next", json!({})).refused(409, "room_used_up");
    room.as_host("DELETE", "").ok();
    enter(&beside(&room, keyed.created.clone()), "Aoi").ok();
}

#[test]
fn its_token_brings_no_lists_files_prizes_large_bodies_or_drand() {
    let relay = Relay::start(Manner::Honest);
    let command = |data: &_| with_rooms(served_by(&[&relay])(data));
    let room = room_beside(&Draw::create_with(command, json!({"title": "P"})), STRANGER, json!({}));
    let (names, prizes) = (json!({"names": ["Aoi"]}), json!([{"count": 1, "label": "Cake"}]));
    for reply in [
        room.host_posts("/invitations", names.clone()),
        room.host_posts("/people", names),
        room.server.upload(&room.path("/sheets"), room.token(), b"Aoi"),
        upload(&room, "logo", JPEG),
        room.as_host("DELETE", "/media/logo"),
        room.host_patches("", json!({"prizes": prizes})),
    ] {
        reply.refused(403, "not_in_rooms");
    }
    room.server.upload("/api/sheets", room.token(), b"Aoi").refused(401, "wrong_key");
    // Only the head is sent, since the server hangs up on a body that it does not read.
    let headers =
        [("Authorization", &*format!("Bearer {}", room.token())), ("Expect", "100-continue")];
    for (method, rest) in
        [("PATCH", ""), ("POST", "/people"), ("POST", "/invitations"), ("POST", "/next")]
    {
        let reply = room.server.send(method, &room.path(rest), &headers, &" ".repeat(4097));
        reply.refused(413, "too_large");
    }
    room.play([("Aoi", 1), ("Ben", 2)]);
    for wish in [json!({"source": {"kind": "drand"}}), json!({"prizes": prizes})] {
        room.host_posts("/next", wish).refused(403, "not_in_rooms");
    }
    assert!(relay.asked().is_empty() && !room.disk_has(JPEG));
}

#[cfg(unix)]
#[test]
fn long_polls_beyond_the_rooms_share_are_refused_and_nothing_else_is() {
    // Of 64 connections rooms may use 32, and 24 of those for waiting.
    let command =
        |data: &_| with_rooms(super::harness::Server::command_after("ulimit -n 128", data));
    let draw = Draw::create_with(command, json!({"title": "Party"}));
    let room = room_beside(&draw, STRANGER, json!({}));
    let poll = format!("/room?after={}", room.get("/room").ok()["revision"]);
    let (tell, told) = std::sync::mpsc::channel();
    thread::scope(|scope| {
        (0..30).for_each(|_| drop(scope.spawn(|| tell.send(room.get(&poll)).unwrap())));
        told.iter().take(6).for_each(|reply| drop(reply.refused(503, "crowded")));
        let aoi = draw.seated("Aoi", 1);
        draw.get(&format!("/seats/{}?after=open&wait=0", aoi.commitment)).ok();
        assert_eq!(draw.as_host("GET", "/screen").ok()["crowded_at"], Value::Null);
        enter(&room, "Ben").ok();
        told.iter().take(24).for_each(|reply| assert_eq!(reply.ok()["people"][0]["name"], "Ben"));
    });
}

#[test]
fn a_flood_of_rooms_is_held_to_its_rate_and_a_draw_goes_on() {
    let (draw, start) = (draw_among_rooms(), Instant::now());
    let (opened, refused) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let stranger = || {
        // Opening comes first, or the rate could keep up with a slow machine.
        let replies: Vec<_> =
            (0..12).map(|_| draw.server.send("POST", "/api/rooms", &[], "")).collect();
        for reply in replies {
            if reply.status != 200 {
                assert_eq!(reply.headers["retry-after"], "1");
                reply.refused(429, "too_many_rooms");
                refused.fetch_add(1, Relaxed);
                continue;
            }
            let (number, room) = (opened.fetch_add(1, Relaxed), beside(&draw, reply.json));
            (0..2).for_each(|at| drop(enter(&room, &format!("{at:0200}")).ok()));
            assert_eq!(room.get("/room").ok()["people"].as_array().unwrap().len(), 2);
            if number % 4 == 0 {
                room.as_host("DELETE", "").ok();
            }
        }
    };
    let names: Vec<_> = (0..40).map(|number| format!("Guest {number}")).collect();
    thread::scope(|scope| {
        (0..16).for_each(|_| drop(scope.spawn(stranger)));
        draw.play_all(names.iter().map(String::as_str).zip(0..));
        room_beside(&draw, KEY, json!({}));
    });
    let verified = draw.verified();
    assert_eq!((&verified["seat_count"], &verified["unopened_count"]), (&json!(40), &json!(0)));
    let (opened, seconds) = (opened.into_inner(), start.elapsed().as_secs() as usize);
    assert!((60..=61 + seconds).contains(&opened) && refused.into_inner() > 0, "{opened}");
    // The write-ahead log and the spare room take up to 5 MiB, whatever is in the database.
    assert!(size_of_folder(&draw) < (5 << 20) + opened as u64 * (32 << 10));
}
