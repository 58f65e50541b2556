//! Builds meshes from coloured faces and simple shapes.
//!
//! Invariant: every mesh has the same attributes, so each material needs one shader only, and the
//! menus' backdrop has compiled it before a match begins.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

const OUTLINE_WIDTH: f32 = 0.028;

#[derive(Default)]
pub struct Sculpt {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

/// Each fills the cube from -0.5 to 0.5, and is upright.
#[derive(Clone, Copy)]
pub enum Form {
    Block,
    Ball,
    Rod,
    Spike,
}

impl Sculpt {
    /// A flat convex face, whose corners run anticlockwise as it is seen.
    pub fn face(&mut self, corners: &[(Vec3, Color)]) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            let normal = (triangle[1].0 - triangle[0].0).cross(triangle[2].0 - triangle[0].0).normalize_or(Vec3::Y);
            triangle.into_iter().for_each(|(position, colour)| self.corner(position, normal, colour));
        }
    }

    pub fn plain_face(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Color) {
        self.face(&corners.into_iter().map(|corner| (corner, colour)).collect::<Vec<_>>());
    }

    /// An outlined shape of `size`, with its middle at `center`.
    pub fn add(&mut self, form: Form, center: [f32; 3], size: [f32; 3], colour: Color) -> &mut Self {
        self.add_turned(form, center, size, Quat::IDENTITY, colour)
    }

    pub fn add_turned(&mut self, form: Form, center: [f32; 3], size: [f32; 3], turn: Quat, colour: Color) -> &mut Self {
        let (center, size, corners) = (Vec3::from(center), Vec3::from(size), form.corners());
        for (position, normal) in &corners {
            self.corner(center + turn * (*position * size), turn * (*normal / size).normalize(), colour);
        }
        // The outline is a slightly larger black copy, inside out, so that only its far side shows.
        let grown = size + OUTLINE_WIDTH * if matches!(form, Form::Spike) { 3.0 } else { 2.0 };
        for (position, normal) in corners.iter().rev() {
            self.corner(center + turn * (*position * grown), turn * -*normal, Color::BLACK);
        }
        self
    }

    pub fn mesh(&mut self) -> Mesh {
        let Self { positions, normals, colours } = std::mem::take(self);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    }

    fn corner(&mut self, position: Vec3, normal: Vec3, colour: Color) {
        self.positions.push(position);
        self.normals.push(normal);
        self.colours.push(colour.to_linear().to_f32_array());
    }
}

impl Form {
    /// The position and the normal of each corner of each triangle.
    fn corners(self) -> Vec<(Vec3, Vec3)> {
        let mesh = match self {
            Self::Block => Cuboid::from_length(1.0).mesh().build(),
            Self::Ball => Sphere::new(0.5).mesh().uv(10, 7),
            Self::Rod => Cylinder::new(0.5, 1.0).mesh().resolution(10).build(),
            Self::Spike => Cone::new(0.5, 1.0).mesh().resolution(8).build(),
        };
        let values = |attribute| mesh.attribute(attribute).and_then(|values| values.as_float3()).unwrap_or_default();
        let (positions, normals) = (values(Mesh::ATTRIBUTE_POSITION), values(Mesh::ATTRIBUTE_NORMAL));
        // A cone's tip has no normal of its own.
        let corner = |index: usize| (Vec3::from(positions[index]), Vec3::from(normals[index]).normalize_or(Vec3::Y));
        mesh.indices().into_iter().flat_map(|indices| indices.iter()).map(corner).collect()
    }
}

/// The material of whatever is lit: dull, and coloured by its mesh.
pub fn matte() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }
}
