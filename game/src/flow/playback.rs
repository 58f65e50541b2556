//! Plays a replay. The picture comes from its track, so this works whatever rules it was made with.
//! The overlay, takeover and export simulate it again, and need the same rules.

use std::time::Duration;

use coyote_core::FRAMES_PER_SECOND;
use coyote_lab::Timeline;
use coyote_replay::{Ending, Highlight, Replay};
use coyote_rollback::{Cue, CueChange};

use super::insight::TRAIL_FRAMES;
use super::{Activity, Game, Purpose, Show};

/// How much is simulated on each drawn frame, until all of it has been.
const BUILT_AT_ONCE: u32 = 240;
/// Going further than this at once is a cut, and plays no cues.
const LONGEST_STRIDE: u32 = 30;

pub struct Playback {
    pub replay: Replay,
    /// Or why it cannot be simulated.
    pub timeline: Result<Timeline, String>,
    /// How many frames have been played, and how much of the next.
    played: f64,
    pub is_frozen: bool,
    pub speed: f64,
}

impl Playback {
    pub fn position(&self) -> u32 {
        self.played as u32
    }

    pub(super) fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    pub fn seek(&mut self, position: i64) {
        self.played = position.clamp(0, self.replay.frames().into()) as f64;
    }

    /// Freezes just after the next hit or knockout, or after the last if `step` is negative.
    pub(super) fn jump(&mut self, step: isize, knockouts_only: bool) {
        let wanted = self.replay.highlights().iter().filter(|highlight| highlight.is_knockout || !knockouts_only);
        let (mut places, now) = (wanted.map(|Highlight { frame, .. }| frame + 1), self.position());
        let found = if step < 0 { places.rfind(|place| *place < now) } else { places.find(|place| *place > now) };
        found.into_iter().for_each(|place| (self.played, self.is_frozen) = (place.into(), true));
    }

    fn show_picture(&self, show: &mut Show) {
        let (before, now) = (show.view.frame, self.position());
        show.share = if self.is_frozen || now == self.replay.frames() { 1.0 } else { self.played.fract() as f32 };
        if now == 0 {
            return show.cut_to(show.venue.view(&show.venue.first_state()));
        }
        let flows = (before..=before + LONGEST_STRIDE).contains(&now);
        for frame in if flows { before..now } else { now - 1..now } {
            let Some(moment) = self.replay.moment(frame) else { return };
            let previous: Vec<_> = show.view.fighters.iter().map(|fighter| fighter.position).collect();
            show.cut_to(moment.view);
            if flows {
                show.players.iter_mut().zip(previous).for_each(|(player, previous)| player.previous = previous);
                show.cues.extend(moment.events.into_iter().map(|event| CueChange::Start(Cue::recorded(frame, event))));
            }
        }
    }

    fn show_insight(&mut self, show: &mut Show) {
        let now = self.position();
        let Ok(timeline) = &mut self.timeline else { return };
        timeline.build(BUILT_AT_ONCE);
        let first = now.saturating_sub(TRAIL_FRAMES);
        let seen = show.insight.frame().filter(|seen| (first..=now).contains(seen));
        if seen.is_none() {
            show.insight.forget();
        }
        if now <= timeline.built() {
            (seen.map_or(first, |seen| seen + 1)..=now).for_each(|frame| show.insight.see(timeline.overlay_at(frame)));
        }
    }
}

impl Game {
    pub fn start_playback(&mut self, replay: Replay) {
        let timeline = replay.inputs().map(|inputs| Timeline::new(replay.venue().clone(), inputs.to_vec()));
        let flaws = [
            timeline.as_ref().err().map(|error| format!("No overlay or takeover: {error}.")),
            replay.desync().map(|desync| format!("This is the report of a {desync}.")),
            match replay.ending() {
                Ending::Whole => None,
                Ending::CutShort => Some("This replay was cut short. It plays up to the cut.".to_owned()),
                _ => Some("This replay is damaged. It plays up to the damage.".to_owned()),
            },
        ];
        let timeline = timeline.map_err(|error| error.to_string());
        self.resume_playback(Playback { replay, timeline, played: 0.0, is_frozen: false, speed: 1.0 });
        flaws.into_iter().flatten().for_each(|flaw| self.say(flaw));
    }

    pub(super) fn resume_playback(&mut self, playback: Playback) {
        let (venue, names) = (playback.replay.venue(), playback.replay.players().iter());
        let players = names.map(|name| (coyote_net::clean_name(name), false));
        self.put_on(
            Show::new(Purpose::Replay, venue, &venue.first_state(), players),
            Some(Activity::Playback(playback.into())),
        );
    }

    pub(super) fn update_playback(&mut self, elapsed: Duration) {
        let (Some(Activity::Playback(playback)), Some(show)) = (&mut self.activity, &mut self.show) else { return };
        if !playback.is_frozen {
            let frames = (elapsed.as_secs_f64() * f64::from(FRAMES_PER_SECOND)).min(LONGEST_STRIDE.into());
            playback.played = (playback.played + frames * playback.speed).min(playback.replay.frames().into());
        }
        playback.show_picture(show);
        playback.show_insight(show);
    }
}
