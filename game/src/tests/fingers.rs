//! Touch, from the screen's events to the match.

use std::time::Duration;

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};
use bevy::prelude::*;
use coyote_core::{Action, Event};
use coyote_mechanics::Fx;
use tempfile::TempDir;

use super::Harness;
use crate::controls::Control;
use crate::controls::touch::{BUTTON_RADIUS, buttons};

const PHONES: [Vec2; 3] =
    [Vec2::new(390.0, 844.0), Vec2::new(844.0, 390.0), Vec2::new(320.0, 568.0)];

/// The second seat is the touch screen's.
fn duel_on(size: Vec2, config: &TempDir) -> Harness {
    let mut harness = Harness::new(config.path(), default());
    harness.app.world_mut().spawn(Window { resolution: size.as_uvec2().into(), ..default() });
    harness.start_duel();
    harness
}

pub(super) fn place_of(control: Control, size: Vec2) -> Vec2 {
    buttons(size).find(|(other, _)| *other == control).unwrap().1
}

impl Harness {
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.app.world_mut().write_message(TouchInput {
            id,
            phase,
            position,
            window: Entity::PLACEHOLDER,
            force: None,
        });
    }
}

#[test]
fn every_button_is_on_the_screen_clear_of_the_others_and_large_enough() {
    for size in PHONES {
        let all: Vec<_> = buttons(size).collect();
        for control in Control::ALL.into_iter().filter(|control| control.button().is_some()) {
            let (at, screen) = (place_of(control, size), Rect::from_corners(Vec2::ZERO, size));
            assert!(screen.inflate(-BUTTON_RADIUS.max(22.0)).contains(at));
            assert_eq!(
                all.iter()
                    .filter(|(_, other)| other.distance(at) < 2.0 * BUTTON_RADIUS.max(22.0))
                    .count(),
                1
            );
        }
    }
}

#[test]
fn the_pad_comes_with_the_first_touch_takes_three_fingers_and_goes_with_a_key() {
    for size in PHONES {
        let config = TempDir::new().unwrap();
        let mut harness = duel_on(size, &config);
        assert!(harness.shows("WASD"));
        let base = Vec2::new(60.0, size.y / 2.0);
        harness.touch(7, Started, base);
        harness.touch(7, Moved, base - Vec2::Y * 120.0);
        [Started, Ended]
            .into_iter()
            .for_each(|phase| harness.touch(3, phase, Vec2::new(9.0, base.y)));
        harness.touch(8, Started, place_of(Control::Jump, size) + 20.0);
        harness.frames(8);
        harness.touch(9, Started, place_of(Control::Light, size));
        harness.frames(2);
        let fighter = harness.view().fighters[1].clone();
        assert!(
            !fighter.grounded
                && fighter.velocity.z < -Fx::ONE
                && matches!(fighter.action, Action::Attack(_))
        );
        assert!(harness.shows("Special") && !harness.shows("WASD"));

        // The stick has followed the finger, so a short way back turns the fighter round.
        harness.touch(7, Moved, base - Vec2::Y * 40.0);
        harness.frames(50);
        assert!(harness.view().fighters[1].velocity.z > Fx::ONE);
        harness.tap_key(KeyCode::KeyW);
        assert!(!harness.shows("WASD"), "another player's keys must not take the pad away");
        harness.frame(Duration::from_secs(11));
        harness.tap_key(KeyCode::KeyW);
        assert!(harness.shows("WASD"));
    }
}

#[test]
fn taps_within_one_slow_frame_each_count_and_a_thumb_can_roll_to_the_next_button() {
    let (config, size) = (TempDir::new().unwrap(), PHONES[0]);
    let mut harness = duel_on(size, &config);
    for control in [Control::Jump, Control::Dodge] {
        [Started, Ended]
            .into_iter()
            .for_each(|phase| harness.touch(1, phase, place_of(control, size)));
    }
    harness.frame(Duration::from_millis(100));
    assert!(
        harness
            .display()
            .started()
            .any(|cue| matches!(cue.event, Event::Dodge { .. } | Event::Jump { .. }))
    );
    harness.frames(120);
    harness.touch(1, Started, place_of(Control::Grab, size));
    harness.touch(1, Moved, place_of(Control::Guard, size));
    harness.frames(90);
    assert_eq!(harness.view().fighters[1].action, Action::Guard);
    harness.touch(1, Ended, Vec2::ZERO);
    harness.frames(30);
    assert_eq!(harness.view().fighters[1].action, Action::Free);
}
