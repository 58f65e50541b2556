//! Plays a replay. What is drawn comes from its recorded frames, so it plays under any version of
//! the rules. The overlay, takeover and export simulate its inputs again, so they work only as far
//! as this build reproduces the recording.

use bevy::prelude::*;
use coyote_core::FRAMES_PER_SECOND;
use coyote_lab::{Timeline, VerdictFeed};
use coyote_replay::{Highlight, Integrity, Replay, ReplayError};
use coyote_rollback::{Cue, CueChange};

use super::activation::{Activated, Step};
use super::screen::{AdvanceSet, CurrentDisplay, FlowCommands, PlayTime, Screen};
use super::tools::{SPEEDS, Tool, export, format_time};
use crate::display::{MatchDisplay, Purpose};
use crate::platform::Storage;
use crate::words::tr;

pub const REPLAYS_PER_PAGE: usize = 7;
const SEEK_FRAMES: i64 = 5 * FRAMES_PER_SECOND as i64;
/// How many frames of the timeline are simulated on each drawn frame, until it is complete.
const BUILT_AT_ONCE: u32 = 240;
/// Moving more frames than this at once is a cut, which plays no cues.
const MAX_CONTINUOUS_FRAMES: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ReplayList>().add_observer(on_action).add_observer(use_tool);
    app.add_systems(OnEnter(Screen::Replays), list).add_systems(Update, advance.in_set(AdvanceSet));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayAction {
    /// Plays the replay at this index of the [`ReplayList`].
    Play(usize),
    Download(usize),
    /// Downloads the replay of the displayed match.
    DownloadThis,
    PlayThis,
    Page,
    ChooseFile,
}

/// The names of the replays, and the page of them that is listed.
#[derive(Resource, Default)]
pub struct ReplayList {
    pub names: Vec<String>,
    pub page: usize,
}

/// The activity of watching a replay.
#[derive(Component)]
pub struct Playback {
    pub replay: Replay,
    timeline: Timeline,
    /// Whether the overlay was on at the last drawn frame, but could not be shown.
    lacks_overlay: bool,
    /// The position in frames. The fraction is how much of the next frame has passed.
    played: f64,
    pub is_frozen: bool,
    pub speed: f64,
}

impl Playback {
    pub fn position(&self) -> u32 {
        self.played as u32
    }

    /// The timeline, or a message for the player if this build does not reproduce the present
    /// position.
    pub(super) fn timeline(&mut self) -> Result<&mut Timeline, String> {
        if self.is_reproduced() {
            Ok(&mut self.timeline)
        } else {
            Err(other_rules_message(&self.replay))
        }
    }

    fn is_reproduced(&self) -> bool {
        self.position() <= self.replay.reproducible_frames()
    }

    pub(super) fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    pub fn seek(&mut self, position: i64) {
        self.played = position.clamp(0, self.replay.frames().into()) as f64;
    }

    /// Freezes just after the next hit or knockout, or after the last for a step back.
    fn jump(&mut self, step: Step, knockouts_only: bool) {
        let wanted = self
            .replay
            .highlights()
            .iter()
            .filter(|highlight| highlight.is_knockout || !knockouts_only);
        let mut indices = wanted.map(|Highlight { frame, .. }| frame + 1);
        let now = self.position();
        let found = if step == Step::Previous {
            indices.rfind(|index| *index < now)
        } else {
            indices.find(|index| *index > now)
        };
        if let Some(position) = found {
            self.played = position.into();
            self.is_frozen = true;
        }
    }

    fn update_view(&self, display: &mut MatchDisplay) {
        let before = display.view.frame;
        let now = self.position();
        display.tick_offset = if self.is_frozen || now == self.replay.frames() {
            0.0
        } else {
            self.played.fract() as f32 - 1.0
        };
        if now == 0 {
            return display.cut_to(display.simulation.view(&display.simulation.first_state()));
        }
        let is_continuous = (before..=before + MAX_CONTINUOUS_FRAMES).contains(&now);
        for frame in if is_continuous { before..now } else { now - 1..now } {
            let Some(recorded) = self.replay.recorded_frame(frame) else { return };
            let pairs = recorded.view.fighters.iter().zip(&display.view.fighters);
            let travels: Vec<_> =
                pairs.map(|(now, before)| now.position - before.position).collect();
            display.cut_to(recorded.view);
            if is_continuous {
                for (player, travel) in display.players.iter_mut().zip(travels) {
                    player.travel = travel;
                }
                display.cues.extend(
                    recorded
                        .events
                        .into_iter()
                        .map(|event| CueChange::Start(Cue::recorded(frame, event))),
                );
            }
        }
    }

    fn update_overlay(&mut self, display: &mut MatchDisplay) {
        let now = self.position();
        self.timeline.build(BUILT_AT_ONCE);
        let Ok(timeline) = self.timeline() else { return display.overlay.clear() };
        // Start well before the oldest verdict that is shown: a miss is dropped if its attack
        // connected earlier.
        let first = now.saturating_sub(2 * VerdictFeed::FRAMES);
        let seen = display.overlay.frame().filter(|seen| (first..=now).contains(seen));
        if seen.is_none() {
            display.overlay.clear();
        }
        if now <= timeline.built() {
            for overlay in timeline.overlays(seen.map_or(first, |seen| seen + 1)..=now) {
                display.overlay.push(overlay);
            }
        }
    }
}

fn list(mut replay_list: ResMut<ReplayList>, storage: Res<Storage>) {
    *replay_list = ReplayList { names: storage.replays(), page: 0 };
}

fn on_action(
    activated: On<Activated<ReplayAction>>,
    mut commands: Commands,
    mut replay_list: ResMut<ReplayList>,
    storage: Res<Storage>,
    display: Option<Res<CurrentDisplay>>,
) {
    let displayed = display.as_ref().and_then(|display| display.replay.as_ref());
    match activated.action {
        ReplayAction::Play(index) => start_if_read(
            &mut commands,
            &replay_list.names[index],
            storage.open_replay(&replay_list.names[index]),
        ),
        ReplayAction::Download(index) => storage.download_replay(&replay_list.names[index]),
        ReplayAction::DownloadThis => {
            if let Some(name) = displayed {
                storage.download_replay(name);
            }
        }
        ReplayAction::PlayThis => {
            if let Some(name) = displayed {
                start_if_read(&mut commands, name, storage.open_replay(name));
            }
        }
        ReplayAction::ChooseFile => storage.choose_file(),
        ReplayAction::Page => {
            let pages = replay_list.names.len().div_ceil(REPLAYS_PER_PAGE).max(1);
            replay_list.page = activated.step.cycle(&Vec::from_iter(0..pages), replay_list.page);
        }
    }
}

pub(super) fn start_if_read(
    commands: &mut Commands,
    name: &str,
    replay: Result<Replay, ReplayError>,
) {
    match replay {
        Ok(replay) => start(commands, replay),
        Err(error) => commands.notify(format!("{name}: {error}.")),
    }
}

fn other_rules_message(replay: &Replay) -> String {
    let frame = replay.reproducible_frames();
    tr!("other-rules", time = format_time(frame), frame = frame.to_string())
}

pub(super) fn start(commands: &mut Commands, replay: Replay) {
    let timeline = Timeline::new(replay.simulation().clone(), replay.inputs().to_vec());
    let flaws = [
        (replay.reproducible_frames() < replay.frames()).then(|| other_rules_message(&replay)),
        replay.desync().map(|desync| tr!("desync-report", what = desync.to_string())),
        match replay.integrity() {
            Integrity::Whole => None,
            Integrity::CutShort => Some(tr!("replay-cut")),
            _ => Some(tr!("replay-damaged")),
        },
    ];

    resume(
        commands,
        Playback {
            replay,
            timeline,
            lacks_overlay: false,
            played: 0.0,
            is_frozen: false,
            speed: 1.0,
        },
    );
    for flaw in flaws.into_iter().flatten() {
        commands.notify(flaw);
    }
}

pub(super) fn resume(commands: &mut Commands, playback: Playback) {
    let simulation = playback.replay.simulation();
    let players =
        playback.replay.players().iter().map(|name| (coyote_net::clean_name(name), false));
    commands.start_activity(
        MatchDisplay::new(Purpose::Replay, simulation, &simulation.first_state(), players),
        playback,
    );
}

fn use_tool(
    activated: On<Activated<Tool>>,
    mut commands: Commands,
    mut playback: Single<&mut Playback>,
) {
    let Activated { action, step } = *activated;
    let position = playback.position();
    let ahead = |frames: i64| i64::from(position) + i64::from(step.sign()) * frames;
    match action {
        Tool::Freeze => playback.is_frozen = !playback.is_frozen,
        Tool::Frame => {
            playback.is_frozen = true;
            playback.seek(ahead(1));
        }
        Tool::Speed => playback.speed = step.cycle(&SPEEDS, playback.speed),
        Tool::Seek => playback.seek(ahead(SEEK_FRAMES)),
        Tool::SeekHit | Tool::Knockout => playback.jump(step, action == Tool::Knockout),
        Tool::Export => match playback.timeline() {
            Ok(timeline) => commands.run_system_cached_with(export, timeline.export(position)),
            Err(message) => commands.notify(message),
        },
        _ => {}
    }
}

fn advance(
    mut commands: Commands,
    mut playback: Single<&mut Playback>,
    mut display: If<ResMut<CurrentDisplay>>,
    time: PlayTime,
) {
    if !playback.is_frozen {
        let frames = (time.delta().as_secs_f64() * f64::from(FRAMES_PER_SECOND))
            .min(MAX_CONTINUOUS_FRAMES.into());
        playback.played =
            (playback.played + frames * playback.speed).min(playback.replay.frames().into());
    }
    playback.update_view(&mut display);
    playback.update_overlay(&mut display);
    let lacks_overlay = display.overlay.is_on && !playback.is_reproduced();
    if lacks_overlay && !playback.lacks_overlay {
        commands.notify(other_rules_message(&playback.replay));
    }
    playback.lacks_overlay = lacks_overlay;
}
