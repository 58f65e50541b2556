//! Every frame of a run, and the questions that tests ask of it.

use std::ops::Range;

use coyote_core::view::View;
use coyote_core::{Event, Events, FighterState, Hit, Inputs, Outcome, Reason, Seat, State};
use coyote_mechanics::{Fx, JumpKind, Vec3};
use coyote_rollback::Simulation;

/// Line `f` holds the state after frame `f`.
pub struct Trace {
    /// The match that was played.
    pub simulation: Simulation,
    lines: Vec<(State, Vec<Event>)>,
}

fn metres(vector: Vec3) -> [f64; 3] {
    <[Fx; 3]>::from(vector).map(Fx::to_num)
}

impl Trace {
    /// Plays `frames` frames straight through.
    pub fn record(
        simulation: &Simulation,
        frames: u32,
        mut events: Events,
        mut inputs: impl FnMut(u32) -> Inputs,
    ) -> Self {
        let mut state = simulation.first_state();
        let step = |frame| {
            simulation.step(&mut state, &inputs(frame), &mut events);
            (state, events.as_slice().to_vec())
        };
        Self { simulation: simulation.clone(), lines: (0..frames).map(step).collect() }
    }

    /// The numbers of its frames.
    pub fn frames(&self) -> Range<u32> {
        0..self.lines.len() as u32
    }

    /// The state after `frame`.
    pub fn state(&self, frame: u32) -> &State {
        &self.lines[frame as usize].0
    }

    /// A fighter after `frame`.
    pub fn fighter(&self, frame: u32, seat: usize) -> &FighterState {
        self.state(frame).fighter(Seat::ALL[seat])
    }

    /// A fighter at the end.
    pub fn last(&self, seat: usize) -> &FighterState {
        self.fighter(self.frames().end - 1, seat)
    }

    /// Where a fighter is after `frame`.
    pub fn pos(&self, frame: u32, seat: usize) -> [f64; 3] {
        metres(self.fighter(frame, seat).position())
    }

    /// Where a fighter ends.
    pub fn end(&self, seat: usize) -> [f64; 3] {
        metres(self.last(seat).position())
    }

    /// A fighter's velocity after `frame`.
    pub fn vel(&self, frame: u32, seat: usize) -> [f64; 3] {
        metres(self.fighter(frame, seat).velocity())
    }

    /// The greatest height that seat 0 reaches.
    pub fn apex(&self) -> f64 {
        self.frames().map(|frame| self.pos(frame, 0)[1]).fold(f64::MIN, f64::max)
    }

    /// The frames after which seat 0 is in the air.
    pub fn airborne(&self) -> Vec<u32> {
        self.frames().filter(|frame| !self.fighter(*frame, 0).is_grounded()).collect()
    }

    /// What `pick` finds among the events, each with its frame.
    pub fn find<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Vec<(u32, T)> {
        let events = self
            .frames()
            .flat_map(|frame| self.lines[frame as usize].1.iter().map(move |event| (frame, event)));
        events.filter_map(|(frame, event)| Some((frame, pick(event)?))).collect()
    }

    /// The frames with an event that `fits`.
    pub fn when(&self, fits: impl Fn(&Event) -> bool) -> Vec<u32> {
        self.find(|event| fits(event).then_some(())).into_iter().map(|(frame, ())| frame).collect()
    }

    /// The picture after `frame`.
    pub fn view(&self, frame: u32) -> View {
        self.simulation.view(self.state(frame))
    }

    /// Everyone's jumps.
    pub fn jumps(&self) -> Vec<(u32, JumpKind)> {
        self.find(|event| if let Event::Jump { how, .. } = event { Some(*how) } else { None })
    }

    /// The frames on which `seat` starts a move or a dodge.
    pub fn starts(&self, seat: usize) -> Vec<u32> {
        let starts = self.find(|event| match event {
            Event::Attack { actor, .. } | Event::Dodge { actor, .. } => {
                (actor.index() == seat).then_some(())
            }
            _ => None,
        });
        starts.into_iter().map(|(frame, ())| frame).collect()
    }

    /// Every contact that passed its gate.
    pub fn contacts(&self) -> Vec<(u32, Hit)> {
        self.find(|event| if let Event::Hit(hit) = event { Some(*hit) } else { None })
    }

    /// The outcomes of those.
    pub fn outcomes(&self) -> Vec<Outcome> {
        self.contacts().iter().map(|(_, hit)| hit.outcome).collect()
    }

    /// The seats that were hurt, once for each hit.
    pub fn victims(&self) -> Vec<usize> {
        self.contacts()
            .iter()
            .filter(|(_, hit)| hit.outcome == Outcome::Hit)
            .map(|(_, hit)| hit.target.index())
            .collect()
    }

    /// The frames on which `seat` was hurt.
    pub fn hits_on(&self, seat: usize) -> Vec<u32> {
        let hurt =
            |(_, hit): &(u32, Hit)| hit.outcome == Outcome::Hit && hit.target.index() == seat;
        self.contacts().into_iter().filter(hurt).map(|(frame, _)| frame).collect()
    }

    /// The name of each move that `seat` starts, with its frame.
    pub fn moves(&self, seat: usize) -> Vec<(u32, &str)> {
        let fighter = self.simulation.setup().fighter(Seat::ALL[seat]);
        self.find(|event| match *event {
            Event::Attack { actor, move_id, .. } if actor.index() == seat => {
                Some(fighter[move_id].name.as_str())
            }
            _ => None,
        })
    }

    /// Whether some verdict reads as `text`.
    pub fn says(&self, text: &str) -> bool {
        self.reasons().iter().any(|reason| reason.to_string() == text)
    }

    /// Every verdict.
    pub fn reasons(&self) -> Vec<Reason> {
        let reasons =
            self.find(
                |event| if let Event::Miss { reason, .. } = event { Some(*reason) } else { None },
            );
        reasons.into_iter().map(|(_, reason)| reason).collect()
    }
}
