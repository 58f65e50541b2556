//! Bots find their way on any arena.

use coyote_bot::{Bot, Level};
use coyote_content::{Content, Document};
use coyote_core::data::{Arena, FORMAT, MatchKind, Rules, Spawn};
use coyote_core::{Action, Events, Inputs, LiveArena, MatchSetup, Seat};
use coyote_mechanics::{Collision, Fx, Touch, Vec3};
use coyote_rollback::Simulation;

use crate::properties::scaled;

const TWENTY_SECONDS: u32 = 1200;

/// Walls too high to get over, with a way round that first leads away, and a room with a roof.
const MAZE: &str = "
    Box(center: (0, -1, 0), size: (20, 2, 16)),
    Box(center: (-3, 4, -2), size: (0.4, 8, 12)), Box(center: (1, 4, 2), size: (0.4, 8, 12)),
    Box(center: (5, 4, -2), size: (0.4, 8, 12)), Box(center: (6.6, 4, 4), size: (3.2, 8, 0.4)),
    Box(center: (7.6, 8, -4), size: (4.8, 10, 8))";
/// Stones across a drop, at odd angles and heights, and a narrow bridge.
const STONES: &str = "
    Box(center: (-7, -1, 0), size: (5, 2, 6)),
    Cylinder(center: (-1.8, -1, 1), radius: 1.1, height: 2), Cylinder(center: (1.5, -0.5, -1), radius: 1.1, height: 2),
    Box(center: (5.4, -1, 1), size: (2.4, 2, 2.4), degrees: (0, 30, 0)),
    Box(center: (5.4, -0.2, -3), size: (0.9, 0.4, 6)), Box(center: (5.4, -1, -7.5), size: (4, 2, 3))";
/// Slabs that hang over the floor and over each other, and a pit to drop into.
const TOWER: &str = "
    Box(center: (-3, -1, 0), size: (14, 2, 12)), Box(center: (6, -2.6, 0), size: (4, 2, 12)),
    Box(center: (-2, 1.5, -3), size: (3, 0.3, 3)), Box(center: (1.5, 3, -3), size: (3, 0.3, 3)),
    Box(center: (1.5, 4.5, 1), size: (3, 0.3, 3)), Box(center: (-2.5, 6, 1), size: (3, 0.3, 3))";

fn arena_of(solids: &str) -> Arena {
    let spawns = "(at: (-7, 0, 0), facing: (1, 0)),".repeat(4);
    let text = format!(
        "(format: 1, bounds: (min: (-20, -8, -20), max: (20, 30, 20)), spawns: [{spawns}], solids: [{solids}])"
    );
    Document::new("arena", &text).parse(FORMAT).unwrap()
}

fn duel(content: &Content, arena: &Arena, hunter: &str, spot: Vec3) -> Simulation {
    let mut rules = Rules::new(*content.tuning(), "", arena.clone());
    rules.options.kind = MatchKind::Sandbox;
    rules.enter(hunter, content.fighter(hunter).unwrap().clone());
    rules.enter("duelist", content.fighter("duelist").unwrap().clone()).start =
        Some(Spawn::new(spot, Vec3::X));
    Simulation::new(MatchSetup::new(rules).unwrap())
}

/// The points of a grid at which a fighter can stand. All below 7 m can be reached, with a recovery
/// move if need be.
fn spots(content: &Content, arena: &Arena) -> Vec<Vec3> {
    let simulation = duel(content, arena, "duelist", arena.spawns[1].at);
    let body = content.fighter("duelist").unwrap().body;
    let lines = scaled(16) as i32;
    let across = |line: i32| Fx::ratio(27 * line, lines) - Fx::ratio(129, 10);
    let tops = (0..lines * lines).flat_map(|cell| {
        (0..8).map(move |y| {
            Vec3::new(across(cell / lines), Fx::int(7 - y) - Fx::ratio(1, 7), across(cell % lines))
        })
    });
    let live_arena =
        LiveArena::new(&simulation.first_state(), simulation.setup(), simulation.colliders());
    // Nobody can idle in a hazard, on a spring or on a floor that gives way.
    let lasts = |touch: &Touch| {
        let platform = live_arena.platform(touch.solid).map(|index| &arena.platforms[index]);
        platform.is_none_or(|platform| platform.crumble.is_none() && platform.spring.is_none())
            && !arena.hazards.iter().any(|hazard| hazard.covers(touch.point, Fx::ONE, Fx::ZERO))
    };
    let floors = tops.filter_map(|top| {
        live_arena.ray(top, top - Vec3::up(if top.y < Fx::ZERO { Fx::int(3) } else { Fx::ONE }))
    });
    let floors = floors
        .filter(|touch| touch.normal.y > Fx::ratio(3, 4) && lasts(touch))
        .map(|touch| touch.point);
    floors
        .filter(|floor| live_arena.depth(&body.at(*floor + Vec3::up(Fx::ratio(1, 5)))).is_none())
        .collect()
}

/// Checks that a bot reaches and hits an idle foe on every spot of `arena`, and does not fall.
fn assert_hunts_everywhere(name: &str, arena: &Arena) {
    let content = Content::stock();
    let spots = spots(&content, arena);
    let kinds = content.fighter_names();
    let mut failures = Vec::new();
    for (seed, (spot, hunter)) in spots.iter().zip(kinds.iter().cycle()).enumerate() {
        let simulation = duel(&content, arena, hunter, *spot);
        let [me, target, ..] = Seat::ALL;
        let mut state = simulation.first_state();
        let mut events = Events::default();
        let mut bot = Bot::new(me, Level::Hard, seed as u64);
        let mut hit_on = None;
        // The bot must still be standing a while after its hit.
        while state.frame() < hit_on.map_or(TWENTY_SECONDS, |frame| frame + 90)
            && state.fighter(me).action() != Action::Out
        {
            let mut inputs = Inputs::default();
            inputs[0] = bot.input(&state, simulation.setup(), simulation.colliders());
            simulation.step(&mut state, &inputs, &mut events);
            if hit_on.is_none() && state.fighter(target).combo() > 0 {
                hit_on = Some(state.frame());
            }
        }
        let Vec3 { x, y, z } = state.fighter(me).position();
        if hit_on.is_none() || state.fighter(me).action() == Action::Out {
            failures.push(format!(
                "{hunter} for {:.1} {:.1} {:.1} ends at {x:.1} {y:.1} {z:.1}, hit {hit_on:?}",
                spot.x, spot.y, spot.z
            ));
        }
    }
    println!("{name}: {} spots", spots.len());
    assert!(
        spots.len() >= 15 && failures.is_empty(),
        "{name}, {} spots:\n{}",
        spots.len(),
        failures.join("\n")
    );
}

#[test]
fn a_hard_bot_hits_an_idle_fighter_anywhere_on_the_stock_arenas_and_does_not_fall() {
    let content = Content::stock();
    for name in content.arena_names() {
        assert_hunts_everywhere(name, content.arena(name).unwrap());
    }
}

#[test]
fn a_hard_bot_finds_its_foe_in_a_maze() {
    assert_hunts_everywhere("maze", &arena_of(MAZE));
}

#[test]
fn a_hard_bot_finds_its_foe_on_stepping_stones() {
    assert_hunts_everywhere("stones", &arena_of(STONES));
}

#[test]
fn a_hard_bot_finds_its_foe_on_a_tower() {
    assert_hunts_everywhere("tower", &arena_of(TOWER));
}
