//! The match that is on the screen, as plain data. It outlives the match, for the results.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy::log::debug;
use coyote_core::view::View;
use coyote_core::{Event, MAX_FIGHTERS, MatchSetup, Outcome, Seat, Team, Vec3};
use coyote_rollback::{Cue, CueChange, Match, Venue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Bots, behind the menus.
    Backdrop,
    /// A bot, while waiting for friends.
    Sparring,
    Local,
    Online,
}

pub struct Show {
    /// Differs from that of every earlier show, so that its picture is built afresh.
    pub serial: u32,
    pub purpose: Purpose,
    pub venue: Venue,
    pub players: Vec<Player>,
    pub view: View,
    /// How much of the way from the previous tick to this one is to be drawn.
    pub share: f32,
    /// What to start and stop, on this frame.
    pub cues: Vec<CueChange>,
    pub connecting: bool,
    /// The side that has won, once that is final.
    pub winner: Option<Team>,
}

#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    /// Whether someone at this machine plays it.
    pub is_local: bool,
    pub ping: Option<Duration>,
    /// Where it stood a tick ago.
    pub previous: Vec3,
    /// How far rollbacks moved it, on this frame.
    pub correction: Vec3,
    /// From final frames only.
    pub rounds: u16,
    pub hits: u32,
    pub damage: u32,
}

impl Show {
    pub fn new(purpose: Purpose, game: &mut Match, players: impl Iterator<Item = (String, bool)>) -> Self {
        static SHOWS: AtomicU32 = AtomicU32::new(0);
        let venue = game.venue().clone();
        let mut show = Self {
            serial: SHOWS.fetch_add(1, Ordering::Relaxed),
            purpose,
            view: venue.view(game.state()),
            venue,
            players: players.map(|(name, is_local)| Player { name, is_local, ..Player::default() }).collect(),
            share: 0.0,
            cues: Vec::new(),
            connecting: false,
            winner: None,
        };
        show.follow(game);
        show
    }

    pub fn setup(&self) -> &MatchSetup {
        self.venue.setup()
    }

    /// Which side `seat` is on, counted in order of first appearance. It picks a colour and a shape.
    pub fn side(&self, seat: Seat) -> usize {
        let setup = self.setup();
        setup.seats().position(|other| setup.team(other) == setup.team(seat)).unwrap_or_default()
    }

    /// The names of everyone on `team`.
    pub fn names_of(&self, team: Team) -> Vec<&str> {
        let members = self.setup().seats().filter(|seat| self.setup().team(*seat) == team);
        members.map(|seat| self.players[seat.index()].name.as_str()).collect()
    }

    /// The cues that start on this frame.
    pub fn started(&self) -> impl Iterator<Item = &Cue> {
        self.cues.iter().filter_map(|change| if let CueChange::Start(cue) = change { Some(cue) } else { None })
    }

    pub(super) fn begin_frame(&mut self) {
        self.cues.clear();
        self.players.iter_mut().for_each(|player| player.correction = Vec3::ZERO);
    }

    pub(super) fn follow(&mut self, game: &mut Match) {
        (self.view, self.share, self.connecting) =
            (self.venue.view(game.state()), game.share_of_tick(), game.is_connecting());
        self.cues = game.take_cues();
        let corrections: [Vec3; MAX_FIGHTERS] = game.take_corrections();
        for (seat, player) in Seat::ALL.into_iter().zip(&mut self.players) {
            player.previous = game.previous_state().fighter(seat).position();
            (player.correction, player.ping) = (corrections[seat.index()], game.ping(seat));
        }
        for event in game.take_final_frames().iter().flat_map(|frame| &frame.events) {
            match *event {
                Event::Hit(hit) if hit.outcome == Outcome::Hit => {
                    let player = &mut self.players[hit.actor.index()];
                    (player.hits, player.damage) = (player.hits + 1, player.damage + u32::from(hit.damage));
                }
                Event::RoundEnd { winner, .. } => {
                    let roster = self.venue.setup().rules().roster.iter().zip(&mut self.players);
                    roster
                        .filter(|(entrant, _)| Some(entrant.team) == winner)
                        .for_each(|(_, player)| player.rounds += 1);
                }
                Event::MatchEnd { winner, .. } => self.winner = Some(winner),
                _ => {}
            }
        }
        if self.purpose != Purpose::Backdrop {
            self.started().for_each(|cue| debug!("cue: {:?}", cue.event));
        }
    }
}
