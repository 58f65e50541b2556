//! Lets a menu that nobody touches doze: the scene behind it stands still, and frames are rare.
//!
//! A match, a room and a connection test never doze, since others set their pace.

use std::time::Duration;

use bevy::input::gamepad::GamepadEvent;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::{UpdateMode, WinitSettings};

use super::online::Online;
use super::screen::{AdvanceSet, Screen};
use crate::platform::PlatformEvent;

const PATIENCE: Duration = Duration::from_secs(10);
/// The time between two frames of a dozing menu. A key, the mouse or a touch ends the wait at once.
const WAIT: Duration = Duration::from_millis(500);
/// The same with a gamepad. That is only polled, so a longer wait could miss a tap.
const GAMEPAD_WAIT: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.init_resource::<IdleTime>().add_message::<WindowEvent>().init_resource::<WinitSettings>();
    app.add_systems(Update, (count_idle_time, doze).chain().before(AdvanceSet));
    app.add_observer(|_: On<PlatformEvent>, mut idle: ResMut<IdleTime>| idle.0 = Duration::ZERO);
}

#[derive(Resource, Default)]
struct IdleTime(Duration);

fn count_idle_time(
    (screen, online): (Res<State<Screen>>, Option<Res<Online>>),
    (mut from_window, mut from_pads): (MessageReader<WindowEvent>, MessageReader<GamepadEvent>),
    time: Res<Time<Real>>,
    mut idle: ResMut<IdleTime>,
) {
    let is_touched = from_window.read().count() + from_pads.read().count() > 0;
    let is_busy = online.is_some() || matches!(**screen, Screen::Match | Screen::Doctor);
    idle.0 = if is_touched || is_busy { Duration::ZERO } else { idle.0 + time.delta() };
}

fn doze(
    idle: Res<IdleTime>,
    pads: Query<(), With<Gamepad>>,
    mut time: ResMut<Time<Virtual>>,
    mut pacing: ResMut<WinitSettings>,
) {
    let is_dozing = idle.0 > PATIENCE;
    if is_dozing != time.is_paused() {
        debug!("dozing: {is_dozing}");
        time.toggle();
    }
    *pacing = if is_dozing {
        let mode =
            UpdateMode::reactive_low_power(if pads.is_empty() { WAIT } else { GAMEPAD_WAIT });
        WinitSettings { focused_mode: mode, unfocused_mode: mode }
    } else {
        WinitSettings::game()
    };
}
