//! A short brawl for each mechanic, whose rules and inputs never change.
//!
//! `goldens/base.json` uses no optional mechanic. Each entry of `goldens/features.json` replaces a
//! few of its values, by their paths. A new mechanic gets an entry there.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use coyote_content::{Content, Ruleset};
use coyote_core::Button::{Dodge, Grab, Guard, Heavy, Jump, Light, Special};
use coyote_core::{Action, Button, Event, Events, Input, Inputs, Outcome, Seat, State};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;
use serde_json::{Value, json};

use coyote_lab::Scenario;

const BASE: &str = include_str!("../../goldens/base.json");
const FEATURES: &str = include_str!("../../goldens/features.json");
/// The features that take too long to show in `FEATURE_FRAMES`.
const SLOW: [&str; 5] = ["items", "lives", "hill", "credit", "tour"];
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

static EDITS: LazyLock<Value> = LazyLock::new(|| parsed(FEATURES));

struct Script {
    simulation: Simulation,
    frames: u32,
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).expect("a script stays readable")
}

impl Script {
    /// The script of a feature, or with none, that of what every match uses.
    fn of(feature: Option<&str>) -> Self {
        let mut rules = parsed(BASE);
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

    /// Plays the script, and returns its inputs, and each event with the number of frames played.
    fn play(&self) -> (Vec<Inputs>, Vec<(u32, Event)>) {
        let mut state = self.simulation.first_state();
        let mut events = Events::default();
        let mut all_inputs = Vec::new();
        let mut all_events = Vec::new();
        for _ in 0..self.frames {
            let inputs = Seat::ALL.map(|seat| input(&state, seat));
            self.simulation.step(&mut state, &inputs, &mut events);
            all_inputs.push(inputs);
            all_events.extend(events.as_slice().iter().map(|event| (state.frame(), *event)));
        }
        (all_inputs, all_events)
    }
}

fn features() -> impl Iterator<Item = &'static str> {
    EDITS.as_object().unwrap().keys().map(String::as_str)
}

/// Each script's name, and its text as an exported scenario.
pub(super) fn exported() -> impl Iterator<Item = (String, String)> {
    [None].into_iter().chain(features().map(Some)).map(|feature| {
        let script = Script::of(feature);
        let text = Scenario::export(&script.simulation, &script.play().0).unwrap();
        (feature.unwrap_or("base").to_owned(), text)
    })
}

fn input(state: &State, seat: Seat) -> Input {
    let number = seat.index() as u32;
    // Each seat keeps a time of its own, so that every turn meets every other.
    let time = state.frame() + 37 * number + state.frame() / 120 * number * 5;
    let foe = state.fighter(Seat::ALL[(seat.index() + 1) % Seat::ALL.len()]).position();
    let fighter = state.fighter(seat);
    if fighter.action() == Action::Held && time.is_multiple_of(9) {
        return Input::default().with(Grab);
    }
    // Now and then the first seat runs off the edge, and jumps just after it.
    if number == 0 && state.frame() % 450 > 300 {
        let is_past_edge = fighter.position().z > Fx::int(4) && !fighter.is_grounded();
        let flight = Input::default().with_stick(Vec3::Z);
        return if is_past_edge { flight.with(Jump) } else { flight };
    }
    let input = Input::default().with_stick(foe - fighter.position());
    let (button, held) = TURNS[(time / BEAT) as usize % TURNS.len()];
    if time % BEAT < held { input.with(button) } else { input }
}

#[test]
fn the_base_script_has_all_that_any_match_has() {
    let seen = format!("{:?}", Script::of(None).play().1).replace(' ', "");
    let signs = "Buffered Coyote Dodge Land outcome:Hit Guarded Parried Invulnerable GuardBreak \
                 Knockout Bounds round:3";
    for sign in signs.split(' ') {
        assert!(seen.contains(sign), "{sign}");
    }
}

#[test]
fn each_features_script_lands_its_move_and_plays_unlike_every_other() {
    let base = Script::of(None).play().1;
    let mut others =
        vec![base[..base.partition_point(|(frame, _)| *frame <= FEATURE_FRAMES)].to_vec(), base];
    for name in features() {
        let events = Script::of(Some(name)).play().1;
        let lands = |(_, event): &(u32, Event)| matches!(event, Event::Hit(hit) if hit.move_id.index() == 1 && hit.outcome == Outcome::Hit);

        assert!(events.iter().any(lands), "in {name}, the move on trial never lands");
        assert!(!others.contains(&events), "{name} changes nothing");
        others.push(events);
    }
}

#[test]
fn the_scripts_reach_each_outcome_of_their_features() {
    for (name, signs) in [
        ("grab", "Grabbed GrabBreak"),
        ("armour", "Armoured"),
        ("counter", "Countered"),
        ("invulnerable", "Invulnerable"),
        ("route", "Crushed"),
        ("crumble", "Crumble"),
        ("spring", "Spring"),
        ("hazard", "hazard:0 hazard:1"),
        ("items", "ItemComing Pickup ItemLost"),
        ("lives", "Respawn RoundEnd"),
        ("hill", "Respawn HillMove"),
        ("credit", "by:Some by:None"),
    ] {
        let seen = format!("{:?}", Script::of(Some(name)).play().1).replace(' ', "");
        assert!(signs.split(' ').all(|sign| seen.contains(sign)), "{name}");
    }
}

fn gather_keys(value: &Value, keys: &mut BTreeSet<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        keys.extend(key.split('/').map(str::to_owned));
        gather_keys(inner, keys);
    }
    for inner in value.as_array().into_iter().flatten() {
        gather_keys(inner, keys);
    }
}

#[test]
fn every_field_of_the_stock_content_is_set_by_some_script() {
    let (content, mut fields) = (Content::stock(), BTreeSet::new());
    let mut scripted = BTreeSet::from(["roster", "kind", "team", "start"].map(str::to_owned));
    for text in [BASE, FEATURES] {
        gather_keys(&serde_json::from_str(text).unwrap(), &mut scripted);
    }
    for arena in content.arena_names() {
        let mut rules = content.rules(arena, content.fighter_names()).unwrap();
        content.apply_ruleset(&mut rules, &Ruleset::new(None, true));
        gather_keys(&serde_json::to_value(rules).unwrap(), &mut fields);
    }
    assert!(
        fields.len() > 80 && fields.is_subset(&scripted),
        "add a feature for {:?}",
        &fields - &scripted
    );
}
