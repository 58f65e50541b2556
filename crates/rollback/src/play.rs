//! A match in progress, in any mode: `coyote-session`'s [`Rollback`] in this game's terms.

use std::time::Duration;

use bytemuck::TransparentWrapper;
use coyote_core::view::ObjectId;
use coyote_core::{Events, Input, Seat, State};
use coyote_mechanics::Vec3;
use coyote_session::Rollback;

use crate::{
    CONFIG, CueChange, Frame, Journal, MatchError, MatchId, Owner, PeerId, Simulation, Summary,
    Tick,
};

/// A match and its rollback session.
///
/// ```
/// use coyote_core::{Input, MatchSetup};
/// use coyote_rollback::{Match, MatchError, Simulation};
///
/// fn soak(setup: MatchSetup) -> Result<u32, MatchError> {
///     let mut game = Match::synctest(Simulation::new(setup), 7)?.ending_at(Some(600));
///     while !game.is_over() {
///         game.tick(|_seat, _state| Input::default())?;
///     }
///     Ok(game.summary().rollbacks)
/// }
/// ```
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Match(Rollback<Journal>);

impl Match {
    /// A match in which every seat is played here, with no input delay.
    pub fn local(simulation: Simulation) -> Result<Self, MatchError> {
        let seats = simulation.setup().seats().count();
        Rollback::local(Journal::new(simulation, None), seats, CONFIG).map(Self)
    }

    /// A match between machines that all stay to its end. `owners` has one entry for each seat.
    pub fn online(
        simulation: Simulation,
        owners: &[Owner],
        id: MatchId,
    ) -> Result<Self, MatchError> {
        Rollback::online(Journal::new(simulation, None), owners, id, CONFIG).map(Self)
    }

    /// A local match that rolls back by `check_distance` frames on every tick, and compares
    /// checksums. The distance must be below [`PREDICTION_WINDOW`](crate::PREDICTION_WINDOW).
    pub fn synctest(simulation: Simulation, check_distance: u8) -> Result<Self, MatchError> {
        let seats = simulation.setup().seats().count();
        let mut journal = Journal::new(simulation, None);
        journal.checks_cache = true;
        Rollback::synctest(journal, seats, check_distance, CONFIG).map(Self)
    }

    /// The match inside a mesh. It must not be advanced, or given packets, through this.
    pub fn of(mesh: &mut coyote_session::Mesh<Journal>) -> &mut Self {
        Self::wrap_mut(mesh.rollback_mut())
    }

    /// Makes a match that has not ticked yet go on from `state`, which must come from its
    /// simulation.
    #[must_use]
    pub fn starting_from(mut self, state: State) -> Self {
        self.0.start_from(state, state.frame());
        self.0.game_mut().restart_from(&state);
        self
    }

    /// Makes the match last exactly `frames` final frames, if that is given. Otherwise it lasts
    /// until a side has won.
    #[must_use]
    pub fn ending_at(mut self, frames: Option<u32>) -> Self {
        self.0.game_mut().frame_limit = frames;
        self
    }

    /// Has `tamper` called with the number of each simulated frame and the state after it. This is
    /// for planting a desync, to see that it is caught.
    pub fn tamper_with(&mut self, tamper: impl FnMut(u32, &mut State) + Send + Sync + 'static) {
        self.0.game_mut().tamper = Some(Box::new(tamper));
    }

    /// Runs as many ticks as `elapsed` pays for, a little faster or slower to keep level with the
    /// peers.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), MatchError> {
        let result = self.0.advance(elapsed, |seat, state| input(Seat::ALL[seat], state));
        result.inspect_err(|error| self.count_desync(error))
    }

    /// Runs one tick: any rollback, then one new frame unless a peer is too far behind. `input` is
    /// asked for each local seat, with the latest state.
    pub fn tick(
        &mut self,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<Tick, MatchError> {
        let result = self.0.tick(|seat, state| input(Seat::ALL[seat], state));
        result.inspect_err(|error| self.count_desync(error))
    }

    /// Gives the match a packet from `peer`. One that is stale, damaged or dishonest is dropped,
    /// and then the result is false.
    pub fn receive(&mut self, peer: PeerId, packet: &[u8]) -> bool {
        self.0.receive(peer, packet)
    }

    /// The packets to send. They may be lost, doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(PeerId, Vec<u8>)> {
        self.0.take_packets()
    }

    /// The frames that have become final since the last call. They are kept until they are taken.
    pub fn take_final_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.0.game_mut().final_frames)
    }

    /// What to start and stop showing, since the last call. These too are kept until they are
    /// taken.
    pub fn take_cues(&mut self) -> Vec<CueChange> {
        let journal = self.0.game_mut();
        journal.cues.retract_stale(journal.next);
        std::mem::take(&mut journal.cues.changes)
    }

    /// How far rollbacks have moved each fighter, shot and item since the last call, so that a
    /// client can ease that away. It leaves out those that have not moved.
    pub fn take_corrections(&mut self) -> Vec<(ObjectId, Vec3)> {
        self.0.game_mut().corrections.take()
    }

    /// The setup and its colliders.
    pub fn simulation(&self) -> &Simulation {
        &self.0.game().simulation
    }

    /// The latest state, which may rest on predicted inputs.
    pub fn state(&self) -> &State {
        self.0.state()
    }

    /// The state a frame before the latest, after any rollback.
    pub fn previous_state(&self) -> &State {
        self.0.previous_state()
    }

    /// A guess at the state after the next tick, for drawing toward it. A seat whose input is not
    /// known yet presses what `held` gives, or else what it pressed last.
    pub fn preview(&self, mut held: impl FnMut(Seat) -> Option<Input>) -> State {
        let mut state = *self.state();
        let inputs = Seat::ALL.map(|seat| {
            let known = self.0.next_input(seat.index()).or_else(|| held(seat));
            known.unwrap_or(state.fighter(seat).input())
        });
        self.simulation().step(&mut state, &inputs, &mut Events::default());
        state
    }

    /// How much of the time to the next tick has passed, from 0 to 1, for drawing between ticks.
    pub fn tick_fraction(&self) -> f32 {
        self.0.tick_fraction()
    }

    /// Whether the match is waiting for some peer to start.
    pub fn is_connecting(&self) -> bool {
        self.0.is_connecting()
    }

    /// Whether the match has ended: the frame that decides it, or reaches its limit, is final.
    pub fn is_over(&self) -> bool {
        self.0.is_over() || self.0.game().frame_limit == Some(0)
    }

    /// How often frames have been played again, final or not.
    pub fn rollbacks(&self) -> u32 {
        self.0.rollbacks()
    }

    /// The figures so far.
    pub fn summary(&self) -> &Summary {
        &self.0.game().summary
    }

    fn count_desync(&mut self, error: &MatchError) {
        if let MatchError::Desync(desync) = error {
            self.0.game_mut().summary.record_desync(desync.clone());
        }
    }
}

/// The figures of a mesh's match, with its desyncs.
impl From<&coyote_session::Mesh<Journal>> for Summary {
    fn from(mesh: &coyote_session::Mesh<Journal>) -> Self {
        let (desyncs, first) = mesh.desyncs();
        Self { desyncs, desync: first.cloned(), ..mesh.rollback().game().summary.clone() }
    }
}
