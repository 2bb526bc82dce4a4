//! `gunbai workbench`, and the engines that it starts.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gunbai_ask::{Limits, default_memory_limit, library};
use gunbai_server::{EngineCommand, Rules, Workbench};
use gunbai_workbench::Engine;

use super::serve::{desktop, log_troubles, signals};
use crate::output;
use crate::solving::{bytes, duration, rules_file};

const HEADING: &str = "Limits of each question";
const MOST_RULES_BYTES: usize = 1 << 20;

/// Write dice or rules in a browser, and see the answers as you type
#[derive(clap::Args)]
#[command(after_help = "\
Whoever has the printed link can use this machine's time and memory, so keep it to yourself.

Examples:
  gunbai workbench
  gunbai workbench wythoff
  gunbai workbench halve.game --no-open --listen 127.0.0.1:9000")]
pub struct Args {
    /// A .game file, which the page follows as it is saved, or a built-in game
    game: Option<String>,
    /// Where to listen, on loopback [default: 127.0.0.1:8090, or a free port near it]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// Only print the link, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The most memory to use, as in 500M or 4G [default: a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = HEADING)]
    max_memory: Option<u64>,
    /// The most time to take, as in 10, 0.5s, 5m or 1h
    #[arg(long, value_name = "SECONDS", value_parser = duration, default_value = "10m", help_heading = HEADING)]
    timeout: Duration,
    /// Be one of the server's engines: read requests from standard input, and write the messages
    #[arg(long, hide = true)]
    engine: bool,
}

/// `launcher` is the command that starts this program again.
pub fn run(args: Args, launcher: Option<Vec<OsString>>) -> Result<()> {
    // Half-written rules are asked too, and a browser needs room beside them.
    let memory = args.max_memory.or_else(|| Some(default_memory_limit()? / 2));
    if args.engine {
        be_engine(Limits { memory, time: Some(args.timeout), ..Limits::default() });
        return Ok(());
    }
    let mut words = match launcher {
        Some(words) => words,
        None => vec![std::env::current_exe().context("cannot find this program")?.into()],
    };
    let timeout = format!("--timeout={}", args.timeout.as_secs_f64());
    words.extend(["workbench".into(), "--engine".into(), timeout.into()]);
    words.extend(memory.map(|bytes| format!("--max-memory={bytes}b").into()));
    let engine = EngineCommand { words, lost: Engine::lost() };
    let rules = args.game.as_deref().map(rules).transpose()?;

    log_troubles();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let stop = signals::stop()?;
        let workbench = Workbench::bind(args.listen, engine, rules)
            .map_err(|error| anyhow::anyhow!("{:#}; see --listen", anyhow::Error::from(error)))?;
        let link = workbench.link();
        output::print(|out| {
            writeln!(out, "Open this link for the workbench, and keep it to yourself:\n")?;
            writeln!(out, "    {link}\n\nCtrl-C stops it.")
        })?;
        if !args.no_open {
            // Some browsers do not return until they are closed.
            std::thread::spawn(move || desktop::open(&link));
        }
        workbench.run_until(stop).await;
        Ok(())
    })
}

fn rules(name: &str) -> Result<Rules> {
    if let Some(game) = library::find(name) {
        return Ok(Rules { text: game.text.into(), file: None });
    }
    let source = rules_file(name)?;
    let read = move || {
        let text = source.read(encoding_rs::UTF_8)?;
        ensure!(text.len() <= MOST_RULES_BYTES, "{source} is over the limit of 1 MiB");
        Ok(text)
    };
    let text = read()?;
    // A pipe can be read only once.
    let is_file = name != "-" && Path::new(name).is_file();
    Ok(Rules { text, file: is_file.then(|| (name.into(), Arc::new(move || read().ok()) as _)) })
}

fn be_engine(limits: Limits) {
    let mut engine = Engine::new(limits);
    for request in io::stdin().lines().map_while(Result::ok) {
        // Progress is written ten times a second, so a question soon ends with a server that was killed.
        engine.reply(&request, |message| {
            if writeln!(io::stdout(), "{message}").is_err() {
                std::process::exit(0);
            }
        });
    }
}
