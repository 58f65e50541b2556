//! Lowers the quality on a device that cannot keep up with a match, unless the player has chosen
//! one.

use bevy::prelude::*;

use super::screen::{FlowCommands, Screen};
use crate::options::Quality;
use crate::settings::Settings;
use crate::words::tr;

/// The time budget of a frame. It is over 1/30 s, so that a screen capped at 30 Hz is not slow.
const FRAME_SECONDS: f32 = 1.0 / 27.0;
/// The quality is lowered once frames have run this far over their budget in all.
const PATIENCE_SECONDS: f32 = 1.5;
/// One frame counts for at most this long, so that a single stall never lowers the quality.
const LONGEST_COUNTED_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, watch.run_if(in_state(Screen::Match)));
}

fn watch(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut settings: ResMut<Settings>,
    mut behind: Local<f32>,
) {
    let later = (*behind + time.delta_secs().min(LONGEST_COUNTED_SECONDS) - FRAME_SECONDS).max(0.0);
    *behind = if settings.is_quality_automatic() { later } else { 0.0 };
    if *behind > PATIENCE_SECONDS {
        settings.for_this_run.quality = Some(Quality::Low);
        commands.notify(tr!("quality-lowered"));
    }
}
