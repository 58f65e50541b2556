//! What is known of one peer, through any number of lines to it, and when to call it again.

use std::time::Duration;

use super::line::{Line, Path};

/// How long a call gets. Each that fails in a row gets this much more, up to eight times.
const CALL: Duration = Duration::from_secs(7);
/// A direct path that has not echoed for this long is broken.
const BROKEN: Duration = Duration::from_secs(3);
/// A match waits this long for someone who is connecting, and then the players are told.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Contact {
    pub line: Line,
    /// Whether the meeting has it.
    pub is_present: bool,
    /// Whether a direct channel to it is open.
    pub is_open: bool,
    /// Whether it has said that it has no carrier.
    pub declines_calls: bool,
    /// Whether any line to it has been heard.
    pub was_heard: bool,
    /// Whether it has taken part in a handshake since this line began.
    pub has_signalled: bool,
    failed_calls: u32,
    until_next_call: Duration,
}

impl Contact {
    pub fn is_heard(&self) -> bool {
        self.line.lead.is_some()
    }

    /// Whether it has only just come, and cannot be heard yet.
    pub fn is_expected(&self) -> bool {
        self.is_present && !self.was_heard && self.line.age <= LONGEST_SEARCH
    }

    /// Whether it is known to be trying, and no path works.
    pub fn is_unreachable(&self) -> bool {
        self.is_present && !self.is_heard() && self.has_signalled && self.line.age > LONGEST_SEARCH
    }

    pub fn wait(&mut self, time: Duration) {
        self.line.age += time;
        self.until_next_call = self.until_next_call.saturating_sub(time);
    }

    /// It has come, or one of us has connected again, perhaps from another address.
    pub fn meet(&mut self) {
        (self.is_present, self.failed_calls, self.until_next_call) = (true, 0, Duration::ZERO);
        self.line.beat_now();
    }

    pub fn renew(&mut self, epoch: u32) {
        (self.line, self.has_signalled) = (Line::new(epoch), false);
    }

    /// Whether a call is to be made now, if calling is up to us.
    pub fn take_call(&mut self) -> bool {
        if self.line.has_echoed(Path::Direct, BROKEN) {
            (self.failed_calls, self.until_next_call) = (0, BROKEN / 3);
        }
        let is_due = self.is_present && !self.declines_calls && self.until_next_call.is_zero();
        if is_due {
            self.failed_calls += 1;
            self.until_next_call = CALL * self.failed_calls.min(8);
        }
        is_due
    }
}
