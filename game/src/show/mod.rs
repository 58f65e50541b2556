//! The match that is on the screen, as plain data. It outlives the match, for the results.

mod insight;
mod reel;
mod tally;

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use coyote_core::data::Arena;
use coyote_core::view::View;
use coyote_core::{
    Event, LiveArena, MAX_FIGHTERS, MatchSetup, Mode, Phase, Score, ScoreKind, Seat, State, Team,
};
use coyote_mechanics::{Fx, Vec3};
use coyote_net::Route;
use coyote_rollback::{Cue, CueChange, Frame, Match, Simulation};
use tracing::debug;

use insight::Insight;
pub use insight::TRAIL_FRAMES;
pub use reel::LEAD_UP;
use reel::Reel;
#[cfg(test)]
pub use tally::Award;
use tally::Tally;
pub use tally::award;

use crate::words::{chosen_team, listed};

static SHOWS: AtomicU32 = AtomicU32::new(0);
/// A hidden tab draws none of them, so only the latest wait.
const MOST_UNDRAWN_CUES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Bots, behind the menus.
    Backdrop,
    /// A bot, while waiting for friends.
    Sparring,
    Local,
    /// Playing or spectating.
    Online,
    Training,
    /// Against a bot, over a simulated link.
    Practice,
    Replay,
    Lesson,
}

#[derive(Clone)]
pub struct Show {
    /// Differs from that of every earlier show, so that its picture is built afresh.
    pub serial: u32,
    pub purpose: Purpose,
    pub simulation: Simulation,
    pub players: Vec<Player>,
    pub view: View,
    /// How much of the way from the previous tick to this one is to be drawn.
    pub share: f32,
    /// What to start and stop, on this frame.
    pub cues: Vec<CueChange>,
    pub connecting: bool,
    /// The side that has won, once that is final.
    pub winner: Option<Team>,
    pub insight: Insight,
    /// The name of its replay, if it is being recorded or has been.
    pub replay: Option<String>,
    pub reel: Reel,
    /// Where a lesson wants the player to go.
    pub beacon: Option<Vec3>,
    /// While a knockout is shown again: who falls, and how fast time passes.
    pub slow_motion: Option<(Seat, f32)>,
}

#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    /// Whether someone at this machine plays it.
    pub is_local: bool,
    pub connection: Option<(Route, Duration)>,
    /// Whether its player has left, and a bot stands in.
    pub is_vacant: bool,
    /// Whether its machine has fallen silent, so that the match is waiting for it.
    pub is_late: bool,
    /// Where it stood a tick ago.
    pub previous: Vec3,
    /// How far rollbacks moved it, on this frame.
    pub correction: Vec3,
    /// From final frames only.
    pub rounds: u16,
    pub tally: Tally,
}

impl Show {
    /// `players` has each seat's name, and whether it is played here.
    pub fn new(
        purpose: Purpose,
        simulation: &Simulation,
        state: &State,
        players: impl Iterator<Item = (String, bool)>,
    ) -> Self {
        let players = players
            .map(|(name, is_local)| Player { name, is_local, ..Player::default() })
            .collect();
        let mut show = Self {
            serial: SHOWS.fetch_add(1, Ordering::Relaxed),
            purpose,
            view: simulation.view(state),
            simulation: simulation.clone(),
            players,
            share: 0.0,
            cues: Vec::new(),
            connecting: false,
            winner: None,
            insight: Insight::new(purpose == Purpose::Training),
            replay: None,
            reel: Reel::default(),
            beacon: None,
            slow_motion: None,
        };
        show.cut_to(show.view.clone());
        show
    }

    pub fn is_played_here(&self) -> bool {
        self.players.iter().any(|player| player.is_local)
    }

    /// Whether the overlay may be shown. Someone who plays a real match does not get it.
    pub fn is_open_to_study(&self) -> bool {
        match self.purpose {
            Purpose::Training | Purpose::Practice | Purpose::Replay => true,
            Purpose::Online => !self.is_played_here(),
            _ => false,
        }
    }

    /// Whether files can be opened over it, and so whether their errors belong there.
    pub fn is_in_lab(&self) -> bool {
        matches!(self.purpose, Purpose::Training | Purpose::Practice | Purpose::Replay)
    }

    /// Has the picture built afresh.
    pub fn renew(&mut self) {
        self.serial = SHOWS.fetch_add(1, Ordering::Relaxed);
    }

    /// Goes to a final `view` that need not follow from the last.
    pub fn cut_to(&mut self, view: View) {
        for (player, fighter) in self.players.iter_mut().zip(&view.fighters) {
            (player.previous, player.rounds) = (fighter.position, fighter.wins);
        }
        self.winner = if let Phase::MatchOver(winner) = view.phase { winner } else { None };
        self.view = view;
    }

    pub fn setup(&self) -> &MatchSetup {
        self.simulation.setup()
    }

    /// The name and the arena of the round on show.
    pub fn arena(&self) -> (&str, &Arena) {
        self.setup().rules().arena_in(self.view.round)
    }

    /// All that is solid in the picture.
    /// How the fighter in `seat` stands in the mode. Round wins count only once they are final.
    pub fn score(&self, seat: Seat) -> Score {
        let score = self.setup().rules().options.score(&self.view.fighters[seat.index()]);
        match score.kind {
            ScoreKind::RoundWins => Score { count: self.players[seat.index()].rounds, ..score },
            ScoreKind::Lives | ScoreKind::Points => score,
        }
    }

    /// The mode that is played.
    pub fn mode(&self) -> Mode {
        self.setup().rules().options.mode()
    }

    pub fn live_arena(&self) -> LiveArena<'_> {
        self.view.live_arena(self.setup(), self.simulation.colliders())
    }

    /// Which side `seat` is on, counted in order of first appearance. It picks a colour and a
    /// shape.
    pub fn side(&self, seat: Seat) -> usize {
        let setup = self.setup();
        setup.seats().position(|other| setup.team(other) == setup.team(seat)).unwrap_or_default()
    }

    /// The names of everyone on `team`.
    pub fn names_of(&self, team: Team) -> Vec<&str> {
        let members = self.setup().seats().filter(|seat| self.setup().team(*seat) == team);
        members.map(|seat| self.players[seat.index()].name.as_str()).collect()
    }

    /// What the side `team` is called.
    pub fn title_of(&self, team: Team) -> String {
        let names = listed(&self.names_of(team));
        chosen_team(team).map_or(names.clone(), |team| format!("{team} ({names})"))
    }

    /// How fast time passes in the picture.
    pub fn pace(&self) -> f32 {
        self.slow_motion.map_or(1.0, |(_, pace)| pace)
    }

    /// The cues that start on this frame.
    pub fn started(&self) -> impl Iterator<Item = &Cue> {
        self.cues
            .iter()
            .filter_map(|change| if let CueChange::Start(cue) = change { Some(cue) } else { None })
    }

    /// Drops what the last drawn frame has shown.
    pub fn forget_drawn(&mut self) {
        self.cues.clear();
        self.players.iter_mut().for_each(|player| player.correction = Vec3::ZERO);
    }

    /// Catches up with `game`, and gives the frames that have become final.
    pub fn follow(&mut self, game: &mut Match) -> Vec<Frame> {
        (self.view, self.share, self.connecting) =
            (self.simulation.view(game.state()), game.share_of_tick(), game.is_connecting());
        let cues = game.take_cues();
        for change in &cues {
            match change {
                CueChange::Start(cue) if self.purpose != Purpose::Backdrop => {
                    debug!("cue: {:?}", cue.event)
                }
                _ => {}
            }
        }
        self.cues.extend(cues);
        self.cues.drain(..self.cues.len().saturating_sub(MOST_UNDRAWN_CUES));
        let corrections: [Vec3; MAX_FIGHTERS] = game.take_corrections();
        for (seat, player) in Seat::ALL.into_iter().zip(&mut self.players) {
            player.previous = game.previous_state().fighter(seat).position();
            player.correction =
                (player.correction + corrections[seat.index()]).at_most(Fx::int(100));
        }
        let frames = game.take_final_frames();
        for event in frames.iter().flat_map(|frame| &frame.events) {
            match *event {
                Event::RoundEnd { winner, .. } => {
                    let roster =
                        self.simulation.setup().rules().roster.iter().zip(&mut self.players);
                    roster
                        .filter(|(entrant, _)| Some(entrant.team) == winner)
                        .for_each(|(_, player)| player.rounds += 1);
                }
                Event::MatchEnd { winner, .. } => self.winner = winner,
                _ => {}
            }
        }
        for frame in
            frames.iter().filter(|_| matches!(self.purpose, Purpose::Local | Purpose::Online))
        {
            tally::count(&mut self.players, frame, &self.simulation);
            self.reel.add(frame);
        }
        if self.is_open_to_study() {
            self.insight.follow(game, &frames);
        }
        frames
    }
}
