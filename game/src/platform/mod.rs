//! What differs between the desktop and the browser. Each side has the same functions, and
//! types with the same methods.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Platform, Speaker, Voice, opened, plugin, start};
#[cfg(target_arch = "wasm32")]
pub use web::{Platform, Speaker, Voice, opened, plugin, start};

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// A room that has just been made.
pub struct NewRoom {
    /// How this machine gets there.
    pub own: coyote_net::Link,
    /// How friends do.
    pub invitation: coyote_net::Link,
}
