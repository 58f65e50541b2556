//! Detects who joins and leaves the room, and changes in its connection.

use std::time::Duration;

use coyote_net::{Room, SocketError};
use coyote_rollback::PeerId;
use tracing::debug;

use crate::words::tr;

/// Members who are already in a room have been heard within this time.
const DISCOVERY_TIME: Duration = Duration::from_secs(3);

/// Remembers the room as it was at the last update, to report what has changed.
#[derive(Default)]
pub struct RoomMonitor {
    /// The other members, and their names.
    others: Vec<(PeerId, String)>,
    members: usize,
    is_cut_off: bool,
    warning: Option<SocketError>,
    /// How long we have been in the room.
    age: Duration,
}

pub enum RoomChange {
    Joined,
    /// A message for the player about a member who has gone.
    Gone(String),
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
        let others = members.into_iter().filter(|member| !member.is_me);
        let others = others.map(|member| (member.peer, member.profile.name)).collect();
        let before = std::mem::replace(&mut self.others, others);
        if self.others.len() > before.len() {
            changes.push(RoomChange::Joined);
        }
        for (peer, name) in before {
            if self.others.iter().all(|(other, _)| *other != peer) {
                changes.push(RoomChange::Gone(if room.fell_silent(peer) {
                    tr!("fell-silent", name = name)
                } else {
                    tr!("has-left", name = name)
                }));
            }
        }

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
