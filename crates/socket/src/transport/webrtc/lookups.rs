//! The addresses of ICE servers, for a desktop. Its WebRTC would look their names up one after
//! another before it did anything else, so one that is slow to fail would hold up every handshake.

use std::collections::HashMap;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::protocol::Ice;

/// A name that takes longer is left for the next attempt.
const PATIENCE: Duration = Duration::from_secs(1);
const DEFAULT_PORT: u16 = 3478;

#[derive(Default)]
pub(super) struct Lookups(HashMap<String, Lookup>);

#[derive(Clone)]
pub(super) struct Lookup {
    began: Instant,
    found: Arc<OnceLock<Vec<String>>>,
}

impl Lookups {
    /// One for each server that can be used over UDP. Those that have found nothing are tried
    /// again.
    pub fn of(&mut self, ice: &Ice) -> Vec<Lookup> {
        self.0.retain(|url, lookup| {
            ice.urls().contains(url) && !lookup.found.get().is_some_and(Vec::is_empty)
        });
        let urls =
            ice.urls().iter().filter(|url| !url.starts_with("turns:") && !url.ends_with("=tcp"));
        urls.map(|url| {
            self.0.entry(url.clone()).or_insert_with(|| Lookup::begin(url.clone())).clone()
        })
        .collect()
    }
}

impl Lookup {
    fn begin(url: String) -> Self {
        let found = Arc::<OnceLock<_>>::default();
        let result = found.clone();
        std::thread::spawn(move || result.set(by_address(&url)));
        Self { began: Instant::now(), found }
    }

    /// The server's URLs with addresses for names, unless they are still worth waiting for.
    pub fn urls(&self) -> Option<Vec<String>> {
        self.found.get().cloned().or((self.began.elapsed() > PATIENCE).then(Vec::new))
    }
}

fn by_address(url: &str) -> Vec<String> {
    let (scheme, place) =
        url.trim_end_matches("?transport=udp").split_once(':').unwrap_or_default();
    let has_port = place.contains(':') && !place.ends_with(']');
    let place = if has_port { place.to_owned() } else { format!("{place}:{DEFAULT_PORT}") };
    let addresses: Vec<_> = place.to_socket_addrs().into_iter().flatten().collect();
    let firsts = [SocketAddr::is_ipv4, SocketAddr::is_ipv6]
        .map(|is_of_family| addresses.iter().copied().find(is_of_family));
    firsts.into_iter().flatten().map(|address| format!("{scheme}:{address}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_becomes_an_address_and_a_missing_port_the_usual_one() {
        assert_eq!(by_address("stun:[::1]"), ["stun:[::1]:3478"]);
        assert_eq!(by_address("turn:localhost:9?transport=udp")[0], "turn:127.0.0.1:9");
    }
}
