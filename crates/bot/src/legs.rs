//! How a bot gets about: along its route, over gaps, not off the edge, and back when it is knocked off.
//!
//! Like a person, it sometimes presses Jump a little after it leaves a ledge.

use coyote_core::{Action, Button, Fx, Input, Vec3};
use fastrand::Rng;

use crate::map::{Feeler, Map, Waypoint};
use crate::tactics::Order;
use crate::{Scene, chance, ground, number};

/// How far ahead it looks for ground.
const STRIDE: f32 = 0.7;
/// How near a waypoint counts as there.
const ARRIVED: Fx = Fx::ratio(3, 10);
/// How long a route is followed before it is found afresh.
const ROUTE_FRAMES: u8 = 30;
/// After pushing for this long without getting anywhere, it jumps.
const STUCK_FRAMES: u8 = 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Legs {
    map: Map,
    way: Way,
}

#[derive(Clone, Debug, Default)]
struct Way {
    /// Last waypoint first. With none, it goes straight.
    route: Vec<Waypoint>,
    fresh_for: u8,
    /// Where it means to land.
    leap: Option<Vec3>,
    /// Whether it will jump only after the edge.
    is_late: bool,
    stuck_for: u8,
    /// Whether it is keeping Jump down, for a jump to be whole.
    is_rising: bool,
}

impl Legs {
    /// Between rounds it drops its route, and keeps its map.
    pub fn rest(&mut self) {
        self.way = Way::default();
    }

    pub fn carry_out(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Input {
        self.way.fresh_for = self.way.fresh_for.saturating_sub(1);
        if scene.me.action().is_stunned() {
            self.way = Way::default();
        }
        let order = match scene.me.action() {
            _ if scene.me.holding().is_some() => order,
            _ if scene.me.is_grounded() => self.walk(order, scene, rng),
            _ => self.fly(order, scene),
        };
        // The rules see a press only after a frame without it.
        let last = scene.me.input();
        let jumps = order.jumps && !last.holds(Button::Jump) && scene.data.jump_speed > Fx::ZERO;
        self.way.is_rising = jumps
            || self.way.is_rising
                && !order.jumps
                && (scene.me.velocity().y > Fx::ZERO || scene.me.jump().since_press().is_within(Fx::int(4)));
        let held = [order.button, self.way.is_rising.then_some(Button::Jump)];
        held.into_iter().flatten().fold(Input::default().with_stick(order.heading), Input::with)
    }

    fn walk(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Order {
        let (feet, is_free) = (scene.me.position(), scene.me.action().is_free());
        let is_slow = scene.me.velocity().flat().length() < Fx::ONE;
        self.way.stuck_for =
            if order.goal.is_some() && is_free && is_slow { self.way.stuck_for.saturating_add(1) } else { 0 };
        if let Some(goal) = order.goal.filter(|_| is_free) {
            if self.way.leap.take().is_some_and(|end| (end - feet).length() < Fx::ONE) || self.way.fresh_for == 0 {
                self.plan(goal, scene, rng);
            }
            if let Some(order) = self.follow(scene) {
                return order;
            }
        }
        self.way.leap = None;
        if order.button.is_some()
            || order.heading == Vec3::ZERO
            || !is_free && scene.me.frames_until_free(scene.data) < 4 && order.goal.is_none()
        {
            return order;
        }
        let detours = [0, 40, -40, 80, -80].map(|degrees| order.heading.turned(Fx::int(degrees)));
        let heading = detours.into_iter().find(|heading| ground::is_safe(scene, *heading, STRIDE)).unwrap_or_default();
        Order { heading, ..order }
    }

    fn plan(&mut self, goal: Vec3, scene: &Scene, rng: &mut Rng) {
        let route = if Feeler::new(scene).is_open(goal) { Some(Vec::new()) } else { self.map.route(scene, goal) };
        if let Some(route) = route {
            self.way.fresh_for = if route.is_empty() { ROUTE_FRAMES / 3 } else { ROUTE_FRAMES };
            (self.way.route, self.way.is_late) = (route, chance(rng, 50));
        }
    }

    /// The order that takes it along its route, if it has one.
    fn follow(&mut self, scene: &Scene) -> Option<Order> {
        let (feet, way) = (scene.me.position(), &mut self.way);
        let toward = |waypoint: &Waypoint| (waypoint.at - feet).flat();
        while let [.., next, last] = way.route.as_slice() {
            // It cuts corners, but takes off where it planned to.
            let is_past =
                !next.is_leap && !last.is_leap && toward(next).length() < (next.at - last.at).flat().length() + ARRIVED;
            if !is_past && (toward(last).length() > ARRIVED || (last.at.y - feet.y).abs() > Fx::ONE) {
                break;
            }
            way.route.pop();
        }
        let next = *way.route.last()?;
        if way.route.len() == 1 && toward(&next).length() <= ARRIVED {
            way.route.clear();
            return None;
        }
        let heading = toward(&next).direction().unwrap_or_default();
        let is_stuck = way.stuck_for >= STUCK_FRAMES;
        if next.is_leap {
            (way.leap, way.fresh_for) = (Some(next.at), way.fresh_for.max(2));
        }
        // Only the edge of a gap can be run off, and there is no need to jump down.
        let runs_off = next.is_leap && next.at.y < feet.y + Fx::HALF && !is_stuck && {
            let is_edge = ground::below(scene, feet + heading).is_none_or(|ground| ground.y < feet.y - Fx::HALF);
            is_edge && (way.is_late || toward(&next).length() < Fx::ratio(3, 2))
        };
        let jumps = next.is_leap && !runs_off || is_stuck && ground::is_safe(scene, heading, 2.0);
        if is_stuck {
            (way.stuck_for, way.fresh_for) = (0, 0);
        }
        Some(Order {
            heading: if jumps && next.is_leap { leaping(next.at, scene) } else { heading },
            jumps,
            ..Order::default()
        })
    }

    fn fly(&mut self, order: Order, scene: &Scene) -> Order {
        let (feet, velocity) = (scene.me.position(), scene.me.velocity());
        let is_over_ground = ground::below(scene, feet).is_some();
        // It keeps to a leap that it can still make, unless it has an attack to land on the way.
        let is_drifting_safely = || is_over_ground && ground::below(scene, feet + velocity.flat() * Fx::HALF).is_some();
        if let Some(end) = self.way.leap
            && (feet.y > end.y - Fx::HALF || velocity.y > Fx::ZERO || is_over_ground)
            && (order.button.is_none() || !is_drifting_safely())
        {
            let has_just_left = scene.me.jump().since_ground().is_within(Fx::int(3));
            let jumps = has_just_left && (end - feet).flat().length() > Fx::ONE;
            let falls_short = !has_just_left && velocity.y < Fx::int(2) && feet.y < end.y - Fx::ratio(1, 10);
            return Order {
                heading: leaping(end, scene),
                jumps,
                button: rise(scene).filter(|_| falls_short),
                goal: None,
            };
        }
        self.way.leap = None;
        // Where it would be by the time that it had stopped itself.
        let braking =
            number(velocity.flat().length()) / number(scene.setup.rules().tuning.movement.air_acceleration).max(1.0);
        let ahead = feet + velocity.flat() * Fx::from_num((braking * 0.6).min(1.0));
        if is_over_ground && ground::below(scene, ahead).is_some() {
            let is_safe =
                order.button.is_some() || ground::below(scene, ahead + order.heading * Fx::from_num(STRIDE)).is_some();
            return Order { heading: if is_safe { order.heading } else { Vec3::ZERO }, jumps: false, ..order };
        }
        let refuge = if is_over_ground { Some(feet - velocity.flat()) } else { ground::refuge(scene) };
        refuge.map_or(order, |refuge| recover(refuge, scene))
    }
}

/// The stick that lands a jump on `end`. Just below a ledge it first rises, so as not to go under it.
fn leaping(end: Vec3, scene: &Scene) -> Vec3 {
    let offset = end - scene.me.position();
    let is_beneath =
        offset.y > Fx::ONE && offset.flat().length() < Fx::ratio(8, 5) && scene.me.velocity().y >= Fx::ZERO;
    if is_beneath { Vec3::ZERO } else { (offset.flat().at_most(Fx::ONE) * Fx::int(2)).at_most(Fx::ONE) }
}

/// Makes for `refuge`, with a late jump, a move that rises and a dodge, as each is needed.
fn recover(refuge: Vec3, scene: &Scene) -> Order {
    let (me, offset) = (scene.me, refuge - scene.me.position());
    let order = Order { heading: offset.flat().direction().unwrap_or_default(), ..Order::default() };
    let is_sinking = me.velocity().y < Fx::ZERO && offset.y > -Fx::HALF && offset.flat().length() > Fx::HALF;
    if !me.action().is_free() || !is_sinking && !me.jump().since_ground().is_within(Fx::int(6)) {
        return order;
    }
    if me.jump().since_ground().is_within(Fx::int(6)) {
        return Order {
            jumps: offset.y > -Fx::HALF && offset.y < Fx::int(2) && ground::below(scene, me.position()).is_none(),
            ..order
        };
    }
    let button = rise(scene).or((offset.y < Fx::ZERO && !me.input().holds(Button::Dodge)).then_some(Button::Dodge));
    Order { button, ..order }
}

/// The press of its move that rises, if it can use that now.
fn rise(scene: &Scene) -> Option<Button> {
    let button = scene.own().riser()?.button;
    (scene.me.can_rise() && scene.me.action() == Action::Free && !scene.me.input().holds(button)).then_some(button)
}
