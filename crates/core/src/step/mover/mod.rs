//! Carries one body through the arena, by casts that it never moves beyond.
//!
//! The level and the vertical part of a move are separate casts. So a wall cannot turn running
//! into climbing or slow a fall, and a slope or a step cannot change running speed.
//!
//! Invariant: every loop is bounded, and only a push out of a solid moves without a cast.

mod planes;
mod terrain;

use planes::{Planes, Walls};
use terrain::Footing;
pub(super) use terrain::Terrain;

use crate::data::Body;
use crate::geometry::Capsule;
use crate::{Fx, SKIN, SolidId, Tested, Touch, Vec3};

/// The most casts in one direction. A corner with a step in it takes four.
const PASSES: usize = 6;
/// A head is never nudged sideways by more than this many times its rise. What would take more is a ceiling.
const STEEPEST_NUDGE: Fx = Fx::int(2);
/// Keeps a rise along a leaning wall from being rounded into it.
const CLEARANCE: Fx = Fx::from_bits(4);
/// A body that starts in a solid looks this many of its radii upward for room.
const ESCAPE_TRIES: usize = 512;

/// Where a vertical move was stopped.
pub(super) struct Stop {
    height: Fx,
    normal: Vec3,
    /// Nothing for a body that is wedged.
    solid: Option<SolidId>,
}

/// A look for ground, and what it found.
#[derive(Clone, Copy)]
pub(super) struct Sounding {
    from: Vec3,
    depth: Fx,
    rest: Vec3,
    /// The height of the point that the body now stands on.
    pub foothold: Option<Fx>,
    /// What that point is part of.
    pub solid: Option<SolidId>,
}

impl Sounding {
    pub fn tested(self) -> Tested {
        let found = self.foothold.is_some().then_some(self.rest);
        Tested::Ground { from: self.from, to: self.from - Vec3::up(self.depth), found }
    }
}

pub(super) struct Mover<'a> {
    terrain: &'a Terrain<'a>,
    body: Body,
    start: Vec3,
    feet: Vec3,
}

impl<'a> Mover<'a> {
    pub fn new(terrain: &'a Terrain<'a>, body: Body, feet: Vec3) -> Self {
        Self { terrain, body, start: feet, feet }
    }

    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Moves by the level vector `travel`: over slopes and steps, and along walls.
    pub fn slide(&mut self, mut travel: Vec3, rising: bool) -> Walls {
        let mut walls = Walls::default();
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
        let (radius, nudge) = (self.body.radius, self.terrain.tuning.ceiling_nudge);
        let squarely = |touch: &Touch, _: &Capsule| radius * (Fx::ONE - touch.normal.flat().length()) > nudge;
        self.shift(Fx::ONE, distance, STEEPEST_NUDGE, squarely).is_some()
    }

    /// Moves down, and says where it lands if it does.
    pub fn fall(&mut self, distance: Fx) -> Option<Stop> {
        let terrain = self.terrain;
        self.shift(-Fx::ONE, distance, terrain.run_per_drop, |touch, body| terrain.supports(touch, body))
    }

    /// Looks for ground just below and snaps to it. A body that stood on `foothold` a frame ago
    /// follows the ground down a slope or a step; any other must be about to land.
    pub fn probe(&mut self, foothold: Option<Fx>) -> Sounding {
        let (before, tuning) = (self.feet, self.terrain.tuning);
        let lifted = (before.y - self.start.y).max(Fx::ZERO);
        let (depth, found) = match foothold {
            None => (tuning.ground_probe, self.fall(tuning.ground_probe)),
            Some(foothold) => {
                let run = (before - self.start).flat().length();
                let slope = run * self.terrain.drop_per_run + tuning.ground_probe;
                let depth = lifted + slope + tuning.step_height;
                let found = self.fall(depth).filter(|found| {
                    // Below a step, the round foot comes down a little way along whatever slope is there.
                    let along = self.terrain.gradient(found.normal) * (self.body.radius + run);
                    self.start.y - self.feet.y <= slope || foothold - found.height <= self.terrain.highest_step + along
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
    /// the frame began.
    pub fn keep_out_of_solids(&mut self) {
        if !self.push_out() {
            self.feet = self.start;
        }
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
        let overlap = |feet| self.terrain.stage.depth(&self.body.at(feet));
        for _ in 0..PASSES {
            match overlap(self.feet) {
                Some(overlap) if overlap.depth > SKIN * Fx::HALF => self.feet += overlap.normal * overlap.depth,
                _ => return true,
            }
        }
        overlap(self.feet).is_none_or(|overlap| overlap.depth <= SKIN + SKIN)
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
                return Some(Stop { height: touch.point.y, normal: touch.normal, solid: Some(touch.solid) });
            }
            distance = distance * (Fx::ONE - touch.fraction);
            planes.add(touch.normal);
        }
        Some(Stop { height: self.feet.y, normal: Vec3::Y, solid: None })
    }

    /// Moves by `travel`, or as far as the first solid.
    fn advance(&mut self, travel: Vec3) -> Option<Touch> {
        if travel == Vec3::ZERO {
            return None;
        }
        let touch = self.terrain.stage.cast(&self.body.at(self.feet), travel);
        self.feet += touch.map_or(travel, |touch| travel * touch.fraction);
        touch
    }
}
