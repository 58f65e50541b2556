//! The time that one relay expects on an event.
//!
//! Relays refuse an event whose time is off, some by as little as a minute, and a player's clock may
//! be hours wrong. A page cannot read a server's clock, so it is taken from the relay's latest events.

/// Seconds to add in turn, at a relay whose latest events are old or missing.
const GUESSES: [i64; 4] = [600, -600, 3600, -3600];
/// A relay's latest events are a little old already.
const AGE_OF_NEWS: i64 = 10;
/// A correction of fewer seconds than this would not help.
const NEGLIGIBLE: i64 = 30;
pub(super) const MOST_SAMPLES: usize = 5;

#[derive(Default)]
pub(super) struct Clock {
    /// The offset that others' events have shown.
    learned: i64,
    /// The offsets that others' latest events suggest.
    samples: Vec<i64>,
    /// Which of [`GUESSES`] is added to it.
    guess: Option<usize>,
}

impl Clock {
    /// The seconds that are added to this machine's time.
    pub fn offset(&self) -> i64 {
        self.learned + self.guess.map_or(0, |guess| GUESSES[guess])
    }

    /// The same, unless it is only a guess.
    pub fn known_offset(&self) -> i64 {
        if self.guess.is_none() { self.learned } else { 0 }
    }

    /// Notes the time on an event that the relay has taken from someone else.
    pub fn observe(&mut self, created_at: u64, now: u64) {
        let [theirs, ours] = [created_at, now].map(|time| time.min(1 << 40) as i64);
        self.samples.insert(0, theirs - ours);
        self.samples.truncate(MOST_SAMPLES);
    }

    /// Takes the time of others' events, and says whether that differs from ours.
    pub fn follow_others(&mut self) -> bool {
        self.samples.sort_unstable();
        let median = self.samples.get(self.samples.len() / 2).map(|offset| offset + AGE_OF_NEWS);
        self.samples.clear();
        let better = median.filter(|median| (median - self.offset()).abs() > NEGLIGIBLE);
        if let Some(learned) = better {
            *self = Self { learned, ..Self::default() };
        }
        better.is_some()
    }

    /// Takes the next guess, unless there is none left. It then starts over from this machine's time.
    pub fn guess(&mut self) -> bool {
        self.guess = Some(self.guess.map_or(0, |last| last + 1)).filter(|it| *it < GUESSES.len());
        if self.guess.is_none() {
            self.learned = 0;
        }
        self.guess.is_some()
    }
}
