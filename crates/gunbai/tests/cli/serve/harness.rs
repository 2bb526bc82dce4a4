//! A real `gunbai serve` on a loopback port, and the clients of one draw.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use gunbai_draw::{Digest, Opening, Terms};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const KEY: &str = "test-key";

pub struct Server {
    child: Child,
    pub url: String,
    pub host_link: String,
}

impl Server {
    pub fn command(data: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        command.env("GUNBAI_KEY", KEY);
        command
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.next().unwrap().split([' ', ',']).nth(2).unwrap().to_owned();
        let host_link = lines.find(|line| line.contains("#key=")).unwrap().trim().to_owned();
        Self { child, url: format!("http://{address}"), host_link }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request =
            ureq::http::Request::builder().method(method).uri(self.url.clone() + path);
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = config.build().new_agent().run(request.body(body).unwrap()).unwrap();
        let (parts, mut body) = response.into_parts();
        let bytes = body.read_to_vec().unwrap();
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Reply { status: parts.status.as_u16(), headers: parts.headers, json, bytes }
    }

    pub fn call(&self, method: &str, path: &str, secret: &str, body: &Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(method, path, &[("Authorization", &format!("Bearer {secret}"))], &body)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// As `kill -9` does: the server gets no chance to tidy up.
    fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.json);
        self.json
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> String {
        assert_eq!((self.status, self.json["error"].as_str()), (status, Some(code)));
        self.json["message"].as_str().unwrap().to_owned()
    }
}

pub struct Player {
    pub name: String,
    pub opening: Opening,
    pub commitment: Digest,
}

pub struct Draw {
    pub server: Server,
    pub created: Value,
    pub terms: Terms,
    data: TempDir,
}

impl Draw {
    pub fn create(request: Value) -> Self {
        let data = tempfile::tempdir().unwrap();
        let server = Server::start(&mut Server::command(data.path()));
        let created = server.call("POST", "/api/draws", KEY, &request).ok();
        let view = server.get(&format!("/api/draws/{}", created["id"].as_str().unwrap())).ok();
        let text = |key| view[key].as_str().unwrap();
        let terms = Terms::new(
            text("id").parse().unwrap(),
            text("title").parse().unwrap(),
            text("hands").parse().unwrap(),
            text("mode").parse().unwrap(),
            view["opening_seconds"].as_u64().unwrap(),
            serde_json::from_value(view["prizes"].clone()).unwrap(),
        );
        Self { server, created, terms: terms.unwrap(), data }
    }

    pub fn crash_and_restart(&mut self) {
        self.server.kill();
        self.server = Server::start(&mut Server::command(self.data.path()));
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

    pub fn as_host(&self, method: &str, rest: &str) -> Reply {
        let token = self.created["host_token"].as_str().unwrap();
        self.server.call(method, &self.path(rest), token, &Value::Null)
    }

    pub fn player(&self, name: &str, hand: u64) -> Player {
        let opening = Opening { hand, salt: [0xa0 | name.len() as u8; 32].into() };
        let commitment = self.terms.commitment(&name.parse().unwrap(), &opening);
        Player { name: name.into(), opening, commitment }
    }

    pub fn seated(&self, name: &str, hand: u64) -> Player {
        let player = self.player(name, hand);
        self.join(&player).ok();
        player
    }

    pub fn join(&self, player: &Player) -> Reply {
        self.post("/seats", json!({"name": player.name, "commitment": player.commitment}))
    }

    pub fn remove(&self, player: &Player) -> Reply {
        self.as_host("DELETE", &format!("/seats/{}", player.commitment))
    }

    pub fn lock(&self) -> Reply {
        self.as_host("POST", "/lock")
    }

    pub fn open(&self, player: &Player) -> Reply {
        let body = json!({"hand": player.opening.hand.to_string(), "salt": player.opening.salt});
        self.post(&format!("/seats/{}/opening", player.commitment), body)
    }

    pub fn poll(&self, player: &Player, after: &str) -> Reply {
        self.get(&format!("/seats/{}?after={after}", player.commitment))
    }

    /// What `gunbai verify --json` makes of the transcript.
    pub fn verified(&self) -> Value {
        crate::gunbai(&["verify", "-", "--json"], self.get("/transcript").bytes).json()
    }
}
