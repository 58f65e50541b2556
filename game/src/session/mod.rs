//! A stay in a room: all that must go on while a tab is hidden and no frames come.
//!
//! Invariant: it needs no engine. Whatever the screens must act on waits as a [`Happening`].

mod recording;
mod unseen;

use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_core::{Input, MAX_FIGHTERS, Seat};
use coyote_net::{Link, NetError, Outcome, Room, RoomStatus};
use coyote_rollback::{MatchError, News};
use tracing::{debug, error};

pub use recording::{Recording, dated};
use unseen::Unseen;

use crate::controls::{Controls, Source};
use crate::platform::{self, Storage};
use crate::show::{Purpose, Show};

/// How long to wait for our seat after being dropped, in case the match has ended meanwhile.
const LONGEST_RETURN: Duration = Duration::from_secs(15);

pub enum Happening {
    /// Someone has come into the room.
    Company,
    Started(Box<Show>),
    /// For the player.
    News(String),
    /// The match has run to its end.
    Finished {
        show: Box<Show>,
        had_desync: bool,
    },
    /// It has not, and we are back in the lobby.
    Interrupted,
    /// The room is of no more use.
    Over,
    /// Why a match was interrupted for good, or why the room is over.
    Failed(NetError),
}

pub struct Session {
    pub room: Room,
    /// The link for friends.
    pub invitation: Link,
    /// Whether the devices drive the fighters, and not a menu.
    pub takes_input: bool,
    storage: Storage,
    /// They drive the local fighters, with `--bot`.
    bots: Option<[Option<Bot>; MAX_FIGHTERS]>,
    /// Each guest's gamepad, whether or not it is plugged in just now.
    guest_pads: Vec<Source>,
    /// The match that is on.
    live: Option<(Show, Recording)>,
    /// How long we have been waiting for our seat.
    returning: Option<Duration>,
    members: usize,
    knows_of_server_loss: bool,
    is_over: bool,
    happenings: Vec<Happening>,
    unseen: Unseen,
}

impl Session {
    pub fn new(mut room: Room, invitation: Link, storage: Storage, is_bot: bool) -> Self {
        room.profile_mut().ready = is_bot;
        Self {
            room,
            invitation,
            takes_input: false,
            storage,
            bots: is_bot.then(Default::default),
            guest_pads: Vec::new(),
            live: None,
            returning: None,
            members: 0,
            knows_of_server_loss: false,
            is_over: false,
            happenings: Vec::new(),
            unseen: Unseen::default(),
        }
    }

    /// Plays whatever is left of a frame that took `length`.
    pub fn begin_frame(&mut self, length: Duration, controls: &mut Controls) {
        let elapsed = self.unseen.begin_frame(length);
        self.update(elapsed, controls);
    }

    /// The last frame began `waited` ago, and the next has not come.
    pub fn wait_for_frame(&mut self, waited: Duration, controls: &mut Controls) {
        if let Some(elapsed) = self.unseen.wait_for_frame(waited) {
            self.update(elapsed, controls);
        }
    }

    pub fn is_in_match(&self) -> bool {
        self.live.is_some()
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// The match that is on, with the cues and corrections since the last call.
    pub fn take_picture(&mut self) -> Option<Show> {
        let (show, _) = self.live.as_mut()?;
        let picture = show.clone();
        show.forget_drawn();
        Some(picture)
    }

    fn update(&mut self, elapsed: Duration, controls: &mut Controls) {
        if self.is_over {
            return;
        }
        self.update_room(elapsed, controls);
        let (members, has_match) = (self.room.members().len(), self.room.game_mut().is_some());
        if std::mem::replace(&mut self.members, members) < members {
            debug!("members: {members}");
            self.happenings.push(Happening::Company);
        }
        match (has_match, &self.live) {
            (true, None) => self.start(),
            (false, Some(_)) => self.live = None,
            _ => {}
        }
        self.follow(controls);
        self.returning = self.returning.map(|waited| waited + elapsed);
        match (self.room.take_outcome(), self.room.status()) {
            (_, RoomStatus::Failed(error)) if !has_match => {
                self.is_over = true;
                self.happenings.push(Happening::Over);
                self.fail(error);
            }
            (Some(outcome), _) => self.conclude(outcome),
            (None, RoomStatus::Lobby) if self.returning.take_if(|waited| *waited > LONGEST_RETURN).is_some() => {
                self.fail(MatchError::Dropped.into());
            }
            (None, _) => self.mention_server_loss(),
        }
    }

    fn update_room(&mut self, elapsed: Duration, controls: &mut Controls) {
        let seats = self.room.own_seats();
        let count = seats.len().checked_sub(1).unwrap_or(self.room.profile_mut().guests.len());
        let guests = &mut self.guest_pads;
        // Guests get the last gamepads and keep them. The first player has everything else.
        if guests.len() != count {
            *guests = controls.plugged_pads().collect();
            guests.drain(..guests.len().saturating_sub(count));
        }
        self.room.update(elapsed, |seat, state, venue| {
            if let Some(bots) = &mut self.bots {
                let bot = bots[seat.index()].get_or_insert_with(|| Bot::new(seat, Level::Hard, fastrand::u64(..)));
                return bot.input(state, venue.setup(), venue.stage());
            }
            match seats.iter().position(|own| *own == seat) {
                _ if !self.takes_input => Input::default(),
                Some(guest @ 1..) => controls.sample(guests.get(guest - 1).copied().into_iter()),
                _ => controls.sample(Source::all().filter(|source| !guests.contains(source))),
            }
        });
    }

    fn start(&mut self) {
        let (names, seats) = (self.room.player_names().to_vec(), self.room.own_seats());
        let Some(game) = self.room.game_mut() else { return };
        let players = names.into_iter().zip(Seat::ALL.map(|seat| seats.contains(&seat)));
        let mut show = Show::new(Purpose::Online, game.venue(), &game.venue().first_state(), players);
        let recording = Recording::start(&self.storage, &mut show);
        // A tab may stay hidden for any number of matches, and only the latest is still of interest.
        self.happenings = vec![Happening::Started(show.clone().into())];
        self.bots.iter_mut().for_each(|bots| *bots = Default::default());
        (self.live, self.returning) = (Some((show, recording)), None);
    }

    fn follow(&mut self, controls: &mut Controls) {
        let (room, Some((show, recording))) = (&mut self.room, &mut self.live) else { return };
        let Some(frames) = room.game_mut().map(|game| show.follow(game)) else { return };
        let (seats, was_played_here) = (room.own_seats(), show.is_played_here());
        for (seat, player) in Seat::ALL.into_iter().zip(&mut show.players) {
            (player.is_local, player.is_vacant) = (seats.contains(&seat), room.is_vacant(seat));
            player.connection = room.connection(seat);
        }
        if show.is_played_here() != was_played_here {
            show.insight = Default::default();
            show.renew();
            controls.drop_taps();
        }
        let complaint = recording.record(show, &frames);
        let news = room.take_news().into_iter().filter_map(|news| match news {
            News::Left(seat) => Some(format!("{} has left. A bot stands in.", show.players[seat.index()].name)),
            News::Returned(seat) => Some(format!("{} is back.", show.players[seat.index()].name)),
            News::Desync(report) => Some(recording::report_desync(&self.storage, show, &report)),
            _ => None,
        });
        self.happenings.extend(complaint.into_iter().chain(news).map(Happening::News));
    }

    fn mention_server_loss(&mut self) {
        if let Some(cause) = self.room.server_loss().filter(|_| !self.knows_of_server_loss) {
            let news = format!("The server is gone ({cause}). You can play on, but nobody can join or return.");
            self.happenings.push(Happening::News(news));
            self.knows_of_server_loss = true;
        }
    }

    fn conclude(&mut self, outcome: Result<Outcome, NetError>) {
        match (outcome, self.live.take()) {
            (Ok(outcome), Some((mut show, mut recording))) => {
                let complaint = recording.finish(&mut show).map(Happening::News);
                platform::report(&serde_json::to_string(&outcome).expect("an outcome has only text for keys"));
                let finished = Happening::Finished { show: show.into(), had_desync: outcome.summary.desync.is_some() };
                self.happenings.extend([finished].into_iter().chain(complaint));
            }
            (Ok(_), None) => {}
            (Err(error), _) => {
                self.room.profile_mut().ready |= self.bots.is_some();
                self.happenings.push(Happening::Interrupted);
                let NetError::Match(error @ MatchError::Dropped) = error else { return self.fail(error) };
                self.returning = Some(Duration::ZERO);
                self.happenings.push(Happening::News(format!("Returning to your seat: {error}.")));
            }
        }
    }

    fn fail(&mut self, error: NetError) {
        error!("{error}");
        self.happenings.push(Happening::Failed(error));
    }
}
