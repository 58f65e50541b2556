//! Plays a replay. What is drawn comes from its recorded frames, so it plays under any version of
//! the rules. The overlay, takeover and export simulate its inputs again, so they work only as far
//! as this build reproduces the recording.

use bevy::prelude::*;
use coyote_core::FRAMES_PER_SECOND;
use coyote_lab::{Timeline, VerdictFeed};
use coyote_replay::{Highlight, Integrity, Replay, ReplayError};
use coyote_rollback::{Cue, CueChange};

use super::choice::{Chosen, Step};
use super::screen::{Advance, Flow, OnShow, PlayTime, Screen};
use super::tools::{SPEEDS, Tool, clock, export};
use crate::platform::Storage;
use crate::show::{Purpose, Show};
use crate::words::tr;

pub const REPLAYS_PER_PAGE: usize = 7;
const SEEK_FRAMES: i64 = 5 * FRAMES_PER_SECOND as i64;
/// How many frames of the timeline are simulated on each drawn frame, until it is complete.
const BUILT_AT_ONCE: u32 = 240;
/// Moving more frames than this at once is a cut, which plays no cues.
const LONGEST_STRIDE: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shelf>().add_observer(act).add_observer(use_tool);
    app.add_systems(OnEnter(Screen::Replays), list).add_systems(Update, play.in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayAct {
    /// Plays the replay at this index of the [`Shelf`].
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
pub struct Shelf {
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
        let mut places = wanted.map(|Highlight { frame, .. }| frame + 1);
        let now = self.position();
        let found = if step == Step::Back {
            places.rfind(|place| *place < now)
        } else {
            places.find(|place| *place > now)
        };
        if let Some(position) = found {
            self.played = position.into();
            self.is_frozen = true;
        }
    }

    fn show_picture(&self, show: &mut Show) {
        let before = show.view.frame;
        let now = self.position();
        show.share = if self.is_frozen || now == self.replay.frames() {
            1.0
        } else {
            self.played.fract() as f32
        };
        if now == 0 {
            return show.cut_to(show.simulation.view(&show.simulation.first_state()));
        }
        let flows = (before..=before + LONGEST_STRIDE).contains(&now);
        for frame in if flows { before..now } else { now - 1..now } {
            let Some(moment) = self.replay.recorded_frame(frame) else { return };
            let previous: Vec<_> =
                show.view.fighters.iter().map(|fighter| fighter.position).collect();
            show.cut_to(moment.view);
            if flows {
                for (player, previous) in show.players.iter_mut().zip(previous) {
                    player.previous = previous;
                }
                show.cues.extend(
                    moment
                        .events
                        .into_iter()
                        .map(|event| CueChange::Start(Cue::recorded(frame, event))),
                );
            }
        }
    }

    fn show_insight(&mut self, show: &mut Show) {
        let now = self.position();
        self.timeline.build(BUILT_AT_ONCE);
        let Ok(timeline) = self.timeline() else { return show.insight.forget() };
        // Start well before the oldest verdict that is shown: a miss is dropped if its attack
        // connected earlier.
        let first = now.saturating_sub(2 * VerdictFeed::FRAMES);
        let seen = show.insight.frame().filter(|seen| (first..=now).contains(seen));
        if seen.is_none() {
            show.insight.forget();
        }
        if now <= timeline.built() {
            for overlay in timeline.overlays(seen.map_or(first, |seen| seen + 1)..=now) {
                show.insight.see(overlay);
            }
        }
    }
}

fn list(mut shelf: ResMut<Shelf>, storage: Res<Storage>) {
    *shelf = Shelf { names: storage.replays(), page: 0 };
}

fn act(
    chosen: On<Chosen<ReplayAct>>,
    mut commands: Commands,
    mut shelf: ResMut<Shelf>,
    storage: Res<Storage>,
    show: Option<Res<OnShow>>,
) {
    let displayed = show.as_ref().and_then(|show| show.replay.as_ref());
    match chosen.act {
        ReplayAct::Play(place) => start_if_read(
            &mut commands,
            &shelf.names[place],
            storage.open_replay(&shelf.names[place]),
        ),
        ReplayAct::Download(place) => storage.download_replay(&shelf.names[place]),
        ReplayAct::DownloadThis => {
            if let Some(name) = displayed {
                storage.download_replay(name);
            }
        }
        ReplayAct::PlayThis => {
            if let Some(name) = displayed {
                start_if_read(&mut commands, name, storage.open_replay(name));
            }
        }
        ReplayAct::ChooseFile => storage.choose_file(),
        ReplayAct::Page => {
            let pages = shelf.names.len().div_ceil(REPLAYS_PER_PAGE).max(1);
            shelf.page = chosen.step.through(&Vec::from_iter(0..pages), shelf.page);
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
        Err(error) => commands.say(format!("{name}: {error}.")),
    }
}

fn other_rules_message(replay: &Replay) -> String {
    let frame = replay.reproducible_frames();
    tr!("other-rules", time = clock(frame), frame = frame.to_string())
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
        commands.say(flaw);
    }
}

pub(super) fn resume(commands: &mut Commands, playback: Playback) {
    let simulation = playback.replay.simulation();
    let players =
        playback.replay.players().iter().map(|name| (coyote_net::clean_name(name), false));
    commands.put_on(
        Show::new(Purpose::Replay, simulation, &simulation.first_state(), players),
        playback,
    );
}

fn use_tool(chosen: On<Chosen<Tool>>, mut commands: Commands, mut playback: Single<&mut Playback>) {
    let Chosen { act, step } = *chosen;
    let position = playback.position();
    let ahead = |frames: i64| i64::from(position) + i64::from(step.sign()) * frames;
    match act {
        Tool::Freeze => playback.is_frozen = !playback.is_frozen,
        Tool::Frame => {
            playback.is_frozen = true;
            playback.seek(ahead(1));
        }
        Tool::Speed => playback.speed = step.through(&SPEEDS, playback.speed),
        Tool::Seek => playback.seek(ahead(SEEK_FRAMES)),
        Tool::Hit | Tool::Knockout => playback.jump(step, act == Tool::Knockout),
        Tool::Export => match playback.timeline() {
            Ok(timeline) => commands.run_system_cached_with(export, timeline.export(position)),
            Err(message) => commands.say(message),
        },
        _ => {}
    }
}

fn play(
    mut commands: Commands,
    mut playback: Single<&mut Playback>,
    mut show: If<ResMut<OnShow>>,
    time: PlayTime,
) {
    if !playback.is_frozen {
        let frames =
            (time.delta().as_secs_f64() * f64::from(FRAMES_PER_SECOND)).min(LONGEST_STRIDE.into());
        playback.played =
            (playback.played + frames * playback.speed).min(playback.replay.frames().into());
    }
    playback.show_picture(&mut show);
    playback.show_insight(&mut show);
    let lacks_overlay = show.insight.is_on && !playback.is_reproduced();
    if lacks_overlay && !playback.lacks_overlay {
        commands.say(other_rules_message(&playback.replay));
    }
    playback.lacks_overlay = lacks_overlay;
}
