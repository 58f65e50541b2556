//! Status indicators on and under each fighter: its side's marker, its guard, its move's state, and
//! its aim target.

use bevy::prelude::*;
use coyote_core::data::{Condition, Move, Window};
use coyote_core::view::FighterView;
use coyote_core::{Action, MAX_FIGHTERS};

use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::{SceneSet, SceneState, number, point};
use crate::flow::CurrentDisplay;
use crate::theme::{AMBER, CREAM, ICE, INK, SIDES};

/// The corner count and the radius of each side's ground marker: a circle, a triangle, a diamond
/// and a pentagon. The radii make them look equal in size.
const SIDE_MARKERS: [(u32, f32); MAX_FIGHTERS] = [(32, 0.62), (3, 0.92), (4, 0.78), (5, 0.72)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(SceneSet::Paint));
}

fn paint(display: Res<CurrentDisplay>, scene_state: Res<SceneState>, mut painter: ResMut<Painter>) {
    for (seat, fighter) in display
        .setup()
        .seats()
        .zip(&display.view.fighters)
        .filter(|(_, fighter)| fighter.action != Action::Out)
    {
        let feet = scene_state.feet[seat.index()];
        let side = display.side(seat);
        if let Some(ground) =
            fighter.ground_below.map(|ground| feet.with_y(point(ground).y) + ABOVE_GROUND)
        {
            let (corners, radius) = SIDE_MARKERS[side];
            let marker = Ngon::horizontal(ground).with_corners(corners);
            painter.ring(marker, radius, radius, INK.with_alpha(0.35));
            painter.ring(marker, radius * 1.09, radius * 0.36, INK.with_alpha(0.75));
            painter.ring(marker, radius, radius * 0.2, SIDES[side]);
            if !fighter.grounded {
                painter.streak(ground, feet, [0.04, 0.01], SIDES[side].with_alpha(0.6));
            }
            if let Some(target) = fighter.aim_target.filter(|_| {
                display.players[seat.index()].is_local && display.overlay.visible().is_none()
            }) {
                paint_aim(&mut painter, ground, scene_state.feet[target.index()], SIDES[side]);
            }
        }
        paint_defence(&mut painter, fighter, feet);
        paint_staleness(&mut painter, fighter, feet);
        if let Action::Attack(move_id) = fighter.action {
            paint_move_state(
                &mut painter,
                &display.setup().fighter(seat)[move_id],
                fighter.action_frame,
                feet,
            );
        }
    }
}

/// Paints a drop of sweat for each repeat that has made a move or a dodge stale.
fn paint_staleness(painter: &mut Painter, fighter: &FighterView, feet: Vec3) {
    let brow = Ngon::billboard(feet + Vec3::Y * 1.6);
    for drop in 0..fighter.repeats {
        let turns = 0.06 + f32::from(drop) * 0.07;
        painter.streak(brow.at(turns, 0.5), brow.at(turns, 0.85), [0.0, 0.16], ICE);
    }
}

/// Paints a move's armour, counter window and charge, and the warning of a low attack.
fn paint_move_state(painter: &mut Painter, attack: &Move, frame: u16, feet: Vec3) {
    let chest = Ngon::billboard(feet + Vec3::Y);
    for window in attack.windows_on(frame) {
        match window {
            Window::Armour { .. } => {
                painter.gradient_ring(
                    chest.with_corners(5),
                    (0.95, AMBER.with_alpha(0.0)),
                    (1.15, AMBER.with_alpha(0.7)),
                );
            }
            Window::Counter { .. } => painter.ring(chest.with_corners(4), 1.25, 0.14, SIDES[2]),
            _ => {}
        }
    }
    if attack.next.iter().any(|branch| branch.when.contains(&Condition::Released)) {
        let charge = (f32::from(frame) / f32::from(attack.duration())).min(1.0);
        painter.ring(chest, 1.6 - 1.1 * charge, 0.04 + 0.14 * charge, CREAM.mix(&AMBER, charge));
    }
    if frame < attack.startup && attack.hits.iter().any(|group| group.hit.low) {
        // Only low attacks get spikes along the ground, which tell the opponent to jump.
        let ground = Ngon::horizontal(feet + ABOVE_GROUND * 3.0);
        let reach = f32::from(frame) / f32::from(attack.startup);
        for spike in (0..10_u8).map(|spike| f32::from(spike) / 10.0) {
            painter.streak(
                ground.at(spike, 0.9),
                ground.at(spike, 1.3 + 0.6 * reach),
                [0.17, 0.0],
                AMBER,
            );
        }
    }
}

/// Paints an arrowhead at the player's feet toward the target of aim assist, and a reticle on that
/// target.
fn paint_aim(painter: &mut Painter, ground: Vec3, target: Vec3, colour: Color) {
    let toward = (target - ground).with_y(0.0).normalize_or(Vec3::X);
    let base = ground + toward * 0.95;
    let across = toward.cross(Vec3::Y) * 0.2;
    painter.quad(
        [base + toward * 0.08, base - across, base + toward * 0.35, base + across]
            .map(|at| (at, colour)),
    );
    let reticle = Ngon::billboard(target + Vec3::Y);
    for corner in [0.125, 0.375, 0.625, 0.875] {
        painter.streak(
            reticle.at(corner, 1.2),
            reticle.at(corner, 0.98),
            [0.13, 0.0],
            colour.with_alpha(0.85),
        );
    }
}

/// Paints the guard, invulnerability, and the stars of a stagger.
fn paint_defence(painter: &mut Painter, fighter: &FighterView, feet: Vec3) {
    let facing = point(fighter.facing);
    if matches!(fighter.action, Action::Guard | Action::GuardStun) {
        // A wall over the front half, which reddens as the meter drains.
        let colour = SIDES[0].mix(&ICE, number(fighter.guard));
        let vertex = |step: i32, height: f32, alpha: f32| {
            (
                feet + Quat::from_rotation_y((step as f32 * 15.0).to_radians()) * facing * 0.8
                    + Vec3::Y * height,
                colour.with_alpha(alpha),
            )
        };
        for step in -6..6 {
            painter.quad([
                vertex(step, 0.15, 0.15),
                vertex(step + 1, 0.15, 0.15),
                vertex(step + 1, 1.8, 0.55),
                vertex(step, 1.8, 0.55),
            ]);
        }
    }
    if fighter.invulnerable {
        let behind = -point(fighter.velocity) * 0.12;
        for height in [0.35, 0.75, 1.15] {
            painter.streak(
                feet + Vec3::Y * height,
                feet + Vec3::Y * height + behind,
                [0.14, 0.0],
                CREAM.with_alpha(0.6),
            );
        }
        painter.gradient_ring(
            Ngon::billboard(feet + Vec3::Y * 0.7),
            (0.6, CREAM.with_alpha(0.0)),
            (0.95, CREAM.with_alpha(0.45)),
        );
    }
    if fighter.action == Action::Stagger {
        for star in 0..3 {
            let at = Ngon::horizontal(feet + Vec3::Y * 2.05)
                .at(f32::from(fighter.action_frame) / 40.0 + star as f32 / 3.0, 0.4);
            painter.ring(Ngon::billboard(at).with_corners(4), 0.13, 0.13, SIDES[2]);
        }
    }
}
