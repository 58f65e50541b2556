//! Carries one body through the world, by casts that it never moves beyond.
//!
//! The level and the vertical part of a move are separate casts. So a wall cannot turn running
//! into climbing or slow a fall, and a slope or a step cannot change running speed.
//!
//! Invariant: every loop is bounded, and only a push out of a solid moves without a cast.

use bytemuck::{Pod, Zeroable};

use super::PASSES;
use super::planes::{Planes, Walls};
use super::terrain::{Footing, Gait, Terrain};
use crate::geometry::Capsule;
use crate::{Collision, Fx, SKIN, SolidId, Touch, Vec3};

/// A head is never nudged sideways by more than this many times its rise. What would take more is a
/// ceiling.
const STEEPEST_NUDGE: Fx = Fx::int(2);
/// Keeps a rise along a leaning wall from being rounded into it.
const CLEARANCE: Fx = Fx::from_bits(4);
/// A body that starts in a solid looks this many of its radii upward for room.
const ESCAPE_TRIES: usize = 512;

/// The size of an upright capsule. [`Walker`](super::Walker) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Body {
    /// Its radius.
    pub radius: Fx,
    /// Its full height.
    pub height: Fx,
}

impl Body {
    /// The capsule whose lowest point is at `feet`.
    #[inline]
    pub fn at(self, feet: Vec3) -> Capsule {
        Capsule::standing(feet, self.height, self.radius)
    }
}

/// Where a vertical move was stopped.
pub(super) struct Stop {
    pub height: Fx,
    normal: Vec3,
    /// Nothing for a body that is wedged.
    pub solid: Option<SolidId>,
}

impl Stop {
    fn at(touch: &Touch) -> Self {
        Self { height: touch.point.y, normal: touch.normal, solid: Some(touch.solid) }
    }
}

/// A look for ground, and what it found. [`Mover`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sounding {
    /// Where the feet were.
    pub from: Vec3,
    /// How far down it looked.
    pub depth: Fx,
    /// Where the feet are now.
    pub rest: Vec3,
    /// The height of the point that the body now stands on, which on a rim is above its feet.
    pub foothold: Option<Fx>,
    /// What that point is part of.
    pub solid: Option<SolidId>,
}

/// One body during one tick. It keeps nothing from one tick to the next.
///
/// ```
/// use coyote_mechanics::geometry::Cuboid;
/// use coyote_mechanics::mover::{Body, Gait, Mover};
/// use coyote_mechanics::{Fx, SolidId, Vec3};
///
/// let block = |center: [i32; 3], size: [i32; 3]| {
///     Cuboid::aligned(center.map(Fx::int).into(), size.map(Fx::int).into())
/// };
/// let world = [block([0, -1, 0], [20, 2, 20]), block([2, 0, 0], [2, 8, 20])];
/// let (gait, body) = (Gait::default(), Body { radius: Fx::HALF, height: Fx::int(2) });
///
/// let mut mover = Mover::new(&world, &gait, body, Vec3::ZERO);
/// let velocity = Vec3::level(Fx::ONE, Fx::ONE);
/// let walls = mover.slide(velocity, false);
/// assert_eq!(walls.along(velocity), Vec3::Z);
/// assert_eq!(mover.probe(Some(Fx::ZERO)).solid, Some(SolidId(0)));
/// mover.keep_out_of_solids();
/// assert!((mover.feet() - Vec3::level(Fx::HALF, Fx::ONE)).length() < Fx::ratio(1, 1000));
/// ```
pub struct Mover<'a, C: ?Sized> {
    terrain: Terrain<'a, C>,
    body: Body,
    start: Vec3,
    feet: Vec3,
}

impl<'a, C: Collision + ?Sized> Mover<'a, C> {
    /// Begins a tick with the feet at `feet`.
    pub fn new(world: &'a C, gait: &'a Gait, body: Body, feet: Vec3) -> Self {
        Self { terrain: Terrain { world, gait }, body, start: feet, feet }
    }

    /// Where the feet have got to.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Moves by the level vector `travel`: over slopes and steps, and along walls. A body that is
    /// `rising` takes no steps.
    pub fn slide(&mut self, travel: Vec3, rising: bool) -> Walls {
        let (mut travel, mut walls) = (travel.flat(), Walls::default());
        for _ in 0..PASSES {
            let along = walls.along(travel);
            let Some(touch) = self.advance(along) else { break };
            let left = Fx::ONE - touch.fraction;
            travel = travel * left;
            if let Err(wall) = self.climb(&touch, along * left, rising) {
                walls.add(wall);
            }
        }
        walls
    }

    /// Moves up, and says whether a ceiling stopped that.
    pub fn rise(&mut self, distance: Fx) -> bool {
        let (radius, nudge) = (self.body.radius, self.terrain.gait.ceiling_nudge);
        let squarely =
            |touch: &Touch, _: &Capsule| radius * (Fx::ONE - touch.normal.flat().length()) > nudge;
        self.shift(Fx::ONE, distance, STEEPEST_NUDGE, squarely).is_some()
    }

    /// Moves down, sliding off whatever is too steep, and says whether it landed.
    pub fn fall(&mut self, distance: Fx) -> bool {
        self.land(distance).is_some()
    }

    /// Moves straight by `travel`, as a thrown thing does. A plain drop slides off whatever is too
    /// steep. `Some` if the body was stopped, with the ground if that is what stopped it.
    pub(super) fn fly(&mut self, travel: Vec3) -> Option<Option<Stop>> {
        if travel.flat() == Vec3::ZERO && travel.y < Fx::ZERO {
            let ground = self.land(-travel.y);
            if self.feet.flat() != self.start.flat() {
                self.keep_out_of_solids();
            }
            return ground.map(Some);
        }
        let touch = self.advance(travel)?;
        let is_ground = self.terrain.supports(&touch, &self.body.at(self.feet));
        Some(is_ground.then(|| Stop::at(&touch)))
    }

    fn land(&mut self, distance: Fx) -> Option<Stop> {
        let terrain = Terrain { ..self.terrain };
        self.shift(-Fx::ONE, distance, terrain.gait.run_per_drop, |touch, body| {
            terrain.supports(touch, body)
        })
    }

    /// Looks for ground just below and snaps to it. A body that stood on `foothold` a tick ago
    /// follows the ground down a slope or a step; any other must be about to land.
    pub fn probe(&mut self, foothold: Option<Fx>) -> Sounding {
        let (before, gait) = (self.feet, self.terrain.gait);
        let lifted = (before.y - self.start.y).max(Fx::ZERO);
        let (depth, found) = match foothold {
            None => (gait.ground_probe, self.land(gait.ground_probe)),
            Some(foothold) => {
                let run = (before - self.start).flat().length();
                let slope = run * gait.drop_per_run + gait.ground_probe;
                let depth = lifted + slope + gait.step_height;
                let found = self.land(depth).filter(|found| {
                    // Below a step, the round foot comes down a little way along whatever slope is
                    // there.
                    let along = self.terrain.gradient(found.normal) * (self.body.radius + run);
                    self.start.y - self.feet.y <= slope
                        || foothold - found.height <= gait.highest_step + along
                });
                (depth, found)
            }
        };
        if found.is_none() {
            self.feet = before;
        }
        let (foothold, solid) = found.map(|found| (found.height, found.solid)).unzip();
        Sounding { from: before, depth, rest: self.feet, foothold, solid: solid.flatten() }
    }

    /// Undoes what grazing casts let the body sink in by. If that fails, it goes back to where
    /// the tick began. False if it is inside a solid there too.
    pub fn keep_out_of_solids(&mut self) -> bool {
        if self.push_out() {
            return true;
        }
        self.feet = self.start;
        self.is_clear()
    }

    /// Gets a body that starts inside solids out of them: the short way, or else upward.
    pub fn escape(&mut self) {
        // The short way out of a wide block can be through the floor under it.
        let lowest = self.start.y - self.body.height * Fx::HALF;
        for _ in 0..ESCAPE_TRIES {
            self.feet = self.start;
            if self.push_out() && self.feet.y >= lowest {
                break;
            }
            self.start.y += self.body.radius;
        }
        self.start = self.feet;
    }

    /// Pushes the body out of the deepest solid, a few times. True if it ends clear of them all.
    fn push_out(&mut self) -> bool {
        for _ in 0..PASSES {
            match self.terrain.world.depth(&self.body.at(self.feet)) {
                Some(overlap) if overlap.depth > SKIN * Fx::HALF => {
                    self.feet += overlap.normal * overlap.depth
                }
                _ => return true,
            }
        }
        self.is_clear()
    }

    fn is_clear(&self) -> bool {
        let overlap = self.terrain.world.depth(&self.body.at(self.feet));
        overlap.is_none_or(|overlap| overlap.depth <= SKIN + SKIN)
    }

    /// Lifts the body over what it touched, so that `rest` is free, or else gives the normal of
    /// what is in the way.
    fn climb(&mut self, touch: &Touch, rest: Vec3, rising: bool) -> Result<(), Vec3> {
        let lift = match self.terrain.footing(touch, &self.body.at(self.feet)) {
            Some(Footing::Slope) => -touch.normal.dot(rest) / touch.normal.y,
            // Stepping up in mid-jump would add to the jump's height.
            Some(Footing::Step(top)) if !rising => top - self.feet.y,
            _ => return Err(touch.normal),
        };
        let before = self.feet.y;
        let Some(above) = self.advance(Vec3::up(lift.max(Fx::ZERO))) else { return Ok(()) };
        let (outward, left) = (above.normal.flat(), before + lift - self.feet.y);
        if -above.normal.y <= outward.length() * STEEPEST_NUDGE {
            // A wall that leans over the body turns its course first. Giving way to one that it
            // still ran into would have it shake.
            if Walls::would_turn(above.normal, rest) {
                return Err(above.normal);
            }
            let aside = left.scale(-above.normal.y, outward.length()) + CLEARANCE;
            self.advance(Vec3::up(left) + outward.direction().unwrap_or_default() * aside);
        }
        if self.feet.y > before { Ok(()) } else { Err(touch.normal) }
    }

    /// Moves the whole `distance` up or down, sideways too where surfaces slant, until it meets
    /// one that `stops` it or is wedged.
    fn shift(
        &mut self,
        sign: Fx,
        mut distance: Fx,
        widest: Fx,
        stops: impl Fn(&Touch, &Capsule) -> bool,
    ) -> Option<Stop> {
        let mut planes = Planes::default();
        for _ in 0..PASSES {
            let Some(course) = planes.course(sign, widest) else { break };
            let touch = self.advance(course * distance)?;
            if stops(&touch, &self.body.at(self.feet)) {
                return Some(Stop::at(&touch));
            }
            distance *= Fx::ONE - touch.fraction;
            planes.add(touch.normal);
        }
        Some(Stop { height: self.feet.y, normal: Vec3::Y, solid: None })
    }

    /// Moves by `travel`, or as far as the first solid.
    fn advance(&mut self, travel: Vec3) -> Option<Touch> {
        if travel == Vec3::ZERO {
            return None;
        }
        let touch = self.terrain.world.cast(&self.body.at(self.feet), travel);
        self.feet += touch.map_or(travel, |touch| travel * touch.fraction);
        touch
    }
}
