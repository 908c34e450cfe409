//! Where a webhook may point. A seller's URL must not reach what only this node can.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use ipnet::{IpNet, Ipv4Net, Ipv6Net};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

const MAX_URL_BYTES: usize = 2_048;
const NOT_PUBLIC: &str = "is not a public address; an operator can allow its range with --webhook-allow";

/// IANA's special-purpose ranges that are not globally reachable, with multicast.
const SPECIAL_V4: [Ipv4Net; 14] = [
    v4([0, 0, 0, 0], 8),
    v4([10, 0, 0, 0], 8),
    v4([100, 64, 0, 0], 10),
    v4([127, 0, 0, 0], 8),
    v4([169, 254, 0, 0], 16),
    v4([172, 16, 0, 0], 12),
    v4([192, 0, 0, 0], 24),
    v4([192, 0, 2, 0], 24),
    v4([192, 88, 99, 0], 24),
    v4([192, 168, 0, 0], 16),
    v4([198, 18, 0, 0], 15),
    v4([198, 51, 100, 0], 24),
    v4([203, 0, 113, 0], 24),
    v4([224, 0, 0, 0], 3),
];
const GLOBAL_V6: Ipv6Net = v6(0x2000, 0, 3);
/// Within the global range: protocol assignments such as Teredo, documentation, and 6to4.
const SPECIAL_V6: [Ipv6Net; 4] = [v6(0x2001, 0, 23), v6(0x2001, 0xdb8, 32), v6(0x2002, 0, 16), v6(0x3fff, 0, 20)];
const NAT64: Ipv6Net = v6(0x64, 0xff9b, 96);

/// Public addresses, and the ranges that the operator allows.
#[derive(Debug, Clone, Default)]
pub struct Targets(Arc<[IpNet]>);

impl Targets {
    pub fn allowing(ranges: &[IpNet]) -> Self {
        Self(ranges.into())
    }

    /// Refuses what can be told from a URL alone. A name is checked when it is resolved, for each connection.
    pub fn check(&self, url: &str) -> Result<Url, String> {
        if url.len() > MAX_URL_BYTES {
            return Err(format!("must have at most {MAX_URL_BYTES} bytes"));
        }
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("must be an https:// or http:// URL")?;
        let address = match url.host() {
            Some(Host::Ipv4(address)) => IpAddr::from(address),
            Some(Host::Ipv6(address)) => address.into(),
            _ => return Ok(url),
        };
        if self.admit(address) { Ok(url) } else { Err(format!("{address} {NOT_PUBLIC}")) }
    }

    fn admit(&self, address: IpAddr) -> bool {
        // An IPv4 address inside an IPv6 one is judged as itself.
        let address = match address.to_canonical() {
            IpAddr::V6(address) if NAT64.contains(&address) => Ipv4Addr::from_bits(address.to_bits() as u32).into(),
            address => address,
        };
        let is_public = match address {
            IpAddr::V4(address) => !SPECIAL_V4.iter().any(|range| range.contains(&address)),
            IpAddr::V6(address) => {
                GLOBAL_V6.contains(&address) && !SPECIAL_V6.iter().any(|range| range.contains(&address))
            }
        };
        is_public || self.0.iter().any(|range| range.contains(&address))
    }
}

/// The client connects only to what this returns, so a name cannot change its address between check and use.
impl Resolve for Targets {
    fn resolve(&self, name: Name) -> Resolving {
        let targets = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let admitted: Vec<SocketAddr> = found.filter(|socket| targets.admit(socket.ip())).collect();
            if admitted.is_empty() {
                return Err(format!("{} {NOT_PUBLIC}", name.as_str()).into());
            }
            Ok(Box::new(admitted.into_iter()) as Addrs)
        })
    }
}

const fn v4(octets: [u8; 4], prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::from_octets(octets), prefix)
}

const fn v6(first: u16, second: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(first, second, 0, 0, 0, 0, 0, 0), prefix)
}

/// These only parse and compare: nothing is resolved, and nothing is connected to.
#[cfg(test)]
mod tests {
    use super::*;

    fn admits(ranges: &[&str], host: &str) -> bool {
        let ranges: Vec<_> = ranges.iter().map(|range| range.parse().unwrap()).collect();
        Targets::allowing(&ranges).check(&format!("https://{host}/hook")).is_ok()
    }

    #[test]
    fn only_public_addresses_pass_however_they_are_written() {
        let refused = "127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.16.0.0 172.31.255.255 \
            192.168.1.1 169.254.0.1 100.64.0.1 198.19.0.1 224.0.0.1 255.255.255.255 user@10.0.0.1 [::] [::1] [fe80::1] \
            [fd00::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1]";
        for host in refused.split_whitespace() {
            assert!(!admits(&[], host), "{host}");
        }
        for host in "172.15.255.255 172.32.0.0 100.128.0.0 223.255.255.255 [2a00::1] [64:ff9b::b00:1]".split(' ') {
            assert!(admits(&[], host), "{host}");
        }
    }

    #[test]
    fn an_allowed_range_opens_just_itself() {
        let hosts = ["10.1.2.3", "[::ffff:10.1.2.3]", "10.2.0.0", "127.0.0.1"];
        assert_eq!(hosts.map(|host| admits(&["10.1.0.0/16"], host)), [true, true, false, false]);
    }

    #[test]
    fn only_http_urls_of_a_sane_length_pass() {
        for url in ["", "shop.example/hook", "file:///hook", &format!("https://shop.example/{}", "a".repeat(2_048))] {
            assert!(Targets::default().check(url).is_err(), "{url}");
        }
    }
}
