//! The panels along the bottom: the controls in a first match, and the lab's status, graphs and
//! keys.

use bevy::prelude::*;
use coyote_core::Action;

use super::{
    HudTexts, SpawnHud, TextKind, boxed_text, hud_text, layer, meter, rollback_graph, scrubber,
    stack,
};
use crate::controls::{BindingSet, Controls, InputDevice};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{
    CurrentDisplay, MatchConfig, Playback, PlayerKind, PracticeMatch, SHORTCUTS, Tool,
    TrainingConfig, TrainingMatch, format_time, speed_name,
};
use crate::scene::{SceneSet, SceneState, SharedCamera};
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM, DIM, INK, UiLayout, text};
use crate::words::{self, tr};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(SpawnHud));
    app.add_systems(
        Update,
        (write_keys, describe_training, describe_playback, describe_practice, fade_over_fighters)
            .in_set(SceneSet::Paint),
    );
}

/// The fraction of the window's height that the dock can cover outside the lab.
const DOCK_HEIGHT: f32 = 0.08;
/// The fraction of the window's height that the dock can cover in the lab.
const LAB_DOCK_HEIGHT: f32 = 0.22;

#[derive(Component)]
pub struct DockPanel;

fn plate(node: Node) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(16), px(7)),
        border_radius: BorderRadius::all(px(8)),
        ..node
    };
    (DockPanel, node, BackgroundColor(INK))
}

/// Makes the panels translucent while a fighter is behind them.
fn fade_over_fighters(
    (display, scene_state): (Res<CurrentDisplay>, Res<SceneState>),
    camera: Single<(&Projection, &Transform), With<SharedCamera>>,
    mut plates: Query<&mut BackgroundColor, With<DockPanel>>,
) {
    let (lens, eye) = *camera;
    let to_screen = lens.get_clip_from_view() * eye.to_matrix().inverse();
    let mut standing = display
        .view
        .fighters
        .iter()
        .zip(scene_state.feet)
        .filter(|(fighter, _)| fighter.action != Action::Out);
    let share = if display.is_in_lab() { LAB_DOCK_HEIGHT } else { DOCK_HEIGHT };
    let is_in_the_way =
        standing.any(|(_, feet)| to_screen.project_point3(feet).y < 2.0 * share - 1.0);
    for mut plate in &mut plates {
        plate.set_if_neq(BackgroundColor(INK.with_alpha(if is_in_the_way { 0.2 } else { 1.0 })));
    }
}

fn build(
    mut commands: Commands,
    display: Res<CurrentDisplay>,
    playback: Option<Single<&Playback>>,
    (settings, controls, config): (Res<Settings>, Res<Controls>, Res<MatchConfig>),
    layout: Res<UiLayout>,
) {
    let is_over_touch_controls =
        layout.is_portrait && layout.is_touch && display.has_local_player();
    let padding = UiRect {
        bottom: px(if is_over_touch_controls { 260 } else { 10 }),
        ..UiRect::horizontal(px(8))
    };
    let bottom =
        Node { justify_content: JustifyContent::End, padding, ..stack(AlignItems::Center, 6) };
    commands.spawn(layer(bottom)).with_children(|dock| {
        if !display.is_in_lab() {
            spawn_role(dock, &display);
            let is_new = !settings.has_played && display.purpose != Purpose::Lesson;
            if is_new && display.has_local_player() && !layout.is_touch {
                spawn_keys(dock, &settings, BindingSet::Keyboard, controls.plugged.contains(&true));
                let second = PlayerKind::Human(InputDevice::SecondKeys);
                let is_set_up = display.purpose == Purpose::Local && !display.is_quick_fight;
                if is_set_up && config.slots.iter().any(|slot| slot.player_kind == second) {
                    spawn_keys(dock, &settings, BindingSet::SecondKeys, false);
                }
            }
            return;
        }
        dock.spawn(boxed_text(TextKind::Controls, 0, 13.0));
        // On a phone in landscape, the panel stays between the touch controls.
        let width = percent(if layout.is_touch_landscape() && display.has_local_player() {
            46
        } else {
            100
        });
        dock.spawn(plate(Node { width, max_width: px(930), ..stack(AlignItems::Center, 4) }))
            .with_children(|plate| {
                plate.spawn(hud_text(TextKind::Status, 0, 15.0));
                match playback {
                    Some(playback) => scrubber::spawn(plate, &playback),
                    None if display.purpose == Purpose::Training => meter::spawn(plate),
                    None => rollback_graph::spawn(plate),
                }
                plate.spawn(hud_text(TextKind::Keys, 0, 13.0));
            });
    });
}

fn spawn_role(dock: &mut ChildSpawnerCommands, display: &MatchDisplay) {
    if display.purpose == Purpose::Sparring {
        dock.spawn((plate(default()), children![text(&tr!("sparring"), 17.0, CREAM)]));
    }
    if display.allows_overlay() {
        dock.spawn((
            plate(stack(AlignItems::Center, 2)),
            children![text(&tr!("watching"), 17.0, CREAM), hud_text(TextKind::Keys, 0, 13.0)],
        ));
    }
}

/// Spawns one player's keys, and a gamepad's buttons beside them if `has_pad`.
fn spawn_keys(
    dock: &mut ChildSpawnerCommands,
    settings: &Settings,
    own: BindingSet,
    has_pad: bool,
) {
    let menu = |key: &str| [tr!("control-menu"), key.to_owned()];
    let [keys, buttons] = [(own, "Esc"), (BindingSet::Gamepad, "Start")]
        .map(|(binding_set, key)| settings.hints(binding_set).into_iter().chain([menu(key)]));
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

fn time(display: &MatchDisplay, is_frozen: bool, speed: f64) -> String {
    tr!(
        "status-time",
        frame = display.view.frame,
        speed = if is_frozen { tr!("frozen").to_lowercase() } else { speed_name(speed) }
    )
}

fn describe_training(
    training: Single<&TrainingMatch>,
    display: Res<CurrentDisplay>,
    mut hud_texts: HudTexts,
) {
    let time = time(&display, training.is_paused(), training.speed());
    let dummy = training.dummy_name();
    let ending = if training.is_decided() {
        format!("   {}", tr!("restore-to-go-on"))
    } else {
        meter::summary(&training)
    };
    hud_texts.fill(TextKind::Status, |_| {
        Some((format!("{time}   {}{ending}", tr!("status-dummy", habit = &dummy)), CREAM))
    });
}

fn describe_playback(
    playback: Single<&Playback>,
    display: Res<CurrentDisplay>,
    mut hud_texts: HudTexts,
) {
    let played = format_time(playback.position());
    let length = format_time(playback.replay.frames());
    let time = time(&display, playback.is_frozen, playback.speed);
    hud_texts.fill(TextKind::Status, |_| {
        Some((format!("{}   {time}", tr!("page-of", page = &played, pages = &length)), CREAM))
    });
}

fn describe_practice(
    practice: Single<&PracticeMatch>,
    config: Res<TrainingConfig>,
    mut hud_texts: HudTexts,
) {
    let deepest = practice.rollback_depths().max().unwrap_or_default();
    hud_texts.fill(TextKind::Status, |_| {
        Some((
            tr!("status-link", ping = config.ping_ms, loss = config.loss_percent, frames = deepest),
            CREAM,
        ))
    });
}

fn write_keys(
    display: Res<CurrentDisplay>,
    settings: Res<Settings>,
    layout: Res<UiLayout>,
    mut hud_texts: HudTexts,
) {
    let has_keys = !layout.is_touch;
    hud_texts.fill(TextKind::Keys, |_| has_keys.then(|| (shortcuts(&display, &settings), CREAM)));
    hud_texts.fill(TextKind::Controls, |_| {
        let hints = settings
            .hints(BindingSet::Keyboard)
            .into_iter()
            .map(|[what, key]| format!("{key} {}", what.to_lowercase()));
        (has_keys && !settings.has_played && display.has_local_player())
            .then(|| (hints.collect::<Vec<_>>().join("   "), AMBER))
    });
}

fn shortcuts(display: &MatchDisplay, settings: &Settings) -> String {
    let is_free = |key: &str| {
        settings.bindings.control(BindingSet::Keyboard, key).is_none() && key != "Select"
    };
    let usable: Vec<_> = SHORTCUTS
        .iter()
        .filter(|(key, tool, _)| tool.is_offered(display) && is_free(key))
        .collect();
    let hints = usable.chunk_by(|one, other| tool_hint(one.1) == tool_hint(other.1)).map(|keys| {
        format!(
            "{}: {}",
            keys.iter().map(|(key, ..)| settings.keycaps.label(key)).collect::<Vec<_>>().join(" "),
            tool_hint(keys[0].1)
        )
    });
    let arrows = (display.purpose == Purpose::Replay).then(|| tr!("keys-seek"));
    arrows.into_iter().chain(hints).chain([tr!("keys-menu")]).collect::<Vec<_>>().join("   ")
}

fn tool_hint(tool: Tool) -> String {
    match tool {
        Tool::TakeOver(_) => tr!("take-over").to_lowercase(),
        _ => words::variant_text("tool", tool),
    }
}
