//! Hosts live draws: the routes, the pages, drand's relays and the data folder, around the rules
//! in `gunbai-evening`.
//!
//! It needs a Tokio runtime with I/O and time, and reports its troubles through the `log` crate.
//!
//! ```
//! use gunbai_server::{Config, Server};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let data = tempfile::tempdir()?;
//! let server = Server::bind(Config::new("127.0.0.1:0".parse()?, data.path())).await?;
//! println!("Open {}", server.host_link());
//! tokio::spawn(server.run());
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod adapters;
mod aside;
mod beacon;
mod clock;
mod hall;
mod http;
mod links;
mod listening;
mod packed;
mod secret;
mod server;
mod sheets;
mod storage;
mod throttled_log;
mod wire;
mod workbench;

pub use server::{Config, Server, StartError};
pub use storage::{BackupError, backup, has_draws};
pub use workbench::{EngineCommand, Rules, Workbench, WorkbenchError};
