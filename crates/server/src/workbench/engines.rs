//! The processes that answer questions.
//!
//! Each takes one request at a time, as a line of JSON, and writes its messages as lines. A question is stopped
//! by ending its process, so whatever the rules do, they cost no more than that.

use std::ffi::OsString;
use std::io;
use std::process::Stdio;
use std::sync::Arc;

use futures_util::{Stream, stream};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Further questions wait. A browser opens six connections to one server.
const MOST_BUSY: usize = 8;
/// The one that was used last, which remembers the game, and a spare.
const MOST_IDLE: usize = 2;

/// How to start an engine.
pub struct EngineCommand {
    /// The program, and then its arguments.
    pub words: Vec<OsString>,
    /// The last message for a question whose engine has died.
    pub lost: String,
}

pub struct Engines {
    command: EngineCommand,
    /// The last is the first to be taken.
    idle: Mutex<Vec<Engine>>,
    busy: Arc<Semaphore>,
}

/// Dropping it ends its process.
struct Engine {
    process: Child,
    requests: ChildStdin,
    messages: BufReader<ChildStdout>,
}

/// As much of a message as tells what is to become of its engine.
#[derive(Deserialize)]
struct Envelope {
    kind: String,
    #[serde(default)]
    is_too_large: bool,
}

enum Stage {
    Waiting(String),
    Asked(Box<Engine>, OwnedSemaphorePermit),
    Answered,
}

impl Engines {
    pub fn new(command: EngineCommand) -> Arc<Self> {
        let idle = Mutex::new(Vec::from_iter(Engine::start(&command)));
        Arc::new(Self { command, idle, busy: Arc::new(Semaphore::new(MOST_BUSY)) })
    }

    /// The lines of the reply. Dropping the stream stops the question.
    pub fn ask(self: &Arc<Self>, request: String) -> impl Stream<Item = String> + use<> {
        stream::unfold((self.clone(), Stage::Waiting(request)), async |(engines, stage)| {
            let lost = |_| (format!("{}\n", engines.command.lost), Stage::Answered);
            let (line, stage) = engines.advance(stage).await.transpose()?.unwrap_or_else(lost);
            Some((line, (engines, stage)))
        })
    }

    async fn advance(&self, stage: Stage) -> io::Result<Option<(String, Stage)>> {
        let (mut engine, permit) = match stage {
            Stage::Waiting(request) => {
                let permit = self.busy.clone().acquire_owned().await.expect("it is never closed");
                let mut engine = self.take()?;
                // In JSON, a line break can only be white space.
                let line = request.replace(['\n', '\r'], " ") + "\n";
                engine.requests.write_all(line.as_bytes()).await?;
                engine.requests.flush().await?;
                (Box::new(engine), permit)
            }
            Stage::Asked(engine, permit) => (engine, permit),
            Stage::Answered => return Ok(None),
        };
        let mut line = String::new();
        engine.messages.read_line(&mut line).await?;
        let Envelope { kind, is_too_large } = serde_json::from_str(&line)?;
        if matches!(&*kind, "progress" | "early") {
            return Ok(Some((line, Stage::Asked(engine, permit))));
        }
        // One that has reached a limit may hold much memory.
        if !is_too_large {
            let mut idle = self.idle.lock();
            idle.push(*engine);
            let excess = idle.len().saturating_sub(MOST_IDLE);
            idle.drain(..excess);
        }
        Ok(Some((line, Stage::Answered)))
    }

    /// It leaves a spare, so that the question after a stopped one need not wait for a process to start.
    fn take(&self) -> io::Result<Engine> {
        let mut idle = self.idle.lock();
        idle.retain_mut(|engine| matches!(engine.process.try_wait(), Ok(None)));
        let engine = idle.pop().map_or_else(|| Engine::start(&self.command), Ok)?;
        if idle.is_empty() {
            idle.extend(Engine::start(&self.command));
        }
        Ok(engine)
    }
}

impl Engine {
    fn start(EngineCommand { words, .. }: &EngineCommand) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process =
            command.spawn().inspect_err(|error| log::error!("cannot start a solver: {error}"))?;
        let requests = process.stdin.take().expect("it is piped");
        let messages = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { process, requests, messages })
    }
}
