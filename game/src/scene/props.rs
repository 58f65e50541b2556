//! Stands a place's props on an arena's solids. Each becomes part of its solid's mesh, and fades
//! with it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::ArenaLook;
use coyote_core::data::{Arena, Solid};
use fastrand::Rng;

use super::point;
use super::sculpt::{Sculpt, turn_of};
use super::solids::{Face, faces, is_ground, middle_of, sides_of};

/// How far in from an edge a prop stands.
const INSET: f32 = 0.3;
/// A prop is left out after this many spots that turned out to be covered.
const TRIES: usize = 8;

/// How far `at` is from the box around a solid.
fn distance(solid: &Solid, at: Vec3) -> f32 {
    let local = turn_of(point(solid.degrees())).inverse() * (at - point(solid.center()));
    (local.abs() - point(solid.size()) / 2.0).max(Vec3::ZERO).length()
}

/// `sculpts` are those of the arena's still solids. A borrowed place has nothing at exact spots.
pub fn stand(sculpts: &mut [Sculpt], arena: &Arena, place: &ArenaLook, is_borrowed: bool) {
    let grounds = arena
        .solids
        .iter()
        .enumerate()
        .flat_map(|(index, solid)| faces(solid).into_iter().map(move |face| (index, face)));
    let grounds: Vec<(usize, Face)> = grounds.filter(|(_, face)| is_ground(face)).collect();
    // Each side, with the triangle between it and the middle.
    let wedges = grounds.iter().flat_map(|(index, face)| {
        sides_of(face).map(|(from, to)| (*index, [from, to, middle_of(face)]))
    });
    let is_open = |own: usize, at: Vec3| {
        let others = arena
            .solids
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != own)
            .map(|(_, solid)| solid);
        let hazards = arena.hazards.iter().map(|hazard| &hazard.area);
        others.chain(hazards).all(|solid| distance(solid, at + Vec3::Y * 0.2) > 0.15)
    };
    // A rim that is too narrow has no room for anything.
    let has_room =
        |[from, to, middle]: &[Vec3; 3]| from.midpoint(*to).distance(*middle) > 2.5 * INSET;
    let wedges: Vec<_> =
        wedges.filter(|(own, wedge)| has_room(wedge) && is_open(*own, middle_of(wedge))).collect();
    let (rng, length) = (&mut Rng::with_seed(3), |[from, to, _]: &[Vec3; 3]| from.distance(*to));
    let total: f32 = wedges.iter().map(|(_, wedge)| length(wedge)).sum();
    let spot = |rng: &mut Rng, is_on_edge: bool| {
        let mut left = rng.f32() * total;
        let (own, [from, to, middle]) = *wedges.iter().find(|(_, wedge)| {
            left -= length(wedge);
            left <= 0.0
        })?;
        let at = from.lerp(to, rng.f32()).move_towards(middle, INSET + 0.25 * rng.f32());
        Some((own, if is_on_edge { at } else { middle.lerp(at, rng.f32().sqrt()) }))
            .filter(|(own, at)| is_open(*own, *at))
    };
    for prop in &place.props {
        for at in prop.at.iter().filter(|_| !is_borrowed).copied().map(Vec3::from) {
            let owners =
                sculpts.iter_mut().zip(arena.solids.iter().map(|solid| distance(solid, at)));
            if let Some((owner, _)) = owners.min_by(|one, other| one.1.total_cmp(&other.1)) {
                owner.add_prop(&prop.parts, Transform::from_translation(at));
            }
        }
        for is_on_edge in (0..prop.on_ground).map(|_| false).chain((0..prop.on_edges).map(|_| true))
        {
            if let Some((own, at)) = (0..TRIES).find_map(|_| spot(rng, is_on_edge)) {
                sculpts[own].add_prop(&prop.parts, askew(at, 1.0, rng));
            }
        }
    }
}

/// At `at`, turned anyhow, and of about this `size`.
pub fn askew(at: Vec3, size: f32, rng: &mut Rng) -> Transform {
    let (rotation, scale) =
        (Quat::from_rotation_y(rng.f32() * TAU), Vec3::splat(size * (0.75 + 0.5 * rng.f32())));
    Transform { translation: at, rotation, scale }
}
