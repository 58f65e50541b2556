//! The host's watch over members who keep the others waiting.
//!
//! Invariant: a member's time runs only while someone else is ready and they are not, and anything
//! that they do starts it afresh.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_rollback::PeerId;

use crate::ledger::Benched;
use crate::lobby::Lobby;

/// How long someone may keep the others waiting and do nothing.
const PATIENCE: Duration = Duration::from_secs(30);
/// The last of that time is counted down for everyone to see.
const COUNTDOWN: Duration = Duration::from_secs(10);

/// For each member who is waited for: their activity count, and how long it has stood.
#[derive(Default)]
pub(crate) struct IdleWatch(BTreeMap<PeerId, (u32, Duration)>);

impl IdleWatch {
    /// The watch as it is after `elapsed`.
    pub fn after(&self, elapsed: Duration, lobby: &Lobby) -> Self {
        let seated = lobby.seated();
        let is_waiting = seated.iter().any(|it| it.status.profile.ready) && !lobby.has_match();
        let awaited = seated.iter().filter(|it| is_waiting && !it.status.profile.ready);
        let times = awaited.map(|it| {
            let earlier = self
                .0
                .get(&it.peer)
                .filter(|(activity_count, _)| *activity_count == it.status.activity_count);
            (
                it.peer,
                (
                    it.status.activity_count,
                    earlier.map_or(Duration::ZERO, |(_, time)| *time + elapsed),
                ),
            )
        });
        Self(times.collect())
    }

    /// Whose time is nearly up, and in how many seconds.
    pub fn countdowns(&self) -> Vec<(PeerId, u8)> {
        let left = self.0.iter().map(|(peer, (_, time))| (*peer, PATIENCE.saturating_sub(*time)));
        let shown = left.filter(|(_, left)| *left <= COUNTDOWN && !left.is_zero());
        shown.map(|(peer, left)| (peer, left.as_secs_f32().ceil() as u8)).collect()
    }

    /// Whose time is up.
    pub fn overdue(&self) -> impl Iterator<Item = Benched> {
        let overdue = self.0.iter().filter(|(_, (_, time))| *time >= PATIENCE);
        overdue.map(|(&peer, &(activity_count, _))| Benched::Idle { peer, activity_count })
    }
}
