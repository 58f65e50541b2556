//! Draws the models, their shadows and the canvas.
//!
//! All models share one vertex buffer, and each vertex names its model's place in a table of
//! transforms. So a frame uploads only that table and the canvas, and one call draws a whole run of
//! models.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use wgpu::{
    BindingResource, BindingType, BufferUsages, RenderPipeline, TextureSampleType, TextureUsages,
};

use super::buffer::GrowingBuffer;
use super::model::{Canvas, Lighting, Logged, Material, Model, Opacity, Vertex};
use super::pipeline::{Blending, Program, group, group_layout, texture_binding};
use super::shadow::{MAP_SIZE, SunView};
use super::surface::{DEPTH_FORMAT, Gpu, Target, cleared_depth};
use crate::options::Quality;

/// The table is a texture, since a uniform buffer may hold as few as 256 transforms.
const MODELS_TO_A_ROW: usize = 16;
const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Uint32];
const BINDINGS: [BindingType; 4] = [
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    },
    texture_binding(TextureSampleType::Float { filterable: false }),
    texture_binding(TextureSampleType::Depth),
    BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
];

#[derive(SystemParam)]
pub struct SceneData<'w, 's> {
    pub lighting: Res<'w, Lighting>,
    canvas: Res<'w, Canvas>,
    camera: Single<'w, 's, (&'static Camera, &'static Transform)>,
    models: Query<'w, 's, (Entity, Ref<'static, Model>)>,
    looks: Query<'w, 's, (&'static InheritedVisibility, &'static Opacity, Has<Logged>)>,
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

/// As in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    clip_from_world: Mat4,
    sun_from_world: Mat4,
    eye: Vec4,
    to_sun: Vec4,
    sun: LinearRgba,
    ambient: LinearRgba,
}

pub struct ScenePass {
    opaque: RenderPipeline,
    translucent: RenderPipeline,
    paint: RenderPipeline,
    shadows: Option<Shadows>,
    layout: wgpu::BindGroupLayout,
    globals: wgpu::Buffer,
    vertices: GrowingBuffer,
    canvas: GrowingBuffer,
    packed: Option<Packed>,
    draws: Draws,
}

struct Shadows {
    pipeline: RenderPipeline,
    /// The bindings without the map, which cannot be read while it is drawn.
    layout: wgpu::BindGroupLayout,
    map: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

/// The models that are in the vertex buffer, in its order.
struct Packed {
    models: Vec<(Entity, Material, Range<u32>)>,
    table: wgpu::TextureView,
    bindings: wgpu::BindGroup,
    shadow_bindings: Option<wgpu::BindGroup>,
}

/// The ranges of vertices that this frame draws.
#[derive(Default)]
struct Draws {
    casters: Vec<Range<u32>>,
    opaque: Vec<Range<u32>>,
    /// From back to front.
    translucent: Vec<Range<u32>>,
    canvas: Range<u32>,
    logged_height: Option<f32>,
}

impl SceneData<'_, '_> {
    fn world_from_model(&self, entity: Entity) -> Mat4 {
        let Ok((transform, parent)) = self.transforms.get(entity) else { return Mat4::IDENTITY };
        let own = transform.to_matrix();
        parent.map_or(own, |parent| self.world_from_model(parent.parent()) * own)
    }

    fn globals(&self) -> Globals {
        let ((camera, eye), light) = (*self.camera, &self.lighting);
        let sun_view = SunView::covering(eye, camera.clip_from_view(), light.to_sun);
        Globals {
            clip_from_world: camera.clip_from_view() * eye.to_matrix().inverse(),
            sun_from_world: sun_view.clip_from_world,
            eye: eye.translation.extend(1.0),
            to_sun: light.to_sun.extend(sun_view.texel),
            sun: light.sun,
            ambient: light.ambient.with_alpha(1.0),
        }
    }
}

impl ScenePass {
    pub fn new(gpu: &Gpu, target: Target, quality: Quality) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let has_shadows = quality == Quality::High;
        let without_map = group_layout(gpu, &BINDINGS[..2]);
        let layout = if has_shadows { group_layout(gpu, &BINDINGS) } else { without_map.clone() };
        let program = Program {
            module: &module,
            bindings: &layout,
            vertex_entry: "seen_by_camera",
            attributes: &ATTRIBUTES,
        };
        let shadows = has_shadows.then(|| {
            let by_sun = Program { bindings: &without_map, vertex_entry: "seen_by_sun", ..program };
            Shadows::new(gpu, &by_sun)
        });
        let lit = if has_shadows { "shadowed" } else { "unshadowed" };
        Self {
            opaque: program.pipeline(gpu, lit, target, Blending::Opaque),
            translucent: program.pipeline(gpu, lit, target, Blending::Translucent),
            paint: program.pipeline(gpu, lit, target, Blending::TwoSided),
            shadows,
            layout,
            globals: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of::<Globals>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            vertices: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            canvas: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            packed: None,
            draws: Draws::default(),
        }
    }

    /// Uploads what has changed, and chooses this frame's draws.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &SceneData) {
        let is_outdated = scene.models.iter().any(|(_, model)| model.is_added());
        let packed = self.packed.take().filter(|_| !is_outdated);
        let packed = packed.unwrap_or_else(|| self.pack(gpu, scene));
        let rows = packed.table.texture().height() as usize;
        let mut table = vec![Mat4::ZERO; rows * MODELS_TO_A_ROW];
        table[0] = table_entry(Mat4::IDENTITY, 1.0, Material::Unlit);
        let mut draws = Draws { canvas: 0..scene.canvas.0.len() as u32, ..default() };
        let mut translucent = Vec::new();
        for ((entity, material, range), entry) in packed.models.iter().zip(&mut table[1..]) {
            let look = scene.looks.get(*entity).ok().filter(|(visible, ..)| visible.get());
            let Some((_, &Opacity(opacity), is_logged)) = look else { continue };
            let transform = scene.world_from_model(*entity);
            *entry = table_entry(transform, opacity, *material);
            if is_logged {
                draws.logged_height = Some(entry.w_axis.y);
            }
            if *material == Material::Lit {
                extend_run(&mut draws.casters, range);
            }
            if opacity < 1.0 || *material == Material::Backdrop {
                let corner = scene.models.get(*entity).ok();
                let corner = corner.and_then(|(_, model)| Some(model.vertices.first()?.position));
                let at = transform.transform_point3(corner.unwrap_or_default());
                translucent.push((at.dot(*scene.camera.1.back()), range.clone()));
            } else {
                extend_run(&mut draws.opaque, range);
            }
        }
        translucent.sort_by(|one, other| one.0.total_cmp(&other.0));
        draws.translucent.extend(translucent.into_iter().map(|(_, range)| range));

        gpu.fill(&packed.table, bytemuck::cast_slice(&table));
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&scene.globals()));
        self.canvas.write(gpu, &scene.canvas.0);
        (self.packed, self.draws) = (Some(packed), draws);
    }

    fn pack(&mut self, gpu: &Gpu, scene: &SceneData) -> Packed {
        let mut sorted = Vec::from_iter(&scene.models);
        sorted.sort_by_key(|(_, model)| model.material);
        let mut vertices = Vec::with_capacity(sorted.iter().map(|one| one.1.vertices.len()).sum());
        let mut models = Vec::new();
        for (place, (entity, model)) in (1..).zip(sorted) {
            let start = vertices.len() as u32;
            // What is not blended must leave the window opaque.
            let is_blended = model.material == Material::Backdrop;
            vertices.extend(model.vertices.iter().map(|vertex| {
                let colour = if is_blended { vertex.colour } else { vertex.colour.with_alpha(1.0) };
                Vertex { model: place, colour, ..*vertex }
            }));
            models.push((entity, model.material, start..vertices.len() as u32));
        }
        self.vertices.write(gpu, &vertices);

        let rows = (1 + models.len()).div_ceil(MODELS_TO_A_ROW);
        let size = UVec2::new(4 * MODELS_TO_A_ROW as u32, rows as u32);
        let table = gpu.image(size, wgpu::TextureFormat::Rgba32Float);
        let common = || [self.globals.as_entire_binding(), BindingResource::TextureView(&table)];
        let map = self.shadows.iter().flat_map(|Shadows { map, sampler, .. }| {
            [BindingResource::TextureView(map), BindingResource::Sampler(sampler)]
        });
        let bindings = group(gpu, &self.layout, common().into_iter().chain(map));
        let shadow_bindings =
            self.shadows.as_ref().map(|shadows| group(gpu, &shadows.layout, common()));
        Packed { models, table, bindings, shadow_bindings }
    }

    /// How high this frame draws the [`Logged`] model, if there is one.
    pub fn logged_height(&self) -> Option<f32> {
        self.draws.logged_height
    }

    pub fn draw_shadows(&self, encoder: &mut wgpu::CommandEncoder) {
        let (Some(shadows), Some(packed)) = (&self.shadows, &self.packed) else { return };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared_depth(&shadows.map, wgpu::StoreOp::Store)),
            ..default()
        });
        pass.set_bind_group(0, &packed.shadow_bindings, &[]);
        pass.set_vertex_buffer(0, self.vertices.whole());
        draw_ranges(&mut pass, &shadows.pipeline, &self.draws.casters);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(packed) = &self.packed else { return };
        pass.set_bind_group(0, &packed.bindings, &[]);
        pass.set_vertex_buffer(0, self.vertices.whole());
        draw_ranges(pass, &self.opaque, &self.draws.opaque);
        draw_ranges(pass, &self.translucent, &self.draws.translucent);
        pass.set_vertex_buffer(0, self.canvas.whole());
        draw_ranges(pass, &self.paint, std::slice::from_ref(&self.draws.canvas));
    }
}

impl Shadows {
    fn new(gpu: &Gpu, program: &Program) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let target = Target { format: DEPTH_FORMAT, samples: 1 };
        Self {
            pipeline: program.depth_pipeline(gpu),
            layout: program.bindings.clone(),
            map: gpu.texture(UVec2::splat(MAP_SIZE), target, usage),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..default()
            }),
        }
    }
}

/// A model's four texels, as `scene.wgsl` reads them.
fn table_entry(mut transform: Mat4, opacity: f32, material: Material) -> Mat4 {
    transform.x_axis.w = opacity;
    transform.y_axis.w = f32::from(material == Material::Lit);
    transform
}

/// Adds `range`, as part of the last run if it follows on from that.
fn extend_run(runs: &mut Vec<Range<u32>>, range: &Range<u32>) {
    match runs.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => runs.push(range.clone()),
    }
}

fn draw_ranges(pass: &mut wgpu::RenderPass, pipeline: &RenderPipeline, ranges: &[Range<u32>]) {
    pass.set_pipeline(pipeline);
    for range in ranges {
        pass.draw(range.clone(), 0..1);
    }
}
