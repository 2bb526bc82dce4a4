//! Holds the room's view against what the model predicts.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Decides, Phase, PlayerState, RoomView};

use crate::model::Standing;
use crate::model::room::{MOST_PLAYERS, PATIENCE, Room, WINDOW};
use crate::server::{Server, id};

/// As the phone of `you` sees it.
pub fn compare(room: &Room, server: &Server, you: Option<PersonNumber>) {
    let you = you.filter(|&person| room.has_pass(person));
    let view = server.room(you.map(|person| &*room.evening.person(person).pass));
    assert_eq!(view.you, you);
    assert_eq!(view.code, server.round(1).rules.code, "the room's code changed");
    assert!(view.people.iter().filter(|person| person.is_in).count() <= MOST_PLAYERS);
    latest_round(room, server, &view);
    games(room, &view);
    people(room, &view);
}

fn latest_round(room: &Room, server: &Server, view: &RoomView) {
    let (round, draw) = (room.latest(), &view.round);
    let notes = room.notes(round.id);
    assert_eq!((draw.id, draw.phase, draw.players), (id(round.id), round.phase, round.players));
    assert_eq!((&draw.hands, draw.decides), (&notes.hands.to_string(), Some(notes.decides)));
    let tie_of = round.tie_of.map(|(behind, place)| (id(behind), place));
    assert_eq!(draw.tie_of.as_ref().map(|tie| (tie.id, tie.place)), tie_of, "the tie");
    assert_eq!(draw.seat_count, room.ready().len(), "the seats that count");

    let window = (round.phase == Phase::Locked).then(|| room.window_from + WINDOW - room.now);
    assert_eq!(view.opening_ms_left, window, "the window for opening");
    let patience = (room.happened_at + PATIENCE).saturating_sub(room.now);
    assert_eq!(view.patience_ms_left, patience, "the patience");

    let throw = server.round(round.id);
    let rows = throw.ranking().map_or(&[][..], |ranking| ranking.all()).iter();
    let drawn = rows.map(|row| Standing { person: throw.seats[row.seat].person, place: row.place });
    let mut drawn: Vec<_> = drawn.collect();
    // The order within a place means nothing.
    drawn.sort_by_key(|row| (row.place, row.person));
    assert_eq!(drawn, round.drawn, "the ranking");
}

fn games(room: &Room, view: &RoomView) {
    let games = room.games();
    assert_eq!(view.is_replay_due, room.game().is_replay_due(), "is a replay due?");
    let numbers: Vec<_> = view.games.iter().map(|game| game.number).collect();
    assert_eq!(numbers, Vec::from_iter(games.len().max(2) - 1..=games.len()), "the games shown");
    for shown in &view.games {
        let game = &games[shown.number - 1];
        assert_eq!((shown.decides, shown.throws.len()), (game.decides(), game.throws.len()));
        for (shown, round) in shown.throws.iter().zip(&game.throws) {
            assert_eq!((shown.id, shown.phase), (id(round.id), round.phase));
            let mut people: Vec<_> = round.roster.iter().map(|seat| seat.person).collect();
            assert_eq!(shown.people, people, "the people of round {}", round.id);
            let opened = &room.notes(round.id).opened;
            people.retain(|person| round.phase == Phase::Void && !opened.contains(person));
            assert_eq!(shown.unopened, people, "the unopened hands of round {}", round.id);
        }
    }
}

fn people(room: &Room, view: &RoomView) {
    let (mut winners, mut losers) = (Vec::new(), Vec::new());
    for game in room.games() {
        if game.decides() == Decides::Loser { &mut losers } else { &mut winners }
            .extend(game.named());
    }
    let (awaited, ready) = (room.awaited(), room.ready());
    let throws = || view.games.iter().flat_map(|game| &game.throws);
    let expected = room.evening.numbers().filter_map(|person| {
        let is_in = room.is_in(person);
        let is_shown =
            is_in || view.you == Some(person) || throws().any(|it| it.people.contains(&person));
        let state = match () {
            () if room.notes(room.latest().id).opened.contains(&person) => PlayerState::Opened,
            () if ready.contains(&person) => PlayerState::Ready,
            () if awaited.contains(&person) => PlayerState::Choosing,
            () => PlayerState::Watching,
        };
        let count = |named: &[_]| named.iter().filter(|&&other| other == person).count() as u32;
        let name = room.evening.name_of(person).filter(|_| is_shown)?;
        Some((person, name, is_in, state, count(&winners), count(&losers)))
    });
    let shown = view.people.iter();
    let shown =
        shown.map(|it| (it.number, it.name.as_str(), it.is_in, it.state, it.wins, it.losses));
    assert_eq!(shown.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "the people");
}
