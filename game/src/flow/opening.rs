//! Files that arrive while the game runs: dropped, chosen, or saved into the content folder.
//!
//! Invariant: a broken file changes nothing, and its error stays up until a good one comes.

use std::path::Path;

use bevy::prelude::*;
use coyote_content::Added;
use coyote_replay::Replay;

use super::choice::Chosen;
use super::library::Library;
use super::local::Plan;
use super::online::Online;
use super::playback;
use super::screen::{Flow, OnShow, Screen};
use super::training::{LabAct, retrain};
use crate::platform::Outside;
use crate::settings::Settings;
use crate::show::Purpose;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(heed);
}

fn heed(
    outside: On<Outside>,
    mut commands: Commands,
    mut library: ResMut<Library>,
    (online, show): (Option<Res<Online>>, Option<Res<OnShow>>),
    screen: Res<State<Screen>>,
) {
    let is_fighting = show.is_some_and(|show| show.purpose == Purpose::Local) && *screen != Screen::Results;
    let is_content = |name: &str| Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    match &*outside {
        Outside::Pasted(_) => {}
        Outside::PageBuilt => commands.say("Browsers can join now."),
        Outside::Content(Err(error)) => library.keep_last_good(error),
        Outside::Content(Ok(content)) => {
            library.content.clone_from(content);
            commands.queue(|world: &mut World| {
                if apply_content(world) == Some(true) {
                    world.commands().say("Reloaded.");
                }
            });
        }
        Outside::File { name, bytes: Err(error) } => commands.say(format!("{name}: cannot be read: {error}")),
        Outside::File { name, .. } if is_fighting => commands.say(format!("Leave the match to open {name}.")),
        Outside::File { name, .. } if online.is_some() => commands.say(format!("Leave the room to open {name}.")),
        Outside::File { name, bytes: Ok(bytes) } if is_content(name) => match library.content.add_file(name, bytes) {
            Ok(added) => commands.run_system_cached_with(try_out, (name.clone(), added)),
            Err(error) => library.keep_last_good(&error),
        },
        Outside::File { name, bytes: Ok(bytes) } => playback::start_if_read(&mut commands, name, Replay::read(bytes)),
    }
}

/// Trains with a fighter, an arena or a tuning that has just been added.
fn try_out(
    In((name, added)): In<(String, Added)>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    mut plan: ResMut<Plan>,
) {
    match added {
        Added::Fighter(fighter) => settings.for_this_run.fighter = Some(fighter),
        Added::Arena(arena) => plan.terms.arena = Some(arena),
        _ => {}
    }
    commands.queue(|world: &mut World| {
        if apply_content(world) == Some(false) {
            world.commands().trigger(Chosen::pressed(LabAct::Train));
        }
    });
    commands.say(format!("Loaded {name}."));
}

/// Says whether training took the content, unless training is on and could not.
fn apply_content(world: &mut World) -> Option<bool> {
    let result: Result<bool, coyote_lab::LabError> =
        world.run_system_cached(retrain).expect("all that it needs exists");
    let mut library = world.resource_mut::<Library>();
    library.fault = None;
    result.map_err(|error| library.keep_last_good(&error)).ok()
}
