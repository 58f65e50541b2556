//! What is drawn agrees with the rules, and does not pile up.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::Action;
use coyote_core::data::Volume;
use coyote_core::view::Timing;
use coyote_mechanics::Fx;
use coyote_mechanics::geometry::Capsule;
use tempfile::TempDir;

use super::Harness;
use crate::flow::Screen;
use crate::options::Options;
use crate::render::Model;
use crate::scene::fighter::{FighterModel, strike};
use crate::scene::fixed;

/// Whether `point` is inside `volume`, or within a centimetre of it.
fn is_inside(volume: Volume, point: Vec3) -> bool {
    let speck = Capsule::sphere(fixed(point), Fx::ratio(1, 100));
    match volume {
        Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape) => {
            shape.gap_to(&speck).touches()
        }
        Volume::Box(shape) => shape.gap_to(&speck).touches(),
        Volume::Area(area) => area.contains(speck.from).is_ok(),
    }
}

#[test]
fn on_every_active_frame_of_a_melee_move_the_drawn_weapon_lies_in_its_hitbox() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.terms.players = 4;
    let mut harness = Harness::new(config.path(), options);
    let mut unseen = std::collections::BTreeSet::new();
    for entrant in &harness.display().setup().rules().roster {
        for attack in &entrant.fighter.moves {
            let melee = attack
                .hits
                .iter()
                .flat_map(|group| &group.hitboxes)
                .filter(|hitbox| !matches!(hitbox.shape, coyote_core::data::Shape::Ray { .. }));
            let frames =
                melee.flat_map(|hitbox| hitbox.frames_in(attack).0..=hitbox.frames_in(attack).1);
            unseen.extend(frames.map(|frame| (attack.name.clone(), attack.startup + frame)));
        }
    }
    assert!(unseen.len() > 70);
    // Each frame ends just after a tick, so that it shows that tick's state.
    let tick = Duration::from_nanos(1_000_000_000 / 60);
    for _ in 0..60_000 {
        harness.frame(tick.mul_f32(1.0005 - harness.display().tick_offset));
        let (mut rigs, display) =
            (harness.app.world_mut().query::<(&FighterModel, &Transform)>(), harness.display());
        for (rig, transform) in
            rigs.iter(harness.app.world()).filter(|_| display.slow_motion.is_none())
        {
            let (fighter, data) =
                (&display.view.fighters[rig.seat.index()], display.setup().fighter(rig.seat));
            let Action::Attack(move_id) = fighter.action else { continue };
            let hitboxes =
                data[move_id].hits.iter().flat_map(|group| &group.hitboxes).zip(&fighter.hitboxes);
            for (hitbox, seen) in hitboxes.filter(|(_, seen)| {
                seen.timing == Timing::Live && !matches!(seen.volume, Volume::Ray(_))
            }) {
                for point in rig.drawn_striker(strike(data, &data[move_id], hitbox, 0.0).striker) {
                    assert!(
                        is_inside(seen.volume, transform.transform_point(point)),
                        "{} on frame {}",
                        data[move_id].name,
                        fighter.action_frame
                    );
                }
                unseen.remove(&(data[move_id].name.clone(), fighter.action_frame));
            }
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("the bots never showed {unseen:?}");
}

#[test]
fn entities_and_assets_stay_level_over_20_rematches() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.terms.round_frames = Some(600);
    let mut harness = Harness::new(config.path(), options);
    let mut play_until = |screen| {
        while harness.screen() != screen {
            harness.frame(Duration::from_millis(200));
        }
        harness.frames(3);
        let world = harness.app.world_mut();
        let counts = [
            world.query::<Entity>().iter(world).count(),
            world.query::<&Model>().iter(world).count(),
        ];
        (counts, world.resource::<Assets<Image>>().len())
    };
    let counts: Vec<_> =
        (0..21).map(|_| (play_until(Screen::Results), play_until(Screen::Match)).1).collect();
    assert!(counts[1].0.iter().all(|count| *count > 10));
    assert!(counts.iter().all(|(level, _)| *level == counts[1].0), "{counts:?}");
    // One image for each of 1, 2, 3, FIGHT!, KO!, TIME, REPLAY and RESULTS, when it is first shown,
    // and for each face and winner.
    assert!(counts.iter().all(|(_, images)| *images <= 12), "{counts:?}");
}
