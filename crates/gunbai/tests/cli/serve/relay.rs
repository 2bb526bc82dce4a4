//! A stand-in for a drand relay, on loopback, which can be late, down or lying.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use blst::min_sig::SecretKey;
use gunbai_draw::format2::Chain;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::harness::Server;

const KEYS: &str = include_str!("../../../../draw/tests/vectors/format-2/test-chain.json");

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Honest,
    /// Its clock is this many seconds ahead of the server's.
    Ahead(u64),
    Down,
    /// It gives its chain, and no round.
    Clockless,
    /// It takes the request, and never answers.
    Late,
    /// It gives a round far in the future, with the signature of another.
    Lying,
    /// It gives another chain.
    Foreign,
}

pub struct Relay {
    pub url: String,
    manner: Arc<Mutex<Manner>>,
    asked: Arc<Mutex<Vec<(String, u64)>>>,
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs()
}

fn key(name: &str) -> String {
    serde_json::from_str::<Value>(KEYS).unwrap()[name].as_str().unwrap().into()
}

/// A round each second, so that tests wait little.
pub fn chain() -> Chain {
    let (id, period) = ("test".parse().unwrap(), 1.try_into().unwrap());
    Chain { id, period, public_key: key("public_key").parse().unwrap(), ..Chain::quicknet() }
}

pub fn signature(round: u64) -> String {
    let secret = SecretKey::from_bytes(&hex::decode(key("secret_key")).unwrap()).unwrap();
    let domain = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
    hex::encode(secret.sign(&Sha256::digest(round.to_be_bytes()), domain, &[]).compress())
}

/// A server's command, with these relays.
pub fn served_by<'a>(relays: &'a [&Relay]) -> impl Fn(&Path) -> Command + 'a {
    move |data| {
        let mut command = Server::command(data);
        command.args(relays.iter().map(|relay| format!("--beacon={}", relay.url)));
        command
    }
}

impl Relay {
    pub fn start(manner: Manner) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/chain", listener.local_addr().unwrap());
        let relay = Self { url, manner: Arc::new(Mutex::new(manner)), asked: Arc::default() };
        let (manner, asked) = (relay.manner.clone(), relay.asked.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (manner, asked) = (*manner.lock().unwrap(), asked.clone());
                thread::spawn(move || answer(stream, manner, &asked));
            }
        });
        relay
    }

    pub fn becomes(&self, manner: Manner) {
        *self.manner.lock().unwrap() = manner;
    }

    /// Each path, and when it was asked for.
    pub fn asked(&self) -> Vec<(String, u64)> {
        self.asked.lock().unwrap().clone()
    }
}

fn answer(mut stream: TcpStream, manner: Manner, asked: &Mutex<Vec<(String, u64)>>) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split(' ').nth(1)?.strip_prefix("/chain/")?;
    asked.lock().unwrap().push((path.into(), now()));
    let ahead = if let Manner::Ahead(seconds) = manner { seconds } else { 0 };
    let latest = chain().first_round_from(now() + ahead);
    let round = path.strip_prefix("public/").map(|round| round.parse().unwrap_or(latest));
    let (status, body) = match (manner, round) {
        (Manner::Down, _) | (Manner::Clockless, Some(_)) => return None,
        (Manner::Late, _) => {
            thread::sleep(Duration::from_secs(30));
            return None;
        }
        (Manner::Foreign, None) => (200, info(Chain { id: "other".parse().unwrap(), ..chain() })),
        (_, None) => (200, info(chain())),
        (Manner::Lying, _) => {
            (200, json!({"round": latest + 1_000_000, "signature": signature(1)}))
        }
        (_, Some(round)) if round > latest => (425, Value::Null),
        (_, Some(round)) => (200, json!({"round": round, "signature": signature(round)})),
    };
    write!(stream, "HTTP/1.1 {status} X\r\nConnection: close\r\n\r\n{body}").ok()
}

fn info(chain: Chain) -> Value {
    json!({
        "public_key": chain.public_key, "period": chain.period, "genesis_time": chain.genesis_time,
        "hash": chain.hash(), "groupHash": chain.group_hash, "schemeID": "bls-unchained-g1-rfc9380",
        "metadata": {"beaconID": chain.id},
    })
}
