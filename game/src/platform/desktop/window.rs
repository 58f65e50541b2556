//! Opens the window or says why that failed.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;

use super::{FAILED, refuse};

/// Builds the app with `open`. Bevy reports a display that it cannot use only by panicking,
/// so that panic is caught and printed as an error.
pub fn open_window(open: impl FnOnce() -> App) -> Result<App, AppExit> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(usual_hook);
    app.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = explain(owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default());
        give_up(&format!("the window cannot be opened: {cause}"))
    })
}

/// Says why nothing can be drawn, and returns how the game ends.
pub fn cannot_draw(cause: &str) -> AppExit {
    give_up(&format!("the game cannot draw: {cause}"))
}

fn give_up(failure: &str) -> AppExit {
    refuse(FAILED, &format!("{failure}; `coyote-server` serves the game to a browser"))
}

/// Puts the known panics of winit into a player's words.
fn explain(panic_message: &str) -> String {
    let no_answer = |variable| {
        format!("the display {} does not answer", std::env::var(variable).unwrap_or_default())
    };
    if panic_message.contains("XOpenDisplayFailed") {
        no_answer("DISPLAY")
    } else if panic_message.contains("WaylandError") {
        no_answer("WAYLAND_DISPLAY")
    } else {
        panic_message.to_owned()
    }
}
