//! Rumble, flashes, and quality that gives way.

use std::time::Duration;

use bevy::input::gamepad::GamepadRumbleRequest;
use bevy::prelude::*;
use coyote_bot::Level;
use coyote_core::{Event, Outcome};
use tempfile::TempDir;

use super::{Harness, launch};
use crate::controls::InputDevice;
use crate::flow::{self, LocalAction, PlayerKind, Preference};
use crate::menu::MenuAction;
use crate::options::{Options, Quality};
use crate::render::{Canvas, Vertex};

/// Plays until a bot has hit the first seat, whose player has jumped by gamepad. Another gamepad
/// lies idle.
fn first_hit(config: &TempDir, prepare: impl Fn(&mut Harness)) -> (Harness, Entity) {
    let mut harness = Harness::new(config.path(), default());
    let [_idle, pad] = [(); 2].map(|()| harness.plug_in());
    prepare(&mut harness);
    (harness.config().slots[0].player_kind, harness.config().slots[1].player_kind) =
        (PlayerKind::Human(InputDevice::Keyboard), PlayerKind::Bot(Level::Hard));
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.tap_button(pad, GamepadButton::South);
    harness.wait_until(Duration::from_millis(16), |harness| {
        harness
            .display()
            .started()
            .any(|cue| matches!(cue.event, Event::Hit(hit) if hit.outcome == Outcome::Hit))
    });
    (harness, pad)
}

#[test]
fn a_hit_shakes_the_gamepad_that_is_in_use_unless_that_is_off() {
    for is_on in [true, false] {
        let config = TempDir::new().unwrap();
        let (harness, pad) = first_hit(&config, |harness| harness.settings().rumble = is_on);
        let requests = harness.get::<Messages<GamepadRumbleRequest>>();
        let shaken = Vec::from_iter(
            requests.iter_current_update_messages().map(GamepadRumbleRequest::gamepad),
        );
        assert_eq!(shaken, Vec::from_iter(is_on.then_some(pad)));
    }
}

#[test]
fn without_flashes_a_hit_paints_far_less_light() {
    let config = TempDir::new().unwrap();
    let (mut harness, _) = first_hit(&config, |_| {});
    let [bright, calm] = [true, false].map(|flashes| {
        harness.settings().flashes = flashes;
        harness.frame(Duration::ZERO);
        let light = |corners: &[Vertex; 3]| {
            let LinearRgba { red, green, blue, alpha } = corners[0].colour;
            let triangle = Triangle3d { vertices: corners.map(|corner| corner.position) };
            triangle.area() * (red + green + blue) * alpha
        };
        harness.get::<Canvas>().0.as_chunks().0.iter().map(light).sum::<f32>()
    });
    assert!(bright > calm + 1.0, "{bright} against {calm}");
}

#[test]
fn quality_drops_for_slow_frames_but_not_for_a_stall_or_a_30_hertz_screen_or_once_it_is_chosen() {
    let after = |choices: usize, frames: &[(u64, usize)]| {
        let config = TempDir::new().unwrap();
        let mut harness = Harness::launch(launch(config.path(), Options::default()), |app| {
            _ = app.add_plugins(flow::watch_quality)
        });
        (0..choices).for_each(|_| harness.activate(MenuAction::Set(Preference::Quality)));
        harness.activate(MenuAction::Local(LocalAction::Start));
        for (milliseconds, count) in frames {
            (0..*count).for_each(|_| harness.frame(Duration::from_millis(*milliseconds)));
        }
        let stored = Harness::new(config.path(), default()).settings().quality();
        (harness.settings().quality(), harness.shows("Quality is now low"), stored)
    };
    assert_eq!(after(0, &[(70, 50)]), (Quality::Low, true, Quality::High));
    assert_eq!(after(0, &[(34, 100), (9000, 1), (34, 100)]), (Quality::High, false, Quality::High));
    assert_eq!(after(2, &[(70, 50)]), (Quality::High, false, Quality::High));
}
