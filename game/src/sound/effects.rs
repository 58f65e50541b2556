//! Plays a sound effect for each cue, and stops it if a rollback retracts the cue.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::look::Occasion;
use coyote_core::{Event, Outcome, Seat};
use coyote_rollback::{CueChange, CueId};

use super::synth::{self, SoundEffect};
use super::{fresh_cues, gain};
use crate::flow::{CurrentDisplay, Library};
use crate::menu::Cursor;
use crate::platform::{Clip, Speaker, Voice};
use crate::scene::SceneSet;
use crate::settings::Settings;

/// A hit that does more damage than this gets the heavy sound.
const MAX_LIGHT_DAMAGE: u16 = 11;

pub(super) fn plugin(app: &mut App) {
    let built_in = SoundEffect::ALL.map(|_| OnceCell::new()).into();
    app.insert_non_send(SoundBank { built_in, custom: BTreeMap::new(), playing: Vec::new() });
    app.add_systems(
        Update,
        (
            load_custom_sounds.in_set(SceneSet::Build),
            (play, clean_up, synthesize_one).chain().in_set(SceneSet::Paint),
        ),
    );
}

/// The clips of the sound effects, and the voices that are playing them.
struct SoundBank {
    /// The built-in clips, indexed by [`SoundEffect`]. Each of the first frames makes one.
    built_in: Vec<OnceCell<Clip>>,
    /// The clips that the fighters' looks define, which replace built-in ones.
    custom: BTreeMap<(Seat, Occasion), Clip>,
    playing: Vec<PlayingSound>,
}

struct PlayingSound {
    voice: Voice,
    /// The cue that started the sound. A menu's sound has none.
    cue: Option<CueId>,
    /// A time by which the sound has ended.
    ends: Duration,
}

fn clip_of(built_in: &[OnceCell<Clip>], sound: SoundEffect) -> &Clip {
    built_in[sound as usize].get_or_init(|| Clip::new(&sound.samples(), synth::SAMPLE_RATE))
}

fn synthesize_one(bank: NonSend<SoundBank>) {
    let is_missing = |sound: &SoundEffect| bank.built_in[*sound as usize].get().is_none();
    if let Some(sound) = SoundEffect::ALL.into_iter().find(is_missing) {
        clip_of(&bank.built_in, sound);
    }
}

fn load_custom_sounds(
    mut bank: NonSendMut<SoundBank>,
    display: Res<CurrentDisplay>,
    library: Res<Library>,
) {
    bank.custom.clear();
    for seat in display.setup().seats() {
        for (occasion, definition) in &library.fighter_look_in(&display, seat).sounds {
            bank.custom.insert(
                (seat, *occasion),
                Clip::new(&synth::custom_samples(definition), synth::SAMPLE_RATE),
            );
        }
    }
}

fn play(
    (mut bank, speaker): (NonSendMut<SoundBank>, NonSend<Speaker>),
    (display, cursor, settings): (Res<CurrentDisplay>, Res<Cursor>, Res<Settings>),
    time: Res<Time<Real>>,
    mut last_cursor: Local<(usize, usize)>,
) {
    let SoundBank { built_in, custom, playing } = &mut *bank;
    let cursor = (cursor.row, cursor.column);
    let blip = if *last_cursor == cursor {
        None
    } else {
        Some((clip_of(built_in, SoundEffect::Blip), None))
    };
    *last_cursor = cursor;
    let cues = fresh_cues(&display).filter_map(|cue| {
        let built_in = clip_of(built_in, sound_of(&cue.event)?);
        Some((
            occasion_of(&cue.event).and_then(|key| custom.get(&key)).unwrap_or(built_in),
            Some(cue.id),
        ))
    });
    let volume = gain(&settings, settings.effects);
    let speed = if display.slow_motion.is_some() { 0.6 } else { 1.0 };
    for (clip, cue) in cues.chain(blip).filter(|_| volume > 0.0) {
        let varied_speed = speed * (0.96 + fastrand::f32() * 0.08);
        if let Some(voice) = speaker.play(clip, volume, varied_speed) {
            playing.push(PlayingSound { voice, cue, ends: time.elapsed() + synth::MAX_DURATION });
        }
    }
}

/// The key of the fighter's custom sound for `event`, if that can have one.
fn occasion_of(event: &Event) -> Option<(Seat, Occasion)> {
    match *event {
        Event::Jump { actor, .. } => Some((actor, Occasion::Jump)),
        Event::Attack { actor, .. } => Some((actor, Occasion::Attack)),
        Event::Hit(hit) if hit.outcome == Outcome::Hit => Some((hit.actor, Occasion::Hit)),
        Event::Out { actor, .. } => Some((actor, Occasion::Out)),
        _ => None,
    }
}

/// Stops the sounds of retracted cues, and forgets the sounds that have ended.
fn clean_up(mut bank: NonSendMut<SoundBank>, display: Res<CurrentDisplay>, time: Res<Time<Real>>) {
    let is_retracted = |cue| display.cues.contains(&CueChange::Retract(cue));
    for sound in bank.playing.extract_if(.., |sound| sound.cue.is_some_and(is_retracted)) {
        sound.voice.stop();
    }
    bank.playing.retain(|sound| sound.ends > time.elapsed());
}

fn sound_of(event: &Event) -> Option<SoundEffect> {
    Some(match event {
        Event::Jump { .. } => SoundEffect::Jump,
        Event::Land { .. } => SoundEffect::Land,
        Event::Attack { .. } => SoundEffect::Swing,
        Event::Dodge { .. } => SoundEffect::Dodge,
        Event::Hit(hit) => match hit.outcome {
            Outcome::Hit if hit.damage > MAX_LIGHT_DAMAGE => SoundEffect::HeavyHit,
            Outcome::Hit => SoundEffect::Hit,
            Outcome::Guarded => SoundEffect::Guard,
            Outcome::Armoured => SoundEffect::Armour,
            Outcome::Grabbed => SoundEffect::Grab,
            Outcome::Parried | Outcome::Countered => SoundEffect::Parry,
            _ => SoundEffect::Evade,
        },
        Event::GrabBreak { .. } => SoundEffect::Guard,
        Event::GuardBreak { .. } => SoundEffect::GuardBreak,
        Event::Out { .. } => SoundEffect::Knockout,
        Event::Spring { .. } => SoundEffect::Spring,
        Event::Crumble { .. } => SoundEffect::Crumble,
        Event::HazardHit { .. } => SoundEffect::Scorch,
        Event::ItemComing { .. } | Event::HillMove => SoundEffect::Chime,
        Event::Pickup { .. } => SoundEffect::Pickup,
        Event::Respawn { .. } => SoundEffect::Respawn,
        Event::RoundStart { .. } => SoundEffect::Bell,
        Event::MatchEnd { .. } => SoundEffect::Howl,
        _ => return None,
    })
}
