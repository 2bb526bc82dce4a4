//! A room never needs its starter: from any state, a few players can bring a game to its end.
//!
//! They play in a copy of the room, and go by nothing but its view. Everyone else does nothing.

use gunbai_evening::Actor;
use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Phase, PlayerState, Players, RoomAct, RoomPerson, RoomView};

use super::table::Table;
use crate::act::RoundId;
use crate::model::room::Room;
use crate::random::reached::Reached;
use crate::server::{Secret, Server};

/// With three hands, four players stand off less than half of the time.
const MOST_THROWS: usize = 60;

struct Player {
    number: PersonNumber,
    pass: String,
}

pub fn check(room: &Room, original: &Server, table: &mut Table, reached: &mut Reached) {
    let mut server = Server::empty();
    (server.lines, server.now) = (original.lines.clone(), original.now);
    server.series = server.load();
    let players = gather(room, &mut server, table);
    let actor = || Actor::Pass(players[0].pass.clone());

    for throws in 1..=MOST_THROWS {
        let before = server.room(None);
        let round = before.round.round as RoundId;
        if before.round.phase == Phase::Open {
            throw(&mut server, round, &players, table);
        }
        let window = server.room(None).opening_ms_left;
        server.wait(window.unwrap_or(0));

        let after = server.room(None);
        if after.people.iter().any(|person| tally(&after, person) > tally(&before, person)) {
            assert!(!after.is_replay_due, "a game was counted before its end");
            return reached.note("a game settled in many throws without the starter", throws > 5);
        }
        server.act(round, actor(), RoomAct::Continue).expect("a player can go on");
        // Every phone continues by itself when a replay is due, so this is what stops a loop.
        let next = server.room(None);
        assert_eq!(next.round.round, after.round.round + 1, "no round followed");
        assert!(next.round.phase == Phase::Open && !next.is_replay_due, "a round ended unplayed");
    }
    panic!("{MOST_THROWS} throws settled no game");
}

fn tally(view: &RoomView, person: &RoomPerson) -> u32 {
    let shown = view.people.iter().find(|shown| shown.number == person.number);
    shown.map_or(u32::MAX, |shown| shown.wins + shown.losses)
}

/// Two to four who are present and whom the starter has not barred, or else newcomers.
fn gather(room: &Room, server: &mut Server, table: &mut Table) -> Vec<Player> {
    let (evening, awards) = (&room.evening, room.evening.awards());
    let bars_winners = room.latest().players == Players::ExceptWinners;
    let can_play = |&person: &_| {
        let is_barred = evening.has_gone_home(person) || bars_winners && awards.is_winner(person);
        room.is_in(person) && room.has_pass(person) && !is_barred
    };
    let present = table.some_of(evening.numbers().filter(can_play).collect(), 2..=4);
    let mut passes: Vec<_> = present.iter().map(|&one| evening.person(one).pass.clone()).collect();
    passes.extend((passes.len()..2).map(|nth| format!("newcomer {nth}")));
    let enter = |pass: String| {
        let enter = RoomAct::Enter { name: pass.parse().unwrap() };
        server.act(1, Actor::Pass(pass.clone()), enter).expect("a player can enter");
        Player { number: server.room(Some(&pass)).you.unwrap(), pass }
    };
    passes.into_iter().map(enter).collect()
}

/// Hands that were thrown before the copy was made never open.
fn throw(server: &mut Server, round: RoundId, players: &[Player], table: &mut Table) {
    let (view, mut secrets, mut without) = (server.room(None), Vec::new(), Vec::new());
    for person in view.people.iter().filter(|person| person.state == PlayerState::Choosing) {
        let Some(player) = players.iter().find(|player| player.number == person.number) else {
            without.push(person.number);
            continue;
        };
        let secret = Secret::new(server.round(round), person.name.as_str(), table.salt());
        server.execute(round, secret.join(Some(&player.pass))).expect("a player can throw");
        secrets.push(secret);
    }
    server.wait(server.room(None).patience_ms_left);
    let actor = Actor::Pass(players[0].pass.clone());
    server.act(round, actor, RoomAct::Start { without }).expect("a player can start");
    for secret in secrets {
        server.execute(round, secret.open()).expect("a player can open");
    }
}
