//! The page's audio output. `game/web/sound.js` has the browser mix it, so that a slow frame cannot
//! make it stutter.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::platform::MUSIC_FADE_SECONDS;

/// The browser takes the limiter as a curve through this many points.
const CURVE_POINTS: u16 = 1025;
/// The largest amplitude that the limiter's curve covers.
const CURVE_AMPLITUDE: f32 = 4.0;

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = setLimiter)]
    fn set_limiter(curve: &[f32], amplitude: f32);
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
    /// A mono clip with `rate` samples a second.
    pub fn new(samples: &[f32], rate: u32) -> Self {
        Self(new_clip(samples, rate))
    }
}

impl Speaker {
    /// Sets the limiter `limit`, which is applied to each sample of the mix.
    pub fn open(_rate: u32, limit: fn(f32) -> f32) -> Self {
        let input = |point| 2.0 * f32::from(point) / f32::from(CURVE_POINTS - 1) - 1.0;
        let curve: Vec<_> =
            (0..CURVE_POINTS).map(|point| limit(input(point) * CURVE_AMPLITUDE)).collect();
        set_limiter(&curve, CURVE_AMPLITUDE);
        Self
    }

    pub fn play(&self, clip: &Clip, volume: f32, speed: f32) -> Option<Voice> {
        play_clip(&clip.0, volume, speed)
    }

    /// Replaces the music with `stems`, looped in sync. Each is silent until it is given a volume.
    pub fn set_music(&mut self, stems: Vec<Vec<f32>>, rate: u32) {
        set_music(stems.iter().map(|stem| new_clip(stem, rate)).collect());
    }

    pub fn set_music_volumes(&self, volumes: &[f32]) {
        set_music_volumes(volumes, MUSIC_FADE_SECONDS);
    }
}
