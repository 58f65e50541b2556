//! Draws hazards. A permanent hazard is a glowing pool. A cycling one is a grate, which fills with
//! colour during its warning.

use bevy::prelude::*;
use coyote_core::data::{Hazard, HazardPhase, Solid};

use super::mesh_builder::TriMeshBuilder;
use super::paint::{ABOVE_GROUND, Painter};
use super::palette::hex;
use super::{SceneEntity, SceneSet, point};
use crate::flow::CurrentDisplay;
use crate::render::Material;
use crate::settings::Settings;
use crate::theme::{CREAM, INK};

/// A rectangular pool is a grid with about this many cells along its longer side.
const GRID_CELLS: f32 = 26.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(SceneSet::Build), paint.in_set(SceneSet::Paint)));
}

/// A hazard's dark and bright colours: blue for water, and fiery for anything else.
fn colours(hazard: &Hazard) -> [Color; 2] {
    if hazard.name.contains("water") { [0x123c78, 0x2f86c9] } else { [0xc22a0c, 0xffa51f] }.map(hex)
}

/// The corners of `area`, anticlockwise from above, at `height` from -1 (its bottom) to 1 (its
/// top).
fn outline(area: &Solid, height: f32) -> Vec<Vec3> {
    let corners: Vec<_> = match area {
        Solid::Cylinder { .. } => (0..24_u8)
            .map(|step| Vec2::from_angle(-f32::from(step) * 15_f32.to_radians()))
            .collect(),
        _ => vec![Vec2::ONE, Vec2::new(1.0, -1.0), -Vec2::ONE, Vec2::new(-1.0, 1.0)],
    };
    let to_world = |corner: Vec2| {
        point(area.center()) + point(area.size()) / 2.0 * Vec3::new(corner.x, height, corner.y)
    };
    corners.into_iter().map(to_world).collect()
}

fn build(mut commands: Commands, display: Res<CurrentDisplay>) {
    for hazard in display.arena().1.hazards.iter().filter(|hazard| hazard.cycle.is_none()) {
        commands.spawn((SceneEntity, pool_mesh(hazard).take_model(Material::Scenery)));
    }
}

/// The mesh of a permanent hazard.
pub(super) fn pool_mesh(hazard: &Hazard) -> TriMeshBuilder {
    let mut builder = TriMeshBuilder::default();
    let [dark, bright] = colours(hazard);
    let vertex = |at: Vec3| {
        (
            at,
            dark.mix(
                &bright,
                0.5 + 0.5
                    * (at.x * 0.9 + (at.z * 1.3).sin() * 1.5).sin()
                    * (at.z * 0.8 + (at.x * 0.7).cos()).cos(),
            ),
        )
    };
    let top = outline(&hazard.area, 1.0);
    let bottom = outline(&hazard.area, -1.0);
    for (index, next) in (0..top.len()).map(|index| (index, (index + 1) % top.len())) {
        builder.face(&[
            vertex(top[index]),
            (bottom[index], dark),
            (bottom[next], dark),
            vertex(top[next]),
        ]);
    }
    if let [origin, along, _, across] = top[..] {
        let sides = Vec2::new(origin.distance(along), origin.distance(across));
        let count = (sides * GRID_CELLS / sides.max_element()).ceil();
        let at = |u: u32, v: u32| {
            vertex(
                origin
                    + (along - origin) * u as f32 / count.x
                    + (across - origin) * v as f32 / count.y,
            )
        };
        for (u, v) in (0..count.x as u32).flat_map(|u| (0..count.y as u32).map(move |v| (u, v))) {
            builder.face(&[at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)]);
        }
    } else {
        builder.face(&Vec::from_iter(top.into_iter().map(vertex)));
    }
    builder
}

fn paint(
    display: Res<CurrentDisplay>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut painter: ResMut<Painter>,
) {
    for (hazard, cycle) in
        display.arena().1.hazards.iter().filter_map(|hazard| Some((hazard, hazard.cycle?)))
    {
        let [dark, bright] = colours(hazard);
        let phase = hazard.phase_at(display.view.time);
        let rim: Vec<_> = outline(&hazard.area, -1.0)
            .into_iter()
            .map(|corner| corner + ABOVE_GROUND * 0.7)
            .collect();
        let center = point(hazard.area.center()).with_y(rim[0].y);
        let up = point(hazard.area.size()).y * Vec3::Y;
        let fill = match phase {
            HazardPhase::Resting => 0.0,
            HazardPhase::Warning(frames) => {
                0.25 + 0.75 * f32::from(frames) / f32::from(cycle.warning)
            }
            HazardPhase::Striking => 1.0,
        };
        for (side, (from, to)) in
            rim.iter().copied().zip(rim.iter().copied().cycle().skip(1)).enumerate()
        {
            painter.quad(
                [center, from, to, center]
                    .map(|at| (at, INK.with_alpha(if side % 2 == 0 { 0.75 } else { 0.5 }))),
            );
            painter.quad(
                [center, center.lerp(from, fill), center.lerp(to, fill), center]
                    .map(|at| (at, dark.mix(&bright, fill))),
            );
            painter.streak(
                from,
                to,
                [0.09; 2],
                if phase == HazardPhase::Resting { dark } else { CREAM },
            );
            if phase == HazardPhase::Striking {
                let amplitude = if settings.flashes { 0.15 } else { 0.0 };
                let flicker = 0.85
                    + amplitude * (time.elapsed_secs_wrapped() * 40.0 + side as f32 * 2.1).sin();
                let bottom = CREAM.mix(&bright, 0.5).with_alpha(0.85);
                let top = dark.with_alpha(0.25);
                painter.quad([
                    (from, bottom),
                    (to, bottom),
                    (to + up * flicker, top),
                    (from + up * flicker, top),
                ]);
            }
        }
    }
}
