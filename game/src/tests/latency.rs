//! How soon and how smoothly the picture follows a player.

use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use coyote_core::Seat;
use tempfile::TempDir;

use super::{Harness, launch};
use crate::flow::{self, AdvanceSet, CurrentDisplay, Paused, Screen};
use crate::options::Options;
use crate::scene::fighter::FighterModel;
use crate::scene::{SceneSet, SceneState, point};

const REFRESH_RATES: [u32; 5] = [30, 60, 75, 144, 240];

impl Harness {
    /// Runs a render frame, and gives where it draws the first fighter.
    fn drawn_feet(&mut self, hertz: u32) -> Vec3 {
        self.frame(Duration::from_secs(1) / hertz);
        let mut models = self.app.world_mut().query::<(&FighterModel, &Transform)>();
        let first = models.iter(self.app.world()).find(|(model, _)| model.seat == Seat::ALL[0]);
        first.expect("a match is on the screen").1.translation
    }
}

fn duel(config: &TempDir) -> Harness {
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    harness.frames(30);
    harness
}

#[test]
fn a_jump_shows_in_the_next_frame_at_any_refresh_rate_and_never_sinks_into_the_floor() {
    let config = TempDir::new().unwrap();
    for hertz in REFRESH_RATES {
        let mut harness = duel(&config);
        for _ in 0..5 {
            // Each press falls elsewhere between two ticks.
            harness.frame(Duration::from_micros(3100));
            let floor = harness.drawn_feet(hertz).y;
            harness.key(KeyCode::Space, true, None);
            assert!(harness.drawn_feet(hertz).y > floor + 0.01, "at {hertz} Hz");
            harness.key(KeyCode::Space, false, None);
            let heights = (0..hertz).map(|_| harness.drawn_feet(hertz).y);
            let lowest = heights.reduce(f32::min).unwrap();
            assert!((lowest - floor).abs() < 0.001, "{lowest} at {hertz} Hz");
        }
    }
}

#[test]
fn only_an_untouched_menu_dozes_and_its_backdrop_then_stands_still() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::launch(launch(config.path(), default()), |app| {
        app.add_plugins(flow::doze_when_idle);
    });
    // Whether the scene still moves after `seconds` more.
    let moves_after = |harness: &mut Harness, seconds: u32| {
        (0..5 * seconds).for_each(|_| harness.frame(Duration::from_millis(200)));
        let before = (harness.view().frame, harness.drawn_feet(60));
        harness.frames(10);
        let is_moving = (harness.view().frame, harness.drawn_feet(60)) != before;
        let pacing = harness.get::<WinitSettings>().focused_mode;
        assert_eq!(is_moving, pacing == UpdateMode::Continuous);
        is_moving
    };
    let pad = harness.plug_in();
    assert!(moves_after(&mut harness, 9));
    assert!(!moves_after(&mut harness, 2));
    harness.tap_button(pad, GamepadButton::DPadDown);
    assert!(moves_after(&mut harness, 0));
    harness.start_duel();
    assert!(moves_after(&mut harness, 12));

    harness.tap_button(pad, GamepadButton::Start);
    assert!(!moves_after(&mut harness, 11));
    let paused_at = harness.view().frame;
    harness.button(pad, GamepadButton::Start, true);
    harness.frame(Duration::from_millis(500));
    assert_eq!((harness.screen(), harness.view().frame), (Screen::Match, paused_at));
}

#[test]
fn a_rollback_that_moves_a_shot_or_an_item_is_eased_away_as_a_fighters_is() {
    let config = TempDir::new().unwrap();
    let mut options = Options { bot: true, fighter: Some("ranger".into()), ..default() };
    options.terms.players = 4;
    options.ask_for(None, true, false);
    let mut harness = Harness::new(config.path(), options);
    let tick = Duration::from_secs(1) / 60;
    harness.wait_until(tick, |it| !it.view().shots.is_empty() && !it.view().items.is_empty());
    harness.app.insert_resource(Paused(true));
    let moved = coyote_mechanics::Vec3::X * coyote_mechanics::Fx::HALF;
    let correct_everything = move |mut display: ResMut<CurrentDisplay>| {
        display.corrections = display.objects.iter().map(|id| (*id, moved)).collect();
    };
    let once = correct_everything.after(AdvanceSet).before(SceneSet::Reset).run_if(run_once);
    harness.app.add_systems(Update, once);
    let mut errors_after = |frames| {
        harness.frames(frames);
        let (drawn, view) = (harness.get::<SceneState>(), harness.view());
        [
            drawn.shots[0].position - view.shots[0].position,
            drawn.items[0].position - view.items[0].position,
        ]
        .map(|error| point(error).x)
    };
    assert!(errors_after(1).iter().all(|error| (-0.5..-0.35).contains(error)));
    assert!(errors_after(20).iter().all(|error| error.abs() < 0.01));
}

#[test]
fn a_steady_run_covers_the_same_ground_in_every_frame() {
    let config = TempDir::new().unwrap();
    for hertz in REFRESH_RATES {
        let mut harness = duel(&config);
        harness.key(KeyCode::KeyD, true, None);
        harness.frames(15);
        let places: Vec<_> = (0..=hertz / 5).map(|_| harness.drawn_feet(hertz)).collect();
        let strides: Vec<_> = places.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        let is_even = strides.iter().all(|stride| (stride / strides[0] - 1.0).abs() < 0.01);
        assert!(is_even && strides[0] * hertz as f32 > 3.0, "{strides:?} at {hertz} Hz");
    }
}
