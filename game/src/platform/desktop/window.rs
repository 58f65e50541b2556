//! Opens the window or says why it cannot be.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;

use super::refuse;

/// Bevy reports a display or a graphics driver that it cannot use only by panicking, as `open`
/// builds its plugins.
pub fn opened(open: impl FnOnce() -> App) -> Result<App, AppExit> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(usual);
    app.map_err(|cause| {
        let cause = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(cause.downcast_ref::<&str>().copied());
        let cause = match cause.unwrap_or_default() {
            cause if cause.contains("XOpenDisplayFailed") => {
                format!(
                    "the display {} does not answer",
                    std::env::var("DISPLAY").unwrap_or_default()
                )
            }
            cause if cause.contains("WaylandError") => {
                format!(
                    "the display {} does not answer",
                    std::env::var("WAYLAND_DISPLAY").unwrap_or_default()
                )
            }
            cause if cause.contains("Unable to find a GPU") => {
                "there is no graphics driver that it can use".to_owned()
            }
            cause => cause.to_owned(),
        };
        refuse(
            1,
            format!(
                "the window cannot be opened: {cause}; `coyote-server` serves the game to a browser"
            ),
        )
    })
}
