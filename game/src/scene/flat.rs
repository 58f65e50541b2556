//! The material of whatever has its light painted on. Its shader is one line, so most of the screen
//! costs next to nothing.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("8b1e5c52-37d4-4f0e-b6a9-c07e7ec1f1a7");
const SOURCE: &str = "
#import bevy_pbr::forward_io::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return in.color * tint;
}
";

/// It needs a renderer.
pub fn plugin(app: &mut App) {
    let mut shaders = app
        .add_plugins(MaterialPlugin::<Flat>::default())
        .world_mut()
        .resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHADER, Shader::from_wgsl(SOURCE, file!()))
        .expect("a fixed id is always valid");
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
#[bind_group_data(Sides)]
pub struct Flat {
    #[uniform(0)]
    pub tint: LinearRgba,
    pub alpha_mode: AlphaMode,
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sides {
    are_both_drawn: bool,
}

impl From<&Flat> for Sides {
    fn from(flat: &Flat) -> Self {
        Self { are_both_drawn: flat.is_two_sided }
    }
}

impl Flat {
    pub fn new(alpha_mode: AlphaMode) -> Self {
        Self { tint: LinearRgba::WHITE, alpha_mode, is_two_sided: false }
    }
}

impl Material for Flat {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode.take_if(|_| key.bind_group_data.are_both_drawn);
        Ok(())
    }
}
