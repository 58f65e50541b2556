//! The lesson's words: the task, how to do it with the player's own keys, and how the last try
//! went.

use bevy::prelude::*;

use super::{Lay, Readouts, Topic, layer, readout, stack};
use crate::controls::Controls;
use crate::flow::{Lesson, Remark};
use crate::scene::SceneSet;
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM, ICE, INK, SIDES, TOUCH_TARGET, UiLayout};
use crate::words::{self, tr, word};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Lay), write.in_set(SceneSet::Paint)));
}

fn build(mut commands: Commands, _lesson: Single<&Lesson>, layout: Res<UiLayout>) {
    // It keeps clear of the pause button.
    let (across, down) =
        if layout.is_portrait { (10.0, TOUCH_TARGET + 24.0) } else { (TOUCH_TARGET + 24.0, 14.0) };
    let top = Node { padding: UiRect::axes(px(across), px(down)), ..stack(AlignItems::Center, 0) };
    let (padding, border_radius) = (UiRect::axes(px(22), px(12)), BorderRadius::all(px(12)));
    let plate = Node {
        width: percent(100),
        max_width: px(760),
        padding,
        border_radius,
        ..stack(AlignItems::Center, 5)
    };
    let lines = children![
        readout(Topic::Lesson, 0, 17.0),
        readout(Topic::Lesson, 1, 23.0),
        readout(Topic::Lesson, 2, 20.0)
    ];
    commands.spawn((layer(top), children![(plate, BackgroundColor(INK), lines)]));
}

fn write(
    lesson: Single<&Lesson>,
    (settings, controls, layout): (Res<Settings>, Res<Controls>, Res<UiLayout>),
    mut readouts: Readouts,
) {
    let (Lesson { task, place: (place, count), remark, .. }, hardware) =
        (*lesson, controls.latest.hardware());
    let (steering, key) = match layout.is_touch {
        true => (tr!("left-thumb"), task.control.map(|control| word("control", control))),
        false => (
            format!("[{}]", settings.steering(hardware)),
            task.control.map(|control| settings.key(hardware, control)),
        ),
    };
    let key = key.map(|key| format!("[{key}]")).unwrap_or_default();
    let message =
        |part: &str| tr!(&format!("lesson-{}{part}", task.name), steering = &steering, key = &key);
    readouts.fill(Topic::Lesson, |line| match line {
        0 => Some((format!("{} / {count}   {}", place + 1, message("")), AMBER)),
        1 => Some((message("-how"), CREAM)),
        _ => Some(match (*remark)? {
            Remark::Passed => (tr!("lesson-passed"), SIDES[3]),
            Remark::Verdict(reason) => (words::reason("coach", reason)?, ICE),
            Remark::Hint => (message("-hint"), ICE),
        }),
    });
}
