//! Paints what can hit: trails behind weapons, areas on the ground, rays, projectiles, zones and
//! summons.
//!
//! Invariant: every shape comes from a hitbox, and stops at the walls that would stop that hitbox.

use bevy::prelude::*;
use coyote_core::Action;
use coyote_core::data::{Fighter, Hitbox, Move, Volume};
use coyote_core::view::{ShotView, SummonView, Timing};
use coyote_mechanics::Collision;
use coyote_mechanics::geometry::Area;

use super::fighter::{heading, move_time, strike};
use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::{SceneSet, SceneState, fixed, number, point};
use crate::display::MatchDisplay;
use crate::flow::CurrentDisplay;
use crate::theme::{AMBER, CREAM, INK, SIDES};

/// How far back along its path a trail reaches, in frames.
const TRAIL_FRAMES: f32 = 4.0;
/// How long an area or a ray is still shown after it became active, in frames.
const AFTERGLOW_FRAMES: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(SceneSet::Paint));
}

fn paint(
    display: Res<CurrentDisplay>,
    scene_state: Res<SceneState>,
    time: Res<Time>,
    mut painter: ResMut<Painter>,
) {
    for summon in &display.view.summons {
        paint_summon(
            &mut painter,
            summon,
            display.setup().fighter(summon.owner),
            SIDES[display.side(summon.owner)],
        );
    }
    if display.overlay.visible().is_some() {
        // The overlay's shapes are easier to read without these effects.
        for shot in display.view.shots.iter().filter(|shot| !shot.is_zone) {
            painter.glow(point(shot.position), number(shot.radius), AMBER);
        }
        return;
    }
    let live_arena = &display.live_arena();
    paint_hitboxes(&mut painter, &display, &scene_state, live_arena);
    paint_shots_and_zones(
        &mut painter,
        &display,
        &scene_state.shots,
        time.elapsed_secs_wrapped(),
        live_arena,
    );
}

/// Paints the hitboxes of each attacking fighter: a warning before, and a trail or a glow after.
fn paint_hitboxes(
    painter: &mut Painter,
    display: &MatchDisplay,
    scene_state: &SceneState,
    live_arena: &dyn Collision,
) {
    for (seat, fighter) in display.setup().seats().zip(&display.view.fighters) {
        let Action::Attack(move_id) = fighter.action else { continue };
        let data = display.setup().fighter(seat);
        let feet = scene_state.feet[seat.index()];
        let colour = SIDES[display.side(seat)];
        let attack = &data[move_id];
        let now = move_time(fighter, display.tick_offset);
        let transform = Transform::from_translation(feet).with_rotation(heading(fighter));
        for (hitbox, hitbox_view) in
            attack.hits.iter().flat_map(|group| &group.hitboxes).zip(&fighter.hitboxes)
        {
            let start = f32::from(attack.startup + hitbox.frames_in(attack).0);
            let charge =
                (hitbox_view.timing == Timing::Coming).then(|| (now / start).clamp(0.0, 1.0));
            let glow = (1.0 - (now - start) / AFTERGLOW_FRAMES).clamp(0.0, 1.0);
            match (hitbox_view.volume, charge) {
                (Volume::Area(area), Some(charge)) => {
                    let footprint = area_footprint(&area, feet.y, live_arena);
                    paint_footprint(painter, &footprint, 1.0, colour.with_alpha(0.18), colour);
                    paint_footprint(
                        painter,
                        &footprint,
                        charge,
                        colour.with_alpha(0.3),
                        Color::NONE,
                    );
                }
                (Volume::Area(area), None) => {
                    paint_blast(painter, &area_footprint(&area, feet.y, live_arena), colour, glow)
                }
                (Volume::Ray(ray), Some(charge)) => {
                    painter.streak(
                        point(ray.from),
                        point(ray.to),
                        [0.02 + 0.04 * charge; 2],
                        colour.with_alpha(0.25 + 0.6 * charge),
                    );
                }
                (Volume::Ray(ray), None) => {
                    painter.streak(
                        point(ray.from),
                        point(ray.to),
                        [0.4 * glow; 2],
                        colour.with_alpha(0.6),
                    );
                    painter.streak(point(ray.from), point(ray.to), [0.15 * glow; 2], CREAM);
                }
                (_, Some(_)) => {}
                (_, None) => paint_trail(painter, (data, attack, hitbox), now, transform, colour),
            }
        }
    }
}

fn paint_shots_and_zones(
    painter: &mut Painter,
    display: &MatchDisplay,
    shots: &[ShotView],
    seconds: f32,
    live_arena: &dyn Collision,
) {
    for shot in shots {
        let zone = display.setup().fighter(shot.owner)[shot.move_id]
            .projectile
            .and_then(|projectile| projectile.zone);
        let colour = SIDES[display.side(shot.owner)];
        if !shot.is_zone {
            paint_shot(painter, shot, display.tick_offset, colour);
        } else if zone.is_some_and(|zone| f32::from(zone.frames) <= AFTERGLOW_FRAMES) {
            // A short-lived zone is drawn as an explosion.
            paint_blast(painter, &zone_footprint(shot, live_arena), AMBER, 0.8);
            painter.glow(point(shot.position), number(shot.radius) * 0.8, AMBER);
        } else {
            paint_flames(painter, &zone_footprint(shot, live_arena), seconds, colour);
        }
    }
}

/// Paints the ribbon that a weapon leaves behind it, for an attacker at `transform`.
fn paint_trail(
    painter: &mut Painter,
    (data, attack, hitbox): (&Fighter, &Move, &Hitbox),
    now: f32,
    transform: Transform,
    colour: Color,
) {
    const SEGMENTS: u16 = 14;
    let edge = |step: u16| {
        let age = f32::from(step) / f32::from(SEGMENTS);
        let [grip, tip] = strike(data, attack, hitbox, now - age * TRAIL_FRAMES)
            .line
            .map(|end| transform.transform_point(end));
        [
            (grip.lerp(tip, 0.25), colour.with_alpha(0.25 * (1.0 - age))),
            (tip, CREAM.mix(&colour, age.sqrt()).with_alpha(1.0 - age)),
        ]
    };
    for step in 0..SEGMENTS {
        let [a, b] = edge(step);
        let [d, c] = edge(step + 1);
        painter.quad([a, b, c, d]);
    }
    // A thrust, a kick or a bash sweeps no surface, so it gets a streak along its line instead.
    let glow = 1.0
        - (now - f32::from(attack.startup + hitbox.frames_in(attack).1)).max(0.0) / TRAIL_FRAMES;
    if glow > 0.0 && hitbox.path.iter().all(|pose| pose.turn == default() && pose.tilt == default())
    {
        let [(from, _), (to, _)] = edge(0);
        painter.streak(
            from - transform.rotation * Vec3::X * 0.7,
            to + transform.rotation * Vec3::X * 0.3,
            [0.1, 0.6],
            colour.with_alpha(0.55 * glow),
        );
        painter.glow(to, 0.6, CREAM.with_alpha(0.7 * glow));
    }
}

/// The ground that an area covers, as a triangle fan.
pub(super) struct Footprint {
    pub center: Vec3,
    /// Where each spoke reaches the area's radius or meets a wall.
    pub ends: Vec<Vec3>,
}

/// The footprint of `area`, at the height `floor`.
pub(super) fn area_footprint(area: &Area, floor: f32, live_arena: &dyn Collision) -> Footprint {
    let origin = point(area.origin);
    let degrees = number(area.degrees);
    let spokes = (degrees / 5.0).ceil().max(2.0);
    let on_floor = |at: Vec3| at.with_y(floor) + ABOVE_GROUND * 2.0;
    let end = |spoke: u32| {
        let turn = Quat::from_rotation_y((degrees * (spoke as f32 / spokes - 0.5)).to_radians());
        // Aim a little up, as the rules aim at a body's centre, so that a low step does not block
        // the ray.
        let far = (origin + turn * point(area.forward) * number(area.radius))
            .with_y(origin.y.max(floor + 0.7));
        on_floor(live_arena.ray(area.origin, fixed(far)).map_or(far, |hit| point(hit.point)))
    };
    Footprint { center: on_floor(origin), ends: (0..=spokes as u32).map(end).collect() }
}

/// Fills and outlines a footprint, scaled by `scale` about its centre.
fn paint_footprint(
    painter: &mut Painter,
    footprint: &Footprint,
    scale: f32,
    fill: Color,
    rim: Color,
) {
    for pair in footprint.ends.windows(2) {
        let [a, b] = [pair[0], pair[1]].map(|end| footprint.center.lerp(end, scale));
        painter.quad([footprint.center, a, b, footprint.center].map(|at| (at, fill)));
        painter.streak(a, b, [0.06; 2], rim);
    }
}

fn paint_blast(painter: &mut Painter, footprint: &Footprint, colour: Color, glow: f32) {
    paint_footprint(
        painter,
        footprint,
        1.0,
        CREAM.mix(&colour, 1.0 - glow).with_alpha(0.6 * glow),
        CREAM.with_alpha(glow),
    );
    for pair in footprint.ends.windows(2) {
        let [a, b] =
            [pair[0], pair[1]].map(|end| footprint.center.lerp(end, 1.0 - 0.4 * glow * glow));
        let bottom = CREAM.with_alpha(0.8 * glow);
        let top = colour.with_alpha(0.0);
        painter.quad([
            (a, bottom),
            (b, bottom),
            (b + Vec3::Y * 1.2, top),
            (a + Vec3::Y * 1.2, top),
        ]);
    }
}

/// Paints a summon as a turret on a tripod, whose muzzle brightens until it attacks.
fn paint_summon(painter: &mut Painter, summon: &SummonView, data: &Fighter, colour: Color) {
    let attack = &data[summon.does];
    let feet = point(summon.position);
    let facing = point(summon.facing);
    let head = feet + Vec3::Y * number(data.body.chest);
    let ground = Ngon::horizontal(feet + ABOVE_GROUND);
    painter.ring(ground, 0.5, 0.08, colour);
    for leg in [0.08, 0.42, 0.75] {
        painter.streak(ground.at(leg, 0.45), head, [0.06, 0.12], INK);
    }
    painter.streak(head - facing * 0.3, head + facing * 0.6, [0.3, 0.16], colour);
    painter.ring(Ngon::billboard(head).with_corners(6), 0.26, 0.26, colour);
    if summon.frame < attack.startup + attack.active {
        let charge = (f32::from(summon.frame) / f32::from(attack.startup.max(1))).min(1.0);
        painter.glow(head + facing * 0.6, 0.15 + 0.4 * charge, AMBER);
    }
    for hitbox in attack
        .hits
        .iter()
        .flat_map(|group| &group.hitboxes)
        .filter(|_| summon.frame >= attack.startup)
    {
        let transform = Transform::from_translation(feet)
            .with_rotation(Quat::from_rotation_y((-facing.z).atan2(facing.x)));
        paint_trail(painter, (data, attack, hitbox), summon.frame.into(), transform, colour);
    }
}

fn paint_shot(painter: &mut Painter, shot: &ShotView, tick_offset: f32, colour: Color) {
    let velocity = point(shot.velocity);
    let radius = number(shot.radius);
    let at = point(shot.position) + velocity * tick_offset / 60.0;
    painter.streak(at, at - velocity * 0.12, [radius * 1.6, 0.0], colour.with_alpha(0.7));
    painter.glow(at, radius * 2.6, AMBER);
    painter.ring(Ngon::billboard(at), radius * 0.8, radius, CREAM);
}

fn zone_footprint(zone: &ShotView, live_arena: &dyn Collision) -> Footprint {
    let origin = zone.position;
    let radius = zone.radius;
    let floor = live_arena
        .ray(origin, origin - coyote_mechanics::Vec3::up(radius))
        .map_or(origin.y, |hit| hit.point.y);
    let area = Area {
        origin,
        forward: coyote_mechanics::Vec3::X,
        radius,
        degrees: coyote_mechanics::Fx::int(360),
    };
    area_footprint(&area, number(floor), live_arena)
}

fn paint_flames(painter: &mut Painter, footprint: &Footprint, seconds: f32, colour: Color) {
    paint_footprint(painter, footprint, 1.0, colour.mix(&AMBER, 0.4).with_alpha(0.3), colour);
    for (flame, end) in footprint.ends.iter().step_by(4).enumerate() {
        let root = footprint.center.lerp(*end, 0.3 + (flame as f32 * 0.618).fract() * 0.65);
        let age = (seconds * 2.2 + flame as f32 * 0.37).fract();
        let flame_colour = CREAM.mix(&AMBER, (age * 2.0).min(1.0)).with_alpha(1.0 - age);
        painter.streak(
            root + Vec3::Y * age * 0.4,
            root + Vec3::Y * (0.45 + age),
            [0.28 * (1.0 - age), 0.0],
            flame_colour,
        );
    }
}
