//! Short visual effects, such as hit sparks and dust. Each starts with a cue, and ends early if a
//! rollback retracts that cue.

use bevy::prelude::*;
use coyote_core::{Event, Hit, OutCause, Outcome, Seat};
use coyote_rollback::{Cue, CueChange};

use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::{SceneSet, SceneState, SharedCamera, camera, point};
use crate::display::Purpose;
use crate::flow::CurrentDisplay;
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM, ICE, SIDES};

/// How long an effect lasts.
const LIFETIME_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effects>()
        .add_systems(Update, (update_effects, paint).chain().in_set(SceneSet::Paint));
}

/// The effects that are playing.
#[derive(Resource, Default)]
struct Effects(Vec<Effect>);

/// One playing effect, whose look depends on its cue's event.
struct Effect {
    cue: Cue,
    position: Vec3,
    /// The fraction of the effect's lifetime that has passed.
    age: f32,
}

fn update_effects(
    display: Res<CurrentDisplay>,
    scene_state: Res<SceneState>,
    time: Res<Time>,
    mut effects: ResMut<Effects>,
    mut camera: Single<&mut SharedCamera>,
) {
    for effect in &mut effects.0 {
        effect.age += time.delta_secs() * display.time_scale() / LIFETIME_SECONDS;
    }
    effects.0.retain(|effect| effect.age < 1.0 && !scene_state.is_new);
    let feet = |seat: Seat| scene_state.feet[seat.index()];
    for change in &display.cues {
        let cue = match change {
            CueChange::Start(cue) => *cue,
            CueChange::Retract(id) => {
                effects.0.retain(|effect| effect.cue.id != *id);
                continue;
            }
        };
        let (position, shake) = match cue.event {
            Event::Hit(hit) => (
                point(hit.at),
                if hit.damage > 0 { 0.25 + f32::from(hit.damage) / 30.0 } else { 0.0 },
            ),
            Event::Jump { actor, .. } | Event::Land { actor, .. } | Event::Dodge { actor, .. } => {
                (feet(actor), 0.0)
            }
            Event::Spring { actor, .. } => (feet(actor), 0.0),
            Event::Pickup { actor, .. } | Event::Respawn { actor, .. } => {
                (feet(actor) + Vec3::Y, 0.0)
            }
            Event::HazardHit { target, .. } => (feet(target) + Vec3::Y * 0.5, 0.6),
            Event::GrabBreak { actor, from, .. } => {
                (feet(actor).midpoint(feet(from)) + Vec3::Y, 0.3)
            }
            Event::GuardBreak { actor, .. } | Event::Out { actor, .. } => {
                (feet(actor) + Vec3::Y, 1.0)
            }
            _ => continue,
        };
        effects.0.push(Effect { cue, position, age: 0.0 });
        if display.purpose != Purpose::Backdrop {
            camera.shake = camera.shake.max(shake);
        }
    }
}

fn paint(
    display: Res<CurrentDisplay>,
    effects: Res<Effects>,
    settings: Res<Settings>,
    mut painter: ResMut<Painter>,
) {
    if display.overlay.visible().is_some() {
        return;
    }
    for effect in &effects.0 {
        paint_effect(&mut painter, effect, settings.flashes);
    }
}

/// Paints one effect. Unless `allows_flashes`, the bright ones are smaller and dimmer.
fn paint_effect(painter: &mut Painter, effect: &Effect, allows_flashes: bool) {
    let Effect { cue, position, age } = effect;
    // Drawn nearer the camera than its fighter, which would otherwise occlude it.
    let front = Ngon::billboard(*position + camera::orientation() * Vec3::Z * 0.9);
    let growth = age.sqrt();
    let remaining = 1.0 - age;
    let is_bright = matches!(
        cue.event,
        Event::Hit(Hit { outcome: Outcome::Hit, .. }) | Event::Out { .. } | Event::Respawn { .. }
    );
    if is_bright && !allows_flashes {
        painter.ring(front, 0.4 + 0.5 * growth, 0.08, AMBER.with_alpha(0.6 * remaining));
        return;
    }
    let burst = |painter: &mut Painter, rays: u32, length: f32, colour: Color| {
        let (length, colour) = if allows_flashes {
            (length, colour)
        } else {
            (length.min(0.8), colour.with_alpha(0.4))
        };
        for ray in 0..rays {
            let turns = (ray as f32 + (cue.frame % 7) as f32 / 7.0) / rays as f32;
            let length = length * if ray % 2 == 0 { 1.0 } else { 0.6 };
            painter.streak(
                front.at(turns, length * age),
                front.at(turns, length * (0.45 + 0.75 * growth)),
                [0.22 * remaining, 0.0],
                colour,
            );
        }
    };
    match cue.event {
        Event::Hit(hit) => match hit.outcome {
            Outcome::Hit => {
                let size = 0.7 + f32::from(hit.damage.min(30)) * 0.05;
                painter.glow(front.at(0.0, 0.0), 0.55 * size * remaining, AMBER);
                burst(painter, 8, size, CREAM);
            }
            Outcome::Guarded => {
                painter.ring(front.with_corners(6), 0.5 + 0.4 * growth, 0.25 * remaining, ICE)
            }
            Outcome::Armoured => {
                painter.ring(front.with_corners(5), 0.6 + 0.3 * growth, 0.3 * remaining, AMBER);
                burst(painter, 6, 0.8, AMBER);
            }
            Outcome::Grabbed => painter.ring(front, 1.3 - 0.9 * growth, 0.25 * remaining, CREAM),
            Outcome::Parried | Outcome::Countered => {
                painter.ring(front, 0.5 + 1.3 * growth, 0.2 * remaining, SIDES[2]);
                burst(painter, 4, 2.2, Color::WHITE);
            }
            _ => painter.ring(front.with_corners(4), 1.1 - 0.7 * growth, 0.1 * remaining, SIDES[3]),
        },
        Event::HazardHit { .. } => burst(painter, 10, 1.6, AMBER),
        Event::Pickup { .. } => {
            painter.ring(front.with_corners(6), 0.4 + 0.9 * growth, 0.2 * remaining, SIDES[3])
        }
        Event::Respawn { .. } => painter.streak(
            *position - Vec3::Y,
            *position + Vec3::Y * 7.0,
            [1.6 * remaining, 0.0],
            CREAM,
        ),
        Event::GrabBreak { .. } => burst(painter, 6, 1.5, CREAM),
        Event::GuardBreak { .. } => burst(painter, 12, 1.8, ICE),
        Event::Out { cause, .. } => {
            painter.ring(front, 3.0 * growth, 0.5 * remaining, CREAM.with_alpha(remaining));
            burst(painter, 14, if cause == OutCause::Bounds { 6.0 } else { 2.8 }, SIDES[0]);
        }
        _ => painter.ring(
            Ngon::horizontal(*position + ABOVE_GROUND * 3.0),
            0.4 + 0.6 * growth,
            0.16 * remaining,
            CREAM.with_alpha(0.6 * remaining),
        ),
    }
}
