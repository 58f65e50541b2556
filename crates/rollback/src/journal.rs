//! Steps the state for a rollback session, and keeps what happened in each frame until it is final.
//!
//! Invariant: every step overwrites its frame's record. A frame that was predicted correctly is not
//! played again, so a frame's last record is the true one.

use std::collections::VecDeque;

use coyote_core::{Checksum, Event, Events, Input, Inputs, Phase, State, StepCache};
use coyote_session::Game;

use crate::corrections::Corrections;
use crate::cues::Cues;
use crate::{Desync, Simulation, Summary};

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

/// A desync, with all that is needed to make it happen again.
#[derive(Clone, Debug)]
pub struct DesyncReport {
    /// The frame and the field.
    pub desync: Desync,
    /// Every frame's inputs, up to and including that frame.
    pub inputs: Vec<Inputs>,
    /// This machine's state after it, and another's. Neither is fit to be stepped.
    pub states: [State; 2],
}

/// Changes the state after a frame, to show that a desync would be noticed.
pub(crate) type Tamper = Box<dyn FnMut(u32, &mut State) + Send + Sync>;

/// This game, as a [`Game`].
pub struct Journal {
    pub(crate) simulation: Simulation,
    pub(crate) frame_limit: Option<u32>,
    pub(crate) tamper: Option<Tamper>,
    /// Whether every other rollback does without the cache, so that a synctest compares the two.
    pub(crate) checks_cache: bool,
    pub(crate) summary: Summary,
    pub(crate) final_frames: Vec<Frame>,
    pub(crate) cues: Cues,
    pub(crate) corrections: Corrections,
    /// The number of the frame that is played next. It is kept apart from `State::frame`, which a
    /// desync could corrupt.
    pub(crate) next: u32,
    /// The highest that `next` has been.
    newest: u32,
    rolled_back_to: u32,
    rollbacks: u32,
    has_ended: bool,
    events: Events,
    cache: Box<StepCache>,
    /// The events and the `resimulated_from` of each frame that is not final, oldest first.
    not_final: VecDeque<(Vec<Event>, Option<u32>)>,
}

impl Journal {
    /// A match that lasts exactly `frames` frames, if that is given, and otherwise until a side has
    /// won.
    pub fn new(simulation: Simulation, frames: Option<u32>) -> Self {
        let mut journal = Self {
            frame_limit: frames,
            tamper: None,
            checks_cache: false,
            summary: Summary::default(),
            final_frames: Vec::new(),
            cues: Cues::default(),
            corrections: Corrections::default(),
            next: 0,
            newest: 0,
            rolled_back_to: 0,
            rollbacks: 0,
            has_ended: false,
            events: Events::default(),
            cache: Box::default(),
            not_final: VecDeque::new(),
            simulation,
        };
        journal.restart_from(&journal.simulation.first_state());
        journal
    }

    /// The match's rules and solids.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Forgets every frame, and goes on from `state`.
    pub(crate) fn restart_from(&mut self, state: &State) {
        self.next = state.frame();
        self.newest = self.next;
        self.summary =
            Summary { frames: self.next, checksum: state.checksum(), ..Summary::default() };
        self.rollbacks = 0;
        self.has_ended = false;
        self.final_frames.clear();
        self.not_final.clear();
        self.cues.retract_all();
    }
}

fn all_seats(given: &[Input]) -> Inputs {
    std::array::from_fn(|seat| given.get(seat).copied().unwrap_or_default())
}

impl Game for Journal {
    type State = State;
    type Input = Input;

    fn start(&self, _: usize) -> State {
        self.simulation.first_state()
    }

    fn step(&mut self, state: &mut State, inputs: &[Input]) {
        let number = self.next;
        self.next += 1;
        let is_plain = self.checks_cache && self.rollbacks.is_multiple_of(2);
        let cache = (!is_plain).then_some(&mut *self.cache);
        self.simulation.step_cached(state, &all_seats(inputs), &mut self.events, cache);
        if let Some(tamper) = &mut self.tamper {
            tamper(number, state);
        }
        if !self.has_ended {
            let resimulated_from = (number < self.newest).then_some(self.rolled_back_to);
            self.not_final.push_back((self.events.as_slice().to_vec(), resimulated_from));
            self.cues.predict(number, self.events.as_slice());
        }
        if self.next >= self.newest {
            self.corrections.follow(state, self.simulation.setup(), self.next == self.newest);
            self.newest = self.next;
        }
    }

    fn is_over(&self, _: &State) -> bool {
        self.has_ended
    }

    fn on_final(&mut self, frame: coyote_session::Frame<'_, Self>) {
        let (events, resimulated_from) = self.not_final.pop_front().unwrap_or_default();
        let checksum = Checksum(frame.checksum);
        let (number, inputs, state) = (frame.number, all_seats(frame.inputs), *frame.state);
        let frame = Frame { number, inputs, state, events, resimulated_from };
        self.cues.finalize_frame(number, &frame.events);
        self.summary.count(&frame, checksum);
        self.summary.rollbacks = self.rollbacks;
        let is_won = matches!(state.phase(), Phase::MatchOver(_));
        self.has_ended = self.frame_limit.map_or(is_won, |last| self.summary.frames >= last);
        self.final_frames.push(frame);
    }

    fn on_rollback(&mut self, frame: u32) {
        let Some(kept) = frame.checked_sub(self.summary.frames) else {
            return self.restart_from(&self.simulation.first_state());
        };
        self.not_final.truncate(kept as usize);
        self.cues.roll_back_to(frame);
        self.next = frame;
        self.rolled_back_to = frame;
        self.rollbacks += 1;
    }

    fn checksum(state: &State) -> u64 {
        state.checksum().0
    }

    fn difference(ours: &State, theirs: &State) -> Option<String> {
        ours.first_difference(theirs).map(|field| field.to_string())
    }
}

impl From<coyote_session::DesyncReport<Journal>> for DesyncReport {
    fn from(report: coyote_session::DesyncReport<Journal>) -> Self {
        let inputs = report.inputs.iter().map(|inputs| all_seats(inputs)).collect();
        Self { desync: report.desync, inputs, states: report.states }
    }
}
