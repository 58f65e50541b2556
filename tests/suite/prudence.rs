//! Bots in arenas that act: they ride, keep out of hazards, fetch items and make for the hill.

use coyote_bot::{Bot, Level};
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{
    Button, Event, Events, Input, Inputs, MatchSetup, Mode, Phase, Seat, State, Team,
};
use coyote_lab::Bots;
use coyote_mechanics::JumpKind;
use coyote_rollback::Simulation;
use coyote_tests::Dojo;

use crate::properties::scaled;

const JUMPING_ARENAS: [&str; 4] = ["foundry", "glacier", "millstone", "quarry"];
const ME: Seat = Seat::ALL[0];

/// Lets the hardest bot play seat 0, among fighters who do nothing. Gives each frame's state and
/// events.
fn alone(simulation: &Simulation, seed: u64, frames: u32) -> Vec<(State, Vec<Event>)> {
    let (mut state, mut events, mut bot) =
        (simulation.first_state(), Events::default(), Bot::new(ME, Level::Hard, seed));
    let step = |_| {
        let mut inputs = Inputs::default();
        inputs[0] = bot.input(&state, simulation.setup(), simulation.colliders());
        simulation.step(&mut state, &inputs, &mut events);
        (state, events.as_slice().to_vec())
    };
    (0..frames).map(step).collect()
}

/// Checks that it hits its foe, and comes to no harm on the way, from several seeds.
#[track_caller]
fn assert_gets_there(dojo: Dojo, frames: u32) {
    for seed in 0..6 {
        let run = alone(&dojo.clone().stock().prepare().0, seed, frames);
        let arrival = run
            .iter()
            .find(|(_, events)| events.iter().any(|event| matches!(event, Event::Hit(_))));
        assert_eq!(arrival.map(|(state, _)| state.fighter(ME).health()), Some(100), "seed {seed}");
    }
}

fn shores(gap: f64, rise: f64) -> Dojo {
    let dojo = Dojo::default()
        .block([-8.0, -2.0, -3.0], [0.0, 0.0, 3.0])
        .block([gap, -2.0, -3.0], [gap + 8.0, rise, 3.0]);
    dojo.fighter("duelist", [-5.0, 0.0, 0.0]).foe([gap + 5.0, rise, 0.0])
}

#[test]
fn it_waits_for_a_ferry_and_rides_it() {
    let route = "route: [(wait: 40, to: (9, 0, 0), frames: 180), (wait: 40, to: (0, 0, 0), frames: 180)], head_start: 100";
    assert_gets_there(
        shores(14.0, 0.0)
            .platform(&format!("solid: Box(center: (2.5, -0.2, 0), size: (3, 0.4, 3)), {route}")),
        1100,
    );
}

#[test]
fn it_takes_a_lift_a_turning_bridge_and_a_spring() {
    let route = "route: [(wait: 40, to: (0, 8, 0), frames: 180), (wait: 40, to: (0, 0, 0), frames: 180)], head_start: 100";
    assert_gets_there(
        shores(3.4, 8.0)
            .platform(&format!("solid: Box(center: (1.7, -0.2, 0), size: (3, 0.4, 3)), {route}")),
        1100,
    );
    assert_gets_there(
        shores(10.0, 0.0)
            .platform("solid: Box(center: (5, -0.2, 0), size: (2, 0.4, 8)), spin: (frames: 900)"),
        1200,
    );
    assert_gets_there(
        shores(3.0, 5.5).platform(
            "solid: Cylinder(center: (1.4, -0.5, 0), radius: 1, height: 0.5), spring: 21",
        ),
        600,
    );
}

#[test]
fn it_jumps_lava_and_lets_a_vent_pass() {
    let corridor = || {
        Dojo::default()
            .block([-9.0, -1.0, -1.0], [12.0, 0.0, 1.0])
            .fighter("duelist", [-5.0, 0.0, 0.0])
            .foe([9.0, 0.0, 0.0])
    };
    let hit = "hit: (damage: 5, stun: 10)";
    assert_gets_there(
        corridor().hazard(&format!("area: Box(center: (0, 0, 0), size: (1.2, 0.2, 4)), {hit}")),
        400,
    );
    assert_gets_there(corridor().hazard(&format!("area: Box(center: (0, 3, 0), size: (2, 6, 4)), {hit}, cycle: (rest: 90, warning: 45, strike: 90, head_start: 100)")), 600);
}

#[test]
fn it_leaves_a_vent_a_press_and_a_floor_that_is_about_to_go() {
    let waiting =
        || Dojo::default().block([1.0, -1.0, -6.0], [7.0, 0.0, 6.0]).fighter("duelist", [0.0; 3]);
    let (tile, press) = (
        "solid: Box(center: (0, -0.5, 0), size: (2, 1, 2))",
        "solid: Box(center: (0, 4, 0), size: (2, 1, 2))",
    );
    for dojo in [
        waiting().platform(&format!("{tile}, crumble: (after: 45, gone: 300)")),
        waiting().platform(tile).hazard("area: Box(center: (0, 1, 0), size: (2, 2, 2)), hit: (damage: 5, stun: 5), cycle: (rest: 30, warning: 50, strike: 20)"),
        waiting().platform(tile).platform(&format!("{press}, route: [(wait: 60, to: (0, -3.5, 0), frames: 70), (to: (0, 0, 0), frames: 70)]")),
    ] {
        let idle = dojo.run(400);
        assert!(idle.last(0).health() < 100 || !idle.last(0).is_grounded(), "there is nothing to avoid");
        let (end, _) = alone(&idle.simulation, 0, 400).pop().unwrap();
        assert!(end.fighter(ME).health() == 100 && end.fighter(ME).is_grounded());
    }
}

#[test]
fn it_fetches_a_heal_only_if_it_is_hurt() {
    let fetches = |health: u16| {
        let dojo = Dojo::flat()
            .fighter_with("duelist", [0.0; 3], &format!("health: {health}"))
            .item("heal: 20", [6.0, 1.0, 3.0]);
        alone(&dojo.prepare().0, 0, 420)
            .iter()
            .flat_map(|(_, events)| events)
            .any(|event| matches!(event, Event::Pickup { .. }))
    };
    assert_eq!([50, 100].map(fetches), [true, false]);
}

#[test]
fn it_wins_the_hill_on_every_arena_from_a_foe_who_stays_away() {
    let content = Content::stock();
    for (seed, arena) in (0..).zip(content.arena_names()) {
        let mut rules =
            content.rules(arena, [content.fighter_names()[seed as usize % 5], "duelist"]).unwrap();
        content.apply_ruleset(&mut rules, &Ruleset::new(Some(Mode::Hill), false));
        let run = alone(&Simulation::new(MatchSetup::new(rules).unwrap()), seed, 3000);
        assert!(
            run.iter().any(|(state, _)| state.phase() == Phase::MatchOver(Some(Team(0)))),
            "{arena}"
        );
    }
}

#[test]
fn bots_use_every_weapon_and_land_it() {
    let content = Content::stock();
    let mut rules = content.rules("cloister", &content.fighter_names()[..4]).unwrap();
    content.apply_ruleset(&mut rules, &Ruleset::new(Some(Mode::Lives), true));
    rules.options.kind = MatchKind::Endless;
    let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
    let (mut state, mut events, mut bots) =
        (simulation.first_state(), Events::default(), Bots::new(&simulation, Level::Hard, 0));
    let mut unused: Vec<_> = content
        .item_names()
        .into_iter()
        .filter(|name| content.item(name).unwrap().weapon.is_some())
        .collect();
    while !unused.is_empty() {
        assert!(state.frame() < 40_000, "{unused:?} never landed");
        let inputs = Seat::ALL.map(|seat| bots.input(seat, &state));
        simulation.step(&mut state, &inputs, &mut events);
        for hit in events
            .as_slice()
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
        {
            unused.retain(|item| {
                hit.damage == 0
                    || !simulation.setup().fighter(hit.actor)[hit.move_id]
                        .name
                        .starts_with(&format!("{item}/"))
            });
        }
    }
}

/// Plays a duel of the hardest bots, and counts its jumps by whether they needed help. Says whether
/// seat 0 won.
///
/// If that `lacks_aids`, its press of Jump is dropped unless it is on the ground and free at that
/// very moment.
fn duel(simulation: &Simulation, lacks_aids: bool, jumps: &mut [u32; 2]) -> bool {
    let mut bots = Bots::new(simulation, Level::Hard, simulation.setup().rules().seed);
    let (mut state, mut events, mut is_dropped) =
        (simulation.first_state(), Events::default(), None);
    while !matches!(state.phase(), Phase::MatchOver(_)) {
        let (mut inputs, me) = (Seat::ALL.map(|seat| bots.input(seat, &state)), state.fighter(ME));
        let is_exact = me.is_grounded() && me.is_free_next_frame(simulation.setup().fighter(ME));
        is_dropped =
            inputs[0].holds(Button::Jump).then(|| is_dropped.unwrap_or(lacks_aids && !is_exact));
        if is_dropped == Some(true) {
            let others = Button::ALL
                .iter()
                .copied()
                .filter(|button| *button != Button::Jump && inputs[0].holds(*button));
            inputs[0] = others.fold(Input::default().with_stick(inputs[0].stick()), Input::with);
        }
        simulation.step(&mut state, &inputs, &mut events);
        for event in events.as_slice() {
            if let Event::Jump { actor, how, .. } = *event {
                assert!(
                    how == JumpKind::Ground || actor != ME || !lacks_aids,
                    "it still has an aid"
                );
                jumps[usize::from(how != JumpKind::Ground)] += 1;
            }
        }
    }
    state.phase() == Phase::MatchOver(Some(Team(0)))
}

fn duels(arena: &str, count: u32) -> impl Iterator<Item = Simulation> {
    let content = Content::stock();
    (0..count as usize).map(move |number| {
        let kinds = content.fighter_names();
        let mut rules = content
            .rules(arena, [number, number / kinds.len()].map(|turn| kinds[turn % kinds.len()]))
            .unwrap();
        (rules.seed, rules.options.countdown_frames, rules.options.pause_frames) =
            (number as u64, 1, 1);
        Simulation::new(MatchSetup::new(rules).unwrap())
    })
}

#[test]
fn on_each_jumping_arena_over_a_tenth_of_jumps_are_coyote_or_buffered_ones() {
    for arena in JUMPING_ARENAS {
        let mut jumps = [0; 2];
        duels(arena, scaled(25)).for_each(|simulation| _ = duel(&simulation, false, &mut jumps));
        println!(
            "{arena}: {}% of {} jumps were aided",
            100 * jumps[1] / (jumps[0] + jumps[1]),
            jumps[0] + jumps[1]
        );
        assert!(jumps[1] * 9 >= jumps[0] && jumps[1] > 20, "{arena}: {jumps:?}");
    }
}

#[test]
fn there_a_bot_with_neither_aid_wins_under_45_percent() {
    let each = scaled(125);
    let wins = JUMPING_ARENAS.map(|arena| {
        duels(arena, each).filter(|simulation| duel(simulation, true, &mut [0; 2])).count() as u32
    });
    println!("with neither aid it wins {wins:?} of {each} on {JUMPING_ARENAS:?}");
    assert!(100 * wins.iter().sum::<u32>() < 45 * 4 * each, "{wins:?} of {each}");
}
