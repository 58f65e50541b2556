//! Coyote Clash's client, for the desktop and the browser.
//!
//! Invariant: the client only reads. Menus, matches and the network are one plain value,
//! [`flow::Game`], that one call advances. Everything drawn or heard comes from its [`flow::Show`].

// These panic when an output is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod controls;
mod flow;
mod hud;
mod lettering;
mod menu;
mod options;
mod platform;
mod scene;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod theme;

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::input::InputPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use flow::SharedGame;

fn main() -> AppExit {
    match platform::start().and_then(|game| platform::opened(|| app(game))) {
        Ok(mut app) => app.run(),
        Err(exit) => exit,
    }
}

fn app(game: SharedGame) -> App {
    let options = game.borrow().options.clone();
    let level = if options.verbose { "debug" } else { "info" };
    let log = LogPlugin {
        filter: format!("error,coyote=warn,coyote_clash={level}"),
        level: bevy::log::Level::DEBUG,
        ..default()
    };
    let mut app = App::new();
    app.insert_non_send(game);
    if options.draws {
        let window = Window {
            title: "Coyote Clash".into(),
            resolution: options.window_size.into(),
            canvas: Some("#game".into()),
            fit_canvas_to_parent: true,
            ..default()
        };
        // A match must not start with parts of it still undrawn.
        let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        app.add_plugins(
            DefaultPlugins.set(log).set(render).set(WindowPlugin { primary_window: Some(window), ..default() }),
        );
        app.add_plugins((presentation, sound::plugin));
    } else {
        app.add_plugins((
            MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(4))),
            log,
            InputPlugin,
        ));
    }
    app.add_plugins(logic);
    app
}

/// What runs whether or not anything is drawn.
fn logic(app: &mut App) {
    app.add_plugins((platform::plugin, controls::plugin, flow::plugin));
}

/// What is drawn.
fn presentation(app: &mut App) {
    app.add_plugins((theme::plugin, lettering::plugin, scene::plugin, hud::plugin, menu::plugin));
}
