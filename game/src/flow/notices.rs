//! Messages for the player, shown beside a menu or over a match.

use std::time::Duration;

use bevy::prelude::*;

/// How long a message stays over a match, or a remark anywhere.
const LIFETIME: Duration = Duration::from_secs(6);
const MOST_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, age);
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The message beside the menu, which stays until the next action or screen.
    pub beside_menu: Option<String>,
    /// The messages over the match, each with its age.
    pub over_match: Vec<(String, Duration)>,
    /// Messages that pass by themselves on any screen, each with its age.
    pub remarks: Vec<(String, Duration)>,
}

impl Notices {
    pub(super) fn add(&mut self, message: String, is_in_match: bool) {
        debug!("said: {message}");
        if is_in_match {
            push(&mut self.over_match, message);
        } else {
            self.beside_menu = Some(message);
        }
    }

    pub(super) fn remark(&mut self, message: String) {
        self.add(message.clone(), true);
        push(&mut self.remarks, message);
    }

    /// Takes back a message that is not true any more.
    pub(super) fn retract(&mut self, message: &str) {
        self.beside_menu.take_if(|shown| shown == message);
        self.over_match.retain(|(shown, _)| shown != message);
    }
}

fn push(list: &mut Vec<(String, Duration)>, message: String) {
    list.push((message, Duration::ZERO));
    list.drain(..list.len().saturating_sub(MOST_SHOWN));
}

fn age(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    let Notices { over_match, remarks, .. } = &mut *notices;
    for list in [over_match, remarks] {
        list.retain_mut(|(_, age)| {
            *age += time.delta();
            *age < LIFETIME
        });
    }
}
