//! How a bot gets about: along its route, over gaps, not off the edge, and back when it is knocked
//! off.

use coyote_core::{Button, Input};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::decks::Deck;
use crate::feeler::Feeler;
use crate::leaps::{Leap, rise};
use crate::map::{Map, Waypoint};
use crate::tactics::Order;
use crate::{Scene, dangers, ground, number};

/// How far ahead it looks for ground.
const STRIDE: f32 = 0.7;
/// How near a waypoint counts as there.
const ARRIVED: Fx = Fx::ratio(3, 10);
/// How long a route is followed before it is found afresh.
const ROUTE_FRAMES: u8 = 30;
/// How long it waits for a platform before it thinks again.
const WAIT_FRAMES: u8 = 75;
/// After pushing for this long without getting anywhere, it jumps.
const STUCK_FRAMES: u8 = 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Legs {
    /// The name of the arena that the map is of.
    arena: String,
    map: Map,
    way: Way,
    /// Where it last wanted to go.
    goal: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
struct Way {
    /// Last waypoint first. With none, it goes straight.
    route: Vec<Waypoint>,
    fresh_for: u8,
    leap: Option<Leap>,
    /// Whether it has left the ground since it last planned.
    has_flown: bool,
    stuck_for: u8,
    /// The frames until it has seen what came of its last press of Jump, and might press again.
    unsure_for: i32,
    /// Whether it is keeping Jump down, for a jump to be whole.
    is_rising: bool,
}

impl Legs {
    /// Between rounds it drops its route, and keeps its map.
    pub fn rest(&mut self) {
        self.way = Way::default();
    }

    pub fn arrive_at(&mut self, arena: &str) {
        if self.arena != arena {
            *self = Self { arena: arena.to_owned(), ..Self::default() };
        }
    }

    pub fn carry_out(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Input {
        self.way.fresh_for = self.way.fresh_for.saturating_sub(1);
        if scene.me.action().is_stunned() {
            self.way = Way::default();
        }
        self.goal = order.goal.or(self.goal);
        let order = match scene.me.is_grounded() {
            _ if scene.me.holding().is_some() => order,
            true => self.walk(order, scene, rng),
            false => self.fly(order, scene, rng),
        };
        // The rules see a press only after a frame without it.
        let last = scene.me.input();
        let is_ready = self.way.unsure_for == 0 && !last.holds(Button::Jump);
        let jumps = order.jumps && is_ready && scene.data.jump_speed > Fx::ZERO;
        self.way.unsure_for = if jumps { scene.lag } else { (self.way.unsure_for - 1).max(0) };
        self.way.is_rising = jumps
            || self.way.is_rising
                && !order.jumps
                && (scene.me.velocity().y > Fx::ZERO
                    || scene.me.jump().since_press().is_within(Fx::int(4)));
        let held = [order.button, self.way.is_rising.then_some(Button::Jump)];
        held.into_iter().flatten().fold(Input::default().with_stick(order.heading), Input::with)
    }

    fn walk(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Order {
        let is_free = scene.me.action().is_free();
        let is_slow = scene.me.velocity().flat().length() < Fx::ONE;
        self.way.stuck_for = if order.goal.is_some() && is_free && is_slow {
            self.way.stuck_for.saturating_add(1)
        } else {
            0
        };
        if std::mem::take(&mut self.way.has_flown) {
            (self.way.leap, self.way.fresh_for) = (None, 0);
        }
        let order = Order {
            jumps: order.jumps || is_free && order.button.is_none() && dangers::must_hop(scene),
            ..order
        };
        if let Some(goal) = order.goal.filter(|_| is_free) {
            if self.way.fresh_for == 0 {
                self.plan(
                    goal,
                    scene
                        .colliders
                        .platform_under(scene.me)
                        .and_then(|index| Deck::of(scene, index)),
                    scene,
                );
            }
            if let Some(step) = self.follow(scene, rng) {
                let is_barred = self.way.leap.is_none() && walks_into_alarm(scene, step.heading);
                return if is_barred {
                    Order::default()
                } else {
                    Order { jumps: step.jumps || order.jumps, ..step }
                };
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
        let is_safe = |heading: &Vec3| {
            ground::is_safe(scene, *heading, STRIDE) && !walks_into_alarm(scene, *heading)
        };
        Order { heading: detours.into_iter().find(is_safe).unwrap_or_default(), ..order }
    }

    fn plan(&mut self, goal: Vec3, deck: Option<Deck>, scene: &Scene) {
        let is_open = scene.me.is_grounded() && Feeler::new(scene).is_open(goal);
        match if is_open { Some(Vec::new()) } else { self.map.route(scene, deck, goal) } {
            Some(route) => {
                self.way.fresh_for = if route.is_empty() { ROUTE_FRAMES / 3 } else { ROUTE_FRAMES };
                (self.way.route, self.way.leap) = (route, None);
            }
            // What is left of the last route may start from somewhere else.
            None => self.way.route.clear(),
        }
    }

    /// The order that takes it along its route, if it has one.
    fn follow(&mut self, scene: &Scene, rng: &mut Rng) -> Option<Order> {
        let (feet, way) = (scene.me.position(), &mut self.way);
        let toward = |waypoint: &Waypoint| (waypoint.at - feet).flat();
        let is_at = |waypoint: &Waypoint| match waypoint.deck {
            Some(_) => waypoint.deck == scene.colliders.platform_under(scene.me),
            None => {
                toward(waypoint).length() <= ARRIVED && (waypoint.at.y - feet.y).abs() <= Fx::ONE
            }
        };
        while let Some((last, earlier)) = way.route.split_last() {
            // It cuts corners, but takes off where it planned to.
            let is_past = |next: &Waypoint| {
                let is_walk = !next.is_leap && !last.is_leap;
                is_walk && toward(next).length() < (next.at - last.at).flat().length() + ARRIVED
            };
            if !is_at(last) && !earlier.last().is_some_and(is_past) {
                break;
            }
            (_, way.leap) = (way.route.pop(), None);
        }
        let next = *way.route.last()?;
        let is_stuck = way.stuck_for >= STUCK_FRAMES;
        if next.is_leap {
            if way.leap.is_none() {
                way.fresh_for = WAIT_FRAMES;
            }
            let order = way.leap.get_or_insert_with(|| Leap::new(next, rng)).take_off(scene);
            // While it waits for a platform it is not stuck, and may yet think of another way.
            let is_waiting = order.heading.length() < Fx::ratio(9, 10) && !order.jumps;
            way.stuck_for *= u8::from(!is_waiting && !is_stuck);
            way.fresh_for = way.fresh_for.max(if is_waiting { 0 } else { 2 });
            return Some(Order { jumps: order.jumps || is_stuck && !is_waiting, ..order });
        }
        let heading = toward(&next).direction().unwrap_or_default();
        if is_stuck {
            (way.stuck_for, way.fresh_for) = (0, 0);
        }
        Some(Order {
            heading,
            jumps: is_stuck && ground::is_safe(scene, heading, 2.0),
            ..Order::default()
        })
    }

    /// As a spring throws it, it makes for the next place on its way.
    fn take_throw(&mut self, scene: &Scene, rng: &mut Rng) {
        let is_thrown = |deck: &Deck| {
            deck.platform.spring.is_some_and(|speed| scene.me.velocity().y > speed - Fx::int(2))
        };
        let spring = Deck::under(scene, scene.me.position(), Fx::int(2)).filter(is_thrown);
        let is_planned =
            |spring: &Deck| self.way.leap.is_some_and(|leap| leap.to.deck != Some(spring.index));
        if let (Some(spring), Some(goal)) = (spring.filter(|spring| !is_planned(spring)), self.goal)
        {
            self.plan(goal, Some(spring), scene);
            self.way.leap = self.way.route.iter().rev().nth(1).map(|next| Leap::new(*next, rng));
        }
    }

    fn fly(&mut self, order: Order, scene: &Scene, rng: &mut Rng) -> Order {
        self.way.has_flown = true;
        self.take_throw(scene, rng);
        let (feet, velocity) = (scene.me.position(), scene.me.velocity() + scene.me.drift().flat());
        let is_over_ground = ground::below(scene, feet).is_some();
        // It keeps to a leap that it can still make, unless it has an attack to land on the way.
        let is_drifting_safely =
            || is_over_ground && ground::below(scene, feet + velocity.flat() * Fx::HALF).is_some();
        if let Some(leap) = &mut self.way.leap
            && leap.is_on(scene)
            && (order.button.is_none() || !is_drifting_safely())
        {
            return leap.fly(scene);
        }
        self.way.leap = None;
        // Where it would be by the time that it had stopped itself.
        let braking = number(velocity.flat().length())
            / number(scene.setup.rules().tuning.movement.air_acceleration).max(1.0);
        let ahead = feet + velocity.flat() * Fx::from_num((braking * 0.6).min(1.0));
        if is_over_ground && ground::below(scene, ahead).is_some() {
            let is_safe = order.button.is_some()
                || ground::below(scene, ahead + order.heading * Fx::from_num(STRIDE)).is_some();
            return Order {
                heading: if is_safe { order.heading } else { Vec3::ZERO },
                jumps: false,
                ..order
            };
        }
        let refuge =
            if is_over_ground { Some(feet - velocity.flat()) } else { ground::refuge(scene) };
        refuge.map_or(order, |refuge| recover(refuge, scene))
    }
}

fn walks_into_alarm(scene: &Scene, heading: Vec3) -> bool {
    let feet = scene.me.position();
    dangers::is_alarming(scene, feet + heading * Fx::HALF) && !dangers::is_alarming(scene, feet)
}

/// Makes for `refuge`, with a late jump, a move that rises and a dodge, as each is needed.
fn recover(refuge: Vec3, scene: &Scene) -> Order {
    let (me, offset) = (scene.me, refuge - scene.me.position());
    let order =
        Order { heading: offset.flat().direction().unwrap_or_default(), ..Order::default() };
    let is_sinking =
        me.velocity().y < Fx::ZERO && offset.y > -Fx::HALF && offset.flat().length() > Fx::HALF;
    if !me.action().is_free() || !is_sinking && !me.jump().since_ground().is_within(Fx::int(6)) {
        return order;
    }
    if me.jump().since_ground().is_within(Fx::int(6)) {
        return Order {
            jumps: offset.y > -Fx::HALF
                && offset.y < Fx::int(2)
                && ground::below(scene, me.position()).is_none(),
            ..order
        };
    }
    let button = rise(scene)
        .or((offset.y < Fx::ZERO && !me.input().holds(Button::Dodge)).then_some(Button::Dodge));
    Order { button, ..order }
}
