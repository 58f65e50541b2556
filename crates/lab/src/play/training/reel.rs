//! Decides everyone's input for each frame of training, and remembers the frames for undoing.
//!
//! Invariant: the last moment of the history has the state of the position, and that is the state
//! of the match once it has played the frame that it asked about.

use std::collections::VecDeque;

use coyote_core::{FRAMES_PER_SECOND, Input, Inputs, Seat, State};

use super::Dummy;
use super::meter::Tally;
use super::position::Position;
use crate::{LabError, Overlay, VerdictFeed};

const HISTORY_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;
const LONGEST_RECORDING: usize = 60 * FRAMES_PER_SECOND as usize;

/// Everything that is shown about one frame.
pub(super) struct Moment {
    pub overlay: Overlay,
    pub feed: VerdictFeed,
    pub tally: Tally,
}

pub(super) struct Reel {
    position: Position,
    player: Seat,
    /// Oldest first, and never empty.
    history: VecDeque<Moment>,
    /// The inputs of the frames that were undone, the earliest last.
    undone: Vec<Inputs>,
    /// Whether the next frame repeats one of those.
    redoing: bool,
    /// What the other seats did in the match that was taken over, from its frame 0.
    script: Vec<Inputs>,
    dummy: Dummy,
    /// The seat that is being recorded, and how many inputs the position had when that began.
    recording: Option<(Seat, usize)>,
    tape: Vec<Input>,
    /// The frame on which playback began.
    tape_start: u32,
}

impl Moment {
    fn first(position: &Position, player: Seat) -> Self {
        let overlay = Overlay::still(&position.simulation, &position.state);
        Self {
            overlay,
            feed: VerdictFeed::default(),
            tally: Tally::new(position.simulation.setup(), player),
        }
    }
}

impl Reel {
    pub fn new(position: Position, player: Seat, script: Vec<Inputs>) -> Self {
        Self {
            history: [Moment::first(&position, player)].into(),
            position,
            player,
            undone: Vec::new(),
            redoing: false,
            script,
            dummy: Dummy::default(),
            recording: None,
            tape: Vec::new(),
            tape_start: 0,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn player(&self) -> Seat {
        self.player
    }

    /// The seat that the player's input goes to.
    pub fn driven(&self) -> Seat {
        self.recording.map_or(self.player, |(seat, _)| seat)
    }

    pub fn now(&self) -> &Moment {
        self.history.back().expect("the history is never empty")
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Moment> + Clone {
        self.history.iter()
    }

    /// Answers the match, which asks about each seat in turn. The first question settles the frame.
    pub fn input(
        &mut self,
        seat: Seat,
        state: &State,
        player: &mut impl FnMut(Seat, &State) -> Input,
    ) -> Input {
        if state.frame() == self.position.state.frame() {
            let repeated = if std::mem::take(&mut self.redoing) { self.undone.pop() } else { None };
            let inputs = repeated.unwrap_or_else(|| {
                self.undone.clear();
                self.decide(player(self.driven(), state))
            });
            self.play(inputs);
        }
        self.position.inputs.last().map_or_else(Input::default, |inputs| inputs[seat.index()])
    }

    fn decide(&self, given: Input) -> Inputs {
        let Position { simulation, state, .. } = &self.position;
        let scripted = self.script.get(state.frame() as usize);
        let mut known = scripted.copied().unwrap_or_default();
        known[self.player.index()] = Input::default();
        known[self.driven().index()] = given;
        let mut inputs = known;
        if scripted.is_none() && self.recording.is_none() {
            let played = state.frame().checked_sub(self.tape_start);
            let taped = played.and_then(|played| (played as usize).checked_rem(self.tape.len()));
            let taped = taped.map(|index| self.tape[index]).unwrap_or_default();
            for seat in simulation.setup().seats().filter(|seat| *seat != self.player) {
                inputs[seat.index()] = self.dummy.input(simulation, state, seat, &known, taped);
            }
        }
        inputs
    }

    fn play(&mut self, inputs: Inputs) {
        let Position { simulation, state, .. } = &self.position;
        let overlay = Overlay::new(simulation, state, &inputs);
        let (mut feed, mut tally) = (self.now().feed.clone(), self.now().tally);
        feed.follow(&overlay);
        tally.follow(simulation.setup(), state, &overlay);
        self.position.state = overlay.state;
        self.position.inputs.push(inputs);
        if self.history.len() > HISTORY_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back(Moment { overlay, feed, tally });
        if self
            .recording
            .is_some_and(|(_, first)| self.position.inputs.len() >= first + LONGEST_RECORDING)
        {
            self.stop_recording();
        }
    }

    /// Takes the last frame back, if the history has it.
    pub fn undo(&mut self) -> bool {
        if self.history.len() < 2 {
            return false;
        }
        self.history.pop_back();
        self.undone.extend(self.position.inputs.pop());
        self.position.state = self.now().overlay.state;
        if let Some((_, first)) = &mut self.recording {
            *first = self.position.inputs.len().min(*first);
        }
        true
    }

    /// Has the next frame repeat the one that was undone, if the player holds nothing or the same.
    pub fn redo_unless_changed(&mut self, given: Input) {
        let seat = self.driven().index();
        self.redoing = self
            .undone
            .last()
            .is_some_and(|undone| given == Input::default() || given == undone[seat]);
    }

    pub fn go_to(&mut self, position: Position) {
        self.stop_recording();
        self.history = [Moment::first(&position, self.player)].into();
        self.undone.clear();
        self.tape_start = position.state.frame();
        self.position = position;
    }

    pub fn dummy(&self) -> Dummy {
        self.dummy
    }

    pub fn set_dummy(&mut self, dummy: Dummy) {
        (self.dummy, self.tape_start) = (dummy, self.position.state.frame());
        self.undone.clear();
    }

    pub fn is_following(&self) -> bool {
        (self.position.state.frame() as usize) < self.script.len()
    }

    pub fn stop_following(&mut self) {
        self.script.clear();
        self.undone.clear();
    }

    pub fn start_recording(&mut self) -> Result<(), LabError> {
        let seat = self.position.simulation.setup().seats().find(|seat| *seat != self.player);
        let seat = seat.ok_or_else(|| {
            LabError::Unfit("there is no dummy to record; add a fighter".to_owned())
        })?;
        self.recording = Some((seat, self.position.inputs.len()));
        self.undone.clear();
        Ok(())
    }

    pub fn stop_recording(&mut self) {
        let Some((seat, first)) = self.recording.take() else { return };
        if first < self.position.inputs.len() {
            self.tape =
                self.position.inputs[first..].iter().map(|inputs| inputs[seat.index()]).collect();
            self.set_dummy(Dummy::Playback);
            self.stop_following();
        }
    }

    pub fn has_tape(&self) -> bool {
        !self.tape.is_empty()
    }
}
