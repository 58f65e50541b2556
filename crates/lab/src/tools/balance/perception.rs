//! What a script sees on one frame, and the few things that it knows how to do.

use coyote_core::data::Fighter;
use coyote_core::{Button, FighterState, Input, LiveArena};
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

use super::strategy::Press;

/// For how many frames of a move a script keeps tapping to chain it.
const CHAIN_FRAMES: u16 = 18;

/// What a script knows on one frame. It sees its own fighter as it is, and the foe as it was a
/// reaction time ago.
pub(super) struct Perception<'a> {
    pub simulation: &'a Simulation,
    pub live_arena: &'a LiveArena<'a>,
    pub me: &'a FighterState,
    pub foe: &'a FighterState,
    pub foes_data: &'a Fighter,
    pub toward: Vec3,
    /// The distance to the foe, in decimetres.
    pub distance: u16,
    pub is_tapping: bool,
}

impl Perception<'_> {
    pub fn has_ground(&self, offset: Vec3) -> bool {
        let above = self.me.position() + offset + Vec3::Y;
        let arena = self.live_arena.arena();
        let burns = |ground: Vec3| {
            arena
                .hazards
                .iter()
                .any(|hazard| hazard.cycle.is_none() && hazard.covers(ground, Fx::ONE, Fx::ZERO))
        };
        self.live_arena
            .ray(above, Vec3 { y: arena.bounds.min.y, ..above })
            .is_some_and(|ground| !burns(ground.point))
    }

    pub fn is_foe_fleeing(&self) -> bool {
        self.foe.velocity().dot(self.toward) > Fx::int(2)
    }

    /// Looks at the foe, with too little stick to go anywhere.
    pub fn facing(&self) -> Input {
        Input::default().with_stick(if self.has_ground(self.toward) {
            self.toward * Fx::ratio(1, 10)
        } else {
            Vec3::ZERO
        })
    }

    /// Runs along `heading`, or as near to it as stays on the ground and clear of walls.
    pub fn run(&self, heading: Vec3) -> Input {
        let knee = self.me.position() + Vec3::up(Fx::ratio(3, 4));
        let is_clear = |way: &Vec3| {
            self.has_ground(*way)
                && self.live_arena.ray(knee, knee + *way * Fx::ratio(3, 4)).is_none()
        };
        let ways = [0, 45, -45, 90, -90, 135].map(|degrees| heading.turned(Fx::int(degrees)));
        Input::default().with_stick(ways.into_iter().find(is_clear).unwrap_or_default())
    }

    /// Taps a button in rhythm. While the fighter is busy, the stick stays where the press needs
    /// it, since the press may wait in the buffer.
    pub fn tap(&self, Press(button, is_away): Press) -> Option<Input> {
        let stick = if is_away {
            Input::default().with_stick(-self.toward * Fx::ratio(1, 10))
        } else {
            self.facing()
        };
        if self.is_tapping {
            Some(stick.with(button))
        } else {
            (!self.me.action().is_free()).then_some(stick)
        }
    }

    /// One well-timed press.
    pub fn press(&self, button: Button) -> Input {
        if self.me.input().holds(button) { self.facing() } else { self.facing().with(button) }
    }

    /// Goes on with a chain, but lets go in time not to start another move.
    pub fn chain(&self) -> Input {
        if self.me.action_frame() < CHAIN_FRAMES {
            self.tap(Press(Button::Light, false)).unwrap_or(self.facing())
        } else {
            self.facing()
        }
    }

    /// Makes for the far side of the tall solid that is furthest out, and waits there.
    pub fn hide(&self) -> Input {
        let solids =
            self.live_arena.arena().solids.iter().filter(|solid| solid.center().y > Fx::HALF);
        let spots = solids.filter_map(|solid| {
            let center = solid.center().flat();
            Some(
                center
                    + center.direction()?
                        * (solid.size().x.min(solid.size().z) * Fx::HALF + Fx::ONE),
            )
        });
        let offsets = spots.map(|spot| (spot.length(), (spot - self.me.position()).flat()));
        let offset = offsets
            .filter(|(_, offset)| self.has_ground(*offset))
            .max_by_key(|(out, _)| *out)
            .map(|(_, offset)| offset);
        let heading = offset.filter(|offset| offset.length() > Fx::HALF).and_then(Vec3::direction);
        heading.map_or(self.facing(), |heading| self.run(heading))
    }
}
