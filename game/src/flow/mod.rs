//! The game's flow: which screen is up, and the match or the room that runs behind it.
//!
//! Each submodule has its own resources, and an enum of the actions that menus can ask of it.
//! Submodules reach each other through [`FlowCommands`], whose commands take effect in the order
//! given.

mod activation;
mod autoplay;
mod background;
mod config;
mod doctor;
mod files;
mod gauntlet;
mod hosting;
mod idle;
mod join;
mod kill_cam;
mod lesson;
mod lesson_tasks;
mod library;
mod local;
mod notices;
mod online;
mod picking;
mod playback;
mod preferences;
mod quality;
mod rebinding;
mod remembering;
mod ruleset;
mod screen;
mod tools;
mod training;

use bevy::prelude::*;

pub use activation::{Activated, Step};
#[cfg(test)]
pub use background::BackgroundSession;
pub use background::plugin as run_in_background;
pub use config::{MatchConfig, PlayerKind, Slot};
pub use doctor::ConnectionTest;
pub use gauntlet::{Gauntlet, GauntletAction};
pub use hosting::{BotChoice, HostAction, Managed, Order};
pub use idle::plugin as doze_when_idle;
#[cfg(test)]
pub use join::Network;
pub use join::{JoinAction, JoinRequest, PendingJoin, own_turn};
pub use kill_cam::{KillCam, SkipKillCam};
pub use lesson::{Feedback, Lesson, LessonAction, SKIP_KEYS};
pub use library::Library;
pub use local::LocalAction;
pub use notices::Notices;
pub use online::{ChosenPhrase, DisconnectReason, Online, RoomAction};
pub use picking::{Gallery, PickAction, PickTarget, Picks};
pub use playback::{Playback, REPLAYS_PER_PAGE, ReplayAction, ReplayList};
pub use preferences::{Preference, is_stock_name};
pub use quality::plugin as watch_quality;
pub use rebinding::Rebind;
pub use ruleset::RuleAction;
pub use screen::{
    AdvanceSet, CurrentDisplay, FlowCommands, Paused, Screen, ScreenAge, ScreenOpened,
};
pub use tools::{SHORTCUTS, Tool, format_time, speed_name};
pub use training::{LabAction, PracticeMatch, TrainingConfig, TrainingMatch};

use crate::options::Options;
use crate::platform::{self, Launch};
use crate::settings::Settings;
use crate::words::tr;

/// With `--verbose`, one render frame in this many is logged, so that a script can wait for
/// drawing.
const LOGGED_FRAMES: u64 = 5;
/// By this render frame the renderer has drawn something.
const FIRST_VISIBLE_FRAME: u64 = 2;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        notices::plugin,
        preferences::plugin,
        rebinding::plugin,
        remembering::plugin,
        ruleset::plugin,
        tools::plugin,
    ));
    app.add_plugins((
        local::plugin,
        join::plugin,
        online::plugin,
        hosting::plugin,
        autoplay::plugin,
        gauntlet::plugin,
        training::plugin,
        playback::plugin,
        files::plugin,
    ));
    app.add_plugins((picking::plugin, lesson::plugin, kill_cam::plugin, doctor::plugin));
    app.add_systems(Update, count_frames.after(AdvanceSet));
}

/// Inserts the game's resources, and opens the screen, room or replay that `launch` asks for. This
/// does not wait for a first frame, which a hidden tab never gets.
pub fn begin(world: &mut World, launch: Launch) {
    #[cfg(not(target_arch = "wasm32"))]
    platform::watch(world, launch.content_folder);
    let Launch { options, content, replay, storage, host, key_labels, .. } = launch;
    let (mut settings, notice) = Settings::load(&storage, &options);
    debug!("quality: {:?}", settings.quality());
    for (key, sign) in &key_labels {
        settings.keycaps.learn(key, sign);
    }
    let unused = content.unused().first().map(ToString::to_string);
    world.insert_resource(remembering::recall(&content, &options, &settings));
    world.insert_resource(TrainingConfig::new(&content));
    world.insert_resource(Library::new(content));
    world.insert_resource(options.clone());
    world.insert_resource(settings);
    world.insert_resource(storage);
    world.insert_resource(host);

    let mut commands = world.commands();
    match (options.join, replay) {
        (Some(link), _) => commands.trigger(JoinRequest::of(link)),
        (_, Some(replay)) => playback::start(&mut commands, replay),
        _ if let Some(error) = options.bad_link => {
            commands.open_screen(Screen::Online);
            commands.notify(tr!("bad-link", cause = error.to_string()));
        }
        _ if options.bot => commands.trigger(Activated::pressed(LocalAction::Start)),
        _ => {
            commands.open_screen(Screen::Title);
            if options.training {
                commands.trigger(Activated::pressed(LabAction::Train));
            }
        }
    }
    world.flush();
    let beside_menu = &mut world.resource_mut::<Notices>().beside_menu;
    *beside_menu = notice.or(beside_menu.take()).or(unused);
    background::hand_over(world);
}

fn count_frames(options: Res<Options>, mut frames: Local<u64>) {
    *frames += 1;
    if *frames == FIRST_VISIBLE_FRAME {
        platform::hide_loading_screen();
    }
    if frames.is_multiple_of(LOGGED_FRAMES) && options.draws {
        debug!("drawn: {}", *frames);
    }
}
