//! Seeking in a recorded match, and taking it over.

use coyote_core::{Button, Input};
use coyote_lab::{Dummy, Timeline, Training};

use super::{DUMMY, PLAYER, Recording, idle, play};

#[test]
fn seeking_gives_the_checksums_of_a_straight_run() {
    let Recording { simulation, inputs, states } = Recording::brawl(3000);
    let mut timeline = Timeline::new(simulation, inputs);
    let mut rng = fastrand::Rng::with_seed(0);
    for frame in [61, 0, 59, 60, 1, 1200, 119, 3000, 2999]
        .into_iter()
        .chain((0..200).map(|_| rng.u32(..=3000)))
    {
        assert_eq!(
            timeline.state_at(frame).checksum(),
            states[frame as usize].checksum(),
            "frame {frame}"
        );
        assert_eq!(timeline.overlay_at(frame).state, states[frame as usize]);
    }
    assert_eq!(timeline.state_at(u32::MAX), states[3000]);
}

#[test]
fn a_timeline_is_built_a_little_at_a_time() {
    let Recording { simulation, inputs, .. } = Recording::brawl(250);
    let mut timeline = Timeline::new(simulation, inputs);
    let built = [100; 3].map(|frames| (timeline.build(frames), timeline.built()));
    assert_eq!(built, [(false, 100), (false, 200), (true, 250)]);
}

#[test]
fn a_takeover_that_presses_what_was_recorded_repeats_the_match() {
    let Recording { simulation, inputs, states } = Recording::brawl(900);
    let mut timeline = Timeline::new(simulation.clone(), inputs.clone());
    for (seat, start) in simulation.setup().seats().zip([0, 100, 421, 777]) {
        let mut training = timeline.take_over(start, seat).unwrap();
        play(&mut training, 900 - start, |frame| inputs[(start + frame) as usize][seat.index()]);
        assert_eq!(*training.game().state(), states[900], "seat {seat}");
    }
}

#[test]
fn after_a_takeover_the_others_follow_the_recording_and_then_the_dummy() {
    let Recording { simulation, inputs, states } = Recording::brawl(400);
    let mut training = Timeline::new(simulation, inputs.clone()).take_over(300, DUMMY).unwrap();
    training.set_dummy(Dummy::Guard);
    let held = |training: &Training, seat| training.input_history(seat).next().unwrap().0;
    for recorded in &inputs[300..] {
        assert!(training.is_following());
        play(&mut training, 1, idle);
        assert_eq!(
            [PLAYER, DUMMY].map(|seat| held(&training, seat)),
            [recorded[0], Input::default()]
        );
    }
    assert!(!training.is_following() && *training.game().state() != states[400]);
    play(&mut training, 1, idle);
    assert!(held(&training, PLAYER).holds(Button::Guard));
    training.restore().unwrap();
    assert_eq!((*training.game().state(), training.is_following()), (states[300], true));
}
