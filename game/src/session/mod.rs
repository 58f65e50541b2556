//! The player's time in one online room: everything that must keep running while a tab is hidden
//! and draws no frames.
//!
//! Invariant: a session needs no Bevy world. Whatever the screens must react to is queued as a
//! [`SessionEvent`].

mod background_clock;
mod live;
mod monitor;
mod recording;
mod saved;

use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_core::{Input, MAX_FIGHTERS};
use coyote_net::{Link, NetError, Notice, Outcome, Room, RoomStatus};
use tracing::error;

use background_clock::BackgroundClock;
use live::LiveMatch;
use monitor::RoomMonitor;
pub use recording::{Recording, dated};
pub use saved::SavedSession;

use crate::controls::{Controls, InputDevice};
use crate::display::MatchDisplay;
use crate::platform::{self, Storage};
use crate::words::{tr, variant_text};

/// How long to wait for our seat in a room where no match is to be seen.
const REJOIN_TIMEOUT: Duration = Duration::from_secs(6);
/// The same on the internet, where the members take turns to greet a newcomer.
const REJOIN_TIMEOUT_ON_RELAYS: Duration = Duration::from_secs(14);

/// Something that happened in a session, queued until the next drawn frame.
pub enum SessionEvent {
    /// Someone has come into the room.
    MemberJoined,
    MatchStarted(Box<MatchDisplay>),
    /// A message for the player.
    Notice(String),
    /// An earlier notice that is not true any more.
    Retracted(String),
    /// A message that passes by itself, and replaces no other.
    Remark(String),
    /// The room has a new link.
    Moved,
    /// The match has run to its end.
    MatchFinished {
        display: Box<MatchDisplay>,
        had_desync: bool,
    },
    /// The match stopped before its end, and the player is back in the lobby.
    Interrupted,
    /// Why a match was interrupted for good, or why the room is over.
    Failed(String),
}

/// A room, with the local players' input to it, and the display and recording of its match.
pub struct Session {
    pub room: Room,
    /// The link for friends.
    pub invitation: Link,
    /// Whether the devices drive the fighters, and not a menu.
    pub takes_input: bool,
    storage: Storage,
    /// With `--bot`, the bots that drive the local fighters.
    bots: Option<[Option<Bot>; MAX_FIGHTERS]>,
    /// Each guest's keys or gamepad, whether or not it is plugged in just now.
    guest_pads: Vec<InputDevice>,
    live: Option<LiveMatch>,
    is_returning: bool,
    /// How long we have waited to find our match again, after a reload.
    rejoin_wait: Option<Duration>,
    /// Whether the player has asked to follow matches without a seat.
    came_to_watch: bool,
    saved: SavedSession,
    monitor: RoomMonitor,
    /// How many matches the evening had had when this session began.
    earlier_matches: u16,
    /// The error that ended the room, if one has.
    pub failure: Option<NetError>,
    events: Vec<SessionEvent>,
    clock: BackgroundClock,
}

impl Session {
    pub fn new(
        mut room: Room,
        invitation: Link,
        saved: SavedSession,
        storage: Storage,
        is_bot: bool,
    ) -> Self {
        saved.restore(&mut room);
        if is_bot {
            room.run_unattended();
            room.profile_mut().ready = true;
        }
        saved.remember(&storage);
        Self {
            earlier_matches: room.ledger().matches(),
            room,
            invitation,
            takes_input: false,
            storage,
            bots: is_bot.then(Default::default),
            guest_pads: Vec::new(),
            live: None,
            is_returning: false,
            rejoin_wait: saved.has_seat.then_some(Duration::ZERO),
            came_to_watch: false,
            saved,
            monitor: RoomMonitor::default(),
            failure: None,
            events: Vec::new(),
            clock: BackgroundClock::default(),
        }
    }

    /// Advances by a frame that took `length`, less any time already played in the background.
    pub fn begin_frame(&mut self, length: Duration, controls: &mut Controls) {
        let elapsed = self.clock.begin_frame(length);
        self.update(elapsed, controls);
    }

    /// Advances in the background, when the last frame began `waited` ago and the next has not
    /// come.
    pub fn wait_for_frame(&mut self, waited: Duration, controls: &mut Controls) {
        if let Some(elapsed) = self.clock.wait_for_frame(waited) {
            self.update(elapsed, controls);
        }
    }

    pub fn set_watching(&mut self, watching: bool) {
        self.came_to_watch = watching;
        self.room.set_watching(watching);
    }

    pub fn is_in_match(&self) -> bool {
        self.live.is_some()
    }

    /// Whether the room was made here, and not found by a link.
    pub fn is_own(&self) -> bool {
        self.saved.is_own
    }

    /// Whether others may be in the room who have not been heard yet.
    pub fn is_looking(&self) -> bool {
        self.room.is_expecting() || self.monitor.is_discovering() && !self.is_own()
    }

    /// Whether someone was here, and is not back.
    pub fn has_lost_someone(&self) -> bool {
        self.monitor.has_lost_someone()
    }

    /// Whether the player had a seat in a match, and is still looking for it.
    pub fn is_rejoining(&self) -> bool {
        self.rejoin_wait.is_some()
    }

    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.events)
    }

    /// The display of the running match, with the cues and corrections since the last call.
    pub fn take_display(&mut self) -> Option<MatchDisplay> {
        self.live.as_mut().map(LiveMatch::take_display)
    }

    fn update(&mut self, elapsed: Duration, controls: &mut Controls) {
        if self.failure.is_some() {
            return;
        }
        self.update_room(elapsed, controls);
        self.pass_on_notices();
        let has_match = self.room.game_mut().is_some();
        let changes = self.monitor.update(&self.room, elapsed, has_match);
        self.events.extend(changes);
        match &self.live {
            _ if !has_match => self.live = None,
            Some(live) if live.timeline == self.room.timeline() => {}
            _ => self.start_match(),
        }
        if let Some(live) = &mut self.live {
            let is_watching = self.came_to_watch || self.saved.spectates;
            let news = live.sync(&mut self.room, controls, &self.storage, is_watching);
            self.events.extend(news.into_iter().map(SessionEvent::Notice));
            self.room.set_loading(live.is_loading(elapsed));
        }
        let is_returning = self.room.status() == RoomStatus::Returning;
        if is_returning && !self.is_returning {
            self.events.push(SessionEvent::Notice(tr!("returning")));
        }
        self.is_returning = is_returning;
        match (self.room.take_outcome(), self.room.status()) {
            (Some(outcome), _) => self.finish_match(outcome),
            (None, RoomStatus::Failed(error)) => {
                self.fail(&error);
                self.failure = Some(error);
            }
            (None, RoomStatus::Lobby) => self.wait_for_seat(elapsed),
            (None, _) => {}
        }
        self.save_if_changed();
    }

    fn pass_on_notices(&mut self) {
        for notice in self.room.take_notices() {
            let event = match notice {
                Notice::Said(name, phrase) => SessionEvent::Remark(tr!(
                    "says",
                    name = name,
                    what = variant_text("phrase", phrase)
                )),
                Notice::TermsChanged => SessionEvent::Notice(tr!("rules-changed")),
                Notice::Moved => {
                    let moved = self.invitation.with_room(self.room.link().room());
                    self.invitation = moved.expect("an invitation is of its room's kind");
                    self.monitor = RoomMonitor::default();
                    platform::show_link(Some(&self.invitation));
                    SessionEvent::Moved
                }
            };
            self.events.push(event);
        }
    }

    /// Gives up on rejoining a match once its result is known, or once there has been no sign of it
    /// for [`REJOIN_TIMEOUT`].
    fn wait_for_seat(&mut self, elapsed: Duration) {
        let has_ended = self.room.ledger().matches() > self.earlier_matches;
        if self.rejoin_wait.take_if(|_| has_ended).is_some() {
            self.events.push(SessionEvent::Notice(tr!("ended-meanwhile")));
        }
        let Some(waited) = &mut self.rejoin_wait else { return };
        let may_come = self.room.server_loss().is_some()
            || self.room.warning().is_some()
            || self.room.is_expecting()
            || self.room.members().iter().any(|member| member.playing);
        *waited =
            if may_come { Duration::ZERO } else { *waited + elapsed.min(Duration::from_secs(1)) };
        let timeout =
            self.room.link().internet().map_or(REJOIN_TIMEOUT, |_| REJOIN_TIMEOUT_ON_RELAYS);
        if self.rejoin_wait.take_if(|waited| *waited > timeout).is_some() {
            self.fail(tr!("match-gone"));
        }
    }

    /// Saves what a reload needs, if any of it has changed.
    fn save_if_changed(&mut self) {
        let has_seat = self.rejoin_wait.is_some()
            || matches!(self.room.status(), RoomStatus::Playing | RoomStatus::Returning);
        let saved = self.saved.as_in(&mut self.room, has_seat);
        if saved != self.saved {
            saved.remember(&self.storage);
            self.saved = saved;
        }
    }

    /// Advances the room. For each tick of its match, the room asks for each local seat's input.
    fn update_room(&mut self, elapsed: Duration, controls: &mut Controls) {
        let seats = self.room.own_seats();
        let count = seats.len().checked_sub(1).unwrap_or(self.room.profile_mut().guests.len());
        let guests = &mut self.guest_pads;
        // Guests keep their devices through a match. The first player has everything else.
        if guests.len() != count || seats.is_empty() && guests.contains(&InputDevice::SecondKeys) {
            *guests = controls.guest_devices(count);
        }
        self.room.update(elapsed, |seat, state, simulation| {
            if let Some(bots) = &mut self.bots {
                let bot = bots[seat.index()]
                    .get_or_insert_with(|| Bot::new(seat, Level::Hard, fastrand::u64(..)));
                return bot.input(state, simulation.setup(), simulation.colliders());
            }
            match seats.iter().position(|own| *own == seat) {
                _ if !self.takes_input => Input::default(),
                Some(guest @ 1..) => {
                    controls.sample(seat, guests.get(guest - 1).copied().into_iter())
                }
                _ => controls
                    .sample(seat, InputDevice::all().filter(|device| !guests.contains(device))),
            }
        });
    }

    fn start_match(&mut self) {
        self.live = LiveMatch::start(&mut self.room, &self.storage);
        let Some(live) = &self.live else { return };
        // A tab may stay hidden for any number of matches, and only the latest is still of
        // interest.
        self.events.retain(|event| matches!(event, SessionEvent::Moved));
        self.events.push(SessionEvent::MatchStarted(live.display.clone().into()));
        if let Some(bots) = &mut self.bots {
            *bots = Default::default();
        }
        self.is_returning = false;
        self.rejoin_wait = None;
    }

    fn finish_match(&mut self, outcome: Result<Outcome, NetError>) {
        self.came_to_watch = false;
        match (outcome, self.live.take()) {
            (Ok(outcome), Some(LiveMatch { mut display, mut recording, .. })) => {
                let notice = recording.finish(&mut display).map(SessionEvent::Notice);
                platform::report(
                    &serde_json::to_string(&outcome).expect("an outcome has only text for keys"),
                );
                let finished = SessionEvent::MatchFinished {
                    display: display.into(),
                    had_desync: outcome.summary.desync.is_some(),
                };
                self.events.extend([finished].into_iter().chain(notice));
            }
            (Ok(_), None) => {}
            (Err(error), _) => {
                if self.bots.is_some() {
                    self.room.profile_mut().ready = true;
                }
                self.events.push(SessionEvent::Interrupted);
                self.fail(error);
            }
        }
    }

    fn fail(&mut self, error: impl std::fmt::Display) {
        error!("{error}");
        self.events.push(SessionEvent::Failed(error.to_string()));
    }
}
