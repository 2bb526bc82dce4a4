//! `gunbai workbench`: its guards, its engines, and the file that it follows.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{gunbai, gunbai_in};

const ENDLESS: &str = "state s(n) { while n >= 0 {} }\nstart s(0)";

struct Workbench {
    process: Child,
    address: String,
    key: String,
}

impl Workbench {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.args(["workbench", "--no-open", "--listen", "127.0.0.1:0"]).args(args);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let link = lines.find_map(|line| Some(line.split_once("http://")?.1.to_owned())).unwrap();
        let (address, key) = link.split_once("/#key=").unwrap();
        Self { process, address: address.into(), key: key.into() }
    }

    /// HTTP/1.0 has no chunks. A header of `changed` replaces the right one, or drops it if it is empty.
    fn send(&self, route: &str, changed: &[(&str, &str)], body: &str) -> TcpStream {
        let (bearer, length) = (format!("Bearer {}", self.key), body.len().to_string());
        let right =
            [("Host", &*self.address), ("Authorization", &bearer), ("Content-Length", &length)];
        let kept = right.iter().filter(|own| changed.iter().all(|other| other.0 != own.0));
        let headers = kept.chain(changed).filter(|(_, value)| !value.is_empty());
        let headers =
            String::from_iter(headers.map(|(name, value)| format!("{name}: {value}\r\n")));
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{route} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn fetch(&self, route: &str, changed: &[(&str, &str)], body: &str) -> String {
        let mut reply = String::new();
        self.send(route, changed, body).read_to_string(&mut reply).unwrap();
        reply
    }

    fn status(&self, route: &str, changed: &[(&str, &str)]) -> u16 {
        self.fetch(route, changed, "")[9..12].parse().unwrap()
    }

    fn last_line(&self, route: &str, body: &str) -> Value {
        serde_json::from_str(self.fetch(route, &[], body).lines().last().unwrap()).unwrap()
    }

    fn ask(&self, program: &Value, question: &Value) -> Value {
        let request = json!({ "kind": "ask", "program": program, "question": question });
        self.last_line("POST /api/ask", &format!("{request:#}"))
    }

    /// Returns once the question has reported progress.
    fn begin(&self, rules: &str) -> BufReader<TcpStream> {
        let request = json!({ "kind": "ask", "program": { "rules": rules }, "question": {} });
        let mut reply = BufReader::new(self.send("POST /api/ask", &[], &request.to_string()));
        assert!(reply.by_ref().lines().any(|line| line.unwrap().contains("\"recipe\":null")));
        reply
    }

    #[track_caller]
    fn still_answers(&self) {
        let reply = self.ask(&json!({ "rules": "2d6" }), &json!({ "view": "distribution" }));
        assert_eq!(reply["answer"]["curves"][0]["mean"]["text"], "7");
    }

    /// Those that have not ended.
    #[cfg(target_os = "linux")]
    fn engines(&self) -> Vec<String> {
        let is_own = |id: &String| state(id).is_some_and(|own| own.1 == self.process.id());
        let ids = std::fs::read_dir("/proc").unwrap().flatten();
        ids.filter_map(|entry| entry.file_name().into_string().ok()).filter(is_own).collect()
    }
}

/// Whether a process is running, and its parent. `None` once it has ended.
#[cfg(target_os = "linux")]
fn state(id: &str) -> Option<(bool, u32)> {
    let status = std::fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let mut fields = status.rsplit_once(") ")?.1.split(' ');
    Some((fields.next().filter(|&state| state != "Z")? == "R", fields.next()?.parse().ok()?))
}

#[cfg(target_os = "linux")]
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..3000).inspect(pause).any(|_| holds()));
}

impl Drop for Workbench {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn it_listens_only_on_loopback() {
    for address in ["0.0.0.0:0", "[::]:0"] {
        gunbai(&["workbench", "--no-open", "--listen", address], "").refuses("only on loopback");
    }
    let running = Workbench::start(&[]);
    gunbai(&["workbench", "--no-open", "--listen", &running.address], "").refuses("cannot listen");
    gunbai(&["workbench", "--no-open", "wythof"], "").refuses("did you mean `wythoff`");
}

#[test]
fn it_takes_only_its_own_key_host_and_origin() {
    let (workbench, other) = (Workbench::start(&["nim"]), Workbench::start(&[]));
    let port = workbench.address.split_once(':').unwrap().1;
    let (own, others_key) =
        (format!("http://{}", workbench.address), format!("Bearer {}", other.key));
    for route in ["POST /api/ask", "GET /api/file"] {
        assert_eq!(workbench.status(route, &[("Origin", &own)]), 200);
        assert_eq!(workbench.status(route, &[("Host", &format!("localhost:{port}"))]), 200);
        for key in ["", "Bearer ", &others_key, &workbench.key] {
            assert_eq!(workbench.status(route, &[("Authorization", key)]), 401, "{key}");
        }
    }
    for route in ["POST /api/ask", "GET /api/file", "GET /", "OPTIONS /api/ask"] {
        for host in ["", "example.org", &format!("localhost.example.org:{port}"), &other.address] {
            assert_eq!(workbench.status(route, &[("Host", host)]), 403, "{host}");
        }
        for origin in ["null", "https://example.org", &format!("http://{}", other.address)] {
            assert_eq!(workbench.status(route, &[("Origin", origin)]), 403, "{origin}");
        }
    }
    let page = workbench.fetch("GET /", &[("Authorization", "")], "");
    assert!(page.contains("default-src 'self'") && !page.contains(&workbench.key));
}

#[test]
fn it_reads_no_other_file_and_has_no_route_of_draws() {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("secret.game");
    std::fs::write(&secret, "state hidden() {}\nstart hidden()").unwrap();
    let (workbench, path) = (Workbench::start(&[]), secret.to_str().unwrap());
    for route in ["GET /Cargo.toml", "GET /assets/../../Cargo.toml", "GET /host", "POST /api/draws"]
    {
        assert_eq!(workbench.status(route, &[]), 404, "{route}");
    }
    assert_eq!(workbench.last_line(&format!("GET /api/file?path={path}"), "")["text"], Value::Null);
    let reply = workbench.ask(&json!({ "rules": path, "file": path, "input": path }), &json!({}));
    assert!(reply["kind"] == "failure" && !reply.to_string().contains("hidden"));
}

#[test]
fn it_follows_the_file_however_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["石.game", "copy"].map(|name| folder.path().join(name));
    std::fs::write(&file, "1d6").unwrap();
    let workbench = Workbench::start(&[file.to_str().unwrap()]);
    let first = workbench.last_line("GET /api/file", "");
    assert_eq!((first["text"].as_str(), first["path"].as_str()), (Some("1d6"), file.to_str()));
    let after = |known: &Value| {
        workbench.last_line(&format!("GET /api/file?after={}", known["version"]), "")
    };
    std::fs::write(&file, "2d6").unwrap();
    let second = after(&first);
    std::fs::remove_file(&file).unwrap();
    assert_eq!(workbench.last_line("GET /api/file", ""), second);
    std::fs::write(&copy, [&[0xff, 0xfe], &crate::utf16le("3d6")[..]].concat()).unwrap();
    std::fs::rename(&copy, &file).unwrap();
    assert_eq!([&second["text"], &after(&second)["text"]], ["2d6", "3d6"]);
}

#[test]
fn rules_that_take_all_the_memory_or_time_cost_one_question() {
    let workbench = Workbench::start(&["--max-memory", "200M"]);
    let _waiting = workbench.begin(ENDLESS);
    for rules in [
        "state s(n) { move s(n + 1) }\nstart s(0)",
        "state s(n) { move s(len([0] * 10 ** 11 + [n])) }\nstart s(0)",
        "fn f(n) { if n < 0 { return 0 }; return f(n + 1) + 1 }\nstate s(n) { move s(f(n)) }\nstart s(0)",
    ] {
        assert_eq!(
            workbench.ask(&json!({ "rules": rules }), &json!({}))["limit"],
            "memory",
            "{rules}"
        );
        workbench.still_answers();
    }
    let hurried = Workbench::start(&["--timeout", "0.2"]);
    assert_eq!(hurried.ask(&json!({ "rules": ENDLESS }), &json!({}))["limit"], "time");
}

#[cfg(target_os = "linux")]
#[test]
fn no_question_outlives_its_page_or_its_server() {
    let workbench = Workbench::start(&[]);
    let is_busy = |id: &String| state(id).is_some_and(|own| own.0);
    for _ in 0..10 {
        drop(workbench.begin(ENDLESS));
    }
    eventually(|| !workbench.engines().iter().any(is_busy) && workbench.engines().len() <= 2);

    let reply = workbench.begin(ENDLESS);
    assert!(
        Command::new("kill").arg("-KILL").args(workbench.engines()).status().unwrap().success()
    );
    assert!(reply.lines().last().unwrap().unwrap().contains("the solver has stopped"));
    eventually(|| workbench.engines().is_empty());
    workbench.still_answers();

    let _waiting = workbench.begin(ENDLESS);
    let engines = workbench.engines();
    drop(workbench);
    eventually(|| engines.iter().all(|id| state(id).is_none()));
}

#[test]
fn each_answers_command_gives_that_answer() {
    let workbench = Workbench::start(&[]);
    let cases: Value =
        serde_json::from_str(include_str!("../../../workbench/tests/recipes.json")).unwrap();
    for case in cases.as_array().unwrap() {
        let (reply, folder) =
            (workbench.ask(&case["program"], &case["question"]), tempfile::tempdir().unwrap());
        let expected = case["expected"].as_str().unwrap();
        assert!(reply["answer"].to_string().contains(expected), "{reply}");
        for file in reply["recipe"]["files"].as_array().unwrap() {
            let [name, text] = ["name", "text"].map(|field| file[field].as_str().unwrap());
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let words = shlex::split(reply["recipe"]["command"].as_str().unwrap()).unwrap();
        let args = Vec::from_iter(words[1..].iter().map(String::as_str));
        let printed = gunbai_in(folder.path(), &args, "").success();
        assert!(printed.contains(expected), "{args:?}: {printed}");
    }
}
