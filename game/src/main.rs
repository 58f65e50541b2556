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
mod scene;
mod session;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod theme;
mod words;

use std::num::NonZero;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::InputPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::state::app::StatesPlugin;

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
    let log = LogPlugin {
        filter: format!("error,webrtc=off,coyote=warn,coyote_clash={level}"),
        level: bevy::log::Level::DEBUG,
        ..default()
    };
    let mut app = App::new();
    if options.draws {
        let window = Window {
            title: "Coyote Clash".into(),
            resolution: options.window_size.into(),
            canvas: Some("#game".into()),
            fit_canvas_to_parent: true,
            desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
            ..default()
        };
        // A match must not start with parts of it still undrawn.
        let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let windows = WindowPlugin { primary_window: Some(window), ..default() };
        let plugins = DefaultPlugins.set(log).set(render).set(windows);
        // A render thread would show each frame one refresh later.
        #[cfg(not(target_arch = "wasm32"))]
        let plugins =
            plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        app.add_plugins(plugins);
        app.add_plugins((
            scene::flat::plugin,
            presentation,
            platform::fallback_text_plugin,
            sound::plugin,
            flow::watch_quality,
        ));
    } else {
        let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(4));
        app.add_plugins((MinimalPlugins.set(runner), log, InputPlugin, StatesPlugin));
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
    app.edit_schedule(PreUpdate, single_threaded).edit_schedule(Update, single_threaded);
    app.insert_resource(theme::UiLayout { is_touch: platform::is_handheld(), ..default() });
    app.add_plugins((platform::plugin, controls::plugin, flow::plugin, menu::plugin));
}

/// Adds the plugins that draw and rumble.
fn presentation(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        lettering::plugin,
        scene::plugin,
        hud::plugin,
        menu::drawing,
        sound::rumble,
    ));
}
