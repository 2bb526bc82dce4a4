//! A real `gunbai serve` on a loopback port, and the clients of one draw.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gunbai_draw::{Digest, Opening, Terms};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const KEY: &str = "test-key";

pub struct Server {
    child: Mutex<Child>,
    pub url: String,
    pub host_link: String,
    pub banner: String,
}

impl Server {
    pub fn command(data: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        command.env("GUNBAI_KEY", KEY);
        command
    }

    /// The same, after a line of shell such as `ulimit -n 100`.
    #[cfg(unix)]
    pub fn command_after(shell: &str, data: &Path) -> Command {
        let (serve, mut command) = (Self::command(data), Command::new("sh"));
        command.args(["-c", &format!("{shell}; exec \"$0\" \"$@\"")]).env("GUNBAI_KEY", KEY);
        command.arg(serve.get_program()).args(serve.get_args());
        command
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut out, mut banner) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        while !banner.contains("#key=") {
            assert!(out.read_line(&mut banner).unwrap() > 0, "the server did not start");
        }
        let url = format!("http://{}", banner.split([' ', ',']).nth(2).unwrap());
        let host_link = banner.lines().last().unwrap().trim().to_owned();
        Self { child: Mutex::new(child), url, host_link, banner }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request =
            ureq::http::Request::builder().method(method).uri(self.url.clone() + path);
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = config.build().new_agent().run(request.body(body).unwrap())?;
        let (parts, mut body) = response.into_parts();
        let bytes = body.read_to_vec()?;
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Reply { status: parts.status.as_u16(), headers: parts.headers, json, bytes })
    }

    pub fn call(&self, method: &str, path: &str, secret: &str, body: &Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(method, path, &[("Authorization", &format!("Bearer {secret}"))], &body)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// As `kill -9` does: the server gets no chance to tidy up.
    pub fn kill(&self) {
        let mut child = self.child.lock().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
    }

    /// Changes a soft limit of the running server.
    #[cfg(target_os = "linux")]
    pub fn limit(&self, resource: rlimit::Resource, soft: u64) {
        let (pid, mut was) = (self.child.lock().unwrap().id() as i32, (0, 0));
        rlimit::prlimit(pid, resource, None, Some((&mut was.0, &mut was.1))).unwrap();
        rlimit::prlimit(pid, resource, Some((soft.min(was.1), was.1)), None).unwrap();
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
    pub pass: Option<String>,
}

impl Player {
    pub fn seat(&self) -> Value {
        json!({"name": self.name, "commitment": self.commitment, "pass": self.pass})
    }

    pub fn opened(&self) -> Value {
        json!({"hand": self.opening.hand.to_string(), "salt": self.opening.salt})
    }
}

pub struct Draw {
    pub server: Arc<Server>,
    pub created: Value,
    pub terms: Terms,
    pub data: Arc<TempDir>,
}

impl Draw {
    pub fn create(request: Value) -> Self {
        Self::create_with(Server::command, request)
    }

    pub fn create_with(command: impl FnOnce(&Path) -> Command, request: Value) -> Self {
        let data = Arc::new(tempfile::tempdir().unwrap());
        let server = Arc::new(Server::start(&mut command(data.path())));
        let created = server.call("POST", "/api/draws", KEY, &request).ok();
        Self::of(server, created, data)
    }

    pub fn again(&self, request: Value) -> Self {
        let created = self.host_posts("/next", request).ok();
        Self::of(self.server.clone(), created, self.data.clone())
    }

    fn of(server: Arc<Server>, created: Value, data: Arc<TempDir>) -> Self {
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
        self.server = Arc::new(Server::start(&mut Server::command(self.data.path())));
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
        let reply = self.server.try_send("POST", &self.path(rest), &[], &body.to_string());
        reply.is_ok_and(|reply| reply.status == 200)
    }

    pub fn as_host(&self, method: &str, rest: &str) -> Reply {
        self.server.call(method, &self.path(rest), self.token(), &Value::Null)
    }

    pub fn host_posts(&self, rest: &str, body: Value) -> Reply {
        self.server.call("POST", &self.path(rest), self.token(), &body)
    }

    fn token(&self) -> &str {
        self.created["host_token"].as_str().unwrap()
    }

    pub fn player(&self, name: &str, hand: u64) -> Player {
        let opening = Opening { hand, salt: [0xa0 | name.len() as u8; 32].into() };
        let commitment = self.terms.commitment(&name.parse().unwrap(), &opening);
        Player { name: name.into(), opening, commitment, pass: None }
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
        let players = throws.map(|(name, hand)| self.holder(name, name, hand));
        players.iter().for_each(|player| drop(self.join(player).ok()));
        self.lock().ok();
        players.iter().for_each(|player| drop(self.open(player).ok()));
        players
    }

    pub fn join(&self, player: &Player) -> Reply {
        self.post("/seats", player.seat())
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
        crate::gunbai(&["verify", "-", "--json"], self.get("/transcript").bytes).json()
    }
}
