//! The ICE servers that peers are told of, and short-lived logins for those that need one.

use std::fmt;
use std::time::{Duration, SystemTime};

use coyote_socket::{Ice, IceError};
use data_encoding::BASE64;
use hmac::{Hmac, Mac};
use sha1::Sha1;

/// TURN servers that share a secret with this one, as with coturn's `use-auth-secret`.
#[derive(Clone)]
pub struct Turn {
    urls: Vec<String>,
    secret: String,
    lifetime: Duration,
}

/// What is handed to each peer.
#[derive(Debug, Default)]
pub(crate) struct IceSource {
    pub fixed: Ice,
    pub turn: Option<Turn>,
}

impl Turn {
    /// Each of `urls` is `turn:HOST[:PORT]`. Peers get logins that expire after `lifetime`.
    pub fn new(urls: Vec<String>, secret: String, lifetime: Duration) -> Self {
        Self { urls, secret, lifetime }
    }

    /// Its addresses, with a login that is good from `now`.
    fn at(&self, now: SystemTime) -> impl Iterator<Item = String> {
        let expiry = now
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
            .saturating_add(self.lifetime);
        let user = format!("{}:coyote", expiry.as_secs());
        let mac = Hmac::<Sha1>::new_from_slice(self.secret.as_bytes())
            .expect("a key may have any length");
        let login =
            format!(":{user}:{}@", BASE64.encode(&mac.chain_update(&user).finalize().into_bytes()));
        self.urls.iter().map(move |url| url.replacen(':', &login, 1))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Turn").field("urls", &self.urls).finish_non_exhaustive()
    }
}

impl IceSource {
    pub fn now(&self) -> Result<Ice, IceError> {
        let turn = self.turn.iter().flat_map(|turn| turn.at(SystemTime::now()));
        turn.chain(Vec::from(self.fixed.clone())).collect::<Vec<_>>().try_into()
    }

    /// How often a peer needs a new login, if it ever does.
    pub fn renewal(&self) -> Option<Duration> {
        self.turn.as_ref().map(|turn| (turn.lifetime / 2).max(Duration::from_secs(1)))
    }
}
