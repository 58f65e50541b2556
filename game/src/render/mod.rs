//! Draws the scene and the UI through wgpu, at the end of the update that made them.
//!
//! The game has only vertex-coloured triangles under one sun, and flat boxes, pictures and letters.
//! Bevy's renderer would be most of the page's download and of its frame, so Bevy lays out the UI
//! and shapes its text, and this module draws the results.
//!
//! Invariant: the first frame of a quality makes every pipeline, so no shader is compiled later.

mod buffer;
mod model;
mod pipeline;
mod quads;
mod scene_pass;
mod shadow;
mod surface;
mod ui_pass;
mod view;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RawHandleWrapper};

pub use model::{Canvas, Lighting, Logged, Material, Model, Opacity, Vertex};
pub use quads::Fade;

use crate::options::Quality;
use crate::platform;
use scene_pass::{SceneData, ScenePass};
use surface::{Gpu, Surface};
use ui_pass::{UiData, UiPass};

/// Adds what describes a picture. This needs no GPU.
pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().init_resource::<Lighting>().add_plugins(view::plugin);
}

/// Draws that picture into the window.
pub fn drawing(app: &mut App) {
    app.add_systems(Last, (open.run_if(not(resource_exists::<Renderer>)), draw).chain());
}

#[derive(Resource)]
struct Renderer {
    gpu: Gpu,
    surface: Surface,
    /// The passes, with the quality that they were made for.
    passes: Option<(Quality, ScenePass, UiPass)>,
}

fn open(
    mut commands: Commands,
    window: Single<&RawHandleWrapper, With<PrimaryWindow>>,
    main_thread: NonSendMarker,
) {
    match surface::open(&window, main_thread) {
        Ok((gpu, surface)) => commands.insert_resource(Renderer { gpu, surface, passes: None }),
        Err(cause) => _ = commands.write_message(platform::cannot_draw(&cause)),
    }
}

fn draw(
    mut commands: Commands,
    renderer: If<ResMut<Renderer>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (scene, mut ui): (SceneData, UiData),
    mut submitted: Local<u64>,
    _main_thread: NonSendMarker,
) {
    let Renderer { gpu, surface, passes } = renderer.0.into_inner();
    if let Some(fault) = gpu.take_fault() {
        commands.write_message(platform::cannot_draw(&fault));
        return;
    }
    let quality = scene.lighting.quality;
    passes.take_if(|(made_for, ..)| *made_for != quality);
    let target = surface.target(quality);
    let (_, scene_pass, ui_pass) = passes.get_or_insert_with(|| {
        (quality, ScenePass::new(gpu, target, quality), UiPass::new(gpu, target))
    });
    // These follow changes, so they run even when there is no frame to draw into.
    scene_pass.prepare(gpu, &scene);
    ui_pass.prepare(gpu, &mut ui, window.physical_size());

    let Some(frame) = surface.acquire(gpu, window.physical_size(), target) else {
        // What was uploaded is held until something is submitted.
        gpu.queue.submit([]);
        return;
    };
    let mut encoder = gpu.device.create_command_encoder(&default());
    scene_pass.draw_shadows(&mut encoder);
    let mut pass = frame.begin_pass(&mut encoder);
    scene_pass.draw(&mut pass);
    ui_pass.draw(&mut pass);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    frame.present();
    *submitted += 1;
    if let Some(height) = scene_pass.logged_height() {
        info!("submitted: {} at {height:.3} m", *submitted);
    }
    // A browser does this waiting itself, and resizing its canvas now would erase the picture.
    if !platform::IS_WEB {
        surface.reserve(gpu, window.physical_size());
    }
}
