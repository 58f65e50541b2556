//! The recipes of `docs/content.md`, as they are written there.

use coyote_core::Button::{Grab, Guard, Heavy, Light, Special};
use coyote_core::Outcome::{Countered, Grabbed, Hit};
use coyote_tests::{Dojo, Trace};

const PAGE: &str = include_str!("../../docs/content.md");

/// `dojo`, with the moves under `heading` for seat 0, whose Heavy starts the first on frame 10.
fn cooked(heading: &str, dojo: Dojo) -> Dojo {
    let section = PAGE
        .split_once(&format!("### {heading}\n"))
        .unwrap_or_else(|| panic!("the page has no {heading:?}"))
        .1;
    let moves = section.split("```").nth(1).unwrap().trim_start_matches("ron");
    assert!(moves.lines().count() < 14, "{heading} is more than a few lines");
    dojo.moves(0, moves).tap(0, 10, Heavy)
}

fn names(trace: &Trace) -> Vec<&str> {
    trace.moves(0).into_iter().map(|(_, name)| name).collect()
}

#[test]
fn the_command_grab_beats_a_guard_and_cannot_be_broken() {
    let trace = cooked("A command grab", Dojo::duel("duelist", 1.3))
        .hold(1, 0..=90, Guard)
        .tap(1, 24, Grab)
        .run(90);
    assert_eq!((trace.outcomes(), trace.last(1).health()), (vec![Grabbed, Hit], 80));
}

#[test]
fn the_charged_shot_is_stronger_if_held() {
    let health = |until| {
        cooked("A charged shot", Dojo::duel("duelist", 7.0))
            .hold(0, 10..=until, Heavy)
            .run(120)
            .last(1)
            .health()
    };
    assert_eq!([10, 38, 39].map(health), [94, 94, 82]);
}

#[test]
fn the_counter_answers_a_hit_and_nothing_else() {
    let dojo = cooked("A counter", Dojo::duel("duelist", 1.5));
    let struck = dojo.clone().tap(1, 12, Light).run(60);
    assert_eq!(
        (struck.outcomes(), struck.victims(), struck.last(0).health()),
        (vec![Countered, Hit], vec![1], 100)
    );
    assert_eq!(names(&dojo.run(60)), ["wait"]);
}

#[test]
fn the_branching_chain_goes_by_button_and_by_outcome() {
    let dojo = || cooked("A branching chain", Dojo::duel("duelist", 1.5));
    assert_eq!(names(&dojo().tap(0, 20, Light).run(70)), ["opener", "slash"]);
    assert_eq!(names(&dojo().tap(0, 20, Special).run(70)), ["opener", "spin"]);
    assert_eq!(
        names(&dojo().hold(1, 0..=70, Guard).tap(0, 20, Light).run(70)),
        ["opener", "retreat"]
    );
}

#[test]
fn the_rising_recovery_gets_back_onto_a_ledge_from_below() {
    let falling = Dojo::default()
        .block([1.0, -4.0, -4.0], [20.0, 0.0, 4.0])
        .fighter("duelist", [0.0, -0.3, 0.0])
        .steer(0, 0..=60, [1.0, 0.0]);
    assert!(!falling.run(90).last(0).is_grounded());
    assert!(cooked("A rising recovery", falling).run(90).last(0).is_grounded());
}

#[test]
fn the_turret_shoots_while_its_owner_does_nothing() {
    let trace = cooked("A turret", Dojo::flat().fighter("duelist", [0.0; 3]).foe([-4.0, 0.0, 5.0]))
        .run(400);
    assert_eq!((names(&trace), trace.hits_on(1).len()), (vec!["turret"], 5));
}

#[test]
fn the_dash_stops_after_five_metres_only_because_of_its_second_motion() {
    let dash = cooked("A dash that stops", Dojo::flat().fighter("duelist", [-10.0, 0.0, 0.0]));
    let distance = |dojo: &Dojo| dojo.run(90).last(0).position().x.to_num::<f64>() + 10.0;
    crate::assert_near(distance(&dash), 5.0, 0.01);
    let sliding = dash.edit(|rules| {
        let moves = &mut rules.roster[0].fighter.moves;
        moves.iter_mut().find(|attack| attack.name == "dash").unwrap().windows.pop();
    });
    crate::assert_near(distance(&sliding), 19.5, 0.1);
}
