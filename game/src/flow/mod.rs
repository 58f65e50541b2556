//! The game's flow: which screen is up, and the match or the room that runs behind it.
//!
//! Each submodule has its own resources, and an enum of the actions that menus can ask of it.
//! Submodules reach each other through [`Flow`], whose commands take effect in the order given.

mod between;
mod choice;
mod door;
mod finale;
mod lesson;
mod library;
mod local;
mod notices;
mod online;
mod opening;
mod picking;
mod playback;
mod preferences;
mod quality;
mod ruleset;
mod screen;
mod syllabus;
mod tools;
mod training;

use bevy::prelude::*;

#[cfg(test)]
pub use between::Loan;
pub use between::plugin as lend_between_frames;
pub use choice::{Chosen, Step};
#[cfg(test)]
pub use door::Network;
pub use door::{Door, DoorAct, Join, own_turn};
pub use finale::{Finale, Skip};
pub use lesson::{Lesson, LessonAct, Remark};
pub use library::Library;
pub use local::{Driver, LocalAct, Plan, Slot};
pub use notices::Notices;
pub use online::{Online, RoomAct, Trouble};
pub use picking::{Gallery, PickAct, Picks, Subject};
pub use playback::{Playback, REPLAYS_PER_PAGE, ReplayAct, Shelf};
pub use preferences::{Preference, is_stock_name};
pub use quality::plugin as watch_quality;
pub use ruleset::RuleAct;
pub use screen::{Advance, Flow, OnShow, Opened, Paused, Screen, ScreenAge};
pub use tools::{SHORTCUTS, Tool, clock, speed_name};
pub use training::{Drill, LabAct, Lagged, TrainingPlan};

use crate::options::Options;
use crate::platform::{self, Launch};
use crate::settings::Settings;

/// With `--verbose`, one frame in this many is logged, so that a script can wait for the picture.
const LOGGED_FRAMES: u64 = 5;
/// By this frame the renderer has drawn something.
const FIRST_VISIBLE_FRAME: u64 = 3;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        notices::plugin,
        preferences::plugin,
        ruleset::plugin,
        tools::plugin,
    ));
    app.add_plugins((
        local::plugin,
        door::plugin,
        online::plugin,
        training::plugin,
        playback::plugin,
        opening::plugin,
    ));
    app.add_plugins((picking::plugin, lesson::plugin, finale::plugin));
    app.add_systems(Update, count_frames.after(Advance));
}

/// Inserts the game's resources, and opens the screen, room or replay that `launch` asks for. This
/// does not wait for a first frame, which a hidden tab never gets.
pub fn begin(world: &mut World, launch: Launch) {
    #[cfg(not(target_arch = "wasm32"))]
    platform::watch(world, launch.content_folder);
    let Launch { options, content, replay, storage, host, key_signs, .. } = launch;
    let (mut settings, complaint) = Settings::load(&storage, &options);
    for (key, sign) in &key_signs {
        settings.keycaps.learn(key, sign);
    }
    let unused = content.unused().first().map(ToString::to_string);
    world.insert_resource(Plan::new(&content, &options, &settings));
    world.insert_resource(TrainingPlan::new(&content));
    world.insert_resource(Library::new(content));
    world.insert_resource(options.clone());
    world.insert_resource(settings);
    world.insert_resource(storage);
    world.insert_resource(host);

    let mut commands = world.commands();
    match (options.join, replay) {
        (Some(link), _) => commands.trigger(Join::of(link)),
        (_, Some(replay)) => playback::start(&mut commands, replay),
        _ if options.bot => commands.trigger(Chosen::pressed(LocalAct::Start)),
        _ => {
            commands.open(Screen::Title);
            if options.training {
                commands.trigger(Chosen::pressed(LabAct::Train));
            }
        }
    }
    world.flush();
    let beside_menu = &mut world.resource_mut::<Notices>().beside_menu;
    *beside_menu = complaint.or(beside_menu.take()).or(unused);
    between::lend(world);
}

fn count_frames(options: Res<Options>, mut frames: Local<u64>) {
    *frames += 1;
    if *frames == FIRST_VISIBLE_FRAME {
        platform::has_started();
    }
    if frames.is_multiple_of(LOGGED_FRAMES) && options.draws {
        debug!("drawn: {}", *frames);
    }
}
