//! How soon and how smoothly the picture follows a player.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::Seat;
use tempfile::TempDir;

use super::Harness;
use crate::scene::fighter::FighterModel;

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
