//! The plates along the bottom: the controls in a first match, and the lab's instruments and keys.

use bevy::prelude::*;

use super::{depths, layer, meter, placard, readout, scrubber, stack};
use crate::controls::{Hardware, label};
use crate::flow::{Activity, Game, Purpose, SHORTCUTS, SharedGame, Show, Tool};
use crate::menu::{clock, control_hints, dummy_name, speed_name};
use crate::scene::Step;
use crate::theme::{AMBER, CREAM, DIM, INK, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(Step::Build));
}

fn plate(node: Node) -> impl Bundle {
    let node = Node { padding: UiRect::axes(px(16), px(7)), border_radius: BorderRadius::all(px(8)), ..node };
    (node, BackgroundColor(INK.with_alpha(0.96)))
}

fn build(mut commands: Commands, game: NonSend<SharedGame>) {
    let game = game.borrow();
    let Some(show) = &game.show else { return };
    let bottom =
        Node { justify_content: JustifyContent::End, padding: UiRect::bottom(px(10)), ..stack(AlignItems::Center, 6) };
    commands.spawn(layer(bottom)).with_children(|dock| {
        let instrument = match show.purpose {
            Purpose::Training => meter::spawn,
            Purpose::Practice => depths::spawn,
            Purpose::Replay => scrubber::spawn,
            _ => return spawn_hints(dock, &game, show),
        };
        dock.spawn(placard(controls, 0, 13.0));
        dock.spawn(plate(stack(AlignItems::Center, 4))).with_children(|plate| {
            plate.spawn(readout(status, 0, 15.0));
            instrument(plate, &game);
            plate.spawn(readout(keys, 0, 13.0));
        });
    });
}

fn spawn_hints(dock: &mut ChildSpawnerCommands, game: &Game, show: &Show) {
    if show.purpose == Purpose::Sparring {
        dock.spawn((plate(default()), children![text("Sparring until someone opens your link", 17.0, CREAM)]));
    }
    if show.is_open_to_study() {
        dock.spawn((
            plate(stack(AlignItems::Center, 2)),
            children![text("Watching", 17.0, CREAM), readout(keys, 0, 13.0)],
        ));
    }
    if !game.settings.has_played && show.is_played_here() {
        let has_pad = game.controls.plugged.contains(&true);
        let menu = ["Menu", "Esc", "Start"].map(str::to_owned);
        dock.spawn(plate(Node { column_gap: px(30), ..default() })).with_children(|plate| {
            for [what, key, button] in control_hints(&game.settings.bindings).into_iter().chain([menu]) {
                let keys = if has_pad { format!("{key}/{button}") } else { key };
                plate
                    .spawn((stack(AlignItems::Center, 0), children![text(&keys, 20.0, AMBER), text(&what, 14.0, DIM)]));
            }
        });
    }
}

fn controls(game: &Game, show: &Show, _: usize) -> Option<(String, Color)> {
    (!game.settings.has_played && show.is_played_here()).then(|| {
        let hints = control_hints(&game.settings.bindings)
            .into_iter()
            .map(|[what, key, _]| format!("{key} {}", what.to_lowercase()));
        (hints.collect::<Vec<_>>().join("   "), AMBER)
    })
}

fn status(game: &Game, show: &Show, _: usize) -> Option<(String, Color)> {
    let time = |is_frozen, speed| {
        format!("frame {}   {}", show.view.frame, if is_frozen { "frozen".to_owned() } else { speed_name(speed) })
    };
    let words = match game.activity.as_ref()? {
        Activity::Drill(drill) => {
            let training = &drill.training;
            format!(
                "{}   dummy: {}{}",
                time(training.is_paused(), training.speed()),
                dummy_name(training),
                meter::summary(training)
            )
        }
        Activity::Playback(playback) => {
            let (played, length) = (clock(playback.position()), clock(playback.replay.frames()));
            format!("{played} of {length}   {}", time(playback.is_frozen, playback.speed))
        }
        Activity::Practice(practice) => {
            let (plan, deepest) = (&game.training_plan, practice.rollback_depths().max().unwrap_or_default());
            format!("{} ms ping   {}% loss   rollbacks up to {deepest} frames", plan.ping_ms, plan.loss_percent)
        }
        Activity::Bout(_) => return None,
    };
    Some((words, CREAM))
}

fn keys(game: &Game, show: &Show, _: usize) -> Option<(String, Color)> {
    let is_free = |key: &str| game.settings.bindings.control(Hardware::Keyboard, key).is_none() && key != "Select";
    let usable: Vec<_> = SHORTCUTS.iter().filter(|(key, tool, _)| game.offers(*tool) && is_free(key)).collect();
    let hints = usable.chunk_by(|one, other| word(one.1) == word(other.1)).map(|keys| {
        format!("{} {}", keys.iter().map(|(key, ..)| label(key)).collect::<Vec<_>>().join(" "), word(keys[0].1))
    });
    let arrows = (show.purpose == Purpose::Replay).then(|| "Arrows seek, hits".to_owned());
    Some((arrows.into_iter().chain(hints).chain(["Esc menu".to_owned()]).collect::<Vec<_>>().join("   "), DIM))
}

fn word(tool: Tool) -> String {
    match tool {
        Tool::TakeOver(_) => "take over".to_owned(),
        Tool::Knockout => "KOs".to_owned(),
        _ => format!("{tool:?}").to_lowercase(),
    }
}
