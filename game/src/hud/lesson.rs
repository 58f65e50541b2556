//! The lesson's panel: the task, how to do it with the player's own keys, and feedback on the last
//! attempt.

use bevy::prelude::*;

use super::{HudTexts, SpawnHud, TextKind, hud_text, layer, stack};
use crate::controls::Controls;
use crate::flow::{Feedback, Lesson};
use crate::scene::SceneSet;
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM, ICE, INK, SIDES, TOUCH_TARGET, UiLayout};
use crate::words::{self, tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(SpawnHud), write.in_set(SceneSet::Paint)));
}

fn build(mut commands: Commands, _lesson: Single<&Lesson>, layout: Res<UiLayout>) {
    // The panel keeps clear of the pause button.
    let (across, down) =
        if layout.is_portrait { (10.0, TOUCH_TARGET + 24.0) } else { (TOUCH_TARGET + 24.0, 14.0) };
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
