//! The load generator for strangers, who make a server do all the work that public rooms allow.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gunbai_draw::{DrawId, Hands, Label, Mode, Opening, Terms};
use serde_json::json;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::Client;
use super::crowd::parse;

pub const CONNECTIONS: usize = 256;
/// More would only wait in the same line, and take longer to fill.
pub const FULL_ROOMS: usize = 8;
/// With the full ones, these are more than the server keeps in memory.
pub const SMALL_ROOMS: usize = 64;
const PLAYERS: usize = 100;

#[derive(Clone, Copy)]
pub enum Flood {
    /// For comparison: what any server can be sent, with rooms or without.
    Pings,
    Writes,
    /// Of a few full rooms, which stay in memory.
    Views,
    /// Of every room in turn, so that each has to be loaded again.
    Transcripts,
    /// Each deletion empties the write-ahead log.
    OpeningAndDeleting,
    /// A quarter of the connections for each of the four above.
    Everything,
}

struct Room {
    /// Of its rounds, oldest first.
    ids: Vec<DrawId>,
    token: String,
}

pub struct Strangers {
    server: SocketAddr,
    /// The full ones first.
    rooms: Vec<Room>,
}

impl Strangers {
    pub async fn move_in(server: SocketAddr) -> Result<Self> {
        let (mut client, mut filling) = (Client::connect(server).await?, JoinSet::new());
        let mut small = Vec::new();
        while filling.len() + small.len() < FULL_ROOMS + SMALL_ROOMS {
            match open(&mut client).await? {
                Some(room) if filling.len() < FULL_ROOMS => drop(filling.spawn(fill(server, room))),
                Some(room) => small.push(room),
                None => sleep(Duration::from_millis(250)).await,
            }
        }
        let rooms = filling.join_all().await.into_iter().chain(small.into_iter().map(Ok));
        Ok(Self { server, rooms: rooms.collect::<Result<_>>()? })
    }

    /// Every connection sends its next request as soon as it has a reply, until `stop` is dropped.
    pub async fn flood(self: Arc<Self>, flood: Flood, stop: oneshot::Receiver<()>) -> Result<()> {
        let mut lanes: JoinSet<_> =
            (0..CONNECTIONS).map(|lane| self.clone().keep_asking(flood, lane)).collect();
        _ = stop.await;
        // One that has ended has failed.
        lanes.try_join_next().unwrap_or(Ok(Ok(())))?
    }

    async fn keep_asking(self: Arc<Self>, flood: Flood, lane: usize) -> Result<()> {
        use Flood::*;
        let mut client = Client::connect(self.server).await?;
        let (flood, lane) = match flood {
            Everything => ([Writes, Views, Transcripts, OpeningAndDeleting][lane % 4], lane / 4),
            alone => (alone, lane),
        };
        for turn in 0usize.. {
            let (verb, path, token, body) = match flood {
                Pings | Everything => ("GET", "/api/ping".into(), String::new(), String::new()),
                Writes => {
                    let room = &self.rooms[FULL_ROOMS + lane % SMALL_ROOMS];
                    let body = json!({"expected": turn + 1}).to_string();
                    ("PATCH", path(room.ids[0], "/entry"), room.token.clone(), body)
                }
                Views => {
                    let room = &self.rooms[lane % FULL_ROOMS];
                    ("GET", path(room.ids[0], "/room"), String::new(), String::new())
                }
                Transcripts => {
                    // Neighbours ask for the same room, so that few rooms are in use at a time.
                    let room = &self.rooms[(turn + lane / 32) % self.rooms.len()];
                    let id = room.ids[lane % room.ids.len()];
                    ("GET", path(id, "/transcript"), String::new(), String::new())
                }
                OpeningAndDeleting => {
                    let Some(room) = open(&mut client).await? else { continue };
                    ("DELETE", path(room.ids[0], ""), room.token, String::new())
                }
            };
            let (status, reply) = client.send(verb, &path, &token, &body).await?;
            ensure!(matches!(status, 200 | 409), "{verb} {path}: {reply}");
        }
        Ok(())
    }
}

/// `None` if it has to wait.
async fn open(client: &mut Client) -> Result<Option<Room>> {
    let (status, reply) = client.send("POST", "/api/rooms", "", "").await?;
    if status == 429 {
        return Ok(None);
    }
    let created = parse(&reply)?;
    let text = |field| created[field].as_str().context("the room was not opened");
    Ok(Some(Room { ids: vec![text("id")?.parse()?], token: text("host_token")?.into() }))
}

/// Plays until it is used up. Nobody has a pass, so every throw adds people for the room to go through.
async fn fill(server: SocketAddr, mut room: Room) -> Result<Room> {
    let mut phones = Vec::new();
    for _ in 0..PLAYERS {
        phones.push(Client::connect(server).await?);
    }
    loop {
        let (id, name): (_, Label) = (room.ids[room.ids.len() - 1], "Aoi".parse()?);
        let terms = Terms::new(id, "Janken".parse()?, Hands::INFINITE, Mode::Classic, 15, vec![])?;
        let (mut seats, mut openings) = (Vec::new(), Vec::new());
        for hand in 0..PLAYERS as u64 {
            let opening = Opening { hand, salt: [7; 32].into() };
            let commitment = terms.commitment(&name, &opening);
            let seat = json!({"name": name, "commitment": commitment});
            seats.push((path(id, "/seats"), seat.to_string()));
            let body = json!({"hand": hand.to_string(), "salt": opening.salt});
            openings.push((path(id, &format!("/seats/{commitment}/opening")), body.to_string()));
        }
        let one = |route, body: &str| vec![(path(id, route), body.to_owned())];
        let mut last = String::new();
        for step in [seats, one("/lock", ""), openings, one("/next", "{}")] {
            let Some(reply) = post_all(&mut phones, &room.token, step).await? else {
                return Ok(room);
            };
            last = reply;
        }
        room.ids.push(parse(&last)?["id"].as_str().context("no next round")?.parse()?);
    }
}

/// All at once, so that they share a commit. Gives one of the replies, unless the room is used up.
async fn post_all(
    phones: &mut [Client],
    token: &str,
    requests: Vec<(String, String)>,
) -> Result<Option<String>> {
    for (phone, (path, body)) in phones.iter_mut().zip(&requests) {
        phone.ask("POST", path, token, body).await?;
    }
    let mut last = None;
    for phone in &mut phones[..requests.len()] {
        let (status, reply) = phone.reply().await?;
        if reply.contains("room_used_up") {
            return Ok(None);
        }
        ensure!(status == 200, "a room could not be filled: {reply}");
        last = Some(reply);
    }
    Ok(last)
}

fn path(id: DrawId, rest: &str) -> String {
    format!("/api/draws/{id}{rest}")
}
