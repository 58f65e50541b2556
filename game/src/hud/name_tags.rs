//! The name over each fighter, with the combo that it is caught in or the item that it carries.

use bevy::prelude::*;
use coyote_core::{Action, MAX_FIGHTERS, Phase, Seat};

use super::{SpawnHud, display_if, layer, shown_if, write};
use crate::flow::CurrentDisplay;
use crate::scene::{SceneSet, SceneState, SharedCamera, number};
use crate::theme::{AMBER, CREAM, INK, SIDES, text};
use crate::words::{self, display_name, tr};

const SIZE: Vec2 = Vec2::new(480.0, 110.0);
/// The smallest font size of a name, in the window's pixels.
const LEGIBLE: f32 = 13.0;
/// In a fight, the name of a fighter who is not played here is hidden this close to another
/// fighter.
const HIDE_DISTANCE: f32 = 2.6;
/// How long a name stays hidden after the fighters have parted.
const HIDE_SECONDS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            build.in_set(SpawnHud),
            (follow, hide_near_others, count_combos, name_items).in_set(SceneSet::Paint),
        ),
    );
}

#[derive(Component)]
struct NameTag(Seat);

/// The plate with the name of this seat.
#[derive(Component)]
pub struct NamePlate(Seat);

#[derive(Component)]
struct Combo(Seat);

#[derive(Component)]
struct Carried(Seat);

fn build(mut commands: Commands, display: Res<CurrentDisplay>, scale: Res<UiScale>) {
    let size = (LEGIBLE / scale.0).max(15.0);
    let is_alone = display.players.iter().filter(|player| player.is_local).count() == 1;
    commands.spawn((layer(default()), GlobalZIndex(-1))).with_children(|layer| {
        for (seat, player) in display.setup().seats().zip(&display.players) {
            let tag = Node {
                position_type: PositionType::Absolute,
                width: px(SIZE.x),
                height: px(SIZE.y),
                flex_direction: FlexDirection::Column,
                align_items: AlignItems::Center,
                justify_content: JustifyContent::End,
                ..default()
            };
            let pill = Node {
                padding: UiRect::axes(px(7), px(1)),
                border_radius: BorderRadius::all(px(9)),
                ..default()
            };
            let colour = SIDES[display.side(seat)];
            let (name, plate, ink) = if player.is_local && is_alone {
                (tr!("you"), CREAM, INK)
            } else {
                (player.name.clone(), INK.with_alpha(0.95), colour)
            };
            layer.spawn((
                NameTag(seat),
                tag,
                children![
                    (
                        Combo(seat),
                        text("", 26.0, AMBER),
                        TextShadow { offset: Vec2::splat(2.0), color: INK }
                    ),
                    (
                        Carried(seat),
                        text("", size, CREAM),
                        TextShadow { offset: Vec2::splat(1.5), color: INK }
                    ),
                    (
                        NamePlate(seat),
                        pill,
                        BackgroundColor(plate),
                        children![(text(&name, size, ink), TextLayout::no_wrap())]
                    ),
                ],
            ));
        }
    });
}

/// Moves each tag over its fighter. A name that would cover another is lifted above it.
fn follow(
    display: Res<CurrentDisplay>,
    (scene_state, scale, time): (Res<SceneState>, Res<UiScale>, Res<Time>),
    camera: Single<(&Camera, &Transform), With<SharedCamera>>,
    mut tags: Query<(&NameTag, &mut UiTransform, &mut Visibility)>,
    names: Query<(&NamePlate, &ComputedNode)>,
    mut lifts: Local<[f32; MAX_FIGHTERS]>,
) {
    let (camera, eye) = *camera;
    let plate = |(NamePlate(seat), node): (&NamePlate, &ComputedNode)| {
        let above = scene_state.feet[seat.index()]
            + Vec3::Y * (number(display.setup().fighter(*seat).body.height) + 0.75);
        let place = camera.world_to_viewport(&GlobalTransform::from(*eye), above).ok()? / scale.0;
        let plate = Rect::from_center_size(place, node.size * node.inverse_scale_factor);
        (display.view.fighters[seat.index()].action != Action::Out).then_some((*seat, plate))
    };
    let mut plates: Vec<_> = names.iter().filter_map(plate).collect();
    plates.sort_by(|one, other| other.1.min.y.total_cmp(&one.1.min.y));
    let mut taken = Vec::<Rect>::new();
    for (seat, plate) in &plates {
        let below = taken.iter().filter(|other| {
            !other.is_empty() && other.min.x < plate.max.x && plate.min.x < other.max.x
        });
        let lift = below.map(|other| plate.max.y - other.min.y + 1.0).fold(0.0, f32::max);
        taken.push(Rect { min: plate.min - Vec2::Y * lift, max: plate.max - Vec2::Y * lift });
        lifts[seat.index()].smooth_nudge(&lift, 25.0, time.delta_secs());
    }
    for (NameTag(seat), mut transform, mut visibility) in &mut tags {
        let place = plates.iter().find(|(other, _)| other == seat).map(|(_, plate)| plate.center());
        visibility.set_if_neq(shown_if(place.is_some()));
        let corner =
            place.unwrap_or_default() - SIZE * Vec2::new(0.5, 1.0) - Vec2::Y * lifts[seat.index()];
        transform.translation = Val2::px(corner.x.round(), corner.y.round());
    }
}

/// Hides the names of fighters at close quarters, where a name would cover one or be taken for
/// another's.
fn hide_near_others(
    (display, scene_state, time): (Res<CurrentDisplay>, Res<SceneState>, Res<Time>),
    mut names: Query<(&NamePlate, &mut Node)>,
    mut hidden_for: Local<[f32; MAX_FIGHTERS]>,
) {
    for (NamePlate(seat), mut node) in &mut names {
        let own = seat.index();
        let left = &mut hidden_for[own];
        let mut others = display.setup().seats().map(Seat::index).filter(|other| *other != own);
        let is_close = others
            .any(|other| scene_state.feet[other].distance(scene_state.feet[own]) < HIDE_DISTANCE);
        *left = if is_close { HIDE_SECONDS } else { *left - time.delta_secs() };
        display_if(
            &mut node,
            *left <= 0.0 || display.players[own].is_local || display.view.phase != Phase::Fight,
        );
    }
}

fn count_combos(display: Res<CurrentDisplay>, mut counters: Query<(&Combo, &mut Text)>) {
    for (Combo(seat), mut text) in &mut counters {
        let hits = display.view.fighters[seat.index()].combo;
        write(&mut text, &if hits > 1 { tr!("combo-hits", count = hits) } else { String::new() });
    }
}

/// Names each carried item. A local player is also told which button uses it.
fn name_items(display: Res<CurrentDisplay>, mut labels: Query<(&Carried, &mut Text)>) {
    for (Carried(seat), mut text) in &mut labels {
        let label = display.view.fighters[seat.index()].item.and_then(|(item, uses)| {
            let carried = &display.setup().rules().items[usize::from(item.0)];
            let button = carried.item.weapon.as_ref()?.button;
            let hint = if display.players[seat.index()].is_local {
                format!(": {}", words::button(button))
            } else {
                String::new()
            };
            Some(format!("{} ×{uses}{hint}", display_name(&carried.name)))
        });
        write(&mut text, &label.unwrap_or_default());
    }
}
