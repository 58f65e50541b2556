//! Training: a local match whose time the player controls, against a dummy.
//!
//! Invariant: only `step` changes the state. Going back loads a state that `step` once made, and
//! the inputs that led there are kept with it, so every moment can be exported and played again.

mod driver;
mod dummy;
mod meter;
mod snapshot;

use std::time::Duration;

use coyote_core::{Input, Inputs, Seat, State};
use coyote_rollback::{Match, Simulation};

use driver::FrameDriver;
pub use dummy::Dummy;
pub use meter::{Combo, Meter, MeterCell};
use snapshot::Snapshot;

use crate::{LabError, Overlay, VerdictLine};

const MIN_SPEED: f64 = 0.02;
/// The most time that one call of `advance` makes up for.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// A training session. One call of [`advance`](Self::advance) plays its frames.
///
/// ```
/// use std::time::Duration;
///
/// use coyote_content::Content;
/// use coyote_core::{Input, MatchSetup, Seat};
/// use coyote_lab::{Dummy, Training};
/// use coyote_rollback::Simulation;
///
/// let setup = MatchSetup::new(Content::stock().rules("canyon", ["duelist", "warden"])?)?;
/// let mut training = Training::new(&Simulation::new(setup), Seat::ALL[0])?;
/// training.set_dummy(Dummy::Jump);
/// training.advance(Duration::from_millis(100), |_seat, _state| Input::default())?;
/// training.step_back()?;
/// assert_eq!(training.game().state().frame(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Training {
    game: Match,
    driver: FrameDriver,
    start: Snapshot,
    saved: Option<Snapshot>,
    speed: f64,
    paused: bool,
}

impl Training {
    /// Trains with the fighters and the arena of `simulation`, in
    /// [`MatchKind::Training`](coyote_core::data::MatchKind). The player has the seat `player`, and
    /// the dummy has every other.
    pub fn new(simulation: &Simulation, player: Seat) -> Result<Self, LabError> {
        Self::starting_at(Snapshot::first(simulation)?, player, Vec::new())
    }

    /// Goes on from `state` under the rules of `simulation` as they are, rounds and all.
    ///
    /// `recorded` holds the match's inputs from frame 0, or nothing. The other seats follow it to
    /// its end, and then the dummy has them. Only with it can a moment be exported.
    pub fn take_over(
        simulation: Simulation,
        state: State,
        player: Seat,
        recorded: &[Inputs],
    ) -> Result<Self, LabError> {
        let inputs = recorded.get(..state.frame() as usize).unwrap_or_default().to_vec();
        Self::starting_at(Snapshot { simulation, state, inputs }, player, recorded.to_vec())
    }

    fn starting_at(start: Snapshot, player: Seat, script: Vec<Inputs>) -> Result<Self, LabError> {
        crate::check_seat(&start.simulation, player)?;
        let driver = FrameDriver::new(start.clone(), player, script);
        Ok(Self { game: start.game()?, driver, start, saved: None, speed: 1.0, paused: false })
    }

    /// Plays as many frames as fit in `elapsed` at the present speed, and none while paused.
    /// `input` is asked once a frame, with the seat that the player is driving.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), LabError> {
        if self.paused {
            return Ok(());
        }
        let elapsed = elapsed.min(LONGEST_WAIT).mul_f64(self.speed);
        Ok(self.game.advance(elapsed, |seat, state| self.driver.input(seat, state, &mut input))?)
    }

    /// Pauses, and plays one frame. After [`step_back`](Self::step_back) that is the frame that was
    /// undone, unless `input` asks for something else than it did then.
    pub fn step_forward(&mut self, input: Input) -> Result<(), LabError> {
        self.paused = true;
        self.driver.redo_unless_changed(input);
        self.game.tick(|seat, state| self.driver.input(seat, state, &mut |_, _| input))?;
        Ok(())
    }

    /// Pauses, and undoes one frame. False at the end of the history, which holds ten seconds and
    /// starts afresh at a restore, a reset or a reload.
    pub fn step_back(&mut self) -> Result<bool, LabError> {
        self.paused = true;
        if !self.driver.undo() {
            return Ok(false);
        }
        self.game = self.driver.snapshot().game()?;
        Ok(true)
    }

    /// Stops or restarts time.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Sets the share of full speed, which is kept between 0.02 and 1.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = if speed.is_nan() { 1.0 } else { speed.clamp(MIN_SPEED, 1.0) };
    }

    /// The share of full speed.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Remembers this position, in place of the last one.
    pub fn save(&mut self) {
        self.saved = Some(self.driver.snapshot().clone());
    }

    /// Goes back to the saved position, or to the start if there is none.
    pub fn restore(&mut self) -> Result<(), LabError> {
        self.go_to(self.saved.as_ref().unwrap_or(&self.start).clone())
    }

    /// Goes back to the start: the spawns, or the frame that was taken over.
    pub fn reset(&mut self) -> Result<(), LabError> {
        self.go_to(self.start.clone())
    }

    /// Changes to the fighters, arena and tuning of `simulation`, as [`new`](Self::new) would have
    /// them. Every fighter keeps its place, here and in the saved position, with full health and no
    /// move in progress. After an error, nothing has changed.
    pub fn reload(&mut self, simulation: &Simulation) -> Result<(), LabError> {
        crate::check_seat(simulation, self.player())?;
        let start = Snapshot::first(simulation)?;
        let saved =
            self.saved.as_ref().map(|saved| saved.carried_to(&start.simulation)).transpose()?;
        self.go_to(self.driver.snapshot().carried_to(&start.simulation)?)?;
        self.start = start;
        self.saved = saved;
        self.stop_following();
        Ok(())
    }

    fn go_to(&mut self, snapshot: Snapshot) -> Result<(), LabError> {
        self.game = snapshot.game()?;
        self.driver.go_to(snapshot);
        Ok(())
    }

    /// Sets what the dummy does.
    pub fn set_dummy(&mut self, dummy: Dummy) {
        self.driver.set_dummy(dummy);
    }

    /// What the dummy does.
    pub fn dummy(&self) -> Dummy {
        self.driver.dummy()
    }

    /// Whether the other seats are still following the recorded match that was taken over.
    pub fn is_following(&self) -> bool {
        self.driver.is_following()
    }

    /// Gives the other seats to the dummy now, for good.
    pub fn stop_following(&mut self) {
        self.driver.stop_following();
    }

    /// Has the player's input drive the first other seat, while their own fighter stands still.
    /// It ends by itself after a minute, or at a restore, a reset or a reload.
    pub fn start_recording(&mut self) -> Result<(), LabError> {
        self.driver.start_recording()
    }

    /// Ends the recording and, unless it is empty, sets the dummy to [`Dummy::Playback`] from now
    /// on.
    pub fn stop_recording(&mut self) {
        self.driver.stop_recording();
    }

    /// Whether [`Dummy::Playback`] has anything to play.
    pub fn has_recording(&self) -> bool {
        self.driver.has_recording()
    }

    /// The seat that the player's input goes to: their own, or the dummy's while recording.
    pub fn driven(&self) -> Seat {
        self.driver.driven()
    }

    /// Whether the player is driving the dummy.
    pub fn is_recording(&self) -> bool {
        self.driver.driven() != self.player()
    }

    /// The player's seat.
    pub fn player(&self) -> Seat {
        self.driver.player()
    }

    /// The match. Going back or reloading replaces it, so its cues are numbered afresh.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The match, for taking its cues and final frames. Do not advance it.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    /// The latest frame as the rules saw it.
    pub fn overlay(&self) -> &Overlay {
        &self.driver.now().overlay
    }

    /// The verdicts of the last three seconds, as a [`VerdictFeed`](crate::VerdictFeed) keeps them.
    pub fn verdicts(&self) -> &[VerdictLine] {
        self.driver.now().feed.verdicts()
    }

    /// The frame meter, with at most `frames` cells for each fighter.
    pub fn meter(&self, frames: usize) -> Meter {
        Meter::read(self.driver.history().map(|frame| &frame.meter), frames)
    }

    /// What `seat` has held, latest first, each with the number of frames for which it was held.
    pub fn input_history(&self, seat: Seat) -> impl Iterator<Item = (Input, usize)> {
        let runs =
            self.driver.snapshot().inputs.chunk_by(move |a, b| a[seat.index()] == b[seat.index()]);
        runs.rev().map(move |run| (run[0][seat.index()], run.len()))
    }

    /// A scenario that ends at this moment.
    pub fn export(&self) -> Result<String, LabError> {
        self.driver.snapshot().export()
    }
}
