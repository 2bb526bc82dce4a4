//! How phones reach the server.

use gunbai_draw::Label;
use serde::{Deserialize, Serialize};

/// What the host chose. Its fields' names are stored.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NetworkChoice {
    /// By its name, so that the choice outlasts a change of address.
    pub adapter: Option<String>,
    pub wifi: Option<Wifi>,
}

/// The network that guests are to join.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wifi {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub password: Option<Label>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NetworkView {
    /// The start of every link.
    pub url: String,
    /// False if that leads nowhere on another device.
    pub reachable: bool,
    /// It was given when the server started, and no adapter can be chosen.
    pub is_fixed: bool,
    /// The likeliest first.
    pub adapters: Vec<AdapterView>,
    pub choice: NetworkChoice,
    /// Another device has opened the check at that address.
    pub was_reached: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AdapterView {
    pub name: String,
    pub url: String,
    pub is_virtual: bool,
}

/// From the page of the check.
#[derive(Deserialize)]
pub struct Arrival {
    /// The front page's address, as that device reached it.
    pub url: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    /// False for the server's own machine, which proves nothing.
    pub counts: bool,
}
