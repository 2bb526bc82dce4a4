//! Names, absent winners, and past draws.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::harness::{Draw, KEY};

#[test]
fn namesakes_are_numbered_for_the_screen_and_for_their_phones() {
    let draw = Draw::create(json!({"title": "Names"}));
    let [ben, aoi, other] =
        [("Ben", 1), ("Aoi", 2), ("ＡＯＩ", 3)].map(|(n, hand)| draw.seated(n, hand));
    let namesake = |player| draw.poll(player, "locked").ok()["namesake"].clone();
    assert_eq!([namesake(&ben), namesake(&aoi)], [json!(null), json!(1)]);
    let newest = &draw.as_host("GET", "/screen").ok()["arrivals"][0];
    assert_eq!((&newest["seat"], &newest["namesake"]), (&json!(2), &json!(true)));
    assert_eq!(draw.as_host("GET", "/people?search=ao").ok()["found"], 2);
    draw.remove(&ben).ok();
    draw.lock().ok();
    draw.open(&aoi).ok();
    draw.open(&other).ok();
    assert_eq!(draw.get("/record").ok()["namesakes"], json!([0, 1]));
}

#[test]
fn prizes_pass_over_the_absent_and_the_transcript_stays_as_it_was() {
    let prizes = json!([{"count": 1, "label": "Bicycle"}, {"count": 2, "label": "Mug"}]);
    let mut draw = Draw::create(
        json!({"title": "Absent", "mode": "classic", "prizes": prizes, "absence": "move_up"}),
    );
    let players = draw.play([("Aoi", 5), ("Ben", 4), ("Chika", 3), ("Dan", 2), ("Emi", 1)]);
    let transcript = draw.get("/transcript").bytes;
    let awards = |draw: &Draw| {
        json!(players.each_ref().map(|player| {
            let result = draw.poll(player, "locked").ok();
            json!([result["prize"], result["passed_down"], result["absent"]])
        }))
    };
    let (at_first, news) = (awards(&draw), draw.get("/news").ok());

    draw.remark(&players[0], "absent").ok();
    draw.remark(&players[0], "absent").ok();
    draw.remark(&players[1], "hidden").ok();
    draw.crash_and_restart();
    assert_ne!(draw.get(&format!("/news?after={}", news["revision"])).ok(), news);
    let passed = json!([
        [null, false, true],
        ["Bicycle", true, false],
        ["Mug", false, false],
        ["Mug", true, false],
        [null, false, false]
    ]);
    assert_eq!(awards(&draw), passed);

    draw.remark(&players[0], "present").ok();
    assert_eq!(awards(&draw), at_first);
    let record = draw.get("/record").ok();
    let said = record["remarks"].as_array().unwrap().iter().map(|r| json!([r["seat"], r["kind"]]));
    assert_eq!(said.collect::<Value>(), json!([[0, "absent"], [1, "hidden"], [0, "present"]]));
    assert!(draw.get("/transcript").bytes == transcript);
}

#[test]
fn a_name_can_be_hidden_at_any_time_but_absence_waits_for_the_result() {
    let draw = Draw::create(json!({"title": "Early", "opening_seconds": 600}));
    let (ben, aoi) = (draw.seated("Ben", 1), draw.seated("Aoi", 1));
    draw.remark(&aoi, "hidden").ok();
    draw.remove(&ben).ok();
    draw.lock().ok();
    draw.remark(&aoi, "absent").refused(409, "not_done");
    draw.remark(&draw.player("Stranger", 1), "hidden").refused(404, "no_such_seat");
    assert_eq!(draw.people()[0]["hidden"], true);
    draw.as_host("DELETE", "").refused(409, "not_done");
}

#[test]
fn the_key_lists_every_draw_and_takes_over_any() {
    let draw = Draw::create(json!({"title": "First"}));
    draw.seated("Aoi", 1);
    let with_key = |path: &str| draw.server.call("GET", path, KEY, &Value::Null).ok();
    for _ in 0..50 {
        draw.server.call("POST", "/api/draws", KEY, &json!({"title": "Later"})).ok();
    }
    let newest = with_key("/api/draws");
    let older =
        with_key(&format!("/api/draws?before={}", newest["draws"][49]["id"].as_str().unwrap()));
    assert_eq!((&newest["more"], &older["more"]), (&json!(true), &json!(false)));
    let first = &older["draws"][0];
    assert_eq!((&first["title"], &first["seat_count"]), (&json!("First"), &json!(1)));

    let token = with_key(&draw.path("/host-token"))["host_token"].as_str().unwrap().to_owned();
    let other = format!("/api/draws/{}/lock", newest["draws"][0]["id"].as_str().unwrap());
    draw.server.call("POST", &other, &token, &Value::Null).refused(401, "wrong_token");
    draw.server.call("POST", &draw.path("/lock"), &token, &Value::Null).ok();
}

#[test]
fn a_deleted_draw_leaves_no_name_in_the_data_folder() {
    let names: Vec<_> = (0..300).map(|number| format!("Confidential {number}")).collect();
    let draw = Draw::create(json!({"title": "Confidential", "invite": names}));
    let invitations = draw.as_host("GET", "/invitations").ok();
    let invitations = invitations["invitations"].as_array().unwrap().iter().zip(&names);
    let players: Vec<_> = invitations
        .map(|(card, name)| draw.holder(card["code"].as_str().unwrap(), name, 1))
        .collect();
    players.iter().for_each(|player| drop(draw.join(player).ok()));
    draw.lock().ok();
    players.iter().for_each(|player| drop(draw.open(player).ok()));
    assert!(draw.disk_has(b"Confid"));

    thread::scope(|scope| {
        scope.spawn(|| draw.poll(&players[0], "done").refused(404, "no_such_draw"));
        thread::sleep(Duration::from_millis(200));
        draw.as_host("DELETE", "").ok();
    });
    assert!(!draw.disk_has(b"Confid"));
    let code = draw.created["code"].as_str().unwrap();
    draw.server.get(&format!("/api/codes/{code}")).refused(404, "no_such_draw");
}
