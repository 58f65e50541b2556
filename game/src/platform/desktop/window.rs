//! Opens the window or says why it cannot be, and keeps it as large as the settings ask.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;
use bevy::window::WindowMode;

use super::refuse;
use crate::flow::{Advance, SharedGame};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit.after(Advance));
}

/// Bevy reports a display or a graphics driver that it cannot use only by panicking, as `open` builds its plugins.
pub fn opened(open: impl FnOnce() -> App) -> Result<App, AppExit> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(usual);
    app.map_err(|cause| {
        let cause = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        let cause = match cause.unwrap_or_default() {
            cause if cause.contains("XOpenDisplayFailed") => {
                format!("the display {} does not answer", std::env::var("DISPLAY").unwrap_or_default())
            }
            cause if cause.contains("Unable to find a GPU") => "there is no graphics driver that it can use".to_owned(),
            cause => cause.to_owned(),
        };
        refuse(1, format!("the window cannot be opened: {cause}; `coyote-server` serves the game to a browser"))
    })
}

fn fit(game: NonSend<SharedGame>, mut window: Single<&mut Window>) {
    let is_full = game.borrow().settings.fullscreen;
    let mode = if is_full { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}
