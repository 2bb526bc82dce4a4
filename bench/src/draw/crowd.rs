//! The load generator: a host, a big screen and a crowd of phones play one whole draw.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gunbai_draw::format2::{self, Source};
use gunbai_draw::{AnyTranscript, Digest, Hands, Label, Mode, Opening, Roster, Terms};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Barrier, Semaphore};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::Client;

/// As in the baseline.
const CONNECTING_AT_ONCE: usize = 200;
/// The big screen's shortest pause between polls. In a rush the page waits longer.
const SCREEN_REFRESH: Duration = Duration::from_millis(250);
pub const ROLL: &str = "3614425162";

/// When a phone sends its opening.
#[derive(Clone, Copy, PartialEq)]
pub enum Opens {
    /// Once every phone has its proof, so that, as in the baseline, only the fan-out is timed.
    Together,
    /// The moment that it has its own, so that openings compete with the proofs still to go out.
    AtOnce,
    /// With its throw, as in format 2. The phones stay awake all the same, and the host gives the
    /// dice the moment that the last has its proof.
    OnJoining,
}

/// Times are in seconds.
pub struct Played {
    pub joining: f64,
    /// From the host sending the lock until the last phone has its proof.
    pub proofs: f64,
    /// From the same moment until the last phone has its place.
    pub places: f64,
    pub screen_bytes_per_second: f64,
}

type Commit = Box<dyn Fn(&Label, &Opening) -> Digest + Send + Sync>;

pub struct Draw {
    server: SocketAddr,
    pub path: String,
    opens: Opens,
    commit: Commit,
    pub token: String,
    connecting: Semaphore,
    /// For every phone and the host.
    all_proved: Barrier,
}

struct Phone {
    commitment: Digest,
    /// Each reply, with when it came. They are read afterwards, off the clock.
    proof: (Instant, String),
    place: (Instant, String),
}

#[derive(Deserialize)]
struct Proof {
    seat: usize,
    roster: Digest,
    proof: Vec<Digest>,
}

#[derive(Deserialize)]
struct Place {
    place: usize,
}

/// Fails if any request is refused, any opening is lost, or any phone is told anything false.
pub async fn play(server: SocketAddr, key: &str, phones: usize, opens: Opens) -> Result<Played> {
    let draw = Arc::new(create(server, key, phones, opens, json!({})).await?);
    let (start, screen) = (Instant::now(), tokio::spawn(watch(draw.clone())));
    let mut crowd: JoinSet<_> = (0..phones).map(|number| phone(draw.clone(), number)).collect();
    let mut host = draw.gather(phones, &mut crowd).await?;
    let joining = start.elapsed().as_secs_f64();
    sleep(Duration::from_secs(1)).await;

    let locked = Instant::now();
    host.call("POST", &format!("{}/lock", draw.path), &draw.token, "").await?;
    if opens != Opens::AtOnce {
        draw.all_proved.wait().await;
    }
    if opens == Opens::OnJoining {
        let value = json!({"value": ROLL}).to_string();
        host.call("POST", &format!("{}/value", draw.path), &draw.token, &value).await?;
    }
    let crowd = crowd.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let screen_bytes_per_second = screen.await??.bytes as f64 / start.elapsed().as_secs_f64();
    let transcript =
        Client::connect(server).await?.get(&format!("{}/transcript", draw.path)).await?;
    check(&crowd, &AnyTranscript::verify(&transcript, None)?)?;
    let last = |when: fn(&Phone) -> Instant| {
        crowd.iter().map(|phone| (when(phone) - locked).as_secs_f64()).fold(0.0, f64::max)
    };
    let (proofs, places) = (last(|phone| phone.proof.0), last(|phone| phone.place.0));
    Ok(Played { joining, proofs, places, screen_bytes_per_second })
}

impl Draw {
    /// Gives the host's connection once all have joined.
    pub async fn gather<T: 'static>(
        &self,
        phones: usize,
        crowd: &mut JoinSet<Result<T>>,
    ) -> Result<Client> {
        let mut host = Client::connect(self.server).await?;
        while parse(&host.get(&self.path).await?)?["seat_count"] != phones {
            // A phone that ends this early has failed.
            crowd.try_join_next().transpose()?.transpose()?;
            sleep(Duration::from_millis(20)).await;
        }
        Ok(host)
    }
}

/// `terms` has any settings but the title and the source.
pub async fn create(
    server: SocketAddr,
    key: &str,
    phones: usize,
    opens: Opens,
    mut terms: Value,
) -> Result<Draw> {
    let mut host = Client::connect(server).await?;
    let source = (opens == Opens::OnJoining).then_some(Source::Dice { count: ROLL.len() as u64 });
    (terms["title"], terms["source"]) =
        (json!("Hall"), source.as_ref().map_or(json!({"kind": "janken"}), |dice| json!(dice)));
    let prizes = serde_json::from_value::<Option<_>>(terms["prizes"].clone())?.unwrap_or_default();
    let mode = terms["mode"].as_str().map_or(Ok(Mode::Spin), str::parse)?;
    let request = terms.to_string();
    let created = parse(&host.call("POST", "/api/draws", key, &request).await?)?;
    let text = |field| created[field].as_str().context("the draw was not created");
    let (id, title) = (text("id")?.parse()?, "Hall".parse()?);
    Ok(Draw {
        server,
        path: format!("/api/draws/{id}"),
        opens,
        commit: match source {
            None => {
                let terms = Terms::new(id, title, Hands::INFINITE, mode, 15, prizes)?;
                Box::new(move |name, opening| terms.commitment(name, opening))
            }
            Some(dice) => {
                let terms = format2::Terms::new(id, title, Hands::INFINITE, None, dice, prizes)?;
                Box::new(move |name, opening| terms.commitment(name, opening))
            }
        },
        token: text("host_token")?.into(),
        connecting: Semaphore::new(CONNECTING_AT_ONCE),
        all_proved: Barrier::new(phones + 1),
    })
}

pub struct Seated {
    pub client: Client,
    /// The seat's own route.
    pub path: String,
    commitment: Digest,
    pub opening: Value,
}

pub async fn join(draw: &Draw, number: usize) -> Result<Seated> {
    let mut rng = SmallRng::seed_from_u64(number as u64);
    let name: Label = format!("髙橋 {number}").parse()?;
    let hand = rng.random_range(0..Hands::INFINITE.count());
    let opening = Opening { hand, salt: rng.random::<[u8; 32]>().into() };
    let commitment = (draw.commit)(&name, &opening);
    let mut seat =
        json!({"name": name, "commitment": commitment, "pass": rng.random::<u128>().to_string()});
    let opening = json!({"hand": hand.to_string(), "salt": opening.salt});
    if draw.opens == Opens::OnJoining {
        (seat["hand"], seat["salt"]) = (opening["hand"].clone(), opening["salt"].clone());
    }
    let path = format!("{}/seats/{commitment}", draw.path);

    let _turn = draw.connecting.acquire().await?;
    let mut client = Client::connect(draw.server).await?;
    client.call("POST", &format!("{}/seats", draw.path), "", &seat.to_string()).await?;
    Ok(Seated { client, path, commitment, opening })
}

/// Sends what the phone's page sends from its throw on, but for the last wait for news.
async fn phone(draw: Arc<Draw>, number: usize) -> Result<Phone> {
    let Seated { mut client, path, commitment, opening } = join(&draw, number).await?;
    let proof = wait(&mut client, &path, "open").await?;
    if draw.opens != Opens::AtOnce {
        draw.all_proved.wait().await;
    }
    if draw.opens != Opens::OnJoining {
        client.call("POST", &format!("{path}/opening"), "", &opening.to_string()).await?;
    }
    let place = wait(&mut client, &path, "locked").await?;
    client.get(&format!("{}/news", draw.path)).await?;
    client.get(&path).await?;
    Ok(Phone { commitment, proof, place })
}

pub async fn wait(client: &mut Client, seat: &str, phase: &str) -> Result<(Instant, String)> {
    // While the draw is open, the first reply says how long each poll is to wait.
    let mut query = if phase == "open" { String::new() } else { format!("?after={phase}") };
    let unchanged = format!(r#"{{"phase":"{phase}""#);
    loop {
        let reply = client.get(&format!("{seat}{query}")).await?;
        if !reply.starts_with(&unchanged) {
            return Ok((Instant::now(), reply));
        }
        if let Some(seconds) = parse(&reply)?["wait"].as_u64() {
            query = format!("?after={phase}&wait={seconds}");
        }
    }
}

pub struct Watched {
    bytes: usize,
    /// The first view of the finished draw, with when it came.
    pub end: (Instant, Value),
}

/// Polls as the big screen does.
pub async fn watch(draw: Arc<Draw>) -> Result<Watched> {
    let (mut client, mut after, mut bytes) =
        (Client::connect(draw.server).await?, String::new(), 0);
    loop {
        let path = format!("{}/screen{after}", draw.path);
        let reply = client.call("GET", &path, &draw.token, "").await?;
        bytes += reply.len();
        let view = parse(&reply)?;
        if view["phase"] == "done" || view["phase"] == "void" {
            return Ok(Watched { bytes, end: (Instant::now(), view) });
        }
        after = format!("?after={}", view["revision"]);
        sleep(SCREEN_REFRESH).await;
    }
}

fn check(crowd: &[Phone], transcript: &AnyTranscript) -> Result<()> {
    let (roster, commitments): (_, Vec<Digest>) = match transcript {
        AnyTranscript::Format1(transcript) => {
            let opened = transcript.seats().iter().filter(|seat| seat.opening.is_some());
            let roster = Roster::new(transcript.terms(), transcript.seats());
            (roster, opened.map(|seat| seat.commitment).collect())
        }
        AnyTranscript::Format2(transcript) => {
            let throws = transcript.seats().iter().filter_map(|seat| seat.throw);
            let roster = transcript.terms().roster(transcript.seats(), None);
            (roster, throws.map(|throw| throw.commitment).collect())
        }
    };
    ensure!(commitments.len() == crowd.len(), "a seat or an opening was lost");
    let roster = roster.context("no seats")?;
    let mut places = vec![0; crowd.len()];
    transcript.ranking().iter().for_each(|row| places[row.seat] = row.place);
    for phone in crowd {
        let Proof { seat, roster: shown, proof } = serde_json::from_str(&phone.proof.1)?;
        let Place { place } = serde_json::from_str(&phone.place.1)?;
        let holds = shown == roster.hash() && Some(proof) == roster.proof(seat);
        let is_own = holds && commitments[seat] == phone.commitment;
        ensure!(is_own && place == places[seat], "seat {seat} was told something false");
    }
    Ok(())
}

pub fn parse(reply: &str) -> Result<Value> {
    Ok(serde_json::from_str(reply)?)
}
