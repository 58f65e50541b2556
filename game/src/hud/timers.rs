//! The overlay's timers, as bars under their fighters. A gate is shown under the fighter that it
//! protects.

use bevy::prelude::*;
use coyote_core::{RunningTimer, Seat, TimerKind};

use super::{HudTexts, SpawnHud, TextKind, display_if, hud_text, layer, stack};
use crate::display::MatchDisplay;
use crate::flow::CurrentDisplay;
use crate::scene::{SceneSet, SceneState, SharedCamera};
use crate::theme::{CREAM, INK, SIDES};
use crate::words::{self, move_name, tr};

const LINES: usize = 4;
const WIDTH: f32 = 204.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(SpawnHud), (follow, fit, write_captions).in_set(SceneSet::Paint)),
    );
}

#[derive(Component)]
struct List(Seat);

/// One timer's line, by its index across all seats. Its first child is its bar.
#[derive(Component)]
struct Line(usize);

fn timer(display: &MatchDisplay, line: usize) -> Option<&RunningTimer> {
    let place = |timer: &RunningTimer| {
        if let TimerKind::Gate { target, .. } = timer.kind { target } else { timer.seat }
    };
    display
        .overlay
        .visible()?
        .timers
        .iter()
        .filter(|timer| place(timer).index() == line / LINES)
        .nth(line % LINES)
}

fn write_captions(display: Res<CurrentDisplay>, mut hud_texts: HudTexts) {
    hud_texts.fill(TextKind::Timer, |line| caption(&display, line));
}

fn caption(display: &MatchDisplay, line: usize) -> Option<(String, Color)> {
    let RunningTimer { seat, kind, left, .. } = *timer(display, line)?;
    let name = |move_id| format!("{:.9}", move_name(&display.setup().fighter(seat)[move_id].name));
    let words = match kind {
        TimerKind::Gate { move_id, hits, reopens: true, .. } => {
            tr!("timer-rehit", name = name(move_id), hit = hits.saturating_add(1), left = left)
        }
        TimerKind::Gate { move_id, .. } => tr!("timer-gate", name = name(move_id), left = left),
        TimerKind::Buffer(button) => {
            tr!("timer-buffer", button = words::button(button), left = left)
        }
        TimerKind::GrabBreak => tr!("timer-break", left = left),
        _ => tr!("timer-coyote", left = left),
    };
    Some((words, CREAM))
}

fn build(mut commands: Commands, display: Res<CurrentDisplay>) {
    if !display.allows_overlay() {
        return;
    }
    let loose = || Node { position_type: PositionType::Absolute, ..default() };
    commands.spawn((layer(default()), GlobalZIndex(-1))).with_children(|layer| {
        for seat in display.setup().seats() {
            let list = Node {
                position_type: PositionType::Absolute,
                width: px(WIDTH),
                ..stack(AlignItems::Stretch, 2)
            };
            layer.spawn((List(seat), list)).with_children(|list| {
                for line in (0..LINES).map(|line| seat.index() * LINES + line) {
                    let node =
                        Node { padding: UiRect::new(px(6), px(0), px(1), px(6)), ..default() };
                    let bar = Node { left: px(0), bottom: px(0), height: px(5), ..loose() };
                    list.spawn((
                        Line(line),
                        node,
                        BackgroundColor(INK.with_alpha(0.93)),
                        children![bar, hud_text(TextKind::Timer, line, 14.0)],
                    ));
                }
            });
        }
    });
}

fn follow(
    (scene_state, scale): (Res<SceneState>, Res<UiScale>),
    camera: Single<(&Camera, &Transform), With<SharedCamera>>,
    mut lists: Query<(&List, &mut UiTransform)>,
) {
    let (camera, eye) = *camera;
    for (List(seat), mut transform) in &mut lists {
        let feet =
            camera.world_to_viewport(&GlobalTransform::from(*eye), scene_state.feet[seat.index()]);
        let corner = feet.unwrap_or_default() / scale.0 + Vec2::new(-WIDTH / 2.0, 44.0);
        transform.translation = Val2::px(corner.x.round(), corner.y.round());
    }
}

fn fit(
    display: Res<CurrentDisplay>,
    mut lines: Query<(&Line, &mut Node, &Children)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Line>>,
) {
    for (Line(line), mut node, children) in &mut lines {
        display_if(&mut node, timer(&display, *line).is_some());
        if let (Some(timer), Ok((mut bar, mut colour))) =
            (timer(&display, *line), bars.get_mut(children[0]))
        {
            bar.width =
                percent(100.0 * f32::from(timer.left) / f32::from(timer.length.max(timer.left)));
            colour.0 = SIDES[display.side(timer.seat)];
        }
    }
}
