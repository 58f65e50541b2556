//! One leap of a route: when to go, when to press Jump, and how to steer.
//!
//! Like a person, a bot means to jump on its last frame of ground, and is a few frames early or
//! late.

use coyote_core::{Action, Button};
use coyote_mechanics::{Collision, Fx, Vec3};
use fastrand::Rng;

use crate::decks::Deck;
use crate::feeler::Feeler;
use crate::map::Waypoint;
use crate::tactics::Order;
use crate::{Scene, ground, number, seconds};

/// Its error is the sum of two draws from this many frames either way: 47 ms, as a standard
/// deviation.
const UNSTEADINESS: i32 = 3;
/// How far past an edge a round foot still has ground.
const OVERHANG: f32 = 0.35;
/// A leap that climbs more than this cannot spare the height that a late jump loses.
const STEEPEST_LATE: Fx = Fx::ratio(9, 10);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    pub to: Waypoint,
    /// How many frames after its last on the ground it will press.
    error: i32,
    /// The frames since it pressed.
    since_press: Option<i32>,
}

impl Leap {
    pub fn new(to: Waypoint, rng: &mut Rng) -> Self {
        let error = rng.i32(-UNSTEADINESS..=UNSTEADINESS) + rng.i32(-UNSTEADINESS..=UNSTEADINESS);
        Self { to, error, since_press: None }
    }

    fn deck<'a>(&self, scene: &Scene<'a>) -> Option<Deck<'a>> {
        Deck::of(scene, self.to.deck?)
    }

    /// Where it lands, if it gets there from `from` in `frames`.
    fn end(&self, scene: &Scene, from: Vec3, frames: u32) -> Vec3 {
        let time = scene.colliders.time().wrapping_add(frames);
        self.deck(scene).map_or(self.to.at, |deck| match deck.platform.spring {
            Some(_) => deck.middle(time),
            None => deck.nearest(from, time),
        })
    }

    /// What to do on the ground: wait for a platform, run up, or jump.
    pub fn take_off(&mut self, scene: &Scene) -> Order {
        let (feet, feeler) = (scene.me.position(), Feeler::new(scene));
        let ride =
            scene.colliders.platform_under(scene.me).and_then(|index| Deck::of(scene, index));
        let brink = ride
            .map_or(feet, |deck| deck.nearest(self.end(scene, feet, 0), scene.colliders.time()));
        let end = self.end(scene, brink, 35);
        let is_timed = [ride, self.deck(scene)].into_iter().flatten().any(|deck| deck.period() > 1);
        let is_in_reach = |frames| {
            let offset = self.end(scene, brink, frames) - brink;
            feeler.reaches(offset - offset.flat().at_most(Fx::HALF))
        };
        if is_timed && ![12, 40].into_iter().all(is_in_reach)
            || (brink - feet).flat().length() > Fx::ratio(3, 4)
        {
            return Order {
                heading: ((brink - feet).flat() * Fx::int(2)).at_most(Fx::ONE),
                ..Order::default()
            };
        }
        let (offset, heading) = (end - feet, (end - feet).flat().direction().unwrap_or_default());
        let is_drop = |ahead: Vec3| {
            scene.colliders.ray(feet + ahead + Vec3::Y, feet + ahead - Vec3::up(Fx::HALF)).is_none()
        };
        let mut way =
            (1..=4).map(|quarter| offset.flat().at_most(Fx::ratio(8, 5)) * Fx::ratio(quarter, 4));
        let is_steep =
            offset.y > STEEPEST_LATE || self.end(scene, brink, 12).y - feet.y > STEEPEST_LATE;
        let jumps = if is_steep || !way.clone().any(is_drop) {
            // With no edge to time it by, it jumps at once, unless it can walk.
            let is_level = |ahead| {
                ground::below(scene, feet + ahead)
                    .is_some_and(|ground| ground.y <= feet.y + feeler.step)
            };
            is_steep || offset.y > feeler.step || !way.all(is_level)
        } else {
            let lead =
                number(scene.me.velocity().flat().length()) * seconds(1 - self.error) - OVERHANG;
            self.error <= 0 && is_gap(offset) && is_drop(heading * Fx::from_num(lead))
        };
        self.since_press = jumps.then_some(0);
        Order {
            heading: if jumps { steer(end, scene, 0.0) } else { heading },
            jumps,
            ..Order::default()
        }
    }

    /// Whether it can still come down where it meant to.
    pub fn is_on(&self, scene: &Scene) -> bool {
        let (feet, end) = (scene.me.position(), self.end(scene, scene.me.position(), 0));
        let is_there = self
            .deck(scene)
            .is_none_or(|deck| deck.is_sound(scene) || ground::below(scene, end).is_some());
        is_there
            && (feet.y > end.y - Fx::ONE
                || scene.me.velocity().y > Fx::ZERO
                || self.is_unaware(scene)
                || ground::below(scene, feet).is_some())
    }

    /// Whether it has yet to press, or to see what came of that.
    fn is_unaware(&self, scene: &Scene) -> bool {
        self.since_press.is_some_and(|frames| frames < scene.lag)
    }

    /// What to do in the air.
    pub fn fly(&mut self, scene: &Scene) -> Order {
        let (me, gravity) = (scene.me, number(scene.setup.rules().tuning.movement.gravity));
        let (climb, drop) = (
            number(me.velocity().y),
            number(me.position().y - self.end(scene, me.position(), 15).y),
        );
        let flight = ((climb + (climb * climb + 2.0 * gravity * drop).max(0.0).sqrt()) / gravity)
            .clamp(0.0, 2.0);
        let end = self.end(scene, me.position(), (flight / seconds(1)) as u32);
        let since_ground = me.jump().since_ground().elapsed().map(|frames| frames.round());
        let is_due = self.since_press.is_none()
            && since_ground.is_some_and(|frames| frames <= 2 * UNSTEADINESS);
        let jumps = is_due && since_ground >= Some(self.error - 1) && is_gap(end - me.position());
        self.since_press = if jumps { Some(0) } else { self.since_press.map(|frames| frames + 1) };
        let falls_short = !is_due
            && !self.is_unaware(scene)
            && climb < 2.0
            && me.position().y < end.y - Fx::ratio(1, 10);
        Order {
            heading: steer(end, scene, flight),
            jumps,
            button: rise(scene).filter(|_| falls_short),
            goal: None,
        }
    }
}

/// Whether a leap of `offset` needs a jump. A short way down does not.
fn is_gap(offset: Vec3) -> bool {
    offset.y > -Fx::ratio(1, 5) || offset.flat().length() > Fx::ONE - offset.y * Fx::HALF
}

/// The stick that lands it on `end` in `flight` seconds. Just below a ledge it first rises, so as
/// not to go under it.
fn steer(end: Vec3, scene: &Scene, flight: f32) -> Vec3 {
    let offset = end - scene.me.position() - scene.me.drift().flat() * Fx::from_num(flight);
    let is_beneath = offset.y > Fx::ONE
        && offset.flat().length() < Fx::ratio(8, 5)
        && scene.me.velocity().y >= Fx::ZERO;
    if is_beneath {
        Vec3::ZERO
    } else {
        (offset.flat().at_most(Fx::ONE) * Fx::int(2)).at_most(Fx::ONE)
    }
}

/// The press of its move that rises, if it can use that now.
pub(crate) fn rise(scene: &Scene) -> Option<Button> {
    let button = scene.own().riser().filter(|opener| opener.is_at_hand(scene))?.button;
    (scene.me.can_rise() && scene.me.action() == Action::Free && !scene.me.input().holds(button))
        .then_some(button)
}
