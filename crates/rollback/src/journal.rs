//! The one handler of GGRS's requests, and its record of the frames that are not yet final.
//!
//! Invariant: every advance overwrites its frame's record. GGRS does not resimulate a frame that it
//! predicted correctly, so a frame's last record is the true one.

use std::collections::VecDeque;

use coyote_core::{Event, Events, Input, Inputs, MAX_FIGHTERS, Seat, State};
use coyote_mechanics::Vec3;
use ggrs::{GgrsRequest, PredictRepeatLast};

use crate::cues::Cues;
use crate::{Peer, Simulation};

#[derive(Debug)]
pub(crate) struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = State;
    type Address = Peer;
}

/// One simulated frame.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Its number, counted from 0.
    pub number: u32,
    /// What everyone pressed.
    pub inputs: Inputs,
    /// The state after it.
    pub state: State,
    /// What happened in it.
    pub events: Vec<Event>,
    /// The frame that the latest rollback through it went back to, if there was one.
    pub resimulated_from: Option<u32>,
}

/// Changes the state after a frame, to show that a desync would be noticed.
type Tamper = Box<dyn FnMut(u32, &mut State) + Send + Sync>;

pub(crate) struct Journal {
    pub simulation: Simulation,
    pub state: State,
    /// The state a frame earlier, on the same timeline.
    pub previous: State,
    /// The number of the frame that follows `state`. It is kept apart from `state.frame()`, which
    /// a desync could corrupt.
    pub next: u32,
    /// The frame that GGRS calls 0.
    pub origin: u32,
    /// The last final state, and the number of the frame that follows it.
    last_final: (State, u32),
    pub rollbacks: u32,
    pub cues: Cues,
    /// How far the latest rollbacks have moved each fighter.
    pub corrections: [Vec3; MAX_FIGHTERS],
    pub tamper: Option<Tamper>,
    events: Events,
    /// Frames that are not yet final, oldest first.
    pub not_final: VecDeque<Frame>,
}

impl Journal {
    pub fn new(simulation: Simulation, state: State) -> Self {
        Self {
            simulation,
            state,
            previous: state,
            next: state.frame(),
            origin: state.frame(),
            last_final: (state, state.frame()),
            rollbacks: 0,
            cues: Cues::default(),
            corrections: Default::default(),
            tamper: None,
            events: Events::default(),
            not_final: VecDeque::new(),
        }
    }

    /// Goes back to the last final frame, where GGRS is about to start counting.
    pub fn rewind(&mut self) {
        let predicted = self.positions();
        self.load(self.last_final.0, self.last_final.1);
        self.note_corrections(predicted);
        self.previous = self.state;
        self.origin = self.next;
    }

    fn load(&mut self, state: State, next: u32) {
        self.state = state;
        self.next = next;
        self.not_final.retain(|frame| frame.number < next);
        self.cues.roll_back_to(next);
    }

    pub fn run(&mut self, requests: Vec<GgrsRequest<Config>>) {
        let (newest, predicted) = (self.next, self.positions());
        let mut loaded = None;
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state), Some(self.state.checksum().0.into()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.load(
                        cell.load().expect("every save holds a state"),
                        self.origin + frame.unsigned_abs(),
                    );
                    self.rollbacks += 1;
                    loaded = Some(self.next);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let inputs = std::array::from_fn(|seat| {
                        inputs.get(seat).map(|given| given.0).unwrap_or_default()
                    });
                    self.advance(inputs, loaded.filter(|_| self.next < newest));
                    if self.next == newest {
                        self.note_corrections(predicted);
                    }
                }
            }
        }
        self.cues.retract_stale(self.next);
    }

    /// Hands over the oldest frame, if it is one of the first `settled`.
    pub fn finalize_frame(&mut self, settled: u32) -> Option<Frame> {
        let frame = self.not_final.pop_front_if(|frame| frame.number < settled)?;
        self.last_final = (frame.state, frame.number + 1);
        self.cues.finalize_frame(frame.number, &frame.events);
        Some(frame)
    }

    fn positions(&self) -> [Vec3; MAX_FIGHTERS] {
        Seat::ALL.map(|seat| self.state.fighter(seat).position())
    }

    fn note_corrections(&mut self, predicted: [Vec3; MAX_FIGHTERS]) {
        let corrected = self.positions();
        for (seat, total) in self.corrections.iter_mut().enumerate() {
            // Capped, since a caller that draws nothing never takes the corrections.
            *total = (*total + corrected[seat] - predicted[seat])
                .at_most(coyote_mechanics::Fx::int(100));
        }
    }

    pub fn advance(&mut self, inputs: Inputs, resimulated_from: Option<u32>) {
        let number = self.next;
        self.next += 1;
        self.previous = self.state;
        self.simulation.step(&mut self.state, &inputs, &mut self.events);
        if let Some(tamper) = &mut self.tamper {
            tamper(number, &mut self.state);
        }
        let events = self.events.as_slice().to_vec();
        self.cues.predict(number, &events);
        self.not_final.push_back(Frame {
            number,
            inputs,
            state: self.state,
            events,
            resimulated_from,
        });
    }
}
