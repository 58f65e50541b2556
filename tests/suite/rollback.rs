//! The point of the project: forgiving jumps and gated hits come out the same after a rollback.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering};

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::Button::{Dodge, Heavy, Jump, Special};
use coyote_core::view::ObjectId;
use coyote_core::{Colliders, Event, Events, Inputs, Seat, State};
use coyote_lab::{Bots, Lineup, Script};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, JumpKind, Overlap, Touch, Vec3};
use coyote_physics::AvianColliders;
use coyote_rollback::{
    CueChange, Frame, INPUT_DELAY, Match, MatchError, MatchId, Owner, PeerId, Simulation,
};
use coyote_tests::Dojo;

/// Two real peers. The sender plays seat 0, and its packets reach the receiver only when let.
struct Pair {
    sender: Match,
    receiver: Match,
    script: Script,
    /// Packets on their way, each with the newest frame that it has an input for.
    held: VecDeque<(u32, Vec<u8>)>,
}

impl Pair {
    fn new(dojo: &Dojo) -> Self {
        let (simulation, script) = dojo.prepare();
        let peer =
            |owners: [Owner; 2]| Match::online(simulation.clone(), &owners, MatchId(1)).unwrap();
        let (sender, receiver) = (
            peer([Owner::Local, Owner::Remote(PeerId(1))]),
            peer([Owner::Remote(PeerId(0)), Owner::Local]),
        );
        Self { sender, receiver, script, held: VecDeque::new() }
    }

    /// Plays until the receiver has simulated `frame`, knowing the sender's inputs up to `known`.
    fn play_to(&mut self, frame: u32, known: u32) -> Result<(), MatchError> {
        let delay = u32::from(INPUT_DELAY);
        let scripted = |seat, state: &State| self.script.input(seat, state.frame() + delay);
        for _ in 0..frame + 100 {
            self.sender.tick(scripted)?;
            let newest = self.sender.state().frame().checked_sub(1).map_or(0, |last| last + delay);
            self.held
                .extend(self.sender.take_packets().into_iter().map(|(_, packet)| (newest, packet)));
            while let Some((_, packet)) = self.held.pop_front_if(|(newest, _)| *newest <= known) {
                assert!(self.receiver.receive(PeerId(0), &packet));
            }
            self.receiver.tick(scripted)?;
            self.receiver
                .take_packets()
                .iter()
                .for_each(|(_, packet)| assert!(self.sender.receive(PeerId(1), packet)));
            if self.receiver.state().frame() > frame {
                return Ok(());
            }
        }
        panic!("the receiver stalled before frame {frame}");
    }

    /// Lets everything through, and gives the receiver's final frames, which must be the sender's
    /// too.
    fn finish(&mut self, frame: u32) -> Vec<Frame> {
        self.play_to(frame + 12, u32::MAX).unwrap();
        let [sent, received] = [&mut self.sender, &mut self.receiver]
            .map(|game| game.take_final_frames()[..=frame as usize].to_vec());
        assert!(
            sent.iter()
                .zip(&received)
                .all(|(sent, received)| sent.state == received.state
                    && sent.events == received.events)
        );
        received
    }

    fn sender_as_received(&self) -> &coyote_core::FighterState {
        self.receiver.state().fighter(Seat::ALL[0])
    }

    /// The events that the receiver has started cues for, and how many cues it has retracted.
    fn cues(&mut self) -> (Vec<Event>, usize) {
        let changes = self.receiver.take_cues();
        let started: Vec<_> = changes
            .iter()
            .filter_map(
                |change| if let CueChange::Start(cue) = change { Some(cue.event) } else { None },
            )
            .collect();
        let retracted = changes.len() - started.len();
        (started, retracted)
    }
}

fn frames_with(frames: &[Frame], is_wanted: impl Fn(&Event) -> bool) -> Vec<u32> {
    frames
        .iter()
        .flat_map(|frame| {
            frame.events.iter().filter(|event| is_wanted(event)).map(|_| frame.number)
        })
        .collect()
}

fn is_hit(event: &Event) -> bool {
    matches!(event, Event::Hit(_))
}

#[test]
fn a_jump_pressed_just_before_landing_survives_two_rollbacks() {
    let fall = Dojo::flat().fighter("duelist", [0.0, 3.0, 0.0]).foe([9.0, 0.0, 0.0]);
    let landed = fall.run(60).airborne().len() as u32;
    let (press, steer) = (landed - 5, landed - 2);
    let mut pair = Pair::new(&fall.hold(0, press..=99, Jump).steer(0, steer..=99, [0.0, 1.0]));

    pair.play_to(landed + 2, press - 1).unwrap();
    assert!(
        pair.sender_as_received().is_grounded(),
        "the receiver should not know of the press yet"
    );
    pair.play_to(landed + 3, steer - 1).unwrap();
    assert!(
        pair.sender_as_received().velocity().y > Fx::ZERO,
        "the first rollback should bring the jump"
    );

    let frames = pair.finish(landed + 10);
    assert_eq!(
        frames_with(&frames, |event| matches!(event, Event::Jump { how: JumpKind::Buffered, .. })),
        [landed + 1]
    );
    assert_eq!(
        [press, landed + 1].map(|frame| frames[frame as usize].resimulated_from),
        [Some(press), Some(steer)]
    );
    assert_eq!(pair.cues().0.iter().filter(|event| matches!(event, Event::Jump { .. })).count(), 1);
}

#[test]
fn a_rollback_reports_once_how_far_it_moved_a_fighter_and_its_shot() {
    let shot_is_flying = |pair: &Pair| {
        let (state, setup) = (pair.receiver.state(), pair.receiver.simulation().setup());
        state.objects(setup).find(|(id, _)| matches!(id, ObjectId::Shot(..)))
    };
    // The receiver learns late that the ranger drifted aside as it fired, in a jump.
    let duel = Dojo::duel("ranger", 12.0);
    let dojo = duel.hold(0, 10..=99, Special).hold(0, 2..=99, Jump).steer(0, 19..=99, [0.0, 1.0]);
    let (mut pair, mut frame) = (Pair::new(&dojo), 18);
    while shot_is_flying(&pair).is_none() {
        frame += 1;
        pair.play_to(frame, 18).unwrap();
    }
    let (shot, predicted) = shot_is_flying(&pair).unwrap();
    pair.receiver.take_corrections();
    pair.play_to(frame + 1, u32::MAX).unwrap();
    let setup = pair.receiver.simulation().setup().clone();
    let (_, corrected) =
        pair.receiver.previous_state().objects(&setup).find(|(id, _)| *id == shot).unwrap();
    let corrections = pair.receiver.take_corrections();
    assert_ne!(corrected, predicted);
    assert_eq!(corrections[0].0, ObjectId::Fighter(Seat::ALL[0]));
    assert_eq!(corrections[1..], [(shot, corrected - predicted)]);
    assert_eq!(pair.receiver.take_corrections(), []);
}

#[test]
fn a_rollback_into_the_middle_of_a_spin_lands_each_hit_once() {
    let spin = Dojo::duel("duelist", 1.5).tap(0, 5, Special);
    let second_hit = spin.run(80).hits_on(1)[1];
    let steer = second_hit - 1;
    let spin = spin.steer(0, steer..=99, [0.0, 0.3]);
    let (straight, mut pair) = (spin.run(80), Pair::new(&spin));

    pair.play_to(steer + 9, steer - 1).unwrap();
    let frames = pair.finish(79);
    assert_eq!(frames[second_hit as usize].resimulated_from, Some(steer));
    assert_eq!((frames_with(&frames, is_hit), straight.hits_on(1).len()), (straight.hits_on(1), 5));
    assert_eq!(frames[79].state, *straight.state(79));
    assert_eq!(pair.cues().0.iter().filter(|event| is_hit(event)).count(), 5);
}

/// Seat 1 swings from frame 20 on, and is predicted to hit seat 0 on frame 22 as it walks in.
fn walk_into_a_blow(damage: u16) -> Dojo {
    Dojo::duel("duelist", 3.95)
        .steer(0, 2..=99, [1.0, 0.0])
        .jab(1, 6, &format!("damage: {damage}, stun: 9"))
        .tap(1, 18, Heavy)
}

#[test]
fn a_hit_that_a_rollback_moves_by_a_frame_is_cued_once() {
    let hesitant = walk_into_a_blow(10).steer(0, 18..=19, [-0.5, 0.0]);
    let (predicted, real) = (walk_into_a_blow(10).run(40).hits_on(0), hesitant.run(40).hits_on(0));
    assert_eq!(real, [predicted[0] + 1]);
    let mut pair = Pair::new(&hesitant);
    pair.play_to(26, 17).unwrap();
    assert_eq!(pair.sender_as_received().health(), 90);
    assert_eq!(frames_with(&pair.finish(40), is_hit), real);
    let (started, retracted) = pair.cues();
    assert_eq!((started.iter().filter(|event| is_hit(event)).count(), retracted), (1, 0));
}

#[test]
fn a_knockout_that_a_rollback_removes_is_never_cued() {
    let is_knockout = |event: &Event| matches!(event, Event::Out { .. });
    for (dodge, knockouts) in [(18, 0), (90, 1)] {
        let mut pair = Pair::new(&walk_into_a_blow(100).tap(0, dodge, Dodge));
        pair.play_to(26, 17).unwrap();
        let predicted = pair.cues().0;
        assert!(
            pair.sender_as_received().health() == 0
                && predicted.iter().any(is_hit)
                && !predicted.iter().any(is_knockout)
        );
        pair.finish(40);
        let (started, retracted) = pair.cues();
        assert_eq!(
            (started.iter().filter(|event| is_knockout(event)).count(), retracted),
            (knockouts, 1 - knockouts)
        );
    }
}

#[test]
fn steps_with_wrong_inputs_leave_nothing_behind() {
    let (content, mut rng) = (Content::stock(), fastrand::Rng::with_seed(3));
    let simulation = Lineup::new(4, 3).simulation(&content).unwrap();
    let (mut bots, mut events) = (Bots::new(&simulation, Level::Hard, 3), Events::default());
    let fresh = Simulation::new(simulation.setup().clone());
    let (mut straight, mut rolled) = (fresh.first_state(), simulation.first_state());
    for _ in 0..900 {
        let (saved, inputs) = (rolled, Seat::ALL.map(|seat| bots.input(seat, &straight)));
        for _ in 0..6 {
            simulation.step(
                &mut rolled,
                &bytemuck::cast::<_, Inputs>([(); 12].map(|()| rng.u8(..))),
                &mut events,
            );
        }
        rolled = saved;
        simulation.step(&mut rolled, &inputs, &mut events);
        fresh.step(&mut straight, &inputs, &mut events);
        assert_eq!(rolled.checksum(), straight.checksum());
    }
    assert!(Seat::ALL.iter().any(|seat| straight.fighter(*seat).health() < 80));
}

#[test]
fn ggrs_notices_when_a_peer_goes_astray() {
    let mut pair = Pair::new(&Dojo::duel("duelist", 5.0));
    pair.sender
        .tamper_with(|frame, state| bytemuck::bytes_of_mut(state)[9] ^= u8::from(frame == 25));
    let Err(MatchError::Desync(desync)) = pair.play_to(80, u32::MAX) else {
        panic!("nobody noticed")
    };
    assert!((25..35).contains(&desync.frame), "{desync}");
}

/// Colliders with state that no snapshot holds: after a while, their floor is gone.
struct Crumbling(AvianColliders, AtomicU32);

impl Colliders for Crumbling {}

impl Collision for Crumbling {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.0.cast(shape, travel).filter(|_| self.1.fetch_add(1, Ordering::Relaxed) < 200)
    }

    fn depth(&self, _: &Capsule) -> Option<Overlap> {
        None
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.0.ray(from, to)
    }
}

#[test]
fn a_synctest_notices_state_that_is_not_rolled_back() {
    let setup = Dojo::duel("duelist", 5.0).prepare().0.setup().clone();
    let colliders = Crumbling(AvianColliders::new(&setup.rules().arena), AtomicU32::new(0));
    let mut game = Match::synctest(Simulation::with_colliders(setup, colliders), 7).unwrap();
    let failure = (0..60).find_map(|_| game.tick(|_, _| coyote_core::Input::default()).err());
    assert!(matches!(failure, Some(MatchError::Desync(_))), "{failure:?}");
}

#[test]
fn a_match_can_move_to_another_thread_and_be_a_bevy_resource() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut game = shareable(Match::local(Dojo::duel("duelist", 5.0).prepare().0).unwrap());
    let player =
        std::thread::spawn(move || game.tick(|_, _| coyote_core::Input::default()).map(|_| game));
    assert_eq!(player.join().unwrap().unwrap().state().frame(), 1);
}

#[test]
fn a_difference_in_any_byte_is_pinned_to_its_field() {
    let state = Dojo::duel("duelist", 5.0).prepare().0.first_state();
    let mut next = 0;
    for field in State::fields() {
        assert_eq!(
            std::mem::replace(&mut next, field.bytes().end),
            field.bytes().start,
            "{field} leaves a gap"
        );
        let mut other = state;
        bytemuck::bytes_of_mut(&mut other)[field.bytes().end - 1] ^= 0x80;
        assert_ne!(other.checksum(), state.checksum());
        assert_eq!(state.first_difference(&other), Some(field));
    }
    assert!(next == size_of::<State>() && next <= 4096);
}

#[test]
fn damaged_and_stale_packets_never_panic_a_peer() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut pair = Pair::new(&Dojo::duel("duelist", 1.5).tap(0, 5, Special));
    pair.play_to(20, 12).unwrap();
    let honest: Vec<_> = pair.held.iter().map(|(_, packet)| packet.clone()).collect();
    assert!(!pair.receiver.receive(PeerId(3), &honest[0]), "a stranger's packet");
    assert!(
        !pair.receiver.receive(PeerId(0), &[&[2], &honest[0][1..]].concat()),
        "another match's packet"
    );
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut packet = honest[rng.usize(..honest.len())].clone();
        let at = rng.usize(..packet.len());
        match rng.u8(0..3) {
            0 => packet.truncate(at),
            1 => packet[at] = rng.u8(..),
            _ => packet.insert(at, rng.u8(..)),
        }
        accepted += usize::from(pair.receiver.receive(PeerId(0), &packet));
        // A packet that is damaged but well formed can be believed, so a desync is allowed here.
        let _ = pair.receiver.tick(|_, _| coyote_core::Input::default());
        pair.receiver.take_packets();
    }
    assert!((100..19_000).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_step_does_not_allocate() {
    let content = Content::stock();
    for seed in [0, 3, 6] {
        let simulation = Lineup::new(4, seed).simulation(&content).unwrap();
        let (mut state, mut events, mut bots) = (
            simulation.first_state(),
            Events::default(),
            Bots::new(&simulation, Level::Hard, seed),
        );
        for frame in 0..4000 {
            let inputs = Seat::ALL.map(|seat| bots.input(seat, &state));
            let allocations =
                allocation_counter::measure(|| simulation.step(&mut state, &inputs, &mut events));
            assert_eq!(allocations.count_total, 0, "seed {seed}, frame {frame}");
        }
        assert!(state.round() > 1);
    }
}
