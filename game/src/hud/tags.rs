//! The name over each fighter, with the combo that it is caught in or the item that it carries.

use bevy::prelude::*;
use coyote_core::{Action, Seat};

use super::{layer, shown_if, write};
use crate::flow::OnShow;
use crate::scene::{SharedCamera, Staged, Step, number};
use crate::theme::{AMBER, CREAM, INK, SIDES, text, titled};

const SIZE: Vec2 = Vec2::new(240.0, 70.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), (follow, count_combos, name_items).in_set(Step::Paint)));
}

#[derive(Component)]
struct Tag(Seat);

#[derive(Component)]
struct Combo(Seat);

#[derive(Component)]
struct Carried(Seat);

fn build(mut commands: Commands, show: Res<OnShow>) {
    let is_alone = show.players.iter().filter(|player| player.is_local).count() == 1;
    commands.spawn((layer(default()), GlobalZIndex(-1))).with_children(|layer| {
        for (seat, player) in show.setup().seats().zip(&show.players) {
            let tag = Node {
                position_type: PositionType::Absolute,
                width: px(SIZE.x),
                height: px(SIZE.y),
                flex_direction: FlexDirection::Column,
                align_items: AlignItems::Center,
                justify_content: JustifyContent::End,
                ..default()
            };
            let pill =
                Node { padding: UiRect::axes(px(7), px(1)), border_radius: BorderRadius::all(px(9)), ..default() };
            let colour = SIDES[show.side(seat)];
            let (name, plate, ink) = if player.is_local && is_alone {
                ("YOU", colour, INK)
            } else {
                (player.name.as_str(), INK.with_alpha(0.95), colour)
            };
            layer.spawn((
                Tag(seat),
                tag,
                children![
                    (Combo(seat), text("", 26.0, AMBER), TextShadow { offset: Vec2::splat(2.0), color: INK }),
                    (Carried(seat), text("", 15.0, CREAM), TextShadow { offset: Vec2::splat(1.5), color: INK }),
                    (pill, BackgroundColor(plate), children![(text(name, 14.0, ink), TextLayout::no_wrap())]),
                ],
            ));
        }
    });
}

fn follow(
    show: Res<OnShow>,
    (staged, scale): (Res<Staged>, Res<UiScale>),
    camera: Single<(&Camera, &Transform), With<SharedCamera>>,
    mut tags: Query<(&Tag, &mut UiTransform, &mut Visibility)>,
) {
    let (camera, eye) = *camera;
    for (Tag(seat), mut transform, mut visibility) in &mut tags {
        let above = staged.feet[seat.index()] + Vec3::Y * (number(show.setup().fighter(*seat).body.height) + 0.75);
        let place = camera.world_to_viewport(&GlobalTransform::from(*eye), above).ok();
        visibility.set_if_neq(shown_if(place.is_some() && show.view.fighters[seat.index()].action != Action::Out));
        let corner = place.unwrap_or_default() / scale.0 - SIZE * Vec2::new(0.5, 1.0);
        transform.translation = Val2::px(corner.x.round(), corner.y.round());
    }
}

fn count_combos(show: Res<OnShow>, mut counters: Query<(&Combo, &mut Text)>) {
    for (Combo(seat), mut text) in &mut counters {
        let hits = show.view.fighters[seat.index()].combo;
        write(&mut text, &if hits > 1 { format!("{hits} HITS") } else { String::new() });
    }
}

/// Whoever plays here is also told which button uses it.
fn name_items(show: Res<OnShow>, mut labels: Query<(&Carried, &mut Text)>) {
    for (Carried(seat), mut text) in &mut labels {
        let label = show.view.fighters[seat.index()].item.and_then(|(item, uses)| {
            let supply = &show.setup().rules().items[usize::from(item.0)];
            let button = supply.item.weapon.as_ref()?.button;
            let hint = if show.players[seat.index()].is_local { format!(": {button:?}") } else { String::new() };
            Some(format!("{} x{uses}{hint}", titled(&supply.name)))
        });
        write(&mut text, &label.unwrap_or_default());
    }
}
