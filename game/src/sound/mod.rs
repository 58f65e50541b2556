//! Plays a sound for each cue, and cuts it short if the cue is retracted.

mod synth;

use std::collections::HashMap;
use std::time::Duration;

use bevy::audio::{AddAudioSource, Volume};
use bevy::prelude::*;
use coyote_core::{Event, Outcome};
use coyote_rollback::{CueChange, CueId};

use synth::{Clip, Sound};

use crate::flow::{Advance, Purpose, SharedGame};
use crate::settings::MAX_VOLUME;

/// A cue that is older than this when it starts, as after a hidden tab, stays silent.
const STALE_FRAMES: u32 = 30;

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>().add_systems(Startup, synthesise).add_systems(Update, (play, tidy).after(Advance));
}

#[derive(Resource)]
struct Clips(HashMap<Sound, Handle<Clip>>);

/// A sound that is playing. It is removed by the clock, since with no sound card it never finishes.
#[derive(Component)]
struct Voice {
    cue: Option<CueId>,
    ends: Duration,
}

fn synthesise(mut commands: Commands, mut clips: ResMut<Assets<Clip>>) {
    commands.insert_resource(Clips(Sound::ALL.into_iter().map(|sound| (sound, clips.add(sound.clip()))).collect()));
}

fn play(
    mut commands: Commands,
    game: NonSend<SharedGame>,
    clips: Res<Clips>,
    time: Res<Time<Real>>,
    mut focus: Local<(usize, usize)>,
) {
    let game = game.borrow();
    let cursor = (game.cursor.row, game.cursor.column);
    let blip = (std::mem::replace(&mut *focus, cursor) != cursor).then_some((Sound::Blip, None));
    let show = game.show.iter().filter(|show| show.purpose != Purpose::Backdrop);
    let fresh = show.flat_map(|show| show.started().filter(|cue| cue.frame + STALE_FRAMES >= show.view.frame));
    let cues = fresh.filter_map(|cue| Some((sound_of(&cue.event)?, Some(cue.id))));
    let volume = (f32::from(game.settings.volume) / f32::from(MAX_VOLUME)).powi(2);
    for (sound, cue) in cues.chain(blip).filter(|_| volume > 0.0 && game.platform.can_sound()) {
        let settings =
            PlaybackSettings::ONCE.with_volume(Volume::Linear(volume)).with_speed(0.96 + fastrand::f32() * 0.08);
        commands.spawn((
            AudioPlayer(clips.0[&sound].clone()),
            settings,
            Voice { cue, ends: time.elapsed() + synth::LONGEST },
        ));
    }
}

fn tidy(mut commands: Commands, game: NonSend<SharedGame>, time: Res<Time<Real>>, voices: Query<(Entity, &Voice)>) {
    let game = game.borrow();
    let is_retracted = |cue| game.show.as_ref().is_some_and(|show| show.cues.contains(&CueChange::Retract(cue)));
    for (entity, _) in
        voices.iter().filter(|(_, voice)| voice.ends < time.elapsed() || voice.cue.is_some_and(is_retracted))
    {
        commands.entity(entity).despawn();
    }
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
            Outcome::Parried => Sound::Parry,
            _ => Sound::Evade,
        },
        Event::GuardBreak { .. } => Sound::GuardBreak,
        Event::Out { .. } => Sound::Knockout,
        Event::RoundStart { .. } => Sound::Bell,
        Event::MatchEnd { .. } => Sound::Howl,
        _ => return None,
    })
}
