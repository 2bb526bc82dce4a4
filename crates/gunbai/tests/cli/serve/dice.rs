//! Draws that dice seal.

use serde_json::{Value, json};

use super::harness::{Draw, KEY, Player};

pub const ROLL: &str = "3614425162";

fn party() -> Draw {
    let prizes = json!([{"count": 1, "label": "Cake"}]);
    Draw::create(json!({"title": "Party", "source": {"kind": "dice"}, "prizes": prizes}))
}

#[test]
fn phones_that_never_come_back_are_ranked_through_a_crash_after_every_write() {
    let mut draw = party();
    assert_eq!(draw.created["terms"], json!(draw.terms.hash()));
    draw.crash_and_restart();
    let players = [draw.seated("Aoi", 1), draw.seated("Ben", 2)];
    draw.crash_and_restart();
    draw.get("/roster").refused(409, "not_locked");
    draw.roll(ROLL).refused(409, "not_locked");
    assert_eq!(draw.lock().ok()["phase"], "locked");
    let (locked, roster) = (draw.get("").ok(), draw.get("/roster").ok());
    let seats = players
        .each_ref()
        .map(|p| json!({"name": p.name, "tickets": 1, "commitment": p.commitment}));
    assert_eq!(roster, json!({"seats": seats, "round": null, "roster": locked["roster"]}));

    draw.crash_and_restart();
    assert_eq!((draw.get("").ok(), draw.get("/roster").ok()), (locked, roster.clone()));
    draw.host_posts("/dice", json!({"dice": "361"})).ok();
    draw.crash_and_restart();
    assert_eq!(draw.as_host("GET", "/screen").ok()["dice"], "361");
    draw.get("/transcript").refused(409, "not_done");

    assert_eq!(draw.roll(ROLL).ok()["phase"], "done");
    let transcript = draw.get("/transcript").bytes;
    draw.crash_and_restart();
    assert!(draw.get("/transcript").bytes == transcript);
    let verified = draw.verified();
    assert_eq!((&verified["roster"], &verified["value"]), (&roster["roster"], &json!(ROLL)));
    for row in verified["ranking"].as_array().unwrap() {
        let view = draw.poll(&players[row["seat"].as_u64().unwrap() as usize], "locked").ok();
        assert!(["place", "hand", "score", "prize"].iter().all(|key| view[key] == row[key]));
        assert_eq!(view["unopened_count"], 0);
    }
}

#[test]
fn a_seat_comes_with_the_hand_and_salt_of_its_commitment() {
    let draw = Draw::create(json!({"title": "Party", "hands": 5, "source": {"kind": "dice"}}));
    draw.join(&Player { sends_hand: false, ..draw.player("Aoi", 1) }).refused(400, "bad_request");
    let other_hand = Player { opening: draw.player("Aoi", 2).opening, ..draw.player("Aoi", 1) };
    draw.join(&other_hand).refused(400, "wrong_opening");
    draw.join(&draw.player("Aoi", 5)).refused(400, "wrong_opening");
    draw.lock().refused(409, "no_seats");

    let aoi = draw.seated("Aoi", 1);
    draw.join(&Player { name: "Eve".into(), ..draw.player("Aoi", 1) })
        .refused(409, "commitment_taken");
    let (ben, before) = (draw.seated("Ben", 1), draw.as_host("GET", "/screen").ok());
    draw.remove(&ben).ok();
    assert_ne!(draw.as_host("GET", "/screen").ok()["revision"], before["revision"]);
    draw.lock().ok();
    draw.join(&aoi).ok();
    draw.join(&draw.player("Late", 1)).refused(409, "already_locked");
    assert_eq!(draw.open(&aoi).ok()["phase"], "locked");
}

#[test]
fn only_the_host_gives_dice_and_only_once() {
    let draw = party();
    draw.seated("Aoi", 1);
    draw.lock().ok();
    draw.post("/value", json!({"value": ROLL})).refused(401, "wrong_token");
    draw.post("/dice", json!({"dice": "1"})).refused(401, "wrong_token");
    for wrong in ["", "361442516", "36144251621", "3614425167", "0614425162", "３６１４"] {
        draw.roll(wrong).refused(400, "wrong_value");
    }
    draw.host_posts("/dice", json!({"dice": "17"})).refused(400, "bad_request");

    let rolls: Vec<_> = (1..=6).map(|die| die.to_string().repeat(10)).collect();
    let accepted: Vec<_> = std::thread::scope(|scope| {
        let sent: Vec<_> =
            rolls.iter().map(|roll| scope.spawn(|| draw.roll(roll).status)).collect();
        sent.into_iter()
            .zip(&rolls)
            .filter_map(|(sent, roll)| (sent.join().unwrap() == 200).then_some(roll))
            .collect()
    });
    assert_eq!(json!(accepted), json!([draw.verified()["value"]]));
    draw.roll(accepted[0]).ok();
    draw.roll(ROLL).refused(409, "already_sealed");
    draw.as_host("POST", "/call-off").refused(409, "already_sealed");
}

#[test]
fn a_draw_that_is_called_off_says_so_for_good_and_keeps_its_roster() {
    let mut draw = party();
    let aoi = draw.seated("Aoi", 1);
    draw.as_host("POST", "/call-off").refused(409, "not_locked");
    draw.lock().ok();
    let roster = draw.get("/roster").ok();
    draw.as_host("DELETE", "").refused(409, "not_done");
    draw.post("/call-off", Value::Null).refused(401, "wrong_token");
    assert_eq!(draw.as_host("POST", "/call-off").ok()["phase"], "void");
    draw.crash_and_restart();
    draw.as_host("POST", "/call-off").ok();
    draw.roll(ROLL).refused(409, "void");
    assert_eq!(draw.get("/roster").ok(), roster);
    assert_eq!(draw.get("").ok()["called_off"], true);
    assert_eq!(draw.poll(&aoi, "locked").ok()["sealing"]["called_off"], true);
    let past = draw.server.call("GET", "/api/draws", KEY, &Value::Null).ok();
    assert_eq!(past["draws"][0]["called_off"], true);
}

#[test]
fn dice_that_a_page_rolled_stay_marked() {
    let mut draw = party();
    draw.seated("Aoi", 1);
    draw.lock().ok();
    draw.host_posts("/value", json!({"value": ROLL, "page_rolls": true})).ok();
    draw.host_posts("/value", json!({"value": ROLL, "page_rolls": false})).ok();
    draw.crash_and_restart();
    assert_eq!(draw.get("").ok()["page_rolls"], true);
    assert_eq!(draw.again(json!({})).get("").ok()["page_rolls"], false);
}

#[test]
fn only_the_holder_of_the_pass_learns_a_claim_code_and_the_host_can_check_it() {
    let mut draw = party();
    let players = [draw.holder("secret a", "Aoi", 1), draw.holder("secret b", "Ben", 2)];
    players.iter().for_each(|player| drop(draw.join(player).ok()));
    draw.lock().ok();
    draw.roll(ROLL).ok();
    let winner = &players[draw.verified()["ranking"][0]["seat"].as_u64().unwrap() as usize];
    let own = draw.as_holder(winner.pass.as_ref().unwrap(), "/own-seat").ok();
    assert_eq!(
        (&own["commitment"], &own["opening"]),
        (&json!(winner.commitment), &winner.opened())
    );
    let code = own["claim"].as_str().unwrap();
    for public in [winner.commitment.to_string(), winner.opening.salt.to_string(), String::new()] {
        draw.as_holder(&public, "/own-seat").refused(404, "no_such_seat");
    }
    let seat = format!("/seats/{}", winner.commitment);
    for rest in ["", "/roster", "/transcript", "/record", &seat] {
        assert!(!draw.get(rest).ok().to_string().contains(code));
    }

    draw.crash_and_restart();
    let typed = json!({"code": format!("{}-{}", &code[..4], &code[4..]).to_lowercase()});
    draw.post("/claims", typed.clone()).refused(401, "wrong_token");
    let claim = draw.host_posts("/claims", typed).ok();
    assert_eq!((&claim["name"], &claim["prize"]), (&json!(winner.name), &json!("Cake")));
    draw.host_posts("/claims", json!({"code": "00000000"})).refused(404, "no_such_claim");
}

#[test]
fn terms_that_do_not_go_together_are_refused_with_the_reason() {
    let draw = Draw::create(json!({"title": "Format 1"}));
    let [dice, janken] = ["dice", "janken"].map(|kind| json!({"kind": kind}));
    let invited = |tickets: i64| json!([{"name": "Aoi", "tickets": tickets}, "Ben"]);
    for (mut request, words) in [
        (json!({"source": {"kind": "dice", "count": 7}}), "from 8 to 32"),
        (json!({"source": {"kind": "dice", "count": 33}}), "from 8 to 32"),
        (json!({"source": {"kind": "coins"}}), "unknown variant"),
        (json!({"source": {"kind": "drand", "delay_seconds": 2}}), "from 3 to 604800"),
        (json!({"source": {"kind": "drand"}, "closes_at": 1_000_000_000}), "next 1000 days"),
        (json!({"source": {"kind": "drand"}, "page_rolls": true}), "only with dice"),
        (json!({"source": dice, "closes_at": super::relay::now() + 60}), "only with drand"),
        (json!({"closes_at": super::relay::now() + 60}), "only with drand"),
        (json!({"source": dice, "mode": "classic"}), "cannot be \"classic\""),
        (json!({"source": dice, "seat_everyone": true}), "only with invite"),
        (json!({"source": janken, "invite": ["Aoi"], "seat_everyone": true}), "only dice or drand"),
        (json!({"source": janken, "invite": invited(2)}), "tickets go only with dice"),
        (json!({"mode": "classic"}), "unless the source is"),
        (json!({"source": dice, "invite": invited(0)}), "at least 1 ticket"),
        (json!({"source": dice, "invite": invited(-1)}), "invite[0]"),
        (json!({"source": dice, "invite": invited(5_000_000)}), "at most 5000000 tickets"),
        (json!({"source": dice, "invite": [{"name": ""}]}), "must not be empty"),
    ] {
        request["title"] = "Wrong".into();
        let message =
            draw.server.call("POST", "/api/draws", KEY, &request).refused(400, "bad_request");
        assert!(message.contains(words), "{message}");
    }
    draw.roll(ROLL).refused(409, "not_sealed");
    draw.as_holder("secret", "/own-seat").refused(409, "not_sealed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failing_disk_takes_no_value() {
    use rlimit::{INFINITY, Resource};

    let draw = Draw::create(json!({"title": "Disk", "source": {"kind": "dice"}}));
    draw.seated("Aoi", 1);
    draw.lock().ok();
    draw.server.limit(Resource::FSIZE, 0);
    draw.roll(ROLL).refused(503, "storage");
    draw.as_host("POST", "/call-off").refused(503, "storage");
    assert_eq!(draw.get("").ok()["phase"], "locked");
    draw.server.limit(Resource::FSIZE, INFINITY);
    draw.roll("1111111111").ok();
    assert_eq!(draw.verified()["value"], "1111111111");
}
