//! Draws in which everyone on a list has a seat, with or without a throw.

use std::thread;

use serde_json::{Value, json};

use super::dice::ROLL;
use super::harness::Draw;

fn list(invite: Value, further: Value) -> Draw {
    let mut request = json!({"title": "List", "source": {"kind": "dice"}, "seat_everyone": true});
    request["invite"] = invite;
    request.as_object_mut().unwrap().extend(further.as_object().unwrap().clone());
    Draw::create(request)
}

/// Each seat's name and tickets, and whether it threw.
fn roster(draw: &Draw) -> Value {
    let roster = draw.get("/roster").ok();
    let brief =
        |seat: &Value| json!([seat["name"], seat["tickets"], !seat["commitment"].is_null()]);
    roster["seats"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn the_lock_seats_the_rest_of_the_list_in_its_order_after_those_who_threw() {
    let mut draw =
        list(json!(["Aoi", {"name": "Ben", "tickets": 3}, {"name": "Chika"}]), json!({}));
    draw.host_posts("/invitations", json!({"names": [{"name": "Dan", "tickets": 2}]})).ok();
    draw.crash_and_restart();
    let codes = draw.codes();
    draw.join(&draw.holder(&codes[3], "Dan", 1)).ok();
    draw.lock().ok();
    draw.host_posts("/invitations", json!({"names": ["Late"]})).ok();
    draw.lock().ok();
    draw.crash_and_restart();
    let seats =
        json!([["Dan", 2, true], ["Aoi", 1, false], ["Ben", 3, false], ["Chika", 1, false]]);
    assert_eq!(roster(&draw), seats);

    draw.roll(ROLL).ok();
    assert_eq!(draw.verified()["ticket_count"], 7);
    let own = draw.as_holder(&codes[1], "/own-seat").ok();
    let view = draw.get(&format!("/seats/{}", own["commitment"].as_str().unwrap())).ok();
    assert_eq!((&own["opening"], &view["seat"]), (&Value::Null, &json!(2)));
    let more = json!({"names": [{"name": "Rich", "tickets": 4_999_993}]});
    assert!(draw.host_posts("/invitations", more).refused(400, "bad_request").contains("tickets"));
}

#[test]
fn without_seat_everyone_only_those_who_threw_have_seats() {
    let draw = list(json!([{"name": "Aoi", "tickets": 2}, "Ben"]), json!({"seat_everyone": false}));
    draw.lock().refused(409, "no_seats");
    draw.join(&draw.holder(&draw.codes()[0], "Aoi", 1)).ok();
    draw.lock().ok();
    assert_eq!(roster(&draw), json!([["Aoi", 2, true]]));
}

#[test]
fn a_listed_seat_is_marked_by_its_number_and_later_rounds_know_its_holder() {
    let prizes = json!([{"count": 1, "label": "Cake"}]);
    let first = list(json!(["Aoi", "Ben", "Chika"]), json!({"prizes": prizes}));
    let remark = |seat: &Value, kind| {
        first.host_posts(&format!("/seats/{seat}/remarks"), json!({"kind": kind}))
    };
    first.lock().ok();
    first.roll(ROLL).ok();
    let ranking = first.verified()["ranking"].take();
    remark(&ranking[0]["seat"], "absent").ok();
    remark(&ranking[2]["seat"], "hidden").ok();
    remark(&json!(3), "hidden").refused(404, "no_such_seat");

    let second = first.again(json!({"players": "except_winners", "with_absent": true}));
    assert_eq!(second.as_host("GET", "/list").ok()["count"], 2);
    second.lock().ok();
    for person in second.people().as_array().unwrap() {
        assert_eq!(person["seats"][1].is_null(), person["name"] == ranking[1]["name"]);
        assert_eq!(person["hidden"], person["name"] == ranking[2]["name"]);
    }
}

#[test]
fn a_crash_while_a_long_list_is_seated_ends_with_each_name_once() {
    let names: Vec<_> = (0..12_000).map(|number| format!("No. {number}")).collect();
    let mut draw = list(json!(names), json!({}));
    thread::scope(|scope| {
        scope.spawn(|| draw.host_acknowledges("/lock"));
        while draw.get("").ok()["seat_count"] == 0 {}
        draw.server.kill();
    });
    draw.restart();
    draw.reaches("locked");
    let expected: Value = names.iter().map(|name| json!([name, 1, false])).collect();
    assert!(roster(&draw) == expected);
}
