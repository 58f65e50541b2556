//! A match in progress, in any mode.
//!
//! Invariant: each local seat is asked for its input exactly once a frame, however long that frame
//! stalls, so a tap is neither lost nor doubled.

use std::time::Duration;

use coyote_core::{Input, MAX_FIGHTERS, Phase, Seat, State, Vec3};
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState, SyncTestSession,
};

use crate::journal::{Config, Journal};
use crate::pace::Pace;
use crate::packets::Mailbox;
use crate::{CueChange, Desync, Frame, INPUT_DELAY, MatchId, PREDICTION_WINDOW, Peer, Summary, Venue};

/// The frames between the checksums that peers compare.
const CHECKSUM_INTERVAL: u32 = 10;
/// GGRS can panic when it drops a player, so it must never get to. The transport watches for leavers.
const NEVER: Duration = Duration::from_secs(3600);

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
#[non_exhaustive]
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
#[non_exhaustive]
pub enum MatchError {
    /// Two simulations of the same inputs disagree.
    #[error("{0}")]
    Desync(Desync),
    /// GGRS refused its arguments.
    #[error("the rollback session was refused: {0}")]
    Refused(String),
}

impl From<GgrsError> for MatchError {
    fn from(error: GgrsError) -> Self {
        match error {
            GgrsError::MismatchedChecksum { mismatched_frames, current_frame } => {
                Self::Desync(saved_before(mismatched_frames.into_iter().min().unwrap_or(current_frame)))
            }
            other => Self::Refused(other.to_string()),
        }
    }
}

/// GGRS numbers a save by the frame that follows it, and a desync is named by the one before.
fn saved_before(frame: ggrs::Frame) -> Desync {
    Desync::in_checksum(frame.unsigned_abs().saturating_sub(1))
}

enum Session {
    Peers(Box<P2PSession<Config>>),
    SyncTest(Box<SyncTestSession<Config>>),
}

/// A match and its rollback session.
///
/// ```
/// use coyote_core::{Input, MatchSetup};
/// use coyote_rollback::{Match, MatchError, Venue};
///
/// fn soak(setup: MatchSetup) -> Result<u32, MatchError> {
///     let mut game = Match::synctest(Venue::new(setup), 7)?.ending_at(Some(600));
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
    last_frame: Option<u32>,
    over: bool,
    summary: Summary,
    final_frames: Vec<Frame>,
}

impl Match {
    /// A match in which every seat is played here, with no input delay.
    pub fn local(venue: Venue) -> Result<Self, MatchError> {
        let owners = vec![Owner::Local; venue.setup().seats().count()];
        Self::peers(venue, &owners, MatchId(0), 0)
    }

    /// A match between machines. `owners` has one entry for each seat.
    pub fn online(venue: Venue, owners: &[Owner], id: MatchId) -> Result<Self, MatchError> {
        Self::peers(venue, owners, id, INPUT_DELAY)
    }

    /// A local match that rolls back by `check_distance` frames on every tick, and compares
    /// checksums. The distance must be below [`PREDICTION_WINDOW`].
    pub fn synctest(venue: Venue, check_distance: u8) -> Result<Self, MatchError> {
        let session = builder(&venue)?.with_check_distance(check_distance.into()).start_synctest_session()?;
        let owners = vec![Owner::Local; venue.setup().seats().count()];
        Ok(Self::new(Session::SyncTest(session.into()), venue, Mailbox::new(MatchId(0), [].into_iter()), owners))
    }

    fn peers(venue: Venue, owners: &[Owner], id: MatchId, delay: u8) -> Result<Self, MatchError> {
        let mut builder = builder(&venue)?
            .with_input_delay(delay.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_INTERVAL })
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for (seat, owner) in owners.iter().enumerate() {
            builder = builder.add_player(owner.peer().map_or(PlayerType::Local, PlayerType::Remote), seat)?;
        }
        let mailbox = Mailbox::new(id, owners.iter().filter_map(|owner| owner.peer()));
        let session = builder.start_p2p_session(mailbox.clone())?;
        Ok(Self::new(Session::Peers(session.into()), venue, mailbox, owners.to_vec()))
    }

    fn new(session: Session, venue: Venue, mailbox: Mailbox, owners: Vec<Owner>) -> Self {
        let journal = Journal::new(venue);
        let summary = Summary { checksum: journal.state.checksum(), ..Summary::default() };
        let (pace, final_frames) = Default::default();
        Self {
            session,
            journal,
            mailbox,
            pace,
            owners,
            asked_for: None,
            last_frame: None,
            over: false,
            summary,
            final_frames,
        }
    }

    /// Makes the match last exactly `frames` final frames, if that is given. Otherwise it lasts
    /// until a side has won.
    #[must_use]
    pub fn ending_at(self, frames: Option<u32>) -> Self {
        Self { last_frame: frames, over: frames == Some(0), ..self }
    }

    /// Has `tamper` called with the number of each simulated frame and the state after it. This is
    /// for planting a desync, to see that it is caught.
    pub fn tamper_with(&mut self, tamper: impl FnMut(u32, &mut State) + 'static) {
        self.journal.tamper = Some(Box::new(tamper));
    }

    /// Runs as many ticks as `elapsed` pays for, a little more slowly while ahead of the peers.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), MatchError> {
        self.pace.add(elapsed);
        self.poll();
        while self.pace.take_tick(self.frames_ahead()) {
            self.tick(&mut input)?;
        }
        Ok(())
    }

    /// Runs one tick: any rollback, then one new frame unless a peer is too far behind. `input` is
    /// asked for each local seat, with the latest state.
    pub fn tick(&mut self, mut input: impl FnMut(Seat, &State) -> Input) -> Result<Tick, MatchError> {
        self.poll();
        if self.is_connecting() {
            return Ok(Tick::Connecting);
        }
        let frame = self.journal.state.frame();
        if self.asked_for.replace(frame) != Some(frame) {
            for seat in Seat::ALL.into_iter().zip(&self.owners).filter(|(_, owner)| **owner == Owner::Local) {
                let (handle, input) = (seat.0.index(), input(seat.0, &self.journal.state));
                match &mut self.session {
                    Session::Peers(session) => session.add_local_input(handle, input)?,
                    Session::SyncTest(session) => session.add_local_input(handle, input)?,
                }
            }
        }
        let result = self.run_requests();
        if let Err(MatchError::Desync(desync)) = &result {
            self.summary.record_desync(desync.clone());
        }
        result.map(|()| if self.journal.state.frame() > frame { Tick::Advanced } else { Tick::Stalled })
    }

    fn run_requests(&mut self) -> Result<(), MatchError> {
        let (final_frames, desync) = match &mut self.session {
            Session::Peers(session) => {
                self.journal.run(session.advance_frame()?);
                let desyncs = session.events().filter_map(|event| match event {
                    GgrsEvent::DesyncDetected { frame, .. } => Some(frame),
                    _ => None,
                });
                let desync = desyncs.min().map(saved_before);
                (session.current_frame().min(session.confirmed_frame() + 1), desync)
            }
            Session::SyncTest(session) => {
                self.journal.run(session.advance_frame()?);
                (session.current_frame() - session.check_distance() as i32, None)
            }
        };
        while let Some(frame) = self.journal.close_frame(final_frames.max(0).unsigned_abs()) {
            self.close(frame);
        }
        desync.map_or(Ok(()), |desync| Err(MatchError::Desync(desync)))
    }

    /// Ticks go on after the end, since a slower peer still needs them, but they no longer count.
    fn close(&mut self, frame: Frame) {
        if self.over {
            return;
        }
        self.summary.count(&frame);
        self.summary.rollbacks = self.journal.rollbacks;
        let is_won = matches!(frame.state.phase(), Phase::MatchOver(_));
        self.over = self.last_frame.map_or(is_won, |last| self.summary.frames >= last);
        self.final_frames.push(frame);
    }

    fn poll(&mut self) {
        if let Session::Peers(session) = &mut self.session {
            session.poll_remote_clients();
        }
    }

    fn frames_ahead(&self) -> i32 {
        if let Session::Peers(session) = &self.session { session.frames_ahead() } else { 0 }
    }

    /// Gives the match a packet from `peer`. One that is stale, damaged or dishonest is dropped,
    /// and then the result is false.
    pub fn receive(&mut self, peer: Peer, packet: &[u8]) -> bool {
        self.mailbox.accept(peer, packet, self.journal.state.frame() as i32)
    }

    /// The packets to send. They may be lost, doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(Peer, Vec<u8>)> {
        self.mailbox.take_outgoing()
    }

    /// The frames that have become final since the last call. They are kept until they are taken.
    pub fn take_final_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.final_frames)
    }

    /// What to start and stop showing, since the last call. These too are kept until they are taken.
    pub fn take_cues(&mut self) -> Vec<CueChange> {
        std::mem::take(&mut self.journal.cues.changes)
    }

    /// How far rollbacks have moved each fighter since the last call, so that a client can ease
    /// that away.
    pub fn take_corrections(&mut self) -> [Vec3; MAX_FIGHTERS] {
        std::mem::take(&mut self.journal.corrections)
    }

    /// The setup and the stage.
    pub fn venue(&self) -> &Venue {
        &self.journal.venue
    }

    /// Who plays each seat.
    pub fn owners(&self) -> &[Owner] {
        &self.owners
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
    pub fn share_of_tick(&self) -> f32 {
        self.pace.share_of_tick()
    }

    /// The round trip to the peer in `seat`, once it has been measured.
    pub fn ping(&self, seat: Seat) -> Option<Duration> {
        let Session::Peers(session) = &self.session else { return None };
        self.owners.get(seat.index())?.peer()?;
        Some(Duration::from_millis(session.network_stats(seat.index()).ok()?.ping.try_into().ok()?))
    }

    /// Whether the peers are still shaking hands.
    pub fn is_connecting(&self) -> bool {
        matches!(&self.session, Session::Peers(session) if session.current_state() != SessionState::Running)
    }

    /// Whether the last frame is final.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The figures so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl Owner {
    fn peer(self) -> Option<Peer> {
        match self {
            Self::Local => None,
            Self::Remote(peer) => Some(peer),
        }
    }
}

fn builder(venue: &Venue) -> Result<SessionBuilder<Config>, GgrsError> {
    let builder = SessionBuilder::new().with_max_prediction_window(PREDICTION_WINDOW.into());
    builder.with_num_players(venue.setup().seats().count())
}
