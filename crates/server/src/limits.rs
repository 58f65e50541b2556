//! Every limit of the server, and the meter that enforces its rates.

use std::time::Duration;

use tokio::time::Instant;

pub const MAX_ROOMS: usize = 4096;
/// Websockets, in rooms or about to be.
pub const MAX_SOCKETS: usize = 8192;
/// Connections that have not become websockets.
pub const MAX_HTTP_CONNECTIONS: usize = 1024;
/// Connections of any kind from one address.
pub const MOST_PER_ADDRESS: usize = 64;
/// A relayed player sends about 125 messages and 20 kB a second, and more while it feeds
/// spectators.
pub const MESSAGES_PER_SECOND: u32 = 400;
pub const BYTES_PER_SECOND: u32 = 512 * 1024;
/// A client may save up this much of its rates, since a hiccup delivers a backlog at once.
const BURST: Duration = Duration::from_secs(2);
/// Twice what a peer may send in a burst, so that a flooder is dropped before its victim is.
pub const MOST_QUEUED_BYTES: usize = 2 << 20;
/// What each message counts for in a queue or a rate, on top of its length.
pub const MESSAGE_OVERHEAD: usize = 64;
/// To send a request's headers, or a websocket's first message.
pub const LONGEST_GREETING: Duration = Duration::from_secs(10);
/// Enough for the page at 20 kB a second.
pub const LONGEST_HTTP_CONNECTION: Duration = Duration::from_secs(600);
/// Clients send something every second.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(60);
pub const LONGEST_SEND: Duration = Duration::from_secs(10);
/// To say goodbye, when the server stops or a client is dropped.
pub const LONGEST_FAREWELL: Duration = Duration::from_secs(1);

/// Allows a steady rate, and a [`BURST`] of it at once.
pub struct Meter {
    per_second: u32,
    /// When everything so far will have been paid for.
    paid_at: Instant,
}

impl Meter {
    pub fn new(per_second: u32) -> Self {
        Self { per_second, paid_at: Instant::now() }
    }

    pub fn allows(&mut self, amount: usize, now: Instant) -> bool {
        self.paid_at = self.paid_at.max(now) + Duration::from_secs(amount as u64) / self.per_second;
        self.paid_at <= now + BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_rate_and_one_burst_pass_and_no_more() {
        let (mut meter, start) = (Meter::new(100), Instant::now());
        assert!((0..1000).all(|tick| meter.allows(1, start + Duration::from_millis(10) * tick)));
        let later = start + Duration::from_secs(60);
        assert_eq!([meter.allows(200, later), meter.allows(1, later)], [true, false]);
    }
}
