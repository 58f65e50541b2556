//! Training against a dummy, practice under lag, and taking over a replay.

use std::time::Duration;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::data::Mode;
use coyote_core::{MatchSetup, Seat};
use coyote_lab::{LabError, LinkFaults, Practice, Training};
use coyote_rollback::{Match, Venue};

use super::{Activity, Game, Playback, Purpose, Screen, Show};
use crate::controls::Source;

const PLAYER: Seat = Seat::ALL[0];

/// What the Training screen has been set to, beside the player's fighter and the arena.
pub struct TrainingPlan {
    pub foe: String,
    pub ping_ms: u16,
    pub loss_percent: u8,
}

impl TrainingPlan {
    pub fn new(content: &Content) -> Self {
        Self { foe: content.fighter_names()[0].to_owned(), ping_ms: 150, loss_percent: 5 }
    }

    pub(super) fn faults(&self) -> LinkFaults {
        let (mut faults, ping) = (LinkFaults::default(), Duration::from_millis(self.ping_ms.into()));
        (faults.round_trip, faults.jitter, faults.loss) = (ping, ping / 10, f64::from(self.loss_percent) / 100.0);
        faults
    }
}

pub struct Drill {
    pub training: Training,
    /// The replay that was taken over, to go back to.
    pub source: Option<Playback>,
}

impl Game {
    pub(super) fn start_training(&mut self) {
        let started = self.training_venue().and_then(|venue| Training::new(&venue, PLAYER)).map(|training| {
            let show = self.duel_show(Purpose::Training, training.game());
            self.put_on(show, Some(Activity::Drill(Drill { training, source: None }.into())));
        });
        self.say_if_failed(started);
    }

    pub(super) fn start_practice(&mut self) {
        let (faults, seed) = (self.training_plan.faults(), fastrand::u64(..));
        let practice =
            self.training_venue().and_then(|venue| Practice::new(&venue, PLAYER, Level::Normal, faults, seed));
        let started = practice.map(|practice| {
            let show = self.duel_show(Purpose::Practice, practice.game());
            self.put_on(show, Some(Activity::Practice(practice.into())));
        });
        self.say_if_failed(started);
    }

    pub(super) fn take_over(&mut self, seat: Seat) -> Result<(), LabError> {
        let (Some(Activity::Playback(playback)), Some(show)) = (&mut self.activity, &self.show) else { return Ok(()) };
        let position = playback.position();
        let timeline = playback.timeline.as_mut().map_err(|cause| LabError::Unfit(cause.clone()))?;
        let training = timeline.take_over(position, seat)?;
        let players =
            Seat::ALL.into_iter().zip(&show.players).map(|(other, player)| (player.name.clone(), other == seat));
        let show = Show::new(Purpose::Training, training.game().venue(), training.game().state(), players);
        if let Some(Activity::Playback(playback)) = self.activity.take() {
            self.put_on(show, Some(Activity::Drill(Drill { training, source: Some(*playback) }.into())));
        }
        Ok(())
    }

    pub(super) fn leave_training(&mut self) {
        match self.activity.take() {
            Some(Activity::Drill(drill)) if drill.source.is_some() => {
                drill.source.into_iter().for_each(|playback| self.resume_playback(Playback::frozen(playback)));
            }
            _ => self.go_to(Screen::Training),
        }
    }

    /// Gives training the content as it is now, and says whether training is on.
    pub(super) fn retrain(&mut self) -> Result<bool, LabError> {
        let venue = self.training_venue();
        let Some(Activity::Drill(drill)) = self.activity.as_mut() else { return Ok(false) };
        if drill.source.is_some() {
            return Ok(false);
        }
        drill.training.reload(&venue?)?;
        if let Some(show) = &mut self.show {
            show.venue = drill.training.game().venue().clone();
            show.insight.forget();
            show.cut_to(show.venue.view(drill.training.game().state()));
            show.renew();
        }
        Ok(true)
    }

    pub(super) fn update_training(&mut self, elapsed: Duration) -> Result<(), LabError> {
        let Some(show) = &mut self.show else { return Ok(()) };
        match &mut self.activity {
            Some(Activity::Drill(drill)) => {
                let training = &mut drill.training;
                training.advance(elapsed, |_, _| self.controls.sample(Source::all()))?;
                show.follow(training.game_mut());
                show.share = training.share_of_tick();
                // Its time goes back as well as forth, so what was final may not stay so.
                show.players.iter_mut().zip(&show.view.fighters).for_each(|(player, seen)| player.rounds = seen.wins);
                show.winner = None;
                show.insight.see(training.overlay().clone());
            }
            Some(Activity::Practice(practice)) => {
                practice.advance(elapsed, |_, _| self.controls.sample(Source::all()))?;
                show.follow(practice.game_mut());
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn say_if_failed(&mut self, result: Result<(), LabError>) {
        result.unwrap_or_else(|error| self.say(format!("Sorry: {error}.")));
    }

    fn training_venue(&self) -> Result<Venue, LabError> {
        let mut rules = self.content.rules(&self.plan.arena, [self.fighter(), &self.training_plan.foe])?;
        (rules.options.mode, rules.options.countdown_frames) = (Mode::Endless, 30);
        Ok(Venue::new(MatchSetup::new(rules)?))
    }

    fn duel_show(&self, purpose: Purpose, game: &Match) -> Show {
        let name = Some(coyote_net::clean_name(self.name())).filter(|name| !name.is_empty());
        let foe = if purpose == Purpose::Training { "Dummy" } else { "Bot" };
        let players = [(name.unwrap_or_else(|| "Player 1".to_owned()), true), (foe.to_owned(), false)];
        Show::new(purpose, game.venue(), game.state(), players.into_iter())
    }
}
