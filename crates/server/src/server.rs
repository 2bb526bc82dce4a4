//! Starting and running the server.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use tokio::net::{TcpListener, TcpSocket};

use crate::hall::Hall;
use crate::http::{self, App, Guesses};
use crate::links::Links;
use crate::secret::Secret;
use crate::storage::{self, Database};

/// A whole hall reconnects at once when its long polls return. The system caps this further.
const BACKLOG: u32 = 16_384;

/// How to run a [`Server`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on.
    pub listen: SocketAddr,
    /// The folder that holds the draws. It is created if need be.
    pub data: PathBuf,
    /// The address by which phones reach the server, if not this machine's own.
    pub public_url: Option<String>,
    /// The key that creating a draw takes. Without one, a random key is kept in the data folder.
    pub key: Option<String>,
    /// How many connections to hold; a waiting phone takes one. Beyond it, the oldest makes way
    /// for the newest. Keep it at least 64 under the process's limit on open files.
    pub connections: usize,
}

impl Config {
    /// With no public URL, the data folder's own key, and 250,000 connections.
    pub fn new(listen: SocketAddr, data: impl Into<PathBuf>) -> Self {
        Self { listen, data: data.into(), public_url: None, key: None, connections: 250_000 }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The public URL cannot be the start of a link.
    #[error("the public URL must look like https://example.org or http://192.168.0.5:8080/draw")]
    PublicUrl,
    /// The key cannot travel in an HTTP header.
    #[error("the key must be printable ASCII, not empty, and without spaces at its ends")]
    Key,
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
    /// The data folder cannot be opened.
    #[error("cannot use the data folder {}", .0.display())]
    Data(PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
}

/// A server that holds its port and its data folder.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    connections: usize,
    app: App,
}

impl Server {
    /// Opens the data folder and the port. Any draw that was locked gets a fresh opening window,
    /// so call [`Server::run`] without delay.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let key = config.key.map(|key| Secret::new(key).ok_or(StartError::Key)).transpose()?;
        let (listener, address) =
            listen(config.listen).map_err(|error| StartError::Listen(config.listen, error))?;
        let links =
            Links::new(address, config.public_url.as_deref()).ok_or(StartError::PublicUrl)?;

        let data_error = |error| StartError::Data(config.data.clone(), error);
        let folder = storage::open(&config.data).map_err(|error| data_error(error.into()))?;
        let key = match key {
            Some(key) => key,
            None => folder.key().map_err(|error| data_error(error.into()))?,
        };
        let hall = Hall::resume(Database::start(folder)).await;
        let hall = hall.map_err(|error| data_error(error.into()))?;
        let app = App { hall, links, key, guesses: Guesses::default() };
        Ok(Self { listener, address, connections: config.connections, app })
    }

    /// The address that it listens on, with the port chosen if that was 0.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// The link to the page that creates draws. It carries the key.
    pub fn host_link(&self) -> String {
        self.app.links.host(&self.app.key)
    }

    /// Whether its links can work on another device. They cannot if it listens on loopback alone,
    /// or this machine is on no network, and no public URL was given.
    pub fn is_reachable(&self) -> bool {
        self.app.links.base().reachable
    }

    /// Serves until the runtime ends. Every acknowledged write is already on disk, so ending it at
    /// any moment is safe.
    pub async fn run(self) -> io::Result<()> {
        http::serve(self.listener, http::router(self.app), self.connections).await
    }
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // A restart must not wait for old connections to expire. On Windows it need not, and this
    // option would let another program take the port.
    socket.set_reuseaddr(!cfg!(windows))?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}
