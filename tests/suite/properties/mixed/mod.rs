//! Most faults of the rules are two features meeting. These matches have them all at once, in a
//! small arena: holds, platforms, springs, crumbling floors, hazards, items and respawns.

mod invariants;

use std::collections::BTreeMap;

use coyote_bot::Level;
use coyote_content::{Content, Document, Ruleset};
use coyote_core::data::{Arena, FORMAT, MatchKind};
use coyote_core::{
    Button, Event, Events, Goal, Input, MatchSetup, Outcome, Seat, State, StepCache,
};
use coyote_lab::Bots;
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;
use fastrand::Rng;

use super::{KINDS, between, seeds};
use invariants::{Step, Watcher};

const FRAMES: u32 = 2400;

/// An island with a wall, a step and a steep face on it, above a bed of lava. Floors that crumble
/// and throw lie around it, and platforms cross it.
fn arena(rng: &mut Rng) -> Arena {
    let mut number = |low, high| between(rng, low, high);
    let mut spot =
        |height: f64| format!("({}, {height}, {})", number(-3.0, 3.0), number(-3.0, 3.0));
    let [wall, step, face, ram, arm, fire, spring] =
        [1.0, 0.14, 1.5, 1.2, 0.5, 0.5, 0.0].map(&mut spot);
    let item_spots = [(); 4].map(|()| spot(5.0)).join(", ");
    let [x, z, turn, lift] =
        [number(-4.0, 4.0), number(-4.0, 4.0), number(0.0, 180.0), number(8.0, 16.0)];
    let text = format!(
        "(format: 1, bounds: (min: (-12, -12, -12), max: (12, 30, 12)),
        spawns: [(at: (5, 0, 0), facing: (-1, 0)), (at: (-3.4, 0, 0), facing: (1, 0)),
            (at: (0, 0, 5), facing: (0, -1)), (at: (0, 0, -3.4), facing: (0, 1))],
        solids: [
            Box(center: (0, -3, 0), size: (8, 6, 8)),
            Box(center: (3, -6.5, 3), size: (14, 1, 14)),
            Box(center: {wall}, size: (0.1, 2, 2), degrees: (0, {turn}, 0)),
            Box(center: {step}, size: (2, 0.28, 2)),
            Ramp(center: {face}, size: (0.8, 3, 1.5)),
        ],
        platforms: [
            (solid: Box(center: (5, -0.2, 0), size: (2, 0.4, 6)), crumble: (after: 30, gone: 300)),
            (solid: Box(center: (0, -0.2, 5), size: (6, 0.4, 2)), crumble: (after: 60, gone: 200)),
            (solid: Box(center: (-5, -1.2, 0), size: (2, 0.4, 6)), spring: 14, crumble: (after: 10, gone: 90)),
            (solid: Box(center: {spring}, size: (1.5, 0.04, 1.5)), spring: {lift}),
            (solid: Box(center: {ram}, size: (1, 1.6, 1)), route: [(wait: 20, to: ({x}, 0, {z}), frames: 120), (to: (0, 0, 0), frames: 120)]),
            (solid: Box(center: {arm}, size: (2.5, 0.3, 0.6)), spin: (frames: 300)),
            (solid: Box(center: (0, 2.4, -5), size: (3, 0.3, 3)), route: [(to: (0, 0, 8), frames: 200), (to: (0, 0, 0), frames: 200)]),
        ],
        hazards: [
            (name: \"lava\", area: Box(center: (3, -5.9, 3), size: (14, 0.3, 14)), hit: (damage: 40, stun: 14, lift: 3, rehit_frames: 20)),
            (name: \"fire\", area: Box(center: {fire}, size: (1.5, 1, 1.5)), hit: (damage: 15, stun: 14, knockback: 4), cycle: (rest: 30, warning: 30, strike: 60)),
        ],
        item_spots: [{item_spots}])"
    );
    Document::new("mixed", &text).parse(FORMAT).unwrap_or_else(|error| panic!("{error}"))
}

/// Four fighters with little health and many lives, of whom two are grapplers.
fn simulation(content: &Content, seed: u64, rng: &mut Rng) -> Simulation {
    let kinds =
        ["grappler", "grappler", KINDS[rng.usize(..KINDS.len())], KINDS[rng.usize(..KINDS.len())]];
    let mut rules = content.rules("quarry", kinds).unwrap();
    content.apply_ruleset(&mut rules, &Ruleset::new(None, true));
    rules.arena = arena(rng);
    rules.seed = seed;
    rules.options.kind = MatchKind::Endless;
    rules.options.goal = Goal::Lives(99);
    rules.options.round_frames = 1500;
    rules.options.countdown_frames = 30;
    rules.options.credit_frames = rng.u16(20..300);
    for entrant in &mut rules.roster {
        entrant.health = Some(rng.u16(10..50));
    }
    Simulation::new(MatchSetup::new(rules).unwrap())
}

/// A player who leans on the buttons. It keeps an input for a while, whether it is in play or not.
#[derive(Clone, Copy, Default)]
struct Masher {
    input: Input,
    frames_left: u32,
}

impl Masher {
    fn input(&mut self, rng: &mut Rng, state: &State, seat: Seat) -> Input {
        if self.frames_left == 0 {
            let target = state.fighter(Seat::ALL[rng.usize(..4)]).position();
            let aside = Vec3::level(Fx::from_num(rng.f64() - 0.5), Fx::from_num(rng.f64() - 0.5));
            let button =
                if rng.bool() { Button::Grab } else { Button::ALL[rng.usize(..Button::ALL.len())] };
            let stick = target + aside - state.fighter(seat).position();
            self.input = Input::default().with_stick(stick).with(button);
            self.frames_left = rng.u32(3..25);
        }
        self.frames_left -= 1;
        self.input
    }
}

/// What the count of an event is kept under, to show that the matches had enough of each.
fn label(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Hit(hit) if hit.outcome == Outcome::Grabbed => "holds",
        Event::Spring { .. } => "springs",
        Event::Crumble { .. } => "crumbles",
        Event::HazardHit { .. } => "hazard hits",
        Event::Pickup { .. } => "pickups",
        Event::ItemLost { .. } => "items lost",
        Event::Respawn { .. } => "respawns",
        Event::Out { by: Some(_), .. } => "credited knockouts",
        Event::Out { by: None, .. } => "other knockouts",
        _ => return None,
    })
}

#[test]
fn with_every_feature_at_once_solids_holds_presses_springs_and_credit_keep_their_rules() {
    let content = Content::stock();
    let mut counts = BTreeMap::<_, u32>::new();
    for (seed, mut rng) in seeds(40) {
        let simulation = simulation(&content, seed, &mut rng);
        let mut bots = Bots::new(&simulation, Level::Normal, seed);
        let mut mashers = [Masher::default(); 4];
        let mut watcher = Watcher::default();
        let (mut state, mut events) = (simulation.first_state(), Events::default());
        for frame in 0..FRAMES {
            let before = state;
            let inputs = Seat::ALL.map(|seat| match seat.index() {
                3 => bots.input(seat, &state),
                index => mashers[index].input(&mut rng, &state, seat),
            });
            simulation.step(&mut state, &inputs, &mut events);
            let events = events.as_slice();
            let step =
                Step { simulation: &simulation, before: &before, after: &state, inputs, events };
            if let Err(fault) = watcher.check(&step) {
                panic!("seed {seed}, frame {frame}: {fault}");
            }
            for label in events.iter().filter_map(label) {
                *counts.entry(label).or_default() += 1;
            }
        }
    }
    assert!(counts.len() == 9 && counts.values().all(|count| *count >= 20), "{counts:?}");
}

/// Plays random rollbacks with one cache, and holds each step to a plain one.
fn check_cached_steps(simulation: &Simulation, seed: u64, rng: &mut Rng) {
    let mut mashers = [Masher::default(); 4];
    let (mut cache, mut events) = (StepCache::default(), Events::default());
    // Each frame's state before it, and its inputs.
    let mut played = Vec::new();
    let mut state = simulation.first_state();
    while played.len() < FRAMES as usize / 2 {
        let inputs = Seat::ALL.map(|seat| mashers[seat.index()].input(rng, &state, seat));
        played.push((state, inputs));
        // Some rollbacks go back further than the cache remembers.
        let depth = if rng.u8(..3) == 0 { rng.usize(..played.len().min(20)) } else { 0 };
        let first = played.len() - 1 - depth;
        let (seat, stick) = (rng.usize(..4), Vec3::X.turned(Fx::int(rng.i32(0..360))));
        state = played[first].0;
        for (before, inputs) in &mut played[first..] {
            if depth > 0 {
                inputs[seat] = inputs[seat].with_stick(stick);
            }
            *before = state;
            let (mut plain, mut plain_events) = (state, Events::default());
            simulation.step(&mut plain, inputs, &mut plain_events);
            simulation.step_cached(&mut state, inputs, &mut events, Some(&mut cache));
            let frame = before.frame();
            assert_eq!(state.first_difference(&plain), None, "seed {seed}, frame {frame}");
            assert_eq!(events.as_slice(), plain_events.as_slice(), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn the_cache_changes_no_state_and_no_event_whatever_is_rolled_back() {
    let content = Content::stock();
    for (seed, mut rng) in seeds(14) {
        check_cached_steps(&simulation(&content, seed, &mut rng), seed, &mut rng);
        // Short rounds, each in another arena, some of which have no platforms.
        let arenas = content.arena_names();
        let mut rules =
            content.rules(arenas[seed as usize % arenas.len()], ["grappler"; 4]).unwrap();
        let mut ruleset = Ruleset::new(None, true);
        ruleset.tour = true;
        content.apply_ruleset(&mut rules, &ruleset);
        rules.options.kind = MatchKind::Endless;
        (rules.options.countdown_frames, rules.options.pause_frames) = (2, 2);
        rules.options.round_frames = 150;
        check_cached_steps(&Simulation::new(MatchSetup::new(rules).unwrap()), seed, &mut rng);
    }
}
