//! The functions of `game/web/page.js` that the game calls.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    pub fn address() -> String;
    pub fn locale() -> String;
    /// The keyboard layout, flattened: each key code's name, and then its character.
    #[wasm_bindgen(js_name = keyLabels)]
    pub fn key_labels() -> Vec<String>;
    /// Vibrates the connected gamepad with the index `pad`, or the phone if that is `None`.
    pub fn vibrate(pad: Option<usize>, strength: f32, seconds: f32);
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);
    #[wasm_bindgen(js_name = hasServer)]
    pub fn has_server() -> bool;
    /// The address at which friends can open this page, if there is one.
    #[wasm_bindgen(js_name = home)]
    pub fn public_address() -> Option<String>;
    #[wasm_bindgen(js_name = internetFile)]
    pub fn internet_file() -> Option<String>;
    #[wasm_bindgen(js_name = navigateTo)]
    pub fn navigate_to(link: &str) -> bool;
    #[wasm_bindgen(js_name = askForPaste)]
    pub fn ask_for_paste();
    #[wasm_bindgen(catch)]
    pub fn remember(text: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn recall() -> Result<Option<String>, JsValue>;
    /// Logs a line of results to the console.
    pub fn report(line: &str);
    /// Shows `text` in place of the game.
    pub fn fail(text: &str);
    /// Hides the loading screen.
    pub fn ready();
    #[wasm_bindgen(catch)]
    pub fn load(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn store(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn forget(key: &str) -> Result<(), JsValue>;
    pub fn copy(text: &str) -> bool;
    /// `labels` are the box's title, its hint, OK and Cancel.
    #[wasm_bindgen(js_name = showTextField)]
    pub fn show_text_field(labels: Vec<String>, text: &str, is_selected: bool);
    #[wasm_bindgen(js_name = hideTextField)]
    pub fn hide_text_field();
    #[wasm_bindgen(js_name = isHandheld)]
    pub fn is_handheld() -> bool;
    /// Whether this tab has been restarted because it could not draw.
    #[wasm_bindgen(js_name = hasLostGraphics)]
    pub fn has_lost_graphics() -> bool;
    /// Whether the browser's Back button is sent to the game, or else leaves the page.
    #[wasm_bindgen(js_name = catchBack)]
    pub fn catch_back(is_wanted: bool);
    #[wasm_bindgen(js_name = stayAwake)]
    pub fn stay_awake(is_wanted: bool);
    /// Puts real buttons over the canvas, as a JSON list describes them.
    #[wasm_bindgen(js_name = placeControls)]
    pub fn place_controls(json: &str);
    #[wasm_bindgen(js_name = canShare)]
    pub fn can_share() -> bool;
    pub fn share(link: &str);
    /// `None` if the browser does not allow fullscreen.
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_page_fullscreen() -> Option<bool>;
    #[wasm_bindgen(js_name = switchFullscreen)]
    pub fn toggle_page_fullscreen();
    /// Reloads the page, which then shows `cause` and offers a restart.
    pub fn stop(cause: &str);
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
}
