//! Finds a way across any arena, jumps included, by feeling out a grid of places to stand.
//!
//! Invariant: a search feels out only a few new places and then gives up until the next frame, so
//! no frame is slow. What it has found is kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use coyote_core::geometry::Capsule;
use coyote_core::{Fx, Vec3};

use crate::{Scene, number};

const CELL: Fx = Fx::HALF;
const NEW_PER_SEARCH: usize = 40;
const MOST_VISITED: usize = 4000;
/// The longest leap that is tried, in cells.
const LONGEST_LEAP: i32 = 8;
/// What a leap costs beyond its length, so that it walks where it can.
const LEAP_COST: Fx = Fx::int(2);
const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const KNIGHTS: [(i32, i32); 8] = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// A cell of the grid, and the height of one floor in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place(i32, i32, Fx);

/// A point of a route, and whether it is reached through the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub at: Vec3,
    pub is_leap: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    exits: BTreeMap<Place, Vec<(Place, bool)>>,
}

impl Place {
    fn point(self) -> Vec3 {
        Vec3::new(CELL * Fx::int(self.0), self.2, CELL * Fx::int(self.1))
    }
}

impl Map {
    /// The route to beside `goal`, or as near as there is one, last waypoint first. Nothing if it needs more time.
    pub fn route(&mut self, scene: &Scene, goal: Vec3) -> Option<Vec<Waypoint>> {
        let feeler = Feeler::new(scene);
        let Some(start) = feeler.start() else { return Some(Vec::new()) };
        let remaining = |place: Place| (goal - place.point()).length() + (goal.y - place.2).abs();
        let (mut open, mut known) =
            (BinaryHeap::from([Reverse((Fx::ZERO, start))]), BTreeMap::from([(start, (Fx::ZERO, None))]));
        let (mut nearest, mut felt) = (start, 0);
        while let Some(Reverse((_, place))) = open.pop().filter(|_| known.len() < MOST_VISITED) {
            nearest = std::cmp::min_by_key(nearest, place, |place| remaining(*place));
            if feeler.is_beside(place.point(), goal) {
                nearest = place;
                break;
            }
            felt += usize::from(!self.exits.contains_key(&place));
            if felt > NEW_PER_SEARCH {
                return None;
            }
            let spent = known[&place].0;
            for &(next, is_leap) in self.exits.entry(place).or_insert_with(|| feeler.exits(place)).iter() {
                let cost = spent + (next.point() - place.point()).length() + if is_leap { LEAP_COST } else { Fx::ZERO };
                if cost < Fx::int(10_000) && known.get(&next).is_none_or(|(old, _)| cost + Fx::HALF < *old) {
                    known.insert(next, (cost, Some((place, is_leap))));
                    open.push(Reverse((cost + remaining(next) * Fx::ratio(5, 4), next)));
                }
            }
        }
        let places = std::iter::successors(Some(nearest), |place| known[place].1.map(|(before, _)| before));
        Some(
            places
                .map(|place| Waypoint { at: place.point(), is_leap: known[&place].1.is_some_and(|(_, leap)| leap) })
                .collect(),
        )
    }
}

/// Asks the stage what the bot's own body can do.
pub(crate) struct Feeler<'a> {
    scene: &'a Scene<'a>,
    step: Fx,
    /// The least upward part of a floor's normal.
    level: Fx,
    gravity: f32,
    /// The height and the speed that it counts on in a jump.
    apex: Fx,
    speed: f32,
    /// The height that a move which rises adds to that.
    boost: Fx,
}

impl<'a> Feeler<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let (movement, climb) = (&scene.setup.rules().tuning.movement, number(scene.data.jump_speed));
        let (gravity, level) = (number(movement.gravity), movement.max_slope.cos() - Fx::ratio(1, 100));
        // A leap may lead away from a foe, which is slower.
        let slowest = scene.setup.seats().map(|seat| scene.setup.fighter(seat).run_speed).min().unwrap_or_default();
        let speed = movement.retreat.map_or(scene.data.run_speed, |share| scene.data.run_speed.min(slowest * share));
        let apex = Fx::from_num((climb * climb / gravity / 2.0 - 0.1).clamp(0.0, 20.0));
        let boost = scene.own().riser().map_or(0.0, |opener| opener.profile.rise * 0.7);
        let boost = Fx::from_num(boost.min(20.0));
        Self {
            scene,
            boost,
            step: movement.step_height + Fx::ratio(1, 50),
            level,
            gravity,
            apex,
            speed: number(speed) * 0.9,
        }
    }

    /// Its body, a little thin, since it slides past what it only brushes.
    fn body(&self, feet: Vec3) -> Capsule {
        let body = &self.scene.data.body;
        Capsule::standing(feet, (body.height - self.step).max(body.radius + body.radius), body.radius * Fx::ratio(4, 5))
    }

    fn is_clear(&self, feet: Vec3, travel: Vec3) -> bool {
        self.scene
            .stage
            .cast(&self.body(feet), travel)
            .is_none_or(|touch| touch.normal.y >= self.level && touch.point.y < feet.y + self.step)
    }

    /// The first floor from `above` over `point` to `beneath` under it, if there is room to stand on it.
    fn floor(&self, point: Vec3, above: Fx, beneath: Fx) -> Option<Vec3> {
        let touch = self.scene.stage.ray(point + Vec3::up(above), point - Vec3::up(beneath))?;
        let is_floor = touch.normal.y >= self.level && self.scene.setup.rules().arena.bounds.contains(touch.point);
        (is_floor && self.scene.stage.depth(&self.body(touch.point + Vec3::up(self.step))).is_none())
            .then_some(touch.point)
    }

    /// Where a walk of `offset` from `feet` ends, if nothing is in the way.
    fn walk(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        let reach = self.step + offset.length();
        let end = self.floor(feet + offset, reach, reach)?;
        let middle = feet.lerp(end, Fx::HALF);
        // Between two heights there is either a slope, whose middle is halfway up, or a step.
        let is_even = (end.y - feet.y).abs() <= self.step
            || self
                .scene
                .stage
                .ray(middle + Vec3::up(self.step * Fx::HALF), middle - Vec3::up(self.step * Fx::HALF))
                .is_some_and(|touch| touch.normal.y >= self.level);
        (is_even && self.is_clear(feet + Vec3::up(self.step), end - feet)).then_some(end)
    }

    /// Whether it can walk straight to beside `goal`.
    pub fn is_open(&self, goal: Vec3) -> bool {
        let mut feet = self.scene.me.position();
        for _ in 0..24 {
            if self.is_beside(feet, goal) {
                return true;
            }
            let Some(next) = self.walk(feet, (goal - feet).flat().at_most(Fx::ratio(3, 4))) else { return false };
            feet = next;
        }
        (goal - feet).flat().length() > Fx::int(2)
    }

    fn is_beside(&self, feet: Vec3, goal: Vec3) -> bool {
        let (body, offset) = (&self.scene.data.body, goal - feet);
        let is_near = offset.flat().length() < body.radius + Fx::ratio(4, 5) && offset.y.abs() < Fx::ratio(3, 4);
        is_near && self.scene.stage.ray(body.chest_at(feet), body.chest_at(goal)).is_none()
    }

    fn place(&self, x: i32, z: i32, floor: Vec3) -> Place {
        // Rays from different heights find one floor a hair apart.
        Place(x, z, Fx::ratio((floor.y * Fx::int(16)).round(), 16))
    }

    /// The nearest place that it can walk to.
    fn start(&self) -> Option<Place> {
        let feet = self.scene.me.position();
        let [x, z] = [feet.x, feet.z].map(|metres| (metres / CELL).round());
        let cells = [(0, 0)].into_iter().chain(NEIGHBOURS).map(|(east, south)| (x + east, z + south));
        let floor = |(x, z)| Some(self.place(x, z, self.walk(feet, (Place(x, z, feet.y).point() - feet).flat())?));
        cells.filter_map(floor).min_by_key(|place| (place.point() - feet).length())
    }

    fn exits(&self, from: Place) -> Vec<(Place, bool)> {
        let (feet, mut exits) = (from.point(), Vec::new());
        let offset = |east: i32, south: i32| Vec3::level(CELL * Fx::int(east), CELL * Fx::int(south));
        for (east, south) in NEIGHBOURS {
            let end = self.walk(feet, offset(east, south));
            exits.extend(end.map(|end| (self.place(from.0 + east, from.1 + south, end), false)));
        }
        // Out in the open, only something overhead is worth a leap.
        let is_open = exits.len() == NEIGHBOURS.len();
        for (east, south) in NEIGHBOURS.into_iter().chain(KNIGHTS.into_iter().filter(|_| !is_open)) {
            let stride = east.abs().max(south.abs());
            let is_walked =
                exits.iter().any(|(next, _)| (next.0 - from.0, next.1 - from.1) == (east.signum(), south.signum()));
            let lengths = (2 / stride)..=if is_open { 3 } else { LONGEST_LEAP / stride };
            let mut ends = lengths.filter_map(|length| {
                let (east, south) = (east * length, south * length);
                let offset = offset(east, south);
                let end = self.leap(feet, offset, is_walked && stride == 1).or_else(|| self.climb(feet, offset))?;
                Some((self.place(from.0 + east, from.1 + south, end), true))
            });
            let found: Vec<_> = ends.by_ref().take(2).collect();
            exits.extend(found);
        }
        exits
    }

    /// Where a jump with a move that rises lands, on what is too high for a jump alone.
    fn climb(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        (self.boost > Fx::HALF && offset.length() <= Fx::ratio(8, 5)).then_some(())?;
        let end = self.floor(feet + offset, self.apex + self.boost, -self.apex)?;
        self.is_way_over(feet, end.y - feet.y + Fx::HALF, offset).then_some(end)
    }

    /// Whether it can go up by `height` from `feet`, and then across by `offset`.
    fn is_way_over(&self, feet: Vec3, height: Fx, offset: Vec3) -> bool {
        let is_clear = |lift: Fx, travel| self.scene.stage.cast(&self.body(feet + Vec3::up(lift)), travel).is_none();
        is_clear(self.step, Vec3::up(height)) && is_clear(height + self.step * Fx::HALF, offset)
    }

    /// Where a jump of `offset` from `feet` lands, if it can be made.
    fn leap(&self, feet: Vec3, offset: Vec3, only_upward: bool) -> Option<Vec3> {
        let beneath = if only_upward { -self.step - self.step } else { Fx::int(12) };
        let end = self.floor(feet + offset, self.apex, beneath).filter(|_| self.apex + beneath > Fx::ZERO)?;
        let (climb, rise) = (number(self.scene.data.jump_speed), number(end.y - feet.y));
        let flight = (climb + (climb * climb - 2.0 * self.gravity * rise).max(0.0).sqrt()) / self.gravity;
        let height = ((end.y - feet.y).max(Fx::ZERO) + Fx::ONE).min(self.apex);
        (number(offset.length()) <= flight * self.speed && self.is_way_over(feet, height, offset)).then_some(end)
    }
}
