//! Draws the UI over the scene, with one call for each run of quads that share a picture.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::ui::UiStack;
use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, BindingType, BufferUsages, FilterMode, TextureFormat};

use super::buffer::GrowingBuffer;
use super::pipeline::{Blending, Program, group, group_layout, texture_binding};
use super::quads::{Quad, UiNode};
use super::surface::{Gpu, Target};

const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2];
const BINDINGS: [BindingType; 2] = [
    texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
];
/// A quad's two triangles, among its four corners.
const TRIANGLES: [usize; 6] = [0, 1, 2, 2, 1, 3];

#[derive(SystemParam)]
pub struct UiData<'w, 's> {
    stack: Res<'w, UiStack>,
    nodes: Query<'w, 's, UiNode>,
    images: Res<'w, Assets<Image>>,
    image_events: MessageReader<'w, 's, AssetEvent<Image>>,
}

/// As in `ui.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    clip: Vec2,
    uv: Vec2,
    colour: LinearRgba,
    from_center: Vec2,
    half_size: Vec2,
    radius: f32,
    rim: f32,
}

/// An image on the GPU.
#[derive(Clone)]
struct Picture {
    bindings: wgpu::BindGroup,
    size: Vec2,
}

/// Corners that one call draws.
struct Batch {
    /// Its picture, unless none of its quads has one.
    picture: Option<(AssetId<Image>, Picture)>,
    corners: Range<u32>,
}

pub struct UiPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    buffer: GrowingBuffer,
    pictures: HashMap<AssetId<Image>, Picture>,
    /// Bound for a batch with no picture.
    blank: Picture,
    corners: Vec<Corner>,
    batches: Vec<Batch>,
}

impl UiPass {
    pub fn new(gpu: &Gpu, target: Target) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("ui.wgsl"));
        let layout = group_layout(gpu, &BINDINGS);
        let program = Program {
            module: &module,
            bindings: &layout,
            vertex_entry: "place",
            attributes: &ATTRIBUTES,
        };
        Self {
            pipeline: program.pipeline(gpu, "shade", target, Blending::TwoSided),
            buffer: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            pictures: HashMap::new(),
            blank: Picture::upload(gpu, &layout, &Image::default()),
            layout,
            corners: Vec::new(),
            batches: Vec::new(),
        }
    }

    /// Uploads this frame's quads, and any picture that is new or has changed.
    pub fn prepare(&mut self, gpu: &Gpu, ui: &mut UiData, window_size: UVec2) {
        for event in ui.image_events.read() {
            if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = event {
                self.pictures.remove(id);
            }
        }
        self.corners.clear();
        self.batches = vec![Batch { picture: None, corners: 0..0 }];
        let window = Rect { min: Vec2::ZERO, max: window_size.as_vec2() };
        for node in ui.nodes.iter_many(&ui.stack.uinodes) {
            let clip = node.clip.map_or(window, |clip| clip.clip.intersect(window));
            node.for_each_quad(|quad| _ = self.add(gpu, &ui.images, &quad, clip, window.max));
        }
        self.buffer.write(gpu, &self.corners);
    }

    /// Adds the part of `quad` that is within `clip`, if there is any.
    fn add(
        &mut self,
        gpu: &Gpu,
        images: &Assets<Image>,
        quad: &Quad,
        clip: Rect,
        window_size: Vec2,
    ) -> Option<()> {
        let seen = Some(quad.rect.intersect(clip)).filter(|seen| !seen.is_empty())?;
        let mut uv = Rect { min: Vec2::NEG_ONE, max: Vec2::NEG_ONE };
        if let Some((id, texels)) = quad.picture {
            let size = self.switch_to(gpu, images, id)?;
            let texels = texels.unwrap_or(Rect { min: Vec2::ZERO, max: size });
            uv = Rect { min: texels.min / size, max: texels.max / size };
        }
        let (center, size) = (quad.rect.center(), quad.rect.size());
        let corners =
            [seen.min, seen.min.with_x(seen.max.x), seen.min.with_y(seen.max.y), seen.max];
        let corners = corners.map(|at| {
            let along = (at - quad.rect.min) / size;
            Corner {
                clip: (at / window_size - 0.5) * Vec2::new(2.0, -2.0),
                uv: uv.min + uv.size() * along,
                colour: quad.colour.with_alpha(quad.colour.alpha + quad.fade.dot(along)),
                from_center: at - center,
                half_size: size / 2.0 + f32::from(quad.is_hard),
                radius: quad.radius,
                rim: quad.rim,
            }
        });
        self.corners.extend_from_slice(&TRIANGLES.map(|corner| corners[corner]));
        self.batches.last_mut()?.corners.end = self.corners.len() as u32;
        Some(())
    }

    /// Makes the last batch one with the picture `id`, and returns that picture's size.
    fn switch_to(&mut self, gpu: &Gpu, images: &Assets<Image>, id: AssetId<Image>) -> Option<Vec2> {
        let last = self.batches.last_mut()?;
        if let Some((_, picture)) = last.picture.as_ref().filter(|(bound, _)| *bound == id) {
            return Some(picture.size);
        }
        let image = images.get(id)?;
        let picture =
            self.pictures.entry(id).or_insert_with(|| Picture::upload(gpu, &self.layout, image));
        let wanted = Some((id, picture.clone()));
        if last.picture.is_none() {
            last.picture = wanted;
        } else {
            let corners = last.corners.end..last.corners.end;
            self.batches.push(Batch { picture: wanted, corners });
        }
        Some(picture.size)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.whole());
        for Batch { picture, corners } in &self.batches {
            let picture = picture.as_ref().map_or(&self.blank, |(_, picture)| picture);
            pass.set_bind_group(0, &picture.bindings, &[]);
            pass.draw(corners.clone(), 0..1);
        }
    }
}

impl Picture {
    /// Uploads `image`, which has four bytes of sRGB to a pixel, as all of the game's and Bevy's do.
    fn upload(gpu: &Gpu, layout: &wgpu::BindGroupLayout, image: &Image) -> Self {
        let view = gpu.image(image.size(), TextureFormat::Rgba8UnormSrgb);
        gpu.fill(&view, image.data.as_deref().unwrap_or_default());
        let is_sharp = image.sampler == ImageSampler::nearest();
        let filter = if is_sharp { FilterMode::Nearest } else { FilterMode::Linear };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..default()
        });
        let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
        Self { bindings: group(gpu, layout, resources), size: image.size_f32() }
    }
}
