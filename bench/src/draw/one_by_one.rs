//! How the cost of a ceremony grows with its winners, when each is named alone.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::client::Client;
use super::crowd::ROLL;
use super::{KEY, with_process};
use crate::measure::middle;

const WINNERS: [usize; 3] = [250, 1_000, 4_000];

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "\nWinners named one by one. Target: the last two columns do not grow.\n")?;
    writeln!(
        out,
        "| Winners | Time | Time for each | Written for each |\n| --- | --- | --- | --- |"
    )?;
    for winners in WINNERS {
        let play = async |server, process| play(server, process, winners).await;
        let costs = (0..runs)
            .map(|_| Ok(with_process(gunbai, tools, play)?.0))
            .collect::<Result<Vec<_>>>()?;
        let [seconds, bytes] = [0, 1].map(|at| middle(costs.iter().map(|cost| cost[at]).collect()));
        let [milliseconds, kilobytes] =
            [1e3 * seconds, bytes / 1e3].map(|total| total / winners as f64);
        writeln!(out, "| {winners} | {seconds:.2} s | {milliseconds:.2} ms | {kilobytes:.1} kB |")?;
    }
    Ok(())
}

/// The seconds that it takes, and the bytes that the server writes. The screen looks after each step.
async fn play(server: SocketAddr, process: u32, winners: usize) -> Result<[f64; 2]> {
    let invite: Vec<_> = (0..2 * winners).map(|number| format!("髙橋 {number}")).collect();
    let prizes = json!([{"count": winners, "label": "Mug"}]);
    let request = json!({"title": "Mugs", "invite": invite, "seat_everyone": true, "prizes": prizes, "reveal": "held"});
    let mut host = Client::connect(server).await?;
    let created: Value =
        serde_json::from_str(&host.call("POST", "/api/draws", KEY, &request.to_string()).await?)?;
    let text = |field| created[field].as_str().context("the draw was not created");
    let (path, token) = (format!("/api/draws/{}", text("id")?), text("host_token")?);
    let mut call = async |verb, route, body: &str| {
        host.call(verb, &format!("{path}/{route}"), token, body).await
    };
    call("POST", "lock", "").await?;
    call("POST", "value", &json!({"value": ROLL}).to_string()).await?;
    call("POST", "reveal", &json!({"to": "pace", "one_by_one": true}).to_string()).await?;

    let (start, before, mut screen) = (Instant::now(), bytes_written(process), String::new());
    // The prize, then two presses for each winner, of which the second ends the roll of names, and the end.
    for _ in 0..2 * winners + 2 {
        call("POST", "reveal", &json!({"to": "next"}).to_string()).await?;
        screen = call("GET", "screen", "").await?;
    }
    ensure!(screen.contains(r#""has_ended":true"#), "the ceremony did not end");
    Ok([start.elapsed().as_secs_f64(), bytes_written(process) - before])
}

/// Only Linux says. Elsewhere it is not a number.
fn bytes_written(process: u32) -> f64 {
    let counts = std::fs::read_to_string(format!("/proc/{process}/io")).unwrap_or_default();
    counts
        .lines()
        .find_map(|line| line.strip_prefix("write_bytes: ")?.parse().ok())
        .unwrap_or(f64::NAN)
}
