//! An unlit material, for meshes whose lighting is baked into their vertex colours. Its shader is
//! one line, so most of the screen is cheap to draw.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("8b1e5c52-37d4-4f0e-b6a9-c07e7ec1f1a7");
const SHADER_SOURCE: &str = "
#import bevy_pbr::forward_io::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return in.color * tint;
}
";

/// Registers the material and its shader. Needs Bevy's render plugins.
pub fn plugin(app: &mut App) {
    let mut shaders = app
        .add_plugins(MaterialPlugin::<UnlitMaterial>::default())
        .world_mut()
        .resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHADER, Shader::from_wgsl(SHADER_SOURCE, file!()))
        .expect("a fixed id is always valid");
}

/// An unlit material: the vertex colour times `tint`.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
#[bind_group_data(FlatKey)]
pub struct UnlitMaterial {
    #[uniform(0)]
    pub tint: LinearRgba,
    pub alpha_mode: AlphaMode,
    pub is_two_sided: bool,
}

/// The part of a [`UnlitMaterial`] material that selects its render pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FlatKey {
    is_two_sided: bool,
}

impl From<&UnlitMaterial> for FlatKey {
    fn from(flat: &UnlitMaterial) -> Self {
        Self { is_two_sided: flat.is_two_sided }
    }
}

impl UnlitMaterial {
    pub fn new(alpha_mode: AlphaMode) -> Self {
        Self { tint: LinearRgba::WHITE, alpha_mode, is_two_sided: false }
    }
}

impl Material for UnlitMaterial {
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
        if key.bind_group_data.is_two_sided {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}
