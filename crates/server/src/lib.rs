//! Hosts live draws: the routes, the pages and the data folder.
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

mod complaints;
mod hall;
mod http;
mod links;
mod live_draw;
mod packed;
mod refusal;
mod secret;
mod server;
mod storage;
mod wire;

pub use server::{Config, Server, StartError};
