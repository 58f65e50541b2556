//! Builds meshes from coloured faces and simple shapes.

use std::sync::LazyLock;

use bevy::prelude::*;
pub use coyote_content::look::Form;
use coyote_content::look::Part;

use super::palette::colour_of;
use crate::render::{Material, Model, Vertex};

const OUTLINE_WIDTH: f32 = 0.028;

/// Builds a triangle list with a position, a normal and a colour for each vertex.
#[derive(Clone, Default)]
pub struct TriMeshBuilder(Vec<Vertex>);

/// The position and the normal of each vertex of a triangle list.
type Vertices = Vec<(Vec3, Vec3)>;

/// A simple shape at two levels of detail.
struct Primitive {
    /// For fighters and items.
    fine: Vertices,
    /// For scenery.
    coarse: Vertices,
}

/// The mesh of each [`Form`], indexed by the form. Each fills the cube from -0.5 to 0.5.
static PRIMITIVES: LazyLock<[Primitive; 4]> = LazyLock::new(|| {
    [
        [(); 2].map(|()| Cuboid::from_length(1.0).mesh().build()),
        [(10, 7), (6, 4)].map(|(around, up)| Sphere::new(0.5).mesh().uv(around, up)),
        [10, 8].map(|sides| Cylinder::new(0.5, 1.0).mesh().resolution(sides).build()),
        [8, 6].map(|sides| Cone::new(0.5, 1.0).mesh().resolution(sides).build()),
    ]
    .map(|[fine, coarse]| Primitive { fine: vertices_of(fine), coarse: vertices_of(coarse) })
});

impl TriMeshBuilder {
    /// Adds a flat convex face, whose corners run anticlockwise as seen from its front.
    pub fn face(&mut self, corners: &[(Vec3, Color)]) {
        self.fan(corners.iter().map(|(corner, colour)| (*corner, colour.to_linear())));
    }

    /// Adds a [`face`](Self::face) of one colour.
    pub fn plain_face(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Color) {
        let colour = colour.to_linear();
        self.fan(corners.into_iter().map(|corner| (corner, colour)));
    }

    fn fan(&mut self, mut corners: impl Iterator<Item = (Vec3, LinearRgba)>) {
        let Some((first, mut last)) = corners.next().zip(corners.next()) else { return };
        for next in corners {
            let normal = (last.0 - first.0).cross(next.0 - first.0).normalize_or(Vec3::Y);
            for (position, colour) in [first, last, next] {
                self.push_vertex(position, normal, colour);
            }
            last = next;
        }
    }

    /// Adds an outlined primitive of `size`, centred on `center`.
    pub fn add(
        &mut self,
        form: Form,
        center: [f32; 3],
        size: [f32; 3],
        colour: Color,
    ) -> &mut Self {
        self.add_rotated(form, center, size, Quat::IDENTITY, colour)
    }

    /// Like [`add`](Self::add), with a rotation about the primitive's centre.
    pub fn add_rotated(
        &mut self,
        form: Form,
        center: [f32; 3],
        size: [f32; 3],
        rotation: Quat,
        colour: Color,
    ) -> &mut Self {
        let center = Vec3::from(center);
        let (size, colour) = (Vec3::from(size), colour.to_linear());
        let vertices = &PRIMITIVES[form as usize].fine;
        for (position, normal) in vertices {
            self.push_vertex(
                center + rotation * (*position * size),
                rotation * (*normal / size).normalize(),
                colour,
            );
        }
        // The outline is an inverted hull: a slightly larger black copy, of which only the far side
        // shows.
        let hull_size = size + OUTLINE_WIDTH * if matches!(form, Form::Spike) { 3.0 } else { 2.0 };
        for (position, normal) in vertices.iter().rev() {
            self.push_vertex(
                center + rotation * (*position * hull_size),
                rotation * -*normal,
                LinearRgba::BLACK,
            );
        }
        self
    }

    /// Adds outlined `parts`, any of which may ask for the colour of its fighter's side.
    pub fn add_parts(&mut self, parts: &[Part], side_colour: Color) -> &mut Self {
        for (part, Transform { translation, rotation, .. }) in parts.iter().flat_map(instances) {
            self.add_rotated(
                part.form,
                translation.into(),
                part.size,
                rotation,
                colour_of(part.colour, side_colour),
            );
        }
        self
    }

    /// Adds `parts` as scenery: coarse, flat-shaded and with no outline.
    pub fn add_prop(&mut self, parts: &[Part], transform: Transform) {
        for (part, local) in parts.iter().flat_map(instances) {
            let colour = colour_of(part.colour, Color::WHITE).to_linear();
            let colour =
                Color::from(if part.glows { (colour * 1.5).with_alpha(1.0) } else { colour });
            for triangle in PRIMITIVES[part.form as usize].coarse.chunks_exact(3) {
                self.plain_face(
                    triangle.iter().map(|vertex| transform * (local * vertex.0)),
                    colour,
                );
                if part.glows {
                    for vertex in self.0.iter_mut().rev().take(3) {
                        vertex.normal = Vec3::Y;
                    }
                }
            }
        }
    }

    pub fn append(&mut self, other: &Self, transform: Transform) {
        self.0.extend(other.0.iter().map(|vertex| {
            Vertex::new(
                transform * vertex.position,
                transform.rotation * vertex.normal,
                vertex.colour,
            )
        }));
    }

    /// Sets each vertex's colour to a function of its position, its normal and its colour.
    pub fn recolour(&mut self, colour: impl Fn(Vec3, Vec3, LinearRgba) -> LinearRgba) {
        for vertex in &mut self.0 {
            vertex.colour = colour(vertex.position, vertex.normal, vertex.colour);
        }
    }

    pub fn triangles(&self) -> &[[Vertex; 3]] {
        self.0.as_chunks().0
    }

    /// Returns the model, and leaves the builder empty.
    pub fn take_model(&mut self, material: Material) -> Model {
        Model { vertices: std::mem::take(&mut self.0), material }
    }

    fn push_vertex(&mut self, position: Vec3, normal: Vec3, colour: LinearRgba) {
        self.0.push(Vertex::new(position, normal, colour));
    }
}

fn vertices_of(mesh: Mesh) -> Vertices {
    let values = |attribute| {
        mesh.attribute(attribute).and_then(|values| values.as_float3()).unwrap_or_default()
    };
    let positions = values(Mesh::ATTRIBUTE_POSITION);
    let normals = values(Mesh::ATTRIBUTE_NORMAL);
    // A cone's tip has no normal of its own.
    let vertex = |index: usize| {
        (Vec3::from(positions[index]), Vec3::from(normals[index]).normalize_or(Vec3::Y))
    };
    mesh.indices().into_iter().flat_map(|indices| indices.iter()).map(vertex).collect()
}

/// `part` with its transform, followed by its mirror image if it has one.
fn instances(part: &Part) -> impl Iterator<Item = (&Part, Transform)> {
    let sides: &[f32] = if part.mirrored { &[1.0, -1.0] } else { &[1.0] };
    sides.iter().map(move |&side| {
        let translation = Vec3::from(part.at) * Vec3::new(1.0, 1.0, side);
        let rotation = euler_rotation(Vec3::from(part.degrees) * Vec3::new(side, side, 1.0));
        (part, Transform { translation, rotation, scale: part.size.into() })
    })
}

/// The rotation by Euler angles in `degrees`: about x, then y, then z.
pub fn euler_rotation(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}
