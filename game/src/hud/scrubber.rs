//! A replay's timeline, with a tick for each hit and knockout. Pressing on it seeks.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use crate::flow::{Activity, Advance, Game, SharedGame};
use crate::scene::Step;
use crate::theme::{AMBER, CREAM, PLATE, SIDES};

const WIDTH: u32 = 900;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (seek.before(Advance), move_head.in_set(Step::Paint)));
}

#[derive(Component)]
struct Head;

pub(super) fn spawn(plate: &mut ChildSpawnerCommands, game: &Game) {
    let Some(Activity::Playback(playback)) = &game.activity else { return };
    let replay = &playback.replay;
    // However long it is, a replay has no more ticks than fit.
    let ticks = replay.highlights().iter().map(|mark| (mark.is_knockout, mark.frame * WIDTH / replay.frames()));
    let ticks: std::collections::BTreeSet<_> = ticks.collect();
    let mark = |left: u32, width: u16, height: u16| Node {
        position_type: PositionType::Absolute,
        left: px(left),
        width: px(width),
        height: px(height),
        ..default()
    };
    let track = Node { width: px(WIDTH), height: px(20), align_items: AlignItems::Center, ..default() };
    plate.spawn((track, BackgroundColor(PLATE), Interaction::None, RelativeCursorPosition::default())).with_children(
        |track| {
            for (is_knockout, left) in ticks {
                let (node, colour) =
                    if is_knockout { (mark(left, 4, 20), SIDES[0]) } else { (mark(left, 1, 10), AMBER) };
                track.spawn((node, BackgroundColor(colour)));
            }
            track.spawn((Head, mark(0, 3, 26), BackgroundColor(CREAM)));
        },
    );
}

fn seek(track: Single<(&Interaction, &RelativeCursorPosition)>, game: NonSend<SharedGame>) {
    if let (
        (Interaction::Pressed, RelativeCursorPosition { normalized: Some(place), .. }),
        Some(Activity::Playback(playback)),
    ) = (*track, &mut game.borrow_mut().activity)
    {
        playback.seek(((place.x + 0.5) * playback.replay.frames() as f32) as i64);
    }
}

fn move_head(game: NonSend<SharedGame>, mut head: Single<&mut UiTransform, With<Head>>) {
    if let Some(Activity::Playback(playback)) = &game.borrow().activity {
        head.translation.x = px(playback.position() * WIDTH / playback.replay.frames().max(1));
    }
}
