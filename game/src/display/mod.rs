//! The match that is on the screen, as plain data. The scene, the HUD and the sound read this, and
//! only the lab's and the lesson's panels read more.
//! It outlives the match, for the results screen.

mod kill_cam;
mod overlay;
mod stats;

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use coyote_core::data::Arena;
use coyote_core::view::{ObjectId, View};
use coyote_core::{
    Event, Input, LiveArena, MatchSetup, Mode, Phase, Score, ScoreKind, Seat, State, Team,
};
use coyote_gauntlet::Stage;
use coyote_mechanics::Vec3;
use coyote_net::Route;
use coyote_rollback::{Cue, CueChange, Frame, Match, Simulation};
use tracing::debug;

use kill_cam::KillCamBuffer;
pub use kill_cam::LEAD_UP;
use overlay::OverlayState;
pub use overlay::TRAIL_FRAMES;
#[cfg(test)]
pub use stats::Award;
use stats::PlayerStats;
pub use stats::award;

use crate::words::{chosen_team, join_names, tr};

static NEXT_SCENE_ID: AtomicU32 = AtomicU32::new(0);
/// A hidden tab draws no cues, so only this many of the latest are kept for it.
const MOST_UNDRAWN_CUES: usize = 64;
/// The same for corrections.
const MOST_UNDRAWN_CORRECTIONS: usize = 256;

/// What a displayed match is being played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Bots fight behind the menus.
    Backdrop,
    /// The player fights a bot while waiting in a room.
    Sparring,
    Local,
    /// The player plays or spectates in a room.
    Online,
    Training,
    /// The player fights a bot over a simulated network link.
    Practice,
    Replay,
    Lesson,
}

/// Everything needed to draw a match once. [`Self::sync_with`] fills it from a [`Match`].
#[derive(Clone)]
pub struct MatchDisplay {
    /// Unique to this display. The scene and the HUD are rebuilt when it changes.
    pub scene_id: u32,
    pub purpose: Purpose,
    /// Whether Fight now started the match, so that leaving it leads back to the title.
    pub is_quick_fight: bool,
    /// The stage of the gauntlet that the match is, if any.
    pub stage: Option<Stage>,
    /// Online, who has paused the match, and the time until it goes on.
    pub pause: Option<(Seat, Duration)>,
    pub simulation: Simulation,
    pub players: Vec<Player>,
    /// The latest tick's state, which online may be a prediction.
    pub view: View,
    /// The moment that is drawn, in ticks after `view`. It is 0 to 1 in a match that is being
    /// played, so that a press shows at once, and -1 to 0 in a recording.
    pub tick_offset: f32,
    /// The effects and sounds to start or cancel on this render frame.
    pub cues: Vec<CueChange>,
    /// The ids of the view's fighters, shots and items, in that order. A recording has none.
    pub objects: Vec<ObjectId>,
    /// How far rollbacks moved them on this render frame.
    pub corrections: Vec<(ObjectId, Vec3)>,
    /// Whether the match is still waiting for its peers before the first tick.
    pub connecting: bool,
    /// The side that has won, once that is final.
    pub winner: Option<Team>,
    pub overlay: OverlayState,
    /// The name of the match's replay file, if it is or was recorded.
    pub replay: Option<String>,
    pub kill_cam: KillCamBuffer,
    /// Where a lesson wants the player to go.
    pub beacon: Option<Vec3>,
    /// During the kill cam: the fighter who is knocked out, and the time scale.
    pub slow_motion: Option<(Seat, f32)>,
}

/// What is displayed about one seat, beyond its fighter's state.
#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    /// Whether someone at this machine plays the seat.
    pub is_local: bool,
    /// The route to a remote player, and the ping.
    pub connection: Option<(Route, Duration)>,
    /// Whether the player has left, and a bot stands in.
    pub is_vacant: bool,
    /// Whether the player's machine has fallen silent, so that the match is waiting for it.
    pub is_late: bool,
    /// How far the fighter moves in the tick that the drawn moment is in.
    pub travel: Vec3,
    /// Rounds won, counted from final frames only.
    pub rounds_won: u16,
    pub stats: PlayerStats,
}

impl MatchDisplay {
    /// Starts a display at `state`. `players` has each seat's name, and whether it is played here.
    pub fn new(
        purpose: Purpose,
        simulation: &Simulation,
        state: &State,
        players: impl Iterator<Item = (String, bool)>,
    ) -> Self {
        let players = players
            .map(|(name, is_local)| Player { name, is_local, ..Player::default() })
            .collect();
        let mut display = Self {
            scene_id: NEXT_SCENE_ID.fetch_add(1, Ordering::Relaxed),
            purpose,
            is_quick_fight: false,
            stage: None,
            pause: None,
            view: simulation.view(state),
            simulation: simulation.clone(),
            players,
            tick_offset: 0.0,
            cues: Vec::new(),
            objects: Vec::new(),
            corrections: Vec::new(),
            connecting: false,
            winner: None,
            overlay: OverlayState::new(purpose == Purpose::Training),
            replay: None,
            kill_cam: KillCamBuffer::default(),
            beacon: None,
            slow_motion: None,
        };
        display.cut_to(display.view.clone());
        display
    }

    pub fn has_local_player(&self) -> bool {
        self.players.iter().any(|player| player.is_local)
    }

    /// Whether the overlay may be shown. Someone who plays a real match does not get it.
    pub fn allows_overlay(&self) -> bool {
        match self.purpose {
            Purpose::Training | Purpose::Practice | Purpose::Replay => true,
            Purpose::Online => !self.has_local_player(),
            _ => false,
        }
    }

    /// Whether this is training, practice or a replay, where content errors are shown over the
    /// match.
    pub fn is_in_lab(&self) -> bool {
        matches!(self.purpose, Purpose::Training | Purpose::Practice | Purpose::Replay)
    }

    /// Whether the fighters' cards stay in sight over the pause menu. The lesson has none, and the
    /// lab's long menu needs their room.
    pub fn pauses_under_cards(&self) -> bool {
        !self.is_in_lab() && self.purpose != Purpose::Lesson
    }

    /// Makes the scene and the HUD rebuild.
    pub fn invalidate_scene(&mut self) {
        self.scene_id = NEXT_SCENE_ID.fetch_add(1, Ordering::Relaxed);
    }

    /// Jumps to a final `view`, with no interpolation from the last one.
    pub fn cut_to(&mut self, view: View) {
        for (player, fighter) in self.players.iter_mut().zip(&view.fighters) {
            player.travel = Vec3::ZERO;
            player.rounds_won = fighter.wins;
        }
        self.winner = if let Phase::MatchOver(winner) = view.phase { winner } else { None };
        self.objects.clear();
        self.view = view;
    }

    pub fn setup(&self) -> &MatchSetup {
        self.simulation.setup()
    }

    /// The name and the data of the current round's arena.
    pub fn arena(&self) -> (&str, &Arena) {
        self.setup().rules().arena_in(self.view.round)
    }

    /// The score of the fighter in `seat`. Round wins count only once they are final.
    pub fn score(&self, seat: Seat) -> Score {
        let score = self.setup().rules().options.score(&self.view.fighters[seat.index()]);
        match score.kind {
            ScoreKind::RoundWins => Score { count: self.players[seat.index()].rounds_won, ..score },
            ScoreKind::Lives | ScoreKind::Points => score,
        }
    }

    /// The mode that is played.
    pub fn mode(&self) -> Mode {
        self.setup().rules().options.mode()
    }

    /// The arena's solids, where they are in the displayed frame.
    pub fn live_arena(&self) -> LiveArena<'_> {
        self.view.live_arena(self.setup(), self.simulation.colliders())
    }

    /// The lowest seat on the team of `seat`. It picks a colour and a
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

    /// The team's name, if it has one, with the names of its members.
    pub fn team_title(&self, team: Team) -> String {
        let names = join_names(&self.names_of(team));
        chosen_team(team).map_or(names.clone(), |team| format!("{team} ({names})"))
    }

    /// Who has paused the match, and for how long, in words.
    pub fn pause_caption(&self) -> Option<String> {
        let (caller, left) = self.pause?;
        let seconds = left.as_secs_f32().ceil() as u32;
        Some(tr!("paused-by", name = &self.players[caller.index()].name, seconds = seconds))
    }

    /// How fast time passes for animations and effects. It is 1 except in slow motion.
    pub fn time_scale(&self) -> f32 {
        self.slow_motion.map_or(1.0, |(_, time_scale)| time_scale)
    }

    /// The cues that start on this render frame.
    pub fn started(&self) -> impl Iterator<Item = &Cue> {
        self.cues
            .iter()
            .filter_map(|change| if let CueChange::Start(cue) = change { Some(cue) } else { None })
    }

    /// Drops the cues and corrections that the last render frame has shown.
    pub fn clear_cues_and_corrections(&mut self) {
        self.cues.clear();
        self.corrections.clear();
    }

    /// Copies the state, the cues and the rollback corrections from `game`. Returns the frames that
    /// have become final, which no rollback can change. `held` is as in [`Match::preview`].
    pub fn sync_with(
        &mut self,
        game: &mut Match,
        held: impl FnMut(Seat) -> Option<Input>,
    ) -> Vec<Frame> {
        self.view = self.simulation.view(game.state());
        self.tick_offset = game.tick_fraction();
        self.connecting = game.is_connecting();
        let cues = game.take_cues();
        for change in &cues {
            if let CueChange::Start(cue) = change
                && self.purpose != Purpose::Backdrop
            {
                debug!("cue: {:?}", cue.event);
            }
        }
        self.cues.extend(cues);
        self.cues.drain(..self.cues.len().saturating_sub(MOST_UNDRAWN_CUES));
        self.objects = game.state().objects(self.setup()).map(|(id, _)| id).collect();
        self.corrections.extend(game.take_corrections());
        self.corrections.drain(..self.corrections.len().saturating_sub(MOST_UNDRAWN_CORRECTIONS));
        let next = game.preview(held);
        for (seat, player) in Seat::ALL.into_iter().zip(&mut self.players) {
            player.travel = next.fighter(seat).position() - game.state().fighter(seat).position();
        }
        let frames = game.take_final_frames();
        for event in frames.iter().flat_map(|frame| &frame.events) {
            match *event {
                Event::RoundEnd { winner, .. } => {
                    let roster = &self.simulation.setup().rules().roster;
                    for (entrant, player) in roster.iter().zip(&mut self.players) {
                        if Some(entrant.team) == winner {
                            player.rounds_won += 1;
                        }
                    }
                }
                Event::MatchEnd { winner, .. } => self.winner = winner,
                _ => {}
            }
        }
        if matches!(self.purpose, Purpose::Local | Purpose::Online) {
            for frame in &frames {
                stats::count(&mut self.players, frame, &self.simulation);
                self.kill_cam.add(frame);
            }
        }
        if self.allows_overlay() {
            self.overlay.follow(game, &frames);
        }
        frames
    }
}
