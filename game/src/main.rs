//! Coyote Clash's client, for the desktop and the browser.
//!
//! One frame goes through these modules in order:
//!
//! 1. `controls` turns device events into presses. `menu` routes each press to a menu item, or to
//!    `Controls`, which keeps it until a tick samples it.
//! 2. `flow` advances the match that is running: `Match::advance` plays the ticks that are due.
//!    Online, a `session` advances the room, which advances its match.
//! 3. The result is copied into a [`display::MatchDisplay`].
//! 4. `scene`, `hud` and `sound` draw and play that, and `menu` draws the current screen's page.
//! 5. `render` submits the picture.
//!
//! Invariant: everything drawn or heard comes from the `MatchDisplay`, and never from the match
//! itself. Imports run one way, in the order that `xtask/structure` lists.

// A double click opens no console window.
#![cfg_attr(not(any(test, debug_assertions)), windows_subsystem = "windows")]
// These panic when an output is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod controls;
mod display;
mod flow;
mod hud;
mod lettering;
mod menu;
mod options;
mod platform;
mod render;
mod scene;
mod session;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod theme;
mod words;

use std::time::Duration;

use bevy::a11y::AccessibilityPlugin;
use bevy::app::{MainScheduleOrder, PanicHandlerPlugin, ScheduleRunnerPlugin};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::gilrs::GilrsPlugin;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::text::TextPlugin;
use bevy::time::TimePlugin;
use bevy::ui::UiPlugin;
use bevy::winit::WinitPlugin;

use options::Options;

fn main() -> AppExit {
    let started = platform::launch().and_then(|launch| {
        let mut app = platform::open_window(|| app(&launch.options))?;
        flow::begin(app.world_mut(), launch);
        Ok(app)
    });
    started.map_or_else(|exit| exit, |mut app| app.run())
}

fn app(options: &Options) -> App {
    let level = if options.verbose { "debug" } else { "info" };
    let mut app = App::new();
    platform::start_log(&mut app, format!("error,webrtc=off,coyote=warn,coyote_clash={level}"));
    app.add_plugins((PanicHandlerPlugin, TaskPoolPlugin::default(), TimePlugin));
    app.add_plugins((InputPlugin, StatesPlugin));
    if options.draws {
        let window = Window {
            title: "Coyote Clash".into(),
            resolution: options.window_size.into(),
            canvas: Some("#game".into()),
            fit_canvas_to_parent: true,
            ..default()
        };
        let windows = WindowPlugin { primary_window: Some(window), ..default() };
        app.add_plugins((
            windows,
            AccessibilityPlugin,
            AssetPlugin::default(),
            WinitPlugin::default(),
        ));
        #[cfg(not(target_arch = "wasm32"))]
        app.add_plugins(bevy::app::TerminalCtrlCHandlerPlugin);
        app.add_plugins((
            GilrsPlugin,
            ui_layout,
            render::drawing,
            presentation,
            platform::fallback_text_plugin,
            sound::plugin,
            flow::watch_quality,
            flow::doze_when_idle,
        ));
    } else {
        app.add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_millis(4)));
    }
    app.add_plugins(logic);
    if platform::IS_WEB {
        app.add_plugins(flow::run_in_background);
    }
    app
}

/// Adds the plugins that run whether or not anything is drawn.
fn logic(app: &mut App) {
    // The language is local to the main thread, and these systems are too small to gain from more.
    let single_threaded = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    for label in app.world().resource::<MainScheduleOrder>().labels.clone() {
        app.edit_schedule(label, single_threaded);
    }
    app.insert_resource(theme::UiLayout { is_touch: platform::is_handheld(), ..default() });
    app.add_plugins((platform::plugin, controls::plugin, flow::plugin, menu::plugin));
}

/// Adds Bevy's layout of nodes and text.
fn ui_layout(app: &mut App) {
    app.init_asset::<Image>()
        .init_asset::<TextureAtlasLayout>()
        .add_plugins((TextPlugin, UiPlugin));
}

/// Adds the plugins that make the picture and rumble.
fn presentation(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        render::plugin,
        lettering::plugin,
        scene::plugin,
        hud::plugin,
        menu::drawing,
        sound::rumble,
    ));
}
