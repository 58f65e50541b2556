//! Pictures of figures and arenas for the menus and the HUD.
//!
//! They are drawn here from the meshes that a match shows, with no renderer, so they cost no camera
//! and no shader.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use coyote_core::Seat;

use super::palette::Palette;
use super::sculpt::Sculpt;
use super::{arena, camera, fighter, hazards, point, sky};
use crate::flow::Library;
use crate::show::Show;
use crate::theme::SIDES;

/// Samples along each side of a pixel.
const FINENESS: u32 = 2;
/// How often a sculpt may cover the film. What is left of one that would take longer is not drawn.
const MOST_COATS: u32 = 60;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// A figure by its name, in the colour of a side.
    Figure(String, usize),
    /// The same, from the shoulders up.
    Face(String, usize),
    Arena(String),
}

#[derive(Resource, Default)]
pub(super) struct Album {
    pictures: HashMap<Picture, Handle<Image>>,
    /// Of the library that they are from.
    edition: u32,
}

#[derive(SystemParam)]
pub struct Portraits<'w> {
    library: Res<'w, Library>,
    pub images: ResMut<'w, Assets<Image>>,
    album: ResMut<'w, Album>,
}

impl Picture {
    pub fn face_in(show: &Show, seat: Seat, library: &Library) -> Self {
        let entrant = &show.setup().rules().roster[seat.index()];
        Self::Face(library.figure_name(&entrant.kind, &entrant.fighter).to_owned(), show.side(seat))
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
        let mut film = Film::new(self.size() * FINENESS);
        match self {
            Self::Figure(name, side) | Self::Face(name, side) => {
                let (middle, height) = if let Self::Face(..) = self {
                    (Vec2::new(0.14, 1.65), 1.3)
                } else {
                    (Vec2::new(0.14, 1.16), 2.6)
                };
                let (mut posed, light) = (
                    fighter::posed(library.figure(name), SIDES[*side % SIDES.len()]),
                    Vec3::new(0.7, 0.6, 0.4),
                );
                posed.recolour(|_, normal, colour| {
                    colour * (0.62 + 0.5 * normal.dot(light).max(0.0))
                });
                film.expose(
                    &posed,
                    Quat::from_rotation_x(0.16) * Quat::from_rotation_y(-0.75),
                    middle,
                    height,
                );
            }
            Self::Arena(name) => film.expose_arena(name, library),
        }
        film.develop()
    }
}

impl Portraits<'_> {
    /// A node that shows `picture` at this height.
    pub fn node(&mut self, picture: &Picture, height: f32) -> impl Bundle + use<> {
        let width = height * picture.aspect();
        self.framed(picture, Node { width: px(width), height: px(height), ..default() })
    }

    /// One as wide as what it is in.
    pub fn filling(&mut self, picture: &Picture) -> impl Bundle + use<> {
        self.framed(
            picture,
            Node { width: percent(100), aspect_ratio: Some(picture.aspect()), ..default() },
        )
    }

    fn framed(&mut self, picture: &Picture, node: Node) -> impl Bundle + use<> {
        let Self { library, images, album } = self;
        if album.edition != library.edition {
            **album = Album { edition: library.edition, ..default() };
        }
        let image = album
            .pictures
            .entry(picture.clone())
            .or_insert_with(|| images.add(picture.draw(library)));
        let node = Node { flex_shrink: 0.0, border_radius: BorderRadius::all(px(5)), ..node };
        (ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch), node)
    }
}

/// Each sample's depth, and its colour if anything is there.
struct Film {
    size: UVec2,
    samples: Vec<(f32, Option<Vec3>)>,
}

impl Film {
    fn new(size: UVec2) -> Self {
        Self { size, samples: vec![(f32::MIN, None); size.element_product() as usize] }
    }

    fn expose_arena(&mut self, name: &str, library: &Library) {
        let Ok(arena) = library.arena(name) else { return };
        let (mut whole, palette, turn) =
            (Sculpt::default(), Palette::of(library.place(name)), camera::orientation().inverse());
        self.expose(&sky::cloth(library.place(name)), Quat::IDENTITY, Vec2::ZERO, 2.0);
        self.samples.iter_mut().for_each(|sample| sample.0 = f32::MIN);
        arena::sculpts(name, arena, library)
            .iter()
            .for_each(|sculpt| whole.append(sculpt, Transform::IDENTITY));
        whole.recolour(|_, normal, colour| palette.lit(colour, normal));
        let pools = arena.hazards.iter().filter(|hazard| hazard.cycle.is_none());
        pools.for_each(|hazard| whole.append(&hazards::pool(hazard), Transform::IDENTITY));
        let solids =
            arena.solids.iter().chain(arena.platforms.iter().map(|platform| &platform.solid));
        let corners = solids.flat_map(|solid| {
            [Vec3::new(0.5, 0.5, -0.5), Vec3::new(-0.5, 0.0, 0.5)]
                .map(|corner| point(solid.center()) + point(solid.size()) * corner)
        });
        let seen = corners.fold(Rect::EMPTY, |seen, at| seen.union_point((turn * at).truncate()));
        let height = (seen.height() * 1.35)
            .max(seen.width() * self.size.y as f32 / self.size.x as f32)
            .max(1.0);
        self.expose(&whole, turn, seen.center() + Vec2::Y * height * 0.08, height);
    }

    /// Draws the front faces of `sculpt` once it is turned, with `middle` in the middle and
    /// `height` metres in sight.
    fn expose(&mut self, sculpt: &Sculpt, turn: Quat, middle: Vec2, height: f32) {
        let (size, mut samples_left) =
            (self.size.as_vec2(), MOST_COATS * self.size.element_product());
        for (corners, colours) in sculpt.triangles().filter(|(_, colours)| colours[0][3] > 0.5) {
            let seen = corners.map(|corner| turn * corner);
            let [a, b, c] = seen.map(|at| {
                (at.truncate() - middle) * Vec2::new(1.0, -1.0) * size.y / height + size / 2.0
            });
            let area = (c - a).perp_dot(b - a);
            if area < 0.001 {
                continue;
            }
            let [from, to] = [a.min(b).min(c).floor(), a.max(b).max(c).ceil()]
                .map(|end| end.clamp(Vec2::ZERO, size).as_uvec2());
            let Some(left) = samples_left.checked_sub((to - from).element_product()) else {
                return;
            };
            samples_left = left;
            let (depths, colours) = (
                Vec3::from(seen.map(|at| at.z)),
                Mat3::from_cols_array_2d(&colours.map(|[r, g, b, _]| [r, g, b])),
            );
            for y in from.y..to.y {
                for x in from.x..to.x {
                    let at = UVec2::new(x, y).as_vec2() + 0.5;
                    let shares = Vec3::new(
                        (c - at).perp_dot(b - at),
                        (a - at).perp_dot(c - at),
                        (b - at).perp_dot(a - at),
                    ) / area;
                    let sample = &mut self.samples[(y * self.size.x + x) as usize];
                    if shares.min_element() >= -1e-4 && shares.dot(depths) >= sample.0 {
                        *sample = (shares.dot(depths), Some(colours * shares));
                    }
                }
            }
        }
    }

    fn develop(&self) -> Image {
        let UVec2 { x: width, y: height } = self.size / FINENESS;
        let pixel = |index: u32| {
            let (corner, count) =
                (UVec2::new(index % width, index / width) * FINENESS, FINENESS * FINENESS);
            let samples = (0..count).map(|step| {
                (corner.y + step / FINENESS) * self.size.x + corner.x + step % FINENESS
            });
            let sum: Vec4 =
                samples.filter_map(|at| Some(self.samples[at as usize].1?.extend(1.0))).sum();
            Srgba::from(LinearRgba::from_vec4(
                (sum.truncate() / sum.w.max(1.0)).extend(sum.w / count as f32),
            ))
            .to_u8_array()
        };
        let (size, pixels) = (
            Extent3d { width, height, depth_or_array_layers: 1 },
            (0..width * height).flat_map(pixel),
        );
        Image::new(
            size,
            TextureDimension::D2,
            pixels.collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}
