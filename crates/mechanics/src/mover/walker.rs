//! One character's whole movement, as a value that rolls back.
//!
//! Invariant: a tick never ends inside a solid or on its far side, unless it says that the body is
//! crushed.

use bytemuck::{Pod, Zeroable};

use super::{Body, Gait, Mover, Perch, Placement, Scene};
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
    /// In metres a tick. A step takes away what walls, ceilings and the ground stop. Upward, it
    /// leaves the ground.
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

impl Walker {
    /// At rest, and not yet on the ground.
    pub fn at(feet: Vec3) -> Self {
        Self { feet, ..Self::zeroed() }
    }

    /// Whether its last step ended on the ground. That is false from the step of a jump on, as
    /// [`JumpAssist`](crate::JumpAssist) needs.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded != 0
    }

    /// The platform that it stands on.
    pub fn platform(&self) -> Option<SolidId> {
        self.perch.platform().map(SolidId)
    }

    /// Goes through one tick: it is carried and pushed by platforms, and then follows its velocity.
    /// Whoever leaves a platform keeps its speed until they land.
    pub fn step<S, P>(&mut self, scene: &Scene<S, P>, gait: &Gait, body: Body) -> Stride
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let is_carried = self.platform().and_then(|id| scene.platform(id)).is_some();
        let (was_grounded, mut stride) = (self.is_grounded(), self.hold(scene, gait, body));
        if stride.is_crushed {
            return stride;
        }
        let mut mover = Mover::new(scene, gait, body, self.feet);
        stride.has_bumped_head = self.follow_velocity(&mut mover, is_carried);
        let ground = (self.velocity.y <= Fx::ZERO)
            .then(|| mover.probe(was_grounded.then_some(self.foothold)));
        stride.is_crushed = !mover.keep_out_of_solids();
        self.feet = mover.feet();

        // A still solid may have the id of a platform that is somewhere else.
        let near = Capsule { radius: body.radius + UNDERFOOT, ..body.at(self.feet) };
        let platform = ground
            .and_then(|ground| scene.platform(ground.solid?))
            .filter(|it| it.depth(&near).is_some());
        self.stand(
            ground.and_then(|ground| ground.foothold),
            platform.map(|it| (it.id().0, it.placement())),
        );
        Stride { has_landed: self.is_grounded() && !was_grounded, ..stride }
    }

    /// Takes the place of a step while its time stands still, as in hitstop. Platforms carry and
    /// push it, and it keeps its velocity.
    pub fn hold<S, P>(&mut self, scene: &Scene<S, P>, gait: &Gait, body: Body) -> Stride
    where
        S: Collision + ?Sized,
        P: Collision + ?Sized,
    {
        let (height, mut turn) = (self.feet.y, Vec3::X);
        if let Some(platform) = self.platform().and_then(|id| scene.platform(id)) {
            let (before, now) =
                (core::mem::replace(&mut self.ridden, platform.placement()), platform.placement());
            self.drift = now.place(self.perch.anchor()) - before.place(self.perch.anchor());
            self.feet = scene.carry(platform.id(), self.drift, gait, body, self.feet);
            turn = if now == before { Vec3::X } else { now.turn(before.turn_back(Vec3::X)) };
        }
        let is_crushed = !scene.give_way(body, &mut self.feet);
        if self.is_grounded() {
            self.foothold += self.feet.y - height;
        }
        Stride { has_landed: false, has_bumped_head: false, is_crushed, turn }
    }

    /// Rising comes before the level move and falling after it, which favours clearing a ledge.
    /// True if the head was stopped.
    fn follow_velocity(&mut self, mover: &mut Mover<impl Collision>, is_carried: bool) -> bool {
        let mut rise = self.velocity.y;
        let has_bumped_head = rise > Fx::ZERO && mover.rise(rise);
        if has_bumped_head {
            rise = Fx::ZERO;
        } else if rise > Fx::ZERO && is_carried {
            rise += self.drift.y.max(Fx::ZERO);
        }
        let walls = mover.slide(
            self.velocity + if is_carried { Vec3::ZERO } else { self.drift },
            rise > Fx::ZERO,
        );
        (self.velocity, self.drift) =
            (walls.along(self.velocity.flat()) + Vec3::up(rise), walls.along(self.drift.flat()));
        // One that stands follows the ground by looking for it.
        if rise < Fx::ZERO && !self.is_grounded() {
            mover.fall(-rise);
        }
        has_bumped_head
    }

    fn stand(&mut self, foothold: Option<Fx>, platform: Option<(u16, Placement)>) {
        (self.is_grounded, self.foothold) =
            (foothold.is_some().into(), foothold.unwrap_or_default());
        self.perch = self.perch.renewed(self.feet, platform);
        self.ridden = platform.map_or(Placement::zeroed(), |(_, placement)| placement);
        if self.is_grounded() {
            (self.velocity.y, self.drift) = (Fx::ZERO, Vec3::ZERO);
        }
    }
}
