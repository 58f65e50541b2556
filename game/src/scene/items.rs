//! Draws items: about to spawn, lying on the ground, or carried. An item's model is chosen by what
//! the item does.

use bevy::prelude::*;
use coyote_core::Action;
use coyote_core::data::{Item, ItemId};
use coyote_mechanics::Collision;

use super::mesh_builder::{Form, TriMeshBuilder};
use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::palette::hex;
use super::{SceneEntity, SceneSet, SceneState, fixed, number, point};
use crate::flow::CurrentDisplay;
use crate::render::{Material, Model};
use crate::settings::Settings;
use crate::theme::{AMBER, CREAM};

/// The models of each kind of item: more than can be on the ground and carried at once.
const POOL_SIZE: usize = 10;
/// An item shrinks and blinks for this many frames before it despawns.
const EXPIRY_FRAMES: u16 = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(SceneSet::Build), pose.in_set(SceneSet::Pose), paint.in_set(SceneSet::Paint)),
    );
}

/// A pooled model, which is shown while the visible item at `index` is of its `kind`.
#[derive(Component)]
struct ItemModel {
    index: usize,
    kind: ItemId,
}

fn build(mut commands: Commands, display: Res<CurrentDisplay>) {
    for (kind, match_item) in (0..).map(ItemId).zip(&display.setup().rules().items) {
        let model = item_model(&match_item.item);
        let pooled =
            |index| (SceneEntity, ItemModel { index, kind }, model.clone(), Visibility::Hidden);
        commands.spawn_batch(Vec::from_iter((0..POOL_SIZE).map(pooled)));
    }
}

/// An item's model, about 0.8 m high and centred on the origin.
fn item_model(item: &Item) -> Model {
    let mut builder = TriMeshBuilder::default();
    let [wood, iron, red] = [0xb9814a, 0x3c4050, 0xe8453c].map(hex);
    let tilted = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
    match item.weapon.as_ref().and_then(|weapon| weapon.moves.first()) {
        None => builder
            .add(Form::Ball, [0.0, -0.05, 0.0], [0.55, 0.68, 0.55], hex(0xf0488c))
            .add_rotated(
                Form::Ball,
                [0.12, 0.34, 0.0],
                [0.16, 0.34, 0.1],
                tilted(-35.0),
                hex(0x58c25a),
            )
            .add_rotated(
                Form::Ball,
                [-0.12, 0.34, 0.0],
                [0.16, 0.34, 0.1],
                tilted(35.0),
                hex(0x58c25a),
            ),
        Some(first) if first.summon.is_some() => builder
            .add(Form::Rod, [0.0; 3], [0.34, 0.85, 0.34], hex(0x3fb5a8))
            .add(Form::Block, [0.0, 0.2, 0.0], [0.85, 0.14, 0.12], AMBER)
            .add(Form::Block, [0.0, -0.15, 0.0], [0.4, 0.1, 0.4], red),
        Some(first) if first.projectile.is_some_and(|shot| shot.zone.is_some()) => builder
            .add(Form::Ball, [0.0, -0.08, 0.0], [0.66; 3], iron)
            .add(Form::Rod, [0.0, 0.32, 0.0], [0.1, 0.24, 0.1], CREAM)
            .add(Form::Ball, [0.0, 0.48, 0.0], [0.18; 3], AMBER),
        Some(first) if first.projectile.is_some() => builder
            .add(Form::Rod, [0.0, -0.22, 0.0], [0.13, 0.45, 0.13], wood)
            .add_rotated(Form::Rod, [0.14, 0.18, 0.0], [0.11, 0.5, 0.11], tilted(-32.0), wood)
            .add_rotated(Form::Rod, [-0.14, 0.18, 0.0], [0.11, 0.5, 0.11], tilted(32.0), wood)
            .add(Form::Block, [0.0, 0.34, 0.0], [0.5, 0.07, 0.07], red),
        Some(first) if first.rises() => builder
            .add(Form::Rod, [0.0, -0.08, 0.0], [0.3, 0.55, 0.3], red)
            .add(Form::Spike, [0.0, 0.36, 0.0], [0.38, 0.34, 0.38], CREAM)
            .add(Form::Block, [0.0, -0.34, 0.0], [0.6, 0.16, 0.06], CREAM),
        Some(_) => builder.add(Form::Rod, [0.0, -0.12, 0.0], [0.11, 0.7, 0.11], wood).add_rotated(
            Form::Rod,
            [0.0, 0.28, 0.0],
            [0.4, 0.66, 0.4],
            tilted(90.0),
            hex(0xaab2c4),
        ),
    }
    .take_model(Material::Lit)
}

fn pose(
    display: Res<CurrentDisplay>,
    (scene_state, time, settings): (Res<SceneState>, Res<Time>, Res<Settings>),
    mut models: Query<(&ItemModel, &mut Transform, &mut Visibility)>,
) {
    let seconds = time.elapsed_secs_wrapped();
    // Each visible item is its kind, its position and its scale.
    let lying = scene_state.items.iter().filter(|item| {
        item.due == 0 && (item.life > EXPIRY_FRAMES || !settings.flashes || item.life % 16 > 4)
    });
    let lying = lying.map(|item| {
        (
            item.item,
            point(item.position) + Vec3::Y * (0.65 + 0.08 * (seconds * 3.0).sin()),
            0.45 + 0.7 * (f32::from(item.life) / f32::from(EXPIRY_FRAMES)).min(1.0),
        )
    });
    let carried =
        display.setup().seats().zip(&display.view.fighters).filter_map(|(seat, fighter)| {
            let shoulder = Vec3::Y * number(display.setup().fighter(seat).body.height)
                - point(fighter.facing) * 0.6;
            Some((
                fighter.item.filter(|_| fighter.action != Action::Out)?.0,
                scene_state.feet[seat.index()] + shoulder,
                0.8,
            ))
        });
    let visible: Vec<(ItemId, Vec3, f32)> = lying.chain(carried).collect();
    for (ItemModel { index, kind }, mut transform, mut visibility) in &mut models {
        let shown = visible.get(*index).filter(|(item, ..)| item == kind);
        visibility.set_if_neq(shown.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some(&(_, translation, scale)) = shown {
            let rotation =
                Quat::from_rotation_x(-0.4) * Quat::from_rotation_y((seconds * 2.0).sin() * 0.6);
            *transform = Transform { translation, rotation, scale: Vec3::splat(scale) };
        }
    }
}

fn paint(display: Res<CurrentDisplay>, scene_state: Res<SceneState>, mut painter: ResMut<Painter>) {
    for item in &scene_state.items {
        let at = point(item.position);
        let floor = display
            .live_arena()
            .ray(fixed(at + Vec3::Y * 0.2), fixed(at - Vec3::Y * 6.0))
            .map_or(at, |hit| point(hit.point));
        let ring = Ngon::horizontal(floor + ABOVE_GROUND);
        painter.ring(ring, 0.6, 0.08, AMBER);
        if item.due > 0 {
            // A ring closes in on the spot, under a beam.
            painter.ring(
                ring,
                0.6 + f32::from(item.due.min(120)) / 90.0,
                0.1,
                CREAM.with_alpha(0.8),
            );
            painter.streak(floor, floor + Vec3::Y * 4.0, [0.45, 0.0], AMBER.with_alpha(0.55));
        }
    }
}
