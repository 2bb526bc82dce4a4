//! The addresses that the server gives out, which must work on other people's phones.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use axum::http::Uri;
use gunbai_evening::RoundView;
use parking_lot::Mutex;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::adapters::{self, Adapter};
use crate::listening::from_here;
use crate::secret::Key;
use crate::wire::{AdapterView, NetworkChoice, NetworkView};

/// Listing the adapters is slow on Windows, and every poll of the big screen needs the address.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// Takes a link out of LINE's own browser, which forgets its storage.
const LEAVE_LINE: &str = "openExternalBrowser=1";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub struct Links {
    listening: SocketAddr,
    public: Option<Base>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    choice: NetworkChoice,
    /// Looked up again and again, because a laptop often joins the venue's network after starting.
    adapters: Option<(Instant, Vec<Adapter>)>,
    /// The address at which another device last opened the check.
    reached: Option<String>,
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
        let public = public_url.map_or(Some(None), |url| Base::public(url).map(Some))?;
        Some(Self { listening, public, state: Mutex::default() })
    }

    pub fn choose(&self, choice: NetworkChoice) {
        self.state.lock().choice = choice;
    }

    /// At the chosen adapter while that is up, and else at the likeliest.
    pub fn base(&self) -> Base {
        let (adapters, chosen) = (self.adapters(), self.state.lock().choice.adapter.clone());
        let adapter =
            adapters.iter().find(|one| Some(&one.name) == chosen.as_ref()).or(adapters.first());
        let address = adapter.map_or(from_here(self.listening), |adapter| self.address_at(adapter));
        self.public.clone().unwrap_or_else(|| Base::at(address))
    }

    pub fn view(&self) -> NetworkView {
        let Base { url, reachable } = self.base();
        let show = |adapter: Adapter| AdapterView {
            url: Base::at(self.address_at(&adapter)).url,
            is_virtual: adapter.is_virtual(),
            name: adapter.name,
        };
        let adapters = self.adapters().into_iter().map(show).collect();
        let state = self.state.lock();
        let (choice, was_reached) = (state.choice.clone(), state.reached.as_ref() == Some(&url));
        NetworkView { url, reachable, is_fixed: self.is_fixed(), adapters, choice, was_reached }
    }

    /// Whether it shows that phones can come. Behind a proxy, every visitor looks local.
    pub fn note_arrival(&self, url: &str, is_local: bool) -> bool {
        let base = self.base();
        // A browser leaves out a default port, and writes the host in lower case.
        let plain = |url: &str| url.to_lowercase().replace(":80/", "/").replace(":443/", "/");
        let counts = plain(url) == plain(&base.url)
            && base.reachable
            && (!is_local || self.public.is_some());
        if counts {
            self.state.lock().reached = Some(base.url);
        }
        counts
    }

    fn is_fixed(&self) -> bool {
        self.public.is_some() || !self.listening.ip().is_unspecified()
    }

    fn address_at(&self, adapter: &Adapter) -> SocketAddr {
        SocketAddr::new(adapter.ip, self.listening.port())
    }

    fn adapters(&self) -> Vec<Adapter> {
        if self.is_fixed() {
            return Vec::new();
        }
        let known = &mut self.state.lock().adapters;
        known.take_if(|(time, _)| time.elapsed() >= FRESH_FOR);
        known
            .get_or_insert_with(|| (Instant::now(), adapters::find(self.listening.is_ipv6())))
            .1
            .clone()
    }
}

impl Base {
    pub fn at(address: SocketAddr) -> Self {
        Self { url: format!("http://{address}/"), reachable: !address.ip().is_loopback() }
    }

    fn public(text: &str) -> Option<Self> {
        let uri = web_address(text)?;
        let host = uri.host()?;
        let is_loopback = host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        // The limit keeps the join link within a QR code that scans from across a room.
        (text.len() <= 300).then(|| Self {
            url: format!("{}/", text.trim_end_matches('/')),
            reachable: !is_loopback,
        })
    }

    /// The key goes in the fragment, which browsers send to no server.
    pub fn host(&self, key: &Key) -> String {
        let key = utf8_percent_encode(key.expose(), ESCAPED);
        format!("{}host?{LEAVE_LINE}#key={key}", self.url)
    }

    /// A room has one link, whatever its round.
    pub fn join(&self, round: RoundView) -> String {
        let series = round.series;
        let (page, id) = if series.is_room() { ("room", series.id) } else { ("play", round.id()) };
        format!("{}{page}?d={id}&{LEAVE_LINE}", self.url)
    }
}

/// `None` unless `text` is an HTTP or HTTPS address to which a path can be added.
pub fn web_address(text: &str) -> Option<Uri> {
    let uri: Uri = text.parse().ok()?;
    let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
    (is_web && !uri.host()?.is_empty() && !text.contains(['?', '#'])).then_some(uri)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_choice_of_adapter_and_the_check_follow_a_change_of_network() {
        let links = Links::new("0.0.0.0:8080".parse().unwrap(), None).unwrap();
        let join = |addresses: &[(&str, &str)]| {
            let adapter =
                |&(name, ip): &(&str, &str)| Adapter { name: name.into(), ip: ip.parse().unwrap() };
            let far_off = Instant::now() + Duration::from_secs(3600);
            links.state.lock().adapters = Some((far_off, addresses.iter().map(adapter).collect()));
            let NetworkView { url, was_reached, .. } = links.view();
            (url, was_reached)
        };
        let both = [("Wi-Fi", "192.168.0.5"), ("Ethernet", "10.0.0.7")];
        assert_eq!(join(&[]), ("http://127.0.0.1:8080/".into(), false));
        assert_eq!(join(&both).0, "http://192.168.0.5:8080/");
        links.choose(NetworkChoice { adapter: Some("Ethernet".into()) });
        assert!(!links.note_arrival("http://10.0.0.7:8080/", true));
        assert!(!links.note_arrival("http://192.168.0.5:8080/", false));
        assert!(links.note_arrival("http://10.0.0.7:8080/", false));
        assert_eq!(join(&both), ("http://10.0.0.7:8080/".into(), true));
        assert_eq!(
            join(&[both[0], ("Ethernet", "10.0.9.9")]),
            ("http://10.0.9.9:8080/".into(), false)
        );
        assert_eq!(join(&both[..1]).0, "http://192.168.0.5:8080/");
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
        let key = Key::new("a-b &c+".into()).unwrap();
        let expected = "http://192.168.0.5:80/host?openExternalBrowser=1#key=a-b%20%26c%2B";
        assert_eq!(links.base().host(&key), expected);
    }
}
