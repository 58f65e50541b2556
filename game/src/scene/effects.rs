//! Flashes and dust. Each starts with a cue, and ends early if that cue is retracted.

use bevy::prelude::*;
use coyote_core::{Event, Hit, OutCause, Outcome, Seat};
use coyote_rollback::{Cue, CueChange};

use super::paint::{ABOVE_GROUND, Figure, Painter};
use super::{SharedCamera, Staged, Step, camera, point};
use crate::flow::OnShow;
use crate::settings::Settings;
use crate::show::Purpose;
use crate::theme::{AMBER, CREAM, ICE, SIDES};

const SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Flashes>()
        .add_systems(Update, (follow_cues, paint).chain().in_set(Step::Paint));
}

#[derive(Resource, Default)]
struct Flashes(Vec<Flash>);

struct Flash {
    cue: Cue,
    at: Vec3,
    /// From 0 to 1.
    age: f32,
}

fn follow_cues(
    show: Res<OnShow>,
    staged: Res<Staged>,
    time: Res<Time>,
    mut flashes: ResMut<Flashes>,
    mut camera: Single<&mut SharedCamera>,
) {
    flashes.0.iter_mut().for_each(|flash| flash.age += time.delta_secs() * show.pace() / SECONDS);
    flashes.0.retain(|flash| flash.age < 1.0 && !staged.is_new);
    let feet = |seat: Seat| staged.feet[seat.index()];
    for change in &show.cues {
        let cue = match change {
            CueChange::Start(cue) => *cue,
            CueChange::Retract(id) => {
                flashes.0.retain(|flash| flash.cue.id != *id);
                continue;
            }
        };
        let (at, shake) = match cue.event {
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
        flashes.0.push(Flash { cue, at, age: 0.0 });
        if show.purpose != Purpose::Backdrop {
            camera.shake = camera.shake.max(shake);
        }
    }
}

fn paint(
    show: Res<OnShow>,
    flashes: Res<Flashes>,
    settings: Res<Settings>,
    mut painter: ResMut<Painter>,
) {
    if show.insight.overlay().is_some() {
        return;
    }
    for Flash { cue, at, age } in &flashes.0 {
        // In front of the fighter that it belongs to, or that would hide it.
        let front = Figure::facing(*at + camera::orientation() * Vec3::Z * 0.9);
        let (grown, left) = (age.sqrt(), 1.0 - age);
        if !settings.flashes
            && matches!(
                cue.event,
                Event::Hit(Hit { outcome: Outcome::Hit, .. })
                    | Event::Out { .. }
                    | Event::Respawn { .. }
            )
        {
            painter.ring(front, 0.4 + 0.5 * grown, 0.08, AMBER.with_alpha(0.6 * left));
            continue;
        }
        let burst = |painter: &mut Painter, rays: u32, reach: f32, colour: Color| {
            let (reach, colour) = if settings.flashes {
                (reach, colour)
            } else {
                (reach.min(0.8), colour.with_alpha(0.4))
            };
            for ray in 0..rays {
                let turns = (ray as f32 + (cue.frame % 7) as f32 / 7.0) / rays as f32;
                let reach = reach * if ray % 2 == 0 { 1.0 } else { 0.6 };
                painter.streak(
                    front.at(turns, reach * age),
                    front.at(turns, reach * (0.45 + 0.75 * grown)),
                    [0.22 * left, 0.0],
                    colour,
                );
            }
        };
        match cue.event {
            Event::Hit(hit) => match hit.outcome {
                Outcome::Hit => {
                    let size = 0.7 + f32::from(hit.damage.min(30)) * 0.05;
                    painter.glow(front.at(0.0, 0.0), 0.55 * size * left, AMBER);
                    burst(&mut painter, 8, size, CREAM);
                }
                Outcome::Guarded => {
                    painter.ring(front.with_corners(6), 0.5 + 0.4 * grown, 0.25 * left, ICE)
                }
                Outcome::Armoured => {
                    painter.ring(front.with_corners(5), 0.6 + 0.3 * grown, 0.3 * left, AMBER);
                    burst(&mut painter, 6, 0.8, AMBER);
                }
                Outcome::Grabbed => painter.ring(front, 1.3 - 0.9 * grown, 0.25 * left, CREAM),
                Outcome::Parried | Outcome::Countered => {
                    painter.ring(front, 0.5 + 1.3 * grown, 0.2 * left, SIDES[2]);
                    burst(&mut painter, 4, 2.2, Color::WHITE);
                }
                _ => painter.ring(front.with_corners(4), 1.1 - 0.7 * grown, 0.1 * left, SIDES[3]),
            },
            Event::HazardHit { .. } => burst(&mut painter, 10, 1.6, AMBER),
            Event::Pickup { .. } => {
                painter.ring(front.with_corners(6), 0.4 + 0.9 * grown, 0.2 * left, SIDES[3])
            }
            Event::Respawn { .. } => {
                painter.streak(*at - Vec3::Y, *at + Vec3::Y * 7.0, [1.6 * left, 0.0], CREAM)
            }
            Event::GrabBreak { .. } => burst(&mut painter, 6, 1.5, CREAM),
            Event::GuardBreak { .. } => burst(&mut painter, 12, 1.8, ICE),
            Event::Out { cause, .. } => {
                painter.ring(front, 3.0 * grown, 0.5 * left, CREAM.with_alpha(left));
                burst(
                    &mut painter,
                    14,
                    if cause == OutCause::Bounds { 6.0 } else { 2.8 },
                    SIDES[0],
                );
            }
            _ => painter.ring(
                Figure::level(*at + ABOVE_GROUND * 3.0),
                0.4 + 0.6 * grown,
                0.16 * left,
                CREAM.with_alpha(0.6 * left),
            ),
        }
    }
}
