//! Plays a sound for each cue, and cuts it short if the cue is retracted.

mod synth;

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Event, Outcome};
use coyote_rollback::{CueChange, CueId};

use synth::Sound;

use crate::flow::{Advance, OnShow};
use crate::menu::Cursor;
use crate::platform::{Speaker, Voice};
use crate::settings::{MAX_VOLUME, Settings};
use crate::show::Purpose;

/// A cue that is older than this when it starts, as after a hidden tab, stays silent.
const STALE_FRAMES: u32 = 30;

pub fn plugin(app: &mut App) {
    let speaker = Speaker::open(synth::RATE, Sound::ALL.map(Sound::samples).into(), synth::limited);
    app.insert_non_send(Sounds { speaker, playing: Vec::new() })
        .add_systems(Update, (play, tidy).chain().after(Advance).run_if(resource_exists::<OnShow>));
}

struct Sounds {
    speaker: Speaker,
    /// Each with its cue, and the time by which it is over.
    playing: Vec<(Voice, Option<CueId>, Duration)>,
}

fn play(
    mut sounds: NonSendMut<Sounds>,
    (show, cursor, settings): (Res<OnShow>, Res<Cursor>, Res<Settings>),
    time: Res<Time<Real>>,
    mut focus: Local<(usize, usize)>,
) {
    let cursor = (cursor.row, cursor.column);
    let blip = (std::mem::replace(&mut *focus, cursor) != cursor).then_some((Sound::Blip, None));
    let fresh =
        show.started().filter(|cue| show.purpose != Purpose::Backdrop && cue.frame + STALE_FRAMES >= show.view.frame);
    let cues = fresh.filter_map(|cue| Some((sound_of(&cue.event)?, Some(cue.id))));
    let volume = (f32::from(settings.volume) / f32::from(MAX_VOLUME)).powi(2);
    for (sound, cue) in cues.chain(blip).filter(|_| volume > 0.0) {
        let voice = sounds.speaker.play(sound as usize, volume, 0.96 + fastrand::f32() * 0.08);
        sounds.playing.extend(voice.map(|voice| (voice, cue, time.elapsed() + synth::LONGEST)));
    }
}

fn tidy(mut sounds: NonSendMut<Sounds>, show: Res<OnShow>, time: Res<Time<Real>>) {
    let is_retracted = |cue| show.cues.contains(&CueChange::Retract(cue));
    for (voice, ..) in sounds.playing.extract_if(.., |(_, cue, _)| cue.is_some_and(is_retracted)) {
        voice.stop();
    }
    sounds.playing.retain(|(.., ends)| *ends > time.elapsed());
}

fn sound_of(event: &Event) -> Option<Sound> {
    Some(match event {
        Event::Jump { .. } => Sound::Jump,
        Event::Land { .. } => Sound::Land,
        Event::Attack { .. } => Sound::Swing,
        Event::Dodge { .. } => Sound::Dodge,
        Event::Hit(hit) => match hit.outcome {
            Outcome::Hit if hit.damage > 11 => Sound::HeavyHit,
            Outcome::Hit => Sound::Hit,
            Outcome::Guarded => Sound::Guard,
            Outcome::Armoured => Sound::Armour,
            Outcome::Grabbed => Sound::Grab,
            Outcome::Parried | Outcome::Countered => Sound::Parry,
            _ => Sound::Evade,
        },
        Event::GrabBreak { .. } => Sound::Guard,
        Event::GuardBreak { .. } => Sound::GuardBreak,
        Event::Out { .. } => Sound::Knockout,
        Event::Spring { .. } => Sound::Spring,
        Event::Crumble { .. } => Sound::Crumble,
        Event::HazardHit { .. } => Sound::Scorch,
        Event::ItemComing { .. } | Event::HillMove => Sound::Chime,
        Event::Pickup { .. } => Sound::Pickup,
        Event::Respawn { .. } => Sound::Return,
        Event::RoundStart { .. } => Sound::Bell,
        Event::MatchEnd { .. } => Sound::Howl,
        _ => return None,
    })
}
