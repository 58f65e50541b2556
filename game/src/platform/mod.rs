//! What differs between the desktop and the browser. Each side has the same functions, and
//! types with the same methods.

mod arguments;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_net::Link;
use coyote_replay::Replay;

pub use current::{
    Clip, Clipboard, Host, Speaker, Storage, Voice, between_frames, can_share, cannot_draw,
    catch_back, claim_keys, fallback_text_plugin, hide_loading_screen, hide_text_field,
    is_handheld, is_page_fullscreen, launch, navigate_to, open_window, place_controls, plugin,
    report, share, show_link, show_text_field, start_log, stay_awake, toggle_page_fullscreen,
    vibrate,
};
#[cfg(not(target_arch = "wasm32"))]
use desktop as current;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::watch;
#[cfg(target_arch = "wasm32")]
use web as current;

use crate::options::Options;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");
/// The exit status for a bad option or file.
const BAD_INPUT: u8 = 2;
/// The time constant with which a music stem fades to a new volume.
const MUSIC_FADE_SECONDS: f32 = 0.35;

/// Everything that the game starts from.
pub struct Launch {
    pub options: Options,
    pub content: Content,
    /// The folder that `content` came from, which is watched for changes.
    #[cfg(not(target_arch = "wasm32"))]
    pub content_folder: Option<std::path::PathBuf>,
    /// A replay to open at once.
    pub replay: Option<Replay>,
    pub storage: Storage,
    pub host: Host,
    /// The keyboard layout, where the system reports it: each key code's name and its character.
    pub key_labels: Vec<(String, String)>,
}

/// A room that has just been made.
pub struct NewRoom {
    /// The link by which this machine joins.
    pub own: Link,
    /// The link by which friends join.
    pub invitation: Link,
}

/// An event from the operating system or the browser.
#[derive(Event)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page watches no folder"))]
pub enum PlatformEvent {
    /// A file was dropped or chosen.
    File { name: String, bytes: std::io::Result<Vec<u8>> },
    /// The content folder has changed.
    Content(Result<Box<Content>, coyote_content::ContentError>),
    /// The player has pasted this text.
    Pasted(String),
    /// The whole text of the page's text field, after the DOM event or the key named `cause`.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "a window has no such field")
    )]
    Typed { text: String, cause: String },
    /// One of the page's own buttons was clicked, which stands for the menu item `id`.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "a window has no such button")
    )]
    Clicked { id: String, at: Vec2 },
    /// The browser's Back button was pressed.
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        expect(dead_code, reason = "a window has no such button")
    )]
    Back,
    /// The web client that this game serves has finished building.
    PageBuilt,
}
