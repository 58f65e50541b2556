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

#[cfg(not(target_arch = "wasm32"))]
use desktop as this;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::watch;
pub use this::{
    Clip, Clipboard, Host, Speaker, Storage, Voice, ask_for_text, between_frames, can_share,
    claim_keys, foreign_text, has_started, is_handheld, is_page_fullscreen, launch, leave_for,
    opened, plugin, report, share, show_link, stop_asking, switch_page_fullscreen, vibrate,
};
#[cfg(target_arch = "wasm32")]
use web as this;

use crate::options::Options;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");
/// The exit status for a bad option or file.
const BAD_INPUT: u8 = 2;
/// The seconds in which a stem of the music goes most of the way to a new volume.
const MUSIC_FADE: f32 = 0.35;

/// Everything that the game starts from.
pub struct Launch {
    pub options: Options,
    pub content: Content,
    /// The folder that it came from, whose changes are followed.
    #[cfg(not(target_arch = "wasm32"))]
    pub content_folder: Option<std::path::PathBuf>,
    /// Go straight to this.
    pub replay: Option<Replay>,
    pub storage: Storage,
    pub host: Host,
    /// Keys by their names, each with what it types, as far as the system tells.
    pub key_signs: Vec<(String, String)>,
}

/// A room that has just been made.
pub struct NewRoom {
    /// How this machine gets there.
    pub own: Link,
    /// How friends do.
    pub invitation: Link,
}

/// Something that has happened outside the game.
#[derive(Event)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page follows no folder"))]
pub enum Outside {
    /// A file was dropped or chosen.
    File { name: String, bytes: std::io::Result<Vec<u8>> },
    /// The content folder has changed.
    Content(Result<Box<Content>, coyote_content::ContentError>),
    /// The player has pasted this.
    Pasted(String),
    /// All that is in the page's text field, after the event or the key called `cause`.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "a window has no such field")
    )]
    Typed { text: String, cause: String },
    /// The page that is being served has been built.
    PageBuilt,
}
