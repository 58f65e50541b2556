//! Whose connection each is, and how many one address may have.
//!
//! Invariant: a forwarded address is believed only from a proxy that the server was told of.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::HeaderMap;

use crate::limits::MOST_PER_ADDRESS;

/// Clones share their counts.
#[derive(Clone)]
pub(crate) struct Addresses {
    proxies: Arc<[IpAddr]>,
    counts: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

/// The far end of a connection.
#[derive(Clone, Copy)]
pub(crate) struct Remote(pub IpAddr);

/// One of an address's connections, until it is dropped.
pub(crate) struct Pass(Option<(Addresses, IpAddr)>);

impl Addresses {
    pub fn new(proxies: &[IpAddr]) -> Self {
        Self { proxies: proxies.iter().map(IpAddr::to_canonical).collect(), counts: Arc::default() }
    }

    /// `None` if the client has too many connections already.
    pub fn admit(&self, remote: Remote, headers: &HeaderMap) -> Option<Pass> {
        let Some(client) = self.client(remote, headers).map(household) else {
            return Some(Pass(None));
        };
        let mut counts = self.counts();
        let count = counts.entry(client).or_default();
        (*count < MOST_PER_ADDRESS).then(|| {
            *count += 1;
            Pass(Some((self.clone(), client)))
        })
    }

    /// `None` for an address that may stand for any number of players, such as a tunnel's.
    fn client(&self, Remote(remote): Remote, headers: &HeaderMap) -> Option<IpAddr> {
        let remote = remote.to_canonical();
        if !self.proxies.contains(&remote) {
            return Some(remote).filter(|remote| !is_nearby(*remote));
        }
        // Each proxy adds to the end, so whatever is before the last stranger is that stranger's
        // word.
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut hops =
            hops.map_while(|hop| Some(hop.trim().parse::<IpAddr>().ok()?.to_canonical()));
        hops.find(|hop| !self.proxies.contains(hop))
    }

    fn counts(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let Some((addresses, client)) = &self.0 else { return };
        let mut counts = addresses.counts();
        if let Some(count @ 2..) = counts.remove(client) {
            counts.insert(*client, count - 1);
        }
    }
}

fn is_nearby(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}

/// A home has a whole /64 of IPv6 addresses to choose from.
fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 100 connections from `remote` get in, when each has this header with its number
    /// for `N`.
    fn admitted(remote: &str, forwarded: &str) -> usize {
        let addresses = Addresses::new(&["127.0.0.1".parse().unwrap()]);
        let passes = (0..100).filter_map(|number| {
            let numbered = |text: &str| text.replace('N', &number.to_string());
            let header = ("x-forwarded-for".parse().unwrap(), numbered(forwarded).parse().unwrap());
            addresses
                .admit(Remote(numbered(remote).parse().unwrap()), &HeaderMap::from_iter([header]))
        });
        let count = passes.collect::<Vec<_>>().len();
        assert!(addresses.counts().is_empty(), "a pass that is dropped is given back");
        count
    }

    #[test]
    fn an_address_is_limited_whatever_it_says_of_itself() {
        assert_eq!(admitted("203.0.113.7", "198.51.100.N"), MOST_PER_ADDRESS);
        assert_eq!(admitted("2001:db8::N", ""), MOST_PER_ADDRESS);
        assert_eq!(admitted("::ffff:203.0.113.N", ""), 100);
    }

    #[test]
    fn only_a_known_proxy_is_believed_and_only_about_the_last_hop() {
        assert_eq!(admitted("127.0.0.1", "198.51.100.N"), 100);
        assert_eq!(admitted("127.0.0.1", "198.51.100.N, 203.0.113.7"), MOST_PER_ADDRESS);
        assert_eq!(admitted("127.0.0.1", "203.0.113.7, 127.0.0.1"), MOST_PER_ADDRESS);
        assert_eq!(admitted("10.0.0.2", "203.0.113.7"), 100);
    }
}
