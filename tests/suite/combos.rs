//! A beam search for the stock fighters' longest true combos.

use coyote_content::Content;
use coyote_core::Button::{Grab, Heavy, Jump, Light, Special};
use coyote_core::{Action, Button, Event, Events, Input, Inputs, Seat, State};
use coyote_mechanics::Fx;
use coyote_rollback::Simulation;
use coyote_tests::Dojo;

const ATTACKER: Seat = Seat::ALL[0];
const VICTIM: Seat = Seat::ALL[1];
const BEAM_WIDTH: usize = 6;
/// No combo may hold anyone for this long.
const MAX_COMBO_FRAMES: u32 = 480;

/// One step of a combo: the attacker runs at the victim for `delay` frames, perhaps jumping, and
/// then presses `button` until a move starts.
#[derive(Clone, Copy)]
struct Link {
    delay: u32,
    jumps: bool,
    button: Button,
    holds_back: bool,
}

fn links() -> impl Iterator<Item = Link> {
    let presses = [
        (Light, false),
        (Heavy, false),
        (Special, false),
        (Grab, false),
        (Heavy, true),
        (Special, true),
    ];
    let approaches = [0, 16, 24, 28, 32, 36, 44]
        .into_iter()
        .flat_map(|delay| [(delay, false), (delay + 2, true)]);
    approaches.flat_map(move |(delay, jumps)| {
        presses.map(|(button, holds_back)| Link { delay, jumps, button, holds_back })
    })
}

/// The state just after the link's first hit, or where the victim got free, and whether the combo
/// goes on.
fn play_link(simulation: &Simulation, mut state: State, link: Link) -> (State, bool) {
    let data = simulation.setup().fighter(VICTIM);
    let mut events = Events::default();
    let mut has_started = false;
    for age in 0..MAX_COMBO_FRAMES {
        let (me, victim) = (state.fighter(ATTACKER), state.fighter(VICTIM));
        if victim.health() < data.health && victim.is_free_next_frame(data)
            || victim.action() == Action::Out
            || age > 90 && victim.action().is_free()
        {
            return (state, false);
        }
        let toward = (victim.position() - me.position()).flat().direction().unwrap_or(me.facing());
        let presses = age >= link.delay && !has_started;
        let mut input = Input::default().with_stick(if presses && link.holds_back {
            -toward * Fx::ratio(1, 10)
        } else {
            toward
        });
        if age % 2 == 0 && link.jumps && age < link.delay {
            input = input.with(Jump);
        }
        if age % 2 == 0 && presses {
            input = input.with(link.button);
        }
        let mut inputs = Inputs::default();
        inputs[0] = input;
        simulation.step(&mut state, &inputs, &mut events);
        let events = events.as_slice();
        if events.iter().any(|event| matches!(event, Event::Attack { .. })) {
            has_started = true;
        }
        if has_started && events.iter().any(|it| matches!(it, Event::Hit(hit) if hit.damage > 0)) {
            return (state, true);
        }
    }
    panic!("the victim was held for {MAX_COMBO_FRAMES} frames without being hurt");
}

/// The damage of the worst combo that the search finds.
fn worst_combo(dojo: &Dojo) -> u16 {
    let simulation = dojo.prepare().0;
    let damage =
        |state: &State| simulation.setup().fighter(VICTIM).health - state.fighter(VICTIM).health();
    let mut beam = vec![simulation.first_state()];
    let mut worst = 0;
    while !beam.is_empty() {
        let is_first = beam[0].frame() == 0;
        let results: Vec<_> = beam
            .iter()
            .flat_map(|state| links().map(|link| play_link(&simulation, *state, link)))
            .collect();
        worst = results.iter().map(|(state, _)| damage(state)).fold(worst, u16::max);
        beam = results
            .into_iter()
            .filter(|(_, is_in_combo)| *is_in_combo)
            .map(|(state, _)| state)
            .collect();
        beam.sort_by_key(|state| {
            (std::cmp::Reverse(damage(state)), format!("{:?}", state.fighter(ATTACKER).action()))
        });
        beam.dedup_by_key(|state| (damage(state), state.fighter(ATTACKER).action()));
        beam.truncate(if is_first { usize::MAX } else { BEAM_WIDTH });
        assert!(
            beam.iter().all(|state| state.frame() < MAX_COMBO_FRAMES),
            "a combo lasts for {MAX_COMBO_FRAMES} frames"
        );
    }
    worst
}

fn face_off(attacker: &str, victim: &str, has_wall: bool) -> Dojo {
    let dojo = Dojo::flat().stock().fighter(attacker, [0.0; 3]).fighter_with(
        victim,
        [1.2, 0.0, 0.0],
        "facing: (-1, 0)",
    );
    if has_wall { dojo.block([1.6, 0.0, -9.0], [3.0, 30.0, 9.0]) } else { dojo }
}

#[test]
fn no_true_combo_takes_over_45_percent_of_anyones_health() {
    let content = Content::stock();
    for attacker in content.fighter_names() {
        // The tumbler is the lightest and frailest fighter, and the warden the heaviest.
        for (victim, has_wall) in
            [("tumbler", false), ("tumbler", true), ("warden", false), ("warden", true)]
        {
            let worst = worst_combo(&face_off(attacker, victim, has_wall));
            let health = content.fighter(victim).unwrap().health;
            println!(
                "{attacker} takes {worst} of {victim}'s {health}{}",
                if has_wall { " at a wall" } else { "" }
            );
            assert!(
                worst > 10 && worst * 100 <= health * 45,
                "{attacker} takes {worst} of {victim}'s {health}"
            );
        }
    }
}

#[test]
fn the_search_finds_a_combo_that_is_too_long() {
    let lasting = face_off("ranger", "tumbler", true).edit(|rules| {
        rules.roster[0].fighter.moves[0].hits[0].hit.stun = 60;
        rules.tuning.repeats = None;
    });
    assert!(worst_combo(&lasting) > 42);
}
