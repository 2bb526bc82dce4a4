//! How much slower a draw is while strangers flood the server's public rooms.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::client::Client;
use super::crowd::{self, Opens};
use super::flood::{CONNECTIONS, FULL_ROOMS, Flood, SMALL_ROOMS, Strangers};
use super::{KEY, apart, with_server};
use crate::measure::middle;

const FLOODS: [(&str, Option<Flood>); 7] = [
    ("None", None),
    ("Writes in the small rooms", Some(Flood::Writes)),
    ("Views of full rooms", Some(Flood::Views)),
    ("Transcripts of rooms that must be loaded", Some(Flood::Transcripts)),
    ("Opening and deleting rooms", Some(Flood::OpeningAndDeleting)),
    ("Those four at once", Some(Flood::Everything)),
    ("`/api/ping`, which needs no room", Some(Flood::Pings)),
];
const PHONES: usize = 2000;
const JOINS: usize = 400;
/// Between one of those and the next.
const PAUSE: Duration = Duration::from_millis(5);
/// For a flood to get going, and for the last one to drain.
const SETTLING: Duration = Duration::from_secs(1);

/// In seconds: the median join, the 99th percentile, and from a crowd's lock to its last place.
type Times = [f64; 3];

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let runs = (0..runs).map(|_| with_server(gunbai, tools, play)).collect::<Result<Vec<_>>>()?;
    let mut out = io::stdout();
    writeln!(
        out,
        "\nA draw beside {FULL_ROOMS} full rooms and {SMALL_ROOMS} small ones, flooded over \
         {CONNECTIONS} connections. Target: no worse than beside pings.\n"
    )?;
    writeln!(
        out,
        "| Flood | A join | Its 99th percentile | Lock to last place, {PHONES} phones |"
    )?;
    writeln!(out, "| --- | --- | --- | --- |")?;
    for (at, (name, _)) in FLOODS.iter().enumerate() {
        let cells = [0, 1, 2].map(|figure| {
            let pairs = runs.iter().map(|(times, _)| (times[at][figure], times[0][figure]));
            let ratio = middle(pairs.clone().map(|(time, quiet)| time / quiet).collect());
            format!("{:.1} ms, ×{ratio:.1}", 1e3 * middle(pairs.map(|(time, _)| time).collect()))
        });
        writeln!(out, "| {name} | {} |", cells.join(" | "))?;
    }
    let megabytes = middle(runs.iter().map(|&(_, megabytes)| megabytes).collect());
    Ok(writeln!(out, "\nThe server's peak memory was {megabytes:.0} MB.")?)
}

async fn play(server: SocketAddr) -> Result<Vec<Times>> {
    let (strangers, mut times) = (Arc::new(Strangers::move_in(server).await?), Vec::new());
    for (_, flood) in FLOODS {
        let (stop, stopped) = oneshot::channel();
        let flooding = flood.map(|flood| apart(strangers.clone().flood(flood, stopped)));
        sleep(SETTLING).await;
        let joins = time_joins(server).await?;
        let crowd = crowd::play(server, KEY, PHONES, Opens::AtOnce).await?;
        times.push([joins[JOINS / 2], joins[JOINS * 99 / 100], crowd.places]);
        drop(stop);
        if let Some(flooding) = flooding {
            flooding.await??;
        }
    }
    Ok(times)
}

/// One at a time, so that each has a commit to itself. The quickest first.
async fn time_joins(server: SocketAddr) -> Result<Vec<f64>> {
    let draw = crowd::create(server, KEY, JOINS, Opens::AtOnce, json!({})).await?;
    let (mut client, path) = (Client::connect(server).await?, format!("{}/seats", draw.path));
    let mut times = Vec::new();
    for number in 0..JOINS {
        let seat = json!({"name": "Aoi", "commitment": format!("{number:064x}")}).to_string();
        let start = Instant::now();
        client.call("POST", &path, "", &seat).await?;
        times.push(start.elapsed().as_secs_f64());
        sleep(PAUSE).await;
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}
