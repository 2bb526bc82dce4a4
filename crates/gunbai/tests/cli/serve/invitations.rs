//! Draws that only invitations can join.

use std::thread;

use serde_json::{Value, json};

use super::harness::Draw;

#[test]
fn one_code_gives_one_seat_even_when_used_many_times_at_once() {
    let mut draw = Draw::create(json!({"title": "Invited", "invite": ["Aoi", "Aoi"]}));
    let codes = draw.codes();
    let copies: Vec<_> = (0..16).map(|hand| draw.holder(&codes[0], "Aoi", hand)).collect();
    let statuses = thread::scope(|scope| {
        let joins: Vec<_> =
            copies.iter().map(|copy| scope.spawn(|| draw.join(copy).status)).collect();
        joins.into_iter().map(|join| join.join().unwrap()).collect::<Vec<_>>()
    });
    draw.crash_and_restart();
    for (copy, status) in copies.iter().zip(statuses) {
        assert!([200, 409].contains(&status) && draw.join(copy).status == status);
    }
    assert_eq!(draw.get("").ok()["seat_count"], 1);
    let list = &draw.as_host("GET", "/invitations").ok()["invitations"];
    assert_eq!([&list[0]["used"], &list[1]["used"]], [true, false]);
}

#[test]
fn a_seat_takes_a_code_and_its_name_however_the_code_is_typed() {
    let draw = Draw::create(json!({"title": "Invited", "invite": ["Aoi"]}));
    let code = &draw.codes()[0];
    draw.join(&draw.player("Aoi", 1)).refused(403, "not_invited");
    draw.join(&draw.holder("0000-0000-0000", "Aoi", 1)).refused(403, "not_invited");
    draw.join(&draw.holder(code, "Ben", 1)).refused(403, "wrong_name");

    let typed = format!("{}-{}", &code[..4], &code[4..]).to_lowercase().replace('0', "o");
    let admission = || draw.server.call("GET", &draw.path("/admission"), &typed, &Value::Null);
    assert_eq!(admission().ok()["name"], "Aoi");
    draw.join(&draw.holder(&typed, "Aoi", 1)).ok();
    admission().refused(409, "pass_used");
}

#[test]
fn removing_a_seat_spends_its_code_and_the_new_one_is_the_same_player() {
    let prizes = json!([{"count": 1, "label": "Cake"}]);
    let first = Draw::create(json!({"title": "Invited", "invite": ["Aoi"], "prizes": prizes}));
    let spent = first.codes().remove(0);
    let aoi = first.holder(&spent, "Aoi", 1);
    first.join(&aoi).ok();
    first.lock().ok();
    first.open(&aoi).ok();

    let second = first.again(json!({}));
    let stolen = second.holder(&spent, "Aoi", 1);
    second.join(&stolen).ok();
    second.remove(&stolen).ok();
    second.join(&second.holder(&spent, "Aoi", 2)).refused(403, "not_invited");
    second.host_posts("/invitations", json!({"names": ["Ben"]})).ok();
    let codes = second.codes();
    let ben = second.holder(&codes[1], "Ben", 1);
    second.join(&ben).ok();
    second.lock().ok();
    second.open(&ben).ok();

    let third = second.again(json!({"players": "except_winners"}));
    third.join(&third.holder(&codes[0], "Aoi", 1)).refused(403, "not_in_round");
}

#[test]
fn an_open_draw_takes_no_invitations_and_a_list_has_a_limit() {
    let open = Draw::create(json!({"title": "Open"}));
    open.host_posts("/invitations", json!({"names": ["Aoi"]})).refused(409, "not_by_invitation");
    let draw = Draw::create(json!({"title": "Invited", "invite": ["Aoi"]}));
    let refusal = draw.host_posts("/invitations", json!({"names": vec!["Ben"; 20_000]}));
    assert!(refusal.refused(400, "bad_request").contains("at most 20000"));
    assert_eq!(draw.codes().len(), 1);
}
