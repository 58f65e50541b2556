//! Bots ride platforms, keep out of hazards, fetch items and make for the hill.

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

use crate::bots::{JUMPING_ARENAS, Matchups, duels, play_duel, win_rate};

const ME: Seat = Seat::ALL[0];

/// Lets the hardest bot play seat 0, among fighters who do nothing. Returns each frame's state and
/// events.
fn play_against_idlers(
    simulation: &Simulation,
    seed: u64,
    frames: u32,
) -> Vec<(State, Vec<Event>)> {
    let mut state = simulation.first_state();
    let mut events = Events::default();
    let mut bot = Bot::new(ME, Level::Hard, seed);
    let step = |_| {
        let mut inputs = Inputs::default();
        inputs[0] = bot.input(&state, simulation.setup(), simulation.colliders());
        simulation.step(&mut state, &inputs, &mut events);
        (state, events.as_slice().to_vec())
    };
    (0..frames).map(step).collect()
}

/// Checks that the bot hits its foe, and comes to no harm on the way, from several seeds.
#[track_caller]
fn assert_gets_there(dojo: Dojo, frames: u32) {
    for seed in 0..6 {
        let run = play_against_idlers(&dojo.clone().stock().prepare().0, seed, frames);
        let arrival = run
            .iter()
            .find(|(_, events)| events.iter().any(|event| matches!(event, Event::Hit(_))));
        assert_eq!(arrival.map(|(state, _)| state.fighter(ME).health()), Some(100), "seed {seed}");
    }
}

/// Two islands, `gap` apart. The foe's is `rise` higher.
fn islands(gap: f64, rise: f64) -> Dojo {
    let dojo = Dojo::default()
        .block([-8.0, -2.0, -3.0], [0.0, 0.0, 3.0])
        .block([gap, -2.0, -3.0], [gap + 8.0, rise, 3.0]);
    dojo.fighter("duelist", [-5.0, 0.0, 0.0]).foe([gap + 5.0, rise, 0.0])
}

#[test]
fn a_bot_waits_for_a_ferry_and_rides_it() {
    let route = "route: [(wait: 40, to: (9, 0, 0), frames: 180), (wait: 40, to: (0, 0, 0), frames: 180)], head_start: 100";
    assert_gets_there(
        islands(14.0, 0.0)
            .platform(&format!("solid: Box(center: (2.5, -0.2, 0), size: (3, 0.4, 3)), {route}")),
        1100,
    );
}

#[test]
fn a_bot_takes_a_lift_a_turning_bridge_and_a_spring() {
    let route = "route: [(wait: 40, to: (0, 8, 0), frames: 180), (wait: 40, to: (0, 0, 0), frames: 180)], head_start: 100";
    assert_gets_there(
        islands(3.4, 8.0)
            .platform(&format!("solid: Box(center: (1.7, -0.2, 0), size: (3, 0.4, 3)), {route}")),
        1100,
    );
    assert_gets_there(
        islands(10.0, 0.0)
            .platform("solid: Box(center: (5, -0.2, 0), size: (2, 0.4, 8)), spin: (frames: 900)"),
        1200,
    );
    assert_gets_there(
        islands(3.0, 5.5).platform(
            "solid: Cylinder(center: (1.4, -0.5, 0), radius: 1, height: 0.5), spring: 21",
        ),
        600,
    );
}

#[test]
fn a_bot_jumps_lava_and_lets_a_vent_pass() {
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
fn a_bot_leaves_a_vent_a_press_and_a_floor_that_is_about_to_go() {
    let waiting =
        || Dojo::default().block([1.0, -1.0, -6.0], [7.0, 0.0, 6.0]).fighter("duelist", [0.0; 3]);
    let tile = "solid: Box(center: (0, -0.5, 0), size: (2, 1, 2))";
    let press = "solid: Box(center: (0, 4, 0), size: (2, 1, 2))";
    for dojo in [
        waiting().platform(&format!("{tile}, crumble: (after: 45, gone: 300)")),
        waiting().platform(tile).hazard("area: Box(center: (0, 1, 0), size: (2, 2, 2)), hit: (damage: 5, stun: 5), cycle: (rest: 30, warning: 50, strike: 20)"),
        waiting().platform(tile).platform(&format!("{press}, route: [(wait: 60, to: (0, -3.5, 0), frames: 70), (to: (0, 0, 0), frames: 70)]")),
    ] {
        let idle = dojo.run(400);
        assert!(idle.last(0).health() < 100 || !idle.last(0).is_grounded(), "there is nothing to avoid");
        let (end, _) = play_against_idlers(&idle.simulation, 0, 400).pop().unwrap();
        assert!(end.fighter(ME).health() == 100 && end.fighter(ME).is_grounded());
    }
}

#[test]
fn a_bot_fetches_a_heal_only_if_it_is_hurt() {
    let fetches = |health: u16| {
        let dojo = Dojo::flat()
            .fighter_with("duelist", [0.0; 3], &format!("health: {health}"))
            .item("heal: 20", [6.0, 1.0, 3.0]);
        play_against_idlers(&dojo.prepare().0, 0, 420)
            .iter()
            .flat_map(|(_, events)| events)
            .any(|event| matches!(event, Event::Pickup { .. }))
    };
    assert_eq!([50, 100].map(fetches), [true, false]);
}

#[test]
fn a_bot_wins_the_hill_on_every_arena_from_a_foe_who_stays_away() {
    let content = Content::stock();
    for (seed, arena) in (0..).zip(content.arena_names()) {
        let mut rules =
            content.rules(arena, [content.fighter_names()[seed as usize % 5], "duelist"]).unwrap();
        content.apply_ruleset(&mut rules, &Ruleset::new(Some(Mode::Hill), false));
        let run =
            play_against_idlers(&Simulation::new(MatchSetup::new(rules).unwrap()), seed, 3000);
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
    let mut state = simulation.first_state();
    let mut events = Events::default();
    let mut bots = Bots::new(&simulation, Level::Hard, 0);
    let mut unused: Vec<_> = content
        .item_names()
        .into_iter()
        .filter(|name| content.item(name).unwrap().weapon.is_some())
        .collect();
    while !unused.is_empty() {
        assert!(state.frame() < 40_000, "{unused:?} never landed");
        let inputs = Seat::ALL.map(|seat| bots.input(seat, &state));
        simulation.step(&mut state, &inputs, &mut events);
        for event in events.as_slice() {
            if let Event::Hit(hit) = event
                && hit.damage > 0
            {
                let name = &simulation.setup().fighter(hit.actor)[hit.move_id].name;
                unused.retain(|item| !name.starts_with(&format!("{item}/")));
            }
        }
    }
}

#[test]
fn on_each_jumping_arena_over_a_tenth_of_jumps_are_coyote_or_buffered_ones() {
    for arena in JUMPING_ARENAS {
        let play = |rules| play_duel(rules, [Level::Hard; 2], |_, _, input| input).1;
        let events: Vec<_> =
            duels(&[arena], Matchups::EveryPair, 25).into_iter().flat_map(play).collect();
        let jumps = events.iter().filter(|event| matches!(event, Event::Jump { .. })).count();
        let assisted = events.iter().filter_map(assisted_jumper).count();
        println!("{arena}: {}% of {jumps} jumps were assisted", 100 * assisted / jumps);
        assert!(assisted * 10 >= jumps && assisted > 20, "{arena}: {assisted} of {jumps}");
    }
}

/// The fighter who jumped, if `event` is a coyote or buffered jump.
fn assisted_jumper(event: &Event) -> Option<Seat> {
    match *event {
        Event::Jump { actor, how, .. } if how != JumpKind::Ground => Some(actor),
        _ => None,
    }
}

/// Takes coyote time and the jump buffer from seat 0, by dropping each press of Jump that is not
/// made while it is grounded and free.
fn without_jump_assists() -> impl FnMut(&Simulation, &State, Input) -> Input {
    let mut is_dropped = None;
    move |simulation, state, input| {
        if !input.holds(Button::Jump) {
            is_dropped = None;
            return input;
        }
        let me = state.fighter(ME);
        let is_exact = me.is_grounded() && me.is_free_next_frame(simulation.setup().fighter(ME));
        if !*is_dropped.get_or_insert(!is_exact) {
            return input;
        }
        let others =
            Button::ALL.iter().copied().filter(|it| *it != Button::Jump && input.holds(*it));
        others.fold(Input::default().with_stick(input.stick()), Input::with)
    }
}

#[test]
fn on_the_jumping_arenas_a_bot_with_no_jump_assists_wins_under_45_percent() {
    let is_won = |rules| {
        let (is_won, events) = play_duel(rules, [Level::Hard; 2], without_jump_assists());
        assert!(events.iter().all(|event| assisted_jumper(event) != Some(ME)));
        is_won
    };
    assert!(
        win_rate("a bot with no assists", duels(&JUMPING_ARENAS, Matchups::Mirror, 800), is_won)
            < 45.0
    );
}
