//! `gunbai serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gunbai_server::{Config, Server, StartError};

use crate::output::{self, Level, counted};

/// For the database, the runtime, and connections that are being closed.
const SPARE_FILES: usize = 64;

/// Host live draws
#[derive(clap::Args)]
#[command(after_help = "\
Creating a draw takes a key, which the printed host link carries. It is kept in the data folder, \
unless the environment variable GUNBAI_KEY sets it.

Examples:
  gunbai serve
  gunbai serve --listen 127.0.0.1:8080 --public-url https://example.org/draw")]
pub struct Args {
    /// Where to listen
    #[arg(long, value_name = "ADDR:PORT", default_value = "0.0.0.0:8080")]
    listen: SocketAddr,
    /// The folder that keeps the draws
    #[arg(long, value_name = "DIR", default_value = "gunbai-data")]
    data: PathBuf,
    /// The address by which phones reach this server [default: this machine's LAN address]
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    log::set_logger(&Reporter).expect("nothing else sets a logger");
    log::set_max_level(log::LevelFilter::Warn);
    let mut config = Config::new(args.listen, &args.data);
    config.connections = connection_limit(config.connections);
    config.public_url = args.public_url;
    config.key = std::env::var_os("GUNBAI_KEY").map(|key| key.to_string_lossy().into_owned());

    let phones = counted(config.connections as u64, "phone");

    // The lock wakes every phone through the global queue, which yields to ready sockets. Looking
    // at those seldom lets the last proofs go out ahead of the openings that the first bring back.
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.enable_all().event_interval(8192).build()?.block_on(async {
        let server = Server::bind(config).await.map_err(name_the_setting)?;
        output::print(|out| {
            writeln!(
                out,
                "Listening on {}, with data in {}",
                server.local_addr(),
                args.data.display()
            )?;
            writeln!(out, "It can hold {phones} at once.")?;
            writeln!(out, "\nOpen this host link to create a draw, and keep it to yourself:\n")?;
            writeln!(out, "    {}\n", server.host_link())
        })?;
        if !server.is_reachable() {
            output::report(
                Level::Warning,
                "phones cannot reach this address. Join their network and listen on 0.0.0.0, or \
                 give --public-url",
            );
        }
        server.run().await.context("the server stopped")
    })
}

/// Gives the server's troubles the look of every other message.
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
        StartError::Key => "GUNBAI_KEY",
        StartError::Listen(..) => "--listen",
        StartError::Data(..) => "--data",
        _ => return error.into(),
    };
    anyhow::anyhow!("{:#}; see {setting}", anyhow::Error::from(error))
}
