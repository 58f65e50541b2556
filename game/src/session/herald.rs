//! Detects who joins and leaves the room, and changes in its connection.

use std::time::Duration;

use coyote_net::{NetError, Room};
use tracing::debug;

use crate::words::tr;

/// Members who are already in a room have been heard within this time.
const ROLL_CALL: Duration = Duration::from_secs(3);

/// Remembers the room as it was at the last update, to report what has changed.
#[derive(Default)]
pub struct Herald {
    /// The names of the other members.
    names: Vec<String>,
    members: usize,
    is_cut_off: bool,
    warning: Option<NetError>,
    /// How long we have been in the room.
    age: Duration,
}

pub enum Tiding {
    Came,
    Left(String),
    /// A message for the player about the connection.
    Connection(String),
}

impl Herald {
    /// Whether it is too early to say that nobody else is here.
    pub fn is_calling_the_roll(&self) -> bool {
        self.age < ROLL_CALL
    }

    pub fn update(&mut self, room: &Room, elapsed: Duration) -> Vec<Tiding> {
        let members = room.members();
        let mut tidings = Vec::new();
        if !members.is_empty() {
            // One long frame must not use up all of the time for discovery.
            self.age += elapsed.min(ROLL_CALL / 3);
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
            tidings.push(Tiding::Came);
        }
        // Nameless members may be renumbered, so report no more names than members have left.
        let left = before.len().saturating_sub(self.names.len());
        tidings.extend(
            before
                .into_iter()
                .filter(|name| !self.names.contains(name))
                .take(left)
                .map(Tiding::Left),
        );

        let loss = room.server_loss();
        match (loss, self.is_cut_off) {
            (Some(cause), false) => {
                tidings.push(Tiding::Connection(tr!("room-lost", cause = cause)))
            }
            (None, true) => tidings.push(Tiding::Connection(tr!("room-regained"))),
            _ => {}
        }
        self.is_cut_off = loss.is_some();

        let warning = room.warning();
        if warning != self.warning
            && let Some(warning) = &warning
        {
            tidings.push(Tiding::Connection(tr!("sorry", cause = warning.to_string())));
        }
        self.warning = warning;
        tidings
    }
}
