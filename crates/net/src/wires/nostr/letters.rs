//! What peers write to each other through relays, which drop, repeat, reorder and delay.
//!
//! Each letter has all that its writer still has to say to everyone, so only the latest matters.
//!
//! Invariant: a writer is present only once it has named our visit, whose number is new. So a
//! letter from an earlier visit makes nobody appear, and no clock is needed to tell that.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::{Handshake, Signal};
use coyote_rollback::Peer;
use serde::{Deserialize, Serialize};

use crate::keys::Badge;
use crate::wires::{LONGEST_STEP, Notice};

/// Signals come in a rush, and one letter can take them all.
const GATHERING: Duration = Duration::from_millis(60);
/// A letter that would only say what has arrived waits this long for something more to say.
const RECEIPT_DELAY: Duration = Duration::from_millis(600);
/// Relays ban whoever writes too often. So there is one letter for each of these, after a burst.
const PACE: Duration = Duration::from_secs(2);
const BURST: u32 = 20;
const FIRST_REPEAT: Duration = Duration::from_millis(1500);
const HEARTBEAT: Duration = Duration::from_secs(30);
const LONGEST_SILENCE: Duration = Duration::from_secs(70);
/// A writer that has not named us is answered for this long.
const LONGEST_COURTESY: Duration = Duration::from_secs(12);
const MOST_WRITERS: usize = 128;
const MOST_SIGNALS: usize = 40;
const MOST_UNREAD_NOTICES: usize = 1024;
/// Of signals in one letter. Relays take at least 64 kB.
const MOST_BYTES: usize = 16 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Letter {
    pub serial: u32,
    /// How often its writer has lost every relay and come back, perhaps at another address.
    returns: u32,
    is_farewell: bool,
    mail: Vec<Mail>,
}

/// The part of a letter that is for one reader.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Mail {
    to: Peer,
    /// The reader's `returns`, once the reader has named the writer.
    knows_of: Option<u32>,
    heard: Progress,
    /// Where `signals` start.
    from: Progress,
    signals: Vec<Signal>,
}

/// How many of an attempt's signals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Progress {
    attempt: u32,
    count: usize,
}

struct Writer {
    badge: Badge,
    serial: u32,
    heard_at: Duration,
    has_left: bool,
    /// Its `returns`, while it is present.
    returns: Option<u32>,
    /// Whether it knows that we have its word, and of our latest return.
    is_up_to_date: bool,
    heard: Progress,
    /// Ours for it, of the latest attempt, and how many of them it has.
    attempt: u32,
    signals: Vec<Signal>,
    delivered: usize,
}

pub(super) struct Letters {
    me: Peer,
    writers: BTreeMap<Peer, Writer>,
    notices: Vec<Notice>,
    serial: u32,
    returns: u32,
    now: Duration,
    due_at: Duration,
    repeat: Duration,
    /// When the letters so far will have been paid for.
    paid_at: Duration,
}

impl Letters {
    pub fn new(me: Badge) -> Self {
        let (writers, notices, serial, returns, now, due_at, paid_at) = Default::default();
        Self {
            me: me.peer(),
            writers,
            notices,
            serial,
            returns,
            now,
            due_at,
            repeat: FIRST_REPEAT,
            paid_at,
        }
    }

    pub fn wait(&mut self, elapsed: Duration) {
        self.now += elapsed.min(LONGEST_STEP);
        for (peer, writer) in self
            .writers
            .iter_mut()
            .filter(|(_, writer)| self.now - writer.heard_at > LONGEST_SILENCE)
        {
            self.notices.extend(writer.returns.take().map(|_| Notice::Absent(*peer)));
        }
        // After a long sleep the others may have given us up, and we may have missed a newcomer.
        if elapsed > 4 * LONGEST_STEP {
            self.come_back();
        }
    }

    /// Has everyone answer, and be announced again when they do.
    pub fn come_back(&mut self) {
        self.returns += 1;
        self.writers.values_mut().for_each(|writer| writer.is_up_to_date = false);
        self.hurry();
    }

    pub fn is_news(&self, from: Badge, serial: u32) -> bool {
        let is_next =
            |writer: &Writer| writer.badge == from && serial > writer.serial && !writer.has_left;
        from.peer() != self.me && self.writers.get(&from.peer()).is_none_or(is_next)
    }

    pub fn read(&mut self, from: Badge, letter: Letter) {
        let peer = from.peer();
        if !self.is_news(from, letter.serial)
            || self.notices.len() > MOST_UNREAD_NOTICES
            || !self.make_room_for(peer)
        {
            return;
        }
        let writer = self.writers.entry(peer).or_insert_with(|| Writer::new(from));
        let was_answered =
            writer.serial > 0 && writer.is_addressed(self.now) && writer.returns.is_none();
        (writer.serial, writer.heard_at, writer.has_left) =
            (letter.serial, self.now, letter.is_farewell);
        if writer.has_left {
            return self.notices.extend(writer.returns.take().map(|_| Notice::Absent(peer)));
        }
        let Some(mail) = letter.mail.into_iter().find(|mail| mail.to == self.me) else {
            writer.is_up_to_date = false;
            if !was_answered {
                self.hurry();
            }
            return;
        };
        let (has_come, knows_us) = (
            writer.returns.replace(letter.returns) != Some(letter.returns),
            mail.knows_of == Some(self.returns),
        );
        let was_up_to_date = std::mem::replace(&mut writer.is_up_to_date, knows_us);
        if has_come || knows_us && !was_up_to_date && self.returns > 0 {
            self.notices.push(Notice::Present(peer));
        }
        let wants_answer = has_come || !knows_us || !mail.signals.is_empty();
        self.notices.extend(writer.take(mail).map(|handshake| Notice::Signal(peer, handshake)));
        if has_come && !knows_us {
            self.hurry();
        } else if wants_answer {
            self.due_at = self.due_at.min(self.now + RECEIPT_DELAY);
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn signal(&mut self, to: Peer, Handshake { attempt, signal }: Handshake) {
        let Some(writer) = self.writers.get_mut(&to) else { return };
        if attempt != writer.attempt {
            (writer.attempt, writer.signals, writer.delivered) = (attempt, Vec::new(), 0);
        }
        if writer.signals.len() < MOST_SIGNALS {
            writer.signals.push(signal);
            self.hurry();
        }
    }

    /// The next letter, if one is due.
    pub fn write(&mut self) -> Option<Letter> {
        if self.now < self.due_at || self.paid_at > self.now + PACE * (BURST - 1) {
            return None;
        }
        let mut room = MOST_BYTES;
        let readers = || self.writers.iter().filter(|(_, writer)| writer.is_addressed(self.now));
        let mail: Vec<_> = readers().map(|(peer, writer)| writer.mail(*peer, &mut room)).collect();
        let is_settled = !mail.is_empty() && readers().all(|(_, writer)| writer.is_settled());
        self.due_at = self.now + if is_settled { HEARTBEAT } else { self.repeat };
        (self.repeat, self.paid_at) =
            (HEARTBEAT.min(2 * self.repeat), self.paid_at.max(self.now) + PACE);
        Some(Letter { is_farewell: false, mail, ..self.farewell() })
    }

    pub fn farewell(&mut self) -> Letter {
        self.serial += 1;
        Letter { serial: self.serial, returns: self.returns, is_farewell: true, mail: Vec::new() }
    }

    fn hurry(&mut self) {
        (self.due_at, self.repeat) = (self.due_at.min(self.now + GATHERING), FIRST_REPEAT);
    }

    fn make_room_for(&mut self, peer: Peer) -> bool {
        if self.writers.len() < MOST_WRITERS || self.writers.contains_key(&peer) {
            return true;
        }
        let gone = self.writers.iter().filter(|(_, writer)| writer.returns.is_none());
        let oldest = gone.min_by_key(|(_, writer)| writer.heard_at).map(|(peer, _)| *peer);
        oldest.and_then(|oldest| self.writers.remove(&oldest)).is_some()
    }
}

impl Writer {
    fn new(badge: Badge) -> Self {
        let (
            serial,
            heard_at,
            has_left,
            returns,
            is_up_to_date,
            heard,
            attempt,
            signals,
            delivered,
        ) = Default::default();
        Self {
            badge,
            serial,
            heard_at,
            has_left,
            returns,
            is_up_to_date,
            heard,
            attempt,
            signals,
            delivered,
        }
    }

    fn is_addressed(&self, now: Duration) -> bool {
        self.returns.is_some() || !self.has_left && now - self.heard_at < LONGEST_COURTESY
    }

    fn is_settled(&self) -> bool {
        self.is_up_to_date && self.delivered == self.signals.len()
    }

    /// The signals in `mail` that are next.
    fn take(&mut self, mail: Mail) -> impl Iterator<Item = Handshake> {
        if mail.heard.attempt == self.attempt {
            self.delivered = mail.heard.count.min(self.signals.len());
        }
        let attempt = mail.from.attempt;
        if attempt != self.heard.attempt {
            self.heard = Progress { attempt, count: 0 };
        }
        let repeats = self.heard.count.checked_sub(mail.from.count).unwrap_or(usize::MAX);
        let fresh: Vec<_> =
            mail.signals.into_iter().skip(repeats).take(MOST_SIGNALS - self.heard.count).collect();
        self.heard.count += fresh.len();
        fresh.into_iter().map(move |signal| Handshake { attempt, signal })
    }

    fn mail(&self, to: Peer, room: &mut usize) -> Mail {
        let fitting = self.signals[self.delivered..].iter().take_while(|signal| {
            let (Signal::Offer(text) | Signal::Answer(text) | Signal::Candidate(text)) = signal
            else {
                return true;
            };
            room.checked_sub(text.len()).map(|left| *room = left).is_some()
        });
        let from = Progress { attempt: self.attempt, count: self.delivered };
        Mail {
            to,
            knows_of: self.returns,
            heard: self.heard,
            from,
            signals: fitting.cloned().collect(),
        }
    }
}

#[cfg(test)]
mod tests;
