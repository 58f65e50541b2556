//! Aims the sun's shadow map at what the camera sees.

use bevy::prelude::*;

/// The texels along each side of the map.
pub const MAP_SIZE: u32 = 2048;
/// Shadows fall between these distances from the camera, in metres.
const RANGE: [f32; 2] = [4.0, 48.0];

/// The sun's view of the scene.
pub struct SunView {
    /// Depth is reversed, as the camera's is.
    pub clip_from_world: Mat4,
    /// The side of a texel, in metres.
    pub texel: f32,
}

impl SunView {
    /// The view that covers a sphere around the shadowed part of the camera's view.
    pub fn covering(camera: &Transform, clip_from_view: Mat4, to_sun: Vec3) -> Self {
        let spread = Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y).recip().length();
        let [near, far] = RANGE;
        let distance = ((near + far) / 2.0 * (1.0 + spread * spread)).min(far);
        let radius = (far * spread).hypot(far - distance);
        let texel = 2.0 * radius / MAP_SIZE as f32;
        let sun_from_world = Transform::IDENTITY.looking_to(-to_sun, Vec3::Y).rotation.inverse();
        let center = sun_from_world * (camera.translation + camera.forward() * distance);
        // The map moves by whole texels, so that shadows' edges do not crawl.
        let center = (center / texel).floor() * texel;
        // What casts a shadow into the sphere may be outside it, toward the sun.
        let projection =
            Mat4::orthographic_rh(-radius, radius, -radius, radius, radius, -4.0 * radius);
        let view = Mat4::from_rotation_translation(sun_from_world, -center);
        Self { clip_from_world: projection * view, texel }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_map_holds_every_corner_of_the_shadowed_view_in_any_window_and_under_any_sun() {
        let camera = Transform::from_xyz(30.0, 20.0, 9.0).looking_at(Vec3::X * 30.0, Vec3::Y);
        for (aspect, to_sun) in [(0.45, Vec3::Y), (1.8, Vec3::ONE.normalize()), (3.6, Vec3::X)] {
            let lens = Mat4::perspective_infinite_reverse_rh(0.63, aspect, 1.0);
            let sun = SunView::covering(&camera, lens, to_sun);
            for corner in 0..8 {
                let sign = |bit: u32| if corner >> bit & 1 == 0 { -1.0 } else { 1.0 };
                let ray = Vec3::new(sign(0) / lens.x_axis.x, sign(1) / lens.y_axis.y, -1.0);
                let at = camera * (ray * RANGE[corner >> 2]);
                let [seen, sunward] =
                    [at, at + to_sun].map(|at| sun.clip_from_world.project_point3(at));
                assert!(seen.abs().max_element() < 1.002 && seen.z > -0.002, "{seen}");
                assert!(sunward.z > seen.z);
            }
        }
    }
}
