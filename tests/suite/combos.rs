//! A search for the stock fighters' longest true combos.

use coyote_content::Content;
use coyote_core::Button::{Grab, Heavy, Jump, Light, Special};
use coyote_core::{Action, Button, Event, Events, Input, Seat, State};
use coyote_mechanics::Fx;
use coyote_rollback::Simulation;
use coyote_tests::Dojo;

const ATTACKER: Seat = Seat::ALL[0];
const VICTIM: Seat = Seat::ALL[1];
const BEAM: usize = 6;
/// No combo may hold anyone for this long.
const LONGEST: u32 = 480;

/// Runs at the victim for `delay` frames, perhaps jumping, and then presses until a move starts.
#[derive(Clone, Copy)]
struct Link {
    delay: u32,
    jumps: bool,
    button: Button,
    is_away: bool,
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
        presses.map(|(button, is_away)| Link { delay, jumps, button, is_away })
    })
}

/// The state just after the link's first hit, or where the victim got free, and whether it is still
/// caught.
fn follow(simulation: &Simulation, mut state: State, link: Link) -> (State, bool) {
    let (mut events, mut has_started, data) =
        (Events::default(), false, simulation.setup().fighter(VICTIM));
    for age in 0..LONGEST {
        let (me, victim) = (state.fighter(ATTACKER), state.fighter(VICTIM));
        if victim.health() < data.health && victim.is_free_next_frame(data)
            || victim.action() == Action::Out
            || age > 90 && victim.action().is_free()
        {
            return (state, false);
        }
        let toward = (victim.position() - me.position()).flat().direction().unwrap_or(me.facing());
        let presses = age >= link.delay && !has_started;
        let mut input = Input::default().with_stick(if presses && link.is_away {
            -toward * Fx::ratio(1, 10)
        } else {
            toward
        });
        for (button, is_due) in [(Jump, link.jumps && age < link.delay), (link.button, presses)] {
            input = if is_due && age % 2 == 0 { input.with(button) } else { input };
        }
        simulation.step(
            &mut state,
            &[input, Input::default(), Input::default(), Input::default()],
            &mut events,
        );
        has_started |= events.as_slice().iter().any(|event| matches!(event, Event::Attack { .. }));
        if has_started
            && events
                .as_slice()
                .iter()
                .any(|event| matches!(event, Event::Hit(hit) if hit.damage > 0))
        {
            return (state, true);
        }
    }
    panic!("the victim was held for {LONGEST} frames without being hurt");
}

/// The most damage that the search finds, with the victim's back to a wall or not.
fn worst_combo(dojo: &Dojo) -> u16 {
    let simulation = dojo.prepare().0;
    let damage =
        |state: &State| simulation.setup().fighter(VICTIM).health - state.fighter(VICTIM).health();
    let (mut beam, mut worst) = (vec![simulation.first_state()], 0);
    while !beam.is_empty() {
        let is_first = beam[0].frame() == 0;
        let results: Vec<_> = beam
            .iter()
            .flat_map(|state| links().map(|link| follow(&simulation, *state, link)))
            .collect();
        worst = results.iter().map(|(state, _)| damage(state)).fold(worst, u16::max);
        beam = results
            .into_iter()
            .filter(|(_, is_caught)| *is_caught)
            .map(|(state, _)| state)
            .collect();
        beam.sort_by_key(|state| {
            (std::cmp::Reverse(damage(state)), format!("{:?}", state.fighter(ATTACKER).action()))
        });
        beam.dedup_by_key(|state| (damage(state), state.fighter(ATTACKER).action()));
        beam.truncate(if is_first { usize::MAX } else { BEAM });
        assert!(
            beam.iter().all(|state| state.frame() < LONGEST),
            "a combo lasts for {LONGEST} frames"
        );
    }
    worst
}

fn staged(attacker: &str, victim: &str, has_wall: bool) -> Dojo {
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
        // The lightest and frailest, and the heaviest.
        for (victim, has_wall) in
            [("tumbler", false), ("tumbler", true), ("warden", false), ("warden", true)]
        {
            let (worst, health) = (
                worst_combo(&staged(attacker, victim, has_wall)),
                content.fighter(victim).unwrap().health,
            );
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
    let lasting = staged("ranger", "tumbler", true).edit(|rules| {
        (rules.roster[0].fighter.moves[0].hits[0].hit.stun, rules.tuning.repeats) = (60, None);
    });
    assert!(worst_combo(&lasting) > 42);
}
