//! GGRS, which predicts the missing inputs and decides each rollback.
//!
//! GGRS's own protocol takes five round trips to start, runs on the wall clock, and panics on some
//! bad packets. So inputs travel by `exchange`, and GGRS's socket is a `loopback` on which each
//! remote peer is perfect.
//!
//! Invariant: local play, synctest and online play all run the same request handler.

mod loopback;

use std::marker::PhantomData;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use ggrs::{
    GgrsError, GgrsRequest, P2PSession, PlayerType, PredictRepeatLast, SessionBuilder,
    SessionState, SyncTestSession,
};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use loopback::Loopback;

use crate::game::Inputs;
use crate::timeline::Timeline;
use crate::{Config, Desync, Error, Game, Seat};

/// GGRS must never drop a peer. A mesh decides who has left.
const NEVER: Duration = Duration::from_secs(u32::MAX as u64);
/// GGRS keeps 128 inputs for each seat.
const LONGEST_WINDOW: u8 = 64;

struct Types<G>(PhantomData<fn() -> G>);

impl<G: Game> ggrs::Config for Types<G> {
    type Input = Raw<G::Input>;
    type InputPredictor = PredictRepeatLast;
    /// The timeline keeps the states.
    type State = ();
    /// The index of a remote peer.
    type Address = usize;
}

/// A GGRS session whose frame 0 is the timeline's frame `origin`.
pub(crate) struct Engine<G: Game> {
    session: P2PSession<Types<G>>,
    loopback: Loopback,
    origin: u32,
    /// A bit for each seat that its own player holds.
    held: u8,
}

/// A GGRS session that rolls back on every frame, and compares checksums.
pub(crate) struct SyncTest<G: Game>(SyncTestSession<Types<G>>);

impl From<GgrsError> for Error {
    fn from(error: GgrsError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl<G: Game> Engine<G> {
    /// `remotes` has the seats of each remote peer. All other seats are local.
    pub fn new(
        config: &Config,
        seats: usize,
        remotes: &[&[Seat]],
        origin: u32,
        held: u8,
    ) -> Result<Self, Error> {
        let mut builder = builder(config, seats)?
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for seat in 0..seats {
            let remote = remotes.iter().position(|theirs| theirs.contains(&seat));
            builder =
                builder.add_player(remote.map_or(PlayerType::Local, PlayerType::Remote), seat)?;
        }
        let loopback = Loopback::new(seats);
        let mut session = builder.start_p2p_session(loopback.clone())?;
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        loopback.end_handshake();
        Ok(Self { session, loopback, origin, held })
    }

    /// Gives GGRS a remote peer's `inputs` for `frame`, which follow its `earlier` ones.
    pub fn add_remote_inputs(&mut self, remote: usize, frame: u32, earlier: &[u8], inputs: &[u8]) {
        self.loopback.deliver(remote, (frame - self.origin) as i32, earlier, inputs);
    }

    /// Runs any rollback, and then one new frame unless a peer is too far behind.
    pub fn advance(
        &mut self,
        local: impl Iterator<Item = (Seat, G::Input)>,
        timeline: &mut Timeline<G>,
    ) -> Result<(), Error> {
        for (seat, input) in local {
            self.session.add_local_input(seat, Raw(input))?;
        }
        handle(self.session.advance_frame()?, timeline, self.origin, self.held, |_| None);
        self.session.events();
        let settled = self.session.current_frame().min(self.session.confirmed_frame() + 1);
        timeline.settle(self.origin + settled.unsigned_abs());
        Ok(())
    }

    /// Has GGRS's frame 0 be `origin`. The session must not have advanced yet.
    pub fn start_at(&mut self, origin: u32) {
        self.origin = origin;
    }
}

impl<G: Game> SyncTest<G> {
    pub fn new(config: &Config, seats: usize, check_distance: u8) -> Result<Self, Error> {
        let builder = builder(config, seats)?.with_check_distance(check_distance.into());
        Ok(Self(builder.start_synctest_session()?))
    }

    pub fn advance(
        &mut self,
        inputs: &[G::Input],
        timeline: &mut Timeline<G>,
    ) -> Result<(), Error> {
        let origin = timeline.next_frame() - self.0.current_frame().unsigned_abs();
        for (seat, input) in inputs.iter().enumerate() {
            self.0.add_local_input(seat, Raw(*input))?;
        }
        let requests = self.0.advance_frame().map_err(|error| match error {
            // GGRS numbers a save by the frame that follows it, and a desync is named by the one
            // before.
            GgrsError::MismatchedChecksum { mismatched_frames, .. } => {
                let save = mismatched_frames.into_iter().min().unwrap_or_default().unsigned_abs();
                Error::Desync(Desync::in_checksum((origin + save).saturating_sub(1)))
            }
            error => error.into(),
        })?;
        handle(requests, timeline, origin, u8::MAX, |state| Some(G::checksum(state).into()));
        let settled = (self.0.current_frame() - self.0.check_distance() as i32).max(0);
        timeline.settle(origin + settled.unsigned_abs());
        Ok(())
    }
}

fn builder<G: Game>(config: &Config, seats: usize) -> Result<SessionBuilder<Types<G>>, Error> {
    if config.prediction_window > LONGEST_WINDOW {
        return Err(Error::Refused(format!("the prediction window is over {LONGEST_WINDOW}")));
    }
    let builder = SessionBuilder::new().with_max_prediction_window(config.prediction_window.into());
    Ok(builder.with_num_players(seats)?)
}

fn handle<G: Game>(
    requests: Vec<GgrsRequest<Types<G>>>,
    timeline: &mut Timeline<G>,
    origin: u32,
    held: u8,
    checksum: impl Fn(&G::State) -> Option<u128>,
) {
    for request in requests {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(()), checksum(timeline.state()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                timeline.roll_back(origin + frame.unsigned_abs());
            }
            GgrsRequest::AdvanceFrame { inputs: given } => {
                let mut inputs = Inputs::<G>::zeroed();
                for (input, (raw, _)) in inputs.iter_mut().zip(given) {
                    *input = raw.0;
                }
                timeline.step(inputs, held);
            }
        }
    }
}

/// An input that GGRS compares and encodes as its bytes.
#[derive(Clone, Copy)]
struct Raw<I>(I);

impl<I: Pod> Default for Raw<I> {
    fn default() -> Self {
        Self(I::zeroed())
    }
}

impl<I: Pod> PartialEq for Raw<I> {
    fn eq(&self, other: &Self) -> bool {
        bytemuck::bytes_of(&self.0) == bytemuck::bytes_of(&other.0)
    }
}

impl<I: Pod> Serialize for Raw<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(size_of::<I>())?;
        for byte in bytemuck::bytes_of(&self.0) {
            tuple.serialize_element(byte)?;
        }
        tuple.end()
    }
}

impl<'de, I: Pod> Deserialize<'de> for Raw<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(size_of::<I>(), Self::default())
    }
}

impl<'de, I: Pod> de::Visitor<'de> for Raw<I> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the bytes of an input")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut bytes: A) -> Result<Self, A::Error> {
        for byte in bytemuck::bytes_of_mut(&mut self.0) {
            *byte = bytes.next_element()?.unwrap_or_default();
        }
        Ok(self)
    }
}
