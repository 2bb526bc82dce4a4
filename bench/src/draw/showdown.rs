//! Whether a hall's phones show the hands at the moment that the big screen's countdown ends.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::crowd::{self, Draw, Opens, parse};
use super::{KEY, apart, with_server};
use crate::measure::middle;

const MOMENTS: [&str; 3] = [
    "The last phone has its reply",
    "The first phone shows its result",
    "The last phone shows its result",
];

pub fn run(gunbai: &Path, tools: &Path, runs: u16, phones: usize) -> Result<()> {
    let play = async |server| play(server, phones).await;
    let played =
        (0..runs).map(|_| Ok(with_server(gunbai, tools, play)?.0)).collect::<Result<Vec<_>>>()?;
    let mut out = io::stdout();
    writeln!(
        out,
        "A countdown for {phones} phones. Targets: results from 0 to 1 s, and replies by -2.4 s.\n"
    )?;
    writeln!(out, "| Moment | After the screen's countdown | Range |\n| --- | --- | --- |")?;
    for (at, name) in MOMENTS.iter().enumerate() {
        let times: Vec<_> = played.iter().map(|moments| moments[at]).collect();
        let (least, most) = range(times.iter().copied());
        writeln!(out, "| {name} | {:+.3} s | {least:+.3} to {most:+.3} s |", middle(times))?;
    }
    Ok(())
}

/// Each of the moments, in seconds after the end of the screen's countdown.
async fn play(server: SocketAddr, phones: usize) -> Result<[f64; 3]> {
    let terms = json!({"mode": "classic"});
    let draw = Arc::new(crowd::create(server, KEY, phones, Opens::AtOnce, terms).await?);
    let screen = apart(crowd::watch(draw.clone()));
    let mut crowd: JoinSet<_> = (0..phones).map(|number| phone(draw.clone(), number)).collect();
    let mut host = draw.gather(phones, &mut crowd).await?;
    sleep(Duration::from_secs(1)).await;
    let locked = Instant::now();
    host.call("POST", &format!("{}/lock", draw.path), &draw.token, "").await?;
    let replies = crowd.join_all().await;

    let (came, view) = screen.await??.end;
    let end = (came - locked).as_secs_f64() + seconds_left(&view)?;
    let (mut answered, mut shown) = (Vec::new(), Vec::new());
    for reply in replies {
        let (came, reply) = reply?;
        let came = (came - locked).as_secs_f64() - end;
        answered.push(came);
        shown.push(came + seconds_left(&parse(&reply)?["showdown"])?);
    }
    let (first, last) = range(shown);
    Ok([range(answered).1, first, last])
}

/// The reply that has its result, with when it came.
async fn phone(draw: Arc<Draw>, number: usize) -> Result<(Instant, String)> {
    let crowd::Seated { mut client, path, opening, .. } = crowd::join(&draw, number).await?;
    crowd::wait(&mut client, &path, "open").await?;
    client.call("POST", &format!("{path}/opening"), "", &opening.to_string()).await?;
    loop {
        let reply = client.get(&format!("{path}?after=locked&showdown=true")).await?;
        if !reply.starts_with(r#"{"phase":"locked""#) {
            let came = Instant::now();
            // The page goes straight on to the news, which competes with the replies still to go out.
            client.get(&format!("{}/news", draw.path)).await?;
            return Ok((came, reply));
        }
    }
}

fn seconds_left(view: &Value) -> Result<f64> {
    Ok(view["countdown_ms_left"].as_f64().context("there was no countdown")? / 1e3)
}

fn range(times: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(least, most): (f64, f64), time| (least.min(time), most.max(time));
    times.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}
