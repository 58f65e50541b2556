//! Decides everyone's input for each frame of training, and remembers the frames for undoing.
//!
//! Invariant: the last frame of the history has the snapshot's state. The match reaches that same
//! state once it has played the frame whose inputs it asked for.

use std::collections::VecDeque;

use coyote_core::{FRAMES_PER_SECOND, Input, Inputs, Seat, State};

use super::Dummy;
use super::meter::MeterState;
use super::snapshot::Snapshot;
use crate::{LabError, Overlay, VerdictFeed};

const HISTORY_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;
const LONGEST_RECORDING: usize = 60 * FRAMES_PER_SECOND as usize;

/// Everything that is shown about one frame.
pub(super) struct FrameInfo {
    pub overlay: Overlay,
    pub feed: VerdictFeed,
    pub meter: MeterState,
}

pub(super) struct FrameDriver {
    snapshot: Snapshot,
    player: Seat,
    /// The latest frames, oldest first. There is always at least one.
    history: VecDeque<FrameInfo>,
    /// The inputs of the frames that were undone, the earliest last.
    undone: Vec<Inputs>,
    /// Whether the next frame repeats an undone one.
    redoing: bool,
    /// What the other seats did in the match that was taken over, from its frame 0.
    script: Vec<Inputs>,
    dummy: Dummy,
    /// The seat that is being recorded, and how many inputs the snapshot had when the recording
    /// began.
    recording: Option<(Seat, usize)>,
    /// The recording that [`Dummy::Playback`] repeats.
    dummy_inputs: Vec<Input>,
    /// The frame on which playback began.
    playback_start: u32,
}

impl FrameInfo {
    fn first(snapshot: &Snapshot, player: Seat) -> Self {
        let overlay = Overlay::still(&snapshot.simulation, &snapshot.state);
        Self {
            overlay,
            feed: VerdictFeed::default(),
            meter: MeterState::new(snapshot.simulation.setup(), player),
        }
    }
}

impl FrameDriver {
    pub fn new(snapshot: Snapshot, player: Seat, script: Vec<Inputs>) -> Self {
        Self {
            history: [FrameInfo::first(&snapshot, player)].into(),
            snapshot,
            player,
            undone: Vec::new(),
            redoing: false,
            script,
            dummy: Dummy::default(),
            recording: None,
            dummy_inputs: Vec::new(),
            playback_start: 0,
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn player(&self) -> Seat {
        self.player
    }

    /// The seat that the player's input goes to.
    pub fn driven(&self) -> Seat {
        self.recording.map_or(self.player, |(seat, _)| seat)
    }

    pub fn now(&self) -> &FrameInfo {
        self.history.back().expect("the history is never empty")
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = &FrameInfo> + Clone {
        self.history.iter()
    }

    /// Returns the input of `seat`. The match asks for each seat in turn, and the first call of a
    /// frame decides all of its inputs.
    pub fn input(
        &mut self,
        seat: Seat,
        state: &State,
        player: &mut impl FnMut(Seat, &State) -> Input,
    ) -> Input {
        if state.frame() == self.snapshot.state.frame() {
            let repeated = if std::mem::take(&mut self.redoing) { self.undone.pop() } else { None };
            let inputs = repeated.unwrap_or_else(|| {
                self.undone.clear();
                self.decide(player(self.driven(), state))
            });
            self.play(inputs);
        }
        self.snapshot.inputs.last().map_or_else(Input::default, |inputs| inputs[seat.index()])
    }

    fn decide(&self, given: Input) -> Inputs {
        let Snapshot { simulation, state, .. } = &self.snapshot;
        let scripted = self.script.get(state.frame() as usize);
        let mut known = scripted.copied().unwrap_or_default();
        known[self.player.index()] = Input::default();
        known[self.driven().index()] = given;
        let mut inputs = known;
        if scripted.is_none() && self.recording.is_none() {
            let played = state.frame().checked_sub(self.playback_start);
            let played_back =
                played.and_then(|played| (played as usize).checked_rem(self.dummy_inputs.len()));
            let played_back = played_back.map(|index| self.dummy_inputs[index]).unwrap_or_default();
            for seat in simulation.setup().seats().filter(|seat| *seat != self.player) {
                inputs[seat.index()] =
                    self.dummy.input(simulation, state, seat, &known, played_back);
            }
        }
        inputs
    }

    fn play(&mut self, inputs: Inputs) {
        let Snapshot { simulation, state, .. } = &self.snapshot;
        let overlay = Overlay::new(simulation, state, &inputs);
        let mut feed = self.now().feed.clone();
        let mut meter = self.now().meter;
        feed.follow(&overlay);
        meter.follow(simulation.setup(), state, &overlay);
        self.snapshot.state = overlay.state;
        self.snapshot.inputs.push(inputs);
        if self.history.len() > HISTORY_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back(FrameInfo { overlay, feed, meter });
        if self
            .recording
            .is_some_and(|(_, first)| self.snapshot.inputs.len() >= first + LONGEST_RECORDING)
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
        self.undone.extend(self.snapshot.inputs.pop());
        self.snapshot.state = self.now().overlay.state;
        if let Some((_, first)) = &mut self.recording {
            *first = self.snapshot.inputs.len().min(*first);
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

    pub fn go_to(&mut self, snapshot: Snapshot) {
        self.stop_recording();
        self.history = [FrameInfo::first(&snapshot, self.player)].into();
        self.undone.clear();
        self.playback_start = snapshot.state.frame();
        self.snapshot = snapshot;
    }

    pub fn dummy(&self) -> Dummy {
        self.dummy
    }

    pub fn set_dummy(&mut self, dummy: Dummy) {
        self.dummy = dummy;
        self.playback_start = self.snapshot.state.frame();
        self.undone.clear();
    }

    pub fn is_following(&self) -> bool {
        (self.snapshot.state.frame() as usize) < self.script.len()
    }

    pub fn stop_following(&mut self) {
        self.script.clear();
        self.undone.clear();
    }

    pub fn start_recording(&mut self) -> Result<(), LabError> {
        let seat = self.snapshot.simulation.setup().seats().find(|seat| *seat != self.player);
        let seat = seat.ok_or_else(|| {
            LabError::Invalid("there is no dummy to record; add a fighter".to_owned())
        })?;
        self.recording = Some((seat, self.snapshot.inputs.len()));
        self.undone.clear();
        Ok(())
    }

    pub fn stop_recording(&mut self) {
        let Some((seat, first)) = self.recording.take() else { return };
        if first < self.snapshot.inputs.len() {
            self.dummy_inputs =
                self.snapshot.inputs[first..].iter().map(|inputs| inputs[seat.index()]).collect();
            self.set_dummy(Dummy::Playback);
            self.stop_following();
        }
    }

    pub fn has_recording(&self) -> bool {
        !self.dummy_inputs.is_empty()
    }
}
