//! The clients of one draw.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gunbai_draw::{Digest, DrawId, Label, Opening, Terms, format2};
use serde_json::{Value, json};
use tempfile::TempDir;

pub use super::process::{KEY, Reply, Server};

pub struct Player {
    pub name: String,
    pub opening: Opening,
    pub commitment: Digest,
    pub pass: Option<String>,
    pub sends_hand: bool,
}

impl Player {
    pub fn seat(&self) -> Value {
        let mut seat = if self.sends_hand { self.opened() } else { json!({}) };
        seat["name"] = json!(self.name);
        seat["commitment"] = json!(self.commitment);
        seat["pass"] = json!(self.pass);
        seat
    }

    pub fn opened(&self) -> Value {
        json!({"hand": self.opening.hand.to_string(), "salt": self.opening.salt})
    }
}

/// Made from what the server shows, as a phone would.
pub enum ShownTerms {
    Format1(Terms),
    Format2(format2::Terms),
}

impl ShownTerms {
    fn of(view: &Value) -> Self {
        let text = |key| view[key].as_str().unwrap();
        let (id, title) = (text("id").parse().unwrap(), text("title").parse().unwrap());
        let hands = text("hands").parse().unwrap();
        let prizes = serde_json::from_value(view["prizes"].clone()).unwrap();
        let Some(source) = view.get("source") else {
            let (mode, seconds) = (text("mode").parse().unwrap(), view["opening_seconds"].as_u64());
            return Self::Format1(
                Terms::new(id, title, hands, mode, seconds.unwrap(), prizes).unwrap(),
            );
        };
        let (closes_at, source) =
            (view["closes_at"].as_u64(), serde_json::from_value(source.clone()));
        Self::Format2(
            format2::Terms::new(id, title, hands, closes_at, source.unwrap(), prizes).unwrap(),
        )
    }

    pub fn format1(&self) -> &Terms {
        let Self::Format1(terms) = self else { panic!("it is in format 2") };
        terms
    }

    pub fn id(&self) -> DrawId {
        match self {
            Self::Format1(terms) => terms.id(),
            Self::Format2(terms) => terms.id(),
        }
    }

    pub fn hash(&self) -> Digest {
        match self {
            Self::Format1(terms) => terms.hash(),
            Self::Format2(terms) => terms.hash(),
        }
    }

    pub fn commitment(&self, name: &Label, opening: &Opening) -> Digest {
        match self {
            Self::Format1(terms) => terms.commitment(name, opening),
            Self::Format2(terms) => terms.commitment(name, opening),
        }
    }
}

pub struct Draw {
    pub server: Arc<Server>,
    pub created: Value,
    pub terms: ShownTerms,
    pub data: Arc<TempDir>,
}

impl Draw {
    pub fn create(request: Value) -> Self {
        Self::create_with(Server::command, request)
    }

    /// In format 1 unless the request has a `source`, since a test can choose that format's winners.
    /// A `source` of null leaves the choice to the server.
    pub fn create_with(command: impl FnOnce(&Path) -> Command, mut request: Value) -> Self {
        request.as_object_mut().unwrap().entry("source").or_insert(json!({"kind": "janken"}));
        let data = Arc::new(tempfile::tempdir().unwrap());
        let server = Arc::new(Server::start(&mut command(data.path())));
        let created = server.call("POST", "/api/draws", KEY, &request).ok();
        Self::of(server, created, data)
    }

    pub fn again(&self, request: Value) -> Self {
        let created = self.host_posts("/next", request).ok();
        Self::of(self.server.clone(), created, self.data.clone())
    }

    pub fn of(server: Arc<Server>, created: Value, data: Arc<TempDir>) -> Self {
        let view = server.get(&format!("/api/draws/{}", created["id"].as_str().unwrap())).ok();
        Self { server, created, terms: ShownTerms::of(&view), data }
    }

    pub fn crash_and_restart(&mut self) {
        self.server.kill();
        self.restart();
    }

    /// With the relays that it had.
    pub fn restart(&mut self) {
        let mut command = Server::command(self.data.path());
        self.server = Arc::new(Server::start(command.args(&self.server.beacon_flags)));
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/draws/{}{rest}", self.terms.id())
    }

    pub fn get(&self, rest: &str) -> Reply {
        self.server.get(&self.path(rest))
    }

    pub fn post(&self, rest: &str, body: Value) -> Reply {
        self.server.send("POST", &self.path(rest), &[], &body.to_string())
    }

    /// False if the server refused, or died before it answered.
    pub fn acknowledges(&self, rest: &str, body: Value) -> bool {
        let reply = self.server.try_send("POST", &self.path(rest), &[], body.to_string());
        reply.is_ok_and(|reply| reply.status == 200)
    }

    /// The same for a host's request without a body.
    pub fn host_acknowledges(&self, rest: &str) -> bool {
        let header = [("Authorization", &*format!("Bearer {}", self.token()))];
        let reply = self.server.try_send("POST", &self.path(rest), &header, "");
        reply.is_ok_and(|reply| reply.status == 200)
    }

    pub fn as_host(&self, method: &str, rest: &str) -> Reply {
        self.server.call(method, &self.path(rest), self.token(), &Value::Null)
    }

    pub fn host_posts(&self, rest: &str, body: Value) -> Reply {
        self.server.call("POST", &self.path(rest), self.token(), &body)
    }

    pub fn host_patches(&self, rest: &str, body: Value) -> Reply {
        self.server.call("PATCH", &self.path(rest), self.token(), &body)
    }

    /// Which of `passes` the round would seat.
    pub fn admitted<'a>(&self, passes: &[&'a str]) -> Vec<&'a str> {
        passes
            .iter()
            .copied()
            .filter(|pass| self.as_holder(pass, "/admission").status == 200)
            .collect()
    }

    pub fn token(&self) -> &str {
        self.created["host_token"].as_str().unwrap()
    }

    pub fn player(&self, name: &str, hand: u64) -> Player {
        let opening = Opening { hand, salt: [0xa0 | name.len() as u8; 32].into() };
        let commitment = self.terms.commitment(&name.parse().unwrap(), &opening);
        Player {
            name: name.into(),
            opening,
            commitment,
            pass: None,
            sends_hand: matches!(self.terms, ShownTerms::Format2(_)),
        }
    }

    pub fn holder(&self, pass: &str, name: &str, hand: u64) -> Player {
        Player { pass: Some(pass.into()), ..self.player(name, hand) }
    }

    pub fn seated(&self, name: &str, hand: u64) -> Player {
        let player = self.player(name, hand);
        self.join(&player).ok();
        player
    }

    /// A whole round, in which each player's pass is their name.
    pub fn play<const N: usize>(&self, throws: [(&str, u64); N]) -> [Player; N] {
        self.play_all(throws).try_into().ok().unwrap()
    }

    pub fn play_all<'a>(&self, throws: impl IntoIterator<Item = (&'a str, u64)>) -> Vec<Player> {
        let players: Vec<_> =
            throws.into_iter().map(|(name, hand)| self.holder(name, name, hand)).collect();
        players.iter().for_each(|player| drop(self.join(player).ok()));
        self.lock().ok();
        players.iter().for_each(|player| drop(self.open(player).ok()));
        players
    }

    pub fn join(&self, player: &Player) -> Reply {
        self.post("/seats", player.seat())
    }

    pub fn roll(&self, dice: &str) -> Reply {
        self.host_posts("/value", json!({"value": dice}))
    }

    pub fn as_holder(&self, pass: &str, rest: &str) -> Reply {
        self.server.call("GET", &self.path(rest), pass, &Value::Null)
    }

    pub fn people(&self) -> Value {
        self.as_host("GET", "/people").ok()["people"].take()
    }

    /// Whether any file in the data folder holds these bytes.
    pub fn disk_has(&self, bytes: &[u8]) -> bool {
        let folders = [self.data.path().to_owned(), self.data.path().join("media")];
        let files = folders.into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
        let mut contents =
            files.map(|file| std::fs::read(file.unwrap().path()).unwrap_or_default());
        contents.any(|file| file.windows(bytes.len()).any(|window| window == bytes))
    }

    pub fn codes(&self) -> Vec<String> {
        let list = self.as_host("GET", "/invitations").ok();
        let code = |invitation: &Value| invitation["code"].as_str().unwrap().to_owned();
        list["invitations"].as_array().unwrap().iter().map(code).collect()
    }

    /// The draw's view, once it is in `phase`.
    #[track_caller]
    pub fn reaches(&self, phase: &str) -> Value {
        let (start, mut news) = (Instant::now(), self.get("/news").ok());
        while news["phase"] != phase {
            assert!(start.elapsed() < Duration::from_secs(60), "it stayed {}", news["phase"]);
            news = self.get(&format!("/news?after={}", news["revision"])).ok();
        }
        self.get("").ok()
    }

    pub fn remark(&self, player: &Player, kind: &str) -> Reply {
        self.host_posts(&format!("/seats/{}/remarks", player.commitment), json!({"kind": kind}))
    }

    pub fn remove(&self, player: &Player) -> Reply {
        self.as_host("DELETE", &format!("/seats/{}", player.commitment))
    }

    pub fn lock(&self) -> Reply {
        self.as_host("POST", "/lock")
    }

    pub fn open(&self, player: &Player) -> Reply {
        self.post(&format!("/seats/{}/opening", player.commitment), player.opened())
    }

    pub fn poll(&self, player: &Player, after: &str) -> Reply {
        self.get(&format!("/seats/{}?after={after}", player.commitment))
    }

    /// What `gunbai verify --json` makes of the transcript.
    pub fn verified(&self) -> Value {
        let chain = super::relay::chain().hash().to_string();
        crate::gunbai(&["verify", "-", "--json", "--chain", &chain], self.get("/transcript").bytes)
            .json()
    }
}
