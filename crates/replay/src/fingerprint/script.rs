//! A short brawl whose rules and inputs never change.
//!
//! `base.json` uses no feature. Each entry of `features.json` replaces a few of its values, by
//! their paths.

use std::sync::LazyLock;

use coyote_core::Button::{Dodge, Grab, Guard, Heavy, Jump, Light, Special};
use coyote_core::{Action, Button, Event, Events, Input, Seat, State};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;
use serde_json::{Value, json};

use super::features::SLOW;

const BASE_FRAMES: u32 = 1500;
const FEATURE_FRAMES: u32 = 240;
/// What each fighter does in turn, and for how many frames of each beat it holds that.
const TURNS: [(Button, u32); 11] = [
    (Heavy, 2),
    (Heavy, 2),
    (Jump, 1),
    (Light, 2),
    (Guard, 11),
    (Guard, 11),
    (Special, 2),
    (Dodge, 2),
    (Jump, 9),
    (Dodge, 2),
    (Light, 2),
];
const BEAT: u32 = 11;

static EDITS: LazyLock<Value> = LazyLock::new(|| parsed(include_str!("features.json")));

pub(super) struct Script {
    pub simulation: Simulation,
    frames: u32,
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).expect("a script stays readable")
}

impl Script {
    /// The script of a feature, or with none, that of what every match uses.
    pub fn of(feature: Option<&str>) -> Self {
        let mut rules = parsed(include_str!("base.json"));
        for (path, value) in
            feature.iter().flat_map(|name| EDITS[name].as_object().expect("it has a script"))
        {
            let place = path.split('/').fold(&mut rules, |part, key| match key.parse::<usize>() {
                Ok(index) => &mut part[index],
                Err(_) => &mut part[key],
            });
            *place = value.clone();
        }
        let [fighter, teams, health] = ["fighter", "teams", "health"]
            .map(|key| rules.as_object_mut().and_then(|rules| rules.remove(key)));
        let teams = teams.iter().filter_map(Value::as_array).flatten();
        rules["roster"] = teams
            .map(
                |team| json!({"kind": "plain", "fighter": fighter, "team": team, "health": health}),
            )
            .collect();
        let simulation =
            Simulation::new(serde_json::from_value(rules).expect("a script stays playable"));
        Self {
            simulation,
            frames: if feature.is_some_and(|name| !SLOW.contains(&name)) {
                FEATURE_FRAMES
            } else {
                BASE_FRAMES
            },
        }
    }

    /// Plays it, and shows `watch` the outcome of each frame.
    pub fn play(&self, mut watch: impl FnMut(&State, &[Event])) {
        let (mut state, mut events) = (self.simulation.first_state(), Events::default());
        for _ in 0..self.frames {
            let inputs = Seat::ALL.map(|seat| input(&state, seat));
            self.simulation.step(&mut state, &inputs, &mut events);
            watch(&state, events.as_slice());
        }
    }
}

fn input(state: &State, seat: Seat) -> Input {
    let number = seat.index() as u32;
    // Each keeps a time of its own, so that every turn meets every other.
    let time = state.frame() + 37 * number + state.frame() / 120 * number * 5;
    let foe = state.fighter(Seat::ALL[(seat.index() + 1) % Seat::ALL.len()]).position();
    let fighter = state.fighter(seat);
    if fighter.action() == Action::Held && time.is_multiple_of(9) {
        return Input::default().with(Grab);
    }
    // Now and then the first runs off the edge, and jumps just after it.
    if number == 0 && state.frame() % 450 > 300 {
        let is_past_edge = fighter.position().z > Fx::int(4) && !fighter.is_grounded();
        let flight = Input::default().with_stick(Vec3::Z);
        return if is_past_edge { flight.with(Jump) } else { flight };
    }
    let input = Input::default().with_stick(foe - fighter.position());
    let (button, held) = TURNS[(time / BEAT) as usize % TURNS.len()];
    if time % BEAT < held { input.with(button) } else { input }
}
