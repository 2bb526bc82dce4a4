//! The addresses that the server gives out, which must work on other people's phones.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use gunbai_draw::DrawId;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::secret::Secret;

/// How the names of container, virtual-machine and VPN interfaces start, in lower case.
const VIRTUAL_INTERFACES: [&str; 17] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vm",
    "wg",
    "zt",
];
/// Takes a link out of LINE's own browser, which forgets its storage.
const LEAVE_LINE: &str = "openExternalBrowser=1";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub enum Links {
    Fixed(Base),
    /// Looked up for each link, because a laptop often joins the venue's network after starting.
    Lan(SocketAddr),
}

/// The front page's address, ending in a slash.
#[derive(Clone)]
pub struct Base {
    pub url: String,
    /// False if it leads nowhere on another device.
    pub reachable: bool,
}

impl Links {
    /// `None` if `public_url` cannot be the start of a link.
    pub fn new(listening: SocketAddr, public_url: Option<&str>) -> Option<Self> {
        Some(match public_url {
            Some(url) => Self::Fixed(Base::public(url)?),
            None if listening.ip().is_unspecified() => Self::Lan(listening),
            None => Self::Fixed(Base::at(listening)),
        })
    }

    pub fn base(&self) -> Base {
        match self {
            Self::Fixed(base) => base.clone(),
            Self::Lan(listening) => {
                let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
                let up = interfaces.iter().filter(|interface| interface.is_oper_up());
                let ip = lan_address(up.map(|up| (&*up.name, up.ip())), listening.is_ipv6());
                Base::at(SocketAddr::new(
                    ip.unwrap_or(Ipv4Addr::LOCALHOST.into()),
                    listening.port(),
                ))
            }
        }
    }

    /// The key goes in the fragment, which browsers send to no server.
    pub fn host(&self, key: &Secret) -> String {
        let key = utf8_percent_encode(key.expose(), ESCAPED);
        format!("{}host?{LEAVE_LINE}#key={key}", self.base().url)
    }
}

impl Base {
    fn at(address: SocketAddr) -> Self {
        Self { url: format!("http://{address}/"), reachable: !address.ip().is_loopback() }
    }

    fn public(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let host = uri.host().filter(|host| !host.is_empty())?;
        let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
        let is_loopback = host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        // The limit keeps the join link within a QR code that scans from across a room.
        (is_web && text.len() <= 300 && !text.contains(['?', '#'])).then(|| Self {
            url: format!("{}/", text.trim_end_matches('/')),
            reachable: !is_loopback,
        })
    }

    pub fn join(&self, draw: DrawId) -> String {
        format!("{}play?d={draw}&{LEAVE_LINE}", self.url)
    }
}

/// The address that a phone in the same room most likely reaches, among named interfaces.
fn lan_address<'a>(
    interfaces: impl Iterator<Item = (&'a str, IpAddr)>,
    listens_on_ipv6: bool,
) -> Option<IpAddr> {
    let usable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback(),
        IpAddr::V6(ip) => listens_on_ipv6 && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let drawbacks = |&(name, ip): &(&str, IpAddr)| {
        let name = name.to_lowercase();
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|start| name.starts_with(start));
        let is_link_local = matches!(ip, IpAddr::V4(ip) if ip.is_link_local());
        let is_private = matches!(ip, IpAddr::V4(ip) if ip.is_private());
        (is_link_local, is_virtual, ip.is_ipv6(), !is_private)
    };
    interfaces.filter(|(_, ip)| usable(ip)).min_by_key(drawbacks).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_network_wins_over_virtual_ones() {
        let worst_first = [
            ("Ethernet", "169.254.3.4"),
            ("tailscale0", "100.64.0.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("eth1", "2001:db8::5"),
            ("eth1", "203.0.113.5"),
            ("wlan0", "192.168.0.5"),
        ];
        let mut interfaces =
            vec![("lo", [127, 0, 0, 1].into()), ("en0", "fe80::1".parse().unwrap())];
        assert_eq!(lan_address(interfaces.iter().copied(), true), None);
        for (name, ip) in worst_first {
            interfaces.push((name, ip.parse().unwrap()));
            assert_eq!(lan_address(interfaces.iter().copied(), true), ip.parse().ok());
        }
    }

    #[test]
    fn an_ipv4_listener_gives_out_no_ipv6_address() {
        let interfaces = [("eth0", "2001:db8::5".parse().unwrap())];
        assert_eq!(lan_address(interfaces.into_iter(), false), None);
    }

    #[test]
    fn public_urls_are_checked_and_end_in_one_slash() {
        for url in ["https://example.org/draw", "https://example.org/draw/"] {
            assert_eq!(Base::public(url).unwrap().url, "https://example.org/draw/");
        }
        for url in ["example.org", "ftp://example.org", "http://example.org/?a", "http://", "/a"] {
            assert!(Base::public(url).is_none(), "{url}");
        }
        assert!(!Base::public("http://localhost:8080").unwrap().reachable);
    }

    #[test]
    fn the_host_link_escapes_the_key() {
        let links = Links::new("192.168.0.5:80".parse().unwrap(), None).unwrap();
        let key = Secret::new("a-b &c+".into()).unwrap();
        let expected = "http://192.168.0.5:80/host?openExternalBrowser=1#key=a-b%20%26c%2B";
        assert_eq!(links.host(&key), expected);
    }
}
