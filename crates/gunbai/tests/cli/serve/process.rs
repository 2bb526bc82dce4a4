//! A real `gunbai serve` on a loopback port.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::Value;

pub const KEY: &str = "test-key";

pub struct Server {
    child: Mutex<Child>,
    pub url: String,
    pub host_link: String,
    pub banner: String,
    pub beacon_flags: Vec<OsString>,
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
        let beacon_flags =
            command.get_args().filter(|arg| arg.to_string_lossy().starts_with("--beacon="));
        let beacon_flags = beacon_flags.map(Into::into).collect();
        Self { child: Mutex::new(child), url, host_link, banner, beacon_flags }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    pub fn upload(&self, path: &str, secret: &str, bytes: &[u8]) -> Reply {
        self.try_send("POST", path, &[("Authorization", &format!("Bearer {secret}"))], bytes)
            .unwrap()
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Result<Reply, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request =
            ureq::http::Request::builder().method(method).uri(self.url.clone() + path);
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = config.build().new_agent().run(request.body(body.as_ref()).unwrap())?;
        let (parts, mut body) = response.into_parts();
        let bytes = body.with_config().limit(1 << 28).read_to_vec()?;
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

    /// Sends it a signal, and gives its exit status.
    #[cfg(unix)]
    pub fn stop(&self, signal: &str) -> Option<i32> {
        let mut child = self.child.lock().unwrap();
        Command::new("sh")
            .args(["-c", &format!("kill -s {signal} {}", child.id())])
            .status()
            .unwrap();
        child.wait().unwrap().code()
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
