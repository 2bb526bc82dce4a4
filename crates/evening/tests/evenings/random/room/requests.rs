//! Each act in a room as the request that the crate is given.

use std::collections::HashMap;

use gunbai_evening::wire::{self, Numeral, Phase, RoomSettings};
use gunbai_evening::{Actor, Command, Refusal};
use serde_json::{Value, from_value, json};

use crate::act::{Act, RoundId, Throw};
use crate::random::{reload, requests};
use crate::room_act::{By, Foreign, NO_PASS, RoomAct};
use crate::server::{Secret, Server, fresh};

/// Each throw by its salt, as it was first made. The hands may have changed since.
#[derive(Default)]
pub struct Phones(HashMap<u64, Secret>);

impl Phones {
    pub fn send(&mut self, server: &mut Server, act: &RoomAct) -> Result<(), Refusal> {
        let new = server.series.rounds().count() as RoundId + 1;
        let in_room = |by: &By, act| match by {
            By::Starter => Command::InRoom(Actor::Starter, act),
            By::Pass(pass) => Command::InRoom(Actor::Pass(pass.clone()), act),
        };
        let (round, command) = match *act {
            RoomAct::Enter { round, ref pass, ref name } => {
                let enter = wire::RoomAct::Enter { name: name.parse().unwrap() };
                (round, in_room(&By::Pass(pass.clone()), enter))
            }
            RoomAct::Leave(round, ref by, person) => {
                (round, in_room(by, wire::RoomAct::Leave { person }))
            }
            RoomAct::Start(round, ref by, ref without) => {
                (round, in_room(by, wire::RoomAct::Start { without: without.clone() }))
            }
            RoomAct::Continue(round, ref by) => (round, in_room(by, wire::RoomAct::Continue)),
            RoomAct::Change { round, ref by, hands, decides } => {
                let settings = RoomSettings { hands: hands.map(Numeral::Number), decides };
                (round, in_room(by, wire::RoomAct::Change { settings }))
            }
            RoomAct::Open(round, ref throw) => (round, self.secret(server, round, throw).open()),
            RoomAct::Ordinary(Act::Throw(round, ref throw)) => {
                let pass = Some(&*throw.pass).filter(|pass| !pass.starts_with(NO_PASS));
                (round, self.secret(server, round, throw).join(pass))
            }
            RoomAct::Ordinary(Act::RemoveSeat(round, ref throw)) => {
                (round, Command::RemoveSeat(self.secret(server, round, throw).commitment))
            }
            RoomAct::Ordinary(ref act) => return requests::send(server, act, new),
            RoomAct::Foreign(round, what) => (round, foreign(what, new)),
            RoomAct::Restart { millis } => {
                restart(server, millis);
                return Ok(());
            }
        };
        server.execute(round, command)
    }

    fn secret(&mut self, server: &Server, round: RoundId, throw: &Throw) -> &Secret {
        let make = || Secret::new(server.round(round), &throw.name, throw.salt);
        self.0.entry(throw.salt).or_insert_with(make)
    }
}

fn restart(server: &mut Server, millis: u64) {
    // A locked throw is meant to look different afterwards, with its window full again.
    if server.series.rounds().all(|round| round.phase() != Phase::Locked) {
        reload::reload(server);
    }
    server.now.millis += millis;
    server.series = server.load();
    server.wait(0);
}

fn foreign(what: Foreign, new: RoundId) -> Command {
    let next = |wish: Value| Command::Next(from_value(wish).unwrap(), Box::new(fresh(new)));
    let prizes = json!({"prizes": [{"count": 1, "label": "Cake"}]});
    match what {
        Foreign::Prizes => next(prizes),
        Foreign::CorrectedPrizes => Command::Correct(from_value(prizes).unwrap()),
        Foreign::Dice => next(json!({"source": {"kind": "dice"}})),
        Foreign::Spin => next(json!({"mode": "spin"})),
        Foreign::Held => next(json!({"reveal": "held"})),
        Foreign::List => Command::Invite(from_value(json!(["Aoi"])).unwrap()),
        Foreign::Code => Command::GiveCode { person: 1, replaces: None },
    }
}
