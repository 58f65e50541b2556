//! Finds a way across any arena, jumps and rides included, by feeling out a grid of places to
//! stand.
//!
//! Invariant: a search feels out only a few new places and then gives up until the next frame, so
//! no frame is slow. What it has found holds at any time, and is kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use coyote_mechanics::{Fx, Vec3};

use crate::decks::{Deck, Timetable};
use crate::feeler::Feeler;
use crate::{Scene, ground};

const CELL: Fx = Fx::HALF;
const NEW_PER_SEARCH: usize = 40;
/// What a deck counts as among those.
const DECK_WORK: usize = 20;
const MOST_VISITED: usize = 4000;
/// The longest leap that is tried, in cells.
const LONGEST_LEAP: i32 = 8;
/// What a leap costs beyond its length, so that it walks where it can.
const LEAP_COST: Fx = Fx::int(2);
/// About the frames that a metre of a route takes, which is how a wait is weighed.
const PACE: u32 = 12;
const NEIGHBOURS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const KNIGHTS: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// A cell of the grid, and the height of one still floor in it.
    Cell(i32, i32, Fx),
    /// The whole top of a platform.
    Deck(usize),
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    to: Place,
    /// Where it lands, or on a deck, about where.
    at: Vec3,
    is_leap: bool,
    times: Timetable,
}

/// A point of a route, and whether it is reached through the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub at: Vec3,
    pub is_leap: bool,
    /// The platform that it stands for, wherever that has got to.
    pub deck: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    exits: BTreeMap<Place, Vec<Exit>>,
}

impl Exit {
    /// To the cell that has `floor` in its middle.
    fn to_floor(floor: Vec3, is_leap: bool) -> Self {
        // Rays from different heights find one floor a hair apart.
        let ([x, z], y) = (cell_of(floor), Fx::ratio((floor.y * Fx::int(16)).round(), 16));
        Self {
            to: Place::Cell(x, z, y),
            at: middle(x, z) + Vec3::up(y),
            is_leap,
            times: Timetable::ALWAYS,
        }
    }

    fn waypoint(&self) -> Waypoint {
        let deck = if let Place::Deck(index) = self.to { Some(index) } else { None };
        Waypoint { at: self.at, is_leap: self.is_leap, deck }
    }
}

fn cell_of(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|metres| (metres / CELL).round())
}

fn middle(x: i32, z: i32) -> Vec3 {
    Vec3::level(CELL * Fx::int(x), CELL * Fx::int(z))
}

impl Map {
    /// The route to beside `goal`, or as near as there is one, last waypoint first. Nothing if it
    /// needs more time. It starts on `deck`, or else on the still floor under the bot.
    pub fn route(
        &mut self,
        scene: &Scene,
        deck: Option<Deck>,
        goal: Vec3,
    ) -> Option<Vec<Waypoint>> {
        let (feeler, feet, now) =
            (Feeler::still(scene), scene.me.position(), scene.colliders.time());
        let aboard = deck.map(|deck| Exit {
            to: Place::Deck(deck.index),
            at: feet,
            is_leap: false,
            times: Timetable::ALWAYS,
        });
        let Some(start) = aboard.or_else(|| first_cell(&feeler, feet)) else {
            return Some(Vec::new());
        };
        let goals_deck = Deck::under(scene, goal, Fx::ONE).map(|deck| Place::Deck(deck.index));
        let remaining = |exit: &Exit| {
            let at = exit
                .waypoint()
                .deck
                .and_then(|index| Deck::of(scene, index))
                .map_or(exit.at, |deck| deck.nearest(goal, now));
            (goal - at).length() + (goal.y - at.y).abs()
        };
        let mut open = BinaryHeap::from([Reverse((Fx::ZERO, start.to))]);
        let mut known = BTreeMap::from([(start.to, (Fx::ZERO, start, None))]);
        let (mut nearest, mut felt) = ((Fx::MAX, start.to), 0);
        while let Some(Reverse((_, place))) = open.pop().filter(|_| known.len() < MOST_VISITED) {
            let (spent, here, _) = known[&place];
            let is_cell = matches!(place, Place::Cell(..));
            nearest = nearest.min((
                if is_cell || place == start.to { remaining(&here) } else { Fx::MAX },
                place,
            ));
            if goals_deck == Some(place) || is_cell && feeler.is_beside(here.at, goal) {
                nearest.1 = place;
                break;
            }
            felt +=
                usize::from(!self.exits.contains_key(&place)) * if is_cell { 1 } else { DECK_WORK };
            if felt > NEW_PER_SEARCH {
                return None;
            }
            let exits = self.exits.entry(place).or_insert_with(|| exits(scene, &feeler, &here));
            for exit in exits
                .iter()
                .filter(|exit| exit.waypoint().deck.is_none_or(|index| scene.wear[index] == 0))
            {
                let way = spent
                    + (exit.at - here.at).length()
                    + if exit.is_leap { LEAP_COST } else { Fx::ZERO };
                let wait = exit.times.wait(now.wrapping_add(spent.to_num::<u32>() * PACE));
                let cost = way + Fx::int((wait / PACE) as i32);
                if cost < Fx::int(10_000)
                    && known.get(&exit.to).is_none_or(|(old, ..)| cost + Fx::HALF < *old)
                {
                    known.insert(exit.to, (cost, *exit, Some(place)));
                    open.push(Reverse((cost + remaining(exit) * Fx::ratio(5, 4), exit.to)));
                }
            }
        }
        let places = std::iter::successors(Some(nearest.1), |place| known[place].2);
        Some(places.map(|place| known[&place].1.waypoint()).collect())
    }
}

/// The nearest cell that it can walk to.
fn first_cell(feeler: &Feeler, feet: Vec3) -> Option<Exit> {
    let [x, z] = cell_of(feet);
    let cells =
        [(0, 0)].into_iter().chain(NEIGHBOURS).map(|(east, south)| middle(x + east, z + south));
    let floors = cells.filter_map(|cell| feeler.walk(feet, (cell - feet).flat()));
    floors.map(|floor| Exit::to_floor(floor, false)).min_by_key(|exit| (exit.at - feet).length())
}

fn exits(scene: &Scene, feeler: &Feeler, here: &Exit) -> Vec<Exit> {
    let deck = here.waypoint().deck.and_then(|index| Deck::of(scene, index));
    let feeler = &feeler.thrown_by(deck.and_then(|deck| deck.platform.spring));
    let mut exits = deck.map_or_else(|| from_cell(feeler, here.at), |deck| from_deck(feeler, deck));
    let is_inland =
        deck.is_none() && exits.iter().filter(|exit| !exit.is_leap).count() == NEIGHBOURS.len();
    for other in Deck::all(scene).filter(|other| Place::Deck(other.index) != here.to) {
        let ends = |time| {
            let from = deck
                .map_or(here.at, |deck| deck.nearest(other.nearest(deck.middle(time), time), time));
            (from, other.nearest(from, time))
        };
        // Inland, only a deck that is right here is worth a leap.
        let is_open = |time| {
            let (from, to) = ends(time);
            (!is_inland
                || (to - from).flat().length() < Fx::ratio(3, 2) && to.y > from.y - Fx::HALF)
                && feeler.can_leap(from, to)
        };
        let times =
            Timetable::of(other.period().max(deck.map_or(1, |deck| deck.period())), is_open);
        exits.extend(times.map(|times| Exit {
            to: Place::Deck(other.index),
            at: ends(times.wait(0)).1,
            is_leap: true,
            times,
        }));
    }
    exits
}

fn from_cell(feeler: &Feeler, feet: Vec3) -> Vec<Exit> {
    let walks = NEIGHBOURS.map(|(east, south)| feeler.walk(feet, middle(east, south)));
    let mut exits: Vec<_> = walks.iter().flatten().map(|end| Exit::to_floor(*end, false)).collect();
    // Out in the open, only something overhead is worth a leap.
    let is_open = exits.len() == NEIGHBOURS.len();
    let ways = NEIGHBOURS.into_iter().zip(walks.map(|walk| walk.is_some()));
    for ((east, south), is_walked) in
        ways.chain(KNIGHTS.map(|way| (way, false)).into_iter().filter(|_| !is_open))
    {
        let stride = east.abs().max(south.abs());
        let ends =
            ((2 / stride)..=if is_open { 3 } else { LONGEST_LEAP / stride }).filter_map(|length| {
                let offset = middle(east * length, south * length);
                feeler.leap(feet, offset, is_walked).or_else(|| feeler.climb(feet, offset))
            });
        exits.extend(ends.take(2).map(|end| Exit::to_floor(end, true)));
    }
    exits
}

/// The cells that it can leap to from round the rim, at one time or another.
fn from_deck(feeler: &Feeler, deck: Deck) -> Vec<Exit> {
    let mut exits = BTreeMap::new();
    let ways: Vec<_> =
        ground::compass().flat_map(|way| [way, way.turned(Fx::ratio(45, 2))]).collect();
    for (bit, time) in Timetable::times(deck.period()) {
        for way in ways.iter().step_by(if deck.period() > 1 { 2 } else { 1 }) {
            let rim = deck.nearest(
                deck.middle(time) + *way * deck.platform.solid.size().length().min(Fx::int(100)),
                time,
            );
            let ends = (2..=LONGEST_LEAP).filter_map(|cells| {
                let [x, z] = cell_of(rim + *way * (CELL * Fx::int(cells)));
                let from = deck.nearest(middle(x, z), time);
                let offset = (middle(x, z) - from).flat();
                // A floor that is under the deck is no way off it.
                feeler.leap(from, offset, false).filter(|_| offset.length() > Fx::ratio(9, 10))
            });
            for exit in ends.take(2).map(|end| Exit::to_floor(end, true)) {
                exits
                    .entry(exit.to)
                    .or_insert(Exit { times: Timetable::never(deck.period()), ..exit })
                    .times
                    .add(bit);
            }
        }
    }
    exits.into_values().collect()
}
