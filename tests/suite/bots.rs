//! Bots: fair, lively, and ordered by level.

use std::collections::{BTreeSet, VecDeque};

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::data::{MoveId, Rules};
use coyote_core::{
    Button, Event, Events, Input, LiveArena, MatchSetup, Outcome, Phase, Seat, State, Team,
};
use coyote_lab::{Bots, Lineup};
use coyote_mechanics::{Collision, Fx, JumpKind, Vec3};
use coyote_rollback::Simulation;
use coyote_tests::Dojo;

use crate::properties::scaled;

/// The stock arenas that demand jumping to get about.
pub const JUMPING_ARENAS: [&str; 4] = ["foundry", "glacier", "millstone", "quarry"];

/// Plays `frames` frames, and returns every event.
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
fn bots_of_each_level_use_every_move_and_every_mechanic() {
    // The rarest, an easy bot's riposte, comes in about one match in ten.
    const MAX_MATCHES: u64 = 150;
    const MECHANICS: &str =
        "Armoured Buffered Countered Coyote Grabbed Ground Guarded Hit Invulnerable Parried";
    let content = Content::stock();
    let moves =
        content.fighter_names().into_iter().flat_map(|name| &content.fighter(name).unwrap().moves);
    let everything: BTreeSet<&str> =
        moves.map(|attack| attack.name.as_str()).chain(MECHANICS.split(' ')).collect();
    for level in Level::ALL {
        let mut unused = everything.clone();
        for seed in 0..MAX_MATCHES {
            let simulation = Lineup::new(3, seed).simulation(&content).unwrap();
            let name =
                |seat, move_id: MoveId| simulation.setup().fighter(seat)[move_id].name.clone();
            let mut bots = Bots::new(&simulation, *level, seed);
            for event in events_of(&simulation, 6000, |seat, state| bots.input(seat, state)) {
                let used = match event {
                    Event::Attack { actor, move_id, .. } => vec![name(actor, move_id)],
                    // A summon's move shows only in its hits.
                    Event::Hit(hit) => {
                        vec![name(hit.actor, hit.move_id), format!("{:?}", hit.outcome)]
                    }
                    Event::Jump { how, .. } => vec![format!("{how:?}")],
                    _ => continue,
                };
                for word in used {
                    unused.remove(word.as_str());
                }
            }
            if unused.is_empty() {
                println!("{level:?} has used everything after {} matches", seed + 1);
                break;
            }
        }
        assert!(unused.is_empty(), "{level:?} never used {unused:?}");
    }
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
        if before_it.iter().any(|it| matches!(it, Event::Jump { how: JumpKind::Coyote, .. })) {
            late += 1;
        }
    }
    assert!((1..12).contains(&late), "{late} of 12 jumped late");
}

#[test]
fn hard_and_master_react_after_15_frames_and_no_sooner() {
    // The bot watches two versions of a fight, in one of which a slam starts on frame 40.
    let calm = Dojo::duel("warden", 2.5);
    let [calm, slam] = [calm.clone(), calm.tap(0, 40, Button::Heavy)].map(|dojo| dojo.run(60));
    let first_difference = |level, seed| {
        let mut bots = [(); 2].map(|()| Bot::new(Seat::ALL[1], level, seed));
        let mut input = |bot: usize, trace: &coyote_tests::Trace, frame| {
            bots[bot].input(
                trace.state(frame),
                trace.simulation.setup(),
                trace.simulation.colliders(),
            )
        };
        (0..60).find(|frame| input(0, &calm, *frame) != input(1, &slam, *frame))
    };
    for level in [Level::Hard, Level::Master] {
        let soonest = (0..20).filter_map(|seed| first_difference(level, seed)).min();
        assert_eq!(soonest, Some(55), "{level:?}");
    }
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
    let inputs = |dojo: &Dojo, level| {
        let (trace, mut bot) = (dojo.run(100), Bot::new(Seat::ALL[0], level, 1));
        Vec::from_iter(trace.frames().map(|frame| {
            bot.input(trace.state(frame), trace.simulation.setup(), trace.simulation.colliders())
        }))
    };
    for level in [Level::Hard, Level::Master] {
        let calm = inputs(&stunned, level);
        assert!(calm == inputs(&busy, level) && calm.iter().any(|it| *it != Input::default()));
    }
}

#[test]
fn a_master_does_not_see_a_press_that_waits_in_its_foes_buffer() {
    // The foe is stuck in a long move, where presses wait in the buffer and then expire.
    let stuck = Dojo::duel("duelist", 2.5).tap(1, 0, Button::Heavy).edit(|rules| {
        let fighter = &mut rules.roster[1].fighter;
        let heavy = fighter.move_on(Button::Heavy, true).unwrap().index();
        fighter.moves[heavy].recovery = 90;
    });
    let mashing = (20..80).step_by(4).fold(stuck.clone(), |dojo, frame| {
        dojo.tap(1, frame, Button::Dodge).tap(1, frame, Button::Jump).tap(1, frame, Button::Guard)
    });
    let [stuck, mashing] = [stuck, mashing].map(|dojo| dojo.run(90));
    let foe = |trace: &coyote_tests::Trace, frame| *trace.state(frame).fighter(Seat::ALL[1]);
    assert!((0..90).any(|frame| foe(&stuck, frame) != foe(&mashing, frame)));
    for frame in 0..90 {
        let [one, other] = [&stuck, &mashing].map(|it| foe(it, frame).with_input(Input::default()));
        assert_eq!(one, other, "frame {frame}");
    }
    let inputs = |trace: &coyote_tests::Trace| {
        let (simulation, mut bot) = (&trace.simulation, Bot::new(Seat::ALL[0], Level::Master, 1));
        let input =
            |frame| bot.input(trace.state(frame), simulation.setup(), simulation.colliders());
        Vec::from_iter((0..90).map(input))
    };
    assert!(inputs(&stuck) == inputs(&mashing));
}

/// Which fighters meet in a set of duels.
#[derive(Clone, Copy)]
pub enum Matchups {
    EveryPair,
    /// Each fighter against itself, so that a handicap is the only difference between the sides.
    Mirror,
}

/// The rules of `count` duels, which go through `matchups` on each of `arenas` in turn.
pub fn duels(arenas: &[&str], matchups: Matchups, count: u32) -> Vec<Rules> {
    let content = Content::stock();
    let kinds = content.fighter_names();
    let duel = |seed: usize| {
        let foe = match matchups {
            Matchups::EveryPair => seed / kinds.len(),
            Matchups::Mirror => seed,
        };
        let fighters = [seed, foe].map(|turn| kinds[turn % kinds.len()]);
        let arena = arenas[seed / kinds.len().pow(2) % arenas.len()];
        let mut rules = content.rules(arena, fighters).unwrap();
        rules.seed = seed as u64;
        rules.options.countdown_frames = 1;
        rules.options.pause_frames = 1;
        rules
    };
    (0..scaled(count) as usize).map(duel).collect()
}

/// Plays a duel between bots of `levels`, and returns whether seat 0 won, and every event.
/// `control` is given the input of seat 0's bot, and returns the input to play.
pub fn play_duel(
    rules: Rules,
    levels: [Level; 2],
    mut control: impl FnMut(&Simulation, &State, Input) -> Input,
) -> (bool, Vec<Event>) {
    let seed = rules.seed;
    let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
    let mut bots = levels.map(|level| Bots::new(&simulation, level, seed));
    let mut state = simulation.first_state();
    let mut events = Events::default();
    let mut all_events = Vec::new();
    while !matches!(state.phase(), Phase::MatchOver(_)) {
        let mut inputs = Seat::ALL.map(|seat| bots[seat.index() % 2].input(seat, &state));
        inputs[0] = control(&simulation, &state, inputs[0]);
        simulation.step(&mut state, &inputs, &mut events);
        all_events.extend_from_slice(events.as_slice());
        assert!(state.round() < 20, "seed {seed} does not end");
    }
    (state.phase() == Phase::MatchOver(Some(Team(0))), all_events)
}

/// The percentage of `duels` that `is_won` accepts. It is printed with its standard error: a limit
/// should lie three of those from the rate, or any change to the rules or the bots may cross it.
pub fn win_rate(label: &str, duels: Vec<Rules>, is_won: impl Fn(Rules) -> bool) -> f64 {
    let matches = duels.len() as f64;
    let wins = duels.into_iter().map(is_won).filter(|won| *won).count() as f64;
    let percent = 100.0 * wins / matches;
    let error = (percent * (100.0 - percent) / matches).sqrt();
    println!("{label} wins {percent:.1}% ± {error:.1} of {matches} matches");
    percent
}

#[test]
fn a_harder_bot_beats_an_easier_one_three_times_in_four() {
    let content = Content::stock();
    for levels in [[Level::Normal, Level::Easy], [Level::Hard, Level::Normal]] {
        let is_won = |rules| play_duel(rules, levels, |_, _, input| input).0;
        let label = format!("{:?} against {:?}", levels[0], levels[1]);
        assert!(
            win_rate(&label, duels(&content.arena_names(), Matchups::EveryPair, 175), is_won)
                >= 75.0,
            "{label}"
        );
    }
}

#[test]
fn a_master_beats_a_hard_bot_four_times_in_five() {
    let is_won = |rules| play_duel(rules, [Level::Master, Level::Hard], |_, _, input| input).0;
    let duels = duels(&Content::stock().arena_names(), Matchups::EveryPair, 175);
    assert!(win_rate("Master against Hard", duels, is_won) >= 80.0);
}

#[test]
#[ignore = "it takes two minutes"]
fn as_each_fighter_a_master_beats_a_hard_bot_85_times_in_100() {
    let content = Content::stock();
    let all = duels(&content.arena_names(), Matchups::EveryPair, 1225);
    let rates = content.fighter_names().into_iter().map(|kind| {
        let duels = all.iter().filter(|rules| rules.roster[0].kind == kind).cloned().collect();
        let is_won = |rules| play_duel(rules, [Level::Master, Level::Hard], |_, _, input| input).0;
        win_rate(&format!("Master as the {kind}"), duels, is_won)
    });
    assert!(rates.fold(100.0, f64::min) >= 85.0);
}

#[test]
fn a_hard_bot_that_cannot_jump_loses_three_times_in_four() {
    let content = Content::stock();
    let is_won = |mut rules: Rules| {
        rules.roster[0].fighter.jump_speed = Fx::ZERO;
        play_duel(rules, [Level::Hard; 2], |_, _, input| input).0
    };
    let mut arenas = content.arena_names();
    arenas.retain(|arena| !JUMPING_ARENAS.contains(arena));
    let fights = duels(&arenas, Matchups::EveryPair, 975);
    assert!(win_rate("a bot that cannot jump", fights, is_won) < 25.0);
    // On the jumping arenas the rate is higher, and varies widely from one to another.
    let fights = duels(&JUMPING_ARENAS, Matchups::EveryPair, 200);
    assert!(win_rate("on the jumping arenas, a bot that cannot jump", fights, is_won) < 40.0);
}

/// A script that runs at a foe who is within 3 m, and taps Light four times a second. It sees that
/// foe a third of a second late. Further off and beside pits, the bot in its seat steers, so that
/// the script is judged on its fighting.
fn beginner() -> impl FnMut(&Simulation, &State, Input) -> Input {
    let mut seen = VecDeque::new();
    move |simulation, state, bots_input| {
        seen.push_back(state.fighter(Seat::ALL[1]).position());
        let foe = if seen.len() > 20 { seen.pop_front().unwrap() } else { seen[0] };
        let feet = state.fighter(Seat::ALL[0]).position();
        let offset = foe - feet;
        let world = LiveArena::new(state, simulation.setup(), simulation.colliders());
        let is_over_pit =
            |point: Vec3| world.ray(point + Vec3::Y, point - Vec3::up(Fx::int(4))).is_none();
        let step_ahead = feet + offset.flat().at_most(Fx::ONE);
        if offset.length() >= Fx::int(3) || is_over_pit(feet) || is_over_pit(step_ahead) {
            return bots_input;
        }
        let run = Input::default().with_stick(offset);
        if state.frame() % 15 < 3 { run.with(Button::Light) } else { run }
    }
}

#[test]
fn a_beginner_who_runs_in_and_taps_light_beats_the_easy_bot() {
    let is_won = |rules| play_duel(rules, [Level::Easy; 2], beginner()).0;
    let duels = duels(&Content::stock().arena_names(), Matchups::EveryPair, 350);
    assert!(win_rate("the beginner", duels, is_won) >= 50.0);
}
