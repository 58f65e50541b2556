//! Everything that is solid on one tick, and what its platforms do to bodies.
//!
//! Invariant: a platform moves a body only by casts against all other solids. One that cannot get
//! clear that way is crushed.

use super::{Body, Gait, Mover, Platform};
use crate::geometry::Capsule;
use crate::{Collision, Fx, Overlap, SKIN, SolidId, Touch, Vec3};

/// How often a body is pushed before it counts as stuck. A wedge takes several.
const PUSHES: usize = 12;
/// A push that is within about 17 degrees of square on a second solid cannot slip along that.
const LEAST_SLIP: Fx = Fx::ratio(9, 100);

/// Still solids, and platforms where they have got to. Make one for each tick; it only borrows
/// them.
///
/// ```
/// use coyote_mechanics::geometry::Cuboid;
/// use coyote_mechanics::mover::{Body, Gait, Placement, Platform, Scene, Walker};
/// use coyote_mechanics::{Fx, SolidId, Vec3};
///
/// let slab = |y| Cuboid::aligned(Vec3::up(y), Vec3::new(Fx::int(4), Fx::ONE, Fx::int(4)));
/// let (lift, ceiling) = (slab(-Fx::HALF), slab(Fx::ratio(7, 2)));
/// let (gait, body) = (Gait::default(), Body { radius: Fx::HALF, height: Fx::int(2) });
/// let mut rider = Walker::at(Vec3::ZERO);
/// let crushed_on = (0..60).find(|tick| {
///     let lifts =
///         [Platform::new(SolidId(1), &lift, Placement::shifted(Vec3::up(Fx::ratio(*tick, 16))))];
///     rider.step(&Scene::new(&ceiling, &lifts), &gait, body).is_crushed
/// });
/// assert_eq!(crushed_on, Some(17));
/// ```
pub struct Scene<'a, S: ?Sized, P: ?Sized = S> {
    still: &'a S,
    platforms: &'a [Platform<'a, P>],
    ignored: Option<SolidId>,
}

impl<'a, S: Collision + ?Sized> Scene<'a, S> {
    /// One with no platforms.
    pub fn still(still: &'a S) -> Self {
        Self::new(still, &[])
    }
}

impl<'a, S: Collision + ?Sized, P: Collision + ?Sized> Scene<'a, S, P> {
    /// Where two are met at once, a still solid comes first, and then the platforms in this order.
    pub fn new(still: &'a S, platforms: &'a [Platform<'a, P>]) -> Self {
        Self { still, platforms, ignored: None }
    }

    /// The platform of this `id`, if it is one.
    pub fn platform(&self, id: SolidId) -> Option<&'a Platform<'a, P>> {
        self.platforms.iter().find(|platform| platform.id() == id)
    }

    /// The platform that `shape` is deepest in.
    pub fn intruder(&self, shape: &Capsule) -> Option<(SolidId, Overlap)> {
        let overlaps = self
            .near(shape, Vec3::ZERO)
            .filter_map(|platform| Some((platform.id(), platform.depth(shape)?)));
        overlaps.max_by_key(|(_, overlap)| overlap.depth)
    }

    /// Where `feet` get to when the `platform` under them travels. Any other solid holds them back.
    pub fn carry(
        &self,
        platform: SolidId,
        travel: Vec3,
        gait: &Gait,
        body: Body,
        feet: Vec3,
    ) -> Vec3 {
        let others = self.without(platform);
        let mut mover = Mover::new(&others, gait, body, feet);
        if travel.y > Fx::ZERO {
            mover.rise(travel.y);
        }
        mover.slide(travel, false);
        if travel.y < Fx::ZERO {
            mover.fall(-travel.y);
        }
        mover.feet()
    }

    /// Moves `feet` out of every platform, and says whether that could be done. If not, the body is
    /// crushed.
    pub fn give_way(&self, gait: &Gait, body: Body, feet: &mut Vec3) -> bool {
        let start = *feet;
        if self.slip_clear(body, feet) {
            return true;
        }
        let Some(clear) = self.step_clear(gait, body, start) else { return false };
        *feet = clear;
        true
    }

    /// Pushes `feet` out of the platforms the shortest way, along whatever is behind them.
    fn slip_clear(&self, body: Body, feet: &mut Vec3) -> bool {
        for _ in 0..PUSHES {
            let Some((id, overlap)) =
                self.intruder(&body.at(*feet)).filter(|(_, overlap)| overlap.depth > SKIN)
            else {
                return true;
            };
            let others = self.without(id);
            let mut advance = |travel: Vec3| {
                let touch = others.cast(&body.at(*feet), travel);
                *feet += touch.map_or(travel, |touch| travel * touch.fraction);
                touch
            };
            let Some(touch) = advance(overlap.normal * overlap.depth) else { continue };
            // The way along what is behind it that gets furthest out of the platform.
            let slip = overlap.normal - touch.normal * overlap.normal.dot(touch.normal);
            let (gain, left) = (slip.dot(slip), overlap.depth * (Fx::ONE - touch.fraction));
            if gain >= LEAST_SLIP {
                advance(slip * (left / gain));
            }
        }
        self.intruder(&body.at(*feet)).is_none_or(|(_, overlap)| overlap.depth <= SKIN + SKIN)
    }

    /// Where `feet` get to if they walk out of the platforms' way, up any step that is behind them.
    fn step_clear(&self, gait: &Gait, body: Body, mut feet: Vec3) -> Option<Vec3> {
        for _ in 0..PUSHES {
            let Some((id, overlap)) =
                self.intruder(&body.at(feet)).filter(|(_, overlap)| overlap.depth > SKIN)
            else {
                return Some(feet);
            };
            let level = overlap.normal.flat();
            let gain = level.dot(level);
            if gain < LEAST_SLIP {
                return None;
            }
            let others = self.without(id);
            let mut mover = Mover::new(&others, gait, body, feet);
            mover.slide(level * (overlap.depth / gain), false);
            feet = mover.feet();
        }
        None
    }

    fn without(&self, platform: SolidId) -> Self {
        Self { ignored: Some(platform), ..*self }
    }

    /// The platforms that `shape` may meet on its way through `travel`.
    fn near(
        &self,
        shape: &Capsule,
        travel: Vec3,
    ) -> impl Iterator<Item = &'a Platform<'a, P>> + use<'a, S, P> {
        let corner = |pick: fn(Fx, Fx) -> Fx, margin: Fx| {
            let part = |axis: fn(Vec3) -> Fx| {
                pick(axis(shape.from), axis(shape.to)) + pick(axis(travel), Fx::ZERO)
            };
            Vec3::new(part(|point| point.x), part(|point| point.y), part(|point| point.z))
                .map(|part| part + margin)
        };
        let bounds = (!self.platforms.is_empty())
            .then(|| [corner(Fx::min, -shape.radius), corner(Fx::max, shape.radius)]);
        let ignored = self.ignored;
        let is_near =
            move |platform: &&Platform<P>| bounds.is_some_and(|bounds| platform.meets(&bounds));
        self.platforms.iter().filter(is_near).filter(move |platform| Some(platform.id()) != ignored)
    }
}

impl<S: Collision + ?Sized, P: Collision + ?Sized> Collision for Scene<'_, S, P> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        if self.platforms.is_empty() {
            return self.still.cast(shape, travel);
        }
        let touches = self.near(shape, travel).filter_map(|platform| platform.cast(shape, travel));
        touches.fold(self.still.cast(shape, travel), earlier)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        if self.platforms.is_empty() {
            return self.still.depth(shape);
        }
        let overlaps = self
            .intruder(shape)
            .map(|(_, overlap)| overlap)
            .into_iter()
            .chain(self.still.depth(shape));
        overlaps.max_by_key(|overlap| overlap.depth)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        let near = self.near(&Capsule::new(from, to, Fx::ZERO), Vec3::ZERO);
        near.filter_map(|platform| platform.ray(from, to)).fold(self.still.ray(from, to), earlier)
    }
}

fn earlier(first: Option<Touch>, touch: Touch) -> Option<Touch> {
    first.filter(|first| first.fraction <= touch.fraction).or(Some(touch))
}
