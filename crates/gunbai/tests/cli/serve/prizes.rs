//! Each prize has one holder, through absences, tie-breaks, deletions and restarts.

use serde_json::{Value, json};

use super::harness::Draw;

/// A classic draw, in which a higher hand wins. Each player's pass is their name.
pub fn classic(labels: &[&str], absence: &str) -> Draw {
    let prizes: Value = labels.iter().map(|label| json!({"count": 1, "label": label})).collect();
    let mut request = json!({"title": "Party", "mode": "classic", "opening_seconds": 5});
    (request["prizes"], request["absence"]) = (prizes, absence.into());
    Draw::create(request)
}

/// As `TV: Ann`, best first.
pub fn holders(draw: &Draw) -> Vec<String> {
    let (awards, seats) = (draw.get("/awards").ok(), draw.get("/transcript").ok()["seats"].take());
    let show = |award: &Value| {
        let name = &seats[award["seat"].as_u64().unwrap() as usize]["name"];
        format!("{}: {}", award["label"].as_str().unwrap(), name.as_str().unwrap())
    };
    awards["awards"].as_array().unwrap().iter().map(show).collect()
}

fn tie_break(draw: &Draw) -> Draw {
    draw.again(json!({"players": "tied"}))
}

#[test]
fn an_absence_above_a_tie_break_loses_no_prize() {
    for (absence, expected) in
        [("move_up", ["TV: Cy", "Wine: Ben"]), ("replace", ["TV: Ben", "Wine: Cy"])]
    {
        let first = classic(&["TV", "Wine"], absence);
        let [ann, ..] = first.play([("Ann", 3), ("Ben", 2), ("Cy", 2)]);
        let replay = tie_break(&first);
        replay.play([("Ben", 1), ("Cy", 2)]);
        assert_eq!(holders(&first), ["TV: Ann", "Wine: Cy"]);
        assert_eq!(holders(&replay), [""; 0]);
        first.remark(&ann, "absent").ok();
        assert_eq!(holders(&first), expected);
    }
}

#[test]
fn an_absence_in_a_round_or_in_its_tie_break_is_one_absence() {
    let first = classic(&["TV", "Wine", "Mug"], "move_up");
    let [_, ben, ..] = first.play([("Ann", 3), ("Ben", 3), ("Cy", 2), ("Dee", 1)]);
    let replay = tie_break(&first);
    let [ann_again, ben_again] = replay.play([("Ann", 2), ("Ben", 1)]);
    first.remark(&ben, "absent").ok();
    assert_eq!(holders(&first), ["TV: Ann", "Wine: Cy", "Mug: Dee"]);
    assert_eq!(replay.poll(&ben_again, "locked").ok()["prize"], Value::Null);

    replay.remark(&ben_again, "present").ok();
    replay.remark(&ann_again, "absent").ok();
    assert_eq!(holders(&first), ["TV: Ben", "Wine: Cy", "Mug: Dee"]);
    replay.as_host("DELETE", "").ok();
    assert_eq!(holders(&first), ["TV: Ben", "Wine: Cy", "Mug: Dee"]);
}

#[test]
fn a_tie_break_that_is_void_leaves_the_lot_and_whoever_sits_one_out_goes_last() {
    let first = classic(&["TV", "Wine"], "replace");
    first.play([("Ann", 3), ("Ben", 3), ("Cy", 2)]);
    let by_lot = holders(&first);
    let void = tie_break(&first);
    let loser = by_lot[1].trim_start_matches("Wine: ");
    void.join(&void.holder(loser, loser, 1)).ok();
    void.lock().ok();
    void.reaches("void");
    assert_eq!(holders(&first), by_lot);
    let others = void.again(json!({"players": "except_winners"}));
    assert_eq!(others.admitted(&["Ann", "Ben", "Cy"]), ["Cy"]);
    assert_eq!(others.get("").ok()["prizes"], first.get("").ok()["prizes"]);
    others.as_host("DELETE", "").ok();

    tie_break(&first).play([(loser, 1)]);
    assert_eq!(holders(&first), [by_lot[1].replace("Wine", "TV"), by_lot[0].replace("TV", "Wine")]);
}

#[test]
fn the_absent_do_not_play_a_tie_break() {
    let first = classic(&["TV"], "replace");
    let [ann, ben, _] = first.play([("Ann", 1), ("Ben", 1), ("Cy", 1)]);
    first.remark(&ann, "absent").ok();
    let replay = tie_break(&first);
    assert_eq!(replay.admitted(&["Ann", "Ben", "Cy"]), ["Ben", "Cy"]);
    replay.as_host("DELETE", "").ok();
    first.remark(&ben, "absent").ok();
    first.host_posts("/next", json!({"players": "tied"})).refused(409, "no_tie");
}

#[test]
fn every_tie_can_be_replayed_in_any_order_and_says_whether_it_decides_anything() {
    let first = classic(&["TV", "Wine", "Mug"], "replace");
    first.play([("A", 3), ("B", 3), ("C", 2), ("D", 2), ("E", 1), ("F", 1)]);
    let ties = first.get("/record").ok()["ties"].take();
    let decides: Vec<_> = ties.as_array().unwrap().iter().map(|tie| &tie["decides"]).collect();
    assert_eq!(decides, [true, true, false]);

    let (third, top) = (first.again(json!({"players": "tied", "place": 3})), tie_break(&first));
    first
        .host_posts("/next", json!({"players": "tied", "place": 3}))
        .refused(409, "not_latest_round");
    top.play([("A", 1), ("B", 1)]);
    first.host_posts("/next", json!({})).refused(409, "not_latest_round");
    third.play([("C", 1), ("D", 2)]);
    tie_break(&top).play([("A", 1), ("B", 2)]);
    assert_eq!(holders(&first), ["TV: B", "Wine: A", "Mug: D"]);
    top.as_host("DELETE", "").refused(409, "not_latest_round");
    third.as_host("DELETE", "").ok();
    assert_eq!(first.again(json!({"players": "except_winners"})).admitted(&["A", "B", "E"]), ["E"]);
}

#[test]
fn under_replace_one_absence_moves_one_of_thirteen_prizes() {
    let labels: Vec<String> = (1..=13).map(|number| format!("P{number}")).collect();
    let draw = classic(&labels.iter().map(|label| &**label).collect::<Vec<_>>(), "replace");
    let names: [String; 15] = std::array::from_fn(|at| format!("N{at}"));
    let players = draw.play::<15>(std::array::from_fn(|at| (&*names[at], 100 - at as u64)));
    let mut expected = holders(&draw);
    draw.remark(&players[0], "absent").ok();
    expected[0] = "P1: N13".into();
    assert_eq!(holders(&draw), expected);
    assert_eq!(draw.poll(&players[14], "locked").ok()["reserve"], 1);
}

#[test]
fn whoever_wins_by_an_absence_is_out_of_a_round_for_all_but_winners_until_that_is_undone() {
    let mut first = classic(&["TV"], "replace");
    let [ann, ..] = first.play([("Ann", 3), ("Ben", 2), ("Cy", 1)]);
    let mut second = first.again(json!({"players": "except_winners"}));
    let ben = second.holder("Ben", "Ben", 1);
    second.join(&ben).ok();
    first.remark(&ann, "absent").ok();
    first.crash_and_restart();
    second.server = first.server.clone();
    second.poll(&ben, "open").refused(403, "not_in_round");
    assert_eq!(second.admitted(&["Ann", "Ben", "Cy"]), ["Cy"]);
    assert_eq!(second.get("").ok()["seat_count"], 0);
    first.remark(&ann, "present").ok();
    second.lock().ok();
    assert_eq!(second.poll(&ben, "open").ok()["seat"], 0);
}
