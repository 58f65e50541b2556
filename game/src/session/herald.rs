//! Tells the player who has come to the room and gone, and how its connection stands.

use std::time::Duration;

use coyote_net::{NetError, Room};
use tracing::debug;

use crate::words::tr;

/// Those who are in the room already have answered by then.
const ROLL_CALL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Herald {
    /// The others.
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
    /// For the player, as it is.
    Connection(String),
}

impl Herald {
    /// Whether it is too early to say that nobody else is here.
    pub fn is_calling_the_roll(&self) -> bool {
        self.age < ROLL_CALL
    }

    pub fn update(&mut self, room: &Room, elapsed: Duration) -> Vec<Tiding> {
        let (members, mut tidings) = (room.members(), Vec::new());
        self.age += if members.is_empty() { Duration::ZERO } else { elapsed.min(ROLL_CALL / 3) };
        if std::mem::replace(&mut self.members, members.len()) < members.len() {
            debug!("members: {}", members.len());
        }
        let names: Vec<_> = members
            .into_iter()
            .filter(|member| !member.is_me)
            .map(|member| member.profile.name)
            .collect();
        let before = std::mem::replace(&mut self.names, names);
        tidings.extend((self.names.len() > before.len()).then_some(Tiding::Came));
        // Those who have no name may be numbered anew, so no more are named than have left.
        let left = before.len().saturating_sub(self.names.len());
        tidings.extend(
            before
                .into_iter()
                .filter(|name| !self.names.contains(name))
                .take(left)
                .map(Tiding::Left),
        );

        let (loss, warning) = (room.server_loss(), room.warning());
        let news = match (loss, std::mem::replace(&mut self.is_cut_off, loss.is_some())) {
            (Some(cause), false) => Some(tr!("room-lost", cause = cause)),
            (None, true) => Some(tr!("room-regained")),
            _ => None,
        };
        let is_new = std::mem::replace(&mut self.warning, warning.clone()) != warning;
        let warning =
            warning.filter(|_| is_new).map(|warning| tr!("sorry", cause = warning.to_string()));
        tidings.extend(news.into_iter().chain(warning).map(Tiding::Connection));
        tidings
    }
}
