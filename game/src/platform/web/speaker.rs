//! The page's sound, which `game/web/sound.js` has the browser mix, so that a slow frame cannot break it up.

use wasm_bindgen::prelude::wasm_bindgen;

/// The limiter is given as a curve through this many points, for sums up to this far from silence.
const CURVE: (u16, f32) = (1025, 4.0);

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = setLimiter)]
    fn set_limiter(curve: &[f32], reach: f32);
    #[wasm_bindgen(js_name = addClip)]
    fn add_clip(samples: &[f32], rate: u32);
    #[wasm_bindgen(js_name = playClip)]
    fn play_clip(clip: usize, volume: f32, speed: f32) -> Option<Voice>;
}

#[wasm_bindgen]
extern "C" {
    /// A sound that is playing. It plays to its end unless it is stopped.
    pub type Voice;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Voice);
}

pub struct Speaker;

impl Speaker {
    /// `clips` have one channel of `rate` samples a second. `limit` is applied to their sum.
    pub fn open(rate: u32, clips: Vec<Vec<f32>>, limit: fn(f32) -> f32) -> Self {
        let (points, reach) = CURVE;
        let curve = (0..points).map(|point| limit((2.0 * f32::from(point) / f32::from(points - 1) - 1.0) * reach));
        set_limiter(&Vec::from_iter(curve), reach);
        clips.iter().for_each(|clip| add_clip(clip, rate));
        Self
    }

    pub fn play(&self, clip: usize, volume: f32, speed: f32) -> Option<Voice> {
        play_clip(clip, volume, speed)
    }
}
