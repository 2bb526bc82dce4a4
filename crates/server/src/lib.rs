//! Hosts live draws: the routes, the pages and the data folder.
//!
//! ```no_run
//! use gunbai_server::{Config, Server};
//!
//! # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
//! let server = Server::bind(Config::new("0.0.0.0:8080".parse()?, "gunbai-data")).await?;
//! eprintln!("Open {}", server.host_link());
//! server.run().await?;
//! # Ok(())
//! # }
//! ```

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
