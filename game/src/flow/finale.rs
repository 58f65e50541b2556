//! The kill cam: shows the knockout that decided a match again, in slow motion, before the results.
//! It uses only final frames.

use std::sync::Arc;

use bevy::prelude::*;
use coyote_core::view::View;
use coyote_core::{FRAMES_PER_SECOND, Seat};
use coyote_rollback::{Cue, CueChange, Frame};

use super::choice::Chosen;
use super::screen::{Activity, Advance, OnShow, Opened, Screen, ScreenAge};
use crate::options::Options;
use crate::show::{LEAD_UP, Show};

/// The time scale at the knockout.
const SLOWEST: f32 = 0.16;
/// The time scale from [`EASE_FRAMES`] before or after the knockout.
const FASTEST: f32 = 0.55;
const EASE_FRAMES: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(skip).add_systems(Update, play.in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skip;

/// The activity of the kill cam.
#[derive(Component)]
pub struct Finale {
    frames: Vec<Arc<Frame>>,
    fallen: Seat,
    /// The position in `frames`, with a fraction.
    played: f32,
    /// The match's last view, which is restored afterwards.
    ending: View,
}

fn begin(
    opened: On<Opened>,
    mut commands: Commands,
    show: Option<ResMut<OnShow>>,
    options: Res<Options>,
) {
    let Some(mut show) = show.filter(|_| opened.0 == Screen::Results && options.draws) else {
        return;
    };
    if let Some((frames, fallen)) =
        std::mem::take(&mut show.reel).into_knockout().filter(|_| show.winner.is_some())
    {
        commands
            .spawn((Activity, Finale { frames, fallen, played: 0.0, ending: show.view.clone() }));
    }
}

fn skip(_: On<Chosen<Skip>>, mut finale: Single<&mut Finale>) {
    finale.played = f32::INFINITY;
}

fn play(
    mut commands: Commands,
    finale: Single<(Entity, &mut Finale)>,
    mut show: If<ResMut<OnShow>>,
    time: Res<Time>,
) {
    let (entity, mut finale) = finale.into_inner();
    let from_knockout = (finale.played - LEAD_UP as f32).abs();
    let pace = SLOWEST.lerp(FASTEST, (from_knockout / EASE_FRAMES).min(1.0));
    let shown = finale.played as usize;
    finale.played += time.delta_secs() * f32::from(FRAMES_PER_SECOND) * pace;
    let Some([before, now, ..]) = finale.frames.get(finale.played as usize..) else {
        cut(&mut show, finale.ending.clone(), None);
        commands.entity(entity).despawn();
        // A press that was meant to skip must not act on the results.
        return commands.insert_resource(ScreenAge::default());
    };
    let view = show.simulation.view(&now.state);
    let passed = &finale.frames[shown + 1..=finale.played as usize];
    cut(&mut show, view, Some((finale.fallen, pace)));
    for (player, seat) in show.players.iter_mut().zip(Seat::ALL) {
        player.previous = before.state.fighter(seat).position();
    }
    let cues = passed
        .iter()
        .flat_map(|frame| frame.events.iter().map(|event| Cue::recorded(frame.number, *event)));
    show.cues.extend(cues.map(CueChange::Start));
    show.share = finale.played.fract();
}

fn cut(show: &mut Show, view: View, slow_motion: Option<(Seat, f32)>) {
    for (player, fighter) in show.players.iter_mut().zip(&view.fighters) {
        player.previous = fighter.position;
    }
    show.view = view;
    show.slow_motion = slow_motion;
}
