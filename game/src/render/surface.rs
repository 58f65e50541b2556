//! The graphics device, and the window's surface that it draws into.

use std::sync::{Arc, Mutex};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;
use bevy::window::RawHandleWrapper;
use wgpu::{
    CurrentSurfaceTexture, Extent3d, LoadOp, Operations, StoreOp, TextureFormat, TextureUsages,
    TextureView,
};

use crate::options::Quality;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const NO_DRIVER: &str = "there is no graphics driver that it can use";

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the driver has reported.
    fault: Arc<Mutex<Option<String>>>,
}

/// What a pipeline must know of the picture that it draws into.
#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub format: TextureFormat,
    pub samples: u32,
}

pub struct Surface {
    /// The next picture, which [`reserve`](Self::reserve) has waited for.
    reserved: Option<wgpu::SurfaceTexture>,
    inner: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The window's size when the surface was configured, unless that must be done again.
    configured_for: Option<UVec2>,
    attachments: Option<Attachments>,
}

struct Attachments {
    made_for: (UVec2, Target),
    depth: TextureView,
    /// With several samples to a pixel, this is drawn into and then resolved to the surface.
    multisampled: Option<TextureView>,
}

/// One picture of the window, from its first draw until it is presented.
pub struct Frame<'a> {
    texture: wgpu::SurfaceTexture,
    attachments: &'a Attachments,
}

/// Finds a device that can draw into `window`. An error says why there is none.
pub fn open(window: &RawHandleWrapper, _: NonSendMarker) -> Result<(Gpu, Surface), String> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // There are no indirect draws, and the shader that would check them is slow to compile.
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    let instance = wgpu::Instance::new(descriptor);
    #[expect(unsafe_code, reason = "Bevy has no other way to lend its window")]
    // SAFETY: the handle is for use on the main thread, and a `NonSendMarker` is only had there.
    let handle = unsafe { window.get_handle() };
    let inner = instance.create_surface(handle).map_err(|_| NO_DRIVER)?;
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: Some(&inner),
        force_fallback_adapter: false,
    };
    // Only WebGPU answers later, and the page uses WebGL.
    let adapter = now_or_never(instance.request_adapter(&options));
    let adapter = adapter.and_then(Result::ok).ok_or(NO_DRIVER)?;
    let wanted = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..default()
    };
    let (device, queue) = now_or_never(adapter.request_device(&wanted))
        .ok_or(NO_DRIVER)?
        .map_err(|error| error.to_string())?;

    let mut config = inner.get_default_config(&adapter, 1, 1).ok_or(NO_DRIVER)?;
    let formats = inner.get_capabilities(&adapter).formats;
    // A surface with no sRGB format of its own is drawn through an sRGB view.
    let usable = formats.into_iter().filter(|format| format.add_srgb_suffix().is_srgb());
    config.format = usable.min_by_key(|format| !format.is_srgb()).ok_or(NO_DRIVER)?;
    config.view_formats.extend((!config.format.is_srgb()).then(|| config.format.add_srgb_suffix()));
    config.present_mode = wgpu::PresentMode::Fifo;
    config.desired_maximum_frame_latency = 1;
    Ok((
        Gpu::new(device, queue),
        Surface { reserved: None, inner, config, configured_for: None, attachments: None },
    ))
}

impl Gpu {
    fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let fault = Arc::<Mutex<Option<String>>>::default();
        let shared = fault.clone();
        let report = move |cause: String| {
            if let Ok(mut fault) = shared.lock() {
                fault.get_or_insert(cause);
            }
        };
        let report_loss = report.clone();
        device.set_device_lost_callback(move |_, cause| report_loss(cause));
        device.on_uncaptured_error(Arc::new(move |error| report(error.to_string())));
        Self { device, queue, fault }
    }

    pub fn take_fault(&self) -> Option<String> {
        self.fault.lock().ok()?.take()
    }

    pub fn texture(&self, size: UVec2, target: Target, usage: TextureUsages) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: target.samples,
            dimension: wgpu::TextureDimension::D2,
            format: target.format,
            usage,
            view_formats: &[],
        });
        texture.create_view(&default())
    }

    /// A texture that shaders read, and that [`fill`](Self::fill) writes.
    pub fn image(&self, size: UVec2, format: TextureFormat) -> TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        self.texture(size, Target { format, samples: 1 }, usage)
    }

    /// Replaces all of `image` with `texels`, row by row.
    pub fn fill(&self, image: &TextureView, texels: &[u8]) {
        let texture = image.texture();
        let bytes_per_row = Some(texels.len() as u32 / texture.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..default() };
        self.queue.write_texture(texture.as_image_copy(), texels, layout, texture.size());
    }
}

impl Surface {
    pub fn target(&self, quality: Quality) -> Target {
        let samples = if quality == Quality::High { 4 } else { 1 };
        Target { format: self.config.format.add_srgb_suffix(), samples }
    }

    /// The next picture of a window of `size`, unless it is hidden or is changing its size.
    pub fn acquire(&mut self, gpu: &Gpu, size: UVec2, target: Target) -> Option<Frame<'_>> {
        // A reserved picture is used even if its size is stale. Direct3D 12 would stall if it were dropped.
        let texture = self.reserved.take().or_else(|| self.wait_for_texture(gpu, size))?;
        let size = UVec2::new(texture.texture.width(), texture.texture.height());
        self.attachments.take_if(|made| made.made_for != (size, target));
        let attachments =
            self.attachments.get_or_insert_with(|| Attachments::new(gpu, size, target));
        Some(Frame { texture, attachments })
    }

    /// Waits until the display has room for the next picture. Waiting here, and not once that picture
    /// is ready, lets it show whatever is pressed meanwhile.
    pub fn reserve(&mut self, gpu: &Gpu, size: UVec2) {
        self.reserved = self.wait_for_texture(gpu, size);
    }

    fn wait_for_texture(&mut self, gpu: &Gpu, size: UVec2) -> Option<wgpu::SurfaceTexture> {
        if size.min_element() == 0 {
            return None;
        }
        if self.configured_for.replace(size) != Some(size) {
            let largest = UVec2::splat(gpu.device.limits().max_texture_dimension_2d);
            (self.config.width, self.config.height) = size.min(largest).into();
            self.inner.configure(&gpu.device, &self.config);
        }
        match self.inner.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            CurrentSurfaceTexture::Outdated
            | CurrentSurfaceTexture::Lost
            | CurrentSurfaceTexture::Validation => {
                self.configured_for = None;
                None
            }
        }
    }
}

impl Attachments {
    fn new(gpu: &Gpu, size: UVec2, target: Target) -> Self {
        let attachment = |target| gpu.texture(size, target, TextureUsages::RENDER_ATTACHMENT);
        Self {
            made_for: (size, target),
            depth: attachment(Target { format: DEPTH_FORMAT, ..target }),
            multisampled: (target.samples > 1).then(|| attachment(target)),
        }
    }
}

impl Frame<'_> {
    /// Begins the pass that draws the whole picture. Depth is reversed: 0 is farthest.
    pub fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let Attachments { depth, multisampled, made_for: (_, target) } = self.attachments;
        let as_srgb = wgpu::TextureViewDescriptor { format: Some(target.format), ..default() };
        let surface = self.texture.texture.create_view(&as_srgb);
        let (view, resolve_target, store) = match multisampled {
            Some(samples) => (samples, Some(&surface), StoreOp::Discard),
            None => (&surface, None, StoreOp::Store),
        };
        let ops = Operations { load: LoadOp::Clear(wgpu::Color::BLACK), store };
        let colour =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: Some(cleared_depth(depth, StoreOp::Discard)),
            ..default()
        })
    }

    pub fn present(self) {
        self.texture.present();
    }
}

pub fn cleared_depth(
    view: &TextureView,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
