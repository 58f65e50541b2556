//! Quick looks at the ground around a bot.

use coyote_mechanics::{Collision, Fx, Touch, Vec3};

use crate::{Scene, dangers};

/// How far above a point its ground may be, as on a slope.
const RISE: Fx = Fx::ONE;

/// Eight level directions, east first.
pub(crate) fn compass() -> impl Iterator<Item = Vec3> {
    (0..8).map(|eighth| Vec3::X.turned(Fx::int(eighth * 45)))
}

/// The ground under `point`, or a little above it. A solid that is higher still counts too: nobody
/// falls there.
pub(crate) fn below(scene: &Scene, point: Vec3) -> Option<Vec3> {
    touch_below(scene, point).map(|touch| touch.point)
}

pub(crate) fn touch_below(scene: &Scene, point: Vec3) -> Option<Touch> {
    let bottom = Vec3 { y: scene.colliders.arena().bounds.min.y, ..point };
    scene
        .colliders
        .ray(point + Vec3::up(RISE), bottom)
        .filter(|touch| bottom.y < point.y && dangers::is_firm(scene, touch))
}

/// Whether there is ground all the way for `metres` along `heading`.
pub(crate) fn is_safe(scene: &Scene, heading: Vec3, metres: f32) -> bool {
    let strides = (metres.abs() as i32 + 1).min(8);
    let at = |stride| {
        scene.me.position()
            + heading * Fx::from_num(metres.clamp(-50.0, 50.0)) * Fx::ratio(stride, strides)
    };
    (1..=strides).all(|stride| below(scene, at(stride)).is_some())
}

/// The direction in which the ground ends soonest, if it does within a throw.
pub(crate) fn nearest_edge(scene: &Scene) -> Option<Vec3> {
    let mut spots = [2, 4, 6]
        .into_iter()
        .flat_map(|metres| compass().map(move |way| (way, way * Fx::int(metres))));
    spots
        .find(|(_, offset)| below(scene, scene.me.position() + *offset).is_none())
        .map(|(way, _)| way)
}

/// The nearest ground that a bot in the air might still come down on, and a step in from its edge.
pub(crate) fn refuge(scene: &Scene) -> Option<Vec3> {
    let (feet, above) = (scene.me.position(), Vec3::up(Fx::int(3)));
    let mut offsets = [1, 2, 3, 5, 8]
        .into_iter()
        .flat_map(|metres| compass().map(move |way| (way, Fx::int(metres))));
    offsets.find_map(|(way, metres)| {
        let edge = below(scene, feet + above + way * metres)
            .filter(|ground| ground.y < feet.y + above.y + RISE)?;
        Some(below(scene, edge + way * Fx::HALF).unwrap_or(edge))
    })
}
