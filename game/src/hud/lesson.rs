//! The lesson's panel: the task, how to do it with the player's own keys, and feedback on the last
//! attempt.

use bevy::prelude::*;

use super::{HudTexts, SpawnHud, TextKind, hud_text, layer, stack};
use crate::controls::{BindingSet, Controls};
use crate::flow::{Feedback, Lesson, SKIP_KEYS};
use crate::menu::skip_button;
use crate::scene::SceneSet;
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM, ICE, INK, SIDES, TOUCH_TARGET, UiLayout};
use crate::words::{self, tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(SpawnHud), write.in_set(SceneSet::Paint)));
}

fn build(mut commands: Commands, _lesson: Single<&Lesson>, layout: Res<UiLayout>) {
    // The panel keeps clear of the buttons in the corners.
    let (across, down) =
        if layout.is_portrait { (10.0, TOUCH_TARGET + 24.0) } else { (TOUCH_TARGET + 34.0, 14.0) };
    let top = Node { padding: UiRect::axes(px(across), px(down)), ..stack(AlignItems::Center, 0) };
    let plate = Node {
        width: percent(100),
        max_width: px(760),
        padding: UiRect::axes(px(22), px(12)),
        border_radius: BorderRadius::all(px(12)),
        ..stack(AlignItems::Center, 5)
    };
    let lines = children![
        hud_text(TextKind::Lesson, 0, 17.0),
        hud_text(TextKind::Lesson, 1, 23.0),
        hud_text(TextKind::Lesson, 2, 20.0)
    ];
    commands.spawn((layer(top), children![(plate, BackgroundColor(INK), lines)]));
    // Skip is in the corner opposite the pause button.
    let corner = Node { padding: UiRect::all(px(14)), ..stack(AlignItems::Start, 0) };
    let button = Node {
        min_width: px(TOUCH_TARGET),
        min_height: px(TOUCH_TARGET),
        justify_content: JustifyContent::Center,
        padding: UiRect::horizontal(px(4)),
        border_radius: BorderRadius::all(px(8)),
        ..stack(AlignItems::Center, 0)
    };
    let label = children![hud_text(TextKind::Skip, 0, 15.0)];
    commands
        .spawn((layer(corner), children![(skip_button(), button, BackgroundColor(INK), label)]));
}

fn write(
    lesson: Single<&Lesson>,
    (settings, controls, layout): (Res<Settings>, Res<Controls>, Res<UiLayout>),
    mut hud_texts: HudTexts,
) {
    let Lesson { task, index, task_count, feedback, .. } = *lesson;
    let binding_set = controls.latest.binding_set();
    let (steering, key) = if layout.is_touch {
        (tr!("left-thumb"), task.control.map(|control| variant_text("control", control)))
    } else {
        (
            format!("[{}]", settings.steering(binding_set)),
            task.control.map(|control| settings.key(binding_set, control)),
        )
    };
    let skip_key = SKIP_KEYS[usize::from(binding_set == BindingSet::Gamepad)];
    let has_skip_key =
        !layout.is_touch && settings.bindings.control(binding_set, skip_key).is_none();
    let skip = if has_skip_key { format!("{}\n[{skip_key}]", tr!("skip")) } else { tr!("skip") };
    hud_texts.fill(TextKind::Skip, |_| Some((skip.clone(), CREAM)));
    let key = key.map(|key| format!("[{key}]")).unwrap_or_default();
    let message =
        |part: &str| tr!(&format!("lesson-{}{part}", task.name), steering = &steering, key = &key);
    hud_texts.fill(TextKind::Lesson, |line| match line {
        0 => Some((format!("{} / {task_count}   {}", index + 1, message("")), AMBER)),
        1 => Some((message("-how"), CREAM)),
        _ => Some(match feedback.as_ref()? {
            Feedback::Passed => (tr!("lesson-passed"), SIDES[3]),
            Feedback::Verdict(reason) => (words::reason("coach", *reason)?, ICE),
            Feedback::Advice(name) => (tr!(&format!("advice-{name}")), ICE),
        }),
    });
}
