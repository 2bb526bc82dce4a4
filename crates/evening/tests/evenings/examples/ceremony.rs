//! Announcing a held result.

use gunbai_evening::wire::RemarkKind::Absent;
use gunbai_evening::wire::{SeatView, Step};
use serde_json::json;

use super::party::{listed_party, prizes};
use crate::server::Server;

/// Longer than names roll for.
const PAUSE_MILLIS: u64 = 5000;

#[test]
fn a_phone_shows_a_passed_down_prize_only_once_the_screen_has() {
    let draw = json!({"prizes": prizes(&["Cake", "Pen"]), "absence": "move_up", "reveal": "held"});
    let mut party = listed_party(3, draw);
    let order = party.play(1);
    let shown = |party: &Server| match party.phone(1, order[1]).unwrap() {
        SeatView::Done { result, .. } => result.prize.map(|prize| prize.to_string()),
        _ => None,
    };
    // Each prize has two beats: the prize, and its winner.
    for _ in 0..4 {
        party.step(Step::Next);
        party.wait(PAUSE_MILLIS);
    }
    assert_eq!(shown(&party).as_deref(), Some("Pen"));
    party.mark(1, order[0], Absent);
    assert_eq!(shown(&party), None);
    party.step(Step::Reserve);
    assert_eq!(shown(&party), None);
    party.wait(PAUSE_MILLIS);
    assert_eq!(shown(&party).as_deref(), Some("Cake"));
}

#[test]
fn naming_winners_one_by_one_stores_the_same_for_each() {
    let bytes = |winners: u32| {
        let draw = json!({"prizes": [{"count": winners, "label": "Pen"}], "reveal": "held"});
        let mut party = listed_party(winners, draw);
        party.play(1);
        let before = party.lines.len();
        party.step(Step::Pace { one_by_one: Some(true), plays_itself: None });
        while party.round(1).is_held() {
            party.step(Step::Next);
            party.wait(PAUSE_MILLIS);
        }
        assert!(party.lines.len() - before > winners as usize);
        party.lines[before..].iter().map(|line| line.text.len()).sum::<usize>()
    };
    // The numbers in each line gain a digit, which is a few per cent.
    let (few, many) = (bytes(100), bytes(1000));
    assert!(many < 11 * few, "{few} bytes for 100 winners, and {many} for 1,000");
}
