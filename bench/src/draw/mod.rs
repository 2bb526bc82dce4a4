//! A whole draw over loopback, against the time that Socket.IO and ws take to reach every client.

mod beside_rooms;
mod ceremony;
mod client;
mod crowd;
mod flood;
mod growth;
mod large;
mod one_by_one;
mod showdown;

use std::io::{self, BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::task::{JoinHandle, spawn_blocking};
use wait4::Wait4;

use self::crowd::{Opens, Played};
use crate::measure::{BENCH, Cost, median, middle, succeed};

const KEY: &str = "bench";
const BASELINES: [(&str, &str); 2] = [("Socket.IO", "sio"), ("ws", "ws")];
const CROWDS: [(&str, Opens); 3] = [
    ("gunbai, format 2", Opens::OnJoining),
    ("gunbai, format 1", Opens::Together),
    ("gunbai, format 1, with openings already coming in", Opens::AtOnce),
];
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub fn run(gunbai: &Path, tools: &Path, runs: u16, phones: usize) -> Result<()> {
    let baseline = install_baseline(tools)?;
    let (mut played, mut costs) = ([const { Vec::new() }; 3], [const { Vec::new() }; 5]);
    for _ in 0..runs {
        for ((_, kind), costs) in BASELINES.iter().zip(&mut costs) {
            costs.push(fan_out(&baseline, kind, phones)?);
        }
        let figures = costs[BASELINES.len()..].iter_mut().zip(&mut played);
        for (&(_, opens), (costs, played)) in CROWDS.iter().zip(figures) {
            let play = async |address| crowd::play(address, KEY, phones, opens).await;
            let (draw, megabytes) = with_server(gunbai, tools, play)?;
            costs.push(Cost { seconds: draw.proofs, megabytes });
            played.push(draw);
        }
    }

    let (mut out, costs) = (io::stdout(), costs.map(median));
    writeln!(out, "Reaching {phones} phones. Target: Socket.IO's time, in half of its memory.\n")?;
    writeln!(
        out,
        "| Server | Time | Against Socket.IO | Peak memory |\n| --- | --- | --- | --- |"
    )?;
    let names = BASELINES.map(|(name, _)| name).into_iter().chain(CROWDS.map(|(name, _)| name));
    for (name, cost) in names.zip(costs) {
        let (seconds, ratio) = (cost.seconds, cost.seconds / costs[0].seconds);
        writeln!(out, "| {name} | {seconds:.3} s | {ratio:.2} | {:.0} MB |", cost.megabytes)?;
    }
    writeln!(out, "\nNobody was refused, and no hand was lost. Target: format 2 is no slower.\n")?;
    writeln!(
        out,
        "| Draw | All joined in | Lock to last place | Big screen |\n| --- | --- | --- | --- |"
    )?;
    for ((name, _), played) in CROWDS.iter().zip(&played) {
        let typical = |figure: fn(&Played) -> f64| middle(played.iter().map(figure).collect());
        let (joining, places) = (typical(|draw| draw.joining), typical(|draw| draw.places));
        let screen = typical(|draw| draw.screen_bytes_per_second / 1e3);
        writeln!(out, "| {name} | {joining:.2} s | {places:.2} s | {screen:.0} kB a second |")?;
    }
    ceremony::run(gunbai, tools, runs, phones)?;
    one_by_one::run(gunbai, tools, runs)?;
    large::run(gunbai, tools, runs)?;
    growth::run(runs)
}

/// A hall's countdown, and a draw beside a flood of public rooms.
pub fn janken(gunbai: &Path, tools: &Path, runs: u16, phones: usize) -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    showdown::run(gunbai, tools, runs, phones)?;
    beside_rooms::run(gunbai, tools, runs)
}

/// The big screen and the verifier, in a browser.
pub fn pages(gunbai: &Path) -> Result<()> {
    let (_, printed) = succeed(Command::new(format!("{BENCH}/pages")).arg(gunbai), None)?;
    let mut out = io::stdout();
    writeln!(out, "The pages with 10,000 seats, on a processor slowed 4 times.\n")?;
    Ok(printed
        .lines()
        .filter(|line| line.starts_with("| "))
        .try_for_each(|line| writeln!(out, "{line}"))?)
}

/// With the server's peak memory.
fn with_server<T>(
    gunbai: &Path,
    tools: &Path,
    play: impl AsyncFn(SocketAddr) -> Result<T>,
) -> Result<(T, f64)> {
    with_process(gunbai, tools, async |address, _| play(address).await)
}

/// The same, for a `play` that needs the server's process id too.
fn with_process<T>(
    gunbai: &Path,
    tools: &Path,
    play: impl AsyncFn(SocketAddr, u32) -> Result<T>,
) -> Result<(T, f64)> {
    // Not in the system's temporary folder, which may be in memory and flush nothing.
    let data = tempfile::tempdir_in(tools)?;
    let mut serve = Command::new(gunbai);
    serve.args(["serve", "--rooms", "--listen", "127.0.0.1:0", "--data"]).arg(data.path());
    let mut server =
        serve.env("GUNBAI_KEY", KEY).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let played = address(&mut server).and_then(|address| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            tokio::time::timeout(TIME_LIMIT, play(address, server.id())).await
        })?
    });
    server.kill()?;
    let megabytes = server.wait4()?.rusage.maxrss as f64 / 1e6;
    Ok((played?, megabytes))
}

/// On a thread of its own, so that neither it nor the caller's clients wait for the other.
fn apart<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> JoinHandle<Result<T>> {
    spawn_blocking(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { tokio::time::timeout(TIME_LIMIT, work).await })?
    })
}

fn address(server: &mut Child) -> Result<SocketAddr> {
    let banner = BufReader::new(server.stdout.take().context("no output")?).lines().next();
    let banner = banner.context("the server did not start")??;
    banner.split([' ', ',']).find_map(|word| word.parse().ok()).context("no address")
}

fn install_baseline(tools: &Path) -> Result<PathBuf> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let folder = tools.join("fanout");
    std::fs::create_dir_all(&folder)?;
    for file in ["package.json", "run.js", "server.js"] {
        std::fs::copy(format!("{BENCH}/baselines/fanout/{file}"), folder.join(file))?;
    }
    succeed(Command::new("npm").args(["install", "--ignore-scripts"]).current_dir(&folder), None)?;
    Ok(folder.join("run.js"))
}

fn fan_out(baseline: &Path, kind: &str, clients: usize) -> Result<Cost> {
    let (_, printed) =
        succeed(Command::new("node").arg(baseline).arg(kind).arg(clients.to_string()), None)?;
    let (seconds, bytes) =
        printed.trim().split_once(' ').context("the baseline printed no figures")?;
    Ok(Cost { seconds: seconds.parse()?, megabytes: bytes.parse::<f64>()? / 1e6 })
}
