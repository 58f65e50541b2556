//! The STUN and TURN servers that a room's peers may use.
//!
//! Invariant: an [`Ice`] has passed its checks however it was made, since WebRTC panics on a
//! malformed address and on a TURN server without a login.

use std::net::Ipv6Addr;

use serde::{Deserialize, Serialize};

const MOST_SERVERS: usize = 8;

/// Some STUN and TURN servers. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Ice {
    given: Vec<String>,
    urls: Vec<String>,
    login: Option<(String, String)>,
}

/// Why some addresses are no [`Ice`]. It never repeats a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IceError {
    /// This address, counted from 1, is malformed.
    #[error(
        "address {0} is neither stun:HOST[:PORT] nor turn:USER:PASSWORD@HOST[:PORT][?transport=udp|tcp]"
    )]
    Malformed(usize),
    /// Two TURN servers have different logins.
    #[error("all TURN servers must have the same user and password")]
    TwoLogins,
    /// There are too many.
    #[error("there may be at most {MOST_SERVERS} addresses")]
    TooMany,
}

impl Ice {
    /// The addresses, without their logins.
    pub fn urls(&self) -> &[String] {
        &self.urls
    }

    /// The user and the password for the TURN servers.
    pub fn login(&self) -> Option<&(String, String)> {
        self.login.as_ref()
    }
}

impl TryFrom<Vec<String>> for Ice {
    type Error = IceError;

    fn try_from(given: Vec<String>) -> Result<Self, IceError> {
        if given.len() > MOST_SERVERS {
            return Err(IceError::TooMany);
        }
        let mut ice = Self::default();
        for (number, text) in (1..).zip(&given) {
            let (url, login) = parse(text.trim()).ok_or(IceError::Malformed(number))?;
            if login.is_some() && ice.login.is_some() && login != ice.login {
                return Err(IceError::TwoLogins);
            }
            ice.urls.push(url);
            ice.login = ice.login.or(login);
        }
        Ok(Self { given, ..ice })
    }
}

impl From<Ice> for Vec<String> {
    fn from(ice: Ice) -> Self {
        ice.given
    }
}

fn parse(text: &str) -> Option<(String, Option<(String, String)>)> {
    let (scheme, rest) = text.split_once(':').filter(|_| text.len() <= 256)?;
    let (login, place) = match scheme {
        "stun" => (None, rest),
        "turn" | "turns" => {
            // A user of coturn's REST scheme is a time, a colon and a name.
            let (login, place) = rest.rsplit_once('@')?;
            let (user, password) = login
                .rsplit_once(':')
                .filter(|(user, password)| !user.is_empty() && !password.is_empty())?;
            (Some((user.to_owned(), password.to_owned())), place)
        }
        _ => return None,
    };
    let transports = ["?transport=udp", "?transport=tcp"].into_iter().filter(|_| login.is_some());
    let address =
        transports.filter_map(|transport| place.strip_suffix(transport)).next().unwrap_or(place);
    is_address(address).then(|| (format!("{scheme}:{place}"), login))
}

fn is_address(text: &str) -> bool {
    let has_port = |(_, port): &(&str, &str)| {
        port.bytes().all(|byte| byte.is_ascii_digit())
            && port.parse().is_ok_and(|port: u16| port > 0)
    };
    let host = text.rsplit_once(':').filter(has_port).map_or(text, |(host, _)| host);
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(numbers) => numbers.parse::<Ipv6Addr>().is_ok(),
        None => host.split('.').all(is_label),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ice(texts: &[&str]) -> Result<Ice, IceError> {
        texts.iter().map(|text| text.to_string()).collect::<Vec<_>>().try_into()
    }

    #[test]
    fn a_login_is_taken_out_of_its_address() {
        let ice =
            ice(&["stun:[::1]:3478", "turn:99:ann:p@ss@relay.example?transport=tcp"]).unwrap();
        assert_eq!(ice.urls(), ["stun:[::1]:3478", "turn:relay.example?transport=tcp"]);
        assert_eq!(ice.login(), Some(&("99:ann".to_owned(), "p@ss".to_owned())));
    }

    #[test]
    fn what_would_break_webrtc_is_refused() {
        for bad in [
            "",
            "host:3478",
            "stun:",
            "stun://host",
            "stun:host:0",
            "stun:host:99999",
            "turn:host",
            "turn:ann:@host",
        ] {
            assert_eq!(ice(&["stun:host", bad]), Err(IceError::Malformed(2)), "{bad}");
        }
        assert_eq!(ice(&["turn:a:b@one", "turn:a:c@two"]), Err(IceError::TwoLogins));
        assert_eq!(
            (ice(&["stun:host"; 8]).is_ok(), ice(&["stun:host"; 9])),
            (true, Err(IceError::TooMany))
        );
    }
}
