//! The lab's overlay: the shapes that the rules tested, and the ghosts of corrected positions.

use bevy::prelude::*;
use coyote_core::data::Volume;
use coyote_core::view::Timing;
use coyote_core::{Probe, ProbeShape};
use coyote_lab::{FighterShapes, Ghost};
use coyote_mechanics::Touch;
use coyote_mechanics::geometry::Area;

use super::attacks::area_footprint;
use super::paint::Painter;
use super::wireframe::{Stroke, Wireframe};
use super::{SceneSet, SharedCamera, point};
use crate::display::{MatchDisplay, TRAIL_FRAMES};
use crate::flow::{CurrentDisplay, PracticeMatch};
use crate::theme::{AMBER, CREAM, DIM, ICE, SIDES};

const HURTBOX: Color = Color::srgb_u8(0x3c, 0xff, 0xd0);
const ACTIVE: Color = Color::srgb_u8(0xff, 0x2e, 0x4e);
const CLEAR: Color = Color::srgb_u8(0xb6, 0xff, 0x3c);
const BLOCKED: Color = Color::srgb_u8(0xff, 0x7a, 0xff);

/// The label of each colour in the overlay.
pub const LEGEND: [(&str, Color); 8] = [
    ("body", CREAM),
    ("hurtbox", HURTBOX),
    ("coming", AMBER),
    ("active", ACTIVE),
    ("spent", DIM),
    ("clear", CLEAR),
    ("blocked", BLOCKED),
    ("shield", ICE),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(SceneSet::Paint));
}

fn paint(
    (display, practice): (Res<CurrentDisplay>, Option<Single<&PracticeMatch>>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut painter: ResMut<Painter>,
) {
    let display = &display.0;
    let wireframe = &mut Wireframe { painter: &mut painter, camera: *camera };
    if let Some(practice) = practice {
        for ghost in practice.ghosts() {
            draw_ghost(wireframe, ghost, display);
        }
    }
    let Some(overlay) = display.overlay.visible() else { return };
    for (age, probe) in display.overlay.trail() {
        // The slices of a sweep or a flight add up to its path. Any other repeated probe would only
        // be drawn over itself.
        let is_repeated = |(other_age, other): (u32, &Probe)| {
            other_age < age && other.actor == probe.actor && is_same_kind(other, probe)
        };
        if matches!(probe.shape, ProbeShape::Sweep { .. } | ProbeShape::Flight(_))
            || !display.overlay.trail().any(is_repeated)
        {
            draw_probe(
                wireframe,
                &probe.shape,
                1.0 - age as f32 / (TRAIL_FRAMES + 1) as f32,
                display,
            );
        }
    }
    for probe in overlay.probes.iter().filter(|probe| probe.move_id.is_none()) {
        draw_probe(wireframe, &probe.shape, 1.0, display);
    }
    for outline in &overlay.fighters {
        draw_fighter(wireframe, outline);
    }
}

/// Whether two probes come from the same move and have the same kind of shape.
fn is_same_kind(one: &Probe, other: &Probe) -> bool {
    one.move_id == other.move_id
        && std::mem::discriminant(&one.shape) == std::mem::discriminant(&other.shape)
}

fn draw_fighter(wireframe: &mut Wireframe, outline: &FighterShapes) {
    wireframe.capsule(&outline.body, Stroke::new(CREAM.with_alpha(0.8), 1.0), 0.0);
    let hurtbox = if outline.invulnerable {
        Stroke::new(DIM.with_alpha(0.6), 1.0)
    } else {
        Stroke::new(HURTBOX, 2.0)
    };
    for shape in &outline.hurtboxes {
        wireframe.capsule(shape, hurtbox, 0.05);
    }
    if let Some(shield) = &outline.shield {
        wireframe.capsule(shield, Stroke::new(ICE, 2.0), 0.2);
    }
    for hitbox in &outline.hitboxes {
        match hitbox.timing {
            Timing::Coming => wireframe.volume(&hitbox.volume, Stroke::new(AMBER, 1.5), 0.0),
            Timing::Live => wireframe.volume(&hitbox.volume, Stroke::new(ACTIVE, 3.0), 0.08),
            Timing::Spent => {
                wireframe.volume(&hitbox.volume, Stroke::new(DIM.with_alpha(0.7), 1.0), 0.0)
            }
        }
    }
}

/// Draws a shape that the rules tested.
fn draw_probe(wireframe: &mut Wireframe, shape: &ProbeShape, opacity: f32, display: &MatchDisplay) {
    let stroke = |colour: Color, width| Stroke::new(colour.with_alpha(opacity), width);
    match *shape {
        ProbeShape::Volume(Volume::Area(area)) | ProbeShape::Zone(area) => {
            draw_area(wireframe, &area, opacity, display)
        }
        ProbeShape::Volume(volume) => wireframe.volume(&volume, stroke(ACTIVE, 2.0), 0.05),
        ProbeShape::Flight(path) => wireframe.capsule(&path, stroke(ACTIVE, 1.5), 0.2),
        ProbeShape::Sweep { from, to, .. } => {
            let corners = [from.from, from.to, to.to, to.from].map(point);
            wireframe.fill(corners, ACTIVE.with_alpha(0.2 * opacity));
            wireframe.line(corners[1], corners[2], stroke(ACTIVE, 3.0));
            wireframe.line(
                corners[0],
                corners[1],
                Stroke::new(ACTIVE.with_alpha(0.4 * opacity), 1.0),
            );
        }
        ProbeShape::Ray { whole, blocked, .. } => draw_ray(
            wireframe,
            [whole.from, whole.to].map(point),
            blocked,
            [stroke(ACTIVE, 3.0), stroke(BLOCKED, 3.0)],
        ),
        ProbeShape::Sight { from, to, blocked, .. } => {
            let colour = if blocked.is_some() { BLOCKED } else { CLEAR };
            draw_ray(
                wireframe,
                [from, to].map(point),
                blocked,
                [stroke(colour, 2.5), stroke(BLOCKED, 3.0)],
            );
        }
        ProbeShape::Ground { from, to, found, .. } => {
            let stroke = stroke(if found.is_some() { CLEAR } else { CREAM }, 2.0);
            let end = point(found.unwrap_or(to));
            wireframe.line(point(from), point(to), stroke);
            wireframe.line(end - Vec3::X * 0.15, end + Vec3::X * 0.15, stroke);
        }
    }
}

/// Outlines an area, and fills it as far as walls let it reach.
fn draw_area(wireframe: &mut Wireframe, area: &Area, opacity: f32, display: &MatchDisplay) {
    let origin = point(area.origin);
    for pair in area_footprint(area, origin.y - 0.7, &display.live_arena()).ends.windows(2) {
        let [a, b] = [pair[0], pair[1]].map(|end| end.with_y(origin.y));
        wireframe.fill([origin, a, b, b], ACTIVE.with_alpha(0.35 * opacity));
    }
    wireframe.area(area, Stroke::new(ACTIVE.with_alpha(opacity), 2.0));
}

/// Draws a ray: a line up to where it was blocked, a cross there, and dashes for the rest.
fn draw_ray(
    wireframe: &mut Wireframe,
    [from, to]: [Vec3; 2],
    blocked: Option<Touch>,
    [line_stroke, blocked_stroke]: [Stroke; 2],
) {
    let hit_point = blocked.map(|hit| point(hit.point));
    wireframe.line(from, hit_point.unwrap_or(to), line_stroke);
    let Some(hit_point) = hit_point else { return };
    wireframe.cross(hit_point, blocked_stroke);
    let dashes = (hit_point.distance(to) / 0.3).ceil().min(40.0);
    for dash in (0..dashes as u8).map(f32::from) {
        wireframe.line(
            hit_point.lerp(to, (dash + 0.5) / dashes),
            hit_point.lerp(to, (dash + 1.0) / dashes),
            Stroke::new(blocked_stroke.colour, 1.5),
        );
    }
}

/// Draws where a fighter was predicted to be, and a line to where a rollback put it.
fn draw_ghost(wireframe: &mut Wireframe, ghost: &Ghost, display: &MatchDisplay) {
    let stroke = Stroke::new(
        CREAM.mix(&SIDES[display.side(ghost.seat)], 0.5).with_alpha(0.8 * ghost.life),
        1.5,
    );
    wireframe.capsule(&display.setup().fighter(ghost.seat).body.at(ghost.predicted), stroke, 0.15);
    wireframe.line(point(ghost.predicted), point(ghost.corrected), Stroke::new(stroke.colour, 3.0));
}
