//! What the player is being told.

use std::time::Duration;

use bevy::prelude::*;

/// How long a message stays over a match, and how many do at once.
const TICKER: (Duration, usize) = (Duration::from_secs(6), 3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, age);
}

#[derive(Resource, Default)]
pub struct Notices {
    /// It stays until the player moves on.
    pub beside_menu: Option<String>,
    /// Each with its age.
    pub over_match: Vec<(String, Duration)>,
}

impl Notices {
    pub(super) fn add(&mut self, message: String, is_in_match: bool) {
        debug!("said: {message}");
        if is_in_match {
            self.over_match.push((message, Duration::ZERO));
            self.over_match.drain(..self.over_match.len().saturating_sub(TICKER.1));
        } else {
            self.beside_menu = Some(message);
        }
    }
}

fn age(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    notices.over_match.iter_mut().for_each(|(_, age)| *age += time.delta());
    notices.over_match.retain(|(_, age)| *age < TICKER.0);
}
