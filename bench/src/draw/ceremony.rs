//! What each step of a held ceremony costs while a whole crowd waits, beside what the lock cost.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::Client;
use super::crowd::{self, Draw, Opens, ROLL};
use super::{KEY, with_server};
use crate::measure::middle;

const WINNERS: usize = 60;
/// For every phone to be back in its long poll.
const SETTLING: Duration = Duration::from_secs(1);
const STEPS: [&str; 4] =
    ["The lock", "A step that names nobody", "A step that names 60", "The last step"];

/// Until the host and every phone concerned have their answers, and how many phones that is.
type Cost = (f64, usize);

pub fn run(gunbai: &Path, tools: &Path, runs: u16, phones: usize) -> Result<()> {
    let play = async |server| {
        let prizes = json!([{"count": WINNERS, "label": "Mug"}]);
        let terms = json!({"prizes": prizes, "reveal": "held"});
        play(Arc::new(crowd::create(server, KEY, phones, Opens::OnJoining, terms).await?), phones)
            .await
    };
    let played =
        (0..runs).map(|_| Ok(with_server(gunbai, tools, play)?.0)).collect::<Result<Vec<_>>>()?;
    let seconds = |step: usize| middle(played.iter().map(|costs| costs[step].0).collect());
    let mut out = io::stdout();
    writeln!(
        out,
        "\nA held ceremony for {phones} phones. Target: no step costs more than the lock.\n"
    )?;
    writeln!(
        out,
        "| Step | Phones answered | Time | Against the lock |\n| --- | --- | --- | --- |"
    )?;
    for (step, name) in STEPS.iter().enumerate() {
        let (time, answered) = (seconds(step), played[0][step].1);
        writeln!(out, "| {name} | {answered} | {time:.3} s | {:.2} |", time / seconds(0))?;
    }
    Ok(())
}

async fn play(draw: Arc<Draw>, phones: usize) -> Result<[Cost; 4]> {
    let (tell, mut told) = mpsc::unbounded_channel();
    let mut crowd: JoinSet<_> =
        (0..phones).map(|number| phone(draw.clone(), number, tell.clone())).collect();
    let mut host = draw.gather(phones, &mut crowd).await?;
    let mut time = async |route: &str, bodies: &[&str], answered: usize| -> Result<Cost> {
        sleep(SETTLING).await;
        ensure!(told.is_empty(), "a phone was answered out of its turn");
        let start = Instant::now();
        for body in bodies {
            host.call("POST", &format!("{}/{route}", draw.path), &draw.token, body).await?;
        }
        for _ in 0..answered {
            told.recv().await.context("a phone gave up")?;
        }
        Ok((start.elapsed().as_secs_f64(), answered))
    };
    let (next, winners) = (r#"{"to": "next"}"#, WINNERS.min(phones));
    let lock = time("lock", &[""], phones).await?;
    time("value", &[&json!({"value": ROLL}).to_string()], phones).await?;
    time("reveal", &[next], 0).await?;
    let prize = time("reveal", &[next], 0).await?;
    // The second press ends the roll of names, which is only a wait.
    let named = time("reveal", &[next, next], winners).await?;
    let end = time("reveal", &[next], phones - winners).await?;
    crowd.join_all().await.into_iter().collect::<Result<()>>()?;
    Ok([lock, prize, named, end])
}

/// Reports each answer that has news.
async fn phone(draw: Arc<Draw>, number: usize, tell: mpsc::UnboundedSender<()>) -> Result<()> {
    let crowd::Seated { mut client, path, .. } = crowd::join(&draw, number).await?;
    for phase in ["open", "locked"] {
        crowd::wait(&mut client, &path, phase).await?;
        tell.send(())?;
    }
    wait_while_held(&mut client, &path).await?;
    Ok(tell.send(())?)
}

async fn wait_while_held(client: &mut Client, seat: &str) -> Result<()> {
    while client.get(&format!("{seat}?after=held")).await?.contains(r#""held":true"#) {}
    Ok(())
}
