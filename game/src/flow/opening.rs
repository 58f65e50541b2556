//! Files that arrive while the game runs: dropped, chosen, or saved into the content folder.
//!
//! Invariant: a broken file changes nothing, and only a good file of the same name clears its
//! error.

use std::path::Path;

use bevy::prelude::*;
use coyote_content::{Added, Document};
use coyote_lab::LabError;
use coyote_replay::Replay;

use super::choice::Chosen;
use super::library::{Library, Origin};
use super::local::Plan;
use super::online::Online;
use super::playback;
use super::screen::{Flow, OnShow, Opened, Paused, Screen};
use super::tools::Tool;
use super::training::{Drill, LabAct, TrainingPlan, open_scenario, retrain};
use crate::platform::Outside;
use crate::settings::Settings;
use crate::show::Purpose;
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(heed).add_observer(move_on).add_observer(dismiss);
}

fn heed(
    outside: On<Outside>,
    mut commands: Commands,
    mut library: ResMut<Library>,
    (online, show): (Option<Res<Online>>, Option<Res<OnShow>>),
    screen: Res<State<Screen>>,
) {
    let is_fighting =
        show.is_some_and(|show| show.purpose == Purpose::Local) && *screen != Screen::Results;
    match &*outside {
        Outside::Pasted(_) | Outside::Typed { .. } => {}
        Outside::PageBuilt => commands.say(tr!("page-built")),
        Outside::Content(Err(error)) => library.keep_last_good(Origin::Folder, error),
        Outside::Content(Ok(content)) => {
            library.content.clone_from(content);
            commands.queue(|world: &mut World| {
                if apply_content(world, Origin::Folder) == Some(true) {
                    world.commands().say(tr!("reloaded"));
                }
            });
        }
        Outside::File { name, bytes: Err(error) } => {
            commands.say(tr!("unreadable", name = name, cause = error.to_string()))
        }
        Outside::File { name, .. } if is_fighting => {
            commands.say(tr!("open-after-match", name = name))
        }
        Outside::File { name, .. } if online.is_some() => {
            commands.say(tr!("open-after-room", name = name))
        }
        Outside::File { name, bytes: Ok(bytes) } => {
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
    (drill, screen, paused): (Option<Single<&Drill>>, Res<State<Screen>>, Res<Paused>),
) {
    let is_taken_over =
        drill.is_some_and(|drill| drill.is_takeover()) && is_in_play(**screen, &paused);
    let path = Path::new(&name);
    let origin = Origin::Opened(name.clone());
    let document = is_content(path).then(|| Document::decode(&name, &bytes).ok()).flatten();
    match document.filter(Document::is_scenario) {
        None if is_content(path) => match library.content.add_file(&name, &bytes) {
            Ok(added) => commands.run_system_cached_with(try_out, (name, added, is_taken_over)),
            Err(error) => library.keep_last_good(origin, &error),
        },
        None if is_content(&path.with_extension("")) => {
            commands.say(tr!(
                "wrong-ending",
                name = &name,
                better = path.with_extension("").display().to_string()
            ));
        }
        _ if is_taken_over => commands.say(tr!("open-after-takeover", name = &name)),
        None => playback::start_if_read(&mut commands, &name, Replay::read(&bytes)),
        Some(scenario) => match open_scenario(&mut commands, &scenario, &library) {
            Ok(()) => library.dismiss(|other| *other == origin),
            Err(error) => library.keep_last_good(origin, &error),
        },
    }
}

/// Trains with a fighter, an arena, an item, a look or a tuning that has just been added, unless
/// that would end a takeover.
fn try_out(
    In((name, added, is_taken_over)): In<(String, Added, bool)>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    (mut plan, mut training, library): (ResMut<Plan>, ResMut<TrainingPlan>, Res<Library>),
) {
    match added {
        Added::FighterLook(owner) if library.content.fighter(&owner).is_err() => {
            return commands.say(tr!("loaded-unused", name = name, owner = owner));
        }
        Added::ArenaLook(owner) if library.content.arena(&owner).is_err() => {
            return commands.say(tr!("loaded-unused", name = name, owner = owner));
        }
        Added::Fighter(fighter) | Added::FighterLook(fighter) => {
            settings.for_this_run.fighter = Some(fighter)
        }
        Added::Arena(arena) | Added::ArenaLook(arena) => plan.terms.arena = Some(arena),
        Added::Item(_) => training.has_items = true,
        _ => {}
    }
    commands.queue(move |world: &mut World| {
        let has_taken = apply_content(world, Origin::Opened(name.clone()));
        if has_taken == Some(false) && !is_taken_over {
            world.commands().trigger(Chosen::pressed(LabAct::Train));
        }
        if has_taken.is_some() {
            world.commands().say(if is_taken_over {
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
        world.run_system_cached(retrain).expect("all that it needs exists");
    let mut library = world.resource_mut::<Library>();
    library.edition += 1;
    library.dismiss(|other| *other == origin);
    result.map_err(|error| library.keep_last_good(origin, &error)).ok()
}

fn is_in_play(screen: Screen, paused: &Paused) -> bool {
    screen == Screen::Match || paused.0
}

/// Drops the errors of opened files when the player leaves the screen that showed them.
fn move_on(opened: On<Opened>, library: Option<ResMut<Library>>, paused: Res<Paused>) {
    if let Some(mut library) = library.filter(|_| !is_in_play(opened.0, &paused)) {
        library.dismiss(|origin| *origin != Origin::Folder);
    }
}

fn dismiss(chosen: On<Chosen<Tool>>, mut library: ResMut<Library>) {
    if chosen.act == Tool::Dismiss {
        library.dismiss(|_| true);
    }
}
