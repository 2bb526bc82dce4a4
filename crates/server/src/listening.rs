//! Taking a port.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// A whole hall reconnects at once when its long polls return. The system caps this further.
/// Windows takes any positive number over 200 for 200, and a negative one at its word.
const BACKLOG: i32 = if cfg!(windows) { -16_384 } else { 16_384 };
/// Ports near the usual one are easier to type than one that the system picks.
const NEARBY_PORTS: u16 = 20;
const KNOCK: Duration = Duration::from_millis(100);

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // A restart must not wait for old connections to expire. On Windows it need not, and this
    // option would let another program take the port.
    socket.set_reuse_address(!cfg!(windows))?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        // Systems differ in whether `[::]` takes IPv4 too.
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// On the first free port from `wanted`'s on. The `last` one comes first, since cards carry it.
pub fn listen_near(wanted: SocketAddr, last: Option<u16>) -> io::Result<TcpListener> {
    let nearby = wanted.port()..wanted.port().saturating_add(NEARBY_PORTS);
    let ports = last.filter(|last| nearby.contains(last)).into_iter().chain(nearby);
    let addresses = ports.map(|port| SocketAddr::new(wanted.ip(), port));
    // Windows and macOS give out a port that another program has on loopback alone.
    let mut free = addresses
        .filter(|&address| TcpStream::connect_timeout(&from_here(address), KNOCK).is_err());
    free.find_map(|address| listen(address).ok())
        .map_or_else(|| listen(SocketAddr::new(wanted.ip(), 0)), Ok)
}

/// How this machine reaches a server that listens on `address`, whatever network it is on.
pub fn from_here(address: SocketAddr) -> SocketAddr {
    let loopback = IpAddr::from(Ipv4Addr::LOCALHOST);
    SocketAddr::new(
        if address.ip().is_unspecified() { loopback } else { address.ip() },
        address.port(),
    )
}
