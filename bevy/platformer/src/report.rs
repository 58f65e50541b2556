//! Ends a run of `--frames` with a line of JSON: the checksum of that frame, and the effects that
//! were played.

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, RollbackFrameCount, SaveWorld};
use coyote_bevy::Effect;

use crate::game::Cue;
use crate::{Options, platform};

/// The others may still need our last inputs, so the match goes on for this many frames.
const ENCORE: i32 = 30;

pub fn plugin(app: &mut App) {
    app.init_resource::<Report>();
    app.add_systems(SaveWorld, note_checksum.after(SaveWorldSystems::Snapshot))
        .add_systems(Update, finish);
}

#[derive(Resource, Default)]
struct Report {
    checksum: u128,
    cues: Vec<Cue>,
}

fn note_checksum(
    mut report: ResMut<Report>,
    sum: Res<Checksum>,
    frame: Res<RollbackFrameCount>,
    options: Res<Options>,
) {
    if options.frames == Some(frame.0) {
        report.checksum = sum.0;
    }
}

fn finish(
    (mut report, mut effects): (ResMut<Report>, MessageReader<Effect<Cue>>),
    (options, confirmed): (Res<Options>, Res<ConfirmedFrameCount>),
    mut exit: MessageWriter<AppExit>,
) {
    let Report { checksum, cues } = &mut *report;
    for effect in effects.read() {
        match effect {
            Effect::Started(cue) => cues.push(*cue),
            Effect::Cancelled(cue) => {
                _ = cues.iter().position(|other| other == cue).map(|place| cues.remove(place))
            }
        }
    }
    if let Some(frames) = options.frames.filter(|frames| confirmed.0 - ENCORE >= *frames) {
        let count = |is_counted: fn(&&Cue) -> bool| cues.iter().filter(is_counted).count();
        platform::say(&format!(
            r#"{{"frames":{frames},"checksum":"{checksum:x}","air_jumps":{},"third_hits":{},"later_hits":{},"boardings":{}}}"#,
            count(|cue| matches!(cue, Cue::AirJump(_))),
            count(|cue| matches!(cue, Cue::Hit(_, 2))),
            count(|cue| matches!(cue, Cue::Hit(_, 3..))),
            count(|cue| matches!(cue, Cue::Boarded(_))),
        ));
        exit.write(AppExit::Success);
    }
}
