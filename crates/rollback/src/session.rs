//! GGRS's kinds of session behind one face. Its frames count from its own start.

use std::time::Duration;

use coyote_core::{Input, Seat};
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState,
    SyncTestSession,
};

use crate::journal::{Config, Journal};
use crate::packets::Mailbox;
use crate::{Owner, PREDICTION_WINDOW};

/// The frames between the checksums that GGRS compares.
const CHECKSUM_INTERVAL: u32 = 10;
/// GGRS can panic when it drops a player, so it must never get to. A mesh watches for leavers.
const NEVER: Duration = Duration::from_secs(3600);

pub(crate) enum Session {
    Peers(Box<P2PSession<Config>>),
    SyncTest(Box<SyncTestSession<Config>>),
    /// Between two sessions.
    Idle,
    /// For a watcher, whose inputs are all known.
    Fed,
}

/// Where a session stands after a tick.
#[derive(Default)]
pub(crate) struct Progress {
    /// How many of its frames no rollback can change.
    pub settled: u32,
    /// The first save whose checksum a peer disputes.
    pub disputed: Option<ggrs::Frame>,
}

impl Session {
    pub fn peers(owners: &[Owner], delay: u8, mailbox: Mailbox) -> Result<Self, GgrsError> {
        let mut builder = builder(owners.len())?
            .with_input_delay(delay.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_INTERVAL })
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for (seat, owner) in owners.iter().enumerate() {
            builder = builder
                .add_player(owner.peer().map_or(PlayerType::Local, PlayerType::Remote), seat)?;
        }
        Ok(Self::Peers(builder.start_p2p_session(mailbox)?.into()))
    }

    pub fn synctest(players: usize, check_distance: u8) -> Result<Self, GgrsError> {
        Ok(Self::SyncTest(
            builder(players)?
                .with_check_distance(check_distance.into())
                .start_synctest_session()?
                .into(),
        ))
    }

    pub fn add_input(&mut self, seat: Seat, input: Input) -> Result<(), GgrsError> {
        match self {
            Self::Peers(session) => session.add_local_input(seat.index(), input),
            Self::SyncTest(session) => session.add_local_input(seat.index(), input),
            Self::Idle | Self::Fed => Ok(()),
        }
    }

    pub fn advance(&mut self, journal: &mut Journal) -> Result<Progress, GgrsError> {
        let (settled, disputed) = match self {
            Self::Peers(session) => {
                journal.run(session.advance_frame()?);
                let disputed = session.events().filter_map(|event| match event {
                    GgrsEvent::DesyncDetected { frame, .. } => Some(frame),
                    _ => None,
                });
                let disputed = disputed.min();
                (session.current_frame().min(session.confirmed_frame() + 1), disputed)
            }
            Self::SyncTest(session) => {
                journal.run(session.advance_frame()?);
                (session.current_frame() - session.check_distance() as i32, None)
            }
            Self::Idle | Self::Fed => (0, None),
        };
        Ok(Progress { settled: settled.max(0).unsigned_abs(), disputed })
    }

    pub fn poll(&mut self) {
        if let Self::Peers(session) = self {
            session.poll_remote_clients();
        }
    }

    pub fn frames_ahead(&self) -> i32 {
        if let Self::Peers(session) = self { session.frames_ahead() } else { 0 }
    }

    pub fn is_running(&self) -> bool {
        match self {
            Self::Peers(session) => session.current_state() == SessionState::Running,
            Self::SyncTest(_) | Self::Fed => true,
            Self::Idle => false,
        }
    }
}

fn builder(players: usize) -> Result<SessionBuilder<Config>, GgrsError> {
    SessionBuilder::new()
        .with_max_prediction_window(PREDICTION_WINDOW.into())
        .with_num_players(players)
}
