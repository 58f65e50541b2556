//! A GPU buffer that grows to fit what is written to it.

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::surface::Gpu;

pub struct GrowingBuffer(wgpu::Buffer);

impl GrowingBuffer {
    pub fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self::with_size(gpu, usage | BufferUsages::COPY_DST, 1 << 16)
    }

    fn with_size(gpu: &Gpu, usage: BufferUsages, size: u64) -> Self {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self(gpu.device.create_buffer(&descriptor))
    }

    /// Replaces the buffer's contents.
    pub fn write(&mut self, gpu: &Gpu, items: &[impl Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.0.size() {
            *self = Self::with_size(gpu, self.0.usage(), (bytes.len() as u64).next_power_of_two());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }

    pub fn whole(&self) -> wgpu::BufferSlice<'_> {
        self.0.slice(..)
    }
}
