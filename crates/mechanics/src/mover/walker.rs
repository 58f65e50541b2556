//! One character's whole movement, as a value that rolls back.
//!
//! Invariant: a tick never ends inside a solid or on its far side, unless it says that the body is
//! crushed.

use bytemuck::{Pod, Zeroable};

use super::{Body, Gait, Mover, Perch, Placement, Platform, Scene, Sounding};
use crate::geometry::Capsule;
use crate::{Collision, Fx, SolidId, Vec3};

/// What a body stands on is nearer to it than this.
const UNDERFOOT: Fx = Fx::ratio(1, 20);

/// Where a character is, how it moves, and what it stands on. Gravity and steering are yours.
///
/// ```
/// use coyote_mechanics::geometry::Cuboid;
/// use coyote_mechanics::mover::{Body, Gait, Scene, Walker};
/// use coyote_mechanics::{Fx, Vec3};
///
/// let block = |x, top| {
///     Cuboid::aligned(
///         Vec3::new(Fx::int(x), top - Fx::ONE, Fx::ZERO),
///         [8, 2, 8].map(Fx::int).into(),
///     )
/// };
/// let world = [block(0, Fx::ZERO), block(8, Fx::ratio(1, 4))];
/// let (gait, body) =
///     (Gait::new(Fx::int(45), Fx::ratio(3, 10)), Body { radius: Fx::HALF, height: Fx::int(2) });
///
/// // It drops a metre, runs east, and goes up the step.
/// let (mut walker, mut landings) = (Walker::at(Vec3::Y), 0);
/// for _ in 0..60 {
///     walker.velocity.x = Fx::int(6).per_frame();
///     walker.velocity.y -= Fx::int(30).per_frame().per_frame();
///     landings += u32::from(walker.step(&Scene::still(&world), &gait, body).has_landed);
/// }
/// assert!(walker.is_grounded() && landings == 1);
/// assert_eq!(format!("{:.2} {:.2}", walker.feet.x, walker.feet.y), "6.00 0.25");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Walker {
    /// The lowest point of the body. To put it somewhere else altogether, make a new one.
    pub feet: Vec3,
    /// In metres a tick, unless the [`Gait`] says otherwise. A step takes away what walls,
    /// ceilings and the ground stop. Upward, it leaves the ground.
    pub velocity: Vec3,
    /// What it has from the platform that it stands on, or last left.
    drift: Vec3,
    is_grounded: u32,
    foothold: Fx,
    perch: Perch,
    /// Where that platform was.
    ridden: Placement,
}

/// What happened in one step of a [`Walker`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stride {
    /// It came down on ground.
    pub has_landed: bool,
    /// A ceiling ended its rise.
    pub has_bumped_head: bool,
    /// It is stuck inside a solid: a platform has squeezed it, or it has grown or been put where
    /// it does not fit.
    pub is_crushed: bool,
    /// How its platform has turned it. Give this to [`Vec3::facing`] to turn a direction with it.
    pub turn: Vec3,
}

/// A tick of a [`Walker`] that is half done. [`Walker::begin_move`] has an example.
pub struct Move<'a, S: ?Sized, P: ?Sized> {
    scene: &'a Scene<'a, S, P>,
    mover: Mover<'a, Scene<'a, S, P>>,
    body: Body,
    has_bumped_head: bool,
}

impl Stride {
    const UNEVENTFUL: Self =
        Self { has_landed: false, has_bumped_head: false, is_crushed: false, turn: Vec3::X };
}

impl Walker {
    /// At rest, and not yet on the ground.
    pub fn at(feet: Vec3) -> Self {
        Self { feet, ..Self::zeroed() }
    }

    /// At rest, moved out of any solid at `feet`, and standing if there is ground just below.
    pub fn spawn<S, P>(scene: &Scene<S, P>, gait: &Gait, body: Body, feet: Vec3) -> Self
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let mut mover = Mover::new(scene, gait, body, feet);
        mover.escape();
        let ground = mover.probe(None);
        let mut walker = Self::at(mover.feet());
        walker.stand(scene, body, ground.foothold, ground.solid);
        walker
    }

    /// Whether its last step ended on the ground. That is false from the step of a jump on, as
    /// [`JumpAssist`](crate::JumpAssist) needs.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded != 0
    }

    /// Makes [`is_grounded`](Self::is_grounded) false at once, for code that asks before the next
    /// step.
    pub fn leave_ground(&mut self) {
        self.is_grounded = 0;
    }

    /// The platform that it stands on.
    pub fn platform(&self) -> Option<SolidId> {
        self.perch.platform().map(SolidId)
    }

    /// Where that platform was when it last carried the walker.
    pub fn platform_placement(&self) -> Placement {
        self.ridden
    }

    /// The velocity of the platform that it stands on, or last left. Still ground ends it.
    pub fn drift(&self) -> Vec3 {
        self.drift
    }

    /// Goes through one tick: it is carried and pushed by platforms, and then follows its velocity.
    /// Whoever leaves a platform keeps its speed until they land.
    pub fn step<S, P>(&mut self, scene: &Scene<S, P>, gait: &Gait, body: Body) -> Stride
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let carried = self.hold(scene, gait, body);
        if carried.is_crushed {
            return carried;
        }
        // Gravity does not move a walker on the ground, which follows that by its ground probe.
        let gravity = if self.is_grounded() { self.velocity.y.min(Fx::ZERO) } else { Fx::ZERO };
        self.velocity.y -= gravity;
        let half_done = self.begin_move(scene, gait, body);
        self.velocity.y += gravity;
        if self.is_rising() && self.platform().is_some() {
            self.velocity.y += self.drift.y.max(Fx::ZERO);
        }
        let (moved, _) = self.finish_move(half_done, Vec3::ZERO);
        Stride { turn: carried.turn, ..moved }
    }

    /// Takes the place of a step while its time stands still, as in hitstop. Platforms carry and
    /// push it, and it keeps its velocity.
    pub fn hold<S, P>(&mut self, scene: &Scene<S, P>, gait: &Gait, body: Body) -> Stride
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let height = self.feet.y;
        let mut stride = Stride::UNEVENTFUL;
        if let Some(platform) = self.platform().and_then(|id| scene.platform(id)) {
            let now = platform.placement();
            let before = core::mem::replace(&mut self.ridden, now);
            let travel = now.place(self.perch.anchor()) - before.place(self.perch.anchor());
            self.drift = gait.velocity_of(travel);
            if now != before {
                self.feet = scene.carry(platform.id(), travel, gait, body, self.feet);
                stride.turn = now.turn(before.turn_back(Vec3::X));
            }
        }
        stride.is_crushed = !scene.give_way(gait, body, &mut self.feet);
        if self.is_grounded() {
            self.foothold += self.feet.y - height;
        }
        stride
    }

    /// Follows its velocity, and leaves the tick open. A game whose bodies push each other calls
    /// [`hold`](Self::hold) and this for each, works out the pushes from where they have got to,
    /// and gives those to [`finish_move`](Self::finish_move). Unlike [`step`](Self::step), this
    /// adds none of a platform's upward [`drift`](Self::drift) to a jump, and follows a downward
    /// velocity on the ground too.
    ///
    /// ```
    /// use coyote_mechanics::geometry::Cuboid;
    /// use coyote_mechanics::mover::{Body, Gait, Scene, Walker};
    /// use coyote_mechanics::{Fx, Vec3};
    ///
    /// let floor = Cuboid::aligned(-Vec3::Y, [20, 2, 20].map(Fx::int).into());
    /// let (scene, gait) = (Scene::still(&floor), Gait::default());
    /// let body = Body { radius: Fx::HALF, height: Fx::int(2) };
    ///
    /// let mut walker = Walker::spawn(&scene, &gait, body, Vec3::ZERO);
    /// walker.velocity = Vec3::X;
    /// let half_done = walker.begin_move(&scene, &gait, body);
    /// assert_eq!(walker.feet, Vec3::X);
    /// walker.finish_move(half_done, Vec3::Z);
    /// assert!(walker.feet == Vec3::X + Vec3::Z && walker.is_grounded());
    /// ```
    pub fn begin_move<'a, S, P>(
        &mut self,
        scene: &'a Scene<'a, S, P>,
        gait: &'a Gait,
        body: Body,
    ) -> Move<'a, S, P>
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let mut mover = Mover::new(scene, gait, body, self.feet);
        // A walker that began the tick on a platform has been carried already.
        let drift = if self.platform().is_some() { Vec3::ZERO } else { self.drift.flat() };
        let travel = gait.travel_at(self.velocity + drift);
        // Rising comes before the level move and falling after it, which favours clearing a ledge.
        let has_bumped_head = travel.y > Fx::ZERO && mover.rise(travel.y);
        if has_bumped_head {
            self.velocity.y = Fx::ZERO;
        }
        let walls = mover.slide(travel, self.is_rising());
        self.velocity = walls.along(self.velocity.flat()) + Vec3::up(self.velocity.y);
        if drift != Vec3::ZERO {
            self.drift = walls.along(drift) + Vec3::up(self.drift.y);
        }
        if travel.y < Fx::ZERO {
            mover.fall(-travel.y);
        }
        self.feet = mover.feet();
        Move { scene, mover, body, has_bumped_head }
    }

    /// Slides by the level `push`, in metres, and ends the tick. Also gives the ground probe that
    /// it made, which a rising walker does without.
    pub fn finish_move<S, P>(
        &mut self,
        half_done: Move<S, P>,
        push: Vec3,
    ) -> (Stride, Option<Sounding>)
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let Move { scene, mut mover, body, has_bumped_head } = half_done;
        let was_grounded = self.is_grounded();
        mover.slide(push, self.is_rising());
        let ground =
            (!self.is_rising()).then(|| mover.probe(was_grounded.then_some(self.foothold)));
        let is_crushed = !mover.keep_out_of_solids();
        self.feet = mover.feet();
        let foothold = ground.and_then(|ground| ground.foothold);
        self.stand(scene, body, foothold, ground.and_then(|ground| ground.solid));
        let has_landed = self.is_grounded() && !was_grounded;
        (Stride { has_landed, has_bumped_head, is_crushed, turn: Vec3::X }, ground)
    }

    /// Takes the place of a step for a body that is thrown or dropped, such as a pickup. It flies
    /// straight, stops dead on whatever it meets, and slides down what is too steep to stand on.
    /// Platforms carry and push it, but it keeps none of their speed.
    pub fn step_loose<S, P>(&mut self, scene: &Scene<S, P>, gait: &Gait, body: Body) -> Stride
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let mut resting_place = None;
        if let Some(platform) = self.platform().and_then(|id| scene.platform(id)) {
            let place = platform.placement().place(self.perch.anchor());
            self.feet = scene.carry(platform.id(), place - self.feet, gait, body, self.feet);
            resting_place = Some(place);
        }
        if !scene.give_way(gait, body, &mut self.feet) {
            return Stride { is_crushed: true, ..Stride::UNEVENTFUL };
        }
        if resting_place == Some(self.feet) {
            self.velocity = Vec3::ZERO;
            return Stride::UNEVENTFUL;
        }
        let was_grounded = self.is_grounded();
        let mut mover = Mover::new(scene, gait, body, self.feet);
        let end = mover.fly(gait.travel_at(self.velocity));
        self.feet = mover.feet();
        if end.is_some() {
            self.velocity = Vec3::ZERO;
        }
        let ground = end.flatten();
        let foothold = ground.as_ref().map(|ground| ground.height);
        self.stand(scene, body, foothold, ground.and_then(|ground| ground.solid));
        Stride { has_landed: self.is_grounded() && !was_grounded, ..Stride::UNEVENTFUL }
    }

    fn is_rising(&self) -> bool {
        self.velocity.y > Fx::ZERO
    }

    /// Notes the height of the ground that it stands on, if any, and the solid that this is.
    fn stand<S, P>(
        &mut self,
        scene: &Scene<S, P>,
        body: Body,
        foothold: Option<Fx>,
        solid: Option<SolidId>,
    ) where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        // A still solid may have the id of a platform that is somewhere else.
        let near = || Capsule { radius: body.radius + UNDERFOOT, ..body.at(self.feet) };
        let platform = solid
            .and_then(|solid| scene.platform(solid))
            .filter(|platform| platform.depth(&near()).is_some());
        let placed = platform.map(|platform| (platform.id().0, platform.placement()));
        self.is_grounded = foothold.is_some().into();
        self.foothold = foothold.unwrap_or_default();
        self.perch = self.perch.renewed(self.feet, placed);
        self.ridden = platform.map_or(Placement::zeroed(), Platform::placement);
        if self.is_grounded() {
            self.velocity.y = Fx::ZERO;
            if platform.is_none() {
                self.drift = Vec3::ZERO;
            }
        }
    }
}
