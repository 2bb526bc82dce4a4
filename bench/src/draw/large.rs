//! The largest draw that a server takes, and how long another draw on that server waits meanwhile.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gunbai_draw::format2::MAX_TICKETS;
use serde_json::{Value, json};

use super::client::Client;
use super::crowd::ROLL;
use super::{KEY, with_server};
use crate::measure::middle;

const SEATS: u32 = 200_000;
const STEPS: [&str; 6] = [
    "Creating it",
    "Listing its cards",
    "The lock",
    "From the dice to the ranking",
    "Its transcript",
    "Deleting it",
];
/// Between one join of the other draw and the next.
const PAUSE: Duration = Duration::from_millis(5);

/// In seconds.
#[derive(Clone, Copy)]
struct Step {
    took: f64,
    longest_join: f64,
}

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let runs = (0..runs).map(|_| with_server(gunbai, tools, hold)).collect::<Result<Vec<_>>>()?;
    let mut out = io::stdout();
    writeln!(
        out,
        "\nA list of {SEATS} with {MAX_TICKETS} tickets. Targets: under 1 GB, and no join over 100 ms.\n"
    )?;
    writeln!(out, "| Step | Time | Longest join in another draw |\n| --- | --- | --- |")?;
    for (at, name) in STEPS.iter().enumerate() {
        let took = middle(runs.iter().map(|(steps, _)| steps[at].took).collect());
        let join = middle(runs.iter().map(|(steps, _)| steps[at].longest_join).collect());
        writeln!(out, "| {name} | {took:.2} s | {:.0} ms |", 1e3 * join)?;
    }
    let megabytes = middle(runs.iter().map(|&(_, megabytes)| megabytes).collect());
    Ok(writeln!(out, "\nThe server's peak memory was {megabytes:.0} MB.")?)
}

async fn hold(server: SocketAddr) -> Result<Vec<Step>> {
    let entry = |number| json!({"name": format!("髙橋 {number}"), "tickets": MAX_TICKETS / SEATS});
    let invite: Vec<_> = (0..SEATS).map(entry).collect();
    let request = json!({"title": "Large", "source": {"kind": "dice"}, "seat_everyone": true, "invite": invite});
    let request = request.to_string();

    let longest_join = Arc::new(Mutex::new(0.0));
    // On a thread of its own, or reading the large replies would count against it.
    let (runtime, longest) =
        (tokio::runtime::Builder::new_current_thread().enable_all().build()?, longest_join.clone());
    let joining = std::thread::spawn(move || runtime.block_on(keep_joining(server, longest)));
    let (mut host, mut steps) = (Client::connect(server).await?, Vec::new());
    let mut step = async |verb: &str, path: &str, secret: &str, body: &str| -> Result<String> {
        let start = Instant::now();
        let reply = host.call(verb, path, secret, body).await?;
        let took = start.elapsed().as_secs_f64();
        // A join that was held up is answered just after this reply.
        tokio::time::sleep(20 * PAUSE).await;
        steps.push(Step { took, longest_join: std::mem::take(&mut *longest_join.lock().unwrap()) });
        Ok(reply)
    };
    let created: Value = serde_json::from_str(&step("POST", "/api/draws", KEY, &request).await?)?;
    let text = |field| created[field].as_str().context("the draw was not created");
    let (path, token) = (format!("/api/draws/{}", text("id")?), text("host_token")?);
    step("GET", &format!("{path}/invitations"), token, "").await?;
    step("POST", &format!("{path}/lock"), token, "").await?;
    step("POST", &format!("{path}/value"), token, &json!({"value": ROLL}).to_string()).await?;
    step("GET", &format!("{path}/transcript"), token, "").await?;
    step("DELETE", &path, token, "").await?;
    ensure!(!joining.is_finished(), "a join failed");
    Ok(steps)
}

async fn keep_joining(server: SocketAddr, longest: Arc<Mutex<f64>>) -> Result<()> {
    let mut client = Client::connect(server).await?;
    let created = client
        .call("POST", "/api/draws", KEY, r#"{"title": "Other", "source": {"kind": "janken"}}"#)
        .await?;
    let created: Value = serde_json::from_str(&created)?;
    let path = format!("/api/draws/{}/seats", created["id"].as_str().context("no id")?);
    for number in 0u64.. {
        let seat = json!({"name": "Aoi", "commitment": format!("{number:064x}")}).to_string();
        let start = Instant::now();
        client.call("POST", &path, "", &seat).await?;
        let took = start.elapsed().as_secs_f64();
        if let Ok(mut longest) = longest.lock() {
            *longest = took.max(*longest);
        }
        tokio::time::sleep(PAUSE).await;
    }
    Ok(())
}
