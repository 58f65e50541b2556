//! The lab's overlay: the shapes that the rules tested, and the ghosts of corrected positions.

use bevy::prelude::*;
use coyote_core::data::Volume;
use coyote_core::view::Timing;
use coyote_core::{Probe, ProbeShape};
use coyote_lab::{Ghost, Outline};
use coyote_mechanics::Touch;
use coyote_mechanics::geometry::Area;

use super::paint::Painter;
use super::pen::{Ink, Pen};
use super::threats::fan;
use super::{SharedCamera, Step, point};
use crate::flow::{Lagged, OnShow};
use crate::show::{Show, TRAIL_FRAMES};
use crate::theme::{AMBER, CREAM, DIM, ICE, SIDES};

const HURTBOX: Color = Color::srgb_u8(0x3c, 0xff, 0xd0);
const LIVE: Color = Color::srgb_u8(0xff, 0x2e, 0x4e);
const CLEAR: Color = Color::srgb_u8(0xb6, 0xff, 0x3c);
const BLOCKED: Color = Color::srgb_u8(0xff, 0x7a, 0xff);

/// What each colour stands for.
pub const LEGEND: [(&str, Color); 8] = [
    ("body", CREAM),
    ("hurtbox", HURTBOX),
    ("coming", AMBER),
    ("active", LIVE),
    ("spent", DIM),
    ("clear", CLEAR),
    ("blocked", BLOCKED),
    ("shield", ICE),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Step::Paint));
}

fn paint(
    (show, lagged): (Res<OnShow>, Option<Single<&Lagged>>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut painter: ResMut<Painter>,
) {
    let (show, pen) = (&show.0, &mut Pen { painter: &mut painter, camera: *camera });
    lagged.iter().flat_map(|lagged| lagged.ghosts()).for_each(|ghost| haunt(pen, ghost, show));
    let Some(overlay) = show.insight.overlay() else { return };
    for (age, probe) in show.insight.trail() {
        // A blade's slices add up to its path. Anything else would only be drawn over itself.
        let is_repeated = |(later, other): (u32, &Probe)| {
            later < age && other.actor == probe.actor && is_alike(other, probe)
        };
        if matches!(probe.shape, ProbeShape::Sweep { .. } | ProbeShape::Flight(_))
            || !show.insight.trail().any(is_repeated)
        {
            test(pen, &probe.shape, 1.0 - age as f32 / (TRAIL_FRAMES + 1) as f32, show);
        }
    }
    overlay
        .probes
        .iter()
        .filter(|probe| probe.move_id.is_none())
        .for_each(|probe| test(pen, &probe.shape, 1.0, show));
    overlay.fighters.iter().for_each(|outline| fighter(pen, outline));
}

fn is_alike(one: &Probe, other: &Probe) -> bool {
    one.move_id == other.move_id
        && std::mem::discriminant(&one.shape) == std::mem::discriminant(&other.shape)
}

fn fighter(pen: &mut Pen, outline: &Outline) {
    pen.capsule(&outline.body, Ink(CREAM.with_alpha(0.8), 1.0), 0.0);
    let hurtbox =
        if outline.invulnerable { Ink(DIM.with_alpha(0.6), 1.0) } else { Ink(HURTBOX, 2.0) };
    outline.hurtboxes.iter().for_each(|shape| pen.capsule(shape, hurtbox, 0.05));
    outline.shield.iter().for_each(|shield| pen.capsule(shield, Ink(ICE, 2.0), 0.2));
    for hitbox in &outline.hitboxes {
        match hitbox.timing {
            Timing::Coming => pen.volume(&hitbox.volume, Ink(AMBER, 1.5), 0.0),
            Timing::Live => pen.volume(&hitbox.volume, Ink(LIVE, 3.0), 0.08),
            Timing::Spent => pen.volume(&hitbox.volume, Ink(DIM.with_alpha(0.7), 1.0), 0.0),
        }
    }
}

fn test(pen: &mut Pen, shape: &ProbeShape, strength: f32, show: &Show) {
    let ink = |colour: Color, width| Ink(colour.with_alpha(strength), width);
    match *shape {
        ProbeShape::Volume(Volume::Area(area)) | ProbeShape::Zone(area) => {
            blast(pen, &area, strength, show)
        }
        ProbeShape::Volume(volume) => pen.volume(&volume, ink(LIVE, 2.0), 0.05),
        ProbeShape::Flight(path) => pen.capsule(&path, ink(LIVE, 1.5), 0.2),
        ProbeShape::Sweep { from, to, .. } => {
            let corners = [from.from, from.to, to.to, to.from].map(point);
            pen.fill(corners, LIVE.with_alpha(0.2 * strength));
            pen.line(corners[1], corners[2], ink(LIVE, 3.0));
            pen.line(corners[0], corners[1], Ink(LIVE.with_alpha(0.4 * strength), 1.0));
        }
        ProbeShape::Ray { whole, blocked, .. } => ray(
            pen,
            [whole.from, whole.to].map(point),
            blocked,
            [ink(LIVE, 3.0), ink(BLOCKED, 3.0)],
        ),
        ProbeShape::Sight { from, to, blocked, .. } => {
            let colour = if blocked.is_some() { BLOCKED } else { CLEAR };
            ray(pen, [from, to].map(point), blocked, [ink(colour, 2.5), ink(BLOCKED, 3.0)]);
        }
        ProbeShape::Ground { from, to, found, .. } => {
            let (ink, end) =
                (ink(if found.is_some() { CLEAR } else { CREAM }, 2.0), point(found.unwrap_or(to)));
            pen.line(point(from), point(to), ink);
            pen.line(end - Vec3::X * 0.15, end + Vec3::X * 0.15, ink);
        }
    }
}

/// Its outline, filled as far as walls let it reach.
fn blast(pen: &mut Pen, area: &Area, strength: f32, show: &Show) {
    let origin = point(area.origin);
    for pair in fan(area, origin.y - 0.7, &show.live_arena()).ends.windows(2) {
        let [a, b] = [pair[0], pair[1]].map(|end| end.with_y(origin.y));
        pen.fill([origin, a, b, b], LIVE.with_alpha(0.35 * strength));
    }
    pen.area(area, Ink(LIVE.with_alpha(strength), 2.0));
}

/// A line up to where it was blocked, a cross there, and dashes for the rest.
fn ray(pen: &mut Pen, [from, to]: [Vec3; 2], blocked: Option<Touch>, [line, mark]: [Ink; 2]) {
    let stop = blocked.map(|touch| point(touch.point));
    pen.line(from, stop.unwrap_or(to), line);
    let Some(stop) = stop else { return };
    pen.cross(stop, mark);
    let dashes = (stop.distance(to) / 0.3).ceil().min(40.0);
    for dash in (0..dashes as u8).map(f32::from) {
        pen.line(
            stop.lerp(to, (dash + 0.5) / dashes),
            stop.lerp(to, (dash + 1.0) / dashes),
            Ink(mark.0, 1.5),
        );
    }
}

fn haunt(pen: &mut Pen, ghost: &Ghost, show: &Show) {
    let ink = Ink(CREAM.mix(&SIDES[show.side(ghost.seat)], 0.5).with_alpha(0.8 * ghost.life), 1.5);
    pen.capsule(&show.setup().fighter(ghost.seat).body.at(ghost.predicted), ink, 0.15);
    pen.line(point(ghost.predicted), point(ghost.corrected), Ink(ink.0, 3.0));
}
