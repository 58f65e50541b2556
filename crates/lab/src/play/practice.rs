//! Practice under lag: the player against bots, as two real peers over a simulated link.
//!
//! Invariant: the two matches share nothing but packets, so what the player sees is what rollback
//! would show them online.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use coyote_bot::Level;
use coyote_core::{FRAMES_PER_SECOND, Input, Seat, State};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::{Match, MatchId, Owner, PeerId, Simulation};

use crate::play::link::{Packet, SimulatedLink};
use crate::{Bots, LabError, LinkFaults};

const PLAYER_PEER: PeerId = PeerId(0);
const BOT_PEER: PeerId = PeerId(1);
/// Time passes in slices of this length, which are too short to hold two ticks.
const SLICE: Duration = Duration::from_millis(4);
/// Time beyond this is dropped, so that a long pause does not end in a fast-forward.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(2);
const WARM_UP_FRAMES: u32 = 3;
const DEPTHS_KEPT: usize = 4 * FRAMES_PER_SECOND as usize;
/// How long a ghost lingers.
const GHOST_FRAMES: u32 = 30;
const SMALLEST_CORRECTION: Fx = Fx::ratio(1, 50);

/// A place where a fighter was shown, until a rollback moved it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    /// The fighter's seat.
    pub seat: Seat,
    /// The [`State::frame`] that was predicted and then corrected.
    pub frame: u32,
    /// Where the fighter's feet were predicted to be.
    pub predicted: Vec3,
    /// Where the feet were after the rollback.
    pub corrected: Vec3,
    /// How much of the ghost's half second is left, from 1 down to 0.
    pub life: f32,
}

/// A match against bots over a bad link. One call of [`advance`](Self::advance) runs both peers.
pub struct Practice {
    local: Match,
    remote: Match,
    bots: Bots,
    link: SimulatedLink,
    faults: LinkFaults,
    seed: u64,
    /// The states that the player's match has made in this slice, resimulated ones included. The
    /// lock only makes `Practice` `Sync`.
    simulated: Mutex<Receiver<State>>,
    depths: VecDeque<u8>,
    ghosts: Vec<Ghost>,
}

impl Practice {
    /// The player has the seat `player`, and bots of `level` play every other from the far side of
    /// the link. `seed` decides how they play and which packets are lost.
    pub fn new(
        simulation: &Simulation,
        player: Seat,
        level: Level,
        faults: LinkFaults,
        seed: u64,
    ) -> Result<Self, LabError> {
        crate::check_seat(simulation, player)?;
        if simulation.setup().seats().count() < 2 {
            return Err(LabError::Invalid(
                "there is nobody to practise against; add a fighter".to_owned(),
            ));
        }
        let peer = |own, others| {
            let owners: Vec<_> = simulation
                .setup()
                .seats()
                .map(|seat| if seat == player { own } else { others })
                .collect();
            Match::online(simulation.clone(), &owners, MatchId(1))
        };
        let mut local = peer(Owner::Local, Owner::Remote(BOT_PEER))?;
        let (sender, simulated) = mpsc::channel();
        local.tamper_with(move |_, state| {
            sender.send(*state).ok();
        });
        let mut practice = Self {
            local,
            remote: peer(Owner::Remote(PLAYER_PEER), Owner::Local)?,
            bots: Bots::new(simulation, level, seed),
            link: SimulatedLink::new(checked(faults)?, seed),
            faults,
            seed,
            simulated: simulated.into(),
            depths: VecDeque::new(),
            ghosts: Vec::new(),
        };
        practice.shake_hands()?;
        Ok(practice)
    }

    /// Runs the handshake and the first frames with no delay, so that practice starts at once.
    fn shake_hands(&mut self) -> Result<(), LabError> {
        while self.local.state().frame().min(self.remote.state().frame()) < WARM_UP_FRAMES {
            for game in [&mut self.local, &mut self.remote] {
                game.tick(|_, _| Input::default())?;
            }
            for packet in self.take_packets() {
                self.deliver(packet);
            }
        }
        self.take_simulated();
        Ok(())
    }

    /// Lets `elapsed` pass for both peers and the link. `input` is asked once a frame for the
    /// player.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), LabError> {
        let mut left = elapsed.min(LONGEST_WAIT);
        while !left.is_zero() {
            let slice = left.min(SLICE);
            left -= slice;
            for packet in self.link.wait(slice) {
                self.deliver(packet);
            }
            let shown = *self.local.state();
            self.local.advance(slice, &mut input)?;
            self.note_rollback(&shown);
            self.remote.advance(slice, |seat, state| self.bots.input(seat, state))?;
            for packet in self.take_packets() {
                self.link.send(packet);
            }
        }
        // Nothing reads the cues and frames of the bots' peer, so they would pile up.
        self.remote.take_cues();
        self.remote.take_final_frames();
        Ok(())
    }

    fn take_packets(&mut self) -> Vec<Packet> {
        let sent =
            [(PLAYER_PEER, self.local.take_packets()), (BOT_PEER, self.remote.take_packets())]
                .into_iter();
        sent.flat_map(|(from, packets)| {
            packets.into_iter().map(move |(to, bytes)| Packet { from, to, bytes })
        })
        .collect()
    }

    fn take_simulated(&mut self) -> Vec<State> {
        self.simulated.get_mut().expect("it is never locked").try_iter().collect()
    }

    fn deliver(&mut self, Packet { from, to, bytes }: Packet) {
        let game = if to == PLAYER_PEER { &mut self.local } else { &mut self.remote };
        game.receive(from, &bytes);
    }

    /// Compares what has just been simulated with the state that was `shown` before it.
    fn note_rollback(&mut self, shown: &State) {
        let simulated = self.take_simulated();
        let frame = shown.frame();
        if simulated.is_empty() {
            return;
        }
        if self.depths.len() == DEPTHS_KEPT {
            self.depths.pop_front();
        }
        self.depths
            .push_back(simulated.iter().filter(|state| state.frame() <= frame).count() as u8);
        if let Some(redone) = simulated.iter().find(|state| state.frame() == frame) {
            for seat in self.local.simulation().setup().seats() {
                let [predicted, corrected] =
                    [shown, redone].map(|state| state.fighter(seat).position());
                if (corrected - predicted).length() >= SMALLEST_CORRECTION {
                    self.ghosts.push(Ghost { seat, frame, predicted, corrected, life: 1.0 });
                }
            }
        }
        self.ghosts.retain_mut(|ghost| {
            ghost.life = 1.0 - (frame - ghost.frame) as f32 / GHOST_FRAMES as f32;
            ghost.life > 0.0
        });
    }

    /// Changes the link, which loses whatever was on its way. After an error, nothing has changed.
    pub fn set_faults(&mut self, faults: LinkFaults) -> Result<(), LabError> {
        self.link = SimulatedLink::new(checked(faults)?, self.seed);
        self.faults = faults;
        Ok(())
    }

    /// How bad the link is.
    pub fn faults(&self) -> LinkFaults {
        self.faults
    }

    /// How many frames each of the last 240 ticks went back and played again, oldest first.
    pub fn rollback_depths(&self) -> impl ExactSizeIterator<Item = u8> {
        self.depths.iter().copied()
    }

    /// The corrections of the last half second, oldest first.
    pub fn ghosts(&self) -> &[Ghost] {
        &self.ghosts
    }

    /// The player's match.
    pub fn game(&self) -> &Match {
        &self.local
    }

    /// The player's match, for taking its cues, corrections and final frames. Do not advance it.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.local
    }
}

fn checked(faults: LinkFaults) -> Result<LinkFaults, LabError> {
    if faults.round_trip.max(faults.jitter) > LONGEST_DELAY {
        Err(LabError::Invalid("the ping or the jitter is too long; use at most 2000 ms".to_owned()))
    } else if !(0.0..1.0).contains(&faults.loss) {
        Err(LabError::Invalid(format!(
            "the loss is {}; use a share from 0 to below 1",
            faults.loss
        )))
    } else {
        Ok(faults)
    }
}
