//! Composes and synthesizes eight bars from a tune's key, tempo and seed, as three stems: strings,
//! drums and a whistle.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use coyote_content::look::Tune;
use fastrand::Rng;

pub const SAMPLE_RATE: u32 = 22_050;
const BARS: usize = 8;
/// The length of a bar. Time is counted in sixteenth notes.
const BAR: usize = 16;
/// The semitones above the tonic of each degree of the major scale.
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// Chord progressions: the root of each bar's chord, as a degree of the scale. No chord is
/// diminished in major or in minor.
const PROGRESSIONS: [[i32; BARS]; 3] =
    [[0, 0, 5, 5, 3, 3, 4, 4], [0, 5, 2, 4, 0, 5, 3, 4], [0, 3, 0, 4, 5, 3, 4, 0]];
/// The start of each note in two bars of melody. The last note is held.
const RHYTHMS: [&[usize]; 4] = [
    &[0, 6, 8, 12, 14, 16],
    &[0, 3, 6, 8, 14, 16, 20],
    &[0, 2, 4, 10, 12, 16, 22, 24],
    &[2, 4, 6, 8, 12, 16],
];

/// One instrument's track. A note that rings past its end wraps to its start, so that it loops with
/// no seam.
struct Stem {
    samples: Vec<f32>,
    /// The number of samples in a sixteenth note.
    samples_per_sixteenth: usize,
}

impl Stem {
    /// Mixes in a note that starts on the sixteenth `at` and lasts `seconds`. `waveform` maps the
    /// time since the note began to a sample.
    // WebKit can compute wrong values when it optimises a running function that has several hot loops.
    #[inline(never)]
    fn add_note(&mut self, at: usize, seconds: f32, mut waveform: impl FnMut(f32) -> f32) {
        let count = (seconds * SAMPLE_RATE as f32) as usize;
        let length = self.samples.len();
        for index in 0..count {
            // The note fades in and out, so that it does not click.
            let envelope = (index as f32 / 30.0).min((count - index) as f32 / 400.0).min(1.0);
            self.samples[(at * self.samples_per_sixteenth + index) % length] +=
                waveform(index as f32 / SAMPLE_RATE as f32) * envelope;
        }
    }

    fn add_bass(&mut self, at: usize, hertz: f32) {
        let angular_frequency = TAU * hertz;
        self.add_note(at, 0.4, |time| {
            ((angular_frequency * time).sin() + 0.5 * (2.0 * angular_frequency * time).sin())
                * 0.16
                * (-6.0 * time).exp()
        });
    }

    /// Mixes in a whistled note of `length` sixteenths.
    fn add_whistle(&mut self, at: usize, length: usize, hertz: f32) {
        let angular_frequency = TAU * hertz;
        let seconds = (length * self.samples_per_sixteenth) as f32 / SAMPLE_RATE as f32;
        self.add_note(at, seconds, |time| {
            let vibrato =
                (time * 4.0).min(1.0) * angular_frequency * 0.008 / 34.0 * (34.0 * time).sin();
            (angular_frequency * time + vibrato).sin()
                * 0.13
                * (time * 30.0).min(1.0)
                * (1.0 - 0.6 * time / seconds)
        });
    }

    /// Mixes in a plucked string, by Karplus-Strong synthesis: a delay line of noise, one period
    /// long, that is low-pass filtered on each pass.
    fn pluck(&mut self, at: usize, hertz: f32, gain: f32, rng: &mut Rng) {
        let period = SAMPLE_RATE as f32 / hertz - 0.5;
        let mut delay_line: Vec<_> =
            (0..period.ceil() as usize + 2).map(|_| rng.f32() * 2.0 - 1.0).collect();
        let mean = delay_line.iter().sum::<f32>() / delay_line.len() as f32;
        let mut low_passed = 0.0;
        for sample in &mut delay_line {
            *sample -= mean;
        }
        self.add_note(at, 0.9, |seconds| {
            let delayed = |extra_delay: usize| {
                let from = delay_line.len() - period as usize - extra_delay;
                delay_line[from] * (1.0 - period.fract()) + delay_line[from - 1] * period.fract()
            };
            let sample = (delayed(0) + delayed(1)) / 2.0;
            delay_line.push(sample);
            low_passed += (sample - low_passed) * 0.45;
            low_passed * gain * (1.0 - seconds / 0.9)
        });
    }
}

/// Makes a tune's stems in many short steps, so that no frame has to wait for all of them.
pub struct Composer {
    tune: Tune,
    rng: Rng,
    chords: [i32; BARS],
    /// The strings, the drums and the whistle, which are equally long.
    stems: [Stem; 3],
    /// The parts that are still to be played, in order.
    parts: VecDeque<Part>,
}

enum Part {
    /// A bar's bass line, its plucked chord or its drums, by the bar's number.
    Bass(usize),
    Chord(usize),
    Drums(usize),
    /// Stands for the melody's notes, which are chosen when it is reached.
    Melody,
    /// A note's start, its length and its degree of the scale.
    Whistle((usize, usize, i32)),
}

impl Composer {
    pub fn new(tune: Tune) -> Self {
        let mut rng = Rng::with_seed(tune.seed.into());
        let samples_per_sixteenth = (SAMPLE_RATE as f32 * 15.0 / tune.tempo) as usize;
        let stems = [(); 3].map(|()| Stem {
            samples: vec![0.0; BARS * BAR * samples_per_sixteenth],
            samples_per_sixteenth,
        });
        let chords = PROGRESSIONS[rng.usize(..PROGRESSIONS.len())];
        let bars = (0..BARS).flat_map(|bar| [Part::Bass(bar), Part::Chord(bar), Part::Drums(bar)]);
        Self { tune, rng, chords, stems, parts: bars.chain([Part::Melody]).collect() }
    }

    /// Plays the next part into its stem. After the last, it gives the samples of the stems.
    pub fn step(&mut self) -> Option<[Vec<f32>; 3]> {
        let Self { tune, rng, chords, stems: [strings, drums, whistle], parts } = self;
        let in_chord = |bar: usize, degree: i32| {
            let root = chords[bar];
            hertz(tune, if root > 3 { root - 7 } else { root } + degree)
        };
        match parts.pop_front() {
            Some(Part::Bass(bar)) => {
                for (at, degree) in [(0, -7), (6, -7), (8, -3), (14, -3)] {
                    strings.add_bass(bar * BAR + at, in_chord(bar, degree));
                }
            }
            Some(Part::Chord(bar)) => {
                for (eighth, degree) in [0, 4, 7, 9, 4, 7, 11, 9].into_iter().enumerate() {
                    let gain = if eighth % 4 == 0 { 0.34 } else { 0.25 };
                    strings.pluck(bar * BAR + 2 * eighth, in_chord(bar, degree), gain, rng);
                }
            }
            Some(Part::Drums(bar)) => add_drum_bar(drums, bar, rng),
            Some(Part::Melody) => parts.extend(melody(*chords, rng).into_iter().map(Part::Whistle)),
            Some(Part::Whistle((at, length, degree))) => {
                whistle.add_whistle(at, length, hertz(tune, degree + 14));
            }
            None => {
                return Some(self.stems.each_mut().map(|stem| std::mem::take(&mut stem.samples)));
            }
        }
        None
    }
}

/// The pitch of a degree of the tune's scale.
fn hertz(tune: &Tune, degree: i32) -> f32 {
    let scale = if tune.minor { MINOR } else { MAJOR };
    let semitones = scale[degree.rem_euclid(7) as usize] + 12 * degree.div_euclid(7);
    tune.key * (semitones as f32 / 12.0).exp2()
}

/// Adds one bar of kick, snare and hi-hat. Every fourth bar ends in a snare roll.
fn add_drum_bar(drums: &mut Stem, bar: usize, rng: &mut Rng) {
    for sixteenth in 0..BAR {
        let at = bar * BAR + sixteenth;
        let mut previous_noise = 0.0;
        if [0, 8, 10].contains(&sixteenth) {
            drums.add_note(at, 0.2, |time| {
                (TAU * (52.0 * time - 3.0 * (-35.0 * time).exp())).sin()
                    * 0.36
                    * (-16.0 * time).exp()
            });
        }
        if sixteenth % 8 == 4 || bar % 4 == 3 && sixteenth > 12 {
            drums.add_note(at, 0.16, |time| {
                (rng.f32() - 0.5 + 0.4 * (TAU * 190.0 * time).sin()) * 0.3 * (-26.0 * time).exp()
            });
        }
        if sixteenth % 4 != 1 {
            drums.add_note(at, 0.05, |time| {
                let noise = rng.f32();
                let high_passed = noise - previous_noise;
                previous_noise = noise;
                high_passed * 0.07 * (-60.0 * time).exp()
            });
        }
    }
}

/// Each note's start, length and scale degree. The four phrases have the form AABA, and a note on a
/// beat moves to a tone of its chord.
fn melody(chords: [i32; BARS], rng: &mut Rng) -> Vec<(usize, usize, i32)> {
    let first_rhythm = rng.usize(..RHYTHMS.len());
    let mut notes = Vec::new();
    let mut degree = 0;
    let contour: [i32; 8] = std::array::from_fn(|_| [-2, -1, -1, 1, 1, 2][rng.usize(..6)]);
    for (phrase, is_answer) in [false, false, true, false].into_iter().enumerate() {
        let (rhythm, first_degree) =
            if is_answer { (first_rhythm + 1, 2) } else { (first_rhythm, 0) };
        let starts = RHYTHMS[rhythm % RHYTHMS.len()];
        for (index, (start, interval)) in starts.iter().zip(contour).enumerate() {
            let at = phrase * 2 * BAR + start;
            degree = if index == 0 { first_degree } else { (degree + interval).clamp(-3, 5) };
            let is_chord_tone =
                |degree: &i32| [0, 2, 4].contains(&(degree - chords[at / BAR]).rem_euclid(7));
            if start % 4 == 0 {
                degree = [0, interval.signum(), -interval.signum()]
                    .map(|shift| degree + shift)
                    .into_iter()
                    .find(is_chord_tone)
                    .unwrap_or(degree);
            }
            notes.push((at, starts.get(index + 1).unwrap_or(&(2 * BAR - 2)) - start, degree));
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
        let content = Content::stock();
        let mut heard = Vec::new();
        for name in content.arena_names() {
            let mut composer = Composer::new(content.arena_look(name).unwrap().tune);
            let stems = std::iter::repeat_with(|| composer.step()).flatten().next().unwrap();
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
