//! coyote-session's `Mesh`. A peer counts as connected once a datagram has come from it.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_session::{Config, Game, MatchId, Mesh, Outgoing, PeerId, Player, PublicKey};

use super::connection::Connection;
use super::{Machine, Role, Setup, Timing};
use crate::Result;
use crate::game::{Input, Script, World};
use crate::link::Port;

/// Each stay has an id of its own. A starter's is its seat.
const RETURNER: PeerId = PeerId(100);

struct Rules;

impl Game for Rules {
    type State = World;
    type Input = Input;

    fn start(&self, _seats: usize) -> World {
        World::default()
    }

    fn step(&mut self, world: &mut World, inputs: &[Input]) {
        world.step(inputs.iter().copied());
    }

    fn checksum(world: &World) -> u64 {
        world.checksum
    }
}

struct Remote {
    id: PeerId,
    connection: Connection,
    is_connected: bool,
}

pub struct Ours {
    mesh: Mesh<Rules>,
    port: Port,
    script: Script,
    /// By seat.
    remotes: BTreeMap<usize, Remote>,
    /// Until when a leaver's last packets are ignored, as its keys would be gone.
    deaf_until: BTreeMap<usize, Duration>,
    expected_leavers: u32,
    has_played: bool,
}

fn starter(seat: usize) -> Player {
    Player { peer: PeerId(seat as u64), key: PublicKey([seat as u8; 32]), seats: 1 }
}

impl Remote {
    fn new(id: PeerId) -> Self {
        Self { id, connection: Connection::default(), is_connected: false }
    }
}

impl Ours {
    pub fn new(Setup { port, players, script, timing, role }: Setup) -> Result<Self> {
        let mut config = Config::default();
        if let Some(Timing { window, delay }) = timing {
            (config.prediction_window, config.input_delay) = (window, delay);
        }
        let Player { peer, key, .. } = starter(port.seat);
        let me = (if role == Role::Returner { RETURNER } else { peer }, key);
        let mesh = Mesh::play(Rules, config, MatchId(1), (0..players).map(starter).collect(), me)?;
        let others = (0..players).filter(|seat| *seat != port.seat);
        let remotes = others.map(|seat| (seat, Remote::new(starter(seat).peer))).collect();
        let (deaf_until, expected_leavers) = (BTreeMap::new(), (role != Role::Plain).into());
        Ok(Self { mesh, port, script, remotes, deaf_until, expected_leavers, has_played: false })
    }

    fn receive(&mut self, now: Duration) {
        for (seat, datagram) in self.port.receive() {
            if self.deaf_until.get(&seat).is_some_and(|until| now < *until) {
                continue;
            }
            let remote = self.remotes.entry(seat).or_insert_with(|| Remote::new(RETURNER));
            if !std::mem::replace(&mut remote.is_connected, true) {
                remote.connection.answered_at = now;
                self.mesh.add_peer(remote.id, starter(seat).key);
            }
            let (messages, packet) = remote.connection.receive(now, &datagram);
            for message in messages {
                self.mesh.receive_message(remote.id, &message);
            }
            if !packet.is_empty() {
                self.mesh.receive_packet(remote.id, packet);
            }
        }
        for remote in self.remotes.values() {
            self.mesh.set_silence(remote.id, now - remote.connection.answered_at);
        }
    }

    fn send(&mut self, now: Duration) {
        let outgoing = self.mesh.take_outgoing();
        for (seat, remote) in &mut self.remotes {
            let mut packet = &[][..];
            for (_, outgoing) in outgoing.iter().filter(|(to, _)| *to == remote.id) {
                match outgoing {
                    Outgoing::Packet(bytes) => packet = bytes,
                    Outgoing::Message(bytes) => remote.connection.send_message(bytes),
                }
            }
            for datagram in remote.connection.take_datagrams(now, packet) {
                self.port.send(*seat, datagram);
            }
        }
    }
}

impl Machine for Ours {
    fn update(&mut self, elapsed: Duration) -> Result {
        let now = self.port.network().now;
        self.receive(now);
        self.mesh.update(elapsed, |seat, world| {
            self.has_played = true;
            if seat == self.port.seat { self.script.at(world.frame) } else { Input::default() }
        });
        self.send(now);
        self.mesh.take_news();
        if let Some(failure) = self.mesh.failure() {
            Err(failure.clone().into())
        } else if let (_, Some(desync)) = self.mesh.desyncs() {
            Err(desync.to_string().into())
        } else if self.mesh.leavers() > self.expected_leavers {
            Err("a peer was dropped".into())
        } else {
            Ok(())
        }
    }

    fn world(&self) -> &World {
        self.mesh.rollback().state()
    }

    fn waits(&self) -> u32 {
        self.mesh.rollback().stalls().stalled
    }

    fn has_played(&self) -> bool {
        self.has_played
    }

    fn remove(&mut self, seat: usize) -> Result {
        let remote = self.remotes.remove(&seat).ok_or("the seat has no peer")?;
        self.mesh.remove_peer(remote.id, true);
        self.deaf_until.insert(seat, self.port.network().now + Duration::from_secs(1));
        Ok(())
    }
}
