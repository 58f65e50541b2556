//! A replay's timeline, with a tick for each hit and knockout. Pressing on it seeks.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use crate::flow::{AdvanceSet, Playback};
use crate::scene::SceneSet;
use crate::theme::{AMBER, CREAM, PLATE, SIDES};

/// The number of distinct positions along the track.
const RESOLUTION: u32 = 900;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (seek.before(AdvanceSet), move_playhead.in_set(SceneSet::Paint)));
}

#[derive(Component)]
struct Playhead;

pub(super) fn spawn(plate: &mut ChildSpawnerCommands, playback: &Playback) {
    let replay = &playback.replay;
    // Ticks at the same position are merged, so a long replay spawns a bounded number.
    let ticks = replay
        .highlights()
        .iter()
        .map(|mark| (mark.is_knockout, mark.frame * RESOLUTION / replay.frames()));
    let ticks: std::collections::BTreeSet<_> = ticks.collect();
    let mark = |left: u32, width: u16, height: u16| Node {
        position_type: PositionType::Absolute,
        left: along(left),
        width: px(width),
        height: px(height),
        ..default()
    };
    let track =
        Node { width: percent(100), height: px(20), align_items: AlignItems::Center, ..default() };
    plate
        .spawn((
            track,
            BackgroundColor(PLATE),
            Interaction::None,
            RelativeCursorPosition::default(),
        ))
        .with_children(|track| {
            for (is_knockout, left) in ticks {
                let (node, colour) = if is_knockout {
                    (mark(left, 4, 20), SIDES[0])
                } else {
                    (mark(left, 1, 10), AMBER)
                };
                track.spawn((node, BackgroundColor(colour)));
            }
            track.spawn((Playhead, mark(0, 3, 26), BackgroundColor(CREAM)));
        });
}

fn seek(
    track: Single<(&Interaction, &RelativeCursorPosition)>,
    mut playback: Single<&mut Playback>,
) {
    if let (Interaction::Pressed, RelativeCursorPosition { normalized: Some(position), .. }) =
        *track
    {
        let frames = playback.replay.frames() as f32;
        playback.seek(((position.x + 0.5) * frames) as i64);
    }
}

fn along(position: u32) -> Val {
    percent(100.0 * position as f32 / RESOLUTION as f32)
}

fn move_playhead(playback: Single<&Playback>, head: Single<&mut Node, With<Playhead>>) {
    let position = along(playback.position() * RESOLUTION / playback.replay.frames().max(1));
    head.into_inner().map_unchanged(|head| &mut head.left).set_if_neq(position);
}
