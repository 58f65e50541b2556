//! Pictures of fighters and arenas for the menus and the HUD.
//!
//! A software rasterizer draws them from the meshes that a match uses, so they need no camera and
//! no shader.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_core::Seat;

use super::mesh_builder::TriMeshBuilder;
use super::palette::Palette;
use super::{arena, camera, fighter, hazards, point, sky};
use crate::display::MatchDisplay;
use crate::flow::Library;
use crate::theme::{SIDES, image};

/// The number of samples along each side of a pixel.
const SUPERSAMPLING: u32 = 2;
/// How many times over one mesh may fill the framebuffer. Its remaining triangles are skipped.
const MAX_OVERDRAW: u32 = 60;

/// What a portrait shows. This is also its key in the cache.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Portrait {
    /// A whole fighter, by the name of its look, in the colour of a side.
    Figure(String, usize),
    /// A fighter's head and shoulders, by the name of its look, in the colour of a side.
    Face(String, usize),
    Arena(String),
}

/// The pictures that have been asked for so far.
#[derive(Resource, Default)]
pub(super) struct PortraitCache {
    pictures: HashMap<Portrait, Handle<Image>>,
    /// Those that are still to be drawn.
    waiting: VecDeque<(Portrait, Handle<Image>)>,
    /// The edition of the library that the pictures were drawn from.
    revision: u32,
}

/// Makes UI nodes that show pictures. A picture appears once [`draw_next`] has reached it.
#[derive(SystemParam)]
pub struct Portraits<'w> {
    library: Res<'w, Library>,
    pub images: ResMut<'w, Assets<Image>>,
    cache: ResMut<'w, PortraitCache>,
}

impl Portrait {
    pub fn face_in(display: &MatchDisplay, seat: Seat, library: &Library) -> Self {
        Self::Face(library.fighter_look_name_in(display, seat).to_owned(), display.side(seat))
    }

    fn size(&self) -> UVec2 {
        match self {
            Self::Figure(..) => UVec2::splat(288),
            Self::Face(..) => UVec2::splat(128),
            Self::Arena(_) => UVec2::new(384, 240),
        }
    }

    fn aspect(&self) -> f32 {
        self.size().x as f32 / self.size().y as f32
    }

    fn draw(&self, library: &Library) -> Image {
        let mut framebuffer = Framebuffer::new(self.size() * SUPERSAMPLING);
        match self {
            Self::Figure(name, side) | Self::Face(name, side) => {
                let (center, height) = if let Self::Face(..) = self {
                    (Vec2::new(0.14, 1.65), 1.3)
                } else {
                    (Vec2::new(0.14, 1.16), 2.6)
                };
                let mut model =
                    fighter::rest_pose_mesh(library.fighter_look(name), SIDES[*side % SIDES.len()]);
                let light = Vec3::new(0.7, 0.6, 0.4);
                model.recolour(|_, normal, colour| {
                    colour * (0.62 + 0.5 * normal.dot(light).max(0.0))
                });
                framebuffer.draw_mesh(
                    &model,
                    Quat::from_rotation_x(0.16) * Quat::from_rotation_y(-0.75),
                    center,
                    height,
                );
            }
            Self::Arena(name) => framebuffer.draw_arena(name, library),
        }
        framebuffer.resolve()
    }
}

impl Portraits<'_> {
    /// A node that shows `picture` at this height.
    pub fn node(&mut self, picture: &Portrait, height: f32) -> impl Bundle + use<> {
        let width = height * picture.aspect();
        self.image_node(picture, Node { width: px(width), height: px(height), ..default() })
    }

    /// A node that shows `picture` at the full width of its parent.
    pub fn filling(&mut self, picture: &Portrait) -> impl Bundle + use<> {
        self.image_node(
            picture,
            Node { width: percent(100), aspect_ratio: Some(picture.aspect()), ..default() },
        )
    }

    fn image_node(&mut self, picture: &Portrait, node: Node) -> impl Bundle + use<> {
        let Self { library, images, cache } = self;
        if cache.revision != library.revision {
            cache.revision = library.revision;
            cache.pictures.clear();
        }
        let PortraitCache { pictures, waiting, .. } = &mut **cache;
        let image = pictures.entry(picture.clone()).or_insert_with(|| {
            let image = images.reserve_handle();
            waiting.push_back((picture.clone(), image.clone()));
            image
        });
        let node = Node { flex_shrink: 0.0, border_radius: BorderRadius::all(px(5)), ..node };
        (ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch), node)
    }
}

/// Draws one picture a frame, so that a gallery of any length opens at once.
pub(super) fn draw_next(mut portraits: Portraits) {
    let Portraits { library, images, cache } = &mut portraits;
    if let Some((picture, image)) = cache.waiting.pop_front() {
        images.insert(&image, picture.draw(library)).expect("its handle is alive");
    }
}

/// The target of the software rasterizer.
struct Framebuffer {
    size: UVec2,
    /// Each sample's depth, where greater is nearer, and its colour if anything covers it.
    samples: Vec<(f32, Option<Vec3>)>,
}

impl Framebuffer {
    fn new(size: UVec2) -> Self {
        Self { size, samples: vec![(f32::MIN, None); size.element_product() as usize] }
    }

    fn draw_arena(&mut self, name: &str, library: &Library) {
        let Ok(arena) = library.arena(name) else { return };
        let mut whole = TriMeshBuilder::default();
        let palette = Palette::of(library.arena_look(name));
        let rotation = camera::orientation().inverse();
        self.draw_mesh(&sky::backdrop(library.arena_look(name)), Quat::IDENTITY, Vec2::ZERO, 2.0);
        // Clear the depth, so that the arena is drawn over the sky.
        for (depth, _) in &mut self.samples {
            *depth = f32::MIN;
        }
        for builder in &arena::solid_meshes(name, arena, library) {
            whole.append(builder, Transform::IDENTITY);
        }
        whole.recolour(|_, normal, colour| palette.lit(colour, normal));
        let pools = arena.hazards.iter().filter(|hazard| hazard.cycle.is_none());
        for hazard in pools {
            whole.append(&hazards::pool_mesh(hazard), Transform::IDENTITY);
        }
        let solids =
            arena.solids.iter().chain(arena.platforms.iter().map(|platform| &platform.solid));
        let corners = solids.flat_map(|solid| {
            [Vec3::new(0.5, 0.5, -0.5), Vec3::new(-0.5, 0.0, 0.5)]
                .map(|corner| point(solid.center()) + point(solid.size()) * corner)
        });
        let bounds =
            corners.fold(Rect::EMPTY, |bounds, at| bounds.union_point((rotation * at).truncate()));
        let height = (bounds.height() * 1.35)
            .max(bounds.width() * self.size.y as f32 / self.size.x as f32)
            .max(1.0);
        self.draw_mesh(&whole, rotation, bounds.center() + Vec2::Y * height * 0.08, height);
    }

    /// Draws the front faces in `builder` after `rotation`, in an orthographic view that is
    /// `height` metres tall and has `center` in its middle.
    fn draw_mesh(&mut self, builder: &TriMeshBuilder, rotation: Quat, center: Vec2, height: f32) {
        let size = self.size.as_vec2();
        let mut samples_left = MAX_OVERDRAW * self.size.element_product();
        for corners in builder.triangles().iter().filter(|corners| corners[0].colour.alpha > 0.5) {
            let rotated = corners.map(|corner| rotation * corner.position);
            let [a, b, c] = rotated.map(|at| {
                (at.truncate() - center) * Vec2::new(1.0, -1.0) * size.y / height + size / 2.0
            });
            let area = (c - a).perp_dot(b - a);
            if area < 0.001 {
                continue;
            }
            let [min_corner, max_corner] = [a.min(b).min(c).floor(), a.max(b).max(c).ceil()]
                .map(|end| end.clamp(Vec2::ZERO, size).as_uvec2());
            let Some(remaining) =
                samples_left.checked_sub((max_corner - min_corner).element_product())
            else {
                return;
            };
            samples_left = remaining;
            let depths = Vec3::from(rotated.map(|at| at.z));
            let colours = Mat3::from_cols_array_2d(
                &corners.map(|corner| corner.colour.to_f32_array_no_alpha()),
            );
            for y in min_corner.y..max_corner.y {
                for x in min_corner.x..max_corner.x {
                    let at = UVec2::new(x, y).as_vec2() + 0.5;
                    let barycentric = Vec3::new(
                        (c - at).perp_dot(b - at),
                        (a - at).perp_dot(c - at),
                        (b - at).perp_dot(a - at),
                    ) / area;
                    let sample = &mut self.samples[(y * self.size.x + x) as usize];
                    if barycentric.min_element() >= -1e-4 && barycentric.dot(depths) >= sample.0 {
                        *sample = (barycentric.dot(depths), Some(colours * barycentric));
                    }
                }
            }
        }
    }

    /// Averages each pixel's samples into an image, with their coverage as its alpha.
    fn resolve(&self) -> Image {
        let UVec2 { x: width, y: height } = self.size / SUPERSAMPLING;
        let pixel = |index: u32| {
            let corner = UVec2::new(index % width, index / width) * SUPERSAMPLING;
            let count = SUPERSAMPLING * SUPERSAMPLING;
            let samples = (0..count).map(|step| {
                (corner.y + step / SUPERSAMPLING) * self.size.x + corner.x + step % SUPERSAMPLING
            });
            let sum: Vec4 =
                samples.filter_map(|at| Some(self.samples[at as usize].1?.extend(1.0))).sum();
            let [red, green, blue] = (sum.truncate() / sum.w.max(1.0)).to_array().map(srgb_byte);
            [red, green, blue, (255.0 * sum.w / count as f32).round() as u8]
        };
        image(UVec2::new(width, height), (0..width * height).flat_map(pixel).collect())
    }
}

/// Encodes a `linear` channel by a table, as the power that this takes would be most of a picture's time.
fn srgb_byte(linear: f32) -> u8 {
    const LAST: usize = 4095;
    static BYTES: LazyLock<[u8; LAST + 1]> = LazyLock::new(|| {
        let encode = |step| Srgba::gamma_function_inverse(step as f32 / LAST as f32);
        std::array::from_fn(|step| (255.0 * encode(step)).round() as u8)
    });
    BYTES[((linear * LAST as f32 + 0.5) as usize).min(LAST)]
}
