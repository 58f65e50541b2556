//! Rules I2 and I4, from device events to the match.

use std::time::Duration;

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_content::Content;
use coyote_core::{Action, Button, Event, Input, MatchSetup};
use coyote_mechanics::Fx;
use coyote_rollback::{Match, MatchId, Owner, PeerId, Simulation, Tick};
use tempfile::TempDir;

use super::Harness;
use crate::controls::{Control, Controls, InputDevice};
use crate::flow::{LocalAction, PlayerKind, Screen};
use crate::menu::MenuAction;

#[test]
fn i2_a_5_ms_tap_counts_exactly_once_at_any_display_rate() {
    let config = TempDir::new().unwrap();
    for hertz in [30, 60, 144, 240] {
        let (mut harness, frame) =
            (Harness::new(config.path(), default()), Duration::from_secs(1) / hertz);
        harness.start_duel();
        // Each tap falls elsewhere between frames and ticks, and each dodge is over before the
        // next.
        let taps = (1..=20).map(|tap| Duration::from_micros(tap * 801_700));
        let mut changes =
            taps.flat_map(|at| [(at, true), (at + Duration::from_millis(5), false)]).peekable();
        let mut dodges = 0;
        for now in (1..=17 * hertz).map(|count| frame * count) {
            while let Some((_, down)) = changes.next_if(|(at, _)| *at <= now) {
                harness.key(KeyCode::KeyE, down, None);
            }
            harness.frame(frame);
            dodges += harness
                .display()
                .started()
                .filter(|cue| matches!(cue.event, Event::Dodge { .. }))
                .count();
        }
        assert_eq!(dodges, 20, "at {hertz} Hz");
    }
}

/// Two real peers, of which the first is played through `controls`.
struct Link {
    peers: [Match; 2],
    controls: Controls,
    /// The first peer's packets, which take four ticks to arrive.
    late: std::collections::VecDeque<Vec<(PeerId, Vec<u8>)>>,
}

impl Link {
    fn new() -> Self {
        let simulation = Simulation::new(
            MatchSetup::new(Content::stock().rules("canyon", ["duelist"; 2]).unwrap()).unwrap(),
        );
        let owners =
            [[Owner::Local, Owner::Remote(PeerId(1))], [Owner::Remote(PeerId(0)), Owner::Local]];
        let peers = owners.map(|owners| {
            Match::online(simulation.clone(), &owners, MatchId(1))
                .unwrap()
                .ending_at(Some(u32::MAX))
        });
        let mut link = Self { peers, controls: Controls::default(), late: Default::default() };
        // Both start together, so the second has to predict.
        link.run(2, true);
        link.late.resize(4, Vec::new());
        link
    }

    /// Ticks the first peer, and the second too if it is `awake`.
    fn tick(&mut self, awake: bool) -> Tick {
        let [first, second] = &mut self.peers;
        let tick = first.tick(|seat, _| self.controls.sample(seat, InputDevice::all())).unwrap();
        self.late.push_back(first.take_packets());
        self.late
            .pop_front()
            .iter()
            .flatten()
            .for_each(|(_, packet)| assert!(second.receive(PeerId(0), packet)));
        if awake {
            second.tick(|_, _| Input::default()).unwrap();
            second
                .take_packets()
                .iter()
                .for_each(|(_, packet)| assert!(first.receive(PeerId(1), packet)));
        }
        tick
    }

    fn run(&mut self, ticks: u32, awake: bool) -> Tick {
        (0..ticks).map(|_| self.tick(awake)).last().unwrap()
    }
}

#[test]
fn i2_taps_during_a_stall_each_count_once() {
    for taps in [1, 2] {
        let mut link = Link::new();
        link.run(80, true);
        assert_eq!(link.run(30, false), Tick::Stalled);
        for down in [true, false].repeat(taps) {
            link.controls.set(InputDevice::Keyboard, Control::Jump, down);
            link.run(3, false);
        }
        link.run(80, true);
        let held: Vec<_> = link.peers[1]
            .take_final_frames()
            .iter()
            .map(|frame| frame.inputs[0].holds(Button::Jump))
            .collect();
        assert_eq!(held.windows(2).filter(|pair| *pair == [false, true]).count(), taps);
    }
}

#[test]
fn i4_a_resting_or_steadily_held_noisy_stick_causes_no_rollbacks() {
    let (mut link, mut rng) = (Link::new(), fastrand::Rng::with_seed(1));
    // At rest, and right on the edges of the dead zone, of walking and of a direction's step.
    let edge = Vec2::from_angle(7.5_f32.to_radians());
    for held in
        [Vec2::ZERO, Vec2::X * 0.3, Vec2::NEG_X * 0.7, edge, edge * 0.5, Vec2::NEG_ONE.normalize()]
    {
        let mut rollbacks_after = |ticks| {
            for _ in 0..ticks {
                link.controls.tilt(
                    InputDevice::Pad(0),
                    held + (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 0.08,
                );
                link.tick(true);
            }
            link.peers[1].summary().rollbacks
        };
        let before = rollbacks_after(0);
        let settled = rollbacks_after(90);
        assert_eq!(
            (rollbacks_after(200), settled > before),
            (settled, held != Vec2::ZERO),
            "held at {held}"
        );
    }
}

#[test]
fn keys_steer_relative_to_the_screen_and_losing_focus_releases_everything() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    let pad = harness.plug_in();
    harness.key(KeyCode::KeyW, true, None);
    harness.button(pad, GamepadButton::DPadRight, true);
    harness.frames(6);
    let velocity = harness.view().fighters[0].velocity;
    // The seed decides who starts where, and backing away from the foe is slower.
    assert!(velocity.x > Fx::int(3) && velocity.z < -Fx::int(3), "{velocity:?}");
    harness.key(KeyCode::ShiftRight, true, None);
    harness.frames(2);
    assert_eq!(harness.view().fighters[0].action, Action::Guard);

    harness
        .app
        .world_mut()
        .write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    harness.frames(1);
    harness.activate(MenuAction::Open(Screen::Match));
    harness.frames(8);
    let fighter = &harness.view().fighters[0];
    assert_eq!((fighter.action, fighter.velocity), (Action::Free, coyote_mechanics::Vec3::ZERO));
}

#[test]
fn four_local_players_have_a_gamepad_each_and_one_can_be_plugged_in_again() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let pads = [(); 4].map(|()| harness.plug_in());
    for (index, slot) in harness.config().slots.iter_mut().enumerate() {
        slot.player_kind = PlayerKind::Human(InputDevice::Pad(index));
    }
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.frames(185);
    let guards = |harness: &mut Harness| {
        harness.frames(3);
        harness
            .view()
            .fighters
            .iter()
            .map(|fighter| fighter.action == Action::Guard)
            .collect::<Vec<_>>()
    };
    harness.button(pads[1], GamepadButton::LeftTrigger, true);
    harness.button(pads[3], GamepadButton::LeftTrigger, true);
    assert_eq!(guards(&mut harness), [false, true, false, true]);
    harness.connect(pads[1], GamepadConnection::Disconnected);
    let spare = harness.plug_in();
    harness.activate(MenuAction::Open(Screen::Match));
    assert_eq!(guards(&mut harness), [false, false, false, true]);
    harness.button(spare, GamepadButton::LeftTrigger, true);
    assert_eq!(guards(&mut harness), [false, true, false, true]);
}

#[test]
fn the_press_that_closes_a_menu_does_nothing_in_the_fight() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    let pad = harness.plug_in();
    for button in [None, Some(GamepadButton::South), Some(GamepadButton::East)] {
        let hold = |harness: &mut Harness, down| {
            match button {
                Some(button) => harness.button(pad, button, down),
                None => harness.key(KeyCode::Space, down, None),
            }
            harness.frames(4);
            let fighter = &harness.view().fighters[0];
            fighter.grounded && fighter.action == Action::Free
        };
        harness.tap_key(KeyCode::Escape);
        assert!(hold(&mut harness, true) && hold(&mut harness, false), "{button:?}");
        assert!(!hold(&mut harness, true), "the next press of {button:?} is the fight's");
        hold(&mut harness, false);
        harness.frames(90);
    }
}

#[test]
fn a_guard_lasts_until_both_shift_keys_are_up() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    let (left, right) = (KeyCode::ShiftLeft, KeyCode::ShiftRight);
    let guards = [(left, true), (right, true), (left, false), (right, false)].map(|(key, down)| {
        harness.key(key, down, None);
        harness.frames(3);
        harness.view().fighters[0].action == Action::Guard
    });
    assert_eq!(guards, [true, true, !cfg!(windows), false]);
}

#[test]
fn settings_from_before_grab_keep_their_keys_and_leave_it_one_that_works() {
    for (stored, grab) in [("{}", KeyCode::KeyI), (r#"{"light": "KeyI"}"#, KeyCode::KeyJ)] {
        let config = TempDir::new().unwrap();
        let settings = format!(r#"{{"format": 1, "bindings": {{"keyboard": {stored}}}}}"#);
        std::fs::write(config.path().join(crate::settings::FILE), settings).unwrap();
        let mut harness = Harness::new(config.path(), super::lab::training());
        harness.tap_key(grab);
        let duelist = harness.display().setup().fighter(coyote_core::Seat::ALL[0]);
        assert_eq!(
            harness.view().fighters[0].action,
            coyote_core::Action::Attack(duelist.find_move("trip").unwrap())
        );
    }
}
