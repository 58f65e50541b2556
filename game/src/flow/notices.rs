//! Messages for the player, shown beside a menu or over a match.

use std::time::Duration;

use bevy::prelude::*;

/// How long a message stays over a match.
const LIFETIME: Duration = Duration::from_secs(6);
const MAX_OVER_MATCH: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, age);
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The message beside the menu, which stays until the next action or screen.
    pub beside_menu: Option<String>,
    /// The messages over the match, each with its age.
    pub over_match: Vec<(String, Duration)>,
}

impl Notices {
    pub(super) fn add(&mut self, message: String, is_in_match: bool) {
        debug!("said: {message}");
        if is_in_match {
            self.over_match.push((message, Duration::ZERO));
            self.over_match.drain(..self.over_match.len().saturating_sub(MAX_OVER_MATCH));
        } else {
            self.beside_menu = Some(message);
        }
    }
}

fn age(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    for (_, age) in &mut notices.over_match {
        *age += time.delta();
    }
    notices.over_match.retain(|(_, age)| *age < LIFETIME);
}
