//! What the 3D scene is made of.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::options::Quality;

/// A corner of a triangle. A triangle's corners run anticlockwise as seen from its front.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: LinearRgba,
    /// Its model's place in the renderer's table. Place 0 is the [`Canvas`].
    pub(super) model: u32,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, colour: LinearRgba) -> Self {
        Self { position, normal, colour, model: 0 }
    }
}

/// A rigid list of triangles, which follows its `Transform` and those of its ancestors.
///
/// Spawning one uploads the whole scene again. To change what is seen during a match, hide one
/// model and show another.
#[derive(Component, Clone)]
#[component(immutable)]
#[require(Transform, Visibility, Opacity)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub material: Material,
}

/// How a model is shaded. Models are drawn in this order, so that few pixels are shaded twice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    /// Matte, under the [`Lighting`]. At high quality it casts and receives shadows.
    Lit,
    /// Its vertices' colours are final.
    Unlit,
    /// Unlit, and mostly behind the others.
    Scenery,
    /// Unlit and behind everything. Each face is blended over those before it.
    Backdrop,
}

/// How much of what is behind it a model hides, from 0 to 1.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Opacity(pub f32);

impl Default for Opacity {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Has each submitted frame logged, with the height at which it draws this model.
#[derive(Component)]
pub struct Logged;

/// This frame's translucent triangles, in world space. They are unlit and two-sided, and are
/// blended over the models in their order.
#[derive(Resource, Default)]
pub struct Canvas(pub Vec<Vertex>);

/// The light on [`Material::Lit`] models.
#[derive(Resource)]
pub struct Lighting {
    /// The unit vector toward the sun.
    pub to_sun: Vec3,
    pub sun: LinearRgba,
    pub ambient: LinearRgba,
    /// High quality has shadows and smooth edges.
    pub quality: Quality,
}

impl Default for Lighting {
    fn default() -> Self {
        let white = LinearRgba::WHITE;
        Self { to_sun: Vec3::Y, sun: white, ambient: white, quality: Quality::Low }
    }
}
