//! Builds meshes from coloured faces and simple shapes.
//!
//! Invariant: every mesh has the same attributes, so each material needs one shader only, and the
//! menus' backdrop has compiled it before a match begins.

use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
pub use coyote_content::look::Form;
use coyote_content::look::Part;

use super::palette::colour_of;

const OUTLINE_WIDTH: f32 = 0.028;

#[derive(Clone, Default)]
pub struct Sculpt {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

/// The position and the normal of each corner of each triangle. A form fills the cube from -0.5 to
/// 0.5.
type Corners = Vec<(Vec3, Vec3)>;

/// For each form: a fine one for what is looked at, and a coarse one for scenery.
static FORMS: LazyLock<[[Corners; 2]; 4]> = LazyLock::new(|| {
    [
        [(); 2].map(|()| Cuboid::from_length(1.0).mesh().build()),
        [(10, 7), (6, 4)].map(|(around, up)| Sphere::new(0.5).mesh().uv(around, up)),
        [10, 8].map(|sides| Cylinder::new(0.5, 1.0).mesh().resolution(sides).build()),
        [8, 6].map(|sides| Cone::new(0.5, 1.0).mesh().resolution(sides).build()),
    ]
    .map(|meshes| meshes.map(corners_of))
});

impl Sculpt {
    /// A flat convex face, whose corners run anticlockwise as it is seen.
    pub fn face(&mut self, corners: &[(Vec3, Color)]) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            let normal = (triangle[1].0 - triangle[0].0)
                .cross(triangle[2].0 - triangle[0].0)
                .normalize_or(Vec3::Y);
            triangle
                .into_iter()
                .for_each(|(position, colour)| self.corner(position, normal, colour));
        }
    }

    pub fn plain_face(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Color) {
        self.face(&corners.into_iter().map(|corner| (corner, colour)).collect::<Vec<_>>());
    }

    /// An outlined shape of `size`, with its middle at `center`.
    pub fn add(
        &mut self,
        form: Form,
        center: [f32; 3],
        size: [f32; 3],
        colour: Color,
    ) -> &mut Self {
        self.add_turned(form, center, size, Quat::IDENTITY, colour)
    }

    pub fn add_turned(
        &mut self,
        form: Form,
        center: [f32; 3],
        size: [f32; 3],
        turn: Quat,
        colour: Color,
    ) -> &mut Self {
        let (center, size, corners) =
            (Vec3::from(center), Vec3::from(size), &FORMS[form as usize][0]);
        for (position, normal) in corners {
            self.corner(
                center + turn * (*position * size),
                turn * (*normal / size).normalize(),
                colour,
            );
        }
        // The outline is a slightly larger black copy, inside out, so that only its far side shows.
        let grown = size + OUTLINE_WIDTH * if matches!(form, Form::Spike) { 3.0 } else { 2.0 };
        for (position, normal) in corners.iter().rev() {
            self.corner(center + turn * (*position * grown), turn * -*normal, Color::BLACK);
        }
        self
    }

    /// Outlined parts, of which any may have the colour of the `side`.
    pub fn add_parts(&mut self, parts: &[Part], side: Color) -> &mut Self {
        for (part, Transform { translation, rotation, .. }) in parts.iter().flat_map(copies) {
            self.add_turned(
                part.form,
                translation.into(),
                part.size,
                rotation,
                colour_of(part.colour, side),
            );
        }
        self
    }

    /// Coarse parts with flat faces and no outline.
    pub fn add_prop(&mut self, parts: &[Part], place: Transform) {
        for (part, own) in parts.iter().flat_map(copies) {
            let colour = colour_of(part.colour, Color::WHITE).to_linear();
            let colour =
                Color::from(if part.glows { (colour * 1.5).with_alpha(1.0) } else { colour });
            for triangle in FORMS[part.form as usize][1].chunks_exact(3) {
                self.plain_face(triangle.iter().map(|corner| place * (own * corner.0)), colour);
                if part.glows {
                    self.normals.iter_mut().rev().take(3).for_each(|normal| *normal = Vec3::Y);
                }
            }
        }
    }

    pub fn append(&mut self, other: &Self, place: Transform) {
        self.positions.extend(other.positions.iter().map(|position| place * *position));
        self.normals.extend(other.normals.iter().map(|normal| place.rotation * *normal));
        self.colours.extend(&other.colours);
    }

    /// Gives each corner a new colour, from its position, its normal and its old one.
    pub fn recolour(&mut self, colour: impl Fn(Vec3, Vec3, LinearRgba) -> LinearRgba) {
        for ((position, normal), old) in
            self.positions.iter().zip(&self.normals).zip(&mut self.colours)
        {
            *old = colour(*position, *normal, LinearRgba::from_f32_array(*old)).to_f32_array();
        }
    }

    /// The positions and the colours of each triangle's corners.
    pub fn triangles(&self) -> impl Iterator<Item = (&[Vec3; 3], &[[f32; 4]; 3])> {
        self.positions.as_chunks().0.iter().zip(self.colours.as_chunks().0)
    }

    pub fn mesh(&mut self) -> Mesh {
        // The renderer does not take a mesh with no triangles.
        if self.positions.is_empty() {
            self.plain_face([Vec3::ZERO; 3], Color::NONE);
        }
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

fn corners_of(mesh: Mesh) -> Corners {
    let values = |attribute| {
        mesh.attribute(attribute).and_then(|values| values.as_float3()).unwrap_or_default()
    };
    let (positions, normals) = (values(Mesh::ATTRIBUTE_POSITION), values(Mesh::ATTRIBUTE_NORMAL));
    // A cone's tip has no normal of its own.
    let corner = |index: usize| {
        (Vec3::from(positions[index]), Vec3::from(normals[index]).normalize_or(Vec3::Y))
    };
    mesh.indices().into_iter().flat_map(|indices| indices.iter()).map(corner).collect()
}

/// Where a part is, and its twin if it has one.
fn copies(part: &Part) -> impl Iterator<Item = (&Part, Transform)> {
    [1.0, -1.0].into_iter().take(1 + usize::from(part.mirrored)).map(move |side| {
        let translation = Vec3::from(part.at) * Vec3::new(1.0, 1.0, side);
        let rotation = turn_of(Vec3::from(part.degrees) * Vec3::new(side, side, 1.0));
        (part, Transform { translation, rotation, scale: part.size.into() })
    })
}

/// A turn about x, then y, then z, in degrees.
pub fn turn_of(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// The material of whatever is lit: dull, and coloured by its mesh.
pub fn matte() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }
}
