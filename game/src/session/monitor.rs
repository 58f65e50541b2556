//! Detects who joins and leaves the room, who is its host, and changes in its connection.
//!
//! Invariant: news that has stopped being true is taken back.

use std::time::Duration;

use coyote_net::{Bench, Member, PublicKey, Room, SocketError};
use tracing::debug;

use super::SessionEvent;
use crate::words::tr;

/// Members who are already in a room have been heard within this time.
const DISCOVERY_TIME: Duration = Duration::from_secs(3);

/// Remembers the room as it was at the last update, to report what has changed.
#[derive(Default)]
pub struct RoomMonitor {
    members: Vec<Member>,
    /// Those who have gone, and what the player was told of each.
    gone: Vec<(PublicKey, String)>,
    host: Option<PublicKey>,
    is_cut_off: bool,
    warning: Option<SocketError>,
    /// How long we have been in the room.
    age: Duration,
}

impl RoomMonitor {
    /// Whether it is too early to say that nobody else is here.
    pub fn is_discovering(&self) -> bool {
        self.age < DISCOVERY_TIME
    }

    /// Whether someone was here, and is not back.
    pub fn has_lost_someone(&self) -> bool {
        !self.gone.is_empty()
    }

    /// What has changed. A match that `is_shown` reports by itself who has left it.
    pub fn update(&mut self, room: &Room, elapsed: Duration, is_shown: bool) -> Vec<SessionEvent> {
        let before = std::mem::replace(&mut self.members, room.members());
        if !self.members.is_empty() {
            // One long frame must not use up all of the time for discovery.
            self.age += elapsed.min(DISCOVERY_TIME / 3);
        }
        if before.len() < self.members.len() {
            debug!("members: {}", self.members.len());
        }
        let mut events = Vec::new();
        // A player whose new tab is here already has not gone.
        for member in before.iter().filter(|it| self.members.iter().all(|now| now.key != it.key)) {
            let name = &member.profile.name;
            let is_removed = room.ledger().has_removed(member.key);
            let news = if is_removed {
                tr!("was-removed", name = name)
            } else if room.fell_silent(member.peer) {
                tr!("fell-silent", name = name)
            } else {
                tr!("has-left", name = name)
            };
            self.gone.extend((!is_removed).then(|| (member.key, news.clone())));
            events.extend((!is_shown).then_some(SessionEvent::Notice(news)));
        }
        for member in &self.members {
            let Some(earlier) = before.iter().find(|earlier| earlier.peer == member.peer) else {
                events.extend((!member.is_me).then_some(SessionEvent::MemberJoined));
                let back = self.gone.extract_if(.., |(key, _)| *key == member.key);
                events.extend(back.map(|(_, news)| SessionEvent::Retracted(news)));
                continue;
            };
            events.extend(bench_news(earlier, member));
        }
        events.extend(self.host_news().map(SessionEvent::Remark));
        self.watch_connection(room, &mut events);
        events
    }

    fn host_news(&mut self) -> Option<String> {
        let host = self.members.iter().find(|member| member.is_host)?;
        let has_changed = self.host.replace(host.key).is_some_and(|last| last != host.key);
        match host.is_me {
            _ if !has_changed || self.is_discovering() => None,
            true => Some(tr!("you-are-host")),
            false => Some(tr!("is-host", name = &host.profile.name)),
        }
    }

    fn watch_connection(&mut self, room: &Room, events: &mut Vec<SessionEvent>) {
        let loss = room.server_loss();
        match (loss, std::mem::replace(&mut self.is_cut_off, loss.is_some())) {
            (Some(cause), false) => {
                events.push(SessionEvent::Notice(tr!("room-lost", cause = cause)))
            }
            (None, true) => events.push(SessionEvent::Notice(tr!("room-regained"))),
            _ => {}
        }
        let warning = room.warning();
        if warning != self.warning {
            let text = |warning: &SocketError| tr!("sorry", cause = warning.to_string());
            events.extend(self.warning.as_ref().map(text).map(SessionEvent::Retracted));
            events.extend(warning.as_ref().map(text).map(SessionEvent::Notice));
            self.warning = warning;
        }
    }
}

/// The start or the end of the local player's countdown, or another's way to the bench.
fn bench_news(earlier: &Member, now: &Member) -> Option<SessionEvent> {
    let name = &now.profile.name;
    match (now.is_me, earlier.countdown, now.countdown) {
        (true, None, Some(_)) => Some(SessionEvent::Notice(tr!("are-you-there"))),
        (true, Some(_), None) => Some(SessionEvent::Retracted(tr!("are-you-there"))),
        (true, ..) => None,
        (false, ..) => {
            Some(SessionEvent::Remark(match now.bench.filter(|_| earlier.bench != now.bench)? {
                Bench::Idle => tr!("was-idle", name = name),
                Bench::ByHost => tr!("was-benched", name = name),
            }))
        }
    }
}
