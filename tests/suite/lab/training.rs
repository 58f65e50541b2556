//! Training: its control of time, its meter, its mending and its reloading.

use std::time::Duration;

use coyote_core::Button::{Heavy, Jump, Light, Special};
use coyote_core::{Action, Checksum, Event, Events, Input, Seat};
use coyote_lab::{Dummy, MeterCell, Training};
use coyote_mechanics::Vec3;
use coyote_tests::{Dojo, Trace};

use super::{DUMMY, PLAYER, contacts, idle, perform, play, train};

fn checksum(training: &Training) -> Checksum {
    training.game().state().checksum()
}

fn busy() -> Dojo {
    Dojo::duel("duelist", 1.5)
        .tap(0, 2, Special)
        .steer(0, 70..=110, [1.0, 0.3])
        .hold(0, 90..=99, Jump)
        .tap(0, 95, Light)
}

#[test]
fn stepping_back_and_forward_again_gives_the_checksums_of_a_straight_run() {
    let mut training = train(&busy());
    assert!(contacts(&perform(&mut training, &busy(), 120)).len() > 3);
    let script = busy().prepare().1;
    let straight = Trace::record(training.game().simulation(), 140, Events::default(), |frame| {
        script.inputs(frame)
    });
    for frame in (0..120).rev() {
        assert_eq!(checksum(&training), straight.state(frame).checksum(), "back at {frame}");
        assert!(training.step_back().unwrap());
    }
    assert!(!training.step_back().unwrap());
    for frame in 0..140 {
        training.step_forward(Input::default()).unwrap();
        assert_eq!(checksum(&training), straight.state(frame).checksum(), "forward at {frame}");
    }
}

#[test]
fn another_input_after_stepping_back_replaces_what_was_undone() {
    let mut training = train(&busy());
    perform(&mut training, &busy(), 10);
    (0..9).for_each(|_| assert!(training.step_back().unwrap()));
    training.step_forward(Input::default().with(Jump)).unwrap();
    training.step_forward(Input::default()).unwrap();
    let player = training.game().state().fighter(PLAYER);
    assert_eq!((player.action(), player.is_grounded()), (Action::Free, false));
    let history: Vec<_> = training.input_history(PLAYER).collect();
    assert_eq!(
        history,
        [Input::default(), Input::default().with(Jump), Input::default()].map(|input| (input, 1))
    );
}

#[test]
fn the_history_holds_ten_seconds() {
    let mut training = train(&busy());
    play(&mut training, 700, idle);
    assert_eq!(std::iter::from_fn(|| training.step_back().unwrap().then_some(())).count(), 600);
    assert_eq!(training.input_history(DUMMY).collect::<Vec<_>>(), [(Input::default(), 100)]);
}

#[test]
fn time_passes_at_the_chosen_speed_and_the_player_is_asked_once_a_frame() {
    let frames_in_a_second = |speed, paused| {
        let (mut training, mut asked) = (train(&busy()), 0);
        training.set_speed(speed);
        training.set_paused(paused);
        for _ in 0..20 {
            let count = |_, _: &_| {
                asked += 1;
                Input::default()
            };
            training.advance(Duration::from_millis(50), count).unwrap();
        }
        assert_eq!(training.game().state().frame(), asked);
        asked
    };
    assert_eq!(
        [1.0, 0.25, 9.0, 0.0, f64::NAN].map(|speed| frames_in_a_second(speed, false)),
        [60, 15, 60, 1, 60]
    );
    assert_eq!(frames_in_a_second(1.0, true), 0);
}

#[test]
fn a_saved_position_comes_back_exactly_and_a_reset_goes_to_the_start() {
    let mut training = train(&busy());
    let start = checksum(&training);
    perform(&mut training, &busy(), 25);
    let saved = checksum(&training);
    training.save();
    let ends = [0, 1].map(|_| {
        play(&mut training, 50, idle);
        let end = checksum(&training);
        training.restore().unwrap();
        assert_eq!(checksum(&training), saved);
        end
    });
    assert!(ends[0] == ends[1] && ends[0] != saved);
    training.reset().unwrap();
    assert_eq!(checksum(&training), start);
}

#[test]
fn health_comes_back_a_second_after_the_last_hit_and_never_within_a_combo() {
    let healths = |stun: u32| {
        let dojo = Dojo::duel("duelist", 1.2)
            .jab(0, 1, &format!("damage: 30, stun: {stun}"))
            .tap(0, 0, Heavy);
        let mut training = train(&dojo);
        perform(&mut training, &dojo, 3);
        let hurt = |_: &u32| {
            play(&mut training, 1, idle);
            training.game().state().fighter(DUMMY).health() == 70
        };
        let frames = (0..200).take_while(hurt).count();
        (frames, training.game().state().fighter(DUMMY).health())
    };
    assert_eq!([10, 90].map(healths), [(60, 100), (90, 100)]);
}

#[test]
fn a_fighter_who_falls_or_is_knocked_out_returns_whole() {
    let dojo = Dojo::duel("duelist", 1.2).jab(0, 1, "damage: 500, stun: 5").tap(0, 0, Heavy);
    let dojo = dojo
        .steer(0, 20..=100, [0.0, 1.0])
        .edit(|rules| rules.arena.bounds.max.z = coyote_mechanics::Fx::int(5));
    let mut training = train(&dojo);
    let events = perform(&mut training, &dojo, 200);
    let outs = events.iter().filter_map(|(_, event)| {
        if let Event::Out { actor, .. } = event { Some(*actor) } else { None }
    });
    assert_eq!(outs.collect::<Vec<_>>(), [DUMMY, PLAYER]);
    for (seat, x) in [(PLAYER, -1), (DUMMY, 1)] {
        let fighter = training.game().state().fighter(seat);
        assert_eq!(
            (fighter.action(), fighter.health(), fighter.position().x.round()),
            (Action::Free, 100, x)
        );
    }
}

#[test]
fn the_meter_shows_each_frame_of_an_exchange_and_its_advantage() {
    let dojo =
        Dojo::duel("duelist", 1.2).jab(0, 2, "damage: 7, stun: 9, hitstop: 3").tap(0, 20, Heavy);
    let runs = |cells: &[MeterCell]| {
        cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect::<Vec<_>>()
    };
    let mut training = train(&dojo);
    perform(&mut training, &dojo, 100);
    let meter = training.meter(16);
    use MeterCell::{Active, Free, Hitstop, Recovery, Startup, Stun};
    let attack =
        [(Free, 1), (Startup, 2), (Active, 1), (Hitstop, 3), (Active, 1), (Recovery, 5), (Free, 3)];
    assert_eq!(runs(&meter.player_cells), attack);
    assert_eq!(runs(&meter.foe_cells), [(Free, 3), (Stun, 1), (Hitstop, 3), (Stun, 9)]);
    assert_eq!((meter.foe, meter.advantage), (Some(DUMMY), Some(3)));

    training.reset().unwrap();
    training.set_dummy(Dummy::Guard);
    perform(&mut training, &dojo, 100);
    let meter = training.meter(16);
    assert_eq!(
        (meter.advantage, meter.combo, meter.foe_cells.last()),
        (Some(1), None, Some(&MeterCell::GuardStun))
    );
}

#[test]
fn a_combo_is_escapable_exactly_when_its_victim_had_a_free_frame() {
    // The second jab lands 8 frames after the first.
    let combo = |stun: u32, second: u32| {
        let dojo = Dojo::duel("duelist", 1.2).jab(0, 1, &format!("damage: 10, stun: {stun}"));
        let dojo = dojo.tap(0, 0, Heavy).tap(0, second, Heavy);
        let mut training = train(&dojo);
        perform(&mut training, &dojo, 80);
        let combo = training.meter(0).combo.unwrap();
        (combo.hits, combo.damage, combo.free_frames, combo.is_escapable())
    };
    assert_eq!(combo(8, 8), (2, 19, 0, false));
    assert_eq!(combo(7, 8), (2, 20, 1, true));
    assert_eq!(combo(7, 40), (1, 10, 0, false));
}

#[test]
fn a_verdict_outlasts_its_frame_and_goes_with_a_step_back() {
    let dojo = Dojo::duel("ranger", 25.0).tap(0, 0, Heavy);
    let mut training = train(&dojo);
    perform(&mut training, &dojo, 19);
    assert!(
        training.overlay().verdicts.is_empty()
            && training.verdicts()[0].text.starts_with("longshot: out of range")
    );
    (0..2).for_each(|_| assert!(training.step_back().unwrap()));
    assert_eq!(training.verdicts(), []);
}

#[test]
fn a_reload_changes_the_rules_and_leaves_everyone_where_they_stand() {
    // The move in progress is one that the new rules do not have.
    let old = Dojo::duel("duelist", 3.0)
        .jab(0, 50, "damage: 1, stun: 1")
        .steer(0, 0..=17, [1.0, 0.0])
        .tap(0, 20, Heavy);
    let new = Dojo::duel("duelist", 9.0)
        .edit(|rules| rules.roster[0].fighter.moves[0].hits[0].hit.damage = 33);
    let mut training = train(&old);
    perform(&mut training, &old, 30);
    training.save();
    let places = |training: &Training| {
        [PLAYER, DUMMY].map(|seat| training.game().state().fighter(seat).position())
    };
    let before = places(&training);
    training.reload(&new.prepare().0).unwrap();
    for _ in 0..2 {
        assert_eq!(places(&training), before);
        let hits = contacts(&perform(&mut training, &new.clone().tap(0, 0, Light), 30));
        assert_eq!(hits[0].damage, 33);
        training.restore().unwrap();
    }
    training.reset().unwrap();
    assert_eq!(places(&training)[0], Vec3::ZERO);
}

#[test]
fn a_seat_that_is_empty_is_refused_and_changes_nothing() {
    let (duel, alone) = (busy().prepare().0, Dojo::flat().fighter("duelist", [0.0; 3]).prepare().0);
    let error = Training::new(&duel, Seat::ALL[2]).err().unwrap();
    assert!(error.to_string().contains("no seat 2"), "{error}");
    let mut training = Training::new(&duel, DUMMY).unwrap();
    play(&mut training, 5, idle);
    assert!(training.reload(&alone).is_err());
    assert_eq!(training.game().state().frame(), 5);

    let mut training = Training::new(&alone, PLAYER).unwrap();
    assert!(training.start_recording().unwrap_err().to_string().contains("no dummy"));
    assert_eq!(training.meter(9).foe, None);
}
