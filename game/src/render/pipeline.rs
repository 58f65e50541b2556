//! Makes the render pipelines, which differ in only a few ways.

use bevy::prelude::*;
use wgpu::{BindingResource, BindingType, CompareFunction, RenderPipeline, ShaderStages};

use super::surface::{DEPTH_FORMAT, Gpu, Target};

/// How a pipeline's triangles meet what is already drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Blending {
    /// They replace what is farther, and hide what is later drawn behind them.
    Opaque,
    /// They are blended over what is farther.
    Translucent,
    /// Like `Translucent`, from either side.
    TwoSided,
}

/// A shader, with the one group of bindings and the vertices that it reads.
pub struct Program<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub bindings: &'a wgpu::BindGroupLayout,
    pub vertex_entry: &'a str,
    pub attributes: &'a [wgpu::VertexAttribute],
}

impl Program<'_> {
    /// A pipeline that draws into `target` with the fragment function `entry`.
    pub fn pipeline(
        &self,
        gpu: &Gpu,
        entry: &str,
        target: Target,
        blending: Blending,
    ) -> RenderPipeline {
        let colour = wgpu::ColorTargetState {
            format: target.format,
            blend: (blending != Blending::Opaque).then_some(wgpu::BlendState::ALPHA_BLENDING),
            // WebGL would keep any mask for its copy to the canvas, and leave that transparent.
            write_mask: wgpu::ColorWrites::ALL,
        };
        let fragment = wgpu::FragmentState {
            module: self.module,
            entry_point: Some(entry),
            compilation_options: default(),
            targets: &[Some(colour)],
        };
        self.make(gpu, Some(fragment), target.samples, blending)
    }

    /// A pipeline that draws only depth.
    pub fn depth_pipeline(&self, gpu: &Gpu) -> RenderPipeline {
        self.make(gpu, None, 1, Blending::Opaque)
    }

    fn make(
        &self,
        gpu: &Gpu,
        fragment: Option<wgpu::FragmentState>,
        samples: u32,
        blending: Blending,
    ) -> RenderPipeline {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(self.bindings)],
            ..default()
        });
        let vertices = wgpu::VertexBufferLayout {
            array_stride: self.attributes.iter().map(|attribute| attribute.format.size()).sum(),
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: self.attributes,
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex_entry),
                compilation_options: default(),
                buffers: &[vertices],
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: (blending != Blending::TwoSided).then_some(wgpu::Face::Back),
                ..default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(blending == Blending::Opaque),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..default() },
            fragment,
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The layout of a group whose bindings are numbered in this order.
pub fn group_layout(gpu: &Gpu, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = Vec::from_iter((0..).zip(types).map(entry));
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

/// A group of that layout.
pub fn group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = Vec::from_iter((0..).zip(resources).map(entry));
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub const fn texture_binding(sample_type: wgpu::TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
