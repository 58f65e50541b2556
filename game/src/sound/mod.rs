//! What is heard and felt: a sound for each cue, the music, and rumble.

mod effects;
mod music;
mod rumble;
mod score;
mod synth;

use bevy::prelude::*;
use coyote_rollback::Cue;

pub use rumble::plugin as rumble;

use crate::platform::Speaker;
use crate::settings::{MAX_VOLUME, Settings};
use crate::show::{Purpose, Show};

/// A cue that is older than this when it starts, as after a hidden tab, stays silent.
const STALE_FRAMES: u32 = 30;

pub fn plugin(app: &mut App) {
    app.insert_non_send(Speaker::open(synth::RATE, synth::limited))
        .add_plugins((effects::plugin, music::plugin));
}

fn fresh_cues(show: &Show) -> impl Iterator<Item = &Cue> {
    show.started().filter(|cue| {
        show.purpose != Purpose::Backdrop && cue.frame + STALE_FRAMES >= show.view.frame
    })
}

/// The gain of something that has this `share` of the volume.
fn loudness(settings: &Settings, share: u8) -> f32 {
    [settings.volume, share]
        .map(|level| (f32::from(level) / f32::from(MAX_VOLUME)).powi(2))
        .iter()
        .product()
}
