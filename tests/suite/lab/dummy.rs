//! Each mode of the training dummy.

use coyote_core::Button::{self, Heavy, Jump, Light, Special};
use coyote_core::{Event, Input, Outcome, Seat};
use coyote_lab::Dummy;
use coyote_mechanics::Vec3;
use coyote_tests::Dojo;

use super::{DUMMY, PLAYER, contacts, idle, perform, play, train};

fn against(dummy: Dummy, dojo: &Dojo, frames: u32) -> Vec<(u32, Event)> {
    let mut training = train(dojo);
    training.set_dummy(dummy);
    perform(&mut training, dojo, frames)
}

fn outcomes(dummy: Dummy, dojo: &Dojo) -> Vec<Outcome> {
    contacts(&against(dummy, dojo, 250)).iter().map(|hit| hit.outcome).collect()
}

fn starts(events: &[(u32, Event)], seat: Seat) -> Vec<u32> {
    let is_start = |event: &Event| matches!(event, Event::Attack { actor, .. } | Event::Jump { actor, .. } if *actor == seat);
    events.iter().filter(|(_, event)| is_start(event)).map(|(frame, _)| *frame).collect()
}

#[test]
fn the_standing_dummy_takes_the_hit_and_presses_nothing() {
    let dojo = Dojo::duel("duelist", 1.5).tap(0, 20, Light);
    let mut training = train(&dojo);
    assert_eq!(contacts(&perform(&mut training, &dojo, 90))[0].outcome, Outcome::Hit);
    assert_eq!(training.input_history(DUMMY).collect::<Vec<_>>(), [(Input::default(), 90)]);
}

#[test]
fn the_jumping_dummy_takes_off_on_the_frame_after_each_landing() {
    let events = against(Dummy::Jump, &Dojo::duel("duelist", 5.0), 200);
    let landings = events
        .iter()
        .filter(|(_, event)| matches!(event, Event::Land { .. }))
        .map(|(frame, _)| frame + 1);
    assert_eq!(starts(&events, DUMMY), [0].into_iter().chain(landings).collect::<Vec<_>>());
    assert!(starts(&events, DUMMY).len() > 3);
}

#[test]
fn the_guarding_dummy_turns_to_the_player_and_is_never_worn_down_between_attacks() {
    let from_behind = Dojo::flat().fighter("duelist", [0.0; 3]).fighter("duelist", [1.2, 0.0, 0.0]);
    let dojo = from_behind.shape(
        0,
        1,
        "damage: 30, stun: 9",
        "shape: Sphere(center: (1, 1, 0), radius: 3)",
    );
    let events = against(Dummy::Guard, &dojo.tap(0, 20, Heavy).tap(0, 100, Heavy), 150);
    assert_eq!(
        contacts(&events).iter().map(|hit| hit.outcome).collect::<Vec<_>>(),
        [Outcome::Guarded; 2]
    );
    assert!(!events.iter().any(|(_, event)| matches!(event, Event::GuardBreak { .. })));
}

#[test]
fn the_parrying_dummy_parries_every_stock_ground_attack() {
    for kind in ["duelist", "warden", "ranger"] {
        for button in [Light, Heavy, Special] {
            let outcomes = outcomes(
                Dummy::Parry,
                &Dojo::duel(kind, 1.3).tap(0, 5, button).tap(0, 150, button),
            );
            assert!(outcomes.len() >= 2, "{kind} {button:?}");
            assert!(
                outcomes.iter().all(|outcome| *outcome == Outcome::Parried),
                "{kind} {button:?}: {outcomes:?}"
            );
        }
    }
}

#[test]
fn the_countering_dummy_attacks_once_on_its_first_free_frame() {
    let dojo =
        Dojo::duel("duelist", 1.2).jab(0, 1, "damage: 1, stun: 9, hitstop: 3").tap(0, 20, Heavy);
    for (dummy, guards) in [(Dummy::Counter, false), (Dummy::GuardAndCounter, true)] {
        let held = if guards { dojo.clone().hold(1, 0..=99, Button::Guard) } else { dojo.clone() };
        let mashed = (23..60).step_by(2).fold(held, |dojo, frame| dojo.tap(1, frame, Light));
        let events = against(dummy, &dojo, 100);
        assert_eq!(starts(&events, DUMMY), mashed.run(100).starts(1)[..1], "{dummy:?}");
        assert_eq!(
            contacts(&events)[0].outcome,
            if guards { Outcome::Guarded } else { Outcome::Hit }
        );
    }
}

#[test]
fn the_dummy_plays_back_what_the_player_had_it_do() {
    let mut training = train(&Dojo::duel("duelist", 9.0));
    let routine = |frame| match frame {
        3 => Input::default().with(Light),
        40..=49 => Input::default().with_stick(Vec3::Z).with(Jump),
        _ => Input::default(),
    };
    play(&mut training, 7, idle);
    training.start_recording().unwrap();
    let recorded = play(&mut training, 100, routine);
    assert_eq!((starts(&recorded, DUMMY), starts(&recorded, PLAYER)), (vec![3, 40], vec![]));
    training.stop_recording();
    assert_eq!((training.dummy(), training.is_recording()), (Dummy::Playback, false));

    let played =
        play(&mut training, 230, |frame| if frame == 9 { routine(3) } else { idle(frame) });
    assert_eq!(
        (starts(&played, DUMMY), starts(&played, PLAYER)),
        (vec![3, 40, 103, 140, 203], vec![9])
    );
    training.restore().unwrap();
    assert_eq!(starts(&play(&mut training, 50, idle), DUMMY), [3, 40]);
}

#[test]
fn an_empty_recording_changes_nothing_and_a_long_one_ends_after_a_minute() {
    let mut training = train(&Dojo::duel("duelist", 9.0));
    training.start_recording().unwrap();
    training.stop_recording();
    assert_eq!(training.dummy(), Dummy::Stand);
    training.start_recording().unwrap();
    play(&mut training, 3599, idle);
    assert!(training.is_recording());
    play(&mut training, 1, idle);
    assert_eq!((training.dummy(), training.is_recording()), (Dummy::Playback, false));
}
