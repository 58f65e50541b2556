//! The kill cam: shows the knockout that decided a match again, in slow motion, before the results.
//! It uses only final frames.

use std::sync::Arc;

use bevy::prelude::*;
use coyote_core::view::View;
use coyote_core::{FRAMES_PER_SECOND, Seat};
use coyote_rollback::{Cue, CueChange, Frame};

use super::activation::Activated;
use super::screen::{Activity, AdvanceSet, CurrentDisplay, Screen, ScreenAge, ScreenOpened};
use crate::display::{LEAD_UP, MatchDisplay};
use crate::options::Options;

/// The time scale at the knockout.
const SLOWEST: f32 = 0.16;
/// The time scale from [`EASE_FRAMES`] before or after the knockout.
const FASTEST: f32 = 0.55;
const EASE_FRAMES: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(skip).add_systems(Update, advance.in_set(AdvanceSet));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkipKillCam;

/// The activity of the kill cam.
#[derive(Component)]
pub struct KillCam {
    frames: Vec<Arc<Frame>>,
    fallen: Seat,
    /// The position in `frames`, with a fraction.
    played: f32,
    /// The match's last view, which is restored afterwards.
    ending: View,
}

fn begin(
    opened: On<ScreenOpened>,
    mut commands: Commands,
    display: Option<ResMut<CurrentDisplay>>,
    options: Res<Options>,
) {
    let Some(mut display) = display.filter(|_| opened.0 == Screen::Results && options.draws) else {
        return;
    };
    if let Some((frames, fallen)) =
        std::mem::take(&mut display.kill_cam).into_knockout().filter(|_| display.winner.is_some())
    {
        commands.spawn((
            Activity,
            KillCam { frames, fallen, played: 0.0, ending: display.view.clone() },
        ));
    }
}

fn skip(_: On<Activated<SkipKillCam>>, mut kill_cam: Single<&mut KillCam>) {
    kill_cam.played = f32::INFINITY;
}

fn advance(
    mut commands: Commands,
    kill_cam: Single<(Entity, &mut KillCam)>,
    mut display: If<ResMut<CurrentDisplay>>,
    time: Res<Time>,
) {
    let (entity, mut kill_cam) = kill_cam.into_inner();
    let from_knockout = (kill_cam.played - LEAD_UP as f32).abs();
    let time_scale = SLOWEST.lerp(FASTEST, (from_knockout / EASE_FRAMES).min(1.0));
    let shown = kill_cam.played as usize;
    kill_cam.played += time.delta_secs() * f32::from(FRAMES_PER_SECOND) * time_scale;
    let Some([before, now, ..]) = kill_cam.frames.get(kill_cam.played as usize..) else {
        cut(&mut display, kill_cam.ending.clone(), None);
        commands.entity(entity).despawn();
        // A press that was meant to skip must not act on the results.
        return commands.insert_resource(ScreenAge::default());
    };
    let view = display.simulation.view(&now.state);
    let passed = &kill_cam.frames[shown + 1..=kill_cam.played as usize];
    cut(&mut display, view, Some((kill_cam.fallen, time_scale)));
    for (player, seat) in display.players.iter_mut().zip(Seat::ALL) {
        player.travel = now.state.fighter(seat).position() - before.state.fighter(seat).position();
    }
    let cues = passed
        .iter()
        .flat_map(|frame| frame.events.iter().map(|event| Cue::recorded(frame.number, *event)));
    display.cues.extend(cues.map(CueChange::Start));
    display.tick_offset = kill_cam.played.fract() - 1.0;
}

fn cut(display: &mut MatchDisplay, view: View, slow_motion: Option<(Seat, f32)>) {
    for player in &mut display.players {
        player.travel = default();
    }
    display.objects.clear();
    display.view = view;
    display.slow_motion = slow_motion;
}
