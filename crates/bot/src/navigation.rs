//! Pathfinding on any arena: A* over a graph of grid cells and platforms, joined by walks and
//! jumps. The graph is built lazily, as searches reach new nodes.
//!
//! Invariant: in a match, a search expands only a few new nodes and then gives up until the next
//! frame, so no frame is slow. Edges are true at any arena time, so they are cached until the arena
//! changes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use coyote_mechanics::{Fx, Vec3};
use rustc_hash::FxBuildHasher;

use crate::platforms::{PlatformTop, Timetable};
use crate::reachability::Reachability;
use crate::{Observation, ground};

const CELL_SIZE: Fx = Fx::HALF;
/// Rays from different heights find one floor a hair apart, so a cell's height is rounded to this
/// many steps a metre.
const HEIGHT_STEPS: i32 = 16;
/// How many new cells one search may expand, and how many cells a new platform counts as.
const EXPANSION_BUDGET: usize = 40;
const PLATFORM_EXPANSION_COST: usize = 20;
const MAX_VISITED: usize = 4000;
/// Costs are in metres. A jump costs extra, so that the bot walks where it can.
const JUMP_COST: Fx = Fx::int(2);
const MAX_COST: Fx = Fx::int(10_000);
/// A visited node is reopened only for a route that is this much cheaper.
const MIN_SAVING: Fx = Fx::HALF;
/// Above 1, the search is faster and its route may be longer (weighted A*).
const HEURISTIC_WEIGHT: Fx = Fx::ratio(5, 4);
/// Converts between the length of a route and the time spent waiting for a platform.
const FRAMES_PER_METRE: u32 = 12;
/// The longest jump that is tried, in cells: from beside an edge or wall, and from open floor.
const MAX_JUMP_CELLS: i32 = 8;
const MAX_OPEN_FLOOR_JUMP_CELLS: i32 = 3;
const MAX_GLIDE_CELLS: i32 = 16;
const MIN_JUMP_CELLS: i32 = 2;
const LANDINGS_PER_DIRECTION: usize = 2;
/// From open floor, only a platform within this distance is worth a jump.
const NEARBY_PLATFORM: Fx = Fx::ratio(3, 2);
/// A floor that is nearer than this to a platform's standing area lies under the platform.
const MIN_DISMOUNT: Fx = Fx::ratio(9, 10);
const MAX_PLATFORM_SIZE: Fx = Fx::int(100);
const NEIGHBOURS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// The jump directions that lie between those of the neighbours.
const KNIGHT_MOVES: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    /// One static floor in a cell of the grid.
    Cell { x: i32, z: i32, height: Fx },
    /// The whole top of the platform with this index.
    Platform(usize),
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    to: Node,
    /// Where the edge ends. On a moving platform this is approximate.
    position: Vec3,
    needs_jump: bool,
    timetable: Timetable,
}

/// A point of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub position: Vec3,
    /// Whether the point is reached through the air.
    pub needs_jump: bool,
    /// The index of the platform to reach, wherever that has moved, in place of `position`.
    pub platform: Option<usize>,
}

/// The cheapest way to a node that a search has found.
#[derive(Clone, Copy)]
struct Visit {
    cost: Fx,
    edge: Edge,
    parent: Option<Node>,
}

/// A map by node. Its order differs between native and wasm builds, so nothing may iterate over it.
type NodeMap<T> = HashMap<Node, T, FxBuildHasher>;

#[derive(Clone, Debug, Default)]
pub(crate) struct NavGraph {
    edges: NodeMap<Vec<Edge>>,
    /// The routes to `goal` whose searches met no platform, and so hold at any time, by start.
    routes: NodeMap<Vec<Waypoint>>,
    goal: Vec3,
}

impl Edge {
    /// An edge to the cell that contains `floor`.
    fn to_cell(floor: Vec3, needs_jump: bool) -> Self {
        let [x, z] = cell_of(floor);
        let height = Fx::ratio((floor.y * Fx::int(HEIGHT_STEPS)).round(), HEIGHT_STEPS);
        let position = cell_center(x, z) + Vec3::up(height);
        Self { to: Node::Cell { x, z, height }, position, needs_jump, timetable: Timetable::ALWAYS }
    }

    fn platform(&self) -> Option<usize> {
        if let Node::Platform(index) = self.to { Some(index) } else { None }
    }

    fn waypoint(&self) -> Waypoint {
        Waypoint { position: self.position, needs_jump: self.needs_jump, platform: self.platform() }
    }
}

fn cell_of(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|metres| (metres / CELL_SIZE).round())
}

fn cell_center(x: i32, z: i32) -> Vec3 {
    Vec3::level(CELL_SIZE * Fx::int(x), CELL_SIZE * Fx::int(z))
}

impl NavGraph {
    /// The route to beside `goal`, or as near as one gets, last waypoint first. It starts on
    /// `platform`, or else on the static floor under the bot. Returns `None` if the search has used
    /// up this frame's budget.
    pub fn route(
        &mut self,
        obs: &Observation,
        platform: Option<PlatformTop>,
        goal: Vec3,
    ) -> Option<Vec<Waypoint>> {
        let reach = Reachability::static_only(obs);
        let Some(start) = first_edge(&reach, obs.me.position(), platform) else {
            return Some(Vec::new());
        };
        if goal != self.goal {
            self.goal = goal;
            self.routes.clear();
        }
        if let Some(route) = self.routes.get(&start.to) {
            return Some(route.clone());
        }
        let mut has_met_platform = platform.is_some();
        let goal_node = PlatformTop::under(obs, goal, Fx::ONE).map(|top| Node::Platform(top.index));
        let mut open = BinaryHeap::from([Reverse((Fx::ZERO, start.to))]);
        let mut visits =
            NodeMap::from_iter([(start.to, Visit { cost: Fx::ZERO, edge: start, parent: None })]);
        // The node at which the route ends, after its distance from the goal.
        let mut closest = (Fx::MAX, start.to);
        let mut expansions = 0;
        while visits.len() < MAX_VISITED
            && let Some(Reverse((_, node))) = open.pop()
        {
            let Visit { cost: cost_so_far, edge: arrival, .. } = visits[&node];
            let is_cell = arrival.platform().is_none();
            if goal_node == Some(node) || is_cell && reach.is_beside(arrival.position, goal) {
                closest = (Fx::ZERO, node);
                break;
            }
            if is_cell || node == start.to {
                closest = closest.min((heuristic(obs, &arrival, goal), node));
            }
            if obs.skill.is_hurried && !self.edges.contains_key(&node) {
                expansions += if is_cell { 1 } else { PLATFORM_EXPANSION_COST };
                if expansions > EXPANSION_BUDGET {
                    return None;
                }
            }
            for edge in &*self.edges.entry(node).or_insert_with(|| expand(obs, reach, &arrival)) {
                has_met_platform = has_met_platform || edge.platform().is_some();
                let to_beat = visits.get(&edge.to).map_or(MAX_COST, |old| old.cost - MIN_SAVING);
                let is_crumbling = edge.platform().is_some_and(|index| obs.wear[index] > 0);
                if is_crumbling || cost_so_far >= to_beat {
                    continue;
                }
                let cost = cost_after(obs, edge, arrival.position, cost_so_far);
                if cost < to_beat {
                    visits.insert(edge.to, Visit { cost, edge: *edge, parent: Some(node) });
                    let priority = cost + heuristic(obs, edge, goal) * HEURISTIC_WEIGHT;
                    open.push(Reverse((priority, edge.to)));
                }
            }
        }
        let nodes = std::iter::successors(Some(closest.1), |node| visits[node].parent);
        let route: Vec<_> = nodes.map(|node| visits[&node].edge.waypoint()).collect();
        if !has_met_platform {
            self.routes.insert(start.to, route.clone());
        }
        Some(route)
    }
}

/// The distance from the end of `edge` to `goal`, with a difference in height counted again.
fn heuristic(obs: &Observation, edge: &Edge, goal: Vec3) -> Fx {
    let top = edge.platform().and_then(|index| PlatformTop::new(obs, index));
    let end = top.map_or(edge.position, |top| top.nearest(goal, obs.live_arena.time()));
    (goal - end).length() + (goal.y - end.y).abs()
}

/// The cost of a route that has cost `cost_so_far` to reach `from`, and then takes `edge`.
fn cost_after(obs: &Observation, edge: &Edge, from: Vec3, cost_so_far: Fx) -> Fx {
    let arrival =
        obs.live_arena.time().wrapping_add(cost_so_far.to_num::<u32>() * FRAMES_PER_METRE);
    let wait = Fx::int((edge.timetable.wait(arrival) / FRAMES_PER_METRE) as i32);
    let jump = if edge.needs_jump { JUMP_COST } else { Fx::ZERO };
    cost_so_far + (edge.position - from).length() + jump + wait
}

/// The edge by which a bot at `feet` joins the graph: to `platform`, or else to the nearest cell
/// that it can walk to.
fn first_edge(reach: &Reachability, feet: Vec3, platform: Option<PlatformTop>) -> Option<Edge> {
    if let Some(top) = platform {
        let to = Node::Platform(top.index);
        return Some(Edge { to, position: feet, needs_jump: false, timetable: Timetable::ALWAYS });
    }
    let [x, z] = cell_of(feet);
    let cells = [(0, 0)].into_iter().chain(NEIGHBOURS).map(|(dx, dz)| cell_center(x + dx, z + dz));
    let floors = cells.filter_map(|cell| reach.walk(feet, (cell - feet).flat()));
    floors.map(|floor| Edge::to_cell(floor, false)).min_by_key(|it| (it.position - feet).length())
}

/// Every edge out of the node at which `arrival` ends.
fn expand(obs: &Observation, reach: Reachability, arrival: &Edge) -> Vec<Edge> {
    let here = arrival.platform().and_then(|index| PlatformTop::new(obs, index));
    let spring = here.and_then(|top| top.platform.spring);
    let reach = spring.map_or(reach, |speed| reach.launched_at(speed));
    let mut edges = match here {
        Some(top) => platform_to_cells(&reach, top),
        None => cell_to_cells(&reach, arrival.position),
    };
    let is_open_floor = edges.iter().filter(|edge| !edge.needs_jump).count() == NEIGHBOURS.len();
    for other in PlatformTop::all(obs).filter(|other| arrival.platform() != Some(other.index)) {
        let take_off = |arena_time| match here {
            Some(top) => top.nearest(other.nearest(top.center(arena_time), arena_time), arena_time),
            None => arrival.position,
        };
        let can_jump = |arena_time| {
            let from = take_off(arena_time);
            let to = other.nearest(from, arena_time);
            let is_nearby =
                (to - from).flat().length() < NEARBY_PLATFORM && to.y > from.y - Fx::HALF;
            (is_nearby || !is_open_floor) && reach.can_jump(from, to)
        };
        let period = other.period().max(here.map_or(1, |top| top.period()));
        if let Some(timetable) = Timetable::sample(period, can_jump) {
            let first_chance = timetable.wait(0);
            let position = other.nearest(take_off(first_chance), first_chance);
            edges.push(Edge {
                to: Node::Platform(other.index),
                position,
                needs_jump: true,
                timetable,
            });
        }
    }
    edges
}

/// The walks and jumps from the cell at `feet` to other cells.
fn cell_to_cells(reach: &Reachability, feet: Vec3) -> Vec<Edge> {
    let walks = NEIGHBOURS.map(|(dx, dz)| reach.walk(feet, cell_center(dx, dz)));
    let mut edges: Vec<_> = walks.iter().flatten().map(|end| Edge::to_cell(*end, false)).collect();
    let is_open_floor = edges.len() == NEIGHBOURS.len();
    let from_edge = if reach.glide_sink.is_some() { MAX_GLIDE_CELLS } else { MAX_JUMP_CELLS };
    // In a direction that can be walked, only something overhead is worth a jump.
    let mut add_jumps = |(dx, dz): (i32, i32), only_upward| {
        let cells = dx.abs().max(dz.abs());
        let longest = if is_open_floor { MAX_OPEN_FLOOR_JUMP_CELLS } else { from_edge };
        let landings = (MIN_JUMP_CELLS / cells..=longest / cells).filter_map(|times| {
            let offset = cell_center(dx * times, dz * times);
            reach.jump(feet, offset, only_upward).or_else(|| reach.climb(feet, offset))
        });
        edges.extend(landings.take(LANDINGS_PER_DIRECTION).map(|end| Edge::to_cell(end, true)));
    };
    for (direction, walk) in NEIGHBOURS.into_iter().zip(walks) {
        add_jumps(direction, walk.is_some());
    }
    if !is_open_floor {
        for direction in KNIGHT_MOVES {
            add_jumps(direction, false);
        }
    }
    edges
}

/// The jumps from the rim of `top` to cells, each with the times at which it can be made.
fn platform_to_cells(reach: &Reachability, top: PlatformTop) -> Vec<Edge> {
    let period = top.period();
    let size = top.platform.solid.size().length().min(MAX_PLATFORM_SIZE);
    // A platform that stays in place has only one slot to try, so it can afford more directions.
    let directions: Vec<_> = if period > 1 {
        ground::compass().collect()
    } else {
        ground::compass().flat_map(|it| [it, it.turned(Fx::ratio(45, 2))]).collect()
    };
    let mut edges = BTreeMap::new();
    for (slot, arena_time) in Timetable::slots(period) {
        for &direction in &directions {
            let rim = top.nearest(top.center(arena_time) + direction * size, arena_time);
            let landings = (MIN_JUMP_CELLS..=MAX_JUMP_CELLS).filter_map(|cells| {
                let [x, z] = cell_of(rim + direction * (CELL_SIZE * Fx::int(cells)));
                let from = top.nearest(cell_center(x, z), arena_time);
                let offset = (cell_center(x, z) - from).flat();
                if offset.length() > MIN_DISMOUNT { reach.jump(from, offset, false) } else { None }
            });
            for landing in landings.take(LANDINGS_PER_DIRECTION) {
                let edge =
                    Edge { timetable: Timetable::never(period), ..Edge::to_cell(landing, true) };
                edges.entry(edge.to).or_insert(edge).timetable.open(slot);
            }
        }
    }
    edges.into_values().collect()
}
