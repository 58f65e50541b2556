//! A match in progress, in any mode.
//!
//! Invariant: each local seat is asked for its input exactly once a frame, however long that frame
//! stalls, so a tap is neither lost nor doubled.

use std::time::Duration;

use coyote_core::{Input, Inputs, MAX_FIGHTERS, Phase, Seat, State};
use coyote_mechanics::Vec3;
use ggrs::GgrsError;

use crate::journal::Journal;
use crate::pace::Pace;
use crate::packets::Mailbox;
use crate::session::Session;
use crate::{CueChange, Desync, Frame, INPUT_DELAY, MatchId, Peer, Simulation, Summary};

/// Where a seat's inputs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This machine.
    Local,
    /// Another machine.
    Remote(Peer),
}

/// What one tick did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    /// Nothing: the peers are still shaking hands.
    Connecting,
    /// The match moved on by a frame.
    Advanced,
    /// The match is waiting for a peer's inputs.
    Stalled,
}

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    /// Two simulations of the same inputs disagree.
    #[error("{0}")]
    Desync(Desync),
    /// GGRS refused its arguments.
    #[error("the rollback session was refused: {0}")]
    Refused(String),
    /// The other players have gone on without this machine.
    #[error("the others lost touch with this machine, and went on without it")]
    Dropped,
    /// Everyone who could send the match has left it.
    #[error("every player has left the match")]
    Deserted,
    /// Everyone is still there, but their inputs do not arrive.
    #[error("the match stopped making progress")]
    Stuck,
}

fn refused(error: GgrsError) -> MatchError {
    MatchError::Refused(error.to_string())
}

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
pub struct Match {
    session: Session,
    journal: Journal,
    mailbox: Mailbox,
    pace: Pace,
    owners: Vec<Owner>,
    /// The frame for which local inputs were last given. GGRS keeps them until it advances.
    asked_for: Option<u32>,
    /// How many frames are settled: all their inputs are known, so no rollback can change them.
    settled: u32,
    /// Whether a settled frame becomes final only once a mesh has seen the peers agree on it.
    waits_for_agreement: bool,
    frame_limit: Option<u32>,
    over: bool,
    pub(crate) summary: Summary,
    final_frames: Vec<Frame>,
}

impl Match {
    /// A match in which every seat is played here, with no input delay.
    pub fn local(simulation: Simulation) -> Result<Self, MatchError> {
        let owners = vec![Owner::Local; simulation.setup().seats().count()];
        let mut game = Self::idle(simulation);
        game.start(owners, MatchId(0), 0, 0).map(|()| game)
    }

    /// A match between machines that all stay to its end. `owners` has one entry for each seat.
    /// A [`Mesh`](crate::Mesh) also outlives leavers and desyncs.
    pub fn online(
        simulation: Simulation,
        owners: &[Owner],
        id: MatchId,
    ) -> Result<Self, MatchError> {
        let mut game = Self::idle(simulation);
        game.start(owners.to_vec(), id, 0, INPUT_DELAY).map(|()| game)
    }

    /// A local match that rolls back by `check_distance` frames on every tick, and compares
    /// checksums. The distance must be below [`PREDICTION_WINDOW`](crate::PREDICTION_WINDOW).
    pub fn synctest(simulation: Simulation, check_distance: u8) -> Result<Self, MatchError> {
        let owners = vec![Owner::Local; simulation.setup().seats().count()];
        let session = Session::synctest(owners.len(), check_distance).map_err(refused)?;
        Ok(Self { session, owners, ..Self::idle(simulation) })
    }

    /// Makes a match that has not ticked yet go on from `state`, which must come from its
    /// simulation.
    #[must_use]
    pub fn starting_from(mut self, state: State) -> Self {
        self.journal = Journal::new(self.journal.simulation, state);
        self.settled = state.frame();
        self.summary.frames = state.frame();
        self.summary.checksum = state.checksum();
        self
    }

    /// Makes the match last exactly `frames` final frames, if that is given. Otherwise it lasts
    /// until a side has won.
    #[must_use]
    pub fn ending_at(self, frames: Option<u32>) -> Self {
        Self { frame_limit: frames, over: frames == Some(0), ..self }
    }

    /// Has `tamper` called with the number of each simulated frame and the state after it. This is
    /// for planting a desync, to see that it is caught.
    pub fn tamper_with(&mut self, tamper: impl FnMut(u32, &mut State) + Send + Sync + 'static) {
        self.journal.tamper = Some(Box::new(tamper));
    }

    /// Runs as many ticks as `elapsed` pays for, a little more slowly while ahead of the peers.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), MatchError> {
        self.add_time(elapsed);
        while self.take_tick() {
            self.tick(&mut input)?;
        }
        Ok(())
    }

    /// Runs one tick: any rollback, then one new frame unless a peer is too far behind. `input` is
    /// asked for each local seat, with the latest state.
    pub fn tick(
        &mut self,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<Tick, MatchError> {
        self.session.poll();
        self.mailbox.tick();
        if self.is_connecting() {
            return Ok(Tick::Connecting);
        }
        let frame = self.journal.next;
        if self.asked_for != Some(frame) {
            self.asked_for = Some(frame);
            for (seat, _) in
                Seat::ALL.into_iter().zip(&self.owners).filter(|(_, owner)| **owner == Owner::Local)
            {
                self.session.add_input(seat, input(seat, &self.journal.state)).map_err(refused)?;
            }
        }
        let disputed = match self.session.advance(&mut self.journal) {
            Ok(progress) => {
                self.settled = self.journal.origin + progress.settled;
                progress.disputed
            }
            Err(GgrsError::MismatchedChecksum { mismatched_frames, .. }) => {
                mismatched_frames.into_iter().min()
            }
            Err(error) => return Err(refused(error)),
        };
        // Without a mesh, a settled frame is final at once, and GGRS's own checksums report a
        // desync.
        if !self.waits_for_agreement {
            while self.finalize_frame().is_some() {}
            if let Some(save) = disputed {
                // GGRS numbers a save by the frame that follows it, and a desync is named by the
                // one before.
                let desync = Desync::in_checksum(
                    (self.journal.origin + save.unsigned_abs()).saturating_sub(1),
                );
                self.summary.record_desync(desync.clone());
                return Err(MatchError::Desync(desync));
            }
        }
        Ok(if self.journal.next > frame { Tick::Advanced } else { Tick::Stalled })
    }

    /// Gives the match a packet from `peer`. One that is stale, damaged or dishonest is dropped,
    /// and then the result is false.
    pub fn receive(&mut self, peer: Peer, packet: &[u8]) -> bool {
        self.mailbox.accept(peer, packet, self.frames_in_session() as i32)
    }

    /// The packets to send. They may be lost, doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(Peer, Vec<u8>)> {
        self.mailbox.take_outgoing()
    }

    /// The frames that have become final since the last call. They are kept until they are taken.
    pub fn take_final_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.final_frames)
    }

    /// What to start and stop showing, since the last call. These too are kept until they are
    /// taken.
    pub fn take_cues(&mut self) -> Vec<CueChange> {
        std::mem::take(&mut self.journal.cues.changes)
    }

    /// How far rollbacks have moved each fighter since the last call, so that a client can ease
    /// that away.
    pub fn take_corrections(&mut self) -> [Vec3; MAX_FIGHTERS] {
        std::mem::take(&mut self.journal.corrections)
    }

    /// The setup and its colliders.
    pub fn simulation(&self) -> &Simulation {
        &self.journal.simulation
    }

    /// The latest state, which may rest on predicted inputs.
    pub fn state(&self) -> &State {
        &self.journal.state
    }

    /// The state a frame before the latest, after any rollback.
    pub fn previous_state(&self) -> &State {
        &self.journal.previous
    }

    /// How much of the time to the next tick has passed, from 0 to 1, for drawing between ticks.
    pub fn tick_fraction(&self) -> f32 {
        self.pace.tick_fraction()
    }

    /// Whether the peers are still shaking hands.
    pub fn is_connecting(&self) -> bool {
        !self.session.is_running()
    }

    /// How many frames have been played since GGRS last started.
    pub(crate) fn frames_in_session(&self) -> u32 {
        self.journal.next - self.journal.origin
    }

    /// Whether the match has ended: the frame that decides it, or reaches its limit, is final.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The figures so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

/// What a mesh needs in order to end one session and start another in mid-match.
impl Match {
    /// A match whose frames become final only through [`finalize_frame`](Self::finalize_frame).
    pub(crate) fn for_mesh(simulation: Simulation) -> Self {
        Self { waits_for_agreement: true, ..Self::idle(simulation) }
    }

    /// A match at frame 0, with no GGRS session yet.
    fn idle(simulation: Simulation) -> Self {
        let state = simulation.first_state();
        Self {
            session: Session::Idle,
            journal: Journal::new(simulation, state),
            mailbox: Mailbox::new((MatchId(0), 0), [].into_iter()),
            pace: Pace::default(),
            owners: Vec::new(),
            asked_for: None,
            settled: 0,
            waits_for_agreement: false,
            frame_limit: None,
            over: false,
            summary: Summary { checksum: state.checksum(), ..Summary::default() },
            final_frames: Vec::new(),
        }
    }

    /// Starts GGRS afresh after the last final frame, and forgets every later one.
    pub(crate) fn start(
        &mut self,
        owners: Vec<Owner>,
        id: MatchId,
        restart_count: u32,
        delay: u8,
    ) -> Result<(), MatchError> {
        self.mailbox =
            Mailbox::new((id, restart_count), owners.iter().filter_map(|owner| owner.peer()));
        self.session = Session::peers(&owners, delay, self.mailbox.clone()).map_err(refused)?;
        self.journal.rewind();
        self.owners = owners;
        self.asked_for = None;
        self.settled = self.journal.origin;
        Ok(())
    }

    pub(crate) fn stop(&mut self) {
        self.session = Session::Idle;
        self.mailbox = Mailbox::new((MatchId(0), 0), [].into_iter());
    }

    /// Plays a frame whose inputs are already known, with no session.
    pub(crate) fn feed(&mut self, inputs: Inputs) {
        self.journal.advance(inputs, None);
        self.session = Session::Fed;
        self.settled = self.journal.next;
    }

    /// The frames that are settled but not yet final, oldest first.
    pub(crate) fn settled_frames(&self) -> impl Iterator<Item = &Frame> {
        self.journal.not_final.iter().take_while(|frame| frame.number < self.settled)
    }

    /// Makes the oldest settled frame final, and gives its inputs. Frames after the end are
    /// finalized too, since a slower peer needs the ticks to go on, but they no longer count.
    pub(crate) fn finalize_frame(&mut self) -> Option<Inputs> {
        let frame = self.journal.finalize_frame(self.settled)?;
        let inputs = frame.inputs;
        if !self.over {
            self.summary.count(&frame);
            self.summary.rollbacks = self.journal.rollbacks;
            let is_won = matches!(frame.state.phase(), Phase::MatchOver(_));
            self.over = self.frame_limit.map_or(is_won, |last| self.summary.frames >= last);
            self.final_frames.push(frame);
        }
        Some(inputs)
    }

    pub(crate) fn add_time(&mut self, elapsed: Duration) {
        self.pace.add(elapsed);
        self.session.poll();
    }

    pub(crate) fn take_tick(&mut self) -> bool {
        self.pace.take_tick(self.session.frames_ahead())
    }
}

impl Owner {
    pub(crate) fn peer(self) -> Option<Peer> {
        match self {
            Self::Local => None,
            Self::Remote(peer) => Some(peer),
        }
    }
}
