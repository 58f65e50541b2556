//! No content that passes its checks can make a step, a view or a bot panic or overflow.

use coyote_bot::Level;
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{Button, Event, Events, Input, MatchSetup, Mode, Seat};
use coyote_lab::Bots;
use coyote_rollback::Simulation;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{KINDS, seeds};

/// Every limit that a check has, and values past them all.
const EXTREMES: &[f64] = &[
    0.0, 0.01, 0.1, 0.25, 1.0, 2.0, 3.0, 5.0, 6.0, 8.0, 10.0, 15.0, 20.0, 50.0, 60.0, 180.0, 200.0,
    360.0, 500.0, 600.0, 1000.0, 1440.0, 3600.0, 10_000.0, 32_767.0, 65_535.0,
];

/// The JSON pointer of every number in `value`.
fn numbers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(pointer.to_owned()),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| numbers(item, &format!("{pointer}/{index}"), found)),
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, field)| numbers(field, &format!("{pointer}/{name}"), found)),
        _ => {}
    }
}

/// Stock rules with as many numbers at their limits as the checks allow.
fn extreme_setup(content: &Content, rng: &mut Rng) -> MatchSetup {
    let arena = rng.choice(content.arena_names()).unwrap();
    let mut rules =
        content.rules(arena, [(); 3].map(|()| KINDS[rng.usize(..KINDS.len())])).unwrap();
    content.apply_ruleset(&mut rules, &Ruleset::new(rng.choice(Mode::ALL).copied(), rng.bool()));
    (rules.options.kind, rules.options.countdown_frames) = (MatchKind::Endless, 1);
    let (mut value, mut pointers) = (serde_json::to_value(&rules).unwrap(), Vec::new());
    numbers(&value, "", &mut pointers);
    pointers.retain(|pointer| !pointer.starts_with("/options") && !pointer.ends_with("/startup"));
    // An arena has far fewer numbers than three fighters, so it would get too few of the changes.
    let in_arena: Vec<_> =
        pointers.iter().filter(|pointer| pointer.starts_with("/arena/")).cloned().collect();
    pointers.extend(in_arena.iter().cycle().take(pointers.len() / 3).cloned());
    for _ in 0..rng.usize(50..500) {
        let pointer = &pointers[rng.usize(..pointers.len())];
        // The largest that passes, from a random start downward.
        let sign = if rng.u8(0..3) == 0 { -1.0 } else { 1.0 };
        for size in EXTREMES[..=rng.usize(..EXTREMES.len())].iter().rev().step_by(2) {
            let number =
                if size.fract() == 0.0 { json!((size * sign) as i64) } else { json!(size * sign) };
            let old = std::mem::replace(value.pointer_mut(pointer).unwrap(), number);
            if <MatchSetup as serde::Deserialize>::deserialize(&value).is_ok() {
                break;
            }
            *value.pointer_mut(pointer).unwrap() = old;
        }
    }
    serde_json::from_value(value).unwrap()
}

#[test]
fn no_content_that_passes_its_checks_can_make_a_step_panic() {
    let (content, mut contacts) = (Content::stock(), 0);
    for (seed, mut rng) in seeds(50) {
        let simulation = Simulation::new(extreme_setup(&content, &mut rng));
        let (mut state, mut events, mut bots) = (
            simulation.first_state(),
            Events::explaining(),
            Bots::new(&simulation, Level::Hard, seed),
        );
        for _ in 0..1500 {
            let mut inputs = Seat::ALL.map(|seat| bots.input(seat, &state));
            inputs[0] = bytemuck::cast::<_, Input>([rng.u8(..), rng.u8(..), 0])
                .with(Button::ALL[rng.usize(..Button::ALL.len())]);
            simulation.step(&mut state, &inputs, &mut events);
            assert_eq!(simulation.view(&state).fighters.len(), 3);
            contacts +=
                events.as_slice().iter().filter(|event| matches!(event, Event::Hit(_))).count();
        }
    }
    assert!(contacts > 200, "only {contacts} contacts were tried");
}
