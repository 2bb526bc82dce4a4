//! Playing again.

use serde_json::json;

use super::harness::Draw;

#[test]
fn a_round_keeps_the_terms_that_are_not_given_and_phones_hear_of_it() {
    let mut first = Draw::create(json!({"title": "Party", "hands": "31", "mode": "classic"}));
    first.host_posts("/next", json!({})).refused(409, "not_done");
    first.play([("Aoi", 1)]);
    let news = first.get("/news").ok();
    let second = first.again(json!({"title": "Encore"}));
    let view = second.get("").ok();
    let fields = ["title", "hands", "mode", "round", "series"].map(|field| &view[field]);
    assert_eq!(json!(fields), json!(["Encore", "31", "classic", 2, first.terms.id()]));
    first.host_posts("/next", json!({})).refused(409, "not_latest_round");
    let heard = first.get(&format!("/news?after={}", news["revision"])).ok();
    assert_eq!(heard["next"], view["id"]);

    second.play([("Aoi", 1)]);
    let before = first.get("/news").ok();
    let third = second.again(json!({}));
    assert_eq!(first.get("/news").ok()["next"], json!(third.terms.id()));
    third.as_host("DELETE", "").ok();
    let heard = first.get("/news").ok();
    assert!(
        heard["next"] == before["next"] && heard["revision"].as_u64() > before["revision"].as_u64()
    );
    first.crash_and_restart();
    assert_eq!(first.get("/news").ok(), heard);
}

#[test]
fn winners_of_every_earlier_round_sit_out_and_so_do_the_absent_unless_the_host_lets_them_play() {
    let everyone = ["Aoi", "Ben", "Chika", "Dan", "Late"];
    let prizes = json!([{"count": 1, "label": "Cake"}]);
    let first = Draw::create(json!({"title": "Party", "mode": "classic", "prizes": prizes}));
    let players = first.play([("Aoi", 4), ("Ben", 3), ("Chika", 2), ("Dan", 1)]);
    first.remark(&players[0], "absent").ok();

    let second = first.again(json!({"players": "everyone", "prizes": []}));
    assert_eq!(second.admitted(&everyone), everyone[1..]);
    second.play([("Chika", 2), ("Dan", 1)]);

    let third = second.again(json!({"players": "except_winners", "with_absent": true}));
    assert_eq!(third.admitted(&everyone), ["Aoi", "Chika", "Dan", "Late"]);
    third.join(&third.holder("Ben", "Not Ben", 1)).refused(403, "not_in_round");
}

#[test]
fn only_those_who_tied_play_a_tie_break() {
    let everyone = ["Aoi", "Ben", "Chika", "Dan", "Emi", "Late"];
    let first = Draw::create(json!({"title": "Ties", "mode": "classic", "opening_seconds": 5}));
    first.play([("Aoi", 3), ("Ben", 2), ("Chika", 2), ("Dan", 1), ("Emi", 1)]);
    first.host_posts("/next", json!({"players": "tied", "place": 1})).refused(409, "no_tie");
    let lower = first.again(json!({"players": "tied", "place": 4}));
    assert_eq!(lower.admitted(&everyone), ["Dan", "Emi"]);
    lower.as_host("DELETE", "").ok();

    let void = first.again(json!({"players": "tied"}));
    void.join(&void.player("Ben", 1)).refused(403, "not_in_round");
    void.join(&void.holder("Ben", "Chika", 1)).refused(403, "wrong_name");
    let ben = void.holder("Ben", "Ben", 1);
    void.join(&ben).ok();
    void.join(&void.holder("Ben", "Ben", 2)).refused(409, "pass_used");
    void.lock().ok();
    assert_eq!(void.poll(&ben, "locked").ok()["phase"], "void");

    let replay = void.again(json!({"players": "tied"}));
    assert_eq!(replay.admitted(&everyone), ["Ben", "Chika"]);
    replay.play([("Ben", 1), ("Chika", 2)]);
    replay.host_posts("/next", json!({"players": "tied"})).refused(409, "no_tie");
}

#[test]
fn a_tie_break_settles_who_has_won_and_hidden_names_stay_hidden() {
    let prizes = json!([{"count": 2, "label": "Cake"}]);
    let first = Draw::create(json!({"title": "Ties", "mode": "classic", "prizes": prizes}));
    let players = first.play([("Aoi", 3), ("Rude", 2), ("Chika", 2)]);
    first.remark(&players[1], "hidden").ok();
    let cakes = |draw: &Draw| {
        players.iter().filter(|player| draw.poll(player, "locked").ok()["prize"] == "Cake").count()
    };
    let second = first.again(json!({"players": "tied", "prizes": [{"count": 1, "label": "Cake"}]}));
    assert_eq!(cakes(&first), 2);
    second.play([("Rude", 1), ("Chika", 2)]);
    assert_eq!(first.get("/record").ok()["replayed_places"], json!([2]));
    assert_eq!(second.get("/record").ok()["hidden"], json!([0]));
    let third = second.again(json!({"players": "except_winners"}));
    assert_eq!(third.admitted(&["Aoi", "Rude", "Chika"]), ["Rude"]);

    second.as_host("DELETE", "").refused(409, "not_latest_round");
    second.as_host("DELETE", "?with_later=true").ok();
    third.get("").refused(404, "no_such_draw");
    assert_eq!(cakes(&first), 2);
}

#[test]
fn a_stand_off_has_no_winner_and_its_tie_break_needs_passes() {
    let draw = Draw::create(json!({"title": "Aiko", "mode": "classic"}));
    let players = [draw.seated("Aoi", 1), draw.seated("Ben", 1)];
    draw.lock().ok();
    players.iter().for_each(|player| drop(draw.open(player).ok()));
    assert_eq!(draw.poll(&players[0], "locked").ok()["won"], false);
    draw.host_posts("/next", json!({"players": "tied"})).refused(400, "bad_request");
    draw.remark(&players[1], "absent").ok();
    assert_eq!(draw.poll(&players[0], "locked").ok()["won"], true);
}
