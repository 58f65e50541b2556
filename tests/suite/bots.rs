//! Bots: fair, lively, and ordered by level.

use std::collections::{BTreeSet, VecDeque};

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::data::Fighter;
use coyote_core::{Button, Event, Events, Input, MatchSetup, Outcome, Phase, Seat, State, Team};
use coyote_lab::{Bots, Lineup};
use coyote_mechanics::{Fx, JumpKind};
use coyote_rollback::Simulation;
use coyote_tests::Dojo;

use crate::properties::scaled;

/// Plays `frames` frames, and gives every event.
fn events_of(
    simulation: &Simulation,
    frames: u32,
    mut input: impl FnMut(Seat, &State) -> Input,
) -> Vec<Event> {
    let (mut state, mut events) = (simulation.first_state(), Events::default());
    let step = |_| {
        let inputs = Seat::ALL.map(|seat| input(seat, &state));
        simulation.step(&mut state, &inputs, &mut events);
        events.as_slice().to_vec()
    };
    (0..frames).flat_map(step).collect()
}

#[test]
fn bots_land_a_hit_within_600_frames() {
    let content = Content::stock();
    for (players, seed) in (2..=4).flat_map(|players| (0..27).map(move |seed| (players, seed))) {
        let simulation = Lineup::new(players, seed).simulation(&content).unwrap();
        let mut bots = Bots::new(&simulation, Level::Hard, seed);
        let events = events_of(&simulation, 600, |seat, state| bots.input(seat, state));
        assert!(
            events.iter().any(|event| matches!(event, Event::Hit(hit) if hit.damage > 0)),
            "{players} players, seed {seed}"
        );
    }
}

#[test]
fn bots_use_every_move_and_every_mechanic() {
    let content = Content::stock();
    let (mut moves, mut mechanics) = (BTreeSet::new(), BTreeSet::new());
    for level in Level::ALL {
        for seed in 0..15 {
            let simulation = Lineup::new(3, seed).simulation(&content).unwrap();
            let mut bots = Bots::new(&simulation, *level, seed);
            for event in events_of(&simulation, 6000, |seat, state| bots.input(seat, state)) {
                match event {
                    Event::Attack { actor, move_id, .. } => {
                        moves.extend([simulation.setup().fighter(actor)[move_id].name.clone()])
                    }
                    Event::Hit(hit) => {
                        moves.insert(
                            simulation.setup().fighter(hit.actor)[hit.move_id].name.clone(),
                        );
                        mechanics.insert(format!("{:?}", hit.outcome));
                    }
                    Event::Jump { how, .. } => mechanics.extend([format!("{how:?}")]),
                    _ => {}
                }
            }
        }
    }
    let expected =
        "Armoured Buffered Countered Coyote Grabbed Ground Guarded Hit Invulnerable Parried";
    assert_eq!(Vec::from_iter(mechanics).join(" "), expected);
    let stock_moves =
        content.fighter_names().into_iter().flat_map(|name| &content.fighter(name).unwrap().moves);
    assert_eq!(moves, stock_moves.map(|attack| attack.name.clone()).collect());
}

#[test]
fn a_bot_jumps_a_gap_to_reach_its_foe_sometimes_early_and_sometimes_late() {
    let islands = Dojo::default()
        .block([-9.0, -1.0, -4.0], [0.0, 0.0, 4.0])
        .block([2.4, -1.0, -4.0], [14.0, 0.0, 4.0]);
    let (simulation, _) =
        islands.fighter("duelist", [-6.0, 0.0, 0.0]).foe([10.0, 0.0, 0.0]).prepare();
    let mut late = 0;
    for seed in 0..12 {
        let mut bot = Bot::new(Seat::ALL[0], Level::Hard, seed);
        let events = events_of(&simulation, 600, |seat, state| {
            if seat.index() == 0 {
                bot.input(state, simulation.setup(), simulation.colliders())
            } else {
                Input::default()
            }
        });
        let hit = events
            .iter()
            .position(|event| matches!(event, Event::Hit(hit) if hit.outcome == Outcome::Hit));
        let before_it = &events[..hit.unwrap_or_else(|| panic!("seed {seed} never got across"))];
        late += usize::from(
            before_it
                .iter()
                .any(|event| matches!(event, Event::Jump { how: JumpKind::Coyote, .. })),
        );
    }
    assert!((1..12).contains(&late), "{late} of 12 jumped late");
}

#[test]
fn the_hardest_bot_reacts_after_15_frames_and_no_sooner() {
    // The bot watches two versions of a fight, in one of which a slam starts on frame 40.
    let calm = Dojo::duel("warden", 2.5);
    let [calm, slam] = [calm.clone(), calm.tap(0, 40, Button::Heavy)].map(|dojo| dojo.run(60));
    let first_difference = |seed| {
        let mut bots = [(); 2].map(|()| Bot::new(Seat::ALL[1], Level::Hard, seed));
        let mut input = |bot: usize, trace: &coyote_tests::Trace, frame| {
            bots[bot].input(
                trace.state(frame),
                trace.simulation.setup(),
                trace.simulation.colliders(),
            )
        };
        (0..60).find(|frame| input(0, &calm, *frame) != input(1, &slam, *frame))
    };
    assert_eq!((0..20).filter_map(first_difference).min(), Some(55));
}

#[test]
fn a_bot_does_not_see_what_its_foe_holds() {
    // A stunned fighter's stick and Jump do nothing, and the dojo's duelist has no grab.
    let stunned =
        Dojo::duel("duelist", 1.5).jab(0, 1, "damage: 1, stun: 200").tap(0, 0, Button::Heavy);
    let busy = stunned.clone().steer(1, 5..=99, [0.0, 1.0]).hold(1, 5..=99, Button::Grab).hold(
        1,
        5..=99,
        Button::Guard,
    );
    let inputs = |dojo: Dojo| {
        let (trace, mut bot) = (dojo.run(100), Bot::new(Seat::ALL[0], Level::Hard, 1));
        Vec::from_iter(trace.frames().map(|frame| {
            bot.input(trace.state(frame), trace.simulation.setup(), trace.simulation.colliders())
        }))
    };
    let calm = inputs(stunned);
    assert!(calm == inputs(busy) && calm.iter().any(|input| *input != Input::default()));
}

/// The percentage of matches that seat 0 wins, over every pair of fighters on every arena. `first`
/// may change its fighter, and gives its inputs or leaves those to a bot.
fn percent_won<P: FnMut(&State) -> Option<Input>>(
    levels: [Level; 2],
    first: impl Fn(&mut Fighter) -> P,
) -> usize {
    let content = Content::stock();
    let (kinds, arenas) = (content.fighter_names(), content.arena_names());
    let is_won = |seed: usize| {
        let fighters = [seed, seed / kinds.len()].map(|turn| kinds[turn % kinds.len()]);
        let mut rules =
            content.rules(arenas[seed / kinds.len().pow(2) % arenas.len()], fighters).unwrap();
        rules.seed = seed as u64;
        let mut script = first(&mut rules.roster[0].fighter);
        let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
        let mut bots = levels.map(|level| Bots::new(&simulation, level, seed as u64));
        let (mut state, mut events) = (simulation.first_state(), Events::default());
        while !matches!(state.phase(), Phase::MatchOver(_)) {
            let mut inputs = Seat::ALL.map(|seat| bots[seat.index() % 2].input(seat, &state));
            inputs[0] = script(&state).unwrap_or(inputs[0]);
            simulation.step(&mut state, &inputs, &mut events);
            assert!(state.round() < 20, "seed {seed} does not end");
        }
        state.phase() == Phase::MatchOver(Some(Team(0)))
    };
    let matches = scaled(300) as usize;
    let percent = 100 * (0..matches).filter(|seed| is_won(*seed)).count() / matches;
    println!("{levels:?}: the first wins {percent}% of {matches} matches");
    percent
}

#[test]
fn a_harder_bot_beats_an_easier_one_three_times_in_four() {
    for pair in Level::ALL.windows(2) {
        assert!(percent_won([pair[1], pair[0]], |_| |_: &State| None) >= 75, "{pair:?}");
    }
}

#[test]
fn a_hard_bot_that_cannot_jump_loses_three_times_in_four() {
    let grounded = |fighter: &mut Fighter| {
        fighter.jump_speed = Fx::ZERO;
        |_: &State| None
    };
    assert!(percent_won([Level::Hard; 2], grounded) < 25);
}

#[test]
fn a_beginner_who_runs_in_and_taps_light_beats_the_easy_bot() {
    let beginner = |_: &mut Fighter| {
        // It sees its foe a third of a second late, and taps four times a second.
        let mut seen = VecDeque::new();
        move |state: &State| {
            seen.push_back(state.fighter(Seat::ALL[1]).position());
            let foe = if seen.len() > 20 { seen.pop_front()? } else { seen[0] };
            let offset = foe - state.fighter(Seat::ALL[0]).position();
            let run = Input::default().with_stick(offset);
            // It gets about as well as the bot that it stands in for.
            (offset.length() < Fx::int(3)).then_some(if state.frame() % 15 < 3 {
                run.with(Button::Light)
            } else {
                run
            })
        }
    };
    assert!(percent_won([Level::Easy; 2], beginner) >= 50);
}
