//! Plays a sound for each cue, and cuts it short if the cue is retracted.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::look::Occasion;
use coyote_core::{Event, Outcome, Seat};
use coyote_rollback::{CueChange, CueId};

use super::synth::{self, Sound};
use super::{fresh_cues, loudness};
use crate::flow::{Library, OnShow};
use crate::menu::Cursor;
use crate::platform::{Clip, Speaker, Voice};
use crate::scene::Step;
use crate::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    let usual = Sound::ALL.iter().map(|sound| Clip::new(&sound.samples(), synth::RATE)).collect();
    app.insert_non_send(Sounds { usual, own: BTreeMap::new(), playing: Vec::new() });
    app.add_systems(
        Update,
        (prepare.in_set(Step::Build), (play, tidy).chain().in_set(Step::Paint)),
    );
}

struct Sounds {
    usual: Vec<Clip>,
    /// Those of the figures on show.
    own: BTreeMap<(Seat, Occasion), Clip>,
    /// Each with its cue, and the time by which it is over.
    playing: Vec<(Voice, Option<CueId>, Duration)>,
}

fn prepare(mut sounds: NonSendMut<Sounds>, show: Res<OnShow>, library: Res<Library>) {
    sounds.own.clear();
    for seat in show.setup().seats() {
        for (occasion, noise) in &library.figure_in(&show, seat).sounds {
            sounds.own.insert((seat, *occasion), Clip::new(&synth::samples_of(noise), synth::RATE));
        }
    }
}

fn play(
    (mut sounds, speaker): (NonSendMut<Sounds>, NonSend<Speaker>),
    (show, cursor, settings): (Res<OnShow>, Res<Cursor>, Res<Settings>),
    time: Res<Time<Real>>,
    mut focus: Local<(usize, usize)>,
) {
    let (Sounds { usual, own, playing }, cursor) = (&mut *sounds, (cursor.row, cursor.column));
    let blip = (std::mem::replace(&mut *focus, cursor) != cursor)
        .then_some((&usual[Sound::Blip as usize], None));
    let cues = fresh_cues(&show).filter_map(|cue| {
        let usual = &usual[sound_of(&cue.event)? as usize];
        Some((occasion_of(&cue.event).and_then(|key| own.get(&key)).unwrap_or(usual), Some(cue.id)))
    });
    let (volume, speed) =
        (loudness(&settings, settings.effects), if show.slow_motion.is_some() { 0.6 } else { 1.0 });
    for (clip, cue) in cues.chain(blip).filter(|_| volume > 0.0) {
        let voice = speaker.play(clip, volume, speed * (0.96 + fastrand::f32() * 0.08));
        playing.extend(voice.map(|voice| (voice, cue, time.elapsed() + synth::LONGEST)));
    }
}

fn occasion_of(event: &Event) -> Option<(Seat, Occasion)> {
    match *event {
        Event::Jump { actor, .. } => Some((actor, Occasion::Jump)),
        Event::Attack { actor, .. } => Some((actor, Occasion::Attack)),
        Event::Hit(hit) if hit.outcome == Outcome::Hit => Some((hit.actor, Occasion::Hit)),
        Event::Out { actor, .. } => Some((actor, Occasion::Out)),
        _ => None,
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
