//! Where prizes go after absences and removals.

use gunbai_evening::Command;
use gunbai_evening::wire::RemarkKind::{Absent, Present};
use serde_json::json;

use super::party::{listed_party, prizes};

#[test]
fn a_prize_never_passes_to_someone_who_was_removed() {
    for absence in ["replace", "move_up"] {
        let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"]), "absence": absence}));
        let order = party.play(1);
        party.set_removed(order[1], true);
        party.mark(1, order[0], Absent);
        assert_eq!(party.winners(1), [order[2]], "under {absence}");
    }
}

#[test]
fn a_removed_winner_keeps_just_the_prize_that_they_hold() {
    let draw = json!({"prizes": prizes(&["Cake", "Wine", "Pen"]), "absence": "move_up"});
    let mut party = listed_party(4, draw);
    let order = party.play(1);
    party.set_removed(order[1], true);
    party.mark(1, order[0], Absent);
    assert_eq!(party.winners(1), [order[2], order[1], order[3]]);
}

#[test]
fn removing_a_reserve_writes_nothing_into_a_finished_round() {
    let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"])}));
    let order = party.play(1);
    party.set_removed(order[1], true);
    party.set_removed(order[1], false);
    let record = party.round(1).record().unwrap();
    assert!(record.absent.is_empty() && record.remarks.is_empty());
    party.mark(1, order[0], Absent);
    assert_eq!(party.winners(1), [order[1]]);
}

#[test]
fn an_absence_just_after_the_next_lock_gives_nobody_two_prizes() {
    let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"])}));
    let order = party.play(1);
    party.next(1, json!({"players": "except_winners"})).unwrap();
    party.execute(2, Command::Lock).unwrap();
    party.mark(1, order[0], Absent);
    let second = party.play_for(2, |people, _| people[0] == order[1]);
    assert_eq!((party.winners(1), party.winners(2)), (vec![order[1]], vec![second[1]]));
}

#[test]
fn a_free_prize_passes_over_the_winner_of_a_later_round_for_all_but_winners() {
    let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"])}));
    let order = party.play(1);
    party.next(1, json!({"players": "except_winners"})).unwrap();
    party.play_for(2, |people, _| people[0] == order[1]);
    party.mark(1, order[0], Absent);
    assert_eq!((party.winners(1), party.winners(2)), (vec![order[2]], vec![order[1]]));
}

#[test]
fn an_absence_in_one_round_moves_no_winner_of_another() {
    let draw = json!({"prizes": prizes(&["Cake", "Wine", "Pen"]), "absence": "move_up"});
    let mut party = listed_party(4, draw);
    let [a, b, c, d] = party.play(1)[..] else { panic!() };
    party.mark(1, b, Absent);
    party.next(1, json!({"players": "except_winners", "with_absent": true})).unwrap();
    assert_eq!(party.play(2), [b]);
    party.mark(1, a, Absent);
    party.mark(1, b, Present);
    assert_eq!(party.winners(1), [c, d]);
}

#[test]
fn an_absent_winner_of_a_later_round_is_passed_over_and_can_take_their_prize_back() {
    let mut party = listed_party(4, json!({"prizes": prizes(&["Cake"])}));
    let order = party.play(1);
    party.next(1, json!({"players": "except_winners"})).unwrap();
    party.play_for(2, |people, _| people[0] == order[1]);
    party.mark(2, order[1], Absent);
    party.mark(1, order[0], Absent);
    assert!(!party.winners(1).contains(&order[1]));
    party.mark(2, order[1], Present);
    assert_eq!(party.winners(2), [order[1]]);
}
