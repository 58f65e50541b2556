//! Times the rollbacks of a recorded match: as two peers play them, and as bare steps.

use std::collections::VecDeque;
use std::hint::black_box;

use coyote_core::{Button, Events, Input, Seat, State, StepCache};
use coyote_rollback::{Frame, INPUT_DELAY, Match, MatchId, Owner, PeerId, Simulation};

use super::timed;
use crate::LabError;

/// A rollback goes back this many frames, and then plays one more.
const DEPTH: usize = 8;
/// The two machines.
const TIMED: PeerId = PeerId(0);
const LATE: PeerId = PeerId(1);

/// The median and the 99th percentile.
type Percentiles = [u128; 2];

fn percentiles(mut times: Vec<u128>) -> Percentiles {
    times.sort_unstable();
    [50, 99].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or_default())
}

/// Plays `frames` once for each seat, whose inputs reach the machine of the other seats eight
/// frames late. Times each of that machine's ticks that has a rollback, with the packet before it.
pub fn in_a_match(simulation: &Simulation, frames: &[Frame]) -> Result<Percentiles, LabError> {
    let mut times = Vec::new();
    for seat in simulation.setup().seats() {
        play_with_late_seat(simulation, frames, seat, &mut times)?;
    }
    Ok(percentiles(times))
}

fn play_with_late_seat(
    simulation: &Simulation,
    frames: &[Frame],
    late_seat: Seat,
    times: &mut Vec<u128>,
) -> Result<(), LabError> {
    let peer = |me: PeerId| {
        let machine_of = |seat| if seat == late_seat { LATE } else { TIMED };
        let owner = |machine| if machine == me { Owner::Local } else { Owner::Remote(machine) };
        let owners = Vec::from_iter(simulation.setup().seats().map(machine_of).map(owner));
        Match::online(simulation.clone(), &owners, MatchId(0))
    };
    let (mut ours, mut theirs) = (peer(TIMED)?, peer(LATE)?);
    let recorded = |seat: Seat, state: &State| {
        let frame = frames.get(state.frame() as usize + usize::from(INPUT_DELAY));
        frame.map_or(Input::default(), |frame| frame.inputs[seat.index()])
    };
    let mut on_the_way = VecDeque::new();
    while let Some(next) = frames.get(ours.state().frame() as usize + usize::from(INPUT_DELAY)) {
        for (_, packet) in ours.take_packets() {
            theirs.receive(TIMED, &packet);
        }
        theirs.tick(recorded)?;
        let newest_input = (theirs.state().frame() + u32::from(INPUT_DELAY)).saturating_sub(1);
        on_the_way
            .extend(theirs.take_packets().into_iter().map(|(_, bytes)| (newest_input, bytes)));
        theirs.take_final_frames();
        theirs.take_cues();

        let now = next.number - u32::from(INPUT_DELAY);
        let is_due = |(newest, _): &mut (u32, _)| {
            *newest + DEPTH as u32 <= now || *newest <= u32::from(INPUT_DELAY)
        };
        let packet = on_the_way.pop_front_if(is_due);
        let (rollbacks_before, mut result) = (ours.rollbacks(), Ok(()));
        let time = timed(|| {
            if let Some((_, packet)) = &packet {
                ours.receive(LATE, packet);
            }
            result = ours.tick(recorded).map(drop);
        });
        result?;
        let is_deep = packet.is_some_and(|(newest, _)| newest + DEPTH as u32 == now);
        times.extend((is_deep && ours.rollbacks() > rollbacks_before).then_some(time));
        ours.take_cues();
        for played in ours.take_final_frames() {
            assert!(
                played.state == frames[played.number as usize].state,
                "a rollback must equal a straight run"
            );
        }
    }
    Ok(())
}

/// At every frame, mispredicts one fighter's inputs for eight frames, and times playing them again.
pub fn bare(simulation: &Simulation, frames: &[Frame]) -> Percentiles {
    let (mut events, mut cache) = (Events::default(), StepCache::default());
    let mut saves = [simulation.first_state(); DEPTH + 1];
    let time = |window: &[Frame]| {
        let (saved, later) = (&window[0], &window[1..]);
        let mut state = saved.state;
        for frame in &later[..DEPTH] {
            let mut predicted = frame.inputs;
            let seat = saved.number as usize % 4;
            predicted[seat] =
                saved.inputs[seat].with_stick(-frame.inputs[seat].stick()).with(Button::Jump);
            simulation.step_cached(
                black_box(&mut state),
                &predicted,
                &mut events,
                Some(&mut cache),
            );
        }
        let time = timed(|| {
            state = black_box(saved.state);
            for (frame, save) in later.iter().zip(&mut saves) {
                simulation.step_cached(&mut state, &frame.inputs, &mut events, Some(&mut cache));
                *black_box(save) = state;
            }
            // Only the oldest frame is settled, and so compared.
            black_box(saves[0].checksum());
        });
        assert!(state == later[DEPTH].state, "a rollback must equal a straight run");
        time
    };
    percentiles(frames.windows(DEPTH + 2).map(time).collect())
}
