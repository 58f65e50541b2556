//! Short pauses, which any player may call a few times in a match.
//!
//! Invariant: every player repeats all that it knows of them, and merging never lengthens one. So
//! all stop and go on together, even if the caller falls silent or someone returns meanwhile.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Mesh;
use super::view::seats_of;
use crate::{Game, MAX_SEATS, Seat};

/// How long a pause lasts, unless its caller ends it.
pub const LONGEST_PAUSE: Duration = Duration::from_secs(20);
/// How many pauses each player may call in one match.
pub const MOST_PAUSES: u8 = 2;
/// What is left of a pause that its caller ends, so that the others can get ready.
const WARNING: Duration = Duration::from_secs(3);

/// A pause that is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// The first seat of the player who called it.
    pub caller: Seat,
    /// The time until the match goes on.
    pub left: Duration,
}

/// Each player's pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pauses([Calls; MAX_SEATS]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Calls {
    count: u8,
    /// What is left of the last.
    left: Duration,
}

impl Pauses {
    /// The same in whole seconds, so that it need be sent only once in each.
    pub fn rounded_up(&self) -> Self {
        let whole = |left: Duration| Duration::from_secs(left.as_secs_f32().ceil() as u64);
        Self(self.0.map(|calls| Calls { left: whole(calls.left), ..calls }))
    }

    fn merge(&mut self, theirs: &Self, players: usize) {
        for (ours, theirs) in self.0.iter_mut().zip(theirs.0).take(players) {
            if theirs.count == ours.count {
                ours.left = ours.left.min(theirs.left);
            } else if (ours.count..=MOST_PAUSES).contains(&theirs.count) {
                *ours = Calls { left: theirs.left.min(LONGEST_PAUSE), ..theirs };
            }
        }
    }
}

impl<G: Game> Mesh<G> {
    /// Stops the match for everyone, for [`LONGEST_PAUSE`]. This does nothing during a pause, or
    /// with no [`pauses_left`](Self::pauses_left).
    pub fn call_pause(&mut self) {
        let is_allowed = self.pauses_left() > 0 && self.pause().is_none();
        if let Some(place) = self.own_place().filter(|_| is_allowed) {
            let calls = &mut self.pauses.0[place];
            *calls = Calls { count: calls.count + 1, left: LONGEST_PAUSE };
        }
    }

    /// Cuts our own pause down to its last three seconds.
    pub fn end_pause(&mut self) {
        if let Some(place) = self.own_place() {
            let calls = &mut self.pauses.0[place];
            calls.left = calls.left.min(WARNING);
        }
    }

    /// How many more pauses this machine may call. It has none while it holds no seat.
    pub fn pauses_left(&self) -> u8 {
        let place = self.own_place().filter(|_| self.is_seated());
        place.map_or(0, |place| MOST_PAUSES - self.pauses.0[place].count)
    }

    /// The pause that is on, or the longer if two players called one at once.
    pub fn pause(&self) -> Option<Pause> {
        let (place, calls) = self.pauses.0.iter().enumerate().max_by_key(|(_, it)| it.left)?;
        (!calls.left.is_zero() && !self.rollback.is_over())
            .then(|| Pause { caller: seats_of(&self.players, place).start, left: calls.left })
    }

    /// Lets `elapsed` pass, and takes in what the players say.
    pub(super) fn run_pauses(&mut self, elapsed: Duration) {
        for calls in &mut self.pauses.0 {
            calls.left = calls.left.saturating_sub(elapsed);
        }
        let players = self.view.members().filter_map(|it| self.peers.get(&it)?.status.as_ref());
        for status in players {
            self.pauses.merge(&status.pauses, self.players.len());
        }
    }
}
