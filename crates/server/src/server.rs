//! Starting and running the server.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use tokio::net::TcpListener;

use crate::beacon::{Beacon, Relay};
use crate::hall::Hall;
use crate::http::{self, App, Door, Guesses};
use crate::links::{Base, Links};
use crate::listening::{from_here, listen, listen_near};
use crate::secret::Key;
use crate::storage::{self, Folder, Store};

/// How to run a [`Server`].
#[derive(Clone)]
pub struct Config {
    /// The address to listen on.
    pub listen: SocketAddr,
    /// Whether another port will do if that one is taken.
    pub any_port: bool,
    /// The folder that holds the draws. It is created if need be.
    pub data: PathBuf,
    /// The address by which phones reach the server, if not this machine's own.
    pub public_url: Option<String>,
    /// The key that creating a draw takes. Without one, a random key is kept in the data folder.
    pub key: Option<String>,
    /// How many connections to hold; a waiting phone takes one. Beyond it, the oldest makes way
    /// for the newest. Keep it at least 64 under the process's limit on open files.
    pub connections: usize,
    /// The addresses of one drand chain on its relays, in place of quicknet's public ones. No relay
    /// is contacted until a host chooses drand.
    pub beacons: Vec<String>,
    /// Whether anyone may open a janken room, without the key.
    pub public_rooms: bool,
}

impl Config {
    /// With no public URL, the data folder's own key, 250,000 connections, quicknet, and no public rooms.
    pub fn new(listen: SocketAddr, data: impl Into<PathBuf>) -> Self {
        Self {
            listen,
            any_port: false,
            data: data.into(),
            public_url: None,
            key: None,
            connections: 250_000,
            beacons: Vec::new(),
            public_rooms: false,
        }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The public URL cannot be the start of a link.
    #[error("the public URL must look like https://example.org or http://192.168.0.5:8080/draw")]
    PublicUrl,
    /// The key cannot travel in an HTTP header.
    #[error("the key must be printable ASCII, not empty, and without spaces at its ends")]
    Key,
    /// A beacon's address is no web address.
    #[error("a beacon's address must look like https://relay.example.org/CHAIN_HASH")]
    Beacon,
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
    app: App,
}

impl Server {
    /// Opens the data folder and the port. A draw whose phones were opening gets a fresh opening window,
    /// so call [`Server::run`] without delay.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let key = config.key.map(|key| Key::new(key).ok_or(StartError::Key)).transpose()?;
        let relays: Option<_> = config.beacons.iter().map(|url| Relay::new(url)).collect();
        let beacon = Beacon::new(relays.ok_or(StartError::Beacon)?);
        let listener = match config.any_port {
            true => listen_near(
                config.listen,
                storage::last_address(&config.data).map(|last| last.port()),
            ),
            false => listen(config.listen),
        };
        let (address, listener) = listener
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
            .map_err(|error| StartError::Listen(config.listen, error))?;
        let links =
            Links::new(address, config.public_url.as_deref()).ok_or(StartError::PublicUrl)?;

        let data_error = |error| StartError::Data(config.data.clone(), error);
        let folder = Folder::open(&config.data, key).map_err(|error| data_error(error.into()))?;
        let key = folder.key.clone();
        folder.note_address(address);
        links.choose(folder.network().map_err(|error| data_error(error.into()))?);
        let hall = Hall::resume(Store::start(folder), beacon, config.connections).await;
        let hall = hall.map_err(|error| data_error(error.into()))?;
        let (door, guesses, reading) =
            (Door::new(config.connections), Guesses::default(), Default::default());
        let app =
            App { hall, links, key, door, guesses, reading, public_rooms: config.public_rooms };
        Ok(Self { listener, address, app })
    }

    /// The [`local_host_link`](Self::local_host_link) of the server that is using `config`'s data
    /// folder, if one is.
    pub fn find_running(config: &Config) -> Option<String> {
        let address =
            storage::last_address(&config.data).filter(|_| storage::is_in_use(&config.data))?;
        let key = config.key.clone().or_else(|| storage::key_in_use(&config.data))?;
        Some(Base::at(from_here(address)).host(&Key::new(key)?))
    }

    /// The address that it listens on, with the port chosen if that was 0.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// The link to the page that creates draws. It carries the key.
    pub fn host_link(&self) -> String {
        self.app.links.base().host(&self.app.key)
    }

    /// The link to the front page, which anyone may be given.
    pub fn front_link(&self) -> String {
        self.app.links.base().url
    }

    /// The host link for a browser on this machine, where it outlasts any change of network.
    pub fn local_host_link(&self) -> String {
        Base::at(from_here(self.address)).host(&self.app.key)
    }

    /// Whether its links can work on another device. They cannot if it listens on loopback alone,
    /// or this machine is on no network, and no public URL was given.
    pub fn is_reachable(&self) -> bool {
        self.app.links.base().reachable
    }

    /// Serves until the runtime ends. Every acknowledged write is already on disk, so ending it at
    /// any moment is safe.
    pub async fn run(self) -> io::Result<()> {
        self.run_until(std::future::pending()).await
    }

    /// The same, until `stop` returns. It then answers every waiting phone, which takes at most a
    /// few seconds. It fails if the thread that writes to the data folder has died.
    pub async fn run_until(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        let (hall, door, mut has_died) = (self.app.hall.clone(), self.app.door.clone(), false);
        let stop = async {
            tokio::select! {
                () = stop => {}
                () = hall.store.database.death() => has_died = true,
            }
        };
        door.serve(self.listener, http::router(self.app), stop).await;
        if has_died {
            return Err(io::Error::other(
                "a bug ended its work on the data folder. Nothing is lost: start it again",
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_on_the_databases_thread_ends_the_server_with_a_message() {
        let data = tempfile::tempdir().unwrap();
        let config = Config::new("127.0.0.1:0".parse().unwrap(), data.path());
        let server = Server::bind(config).await.unwrap();
        _ = server.app.hall.store.database.write::<()>(|_| panic!("on purpose")).await;
        assert!(server.run().await.unwrap_err().to_string().contains("start it again"));
    }
}
