//! Lowers the quality on a device that cannot keep up with a match, unless the player has chosen
//! one.

use bevy::prelude::*;

use super::screen::{Flow, Screen};
use crate::options::Quality;
use crate::settings::Settings;
use crate::words::tr;

/// A frame may take this long. A screen that is held to 30 a second is not slow.
const FRAME_SECONDS: f32 = 1.0 / 27.0;
/// How far behind that the frames may get. One counts for a quarter of a second at most, so a
/// single stall never decides.
const PATIENCE_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, watch.run_if(in_state(Screen::Match)));
}

fn watch(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut settings: ResMut<Settings>,
    mut behind: Local<f32>,
) {
    let later = (*behind + time.delta_secs().min(0.25) - FRAME_SECONDS).max(0.0);
    *behind = if settings.is_quality_automatic() { later } else { 0.0 };
    if *behind > PATIENCE_SECONDS {
        settings.for_this_run.quality = Some(Quality::Low);
        commands.say(tr!("quality-lowered"));
    }
}
