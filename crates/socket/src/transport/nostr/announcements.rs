//! What peers write to each other through relays, which drop, repeat, reorder and delay, and which
//! take only a few events a minute.
//!
//! A newcomer says hello, and one member greets it with a WebRTC call. All its other calls go through
//! that member. An announcement has all that its author still has to say, so only the latest matters.
//!
//! Invariant: an author is present only once it has named our stay, whose id is new. So an
//! announcement from an earlier stay makes nobody appear, and no clock is needed to tell that.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::protocol::{Handshake, Signal};
use crate::transport::{Company, LONGEST_STEP, Notice};
use crate::{Identity, PeerId};

/// A call's signals come in a rush. They are sent together, once none has come for this long.
const GATHERING: Duration = Duration::from_millis(250);
const LONGEST_GATHERING: Duration = Duration::from_millis(1500);
/// Announcements are this far apart, so that one answers several who came together.
const SPACING: Duration = Duration::from_millis(700);
/// A member leaves a newcomer to each later arrival for this long, so that each greets about one.
const TURN: Duration = Duration::from_secs(3);
const LONGEST_DELAY: Duration = Duration::from_secs(9);
/// A member that has written this many events to each relay in a minute lets the next in turn go first.
const SHARE: usize = 4;
const REST: Duration = Duration::from_millis(3800);
const MINUTE: Duration = Duration::from_secs(60);
/// A newcomer greets nobody for this long, since it is likely to be greeted itself.
const FIRST_WAIT: Duration = Duration::from_millis(1200);
/// What has had no answer is said again after this long, and a hello then at [`BEACON`].
const REPEAT: Duration = Duration::from_secs(4);
const BEACON: Duration = Duration::from_secs(30);
/// A hello is not greeted after this long, and a greeting is not kept up.
const COURTESY: Duration = Duration::from_secs(11);
const LONGEST_SILENCE: Duration = Duration::from_secs(70);
const MOST_AUTHORS: usize = 128;
const MOST_SIGNALS: usize = 40;
const MOST_UNREAD_NOTICES: usize = 1024;
/// Of signals in one announcement. Relays take at least 64 kB.
const MOST_BYTES: usize = 16 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Announcement {
    pub serial: u32,
    /// To anyone who is not among them, the announcement is a hello.
    entries: Vec<Entry>,
}

/// The part of an announcement that is for one reader.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    to: PeerId,
    /// Whether the reader has named the author.
    is_answer: bool,
    heard: Progress,
    /// The author's signals of its latest attempt.
    signals: Vec<Handshake>,
}

/// How many of an attempt's signals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Progress {
    attempt: u32,
    count: usize,
}

struct Author {
    identity: Identity,
    serial: u32,
    heard: Progress,
    /// When it said a hello that we have not greeted.
    hello_at: Option<Duration>,
    /// With whom it has been dealing since then.
    dealings: Dealings,
    greeted_at: Option<Duration>,
    /// When it first and last named us, while it is present.
    named_us_at: Option<(Duration, Duration)>,
    signals: Vec<Handshake>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dealings {
    None,
    /// Newcomers who have found each other would soon start a match of their own.
    Newcomer,
    /// That one will bring it to us.
    Member,
}

/// Whether an announcement may wait while a relay has had several of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgency {
    /// It only says again that we are here.
    Beacon,
    Needed,
}

pub(super) struct Announcements {
    /// Whether the relays will take all that a greeting leads to. Otherwise we greet last, since the
    /// others leave a newcomer to whoever has begun.
    pub can_finish_a_call: bool,
    me: PeerId,
    authors: BTreeMap<PeerId, Author>,
    company: Company,
    notices: Vec<Notice>,
    serial: u32,
    now: Duration,
    /// Since when there has been something new to say, and when it is to be said.
    due: Option<(Duration, Duration)>,
    share: usize,
    /// When that many last announcements were written, the latest first.
    written_at: Vec<Duration>,
    repeat_at: Duration,
    /// The wait that follows the next announcement.
    next_repeat: Duration,
}

impl Announcements {
    /// Each relay gets one in `spread` of our announcements.
    pub fn new(me: PeerId, spread: usize) -> Self {
        Self {
            can_finish_a_call: true,
            me,
            share: SHARE * spread,
            authors: BTreeMap::new(),
            company: Company::default(),
            notices: Vec::new(),
            serial: 0,
            now: Duration::ZERO,
            due: Some((Duration::ZERO, Duration::ZERO)),
            written_at: Vec::new(),
            repeat_at: Duration::ZERO,
            next_repeat: REPEAT,
        }
    }

    pub fn wait(&mut self, elapsed: Duration) {
        self.now += elapsed.min(LONGEST_STEP);
        for (peer, author) in &mut self.authors {
            author.hello_at.take_if(|at| self.now - *at > COURTESY);
            if author.named_us_at.is_some_and(|(_, last)| self.now - last > LONGEST_SILENCE) {
                self.notices.extend(author.forget().then_some(Notice::Absent(*peer)));
            }
        }
        self.greet();
        self.rest_if_content();
    }

    /// Forgets every call, and says hello as a newcomer does.
    pub fn start_over(&mut self) {
        for (peer, author) in &mut self.authors {
            self.notices.extend(author.forget().then_some(Notice::Absent(*peer)));
        }
        self.say_after(Duration::ZERO);
    }

    /// Says again before long what has had no answer, and does not leave that to the next beacon.
    pub fn repeat_soon(&mut self) {
        self.repeat_at = self.repeat_at.min(self.now + REPEAT);
    }

    /// Nothing more is written to those who have been reached. When one is lost, the latest arrival
    /// says hello for its whole group.
    pub fn set_company(&mut self, company: Company) {
        for peer in company.peers.iter().filter(|peer| !self.company.peers.contains(peer)) {
            let was_present = self.authors.get_mut(peer).is_some_and(Author::forget);
            self.notices.extend(was_present.then_some(Notice::Absent(*peer)));
        }
        if company.juniors == 0 && company.silent > self.company.silent {
            self.say_after(GATHERING);
        }
        self.company = company;
    }

    pub fn is_news(&self, from: Identity, serial: u32) -> bool {
        let is_next = |author: &Author| author.identity == from && serial > author.serial;
        from.id() != self.me && self.authors.get(&from.id()).is_none_or(is_next)
    }

    /// Whether `peer` has been reached, and needs no relay.
    pub fn has_reached(&self, peer: PeerId) -> bool {
        self.company.peers.contains(&peer)
    }

    pub fn read(&mut self, from: Identity, announcement: Announcement) {
        let (peer, now) = (from.id(), self.now);
        if !self.is_news(from, announcement.serial)
            || self.notices.len() > MOST_UNREAD_NOTICES
            || !self.make_room_for(peer)
        {
            return;
        }
        let members = &self.company.peers;
        let with = |other| {
            let is_member = members.is_empty() || members.contains(&other);
            if is_member { Dealings::Member } else { Dealings::Newcomer }
        };
        for entry in &announcement.entries {
            self.authors.entry(entry.to).and_modify(|it| it.dealings = it.dealings.max(with(peer)));
        }
        let dealings = announcement.entries.iter().map(|entry| with(entry.to)).max();
        let author = self.authors.entry(peer).or_insert_with(|| Author::new(from));
        author.serial = announcement.serial;
        author.dealings = dealings.unwrap_or(Dealings::None);
        let Some(entry) = announcement.entries.into_iter().find(|entry| entry.to == self.me) else {
            // A hello may have crossed our greeting on its way.
            if author.greeted_at.is_none_or(|at| now - at > REPEAT) {
                author.hello_at.get_or_insert(now);
                self.notices.push(Notice::Heard(from));
            }
            return;
        };
        author.hello_at = None;
        let first = author.named_us_at.map(|(first, _)| first).filter(|_| entry.is_answer);
        author.named_us_at = Some((first.unwrap_or(now), now));
        self.notices.extend(first.is_none().then_some(Notice::Present(from)));
        let (we_call, is_greeting) = (self.me < peer, !entry.is_answer && entry.signals.is_empty());
        let lacks_ours = entry.heard < author.sent();
        let fresh = author.take(entry.signals);
        if is_greeting && !we_call || lacks_ours && fresh.is_empty() {
            self.say_after(GATHERING);
        }
        self.notices.extend(fresh.into_iter().map(|handshake| Notice::Signal(peer, handshake)));
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn signal(&mut self, to: PeerId, handshake: Handshake) {
        let Some(author) = self.authors.get_mut(&to).filter(|it| it.is_addressed(self.now)) else {
            return;
        };
        if handshake.attempt > author.sent().attempt {
            author.signals.clear();
        }
        if author.signals.len() < MOST_SIGNALS && handshake.attempt >= author.sent().attempt {
            author.signals.push(handshake);
            self.say_after(GATHERING);
        }
    }

    /// The next announcement, if one is due.
    pub fn write(&mut self) -> Option<(Announcement, Urgency)> {
        let readers = || self.authors.iter().filter(|(_, author)| author.is_addressed(self.now));
        let is_waiting = |(peer, author): (&PeerId, &Author)| author.is_awaited(self.me < *peer);
        let urgency = match self.due {
            Some((_, at)) if self.now < at => return None,
            Some(_) => Urgency::Needed,
            None if self.now < self.repeat_at => return None,
            None if readers().any(is_waiting) => Urgency::Needed,
            None if self.company.juniors == 0 => Urgency::Beacon,
            None => return None,
        };
        let mut room = MOST_BYTES;
        let entries = readers().map(|(peer, author)| author.entry(*peer, &mut room)).collect();
        self.due = None;
        self.written_at.insert(0, self.now);
        self.written_at.truncate(self.share);
        self.repeat_at = self.now + std::mem::replace(&mut self.next_repeat, BEACON);
        self.serial += 1;
        Some((Announcement { serial: self.serial, entries }, urgency))
    }

    /// Puts the next beacon off, once there is nobody left to wait for.
    fn rest_if_content(&mut self) {
        let is_busy = self.authors.values().any(|author| author.is_addressed(self.now));
        if !is_busy && !self.company.peers.is_empty() && self.company.silent == 0 {
            self.repeat_at = self.repeat_at.max(self.last_written_at() + BEACON);
        }
    }

    /// Greets those whose hello nobody else has followed up. Whoever has the lower id calls.
    fn greet(&mut self) {
        let now = self.now;
        let is_in_a_call =
            |author: &Author| author.named_us_at.is_some_and(|(first, _)| now - first < TURN);
        let is_spent = self.written_at.get(self.share - 1).is_some_and(|at| now - *at < MINUTE);
        let rest = if is_spent && !self.company.peers.is_empty() { REST } else { Duration::ZERO };
        let turns = self.company.juniors + u32::from(self.authors.values().any(is_in_a_call));
        let mut wait = None;
        for (peer, author) in &mut self.authors {
            let delay = LONGEST_DELAY.min(match author.dealings {
                _ if !self.can_finish_a_call && !self.company.peers.is_empty() => LONGEST_DELAY,
                Dealings::None => TURN * turns + rest,
                Dealings::Newcomer => TURN * turns,
                Dealings::Member => TURN * (turns + 1) + rest,
            });
            let is_due = |at: &mut Duration| now >= FIRST_WAIT && now - *at >= delay;
            if !self.company.peers.contains(peer) && author.hello_at.take_if(is_due).is_some() {
                self.notices.extend(author.forget().then_some(Notice::Absent(*peer)));
                author.greeted_at = Some(now);
                self.notices.push(Notice::Greeted(*peer));
                wait = wait.max(Some(if self.me < *peer { LONGEST_GATHERING } else { GATHERING }));
            }
        }
        if let Some(wait) = wait {
            self.say_after(wait);
        }
    }

    fn last_written_at(&self) -> Duration {
        self.written_at.first().copied().unwrap_or_default()
    }

    fn say_after(&mut self, wait: Duration) {
        let since = self.due.map_or(self.now, |(since, _)| since);
        let at = (self.now + wait).min(since + LONGEST_GATHERING);
        self.due = Some((since, at.max(self.last_written_at() + SPACING)));
        self.next_repeat = REPEAT;
    }

    fn make_room_for(&mut self, peer: PeerId) -> bool {
        if self.authors.len() < MOST_AUTHORS || self.authors.contains_key(&peer) {
            return true;
        }
        let absent = self.authors.iter().filter(|(_, author)| author.named_us_at.is_none());
        let oldest = absent.min_by_key(|(_, it)| it.hello_at.max(it.greeted_at)).map(|(id, _)| *id);
        oldest.and_then(|oldest| self.authors.remove(&oldest)).is_some()
    }
}

impl Author {
    fn new(identity: Identity) -> Self {
        Self {
            identity,
            serial: 0,
            heard: Progress::default(),
            hello_at: None,
            dealings: Dealings::None,
            greeted_at: None,
            named_us_at: None,
            signals: Vec::new(),
        }
    }

    /// Ends our dealings with it, and says whether it was present.
    fn forget(&mut self) -> bool {
        self.hello_at = None;
        self.greeted_at = None;
        self.signals.clear();
        self.named_us_at.take().is_some()
    }

    fn is_addressed(&self, now: Duration) -> bool {
        self.named_us_at.is_some() || self.greeted_at.is_some_and(|at| now - at < COURTESY)
    }

    /// Whether its answer to our greeting or our call is missing. A callee is asked again, so it
    /// never repeats itself unasked.
    fn is_awaited(&self, we_call: bool) -> bool {
        self.named_us_at.is_none() || we_call && self.heard.attempt < self.sent().attempt
    }

    fn sent(&self) -> Progress {
        let attempt = self.signals.first().map_or(0, |handshake| handshake.attempt);
        Progress { attempt, count: self.signals.len() }
    }

    /// Those of an attempt's `signals` that are new.
    fn take(&mut self, mut signals: Vec<Handshake>) -> Vec<Handshake> {
        signals.truncate(MOST_SIGNALS);
        let attempt = signals.first().map_or(0, |handshake| handshake.attempt);
        let theirs = Progress { attempt, count: signals.len() };
        if theirs <= self.heard {
            return Vec::new();
        }
        let known = if attempt == self.heard.attempt { self.heard.count } else { 0 };
        self.heard = theirs;
        signals.split_off(known)
    }

    fn entry(&self, to: PeerId, room: &mut usize) -> Entry {
        let fitting = self.signals.iter().take_while(|Handshake { signal, .. }| {
            let (Signal::Offer(text) | Signal::Answer(text) | Signal::Candidate(text)) = signal;
            room.checked_sub(text.len()).map(|left| *room = left).is_some()
        });
        let signals = fitting.cloned().collect();
        Entry { to, is_answer: self.named_us_at.is_some(), heard: self.heard, signals }
    }
}

#[cfg(test)]
mod tests;
