//! Each prize has one holder, through absences, tie-breaks, deletions and restarts.

#[path = "../../../../draw/tests/evening/model.rs"]
mod model;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use self::model::Evening;
use super::harness::{Draw, Player};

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
fn whoever_wins_by_an_absence_leaves_an_open_round_for_all_but_winners() {
    let mut first = classic(&["TV"], "replace");
    let [ann, ..] = first.play([("Ann", 3), ("Ben", 2), ("Cy", 1)]);
    let mut second = first.again(json!({"players": "except_winners"}));
    let ben = second.holder("Ben", "Ben", 1);
    second.join(&ben).ok();
    first.remark(&ann, "absent").ok();
    first.crash_and_restart();
    second.server = first.server.clone();
    second.poll(&ben, "open").refused(403, "not_in_round");
    assert_eq!(second.admitted(&["Ann", "Ben", "Cy"]), ["Ann", "Cy"]);
}

#[test]
fn random_evenings_give_the_models_awards_on_every_route() {
    let mut rng = SmallRng::seed_from_u64(1);
    let names = ["A", "B", "C", "D", "E", "F", "G"];
    for replaces in [true, false].repeat(3) {
        let labels = &["TV", "Wine", "Mug", "Pen", "Gum"][..rng.random_range(2..=5)];
        let mut first = classic(labels, if replaces { "replace" } else { "move_up" });
        let players = first.play(names.map(|name| (name, rng.random_range(1..4))));
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let ranking = first.get("/transcript").ok()["ranking"].take();
        let drawn = ranking
            .as_array()
            .unwrap()
            .iter()
            .map(|row| (number(&row["seat"]), number(&row["place"])));
        let prizes = labels.iter().map(|&label| label.into()).collect();
        let mut evening = Evening {
            drawn: drawn.collect(),
            prizes,
            tie_breaks: vec![],
            remarks: vec![],
            replaces,
        };
        let mut replays: Vec<(Draw, Vec<Player>)> = Vec::new();

        for _ in 0..25 {
            let (seat, place) = evening.drawn[rng.random_range(0..names.len())];
            let tied =
                evening.drawn.iter().filter(|row| row.1 == place && !evening.is_absent(row.0));
            let mut tied: Vec<usize> = tied.map(|row| row.0).collect();
            match rng.random_range(0..10) {
                0..3 if tied.len() > 1 => {
                    let replay = first.again(json!({"players": "tied", "place": place}));
                    tied.shuffle(&mut rng);
                    tied.truncate(rng.random_range(1..=tied.len()));
                    let throws =
                        tied.iter().zip((0..9).rev()).map(|(&seat, hand)| (names[seat], hand));
                    let seated = replay.play_all(throws);
                    replays.push((replay, seated));
                    evening.tie_breaks.push((place, tied));
                }
                3 if !replays.is_empty() => {
                    let at = rng.random_range(0..replays.len());
                    replays.remove(at).0.as_host("DELETE", "").ok();
                    evening.tie_breaks.remove(at);
                }
                4 => {
                    first.crash_and_restart();
                    replays.iter_mut().for_each(|(replay, _)| replay.server = first.server.clone());
                }
                _ => {
                    let is_absent = rng.random_bool(0.6);
                    let in_a_replay = replays.iter().find_map(|(replay, seated)| {
                        Some((replay, seated.iter().find(|player| player.name == names[seat])?))
                    });
                    let (round, player) =
                        in_a_replay.filter(|_| rng.random()).unwrap_or((&first, &players[seat]));
                    round.remark(player, if is_absent { "absent" } else { "present" }).ok();
                    evening.remarks.push((seat, is_absent));
                }
            }
            let expected = evening.awards();
            let shown: Vec<_> =
                expected.iter().map(|(label, seat)| format!("{label}: {}", names[*seat])).collect();
            assert_eq!(holders(&first), shown);
            let own = expected.iter().find(|award| award.1 == seat).map(|award| &award.0);
            assert_eq!(first.poll(&players[seat], "locked").ok()["prize"], json!(own));
        }
    }
}
