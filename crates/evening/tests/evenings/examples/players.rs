//! Who plays a further round.

use gunbai_evening::wire::RemarkKind::{Absent, Present};
use gunbai_evening::wire::SeatView;
use gunbai_evening::{Command, Refusal};
use serde_json::{from_value, json};

use super::party::{listed_party, open_party, prizes, sorted, throw_of};
use crate::server::Server;

/// Four have thrown for a cake, and these are their places.
fn after_one_round() -> (Server, Vec<u32>) {
    let mut party = open_party(json!({"prizes": prizes(&["Cake"])}));
    (1..=4).for_each(|guest| party.throw(1, guest).unwrap());
    let order = party.play(1);
    (party, order)
}

#[test]
fn everyone_includes_the_winners_whom_the_last_round_left_out() {
    let (mut party, order) = after_one_round();
    party.next(1, json!({"players": "except_winners", "carry_over": true})).unwrap();
    assert_eq!(sorted(&party.play(2)), sorted(&order[1..]));
    party.next(2, json!({"players": "everyone", "carry_over": true})).unwrap();
    assert_eq!(sorted(&party.play(3)), [1, 2, 3, 4]);
}

#[test]
fn a_limit_to_one_department_lasts_one_round() {
    let guest = |name, department| json!({"name": name, "columns": {"Department": department}});
    let mut party = open_party(json!({
        "invite": [guest("Aoi", "Sales"), guest("Ben", "Works"), guest("Cho", "Sales")],
        "seat_everyone": true,
        "only": {"column": "Department", "value": "Sales"},
    }));
    assert_eq!(sorted(&party.play(1)), [1, 3]);
    party.next(1, json!({})).unwrap();
    assert_eq!(sorted(&party.play(2)), [1, 2, 3]);
}

#[test]
fn nobody_wins_a_round_that_was_dealt_into_teams() {
    let mut party = listed_party(4, json!({}));
    let first = party.play(1)[0];
    let has_won = |party: &Server| matches!(party.phone(1, first), Ok(SeatView::Done { result, .. }) if result.won);
    assert!(has_won(&party));
    party.execute(1, Command::DealTeams(from_value(json!({"count": 2})).unwrap())).unwrap();
    assert!(!has_won(&party));
    party.next(1, json!({"players": "except_winners"})).unwrap();
    assert_eq!(sorted(&party.play(2)), [1, 2, 3, 4]);
}

#[test]
fn undoing_an_absence_lets_the_reserve_back_into_the_open_round() {
    let (mut party, order) = after_one_round();
    let (winner, reserve) = (order[0], order[1]);
    party.next(1, json!({"players": "except_winners"})).unwrap();
    party.throw(2, reserve).unwrap();
    party.mark(1, winner, Absent);
    assert!(matches!(party.phone(2, reserve), Err(Refusal::NotInRound)));
    party.mark(1, winner, Present);
    assert!(matches!(party.phone(2, reserve), Ok(SeatView::Open { .. })));
    party.play(2);
    assert!(matches!(party.phone(2, reserve), Ok(SeatView::Done { result, .. }) if result.won));
}

#[test]
fn a_removed_seat_is_not_carried_over_again() {
    let (mut party, _) = after_one_round();
    party.next(1, json!({"carry_over": true})).unwrap();
    party.throw(2, 3).unwrap();
    party.execute(2, Command::RemoveSeat(party.commitment(2, &throw_of(3)))).unwrap();
    party.play(2);
    assert_eq!(party.seated(2), [1, 2, 4]);
    assert_eq!(party.round(2).record().unwrap().turnout.unwrap().removed, 1);
}

#[test]
fn those_who_went_home_play_only_if_the_host_asks() {
    let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"])}));
    let order = party.play(1);
    party.mark(1, order[0], Absent);
    party.next(1, json!({})).unwrap();
    assert_eq!(party.round(2).list_summary().turnout.gone_home, 1);
    assert_eq!(sorted(&party.play(2)), sorted(&order[1..]));
    party.next(2, json!({"with_absent": true})).unwrap();
    assert_eq!(sorted(&party.play(3)), [1, 2, 3, 4]);
}

#[test]
fn a_further_round_follows_the_latest_round_and_not_a_late_tie_break() {
    let mut party = listed_party(3, json!({"hands": 3, "prizes": prizes(&["Cake"])}));
    party.play_for(1, |_, places| places == [1, 1, 3]);
    party.next(1, json!({"title": "Second", "prizes": prizes(&["Wine"])})).unwrap();
    party.next(1, json!({"players": "tied"})).unwrap();
    party.play(3);
    party.play(2);
    party.next(3, json!({})).unwrap();
    let draw = party.round(4).draw_view();
    assert_eq!((draw.title.as_str(), draw.prizes[0].label.as_str()), ("Second", "Wine"));
}
