//! How a bot gets about: round walls, up ledges, over gaps and not off the edge.
//!
//! Like a person, it presses Jump a little before it lands or recovers, and a little after it leaves a ledge.

use coyote_core::{Action, Button, Fx, Input, Vec3};
use fastrand::Rng;

use crate::tactics::Order;
use crate::{Scene, chance};

/// How far ahead it looks for walls and for ground.
const STRIDE: Fx = Fx::ONE;
/// How far ahead it looks for the other side of a gap.
const LEAP: Fx = Fx::ratio(7, 2);
/// The highest ledge that it tries to jump onto.
const LEDGE: Fx = Fx::ratio(3, 2);
/// How early an early press is. That leaves room for input delay, and is still within the buffer.
const EARLY_FRAMES: u16 = 5;
/// It holds Jump for longer than the buffer lasts.
const HOLD_FRAMES: u8 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Legs {
    /// The frames until it may press Jump again. It lets go for the last of them.
    jump_hold: u8,
    /// Which way it goes round obstacles. It keeps to that, or it would dither at a flat wall.
    to_the_left: bool,
    /// Where to steer to if it finds itself over a drop.
    refuge: Option<Vec3>,
    /// Whether it will jump just after the next ledge, and just before it next lands or recovers.
    jumps_late: bool,
    jumps_early: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Open,
    Ledge,
    /// A gap, and the ground beyond it.
    Gap(Vec3),
    Closed,
}

impl Legs {
    pub fn carry_out(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Input {
        let (heading, jump) =
            if scene.me.is_grounded() { self.walk(order, scene, rng) } else { self.fly(order, scene) };
        self.jump_hold = self.jump_hold.saturating_sub(1);
        if jump && self.jump_hold == 0 {
            self.jump_hold = HOLD_FRAMES + 1;
            self.jumps_early = chance(rng, 50);
        }
        let held = [order.button, (self.jump_hold > 1).then_some(Button::Jump)];
        held.into_iter().flatten().fold(Input::default().with_stick(heading), Input::with)
    }

    fn walk(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> (Vec3, bool) {
        let feet = scene.me.position();
        let safe_at = |distance: Fx| ground(scene, feet + order.heading * distance).is_some();
        match order.button {
            Some(Button::Dodge) if !safe_at(LEAP) || !safe_at(LEAP * Fx::HALF) => return (Vec3::ZERO, false),
            Some(_) => return (order.heading, false),
            None if order.heading == Vec3::ZERO => return (Vec3::ZERO, false),
            None => {}
        }
        if !scene.me.action().is_free() {
            let springs = self.jumps_early && frames_until_free(scene) <= EARLY_FRAMES && safe_at(LEAP);
            return (if safe_at(STRIDE) { order.heading } else { Vec3::ZERO }, springs);
        }
        let side = if self.to_the_left { 1 } else { -1 };
        let detours =
            [0, 35, 70, 100, -35, -70, -100, 180].map(|degrees| order.heading.turned(Fx::int(degrees * side)));
        let mut ways = detours.into_iter().map(|heading| (heading, way(scene, heading))).enumerate();
        let Some((tries, (heading, way))) = ways.find(|(_, (_, way))| *way != Way::Closed) else {
            return (order.heading, true);
        };
        if tries > 3 || rng.u32(0..300) == 0 {
            self.to_the_left = !self.to_the_left;
        }
        let jump = match way {
            Way::Gap(beyond) => {
                self.refuge = Some(beyond);
                !self.jumps_late && ground(scene, feet + heading * Fx::ratio(1, 4)).is_none()
            }
            _ => {
                (self.refuge, self.jumps_late, self.jumps_early) = (Some(feet), chance(rng, 50), chance(rng, 20));
                way == Way::Ledge || order.hop && safe_at(LEAP)
            }
        };
        (heading, jump)
    }

    fn fly(&self, order: Order, scene: &Scene) -> (Vec3, bool) {
        let (feet, velocity) = (scene.me.position(), scene.me.velocity());
        let below = ground(scene, feet);
        let over_a_drop = below.is_none() || ground(scene, feet + order.heading * STRIDE).is_none();
        let to_refuge = self.refuge.filter(|_| over_a_drop).map(|refuge| (refuge - feet).flat().at_most(Fx::ONE));
        let just_walked_off = scene.me.jump().since_ground().is_within(Fx::int(3));
        let about_to_land = below.is_some_and(|below| feet.y - below.y < -velocity.y.per_frame() * EARLY_FRAMES.into());
        let late = just_walked_off && (self.jumps_late || below.is_none());
        (to_refuge.unwrap_or(order.heading), late || self.jumps_early && about_to_land && !over_a_drop)
    }
}

fn frames_until_free(scene: &Scene) -> u16 {
    match scene.me.action() {
        Action::Attack(with) => scene.setup.fighter(scene.seat)[with].duration() - scene.me.action_frame(),
        action if action.is_stunned() => scene.me.stun().frames_left(),
        _ => u16::MAX,
    }
}

fn way(scene: &Scene, heading: Vec3) -> Way {
    let (feet, rules) = (scene.me.position(), scene.setup.rules());
    let blocked = |lift: Fx| {
        let body = scene.setup.fighter(scene.seat).body.at(feet + Vec3::up(lift));
        scene.stage.cast(&body, heading * (STRIDE * Fx::HALF)).is_some_and(|touch| touch.normal.y < Fx::HALF)
    };
    let beyond = || ground(scene, feet + heading * LEAP);
    if blocked(rules.tuning.movement.step_height) {
        let on_top = ground(scene, feet + heading * (STRIDE + STRIDE));
        return if !blocked(LEDGE) && on_top.is_some() { Way::Ledge } else { Way::Closed };
    }
    if ground(scene, feet + heading * STRIDE).is_some() {
        return Way::Open;
    }
    beyond().filter(|beyond| beyond.y - feet.y < Fx::HALF).map_or(Way::Closed, Way::Gap)
}

/// The ground under `point`, or on a ledge just above it.
fn ground(scene: &Scene, point: Vec3) -> Option<Vec3> {
    let bottom = Vec3 { y: scene.setup.rules().arena.bounds.min.y, ..point };
    scene.stage.ray(point + Vec3::up(LEDGE), bottom).map(|touch| touch.point)
}
