//! Draws the UI over the scene. One call draws a run of quads with up to eight pictures among them,
//! since every size of text has a picture of its own.

use std::iter::{once, repeat};
use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::ui::UiStack;
use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, BindingType, BufferUsages, FilterMode, TextureFormat, TextureView};

use super::buffer::GrowingBuffer;
use super::pipeline::{Blending, Program, group, group_layout, texture_binding};
use super::quads::{Quad, UiNode};
use super::surface::{Gpu, Target};

const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2, 4 => Uint16x2
];
/// How many pictures `ui.wgsl` binds.
const SLOTS: usize = 8;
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
    texel: Vec2,
    colour: LinearRgba,
    from_center: Vec2,
    half_size: Vec2,
    radius: f32,
    rim: f32,
    slot: u16,
    is_sharp: u16,
}

/// An image on the GPU.
#[derive(Clone)]
struct Picture {
    id: AssetId<Image>,
    view: TextureView,
    size: Vec2,
    is_sharp: bool,
}

/// Corners that one call draws, and the picture in each of its slots.
#[derive(Default)]
struct Batch {
    pictures: Vec<Picture>,
    corners: Range<u32>,
}

pub struct UiPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    buffer: GrowingBuffer,
    pictures: HashMap<AssetId<Image>, Picture>,
    /// Fills the slots that a batch does not use.
    blank: TextureView,
    corners: Vec<Corner>,
    batches: Vec<Batch>,
    /// Each batch's bindings, which are kept for as long as it has the same pictures.
    bindings: Vec<wgpu::BindGroup>,
}

impl UiPass {
    pub fn new(gpu: &Gpu, target: Target) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("ui.wgsl"));
        let mut types =
            [texture_binding(wgpu::TextureSampleType::Float { filterable: true }); 1 + SLOTS];
        types[0] = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = group_layout(gpu, &types);
        let program = Program {
            module: &module,
            bindings: &layout,
            vertex_entry: "place",
            attributes: &ATTRIBUTES,
        };
        Self {
            pipeline: program.pipeline(gpu, "shade", target, Blending::TwoSided),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                ..default()
            }),
            buffer: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            pictures: HashMap::new(),
            blank: Picture::upload(gpu, default(), &Image::default()).view,
            layout,
            corners: Vec::new(),
            batches: Vec::new(),
            bindings: Vec::new(),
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
        let before = std::mem::replace(&mut self.batches, vec![Batch::default()]);
        let window = Rect { min: Vec2::ZERO, max: window_size.as_vec2() };
        for node in ui.nodes.iter_many(&ui.stack.uinodes) {
            let clip = node.clip.map_or(window, |clip| clip.clip.intersect(window));
            node.for_each_quad(|quad| _ = self.add(gpu, &ui.images, &quad, clip, window.max));
        }
        self.buffer.write(gpu, &self.corners);
        let bindings_of = |(index, batch): (usize, &Batch)| match before.get(index) {
            Some(old) if old.views().eq(batch.views()) => self.bindings[index].clone(),
            _ => {
                let views = batch.views().chain(repeat(&self.blank)).take(SLOTS);
                let sampler = once(BindingResource::Sampler(&self.sampler));
                group(gpu, &self.layout, sampler.chain(views.map(BindingResource::TextureView)))
            }
        };
        self.bindings = self.batches.iter().enumerate().map(bindings_of).collect();
    }

    /// Adds the part of `quad` that is within `clip`, if there is any and its picture is ready.
    fn add(
        &mut self,
        gpu: &Gpu,
        images: &Assets<Image>,
        quad: &Quad,
        clip: Rect,
        window_size: Vec2,
    ) -> Option<()> {
        let seen = Some(quad.rect.intersect(clip)).filter(|seen| !seen.is_empty())?;
        let (slot, texels, is_sharp) = match quad.picture {
            Some((id, texels)) => {
                let slot = self.slot_of(gpu, images, id)?;
                let Picture { size, is_sharp, .. } = self.batches.last()?.pictures[slot];
                (slot, texels.unwrap_or(Rect { min: Vec2::ZERO, max: size }), is_sharp)
            }
            None => (SLOTS, Rect::default(), false),
        };
        let (center, size) = (quad.rect.center(), quad.rect.size());
        let corners =
            [seen.min, seen.min.with_x(seen.max.x), seen.min.with_y(seen.max.y), seen.max];
        let corners = corners.map(|at| {
            let along = (at - quad.rect.min) / size;
            Corner {
                clip: (at / window_size - 0.5) * Vec2::new(2.0, -2.0),
                texel: texels.min + texels.size() * along,
                colour: quad.colour.with_alpha(quad.colour.alpha + quad.fade.dot(along)),
                from_center: at - center,
                half_size: size / 2.0 + f32::from(quad.is_hard),
                radius: quad.radius,
                rim: quad.rim,
                slot: slot as u16,
                is_sharp: is_sharp.into(),
            }
        });
        self.corners.extend(TRIANGLES.iter().map(|corner| corners[*corner]));
        self.batches.last_mut()?.corners.end = self.corners.len() as u32;
        Some(())
    }

    /// The slot of the picture `id` in the last batch. If that is full, a new one is begun.
    fn slot_of(&mut self, gpu: &Gpu, images: &Assets<Image>, id: AssetId<Image>) -> Option<usize> {
        let last = self.batches.last()?;
        if let Some(slot) = last.pictures.iter().position(|picture| picture.id == id) {
            return Some(slot);
        }
        let image = images.get(id)?;
        if last.pictures.len() == SLOTS {
            self.batches.push(Batch { corners: last.corners.end..last.corners.end, ..default() });
        }
        let picture = self.pictures.entry(id).or_insert_with(|| Picture::upload(gpu, id, image));
        let pictures = &mut self.batches.last_mut()?.pictures;
        pictures.push(picture.clone());
        Some(pictures.len() - 1)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.whole());
        for (batch, bindings) in self.batches.iter().zip(&self.bindings) {
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(batch.corners.clone(), 0..1);
        }
    }
}

impl Batch {
    fn views(&self) -> impl Iterator<Item = &TextureView> {
        self.pictures.iter().map(|picture| &picture.view)
    }
}

impl Picture {
    /// Uploads `image`, which has four bytes of sRGB to a pixel, as all of the game's and Bevy's do.
    fn upload(gpu: &Gpu, id: AssetId<Image>, image: &Image) -> Self {
        let view = gpu.image(image.size(), TextureFormat::Rgba8UnormSrgb);
        gpu.fill(&view, image.data.as_deref().unwrap_or_default());
        Self {
            id,
            view,
            size: image.size_f32(),
            is_sharp: image.sampler == ImageSampler::nearest(),
        }
    }
}
