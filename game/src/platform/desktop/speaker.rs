//! Audio output: one mono mix that passes through a limiter.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy::log::warn;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{self, Mixer};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source};

use crate::platform::MUSIC_FADE_SECONDS;

pub struct Speaker {
    /// The mix, and the device that plays it, if there is one.
    output: Option<(Mixer, MixerDeviceSink)>,
    /// Each music stem's target volume, as the bits of an `f32`. The music ends when these are
    /// dropped.
    volumes: Arc<[AtomicU32]>,
}

pub struct Clip(SamplesBuffer);

/// A sound that is playing. It plays to its end unless it is stopped.
pub struct Voice(Option<Player>);

fn sample_rate(rate: u32) -> SampleRate {
    SampleRate::new(rate).expect("a sample rate is not zero")
}

impl Clip {
    /// A mono clip with `rate` samples a second.
    pub fn new(samples: &[f32], rate: u32) -> Self {
        Self(SamplesBuffer::new(ChannelCount::MIN, sample_rate(rate), samples))
    }
}

impl Speaker {
    /// Opens the default device. The limiter `limit` is applied to each sample of the mix.
    pub fn open(rate: u32, limit: fn(f32) -> f32) -> Self {
        let device = DeviceSinkBuilder::open_default_sink()
            .inspect_err(|error| warn!("there is no sound: {error}"));
        let output = device.ok().map(|mut device| {
            let (mixer, mut mix) = mixer::mixer(ChannelCount::MIN, sample_rate(rate));
            device.log_on_drop(false);
            // The mix ends whenever nothing plays, so it is padded with silence.
            let next_sample = move || Some(mix.next().map_or(0.0, limit));
            device.mixer().add(FnSource { next_sample, rate });
            (mixer, device)
        });
        Self { output, volumes: Arc::new([]) }
    }

    pub fn play(&self, clip: &Clip, volume: f32, speed: f32) -> Option<Voice> {
        let (mixer, _) = self.output.as_ref()?;
        let (player, sound) = Player::new();
        player.append(clip.0.clone().amplify(volume).speed(speed));
        mixer.add(sound);
        Some(Voice(Some(player)))
    }

    /// Replaces the music with `stems`, looped in sync. Each is silent until it is given a volume.
    pub fn set_music(&mut self, stems: Vec<Vec<f32>>, rate: u32) {
        self.volumes = stems.iter().map(|_| AtomicU32::new(0)).collect();
        let Some((mixer, _)) = &self.output else { return };
        let targets = Arc::downgrade(&self.volumes);
        let mut volumes = vec![0.0; stems.len()];
        let mut position = 0;
        let next_sample = move || {
            for (volume, target) in volumes.iter_mut().zip(&*targets.upgrade()?) {
                let target = f32::from_bits(target.load(Ordering::Relaxed));
                *volume += (target - *volume) / (MUSIC_FADE_SECONDS * rate as f32);
            }
            position += 1;
            let samples = stems.iter().map(|stem| stem[position % stem.len()]);
            Some(samples.zip(&volumes).map(|(sample, volume)| sample * volume).sum())
        };
        mixer.add(FnSource { next_sample, rate });
    }

    pub fn set_music_volumes(&self, volumes: &[f32]) {
        for (target, volume) in self.volumes.iter().zip(volumes) {
            target.store(volume.to_bits(), Ordering::Relaxed);
        }
    }
}

impl Voice {
    pub fn stop(mut self) {
        self.0 = None;
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        if let Some(player) = self.0.take() {
            player.detach();
        }
    }
}

/// A mono source whose samples come from a function.
struct FnSource<F> {
    next_sample: F,
    rate: u32,
}

impl<F: FnMut() -> Option<f32>> Iterator for FnSource<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        (self.next_sample)()
    }
}

impl<F: FnMut() -> Option<f32>> Source for FnSource<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        sample_rate(self.rate)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
