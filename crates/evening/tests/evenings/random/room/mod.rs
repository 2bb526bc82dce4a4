//! Random janken rooms, in which the crate is compared with the model after every act.

mod compare;
mod liveness;
mod reached;
mod requests;
mod table;

use serde_json::json;

use self::requests::Phones;
use self::table::Table;
use super::reached::Reached;
use super::{Story, assert_agree, run};
use crate::act::Act;
use crate::model::room::Room;
use crate::room_act::RoomAct;
use crate::server::{Server, id};

const ROOMS: u64 = 350;
/// Enough for several games, and their replays.
const ACTS: usize = 150;

#[test]
fn random_rooms_go_as_the_model_says() {
    run(ROOMS, &reached::REFUSALS, play);
}

fn play(seed: u64, story: &mut Story<RoomAct>, reached: &mut Reached) {
    let (mut table, mut phones) = (Table::new(seed), Phones::default());
    let (plan, acts) = (table.plan(), &mut story.acts);
    story.plan = format!("{plan:?}");
    let settings = json!({"hands": plan.hands, "decides": plan.decides});
    let (mut room, mut server) = (Room::new(&plan), Server::open_room(settings, plan.is_public));
    for _ in 0..plan.guests {
        let enter = table.newcomer(1);
        assert_agree(&phones.send(&mut server, &enter), room.apply(&enter), reached);
    }
    for turn in 1..=ACTS {
        let repeat = acts.last().filter(|_| table.chance(8));
        let is_repeat = repeat.is_some();
        acts.push(repeat.cloned().unwrap_or_else(|| table.act(&room)));
        let act = acts.last().unwrap();

        let (seq, changes) = (server.series.seq, room.changes);
        reached::note_before(reached, act, &room);
        let reply = phones.send(&mut server, act);
        assert_agree(&reply, room.apply(act), reached);
        let has_written = server.series.seq != seq;
        assert_eq!(has_written, room.changes != changes, "did the act change anything?");
        let is_time = matches!(act, RoomAct::Ordinary(Act::Wait { .. }));
        assert!(!has_written || !is_repeat || is_time, "a repeat wrote something");
        assert!(server.lines.iter().all(|line| line.log == id(1)), "the room has a second log");
        if room.is_deleted() {
            assert!(server.lines.is_empty() && server.series.rounds().next().is_none());
            assert!(server.series.trace().is_none() && server.series.dropped_rounds().is_empty());
            return reached.note("a deletion", true);
        }

        compare::compare(&room, &server, table.anyone(&room));
        if has_written {
            reached::note_after(reached, act, &room);
        }
        if turn == ACTS || table.chance(1) {
            liveness::check(&room, &server, &mut table, reached);
        }
    }
}
