//! Files that arrive while the game runs: dropped, chosen, or saved into the content folder.
//!
//! Invariant: a broken file changes nothing, and only a good file of the same name clears its
//! error.

use std::path::Path;

use bevy::prelude::*;
use coyote_content::{Added, Document};
use coyote_lab::LabError;
use coyote_replay::Replay;

use super::activation::Activated;
use super::config::MatchConfig;
use super::library::{Library, Origin};
use super::online::Online;
use super::playback;
use super::screen::{CurrentDisplay, FlowCommands, Paused, Screen, ScreenOpened};
use super::tools::Tool;
use super::training::{LabAction, TrainingConfig, TrainingMatch, open_scenario, reload_training};
use crate::display::Purpose;
use crate::platform::PlatformEvent;
use crate::settings::Settings;
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_outside_event).add_observer(dismiss_on_leaving).add_observer(dismiss);
}

fn handle_outside_event(
    event: On<PlatformEvent>,
    mut commands: Commands,
    mut library: ResMut<Library>,
    (online, display): (Option<Res<Online>>, Option<Res<CurrentDisplay>>),
    screen: Res<State<Screen>>,
) {
    let is_fighting = display.is_some_and(|display| display.purpose == Purpose::Local)
        && *screen != Screen::Results;
    match &*event {
        PlatformEvent::Back
        | PlatformEvent::Pasted(_)
        | PlatformEvent::Typed { .. }
        | PlatformEvent::Clicked { .. } => {}
        PlatformEvent::PageBuilt => commands.notify(tr!("page-built")),
        PlatformEvent::Content(Err(error)) => library.record_error(Origin::Folder, error),
        PlatformEvent::Content(Ok(content)) => {
            library.content.clone_from(content);
            commands.queue(|world: &mut World| {
                if apply_content(world, Origin::Folder) == Some(true) {
                    world.commands().notify(tr!("reloaded"));
                }
            });
        }
        PlatformEvent::File { name, bytes: Err(error) } => {
            commands.notify(tr!("unreadable", name = name, cause = error.to_string()))
        }
        PlatformEvent::File { name, .. } if is_fighting => {
            commands.notify(tr!("open-after-match", name = name))
        }
        PlatformEvent::File { name, .. } if online.is_some() => {
            commands.notify(tr!("open-after-room", name = name))
        }
        PlatformEvent::File { name, bytes: Ok(bytes) } => {
            commands.run_system_cached_with(open, (name.clone(), bytes.clone()))
        }
    }
}

fn is_content(name: &Path) -> bool {
    name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// Opens a file as content, a scenario or a replay.
fn open(
    In((name, bytes)): In<(String, Vec<u8>)>,
    mut commands: Commands,
    mut library: ResMut<Library>,
    (training, screen, paused): (Option<Single<&TrainingMatch>>, Res<State<Screen>>, Res<Paused>),
) {
    let is_taken_over =
        training.is_some_and(|training| training.is_takeover()) && is_in_play(**screen, &paused);
    let path = Path::new(&name);
    let origin = Origin::Opened(name.clone());
    let document = is_content(path).then(|| Document::decode(&name, &bytes).ok()).flatten();
    match document.filter(Document::is_scenario) {
        None if is_content(path) => match library.content.add_file(&name, &bytes) {
            Ok(added) => {
                commands.run_system_cached_with(train_with_added, (name, added, is_taken_over))
            }
            Err(error) => library.record_error(origin, &error),
        },
        None if is_content(&path.with_extension("")) => {
            commands.notify(tr!(
                "wrong-ending",
                name = &name,
                better = path.with_extension("").display().to_string()
            ));
        }
        _ if is_taken_over => commands.notify(tr!("open-after-takeover", name = &name)),
        None => playback::start_if_read(&mut commands, &name, Replay::read(&bytes)),
        Some(scenario) => match open_scenario(&mut commands, &scenario, &library) {
            Ok(()) => library.dismiss(|other| *other == origin),
            Err(error) => library.record_error(origin, &error),
        },
    }
}

/// Trains with a fighter, an arena, an item, a look or a tuning that has just been added, unless
/// that would end a takeover.
fn train_with_added(
    In((name, added, is_taken_over)): In<(String, Added, bool)>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    (mut config, mut training, library): (
        ResMut<MatchConfig>,
        ResMut<TrainingConfig>,
        Res<Library>,
    ),
) {
    match added {
        Added::FighterLook(owner) if library.content.fighter(&owner).is_err() => {
            return commands.notify(tr!("loaded-unused", name = name, owner = owner));
        }
        Added::ArenaLook(owner) if library.content.arena(&owner).is_err() => {
            return commands.notify(tr!("loaded-unused", name = name, owner = owner));
        }
        Added::Fighter(fighter) | Added::FighterLook(fighter) => {
            settings.for_this_run.fighter = Some(fighter)
        }
        Added::Arena(arena) | Added::ArenaLook(arena) => config.terms.arena = Some(arena),
        Added::Item(_) => training.has_items = true,
        _ => {}
    }
    commands.queue(move |world: &mut World| {
        let has_reloaded = apply_content(world, Origin::Opened(name.clone()));
        if has_reloaded == Some(false) && !is_taken_over {
            world.commands().trigger(Activated::pressed(LabAction::Train));
        }
        if has_reloaded.is_some() {
            world.commands().notify(if is_taken_over {
                tr!("loaded-for-later", name = name)
            } else {
                tr!("loaded", name = name)
            });
        }
    });
}

/// Applies changed content. Returns whether running training reloaded it, or `None` if that failed.
fn apply_content(world: &mut World, origin: Origin) -> Option<bool> {
    let result: Result<bool, LabError> =
        world.run_system_cached(reload_training).expect("all that it needs exists");
    let mut library = world.resource_mut::<Library>();
    library.revision += 1;
    library.dismiss(|other| *other == origin);
    result.map_err(|error| library.record_error(origin, &error)).ok()
}

fn is_in_play(screen: Screen, paused: &Paused) -> bool {
    screen == Screen::Match || paused.0
}

/// Drops the errors of opened files when the player leaves the screen that showed them.
fn dismiss_on_leaving(
    opened: On<ScreenOpened>,
    library: Option<ResMut<Library>>,
    paused: Res<Paused>,
) {
    if let Some(mut library) = library.filter(|_| !is_in_play(opened.0, &paused)) {
        library.dismiss(|origin| *origin != Origin::Folder);
    }
}

fn dismiss(activated: On<Activated<Tool>>, mut library: ResMut<Library>) {
    if activated.action == Tool::Dismiss {
        library.dismiss(|_| true);
    }
}
