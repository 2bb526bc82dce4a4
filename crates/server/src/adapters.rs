//! This machine's network adapters, and which of them a phone in the same room most likely reaches.

use std::net::{IpAddr, UdpSocket};

/// How the names of container, virtual-machine and VPN interfaces start on Unix, in lower case.
const VIRTUAL_STARTS: [&str; 16] = [
    "br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "ppp", "tap", "tun", "utun", "vbox",
    "veth", "virbr", "vm", "wg",
];
/// Windows has names for people to read, which hold such words anywhere.
const VIRTUAL_WORDS: [&str; 11] = [
    "anyconnect",
    "bluetooth",
    "hamachi",
    "host-only",
    "hyper-v",
    "tailscale",
    "virtual",
    "vpn",
    "warp",
    "wireguard",
    "zerotier",
];
const WIRELESS_STARTS: [&str; 5] = ["wl", "wi-fi", "wifi", "wireless", "ワイヤレス"];
/// Reserved for documentation. Asking the way there sends nothing.
const FAR_AWAY: &str = "192.0.2.1:9";

#[derive(Clone)]
pub struct Adapter {
    pub name: String,
    pub ip: IpAddr,
}

impl Adapter {
    pub fn is_virtual(&self) -> bool {
        let name = self.name.to_lowercase();
        VIRTUAL_STARTS.iter().chain(&["zt"]).any(|start| name.starts_with(start))
            || VIRTUAL_WORDS.iter().any(|word| name.contains(word))
    }
}

/// Those that are up, the likeliest first.
pub fn find(with_ipv6: bool) -> Vec<Adapter> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let up = interfaces.filter(|interface| interface.is_oper_up());
    ranked(
        up.map(|up| Adapter { ip: up.ip(), name: up.name }).collect(),
        with_ipv6,
        outward_address(),
    )
}

/// The address of the adapter that has the default route.
fn outward_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket.connect(FAR_AWAY).and_then(|()| socket.local_addr()).ok().map(|address| address.ip())
}

fn ranked(mut adapters: Vec<Adapter>, with_ipv6: bool, outward: Option<IpAddr>) -> Vec<Adapter> {
    adapters.retain(|adapter| match adapter.ip {
        // On an IPv6-only network, a Mac gives itself an address in 192.0.0.0/29 that only it can reach.
        IpAddr::V4(ip) => !ip.is_loopback() && !matches!(ip.octets(), [192, 0, 0, 0..8]),
        IpAddr::V6(ip) => with_ipv6 && !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    adapters.sort_by_cached_key(|adapter @ &Adapter { ip, .. }| {
        let name = adapter.name.to_lowercase();
        let is_wireless = WIRELESS_STARTS.iter().any(|start| name.starts_with(start));
        let is_link_local = matches!(ip, IpAddr::V4(ip) if ip.is_link_local());
        let is_private = matches!(ip, IpAddr::V4(ip) if ip.is_private());
        (
            is_link_local,
            adapter.is_virtual(),
            ip.is_ipv6(),
            !is_private,
            !is_wireless,
            Some(ip) != outward,
        )
    });
    adapters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapter((name, ip): (&str, &str)) -> Adapter {
        Adapter { name: name.into(), ip: ip.parse().unwrap() }
    }

    #[test]
    fn the_rooms_network_wins_over_virtual_ones() {
        let worst_first = [
            ("Ethernet", "169.254.3.4"),
            ("tailscale0", "100.64.0.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("eth1", "2001:db8::5"),
            ("eth1", "203.0.113.5"),
            // VirtualBox's adapter, under the name that Windows often gives it.
            ("イーサネット 2", "192.168.56.1"),
            ("イーサネット", "10.0.0.7"),
            ("Wi-Fi", "192.168.0.5"),
        ];
        let mut adapters =
            [("lo", "127.0.0.1"), ("en0", "fe80::1"), ("en0", "192.0.0.2")].map(adapter).to_vec();
        assert!(ranked(adapters.clone(), true, None).is_empty());
        for better in worst_first.map(adapter) {
            adapters.push(better.clone());
            assert_eq!(ranked(adapters.clone(), true, "10.0.0.7".parse().ok())[0].ip, better.ip);
        }
    }

    #[test]
    fn windows_names_of_virtual_adapters_are_known() {
        for name in [
            "VirtualBox Host-Only Network",
            "VMware Network Adapter VMnet8",
            "OpenVPN TAP",
            "Bluetooth ネットワーク接続",
        ] {
            assert!(adapter((name, "192.168.56.1")).is_virtual(), "{name}");
        }
    }

    #[test]
    fn an_ipv4_listener_gives_out_no_ipv6_address() {
        assert!(ranked(vec![adapter(("eth0", "2001:db8::5"))], false, None).is_empty());
    }
}
