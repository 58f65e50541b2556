//! Lets time pass, in frames and between them.
//!
//! Invariant: the room and the ages of screens and messages get every moment exactly once.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::{Activity, Game, Screen, SharedGame, Show, TICKER};

/// A bot that drives the local fighter looks at the results for this long.
const BOT_PATIENCE: Duration = Duration::from_secs(1);
/// With `--verbose`, one frame in this many is logged, so that a script can wait for the picture.
const LOGGED_FRAMES: u64 = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Advance));
}

/// Whatever shows the game runs after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

/// Time that has been played between frames.
pub(super) struct Unseen {
    /// When the last frame began.
    frame_at: Instant,
    /// How much has been played since then.
    played: Duration,
    /// How much frames must not play again. Bevy reports a long wait only a frame after it ended.
    ahead: Duration,
}

impl Unseen {
    pub fn new() -> Self {
        Self { frame_at: Instant::now(), played: Duration::ZERO, ahead: Duration::ZERO }
    }

    /// Begins a frame that Bevy says took `length`, and gives the part that is still to be played.
    fn begin_frame(&mut self, length: Duration) -> Duration {
        let ahead = self.ahead + std::mem::take(&mut self.played);
        (self.frame_at, self.ahead) = (Instant::now(), ahead.saturating_sub(length));
        length.saturating_sub(ahead)
    }
}

fn advance(time: Res<Time<Real>>, game: NonSend<SharedGame>, mut exit: MessageWriter<AppExit>, mut frames: Local<u64>) {
    let mut game = game.borrow_mut();
    if game.unseen.played.is_zero() {
        game.show.iter_mut().for_each(Show::forget_drawn);
    }
    let elapsed = game.unseen.begin_frame(time.delta());
    game.update(elapsed);
    exit.write_batch(game.exit.take());
    // By the third frame there is something to see.
    *frames += 1;
    if *frames == 3 {
        game.platform.has_started();
    }
    if frames.is_multiple_of(LOGGED_FRAMES) && game.options.draws {
        debug!("drawn: {}", *frames);
    }
}

impl Game {
    /// Does everything that `elapsed` has made due.
    pub fn update(&mut self, elapsed: Duration) {
        self.keep_real_time(elapsed);
        self.reload_content(elapsed);
        self.platform.page_news(elapsed).into_iter().for_each(|news| self.say(news));
        self.update_activity(if self.screen == Screen::Pause { Duration::ZERO } else { elapsed });
        if self.options.bot
            && self.options.terms.frames.is_none()
            && self.screen == Screen::Results
            && self.cursor.age > BOT_PATIENCE
        {
            self.rematch();
        }
        self.save_settings();
    }

    fn update_activity(&mut self, elapsed: Duration) {
        let result = match &self.activity {
            Some(Activity::Bout(_)) => self.update_bout(elapsed),
            Some(Activity::Drill(_) | Activity::Practice(_)) => self.update_training(elapsed),
            Some(Activity::Playback(_)) => return self.update_playback(elapsed),
            None => return,
        };
        if let Err(error) = result {
            self.go_to(Screen::Title);
            self.say(format!("Sorry: {error}."));
        }
    }

    /// What must not wait for a frame to be drawn.
    fn keep_real_time(&mut self, elapsed: Duration) {
        self.age_screen(elapsed);
        self.ticker.iter_mut().for_each(|(_, age)| *age += elapsed);
        self.ticker.retain(|(_, age)| *age < TICKER.0);
        self.update_visit(elapsed);
    }

    /// Keeps the room going when frames come seldom, or not at all. A local match waits for them.
    #[cfg(target_arch = "wasm32")]
    pub fn update_unseen(&mut self) {
        self.wait_for_frame(self.unseen.frame_at.elapsed());
    }

    /// The last frame began `waited` ago, and the next has not come.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn wait_for_frame(&mut self, waited: Duration) {
        const SLOW_FRAME: Duration = Duration::from_millis(40);
        if waited > SLOW_FRAME && self.visit.is_some() {
            if self.unseen.played.is_zero() {
                self.show.iter_mut().for_each(Show::forget_drawn);
            }
            let played = std::mem::replace(&mut self.unseen.played, waited);
            self.keep_real_time(waited.saturating_sub(played));
        }
    }
}
