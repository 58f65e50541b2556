//! Synthesizes the sound effects from swept sine waves and filtered noise.

use std::f32::consts::TAU;
use std::time::Duration;

use coyote_content::look::Noise;

pub const SAMPLE_RATE: u32 = 44_100;
/// No sound lasts longer than this, even when it is slowed a little.
pub const MAX_DURATION: Duration = Duration::from_millis(1600);
/// The limiter leaves samples below this amplitude unchanged.
const KNEE: f32 = 0.6;
/// The amplitude that the limiter's output approaches and never exceeds.
const CEILING: f32 = 0.9;

/// A soft limiter for the final mix, so that many sounds at once do not clip.
pub fn soft_limit(sample: f32) -> f32 {
    let excess = (sample.abs() - KNEE).max(0.0);
    (sample.abs().min(KNEE) + (CEILING - KNEE) * (excess / (CEILING - KNEE)).tanh())
        .copysign(sample)
}

/// A built-in sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundEffect {
    Blip,
    Jump,
    Land,
    Swing,
    Dodge,
    Hit,
    HeavyHit,
    Guard,
    Parry,
    Evade,
    GuardBreak,
    Knockout,
    Bell,
    Howl,
    Grab,
    Armour,
    Spring,
    Crumble,
    Scorch,
    Chime,
    Pickup,
    Respawn,
}

/// One source in a sound's mix. The fields are its frequency at the start and at the end in hertz,
/// its duration in seconds, and its gain.
#[derive(Clone, Copy)]
enum Oscillator {
    /// A sine wave.
    Tone([f32; 2], f32, f32),
    /// White noise through a low-pass filter, whose cutoff is the frequency.
    Noise([f32; 2], f32, f32),
}

impl SoundEffect {
    /// Every sound, in the order of the discriminants.
    pub const ALL: [Self; 22] = [
        Self::Blip,
        Self::Jump,
        Self::Land,
        Self::Swing,
        Self::Dodge,
        Self::Hit,
        Self::HeavyHit,
        Self::Guard,
        Self::Parry,
        Self::Evade,
        Self::GuardBreak,
        Self::Knockout,
        Self::Bell,
        Self::Howl,
        Self::Grab,
        Self::Armour,
        Self::Spring,
        Self::Crumble,
        Self::Scorch,
        Self::Chime,
        Self::Pickup,
        Self::Respawn,
    ];

    fn oscillators(self) -> &'static [Oscillator] {
        use Oscillator::{Noise, Tone};
        match self {
            Self::Blip => &[Tone([700.0, 760.0], 0.05, 0.15)],
            Self::Jump => &[Tone([220.0, 520.0], 0.14, 0.25)],
            Self::Land => &[Tone([110.0, 60.0], 0.08, 0.3), Noise([900.0, 200.0], 0.07, 0.4)],
            Self::Swing => &[Noise([500.0, 5000.0], 0.22, 0.45)],
            Self::Dodge => &[Noise([4000.0, 400.0], 0.25, 0.35)],
            Self::Hit => &[Tone([240.0, 70.0], 0.14, 0.6), Noise([6000.0, 900.0], 0.1, 0.6)],
            Self::HeavyHit => &[Tone([150.0, 40.0], 0.32, 0.8), Noise([5000.0, 300.0], 0.25, 0.8)],
            Self::Guard => &[
                Tone([410.0, 390.0], 0.12, 0.35),
                Tone([1130.0, 1100.0], 0.07, 0.25),
                Noise([3000.0, 1500.0], 0.04, 0.3),
            ],
            Self::Grab => &[Tone([90.0, 190.0], 0.16, 0.5), Noise([700.0, 2200.0], 0.09, 0.5)],
            Self::Armour => &[Tone([180.0, 170.0], 0.22, 0.5), Tone([497.0, 480.0], 0.16, 0.3)],
            Self::Parry => &[
                Tone([1568.0, 1568.0], 0.6, 0.3),
                Tone([2349.0, 2349.0], 0.45, 0.2),
                Noise([9000.0, 6000.0], 0.03, 0.4),
            ],
            Self::Evade => {
                &[Tone([900.0, 1800.0], 0.18, 0.18), Noise([7000.0, 9000.0], 0.12, 0.12)]
            }
            Self::GuardBreak => {
                &[Tone([1200.0, 200.0], 0.45, 0.35), Noise([9000.0, 2000.0], 0.5, 0.5)]
            }
            Self::Knockout => &[Tone([120.0, 28.0], 0.9, 0.9), Noise([3000.0, 80.0], 0.9, 0.9)],
            Self::Bell => &[
                Tone([523.0, 523.0], 1.0, 0.3),
                Tone([1046.0, 1046.0], 0.7, 0.15),
                Tone([1444.0, 1444.0], 0.4, 0.12),
            ],
            Self::Spring => &[Tone([130.0, 780.0], 0.35, 0.4), Tone([196.0, 1170.0], 0.25, 0.15)],
            Self::Crumble => {
                &[Noise([7000.0, 500.0], 0.4, 0.4), Tone([2100.0, 1700.0], 0.08, 0.12)]
            }
            Self::Scorch => &[Noise([1200.0, 9000.0], 0.45, 0.55), Tone([200.0, 80.0], 0.18, 0.5)],
            Self::Chime => &[Tone([880.0, 880.0], 0.5, 0.18), Tone([1319.0, 1319.0], 0.7, 0.12)],
            Self::Pickup => &[Tone([660.0, 1320.0], 0.14, 0.25), Tone([990.0, 1980.0], 0.24, 0.15)],
            Self::Respawn => &[Tone([262.0, 523.0], 0.45, 0.25), Noise([800.0, 6000.0], 0.4, 0.12)],
            Self::Howl => &[Tone([392.0, 740.0], 1.4, 0.3), Tone([588.0, 1110.0], 1.2, 0.12)],
        }
    }

    pub fn samples(self) -> Vec<f32> {
        mix_down(self.oscillators().iter().copied())
    }
}

/// The samples of a fighter's custom sound. There is at least one sample.
pub fn custom_samples(definition: &Noise) -> Vec<f32> {
    mix_down(definition.layers.iter().map(|layer| {
        let kind = if layer.hiss { Oscillator::Noise } else { Oscillator::Tone };
        kind([layer.from, layer.to], layer.seconds, layer.loudness)
    }))
}

fn mix_down(oscillators: impl Iterator<Item = Oscillator>) -> Vec<f32> {
    let mut mix = vec![0.0];
    for samples in oscillators.map(Oscillator::samples) {
        mix.resize(mix.len().max(samples.len()), 0.0);
        for (sum, sample) in mix.iter_mut().zip(samples) {
            *sum += sample;
        }
    }
    // Soft clipping rounds off the peaks.
    mix.into_iter().map(f32::tanh).collect()
}

impl Oscillator {
    fn samples(self) -> Vec<f32> {
        let (Self::Tone(hertz, seconds, gain) | Self::Noise(hertz, seconds, gain)) = self;
        let count = (seconds * SAMPLE_RATE as f32) as usize;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut phase = 0.0_f32;
        let mut filtered = 0.0_f32;
        let sample = |index: usize| {
            let progress = index as f32 / count as f32;
            let phase_step =
                TAU * hertz[0] * (hertz[1] / hertz[0]).powf(progress) / SAMPLE_RATE as f32;
            let wave = if let Self::Tone(..) = self {
                phase = (phase + phase_step) % TAU;
                phase.sin()
            } else {
                filtered += (rng.f32() * 2.0 - 1.0 - filtered) * phase_step / (phase_step + 1.0);
                filtered
            };
            // A short attack and a decay to silence keep both ends from clicking.
            wave * gain * (index as f32 / 60.0).min(1.0) * (1.0 - progress).powi(2)
        };
        (0..count).map(sample).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_unlike_the_others_and_ends_in_silence() {
        let clips = SoundEffect::ALL.map(SoundEffect::samples);
        for (index, (clip, sound)) in clips.iter().zip(SoundEffect::ALL).enumerate() {
            assert_eq!(sound as usize, index);
            let peak = clip.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
            assert!((0.05..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(clip[clip.len() - 1].abs() < 0.001, "{sound:?} ends in a click");
            assert!(
                clip.len() as f32 / SAMPLE_RATE as f32 / 0.96 < MAX_DURATION.as_secs_f32(),
                "{sound:?} would be cut off"
            );
            assert!(!clips[..index].contains(clip), "{sound:?} is another sound's twin");
        }
    }
}
