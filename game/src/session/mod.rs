//! The player's time in one online room: everything that must keep running while a tab is hidden
//! and draws no frames.
//!
//! Invariant: a session needs no Bevy world. Whatever the screens must react to is queued as a
//! [`SessionEvent`].

mod background_clock;
mod monitor;
mod recording;
mod saved;

use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_content::Ruleset;
use coyote_core::{Input, MAX_FIGHTERS, Seat};
use coyote_net::{Link, NetError, News, Outcome, Room, RoomStatus};
use tracing::error;

use background_clock::BackgroundClock;
use monitor::{RoomChange, RoomMonitor};
pub use recording::{Recording, dated};
pub use saved::SavedSession;

use crate::controls::{Controls, InputDevice};
use crate::display::{MatchDisplay, Purpose};
use crate::platform::{self, Storage};
use crate::words::tr;

/// How long to wait for our seat in a room where no match is to be seen.
const REJOIN_TIMEOUT: Duration = Duration::from_secs(6);
/// The same on the internet, where the members take turns to greet a newcomer.
const REJOIN_TIMEOUT_ON_RELAYS: Duration = Duration::from_secs(14);
/// A player who has not answered for this long is being waited for.
const LATE: Duration = Duration::from_millis(600);
/// News of a frame that is this many before the latest final one is not shown.
const OLD_NEWS: u32 = 180;

/// Something that happened in a session, queued until the next drawn frame.
pub enum SessionEvent {
    /// Someone has come into the room.
    MemberJoined,
    MatchStarted(Box<MatchDisplay>),
    /// A message for the player.
    Notice(String),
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
    /// The display and the recording of the running match.
    live: Option<(MatchDisplay, Recording)>,
    /// The room's timeline that `live` shows.
    timeline: u32,
    is_returning: bool,
    /// How long we have waited to find our match again, after a reload.
    rejoin_wait: Option<Duration>,
    /// Whether the player has asked to follow matches without a seat.
    came_to_watch: bool,
    saved: SavedSession,
    monitor: RoomMonitor,
    /// The host's rules and handicaps, as last seen in the lobby.
    hosts_rules: Option<(Ruleset, [u8; MAX_FIGHTERS])>,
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
        let profile = room.profile_mut();
        profile.ready = is_bot;
        profile.spectates = saved.spectates;
        profile.team = saved.team;
        saved.remember(&storage);
        Self {
            room,
            invitation,
            takes_input: false,
            storage,
            bots: is_bot.then(Default::default),
            guest_pads: Vec::new(),
            live: None,
            timeline: 0,
            is_returning: false,
            rejoin_wait: saved.has_seat.then_some(Duration::ZERO),
            came_to_watch: false,
            saved,
            monitor: RoomMonitor::default(),
            hosts_rules: None,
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

    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.events)
    }

    /// The display of the running match, with the cues and corrections since the last call.
    pub fn take_display(&mut self) -> Option<MatchDisplay> {
        let (display, _) = self.live.as_mut()?;
        let picture = display.clone();
        display.clear_cues_and_corrections();
        Some(picture)
    }

    fn update(&mut self, elapsed: Duration, controls: &mut Controls) {
        if self.failure.is_some() {
            return;
        }
        self.update_room(elapsed, controls);
        let has_match = self.room.game_mut().is_some();
        for change in self.monitor.update(&self.room, elapsed) {
            match change {
                RoomChange::Joined => self.events.push(SessionEvent::MemberJoined),
                // During a match, the match itself reports who left.
                RoomChange::Gone(_) if has_match => {}
                RoomChange::Gone(news) | RoomChange::Connection(news) => {
                    self.events.push(SessionEvent::Notice(news))
                }
            }
        }
        match (has_match, &self.live) {
            (true, None) => self.start_match(),
            (true, Some(_)) if self.timeline != self.room.timeline() => self.start_match(),
            (false, Some(_)) => self.live = None,
            _ => {}
        }
        self.sync_display(controls);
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
            (None, RoomStatus::Lobby) => {
                self.wait_for_seat(elapsed);
                self.unready_on_new_rules();
            }
            (None, _) => {}
        }
        self.save_if_changed();
    }

    /// Gives up on rejoining a match once there has been no sign of it for [`REJOIN_TIMEOUT`].
    fn wait_for_seat(&mut self, elapsed: Duration) {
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

    /// Clears the player's ready flag when the host changes the rules, so that nobody starts under
    /// rules that they have not seen.
    fn unready_on_new_rules(&mut self) {
        let members = self.room.members();
        let seated = members.iter().filter(|member| member.has_seat);
        let players = seated.map(|member| 1 + member.profile.guests.len()).sum();
        let host = members.iter().find(|member| member.is_host && !member.is_me);
        let ruleset = host.and_then(|host| host.terms.ruleset);
        let rules = ruleset.map(|ruleset| (ruleset, ruleset.handicaps_for(players)));
        let has_changed = std::mem::replace(&mut self.hosts_rules, rules)
            .zip(rules)
            .is_some_and(|(old, new)| old != new);
        if has_changed && self.bots.is_none() && std::mem::take(&mut self.room.profile_mut().ready)
        {
            self.events.push(SessionEvent::Notice(tr!("rules-changed")));
        }
    }

    /// Saves what a reload needs, if any of it has changed.
    fn save_if_changed(&mut self) {
        let has_seat = self.rejoin_wait.is_some()
            || matches!(self.room.status(), RoomStatus::Playing | RoomStatus::Returning);
        let mut saved = self.saved.clone();
        saved.has_seat = has_seat;
        let profile = self.room.profile_mut();
        saved.spectates = profile.spectates;
        saved.team = profile.team;
        let terms = self.room.terms_mut();
        saved.arena.clone_from(&terms.arena);
        saved.ruleset = terms.ruleset;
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
        // Guests get the last gamepads, or with too few the second keys, and keep them. The first
        // player has everything else.
        if guests.len() != count || seats.is_empty() && guests.contains(&InputDevice::SecondKeys) {
            *guests =
                [InputDevice::SecondKeys].into_iter().chain(controls.plugged_pads()).collect();
            guests.drain(..guests.len().saturating_sub(count));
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
        let names = self.room.player_names().to_vec();
        let seats = self.room.own_seats();
        let Some(game) = self.room.game_mut() else { return };
        let players = names.into_iter().zip(Seat::ALL.map(|seat| seats.contains(&seat)));
        let mut display = MatchDisplay::new(
            Purpose::Online,
            game.simulation(),
            &game.simulation().first_state(),
            players,
        );
        let recording = Recording::start(&self.storage, &mut display);
        // A tab may stay hidden for any number of matches, and only the latest is still of
        // interest.
        self.events = vec![SessionEvent::MatchStarted(display.clone().into())];
        if let Some(bots) = &mut self.bots {
            *bots = Default::default();
        }
        self.live = Some((display, recording));
        self.timeline = self.room.timeline();
        self.is_returning = false;
        self.rejoin_wait = None;
    }

    /// Copies the match and the players' connections into the display, and records the final
    /// frames.
    fn sync_display(&mut self, controls: &mut Controls) {
        let Some((display, recording)) = &mut self.live else { return };
        let room = &mut self.room;
        let Some(game) = room.game_mut() else { return };
        let frames = display.sync_with(game, |_| None);
        let seats = room.own_seats();
        let newest = frames.last().map_or(0, |frame| frame.number);
        let was_played_here = display.has_local_player();
        for (seat, player) in Seat::ALL.into_iter().zip(&mut display.players) {
            player.is_local = seats.contains(&seat);
            player.is_vacant = room.is_vacant(seat);
            player.connection = room.connection(seat);
            player.is_late = room.silence(seat) > Some(LATE);
        }
        if display.has_local_player() != was_played_here {
            display.overlay = Default::default();
            display.invalidate_scene();
            controls.drop_pending_presses();
        }
        let notice = recording.record(display, &frames);
        // Whoever catches up is not told old news, and nobody is told of themselves.
        let is_current = was_played_here || self.came_to_watch || self.saved.spectates;
        let name = |seat: Seat| &display.players[seat.index()].name;
        let news = room.take_news().into_iter().filter_map(|news| match news {
            News::Left { seat, frame, .. } | News::Returned { seat, frame }
                if !is_current || seats.contains(&seat) || frame + OLD_NEWS < newest =>
            {
                None
            }
            News::Left { seat, is_certain: true, .. } => {
                Some(tr!("bot-stands-in", name = name(seat)))
            }
            News::Left { seat, .. } => Some(tr!("lost-touch", name = name(seat))),
            News::Returned { seat, .. } => Some(tr!("is-back", name = name(seat))),
            News::Desync(report) => Some(recording::report_desync(&self.storage, display, &report)),
        });
        self.events.extend(notice.into_iter().chain(news).map(SessionEvent::Notice));
    }

    fn finish_match(&mut self, outcome: Result<Outcome, NetError>) {
        self.came_to_watch = false;
        match (outcome, self.live.take()) {
            (Ok(outcome), Some((mut display, mut recording))) => {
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
