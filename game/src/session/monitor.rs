//! Detects who joins and leaves the room, and changes in its connection.

use std::time::Duration;

use coyote_net::{NetError, Room};
use tracing::debug;

use crate::words::tr;

/// Members who are already in a room have been heard within this time.
const DISCOVERY_TIME: Duration = Duration::from_secs(3);

/// Remembers the room as it was at the last update, to report what has changed.
#[derive(Default)]
pub struct RoomMonitor {
    /// The names of the other members.
    names: Vec<String>,
    members: usize,
    is_cut_off: bool,
    warning: Option<NetError>,
    /// How long we have been in the room.
    age: Duration,
}

pub enum RoomChange {
    Joined,
    Left(String),
    /// A message for the player about the connection.
    Connection(String),
}

impl RoomMonitor {
    /// Whether it is too early to say that nobody else is here.
    pub fn is_discovering(&self) -> bool {
        self.age < DISCOVERY_TIME
    }

    pub fn update(&mut self, room: &Room, elapsed: Duration) -> Vec<RoomChange> {
        let members = room.members();
        let mut changes = Vec::new();
        if !members.is_empty() {
            // One long frame must not use up all of the time for discovery.
            self.age += elapsed.min(DISCOVERY_TIME / 3);
        }
        if std::mem::replace(&mut self.members, members.len()) < members.len() {
            debug!("members: {}", members.len());
        }
        let names: Vec<_> = members
            .into_iter()
            .filter(|member| !member.is_me)
            .map(|member| member.profile.name)
            .collect();
        let before = std::mem::replace(&mut self.names, names);
        if self.names.len() > before.len() {
            changes.push(RoomChange::Joined);
        }
        // Nameless members may be renumbered, so report no more names than members have left.
        let left = before.len().saturating_sub(self.names.len());
        changes.extend(
            before
                .into_iter()
                .filter(|name| !self.names.contains(name))
                .take(left)
                .map(RoomChange::Left),
        );

        let loss = room.server_loss();
        match (loss, self.is_cut_off) {
            (Some(cause), false) => {
                changes.push(RoomChange::Connection(tr!("room-lost", cause = cause)))
            }
            (None, true) => changes.push(RoomChange::Connection(tr!("room-regained"))),
            _ => {}
        }
        self.is_cut_off = loss.is_some();

        let warning = room.warning();
        if warning != self.warning
            && let Some(warning) = &warning
        {
            changes.push(RoomChange::Connection(tr!("sorry", cause = warning.to_string())));
        }
        self.warning = warning;
        changes
    }
}
