//! Stock GGRS, with its own protocol.

use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType,
    PredictRepeatLast, SessionBuilder, SessionState,
};

use super::{Clock, Machine, Pacing, Setup, Timing};
use crate::Result;
use crate::game::{Input, Script, World};
use crate::link::Port;

/// GGRS looks for no desyncs unless asked. This is fortress-rollback's default.
const DESYNC_DETECTION: DesyncDetection = DesyncDetection::On { interval: 60 };

struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = usize;
}

impl NonBlockingSocket<usize> for Port {
    fn send_to(&mut self, message: &Message, to: &usize) {
        self.send(*to, bincode::serialize(message).expect("a message can be encoded"));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let decode = |bytes: &[u8]| bincode::deserialize(bytes).expect("no packet is damaged");
        self.receive().into_iter().map(|(from, bytes)| (from, decode(&bytes))).collect()
    }
}

pub struct Stock {
    session: P2PSession<Types>,
    seat: usize,
    script: Script,
    clock: Clock,
    world: World,
    waits: u32,
}

impl Stock {
    pub fn new(Setup { port, players, script, timing, .. }: Setup, pacing: Pacing) -> Result<Self> {
        let mut builder = SessionBuilder::new()
            .with_num_players(players)?
            .with_desync_detection_mode(DESYNC_DETECTION);
        if let Some(Timing { window, delay }) = timing {
            builder =
                builder.with_max_prediction_window(window.into()).with_input_delay(delay.into());
        }
        let seat = port.seat;
        for other in 0..players {
            let player = if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(player, other)?;
        }
        let (session, clock) = (builder.start_p2p_session(port)?, Clock::new(pacing));
        Ok(Self { session, seat, script, clock, world: World::default(), waits: 0 })
    }

    fn tick(&mut self) -> Result {
        let before = self.world.frame;
        self.session.add_local_input(self.seat, self.script.at(before))?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.world.clone()), Some(self.world.checksum.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.world = cell.load().ok_or("a state was not saved")?;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.world.step(inputs.into_iter().map(|(input, _)| input));
                }
            }
        }
        self.waits += u32::from(self.world.frame == before);
        Ok(())
    }
}

impl Machine for Stock {
    fn update(&mut self, elapsed: Duration) -> Result {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.clock.to_skip += skip_frames,
                GgrsEvent::Disconnected { .. } => return Err("a peer was dropped".into()),
                GgrsEvent::DesyncDetected { frame, .. } => {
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
        self.world.frame > 0
    }

    fn remove(&mut self, seat: usize) -> Result {
        Ok(self.session.disconnect_player(seat)?)
    }
}
