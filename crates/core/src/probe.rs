//! What the rules tested on one step, for drawing.
//!
//! Invariant: a probe is made by the code that ran the test, from the values that it tested. No
//! rule reads one, so probing cannot change a checksum.

use crate::Seat;
use crate::data::{MoveId, Volume};
use coyote_mechanics::geometry::{Area, Capsule};
use coyote_mechanics::{Touch, Vec3};

/// One test that a step ran. [`Events::probing`](crate::Events::probing) collects them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The fighter whose attack or footing was tested.
    pub actor: Seat,
    /// The move, if an attack was tested.
    pub move_id: Option<MoveId>,
    /// What was tested.
    pub shape: ProbeShape,
}

/// The geometry of a [`Probe`], in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeShape {
    /// A hitbox where it stands: a capsule, a box, a sphere or cone area, or a blade on its first
    /// frame.
    Volume(Volume),
    /// One slice of a blade's path through the frame. A swing gives several, end to end.
    Sweep {
        /// The blade at the start of the slice.
        from: Capsule,
        /// The blade at the end of the slice.
        to: Capsule,
    },
    /// A ray attack.
    Ray {
        /// The ray at its full range.
        whole: Capsule,
        /// Where a solid ended the ray.
        blocked: Option<Touch>,
    },
    /// A projectile's path through the frame.
    Flight(Capsule),
    /// A lingering zone.
    Zone(Area),
    /// An occlusion ray: from the attacker's chest to a hit's origin, or from there to a hurtbox.
    Sight {
        /// Where the ray starts.
        from: Vec3,
        /// The point that had to be in sight.
        to: Vec3,
        /// Where a solid was in the way.
        blocked: Option<Touch>,
    },
    /// The downward cast of the body that looks for ground.
    Ground {
        /// Where the feet were.
        from: Vec3,
        /// The lowest that the feet were allowed to go.
        to: Vec3,
        /// Where the feet came to rest, if there was ground.
        found: Option<Vec3>,
    },
}
