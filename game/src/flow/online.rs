//! A visit to a room, and the screens that it leads through.

use std::time::Duration;

use bevy::prelude::{AppExit, debug, error};
use coyote_bot::{Bot, Level};
use coyote_core::{Input, MAX_FIGHTERS, Seat};
use coyote_net::{Guest, JoinOptions, Link, NetError, Outcome, Room, RoomStatus, clean_name};
use coyote_rollback::{MatchError, News};

use super::{Game, Purpose, Screen, Show};
use crate::controls::Source;
use crate::platform::IS_WEB;

/// What lets this player, and nobody else, take a seat back.
const KEY_FILE: &str = "player-key";
/// How long a scripted game stays after its match, for slower peers to get the end.
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);
/// How long to wait for our seat after being dropped, in case the match has ended meanwhile.
const LONGEST_RETURN: Duration = Duration::from_secs(15);
/// An online match has a seat for someone else too.
const MOST_GUESTS: usize = MAX_FIGHTERS - 2;

pub struct Visit {
    pub room: Room,
    /// The link for friends.
    pub invitation: Link,
    /// They drive the local fighters, with `--bot`.
    bots: [Option<Bot>; MAX_FIGHTERS],
    /// Each guest's gamepad, whether or not it is plugged in just now.
    guest_pads: Vec<Source>,
    in_match: bool,
    is_returning: bool,
    members: usize,
    knows_of_server_loss: bool,
    /// How a scripted game is about to end.
    parting: Option<AppExit>,
}

impl Game {
    pub(super) fn host(&mut self) {
        match self.platform.host() {
            Ok(room) => self.join(room.own, room.invitation),
            Err(cause) => self.notice = Some(cause),
        }
    }

    pub(super) fn join(&mut self, link: Link, invitation: Link) {
        let mut options = JoinOptions::default();
        match self.platform.load(KEY_FILE) {
            Ok(Some(key)) if !key.is_empty() => options.key = key,
            // Where it cannot be kept, all that is lost is the way back to a seat after a restart.
            Ok(_) => drop(self.platform.store(KEY_FILE, &options.key)),
            Err(_) => {}
        }
        options.relay_only = self.options.relay;
        let mut room = Room::join(link, self.content.clone(), &options);
        let profile = room.profile_mut();
        (profile.ready, profile.spectates) = (self.options.bot, self.options.spectate);
        self.platform.show_link(&invitation);
        let (bots, guest_pads, in_match, is_returning, members, knows_of_server_loss, parting) = Default::default();
        self.visit = Some(Visit {
            room,
            invitation,
            bots,
            guest_pads,
            in_match,
            is_returning,
            members,
            knows_of_server_loss,
            parting,
        });
        self.go_to(Screen::Lobby);
    }

    pub(super) fn leave_room(&mut self) {
        self.visit = None;
        self.platform.stop_hosting();
        self.go_to(if IS_WEB { Screen::Title } else { Screen::Online });
    }

    /// A spectator goes back to the lobby. A player can only leave a match by leaving its room.
    pub(super) fn leave_online_match(&mut self) {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.room.status() == RoomStatus::Watching) else {
            return self.leave_room();
        };
        visit.room.set_watching(false);
        self.go_to(Screen::Lobby);
    }

    /// Adds a player on this machine, or with a negative `step` or none to add, takes them away.
    pub(super) fn change_guests(&mut self, step: isize) {
        let most = self.controls.plugged_pads().count().min(MOST_GUESTS);
        let (fighter, Some(visit)) = (self.fighter().to_owned(), &mut self.visit) else { return };
        let (guests, mut guest) = (&mut visit.room.profile_mut().guests, Guest::default());
        guest.fighter = fighter;
        guests.resize(super::acts::next(&Vec::from_iter(0..=most), guests.len(), step), guest);
        if most == 0 {
            self.say("Plug in a gamepad for each extra player.".to_owned());
        }
    }

    pub(super) fn update_visit(&mut self, elapsed: Duration) {
        self.update_room(elapsed);
        let Some(visit) = &mut self.visit else { return };
        let (members, has_match) = (visit.room.members().len(), visit.room.game_mut().is_some());
        let has_company = std::mem::replace(&mut visit.members, members) < members;
        let starts = !std::mem::replace(&mut visit.in_match, has_match) && has_match;
        if let Some(exit) = visit.parting.take_if(|_| visit.room.is_flushed() || self.cursor.age > LONGEST_FAREWELL) {
            self.exit = Some(exit);
        }
        if has_company {
            debug!("members: {members}");
        }
        if starts {
            self.start_online();
        } else if has_company && self.purpose() == Some(Purpose::Sparring) {
            self.go_to(Screen::Lobby);
        }
        self.follow_online();
        let Some(visit) = &mut self.visit else { return };
        match (visit.room.take_outcome(), visit.room.status()) {
            (_, RoomStatus::Failed(error)) if !has_match => {
                self.leave_room();
                self.fail(&error);
            }
            (Some(outcome), _) => {
                (visit.in_match, visit.is_returning) =
                    (false, matches!(outcome, Err(NetError::Match(MatchError::Dropped))));
                self.conclude(outcome);
            }
            (None, RoomStatus::Lobby) if visit.is_returning && self.cursor.age > LONGEST_RETURN => {
                visit.is_returning = false;
                self.fail(&MatchError::Dropped.into());
            }
            (None, _) => self.mention_server_loss(),
        }
    }

    fn update_room(&mut self, elapsed: Duration) {
        let (name, fighter) = (clean_name(self.name()), self.fighter().to_owned());
        let Some(visit) = &mut self.visit else { return };
        let profile = visit.room.profile_mut();
        (profile.name, profile.fighter) = (name, fighter);
        profile.ready |= self.options.bot && self.screen == Screen::Lobby && visit.parting.is_none();
        visit.room.terms_mut().clone_from(&self.options.terms);
        visit.room.set_delay(self.settings.delay);
        let seats = visit.room.own_seats();
        let count = seats.len().checked_sub(1).unwrap_or(visit.room.profile_mut().guests.len());
        let guests = &mut visit.guest_pads;
        // Guests get the last gamepads and keep them. The first player has everything else.
        if guests.len() != count {
            *guests = self.controls.plugged_pads().collect();
            guests.drain(..guests.len().saturating_sub(count));
        }
        visit.room.update(elapsed, |seat, state, venue| match seats.iter().position(|own| *own == seat) {
            _ if self.options.bot => {
                let bot =
                    visit.bots[seat.index()].get_or_insert_with(|| Bot::new(seat, Level::Hard, fastrand::u64(..)));
                bot.input(state, venue.setup(), venue.stage())
            }
            _ if self.screen != Screen::Match => Input::default(),
            Some(guest @ 1..) => self.controls.sample(guests.get(guest - 1).copied().into_iter()),
            _ => self.controls.sample(Source::all().filter(|source| !guests.contains(source))),
        });
    }

    fn start_online(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let (names, seats) = (visit.room.player_names().to_vec(), visit.room.own_seats());
        let Some(game) = visit.room.game_mut() else { return };
        let players = names.into_iter().zip(Seat::ALL.map(|seat| seats.contains(&seat)));
        let show = Show::new(Purpose::Online, game.venue(), &game.venue().first_state(), players);
        visit.bots = Default::default();
        self.put_on(show, None);
    }

    fn follow_online(&mut self) {
        let (Some(Visit { room, .. }), Some(show)) = (&mut self.visit, &mut self.show) else { return };
        let Some(frames) = room.game_mut().map(|game| show.follow(game)) else { return };
        let (seats, was_played_here) = (room.own_seats(), show.is_played_here());
        for (seat, player) in Seat::ALL.into_iter().zip(&mut show.players) {
            (player.is_local, player.is_vacant) = (seats.contains(&seat), room.is_vacant(seat));
            player.connection = room.connection(seat);
        }
        if show.is_played_here() != was_played_here {
            show.insight = Default::default();
            show.renew();
            self.controls.drop_taps();
        }
        let (all_news, names) = (room.take_news(), room.player_names().to_vec());
        self.record(&frames);
        for news in all_news {
            match news {
                News::Left(seat) => self.say(format!("{} has left. A bot stands in.", names[seat.index()])),
                News::Returned(seat) => self.say(format!("{} is back.", names[seat.index()])),
                News::Desync(report) => self.report_desync(&report),
                _ => {}
            }
        }
    }

    fn mention_server_loss(&mut self) {
        let Some(visit) = self.visit.as_mut().filter(|visit| !visit.knows_of_server_loss) else { return };
        let Some(cause) = visit.room.server_loss().map(str::to_owned) else { return };
        visit.knows_of_server_loss = true;
        self.say(format!("The server is gone ({cause}). You can play on, but nobody can join or return."));
    }

    fn conclude(&mut self, outcome: Result<Outcome, NetError>) {
        match outcome {
            Ok(outcome) => {
                self.platform.report(&serde_json::to_string(&outcome).expect("an outcome has only text for keys"));
                self.finish_match();
                self.exit_if_scripted(outcome.summary.desync.is_none());
            }
            Err(NetError::Match(error @ MatchError::Dropped)) => {
                self.go_to(Screen::Lobby);
                self.say(format!("Returning to your seat: {error}."));
            }
            Err(error) => {
                self.go_to(Screen::Lobby);
                self.fail(&error);
            }
        }
    }

    fn fail(&mut self, error: &NetError) {
        error!("{error}");
        self.notice = Some(format!("Sorry: {error}."));
        self.exit_if_scripted(false);
    }

    /// With `--frames` a script is waiting for the result.
    fn exit_if_scripted(&mut self, succeeded: bool) {
        if self.options.terms.frames.is_some() && !IS_WEB {
            let ending = self.visit.as_mut().map_or(&mut self.exit, |visit| &mut visit.parting);
            *ending = Some(if succeeded { AppExit::Success } else { AppExit::error() });
        }
    }
}
