//! Sound effects, music and rumble.

mod composer;
mod effects;
mod music;
mod rumble;
mod synth;

use bevy::prelude::*;
use coyote_rollback::Cue;

pub use rumble::plugin as rumble;

use crate::display::{MatchDisplay, Purpose};
use crate::platform::Speaker;
use crate::settings::{MAX_VOLUME, Settings};

/// A cue that is this many frames late, as when a hidden tab catches up, stays silent.
const STALE_FRAMES: u32 = 30;

pub fn plugin(app: &mut App) {
    app.insert_non_send(Speaker::open(synth::SAMPLE_RATE, synth::soft_limit))
        .add_plugins((effects::plugin, music::plugin));
}

/// The cues that started on this frame and should be heard. The match behind the menus has none.
fn fresh_cues(display: &MatchDisplay) -> impl Iterator<Item = &Cue> {
    display.started().filter(|cue| {
        display.purpose != Purpose::Backdrop && cue.frame + STALE_FRAMES >= display.view.frame
    })
}

/// The gain of a channel whose volume setting is `channel_volume`, under the master volume.
fn gain(settings: &Settings, channel_volume: u8) -> f32 {
    let curve = |level: u8| (f32::from(level) / f32::from(MAX_VOLUME)).powi(2);
    curve(settings.volume) * curve(channel_volume)
}
