//! Plays a replay. The picture comes from its track, so this works whatever rules it was made with.
//! The overlay, takeover and export simulate it again, and need the same rules.

use bevy::prelude::*;
use coyote_core::FRAMES_PER_SECOND;
use coyote_lab::{LabError, Timeline, VerdictFeed};
use coyote_replay::{Ending, Highlight, Replay, ReplayError};
use coyote_rollback::{Cue, CueChange};

use super::choice::{Chosen, Step};
use super::screen::{Advance, Flow, OnShow, PlayTime, Screen};
use super::tools::{SPEEDS, Tool, export};
use crate::platform::Storage;
use crate::show::{Purpose, Show};
use crate::words::tr;

pub const REPLAYS_PER_PAGE: usize = 7;
const SEEK_FRAMES: i64 = 5 * FRAMES_PER_SECOND as i64;
/// How much is simulated on each drawn frame, until all of it has been.
const BUILT_AT_ONCE: u32 = 240;
/// Going further than this at once is a cut, and plays no cues.
const LONGEST_STRIDE: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shelf>().add_observer(act).add_observer(use_tool);
    app.add_systems(OnEnter(Screen::Replays), list).add_systems(Update, play.in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayAct {
    /// By its place on the shelf.
    Play(usize),
    Download(usize),
    /// The one of the match on show.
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

#[derive(Component)]
pub struct Playback {
    pub replay: Replay,
    /// Or why it cannot be simulated.
    timeline: Result<Timeline, String>,
    /// How many frames have been played, and how much of the next.
    played: f64,
    pub is_frozen: bool,
    pub speed: f64,
}

impl Playback {
    pub fn position(&self) -> u32 {
        self.played as u32
    }

    pub(super) fn timeline(&mut self) -> Result<&mut Timeline, LabError> {
        self.timeline.as_mut().map_err(|cause| LabError::Unfit(cause.clone()))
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
        let (mut places, now) = (wanted.map(|Highlight { frame, .. }| frame + 1), self.position());
        let found = if step == Step::Back {
            places.rfind(|place| *place < now)
        } else {
            places.find(|place| *place > now)
        };
        found.into_iter().for_each(|place| (self.played, self.is_frozen) = (place.into(), true));
    }

    fn show_picture(&self, show: &mut Show) {
        let (before, now) = (show.view.frame, self.position());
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
            let Some(moment) = self.replay.moment(frame) else { return };
            let previous: Vec<_> =
                show.view.fighters.iter().map(|fighter| fighter.position).collect();
            show.cut_to(moment.view);
            if flows {
                show.players
                    .iter_mut()
                    .zip(previous)
                    .for_each(|(player, previous)| player.previous = previous);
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
        let Ok(timeline) = &mut self.timeline else { return };
        timeline.build(BUILT_AT_ONCE);
        // A miss is dropped if its attack has connected, which may have been before the oldest that
        // is shown.
        let first = now.saturating_sub(2 * VerdictFeed::FRAMES);
        let seen = show.insight.frame().filter(|seen| (first..=now).contains(seen));
        if seen.is_none() {
            show.insight.forget();
        }
        if now <= timeline.built() {
            timeline
                .overlays(seen.map_or(first, |seen| seen + 1)..=now)
                .for_each(|overlay| show.insight.see(overlay));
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
    match chosen.act {
        ReplayAct::Play(place) => start_if_read(
            &mut commands,
            &shelf.names[place],
            storage.open_replay(&shelf.names[place]),
        ),
        ReplayAct::Download(place) => storage.download_replay(&shelf.names[place]),
        ReplayAct::DownloadThis => {
            show.iter().flat_map(|show| &show.replay).for_each(|name| storage.download_replay(name))
        }
        ReplayAct::PlayThis => {
            let names = show.iter().flat_map(|show| &show.replay);
            names.for_each(|name| start_if_read(&mut commands, name, storage.open_replay(name)));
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

pub(super) fn start(commands: &mut Commands, replay: Replay) {
    let timeline =
        replay.inputs().map(|inputs| Timeline::new(replay.simulation().clone(), inputs.to_vec()));
    let flaws = [
        timeline.as_ref().err().map(|error| tr!("no-overlay", cause = error.to_string())),
        replay.desync().map(|desync| tr!("desync-report", what = desync.to_string())),
        match replay.ending() {
            Ending::Whole => None,
            Ending::CutShort => Some(tr!("replay-cut")),
            _ => Some(tr!("replay-damaged")),
        },
    ];
    let timeline = timeline.map_err(|error| error.to_string());
    resume(commands, Playback { replay, timeline, played: 0.0, is_frozen: false, speed: 1.0 });
    flaws.into_iter().flatten().for_each(|flaw| commands.say(flaw));
}

pub(super) fn resume(commands: &mut Commands, playback: Playback) {
    let (simulation, names) = (playback.replay.simulation(), playback.replay.players().iter());
    let players = names.map(|name| (coyote_net::clean_name(name), false));
    commands.put_on(
        Show::new(Purpose::Replay, simulation, &simulation.first_state(), players),
        playback,
    );
}

fn use_tool(chosen: On<Chosen<Tool>>, mut commands: Commands, mut playback: Single<&mut Playback>) {
    let (Chosen { act, step }, position) = (&*chosen, playback.position());
    let ahead = |frames: i64| i64::from(position) + i64::from(step.sign()) * frames;
    match act {
        Tool::Freeze => playback.is_frozen ^= true,
        Tool::Frame => {
            playback.is_frozen = true;
            playback.seek(ahead(1));
        }
        Tool::Speed => playback.speed = step.through(&SPEEDS, playback.speed),
        Tool::Seek => playback.seek(ahead(SEEK_FRAMES)),
        Tool::Hit | Tool::Knockout => playback.jump(*step, *act == Tool::Knockout),
        Tool::Export => {
            commands.run_system_cached_with(
                export,
                playback.timeline().and_then(|timeline| timeline.export(position)),
            );
        }
        _ => {}
    }
}

fn play(mut playback: Single<&mut Playback>, mut show: If<ResMut<OnShow>>, time: PlayTime) {
    if !playback.is_frozen {
        let frames =
            (time.delta().as_secs_f64() * f64::from(FRAMES_PER_SECOND)).min(LONGEST_STRIDE.into());
        playback.played =
            (playback.played + frames * playback.speed).min(playback.replay.frames().into());
    }
    playback.show_picture(&mut show);
    playback.show_insight(&mut show);
}
