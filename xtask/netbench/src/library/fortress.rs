//! fortress-rollback. Seat 0 serves a returner by hot-join.

use std::time::Duration;

use fortress_rollback::network::codec;
use fortress_rollback::{
    DisconnectBehavior, FortressEvent, FortressRequest, Message, NonBlockingSocket, P2PSession,
    PlayerHandle, SessionBuilder, SessionState,
};

use super::{Clock, Machine, Pacing, Role, Setup, Timing};
use crate::Result;
use crate::game::{Input, Script, World};
use crate::link::Port;

const HOST: usize = 0;

struct Types;

impl fortress_rollback::Config for Types {
    type Input = Input;
    type State = World;
    type Address = usize;
}

impl NonBlockingSocket<usize> for Port {
    fn send_to(&mut self, message: &Message, to: &usize) {
        self.send(*to, codec::encode(message).expect("a message can be encoded"));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let decode = |bytes: &[u8]| codec::decode_message(bytes).expect("no packet is damaged").0;
        self.receive().into_iter().map(|(from, bytes)| (from, decode(&bytes))).collect()
    }
}

pub struct Fortress {
    session: P2PSession<Types>,
    seat: usize,
    script: Script,
    clock: Clock,
    world: World,
    waits: u32,
    has_played: bool,
    removed: Option<usize>,
}

impl Fortress {
    pub fn new(setup: Setup, pacing: Pacing) -> Result<Self> {
        let Setup { port, players, script, timing, role } = setup;
        let seat = port.seat;
        let mut builder =
            SessionBuilder::new().with_num_players(players)?.add_local_player(seat)?;
        for other in (0..players).filter(|other| *other != seat) {
            builder = builder.add_remote_player(other, other)?;
        }
        if let Some(Timing { window, delay }) = timing {
            builder =
                builder.with_max_prediction_window(window.into()).with_input_delay(delay.into())?;
        }
        if role != Role::Plain {
            builder = builder
                .with_disconnect_behavior(DisconnectBehavior::ContinueWithout)
                .with_hot_join(seat == HOST);
        }
        let session = match role {
            Role::Plain | Role::Welcoming => builder.start_p2p_session(port)?,
            Role::Returner => builder.start_hot_join_session(port, HOST)?,
        };
        let (clock, world) = (Clock::new(pacing), World::default());
        Ok(Self { session, seat, script, clock, world, waits: 0, has_played: false, removed: None })
    }

    fn tick(&mut self) -> Result {
        let before = self.session.current_frame();
        let input = self.script.at(self.world.frame);
        self.session.add_local_input(PlayerHandle::new(self.seat), input)?;
        for request in self.session.advance_frame()? {
            match request {
                FortressRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.world.clone()), Some(self.world.checksum.into()));
                }
                FortressRequest::LoadGameState { cell, frame } => {
                    self.world = cell.load_or_err(frame)?;
                }
                FortressRequest::AdvanceFrame { inputs } => {
                    self.world.step(inputs.into_iter().map(|(input, _)| input));
                }
            }
        }
        let has_advanced = self.session.current_frame() > before;
        self.waits += u32::from(!has_advanced);
        self.has_played |= has_advanced;
        Ok(())
    }
}

impl Machine for Fortress {
    fn update(&mut self, elapsed: Duration) -> Result {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                FortressEvent::WaitRecommendation { skip_frames } => {
                    self.clock.to_skip += skip_frames;
                }
                FortressEvent::Disconnected { addr } if self.removed != Some(addr) => {
                    return Err("a peer was dropped".into());
                }
                FortressEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("a desync was reported at frame {frame}").into());
                }
                _ => {}
            }
        }
        for _ in 0..self.clock.ticks(elapsed, self.session.frames_ahead()) {
            if self.session.current_state() == SessionState::Running {
                self.tick()?;
            }
        }
        Ok(())
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn waits(&self) -> u32 {
        self.waits
    }

    fn has_played(&self) -> bool {
        self.has_played
    }

    fn remove(&mut self, seat: usize) -> Result {
        self.removed = Some(seat);
        Ok(self.session.remove_player(PlayerHandle::new(seat))?)
    }
}
