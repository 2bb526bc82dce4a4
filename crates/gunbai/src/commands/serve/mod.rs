//! `gunbai serve`.

pub mod desktop;
pub mod folders;
pub mod signals;

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use gunbai_server::{Config, Server, StartError};

use crate::output::{self, Level, counted};

/// For the database, the runtime, and connections that are being closed.
const SPARE_FILES: usize = 64;
/// For a server that another click started a moment ago to get ready.
const RIVAL_STARTING: Duration = Duration::from_millis(700);

/// Host janken and live draws
#[derive(clap::Args)]
#[command(after_help = "\
Creating a draw or a room takes a key, which the printed host link carries. It is kept in the data folder, \
unless the environment variable GUNBAI_KEY sets it.

Examples:
  gunbai serve --open
  gunbai serve --listen 127.0.0.1:8080 --public-url https://example.org/draw")]
pub struct Args {
    /// Where to listen
    #[arg(long, value_name = "ADDR:PORT", default_value = "0.0.0.0:8080")]
    listen: SocketAddr,
    /// The folder that keeps the draws [default: gunbai-data; with --open, one of that name beside
    /// the program, or else the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Open the host page in a browser. A taken port then means another, and a server that is
    /// running already is used
    #[arg(long)]
    open: bool,
    /// The address by which phones reach this server [default: this machine's LAN address]
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// A drand chain on a relay, in place of quicknet's public relays; repeat it for more relays
    #[arg(long, value_name = "URL")]
    beacon: Vec<String>,
    /// Let anyone open a janken room, without the key
    #[arg(long)]
    rooms: bool,
}

pub fn run(args: Args) -> Result<()> {
    log_troubles();
    let is_usual = args.data.is_none();
    let data = match args.data {
        Some(data) => data,
        None if args.open => folders::for_desktop()?,
        None => folders::here(),
    };
    let mut config = Config::new(args.listen, data);
    config.any_port = args.open;
    config.connections = connection_limit(config.connections);
    config.public_url = args.public_url;
    config.beacons = args.beacon;
    config.public_rooms = args.rooms;
    config.key = std::env::var_os("GUNBAI_KEY").map(|key| key.to_string_lossy().into_owned());

    // The lock wakes every phone through the global queue, which yields to ready sockets. Looking
    // at those seldom lets the last proofs go out ahead of the openings that the first bring back.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().enable_all().event_interval(8192).build()?;
    let result = runtime.block_on(serve(config, args.open, is_usual));
    // A request to one of drand's relays may take a while yet.
    runtime.shutdown_background();
    result
}

async fn serve(config: Config, opens: bool, is_usual: bool) -> Result<()> {
    let stop = signals::stop()?;
    if opens && let Some(link) = Server::find_running(&config) {
        return desktop::show_running(&link);
    }
    let server = match Server::bind(config.clone()).await {
        Err(error @ StartError::Data(..)) if opens => {
            sleep(RIVAL_STARTING);
            return desktop::show_running(
                &Server::find_running(&config).ok_or(name_the_setting(error))?,
            );
        }
        bound => bound.map_err(name_the_setting)?,
    };
    let link = if opens { server.local_host_link() } else { server.host_link() };
    output::print(|out| {
        writeln!(
            out,
            "Listening on {}, with data in {}",
            server.local_addr(),
            config.data.display()
        )?;
        // Someone who starts it in another way than before would think that their draws were lost.
        for other in folders::in_use()
            .iter()
            .filter(|other| is_usual && !folders::is_same(other, &config.data))
        {
            let other = std::path::absolute(other)?;
            writeln!(
                out,
                "Other draws are kept in {}. Give that to --data to open them.",
                other.display()
            )?;
        }
        writeln!(out, "It can hold {} at once.\n", counted(config.connections as u64, "phone"))?;
        if opens {
            desktop::introduce(out)?;
        }
        if config.public_rooms {
            writeln!(out, "Anyone can open a janken room at {}\n", server.front_link())?;
        }
        writeln!(
            out,
            "Open this host link to play janken or hold a draw, and keep it to yourself:\n"
        )?;
        writeln!(out, "    {link}\n")
    })?;
    if opens {
        // The host page says the same, and follows the network.
        desktop::open(&link);
    } else if !server.is_reachable() {
        output::report(
            Level::Warning,
            "phones cannot reach this address. Join their network and listen on 0.0.0.0, or give \
             --public-url",
        );
    }
    server.run_until(stop).await.context("the server stopped")
}

/// Gives a server's troubles the look of every other message.
pub fn log_troubles() {
    log::set_logger(&Reporter).expect("nothing else sets a logger");
    log::set_max_level(log::LevelFilter::Warn);
}

struct Reporter;

impl log::Log for Reporter {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let is_error = record.level() == log::Level::Error;
        output::report(if is_error { Level::Error } else { Level::Warning }, record.args());
    }

    fn flush(&self) {}
}

/// Each connection is an open file, and many systems allow 256 or 1,024 of those until asked.
fn connection_limit(wanted: usize) -> usize {
    match rlimit::increase_nofile_limit((wanted + SPARE_FILES) as u64) {
        Ok(files) => files.saturating_sub(SPARE_FILES as u64).clamp(1, wanted as u64) as usize,
        Err(error) => {
            output::report(
                Level::Warning,
                format_args!("cannot raise the limit on files: {error}"),
            );
            wanted
        }
    }
}

fn name_the_setting(error: StartError) -> anyhow::Error {
    let setting = match error {
        StartError::PublicUrl => "--public-url",
        StartError::Beacon => "--beacon",
        StartError::Key => "GUNBAI_KEY",
        StartError::Listen(..) => "--listen",
        StartError::Data(..) => "--data",
    };
    anyhow::anyhow!("{:#}; see {setting}", anyhow::Error::from(error))
}
