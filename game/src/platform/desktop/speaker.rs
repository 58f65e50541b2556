//! The sound card, fed by one mix that passes through a limiter.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy::log::warn;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{self, Mixer};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source};

use crate::platform::MUSIC_FADE;

pub struct Speaker {
    /// The mix, and the device that plays it, if there is one.
    output: Option<(Mixer, MixerDeviceSink)>,
    /// The bits of each stem's volume. The music ends when these are dropped.
    volumes: Arc<[AtomicU32]>,
}

pub struct Clip(SamplesBuffer);

/// A sound that is playing. It plays to its end unless it is stopped.
pub struct Voice(Option<Player>);

fn sample_rate(rate: u32) -> SampleRate {
    SampleRate::new(rate).expect("a sound has samples")
}

impl Clip {
    /// One channel of `rate` samples a second.
    pub fn new(samples: &[f32], rate: u32) -> Self {
        Self(SamplesBuffer::new(ChannelCount::MIN, sample_rate(rate), samples))
    }
}

impl Speaker {
    /// `limit` is applied to the sum of all that plays.
    pub fn open(rate: u32, limit: fn(f32) -> f32) -> Self {
        let device = DeviceSinkBuilder::open_default_sink()
            .inspect_err(|error| warn!("there is no sound: {error}"));
        let output = device.ok().map(|mut device| {
            let (mixer, mut mix) = mixer::mixer(ChannelCount::MIN, sample_rate(rate));
            device.log_on_drop(false);
            // Unlike the mix, it goes on through silence.
            device.mixer().add(Stream(move || Some(mix.next().map_or(0.0, limit)), rate));
            (mixer, device)
        });
        Self { output, volumes: Arc::new([]) }
    }

    pub fn play(&self, clip: &Clip, volume: f32, speed: f32) -> Option<Voice> {
        let (player, sound) = Player::new();
        player.append(clip.0.clone().amplify(volume).speed(speed));
        self.output.as_ref()?.0.add(sound);
        Some(Voice(Some(player)))
    }

    /// Repeats `stems` in step, in place of any others. They are silent until they get volumes.
    pub fn set_music(&mut self, stems: Vec<Vec<f32>>, rate: u32) {
        self.volumes = stems.iter().map(|_| AtomicU32::new(0)).collect();
        let (wanted, mut volumes, mut at) =
            (Arc::downgrade(&self.volumes), vec![0.0; stems.len()], 0);
        let next = move || {
            for (volume, wanted) in volumes.iter_mut().zip(&*wanted.upgrade()?) {
                let wanted = f32::from_bits(wanted.load(Ordering::Relaxed));
                *volume += (wanted - *volume) / (MUSIC_FADE * rate as f32);
            }
            at += 1;
            Some(
                stems
                    .iter()
                    .zip(&volumes)
                    .map(|(stem, volume)| stem[at % stem.len()] * volume)
                    .sum(),
            )
        };
        self.output.iter().zip([next]).for_each(|((mixer, _), next)| mixer.add(Stream(next, rate)));
    }

    pub fn set_music_volumes(&self, volumes: &[f32]) {
        self.volumes
            .iter()
            .zip(volumes)
            .for_each(|(stem, volume)| stem.store(volume.to_bits(), Ordering::Relaxed));
    }
}

impl Voice {
    pub fn stop(mut self) {
        self.0 = None;
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Player::detach);
    }
}

/// One channel of samples from a function, at this rate.
struct Stream<F>(F, u32);

impl<F: FnMut() -> Option<f32>> Iterator for Stream<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0()
    }
}

impl<F: FnMut() -> Option<f32>> Source for Stream<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        sample_rate(self.1)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
