//! The sound card, fed by one mix that passes through a limiter.

use std::time::Duration;

use bevy::log::warn;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{self, Mixer, MixerSource};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source};

pub struct Speaker {
    /// The mix, and the device that plays it, if there is one.
    output: Option<(Mixer, MixerDeviceSink)>,
    clips: Vec<SamplesBuffer>,
}

/// A sound that is playing. It plays to its end unless it is stopped.
pub struct Voice(Option<Player>);

impl Speaker {
    /// `clips` have one channel of `rate` samples a second. `limit` is applied to their sum.
    pub fn open(rate: u32, clips: Vec<Vec<f32>>, limit: fn(f32) -> f32) -> Self {
        let rate = SampleRate::new(rate).expect("a sound has samples");
        let device = DeviceSinkBuilder::open_default_sink().inspect_err(|error| warn!("there is no sound: {error}"));
        let output = device.ok().map(|mut device| {
            let (mixer, mix) = mixer::mixer(ChannelCount::MIN, rate);
            device.log_on_drop(false);
            device.mixer().add(Limited(mix, limit));
            (mixer, device)
        });
        Self {
            output,
            clips: clips.into_iter().map(|clip| SamplesBuffer::new(ChannelCount::MIN, rate, clip)).collect(),
        }
    }

    pub fn play(&self, clip: usize, volume: f32, speed: f32) -> Option<Voice> {
        let (player, sound) = Player::new();
        player.append(self.clips[clip].clone().amplify(volume).speed(speed));
        self.output.as_ref()?.0.add(sound);
        Some(Voice(Some(player)))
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

/// Unlike the mix, it goes on through silence.
struct Limited(MixerSource, fn(f32) -> f32);

impl Iterator for Limited {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        Some(self.0.next().map_or(0.0, self.1))
    }
}

impl Source for Limited {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.0.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        self.0.sample_rate()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
