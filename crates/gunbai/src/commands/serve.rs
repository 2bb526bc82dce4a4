//! `gunbai serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gunbai_server::{Config, Server, StartError};

use crate::output;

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
    env_logger::Builder::new().parse_filters("warn").init();
    // Each waiting phone holds a connection, and many systems allow 256 or 1,024 until asked.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        output::report("warning", format_args!("cannot raise the limit on connections: {error}"));
    }
    let mut config = Config::new(args.listen, &args.data);
    config.public_url = args.public_url;
    config.key = std::env::var_os("GUNBAI_KEY").map(|key| key.to_string_lossy().into_owned());

    tokio::runtime::Runtime::new()?.block_on(async {
        let server = Server::bind(config).await.map_err(name_the_setting)?;
        output::print(|out| {
            writeln!(
                out,
                "Listening on {}, with data in {}",
                server.local_addr(),
                args.data.display()
            )?;
            writeln!(out, "\nOpen this host link to create a draw, and keep it to yourself:\n")?;
            writeln!(out, "    {}\n", server.host_link())
        })?;
        if !server.is_reachable() {
            output::report(
                "warning",
                "phones cannot reach this address. Join their network and listen on 0.0.0.0, or \
                 give --public-url",
            );
        }
        server.run().await.context("the server stopped")
    })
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
