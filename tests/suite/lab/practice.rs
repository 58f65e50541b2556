//! Practice under lag is real rollback.

use std::time::Duration;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::{Events, Input, Seat};
use coyote_lab::{Bots, Ghost, Lineup, LinkFaults, Overlay, Practice};
use coyote_rollback::{INPUT_DELAY, PREDICTION_WINDOW, Simulation};
use coyote_tests::Dojo;

use super::{DUMMY, PLAYER, TICK};

fn faults(ping: u64, loss: f64) -> LinkFaults {
    let mut faults = LinkFaults::default();
    (faults.round_trip, faults.loss) = (Duration::from_millis(ping), loss);
    faults
}

fn simulation(players: usize) -> Simulation {
    Lineup::new(players, 4).simulation(&Content::stock()).unwrap()
}

/// What a bot in the player's seat saw.
#[derive(Default)]
struct Seen {
    deepest: u8,
    ghosts: Vec<Ghost>,
}

/// Plays for a quarter of a minute, and checks every final frame against a straight run.
fn spar(simulation: &Simulation, player: Seat, faults: LinkFaults) -> Seen {
    let mut practice = Practice::new(simulation, player, Level::Hard, faults, 1).unwrap();
    assert!(!practice.game().is_connecting());
    let (mut straight, mut bots, mut seen) =
        (simulation.first_state(), Bots::new(simulation, Level::Hard, 2), Seen::default());
    for _ in 0..900 {
        let shown = *practice.game().state();
        practice.advance(TICK, |seat, state| bots.input(seat, state)).unwrap();
        for frame in practice.game_mut().take_final_frames() {
            simulation.step(&mut straight, &frame.inputs, &mut Events::default());
            assert_eq!(frame.state.checksum(), straight.checksum());
        }
        for ghost in practice.ghosts().iter().filter(|ghost| ghost.frame == shown.frame()) {
            assert_eq!(ghost.predicted, shown.fighter(ghost.seat).position());
            assert_ne!(ghost.predicted, ghost.corrected);
            seen.ghosts.push(*ghost);
        }
        assert!(practice.ghosts().iter().all(|ghost| ghost.frame + 30 >= shown.frame()));
        assert_eq!(Overlay::latest(practice.game()).state, *practice.game().state());
        seen.deepest = seen.deepest.max(practice.rollback_depths().last().unwrap_or_default());
    }
    assert!(
        straight.frame() > 750 && practice.game().summary().hits > 0,
        "{}",
        practice.game().summary()
    );
    assert_eq!(practice.rollback_depths().len(), 240);
    seen
}

#[test]
fn a_longer_ping_rolls_back_deeper_and_leaves_ghosts() {
    let [none, some, much] =
        [0, 150, 300].map(|ping| spar(&simulation(2), PLAYER, faults(ping, 0.0)));
    assert_eq!((none.deepest, none.ghosts.len()), (0, 0));
    // Half of 300 ms is 9 frames, of which the input delay hides some.
    assert!(some.deepest > 0 && much.deepest > some.deepest && much.deepest >= 9 - INPUT_DELAY);
    assert!(much.ghosts.iter().any(|ghost| ghost.seat == DUMMY));
}

#[test]
fn loss_alone_causes_rollbacks_in_any_seat_of_four() {
    let seen = spar(&simulation(4), Seat::ALL[2], faults(0, 0.3));
    assert!((1..=PREDICTION_WINDOW).contains(&seen.deepest), "{}", seen.deepest);
}

#[test]
fn the_link_can_change_during_a_fight_but_not_to_nonsense() {
    let mut practice =
        Practice::new(&simulation(2), PLAYER, Level::Hard, faults(0, 0.0), 1).unwrap();
    let mut deepest_with = |faults| {
        practice.set_faults(faults).unwrap();
        // The last ticks may fall between rounds, when nobody presses anything.
        let deepest = |_| {
            (0..240).for_each(|_| practice.advance(TICK, |_, _| Input::default()).unwrap());
            practice.rollback_depths().max().unwrap()
        };
        (0..2).map(deepest).max().unwrap()
    };
    assert_eq!(deepest_with(faults(0, 0.0)), 0);
    assert!(deepest_with(faults(200, 0.0)) > 0);
    for (bad, cause) in [
        (faults(2001, 0.0), "2000 ms"),
        (faults(0, 1.0), "loss is 1"),
        (faults(0, f64::NAN), "NaN"),
    ] {
        assert!(practice.set_faults(bad).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(practice.faults(), faults(200, 0.0));

    let alone = Dojo::flat().fighter("duelist", [0.0; 3]).prepare().0;
    let error = Practice::new(&alone, PLAYER, Level::Hard, faults(0, 0.0), 1).err().unwrap();
    assert!(error.to_string().contains("nobody to practise against"), "{error}");
}
