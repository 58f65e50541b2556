//! Rumbles the device of a player who is hit, and more lightly that of the attacker.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::Event;

use super::fresh_cues;
use crate::controls::{Controls, Rumble};
use crate::flow::{CurrentDisplay, Screen};
use crate::scene::SceneSet;
use crate::settings::Settings;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, send_rumble.in_set(SceneSet::Paint).run_if(in_state(Screen::Match)));
}

fn send_rumble(
    mut commands: Commands,
    display: Res<CurrentDisplay>,
    settings: Res<Settings>,
    mut controls: ResMut<Controls>,
) {
    // Each pulse is a seat, a strength and a duration in milliseconds.
    let pulses = fresh_cues(&display).filter(|_| settings.rumble).flat_map(|cue| match cue.event {
        Event::Hit(hit) if hit.outcome.hurts() => {
            vec![
                (hit.target, (0.4 + f32::from(hit.damage) / 30.0).min(1.0), 160),
                (hit.actor, 0.25, 70),
            ]
        }
        Event::HazardHit { target, .. } => vec![(target, 0.7, 200)],
        Event::Out { actor, .. } | Event::GuardBreak { actor, .. } => vec![(actor, 1.0, 400)],
        _ => Vec::new(),
    });
    for (seat, strength, milliseconds) in
        pulses.filter(|(seat, ..)| display.players[seat.index()].is_local)
    {
        let duration = Duration::from_millis(milliseconds);
        for device in controls.devices_of(seat) {
            commands.trigger(Rumble { device, strength, duration });
        }
    }
}
