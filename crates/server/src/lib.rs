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

#![warn(missing_docs)]

mod adapters;
mod beacon;
mod ceremony;
mod clock;
mod codes;
mod hall;
mod http;
mod links;
mod listening;
mod live;
mod look;
mod packed;
mod person;
mod refusal;
mod seat;
mod secret;
mod server;
mod sheets;
mod storage;
mod terms;
mod throttled_log;
mod wire;

pub use server::{Config, Server, StartError};

/// Runs slow `work` on a thread of its own, so that neither requests nor commits wait for it.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(result) => result,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is ending, and drops this task next.
        Err(Err(_)) => std::future::pending().await,
    }
}
