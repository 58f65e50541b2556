//! The page's sound, which `game/web/sound.js` has the browser mix, so that a slow frame cannot
//! break it up.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::platform::MUSIC_FADE;

/// The limiter is given as a curve through this many points, for sums up to this far from silence.
const CURVE: (u16, f32) = (1025, 4.0);

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = setLimiter)]
    fn set_limiter(curve: &[f32], reach: f32);
    #[wasm_bindgen(js_name = newClip)]
    fn new_clip(samples: &[f32], rate: u32) -> JsValue;
    #[wasm_bindgen(js_name = playClip)]
    fn play_clip(clip: &JsValue, volume: f32, speed: f32) -> Option<Voice>;
    #[wasm_bindgen(js_name = setMusic)]
    fn set_music(clips: Vec<JsValue>);
    #[wasm_bindgen(js_name = setMusicVolumes)]
    fn set_music_volumes(volumes: &[f32], fade: f32);
}

#[wasm_bindgen]
extern "C" {
    /// A sound that is playing. It plays to its end unless it is stopped.
    pub type Voice;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Voice);
}

pub struct Speaker;

pub struct Clip(JsValue);

impl Clip {
    /// One channel of `rate` samples a second.
    pub fn new(samples: &[f32], rate: u32) -> Self {
        Self(new_clip(samples, rate))
    }
}

impl Speaker {
    /// `limit` is applied to the sum of all that plays.
    pub fn open(_rate: u32, limit: fn(f32) -> f32) -> Self {
        let (points, reach) = CURVE;
        let curve = (0..points)
            .map(|point| limit((2.0 * f32::from(point) / f32::from(points - 1) - 1.0) * reach));
        set_limiter(&Vec::from_iter(curve), reach);
        Self
    }

    pub fn play(&self, clip: &Clip, volume: f32, speed: f32) -> Option<Voice> {
        play_clip(&clip.0, volume, speed)
    }

    /// Repeats `stems` in step, in place of any others. They are silent until they get volumes.
    pub fn set_music(&mut self, stems: Vec<Vec<f32>>, rate: u32) {
        set_music(stems.iter().map(|stem| new_clip(stem, rate)).collect());
    }

    pub fn set_music_volumes(&self, volumes: &[f32]) {
        set_music_volumes(volumes, MUSIC_FADE);
    }
}
