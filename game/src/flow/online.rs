//! A visit to a room, and the screens that it leads through.

use std::time::Duration;

use bevy::prelude::{AppExit, debug, error};
use coyote_bot::{Bot, Level};
use coyote_core::Input;
use coyote_net::{Link, NetError, Outcome, Room, RoomStatus, clean_name};
use coyote_rollback::Owner;

use super::{Game, Purpose, Screen, Show};
use crate::controls::Source;
use crate::platform::IS_WEB;

pub struct Visit {
    pub room: Room,
    /// The link for friends.
    pub invitation: Link,
    /// Drives the local fighter, with `--bot`.
    bot: Option<Bot>,
    playing: bool,
    members: usize,
}

impl Game {
    pub(super) fn host(&mut self) {
        match self.platform.host() {
            Ok(room) => self.join(room.own, room.invitation),
            Err(cause) => self.notice = Some(cause),
        }
    }

    pub(super) fn join(&mut self, link: Link, invitation: Link) {
        let mut room = Room::join(link, self.content.clone());
        room.profile_mut().ready = self.options.bot;
        self.platform.show_link(Some(&invitation));
        self.visit = Some(Visit { room, invitation, bot: None, playing: false, members: 0 });
        self.go_to(Screen::Lobby);
    }

    pub(super) fn leave_room(&mut self) {
        self.visit = None;
        self.platform.show_link(None);
        self.go_to(if IS_WEB { Screen::Title } else { Screen::Online });
    }

    pub(super) fn update_visit(&mut self, elapsed: Duration) {
        let (name, fighter) = (clean_name(self.name()), self.fighter().to_owned());
        let Some(visit) = &mut self.visit else { return };
        let profile = visit.room.profile_mut();
        (profile.name, profile.fighter) = (name, fighter);
        visit.room.terms_mut().clone_from(&self.options.terms);
        visit.room.update(elapsed, |seat, state, venue| match self.screen {
            _ if self.options.bot => {
                let bot = visit.bot.get_or_insert_with(|| Bot::new(seat, Level::Hard, fastrand::u64(..)));
                bot.input(state, venue.setup(), venue.stage())
            }
            Screen::Match => self.controls.sample(Source::all()),
            _ => Input::default(),
        });
        let (outcome, status, members) = (visit.room.take_outcome(), visit.room.status(), visit.room.members().len());
        let has_company = std::mem::replace(&mut visit.members, members) < members;
        let starts = !std::mem::replace(&mut visit.playing, status == RoomStatus::Playing) && visit.playing;
        if has_company {
            debug!("members: {members}");
        }
        if let Some(outcome) = outcome {
            self.conclude(outcome);
        } else if let RoomStatus::Failed(error) = status {
            self.leave_room();
            self.fail(&error);
        } else if starts {
            self.start_online();
        } else if has_company && self.bout.as_ref().is_some_and(|bout| bout.purpose == Purpose::Sparring) {
            self.go_to(Screen::Lobby);
        } else if let (Some(game), Some(show)) = (visit.room.game_mut(), &mut self.show) {
            show.follow(game);
        }
    }

    fn start_online(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let names = visit.room.player_names().to_vec();
        let Some(game) = visit.room.game_mut() else { return };
        let players: Vec<_> = names.into_iter().zip(game.owners().iter().map(|owner| *owner == Owner::Local)).collect();
        (self.show, self.bout, visit.bot) = (Some(Show::new(Purpose::Online, game, players.into_iter())), None, None);
        self.go_to(Screen::Match);
    }

    fn conclude(&mut self, outcome: Result<Outcome, NetError>) {
        match outcome {
            Ok(outcome) => {
                self.platform.report(&serde_json::to_string(&outcome).expect("an outcome has only text for keys"));
                self.finish_match();
                self.notice =
                    outcome.summary.desync.as_ref().map(|desync| format!("The games went out of step: {desync}."));
                self.exit_if_scripted(self.notice.is_none());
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
            self.exit = Some(if succeeded { AppExit::Success } else { AppExit::error() });
        }
    }
}
