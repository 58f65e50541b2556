//! The panels along the bottom: the controls in a first match, and the lab's status, graphs and
//! keys.

use bevy::prelude::*;
use coyote_core::Action;

use super::{Lay, Readouts, Topic, depths, layer, meter, placard, readout, scrubber, stack};
use crate::controls::{BindingSet, Controls};
use crate::flow::{
    Drill, Lagged, OnShow, Playback, SHORTCUTS, Tool, TrainingPlan, clock, speed_name,
};
use crate::scene::{SceneSet, SceneState, SharedCamera};
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::theme::{AMBER, CREAM, DIM, INK, UiLayout, text};
use crate::words::{self, tr};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(Lay));
    app.add_systems(
        Update,
        (write_keys, describe_drill, describe_playback, describe_link, make_way)
            .in_set(SceneSet::Paint),
    );
}

/// The fraction of the window's height that the dock can cover outside the lab.
const DOCK_HEIGHT: f32 = 0.08;
/// The fraction of the window's height that the dock can cover in the lab.
const LAB_DOCK_HEIGHT: f32 = 0.22;

#[derive(Component)]
pub struct Plate;

fn plate(node: Node) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(16), px(7)),
        border_radius: BorderRadius::all(px(8)),
        ..node
    };
    (Plate, node, BackgroundColor(INK))
}

/// Makes the panels translucent while a fighter is behind them.
fn make_way(
    (show, scene_state): (Res<OnShow>, Res<SceneState>),
    camera: Single<(&Projection, &Transform), With<SharedCamera>>,
    mut plates: Query<&mut BackgroundColor, With<Plate>>,
) {
    let (lens, eye) = *camera;
    let to_screen = lens.get_clip_from_view() * eye.to_matrix().inverse();
    let mut standing = show
        .view
        .fighters
        .iter()
        .zip(scene_state.feet)
        .filter(|(fighter, _)| fighter.action != Action::Out);
    let share = if show.is_in_lab() { LAB_DOCK_HEIGHT } else { DOCK_HEIGHT };
    let is_in_the_way =
        standing.any(|(_, feet)| to_screen.project_point3(feet).y < 2.0 * share - 1.0);
    for mut plate in &mut plates {
        plate.set_if_neq(BackgroundColor(INK.with_alpha(if is_in_the_way { 0.2 } else { 1.0 })));
    }
}

fn build(
    mut commands: Commands,
    show: Res<OnShow>,
    playback: Option<Single<&Playback>>,
    (settings, controls): (Res<Settings>, Res<Controls>),
    layout: Res<UiLayout>,
) {
    let is_over_pad = layout.is_portrait && layout.is_touch && show.is_played_here();
    let padding =
        UiRect { bottom: px(if is_over_pad { 260 } else { 10 }), ..UiRect::horizontal(px(8)) };
    let bottom =
        Node { justify_content: JustifyContent::End, padding, ..stack(AlignItems::Center, 6) };
    commands.spawn(layer(bottom)).with_children(|dock| {
        if !show.is_in_lab() {
            return spawn_hints(dock, &show, &settings, &controls, *layout);
        }
        dock.spawn(placard(Topic::Controls, 0, 13.0));
        // On a phone in landscape, the panel stays between the touch controls.
        let width =
            percent(if layout.is_touch_landscape() && show.is_played_here() { 46 } else { 100 });
        dock.spawn(plate(Node { width, max_width: px(930), ..stack(AlignItems::Center, 4) }))
            .with_children(|plate| {
                plate.spawn(readout(Topic::Status, 0, 15.0));
                match playback {
                    Some(playback) => scrubber::spawn(plate, &playback),
                    None if show.purpose == Purpose::Training => meter::spawn(plate),
                    None => depths::spawn(plate),
                }
                plate.spawn(readout(Topic::Keys, 0, 13.0));
            });
    });
}

fn spawn_hints(
    dock: &mut ChildSpawnerCommands,
    show: &Show,
    settings: &Settings,
    controls: &Controls,
    layout: UiLayout,
) {
    if show.purpose == Purpose::Sparring {
        dock.spawn((plate(default()), children![text(&tr!("sparring"), 17.0, CREAM)]));
    }
    if show.is_open_to_study() {
        dock.spawn((
            plate(stack(AlignItems::Center, 2)),
            children![text(&tr!("watching"), 17.0, CREAM), readout(Topic::Keys, 0, 13.0)],
        ));
    }
    if !settings.has_played
        && show.is_played_here()
        && !layout.is_touch
        && show.purpose != Purpose::Lesson
    {
        let has_pad = controls.plugged.contains(&true);
        let menu = |key: &str| [tr!("control-menu"), key.to_owned()];
        let [keys, buttons] = [(BindingSet::Keyboard, "Esc"), (BindingSet::Gamepad, "Start")]
            .map(|(hardware, key)| settings.hints(hardware).into_iter().chain([menu(key)]));
        dock.spawn(plate(Node { column_gap: px(30), flex_wrap: FlexWrap::Wrap, ..default() }))
            .with_children(|plate| {
                for ([what, key], [_, button]) in keys.zip(buttons) {
                    let keys = if has_pad { format!("{key}/{button}") } else { key };
                    plate.spawn((
                        stack(AlignItems::Center, 0),
                        children![text(&keys, 20.0, AMBER), text(&what, 14.0, DIM)],
                    ));
                }
            });
    }
}

fn time(show: &Show, is_frozen: bool, speed: f64) -> String {
    tr!(
        "status-time",
        frame = show.view.frame,
        speed = if is_frozen { tr!("frozen").to_lowercase() } else { speed_name(speed) }
    )
}

fn describe_drill(drill: Single<&Drill>, show: Res<OnShow>, mut readouts: Readouts) {
    let time = time(&show, drill.is_paused(), drill.speed());
    let dummy = drill.dummy_name();
    let ending = if drill.is_decided() {
        format!("   {}", tr!("restore-to-go-on"))
    } else {
        meter::summary(&drill)
    };
    readouts.fill(Topic::Status, |_| {
        Some((format!("{time}   {}{ending}", tr!("status-dummy", habit = &dummy)), CREAM))
    });
}

fn describe_playback(playback: Single<&Playback>, show: Res<OnShow>, mut readouts: Readouts) {
    let played = clock(playback.position());
    let length = clock(playback.replay.frames());
    let time = time(&show, playback.is_frozen, playback.speed);
    readouts.fill(Topic::Status, |_| {
        Some((format!("{}   {time}", tr!("page-of", page = &played, pages = &length)), CREAM))
    });
}

fn describe_link(lagged: Single<&Lagged>, plan: Res<TrainingPlan>, mut readouts: Readouts) {
    let deepest = lagged.rollback_depths().max().unwrap_or_default();
    readouts.fill(Topic::Status, |_| {
        Some((
            tr!("status-link", ping = plan.ping_ms, loss = plan.loss_percent, frames = deepest),
            CREAM,
        ))
    });
}

fn write_keys(
    show: Res<OnShow>,
    settings: Res<Settings>,
    layout: Res<UiLayout>,
    mut readouts: Readouts,
) {
    let has_keys = !layout.is_touch;
    readouts.fill(Topic::Keys, |_| has_keys.then(|| (shortcuts(&show, &settings), CREAM)));
    readouts.fill(Topic::Controls, |_| {
        let hints = settings
            .hints(BindingSet::Keyboard)
            .into_iter()
            .map(|[what, key]| format!("{key} {}", what.to_lowercase()));
        (has_keys && !settings.has_played && show.is_played_here())
            .then(|| (hints.collect::<Vec<_>>().join("   "), AMBER))
    });
}

fn shortcuts(show: &Show, settings: &Settings) -> String {
    let is_free = |key: &str| {
        settings.bindings.control(BindingSet::Keyboard, key).is_none() && key != "Select"
    };
    let usable: Vec<_> =
        SHORTCUTS.iter().filter(|(key, tool, _)| tool.is_offered(show) && is_free(key)).collect();
    let hints = usable.chunk_by(|one, other| word(one.1) == word(other.1)).map(|keys| {
        format!(
            "{}: {}",
            keys.iter().map(|(key, ..)| settings.keycaps.label(key)).collect::<Vec<_>>().join(" "),
            word(keys[0].1)
        )
    });
    let arrows = (show.purpose == Purpose::Replay).then(|| tr!("keys-seek"));
    arrows.into_iter().chain(hints).chain([tr!("keys-menu")]).collect::<Vec<_>>().join("   ")
}

fn word(tool: Tool) -> String {
    match tool {
        Tool::TakeOver(_) => tr!("take-over").to_lowercase(),
        _ => words::word("tool", tool),
    }
}
