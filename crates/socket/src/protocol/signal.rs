//! What two peers tell each other while WebRTC connects.
//!
//! Invariant: a stranger's text never reaches WebRTC. matchbox panics when a description or a
//! candidate is refused, and in a browser that cannot be caught. So the few values that matter are
//! picked out and checked, and the text is written afresh.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

const MOST_CANDIDATES: usize = 32;

/// One step of a WebRTC handshake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// The first peer's session description.
    Offer(String),
    /// The second's.
    Answer(String),
    /// One more address to try, as the JSON of an `RTCIceCandidate`.
    Candidate(String),
}

/// A signal, and which of two peers' handshakes it is part of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handshake {
    /// Higher for each offer that a peer makes.
    pub attempt: u32,
    /// The step.
    pub signal: Signal,
}

impl Handshake {
    /// The same with its signal [cleaned](Signal::cleaned).
    pub fn cleaned(&self) -> Option<Self> {
        Some(Self { attempt: self.attempt, signal: self.signal.cleaned()? })
    }
}

impl Signal {
    /// The same signal in a form that any WebRTC accepts, unless it is malformed or of no use.
    pub fn cleaned(&self) -> Option<Self> {
        match self {
            Self::Offer(sdp) => description(sdp, &["actpass"]).map(Self::Offer),
            Self::Answer(sdp) => description(sdp, &["active", "passive"]).map(Self::Answer),

            Self::Candidate(json) => {
                let given: serde_json::Value = serde_json::from_str(json).ok()?;
                let candidate = candidate(given.get("candidate")?.as_str()?)?;
                Some(Self::Candidate(format!(
                    r#"{{"candidate":"{candidate}","sdpMid":"0","sdpMLineIndex":0}}"#
                )))
            }
        }
    }
}

fn description(sdp: &str, roles: &[&str]) -> Option<String> {
    let attributes = || sdp.lines().filter_map(|line| line.strip_prefix("a="));
    let value = |name: &str| attributes().find_map(|attribute| attribute.strip_prefix(name));
    let user = value("ice-ufrag:").filter(|text| is_token(text, 4))?;
    let password = value("ice-pwd:").filter(|text| is_token(text, 22))?;
    let role = value("setup:").filter(|role| roles.contains(role))?;
    let is_byte =
        |text: &str| text.len() == 2 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let fingerprint = value("fingerprint:sha-256 ")
        .filter(|text| text.len() == 95 && text.split(':').all(is_byte))?;
    let candidates = attributes()
        .filter_map(candidate)
        .take(MOST_CANDIDATES)
        .map(|line| format!("a={line}\r\n"));
    Some(format!(
        "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n\
         m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\n\
         a=ice-ufrag:{user}\r\na=ice-pwd:{password}\r\na=ice-options:trickle\r\n\
         a=fingerprint:sha-256 {}\r\na=setup:{role}\r\na=sctp-port:5000\r\na=max-message-size:65536\r\n{}",
        fingerprint.to_ascii_uppercase(),
        candidates.collect::<String>()
    ))
}

fn candidate(text: &str) -> Option<String> {
    let words: Vec<_> = text.strip_prefix("candidate:")?.split(' ').take(8).collect();
    let [foundation, "1", "udp" | "UDP", priority, address, port, "typ", kind] = words[..] else {
        return None;
    };
    let priority = priority.parse::<i32>().ok().filter(|priority| *priority > 0)?;
    let port = port.parse::<u16>().ok().filter(|port| *port >= 1024)?;
    // Browsers hide a private address behind a name that is only known on its own network.
    let is_hidden = |name: &str| {
        name.len() == 36 && name.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
    };
    let address = match address.parse::<IpAddr>() {
        Ok(address) => {
            (!address.is_unspecified() && !address.is_multicast()).then(|| address.to_string())?
        }
        Err(_) => {
            address.strip_suffix(".local").is_some_and(is_hidden).then(|| address.to_owned())?
        }
    };
    let related = match kind {
        "host" => "",
        "srflx" | "prflx" | "relay" => " raddr 0.0.0.0 rport 0",
        _ => return None,
    };
    (is_token(foundation, 1) && foundation.len() <= 32).then(|| {
        format!("candidate:{foundation} 1 udp {priority} {address} {port} typ {kind}{related}")
    })
}

fn is_token(text: &str, shortest: usize) -> bool {
    (shortest..=256).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}
