//! What is likely wrong with an arena, found by standing and walking in it.

use coyote_bot::{Bot, Level};
use coyote_core::data::Key::{Field, Index};
use coyote_core::data::{Arena, Fighter, Hill, MatchKind, Platform, Rules, Spawn, Tuning};
use coyote_core::{
    Action, Button, Event, Events, FighterState, Goal, Input, LiveArena, MAX_FIGHTERS, MatchSetup,
    OutCause, Seat,
};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

use super::Warning;
use crate::LabError;

const SEAT: Seat = Seat::ALL[0];
/// How long a fighter is followed. That takes the slowest stock one 100 m.
const FRAMES: u32 = 1200;
/// How long a bot gets to reach a hill: a run of 40 s, and the extra length of a route on a grid.
const CLIMB_FRAMES: u32 = 2700;
/// How many of the folder's fighters try each hill.
const MOST_CLIMBERS: usize = 8;
/// How far above its middle a fighter's feet may be and still be on a hill, rounded up.
const HILL_HEIGHT: Fx = Fx::int(3);
/// In how many directions a fighter runs from each spawn.
const DIRECTIONS: i32 = 8;
/// The ground under an item spot is looked for once in this many frames, since platforms move.
const DROP_INTERVAL: usize = 20;
const ITEM_RADIUS: Fx = Fx::ratio(1, 4);

pub(super) fn check(
    arena: &Arena,
    tuning: &Tuning,
    fighters: &[&Fighter],
) -> Result<Vec<Warning>, LabError> {
    let mut warnings = Vec::new();
    let mut bounds_warning = None;
    for (index, spawn) in arena.spawns.iter().enumerate() {
        let simulation = alone(arena.clone(), tuning, fighters[0], *spawn, Goal::Rounds)?;
        let danger = spawn_danger(&simulation, arena);
        if danger.is_none() && bounds_warning.is_none() {
            bounds_warning = cut_by_bounds(&simulation, arena);
        }
        let message = buried(&at_start(&simulation), spawn, fighters)
            .or(danger)
            .or_else(|| crowded(spawn, &arena.spawns[..index], fighters));
        if let Some(message) = message {
            warnings.push(Warning::new([Field("spawns"), Index(index), Field("at")], message));
        }
    }
    if let Some(message) = bounds_warning {
        warnings.push(Warning::new([Field("bounds")], message));
    }
    let simulation = alone(arena.clone(), tuning, fighters[0], arena.spawns[0], Goal::Rounds)?;
    let live_arena = at_start(&simulation);
    // Each fighter has one bot for all hills, so that its navigation graph is built once.
    let new_bot = |&fighter| (fighter, Bot::new(SEAT, Level::Hard, 0));
    let mut climbers: Vec<_> = fighters.iter().take(MOST_CLIMBERS).map(new_bot).collect();
    for (index, &hill) in arena.hills.iter().enumerate() {
        if is_in_thin_air(hill, &live_arena, fighters)
            || !is_reached(hill, arena, tuning, &mut climbers)?
        {
            let message = "cannot be reached from the first spawn by any fighter; \
                           put it on a floor, with a way there";
            warnings.push(Warning::new([Field("hills"), Index(index), Field("at")], message));
        }
    }
    for (index, spot) in arena.item_spots.iter().enumerate() {
        if let Some(message) = wasted(*spot, &live_arena) {
            warnings.push(Warning::new([Field("item_spots"), Index(index)], message));
        }
    }
    Ok(warnings)
}

/// A sandbox in which `fighter` has `arena` to itself.
fn alone(
    arena: Arena,
    tuning: &Tuning,
    fighter: &Fighter,
    start: Spawn,
    goal: Goal,
) -> Result<Simulation, LabError> {
    let mut rules = Rules::new(*tuning, "", arena);
    rules.options.kind = MatchKind::Sandbox;
    rules.options.goal = goal;
    rules.enter("fighter", fighter.clone()).start = Some(start);
    Ok(Simulation::new(MatchSetup::new(rules)?))
}

fn at_start(simulation: &Simulation) -> LiveArena<'_> {
    LiveArena::new(&simulation.first_state(), simulation.setup(), simulation.colliders())
}

/// The harm that comes to a fighter who stays on its spawn.
fn spawn_danger(simulation: &Simulation, arena: &Arena) -> Option<String> {
    let mut state = simulation.first_state();
    let mut events = Events::default();
    let has_stood = state.fighter(SEAT).is_grounded();
    (0..FRAMES).find_map(|_| {
        simulation.step(&mut state, &Default::default(), &mut events);
        events.as_slice().iter().find_map(|event| match *event {
            Event::HazardHit { hazard, .. } => Some(format!(
                "leaves a fighter in {:?}; move it clear of that",
                arena.hazards[usize::from(hazard)].name
            )),
            Event::Out { cause: OutCause::Crushed, .. } => {
                Some("is where a platform crushes; move it clear of that".into())
            }
            Event::Out { .. } if has_stood => {
                Some("does not keep its ground, so a fighter falls out; move it".into())
            }
            Event::Out { .. } => {
                Some("has no ground under it, so a fighter falls out; move it over a solid".into())
            }
            _ => None,
        })
    })
}

/// Whether nothing solid is ever near enough to `hill` to stand on. No bot needs to try such a one.
fn is_in_thin_air(hill: Hill, live_arena: &LiveArena, fighters: &[&Fighter]) -> bool {
    let widest = fighters.iter().map(|fighter| fighter.body.radius).max().unwrap_or_default();
    let surroundings = Capsule::sphere(hill.at, hill.radius + HILL_HEIGHT + widest + widest);
    !live_arena.arena().platforms.iter().any(Platform::moves)
        && live_arena.depth(&surroundings).is_none()
}

/// Whether any of `climbers` comes to stand on `hill`.
fn is_reached(
    hill: Hill,
    arena: &Arena,
    tuning: &Tuning,
    climbers: &mut [(&Fighter, Bot)],
) -> Result<bool, LabError> {
    let only_this = Arena { hills: vec![hill], ..arena.clone() };
    for (fighter, bot) in climbers {
        let simulation = alone(only_this.clone(), tuning, fighter, arena.spawns[0], Goal::Hill(1))?;
        if bot_reaches(bot, hill, &simulation) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn bot_reaches(bot: &mut Bot, hill: Hill, simulation: &Simulation) -> bool {
    let mut state = simulation.first_state();
    let mut events = Events::default();
    bot.restart_unhurried();
    for _ in 0..CLIMB_FRAMES {
        let input = bot.input(&state, simulation.setup(), simulation.colliders());
        simulation.step(&mut state, &[input; MAX_FIGHTERS], &mut events);
        let feet = state.fighter(SEAT).position();
        if state.fighter(SEAT).is_grounded() && hill.contains(feet) {
            return true;
        }
    }
    false
}

/// Why no item that drops from `spot` can be picked up.
fn wasted(spot: Vec3, live_arena: &LiveArena) -> Option<&'static str> {
    let arena = live_arena.arena();
    let lands = |frames: u32| {
        let floor = live_arena.later(frames).ray(spot, Vec3 { y: arena.bounds.min.y, ..spot });
        let mut lasting = arena.hazards.iter().filter(|hazard| hazard.cycle.is_none());
        floor.is_some_and(|floor| {
            !lasting.any(|hazard| hazard.covers(floor.point, Fx::ONE, Fx::ZERO))
        })
    };
    if live_arena.still().depth(&Capsule::sphere(spot, ITEM_RADIUS)).is_some() {
        Some("is in a solid, or on its surface; put it about a metre above a floor")
    } else if !(0..FRAMES).step_by(DROP_INTERVAL).any(lands) {
        Some("has no safe ground under it, so its items are lost; move it")
    } else {
        None
    }
}

fn buried(colliders: &dyn Collision, spawn: &Spawn, fighters: &[&Fighter]) -> Option<String> {
    let depths = fighters.iter().filter_map(|fighter| {
        // A round foot that is set on the steepest slope sinks in by this much, which is no
        // mistake.
        let allowed = fighter.body.radius * Fx::HALF;
        colliders
            .depth(&fighter.body.at(spawn.at))
            .map(|overlap| overlap.depth)
            .filter(|depth| *depth > allowed)
    });
    Some(format!("puts a fighter {:.2} m inside a solid; move it into the open", depths.max()?))
}

fn crowded(spawn: &Spawn, earlier: &[Spawn], fighters: &[&Fighter]) -> Option<String> {
    let overlaps = |other: &Spawn| {
        fighters
            .iter()
            .any(|fighter| fighter.body.at(spawn.at).gap_to(&fighter.body.at(other.at)).touches())
    };
    let other = earlier.iter().position(overlaps)?;
    Some(format!("puts a fighter inside the one at spawns[{other}]; move them apart"))
}

/// How the bounds put out a fighter who runs from the spawn in any direction, or jumps on it.
fn cut_by_bounds(simulation: &Simulation, arena: &Arena) -> Option<String> {
    let runs = (0..DIRECTIONS)
        .map(|way| Input::default().with_stick(Vec3::X.turned(Fx::int(360 * way / DIRECTIONS))));
    let on_ground = runs
        .filter_map(|run| ends_out(simulation, run))
        .find(|fighter| fighter.is_grounded() && !arena.bounds.contains(fighter.position()));
    let in_jump = || ends_out(simulation, Input::default().with(Button::Jump));
    if let Some(Vec3 { x, y, z }) = on_ground.map(|fighter| fighter.position()) {
        Some(format!(
            "cut the floor, so a fighter who stands at ({x:.1}, {y:.1}, {z:.1}) is out; widen them"
        ))
    } else {
        let is_above = in_jump()?.position().y > arena.bounds.max.y;
        is_above.then(|| "are so low that a fighter who jumps is out; raise max".to_owned())
    }
}

/// Holds `input`, and gives the fighter as it goes out, if it does before it comes to rest.
fn ends_out(simulation: &Simulation, input: Input) -> Option<FighterState> {
    let mut state = simulation.first_state();
    let mut events = Events::default();
    for _ in 0..FRAMES {
        let before = state.fighter(SEAT).position();
        simulation.step(&mut state, &[input; MAX_FIGHTERS], &mut events);
        let fighter = state.fighter(SEAT);
        if fighter.action() == Action::Out {
            return Some(*fighter);
        } else if fighter.is_grounded() && fighter.position() == before {
            break;
        }
    }
    None
}
