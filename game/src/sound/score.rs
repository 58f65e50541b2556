//! Writes and plays eight bars from a tune's key, tempo and seed, as three stems: strings, drums
//! and a whistle.

use std::f32::consts::TAU;

use coyote_content::look::Tune;
use fastrand::Rng;

pub const RATE: u32 = 22_050;
const BARS: usize = 8;
/// Time is counted in sixteenth notes.
const BAR: usize = 16;
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// The root of each bar's chord, as a degree of the scale. None is diminished in either mode.
const CHORDS: [[i32; BARS]; 3] =
    [[0, 0, 5, 5, 3, 3, 4, 4], [0, 5, 2, 4, 0, 5, 3, 4], [0, 3, 0, 4, 5, 3, 4, 0]];
/// Where the notes of two bars of melody start. The last is held.
const RHYTHMS: [&[usize]; 4] = [
    &[0, 6, 8, 12, 14, 16],
    &[0, 3, 6, 8, 14, 16, 20],
    &[0, 2, 4, 10, 12, 16, 22, 24],
    &[2, 4, 6, 8, 12, 16],
];

/// One stem. A note that rings past its end goes on at its start, so that it repeats with no seam.
struct Stem {
    samples: Vec<f32>,
    /// The samples in a sixteenth.
    step: usize,
}

impl Stem {
    /// `voice` gets the seconds since the note began.
    fn add(&mut self, at: usize, seconds: f32, mut voice: impl FnMut(f32) -> f32) {
        let (count, length) = ((seconds * RATE as f32) as usize, self.samples.len());
        for index in 0..count {
            // Both ends are tapered, so that they do not click.
            let taper = (index as f32 / 30.0).min((count - index) as f32 / 400.0).min(1.0);
            self.samples[(at * self.step + index) % length] +=
                voice(index as f32 / RATE as f32) * taper;
        }
    }

    /// A plucked string: a loop of noise, as long as one wave, that is smoothed on each time round.
    fn pluck(&mut self, at: usize, hertz: f32, gain: f32, rng: &mut Rng) {
        let period = RATE as f32 / hertz - 0.5;
        let mut string: Vec<_> =
            (0..period.ceil() as usize + 2).map(|_| rng.f32() * 2.0 - 1.0).collect();
        let (mean, mut soft) = (string.iter().sum::<f32>() / string.len() as f32, 0.0);
        string.iter_mut().for_each(|sample| *sample -= mean);
        self.add(at, 0.9, |seconds| {
            let back = |whole: usize| {
                let from = string.len() - period as usize - whole;
                string[from] * (1.0 - period.fract()) + string[from - 1] * period.fract()
            };
            let sample = (back(0) + back(1)) / 2.0;
            string.push(sample);
            soft += (sample - soft) * 0.45;
            soft * gain * (1.0 - seconds / 0.9)
        });
    }
}

pub fn stems(tune: Tune) -> [Vec<f32>; 3] {
    let (mut rng, step) =
        (Rng::with_seed(tune.seed.into()), (RATE as f32 * 15.0 / tune.tempo) as usize);
    let [mut strings, mut drums, mut whistle] =
        [(); 3].map(|()| Stem { samples: vec![0.0; BARS * BAR * step], step });
    let (scale, chords) =
        (if tune.minor { MINOR } else { MAJOR }, CHORDS[rng.usize(..CHORDS.len())]);
    let hertz = |degree: i32| {
        let semitones = scale[degree.rem_euclid(7) as usize] + 12 * degree.div_euclid(7);
        tune.key * (semitones as f32 / 12.0).exp2()
    };
    for (bar, root) in chords.into_iter().enumerate() {
        let root = if root > 3 { root - 7 } else { root };
        for (at, degree) in [(0, -7), (6, -7), (8, -3), (14, -3)] {
            let pitch = TAU * hertz(root + degree);
            let bass = |time: f32| {
                ((pitch * time).sin() + 0.5 * (2.0 * pitch * time).sin())
                    * 0.16
                    * (-6.0 * time).exp()
            };
            strings.add(bar * BAR + at, 0.4, bass);
        }
        for (eighth, degree) in [0, 4, 7, 9, 4, 7, 11, 9].into_iter().enumerate() {
            strings.pluck(
                bar * BAR + 2 * eighth,
                hertz(root + degree),
                if eighth % 4 == 0 { 0.34 } else { 0.25 },
                &mut rng,
            );
        }
        beat(&mut drums, bar, &mut rng);
    }
    for (at, length, degree) in melody(chords, &mut rng) {
        let (pitch, seconds) = (TAU * hertz(degree + 14), (length * step) as f32 / RATE as f32);
        whistle.add(at, seconds, |time| {
            let vibrato = (time * 4.0).min(1.0) * pitch * 0.008 / 34.0 * (34.0 * time).sin();
            (pitch * time + vibrato).sin()
                * 0.13
                * (time * 30.0).min(1.0)
                * (1.0 - 0.6 * time / seconds)
        });
    }
    [strings, drums, whistle].map(|stem| stem.samples)
}

/// A gallop, with a roll into every fourth bar.
fn beat(drums: &mut Stem, bar: usize, rng: &mut Rng) {
    for sixteenth in 0..BAR {
        let (at, mut last) = (bar * BAR + sixteenth, 0.0);
        if [0, 8, 10].contains(&sixteenth) {
            drums.add(at, 0.2, |time| {
                (TAU * (52.0 * time - 3.0 * (-35.0 * time).exp())).sin()
                    * 0.36
                    * (-16.0 * time).exp()
            });
        }
        if sixteenth % 8 == 4 || bar % 4 == 3 && sixteenth > 12 {
            drums.add(at, 0.16, |time| {
                (rng.f32() - 0.5 + 0.4 * (TAU * 190.0 * time).sin()) * 0.3 * (-26.0 * time).exp()
            });
        }
        if sixteenth % 4 != 1 {
            drums.add(at, 0.05, |time| {
                let noise = rng.f32();
                (noise - std::mem::replace(&mut last, noise)) * 0.07 * (-60.0 * time).exp()
            });
        }
    }
}

/// Each note's start, length and degree. Four phrases have two rhythms, and each note on a beat is
/// of its chord.
fn melody(chords: [i32; BARS], rng: &mut Rng) -> Vec<(usize, usize, i32)> {
    let first = rng.usize(..RHYTHMS.len());
    let (mut notes, mut degree) = (Vec::new(), 0);
    let contour: [i32; 8] = std::array::from_fn(|_| [-2, -1, -1, 1, 1, 2][rng.usize(..6)]);
    for (phrase, is_answer) in [false, false, true, false].into_iter().enumerate() {
        let starts = RHYTHMS[(first + usize::from(is_answer)) % RHYTHMS.len()];
        for (place, (start, leap)) in starts.iter().zip(contour).enumerate() {
            let at = phrase * 2 * BAR + start;
            degree =
                if place == 0 { 2 * i32::from(is_answer) } else { (degree + leap).clamp(-3, 5) };
            let is_of_chord =
                |degree: &i32| [0, 2, 4].contains(&(degree - chords[at / BAR]).rem_euclid(7));
            if start % 4 == 0 {
                degree = [0, leap.signum(), -leap.signum()]
                    .map(|shift| degree + shift)
                    .into_iter()
                    .find(is_of_chord)
                    .unwrap_or(degree);
            }
            notes.push((at, starts.get(place + 1).unwrap_or(&(2 * BAR - 2)) - start, degree));
        }
    }
    notes
}

#[cfg(test)]
mod tests {
    use coyote_content::Content;

    use super::*;

    #[test]
    fn each_arena_has_music_of_its_own_that_sounds_in_every_bar_and_stays_under_the_effects() {
        let (content, mut heard) = (Content::stock(), Vec::new());
        for name in content.arena_names() {
            let stems = stems(content.place(name).unwrap().tune);
            let peak =
                |samples: &[f32]| samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
            for stem in &stems {
                assert_eq!(stem.len(), stems[0].len());
                assert!(
                    stem.chunks(stem.len() / BARS).all(|bar| (0.05..0.6).contains(&peak(bar))),
                    "{name}"
                );
            }
            assert!(!heard.contains(&stems), "{name}");
            heard.push(stems);
        }
    }
}
