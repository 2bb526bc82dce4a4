//! Janken rooms, and the countdown that a hall shares with them.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Phase, PlayerState, RemarkKind, RoomAct, Step};
use gunbai_evening::{Actor, Command, Refusal};
use serde_json::{Value, from_value, json};

use super::party::{open_party, throw_of};
use crate::act::RoundId;
use crate::server::{Secret, Server};

/// Each beats the one before it.
const ROCK: u64 = 0;
const PAPER: u64 = 1;
const SCISSORS: u64 = 2;

/// A public one, with three hands.
fn room_of(guests: u32, decides: &str) -> Server {
    let mut room = Server::open_room(json!({"hands": 3, "decides": decides}), true);
    (1..=guests).for_each(|guest| room.enter(guest).unwrap());
    room
}

impl Server {
    fn latest(&self) -> RoundId {
        self.series.rounds().count() as RoundId
    }

    fn tap(&mut self, guest: PersonNumber, act: Value) -> Result<(), Refusal> {
        self.act(self.latest(), Actor::Pass(throw_of(guest).pass), from_value(act).unwrap())
    }

    fn enter(&mut self, guest: PersonNumber) -> Result<(), Refusal> {
        self.tap(guest, json!({"act": "enter", "name": throw_of(guest).name}))
    }

    fn go_on(&mut self) -> Result<(), Refusal> {
        self.act(self.latest(), Actor::Starter, RoomAct::Continue)
    }

    fn choose(&mut self, guest: PersonNumber, hand: u64) -> Result<Secret, Refusal> {
        let (round, throw) = (self.latest(), throw_of(guest));
        let secret = Secret::new(self.round(round), &throw.name, hand);
        self.execute(round, secret.join(Some(&throw.pass))).map(|()| secret)
    }

    /// Those guests throw, the round is locked, and all of them open.
    fn show(&mut self, hands: &[(PersonNumber, u64)]) {
        let secrets: Vec<_> = hands.iter().map(|&(guest, hand)| self.choose(guest, hand)).collect();
        self.execute(self.latest(), Command::Lock).unwrap();
        for secret in secrets {
            self.execute(self.latest(), secret.unwrap().open()).unwrap();
        }
    }

    fn losses(&self) -> Vec<u32> {
        self.room(None).people.iter().map(|person| person.losses).collect()
    }
}

#[test]
fn those_who_share_last_place_throw_again_until_one_pays() {
    let mut room = room_of(3, "loser");
    room.show(&[(1, PAPER), (2, ROCK), (3, ROCK)]);
    assert!(room.room(None).is_replay_due);
    room.go_on().unwrap();
    assert_eq!(room.room(None).people[0].state, PlayerState::Watching);
    room.show(&[(2, SCISSORS), (3, SCISSORS)]);
    assert_eq!(room.losses(), [0, 0, 0]);
    room.go_on().unwrap();
    room.show(&[(2, SCISSORS), (3, ROCK)]);
    assert_eq!((room.losses(), room.room(None).is_replay_due), (vec![0, 1, 0], false));
}

#[test]
fn walking_out_of_a_tie_break_is_losing_it() {
    let mut room = room_of(3, "loser");
    room.show(&[(1, PAPER), (2, ROCK), (3, ROCK)]);
    room.go_on().unwrap();
    let secret = room.choose(2, ROCK).unwrap();
    let without_3 = json!({"act": "start", "without": [3]});
    room.wait(29_999);
    assert!(matches!(room.tap(2, without_3.clone()), Err(Refusal::NotReady)));
    room.wait(1);
    room.tap(2, without_3).unwrap();
    room.execute(2, secret.open()).unwrap();
    room.enter(3).unwrap();
    assert_eq!((room.losses(), room.room(None).is_replay_due), (vec![0, 0, 1], false));
}

#[test]
fn no_result_stands_if_a_hand_does_not_open() {
    let mut room = room_of(3, "winner");
    let secrets = [1, 2, 3].map(|guest| room.choose(guest, guest.into()).unwrap());
    room.tap(1, json!({"act": "start", "without": []})).unwrap();
    room.execute(1, secrets[0].open()).unwrap();
    room.execute(1, secrets[2].open()).unwrap();
    room.wait(15_000);
    room.go_on().unwrap();
    let [void, replay] = &room.room(None).games[0].throws[..] else { panic!() };
    assert_eq!((void.phase, &*void.unopened, replay.phase), (Phase::Void, &[2][..], Phase::Open));
}

#[test]
fn not_even_the_starter_can_bring_in_more_than_a_hundred() {
    let mut room = room_of(100, "loser");
    assert!(matches!(room.enter(101), Err(Refusal::DrawFull)));
    room.tap(1, json!({"act": "leave", "person": 1})).unwrap();
    room.enter(101).unwrap();
    assert!(matches!(room.enter(1), Err(Refusal::DrawFull)));
    let back = Command::ChangePerson(1, from_value(json!({"removed": false})).unwrap());
    assert!(matches!(room.execute(1, back), Err(Refusal::DrawFull)));
}

#[test]
fn only_a_public_room_ends_after_two_hundred_throws() {
    for is_public in [true, false] {
        let mut room = Server::open_room(json!({"hands": 3}), is_public);
        room.show(&[(1, ROCK), (2, PAPER)]);
        for _ in 1..200 {
            room.go_on().unwrap();
            room.show(&[(1, ROCK), (2, PAPER)]);
        }
        assert_eq!(matches!(room.go_on(), Err(Refusal::RoomUsedUp)), is_public);
        assert_eq!(matches!(room.next(200, json!({})), Err(Refusal::RoomUsedUp)), is_public);
    }
}

#[test]
fn a_public_room_that_has_stored_its_fill_can_still_be_erased() {
    let mut room = room_of(1, "loser");
    let rename =
        |room: &mut Server, nth| room.tap(1, json!({"act": "enter", "name": format!("{nth:060}")}));
    let refusal = (0..30_000).find_map(|nth| rename(&mut room, nth).err());
    assert!(matches!(refusal, Some(Refusal::RoomUsedUp)));
    let stored: usize = room.lines.iter().map(|line| line.text.len()).sum();
    assert!((2 << 20..(2 << 20) + 200).contains(&stored));
    room.series = room.load();
    assert!(matches!(room.enter(2), Err(Refusal::RoomUsedUp)));
    room.execute(1, Command::Delete { with_later: true }).unwrap();
    assert!(room.lines.is_empty());
}

#[test]
fn all_phones_count_down_from_the_last_opening() {
    let mut room = room_of(2, "winner");
    assert_eq!(room.room(None).countdown_ms_left, 0);
    assert!(room.round(1).showdown(room.now).is_none());
    room.wait(5000);
    room.show(&[(1, ROCK), (2, PAPER)]);
    for (millis, left) in [(0, 3200), (1200, 2000), (2001, 0)] {
        room.wait(millis);
        room.series = room.load();
        assert_eq!(room.room(None).countdown_ms_left, left);
        assert_eq!(room.round(1).showdown(room.now).unwrap().countdown_ms_left, left);
    }
}

#[test]
fn a_halls_showdown_names_no_winner_who_is_held_or_hidden() {
    let winner =
        |hall: &Server| json!(hall.round(hall.latest()).showdown(hall.now).unwrap().winner);
    let janken = json!({"kind": "janken"});
    let mut hall =
        open_party(json!({"hands": 3, "source": janken, "mode": "classic", "reveal": "held"}));
    hall.show(&[(1, ROCK), (2, PAPER), (3, ROCK)]);
    assert_eq!(winner(&hall), Value::Null);
    hall.step(Step::End);
    assert_eq!(winner(&hall), json!({"name": "Guest 2", "hand": "1", "shared_with": 0}));
    hall.mark(1, 2, RemarkKind::Hidden);
    assert_eq!(winner(&hall), json!({"name": null, "hand": "1", "shared_with": 0}));

    // Nobody wins a stand-off.
    hall.next(1, json!({"reveal": "at_once"})).unwrap();
    hall.show(&[(1, ROCK), (2, PAPER), (3, SCISSORS)]);
    assert_eq!(winner(&hall), Value::Null);
}
